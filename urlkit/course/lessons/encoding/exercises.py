"""Exercises of 07_encoding."""

import re
from string import ascii_letters, digits, punctuation
from urllib.parse import quote, quote_plus, unquote, unquote_plus, urlparse, urlsplit

from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule, Twins
from urlkit.course.cases.stock import Stock
from urlkit.course.exercise import Exercise, Hint

MARKS = "".join(mark for mark in punctuation if mark not in "-._~")


def gbk_to_utf8(segment: str) -> str:
    # The way from one set of octets to another leads through the characters.
    return quote(unquote(segment, encoding="gbk", errors="strict"), safe="")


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


OLD_SEGMENTS = Stock("http://h/a", "http://h/茶", case=segment_in_gbk, allows=fits_gbk)

GBK_TO_UTF8 = Exercise(
    gbk_to_utf8,
    task="""
    An old site escaped its path segments in GBK: rewrite one segment in UTF-8.

    - ASCII letters, digits and `-._~` come out unescaped.
    - Everything else comes out escaped, with upper-case hex.
    """,
    examples=["%D6%D0%CE%C4", "tea%20%B2%E8"],
    stock=[OLD_SEGMENTS],
    rules=[
        Rule(
            "Common Chinese characters come out escaped in UTF-8, with upper-case hex.",
            ["«a→%D6%D0»", "«a→%B2%E8»", "%D6%D0«%CE%C4»", "«a»%B2%E8«b»"],
            {
                "This reads GBK octets as UTF-8. `%EF%BF%BD` is U+FFFD, the mark of a lost character.": (
                    lambda segment: quote(unquote(segment), safe="")
                ),
                "This escapes the escapes: each `%` became `%25`. Decode first.": (
                    lambda segment: quote(segment, safe="")
                ),
                "This gives the characters themselves. Escape them again, in UTF-8.": (
                    lambda segment: unquote(segment, encoding="gbk")
                ),
            },
        ),
        Rule(
            "ASCII letters, digits and `-._~` come out unescaped, even if they came in escaped.",
            [
                f"a«{each}»"
                for each in [*"AZz09-._~", "%41", "%7a", "%30", "%2D", "%2E", "%5F", "%7e"]
            ],
        ),
        Rule(
            "Every other ASCII character comes out escaped, `/` and `+` included.",
            [
                *(f"a«{mark}»b" for mark in "!$&'()*+,;=:@"),
                *(f"a«%{ord(mark):02X}»" for mark in " \0\n\x7f" + MARKS),
            ],
            {
                "This lets a `/` out of its escape, as `quote` does without `safe=''`.": (
                    lambda segment: quote(unquote(segment, encoding="gbk"))
                ),
                "This reads `+` as a space, as `unquote_plus` does. In a path, `+` is a plus.": (
                    lambda segment: quote(unquote_plus(segment, encoding="gbk"), safe="")
                ),
                "This writes a space as `+`, as `quote_plus` does. In a path, it is `%20`.": (
                    lambda segment: quote_plus(unquote(segment, encoding="gbk"))
                ),
            },
        ),
        Rule(
            "The segment is decoded only once, so `%2541` stays `%2541`.",
            ["a%25«41»", "a%25«20»", "a%25«zz→B2»%25«zz→E8»"],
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
                "This loses the characters that GBK has and the older GB2312 lacks.": (
                    lambda segment: quote(unquote(segment, encoding="gb2312"), safe="")
                ),
            },
        ),
    ],
    hints=[
        Hint("Two steps: escapes to characters, then characters to escapes.", rules=[1, 2, 4]),
        Hint(
            "`unquote` takes `encoding='gbk'`. `quote` uses UTF-8 unless told otherwise, and needs `safe=''` to escape `/`.",
            rules=[1, 3, 5],
        ),
    ],
    at_work='urlkit.encode(urlkit.decode(segment, "gbk"), "segment")',
)


def path_segments(url: str) -> list[str]:
    path = urlsplit(url).path
    if path[:1] not in ("", "/"):
        raise ValueError("The path must start with /.")
    # Split first, decode after: only a raw slash separates segments.
    return [unquote(segment, errors="strict") for segment in path.split("/")[1:]]


def decoded_first(url: str) -> list[str]:
    return urlsplit(unquote(url)).path.split("/")[1:]


def has_full_segments(url: str) -> bool:
    return bool(re.fullmatch("(/[^/]+)+", urlsplit(url).path))


# With an escape in the twin, an answer that never decodes is not blamed for the order of its steps.
ESCAPED_PATH = Stock("http://h/a%21", allows=has_full_segments)
PLAIN_PATH = Stock("http://h/a", allows=has_full_segments)

PATH_SEGMENTS = Exercise(
    path_segments,
    task="""
    This should return a list of the path's segments, each decoded once, as UTF-8.
    """,
    examples=["https://example.com/bands/AC%2FDC?x=1", "https://example.com/%E8%8C%B6/a%20b"],
    stock=[ESCAPED_PATH],
    rules=[
        Rule(
            "A plain path such as `/b/c` gives a list of what follows each `/`.",
            ["http://h/a", "http://h/b«/c»", "http://h/b/c«/b»"],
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
                PLAIN_PATH.having(f.ESCAPED_SPACE_IN_PATH, f.ESCAPED_PERCENT_IN_PATH),
                PLAIN_PATH.having(f.UTF8_IN_PATH, f.NEEDLESS_ESCAPE_IN_PATH),
            ],
            {
                "This decodes twice, so `%2541` becomes `A` and not `%41`.": (
                    lambda url: [unquote(segment) for segment in path_segments(url)]
                ),
            },
        ),
        Rule(
            "An escaped delimiter, such as `%2F`, `%3F` or `%23`, stays inside its segment.",
            [
                "http://h/a«%21→%2f»b/c",
                ESCAPED_PATH.having(f.ESCAPED_SLASH_IN_PATH, f.ESCAPED_DELIMITER_IN_PATH),
                ESCAPED_PATH.having(f.ESCAPED_CONTROL_IN_PATH),
            ],
            {
                "This takes escaped `/`, `?` and `#` for delimiters. Split first, and decode after.": decoded_first,
                "This takes `%2F` for a separator. Split the path before you decode it.": (
                    lambda url: unquote(urlsplit(url).path).split("/")[1:]
                ),
            },
        ),
        Rule(
            "What is not escaped comes back as written, with any `+`, `;` or dots.",
            [
                PLAIN_PATH.having(f.DOT_SEGMENT, f.DOT_IN_FOLDER, f.DOT_IN_NAME, f.ID_ZERO),
                PLAIN_PATH.having(f.PATH_IN_CAPITALS, f.PARAMS, f.COLON_OR_AT_IN_PATH),
                PLAIN_PATH.having(f.PLUS_IN_PATH, f.MARKS_IN_PATH, f.RAW_UNICODE_IN_PATH),
            ],
            {
                "This reads `+` as a space, as `unquote_plus` does. In a path, `+` is a plus.": (
                    lambda url: [unquote_plus(part) for part in urlsplit(url).path.split("/")[1:]]
                ),
                "This cuts `;params` off the last segment, as `urlparse` does and `urlsplit` does not.": (
                    lambda url: [unquote(part) for part in urlparse(url).path.split("/")[1:]]
                ),
            },
        ),
        Rule(
            "The segments come from the path alone.",
            [PLAIN_PATH.having(f.SCHEME, f.USER, f.HOST, f.PORT, f.QUERY, f.FRAGMENT)],
        ),
    ],
    hints=[
        Hint("Once `%2F` has become `/`, nothing can tell it from a real separator.", rules=[3]),
        Hint(
            "Do all the splitting first, into components and then into segments. Decode each one last.",
            rules=[1, 2, 3, 4, 5],
        ),
    ],
    at_work="urlkit.parse(url).segments",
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
    Return `https://example.com/login?next=` followed by `next_url`, escaped as a query value.

    - Decoding the value once must give back exactly `next_url`.
    - Escape everything but ASCII letters, digits and `-._~`, in UTF-8 with upper-case hex.
    """,
    examples=["/cart?id=7&size=m", "https://example.com/"],
    stock=[NEXT_URLS],
    rules=[
        Rule(
            "A plain word comes back after `https://example.com/login?next=`.",
            ["cart", "help"],
        ),
        Rule(
            "ASCII letters, digits and `-._~` stay as they are.",
            [f"a«{character}»b" for character in "AZz09-._~"],
        ),
        Rule(
            "Marks such as `/`, `&` and `#` are escaped, with upper-case hex.",
            [
                "«/»a",
                "a«?b=1&c&d»",
                "//«h→[::1]»",
                *(f"a«{mark}»b" for mark in MARKS if mark != "%"),
            ],
            {
                "This leaves the URL's delimiters raw, so its `&` and `#` belong to the outer URL.": (
                    lambda url: LOGIN + url
                ),
                "This leaves `/` raw. That is legal in a query, but the task wants it escaped, as with `safe=''`.": (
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
                "This loses the inner URL's own escapes. Escape it as it is, without decoding it.": (
                    lambda url: login_link(unquote(url))
                ),
            },
        ),
        Rule(
            "A character that is not ASCII is escaped too, in UTF-8.",
            [f"a«+→{character}»" for character in "é茶３🍵"],
        ),
        Rule(
            "`next_url` keeps its host, capitals, port, dot segments and empty parts.",
            [
                Twins("/a:b", "http://h/a"),
                "«http→HTTP»://h/a",
                "http://«h→H»/a",
                "http://h:«81→80»/a",
                "http://h«/a→»",
                *(f"/a/«b→{segment}»/c" for segment in ("..", ".", "")),
                *(f"{start}«b→»" for start in ("/", "/a/", "a?", "a#", "a?c=")),
            ],
        ),
    ],
    hints=[
        Hint(
            "The inner URL is only data to the outer one. Treat it like any other value.",
            rules=[1, 2, 3, 5, 6],
        ),
        Hint(
            "An escape in the inner URL must survive one decoding, so `%20` has to become `%2520`.",
            rules=[4],
        ),
    ],
    at_work='urlkit.build("https", "example.com", segments=["login"], query={"next": next_url})',
)


def percent_encode(text: str, encoding: str) -> str:
    if encoding.lower() not in ("utf-8", "latin-1", "gbk"):
        raise ValueError("The encoding must be utf-8, latin-1 or gbk.")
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
    Write your own `quote`, which percent-encodes a text in the given encoding.

    - Keep ASCII letters, digits and `-._~`.
    - Write every other character as its octets in the encoding.
    - Write each octet as `%` and two upper-case hex digits.
    - The encoding is UTF-8, Latin-1 or GBK.
    """,
    examples=[("a b", "utf-8"), ("中", "gbk")],
    stock=[IN_UTF8, IN_GBK],
    rules=[
        Rule(
            "Each space between words becomes `%20`.",
            [("a« »b", "utf-8"), ("tea for« »me", "utf-8"), ("a « »b", "utf-8")],
            {
                "This writes `0x` in an escape, as `hex` does. The format `02X` gives just the digits.": (
                    lambda text, encoding: re.sub(
                        "%(..)",
                        lambda escape: f"%{int(escape[1], 16):#x}",
                        percent_encode(text, encoding),
                    )
                ),
            },
        ),
        Rule(
            "All ASCII letters, digits and `-._~` stay as they are, and nothing is added.",
            [
                *((f"a«{each}»", "utf-8") for each in [*"AZz09-._~", ascii_letters, digits]),
                ("a«-._~»", "gbk"),
                ("«a→»", "utf-8"),
            ],
        ),
        Rule(
            "`<` and control characters are escaped too, as `%` and exactly two upper-case hex digits.",
            [(f"a« →{character}»", "utf-8") for character in "<\0\x01\t\n\r\x1f\x7f"],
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
            "Every other ASCII mark is escaped once, `/` and `%` included.",
            [
                *((f"a«<→{mark}»", "utf-8") for mark in MARKS if mark != "<"),
                ("<«<»", "utf-8"),
                ("a«<→%»41", "utf-8"),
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
            ],
            {
                "This gives UTF-8's octets, whatever the encoding is.": lambda text, _: quote(
                    text, safe=""
                )
            },
        ),
    ],
    hints=[
        Hint(
            "`character.encode(encoding)` gives the octets, and looping over them gives numbers.",
            rules=[5, 6],
        ),
        Hint("`f'%{octet:02X}'` writes one escape.", rules=[1, 3]),
        Hint(
            "`'中'.isalnum()` is true, so test against `string.ascii_letters` and `string.digits`.",
            rules=[2, 4, 5],
        ),
    ],
    at_work='urllib.parse.quote(text, safe="", encoding=encoding)',
    from_scratch=True,
)
