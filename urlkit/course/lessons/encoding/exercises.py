"""Exercises of 07_encoding."""

import re
from string import ascii_letters, digits, punctuation
from urllib.parse import quote, unquote, unquote_plus, urlparse, urlsplit

from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule, Twins
from urlkit.course.cases.stock import Stock
from urlkit.course.exercise import Exercise


def gbk_to_utf8(segment: str) -> str:
    # The way from one set of octets to another leads through the characters.
    return quote(unquote(segment, encoding="gbk"), safe="")


def last_segment(url: str) -> str:
    return urlsplit(url).path.rpartition("/")[2]


def fits_gbk(url: str) -> bool:
    text = unquote(last_segment(url))
    return text.encode("gbk", "ignore").decode("gbk") == text


def segment_in_gbk(url: str) -> str:
    """Only what is not ASCII is respelled, so raw marks and needless escapes stay."""
    beyond_ascii = r"(%[89A-F][0-9A-F]|[^ -~])+"
    return re.sub(
        beyond_ascii, lambda run: quote(unquote(run[0]), encoding="gbk"), last_segment(url)
    )


OLD_SEGMENTS = Stock("http://h/a", case=segment_in_gbk, allows=fits_gbk)

GBK_TO_UTF8 = Exercise(
    gbk_to_utf8,
    task="""
    An old site escaped its path segments in GBK. Rewrite one segment in UTF-8, escaping everything
    but ASCII letters, digits and `-._~`, with upper-case hex.
    """,
    examples=["%D6%D0%CE%C4", "tea%20%B2%E8"],
    stock=[OLD_SEGMENTS],
    rules=[
        Rule(
            "Characters escaped in GBK come out escaped in UTF-8, with upper-case hex.",
            ["%D6%D0", "%B2%E8", "%D6%D0%CE%C4"],
            {
                "This reads GBK octets as UTF-8. `%EF%BF%BD` is U+FFFD, the mark of a lost character.": (
                    lambda segment: quote(unquote(segment), safe="")
                ),
                "This escapes the escapes: each `%` became `%25`. Decode first.": (
                    lambda segment: quote(segment, safe="")
                ),
            },
        ),
        Rule(
            "ASCII letters, digits and `-._~` come out unescaped, even if they came in escaped.",
            [
                *(f"%B2%E8«{character}»" for character in "aZ7-._~"),
                "«a»%B2%E8",
                "%B2%E8«%41»",
                OLD_SEGMENTS.having(f.NEEDLESS_ESCAPE_IN_PATH, f.PATH_IN_CAPITALS),
                OLD_SEGMENTS.having(f.DOT_IN_NAME, f.ID_ZERO),
            ],
        ),
        Rule(
            "Every other ASCII character comes out as its own escape, `/` and `+` included.",
            [
                "%B2%E8«%2F»",
                *(f"a«{mark}»" for mark in "!$'()*,"),
                OLD_SEGMENTS.having(f.ESCAPED_SPACE_IN_PATH, f.ESCAPED_SLASH_IN_PATH, f.PARAMS),
                OLD_SEGMENTS.having(f.ESCAPED_DELIMITER_IN_PATH, f.ESCAPED_CONTROL_IN_PATH),
                OLD_SEGMENTS.having(f.PLUS_IN_PATH, f.COLON_OR_AT_IN_PATH),
            ],
            {
                "This lets a `/` out of its escape. Pass `safe=''`.": (
                    lambda segment: quote(unquote(segment, encoding="gbk"))
                ),
                "This reads `+` as a space, as `unquote_plus` does. In a path, `+` is a plus.": (
                    lambda segment: quote(unquote_plus(segment, encoding="gbk"), safe="")
                ),
            },
        ),
        Rule(
            "The segment is decoded once and escaped once, so `%25` stays `%25`.",
            ["a«%20→%25»", "a«%20→%25»41", "a«%20→%25»B2«%20→%25»E8"],
        ),
        Rule(
            "Every GBK character is read as GBK, however rare it is and however its octets are spelled.",
            [
                "«%B2%E8→%b2%e8»",
                "«%B2%E8→%E9%46»",
                "«%B2%E8→%E9F»",  # the same character: its second octet is an ASCII letter
                "«%B2%E8→%81%5C»",
                "«%B2%E8→%C2%A5»",  # these octets are valid UTF-8 too
                "a«%B2%E8→%A3%B3»",
                "a«%B2%E8→%A8%A6»",
            ],
            {
                "This reads only GB2312, an older encoding that lacks many of GBK's characters.": (
                    lambda segment: quote(unquote(segment, encoding="gb2312"), safe="")
                ),
            },
        ),
    ],
    hints=[
        "Two steps: escapes to characters, then characters to escapes.",
        "`unquote` takes `encoding='gbk'`. `quote` uses UTF-8 unless told otherwise, and needs `safe=''` to escape `/`.",
    ],
)


def path_segments(url: str) -> list[str]:
    # Split first, decode after: only a raw slash separates segments.
    return [unquote(segment) for segment in urlsplit(url).path.split("/")[1:]]


def decoded_first(url: str) -> list[str]:
    return urlsplit(unquote(url)).path.split("/")[1:]


def has_full_segments(url: str) -> bool:
    return bool(re.fullmatch("(/[^/]+)+", urlsplit(url).path))


# With an escape in the twin, an answer that never decodes is not blamed for the order of its steps.
ESCAPED_PATH = Stock("http://h/a%21", allows=has_full_segments)

PATH_SEGMENTS = Exercise(
    path_segments,
    task="""
    This should return the list of the path's segments, each decoded as UTF-8. The path starts with
    `/`, and no segment is empty.
    """,
    examples=["https://example.com/bands/AC%2FDC?x=1", "https://example.com/%E8%8C%B6/a%20b"],
    stock=[ESCAPED_PATH],
    rules=[
        Rule(
            "The result is a list of the path's segments: what follows each `/`.",
            ["http://h/a", "http://h/b/c"],
            {
                "This lists the nothing before the path's first `/` as a segment.": (
                    lambda url: ["", *path_segments(url)]
                ),
            },
        ),
        Rule(
            "Each segment is decoded as UTF-8, and only once.",
            [
                "http://h/a«%21»",
                "http://h/a«%21»/b",
                "http://h/a/b«%e8%8c%b6»",
                ESCAPED_PATH.having(f.ESCAPED_SPACE_IN_PATH, f.ESCAPED_PERCENT_IN_PATH),
                ESCAPED_PATH.having(f.UTF8_IN_PATH, f.NEEDLESS_ESCAPE_IN_PATH),
            ],
            {
                "This decodes twice, so `%2541` becomes `A` and not `%41`.": (
                    lambda url: [unquote(segment) for segment in path_segments(url)]
                ),
            },
        ),
        Rule(
            "An escaped character is only data: not even `%2F`, `%3F` or `%23` is a delimiter.",
            [
                "http://h/a«%21→%2f»b/c",
                ESCAPED_PATH.having(f.ESCAPED_SLASH_IN_PATH, f.ESCAPED_DELIMITER_IN_PATH),
                ESCAPED_PATH.having(f.ESCAPED_CONTROL_IN_PATH, f.ESCAPES_IN_PASSWORD),
            ],
            {
                "This decodes the whole URL first, so escaped `/`, `?` and `#` become delimiters.": decoded_first,
                "This decodes the path before it splits it, so `%2F` becomes a separator.": (
                    lambda url: unquote(urlsplit(url).path).split("/")[1:]
                ),
            },
        ),
        Rule(
            "Apart from its escapes, every segment comes back as written, with any `+`, `;` or dots.",
            [ESCAPED_PATH.having(f.PATH)],
            {
                "This reads `+` as a space, as `unquote_plus` does. In a path, `+` is a plus.": (
                    lambda url: [unquote_plus(part) for part in urlsplit(url).path.split("/")[1:]]
                ),
                "This cuts `;params` off the last segment, as `urlparse` does. Use `urlsplit`.": (
                    lambda url: [unquote(part) for part in urlparse(url).path.split("/")[1:]]
                ),
            },
        ),
        Rule("Nothing outside the path makes a difference.", [ESCAPED_PATH.having(f.ANYTHING)]),
    ],
    hints=[
        "Once `%2F` has become `/`, nothing can tell it from a real separator.",
        "Do all the splitting first, into components and then into segments. Decode each one last.",
    ],
    buggy=decoded_first,
)


def login_link(next_url: str) -> str:
    # Here the whole URL is data, so its own escapes are rightly escaped once more.
    return "https://example.com/login?next=" + quote(next_url, safe="")


LOGIN = "https://example.com/login?next="
NEXT_URLS = Stock("http://h/a?b=1")

LOGIN_LINK = Exercise(
    login_link,
    task="""
    Return `https://example.com/login?next=` followed by `next_url` as a query value, so that
    decoding it once gives back exactly `next_url`. Escape everything but ASCII letters, digits and
    `-._~`, in UTF-8 with upper-case hex. The URL has no raw spaces.
    """,
    examples=["/cart?id=7&size=m", "https://example.com/"],
    stock=[NEXT_URLS],
    rules=[
        Rule(
            "The link is `https://example.com/login?next=` followed by `next_url`.",
            ["cart", "help"],
        ),
        Rule(
            "ASCII letters, digits and `-._~` stay as they are.",
            [f"a«{character}»b" for character in "Z7-._~"],
        ),
        Rule(
            "Each delimiter in `next_url`, even `/` or `#`, is carried as an escape with upper-case hex.",
            ["«/»a", "a«?b=1&c»", *(f"a«{mark}»b" for mark in ":/?#@!$&'()*+,;="), "//«h→[::1]»"],
            {
                "This leaves the URL's delimiters raw, so its `&` and `#` belong to the outer URL.": (
                    lambda url: LOGIN + url
                ),
                "This leaves `/` raw. That is legal in a query, but the task asks for `safe=''`.": (
                    lambda url: LOGIN + quote(url)
                ),
                "This drops the fragment. Here it is data, like the rest of `next_url`.": (
                    lambda url: login_link(url.partition("#")[0])
                ),
            },
        ),
        Rule(
            "The URL's own escapes are escaped again, and otherwise stay as they were.",
            [f"a«{escape}»b" for escape in ("%20", "%2F", "%2f", "%41", "%25", "%D6%D0")],
            {
                "This spares the inner URL's escapes, so decoding gives back a different URL.": (
                    lambda url: LOGIN + quote(url, safe="%")
                ),
                "This decodes the inner URL first, so its own escapes are lost. Escape it as it is.": (
                    lambda url: login_link(unquote(url))
                ),
            },
        ),
        Rule(
            "A character that is not ASCII is escaped too, in UTF-8.",
            [f"a«+→{character}»" for character in "é茶３🍵"],
        ),
        Rule(
            "Whatever its shape, all of `next_url` is escaped in the same way, and none of it is tidied.",
            [
                Twins("/a", "http://h/a"),
                "«/→//»h/a",
                "«a→..»/b",
                "/a?«b→»",
                "/a#«b→»",
                "/«a→»",
                NEXT_URLS.having(f.ANYTHING),
            ],
        ),
    ],
    hints=[
        "The inner URL is only data to the outer one. Treat it like any other value.",
        "An escape in the inner URL must survive one decoding, so `%20` has to become `%2520`.",
    ],
)


def percent_encode(text: str, encoding: str) -> str:
    pieces = []
    for character in text:
        if character in ascii_letters + digits + "-._~":
            pieces.append(character)
        else:  # one escape for each octet, not for each character
            pieces += [f"%{octet:02X}" for octet in character.encode(encoding)]
    return "".join(pieces)


def fits_high_gbk(url: str) -> bool:
    beyond_ascii = [each for each in unquote(last_segment(url)) if not each.isascii()]
    return fits_gbk(url) and all(octet >= 128 for octet in "".join(beyond_ascii).encode("gbk"))


# Each twin needs a hex letter, so that lower-case hex is blamed on its own rule only.
IN_UTF8 = Stock("http://h/a%3C", case=lambda url: (unquote(last_segment(url)), "utf-8"))
IN_GBK = Stock(
    "http://h/中", case=lambda url: (unquote(last_segment(url)), "gbk"), allows=fits_high_gbk
)

PERCENT_ENCODE = Exercise(
    percent_encode,
    task="""
    Be `quote`. Keep ASCII letters, digits and `-._~`. Write each other character as its octets in
    the encoding, each as `%` and two upper-case hex digits. (In GBK, no Chinese character here
    has an octet below 128.)
    """,
    examples=[("a b", "utf-8"), ("中", "gbk")],
    stock=[IN_UTF8, IN_GBK],
    rules=[
        Rule(
            "Letters stay, and each space becomes `%20`.",
            [("a b", "utf-8"), ("tea for me", "utf-8")],
        ),
        Rule(
            "All ASCII letters, digits and `-._~` stay as they are, and nothing is added.",
            [
                *((f"a«{each}»", "utf-8") for each in [*"AZz09-._~", ascii_letters, digits]),
                ("a«-._~»", "gbk"),
                IN_UTF8.having(f.PATH_IN_CAPITALS, f.DOT_IN_NAME, f.ID_ZERO, f.ROOT_PATH),
            ],
        ),
        Rule(
            "Characters such as `<` and a line break are escaped too, as `%` and exactly two upper-case hex digits.",
            [
                ("a« →<»", "utf-8"),
                ("a« →\x01»", "utf-8"),
                IN_UTF8.having(f.ESCAPED_CONTROL_IN_PATH),
            ],
            {
                "This writes one hex digit for a small octet. An escape always has two.": (
                    lambda text, encoding: percent_encode(text, encoding).replace("%0", "%")
                ),
                "This writes its hex in lower case. The format `02X` gives capitals.": (
                    lambda text, encoding: re.sub(
                        "%..", lambda escape: escape[0].lower(), percent_encode(text, encoding)
                    )
                ),
            },
        ),
        Rule(
            "Every other ASCII character is escaped once, `/` and `%` included.",
            [
                *((f"a«<→{mark}»", "utf-8") for mark in punctuation if mark not in "<-._~"),
                ("a«\x0e→\n»", "utf-8"),
                ("<«<»", "utf-8"),
                IN_UTF8.having(f.ESCAPED_SPACE_IN_PATH, f.ESCAPED_PERCENT_IN_PATH),
                IN_UTF8.having(f.ESCAPED_SLASH_IN_PATH, f.ESCAPED_DELIMITER_IN_PATH),
                IN_UTF8.having(f.PLUS_IN_PATH, f.PARAMS, f.COLON_OR_AT_IN_PATH),
                IN_GBK.having(f.ESCAPED_SLASH_IN_PATH, f.ESCAPED_PERCENT_IN_PATH, f.PLUS_IN_PATH),
            ],
            {
                "This keeps `/`, as `quote` does by default. The task keeps only `-._~`.": (
                    lambda text, encoding: quote(text, encoding=encoding)
                ),
            },
        ),
        Rule(
            "A character that is not ASCII, even a letter or a digit, gets one escape for each octet.",
            [
                # The last is the Kelvin sign, which lower() turns into an ASCII k.
                *((f"«<→{character}»", "utf-8") for character in "é中\u212a"),
                IN_UTF8.having(f.UTF8_IN_PATH, f.RAW_UNICODE_IN_PATH),
            ],
            {
                "This escapes the code point. An escape stands for one octet, so encode the character first.": (
                    lambda text, _: "".join(
                        quote(c, safe="") if c.isascii() else f"%{ord(c):02X}" for c in text
                    )
                ),
                "This keeps letters of every script, as `isalnum` and `\\w` do. Only ASCII ones may stay.": (
                    lambda text, encoding: "".join(
                        c if c.isalnum() else percent_encode(c, encoding) for c in text
                    )
                ),
            },
        ),
        Rule(
            "The octets are those of the encoding that is given.",
            [
                ("中", "«utf-8→gbk»"),
                ("a 茶", "«utf-8→gbk»"),
                ("é", "«utf-8→gbk»"),
                ("é", "«utf-8→latin-1»"),
                IN_GBK.having(f.UTF8_IN_PATH),
            ],
            {
                "This ignores the encoding and always uses UTF-8.": lambda text, _: quote(
                    text, safe=""
                )
            },
        ),
    ],
    hints=[
        "`character.encode(encoding)` gives the octets, and looping over them gives numbers.",
        "`f'%{octet:02X}'` writes one escape.",
        "`'中'.isalnum()` is true, so test against `string.ascii_letters` and `string.digits`.",
    ],
    from_scratch=True,
)
