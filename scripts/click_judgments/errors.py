"""The one kind of error that the command line shows without a traceback."""


class UserError(Exception):
    """A mistake or a state that the user can mend; the message says how."""
