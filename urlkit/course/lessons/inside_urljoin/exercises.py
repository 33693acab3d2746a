"""Exercises of 05_inside_urljoin."""

import re
from random import Random
from urllib.parse import urlsplit

from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule
from urlkit.course.cases.stock import Stock
from urlkit.course.exercise import Exercise, Hint


def port_or_none(url: str) -> int | None:
    try:
        return urlsplit(url).port  # the property does the checking, so it must be inside the try
    except ValueError:
        return None


def guarded_too_early(url: str) -> int | None:
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    return parts.port


def with_no_limit(url: str) -> int | None:
    found = re.match("[^/]*//[^/?#]*:([0-9]{5,})/", url)
    return int(found[1]) if found else port_or_none(url)


def guarded_too_late(url: str) -> int | None:
    urlsplit(url)
    return port_or_none(url)


WITH_PORT = Stock("http://h:81/a")
WITHOUT_PORT = Stock("http://h/a")
# Parsers disagree on whether broken text still has its port, so this has none.
BROKEN = Stock("http://h/a", malformed=True)

PORT_OR_NONE = Exercise(
    port_or_none,
    task="""
    This should return the URL's port as an `int`, or `None` if it has no valid one.

    - A valid port is a number from 0 to 65535, written in plain digits.
    - It should never raise, even on text that is no URL.
    """,
    examples=["http://example.com:8080/", "http://example.com:99999/"],
    stock=[WITH_PORT],
    rules=[
        Rule(
            "An everyday port, such as 8443, comes back as an `int`.",
            ["http://h«:81»/", "https://g«:8443»/"],
        ),
        Rule(
            "A plain URL with no port, or nothing after the colon, gives `None`.",
            [
                "http://h«:81→»/",
                "https://g«:8443→»/",
                "http://h:«81→»",
                WITH_PORT.having(f.NO_PORT, f.EMPTY_PORT),
            ],
        ),
        Rule(
            "Every number from 0 to 65535 is a port, even the scheme's default.",
            ["https://g:«8443→443»/", "http://h:«81→1»/", WITH_PORT.having(f.PORT)],
            {"This takes port 0 for no port.": lambda url: port_or_none(url) or None},
        ),
        Rule(
            "A word in place of the port gives `None`, and does not raise.",
            ["http://h:«81→x»", "http://h:«81→http»/", "http://ana:80@h:«81→x»/"],
            {
                "A bad port raises `ValueError` here. `urlsplit` does not check the port: reading "
                "`.port` does, so that must be inside a `try`.": guarded_too_early,
            },
        ),
        Rule(
            "A number above 65535 or below 0 gives `None`, and one such as 60000 is a port.",
            [
                "http://h:«81→60000»/",
                *(f"http://h:«81→{text}»/" for text in ("65536", "99999", "100000", "-1")),
                "http://[::1]:«81→65536»/",
            ],
            {"This accepts a number that is too big. A port stops at 65535.": with_no_limit},
        ),
        Rule(
            "Text that only resembles a port, such as `80x` or `8_0`, gives `None` too.",
            [f"http://h:«x→{text}»/" for text in ("80x", "x80", "8.0", "8_0", "0x50", "²")],
        ),
        Rule(
            "Only what follows the host's own colon is the port. The rest of the URL makes no "
            "difference.",
            [
                "http://h:81«/a→»",
                "http://h:81«/→»?q",
                "http://h:81«/→»#f",
                "http://h«/a→?a:81»",
                "http://h«/a→#a:81»",
                WITH_PORT.having(f.ANYTHING),
                WITHOUT_PORT.having(f.USER, f.HOST, f.COLON_OR_AT_IN_PATH, f.URL_IN_PATH),
                WITHOUT_PORT.having(f.URL_IN_QUERY, f.URL_IN_FRAGMENT),
            ],
        ),
        Rule(
            "Broken text with no port, such as `http://[::1/a`, gives `None` and does not raise.",
            [
                "«http://h/→»a",
                "«http://h/a→»",
                "http://«h→»",
                "http://example.com«／»/a/b",
                "http://«h→[x]»/a",
                BROKEN.having(f.UNCLOSED_BRACKET, f.BACKSLASH_IN_AUTHORITY, f.BACKSLASH_IN_PATH),
                BROKEN.having(f.RAW_SPACE, f.CONTROL_CHARACTER, f.INVISIBLE_CHARACTER),
            ],
            {
                "A broken host raises here. `urlsplit` itself refuses some, so it needs a `try` too.": (
                    guarded_too_late
                ),
            },
        ),
    ],
    hints=[
        Hint(
            "Which line raises? Run the function on the second example and read the traceback.",
            rules=[4, 5, 6, 8],
        ),
        Hint(
            "`.port` is a property: it is worked out, and checked, only when you read it.",
            rules=[4, 5, 6],
        ),
    ],
    at_work="urlkit.parse(url).port, which raises ValueError for a bad one.",
    buggy=guarded_too_early,
)


def merge_paths(base_path: str, ref_path: str) -> str:
    if base_path[:1] not in ("", "/") or ref_path[:1] in ("", "/"):
        raise ValueError("This merges a relative path into a path from the root.")
    # rpartition gives "" for an empty base path, so that case gains its slash too.
    return base_path.rpartition("/")[0] + "/" + ref_path


def path_of(url: str) -> str:
    return urlsplit(url).path


def names(*arguments: str) -> Stock:
    """Cases in which a path of one ordinary segment stands for each {}."""
    return Stock(
        "http://h/b",
        case=lambda url: tuple(each.format(path_of(url)) for each in arguments),
        allows=lambda url: re.fullmatch(r"/(?!\.\.?$)[^/]+", path_of(url)),
    )


BASE_PATHS = Stock("http://h/a/b", case=lambda url: (path_of(url), "c"))
REFERENCES = Stock("http://h/d", case=lambda url: ("/a/b", "c" + path_of(url)))

MERGE_PATHS = Exercise(
    merge_paths,
    task="""
    Merge a relative path into a base's path, as RFC 3986 §5.2.3 does for a base that has a host.

    - Keep the base's path up to and including its last `/`, and add the relative path.
    - An empty base path counts as `/`.
    - Leave dot segments in.
    """,
    examples=[("/a/b", "../c"), ("/a/b/", "c")],
    stock=[BASE_PATHS, REFERENCES],
    generate=lambda random: (random.choice(["", random_path(random)]), ".." + random_path(random)),
    rules=[
        Rule(
            "In a base such as `/a/b`, the reference's path replaces what follows the last `/`.",
            [("/a/«b»", "c"), ("/d/e/«f»", "g")],
            {
                "This appends. Merging first drops what follows the base's last slash.": (
                    lambda base, ref: base.removesuffix("/") + "/" + ref
                ),
                "This runs the base's last name and the reference together. Drop that name first.": (
                    lambda base, ref: base + ref
                ),
            },
        ),
        Rule(
            "The base's last `/` stays, once, even if it is the path's first or last character.",
            [
                ("«/a→»/b", "c"),
                ("«/a→»/", "c"),
                ("/a/«b→»", "c"),
                BASE_PATHS.having(f.TRAILING_SLASH, f.ROOT_PATH),
            ],
            {
                "This drops the base's last slash, as well as what follows it.": (
                    lambda base, ref: base.rpartition("/")[0] + ref
                ),
            },
        ),
        Rule(
            "An empty base path counts as `/`.",
            [("«/→»", "d/e"), BASE_PATHS.having(f.NO_PATH)],
            {
                "With an empty base path this gives no leading slash, so the path would run into the host.": (
                    lambda base, ref: base[: base.rfind("/") + 1] + ref
                ),
            },
        ),
        Rule(
            "Dot segments stay in, and are merged like any other segment.",
            [
                *(("/a/b", f"«c→{ref}»") for ref in (".", "..", "./c", "../c")),
                ("/a/«b→.»", "c"),
                ("/a/«b→..»", "c"),
                BASE_PATHS.having(f.DOT_SEGMENT),
                REFERENCES.having(f.DOT_SEGMENT),
            ],
            {
                "This removes dot segments. That is the next step, and merging leaves them for it.": (
                    lambda base, ref: remove_dot_segments(merge_paths(base, ref))
                ),
            },
        ),
        Rule(
            "An empty segment stays, in the base's folders and in the reference, even at its end.",
            [
                ("/a/«/»", "c"),
                ("/a/«/»b/d", "c"),
                ("/«/»", "c"),
                BASE_PATHS.having(f.EMPTY_SEGMENT),
                REFERENCES.having(f.EMPTY_SEGMENT, f.TRAILING_SLASH, f.ROOT_PATH),
                BASE_PATHS.having(f.URL_IN_PATH),
                REFERENCES.having(f.URL_IN_PATH),
            ],
        ),
        Rule(
            "Each name stays as written, even if it turns up twice.",
            [
                ("/a/«b→a»", "c"),
                ("/ab/«d→b»", "c"),
                ("/a/b", "«c→b»"),
                ("/a/b", "«c→a/b»"),
                ("/a/b", "«.»c"),
                names("/a{}", "c").having(f.PATH),
                names("{}/d", "c").having(f.PATH),
                names("/a/d", "c{}").having(f.PATH),
            ],
        ),
    ],
    hints=[
        Hint("`rpartition('/')` or `rfind('/')` finds the last slash.", rules=[1, 2, 4, 5, 6]),
        Hint(
            "Try your function on the empty base path: the result must start with `/`.", rules=[3]
        ),
    ],
    at_work="urlkit.join(base, ref) merges the paths, and removes the dots too.",
    from_scratch=True,
)


def remove_dot_segments(path: str) -> str:
    if not path.startswith("/"):
        raise ValueError("The path must start with /.")
    segments = path.split("/")[1:]  # nothing comes before the first slash
    kept: list[str] = []
    for segment in segments:
        if segment == "..":
            del kept[-1:]  # harmless at the root
        elif segment != ".":
            kept.append(segment)
    if segments[-1] in (".", ".."):
        kept.append("")  # the path names a folder, so it ends in a slash
    return "/" + "/".join(kept)


def without_final_slash(path: str) -> str:
    result = remove_dot_segments(path)
    return (result.removesuffix("/") or "/") if path.endswith(("/.", "/..")) else result


def popping_blindly(path: str) -> str:
    kept: list[str] = []
    for segment in path.split("/")[1:]:
        if segment == "..":
            kept.pop()
        elif segment != ".":
            kept.append(segment)
    return remove_dot_segments(path)


def random_path(random: Random) -> str:
    segments = ["a", "b", "c", "d.e", "..f", ".", "..", "..", ""]
    return "".join("/" + random.choice(segments) for _ in range(random.randint(2, 7)))


PATHS = Stock("http://h/a/b", case=path_of, allows=path_of)

REMOVE_DOT_SEGMENTS = Exercise(
    remove_dot_segments,
    task="""
    Remove the dot segments from a path that starts with `/`, as RFC 3986 §5.2.4 does.

    - A `.` segment goes.
    - A `..` segment goes, and takes the segment before it along if there is one.
    - A path that ends in either of them ends in `/` afterwards.
    - Every other segment stays, even an empty one.
    """,
    examples=["/a/b/c/./../../g", "/a/b/..", "/a/b/"],
    stock=[PATHS],
    generate=random_path,
    rules=[
        Rule(
            "A `.` between ordinary segments goes, and they stay, each after one `/`.",
            ["/a«/.»/b", "/c/d«/.»/e", "/a/b"],
            {
                "This loses the `/` at the start.": lambda path: remove_dot_segments(path)[1:],
                "This doubles the `/` at the start.": lambda path: "/" + remove_dot_segments(path),
            },
        ),
        Rule(
            "A `..` between ordinary segments goes, and takes the one before it along.",
            ["/a/b«/..»/c", "/a«/..»/b", "/a/b/c«/..»/d/e"],
            {
                "This deletes `..` but keeps the segment before it.": (
                    lambda path: remove_dot_segments(re.sub(r"/\.\.(?=/|$)", "/.", path))
                ),
            },
        ),
        Rule(
            "Several dot segments all count, and each `..` takes the nearest name that is still there.",
            [
                "/a/.«/.»/b",
                "/a/./b«/.»/c",
                "/a/b«/.»/../c",
                "/a/b/..«/.»/c",
                "/a/b/c/..«/..»/d",
                "/a/b/c/d/../..«/..»/e",
                "/a/b/../c«/..»/d",
                "/a/b/«c→a»/../d",
            ],
        ),
        Rule(
            "A dot segment with no segment before it just goes, and the path still starts with `/`.",
            [
                "«/.»/a",
                "«/..»/a",
                "«/../..»/a",
                "«/../../..»/a/b",
                "/a/..«/..»/b",
                "«/..»/a/../b",
            ],
            {
                "This raises `IndexError` when `..` has nothing before it. At the root, `..` is simply dropped.": (
                    popping_blindly
                ),
            },
        ),
        Rule(
            "A path that ends in `/`, `/.` or `/..` ends in `/` afterwards, and gains no second one.",
            [
                "/a/b/.«/c→»",
                "/a/.«/b→»",
                "/a/b/..«/c→»",
                "/a/./«b→»",
                "/a/b/../«c→»",
                "/.«/a→»",
                "/..«/a→»",
                "/a/..«/b→»",
                "/a/b/../../..«/c→»",
                PATHS.having(f.TRAILING_SLASH, f.ROOT_PATH),
            ],
            {
                "This loses the final slash. A path that ends in `.` or `..` names a folder.": (
                    without_final_slash
                ),
                "This drops every final slash, as a file system would. In a URL, `/a/` is not `/a`.": (
                    lambda path: remove_dot_segments(path).removesuffix("/") or "/"
                ),
            },
        ),
        Rule(
            "An empty segment is a segment like any other: it stays, unless a `..` takes it.",
            [
                "/a/«b→»/../c",
                "/a/«b→»/./c",
                "/a/«b→»/.",
                "/a/«b→»/..",
                "/a/«b→»/c/..",
                "/a/«b→»/«c→»/d",
                "/«a→»/../b",
                "/«a→»/",
                "/../«a→»/b",
                "/a/../«b→»/c",
                "/a/«b→»/c",
                "/«a→»/b",
            ],
            {
                "This drops empty segments, but in a URL `/a//b` is not `/a/b`.": (
                    lambda path: remove_dot_segments(re.sub("/+", "/", path))
                ),
            },
        ),
        Rule(
            "Any segment but `.` and `..` is an ordinary name, even `...` or `%2E`, and stays as written.",
            [
                *(
                    path.format(f"«b→{name}»")
                    for name in ("b.", "b..", ".b", "..b", "...", "%2E", "%2e%2e", "..;b")
                    for path in ("/a/{}", "/a/{}/c", "/a/{}/../c")
                ),
                names("/a{}").having(f.PATH),
                names("/a{}/../c").having(f.PATH),
            ],
        ),
    ],
    hints=[
        Hint(
            "Split at `/` and keep a list of segments: append an ordinary one, and pop when you meet `..` in the path.",
            rules=[1, 2, 3, 6, 7],
        ),
        Hint(
            "`path.split('/')` starts with `''`, for the root. Set it aside so that `..` cannot pop it.",
            rules=[1, 4],
        ),
        Hint(
            "If the last segment was `.` or `..`, append `''` before you join, to get the final slash.",
            rules=[5],
        ),
    ],
    at_work="urlkit.normalize(url) does this to a whole URL.",
    from_scratch=True,
)
