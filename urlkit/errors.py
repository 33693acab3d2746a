"""The exceptions. The URL library raises only URLError."""

from enum import Enum, auto


class Cause(Enum):
    """Why something was refused, for code that must tell refusals apart.

    >>> URLError("The port is too large.", Cause.PORT).cause is Cause.PORT
    True
    """

    BACKSLASH = auto()
    BASE_IS_HOST_AND_PORT = auto()
    BASE_IS_PATH = auto()
    BRACKETS = auto()
    EXTRA_COLON = auto()
    FULL_WIDTH = auto()
    HOST_CHARACTER = auto()
    NO_HOST = auto()
    NOT_A_BARE_HOST = auto()
    PORT = auto()
    RAW_PASSWORD = auto()
    SEVERAL_HOSTS = auto()
    WHOLE_URL = auto()
    WILDCARD = auto()
    WINDOWS_PATH = auto()
    OTHER = auto()


class URLError(ValueError):
    """A refusal. The message names the cause and the fix.

    It never quotes text that could be a password, because messages end up in logs.

    >>> from urlkit import parse
    >>> parse("https://example.com:65536/")
    Traceback (most recent call last):
    urlkit.errors.URLError: The port must be a number from 0 to 65535. Correct it or leave it out.
    """

    def __init__(self, message: str, cause: Cause = Cause.OTHER) -> None:
        super().__init__(message)
        self.cause = cause


class CourseError(ValueError):
    """Input that the course or the grader cannot use. The message names the cause."""
