"""The one exception that stands for a user's mistake."""


class InputError(ValueError):
    """A file, flag or setting is wrong. The message names the cause and the way out."""


def first_line(error: Exception) -> str:
    """As much of a library's error as a message of ours can hold."""
    return str(error).strip().partition("\n")[0][:160] or type(error).__name__
