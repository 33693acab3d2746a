"""Exercises of 09_safe_links."""

import re
from urllib.parse import urljoin, urlsplit

from urlkit.course.exercise import Exercise
from urlkit.course.lessons import samples


def in_domain(host: str, domain: str) -> bool:
    host = host.lower()
    # The dot makes the match start at a label's edge.
    return host == domain or host.endswith("." + domain)


def by_suffix(host: str, domain: str) -> bool:
    return host.endswith(domain)


IN_DOMAIN = Exercise(
    in_domain,
    task="""
    This should return `True` if the host is the domain itself or one of its subdomains, and `False`
    otherwise. The domain is in lower case, but the host may not be. Neither ends in a dot.
    """,
    examples=[("img.shop.example", "shop.example"), ("notshop.example", "shop.example")],
    cases=[("a.b.co.example", "b.co.example"), ("a.co.example", "b.co.example")]
    + [
        (host, "a.example")
        for host in ("a.example", "A.example", "ba.example", "a.example.b", "example")
    ],
    generate=lambda r: (
        r.choice(["", "", "not", f"{samples.word(r)}.", f"{samples.word(r)}-"])
        + r.choice(["shop.example", "shop.example", "Shop.Example", "shop.example.other.example"]),
        "shop.example",
    ),
    hints=[
        "What must stand just before the domain for the host to be a subdomain?",
        "Lower-case the host. Then there are two ways to pass: equal to the domain, or ending in a dot and the domain.",
    ],
    mistakes={
        "A plain `endswith` matches in the middle of a label, and it minds case.": by_suffix,
        "This matches in the middle of a label. Anybody can register a longer name.": (
            lambda host, domain: host.lower().endswith(domain)
        ),
        "This accepts subdomains but not the domain itself.": (
            lambda host, domain: host.lower().endswith("." + domain)
        ),
        "This minds case, and hosts do not.": lambda host, domain: f".{host}".endswith(
            f".{domain}"
        ),
    },
    buggy=by_suffix,
)


def is_web_link(base: str, href: str) -> bool:
    # Join first, let the parser find the scheme, and name the schemes that are allowed.
    return urlsplit(urljoin(base, href.strip())).scheme in ("http", "https")


IS_WEB_LINK = Exercise(
    is_web_link,
    task="""
    Return `True` if a link on the page `base` leads to an `http` or `https` URL, and `False`
    otherwise. The base is such a URL, and Python can parse every href here. As in a browser, spaces
    around the href and tabs and line breaks inside it do not count, and neither does the case of
    the scheme.
    """,
    examples=[("https://example.com/", "cart"), ("https://example.com/", "javascript:alert(1)")],
    cases=[
        ("http://h/", href)
        for href in (
            "#a",
            "//g",
            "HTTP://g",
            "data:,a",
            "httpx:a",
            " tel:1",
            "java\nscript:a",
            "?a=javascript:",
        )
    ],
    generate=lambda r: (
        samples.site(r) + "/",
        samples.maybe(r, "", " ")
        + r.choice(
            [
                samples.reference(r),
                r.choice(["JavaScript:", "data:,", "ftp://", "mailto:", "file:///"])
                + samples.word(r),
            ]
        ),
    ),
    hints=[
        "A relative link has no scheme of its own, so join it first.",
        "Strip the href, and then ask `urlsplit` for the result's scheme. It handles case and line breaks.",
    ],
    mistakes={
        "This checks before joining, so it refuses every relative link.": (
            lambda base, href: urlsplit(href.strip()).scheme in ("http", "https")
        ),
        "This blocks the schemes that you thought of. Name the ones that you allow instead.": (
            lambda base, href: not href.strip().lower().startswith(("javascript:", "data:"))
        ),
        "This tests how the text starts, and other schemes start with `http` too.": (
            lambda base, href: urljoin(base, href.strip()).lower().startswith("http")
        ),
    },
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


def by_hostname(target: str) -> bool:
    url = urlsplit(urljoin("https://shop.example/login", target))
    return url.scheme == "https" and url.hostname == "shop.example"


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
    cases=[
        "",
        "cart",
        "/\\a.example",
        "///a.example",
        "/\t//a.example",
        "//\n/a.example",
        "/a b",
        "//[",
        "javascript:a",
        "http://shop.example/",
        "//SHOP.example:8443",
        "ftp://shop.example",
    ],
    generate=lambda r: (
        r.choice(["", "", "https://shop.example", "//shop.example"])
        + r.choice(["/", "/", "?", "/?to=//"])
        + samples.word(r)
        if r.random() < 0.5
        else r.choice(
            ["https://shop.example.", "https://shop.example@", "//", "/\\", "https://not"]
        )
        + r.choice(["other.example", "myshop.example"])
        + samples.path(r)
    ),
    hints=[
        "Deal with the forbidden spellings first, on the raw text. `target.isprintable()` helps.",
        "Then `urljoin` and `urlsplit`, inside `try`, and compare `.scheme` and `.hostname` with `==`.",
    ],
    mistakes={
        "This hands odd text straight to Python, which may raise, or read another host than a browser does.": by_hostname,
        "This tests how the text starts, but the host may go on: `shop.example.other.example`.": (
            lambda target: is_safe_redirect(target) or target.startswith("https://shop.example")
        ),
        "This takes whatever starts with `/` for local, but `//` starts a host.": (
            lambda target: is_safe_redirect(target) or target.startswith("/")
        ),
        "This lets tabs, line breaks or spaces through. A browser drops a tab, which can make `///`.": (
            lambda target: is_safe_redirect(re.sub(r"\s", "x", target))
        ),
        "This lets `ValueError` out. Text that cannot be parsed is not safe.": (
            lambda target: bool(urlsplit(target)) and is_safe_redirect(target)
        ),
        "This compares the authority's text, which may have capitals, a port or more to come.": (
            lambda target: is_safe_redirect(target) and "SHOP" not in target
        ),
        "This checks the host but not the scheme.": (
            lambda target: is_safe_redirect(
                target.replace("http:", "https:").replace("ftp:", "https:")
            )
        ),
    },
)
