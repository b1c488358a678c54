"""The package's exceptions."""


class Error(Exception):
    """The input was bad or the work failed. The message is the program's, if the program found the fault."""


class UsageError(Error, ValueError):
    """An argument cannot be used, such as an unknown option or a column that the frame lacks."""
