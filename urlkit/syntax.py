"""Cut any text into the five components of RFC 3986, and put them back together."""

import re
from typing import NamedTuple

from urlkit.errors import URLError
from urlkit.redaction import mask, masked_repr

MAX_LENGTH = 2 * 1024 * 1024
CONTROLS_AND_SPACE = "".join(map(chr, range(0x21)))
SCHEME = r"[A-Za-z][A-Za-z0-9+.-]*+"

# Appendix B. Everything is optional, so every string matches. "*+" never backtracks.
COMPONENTS = re.compile(
    rf"""
    (?: ({SCHEME}) : )?     # scheme
    (?: // ([^/?#]*+) )?    # authority
    ([^?#]*+)               # path
    (?: \? ([^#]*+) )?      # query
    (?: \# (.*) )?          # fragment
    """,
    re.VERBOSE | re.DOTALL,
)


Components = tuple[str | None, str | None, str, str | None, str | None]


class Parts(NamedTuple):
    """Five components, as written. An absent one is None and an empty one is "".

    >>> str(Parts("https", "example.com", "/a", "", None))
    'https://example.com/a?'
    """

    scheme: str | None
    authority: str | None
    path: str
    query: str | None
    fragment: str | None

    def __repr__(self) -> str:
        # With its "//", so that a user called "data" is not taken for the scheme data:.
        authority = self.authority and mask(f"//{self.authority}")[2:]
        return masked_repr(self._replace(authority=authority))

    def __str__(self) -> str:
        return unsplit(*self)


def split(text: str) -> Parts:
    """Cut text at its delimiters, checking nothing and changing nothing.

    >>> split("https://example.com/a?#top")
    Parts(scheme='https', authority='example.com', path='/a', query='', fragment='top')
    """
    return Parts._make(components(as_text(text)))


def components(text: str) -> Components:
    """The same five values as a plain tuple, which is quicker to make."""
    return COMPONENTS.match(text).groups()  # type: ignore[union-attr, return-value]


def unsplit(
    scheme: str | None, authority: str | None, path: str, query: str | None, fragment: str | None
) -> str:
    """Put components together (§5.3) so that they would split the same way again."""
    text = path
    if authority is not None:
        text = f"//{authority}{path}"
    elif path.startswith("//"):
        text = f"/.{path}"  # or the first segment would become a host
    elif scheme is None and ":" in path and re.match(f"{SCHEME}:", path):
        text = f"./{path}"  # or it would become a scheme (§4.2)
    if scheme is not None:
        text = f"{scheme}:{text}"
    if query is not None:
        text = f"{text}?{query}"
    if fragment is not None:
        text = f"{text}#{fragment}"
    return text


def tidy(text: str) -> str:
    r"""Do what a browser does to pasted text: trim it, and drop tabs and line breaks.

    >>> tidy("  https://example.com/a\n/b ")
    'https://example.com/a/b'
    """
    if type(text) is not str:
        text = as_text(text)
    if len(text) > MAX_LENGTH:
        raise URLError("This URL is over the limit of 2 MiB. Send large data in a request body.")
    if "\n" in text or "\t" in text or "\r" in text:
        text = text.replace("\n", "").replace("\t", "").replace("\r", "")
    return text.strip(CONTROLS_AND_SPACE)


def as_text(value: object) -> str:
    """Accept text, or what split and parse return."""
    if type(value) is str:
        return value
    if isinstance(value, str) or hasattr(value, "authority"):
        return str(value)
    raise URLError(f"Expected text but got {type(value).__name__}. Pass a str.")
