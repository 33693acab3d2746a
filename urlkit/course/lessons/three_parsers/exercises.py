"""Exercises of 10_three_parsers."""

import re
from random import Random
from urllib.parse import urljoin

from urlkit import join
from urlkit.course.exercise import Exercise
from urlkit.course.lessons import samples


def browser_slashes(href: str) -> str:
    # The path ends at the first "?" or "#", whichever comes first.
    front = href.partition("#")[0].partition("?")[0]
    return front.replace("\\", "/") + href[len(front) :]


def up_to(href: str, mark: str) -> str:
    front, found, rest = href.partition(mark)
    return front.replace("\\", "/") + found + rest


BROWSER_SLASHES = Exercise(
    browser_slashes,
    task="""
    Prepare a web link for an RFC 3986 parser so that it reads backslashes as a browser does: turn
    each one into `/`, except in the query and the fragment, where they stay.
    """,
    examples=["\\img\\logo.png", "docs\\find?dir=C:\\tmp"],
    cases=["a", "a#b\\c", "\\#\\?\\", "\\?\\#\\", "\\\\h\\a"],
    generate=lambda r: (
        samples.path(r).replace("/", "\\") + samples.maybe(r, "?a\\b") + samples.maybe(r, "#c\\d")
    ),
    hints=[
        "Find where the query or the fragment starts, and replace only before that.",
        "There may be a `#` with no `?`, or a `?` inside the fragment.",
    ],
    mistakes={
        "This changes the query and the fragment too, where a backslash is data.": (
            lambda href: href.replace("\\", "/")
        ),
        "This stops at `?` but not at `#`.": lambda href: up_to(href, "?"),
        "This stops at `#` but not at `?`.": lambda href: up_to(href, "#"),
    },
)


def s3_join(base: str, ref: str) -> str:
    # RFC 3986 resolves references in the same way under every scheme, and so does urlkit.
    return join(base, ref)


def with_urljoin(base: str, ref: str) -> str:
    return urljoin(base, ref)


S3_JOIN = Exercise(
    s3_join,
    task="""
    This should resolve a reference against an `s3://` base by the rules of RFC 3986. The reference
    is a path, or a full URL with its own scheme and no dot segments. No path here has an empty
    segment. Use any tool that gets it right.
    """,
    examples=[("s3://bucket/dir/a.txt", "b.txt"), ("s3://bucket/dir/a.txt", "../b.txt")],
    cases=[
        ("s3://b/a", "/c"),
        ("s3://b", "c"),
        ("s3://b/a", "http://h/c"),
        ("s3://b/a", "s3://d/c"),
        ("s3://s3/s3/a", "http"),
    ],
    generate=lambda r: (
        f"s3://{samples.word(r)}{samples.path(r)}",
        samples.maybe(r, "./", "../", "/", "http://example.com/") + samples.word(r),
    ),
    hints=[
        "`urljoin` gives up on a scheme that it does not know. One of this lesson's three parsers is `urlkit`.",
        "With only the standard library: return a full URL as it is. Otherwise join under `http`, and swap back.",
    ],
    mistakes={
        "`urljoin` does not know `s3`, and hands back the reference untouched.": with_urljoin,
        "This glues strings together, so `..`, `/` and full URLs are not resolved.": (
            lambda base, ref: base.rpartition("/")[0] + "/" + ref
        ),
        "This swaps the scheme back even when the reference brought its own.": (
            lambda base, ref: join(base, ref).replace("http://", "s3://")
        ),
    },
    buggy=with_urljoin,
)


def browser_ipv4(host: str) -> str:
    *first, last = [
        int(part, 16 if part.startswith("0x") else 8 if part.startswith("0") else 10)
        for part in host.split(".")
    ]
    # The last number fills all the octets that are left.
    octets = first + list(last.to_bytes(4 - len(first), "big"))
    return ".".join(str(octet) for octet in octets)


def odd_address(random: Random) -> str:
    octets, whole = [192, 0, 2, random.randint(1, 254)], random.randint(0, 3)
    numbers = [*octets[:whole], int.from_bytes(octets[whole:])]
    return ".".join(random.choice(["{}", "{}", "0x{:x}", "0{:o}"]).format(n) for n in numbers)


BROWSER_IPV4 = Exercise(
    browser_ipv4,
    task="""
    Read a numeric host as a browser does, and return the usual four decimal numbers. The host has
    one to four parts. A part that starts with `0x` is hexadecimal, any other that starts with `0` is
    octal, and the rest are decimal. Each part is one octet, except the last, which fills all the
    octets that are left. Every host here is valid.
    """,
    examples=["0xc0.0.2.010", "127.1", "3221225985"],
    cases=["0", "010.0.0.1", "1.256", "1.2.3", "192.0.2.1"],
    generate=odd_address,
    hints=[
        "`int(part, 16)` accepts `0x1f`, and `int(part, 8)` accepts `010`. Test for `0x` first.",
        "With two parts, the last fills three octets. `number.to_bytes(3, 'big')` gives them.",
    ],
    mistakes={
        "This reads a leading zero as decimal. To a browser, `010` is 8.": (
            lambda host: browser_ipv4(re.sub(r"\b0+(?=[0-9])", "", host))
        ),
        "This converts each part but does not spread the last over the missing octets.": (
            lambda host: ".".join(
                str(int(re.sub("^0(?=[0-9])", "0o", p), 0)) for p in host.split(".")
            )
        ),
    },
    from_scratch=True,
)
