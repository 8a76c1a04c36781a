"""Sends pairs to raters, and takes their grades back."""
