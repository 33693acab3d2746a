"""Where a browser would go, for judging "break this" inputs alike on every Python."""

import re
from ipaddress import IPv4Address

from urlkit import join, parse
from urlkit.hosts import normalize_host
from urlkit.links import as_a_browser_reads

BASES = {"0x([0-9a-f]*)": 16, "0([0-7]*)": 8, "([1-9][0-9]*)": 10}


def browser_host(link: str, page: str = "https://shop.example/login") -> str | None:
    """The host that a link on the page leads to, if it is a web link. A faulty one raises.

    >>> browser_host("/\\\\Other.example./a"), browser_host("cart"), browser_host("data:,a")
    ('other.example', 'shop.example', None)
    """
    url = parse(join(page, as_a_browser_reads(link, parse(page).scheme)))
    is_web = url.host and url.scheme in ("http", "https")
    return normalize_host(url.host or "").removesuffix(".") if is_web else None


def numeric_host(host: str) -> IPv4Address | None:
    """The URL Standard's IPv4 parser: up to four numbers, of which the last fills what is left."""
    parts = host.split(".")
    numbers = [number for number in map(number_in, parts) if number is not None]
    if len(numbers) != len(parts) or len(numbers) > 4:
        return None
    *first, last = numbers
    room = 4 - len(first)
    if any(number > 255 for number in first) or last >= 256**room:
        return None
    return IPv4Address(bytes(first) + last.to_bytes(room))


def number_in(part: str) -> int | None:
    for pattern, base in BASES.items():
        if found := re.fullmatch(pattern, part):
            return int(found[1] or "0", base)
    return None
