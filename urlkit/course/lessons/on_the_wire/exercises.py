"""Exercises of 12_on_the_wire."""

import re
from collections.abc import Callable
from urllib.parse import quote, unquote, urljoin, urlparse, urlsplit

from urlkit import join
from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule, Twins
from urlkit.course.cases.stock import Stock, components_of
from urlkit.course.challenge import Challenge
from urlkit.course.exercise import Exercise, Hint
from urlkit.dots import remove_dot_segments


def request_line_for(url: str) -> str:
    if not re.fullmatch(r"(?i)https?://[!-~]+", url) or "\\" in url:
        raise ValueError("This takes an http or https URL that is already escaped.")
    parts = urlsplit(url)
    target = parts.path or "/"
    if parts.query:
        target += "?" + parts.query
    return f"GET {target} HTTP/1.1"


def line_of(path: str, query: str) -> str:
    return f"GET {path}{'?' if query else ''}{query} HTTP/1.1"


def with_fragment_sent(url: str) -> str:
    _, mark, fragment = url.partition("#")
    return request_line_for(url).replace(" HTTP/", f"{mark}{fragment} HTTP/")


def is_ready_to_send(url: str) -> bool:
    """Clients differ over a ? with nothing after it, so the task leaves that out."""
    is_web = url.lower().startswith(("http:", "https:"))
    return is_web and url.isascii() and components_of(url)["query"] != ""


REQUESTED = Stock("http://h/a", allows=is_ready_to_send)

REQUEST_LINE_FOR = Exercise(
    request_line_for,
    task="""
    Return the request line that asks for an `http` or `https` URL.

    - The line is `GET`, the target and `HTTP/1.1`, with a space between them and no line ending.
    - The target starts with the path, or with `/` if the path is empty.
    - If there is a query, `?` and the query come next.
    - Keep the path and the query exactly as they are written. The URL is already escaped.
    """,
    examples=["https://shop.example/tea?size=l#reviews", "http://shop.example:8080"],
    stock=[REQUESTED],
    rules=[
        Rule(
            "A plain URL such as `http://h/a` gives just `GET`, its path and `HTTP/1.1`, with a space between them.",
            ["http://h/a", "http://h/b/c", REQUESTED.having(f.NO_QUERY, f.NO_FRAGMENT)],
            {
                "This adds a line ending.": lambda url: request_line_for(url) + "\r\n",
                "This adds a `?` even when there is no query.": (
                    lambda url: f"GET {urlsplit(url).path or '/'}?{urlsplit(url).query} HTTP/1.1"
                ),
            },
        ),
        Rule(
            "A query follows the path, after a `?`, exactly as it is written.",
            ["http://h/a«?b=1»", REQUESTED.having(f.QUERY)],
            {"This leaves out the query.": lambda url: line_of(urlsplit(url).path or "/", "")},
        ),
        Rule(
            "The fragment is left out.",
            ["http://h/a«#b»", "http://h/a?b«#c»", REQUESTED.having(f.FRAGMENT)],
            {"This sends the fragment, which stays with the client.": with_fragment_sent},
        ),
        Rule(
            "An empty path is sent as `/`, whatever follows it.",
            ["http://h«/a→»?b=/c", "http://h«/a→»#/b", REQUESTED.having(f.NO_PATH)],
            {
                "This leaves an empty path empty, but a target starts with `/`.": (
                    lambda url: line_of(urlsplit(url).path, urlsplit(url).query)
                ),
            },
        ),
        Rule(
            "Any other path is sent exactly as it is written.",
            ["http://h/a«%20»b", "http://h/a«;b»", REQUESTED.having(f.PATH)],
            {
                "This decodes the path. Escapes are sent as they are, and the server decodes them.": (
                    lambda url: line_of(unquote(urlsplit(url).path) or "/", urlsplit(url).query)
                ),
                "This loses the `;params`, as the path from `urlparse` does. `urlsplit` keeps them.": (
                    lambda url: line_of(urlparse(url).path or "/", urlparse(url).query)
                ),
            },
        ),
        Rule(
            "The scheme, the user, the host and the port make no difference to the line.",
            [REQUESTED.having(f.SCHEME, f.USER, f.HOST, f.PORT)],
        ),
    ],
    hints=[
        Hint(
            "Only two of the five components are needed, and `urlsplit` gives both as they are written.",
            rules=[1, 3, 5, 6],
        ),
        Hint(
            'Start with `parts.path or "/"`, and add the `?` and the query only if there is a query.',
            rules=[1, 2, 4],
        ),
    ],
    at_work="let a client write the request, such as urllib.request.urlopen.",
)


def public_file(target: str) -> str | None:
    path = unquote(target)  # the server decodes
    if not path.startswith("/public/") or ".." in path:
        return None
    return remove_dot_segments(unquote(path))  # the helper decodes, and resolves . and ..


def fool_public_file() -> str:
    # The check sees %2e%2e, and the second decoding turns that into two dots.
    return "/public/%252e%252e/private/keys.txt"


FOOL_PUBLIC_FILE = Challenge(
    fool_public_file,
    task="""
    A site hands out the files under `/public/`. This function is given a request's target, and
    returns the path of the file to send, or `None` to refuse. Its author knew about `%2e%2e`, and
    so checks the decoded path. Somebody else wrote the helper that finds the file.
    """,
    faulty=public_file,
    conditions={
        "`public_file` does not refuse it.": lambda target: public_file(target) is not None,
        "The file that it returns is `/private/keys.txt`.": (
            lambda target: public_file(target) == "/private/keys.txt"
        ),
    },
    observations={"The check sees": unquote, "public_file returns": public_file},
    hints=[
        "Count the calls to `unquote`. How many have run by the time of the check?",
        "You need text that is `%2e%2e` after one decoding. The escape for `%` is `%25`.",
    ],
    at_work="your framework's own, such as Flask's send_from_directory.",
)


def url_after_redirects(url: str, locations: list[str]) -> str:
    for location in locations:
        fragment = urlsplit(url).fragment
        url = join(url, location)  # the base is the URL that gave this answer
        if not re.match("(?i)https?://[^/?#]", url) or "\\" in location:
            raise ValueError("A client would refuse this redirect, or read it in its own way.")
        if fragment and "#" not in location:
            url += "#" + fragment
    return url


def joined_in_turn(url: str, locations: list[str]) -> str:
    for location in locations:
        url = urljoin(url, location)
    return url


def with_first_fragment(url: str, locations: list[str]) -> str:
    end, fragment = joined_in_turn(url, locations), urlsplit(url).fragment
    return f"{end}#{fragment}" if fragment and "#" not in end else end


def with_fragment_always_added(url: str, locations: list[str]) -> str:
    for location in locations:
        _, mark, fragment = url.partition("#")
        url = urljoin(url, location) + mark + fragment
    return url


def is_joined_one_way(url: str) -> bool:
    """Whether every version of urljoin, and RFC 3986, treat it alike."""
    parts = components_of(url)
    is_full = "" not in (parts["query"], parts["fragment"])
    is_odd = re.search(r"//|;|/\.\.?(/|$)", parts["path"] or "")
    return parts["scheme"] in ("http", "https") and is_full and not is_odd


STARTS = Stock("http://h/a/b", case=lambda url: (url, ["c"]), allows=is_joined_one_way)
LOCATIONS = Stock("http://g/c", case=lambda url: ("http://h/a", [url]), allows=is_joined_one_way)

URL_AFTER_REDIRECTS = Exercise(
    url_after_redirects,
    task="""
    A client asks for `url` and is redirected again and again: return the URL that it ends at.

    - `locations` lists the `Location` headers that it gets, in order. The list may be empty.
    - Join each location to the URL before it.
    - A location with no fragment of its own keeps the fragment of the URL before it.
    """,
    examples=[
        ("https://shop.example/old/tea", ["/shop/tea/", "green?page=1"]),
        ("https://shop.example/help#returns", ["https://help.example/"]),
    ],
    stock=[STARTS],
    rules=[
        Rule(
            "With no fragments, one redirect to a full URL gives that URL.",
            [("http://h/a", ["https://h/c"]), LOCATIONS.having(f.NO_FRAGMENT)],
            {
                "This adds a `#` even when there is no fragment.": (
                    lambda *case: re.sub("^[^#]*$", r"\g<0>#", url_after_redirects(*case))
                ),
            },
        ),
        Rule(
            "A relative location is joined to the URL, as a link would be.",
            [
                ("http://h/a/b", ["«http://h→»/c"]),
                ("http://h/a/b", ["«http://h/a/→»c"]),
                ("http://h/a/b", ["«http://h/→../»c"]),
                ("http://h/a/b", ["«http:→»//g/c"]),
                ("http://h/a/b?c", ["«http://h/a/b→»?d"]),
                ("http://h/a/b?c", ["«http://h/a/→»d"]),
                STARTS.having(f.SCHEME, f.PATH, f.QUERY),
            ],
            {
                "This returns a relative location as it is. Join it to the URL before it.": (
                    lambda url, locations: [url, *locations][-1]
                ),
            },
        ),
        Rule(
            "Each location is joined to the URL just before it. With none, the client stays where it is.",
            [
                Twins(("http://h/a/b", ["d"]), ("http://h/a/b", ["/c/", "d"])),
                Twins(("http://h/a", ["/c"]), ("http://h/a", ["http://g/b", "/c"])),
                Twins(("http://h/", ["c"]), ("http://h/", ["a/", "b/", "c"])),
                Twins(("http://h/a", ["http://h/a"]), ("http://h/a", [])),
            ],
            {
                "This joins to the first URL every time. The base changes with each redirect.": (
                    lambda url, ways: url_after_redirects(url, [urljoin(url, way) for way in ways])
                ),
            },
        ),
        Rule(
            "The first URL's fragment is kept if no location has one.",
            [
                ("http://h/a«#x»", ["http://g/b"]),
                ("http://h/a«#x»", ["b?c"]),
                ("http://h/a«#x»", ["b%23c"]),
                ("http://h/a«#x»", ["b", "c"]),
                ("http://h/a«#x»", []),
                STARTS.having(f.FRAGMENT_IN_CAPITALS, f.QUERY_IN_FRAGMENT, f.URL_IN_FRAGMENT),
            ],
            {"This loses the first URL's fragment, as `urljoin` does by itself.": joined_in_turn},
        ),
        Rule(
            "The last location's own fragment is kept, in place of any before it.",
            [
                ("http://h/a#x", ["b«#y»"]),
                ("http://h/a#x", ["«b→»#y"]),
                ("http://h/a#x", ["b", "c«#y»"]),
                LOCATIONS.having(f.FRAGMENT),
            ],
            {
                "This adds the old fragment even to a location that has its own.": (
                    with_fragment_always_added
                ),
            },
        ),
        Rule(
            "A fragment that one location brings is kept through the later ones.",
            [("http://h/a", ["b«#y»", "c"]), ("http://h/a#x", ["b«#y»", "c", "d«#y→»"])],
            {
                "This loses a fragment that a location brought. Look again at each redirect.": (
                    with_first_fragment
                ),
            },
        ),
        Rule(
            "The user, the host, the port, the path and the query stay as written.",
            [
                STARTS.having(f.USER, f.HOST, f.PORT),
                LOCATIONS.having(f.HOST_IN_CAPITALS, f.PORT, f.PATH, f.QUERY),
            ],
        ),
    ],
    hints=[
        Hint(
            "Loop over the locations, and let each result of `urljoin` be the next base.",
            rules=[1, 2, 3, 7],
        ),
        Hint(
            "Note the fragment before each join. Put it back afterwards if the location has no `#`.",
            rules=[4, 5, 6],
        ),
    ],
    at_work="let your client follow redirects, and read its response's url.",
)


def safe_download_name(url: str) -> str:
    name = unquote(urlsplit(url).path.split("/")[-1])
    # Clean after decoding, since decoding can produce any character at all.
    name = "".join(c if c.isalnum() or c in ".-" else "_" for c in name)
    name = name.strip(".") or "download"  # Windows would drop a final dot by itself
    if (
        re.match(r"(?i)-|(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])(\.|$)", name)
        or len(name.encode()) > 255
    ):
        raise ValueError("That name is too long, or would be taken for an option or a device.")
    return name


def naming(
    segment: Callable[[str], str] = lambda url: unquote(urlsplit(url).path.split("/")[-1]),
    unwanted: str = r"[^\w.-]",
    trim: Callable[[str], str] = lambda name: name.lstrip("."),
    fallback: str = "download",
) -> Callable[[str], str]:
    """The solution, with one of its steps swapped for a mistaken one."""
    return lambda url: trim(re.sub(unwanted, "_", segment(url))) or fallback


def has_one_safe_name(url: str) -> bool:
    """A careful answer may drop a final dot, as Windows does, so the task leaves that open."""
    path = unquote(components_of(url)["path"] or "")
    return "\ufffd" not in path and not path.endswith(".")


DOWNLOADS = Stock("http://h/a/b", allows=has_one_safe_name)

SAFE_DOWNLOAD_NAME = Exercise(
    safe_download_name,
    task="""
    Return a safe file name under which to save the download at a URL.

    - Take the last segment of the path, with any `;params`. After a final `/`, it is empty.
    - Decode it once, as UTF-8.
    - Keep `.`, `-` and each character for which `isalnum()` is true. Put `_` in place of each other
      character.
    - Then remove any dots from the start. You may remove those at the end too.
    - If nothing is left, return `"download"`.
    """,
    examples=[
        "https://shop.example/files/price%20list.pdf?v=2",
        "https://shop.example/files/..%2F..%2Fnotes.txt",
        "https://shop.example/files/",
    ],
    stock=[DOWNLOADS],
    rules=[
        Rule(
            "A plain last segment, such as `c.txt`, is the name.",
            ["http://h/b", "http://h/c.txt", "http://h/«a/»D1", DOWNLOADS.having(f.DEEPER_PATH)],
        ),
        Rule(
            "The last segment includes any `;params`, and after a final `/` it is empty.",
            ["http://h/a«,→;»b", "http://h/«a/»", "http://h/«a//»"],
            {
                "This loses the `;params`, as the path from `urlparse` does. `urlsplit` keeps them.": (
                    naming(segment=lambda url: unquote(urlparse(url).path.split("/")[-1]))
                ),
            },
        ),
        Rule(
            "The name comes from the path alone.",
            [
                "http://h«/→»",
                DOWNLOADS.having(f.SCHEME, f.USER, f.HOST, f.PORT, f.QUERY, f.FRAGMENT),
            ],
            {
                "This takes the end of the whole URL. Split the URL, and use only its path.": naming(
                    segment=lambda url: unquote(url.split("/")[-1])
                ),
            },
        ),
        Rule(
            "The segment is decoded, as UTF-8.",
            ["http://h/a«A→%41»", "http://h/a«.→%2e»b", "http://h/a«茶→%E8%8C%B6»"],
            {
                "This does not decode the segment.": naming(
                    segment=lambda url: urlsplit(url).path.split("/")[-1]
                ),
            },
        ),
        Rule(
            "Letters and digits of any language, `-` and inner dots are kept. A space or any other mark in the name becomes one `_`.",
            [
                *("http://h/a«.»b", "http://h/a«-»b", "http://h/«AZaz09»b", "http://h/«,»a«,»"),
                *(f"http://h/a«%41→{quote(each)}»b" for each in " \\:?#[^`{\0\n\x7fé３🍵"),
                DOWNLOADS.having(f.MARKS_IN_PATH, f.PLUS_IN_PATH, f.COLON_OR_AT_IN_PATH),
                DOWNLOADS.having(f.RAW_UNICODE_IN_PATH),
            ],
            {
                "This keeps only ASCII. `isalnum()` is true of letters in any language.": naming(
                    unwanted=r"[^A-Za-z0-9.-]"
                ),
                "This replaces a few bad characters and lets the rest through. List what you allow.": (
                    naming(unwanted=r"[/\\ ]")
                ),
            },
        ),
        Rule(
            "`%2F` and `%25` each become one `_`, since the path is split first and then decoded just once.",
            ["http://h/a«%26→%2F»b", "http://h/«%26→%2F»b", "http://h/a«%26→%25»41"],
            {
                "This decodes before it splits, so it takes `%2F` for the end of a segment.": naming(
                    segment=lambda url: unquote(urlsplit(url).path).split("/")[-1]
                ),
                "This decodes twice.": naming(
                    segment=lambda url: unquote(unquote(urlsplit(url).path.split("/")[-1]))
                ),
            },
        ),
        Rule(
            "Dots at the start of the name are removed, and those inside it stay.",
            [
                *("http://h/«.»a", "http://h/«...»a", "http://h/«%41→%2e»a"),
                DOWNLOADS.having(f.DOT_IN_NAME),
            ],
            {
                "This keeps dots at the start, so the name can be `..` or that of a hidden file.": (
                    naming(trim=str)
                ),
            },
        ),
        Rule(
            'If nothing is left, the name is `"download"`.',
            ["http://h/«a→»", "http://h/...«a→»", "http://h/%2e%2e«a→»"],
            {"This returns an empty name.": naming(fallback="")},
        ),
    ],
    hints=[
        Hint(
            "Keep to the task's order: split, take the last segment, decode, replace, and remove dots.",
            rules=[1, 2, 3, 4, 6],
        ),
        Hint(
            'Build the name one character at a time. End with `name.lstrip(".") or "download"`.',
            rules=[5, 7, 8],
        ),
    ],
    at_work="make up the name yourself, with uuid.uuid4(), and keep theirs as a label.",
)
