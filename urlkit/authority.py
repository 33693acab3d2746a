"""Take an authority apart into user name, password, host and port, or say what is wrong."""

import re
import unicodedata

from urlkit.errors import Cause, URLError
from urlkit.ipv6 import is_ipv6, unbracket

# §3.2.2, plus non-ASCII letters (RFC 3987), less the comma, which in practice separates hosts.
NOT_IN_NAME = re.compile(r'[\x00-\x20"#,/:<>?@\[\\\]^`{|}\x7f]|%(?![0-9A-Fa-f]{2})')
PLAIN_NAME = re.compile("[A-Za-z0-9._-]+")
BRACKET = re.compile(r"[\[\]]")
RAW_PASSWORD = (
    "The user name or password seems to contain a character that has a meaning in URLs. "
    "Write # as %23, / as %2F, ? as %3F, @ as %40, [ as %5B and ] as %5D, "
    'as encode(password, "userinfo") does.'
)
FULL_WIDTH = (
    "This has a full-width character, as typed on a Chinese or Japanese keyboard, where a URL "
    "needs a plain one. Retype the punctuation (: / ? # @) and the digits in ASCII."
)


def split_authority(authority: str) -> tuple[str | None, str | None, str, str | None]:
    """Cut an authority into user name, password, host and port, all as written (§3.2).

    >>> split_authority("app:pw@[2001:db8::1]:443")
    ('app', 'pw', '[2001:db8::1]', '443')
    """
    username = password = port = None
    userinfo, at, host = authority.rpartition("@")
    if at:
        username, colon, password = userinfo.partition(":")
        if not colon:
            password = None
    if host.rfind(":") > host.rfind("]"):  # a colon inside brackets belongs to the address
        host, _, port = host.rpartition(":")
    return username, password, host, port


def unsplit_authority(
    username: str | None, password: str | None, host: str, port: int | str | None
) -> str:
    if password is not None:
        host = f"{username or ''}:{password}@{host}"
    elif username is not None:
        host = f"{username}@{host}"
    return host if port is None else f"{host}:{port}"


def read_authority(authority: str) -> tuple[str | None, str | None, str, int | None]:
    """Like split_authority, but checked, and with the port as a number."""
    username, password, host, port = split_authority(authority)
    if "\\" in authority:
        raise URLError(
            "There is a backslash before the path. Browsers read it as / and other programs do "
            "not, so they disagree about the host. Write / or, in a user name or password, %5C.",
            Cause.BACKSLASH,
        )
    if username is not None and BRACKET.search(username + (password or "")):
        raise URLError(RAW_PASSWORD, Cause.RAW_PASSWORD)
    if not authority.isascii() and has_full_width_syntax(host, port or ""):
        raise URLError(FULL_WIDTH, Cause.FULL_WIDTH)
    check_host(host)
    return username, password, host, read_port(port) if port else None


def has_full_width_syntax(host: str, port: str) -> bool:
    lookalikes = (unicodedata.normalize("NFKC", c) for c in set(host) if not c.isascii())
    return any(plain in ":/?#@[]" for plain in lookalikes) or bool(re.search("[０-９]", port))


def check_host(host: str) -> None:
    if not NOT_IN_NAME.search(host) or (host[0] + host[-1] == "[]" and is_ipv6(unbracket(host))):
        return
    if "," in host:
        raise URLError(
            "urlkit takes a comma for a list of several hosts, though RFC 3986 allows one in a "
            "name. Make one URL for each host.",
            Cause.SEVERAL_HOSTS,
        )
    if "[" in host or "]" in host:
        raise URLError(
            "Brackets must hold a whole IPv6 address, with only a port after them, "
            "as in [2001:db8::1]:443. Correct the address, or remove the brackets.",
            Cause.BRACKETS,
        )
    if ":" in host:
        raise URLError(
            "There is more than one colon in the host and port. Remove the extra one, "
            "or put an IPv6 address in brackets, as in [2001:db8::1]:443.",
            Cause.EXTRA_COLON,
        )
    raise URLError(
        "The host has a character that no host name has, such as a space, a quotation mark or "
        "a lone %. Remove it, or put a / between the host and the path.",
        Cause.HOST_CHARACTER,
    )


def read_port(port: str) -> int:
    # int() alone would accept "+80", "8_0" and the digits of other scripts.
    digits = port.lstrip("0") or "0"
    if digits.isascii() and digits.isdigit() and len(digits) <= 5 and (n := int(digits)) <= 65535:
        return n
    if port[0].isalpha() or port[0] == "~":
        raise URLError(
            "The port must be a number from 0 to 65535. Correct it, or write / for the colon if "
            "the path starts there, as it does in Git's host:path.",
            Cause.PORT,
        )
    raise URLError(
        "The port must be a number from 0 to 65535. Correct it or leave it out.", Cause.PORT
    )
