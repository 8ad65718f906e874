"""The one exception that users are meant to read."""


class InputError(ValueError):
    """Bad input. The message names the cause in plain words and is shown as it is."""
