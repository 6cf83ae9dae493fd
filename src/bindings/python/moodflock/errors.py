"""The exceptions. Each carries the library's message, and is also a built-in exception."""


class Error(Exception):
    """The base of all of Moodflock's exceptions."""


class InvalidError(Error, ValueError):
    """A value, or a file's content, is not allowed."""


class NotFoundError(Error, LookupError):
    """There is no such id, name, setting or file."""


class LimitError(Error, ValueError):
    """A value is beyond one of the documented limits."""


class OutOfMemoryError(Error, MemoryError):
    """The library could not allocate memory."""


class UnsupportedError(Error, RuntimeError):
    """This processor, build or version cannot do it."""


class FileError(Error, OSError):
    """Reading or writing failed."""


class ClosedError(Error, ValueError):
    """The world has been closed."""


class MoodflockWarning(UserWarning):
    """Something in a scene or a table does nothing, or makes a result doubtful."""
