"""Exercises of 03_ipv6."""

import re
from collections.abc import Iterator
from ipaddress import IPv6Address
from itertools import product
from random import Random
from urllib.parse import urlsplit

from urlkit import parse
from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule, Twins
from urlkit.course.cases.stock import Stock
from urlkit.course.exercise import Exercise, Hint


def make_authority(host: str, port: int | None) -> str:
    if not re.fullmatch(r"[\w.:-]+", host) or not 0 <= (port or 0) <= 65535:
        raise ValueError("This takes a bare host, and a port from 0 to 65535.")
    if ":" in host:  # of the three kinds of host, only IPv6 has colons
        IPv6Address(host)  # which raises ValueError for a host that has its port already
        host = f"[{host}]"
    return host if port is None else f"{host}:{port}"


def bracketed_if(is_ipv6: bool, host: str, port: int | None) -> str:
    return (f"[{host}]" if is_ipv6 else host) + (f":{port}" if port else "")


def bare_host_and_port(url: str) -> tuple[str, int | None]:
    parts = urlsplit(url)
    return re.sub(r".*@|:\d*$", "", parts.netloc).strip("[]"), parts.port


def is_fit_to_write(url: str) -> bool:
    host, port = bare_host_and_port(url)
    return port != 0 and "%" not in host


AUTHORITIES = Stock("http://a.example:8443/", case=bare_host_and_port, allows=is_fit_to_write)

MAKE_AUTHORITY = Exercise(
    make_authority,
    task="""
    Write a host and a port as they go in a URL.

    - The host is a name, an IPv4 address, or an IPv6 address with no brackets.
    - Keep the host's spelling.
    - The port is a number from 1 to 65535, or `None` for no port.
    """,
    examples=[("2001:db8::1", 8443), ("example.com", None)],
    stock=[AUTHORITIES],
    rules=[
        Rule(
            "A name with a port is written `host:port`, whatever the port's number.",
            [
                ("a.example", 8443),
                Twins(("b.example", None), ("b.example", 9000)),
                Twins(("a.example", 8443), ("a.example", 1)),
                AUTHORITIES.having(f.PORT),
            ],
            {
                "This raises a `TypeError` when there is a port, as adding an `int` to a `str` does.": (
                    lambda host, port: make_authority(host, None) + (":" + port if port else "")
                ),
            },
        ),
        Rule(
            "When the port is `None`, nothing follows the host, not even a colon.",
            [AUTHORITIES.having(f.NO_PORT, f.EMPTY_PORT)],
            {
                "This writes the port even when it is `None`.": (
                    lambda host, port: f"{make_authority(host, None)}:{port}"
                ),
            },
        ),
        Rule(
            "An IPv6 address, whether short, full or dotted, goes in brackets, before any port.",
            [
                *(
                    (f"«a.example→{address}»", port)
                    for address in (
                        "2001:db8::1",
                        "::",
                        "::1",
                        "2001:db8::",
                        "2001:db8:1:2:3:4:5:6",
                    )
                    for port in (None, 8443)
                ),
                # An answer that respells this address respells its twin too.
                ("::«0001→192.0.2.1»", 8443),
            ],
            {
                "This leaves out the brackets, so the port reads as one more group.": (
                    lambda host, port: bracketed_if(False, host, port)
                ),
                "This adds brackets only when there is a port. In a URL, IPv6 always has them.": (
                    lambda host, port: make_authority(host, port) if port else host
                ),
                "This misses an IPv6 address that has no `::`. Every one has a `:`.": (
                    lambda host, port: bracketed_if("::" in host, host, port)
                ),
            },
        ),
        Rule(
            "Capitals, needless zeros and a final dot stay as they are written.",
            [
                ("2001:db8::«000»1", 8443),
                ("2001:db8:«0:»:1", 8443),
                AUTHORITIES.having(f.HOST_IN_CAPITALS, f.SUBDOMAIN_IN_CAPITALS),
                AUTHORITIES.having(f.IPV6_IN_CAPITALS, f.HOST_WITH_FINAL_DOT),
            ],
            {
                "This lower-cases the host.": lambda host, port: make_authority(host.lower(), port),
            },
        ),
        Rule(
            "A name or an IPv4 address gets no brackets, whatever its letters and digits.",
            [
                ("«::1→a.example»", 8443),
                *((f"«a.example→{host}»", 8443) for host in ("db", "1.example")),
                AUTHORITIES.having(f.SUBDOMAIN, f.OTHER_HOST, f.IPV4_HOST),
            ],
            {"This puts every host in brackets.": lambda *given: bracketed_if(True, *given)},
        ),
    ],
    hints=[
        Hint(
            "Which character does every IPv6 address have, and no name or IPv4 address?",
            rules=[3, 5],
        ),
        Hint("Decide on the brackets first, and on the port separately.", rules=[1, 2, 3, 4]),
    ],
    at_work='urlkit.build("https", host, port=port).authority',
)


def host_and_port(url: str) -> tuple[str | None, int | None]:
    # parse refuses a broken URL without quoting it. urlsplit's errors can quote a password.
    if not parse(url).host or url != url.strip():
        raise ValueError("This takes a URL with // and a host, and no blanks around it.")
    # hostname and port already know that colons inside brackets belong to the address.
    parts = urlsplit(url)
    return parts.hostname, parts.port


def cut_at_last_colon(url: str) -> tuple[str, int | None]:
    host, colon, port = urlsplit(url).netloc.rpartition(":")
    return (host.strip("[]"), int(port) if port else None) if colon else (port, None)


def cut_at_first_colon(url: str) -> tuple[str, int | None]:
    host, _, port = urlsplit(url).netloc.partition(":")
    return host, int(port) if port else None


def port_as_text(url: str) -> tuple[str | None, str | None]:
    host, port = host_and_port(url)
    return host, None if port is None else str(port)


def default_filled_in(url: str) -> tuple[str | None, int | None]:
    host, port = host_and_port(url)
    return host, {"http": 80, "https": 443}.get(urlsplit(url).scheme) if port is None else port


def is_one_of_six_shapes(url: str) -> bool:
    return not re.search("[A-Z@%]", urlsplit(url).netloc)


WITH_PORT = Stock("http://h:8443/a", allows=is_one_of_six_shapes)
IPV6_WITHOUT_PORT = Stock("http://[::1]/a", allows=is_one_of_six_shapes)

HOST_AND_PORT = Exercise(
    host_and_port,
    task="""
    Return the URL's host and port as the tuple `(hostname, port)`.

    - The host is a name, an IPv4 address or an IPv6 address, each with or without a port.
    - IPv6 has brackets in the URL, and none in the result.
    - The port is an `int`, or `None` if no number is written.
    """,
    examples=["https://[2001:db8::1]:8443/", "https://example.com/a"],
    stock=[WITH_PORT],
    rules=[
        Rule(
            "A name or an IPv4 address comes back whole, in a tuple with its port as an `int`.",
            ["http://h:8443/", "http://g«:9000»/", WITH_PORT.having(f.HOST)],
            {"This returns the port as text. Convert it with `int`.": port_as_text},
        ),
        Rule(
            "A name or an IPv4 address with no port after it gives the port `None`.",
            ["https://h«:8443→»/", "http://192.0.2.1«:8443→»/", WITH_PORT.having(f.NO_PORT)],
            {
                "This fills in a default port. Return `None` when none is written.": default_filled_in
            },
        ),
        Rule(
            "An IPv6 address comes back whole, without its brackets, and a port can only follow them.",
            [
                "http://«h→[::1]»/",
                "http://«h→[::1]»:8443/",
                "http://«h→[::]»/",
                "http://«h→[2001:db8::]»:8443/",
                "http://«h→[2001:db8::a:80]»/",
                "http://«h→[2001:db8:1:2:3:4:5:6]»/",
                "http://«h→[::ffff:192.0.2.1]»:8443/",
                WITH_PORT.having(f.IPV6_HOST),
            ],
            {
                "This splits at a colon inside the IPv6 address when no port follows it.": (
                    cut_at_last_colon
                ),
                "This fails on every IPv6 address, as splitting at its colons does. Look for the `]` first.": (
                    cut_at_first_colon
                ),
                "This keeps the brackets. They belong to the URL, not to the address.": (
                    lambda url: (
                        make_authority(str(urlsplit(url).hostname), None),
                        urlsplit(url).port,
                    )
                ),
            },
        ),
        Rule(
            "Any written port comes back as its number, even 0 or the scheme's default.",
            [
                "https://h:«8443→443»/",
                *(f"http://[::1]:«8443→{port}»/" for port in (0, 80, 65535)),
                WITH_PORT.having(f.PORT),
            ],
            {
                "This takes port 0 for no port. It is falsy, but it is not `None`.": (
                    lambda url: (urlsplit(url).hostname, urlsplit(url).port or None)
                ),
            },
        ),
        Rule(
            "A colon with no number after it is dropped, and gives the port `None`.",
            ["http://h«:»/", "http://[::1]«:»/", WITH_PORT.having(f.EMPTY_PORT)],
        ),
        Rule(
            "Only the authority counts: from the first `://` to the next `/`, `?` or `#`, or the end.",
            [
                *(
                    f"http://{authority}«/→»{tail}"
                    for authority in ("h", "h:1", "[::1]", "[::1]:1")
                    for tail in ("", "?q", "#f")
                ),
                "http://h/a«:1»",
                "http://h/?a«[0]»=1",
                "http://[::1]:1/?a«[0]»=1",
                WITH_PORT.having(f.ANYTHING),
                IPV6_WITHOUT_PORT.having(f.COLON_OR_AT_IN_PATH, f.URL_IN_QUERY, f.URL_IN_FRAGMENT),
            ],
        ),
    ],
    hints=[
        Hint(
            "By hand: if the netloc starts with `[`, the host ends at `]`, and a port can only follow that.",
            rules=[3],
        ),
        Hint(
            "Or let `urlsplit` do it: its result has two attributes for just this.",
            rules=[1, 2, 3, 4, 5, 6],
        ),
    ],
    at_work="urlkit.extract_host(url)",
)


def expand_ipv6(address: str) -> str:
    before, gap, after = address.partition("::")
    left = before.split(":") if before else []  # "".split(":") would be [""]
    right = after.split(":") if after else []
    missing = 8 - len(left) - len(right)
    if missing < 0 or bool(missing) != bool(gap):
        raise ValueError("An address has eight groups.")
    if not all(re.fullmatch("[0-9a-f]{1,4}", group) for group in left + right):
        raise ValueError("A group has one to four lower-case hex digits.")
    return ":".join(group.zfill(4) for group in left + ["0"] * missing + right)


def gap_filled(address: str) -> str:
    written = [group for group in address.split(":") if group]
    return address.replace("::", ":" + "0000:" * (8 - len(written))).strip(":")


def random_address(random: Random) -> str:
    """An address in the documentation range, many of whose groups are zero."""
    rest = (random.choice([0, 0, 0, 1, 0xA0, random.randrange(0x10000)]) for _ in range(6))
    return IPv6Address("2001:db8" + "".join(f":{group:x}" for group in rest)).compressed


EXPAND_IPV6 = Exercise(
    expand_ipv6,
    task="""
    Write an IPv6 address in full, as eight groups of four digits. It is valid, and has only lower-case
    hex digits and colons.
    """,
    examples=["2001:db8::1", "2001:db8:1:2:3:4:5:6"],
    generate=random_address,
    rules=[
        Rule(
            "Between written groups, `::` becomes the two or more `0000` groups that make eight.",
            [
                "1111::2222",
                "1111:2222:«3333:4444:5555:6666:7777→»:8888",
                "1111::2222«:3333:4444»",
                "1111::«2222→1111»",
                "1111:2222:3333::4444:5555«:6666»",
            ],
            {
                "This writes one group for `::`. It stands for as many groups as make eight.": (
                    lambda address: ":".join(group.zfill(4) for group in address.split(":"))
                ),
            },
        ),
        Rule(
            "In an address with `::`, each group is padded on the left with zeros, to four hex digits.",
            [
                address.format(f"«1111→{group}»")
                for address in ("{}::2222", "2222::{}", "2222:{}::3333", "2222::{}:3333")
                for group in ("1", "a", "10", "db8", "0a", "abcd")
            ],
            {
                "This fills the gap but does not pad each group to four digits.": gap_filled,
                "This pads on the right, which changes the number. The dropped zeros were leading ones.": (
                    lambda address: expand_ipv6(
                        re.sub("[^:]+", lambda g: g[0].ljust(4, "0"), address)
                    )
                ),
            },
        ),
        Rule(
            "An address with no `::` has its eight groups already, and they are only padded.",
            ["2001:db8:1«::→:2:3:»4:5:6", "1111:2222:«→3333:4444:5555:6666:7777»:8888"],
        ),
        Rule(
            "`::` can stand for several groups at the start or at the end, or for all eight.",
            [
                "«1111→»::2222",
                "«1111→»::2222:3333",
                "1111::«2222→»",
                "1111:2222::«3333→»",
                "«1111::2222→::»",
                "«1111::→::1111:»2222:3333:4444:5555:6666",
                "1111:2222:3333:4444:5555«::6666→:6666::»",
            ],
        ),
        Rule(
            "When seven groups are written, `::` stands for just one.",
            [
                "1111:2222:3333::«5555:»6666:7777:8888",
                "::«2222:»3333:4444:5555:6666:7777:8888",
                "1111:2222:3333:4444:5555:6666«:7777»::",
            ],
        ),
        Rule(
            "In an address with `::`, a written zero group counts as one, and becomes `0000`.",
            ["1:«2→0»:3::4", "1::«2→0»:3", "«1→0»::2", "1::«2→0000»", "1:«2:3→0:0»::8"],
        ),
    ],
    hints=[
        Hint(
            "Cut at `::` and count the groups on each side. The missing ones are zeros.",
            rules=[1, 3, 5, 6],
        ),
        Hint("Either side may be empty, and `''.split(':')` is `['']`, not `[]`.", rules=[4]),
        Hint("`group.zfill(4)` pads on the left.", rules=[2, 3, 6]),
    ],
    at_work="ipaddress.ip_address(address).exploded",
    from_scratch=True,
)


def compress_ipv6(address: str) -> str:
    if not re.fullmatch("[0-9a-f]{1,4}(:[0-9a-f]{1,4}){7}", address):
        raise ValueError("This takes eight groups of lower-case hex digits.")
    groups = [group.lstrip("0") or "0" for group in address.split(":")]
    # The longest length first, and from the left, so the first run found is the one to replace.
    for length in range(8, 1, -1):
        for start in range(9 - length):
            if groups[start : start + length] == ["0"] * length:
                return ":".join(groups[:start]) + "::" + ":".join(groups[start + length :])
    return ":".join(groups)


def shortened(address: str, run: str) -> str:
    text = ":".join(group.lstrip("0") or "0" for group in address.split(":"))
    return re.sub(f"(^|:){run}(:|$)", "::", text, count=1)


def in_full(layout: str) -> str:
    """A layout such as xx000xxx says which groups are zero. An x in second place is 2222."""
    return ":".join(4 * (mark if mark == "0" else str(n)) for n, mark in enumerate(layout, 1))


def layouts(*, runs: int) -> Iterator[str]:
    """Every layout with that many runs, except those that could be an IPv4 address after ::."""
    for layout in map("".join, product("x0", repeat=8)):
        if len(re.findall("00+", layout)) == runs and not layout.startswith("000000x"):
            yield layout


def lone_zeros() -> Iterator[Twins]:
    for layout in [*layouts(runs=0), *layouts(runs=1)]:
        twin = re.sub("(?<!0)0(?!0)", "x", layout)
        if twin != layout and twin[0] == twin[-1] == "x":
            yield Twins(in_full(twin), in_full(layout))


def rival_runs(*, are_tied: bool) -> Iterator[Twins]:
    """The twin has only the run that wins, and a lone zero for each of the others."""
    for layout in [*layouts(runs=2), *layouts(runs=3)]:
        runs = re.findall("00+", layout)
        if (len(set(runs)) == 1) == are_tied:
            before, winner, after = layout.partition(max(runs))
            twin = re.sub("00+", lambda run: "0".ljust(len(run[0]), "x"), before + "|" + after)
            yield Twins(in_full(twin.replace("|", winner)), in_full(layout))


COMPRESS_IPV6 = Exercise(
    compress_ipv6,
    task="""
    Now go the other way, and shorten an address of eight lower-case groups of four digits.

    - Drop each group's leading zeros. A zero group becomes `0`.
    - Write `::` for the longest run of two or more zero groups.
    - If two runs tie, take the first.
    """,
    examples=["2001:0db8:0000:0000:0000:0000:0000:0001", "2001:0db8:0000:0001:0001:0001:0001:0001"],
    generate=lambda random: expand_ipv6(random_address(random)),
    rules=[
        Rule(
            "With no zero groups, all eight groups stay, and their leading zeros go.",
            [
                in_full("xxxxxxxx"),
                Twins(in_full("xxxxxxxx"), "0001:0db8:00ab:000c:abcd:0012:0345:0006"),
            ],
        ),
        Rule(
            "A single run of two or more zero groups, between other groups, becomes `::`.",
            [
                Twins(in_full("xxxxxxxx"), in_full(layout))
                for layout in layouts(runs=1)
                if re.fullmatch("x+0+x+", layout)
            ],
        ),
        Rule(
            "A single run at the start, at the end or filling the whole address becomes `::` as well.",
            [
                Twins(in_full("xx00xxxx"), in_full(layout))
                for layout in layouts(runs=1)
                if re.fullmatch("0+x*|x+0+", layout)
            ],
        ),
        Rule(
            "A zero group with no other beside it is written `0`.",
            list(lone_zeros()),
            {
                "This keeps leading zeros, so a zero group stays `0000`.": (
                    lambda a: re.sub("[^:]+", lambda group: group[0].zfill(4), compress_ipv6(a))
                ),
                "This writes `::` for a single zero group. RFC 5952 keeps that as `0`.": (
                    lambda a: compress_ipv6(a) if "::" in compress_ipv6(a) else shortened(a, "0")
                ),
            },
        ),
        Rule(
            "Only leading zeros go: a group such as `00a0` keeps its others, even beside a zero group.",
            [
                *(
                    in_full(layout).replace("2222", f"«0002→{group}»")
                    for layout in ("xxxxxxxx", "xx0xxxxx", "xx00xxxx", "xx0x00xx")
                    for group in ("00a0", "0102", "1000")
                ),
                in_full("xx00xxxx").replace("5555", "«0005→0500»"),
                in_full("xx00xxxx").replace("8888", "«0008→0080»"),
            ],
            {
                "This strips zeros from both ends of a group, so `00a0` becomes `a`.": (
                    lambda a: compress_ipv6(
                        ":".join(group.strip("0") or "0" for group in a.split(":"))
                    )
                ),
            },
        ),
        Rule(
            "Of runs that differ in length, only the longest becomes `::`. In the other, each group is written `0`.",
            list(rival_runs(are_tied=False)),
            {
                "This replaces the first run of zeros, even when a later one is longer.": (
                    lambda address: shortened(address, "0(:0)+")
                ),
            },
        ),
        Rule(
            "When runs tie for longest, only the first becomes `::`.",
            list(rival_runs(are_tied=True)),
            {
                "When two runs tie, this replaces the last. RFC 5952 says the first.": (
                    lambda a: ":".join(compress_ipv6(":".join(a.split(":")[::-1])).split(":")[::-1])
                ),
            },
        ),
    ],
    hints=[
        Hint(
            "First shorten each group. A group of `0000` must become `0`, not the empty string.",
            rules=[1, 4, 5],
        ),
        Hint(
            "Try each length from 8 down to 2, and each start from the left. Stop at the first run of zeros.",
            rules=[2, 4, 6, 7],
        ),
        Hint(
            "Join the groups before the run, join those after it, and put `::` between the two.",
            rules=[2, 3],
        ),
    ],
    at_work="ipaddress.ip_address(address).compressed",
    from_scratch=True,
)
