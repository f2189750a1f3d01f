"""What pcg raises. Each message names the cause."""


class PcgError(Exception):
    """Any refusal or failure of pcg's."""


class BadRequestError(PcgError, ValueError):
    """An argument or a query is wrong."""


class BadDataError(PcgError):
    """A pack or a saved world is wrong, or cannot be read or written."""


class NotFoundError(PcgError, LookupError):
    """The address leads to nothing."""


class NoRouteError(PcgError):
    """It is certain that there is no route."""


class NoLevelError(PcgError):
    """No playable level was found. Another seed may give one."""


class BudgetSpentError(PcgError):
    """The search ended before it had an answer."""


class TooLargeError(PcgError, ValueError):
    """The request is past a limit."""


class PcgWarning(UserWarning):
    """Something was read or answered otherwise than might be expected."""
