"""Keep passwords out of reprs, logs and terminals."""

import re
from typing import Any

from urlkit.schemes import HOSTLESS_SCHEMES

# Anywhere in the text, so that jdbc:mysql://app:pw@db and a pasted URL=... are covered too.
IN_USERINFO = re.compile(r"(//[^/?#:]*+:)[^/?#]+(?=@)")
IN_PARAMETER = re.compile(r"(?i)([?&;][\w.-]{0,40}(?:password|passwd|pwd)=)[^&;#]+")
WITHOUT_SCHEME = re.compile(r"([^/?#:]*+):[^/?#]+(?=@)")


def mask(text: str) -> str:
    """Put *** in place of what looks like a password.

    >>> mask("app:s3cret@db/shop?password=s3cret"), mask("mailto:ana@example.com")
    ('app:***@db/shop?password=***', 'mailto:ana@example.com')
    """
    if (bare := WITHOUT_SCHEME.match(text)) and bare[1].lower() not in HOSTLESS_SCHEMES:
        text = f"{bare[1]}:***{text[bare.end() :]}"
    return IN_PARAMETER.sub(r"\1***", IN_USERINFO.sub(r"\1***", text))


def mask_refused(text: str) -> str:
    """In text that is no valid URL, a password may reach as far as the last "@".

    >>> mask_refused("https://app:s3/cret@example.com/")
    'https://app:***@example.com/'
    """
    before, at, after = text.rpartition("@")
    return re.sub("(?s)(//[^/?#:]*+:).+", r"\1***", before) + at + after


def masked_repr(record: Any) -> str:
    """The usual repr of a named tuple, with its text masked."""
    values = (mask(value) if isinstance(value, str) else value for value in record)
    fields = (f"{name}={value!r}" for name, value in zip(record._fields, values, strict=True))
    return f"{type(record).__name__}({', '.join(fields)})"
