"""Exercises of 01_anatomy."""

import re
from urllib.parse import urlsplit

from urlkit.course.exercise import Exercise
from urlkit.course.lessons import samples


def without_fragment(url: str) -> str:
    # partition cuts at the first "#", and gives the whole text if there is none.
    return url.partition("#")[0]


WITHOUT_FRAGMENT = Exercise(
    without_fragment,
    task="Return the URL without its fragment and the `#` before it. Everything else stays.",
    examples=["https://example.com/a?x=1#top", "https://example.com/a"],
    cases=["http://a.example/#", "http://a.example/?q", "http://a.example/%23b#c"],
    generate=samples.url,
    hints=[
        "The fragment starts at the first `#`, if there is one.",
        "`text.partition('#')` returns three strings, whether or not it finds the `#`.",
    ],
    mistakes={
        "This loses the last character when there is no `#`: `find` then returns -1.": (
            lambda url: url[: url.find("#")]
        ),
        "This drops the query too. The query is sent to the server; only the fragment is not.": (
            lambda url: re.split("[?#]", url)[0]
        ),
        "With no `#`, `rpartition` puts the whole text last, so the first item is empty.": (
            lambda url: url.rpartition("#")[0]
        ),
        "This assumes that every URL has a `#`.": lambda url: url[: url.index("#")],
    },
)


def file_extension(url: str) -> str:
    # Narrow down in order: the path, its last segment, then that segment's last dot.
    filename = urlsplit(url).path.rpartition("/")[2]
    return filename.rpartition(".")[2] if "." in filename else ""


def after_last_dot(text: str) -> str:
    return text.rpartition(".")[2] if "." in text else ""


FILE_EXTENSION = Exercise(
    file_extension,
    task="""
    Return the extension of the path's last segment: what follows its last dot, as written and
    without the dot. Return `""` if it has none. No URL here has `;params`, and no file name
    starts with a dot.
    """,
    examples=["https://example.com/docs/report.pdf?v=1.2", "https://example.com/docs/"],
    cases=[
        "http://a.example",
        "http://a.example/v1.2/readme",
        "http://a.example/v1.2/",
        "http://a.example/a.tar.gz",
        "http://a.example/a#b.c",
        "http://a.example/a.png?next=/b.html",
    ],
    generate=lambda r: (
        f"{samples.site(r)}{samples.maybe(r, '/v1.2')}{samples.path(r)}"
        f"{r.choice(['', '/', '.html', '.jpg', '.min.js'])}{samples.maybe(r, '?v=1.2', '#s.1')}"
    ),
    hints=[
        "Dots also turn up in the host, the query and the fragment. Start from `urlsplit(url).path`.",
        "A folder can have a dot too. `path.rpartition('/')[2]` is the last segment.",
        "If that segment has no dot, return `''`. Otherwise take what follows the last one.",
    ],
    mistakes={
        "This takes the path's last dot, which may be in a folder. Look in the last segment only.": (
            lambda url: after_last_dot(urlsplit(url).path)
        ),
        "This takes what follows the path's last dot, even if that is in a folder or there is none.": (
            lambda url: urlsplit(url).path.rpartition(".")[2]
        ),
        "This looks at the URL's text, where the host, query and fragment have dots too.": (
            after_last_dot
        ),
        "This cuts the URL's text at its last slash, so the query or the host gets in.": (
            lambda url: after_last_dot(url.rpartition("/")[2])
        ),
        "This cuts at the file name's first dot. The extension follows the last.": (
            lambda url: urlsplit(url).path.rpartition("/")[2].partition(".")[2]
        ),
        "With no dot in the name, this returns the whole name.": (
            lambda url: urlsplit(url).path.split("/")[-1].split(".")[-1]
        ),
        "This keeps the dot, as `splitext` and `suffix` do.": (
            lambda url: file_extension(url) and "." + file_extension(url)
        ),
    },
)


def query_of(url: str) -> str | None:
    # The fragment goes first, because a "?" inside it starts nothing.
    _, mark, query = url.partition("#")[0].partition("?")
    return query if mark else None


QUERY_OF = Exercise(
    query_of,
    task="""
    Return the query as written, without its `?`. Tell absent from empty: return `None` if the URL
    has no query, and `""` if it has an empty one. Try it with string methods.
    """,
    examples=["https://example.com/?a=1#top", "https://example.com/?", "https://example.com/"],
    cases=["http://a.example/#b?c", "http://a.example/?#b", "http://a.example/?b?c"],
    generate=lambda r: (
        samples.site(r)
        + samples.path(r)
        + samples.maybe(r, "?", "?id=7", "?to=/a?b=1")
        + samples.maybe(r, "#top", "#/item?id=7")
    ),
    hints=[
        "`urlsplit` gives `''` for both absent and empty, so look for the `?` yourself.",
        "Cut off the fragment first. The middle item that `partition` returns says if it found the mark.",
    ],
    mistakes={
        "This gives `''` when there is no query at all, as `urlsplit` does.": (
            lambda url: urlsplit(url).query
        ),
        "This takes an empty query for an absent one: `''` is falsy, but it is not `None`.": (
            lambda url: urlsplit(url).query or None
        ),
        "This finds a `?` inside the fragment. Cut at `#` first.": (
            lambda url: url.partition("?")[2].partition("#")[0] if "?" in url else None
        ),
        "This ends the query at a second `?`. Only `#` ends it.": (
            lambda url: query_of(url) and str(query_of(url)).partition("?")[0]
        ),
    },
)


def five_parts(url: str) -> tuple[str, str, str, str, str]:
    # From the outside in: each delimiter is ordinary text in the components after its own.
    rest, _, fragment = url.partition("#")
    rest, _, query = rest.partition("?")
    scheme, _, rest = rest.partition("://")
    authority, slash, path = rest.partition("/")
    return scheme, authority, slash + path, query, fragment


def cut_in_order(url: str, order: str) -> tuple[str, ...]:
    scheme, _, rest = url.partition("://")
    found = {}
    for mark in order:
        rest, present, after = rest.partition(mark)
        found[mark] = present + after
    return scheme, rest, found["/"], found["?"][1:], found["#"][1:]


def authority_to_slash(url: str) -> tuple[str, ...]:
    scheme, _, rest = url.partition("://")
    authority, slash, rest = rest.partition("/")
    return scheme, authority, *five_parts(f"{scheme}://{slash}{rest}")[2:]


FIVE_PARTS = Exercise(
    five_parts,
    task="""
    Be `urlsplit`. Return the tuple `(scheme, authority, path, query, fragment)`, with `""` for what
    is absent. Every URL here starts with a lower-case scheme and `://`.
    """,
    examples=["https://example.com:8443/a/b?x=1#top", "https://example.com"],
    cases=["ftp://h?a/b", "ftp://h#a/b", "ftp://h/#a?b", "ftp://h/?u=http://g/", "file:///a"],
    generate=samples.url,
    hints=[
        "Four calls of `partition` are enough. The puzzle is their order.",
        "A fragment may contain `?` and `/`, and a query may contain `/`. So which goes first?",
        "Cut at `#`, then `?`, then `://`, then `/`. The path keeps its leading slash.",
    ],
    mistakes={
        "This cuts at `?` before `#`, but a `?` inside the fragment is just text.": (
            lambda url: cut_in_order(url, "?#/")
        ),
        "This cuts at `/` first, but a query or a fragment may contain `/`. Cut those off before it.": (
            lambda url: cut_in_order(url, "/#?")
        ),
        "This drops the path's leading slash, which is part of the path.": (
            lambda url: tuple(p[1:] if i == 2 else p for i, p in enumerate(five_parts(url)))
        ),
        "This ends the authority only at `/`. A `?` or a `#` ends it too.": authority_to_slash,
    },
    from_scratch=True,
)
