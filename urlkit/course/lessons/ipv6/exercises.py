"""Exercises of 03_ipv6."""

import re
from ipaddress import IPv6Address
from random import Random
from urllib.parse import urlsplit

from urlkit.course.exercise import Exercise
from urlkit.course.lessons import samples


def in_full(random: Random) -> str:
    return ":".join(f"{group:04x}" for group in samples.groups(random))


def any_host(random: Random) -> str:
    return random.choice([samples.host(random), IPv6Address(in_full(random)).compressed])


def make_authority(host: str, port: int | None) -> str:
    if ":" in host:  # of the three kinds of host, only IPv6 has colons
        host = f"[{host}]"
    return host if port is None else f"{host}:{port}"


MAKE_AUTHORITY = Exercise(
    make_authority,
    task="""
    Write a host and a port as they go in a URL. The host is a name, an IPv4 address or a bare IPv6
    address with no zone id; keep its spelling. The port is a number from 1 up, or `None`.
    """,
    examples=[("2001:db8::1", 8443), ("example.com", None)],
    cases=[("::1", None), ("192.0.2.1", 80), ("2001:db8:1:2:3:4:5:6", 80)],
    generate=lambda r: (any_host(r), r.choice([None, samples.port(r)])),
    hints=[
        "Which character does every IPv6 address have, and no name or IPv4 address?",
        "Decide on the brackets first, and on the port separately.",
    ],
    mistakes={
        "This leaves out the brackets, so the port reads as one more group.": (
            lambda host, port: f"{host}:{port}" if port else host
        ),
        "This adds brackets only when there is a port. In a URL, IPv6 always has them.": (
            lambda host, port: make_authority(host, port) if port else host
        ),
        "This recognises IPv6 by `::`, which an address need not have.": (
            lambda host, port: re.sub(
                r"[\[\]]" if "::" not in host else "^", "", make_authority(host, port)
            )
        ),
    },
)


def host_and_port(url: str) -> tuple[str | None, int | None]:
    # hostname and port already know that colons inside brackets belong to the address.
    parts = urlsplit(url)
    return parts.hostname, parts.port


def cut_at_last_colon(url: str) -> tuple[str, int | None]:
    host, colon, port = urlsplit(url).netloc.rpartition(":")
    return (host.strip("[]"), int(port)) if colon else (port, None)


def cut_at_first_colon(url: str) -> tuple[str, int | None]:
    host, colon, port = urlsplit(url).netloc.partition(":")
    return host, int(port) if colon else None


HOST_AND_PORT = Exercise(
    host_and_port,
    task="""
    Return the tuple `(hostname, port)` for any of the six shapes: a name, an IPv4 address or an
    IPv6 address, each with or without a port. IPv6 has brackets in the URL and none in the result.
    The port is an `int`, or `None` if none is written. Hosts here are in lower case.
    """,
    examples=["https://[2001:db8::1]:8443/", "https://example.com/a"],
    cases=["http://[::1]/", "http://[::1]:80", "http://192.0.2.1", "http://a.example:80/a:1"],
    generate=lambda r: (
        f"{r.choice(['http', 'https'])}://"
        f"{make_authority(any_host(r), r.choice([None, samples.port(r)]))}{samples.path(r, 0)}"
    ),
    hints=[
        "By hand: if the netloc starts with `[`, the host ends at `]`, and a port can only follow that.",
        "Or let `urlsplit` do it: its result has two attributes for just this.",
    ],
    mistakes={
        "This splits at the last colon, which is inside the IPv6 address.": cut_at_last_colon,
        "This splits at the first colon, which is inside the IPv6 address.": cut_at_first_colon,
        "This keeps the brackets. They belong to the URL, not to the address.": (
            lambda url: (make_authority(str(urlsplit(url).hostname), None), urlsplit(url).port)
        ),
        "This fills in a default port. Return `None` when none is written.": (
            lambda url: (
                urlsplit(url).hostname,
                urlsplit(url).port or (443 if "https" in url else 80),
            )
        ),
        "This returns the port as text. Convert it with `int`.": (
            lambda url: (urlsplit(url).hostname, urlsplit(url).port and str(urlsplit(url).port))
        ),
    },
)


def expand_ipv6(address: str) -> str:
    before, _, after = address.partition("::")
    left = before.split(":") if before else []  # "".split(":") would be [""]
    right = after.split(":") if after else []
    groups = left + ["0"] * (8 - len(left) - len(right)) + right
    return ":".join(group.zfill(4) for group in groups)


EXPAND_IPV6 = Exercise(
    expand_ipv6,
    task="""
    Write an IPv6 address in full: eight groups of four digits. The input is valid and lower-case,
    with no brackets, zone id or dotted IPv4 part.
    """,
    examples=["2001:db8::1", "2001:db8:1:2:3:4:5:6"],
    cases=["::", "::1", "fe80::", "1::2:3", "1:2:3::5:6:7:8"],
    generate=lambda r: IPv6Address(in_full(r)).compressed,
    hints=[
        "Cut at `::` and count the groups on each side. The missing ones are zeros.",
        "Either side may be empty, and `''.split(':')` is `['']`, not `[]`.",
        "`group.zfill(4)` pads on the left.",
    ],
    mistakes={
        "This pads the pieces but does not count them. `::` stands for as many groups as make eight.": (
            lambda address: ":".join(group.zfill(4) for group in address.split(":"))
        ),
        "This fills the gap but does not pad each group to four digits.": (
            lambda address: ":".join(f"{int(g, 16):x}" for g in expand_ipv6(address).split(":"))
        ),
        "This pads on the right, which changes the number. The dropped zeros were leading ones.": (
            lambda address: expand_ipv6(re.sub("[^:]+", lambda g: g[0].ljust(4, "0"), address))
        ),
    },
    from_scratch=True,
)


def compress_ipv6(address: str) -> str:
    groups = [group.lstrip("0") or "0" for group in address.split(":")]
    # The longest length first, and from the left, so the first run found is the one to replace.
    for length in range(8, 1, -1):
        for start in range(9 - length):
            if groups[start : start + length] == ["0"] * length:
                return ":".join(groups[:start]) + "::" + ":".join(groups[start + length :])
    return ":".join(groups)


def shortened(address: str, run: str, count: int = 1) -> str:
    text = ":".join(group.lstrip("0") or "0" for group in address.split(":"))
    return re.sub(f"(^|:){run}(:|$)", "::", text, count=count)


COMPRESS_IPV6 = Exercise(
    compress_ipv6,
    task="""
    Now go the other way. Given eight lower-case groups of four digits, drop each group's leading
    zeros, and write `::` for the longest run of two or more zero groups: the first, if two runs
    tie. (Addresses with a dotted IPv4 form do not come up.)
    """,
    examples=["2001:0db8:0000:0000:0000:0000:0000:0001", "2001:0db8:0000:0001:0001:0001:0001:0001"],
    cases=[expand_ipv6(a) for a in ("::", "::1", "a0::", "1:0:0:1::1", "1::1:0:0:1:1", "10:0:1::")],
    generate=in_full,
    hints=[
        "First shorten each group. A group of `0000` must become `0`, not the empty string.",
        "Try each length from 8 down to 2, and each start from the left. Stop at the first run of zeros.",
        "Join the groups before the run, join those after it, and put `::` between the two.",
    ],
    mistakes={
        "This replaces the first run of zeros, even when a later one is longer.": (
            lambda address: shortened(address, "0(:0)+")
        ),
        "This writes `::` for a single zero group. RFC 5952 keeps that as `0`.": (
            lambda a: compress_ipv6(a) if "::" in compress_ipv6(a) else shortened(a, "0")
        ),
        "When two runs tie, this replaces the last. RFC 5952 says the first.": (
            lambda a: ":".join(compress_ipv6(":".join(a.split(":")[::-1])).split(":")[::-1])
        ),
        "This strips zeros from both ends of a group, so `00a0` becomes `a`.": (
            lambda a: compress_ipv6(":".join(group.strip("0") for group in a.split(":")))
        ),
    },
    from_scratch=True,
)
