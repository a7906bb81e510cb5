"""The one exception that users are meant to see."""


class CabinetError(Exception):
    """A fault that a user can mend. The message names the cause and is shown without a traceback."""
