"""Exercises of 01_anatomy."""

import re
from posixpath import splitext
from urllib.parse import urldefrag, urlsplit

from urlkit import parse
from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule
from urlkit.course.cases.stock import Stock
from urlkit.course.exercise import Exercise, Hint


def without_fragment(url: str) -> str:
    # partition cuts at the first "#", and gives the whole text if there is none.
    return url.partition("#")[0]


WITH_FRAGMENT = Stock("http://a.example/b#c")

WITHOUT_FRAGMENT = Exercise(
    without_fragment,
    task="""
    Return the URL without its fragment and the `#` before it.

    - The fragment starts at the first `#`, if there is one.
    - Everything else stays exactly as written.
    - The URL may be a fragment alone, such as `#top`.
    """,
    examples=["https://example.com/a?x=1#top", "https://example.com/a"],
    stock=[WITH_FRAGMENT],
    rules=[
        Rule(
            "The fragment goes, and so does the `#` before it.",
            ["http://a.example/b#c", "http://a.example/d«#z»", "#top"],
            {"This keeps the `#`.": lambda url: "".join(url.partition("#")[:2])},
        ),
        Rule(
            "A URL with no fragment comes back as it is.",
            ["http://a.example/b?«#c→»", WITH_FRAGMENT.having(f.NO_FRAGMENT)],
            {
                "This loses the last character when there is no `#`: `find` then returns -1.": (
                    lambda url: url[: url.find("#")]
                ),
                "This gives `''` when there is no `#`, as the first item from `rpartition` does.": (
                    lambda url: url.rpartition("#")[0]
                ),
                "This raises an error when there is no `#`.": lambda url: url[: url.index("#")],
            },
        ),
        Rule(
            "The fragment is all that follows the first `#`, whatever that is, and may be empty.",
            ["http://a.example/b#«c→b»", WITH_FRAGMENT.having(f.FRAGMENT)],
            {"This cuts at the last `#`.": lambda url: url.rsplit("#", 1)[0]},
        ),
        Rule(
            "Everything before the `#` stays exactly as written, even an empty query.",
            [WITH_FRAGMENT.having(f.ANYTHING)],
            {
                "This drops the query too. The query is sent to the server; only the fragment is not.": (
                    lambda url: re.split("[?#]", url)[0]
                ),
                "This writes a `?` even when the URL has no query.": (
                    lambda url: "{}://{}{}?{}".format(*urlsplit(url))
                ),
                "This drops an empty `?` and lower-cases the scheme, as rebuilding a URL does. Cut the text instead.": (
                    lambda url: urldefrag(url).url
                ),
            },
        ),
    ],
    hints=[
        Hint("The fragment starts at the first `#`, if there is one.", rules=[1, 3]),
        Hint(
            "`text.partition('#')` returns three strings, whether or not it finds the `#`.",
            rules=[1, 2, 3, 4],
        ),
    ],
    at_work="urlkit.parse(url).replace(fragment=None)",
)


def file_extension(url: str) -> str:
    if parse(url).text != url or parse(url).params is not None:
        raise ValueError("This takes a URL with no blanks around it, and no ;params.")
    # Narrow down in order: the path, its last segment, then that segment's last dot.
    parts = urlsplit(url)
    if parts.scheme and parts.path[:1] not in ("", "/"):
        raise ValueError("A URL of this kind names no file.")
    filename = parts.path.rpartition("/")[2]
    return filename.rpartition(".")[2] if "." in filename[1:] else ""  # .bashrc has none


def after_last_dot(text: str) -> str:
    return text.rpartition(".")[2] if "." in text else ""


def has_plain_name(url: str) -> bool:
    path = urlsplit(url).path
    return ";" not in path and not path.rpartition("/")[2].startswith(".")


FILES = Stock("http://h/a.txt", allows=has_plain_name)
NO_EXTENSION = Stock("http://h/a", allows=has_plain_name)
ODD_EXTENSIONS = Stock("http://h/a.txt", allows=re.compile(r"http://h/a\.txt[^/.;]*").fullmatch)

FILE_EXTENSION = Exercise(
    file_extension,
    task="""
    Return the extension of the file that a URL names.

    - The file's name is the path's last segment, which is empty after a final `/`.
    - The extension is what follows the name's last dot, as written and without the dot.
    - If the name has no dot, return `""`. A name such as `.bashrc` may go either way.
    """,
    examples=["https://example.com/docs/report.pdf?v=1.2", "https://example.com/docs/"],
    stock=[FILES],
    rules=[
        Rule(
            "The extension is what follows the file name's last dot, without the dot.",
            ["http://h/a.txt", "http://h/b«.png»", "http://h/a«.b».c", "http://h/a«.».c"],
            {
                "This cuts at the file name's first dot. The extension follows the last.": (
                    lambda url: urlsplit(url).path.rpartition("/")[2].partition(".")[2]
                ),
                "This keeps the dot, as `splitext` and `suffix` do.": (
                    lambda url: splitext(urlsplit(url).path)[1]
                ),
            },
        ),
        Rule(
            'A URL with no dot in it gives `""`.',
            ["http://h/a«.txt→»", FILES.having(f.ROOT_PATH, f.NO_PATH)],
            {
                "With no dot in the name, this returns the whole name.": (
                    lambda url: urlsplit(url).path.split("/")[-1].split(".")[-1]
                ),
            },
        ),
        Rule(
            "Only the path's last segment counts, and after a final `/` that segment is empty.",
            [
                "http://h/a«.txt»/",
                "http://h/a«.txt»/b",
                FILES.having(f.DOT_IN_FOLDER, f.DOT_SEGMENT, f.URL_IN_PATH),
                NO_EXTENSION.having(f.DOT_IN_FOLDER, f.DOT_SEGMENT, f.URL_IN_PATH),
            ],
            {
                "This takes the path's last dot, which may be in a folder. Look in the last segment only.": (
                    lambda url: after_last_dot(urlsplit(url).path)
                ),
            },
        ),
        Rule(
            "The name is taken from the path alone, without the host, the query or the fragment.",
            [
                "http://h«.example»",
                "http://h«.example»/a",
                FILES.having(f.QUERY, f.FRAGMENT, f.HOST, f.USER, f.PORT),
                NO_EXTENSION.having(f.PATH_IN_QUERY, f.PATH_IN_FRAGMENT, f.URL_IN_QUERY),
            ],
            {
                "This lets the host, the query or the fragment into the name. Start from the path.": (
                    lambda url: after_last_dot(url.rpartition("/")[2])
                ),
            },
        ),
        Rule(
            "The extension keeps its capitals, digits, marks and escapes.",
            ["http://h/a.«txt→7z»", ODD_EXTENSIONS.having(f.PATH)],
            {"This lower-cases the extension.": lambda url: file_extension(url).lower()},
        ),
    ],
    hints=[
        Hint(
            "Dots also turn up in the host, the query and the fragment. Start from `urlsplit(url).path`.",
            rules=[1, 4],
        ),
        Hint(
            "A folder can have a dot too. `path.rpartition('/')[2]` is the last segment.", rules=[3]
        ),
        Hint(
            "If that segment has no dot, return `''`. Otherwise take what follows the last one.",
            rules=[1, 2],
        ),
    ],
    at_work="urlkit.parse(url).extension",
)


def query_of(url: str) -> str | None:
    # The fragment goes first, because a "?" inside it starts nothing.
    _, mark, query = url.partition("#")[0].partition("?")
    return query if mark else None


WITH_QUERY = Stock("http://h/a?b=1")

QUERY_OF = Exercise(
    query_of,
    task="""
    Return the URL's query as written, without its `?`.

    - If the URL has no query, return `None`.
    - If it has an empty query, return `""`.
    - The URL may be a query alone, such as `?a=1`.
    - Try it with string methods.
    """,
    examples=["https://example.com/?a=1#top", "https://example.com/?", "https://example.com/"],
    stock=[WITH_QUERY],
    rules=[
        Rule(
            "The query is what follows the first `?`, exactly as written.",
            ["http://h/a?b=1", "http://h/a«?c»", WITH_QUERY.having(f.QUERY)],
            {
                "This keeps the `?`.": lambda url: (
                    None if query_of(url) is None else f"?{query_of(url)}"
                ),
                "This ends the query at a second `?`. Only `#` ends it.": (
                    lambda url: query_of(url) and str(query_of(url)).partition("?")[0]
                ),
            },
        ),
        Rule(
            "A URL with no `?` gives `None`.",
            [WITH_QUERY.having(f.NO_QUERY), "http://h/a«?b=1→»#c"],
            {
                "This gives `''` when there is no query at all, as `urlsplit` does.": (
                    lambda url: urlsplit(url).query
                ),
            },
        ),
        Rule(
            "A plain query such as `a=1` ends at the first `#`, or else at the end of the URL.",
            [WITH_QUERY.having(f.FRAGMENT)],
            {
                "This loses the last character when there is no `#`, as slicing up to `find`'s -1 does.": (
                    lambda url: query_of(url) and query_of(url if "#" in url else url[:-1])
                ),
                "This leaves the fragment on the query. Cut at `#` first.": (
                    lambda url: url.partition("?")[2] if "?" in url else None
                ),
            },
        ),
        Rule(
            'An empty query gives `""`.',
            [WITH_QUERY.having(f.EMPTY_QUERY), "http://h/a?«b=1→»#c"],
            {
                "This takes an empty query for an absent one: `''` is falsy, but it is not `None`.": (
                    lambda url: urlsplit(url).query or None
                ),
            },
        ),
        Rule(
            "A `?` inside the fragment counts as part of the fragment.",
            ["http://h/a#b«?c»", "http://h/a#b«?»", WITH_QUERY.having(f.QUERY_IN_FRAGMENT)],
            {
                "This finds a `?` inside the fragment. Cut at `#` first.": (
                    lambda url: url.partition("?")[2].partition("#")[0] if "?" in url else None
                ),
            },
        ),
        Rule(
            "The scheme, authority and path make no difference, even if they are absent.",
            ["«http://h/a→»?b=1", WITH_QUERY.having(f.ANYTHING)],
        ),
    ],
    hints=[
        Hint(
            "`urlsplit` gives `''` for both absent and empty, so look for the `?` yourself.",
            rules=[2, 4],
        ),
        Hint(
            "Cut off the fragment first. The middle item that `partition` returns says if it found the mark.",
            rules=[1, 2, 3, 4, 5],
        ),
    ],
    at_work="urlkit.split(url).query",
)


def five_parts(url: str) -> tuple[str, str, str, str, str]:
    if not re.match("[A-Za-z][A-Za-z0-9+.-]*://", url):
        raise ValueError("The URL must start with a scheme and ://.")
    # From the outside in: each delimiter is ordinary text in the components after its own.
    rest, _, fragment = url.partition("#")
    rest, _, query = rest.partition("?")
    scheme, _, rest = rest.partition("://")
    authority, slash, path = rest.partition("/")
    return scheme, authority, slash + path, query, fragment


def query_cut_first(url: str) -> tuple[str, ...]:
    rest, mark, after = url.partition("?")
    query, _, fragment = after.partition("#")
    return (*five_parts(rest)[:3], query, fragment) if mark else five_parts(url)


def left_to_right(url: str) -> tuple[str, ...]:
    scheme, authority, *_ = five_parts(url)
    path, _, rest = url.removeprefix(f"{scheme}://{authority}").partition("?")
    return scheme, authority, path, *rest.partition("#")[::2]


def authority_to_slash(url: str) -> tuple[str, ...]:
    scheme, _, rest = url.partition("://")
    authority, slash, rest = rest.partition("/")
    return scheme, authority, *five_parts(f"{scheme}://{slash}{rest}")[2:]


def has_lower_case_scheme(url: str) -> bool:
    return url.partition(":")[0].islower()


ANY_PARTS = Stock("http://h/a?q#f", allows=has_lower_case_scheme)
ALL_FIVE = Stock("http://h/a?q#f", allows=lambda u: has_lower_case_scheme(u) and all(five_parts(u)))

FIVE_PARTS = Exercise(
    five_parts,
    task="""
    Be `urlsplit`: return the tuple `(scheme, authority, path, query, fragment)`.

    - Each part is as written. Only the path keeps its delimiter, the leading `/`.
    - A part that is absent or empty is `""`.
    - The URL starts with a scheme and `://`.
    """,
    examples=["https://example.com:8443/a/b?x=1#top", "https://example.com"],
    stock=[ANY_PARTS],
    rules=[
        Rule(
            "The result is a tuple of the five parts, and only the path keeps its delimiter.",
            ["http://h/a?q#f", "ftp://g/b?r#s"],
            {
                "This drops the path's leading slash, which is part of the path.": (
                    lambda url: tuple(p[1:] if i == 2 else p for i, p in enumerate(five_parts(url)))
                ),
            },
        ),
        Rule(
            'A part that is absent or empty is `""`.',
            [
                "http://h/a«?q#f→»",
                "http://h«/a→»",
                "file://«h→»/a?q#f",
                ANY_PARTS.having(f.EMPTY_QUERY, f.NO_FRAGMENT, f.EMPTY_FRAGMENT),
            ],
            {
                "This gives `None` for an absent part.": (
                    lambda url: tuple(part or None for part in five_parts(url))
                ),
            },
        ),
        Rule(
            'The authority ends at the first `/`, `?` or `#`. Unless that is a `/`, the path is `""`.',
            [
                "http://h«/→»?q",
                "http://h«/→»#f",
                "http://h?q«/a»",
                "http://h#f«/a»",
                ANY_PARTS.having(f.NO_PATH),
            ],
            {
                "This ends the authority only at `/`. A `?` or a `#` ends it too.": authority_to_slash
            },
        ),
        Rule(
            "With no query, the path ends at the `#`.",
            ["http://h/a«#f»", "http://h/b«#»"],
            {"This leaves the fragment on the path when there is no query.": left_to_right},
        ),
        Rule(
            "A `?` inside the fragment counts as part of the fragment.",
            ["http://h/a#f«?q»", "http://h#f«?q»", ALL_FIVE.having(f.QUERY_IN_FRAGMENT)],
            {"This finds a query inside the fragment. Cut at `#` first.": query_cut_first},
        ),
        Rule(
            "Only the first `://`, `?` and `#` are delimiters. Any later one is just text.",
            [
                ALL_FIVE.having(f.URL_IN_PATH, f.URL_IN_QUERY, f.URL_IN_FRAGMENT, f.HOST_IN_QUERY),
                ALL_FIVE.having(f.QUESTION_MARK_IN_QUERY, f.SECOND_HASH),
            ],
        ),
        Rule(
            "Every other character stays in its part, exactly as written.",
            [ALL_FIVE.having(f.ANYTHING)],
        ),
    ],
    hints=[
        Hint(
            "Four calls of `partition` are enough. The puzzle is their order.", rules=[1, 2, 6, 7]
        ),
        Hint(
            "A fragment may contain `?` and `/`, and a query may contain `/`. So which goes first?",
            rules=[3, 4, 5],
        ),
        Hint(
            "Cut at `#`, then `?`, then `://`, then `/`. The path keeps its leading slash.",
            rules=[1, 3, 4, 5, 6],
        ),
    ],
    at_work="urllib.parse.urlsplit(url)",
    from_scratch=True,
)
