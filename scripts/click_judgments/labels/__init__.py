"""Published labels: their versions, which text may leave with them, and the reason for a grade."""
