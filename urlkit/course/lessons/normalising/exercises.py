"""Exercises of 08_normalising."""

import re
from urllib.parse import parse_qsl, urldefrag, urlencode, urljoin, urlsplit

from urlkit.course.exercise import Exercise
from urlkit.course.lessons import samples


def unique_absolute(base: str, links: list[str]) -> list[str]:
    # Resolve first, deduplicate after. A dict remembers the order of its keys; a set does not.
    return list(dict.fromkeys(urljoin(base, link) for link in links))


UNIQUE_ABSOLUTE = Exercise(
    unique_absolute,
    task="""
    Resolve each link against the base, and return the results as a list in the order first seen,
    without exact repeats. Change nothing else: no normalising, and fragments stay.
    """,
    examples=[("https://example.com/a/", ["c", "b", "/a/c"]), ("https://example.com/", [])],
    cases=[
        ("http://h/", ["a", "a"]),
        ("http://h/", ["a", "./a"]),
        ("http://h/", ["a", "a#b"]),
        ("http://h/", ["a", "A", "a/"]),
    ],
    generate=lambda r: (
        f"{samples.site(r)}/shop/{samples.maybe(r, 'index.html')}",
        [
            r.choice(["", "./", "/shop/", "../"])
            + r.choice(["tea", "cups", "Tea"])
            + samples.maybe(r, "", "#top", "?p=2")
            for _ in range(r.randint(2, 6))
        ],
    ),
    hints=[
        "Two different hrefs can be one URL, so compare them after `urljoin`.",
        "Keep a set of what you have seen beside the list, or use `dict.fromkeys`.",
    ],
    mistakes={
        "This drops repeats before it resolves, so two spellings of one URL both get through.": (
            lambda base, links: [urljoin(base, link) for link in dict.fromkeys(links)]
        ),
        "This sorts the URLs, losing the order in which they were first seen.": (
            lambda base, links: sorted(unique_absolute(base, links))
        ),
        "This drops fragments. A crawler may choose to, but this task changes nothing.": (
            lambda base, links: unique_absolute(base, [urldefrag(link).url for link in links])
        ),
    },
)


def tidy_origin(url: str) -> str:
    parts = urlsplit(url)  # this lower-cases the scheme
    # Edit netloc rather than rebuild it: hostname has lost its brackets.
    default = {"http": ":80", "https": ":443"}[parts.scheme]
    netloc = parts.netloc.lower().removesuffix(default)
    return parts._replace(netloc=netloc, path=parts.path or "/").geturl()


def rebuilt(url: str) -> str:
    parts = urlsplit(url)
    netloc = parts.hostname or ""
    if parts.port not in (None, 80, 443):
        netloc += f":{parts.port}"
    return parts._replace(netloc=netloc, path=parts.path or "/").geturl()


TIDY_ORIGIN = Exercise(
    tidy_origin,
    task="""
    This should lower-case the scheme and the host, drop the scheme's own default port, write an
    empty path as `/`, and change nothing else. URLs here are `http` or `https`, with no user name,
    zone id, or empty port, query or fragment, and IPv6 addresses are already compressed. It
    has two bugs.
    """,
    examples=["HTTPS://Example.COM:443/Tea", "http://[2001:DB8::1]:8080"],
    cases=[
        "http://[::1]/",
        "https://h:80/",
        "http://h:443/",
        "http://h:8080/",
        "http://H/A?B=C",
        "http://h/%7e/./",
    ],
    generate=lambda r: (
        f"{r.choice(['http', 'https', 'HTTPS'])}://{r.choice(['Shop.Example', '192.0.2.80', '[2001:db8::80]'])}"
        f"{samples.maybe(r, ':80', ':443', ':8080')}{samples.path(r, 0).title()}"
    ),
    hints=[
        "What does `.hostname` do to `[2001:db8::1]`? You wrote the cure in lesson 3.",
        "Port 80 is the default for `http`, not `https`. `https://example.com:80/` must keep it.",
    ],
    mistakes={
        "This rebuilds from `.hostname`, which has no brackets, and drops 80 and 443 for any scheme.": rebuilt,
        "This rebuilds from `.hostname`, so IPv6 loses its brackets.": (
            lambda url: re.sub(r"[\[\]]", "", tidy_origin(url))
        ),
        "This drops 80 and 443 whatever the scheme. 80 is the default for `http`, and 443 for `https`.": (
            lambda url: re.sub(":(80|443)/", "/", tidy_origin(url))
        ),
        "This lower-cases the path too, where case matters.": lambda url: tidy_origin(url).lower(),
    },
    buggy=rebuilt,
)


def strip_tracking(query: str) -> str:
    kept = []
    for pair in query.split("&"):
        name = pair.partition("=")[0]  # judge the name only, and keep the pair as written
        if not name.startswith("utm_") and name not in ("gclid", "fbclid", "msclkid"):
            kept.append(pair)
    return "&".join(kept)


def without_pairs(query: str, pattern: str) -> str:
    return "&".join(pair for pair in query.split("&") if not re.search(pattern, pair))


STRIP_TRACKING = Exercise(
    strip_tracking,
    task="""
    Remove from a query each pair whose name starts with `utm_` or is `gclid`, `fbclid` or
    `msclkid`. Leave the other pairs exactly as written. Names here are lower-case and unescaped.
    """,
    examples=["id=7&utm_source=mail&ref=home", "gclid=abc"],
    cases=["", "q=utm_x", "utmost=1", "gclids=1", "q=%D6%D0", "a&fbclid=1", "msclkid=1&b="],
    generate=lambda r: samples.raw_query(
        r, ["id", "q", "ref", "utm_source", "utm_id", "gclid", "fbclid"]
    ),
    hints=[
        "Split at `&` and filter. There is no need to decode anything.",
        "Test the name, `pair.partition('=')[0]`, and not the whole pair.",
    ],
    mistakes={
        "This looks for the words anywhere in a pair, so it hits values and longer names.": (
            lambda query: without_pairs(query, "utm_|gclid|fbclid|msclkid")
        ),
        "This removes `utm_` names but leaves the click ids.": lambda query: without_pairs(
            query, "^utm_"
        ),
        "This decodes and re-encodes the pairs that stay, which respells them.": (
            lambda query: urlencode(parse_qsl(strip_tracking(query), keep_blank_values=True))
        ),
    },
)


def sort_query(query: str) -> str:
    # Sorting is stable, so pairs with one name keep their order. Nothing is decoded.
    return "&".join(sorted(query.split("&"), key=lambda pair: pair.partition("=")[0]))


def popular_recipe(query: str) -> str:
    return urlencode(sorted(parse_qsl(query)))


SORT_QUERY = Exercise(
    sort_query,
    task="""
    This popular recipe should sort a query's pairs by name, keep the order of pairs that share a
    name, and leave each pair exactly as written. It fails in three ways. Names here are plain ASCII.
    """,
    examples=["size=m&id=7", "step=b&step=a&q=%D6%D0"],
    cases=["", "b=&a=", "a=2&a=1", "q=a%20b", "a1=x&a=y"],
    generate=lambda r: samples.raw_query(r, ["id", "q", "step", "tag"]),
    hints=[
        "Do not parse at all: split at `&`, sort, and join.",
        "`sorted` keeps the order of items whose `key` is equal. Make the key the name alone.",
    ],
    mistakes={
        "Parsing drops blanks and ruins GBK, and sorting whole pairs reorders a name's values.": popular_recipe,
        "This sorts by value too, and the order of a repeated name's values can matter.": (
            lambda query: "&".join(sorted(query.split("&")))
        ),
        "The order is right, but decoding and re-encoding respells the pairs.": (
            lambda query: urlencode(parse_qsl(sort_query(query), keep_blank_values=True))
        ),
    },
    buggy=popular_recipe,
)
