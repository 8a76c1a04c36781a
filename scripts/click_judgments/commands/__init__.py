"""One module for each command of `judgments`."""
