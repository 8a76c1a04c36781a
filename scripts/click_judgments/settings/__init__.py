"""What a user has asked for: judgments.yml, the options, and their checks."""
