"""Exercises of 08_normalising."""

import re
from urllib.parse import parse_qsl, unquote, unquote_plus, urldefrag, urlencode, urljoin, urlsplit

from urlkit import join, split
from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule, Twins
from urlkit.course.cases.stock import Stock, components_of
from urlkit.course.challenge import Challenge
from urlkit.course.exercise import Exercise, Hint


def unique_absolute(base: str, links: list[str]) -> list[str]:
    # Resolve first, deduplicate after. A dict remembers the order of its keys; a set does not.
    # urljoin passes too. urlkit's join also keeps a // in a path, and refuses a broken base.
    return list(dict.fromkeys(join(base, link) for link in links))


def resolves_one_way(url: str) -> bool:
    """Resolvers differ on a scheme's case, on empty parts and on an absolute link's dot segments."""
    parts = components_of(url)
    return (
        parts["scheme"] in ("http", "https", "ftp")
        and "" not in (parts["query"], parts["fragment"])
        and not re.search(r"//|/\.\.?(/|$)", parts["path"] or "")
    )


def on_a_page(*links: str) -> tuple[str, list[str]]:
    return "http://h/", list(links)


def in_a_crowd(*links: str) -> tuple[str, list[str]]:
    """Already sorted, and too many for a set to order by luck, so that order is never the contrast."""
    return on_a_page(*sorted([*links, *"uvwxyz"], key=lambda link: urljoin("http://h/", link)))


LIKE_A = ("A", "a/", "%61", "ab", "a?utm_id=1", "https://h/a", "//www.h/a", "//H/a", "//h:80/a")
NEARLY_EQUAL = [("a#x", "a#y"), ("a?x&y", "a?y&x"), *(("a", link) for link in LIKE_A)]
LINK = Stock("http://g/a", case=on_a_page, allows=resolves_one_way)
BASE = Stock("http://h/a/b", case=lambda url: (url, ["c"]), allows=resolves_one_way)

UNIQUE_ABSOLUTE = Exercise(
    unique_absolute,
    task="""
    Resolve each link against the base, and return a list of the results without repeats.

    - Keep the order in which the URLs were first seen.
    - Only exact repeats go.
    - Change nothing else: do not normalise, and keep fragments.
    """,
    examples=[("https://example.com/a/", ["c", "b", "/a/c"]), ("https://example.com/", [])],
    stock=[LINK],
    rules=[
        Rule(
            "A link such as `a` gives a list of its full URL, and no links give an empty list.",
            [
                on_a_page("«http://h/→»a"),
                ("http://g/a/", ["b"]),
                Twins(on_a_page("a"), on_a_page()),
            ],
            {
                "This gives a set, which has no order. The task asks for a list.": (
                    lambda base, links: set(unique_absolute(base, links))
                ),
            },
        ),
        Rule(
            "Several links give their URLs in the order in which they were first seen.",
            [
                Twins(on_a_page("b"), on_a_page("b", "a")),
                Twins(on_a_page("a"), on_a_page("a", "b")),
                Twins(on_a_page("a", "b"), on_a_page("b", "a")),
                on_a_page("a", "b", "a", "«b→a»"),
                Twins(on_a_page("http://h/a", "b"), on_a_page("b", "http://h/a")),
                Twins(on_a_page("b", "http://h/a"), on_a_page("http://h/a", "b")),
                # Too long for a set to get right by luck.
                Twins(on_a_page("q"), on_a_page(*"qwertyuiop")),
            ],
            {
                "This sorts the URLs, losing the order in which they were first seen.": (
                    lambda base, links: sorted(unique_absolute(base, links))
                ),
            },
        ),
        Rule(
            "Every kind of link is resolved against any base, and even an empty link counts.",
            [
                ("http://h/a/", ["«/»b"]),
                ("http://h/a/", ["«../»b"]),
                ("http://h/a/", ["«//g/»b"]),
                ("http://h/a/", ["«https://g/»b"]),
                ("http://h/a/", ["«mailto:»b"]),
                ("http://h/a/", ["«http»b"]),
                ("http://h/a", ["«?»b"]),
                ("http://h/a", ["«b→»"]),
                ("http://h/a/«b»", ["c"]),
                ("http://h«/→»", ["a"]),
                on_a_page("a«/b»", "a«/b»"),
                BASE.having(f.PATH_IN_QUERY, f.PATH_IN_FRAGMENT, f.DEEPER_PATH),
                LINK.having(f.SCHEME),
            ],
            {
                "This skips an empty link, which leads to the page itself.": (
                    lambda base, links: unique_absolute(base, [link for link in links if link])
                ),
            },
        ),
        Rule(
            "Links that resolve to the same URL give it only once.",
            [
                on_a_page("a", "«b→a»"),
                on_a_page("b", "/«c→b»"),
                on_a_page("c", "./«d→c»"),
                on_a_page("http://h/d", "«e→d»"),
                Twins(on_a_page(*"ab"), on_a_page(*"abab")),
            ],
            {
                "This lets two spellings of one URL through. Resolve first, and compare the results.": (
                    lambda base, links: [urljoin(base, link) for link in dict.fromkeys(links)]
                ),
            },
        ),
        Rule(
            "Each URL keeps its spelling and its fragment.",
            [
                on_a_page("a«#b»"),
                on_a_page("«#»b"),
                on_a_page("«a→A»"),
                LINK.having(f.ANYTHING),
                BASE.having(f.HOST_IN_CAPITALS, f.WELL_KNOWN_PORT, f.PASSWORD, f.IPV6_HOST),
            ],
            {
                "This drops fragments. A crawler may choose to, but this task changes nothing.": (
                    lambda base, links: unique_absolute(base, [urldefrag(x).url for x in links])
                ),
            },
        ),
        Rule(
            "URLs that differ in any way both stay.",
            [Twins(in_a_crowd("c", other), in_a_crowd(one, other)) for one, other in NEARLY_EQUAL],
        ),
    ],
    hints=[
        Hint(
            "Two different hrefs can be one URL, so compare them after `urljoin`.",
            rules=[1, 3, 4, 5, 6],
        ),
        Hint(
            "Keep a set of what you have seen beside the list, or use `dict.fromkeys`.",
            rules=[2, 4],
        ),
    ],
    at_work="urlkit.unique_links(base, links), which also drops fragments and tracking.",
)


def tidy_origin(url: str) -> str:
    if not re.match(r"(?i)(?a:https?)://(\[[0-9a-f:.]+\]|[\w.-]+)(:[0-9]+)?([/?#]|\Z)", url):
        raise ValueError("This takes an http or https URL with a host and no user name.")
    parts = urlsplit(url)  # this lower-cases the scheme
    # Edit netloc rather than rebuild it: hostname has lost its brackets.
    netloc = parts.netloc.lower()
    if parts.port == {"http": 80, "https": 443}[parts.scheme]:
        netloc = netloc.rpartition(":")[0]
    rest = url.partition("://")[2].removeprefix(parts.netloc)
    return f"{parts.scheme}://{netloc}/{rest.removeprefix('/')}"


def rebuilt(url: str) -> str:
    parts = urlsplit(url)
    netloc = parts.hostname or ""
    if parts.port not in (None, 80, 443):
        netloc += f":{parts.port}"
    return parts._replace(netloc=netloc, path=parts.path or "/").geturl()


def port_replaced(url: str) -> str:
    parts = urlsplit(url)
    netloc = parts.netloc.lower().replace(":80" if parts.scheme == "http" else ":443", "")
    return parts._replace(netloc=netloc, path=parts.path or "/").geturl()


def is_simple_web_url(url: str) -> bool:
    """The task leaves open what becomes of a port with leading zeros."""
    parts = components_of(url)
    return (
        str(parts["scheme"]).lower() in ("http", "https")
        and parts["userinfo"] is None
        and "" not in (parts["port"], parts["query"], parts["fragment"])
        and not re.search("%|:0+:", str(parts["host"]))
        and not re.match("0.", parts["port"] or "")
    )


# The capitals mean that handing the URL back unchanged keeps neither bug's rule.
HTTP = Stock("HTTP://h/a", allows=is_simple_web_url)
HTTPS = Stock("HTTPS://h/a", allows=is_simple_web_url)

TIDY_ORIGIN = Exercise(
    tidy_origin,
    task="""
    This should tidy the start of an `http` or `https` URL with no user name, but it has two bugs.

    - Lower-case the scheme and the host.
    - Drop the scheme's own default port.
    - Write an empty path as `/`, and change nothing else.
    """,
    examples=["HTTPS://Example.COM:443/Tea", "http://[2001:DB8::1]:8080"],
    stock=[HTTP],
    rules=[
        Rule(
            "The scheme and a host's name come back in lower case.",
            [
                "http://«h→H»/a",
                "«https→HTTPS»://g/b",
                "http://«h→H»:81/a",
                HTTP.having(f.SCHEME_IN_CAPITALS, f.HOST_IN_CAPITALS, f.SUBDOMAIN_IN_CAPITALS),
            ],
        ),
        Rule(
            "An empty path is written as `/`.",
            ["http://h«/→»?q", "http://h«/→»#f", "http://h:81«/→»", HTTP.having(f.NO_PATH)],
        ),
        Rule(
            "Any port but this scheme's default stays.",
            [
                "HTTP://h«:443»/",
                "HTTPS://h«:80»/",
                "HTTP://h«:81»/",
                HTTP.having(f.PORT_LIKE_A_DEFAULT, f.PORT_ZERO, f.HIGHEST_PORT),
                HTTPS.having(f.PORT_LIKE_A_DEFAULT),
            ],
            {
                "This drops 80 and 443 whatever the scheme. 80 is the default for `http`, and 443 for `https`.": (
                    lambda url: re.sub(r"^(\w+://[^/]*):(80|443)/", r"\1/", tidy_origin(url))
                ),
                "This cuts the default port's text out of a longer port. Compare `.port`, which is a number.": (
                    port_replaced
                ),
            },
        ),
        Rule(
            "The scheme's own default port goes, and the name or IPv4 address before it stays whole.",
            [
                "http://h«:80»/",
                "https://h«:443»/",
                "http://h«:80»",
                "HTTP://h«:80»/",
                "HTTPS://h«:443»/",
                "http://192.0.2.80«:80»/",
                "https://192.0.2.43«:443»/",
            ],
        ),
        Rule(
            "An IPv6 address keeps its brackets, and is otherwise tidied like a name.",
            [
                "HTTP://«h→[::1]»/",
                "HTTP://«h→[::1]»:81/",
                "HTTPS://«h→[::443]»/",
                "http://«h→[::80]»:80/",
                "https://«h→[::443]»:443/",
                "http://«H→[::A]»/",
                *(f"HTTP://«h→[{address}]»/a" for address in ("::80", "2001:db8:1:2:3:4:5:443")),
            ],
            {
                "This loses an IPv6 address's brackets, as `.hostname` does.": (
                    lambda url: re.sub(r"//\[(.*?)\]", r"//\1", tidy_origin(url))
                ),
            },
        ),
        Rule(
            "The host's labels, the path, the query and the fragment all stay as written.",
            [
                "http://h:80/a«:80»",
                "https://h:443/a«?b=:443»",
                "http://H/«a→H»",
                "HTTP://h/«a→HTTP»",
                "http://h?«a→A»",
                "http://h?a«/b»",
                "http://h/?a«[]»",
                "http://h/a«;»",
                HTTP.having(f.SUBDOMAIN, f.HOST_WITH_FINAL_DOT, f.PATH, f.QUERY, f.FRAGMENT),
            ],
            {
                "This lower-cases more than the scheme and the host. Elsewhere, case matters.": (
                    lambda url: tidy_origin(url).lower()
                ),
            },
        ),
    ],
    hints=[
        Hint(
            "What does `.hostname` do to `[2001:db8::1]`? You wrote the cure in lesson 3.",
            rules=[1, 5, 6],
        ),
        Hint(
            "Port 80 is the default for `http`, not `https`. `https://example.com:80/` must keep it.",
            rules=[2, 3, 4],
        ),
    ],
    at_work="urlkit.normalize(url), which tidies the path too.",
    buggy=rebuilt,
)


def decoded_key(url: str) -> str:
    return unquote(url)


def fool_decoded_key() -> str:
    # An escaped & is data, and a plain one ends the value. Decoding hides the difference.
    return "https://example.com/search?q=salt&pepper"


SEARCH = "https://example.com/search?q=salt%26pepper"


def pairs_in(url: str) -> list[tuple[str, str]]:
    return parse_qsl(split(url).query or "", keep_blank_values=True)


FOOL_DECODED_KEY = Challenge(
    fool_decoded_key,
    task=f"""
    `%7Eana` and `~ana` are the same, so why not decode everything before comparing? A crawler with
    this key has fetched `{SEARCH}`. Find a URL that it
    will now skip, although that URL asks for something else.
    """,
    faulty=decoded_key,
    conditions={
        "It has the same key as the URL that was fetched.": (
            lambda url: decoded_key(url) == decoded_key(SEARCH)
        ),
        "A server reads different parameters from its query.": (
            lambda url: pairs_in(url) != pairs_in(SEARCH)
        ),
    },
    observations={"Its key is": decoded_key, "A server reads": pairs_in},
    hints=[
        "Which character means one thing when it is escaped, and another when it is not?",
        "`%26` is an `&` inside a value. What does a plain `&` do in a query?",
    ],
    at_work="urlkit.dedupe_key(url)",
)


def strip_tracking(query: str) -> str:
    if re.search("^[^=&]*[?]|#", query):
        raise ValueError("This takes a query alone, with no ? in front and no fragment.")
    kept = []
    for pair in query.split("&"):
        name = pair.partition("=")[0]  # judge the name only, and keep the pair as written
        if not name.startswith("utm_") and name not in ("gclid", "fbclid", "msclkid"):
            kept.append(pair)
    return "&".join(kept)


def without_pairs(query: str, pattern: str) -> str:
    return "&".join(pair for pair in query.split("&") if not re.search(pattern, pair))


def reencoded(query: str) -> str:
    return urlencode(parse_qsl(query, keep_blank_values=True))


def queries(plain: str, name_pattern: str, form: str = "{}") -> Stock:
    """Variants of a query, each put into `form`. The tasks leave open what a spare `&` becomes."""

    def has_plain_names(url: str) -> bool:
        pairs = urlsplit(url).query.split("&")
        return all(re.fullmatch(name_pattern, pair.partition("=")[0]) for pair in pairs)

    return Stock(
        f"http://h/?{plain}",
        case=lambda url: form.format(urlsplit(url).query),
        allows=has_plain_names,
    )


BESIDE_TRACKING = queries("a=1", "[a-z_]+", form="{}&utm_id=2")
TRACKING = queries("utm_id=2", "[a-z_]+", form="a=1&{}")

STRIP_TRACKING = Exercise(
    strip_tracking,
    task="""
    Return the query without its tracking pairs.

    - A pair goes if its name starts with `utm_`, or is `gclid`, `fbclid` or `msclkid`.
    - The other pairs stay in order, exactly as written.
    """,
    examples=["id=7&utm_source=mail&ref=home", "gclid=abc"],
    stock=[BESIDE_TRACKING],
    rules=[
        Rule(
            "Between ordinary pairs, a pair such as `utm_id=2` goes with its `&`, whatever follows `utm_`.",
            [
                "b=2«&utm_id=y»&c=4",
                *(f"a=1«&utm_{name}=2»&b=3" for name in ("id", "source", "x_2", "")),
            ],
            {
                "This gives a list of the pairs. Join them with `&`.": (
                    lambda query: [pair for pair in strip_tracking(query).split("&") if pair]
                ),
            },
        ),
        Rule(
            "The names `gclid`, `fbclid` and `msclkid` count as tracking too.",
            [f"a=1&«utm_id→{name}»=2&b=3" for name in ("gclid", "fbclid", "msclkid")],
            {
                "This leaves all three click ids in the query.": (
                    lambda query: without_pairs(query, "^utm_")
                ),
            },
        ),
        Rule(
            "The place and the number of tracking pairs make no difference, and no spare `&` is left.",
            [
                Twins("a=1&utm_id=2", "utm_id=2&a=1"),
                Twins("a=1&gclid=2", "gclid=2&a=1"),
                "a=1&utm_id=2«&b=3→»",
                "«a=1&→»utm_id=2&b=3",
                "«a=1&→»utm_id=2",
                "«a=1&→»gclid=2",
                "a=1&utm_id=2«&utm_x=3»",
                "a=1&gclid=2«&gclid=2»",
                "gclid=2«&gclid=3»&a=1",
            ],
            {
                "This writes an `&` after every pair, even the last.": (
                    lambda query: re.sub("(.)$", r"\1&", strip_tracking(query))
                ),
            },
        ),
        Rule(
            "A tracking pair's value makes no difference, even if it is blank or missing.",
            [
                "a=1&utm_id=«2→»",
                "a=1&utm_id«=2→»",
                "a=1&gclid=«2→»",
                "a=1&gclid«=2→»",
                "a=1&gclid=2«==»",
                "a=1&utm_id=2«-b.C»",
                TRACKING.having(f.EQUALS_IN_VALUE, f.SPACE_IN_VALUE, f.ESCAPED_DELIMITER_IN_QUERY),
            ],
            {
                "This keeps a tracking name that has no `=`. `partition` finds the name either way.": (
                    lambda query: without_pairs(query, "^(utm_[^=]*|gclid|fbclid|msclkid)=")
                ),
            },
        ),
        Rule(
            "A pair stays if its name or its value only looks like tracking.",
            [
                "q=«utm_»x",
                "q=«x→gclid»",
                "«a→utm»=1",
                "«a→utmost»=1",
                "x«utm_id»=1",
                "x«gclid»=1",
                "«gclid»s=1",
                "«fbclid»_x=1",
                "«msclkid»2=1",
                "«a→id»=1",
                "«a→ref»=1",
                "«a→source»=1",
                "«a→dclid»=1",
            ],
            {
                "This removes a pair with a tracking word anywhere in it, even in a value or a longer name.": (
                    lambda query: without_pairs(query, "utm_|gclid|fbclid|msclkid")
                ),
                "This removes names that only start with a click id. Those must match in full.": (
                    lambda query: without_pairs(query, "^(utm_|gclid|fbclid|msclkid)")
                ),
            },
        ),
        Rule(
            "Ordinary pairs, even blank or repeated ones, stay in order and as written.",
            [
                "«a=1→»",
                "a=1«%20b»",
                "a=«b→B»",
                "a=1«&b=2&a=3»",
                BESIDE_TRACKING.having(f.ANYTHING),
            ],
            {
                "This respells the pairs that stay, as decoding and re-encoding them does.": (
                    lambda query: reencoded(strip_tracking(query))
                ),
            },
        ),
    ],
    hints=[
        Hint("Split at `&` and filter. There is no need to decode anything.", rules=[1, 3, 6]),
        Hint("Test the name, `pair.partition('=')[0]`, and not the whole pair.", rules=[2, 4, 5]),
    ],
    at_work="urlkit.unique_links drops these pairs from whole URLs.",
)


def sort_query(query: str) -> str:
    if re.search("^[^=&]*[?]|#", query):
        raise ValueError("This takes a query alone, with no ? in front and no fragment.")
    # Sorting is stable, so pairs with one name keep their order. No pair is rebuilt.
    return "&".join(sorted(query.split("&"), key=lambda pair: unquote_plus(pair.partition("=")[0])))


def popular_recipe(query: str) -> str:
    return urlencode(sorted(parse_qsl(query)))


# Unsorted, like the twins below, so that handing the query back keeps no bug's rule.
UNSORTED = queries("b=2&a=1", r"\w+")

SORT_QUERY = Exercise(
    sort_query,
    task="""
    This recipe should sort a query's pairs by name, but it fails in three ways.

    - Sort the names as Python sorts strings.
    - Pairs that share a name keep their order.
    - Every pair stays, exactly as written.
    """,
    examples=["size=m&id=7", "step=b&step=a&q=%D6%D0"],
    stock=[UNSORTED],
    rules=[
        Rule(
            "Plain pairs, as in `b=1&a=2`, come back as a query that is sorted by name.",
            ["«a=2&b=1→b=1&a=2»", "a=1&c=2&«d→b»=3", "a=1«&b=2→»", UNSORTED.having(f.MORE_PAIRS)],
        ),
        Rule(
            "Plain pairs that share a name all stay, in the order that they had.",
            [
                "b=1&a=«1→3»&a=2",
                "b=2&a=3&«c→b»=1",
                "b=1&a=1&«c→b»=2",
                "b=1&a=1&«c→b»=1",
            ],
            {
                "This sorts a repeated name's values too, and their order can matter.": (
                    lambda query: "&".join(sorted(query.split("&"), key=lambda p: p.split("=")))
                ),
            },
        ),
        Rule(
            "A pair with a blank value, such as `a=`, stays.",
            ["b=1&a=«2→»", "b=«1→»&a=2"],
            {
                "This drops a pair with a blank value, as `parse_qsl` does unless told otherwise.": (
                    lambda query: without_pairs(sort_query(query), "^[^=]*=?$")
                ),
            },
        ),
        Rule(
            "Each pair stays exactly as written.",
            [
                "b=1&a«=→»",
                "b=1&a=«b→B»",
                "b=1&a=«%7e»1",
                UNSORTED.having(f.EQUALS_IN_VALUE, f.SEMICOLON_IN_QUERY, f.SPACE_IN_VALUE),
                UNSORTED.having(f.ESCAPED_DELIMITER_IN_QUERY, f.ESCAPED_PERCENT_IN_QUERY),
                UNSORTED.having(f.UTF8_IN_QUERY, f.GBK_IN_QUERY, f.QUESTION_MARK_IN_QUERY),
                UNSORTED.having(f.PATH_IN_QUERY, f.URL_IN_QUERY),
            ],
            {
                "This respells the pairs, as decoding and re-encoding them does.": (
                    lambda query: reencoded(sort_query(query))
                ),
            },
        ),
        Rule(
            "Whole names, up to the first `=` if there is one, are compared as Python compares strings.",
            [
                "a«b→1»=x&a=y",
                "a=1&«b→B»=2",
                "a«1→9»=x&a10=y",
                "«b→a»c=1&ab=2",
                "ab=1&«b→a»c",
                "«b→a»c&ab",
                Twins("a=3&a=2&b=1=", "a=3=&a=2=&b=1"),
            ],
            {
                "This ignores case, but `B` and `b` are different names, and Python puts capitals first.": (
                    lambda query: "&".join(
                        sorted(query.split("&"), key=lambda pair: pair.partition("=")[0].lower())
                    )
                ),
            },
        ),
        Rule("An empty query stays empty.", ["«a=1→»"]),
    ],
    hints=[
        Hint("Do not parse at all: split at `&`, sort, and join.", rules=[1, 3, 4, 6]),
        Hint(
            "`sorted` keeps the order of items whose `key` is equal. Make the key the name alone.",
            rules=[2, 5],
        ),
    ],
    at_work="urlkit.dedupe_key(url) sorts the query for you, to compare URLs.",
    buggy=popular_recipe,
)
