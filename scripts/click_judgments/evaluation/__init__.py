"""Scores rankers with the SQL of models/9_uses/evaluation, and reports the result."""
