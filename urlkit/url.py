"""Parse text into a checked, immutable URL."""

import re
from typing import NamedTuple

from urlkit.authority import (
    FULL_WIDTH,
    PLAIN_NAME,
    RAW_PASSWORD,
    read_authority,
    split_authority,
    unsplit_authority,
)
from urlkit.errors import Cause, URLError
from urlkit.ipv6 import bracket, is_ipv6, lower_address, unbracket
from urlkit.redaction import mask
from urlkit.schemes import CONNECTION_SCHEMES, DEFAULT_PORTS, WEB_SCHEMES
from urlkit.syntax import SCHEME, Parts, components, tidy, unsplit

AUTHORITY_FIELDS = ("username", "password", "host", "port")
REPLACEABLE = frozenset(Parts._fields + AUTHORITY_FIELDS)


class URL(NamedTuple):
    """What parse returns. Components are as written, but the scheme is lower-case.

    >>> url = parse("HTTPS://app:secret@Example.com/files/report.pdf;v=2")
    >>> url
    URL('HTTPS://app:***@Example.com/files/report.pdf;v=2')
    >>> url.scheme, url.host, url.hostname, url.port, url.effective_port
    ('https', 'Example.com', 'example.com', None, 443)
    >>> url.filename, url.extension, url.params
    ('report.pdf', 'pdf', 'v=2')
    """

    text: str
    scheme: str | None
    authority: str | None
    username: str | None
    password: str | None
    host: str | None
    port: int | None
    path: str
    query: str | None
    fragment: str | None

    @property
    def hostname(self) -> str | None:
        """The host in lower case and without brackets."""
        host = self.host
        return host and (lower_address(unbracket(host)) if host[0] == "[" else host.lower())

    @property
    def effective_port(self) -> int | None:
        """The port as written, or else the scheme's default."""
        return DEFAULT_PORTS.get(self.scheme or "") if self.port is None else self.port

    @property
    def params(self) -> str | None:
        """What follows ";" in the last segment of the path."""
        _, semicolon, params = self.path.rpartition("/")[2].partition(";")
        return params if semicolon else None

    @property
    def filename(self) -> str:
        """The last segment without its params. Still encoded, so it can never hold a "/"."""
        return self.path.rpartition("/")[2].partition(";")[0]

    @property
    def extension(self) -> str:
        """What follows the file name's last dot, or "". A leading dot does not count."""
        stem, _, extension = self.filename.lstrip(".").rpartition(".")
        return extension if stem else ""

    def replace(self, **changes: str | int | None) -> "URL":
        """A copy with other components, given as they would be written. None removes one.

        >>> parse("https://example.com/a?x=1#top").replace(port=8443, fragment=None)
        URL('https://example.com:8443/a?x=1')
        """
        if not REPLACEABLE.issuperset(changes):
            raise URLError(f"replace takes only: {', '.join(sorted(REPLACEABLE))}.")
        new = {name: written(value) for name, value in changes.items()}
        scheme, authority, path, query, fragment = map(
            new.get, Parts._fields, components(self.text)
        )
        if not new.keys().isdisjoint(AUTHORITY_FIELDS):
            authority = replace_in_authority(authority or "", new)
        wanted = scheme, authority, path or "", query, fragment
        text = tidy(unsplit(*wanted))
        if components(text) != wanted:
            raise URLError(
                "A new component would spill into its neighbour. Escape data with encode(), "
                "leave out delimiters such as ://, and after a host start the path with /."
            )
        return parse(text)

    def masked(self) -> str:
        """The text with *** for the password, fit for a log."""
        return mask(self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"URL({self.masked()!r})"


def parse(text: str) -> URL:
    """Split a URL or a relative reference, and check its host and port.

    >>> url = parse("https://[2001:db8::1]:8443/a?")
    >>> url.hostname, url.port, url.path, url.query, url.fragment
    ('2001:db8::1', 8443, '/a', '', None)
    """
    text = tidy(text)
    scheme, authority, path, query, fragment = components(text)
    scheme = scheme and scheme.lower()
    host, username, password, port = authority, None, None, None
    if authority is None:
        check_is_meant_to_have_no_host(text)
    elif not PLAIN_NAME.fullmatch(authority):  # most are, and then there is nothing to check
        if "@" in text and password_is_cut_short(scheme, authority, path, query, fragment):
            raise URLError(
                f"{RAW_PASSWORD} If the last @ is not a password's end, write it as %40.",
                Cause.RAW_PASSWORD,
            )
        username, password, host, port = read_authority(authority)
        if not host and scheme in WEB_SCHEMES:
            raise URLError(
                f"The host is missing. Write it after //, as in {scheme}://example.com/.",
                Cause.NO_HOST,
            )
    fields = text, scheme, authority, username, password, host, port, path, query, fragment
    return tuple.__new__(URL, fields)  # what URL(*fields) does, in half the time


def check_is_meant_to_have_no_host(text: str) -> None:
    if not text.isascii() and re.match(f"{SCHEME}[:：][/／]{{2}}", text):
        raise URLError(FULL_WIDTH, Cause.FULL_WIDTH)
    if "\\" in text and re.match(r"[A-Za-z]:\\", text):
        raise URLError(
            "This is a Windows path, not a URL. Convert it with Path(...).as_uri().",
            Cause.WINDOWS_PATH,
        )


def password_is_cut_short(
    scheme: str | None, authority: str, path: str, query: str | None, fragment: str | None
) -> bool:
    """Whether a raw "/", "?" or "#" in a password seems to have ended the authority early."""
    if "@" not in f"{path}{query}{fragment}":
        return False
    _, password, host, port = split_authority(authority)
    if password is None and port is None:
        return False
    if port is not None and not port.isdigit() and ":" not in host:
        return True
    # What is left looks valid. That is normal on the web: https://example.com:8443/@alice
    before_any_value = (query or "").partition("=")[0]
    database = (scheme or "").partition("+")[0]  # postgresql+psycopg
    return database in CONNECTION_SCHEMES and "@" in f"{path}{before_any_value}{fragment}"


def written(value: object) -> str | None:
    if value is None or type(value) is str:
        return value
    if isinstance(value, (bytes, dict, list, tuple, bool)):
        raise URLError(
            f"A component is text, not {type(value).__name__}. For a query, use build_query."
        )
    return str(value)


def replace_in_authority(authority: str, new: dict[str, str | None]) -> str | None:
    old = zip(AUTHORITY_FIELDS, split_authority(authority), strict=True)
    username, password, host, port = (new.get(name, value) for name, value in old)
    if host is None:
        return None
    if is_ipv6(host):
        host = bracket(host)
    if username is None and password is not None:
        username = ""
    authority = unsplit_authority(username, password, host, port)
    if split_authority(authority) != (username, password, host, port):
        raise URLError(
            "A new part of the authority holds a : or an @ that would move the others. Give "
            'host and port separately, and escape a user name with encode(name, "userinfo").'
        )
    return authority
