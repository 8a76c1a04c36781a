"""Turns logged exchanges with an agent into retrieval rows. No service is called."""
