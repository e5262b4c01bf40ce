"""Why the service refuses a request."""


class UnknownError(LookupError):
    pass


class RunEndedError(RuntimeError):
    """The run cannot do this in the state that it is in."""


class FullError(RuntimeError):
    """A limit on the server as a whole has been reached."""


class StoreError(RuntimeError):
    """The database cannot be read or written. The message says what to do."""
