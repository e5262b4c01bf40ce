"""Why the service refuses a request."""


class RefusalError(Exception):
    """The message is for the user, and says what to do."""


class UnknownError(RefusalError):
    pass


class ForbiddenError(RefusalError):
    """It is somebody else's."""


class ConflictError(RefusalError):
    """A run, a study or a question cannot do this in the state that it is in."""


class TooLargeError(RefusalError):
    """This one job is past a visitor's limit, whatever else is under way."""


class FullError(RefusalError):
    """There is no room for it until something else has ended or been deleted."""


class StoreError(RefusalError):
    """The database cannot be read or written."""
