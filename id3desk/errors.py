"""The two ways in which work ends early on purpose."""


class InputError(ValueError):
    """Something the user can put right. The text names the cause and says what to do."""


class Cancelled(Exception):
    """The work is no longer wanted."""
