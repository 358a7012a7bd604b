"""The one exception that means "the input is at fault"."""


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show to a user as plain text."""
