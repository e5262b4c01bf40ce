"""Why the service refuses a request."""


class UnknownError(LookupError):
    pass


class RunEndedError(RuntimeError):
    pass


class FullError(RuntimeError):
    """A limit on the server as a whole has been reached."""
