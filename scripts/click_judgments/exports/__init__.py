"""Writes a version of the labels for other tools, and compares two versions."""
