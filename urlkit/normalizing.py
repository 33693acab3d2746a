"""Respell a whole URL: in ASCII, in normal form, or as a key for finding duplicates."""

import re
from string import ascii_letters, digits

from urlkit.authority import split_authority, unsplit_authority
from urlkit.dots import remove_dot_segments
from urlkit.encoding import check_encoding, escape
from urlkit.hosts import ascii_host, normalize_host
from urlkit.schemes import DEFAULT_PORTS, WEB_SCHEMES
from urlkit.syntax import Components, components, unsplit
from urlkit.url import URL, parse

UNRESERVED = ascii_letters + digits + "-._~"  # §2.3
RESERVED = ":/?#[]@!$&'()*+,;="  # §2.2
ILLEGAL = re.compile(f"[^{re.escape(UNRESERVED + RESERVED)}]")
LONE_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
CLICK_IDS = frozenset({"gclid", "fbclid", "msclkid"})


def encode_url(text: str, encoding: str = "utf-8") -> str:
    """Make a whole URL ASCII, leaving its delimiters and escapes alone.

    As in a browser, the encoding applies to the query only.

    >>> encode_url("https://bücher.example/中?q=中", encoding="gbk")
    'https://xn--bcher-kva.example/%E4%B8%AD?q=%D6%D0'
    """
    check_encoding(encoding)
    scheme, authority, path, query, fragment = components(parse(text).text)
    if authority:
        username, password, host, port = split_authority(authority)
        username, password = (
            part and escape_illegal(part).replace("@", "%40") for part in (username, password)
        )
        authority = unsplit_authority(username, password, ascii_host(host), port)
    query, fragment = (
        query and escape_illegal(query, encoding),
        fragment and escape_illegal(fragment),
    )
    return unsplit(scheme, authority, escape_illegal(path), query, fragment)


def escape_illegal(text: str, encoding: str = "utf-8") -> str:
    """Escape what no URL may contain, including a "%" that starts no escape."""
    if not ILLEGAL.search(text):
        return text
    # Whole runs at a time: in GBK, a character's second octet can look like a delimiter.
    text = re.sub(
        r"[^\x00-\x7f]+", lambda run: escape(run[0], "", encoding), LONE_PERCENT.sub("%25", text)
    )
    return escape(text, RESERVED + "%", "utf-8")


def normalize(url: str) -> str:
    """Make only the changes that never alter what a URL means (§6.2.2 and §6.2.3).

    >>> normalize("HTTPS://Example.COM:443/a/../%7euser/%e4%b8%ad")
    'https://example.com/~user/%E4%B8%AD'
    """
    return unsplit(*normal_parts(parse(url)))


def normal_parts(url: URL, encoding: str = "utf-8") -> Components:
    authority = url.host and normalize_host(url.host)
    if authority is not None and url.authority != url.host:
        port = None if url.port == DEFAULT_PORTS.get(url.scheme or "") else url.port
        username = url.username and normalize_escapes(url.username).replace("@", "%40")
        password = url.password and normalize_escapes(url.password).replace("@", "%40")
        authority = unsplit_authority(username, password, authority, port)
    path = normalize_escapes(url.path)
    if path.startswith("/"):  # in "../a" the dots still have work to do
        path = remove_dot_segments(path)
    elif authority and url.scheme in WEB_SCHEMES:
        path = "/"
    query = url.query and normalize_escapes(url.query, encoding)
    return url.scheme, authority, path, query, url.fragment and normalize_escapes(url.fragment)


def normalize_escapes(text: str, encoding: str = "utf-8") -> str:
    """Escape what must be, unescape what never needs to be, and upper-case the rest."""
    if not ILLEGAL.search(text):  # which also finds every "%"
        return text
    return ESCAPE.sub(normalize_escape, escape_illegal(text, encoding))


def normalize_escape(match: re.Match[str]) -> str:
    character = chr(int(match[0][1:], 16))
    return character if character in UNRESERVED else match[0].upper()


def dedupe_key(url: str, keep_fragment: bool = False) -> str:
    """Normalise, then make a crawler's bets: no fragment, no tracking, any order of names.

    >>> dedupe_key("https://Example.com/p?size=m&utm_source=mail&id=7#reviews")
    'https://example.com/p?id=7&size=m'
    """
    return clean_and_key(normal_parts(parse(url)), keep_fragment)[1]


def clean_and_key(parts: Components, keep_fragment: bool) -> tuple[str, str]:
    """A normal URL without tracking: with its query in the order written, and sorted."""
    scheme, authority, path, query, fragment = parts
    fragment = fragment if keep_fragment else None
    if not query:
        clean = unsplit(scheme, authority, path, None, fragment)
        return clean, clean
    pairs = [pair for pair in query.split("&") if pair and not is_tracking(name_of(pair))]
    in_order = sorted(pairs, key=name_of)  # stable, so a repeated name keeps its values' order
    return (
        unsplit(scheme, authority, path, "&".join(pairs) or None, fragment),
        unsplit(scheme, authority, path, "&".join(in_order) or None, fragment),
    )


def name_of(pair: str) -> str:
    return pair.partition("=")[0]


def is_tracking(name: str) -> bool:
    name = name.lower()
    return name.startswith("utm_") or name in CLICK_IDS
