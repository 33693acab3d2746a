"""The exceptions. The URL library raises only URLError."""


class URLError(ValueError):
    """A refusal. The message names the cause and the fix.

    It never quotes text that could be a password, because messages end up in logs.

    >>> from urlkit import parse
    >>> parse("https://example.com:65536/")
    Traceback (most recent call last):
    urlkit.errors.URLError: The port must be a number from 0 to 65535. Correct it or leave it out.
    """


class CourseError(ValueError):
    """Input that the course or the grader cannot use. The message names the cause."""
