"""Exercises of 07_encoding."""

from string import ascii_letters, digits
from urllib.parse import quote, unquote, unquote_plus, urlsplit

from urlkit.course.exercise import Exercise
from urlkit.course.lessons import samples


def gbk_to_utf8(segment: str) -> str:
    # The way from one set of octets to another leads through the characters.
    return quote(unquote(segment, encoding="gbk"), safe="")


GBK_TO_UTF8 = Exercise(
    gbk_to_utf8,
    task="""
    An old site escaped its path segments in GBK. Rewrite one segment in UTF-8, escaping everything
    but ASCII letters, digits and `-._~`, with upper-case hex.
    """,
    examples=["%D6%D0%CE%C4", "tea%20%B2%E8"],
    cases=["a", "%B2%E8", "a%2Fb", "%25"],
    generate=lambda r: quote(r.choice("中文绿茶杯") + samples.phrase(r), safe="", encoding="gbk"),
    hints=[
        "Two steps: escapes to characters, then characters to escapes.",
        "`unquote` takes `encoding='gbk'`. `quote` uses UTF-8 unless told otherwise, and needs `safe=''` to escape `/`.",
    ],
    mistakes={
        "This reads GBK octets as UTF-8. `%EF%BF%BD` is U+FFFD, the mark of a lost character.": (
            lambda segment: quote(unquote(segment), safe="")
        ),
        "This escapes the escapes: each `%` became `%25`. Decode first.": (
            lambda segment: quote(segment, safe="")
        ),
        "This lets a `/` out of its escape. Pass `safe=''`.": (
            lambda segment: quote(unquote(segment, encoding="gbk"))
        ),
    },
)


def path_segments(url: str) -> list[str]:
    # Split first, decode after: only a raw slash separates segments.
    return [unquote(segment) for segment in urlsplit(url).path.split("/")[1:]]


def decoded_first(url: str) -> list[str]:
    return urlsplit(unquote(url)).path.split("/")[1:]


PATH_SEGMENTS = Exercise(
    path_segments,
    task="""
    This should return the list of the path's segments, each decoded as UTF-8. The path starts with
    `/`, and no segment is empty.
    """,
    examples=["https://example.com/bands/AC%2FDC?x=1", "https://example.com/%E8%8C%B6/a%20b"],
    cases=["http://h/a%23b", "http://h/c++", "http://h/%2541", "http://h/a%2Fb"],
    generate=lambda r: (
        samples.site(r) + samples.path(r, 0) + "/" + quote(samples.phrase(r), safe="+")
    ),
    hints=[
        "Once `%2F` has become `/`, nothing can tell it from a real separator.",
        "Do all the splitting first, into components and then into segments. Decode each one last.",
    ],
    mistakes={
        "This decodes the whole URL first, so escaped `/`, `?` and `#` become delimiters.": decoded_first,
        "This decodes the path before it splits it, so `%2F` becomes a separator.": (
            lambda url: unquote(urlsplit(url).path).split("/")[1:]
        ),
        "`unquote_plus` is for queries. In a path, `+` is a plus.": (
            lambda url: [unquote_plus(part) for part in urlsplit(url).path.split("/")[1:]]
        ),
    },
    buggy=decoded_first,
)


def login_link(next_url: str) -> str:
    # Here the whole URL is data, so its own escapes are rightly escaped once more.
    return "https://example.com/login?next=" + quote(next_url, safe="")


LOGIN = "https://example.com/login?next="

LOGIN_LINK = Exercise(
    login_link,
    task="""
    Return `https://example.com/login?next=` followed by `next_url` as a query value, so that
    decoding it once gives back exactly `next_url`. Escape everything but ASCII letters, digits and
    `-._~`. The URL has no raw spaces.
    """,
    examples=["/cart?id=7&size=m", "https://example.com/"],
    cases=["/a", "/a%20b", "/a#b", "/?q=a+b"],
    generate=lambda r: samples.path(r) + "?q=" + quote(samples.phrase(r), safe=""),
    hints=[
        "The inner URL is only data to the outer one. Treat it like any other value.",
        "An escape in the inner URL must survive one decoding, so `%20` has to become `%2520`.",
    ],
    mistakes={
        "This pastes the URL in raw, so its `&` and `#` belong to the outer URL.": (
            lambda url: LOGIN + url
        ),
        "This spares the inner URL's escapes, so decoding gives back a different URL.": (
            lambda url: LOGIN + quote(url, safe="%")
        ),
        "This leaves `/` raw. That is legal in a query, but the task asks for `safe=''`.": (
            lambda url: LOGIN + quote(url)
        ),
    },
)


def percent_encode(text: str, encoding: str) -> str:
    pieces = []
    for character in text:
        if character in ascii_letters + digits + "-._~":
            pieces.append(character)
        else:  # one escape for each octet, not for each character
            pieces += [f"%{octet:02X}" for octet in character.encode(encoding)]
    return "".join(pieces)


PERCENT_ENCODE = Exercise(
    percent_encode,
    task="""
    Be `quote`. Keep ASCII letters, digits and `-._~`. Write each other character as its octets in
    the encoding, each as `%` and two upper-case hex digits. (In GBK, no Chinese character here
    has an octet below 128.)
    """,
    examples=[("a b", "utf-8"), ("中", "gbk")],
    cases=[
        ("", "utf-8"),
        ("é", "utf-8"),
        ("\n", "utf-8"),
        ("-._~", "gbk"),
        ("%/", "gbk"),
        ("中", "utf-8"),
    ],
    generate=lambda r: (samples.phrase(r) + r.choice("中茶 z"), r.choice(["utf-8", "gbk"])),
    hints=[
        "`character.encode(encoding)` gives the octets, and looping over them gives numbers.",
        "`f'%{octet:02X}'` writes one escape.",
        "`'中'.isalnum()` is true, so test against `string.ascii_letters` and `string.digits`.",
    ],
    mistakes={
        "This escapes the code point. An escape stands for one octet, so encode the character first.": (
            lambda text, _: "".join(
                quote(c, safe="") if c.isascii() else f"%{ord(c):02X}" for c in text
            )
        ),
        "`isalnum` is true for letters of every script, and only ASCII ones may stay.": (
            lambda text, encoding: "".join(
                c if c.isalnum() else percent_encode(c, encoding) for c in text
            )
        ),
        "This ignores the encoding and always uses UTF-8.": lambda text, _: quote(text, safe=""),
        "This writes one hex digit for a small octet. An escape always has two.": (
            lambda text, encoding: percent_encode(text, encoding).replace("%0", "%")
        ),
    },
    from_scratch=True,
)
