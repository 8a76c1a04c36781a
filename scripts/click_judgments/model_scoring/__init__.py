"""Gets model scores for the results of runs."""
