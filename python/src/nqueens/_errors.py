"""What the package raises and warns of, beside ValueError, TypeError and MemoryError."""


class ResourceError(OSError):
    """The machine cannot do the job: too little working memory, or a file cannot be written."""


class VerificationError(RuntimeError):
    """Two computations disagree, or a total is impossible, so no answer is given."""


class GaveUp(RuntimeError):
    """A search used up its effort. The puzzle may or may not have a solution."""


class Cancelled(Exception):
    """The call's stop event was set. Its checkpoint, if it has one, has been saved."""


class Notice(UserWarning):
    """What the program would say on standard error, such as a report of a damaged record."""
