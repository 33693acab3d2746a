"""Exercises of 11_supplier_crawl."""

import re
from html.parser import HTMLParser
from random import Random
from urllib.parse import urljoin, urlsplit

from urlkit import AllowList, dedupe_key, unique_links
from urlkit.course.exercise import Exercise
from urlkit.course.lessons import samples


class BaseFinder(HTMLParser):
    href: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "base" and self.href is None:  # the first with an href wins
            self.href = dict(attrs).get("href")


def page_base(url: str, html: str) -> str:
    finder = BaseFinder()
    finder.feed(html)
    return url if finder.href is None else urljoin(url, finder.href)


def by_pattern(url: str, html: str) -> str:
    found = re.search('<base href="([^"]*)"', html)
    return urljoin(url, found[1]) if found else url


def last_base(url: str, html: str) -> str:
    found = [page_base("", piece + ">") for piece in re.sub("<!--.*?-->", "", html).split(">")]
    return urljoin(url, next(filter(None, reversed(found)), ""))


def head(random: Random) -> str:
    tags = [
        '<base href="{}">',
        "<BASE HREF='{}'>",
        '<base target="_top" href="{}">',
        '<a href="{}">',
        '<!-- <base href="{}"> -->',
    ]
    return "".join(
        random.choice(tags).format(samples.reference(random)) for _ in range(random.randint(1, 2))
    )


PAGE_BASE = Exercise(
    page_base,
    task="""
    Return the URL that a page's links are resolved against: the `href` of its first `<base>` that
    has one, joined to the page's own URL, or else that URL itself.
    """,
    examples=[
        ("https://tea.example/a/b.html", '<base href="/shop/">'),
        ("https://tea.example/", "<p>Hello</p>"),
    ],
    cases=[
        ("http://h/a", "<BASE HREF='b/'>"),
        ("http://h/a", '<base href="b/"><base href="c/">'),
        ("http://h/a", '<base target="x"><base href="c/">'),
        ("http://h/a", '<!-- <base href="b/"> -->'),
    ],
    generate=lambda r: (samples.site(r) + samples.path(r), head(r)),
    hints=[
        "Adapt the lesson's `LinkFinder` to look at `base` tags. Give your class a new name.",
        "Collect every `href` in a list, skipping tags without one. Then join the first, if there is any.",
    ],
    mistakes={
        "This matches the HTML as text, so it misses other spellings and finds tags in comments.": by_pattern,
        "This returns the `href` as written, but it may be relative to the page.": (
            lambda url, html: page_base("", html) or url
        ),
        "This lets the last `<base>` win. In HTML the first does.": last_base,
    },
)


def product_id(url: str) -> int | None:
    # Match the whole path, and only the path: a query can mention a product too.
    found = re.fullmatch(r"/product/([0-9]+)", urlsplit(url).path)
    return int(found[1]) if found else None


def first_number(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text)
    return int(found[1]) if found else None


PRODUCT_ID = Exercise(
    product_id,
    task="""
    A product page's path is exactly `/product/` and some digits. Return that number as an `int`, or
    `None` for any other URL. The host does not matter here.
    """,
    examples=["https://tea.example/product/101?size=m", "https://tea.example/product/101/reviews"],
    cases=[
        f"http://h{tail}"
        for tail in (
            "",
            "/product/",
            "/product/7#a",
            "/product/7a",
            "/old/product/7",
            "/?to=/product/7",
        )
    ],
    generate=lambda r: (
        f"{samples.site(r)}{r.choice(['', '', '', '/blog', '/login?next='])}/product/{r.randint(1, 999)}"
        f"{samples.maybe(r, '?size=m', '#top', '/reviews')}"
    ),
    hints=[
        "Look at `urlsplit(url).path` only.",
        "`re.fullmatch` insists on the whole path. Or split it at `/` and check each segment.",
    ],
    mistakes={
        "This searches anywhere in the URL, so a longer path, or a query that mentions a product, counts.": (
            lambda url: first_number("/product/([0-9]+)", url)
        ),
        "This checks how the path starts, but not that it ends after the digits.": (
            lambda url: first_number("^/product/([0-9]+)", urlsplit(url).path)
        ),
        "This returns the number as text.": lambda url: product_id(url) and str(product_id(url)),
    },
)


def product_urls(pages: list[tuple[str, str, list[str]]]) -> list[str]:
    supplier = AllowList(["tea.example", "2001:db8::7"])
    found: dict[str, str] = {}  # one dict for the whole crawl, since pages repeat each other
    for base, encoding, hrefs in pages:
        for url in unique_links(base, hrefs, allow=supplier, encoding=encoding):
            if product_id(url) is not None:
                found.setdefault(dedupe_key(url), url)
    return list(found.values())


def crawled(pages: list[tuple[str, str, list[str]]], allow: AllowList | None) -> list[str]:
    urls = (
        url for base, encoding, hrefs in pages for url in unique_links(base, hrefs, allow, encoding)
    )
    return [url for url in urls if product_id(url) is not None]


SUPPLIER = AllowList(["tea.example", "2001:db8::7"])


def first_of_each(urls: list[str]) -> list[str]:
    return unique_links("https://tea.example/", urls)


def random_page(random: Random) -> tuple[str, str, list[str]]:
    starts = [
        "",
        "",
        "/product/",
        "//other.example/product/",
        "http://[2001:DB8:0::7]/product/",
        "../blog/",
        "//[bad]/",
    ]
    tails = ["#top", "?utm_source=x", "?a=1&b=2", "?b=2&a=1", "?name=茶"]
    hrefs = [
        f"{random.choice(starts)}{random.randint(1, 3)}{samples.maybe(random, *tails)}"
        for _ in range(random.randint(1, 4))
    ]
    return "https://tea.example/product/", random.choice(["utf-8", "gbk"]), hrefs


SHOP = "https://tea.example/"

PRODUCT_URLS = Exercise(
    product_urls,
    task="""
    The whole crawl. Each page is a tuple `(base, encoding, hrefs)`. Return the product URLs (as in
    `product_id`) on the hosts `tea.example` and `2001:db8::7`, spelled as `unique_links` spells
    them, in the order first seen. Of URLs that share a `dedupe_key`, keep the first, even if they
    are on different pages. A broken link must not stop the crawl.
    """,
    examples=[
        [(SHOP, "utf-8", ["product/1#top", "about", "//other.example/product/2"])],
        [(SHOP, "utf-8", ["product/1"]), (SHOP, "gbk", ["product/1", "product/2?name=茶"])],
    ],
    cases=[
        [],
        [(SHOP, "utf-8", ["//[bad]/", "product/1"])],
        [(SHOP, "gbk", ["product/1?q=茶"])],
        [(SHOP, "utf-8", ["product/1?b=1&a=2"]), (SHOP, "utf-8", ["product/1?a=2&b=1"])],
    ],
    generate=lambda r: [random_page(r) for _ in range(r.randint(1, 3))],
    hints=[
        "For one page, `unique_links(base, hrefs, allow=..., encoding=...)` does nearly everything.",
        "Filter its results with your `product_id`.",
        "Keep one set of `dedupe_key`s for all the pages, and add a URL only when its key is new.",
    ],
    mistakes={
        "This deduplicates each page by itself, but pages repeat each other's links.": (
            lambda pages: crawled(pages, SUPPLIER)
        ),
        "This compares URLs across pages as text, so the order of parameters makes them differ.": (
            lambda pages: list(dict.fromkeys(crawled(pages, SUPPLIER)))
        ),
        "This has no allow-list, so a stranger's `/product/` page gets in.": (
            lambda pages: first_of_each(crawled(pages, None))
        ),
        "This ignores the page's encoding, which a browser uses for the query.": (
            lambda pages: product_urls([(base, "utf-8", hrefs) for base, _, hrefs in pages])
        ),
        "This returns the keys. A key is for comparing; fetch the URL in the order it was written.": (
            lambda pages: [dedupe_key(url) for url in product_urls(pages)]
        ),
    },
)
