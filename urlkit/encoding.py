"""Percent-encoding: characters become octets, and octets become escapes (RFC 3986 §2)."""

from functools import lru_cache
from urllib.parse import quote, unquote

from urlkit.errors import URLError
from urlkit.syntax import as_text

# What may stay as it is in data, besides letters, digits and "-._~". The RFC allows more, but
# servers give "+", ";" and "=" meanings of their own, and an escape is always safe.
SAFE_IN = {"userinfo": "", "path": "/", "segment": "", "query": "", "fragment": "/?"}


def encode(text: str, component: str, encoding: str = "utf-8") -> str:
    """Escape data so that it stays data inside one component.

    >>> encode("team/a b", "segment"), encode("team/a b", "path"), encode("中", "query", "gbk")
    ('team%2Fa%20b', 'team/a%20b', '%D6%D0')
    """
    if component not in SAFE_IN:
        raise URLError(f"That is not a component to encode for. Use one of: {', '.join(SAFE_IN)}.")
    check_encoding(encoding)
    return escape(as_text(text), SAFE_IN[component], encoding)


def escape(text: str, safe: str, encoding: str) -> str:
    if text.isascii() and text.isalnum():
        return text
    try:
        return quote(text, safe, encoding)
    except UnicodeError:
        raise URLError(
            f"The text has a character that the encoding {encoding} cannot write. "
            "Remove it, or use an encoding that has it."
        ) from None


def decode(text: str, encoding: str = "utf-8") -> str:
    """Turn one component's escapes back into data. Split first, decode after.

    >>> decode("a%231+b.pdf"), decode("%D6%D0", "gbk")
    ('a#1+b.pdf', '中')
    """
    check_encoding(encoding)
    if "%" not in (text := as_text(text)):
        return text
    try:
        return unquote(text, encoding, errors="strict")
    except UnicodeError:
        raise URLError(
            f"These escapes are not valid {encoding}. "
            'Pass the encoding that they were written in, such as encoding="gbk".'
        ) from None


@lru_cache
def check_encoding(encoding: str) -> None:
    try:
        keeps_ascii = "a=1&/".encode(encoding) == b"a=1&/"
    except (LookupError, TypeError, ValueError):
        keeps_ascii = False
    if not keeps_ascii:
        raise URLError(f'{encoding!r} is not an encoding that a URL can use. Try "utf-8" or "gbk".')
