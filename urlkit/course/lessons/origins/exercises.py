"""Exercises of 13_origins."""

import re
from collections.abc import Callable, Iterable
from ipaddress import ip_address, ip_network
from urllib.parse import urljoin, urlsplit

from urlkit import parse
from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule, Twins
from urlkit.course.cases.stock import Stock, components_of
from urlkit.course.challenge import Challenge
from urlkit.course.exercise import Exercise, Hint
from urlkit.course.lessons.origins.landing import browser_address, browser_page


def origin_triple(url: str) -> tuple[str, str | None, int]:
    # parse refuses a broken URL without quoting it. urlsplit's errors can quote a password.
    if parse(url).scheme not in ("http", "https") or not parse(url).host or url != url.strip():
        raise ValueError("This takes an http or https URL with a host, and no blanks around it.")
    parts = urlsplit(url)
    default = 443 if parts.scheme == "https" else 80
    return parts.scheme, parts.hostname, default if parts.port is None else parts.port


def with_host(host: Callable[[str], str]) -> Callable[[str], object]:
    """The solution, with a mistaken way to get the host from the authority."""
    return lambda url: (urlsplit(url).scheme, host(urlsplit(url).netloc), origin_triple(url)[2])


def with_port(port: Callable[[int | None], object]) -> Callable[[str], object]:
    """The solution, with a mistaken way to get the port from the written one."""
    return lambda url: (*origin_triple(url)[:2], port(urlsplit(url).port))


def has_plain_host(url: str) -> bool:
    """The tasks do not say what becomes of an escape, a zone id or a final dot."""
    host = components_of(url)["host"] or ""
    return "%" not in host and not host.endswith(".")


WEB_URLS = Stock(
    "https://a.example:443/a",
    allows=lambda url: url.lower().startswith(("http:", "https:")) and has_plain_host(url),
)

ORIGIN_TRIPLE = Exercise(
    origin_triple,
    task="""
    Return the origin of an `http` or `https` URL, as a tuple of its scheme, its host and its port.

    - The scheme and the host are in lower case.
    - An IPv6 host loses its brackets, and is not respelled in any other way.
    - The port is an `int`: the one that is written, even if that is 0, or else the scheme's default.
    """,
    examples=["https://shop.example:8443/cart", "http://Shop.example/help?q=tea"],
    stock=[WEB_URLS],
    rules=[
        Rule(
            "The result has a scheme, a host and a port, in that order, and the port is an `int`.",
            ["https://a.example:443/", "http://b.example:80/"],
            {"This gives the port as text.": with_port(str)},
        ),
        Rule(
            "With no port written, it is 80 for `http` and 443 for `https`, in capitals or not.",
            [
                "http://a.example«:80→»/",
                "HTTPS://a.example«:443→»/",
                WEB_URLS.having(f.NO_PORT, f.EMPTY_PORT),
            ],
            {
                "This gives `None` for a missing port. Fill in the scheme's default.": (
                    with_port(lambda port: port)
                ),
                "This takes 80 for every missing port, but the default of `https` is 443.": (
                    with_port(lambda port: 80 if port is None else port)
                ),
            },
        ),
        Rule(
            "A written port is kept, even if it is 0 or another scheme's default.",
            [*(f"http://a.example:«80→{port}»/" for port in (81, 443, 0)), WEB_URLS.having(f.PORT)],
            {
                "This takes port 0 for a missing port. 0 is falsy, so test with `is None`.": (
                    lambda url: origin_triple(url.replace(":0/", "/"))
                ),
            },
        ),
        Rule(
            "The scheme and the host are in lower case.",
            [
                "«https→HTTPS»://a.example:443/",
                "«http→HTTP»://a.example:80/",
                WEB_URLS.having(f.HOST_IN_CAPITALS, f.SUBDOMAIN_IN_CAPITALS, f.IPV6_IN_CAPITALS),
            ],
        ),
        Rule(
            "The host comes back whole, without brackets or a port.",
            ["https://[2001:db8:«0:0:0:0:0»:1]:443/", WEB_URLS.having(f.HOST)],
            {
                "This leaves the port in the host, as `.netloc` does.": with_host(str),
                "This cuts the host at its first colon, but an IPv6 address has colons of its own. Use `.hostname`.": (
                    with_host(lambda netloc: netloc.rpartition("@")[2].split(":")[0].lower())
                ),
            },
        ),
        Rule(
            "The user, the path, the query and the fragment make no difference.",
            [WEB_URLS.having(f.USER, f.PATH, f.QUERY, f.FRAGMENT)],
        ),
    ],
    hints=[
        Hint(
            "`urlsplit` gives you `.scheme`, `.hostname` and `.port`, and two of them need no more work.",
            rules=[1, 4, 5, 6],
        ),
        Hint(
            "`.port` is `None` when no port is written. Then choose 443 or 80 by the scheme.",
            rules=[2, 3],
        ),
    ],
    at_work="urlkit.parse(url).origin",
)


def site_domain(host: str, suffixes: list[str]) -> str | None:
    if host != host.lower() or "" in host.split(".") or host.split(".")[-1] not in suffixes:
        raise ValueError("This takes a lower-case host whose last label is one of the suffixes.")
    if host in suffixes:
        return None
    # Drop labels from the left, so that the first suffix found is the longest.
    rest = host.partition(".")[2]
    while rest not in suffixes:
        host, rest = rest, rest.partition(".")[2]
    return host


def last_two_labels(host: str, suffixes: list[str]) -> str | None:
    return ".".join(host.split(".")[-2:])


def by_suffix(choose: Callable[[str, list[str]], str]) -> Callable[[str, list[str]], str | None]:
    """The solution, with a mistaken way to choose the suffix."""

    def domain(host: str, suffixes: list[str]) -> str | None:
        length = choose(host, suffixes).count(".") + 2
        return None if host in suffixes else ".".join(host.split(".")[-length:])

    return domain


def matching(host: str, suffixes: list[str]) -> list[str]:
    return [suffix for suffix in suffixes if f".{host}".endswith(f".{suffix}")]


LONG_FIRST = ["co.example", "example"]
SHORT_FIRST = ["example", "co.example"]
THREE_DEEP = ["eu.co.example", "co.example", "example"]

SITE_DOMAIN = Exercise(
    site_domain,
    task="""
    This should return the host's registrable domain: its suffix, together with the one label before it.

    - Its suffix is the longest of the `suffixes` that it ends with, in whole labels.
    - If the host is itself one of the suffixes, the result is `None`.
    - The list is in no special order, and one of its suffixes always matches.
    """,
    examples=[
        ("www.shop.example", SHORT_FIRST),
        ("www.tea.co.example", SHORT_FIRST),
        ("co.example", SHORT_FIRST),
    ],
    rules=[
        Rule(
            "If each suffix is one label, the result is the host's suffix and the one label before it.",
            [
                ("b.example", ["example"]),
                ("«www.»a.example", ["example"]),
                ("«c.b.»a.example", ["example"]),
                ("example.org", ["com", "org"]),
            ],
        ),
        Rule(
            "The longest suffix that matches counts, however many labels it has and wherever it is in the list.",
            [
                ("a.«b→co».example", LONG_FIRST),
                ("www.a.«b→co».example", LONG_FIRST),
                ("c.b.a.«b→co».example", LONG_FIRST),
                ("www.a.eu.«b→co».example", THREE_DEEP),
                ("www.a.«b→pages».example.org", ["pages.example.org", "org"]),
                Twins(("a.co.example", LONG_FIRST), ("a.co.example", SHORT_FIRST)),
                Twins(("a.eu.co.example", THREE_DEEP), ("a.eu.co.example", THREE_DEEP[::-1])),
                Twins(
                    ("a.eu.co.example", THREE_DEEP),
                    ("a.eu.co.example", ["co.example", "eu.co.example", "example"]),
                ),
            ],
            {
                "This takes the first suffix that matches. A later one may be longer.": (
                    by_suffix(lambda host, suffixes: matching(host, suffixes)[0])
                ),
                "This takes the last suffix that matches. An earlier one may be longer.": (
                    by_suffix(lambda host, suffixes: matching(host, suffixes)[-1])
                ),
                "This takes the matching suffix that is last in the alphabet, as `max` does without `key=len`.": (
                    by_suffix(lambda host, suffixes: max(matching(host, suffixes)))
                ),
            },
        ),
        Rule(
            "A suffix matches only whole labels, at the end of the host.",
            [
                ("www.«tea→taco».example", LONG_FIRST),
                ("«tea→taco».example", LONG_FIRST),
                ("www.«b→co».example.a.example", LONG_FIRST),
                ("www.«b→a».example.a.example", LONG_FIRST),
                ("«a→co».co.example", LONG_FIRST),
                ("www.«tea→examples».example", LONG_FIRST),
                ("www.«a→example».com", ["example", "com"]),
            ],
            {
                "This matches a suffix in the middle of a label. A dot must come before it.": (
                    by_suffix(lambda host, suffixes: max(filter(host.endswith, suffixes), key=len))
                ),
            },
        ),
        Rule(
            "A host that is itself a suffix gives `None`.",
            [
                ("«a.→»example", ["example"]),
                ("«a.→»co.example", LONG_FIRST),
                ("«a.→»co.example", SHORT_FIRST),
                ("«a.→»eu.co.example", THREE_DEEP),
            ],
            {
                "This returns the suffix itself, but with no label before it there is no registrable domain.": (
                    lambda host, suffixes: site_domain(host, suffixes) or host
                ),
            },
        ),
    ],
    hints=[
        Hint(
            "Deal with a host that is in the list first. Then look for the longest ending that is in the list.",
            rules=[2, 4],
        ),
        Hint(
            'With `labels = host.split(".")`, try `".".join(labels[i:])` for `i` = 1, 2 and so on. At the first match, the result starts one label earlier.',
            rules=[1, 2, 3],
        ),
    ],
    at_work="publicsuffixlist.PublicSuffixList().privatesuffix(host)",
    buggy=last_two_labels,
)


def is_allowed_callback(uri: str) -> bool:
    return uri.startswith("https://app.example/oauth/") and ".." not in uri and "%2e" not in uri


def fool_allowed_callback() -> str:
    # An escape means the same in capitals, and a browser counts this one as a dot.
    return "https://app.example/oauth/%2E%2E/forum"


FOOL_ALLOWED_CALLBACK = Challenge(
    fool_allowed_callback,
    task="""
    A login service sends the visitor, with a secret code, to any `redirect_uri` that passes this
    check. Its author knew about `..` and `%2e`. The app also has a forum, which would leak the code.
    """,
    faulty=is_allowed_callback,
    conditions={
        "`is_allowed_callback` accepts it.": is_allowed_callback,
        "A browser that follows it goes to `https://app.example/forum`, or to a page below that.": (
            lambda uri: f"{browser_page(uri)}/".startswith("https://app.example/forum/")
        ),
    },
    observations={
        "is_allowed_callback says": is_allowed_callback,
        "Its page, normalised": browser_page,
    },
    hints=[
        "You need a segment that a browser takes for `..`, and that contains neither of the two forbidden texts.",
        "`in` minds the case of letters. Does a percent-escape?",
    ],
    at_work="compare the whole URI with a registered one, using ==.",
)


def looks_outside(url: str) -> bool:
    host = parse(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return True  # it is not an address, so it must be a name
    return address not in ip_network("10.0.0.0/8")


def fool_looks_outside() -> str:
    # The last number fills all the remaining bytes, and ip_address does not know this spelling.
    return "http://10.5/"


FOOL_LOOKS_OUTSIDE = Challenge(
    fool_looks_outside,
    task="""
    A server fetches any URL that passes this check, with a client that reads URLs as a browser
    does. Its admin page is at `10.0.0.5`. In this exercise no name resolves to that address and no
    page redirects to it, so your URL must spell it.
    """,
    faulty=looks_outside,
    conditions={
        "`looks_outside` accepts it.": looks_outside,
        "It is an `http` or `https` URL that leads to the address `10.0.0.5`.": (
            lambda url: browser_address(url) == "10.0.0.5"
        ),
    },
    observations={"looks_outside says": looks_outside, "The IPv4 address": browser_address},
    hints=[
        "Which spellings of an address does `ip_address` refuse, or take for IPv6?",
        "The lesson spells `127.0.0.1` in several ways. Do the same for `10.0.0.5`.",
    ],
    at_work="name the hosts that you allow, with urlkit.AllowList.",
)

Dns = dict[str, list[str]]
Redirects = dict[str, str]


def is_inside(text: str) -> bool:
    address = ip_address(text)
    if address.version == 6:
        address = address.ipv4_mapped or address.sixtofour or address
    return not address.is_global or address.is_multicast or address.is_reserved


def safe_final_url(url: str, dns: dict[str, list[str]], redirects: dict[str, str]) -> str | None:
    for _ in range(4):  # the first URL, and three redirects
        if parse(url).text != url or "\\" in url:
            raise ValueError("A client may find another host in this URL than urlsplit does.")
        parts = urlsplit(url)
        addresses = dns.get(parts.hostname or "")
        if parts.scheme not in ("http", "https") or not addresses:
            return None
        if any(is_inside(address) for address in addresses):
            return None
        location = redirects.get(url, redirects.get(url.partition("#")[0]))  # no fragment is sent
        if location is None:
            return url  # connect to one of these addresses, and do not look the name up again
        url = urljoin(url, location)
    return None


def follower(
    inside: Callable[[str], bool] = is_inside,
    addresses: Callable[[list[str]], list[str]] = list,
    checked: Callable[[list[str]], Iterable[str]] = list,
    join: Callable[[str, str], str] = urljoin,
    has_scheme: Callable[[str], bool] = lambda scheme: scheme in ("http", "https"),
    limit: int = 3,
) -> Callable[[str, Dns, Redirects], str | None]:
    """The solution, with one of its steps swapped for a mistaken one."""

    def follow(url: str, dns: Dns, redirects: Redirects) -> str | None:
        way = [url]
        while way[-1] in redirects and len(way) <= limit:
            way.append(join(way[-1], redirects[way[-1]]))
        for parts in map(urlsplit, checked(way)):
            found = addresses(dns.get(parts.hostname or "", []))
            if not has_scheme(parts.scheme) or not found or any(map(inside, found)):
                return None
        return None if way[-1] in redirects else way[-1]

    return follow


# The example addresses are not public, so a careful answer would refuse them. Nothing is fetched.
A, B = "http://a.example/", "http://b.example/"
ONLY_A = {"a.example": ["11.0.0.1"]}
BOTH = ONLY_A | {"b.example": ["11.0.0.2"]}
B_INSIDE = ONLY_A | {"b.example": ["10.0.0.5"]}
INSIDE = ["10.0.0.0", "10.255.255.255", "127.0.0.1", "127.255.255.255", "::1"]
OUTSIDE = ["11.0.0.0", "100.0.0.1", "126.255.255.255", "2600::1"]
FETCHED = Stock(
    A + "a",
    case=lambda url: (url, ONLY_A, {}),
    allows=has_plain_host,
    may_refuse=re.compile(r"(?i)@a\.example|a\.example:").search,  # a user name, or a port
)


def at(*addresses: str) -> tuple[str, Dns, Redirects]:
    return A, {"a.example": [*addresses]}, {}


def chain(length: int) -> tuple[str, Dns, Redirects]:
    return f"{A}0", ONLY_A, {f"{A}{step}": f"{A}{step + 1}" for step in range(length)}


SAFE_FINAL_URL = Exercise(
    safe_final_url,
    task="""
    Your server is about to fetch a stranger's URL: follow its redirects, and return the URL at which
    they end, or `None` if that is not safe.

    - `redirects` gives the `Location` of each URL that redirects. It may be relative.
    - `dns` gives one or more addresses for each host that it knows, by its lower-case name.
    - Return `None` if it takes more than three redirects.
    - Check every URL on the way, including the first and the last. Return `None` if its scheme is
      not `http` or `https`, if its host is not in `dns`, or if any of its host's addresses is inside.
    - Inside are at least `10.0.0.0/8`, `127.0.0.0/8` and `::1/128`. You may refuse any other address
      that is not public.
    - An IPv4-mapped address is inside if the IPv4 address that it holds is.
    """,
    examples=[(A, ONLY_A, {A: "/new"}), at("10.0.0.5")],
    stock=[FETCHED],
    rules=[
        Rule(
            "A plain URL with no redirect, on a host at an outside address, is returned as it is.",
            [Twins(at("10.0.0.5"), at("11.0.0.1")), (B, BOTH, {})],
        ),
        Rule(
            "An address in `10.0.0.0/8`, `127.0.0.0/8` or `::1/128` gives `None`, and a public one passes.",
            [at(f"«11.0.0.1→{address}»") for address in INSIDE + OUTSIDE],
            {
                "This takes only `127.0.0.1` for this computer, but all of `127.0.0.0/8` is.": (
                    follower(inside=lambda text: text != "127.255.255.255" and is_inside(text))
                ),
            },
        ),
        Rule(
            "A URL passes only if it is `http` or `https` and its host is in `dns`. Both may be in capitals.",
            [
                ("http://«a→b».example/", ONLY_A, {}),
                ("http://«a.example→2130706433»/", ONLY_A, {}),
                FETCHED.having(f.SCHEME, f.HOST, f.USER),
            ],
            {
                "This lets other schemes through. Name the two that you allow.": (
                    follower(has_scheme=lambda scheme: True)
                ),
            },
        ),
        Rule(
            "A host with several addresses passes only if all of them are outside.",
            [
                Twins(at("10.0.0.5"), at("11.0.0.1", "10.0.0.5")),
                Twins(at("10.0.0.5"), at("10.0.0.5", "11.0.0.1")),
                Twins(at("11.0.0.1"), at("11.0.0.1", "11.0.0.2")),
                Twins(at("::1"), at("11.0.0.1", "::1", "11.0.0.2")),
            ],
            {
                "This checks only a host's first address, and a client may use any of them.": (
                    follower(addresses=lambda found: found[:1])
                ),
            },
        ),
        Rule(
            "An IPv4-mapped address that holds an inside address gives `None`.",
            [
                *map(at, ["«::ffff:»10.0.0.5", "«::ffff:»127.0.0.1", "«10.0.0.5→::ffff:a00:5»"]),
                at("«10.0.0.5→11.0.0.1»"),  # so that always saying None does not keep the rule
            ],
            {
                "This takes a mapped address for an outside one. Test its `.ipv4_mapped` instead.": (
                    follower(inside=lambda text: "ffff" not in text and is_inside(text))
                ),
            },
        ),
        Rule(
            "One or two redirects are followed to their end, and each `Location` is joined to the URL that gave it.",
            [
                Twins((A, BOTH, {}), (A, BOTH, {A: B})),
                Twins((A, BOTH, {}), (A, BOTH, {B: A})),
                Twins(chain(1), chain(2)),
                (A, BOTH, {A: "«http://a.example→»/x"}),
                (A, BOTH, {A: "«http:→»//b.example/"}),
                (A, BOTH, {A: B + "x/y", B + "x/y": "«http://b.example/x/→»z"}),
            ],
            {
                "This takes a `Location` for a whole URL, but it may be relative. Use `urljoin`.": (
                    follower(join=lambda url, location: location)
                ),
            },
        ),
        Rule(
            "Every URL on the way gets the same checks, from the first to the last.",
            [
                Twins((B, B_INSIDE, {}), (A, B_INSIDE, {A: B})),
                Twins((B, B_INSIDE, {}), (B, B_INSIDE, {B: A})),
                Twins((B, B_INSIDE, {}), (A, B_INSIDE, {A: B, B: A + "x"})),
                Twins(("ftp://b.example/", BOTH, {}), (A, BOTH, {A: "ftp://b.example/"})),
                Twins((B, ONLY_A, {}), (A, ONLY_A, {A: B})),
            ],
            {
                "This checks only the first URL, and a redirect can lead anywhere.": (
                    follower(checked=lambda way: way[:1])
                ),
                "This checks only the last URL. By then the earlier ones have been fetched.": (
                    follower(checked=lambda way: way[-1:])
                ),
            },
        ),
        Rule(
            "Three redirects are allowed, and any more give `None`.",
            [
                *(Twins(chain(2), chain(length)) for length in (1, 3, 4, 5)),
                Twins((A, BOTH, {A: B}), (A, BOTH, {A: B, B: A})),
            ],
            {
                "This gives up after two redirects. Three redirects make four URLs.": (
                    follower(limit=2)
                ),
                "This follows a fourth redirect.": follower(limit=4),
            },
        ),
    ],
    hints=[
        Hint(
            "Start with a helper that says whether one address is inside. The lesson's `is_inside` needs only another list of ranges.",
            rules=[2, 4, 5],
        ),
        Hint(
            "Loop at most four times. Check the URL, return it if it is not in `redirects`, and otherwise move on to `urljoin(url, redirects[url])`.",
            rules=[1, 3, 6, 7, 8],
        ),
    ],
    at_work="check each URL with urlkit.AllowList, and fetch through a proxy that blocks the inside.",
)
