"""The ways in which work ends early on purpose."""


class InputError(ValueError):
    """Something the user can put right. The text names the cause and says what to do."""


class Overrulable(InputError):
    """A file was refused on a guess, which the reading option `option` overrules."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option


class Cancelled(Exception):
    """The work is no longer wanted."""
