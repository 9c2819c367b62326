"""The one exception that stands for a user's mistake."""


class InputError(ValueError):
    """A file, flag or setting is wrong. The message names the cause and the way out."""
