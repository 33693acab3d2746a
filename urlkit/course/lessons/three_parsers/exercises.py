"""Exercises of 10_three_parsers."""

import re
from random import Random
from urllib.parse import urljoin, urlsplit

from urlkit import join
from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule
from urlkit.course.cases.stock import Stock
from urlkit.course.challenge import Challenge
from urlkit.course.exercise import Exercise, Hint
from urlkit.course.lessons.destinations import browser_host
from urlkit.views.numeric_hosts import numeric_host


def browser_slashes(href: str) -> str:
    if urlsplit(href.replace("\\", "/")).scheme not in ("", "http", "https"):
        raise ValueError("This takes a web link.")
    # The path ends at the first "?" or "#", whichever comes first.
    front = href.partition("#")[0].partition("?")[0]
    return front.replace("\\", "/") + href[len(front) :]


def up_to(href: str, mark: str) -> str:
    front, found, rest = href.partition(mark)
    return front.replace("\\", "/") + found + rest


def is_web_link(url: str) -> bool:
    return urlsplit(url).scheme in ("http", "https")


# A backslash goes after the path's first slash, so that every kind of URL has one to change.
WEB_LINKS = Stock(
    "http://h/a",
    case=lambda url: re.sub("^(.*?//[^/?#]*/[^/?#]*)", r"\1\\b", url),
    allows=is_web_link,
)

BROWSER_SLASHES = Exercise(
    browser_slashes,
    task="""
    Prepare a web link for an RFC 3986 parser, so that it reads backslashes as a browser does.

    - Turn each backslash before the query and the fragment into `/`.
    - Backslashes in the query and the fragment stay.
    - Change nothing else.
    """,
    examples=["\\img\\logo.png", "docs\\find?dir=C:\\tmp"],
    stock=[WEB_LINKS],
    rules=[
        Rule("A lone backslash between two names becomes `/`.", ["a«/→\\»b", "img«/→\\»c"]),
        Rule(
            "Each backslash before the query and the fragment becomes one `/`, wherever it is.",
            [
                "a\\b«\\»c",
                "a\\b«\\c\\d\\e»",
                "a/b«\\»c",
                "«\\»a",
                "a«\\»",
                "a\\«\\»b",
                "a/«\\»b",
                "«\\\\»h/a",
                "http:«//g→\\\\h»/a",
                "http://h«\\»a",
                "a«\\»?b",
                "a«\\»#b",
                "a«\\»b?c#d",
                "a%3F%23«\\»b",
                "a;b=c&d«\\»e",
            ],
            {
                "This turns a run of backslashes into a single `/`. Each one becomes its own.": (
                    lambda href: browser_slashes(
                        re.sub("^[^?#]*", lambda front: re.sub(r"\\+", "/", front[0]), href)
                    )
                ),
            },
        ),
        Rule(
            "A backslash in the query stays.",
            [
                "a\\b?c«\\»",
                "a\\b?«\\»c",
                "a\\b?c«\\d\\e»",
                "a\\b?c«\\»#d",
                "a\\b?c«\\»?d",
                "?a«\\b»",
                "a?b«\\c»",
                "a\\?a«\\»",
            ],
            {
                "This changes backslashes in the query too, where they are data. Stop at the `?`.": (
                    lambda href: up_to(href, "#")
                ),
            },
        ),
        Rule(
            "A backslash in the fragment stays, with or without a query.",
            [
                *(f"a\\b#c«\\»{rest}" for rest in ("", "?d", "#d")),
                "a\\b#«\\»c",
                "a\\b?c#d«\\»",
                "#a«\\b»",
                "a#b«\\c»",
                "a\\#a«\\»",
            ],
            {
                "This changes backslashes in a fragment that follows the path. Stop at `#` too.": (
                    lambda href: up_to(href, "?")
                ),
                "This runs on to a `?` that is inside the fragment. Cut at `#` first.": (
                    lambda href: up_to(href, "?" if "?" in href else "#")
                ),
            },
        ),
        Rule(
            "Every other character comes back exactly as written.",
            [
                "a«\\b→»",
                "a\\b«?c?d#e#f»",
                "«a\\b→»",
                "a\\b«?c»",
                "a\\b«#c»",
                "«../»a\\b",
                "a\\b«%5C»",
                "a\\b« c»",
                WEB_LINKS.having(f.ANYTHING),
            ],
        ),
    ],
    hints=[
        Hint(
            "Find where the query or the fragment starts, and replace only before that.",
            rules=[1, 2, 3, 5],
        ),
        Hint("There may be a `#` with no `?`, or a `?` inside the fragment.", rules=[4]),
    ],
    at_work="urlkit.unique_links(base, hrefs) reads backslashes as a browser does.",
)


def s3_join(base: str, ref: str) -> str:
    if re.search("[?#]", base) or re.match("[^:]*[?#]", ref):
        raise ValueError(
            "In an S3 key, ? and # are part of the name, and a join would cut it there."
        )
    # RFC 3986 resolves references in the same way under every scheme, and so does urlkit.
    return join(base, ref)


def with_urljoin(base: str, ref: str) -> str:
    return urljoin(base, ref)


def under_http(base: str, ref: str) -> str:
    return "s3" + urljoin("http" + base[2:], ref)[4:]


def has_single_slashes(url: str) -> bool:
    return "//" not in urlsplit(url).path


def is_plain_full_url(url: str) -> bool:
    """Parsers differ on keeping a scheme's capitals, and an empty query or fragment."""
    has_dot_segment = {".", ".."} & set(urlsplit(url).path.split("/"))
    is_respelled = url[0].isupper() or "?#" in url or url.endswith(("?", "#"))
    return has_single_slashes(url) and not has_dot_segment and not is_respelled


BASES = Stock(
    "s3://b/d/a",
    case=lambda url: (url, "c"),
    allows=lambda url: url.startswith("s3:") and has_single_slashes(url),
    may_refuse=re.compile("[?#]").search,  # in an S3 key, these are part of the name
)
PATHS = Stock(
    "s3://b/e/c",
    case=lambda url: ("s3://b/d/a", urlsplit(url).path[1:] or "/"),
    allows=has_single_slashes,
)
FULL_URLS = Stock("http://h/c", case=lambda url: ("s3://b/a", url), allows=is_plain_full_url)

S3_JOIN = Exercise(
    s3_join,
    task="""
    This should resolve a reference against an `s3://` base, by the rules of RFC 3986.

    - The reference is a path, or a full URL with its own scheme.
    - Use any tool that gets it right.
    """,
    examples=[("s3://bucket/dir/a.txt", "b.txt"), ("s3://bucket/dir/a.txt", "../b.txt")],
    stock=[BASES, PATHS],
    rules=[
        Rule(
            "A plain path such as `c` is looked for in the base's folder.",
            [
                ("s3://b/a", "c"),
                ("s3://b/«d/»a", "e"),
                BASES.having(f.NO_PATH, f.ROOT_PATH, f.TRAILING_SLASH, f.DEEPER_PATH),
                PATHS.having(f.DEEPER_PATH),
            ],
            {
                "This hands back the reference untouched, as `urljoin` does: it does not know `s3`.": (
                    with_urljoin
                ),
                "This gives an `http` URL. The result must have the base's scheme, `s3`.": (
                    lambda base, ref: urljoin("http" + base[2:], ref)
                ),
            },
        ),
        Rule(
            "A leading `/` and dot segments work as on the web, and the result stays in the bucket.",
            [
                ("s3://b/d/a", "«/»c"),
                ("s3://b/d/a", "«./»c"),
                ("s3://b/d/a", "«../»c"),
                ("s3://b/d/e/a", "«../../»c"),
                ("s3://b/a", "«../»c"),
                ("s3://b/d/a", "«/../»c"),
                BASES.having(f.DOT_SEGMENT),
                PATHS.having(f.DOT_SEGMENT, f.NO_PATH, f.ROOT_PATH),
            ],
            {
                "This leaves `..` and a leading `/` unresolved, as gluing strings together does.": (
                    lambda base, ref: (
                        ref if urlsplit(ref).scheme else base.rpartition("/")[0] + "/" + ref
                    )
                ),
            },
        ),
        Rule(
            "A full URL comes back as it is, whatever its scheme.",
            [
                ("s3://b/a", "«c→s3://d/c»"),
                ("s3://b/a", "«c→http://h/c»"),
                ("s3://b/a", "«c→https://h/c»"),
                ("s3://b/a", "«c→mailto:a@h»"),
                ("s3://b/a", "«c→file:/c»"),
                ("s3://b/a", "«http://h/c→urn:x:c»"),
                FULL_URLS.having(f.SCHEME, f.PASSWORD, f.HOST_IN_CAPITALS, f.IPV6_HOST, f.PORT),
                FULL_URLS.having(
                    f.NO_PATH, f.PATH_IN_CAPITALS, f.NEEDLESS_ESCAPE_IN_PATH, f.PARAMS
                ),
                FULL_URLS.having(f.TRAILING_SLASH, f.PATH_IN_QUERY, f.URL_IN_QUERY, f.FRAGMENT),
            ],
            {
                "This turns a full `http` URL into an `s3` one, though it brought its own scheme.": (
                    lambda base, ref: re.sub("^http:", "s3:", join(base, ref))
                ),
                "This spoils a full URL that has no `://`, such as `mailto:a@h`.": (
                    lambda base, ref: ref if "://" in ref else under_http(base, ref)
                ),
            },
        ),
        Rule(
            "A name that looks like a scheme, such as `s3`, `http` or `d/a:b`, is just a name.",
            [
                *(
                    case
                    for name in ("s3", "http", "https", "ftp", "file")
                    for case in [
                        (f"s3://«b→{name}»/a", "c"),
                        (f"s3://b/«d→{name}»/a", "c"),
                        ("s3://b/a", f"«c→{name}»"),
                        ("s3://b/a", f"d/«c→{name}:c»"),
                        ("s3://b/a", f"s3://d/«c→{name}»"),
                    ]
                ),
                PATHS.having(f.COLON_OR_AT_IN_PATH),
            ],
            {
                "This changes `http` to `s3` all through the text. Swap only the scheme.": (
                    lambda base, ref: (
                        ref if urlsplit(ref).scheme else join(base, ref).replace("http", "s3")
                    )
                ),
            },
        ),
        Rule(
            "A path that leads to a folder gives a result that ends in `/`.",
            [
                ("s3://b/d/a", "«./c→.»"),
                ("s3://b/d/e/a", "«../c→..»"),
                ("s3://b/d/a", "/«c→»"),
                PATHS.having(f.TRAILING_SLASH),
            ],
        ),
        Rule(
            "The bucket and the names keep their spelling.",
            [
                ("s3://«b→3s»/a", "c"),
                ("s3://b/d«%2F%41»/a", "c"),
                BASES.having(f.ANYTHING),
                PATHS.having(f.ANYTHING),
            ],
        ),
    ],
    hints=[
        Hint(
            "`urljoin` gives up on a scheme that it does not know. One of this lesson's three parsers is `urlkit`.",
            rules=[1, 2, 4, 5, 6],
        ),
        Hint(
            "With only the standard library: return a full URL as it is. Otherwise join under `http`, and swap back.",
            rules=[1, 3, 4],
        ),
    ],
    at_work="keep the bucket and the key as two strings, and build the key with +.",
    buggy=with_urljoin,
)


def avoids_the_printer(link: str) -> bool:
    return "192.0.2.44" not in link


def fool_address_filter() -> str:
    # 0x2c is 44 in hexadecimal. Octal, or fewer than four parts, would do as well.
    return "http://192.0.2.0x2c/"


def browser_address(link: str) -> str | None:
    """The IPv4 address that a web link's host spells, as four decimal numbers, if it spells one."""
    address = numeric_host(browser_host(link) or "")
    return None if address is None else str(address)


FOOL_ADDRESS_FILTER = Challenge(
    fool_address_filter,
    task="""
    The office printer is at `192.0.2.44`, and comments on `https://shop.example/` must not link to
    it. Each link has to pass this check. Keep to IPv4: lesson 13 has the trick with IPv6.
    """,
    faulty=avoids_the_printer,
    conditions={
        "`avoids_the_printer` accepts it.": avoids_the_printer,
        "A browser reads it as an `http` or `https` link to the IPv4 address `192.0.2.44`.": (
            lambda link: browser_address(link) == "192.0.2.44"
        ),
    },
    observations={
        "avoids_the_printer says": avoids_the_printer,
        "Its host as an IPv4 address": browser_address,
    },
    hints=[
        "The check knows one spelling of the address. Write a whole link, with `http://`, that uses another.",
        "`hex(44)` gives the last number in hexadecimal.",
    ],
    at_work="name the hosts that you allow, with urlkit.AllowList.",
)


def browser_ipv4(host: str) -> str:
    if not re.fullmatch(r"(0x[0-9a-fA-F]+|[0-9]+)(\.(0x[0-9a-fA-F]+|[0-9]+)){0,3}", host):
        raise ValueError("A numeric host is one to four numbers, with dots between them.")
    *first, last = [
        int(part, 16 if part.startswith("0x") else 8 if part.startswith("0") else 10)
        for part in host.split(".")
    ]
    if max(first, default=0) > 255 or last >= 256 ** (4 - len(first)):
        raise ValueError("One of the numbers is too large.")
    # The last number fills all the octets that are left.
    octets = first + list(last.to_bytes(4 - len(first), "big"))
    return ".".join(str(octet) for octet in octets)


def odd_address(random: Random) -> str:
    octets, whole = [192, 0, 2, random.randint(1, 254)], random.randint(0, 3)
    numbers = [*octets[:whole], int.from_bytes(octets[whole:])]
    return ".".join(random.choice(["{}", "{}", "0x{:x}", "0{:o}"]).format(n) for n in numbers)


def with_prefix(prefix: str) -> list[str]:
    """Each part in turn, in hosts of two to four parts. The others are digits, alike in any base."""
    hosts = ["{}12.2.3.4", "1.{}10.3.4", "1.2.{}77.4", "1.2.3.{}10", "{}21.2.3", "1.2.{}1001"]
    hosts += ["{}40.2", "1.{}201003"]
    return [host.format(f"«{prefix}»") for host in hosts]


def unspread(host: str) -> list[str]:
    return [str(int(re.sub("^0(?=[0-9])", "0o", part), 0)) for part in host.split(".")]


BROWSER_IPV4 = Exercise(
    browser_ipv4,
    task="""
    Read a numeric host as a browser does, and return it as the usual four decimal numbers with dots
    between them.

    - The host has one to four parts, and is always valid.
    - A part that starts with `0x` is hexadecimal. Any other that starts with `0` is octal. The rest
      are decimal.
    - Each part is one octet, except the last, which fills all the octets that are left.
    """,
    examples=["0xc0.0.2.010", "127.1", "3221225985"],
    generate=odd_address,
    rules=[
        Rule(
            "Four decimal parts from 1 to 255 come back as they are, in one string.",
            ["1.2.3.4", "«1.2.3→192.20.100».4", "1.2.3.«4→255»", "«1→255».2.3.4"],
            {
                "This gives a list of the numbers. Join them into one string, with dots.": (
                    lambda host: [int(octet) for octet in browser_ipv4(host).split(".")]
                ),
            },
        ),
        Rule(
            "A part that starts with `0x` is hexadecimal.",
            [
                *with_prefix("0x"),
                "«0x»17000001",
                "1.2.3.«4→0xab»",
                "1.2.3.«4→0xAB»",
                "1.2.3.«4→0x000a»",
            ],
        ),
        Rule(
            "Any other part that starts with `0` is octal.",
            [*with_prefix("0"), "«0»300401001", "1.2.3.«4→07»", "«0»255.2.3.4", "1.2.3.«000»10"],
            {
                "This reads a leading zero as decimal. In a numeric host, `010` is 8.": (
                    lambda host: browser_ipv4(re.sub(r"\b0+(?=[0-9])", "", host))
                ),
            },
        ),
        Rule(
            "A large last part is spread over the octets that are left, highest first.",
            [
                "1.2.«3.4→513»",
                "1.«2.3.4→66051»",
                "«1.2.3.4→33752069»",
                "0x1.2.«3.4→65535»",  # so that the host handed back is not taken for the mistake
                "1.«2.3.4→16777215»",
                "«1.2.3.4→4294967295»",
            ],
            {
                "This does not spread the last part over the missing octets.": (
                    lambda host: ".".join(unspread(host))
                ),
            },
        ),
        Rule(
            "A smaller last part fills those octets too, with zeros in front.",
            [
                "1.2.«772→4»",
                "1.2.«772→255»",
                "1.«131844→4»",
                "1.«131844→256»",
                "«16909060→4»",
                "«16909060→772»",
                "«16909060→65536»",
            ],
        ),
        Rule(
            "Any part or octet can be zero.",
            [
                "«1→0».2.3.4",
                "1.«2→0».3.4",
                "1.2.3.«4→0»",
                "1.2.3.«04→00»",
                "1.2.3.«0x4→0x0»",
                "1.2.«772→768»",
                "«1→0».4",
                "1.«4→0»",
                "«4→0»",
            ],
        ),
        Rule(
            "Each part has its own base, whatever the other parts have.",
            [
                "0x1.2.3.«4→10»",
                "01.2.3.«4→10»",
                "«1→10».2.3.0x4",
                "«1→10».2.3.04",
                "«010.2.3.0x10→0x10.2.3.010»",
                "«0x10.2.3.010→010.2.3.0x10»",
                "0x1.«2→10».3.0x4",
            ],
        ),
    ],
    hints=[
        Hint(
            "`int(part, 16)` accepts `0x1f`, and `int(part, 8)` accepts `010`. Test for `0x` first.",
            rules=[1, 2, 3, 6, 7],
        ),
        Hint(
            "With two parts, the last fills three octets. `number.to_bytes(3, 'big')` gives them.",
            rules=[4, 5],
        ),
    ],
    at_work="ada_url.URL(link).hostname, from a parser that reads URLs as a browser does.",
    from_scratch=True,
)
