"""The URL class: parse one from text, or build one from raw data."""

import re
from collections.abc import Iterable

from urlkit.authority import (
    AUTHORITY_FIELDS,
    check_has_no_host,
    check_host,
    checked_authority,
    read_port,
    replace_in_authority,
    unsplit_authority,
)
from urlkit.encoding import decode, encode, encode_segments
from urlkit.errors import URLError
from urlkit.hosts import ascii_host, normalize_host
from urlkit.ipv6 import bracket, is_ipv6, lower_address, unbracket
from urlkit.queries import Items, Query, build_query
from urlkit.redaction import redact_url
from urlkit.schemes import DEFAULT_PORTS, HOSTLESS_SCHEMES
from urlkit.syntax import SCHEME, Parts, matcher, split, tidy, unsplit
from urlkit.values import as_data, as_text

# The five components. An authority is taken apart too, if it is so plain that it needs no check.
match_url = matcher(
    rf"""
    (?: ({SCHEME}) : )?
    (?: // (
        (?: ([\w.~%+-]*+) (?: : ([\w.~%+!$&*=-]*+) )? @ )?  # a user name and a password,
        ([\w.-]++) (?: : (\d{{1,4}} | [1-5]\d{{4}}) )?      # a host and a port,
        (?! [^/?#] | [^@]*+ @ )                             # with no "@" further on,
      | [^/?#]*+                                            # or else any authority at all
    ) )?
    ([^?#]*+) (?: \? ([^#]*+) )? (?: \# (.*) )?
    """
)


class URL:
    """What parse returns: checked, immutable, and as written but for the scheme's letter case.

    >>> url = parse("HTTPS://app:secret@Example.com/files/report.pdf;v=2")
    >>> url
    URL('HTTPS://app:***@Example.com/files/report.pdf;v=2')
    >>> url.scheme, url.host, url.hostname, url.port, url.effective_port, url.origin
    ('https', 'Example.com', 'example.com', None, 443, 'https://example.com')
    >>> url.filename, url.extension, url.params
    ('report.pdf', 'pdf', 'v=2')
    """

    __slots__ = (
        "_text _scheme _authority _username _password _host _port _path _query _fragment".split()
    )

    def __init__(self, text: str) -> None:
        self._text = text = tidy(text)
        (
            self._scheme,
            self._authority,
            self._username,
            self._password,
            self._host,
            self._port,
            self._path,
            self._query,
            self._fragment,
        ) = match_url(text).groups()
        if self._authority is None:
            check_has_no_host(text)
        elif self._host is None:
            self._username, self._password, self._host, self._port = checked_authority(split(text))

    @property
    def text(self) -> str:
        return self._text

    @property
    def scheme(self) -> str | None:
        return self._scheme and self._scheme.lower()

    @property
    def authority(self) -> str | None:
        return self._authority

    @property
    def username(self) -> str | None:
        return self._username

    @property
    def password(self) -> str | None:
        return self._password

    @property
    def host(self) -> str | None:
        return self._host

    @property
    def port(self) -> int | None:
        return int(self._port) if self._port else None

    @property
    def path(self) -> str:
        return self._path

    @property
    def query(self) -> str | None:
        return self._query

    @property
    def fragment(self) -> str | None:
        return self._fragment

    @property
    def hostname(self) -> str | None:
        """The host in lower case and without brackets."""
        host = self._host
        return host and (lower_address(unbracket(host)) if host[0] == "[" else host.lower())

    @property
    def effective_port(self) -> int | None:
        """The port as written, or else the scheme's default."""
        return self.port if self._port else DEFAULT_PORTS.get(self.scheme or "")

    @property
    def origin(self) -> str | None:
        """The normalised scheme://host[:port]. None without both, and for file: URLs."""
        if not self._host or self.scheme in (None, "file"):
            return None
        is_default = self.effective_port == DEFAULT_PORTS.get(self.scheme or "")
        return (
            f"{self.scheme}://{normalize_host(self._host)}{'' if is_default else f':{self.port}'}"
        )

    @property
    def segments(self) -> tuple[str, ...]:
        """The path's segments, each decoded. A final "/" gives an empty one."""
        return tuple(map(decode, self._path.removeprefix("/").split("/"))) if self._path else ()

    @property
    def params(self) -> str | None:
        """What follows ";" in the last segment of the path."""
        _, semicolon, params = self._last_segment().partition(";")
        return params if semicolon else None

    @property
    def filename(self) -> str:
        """The last segment without its params. Still encoded, so it can never hold a "/"."""
        return self._last_segment().partition(";")[0]

    @property
    def extension(self) -> str:
        """What follows the file name's last dot, or "". A leading dot does not count."""
        stem, _, extension = self.filename.lstrip(".").rpartition(".")
        return extension if stem else ""

    def _last_segment(self) -> str:
        """The path of a mailto: or data: URL is not folders and a file."""
        return "" if self.scheme in HOSTLESS_SCHEMES else self.path.rpartition("/")[2]

    def replace(self, **changes: object) -> "URL":
        """A copy with other components, given as they would be written. None removes one.

        >>> parse("https://example.com/a?x=1#top").replace(port=8443, fragment=None)
        URL('https://example.com:8443/a?x=1')
        """
        if changes.keys() - (Parts._fields + AUTHORITY_FIELDS):
            raise URLError(f"replace takes only: {', '.join(Parts._fields + AUTHORITY_FIELDS)}.")
        new = {name: written(value) for name, value in changes.items()}
        old = self._scheme, self._authority, self._path, self._query, self._fragment
        scheme, authority, path, query, fragment = map(new.get, Parts._fields, old)
        if not new.keys().isdisjoint(AUTHORITY_FIELDS):
            authority = replace_in_authority(authority, new)
        wanted = scheme, authority, path or "", query, fragment
        if split(text := tidy(unsplit(*wanted))) != wanted:
            raise URLError(
                "A new component would spill into its neighbour. Escape data with encode(), "
                "leave out delimiters such as ://, and after a host start the path with /."
            )
        return URL(text)

    def masked(self) -> str:
        """The text with *** for each secret, as redact gives it."""
        return redact_url(self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"URL({self.masked()!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, URL) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)


def parse(text: str) -> URL:
    """Split a URL or a relative reference, and check its host and port.

    >>> url = parse("https://[2001:db8::1]:8443/a?")
    >>> url.hostname, url.port, url.path, url.query, url.fragment
    ('2001:db8::1', 8443, '/a', '', None)
    """
    return URL(text)


def build(
    scheme: str,
    host: str,
    *,
    username: str | None = None,
    password: str | None = None,
    port: int | None = None,
    segments: Iterable[object] = (),
    query: Items | None = None,
    fragment: str | None = None,
) -> URL:
    """Make a URL from raw data, with each part escaped for its place.

    >>> str(build("redis", "::1", password="p@/w", port=6379, segments=[0], query={"a": "1 2"}))
    'redis://:p%40%2Fw@[::1]:6379/0?a=1+2'
    """
    if not re.fullmatch(SCHEME, scheme := as_text(scheme)):
        raise URLError("A scheme is a letter, then letters, digits or +-. and has no :// after it.")
    if isinstance(segments, str | bytes) or not isinstance(segments, Iterable):
        raise URLError("segments must be a list. Put even a single one in [ ].")
    host = bracket(host) if is_ipv6(host := as_data(host)) else host
    check_host(host)
    username, password = (
        None if each is None else encode(as_data(each), "userinfo") for each in (username, password)
    )
    pairs = (
        written(query) if isinstance(query, Query) else build_query(() if query is None else query)
    )
    number = None if port is None else read_port(as_data(port) or "?")
    return URL(
        unsplit(
            scheme,
            unsplit_authority(username, password, ascii_host(host), number),
            "".join(f"/{name}" for name in encode_segments(list(segments))),
            pairs or None,
            None if fragment is None else encode(as_data(fragment), "fragment"),
        )
    )


def written(value: object) -> str | None:
    if isinstance(value, Query):
        return str(value).removeprefix("?")
    if isinstance(value, (dict, list)):
        raise URLError("A component is text. For a query, use build_query.")
    return None if value is None else as_data(value)
