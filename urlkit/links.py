"""From the hrefs of a page to the distinct URLs that are worth following."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from urlkit.encoding import check_encoding
from urlkit.errors import URLError
from urlkit.joining import read_base, resolve
from urlkit.normalizing import clean_and_key, normal_parts
from urlkit.redaction import mask_refused, masked_repr
from urlkit.safety import AllowList, destination
from urlkit.schemes import WEB_SCHEMES
from urlkit.syntax import split, tidy
from urlkit.url import URL, parse

Status = Literal["kept", "duplicate", "refused", "invalid"]


class Link(NamedTuple):
    """What became of one href. An invalid one has no url.

    >>> sift_links("https://example.com/", ["a#top"])
    [Link(href='a#top', url='https://example.com/a', status='kept', reason='Not seen before.')]
    """

    href: str
    url: str | None
    status: Status
    reason: str

    def __repr__(self) -> str:
        if self.url is None and isinstance(self.href, str):
            return masked_repr(self._replace(href=mask_refused(self.href)))
        return masked_repr(self)


def sift_links(
    base: str,
    links: Iterable[str],
    allow: AllowList | None = None,
    encoding: str = "utf-8",
    keep_fragment: bool = False,
) -> list[Link]:
    """Resolve, check and deduplicate each href. Without allow, any http(s) host passes.

    >>> hrefs = ["a", "./a?utm_source=x", "javascript:go()", "//[oops]"]
    >>> [link.status for link in sift_links("https://example.com/", hrefs)]
    ['kept', 'duplicate', 'refused', 'invalid']
    """
    return [Link._make(row) for row in sift(base, links, allow, encoding, keep_fragment)]


def unique_links(
    base: str,
    links: Iterable[str],
    allow: AllowList | None = None,
    encoding: str = "utf-8",
    keep_fragment: bool = False,
) -> list[str]:
    """The URLs that sift_links keeps, in the order first seen.

    >>> unique_links("https://example.com/a/", ["b", "/a/b#top", "mailto:x@example.com", ".."])
    ['https://example.com/a/b', 'https://example.com/']
    """
    rows = sift(base, links, allow, encoding, keep_fragment)
    return [url for _, url, status, _ in rows if url and status == "kept"]


def sift(
    base: str, links: Iterable[str], allow: AllowList | None, encoding: str, keep_fragment: bool
) -> Iterator[tuple[str, str | None, Status, str]]:
    if isinstance(links, str) or not isinstance(links, Iterable):
        raise URLError("links must be a list of hrefs. Put even a single one in [ ].")
    if allow is not None and not isinstance(allow, AllowList):
        raise URLError('allow must be an AllowList, such as AllowList(["example.com"]).')
    check_encoding(encoding)
    page = read_base(parse(forward_slashes(tidy(base), None)).text)
    first_seen: dict[str, int] = {}
    for number, href in enumerate(links, start=1):
        try:
            # Resolve first: only a full URL can be checked or compared.
            url = parse(resolve(page, forward_slashes(tidy(href), page.scheme), None)[0])
            clean, key = clean_and_key(normal_parts(url, encoding), keep_fragment)
        except URLError as error:
            yield href, None, "invalid", str(error)
            continue
        if key in first_seen:
            yield href, clean, "duplicate", f"Same page as link {first_seen[key]}."
        elif reason := refusal(url, allow):
            yield href, url.text, "refused", reason
        else:
            first_seen[key] = number
            yield href, clean, "kept", "Not seen before."


def refusal(url: URL, allow: AllowList | None) -> str | None:
    if allow is not None:
        verdict = allow.check(url.text)
        return None if verdict else verdict.reason
    try:
        destination(url, ("http", "https"))
    except URLError as error:
        return str(error)
    return None


def forward_slashes(href: str, page_scheme: str | None) -> str:
    """On the web, a browser reads a backslash before the query as a slash."""
    if "\\" not in href or (split(href).scheme or page_scheme or "").lower() not in WEB_SCHEMES:
        return href
    return re.sub("^[^?#]*", lambda front: front[0].replace("\\", "/"), href)
