"""Scores rankers with the SQL of models/9_evaluation, and reports the result."""
