"""Exercises of 09_safe_links."""

import re
from collections.abc import Callable
from urllib.parse import SplitResult, urljoin, urlsplit

from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule
from urlkit.course.cases.stock import Stock, components_of
from urlkit.course.challenge import Challenge
from urlkit.course.exercise import Exercise, Hint
from urlkit.course.lessons.destinations import browser_host


def in_domain(host: str, domain: str) -> bool:
    if not re.fullmatch(r"[\w.%-]*[\w-]|\[.*\]", host):
        raise ValueError("This takes a host alone, with no port and no final dot.")
    if not re.fullmatch(r"[\w.-]*\w", domain) or domain != domain.lower() or domain[0] == ".":
        raise ValueError("The domain must be a name in lower case, with no dot at either end.")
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
    otherwise.

    - The domain is in lower case, but the host may not be.
    """,
    examples=[("img.shop.example", "shop.example"), ("notshop.example", "shop.example")],
    stock=[HOSTS],
    rules=[
        Rule(
            "A plain subdomain, such as `b.a.example` of `a.example`, gives `True`, and an unrelated host `False`.",
            [
                ("b.«c→a».example", "a.example"),
                ("b.«a→c».example", "a.example"),
                ("example.org", "a.example"),
                ("www.example.org", "example.org"),
            ],
        ),
        Rule(
            "A host that is written just like the domain gives `True`.",
            [("«b.→»a.example", "a.example"), ("«www.→»example.org", "example.org")],
            {
                "This refuses the domain itself.": (
                    lambda host, domain: host.lower().endswith("." + domain)
                ),
            },
        ),
        Rule(
            "A host that does not end with the whole domain, dots and all, gives `False`.",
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
            "A longer host gives `True` only if a dot comes just before the domain.",
            [
                ("b«.→»a.example", "a.example"),
                (
                    "«b→c».a.example",
                    "a.example",
                ),  # so that always saying False does not keep the rule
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
                ("«A→a».example", "a.example"),
                ("«b→B».example", "a.example"),  # so that always saying True does not keep the rule
                HOSTS.having(f.HOST_IN_CAPITALS, f.SUBDOMAIN_IN_CAPITALS),
            ],
            {
                "This refuses a host with capitals in its domain. Case does not matter in a host.": (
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
            ],
        ),
    ],
    hints=[
        Hint(
            "What must stand just before the domain for the host to be a subdomain?", rules=[3, 4]
        ),
        Hint(
            "Lower-case the host. Then there are two ways to pass: equal to the domain, or ending in a dot and the domain.",
            rules=[1, 2, 3, 4, 5, 6],
        ),
    ],
    at_work="urlkit.AllowList([domain], subdomains=True).check(url), and use its .url.",
    buggy=by_suffix,
)


def is_web_link(base: str, href: str) -> bool:
    if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", href):
        raise ValueError("The link has a control character.")
    # Join first, let the parser find the scheme, and name the schemes that are allowed.
    return urlsplit(urljoin(base, href.strip())).scheme in ("http", "https")


def scheme_of(base: str, href: str) -> str:
    return urlsplit(urljoin(base, href.strip())).scheme


def on_a_page(*hrefs: str) -> list[tuple[str, str]]:
    return [("https://h/", href) for href in hrefs]


def tail_of(url: str) -> str:
    """The path and all that follows it."""
    return re.sub("^[^:]+://[^/?#]*", "", url)


def has_user(url: str) -> bool:
    return components_of(url)["userinfo"] is not None


def has_local_tail(url: str) -> bool:
    return not tail_of(url).startswith("//")


OFTEN_BLOCKED = ("javascript", "data", "file", "ftp", "mailto", "tel", "blob")
ABSOLUTE = Stock("https://g/a", case=lambda url: ("https://h/", url), may_refuse=has_user)
RELATIVE = Stock("http://g/a", case=lambda url: ("https://h/", tail_of(url)), allows=has_local_tail)
BASE = Stock("https://h/", case=lambda url: (url, "a"), allows=re.compile("(?i)https?:").match)

IS_WEB_LINK = Exercise(
    is_web_link,
    task="""
    Return `True` if a link on the web page `base` leads to an `http` or `https` URL, and `False`
    otherwise.

    - As in a browser, ignore spaces around the href, and tabs and line breaks inside it.
    - The scheme may be in capitals.
    """,
    examples=[("https://example.com/", "cart"), ("https://example.com/", "javascript:alert(1)")],
    stock=[ABSOLUTE],
    rules=[
        Rule(
            "A plain `http://` or `https://` link gives `True`, and `javascript:a` gives `False`.",
            [
                *on_a_page("«https→http»://g/", "«http→https»://g/", "«https://g/→javascript:a»"),
                ("«https→http»://h/", "https://g/"),
            ],
            {
                "This refuses `http` links. The task allows both schemes.": (
                    lambda base, href: scheme_of(base, href) == "https"
                ),
            },
        ),
        Rule(
            "A plain relative link takes the base's scheme, so it gives `True`.",
            [
                *on_a_page("«https://g/→»a", "«https://g→»/a", "«https:→»//g", "«https://g/→»../a"),
                *on_a_page("«https://g/→»?a", "«https://g/→»#a", "«https://g/→»"),
                ("http://h/", "«http://g/→»a"),
                BASE.having(f.USER, f.PORT, f.NO_PATH, f.IPV6_HOST),
            ],
            {
                "This refuses every relative link. Join it to the base first, and then check.": (
                    lambda base, href: urlsplit(href.strip()).scheme in ("http", "https")
                ),
            },
        ),
        Rule(
            "Another scheme, such as `ftp` or `mailto`, gives `False`.",
            [
                *on_a_page("«https→ftp»://g/", "«https→file»://g/", "«https→javascript»://g/"),
                *on_a_page("«https→s3»://g/", "«https→git+ssh»://g/", "«https→a-b.c»://g/"),
                *on_a_page("«data:,»a", "«mailto:»a", "«tel:»1", "«x:»a"),
            ],
            {
                "This refuses some schemes and lets the rest through. Name the ones that you allow instead.": (
                    lambda base, href: scheme_of(base, href) not in OFTEN_BLOCKED
                ),
            },
        ),
        Rule(
            "A scheme that only resembles `http`, such as `httpx`, gives `False`.",
            [
                *on_a_page("http«x»://g/", "https«x»://g/", "«x»http://g/", "htt«p→»://g/"),
                *on_a_page("«git+»https://g/", "«blob:»http://g/", "«javascript:»http://g/"),
            ],
            {
                "This accepts a scheme that only starts with `http`. Compare the whole scheme.": (
                    lambda base, href: scheme_of(base, href).startswith("http")
                ),
                "This accepts any URL that starts with `http`. Split the URL, and compare its whole scheme.": (
                    lambda base, href: urljoin(base, href.strip()).startswith("http")
                ),
            },
        ),
        Rule(
            "A scheme in capitals gives the same result as in lower case.",
            [
                *on_a_page("«http→HTTP»://g/", "«https→Https»://g/", "«j→J»avascript:a"),
                ("«https→HTTPS»://h/", "a"),
            ],
        ),
        Rule(
            "Spaces around the href, and tabs and line breaks inside it, are ignored. Spaces inside it stay.",
            [
                *on_a_page("my«_→ »notes:1"),
                *on_a_page(
                    "« »javascript:a", "«  »tel:1", "« »https://g/", "https://g/« »", "« »a"
                ),
                *on_a_page("java«\n»script:a", "java«\t»script:a", "java«\r»script:a"),
                *on_a_page("ht«\n»tps://g/", "ht«\t»tps://g/", "ht«\r»tps://g/", "tel«\r\n»:1"),
                *on_a_page("ht«\n»tp://g/", "ht«\t»tp://g/"),  # urljoin leaves these as written
            ],
        ),
        Rule(
            "Only the scheme at the start decides, whatever the rest of the link holds.",
            [
                *on_a_page("a«/b:c»", "?a«=javascript:»", "#a«:b»", "«a→javascript».html"),
                *on_a_page("//g«:81»", "a«%3A»b", "«a→http».html", "javascript:a«?https://g/»"),
                ABSOLUTE.having(f.HOST, f.PORT, f.PATH, f.QUERY, f.FRAGMENT),
                RELATIVE.having(f.COLON_OR_AT_IN_PATH, f.URL_IN_PATH, f.URL_IN_QUERY),
                RELATIVE.having(f.URL_IN_FRAGMENT),
            ],
        ),
    ],
    hints=[
        Hint("A relative link has no scheme of its own, so join it first.", rules=[2]),
        Hint(
            "Strip the href, and then ask `urlsplit` for the result's scheme. It handles case and line breaks.",
            rules=[1, 3, 4, 5, 6, 7],
        ),
    ],
    at_work="urlkit.unique_links(base, hrefs) gives only the web links, ready to use.",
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
    at_work="urlkit.safe_redirect(page, target)",
)


def is_safe_redirect(target: str) -> bool:
    # Refuse the spellings that parsers disagree on, and only then trust a parser.
    if "\\" in target or "///" in target or " " in target or not target.isprintable():
        return False
    try:
        url = urlsplit(urljoin("https://shop.example/login", target))
    except ValueError:
        return False
    # Another port may be another service, and a user name can mislead the visitor.
    return url.scheme == "https" and url.netloc.lower() in ("shop.example", "shop.example:443")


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


def is_refused_with_care(url: str) -> bool:
    """Whether the task lets it pass, though a careful programmer or `safe_redirect` would not."""
    parts = components_of(url)
    is_doubtful = has_user(url) or parts["port"] is not None or "%2e%2e" in url.lower()
    is_shop = str(parts["host"]).lower() == "shop.example"
    return is_doubtful and is_shop and not is_oddly_spelled(url)


TARGETS = Stock(
    "https://shop.example/a",
    allows=has_no_bad_port,
    may_refuse=is_refused_with_care,
    malformed=True,
)
LOCAL_TARGETS = Stock("https://shop.example/a", case=tail_of, allows=has_local_tail)

IS_SAFE_REDIRECT = Exercise(
    is_safe_redirect,
    task="""
    Return whether the page `https://shop.example/login` can safely send its visitor on to `target`,
    which a stranger chose.

    - Return `False` if the target contains a backslash, `///`, a space, or a character that is not
      printable, such as a tab.
    - Return `False` if `urljoin` or `urlsplit` raises `ValueError`.
    - Otherwise join it to the page, and return whether that gives an `https` URL whose host is
      exactly `shop.example`.
    - The host may be in capitals. You may refuse a port or a user name.
    """,
    examples=["/cart", "//other.example/", "https://other.example\\@shop.example/"],
    stock=[TARGETS],
    rules=[
        Rule(
            "`https://shop.example/a` gives `True`, and the same URL on an unrelated host gives `False`.",
            ["https://«a→shop».example/a", "https://«shop→a».example/a", "https://example.org/a"],
            {
                "This accepts an `https` URL on another site. The scheme and the host must both be right.": (
                    lambda target: (
                        redirect_check(has_host=lambda url: True)(target)
                        or redirect_check(has_scheme=lambda url: True)(target)
                    )
                ),
                "This refuses a full URL on `shop.example`. The task allows one, `//` and all.": (
                    lambda target: "//" not in target and is_safe_redirect(target)
                ),
            },
        ),
        Rule(
            "A relative target is judged like the full URL that it gives when joined to the page.",
            [
                "«https://shop.example→»/a",
                "«https://shop.example/→»a",
                "«https://shop.example/→»../a",
                "«https://shop.example/→»?a",
                "«https://shop.example/→»#a",
                "«https://shop.example/→»",
                "«https:→»//shop.example/",
                "«https:»//a.example/",  # an answer that checks no host is not blamed for the join
                *(
                    f"«https:→»//{host}/"
                    for host in ("a.example", "shop.example.a", "shop.example@a")
                ),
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
            "Any scheme but `https`, in capitals or not, gives `False`.",
            [
                "«https→javascript»://shop.example/",
                "https«x»://shop.example/",
                "«javascript:»a",
                TARGETS.having(f.SCHEME),
            ],
            {
                "This accepts any scheme, as long as the host is right.": redirect_check(
                    has_scheme=lambda url: True
                ),
                "This allows `http` too. The task allows only `https`.": redirect_check(
                    has_scheme=lambda url: url.scheme in ("http", "https")
                ),
            },
        ),
        Rule(
            "Any host but exactly `shop.example` gives `False`, even with that name elsewhere in the URL.",
            [
                "https://shop.example«.a»/",
                "https://shop.example«@a»/",
                "https://shop.example«:1@a»/",
                "https://«a»shop.example/",
                "https://shop.example/«a→b»",  # so that always saying False does not keep the rule
                "https://shop«.→-»example/",
                "https://«shop.→»example/",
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
                "This takes a user name for the host when a `:` follows it. `.hostname` does not.": (
                    redirect_check(
                        has_host=lambda url: url.netloc.lower().split(":")[0] == "shop.example"
                    )
                ),
            },
        ),
        Rule(
            "The host may be in capitals.",
            ["https://«shop→SHOP».example/", TARGETS.having(f.HOST_IN_CAPITALS)],
            {
                "This refuses a host in capitals, as comparing `.netloc` does. Try `.hostname`.": (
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
                "https://«a[@»shop.example/",
                "https://«a℀@»shop.example/",
                TARGETS.having(f.UNCLOSED_BRACKET),
            ],
            {
                "This lets `ValueError` out. Both `urljoin` and `urlsplit` can raise it.": (
                    lambda target: bool(urlsplit(target)) and is_safe_redirect(target)
                ),
            },
        ),
        Rule(
            "A target on the shop gives `True`, whatever else its path, query and fragment hold.",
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
        Hint(
            "Deal with the forbidden spellings first, on the raw text. `target.isprintable()` helps.",
            rules=[6],
        ),
        Hint(
            "Then `urljoin` and `urlsplit`, inside `try`, and compare `.scheme` and `.hostname` with `==`.",
            rules=[1, 2, 3, 4, 5, 7, 8],
        ),
    ],
    at_work="urlkit.safe_redirect(page, target), and send the visitor to the URL that it gives.",
)
