"""Exercises of 09_safe_links."""

import re
from collections.abc import Callable
from urllib.parse import SplitResult, urljoin, urlsplit

from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule
from urlkit.course.cases.stock import Stock, components_of
from urlkit.course.challenge import Challenge
from urlkit.course.exercise import Exercise
from urlkit.course.lessons.destinations import browser_host


def in_domain(host: str, domain: str) -> bool:
    host = host.lower()
    # The dot makes the match start at a label's edge.
    return host == domain or host.endswith("." + domain)


def by_suffix(host: str, domain: str) -> bool:
    return host.endswith(domain)


def host_of(url: str) -> str:
    return components_of(url)["host"] or ""


HOSTS = Stock(
    "http://shop.example/",
    case=lambda url: (host_of(url), "shop.example"),
    allows=lambda url: not host_of(url).endswith("."),
)

IN_DOMAIN = Exercise(
    in_domain,
    task="""
    This should return `True` if the host is the domain itself or one of its subdomains, and `False`
    otherwise. The domain is in lower case, but the host may not be. Neither ends in a dot.
    """,
    examples=[("img.shop.example", "shop.example"), ("notshop.example", "shop.example")],
    stock=[HOSTS],
    rules=[
        Rule(
            "A subdomain gives `True`, and an unrelated host gives `False`.",
            [
                ("b.a.example", "a.example"),
                ("example.org", "a.example"),
                ("b.c.example", "a.example"),
                ("www.example.org", "example.org"),
            ],
        ),
        Rule(
            "The domain itself gives `True`.",
            [("«b.→»a.example", "a.example"), ("«www.→»example.org", "example.org")],
            {
                "This accepts subdomains but not the domain itself.": (
                    lambda host, domain: host.lower().endswith("." + domain)
                ),
            },
        ),
        Rule(
            "The host must end with the whole domain, character for character.",
            [
                ("a.example«.b»", "a.example"),
                ("b.a.example«.c»", "a.example"),
                ("b.a.example«s»", "a.example"),
                ("a.example«s»", "a.example"),
                ("«a.→»example", "a.example"),
                ("a«.→-»example", "a.example"),
                ("b.a«.→-»example", "a.example"),
                ("«b→a».co.example", "b.co.example"),
                HOSTS.having(f.IPV4_HOST, f.IPV6_HOST),
            ],
            {
                "This accepts a host that goes on after the domain. Names are owned from the right.": (
                    lambda host, domain: f".{domain}" in f".{host.lower()}"
                ),
                "This lets any character stand for the domain's dot, as a pattern does without `re.escape`.": (
                    lambda host, domain: bool(re.fullmatch(rf"(.+\.)?{domain}", host.lower()))
                ),
            },
        ),
        Rule(
            "In a subdomain, a dot comes just before the domain.",
            [
                ("b«.→»a.example", "a.example"),
                ("b«.»a.example", "a.example"),
                ("b«.→-»a.example", "a.example"),
                ("c.b«.→»a.example", "a.example"),
                ("B«.→»A.example", "a.example"),
                ("b.a.example«s→a.example»", "a.example"),
            ],
            {
                "This matches in the middle of a label. Anybody can register a longer name.": (
                    lambda host, domain: host.lower().endswith(domain)
                ),
            },
        ),
        Rule(
            "The host's case makes no difference.",
            [
                ("«a→A».example", "a.example"),
                ("b.«a→A».example", "a.example"),
                ("«b→B».a.example", "a.example"),
                ("«A→B».EXAMPLE", "a.example"),  # so that always saying True does not keep the rule
                HOSTS.having(f.HOST_IN_CAPITALS, f.SUBDOMAIN_IN_CAPITALS),
            ],
            {
                "This minds case, and hosts do not.": (
                    lambda host, domain: f".{host}".endswith(f".{domain}")
                ),
                "This ignores case in a subdomain but not in the domain itself. Lower-case the host first.": (
                    lambda host, domain: host == domain or host.lower().endswith("." + domain)
                ),
            },
        ),
        Rule(
            "The host and the domain may have any number of labels, with any names.",
            [
                ("«c.»b.a.example", "a.example"),
                ("«b→b-1».a.example", "a.example"),
                ("«b→a.example».a.example", "a.example"),
                ("a.«b.»co.example", "«b.»co.example"),
                ("«b.»co.example", "«b.»co.example"),
                ("b.«a.→»example", "«a.→»example"),
                ("«www.»a.example", "«www.»a.example"),
                HOSTS.having(f.SUBDOMAIN),
            ],
        ),
    ],
    hints=[
        "What must stand just before the domain for the host to be a subdomain?",
        "Lower-case the host. Then there are two ways to pass: equal to the domain, or ending in a dot and the domain.",
    ],
    buggy=by_suffix,
)


def is_web_link(base: str, href: str) -> bool:
    # Join first, let the parser find the scheme, and name the schemes that are allowed.
    return urlsplit(urljoin(base, href.strip())).scheme in ("http", "https")


def scheme_of(base: str, href: str) -> str:
    return urlsplit(urljoin(base, href.strip())).scheme


def on_a_page(*hrefs: str) -> list[tuple[str, str]]:
    return [("http://h/", href) for href in hrefs]


def tail_of(url: str) -> str:
    """The path and all that follows it."""
    return re.sub("^[^:]+://[^/?#]*", "", url)


def has_local_tail(url: str) -> bool:
    return not tail_of(url).startswith("//")


OFTEN_BLOCKED = ("javascript", "data", "file", "ftp", "mailto", "tel", "blob")
ABSOLUTE = Stock("http://g/a", case=lambda url: ("http://h/", url))
RELATIVE = Stock("http://g/a", case=lambda url: ("http://h/", tail_of(url)), allows=has_local_tail)
BASE = Stock("http://h/", case=lambda url: (url, "a"), allows=re.compile("(?i)https?:").match)

IS_WEB_LINK = Exercise(
    is_web_link,
    task="""
    Return `True` if a link on the page `base` leads to an `http` or `https` URL, and `False`
    otherwise. The base is such a URL, and Python can parse every href here. As in a browser, spaces
    around the href and tabs and line breaks inside it do not count, and neither does the case of
    the scheme.
    """,
    examples=[("https://example.com/", "cart"), ("https://example.com/", "javascript:alert(1)")],
    stock=[ABSOLUTE],
    rules=[
        Rule(
            "An `http` or `https` link gives `True`, and a `javascript:` link gives `False`.",
            [*on_a_page("http://g/", "https://g/", "javascript:a"), ("https://h/", "http://g/")],
            {
                "This refuses `http` links. The task allows both schemes.": (
                    lambda base, href: scheme_of(base, href) == "https"
                ),
            },
        ),
        Rule(
            "A relative link takes the base's scheme, so it gives `True`.",
            [
                *on_a_page("«http://g/→»a", "«http://g→»/a", "«http:→»//g", "«http://g/→»../a"),
                *on_a_page("«http://g/→»?a", "«http://g/→»#a", "«http://g/→»"),
                ("https://h/", "«https://g/→»a"),
                BASE.having(f.OTHER_SCHEME, f.USER, f.PORT, f.NO_PATH, f.IPV6_HOST),
            ],
            {
                "This refuses every relative link. Join it to the base first, and then check.": (
                    lambda base, href: urlsplit(href.strip()).scheme in ("http", "https")
                ),
            },
        ),
        Rule(
            "Every other scheme gives `False`.",
            [
                *on_a_page("«http→ftp»://g/", "«http→file»://g/", "«http→javascript»://g/"),
                *on_a_page("«http→s3»://g/", "«http→git+ssh»://g/", "«http→a-b.c»://g/"),
                *on_a_page("«data:,»a", "«mailto:»a", "«tel:»1", "«x:»a"),
            ],
            {
                "This refuses some schemes and lets the rest through. Name the ones that you allow instead.": (
                    lambda base, href: scheme_of(base, href) not in OFTEN_BLOCKED
                ),
            },
        ),
        Rule(
            "The whole scheme must be `http` or `https`: having `http` somewhere is not enough.",
            [
                *on_a_page("http«x»://g/", "https«x»://g/", "«x»http://g/", "htt«p→»://g/"),
                *on_a_page("«git+»https://g/", "«blob:»http://g/", "«javascript:»http://g/"),
            ],
            {
                "This accepts any scheme that starts with `http`. Compare the whole scheme.": (
                    lambda base, href: scheme_of(base, href).startswith("http")
                ),
            },
        ),
        Rule(
            "The case of the scheme does not count.",
            [
                *on_a_page("«http→HTTP»://g/", "«https→Https»://g/", "«j→J»avascript:a"),
                BASE.having(f.SCHEME_IN_CAPITALS),
            ],
        ),
        Rule(
            "Spaces around the href do not count, and nor do tabs and line breaks inside it. Spaces inside it do.",
            [
                *on_a_page("my« »notes:1"),
                *on_a_page("« »javascript:a", "«  »tel:1", "« »https://g/", "http://g/« »", "« »a"),
                *on_a_page("java«\n»script:a", "java«\t»script:a", "java«\r»script:a"),
                *on_a_page("ht«\n»tps://g/", "ht«\t»tps://g/", "ht«\r»tps://g/", "tel«\r\n»:1"),
            ],
        ),
        Rule(
            "Only a scheme at the very start counts, and nothing else in the href matters.",
            [
                *on_a_page("a«/b:c»", "?a«=javascript:»", "#a«:b»", "«a→javascript».html"),
                *on_a_page("//g«:81»", "a«%3A»b"),
                ABSOLUTE.having(f.USER, f.HOST, f.PORT, f.PATH, f.QUERY, f.FRAGMENT),
                RELATIVE.having(f.COLON_OR_AT_IN_PATH, f.URL_IN_PATH, f.URL_IN_QUERY),
                RELATIVE.having(f.URL_IN_FRAGMENT),
            ],
        ),
    ],
    hints=[
        "A relative link has no scheme of its own, so join it first.",
        "Strip the href, and then ask `urlsplit` for the result's scheme. It handles case and line breaks.",
    ],
)


def looks_local(target: str) -> bool:
    return target.startswith("/") and not target.startswith("//")


def fool_looks_local() -> str:
    # A browser reads the backslash as a slash, and // starts a host.
    return "/\\other.example"


FOOL_LOOKS_LOCAL = Challenge(
    fool_looks_local,
    task="""
    The page `https://shop.example/login` sends its visitor on to any target that passes this check.
    Its author knew about `//other.example`.
    """,
    faulty=looks_local,
    conditions={
        "`looks_local` accepts it.": looks_local,
        "A browser that follows it goes to the host `other.example`.": (
            lambda target: browser_host(target) == "other.example"
        ),
    },
    observations={"looks_local says": looks_local, "A browser goes to": browser_host},
    hints=[
        "The check reads the text as it is. What does a browser change before it reads a link?",
        "A browser drops tabs, and takes one other character for a slash.",
    ],
)


def is_safe_redirect(target: str) -> bool:
    # Refuse the spellings that parsers disagree on, and only then trust a parser.
    if "\\" in target or "///" in target or " " in target or not target.isprintable():
        return False
    try:
        url = urlsplit(urljoin("https://shop.example/login", target))
    except ValueError:
        return False
    return url.scheme == "https" and url.hostname == "shop.example"


def is_oddly_spelled(target: str) -> bool:
    return bool(re.search(r"\\|///| ", target)) or not target.isprintable()


def redirect_check(
    is_odd: Callable[[str], bool] = is_oddly_spelled,
    has_scheme: Callable[[SplitResult], bool] = lambda url: url.scheme == "https",
    has_host: Callable[[SplitResult], bool] = lambda url: url.hostname == "shop.example",
    base: str = "https://shop.example/login",
) -> Callable[[str], bool]:
    """The solution, with one of its steps swapped for a mistaken one."""

    def check(target: str) -> bool:
        try:
            url = urlsplit(urljoin(base, target))
        except ValueError:
            return False
        return not is_odd(target) and has_scheme(url) and has_host(url)

    return check


def has_no_bad_port(url: str) -> bool:
    """Python splits a URL with a bad port and then refuses to read it, so the task leaves it open."""
    port = components_of(url)["port"] or "0"
    return port.isascii() and port.isdigit() and int(port) <= 65535


TARGETS = Stock("https://shop.example/a", allows=has_no_bad_port, malformed=True)
LOCAL_TARGETS = Stock("https://shop.example/a", case=tail_of, allows=has_local_tail)

IS_SAFE_REDIRECT = Exercise(
    is_safe_redirect,
    task=r"""
    The page `https://shop.example/login` is about to send the visitor on to `target`, which a
    stranger chose. Return `False` if the target contains a backslash, `///`, a space or a character
    that is not printable (such as a tab), or if Python cannot parse it. Otherwise return whether,
    once joined to that page, it is an `https` URL whose host is exactly `shop.example`, in any case
    and on any port.
    """,
    examples=["/cart", "//other.example/", "https://other.example\\@shop.example/"],
    stock=[TARGETS],
    rules=[
        Rule(
            "An `https` URL on `shop.example` gives `True`, and one on another site gives `False`.",
            ["https://shop.example/a", "https://a.example/a", "https://example.org/a"],
            {
                "This accepts an `https` URL on another site. The scheme and the host must both be right.": (
                    lambda target: (
                        redirect_check(has_host=lambda url: True)(target)
                        or redirect_check(has_scheme=lambda url: True)(target)
                    )
                ),
                "This refuses a full URL on `shop.example`. Its `//` is allowed, unlike `///`.": (
                    lambda target: "//" not in target and is_safe_redirect(target)
                ),
            },
        ),
        Rule(
            "A relative target is judged by where it leads once it is joined to the page.",
            [
                "«https://shop.example→»/a",
                "«https://shop.example/→»a",
                "«https://shop.example/→»../a",
                "«https://shop.example/→»?a",
                "«https://shop.example/→»#a",
                "«https://shop.example/→»",
                "«https:→»//shop.example/",
                "/«/»a.example",
            ],
            {
                "This refuses every relative target. Join it to the page first, and then check.": (
                    redirect_check(base="")
                ),
                "This takes whatever starts with `/` for local, but `//` starts a host.": (
                    lambda target: is_safe_redirect(re.sub("^//(?!/)", "/", target))
                ),
            },
        ),
        Rule(
            "The scheme must be `https`, in any case.",
            [
                "«https→javascript»://shop.example/",
                "https«x»://shop.example/",
                "«javascript:»a",
                TARGETS.having(f.SCHEME),
            ],
            {
                "This checks the host but not the scheme.": redirect_check(
                    has_scheme=lambda url: True
                ),
                "This allows `http` too. The task allows only `https`.": redirect_check(
                    has_scheme=lambda url: url.scheme in ("http", "https")
                ),
            },
        ),
        Rule(
            "The host must be exactly `shop.example`. That name anywhere else is not enough.",
            [
                "https://shop.example«.a»/",
                "https://shop.example«@a»/",
                "https://shop.example:1«@a»/",
                "https://«a»shop.example/",
                "https://«a.→»shop.example/",
                "https://shop«.→-»example/",
                "https://«shop.→»example/",
                "//shop.example«.a»/",
                "//shop.example«@a»/",
                TARGETS.having(f.HOST, f.HOST_AS_USER, f.HOST_IN_PATH),
                TARGETS.having(f.HOST_IN_QUERY, f.HOST_IN_FRAGMENT),
            ],
            {
                "This accepts a host that only starts with `shop.example`. Compare with `==`.": (
                    redirect_check(
                        has_host=lambda url: str(url.hostname).startswith("shop.example")
                    )
                ),
                "This accepts a host that only ends with `shop.example`. Compare with `==`.": (
                    redirect_check(has_host=lambda url: str(url.hostname).endswith("shop.example"))
                ),
                "This accepts subdomains. The task allows only `shop.example` itself.": (
                    redirect_check(
                        has_host=lambda url: in_domain(str(url.hostname), "shop.example")
                    )
                ),
                "This takes what precedes the authority's first `:` for the host. Use `.hostname`.": (
                    redirect_check(
                        has_host=lambda url: url.netloc.lower().split(":")[0] == "shop.example"
                    )
                ),
            },
        ),
        Rule(
            "The host may be in any case, on any port, and after a user name.",
            [
                "//«shop→SHOP».example/",
                "//shop.example«:81»/",
                "https://«shop→SHOP».example:81/",
                "https://«a:b@»shop.example:81/",
                TARGETS.having(f.HOST_IN_CAPITALS, f.PORT, f.USER),
            ],
            {
                "This wants the whole authority to be `shop.example`. Compare `.hostname` instead.": (
                    redirect_check(has_host=lambda url: url.netloc == "shop.example")
                ),
            },
        ),
        Rule(
            "A backslash, `///`, a space or an unprintable character anywhere gives `False`.",
            [
                "/«\\»a.example",
                "/«//»a.example",
                "/«\t//»a.example",
                "/a/«//»b",
                "/a?«///»",
                "/a« »b",
                "« »/a",
                "/a« »",
                "/a«\t»b",
                "/a«\n»",
                "/a«\\»/../b",
                "https://shop.example/a/«//»b",
                TARGETS.having(f.BACKSLASH_IN_AUTHORITY, f.BACKSLASH_IN_PATH, f.BACKSLASH_IN_QUERY),
                TARGETS.having(f.BACKSLASH_IN_FRAGMENT, f.RAW_SPACE, f.CONTROL_CHARACTER),
                TARGETS.having(f.INVISIBLE_CHARACTER),
            ],
            {
                "This lets the forbidden spellings through. Look for them in the raw text, before joining.": (
                    redirect_check(is_odd=lambda target: False)
                ),
                "This lets a space through. A space is printable, so it needs a test of its own.": (
                    redirect_check(is_odd=lambda target: is_oddly_spelled(target.replace(" ", "x")))
                ),
                "This lets unprintable characters through. A browser drops a tab, which can make `///`.": (
                    redirect_check(is_odd=lambda target: bool(re.search(r"\\|///| ", target)))
                ),
            },
        ),
        Rule(
            "A target that Python cannot parse gives `False`.",
            [
                "//«[»shop.example",
                "https://shop.example«]»/",
                "https://a«[»@shop.example/",
                TARGETS.having(f.UNCLOSED_BRACKET),
            ],
            {
                "This lets `ValueError` out. Both `urljoin` and `urlsplit` can raise it.": (
                    lambda target: bool(urlsplit(target)) and is_safe_redirect(target)
                ),
            },
        ),
        Rule(
            "Nothing else in the path, the query or the fragment makes a target unsafe.",
            [
                "/a?b«[]»=1",
                "/«%2F»a.example",
                "/«shop→other».example",
                TARGETS.having(f.PATH, f.QUERY, f.FRAGMENT),
                LOCAL_TARGETS.having(f.COLON_OR_AT_IN_PATH, f.URL_IN_PATH, f.URL_IN_QUERY),
            ],
        ),
    ],
    hints=[
        "Deal with the forbidden spellings first, on the raw text. `target.isprintable()` helps.",
        "Then `urljoin` and `urlsplit`, inside `try`, and compare `.scheme` and `.hostname` with `==`.",
    ],
)
