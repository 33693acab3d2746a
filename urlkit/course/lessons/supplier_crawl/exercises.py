"""Exercises of 11_supplier_crawl."""

import re
from collections.abc import Callable
from html.parser import HTMLParser
from urllib.parse import urlparse, urlsplit

from urlkit import AllowList, URLError, dedupe_key, join, unique_links
from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule, Twins
from urlkit.course.cases.stock import Stock
from urlkit.course.challenge import Challenge
from urlkit.course.exercise import Exercise, Hint
from urlkit.course.lessons.destinations import browser_host


class BaseFinder(HTMLParser):
    href: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        hrefs = [value or "" for name, value in attrs if name == "href"]
        if tag == "base" and hrefs and self.href is None:  # the first with an href wins
            self.href = hrefs[0]


def page_base(url: str, html: str) -> str:
    # Python's own parser would take these tags for real ones, or fail.
    if re.search(
        r"(?i)<!\[|<(textarea|template|iframe|noframes|svg|xmp)|<title[^<]*<(?!/title)", html
    ):
        raise ValueError("This page needs a parser that reads HTML as a browser does.")
    finder = BaseFinder()
    finder.feed(html)
    base = url if finder.href is None else join(url, finder.href)
    if re.match("(?i)javascript:|data:|https?:(?!//[^/])", base) or "\\" in base:
        raise ValueError("A browser would ignore this base, or read it in a way of its own.")
    return base


def first_base(html: str) -> str | None:
    finder = BaseFinder()
    finder.feed(html)
    return finder.href


def last_base(url: str, html: str) -> str:
    tags = re.findall("<base [^>]*href[^>]*>", re.sub("<!--.*?-->", "", html))
    return page_base(url, tags[-1] if tags[1:] else html)


def joins_alike(url: str) -> bool:
    """Whether it avoids all that urljoin, urlkit.join and a browser treat differently."""
    has_empty_part = "?#" in url or url.endswith(("?", "#")) or "//" in urlsplit(url).path
    has_escaped_dot = "%2e" in url.lower()
    return url.startswith(("http:", "https:")) and not has_empty_part and not has_escaped_dot


def with_tail_as_base(url: str) -> tuple[str, str]:
    tail = re.sub("^[^/]*//[^/?#]*/?", "", url)
    return PAGE, f'<base href="{tail}">'


PAGE = "http://h/a"
PAGE_URLS = Stock("http://h/d/a", case=lambda url: (url, '<base href="b/">'), allows=joins_alike)
BASE_HREFS = Stock(
    "http://h/b",
    case=with_tail_as_base,
    allows=lambda url: joins_alike(url) and not re.search("[&']", url),
)
NO_BASE = Stock(PAGE, case=lambda url: (url, "<p>"))

# No case has <title>, <textarea>, an odd comment or an entity without its semicolon, since
# html.parser reads those differently from one release of Python to the next.
PAGE_BASE = Exercise(
    page_base,
    task="""
    Given a page's URL and its HTML, return the URL that its links are resolved against.

    - Find the first `<base>` tag that has an `href`, even an empty one.
    - Join that `href` to the page's URL, as you would a link. Do not normalise the result.
    - If there is no such tag, return the page's URL unchanged.
    - Read the page as HTML. For example, a `<base>` inside a comment is only text.
    """,
    examples=[
        ("https://tea.example/a/b.html", '<base href="/shop/">'),
        ("https://tea.example/", "<p>Hello</p>"),
    ],
    stock=[BASE_HREFS],
    rules=[
        Rule(
            "An `href` such as `/shop/` is joined to the page's URL.",
            [(PAGE, '<base href="«http://h→»/b/">'), ("http://g/", '<base href="«http://g→»/c/">')],
            {
                "This returns the `href` as written, but it may be relative to the page.": (
                    lambda url, html: first_base(html) or url
                ),
            },
        ),
        Rule(
            "A page with no `href` in it gives its own URL, unchanged.",
            [
                (PAGE, '«<base href="/b/">→<p>»'),
                (PAGE, '«<base href="/b/">→»'),
                (PAGE, '<base «href="/b/"→target="x"»>'),
                (PAGE, '<base« href="/b/"→»>'),
                NO_BASE.having(f.QUERY, f.FRAGMENT, f.NO_PATH, f.TRAILING_SLASH, f.DOT_SEGMENT),
                NO_BASE.having(f.HOST_IN_CAPITALS, f.WELL_KNOWN_PORT),
            ],
        ),
        Rule(
            "Only the `href` of a real `<base>` tag counts, and text in a comment or a script is passed over.",
            [
                (PAGE, '<p>«<a href="/c/">»'),
                (PAGE, '«<link href="/c/">»<base href="http://h/b/">'),
                (PAGE, '<base href="http://h/b/">«<a href="/c/">»'),
                (PAGE, '«<html>\n<head>\n»<base href="http://h/b/">«\n</head>»'),
                (PAGE, '<p>«<basefont href="/c/">»'),
                (PAGE, '<base target="x">«<a href="/c/">»'),
                (PAGE, '<base href="http://h/b/" «id→data-href»="/c/">'),
                (PAGE, '<base «id→data-href»="/c/">'),
                (PAGE, '<p>«<!-- <base href="/c/"> -->»'),
                (PAGE, '«<!--\n<base href="/c/">\n-->»<base href="http://h/b/">'),
                (PAGE, '«<!-- x -->»<base href="http://h/b/">«<!-- y -->»'),
                (PAGE, """<p>«<script>'<base href="/c/">'</script>»"""),
                (PAGE, """<p« title='<base href="/c/">'»>"""),
                (PAGE, '<p>«&lt;base href="/c/"&gt;»'),
            ],
            {
                "This finds a `<base>` inside a comment, where it is only text. An HTML parser skips it.": (
                    lambda url, html: page_base(url, html.replace("<!--", ""))
                ),
                "This takes the `href` of other tags too. Test the tag's name.": (
                    lambda url, html: page_base(url, re.sub("<[a-z]+ ", "<base ", html))
                ),
            },
        ),
        Rule(
            "The first `<base>` that has an `href` wins, even if that `href` is empty.",
            [
                (PAGE, '<base href="http://h/b/">«<base href="/c/">»'),
                (PAGE, '«<base href="http://h/c/">»<base href="http://h/b/">'),
                (PAGE, '«<base target="x">»<base href="http://h/b/">'),
                (PAGE, '<base href="http://h/b/">«<base target="x">»'),
                (PAGE, '<base href="«/b/→»">'),
                (PAGE, '<base href="«/b/→»"><base href="/c/">'),
            ],
            {
                "This lets the last `<base>` win. In HTML the first does.": last_base,
                "This skips a `<base>` whose `href` is empty, but an empty one counts too.": (
                    lambda url, html: page_base(url, html.replace('href=""', ""))
                ),
            },
        ),
        Rule(
            "The tag is read as HTML, with any capitals, quotes, spacing, attributes or entities.",
            [
                (PAGE, '<«base→BASE» href="http://h/b/">'),
                (PAGE, '<base «href→HREF»="http://h/b/">'),
                (PAGE, """<base href=«"http://h/b/"→'http://h/b/'»>"""),
                (PAGE, '<base href=«"http://h/b/"→http://h/b/» >'),
                (PAGE, '<base« →\n»href="http://h/b/">'),
                (PAGE, '<base href«=→ = »"http://h/b/">'),
                (PAGE, '<base href="http://h/b/"« /»>'),
                (PAGE, '<base «target="x" »href="http://h/b/">'),
                (PAGE, '<base href="http://h/b/"« target="x"»>'),
                (PAGE, '<base «id="x>y" »href="http://h/b/">'),
                (PAGE, """<base href="http://h/b«'»c/">"""),
                (PAGE, '<base href="http://h/b«&amp;»c/">'),
                (PAGE, '<base href="http://h/b/«&#99;»">'),
                (PAGE, '<base href="http://h/b&amp;«lt;»c/">'),
                (PAGE, '<base href="http://h/b?x=1«&amp;y=2»">'),
            ],
        ),
        Rule(
            "Any other `href` is joined as a link would be, to any page's URL, with nothing respelled.",
            [
                ("http://h/d/a", '<base href="«http://h/d/→»b/">'),
                ("http://h/d/e/a", '<base href="«../»b/">'),
                (PAGE, '<base href="«//g»/b/">'),
                (PAGE, '<base href="«https://g»/b/">'),
                (PAGE, '<base href="«b→http»/">'),
                BASE_HREFS.having(f.ANYTHING),
                PAGE_URLS.having(f.ANYTHING),
            ],
        ),
    ],
    hints=[
        Hint(
            "Adapt the lesson's `LinkFinder` to look at `base` tags. Give your class a new name.",
            rules=[1, 3, 5],
        ),
        Hint(
            "Collect every `href` in a list, skipping tags without one. Then join the first, if there is any.",
            rules=[1, 2, 4, 6],
        ),
    ],
    at_work="read_links(url, html), from urlkit.views.pages, gives the base and the links.",
)


def hrefs_by_pattern(html: str) -> list[str]:
    return re.findall('href="(.*?)"', html)


def fool_href_pattern() -> str:
    # The pattern knows only double quotes, so it misses the <base> that moves the link.
    return """<base href='//other.example/'><a href="/product/101">Tea</a>"""


def linked_hosts(html: str) -> list[str | None]:
    """The host that each link of a page on tea.example leads to. A broken link has none."""
    # Imported here so that checking any other exercise does not wait for the HTML parser.
    from urlkit.views.pages import read_links

    base, hrefs = read_links(SHOP, html)
    hosts = []
    for href in hrefs:
        try:
            hosts.append(browser_host(href, base))
        except URLError:
            hosts.append(None)
    return hosts


FOOL_HREF_PATTERN = Challenge(
    fool_href_pattern,
    task="""
    Sellers write their own pages on `https://tea.example/`, and the shop uses this function to see
    where a page's links lead. Write some HTML that hides a link to another site from it.
    """,
    faulty=hrefs_by_pattern,
    conditions={
        "`hrefs_by_pattern` gives exactly `['/product/101']`.": (
            lambda html: hrefs_by_pattern(html) == ["/product/101"]
        ),
        "In a browser, one of the page's `<a>` links leads to the host `other.example`.": (
            lambda html: "other.example" in linked_hosts(html)
        ),
    },
    observations={"hrefs_by_pattern gives": hrefs_by_pattern, "The links lead to": linked_hosts},
    hints=[
        "Look at the catalogue's HTML again. Which of its links would this pattern miss?",
        "Write one link that the pattern finds, and a second with another kind of quotes.",
    ],
    at_work="an HTML parser, such as read_links(url, html) from urlkit.views.pages.",
)


def product_id(url: str) -> int | None:
    # Match the whole path, and only the path: a query can mention a product too.
    found = re.fullmatch(r"/product/([0-9]+)", urlsplit(url).path)
    return int(found[1]) if found else None


def first_number(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text)
    return int(found[1]) if found else None


def by_isdigit(url: str) -> int | None:
    folder, _, name = urlsplit(url).path.rpartition("/")
    return int(name) if folder == "/product" and name.isdigit() else None


PRODUCTS = Stock("http://h/product/7")
ENDINGS = Stock("http://h/product/7", allows=lambda url: url.rfind("/product/") == len("http://h"))

PRODUCT_ID = Exercise(
    product_id,
    task="""
    Return the number of the product that a URL shows, or `None` if it is not a product page.

    - A product page's path is exactly `/product/` and one or more digits.
    - The number is an `int`.
    - Only the path matters, so any host will do.
    """,
    examples=["https://tea.example/product/101?size=m", "https://tea.example/product/101/reviews"],
    stock=[PRODUCTS],
    rules=[
        Rule(
            "A plain product URL gives its number, as an `int`.",
            ["https://tea.example/«a→product/7»", "https://tea.example/«a→product/102»"],
            {
                "This returns the number as text.": (
                    lambda url: None if product_id(url) is None else str(product_id(url))
                ),
            },
        ),
        Rule(
            "A path that does not start with exactly `/product/` gives `None`.",
            [
                "http://h/«product/7→a»",
                "http://h/«product→blog»/7",
                "http://h/«product→catalog»/7",
                "http://h/«product/→»7",
                "http://h/product«s»/7",
                "http://h/«by»product/7",
                "http://h/«p→P»roduct/7",
                "http://h/product«/→»7",
                "http://h/product«/→%2F»7",
                "http://h/product«/7→»",
                "http://h«/old»/product/7",
                "http://h/«/»product/7",
                PRODUCTS.having(f.NO_PATH, f.ROOT_PATH, f.DOT_IN_FOLDER, f.URL_IN_PATH),
            ],
            {
                "This accepts a path that has more before `/product/`. The path must start with it.": (
                    lambda url: first_number("/product/([0-9]+)$", urlsplit(url).path)
                ),
            },
        ),
        Rule(
            "Any run of digits is a number, even `0` or one with zeros in front.",
            [
                "http://h/product/«7→1234567890»",
                "http://h/product/7«00»",
                ENDINGS.having(f.ID_ZERO),
            ],
            {
                "This gives `None` for product 0. The number 0 is falsy, so test with `is None`.": (
                    lambda url: product_id(url) or None
                ),
            },
        ),
        Rule(
            "Only the path counts: the scheme, authority, query and fragment make no difference.",
            [
                "«https://tea.example→http://h»/product/7",
                "http://«h→product»/7",
                "http://h/a«?to=/product/7»",
                "http://h/a«#/product/7»",
                "http://h«?/product/7»",
                "http://h/product/7«?to=/product/8»",
                PRODUCTS.having(f.SCHEME, f.USER, f.HOST, f.PORT, f.QUERY, f.FRAGMENT),
            ],
        ),
        Rule(
            "Anything but digits after `/product/`, even a final `/`, gives `None`.",
            [
                "http://h/product/«7→»",
                "http://h/product/«7→a»",
                "http://h/product/«a»7",
                "http://h/product/«-»7",
                "http://h/product/«+»7",
                "http://h/product/7«_0»",
                "http://h/product/7«.5»",
                "http://h/product/7«/8»",
                "http://h/product/«8/»7",
                "http://h/product/7«/product/8»",
                ENDINGS.having(f.PATH),
            ],
            {
                "This accepts a path that goes on after the digits.": (
                    lambda url: first_number("^/product/([0-9]+)", urlsplit(url).path)
                ),
                "This ignores `;params`, as `urlparse` does. They are in the path that `urlsplit` gives.": (
                    lambda url: first_number("^/product/([0-9]+)$", urlparse(url).path)
                ),
                "This raises an error for `²`, which `isdigit` accepts and `int` refuses.": by_isdigit,
            },
        ),
    ],
    hints=[
        Hint("Look at `urlsplit(url).path` only.", rules=[1, 4]),
        Hint(
            "`re.fullmatch` insists on the whole path. Or split it at `/` and check each segment.",
            rules=[1, 2, 3, 5],
        ),
    ],
    at_work="match on urlkit.parse(url).path, as here, or use your framework's router.",
)


def product_urls(pages: list[tuple[str, str, list[str]]]) -> list[str]:
    supplier = AllowList(["tea.example", "2001:db8::7"])
    found: dict[str, str] = {}  # one dict for the whole crawl, since pages repeat each other
    for base, encoding, hrefs in pages:
        for url in unique_links(base, hrefs, allow=supplier, encoding=encoding):
            if product_id(url) is not None:
                found.setdefault(dedupe_key(url), url)
    return list(found.values())


Pages = list[tuple[str, str, list[str]]]
SHOP = "https://tea.example/"
SUPPLIER = AllowList(["tea.example", "2001:db8::7"])


def crawled(pages: Pages, allow: AllowList | None) -> list[str]:
    urls = (
        url for base, encoding, hrefs in pages for url in unique_links(base, hrefs, allow, encoding)
    )
    return [url for url in urls if re.fullmatch("/product/[0-9]+", urlsplit(url).path)]


def page(*hrefs: str) -> Pages:
    return [(SHOP, "utf-8", list(hrefs))]


def is_settled(url: str) -> bool:
    """The task does not say whether other schemes, or a host with a final dot, count."""
    return url.lower().startswith(("http:", "https:")) and not re.search(r"example\.[:/]", url)


LINKS = Stock(
    SHOP + "product/1",
    case=page,
    allows=lambda url: is_settled(url) and re.search("tea|product", url),
    may_refuse=re.compile(r"(?i)//[^/\\]*@tea\.example").search,  # a user name
    malformed=True,
)

PRODUCT_URLS = Exercise(
    product_urls,
    task="""
    Given the links on some pages of a tea supplier's site, return a list of its product URLs.

    - Each page is a tuple `(base, encoding, hrefs)`.
    - Import `unique_links` and `dedupe_key` from `urlkit`.
    - A product URL's path is exactly `/product/` and one or more digits.
    - The supplier's hosts are `tea.example` and `2001:db8::7`, on any port.
    - Spell each URL as `unique_links(base, hrefs, encoding=encoding)` does.
    - Keep the URLs in the order first seen.
    - Of URLs that share a `dedupe_key`, keep the first, even if they are on different pages.
    - Skip a broken link, as `unique_links` does.
    """,
    examples=[
        [(SHOP, "utf-8", ["product/1#top", "about", "//other.example/product/2"])],
        [(SHOP, "utf-8", ["product/1"]), (SHOP, "gbk", ["product/1", "product/2?name=茶"])],
    ],
    stock=[LINKS],
    rules=[
        Rule(
            "The result is a list of full URLs, taken from every page, in the order first seen.",
            [
                page("product/1"),
                page("product/2"),
                Twins(page("product/1"), page("product/1", "product/2")),
                Twins(page("product/1"), page("product/2", "product/3", "product/1")),
                Twins(page("product/2"), page("product/2") + page("product/1")),
                Twins(page("product/1"), page() + page("product/1")),
                Twins(page("product/1"), []),
            ],
            {"This returns a set, which has no order.": lambda pages: set(product_urls(pages))},
        ),
        Rule(
            "A URL is kept only if its path is `/product/` and digits.",
            [
                page("«product/1→about»"),
                page("«about→product/1»"),
                page("«product/1→about»", "product/2"),
                page("about«?to=/product/1»"),
                page("product/«1→»"),
                page("product/«1→%31»"),
                LINKS.having(f.PATH),
            ],
            {
                "This loses product 0. The number 0 is falsy, so test with `is not None`.": (
                    lambda pages: [url for url in product_urls(pages) if product_id(url)]
                ),
            },
        ),
        Rule(
            "URLs on `tea.example` and `2001:db8::7` stay, whatever their port. URLs on any other host go.",
            [
                page("//«other.example→[2001:db8::7]»/product/1"),
                page("//[2001:db8::7]«:8080»/product/1"),
                page("//[2001:db8::7«7»]/product/1"),
                [("https://«tea→other».example/", "utf-8", ["product/1"])],
                [("https://«tea→other».example/", "utf-8", [SHOP + "product/1"])],
                LINKS.having(f.HOST, f.HOST_AS_USER, f.HOST_IN_QUERY, f.BACKSLASH_IN_AUTHORITY),
                LINKS.having(f.HOST_IN_PATH, f.HOST_IN_FRAGMENT, f.PORT),
            ],
            {
                "This lets in a `/product/` page on any host. Pass an allow-list.": (
                    lambda pages: unique_links(SHOP, crawled(pages, None))
                ),
                "This loses a URL with brackets or a port, as comparing `.netloc` does. Try `.hostname`.": (
                    lambda pages: [
                        u for u in product_urls(pages) if u.split("/")[2] == "tea.example"
                    ]
                ),
            },
        ),
        Rule(
            "A broken link is skipped, and the links after it are still read.",
            [
                *(
                    page("product/1", f"«about→{broken}»", "product/2")
                    for broken in ("//[bad]/", "//[::1", "//h:x/", "http://")
                ),
                page("«about→//[bad]/»") + page("product/2"),
                LINKS.having(f.BAD_PORT, f.UNCLOSED_BRACKET),
            ],
        ),
        Rule(
            "Each URL is as `unique_links` gives it, with its own page's base and encoding.",
            [
                [(SHOP, "«utf-8→gbk»", ["product/1?q=茶"])],
                [*page("product/1"), (SHOP, "«utf-8→gbk»", ["product/2?q=茶"])],
                [(SHOP, "«utf-8→gbk»", ["product/1?q=茶"]), *page("product/2?q=茶")],
                [(SHOP + "«→product/»", "utf-8", ["«product/→»1"])],
                [*page("product/1"), (SHOP + "«→product/»", "utf-8", ["«product/2→3»"])],
                page("product/1«?utm_source=x»"),
                page("product/1?«a=1&b=2→b=2&a=1»"),
                page("product«/→\\»1"),
                page("« »product/1"),
                page("//[2001:«db8→DB8:0»::7]/product/1"),
                LINKS.having(f.ANYTHING, f.DOT_SEGMENT, f.HOST_IN_CAPITALS),
                LINKS.having(f.WELL_KNOWN_PORT, f.PORT_WITH_LEADING_ZERO, f.EMPTY_PORT),
            ],
            {
                "This ignores the page's encoding, which a browser uses for the query.": (
                    lambda pages: product_urls([(base, "utf-8", hrefs) for base, _, hrefs in pages])
                ),
                "This sorts the query, as `dedupe_key` does. A key is for comparing; return the URL.": (
                    lambda pages: [dedupe_key(url) for url in product_urls(pages)]
                ),
            },
        ),
        Rule(
            "A product URL is kept unless an earlier one, on any page, has the same `dedupe_key`.",
            [
                page("product/1", "product/«2→1»"),
                page("product/1") + page("product/«2→1»"),
                page("product/1") + page("product/«2→1»#a"),
                page("product/1") + page("product/2") + page("product/«3→1»"),
                page("product/1", "product/2") + page("product/«3→1»"),
                page("product/1?a&b", "product/«2→1»?b&a"),
                page("product/1?a&b") + page("product/«2→1»?b&a"),
                page("product/1?b&a") + page("product/«2→1»?a&b"),
                page("product/1") + page("product/1«?size=m»"),
                page("product/1?A") + page("product/«2→1»?a"),
                page("product/1?a=1&a=2") + page("product/«2→1»?a=2&a=1"),
                page("product/01") + page("product/«2→1»"),
                page("//[2001:db8::7]/product/1") + page("product/«2→1»"),
                page("http://tea.example/product/1") + page("product/«2→1»"),
                [(SHOP, "gbk", ["product/1?q=茶"]), *page("product/«2→1»?q=茶")],
                [*page("product/1"), (SHOP + "product/", "utf-8", ["«2→1»"])],
                [(SHOP, "utf-8", ["«2→1»"]), (SHOP + "product/", "utf-8", ["1"])],
            ],
            {
                "This drops a repeat on the same page, but keeps one that is on another page.": (
                    lambda pages: crawled(pages, SUPPLIER)
                ),
                "This keeps URLs from two pages that differ only in the order of their parameters. Compare their keys.": (
                    lambda pages: list(dict.fromkeys(crawled(pages, SUPPLIER)))
                ),
                "This keeps the last URL that has each key. Keep the first.": (
                    lambda pages: [*{dedupe_key(u): u for u in crawled(pages, SUPPLIER)}.values()]
                ),
            },
        ),
    ],
    hints=[
        Hint(
            "For one page, `unique_links(base, hrefs, allow=..., encoding=...)` does nearly everything.",
            rules=[1, 3, 4, 5],
        ),
        Hint(
            'Keep each URL whose path matches `re.fullmatch("/product/[0-9]+", path)`.', rules=[2]
        ),
        Hint(
            "Keep one set of `dedupe_key`s for all the pages, and add a URL only when its key is new.",
            rules=[6],
        ),
    ],
    at_work="urlkit.unique_links and urlkit.dedupe_key, as here.",
)


def crawl_order(start: str, site: dict[str, list[str] | str], limit: int) -> list[str]:
    supplier = AllowList(["tea.example"])
    waiting, seen = [start], {dedupe_key(start)}
    requested: list[str] = []
    while waiting and len(requested) < limit:
        url = waiting.pop(0)
        requested.append(url)
        reply = site.get(url, [])
        hrefs = [reply] if isinstance(reply, str) else reply  # a redirect is one more link
        for link in unique_links(url, hrefs, allow=supplier):
            if dedupe_key(link) not in seen:
                seen.add(dedupe_key(link))
                waiting.append(link)
    return requested


Site = dict[str, list[str] | str]
MAIN_HOST = AllowList(["tea.example"])


def crawler(
    key: Callable[[str], str] = dedupe_key,
    allow: AllowList | None = MAIN_HOST,
    take: int = 0,
    on_redirect: Callable[[str], list[str]] = lambda location: [location],
    base: Callable[[str, str], str] = lambda start, url: url,
) -> Callable[[str, Site, int], list[str]]:
    """The solution, with one of its steps swapped for a mistaken one."""

    def crawl(start: str, site: Site, limit: int) -> list[str]:
        waiting, seen = [start], {key(start)}
        requested: list[str] = []
        while waiting and len(requested) < limit:
            requested.append(url := waiting.pop(take))
            reply = site.get(url, [])
            hrefs = on_redirect(reply) if isinstance(reply, str) else reply
            links = unique_links(base(start, url), hrefs, allow)
            waiting += [link for link in links if key(link) not in seen]
            seen.update(map(key, links))
        return requested

    return crawl


def site_of(
    home: list[str] | str, others: Site | None = None, limit: int = 9
) -> tuple[str, Site, int]:
    """A case that starts at the home page. The other pages are given by their paths."""
    return SHOP, {SHOP: home} | {SHOP + path: to for path, to in (others or {}).items()}, limit


CRAWL_ORDER = Exercise(
    crawl_order,
    task="""
    Crawl a small site from `start`, and return a list of the URLs that you request, in order.

    - The dict `site` stands in for the network. `site[url]` is a list of hrefs for a page, or one
      string, the location, for a redirect.
    - A URL that is not in `site` is still requested, but leads nowhere.
    - Request `start` first, and then the other URLs in the order in which you find them. A location
      waits its turn like any link.
    - Follow only `http` and `https` links whose host is exactly `tea.example`. You may skip one with a port.
    - Skip a broken link, as `unique_links` does.
    - Import `unique_links` and `dedupe_key` from `urlkit`.
    - Spell each URL as `unique_links(url, hrefs)` does. `start` is on `tea.example`, and already
      spelled so.
    - Of URLs that share a `dedupe_key`, request only the first.
    - Stop after `limit` requests. `limit` is 1 or more.
    """,
    examples=[
        site_of(["a", "//other.example/"], {"a": "b"}),
        site_of(["/?PHPSESSID=1", "a", "b"], limit=2),
    ],
    rules=[
        Rule(
            "`start` is requested, and the crawl goes on from page to page, even to a URL that is not in `site`.",
            [
                site_of(["a"], {"a": []}),
                Twins(site_of(["a"], {"a": []}), site_of(["a"])),
                Twins(site_of(["c"]), site_of(["c"], {"c": ["d"], "d": ["e"], "unlinked": ["f"]})),
                Twins(site_of(["b"]), site_of([])),
                Twins(site_of(["b"]), (SHOP + "a", {SHOP: ["c"], SHOP + "a": ["b"]}, 9)),
                Twins(site_of([]), (SHOP, {}, 9)),
            ],
            {
                "This raises `KeyError` for a URL that is not in `site`. Such a URL has no links.": (
                    lambda start, site, limit: [
                        url for url in crawl_order(start, site, limit) if site[url] is not None
                    ]
                ),
                "This leaves out a URL that is not in `site`, but that one is requested too.": (
                    lambda start, site, limit: [
                        url for url in crawl_order(start, site, limit) if url in site
                    ]
                ),
            },
        ),
        Rule(
            "All of a page's links are requested, in the order in which they were found.",
            [
                Twins(site_of(["b"]), site_of(["b", "a", "c"])),
                Twins(site_of(["a"], {"a": ["c"]}), site_of(["a", "b"], {"a": ["c"], "b": ["d"]})),
            ],
            {
                "This takes the newest URL first. Take the one that has waited longest, with `pop(0)`.": (
                    crawler(take=-1)
                ),
            },
        ),
        Rule(
            "Each link is resolved against its own page, and spelled as `unique_links` spells it.",
            [
                site_of(["a«/»"], {"a«/»": ["b"]}),
                site_of(["a«/b/c»"], {"a«/b/c»": ["../d"]}),
                site_of(["a«#top»"], {"a": ["b"]}),
                site_of(["a«?utm_source=x»"], {"a": ["b"]}),
                site_of(["a«?y=1&x=2»"], {"a«?y=1&x=2»": ["b"]}),
                site_of(["a«?PHPSESSID=1»"], {"a«?PHPSESSID=1»": ["b"]}),
                site_of(["«HTTPS://Tea.Example:443/»a"]),
                site_of(["«\\»a"]),
            ],
            {
                "This resolves every link against `start`. Use the URL of the page that it is on.": (
                    crawler(base=lambda start, url: start)
                ),
            },
        ),
        Rule(
            "A redirect's location is resolved, and waits its turn like any link.",
            [
                Twins(site_of(["new"]), site_of("new")),
                Twins(site_of([SHOP + "new"]), site_of(SHOP + "new")),
                Twins(site_of(["a/"], {"a/": ["new"]}), site_of(["a/"], {"a/": "new"})),
                Twins(
                    site_of(["a/"], {"a/": ["/b/"], "b/": ["c"]}),
                    site_of(["a/"], {"a/": "/b/", "b/": ["c"]}),
                ),
                Twins(site_of(["a", "b"], {"a": ["new"]}), site_of(["a", "b"], {"a": "new"})),
            ],
            {
                "This does not follow a redirect. Treat its location as a list of one link.": (
                    crawler(on_redirect=lambda location: [])
                ),
            },
        ),
        Rule(
            "The `http` and `https` links to `tea.example` are followed. Any other link or location, or a broken one, is skipped.",
            [
                site_of(["//«tea→other».example/a"]),
                site_of("//«tea→other».example/a"),
                site_of(["//tea.example«.other.example»/a"]),
                site_of(["//tea.example«@other.example»/a"]),
                site_of(["//«www.»tea.example/a"]),
                site_of(["//«tea.example→[2001:db8::7]»/a"]),
                site_of(["«https→http»://tea.example/a"]),
                site_of(["«https→ftp»://tea.example/a"]),
                site_of(["«mailto:»a"]),
                site_of(["«//[»a", "b"]),
                site_of("«//[»new"),
            ],
            {
                "This follows links to any host. Pass an allow-list.": crawler(allow=None),
                "This follows links to `2001:db8::7` too. Here only `tea.example` is allowed.": crawler(
                    allow=SUPPLIER
                ),
            },
        ),
        Rule(
            "A URL is requested unless an earlier one has the same `dedupe_key`.",
            [
                site_of(["a"], {"a": ["/«b→»"]}),
                site_of(["a"], {"a": ["«b→a»"]}),
                site_of(["a"], {"a": "«b→a»"}),
                site_of(["a", "b"], {"a": ["«c→b»"]}),
                site_of(["a", "b"], {"a": ["c"], "b": ["«d→c»"]}),
                site_of(["a?PHPSESSID=1"], {"a?PHPSESSID=1": ["«b→a»?PHPSESSID=2"]}),
                site_of(["a?x=1&y=2"], {"a?x=1&y=2": ["«b→a»?y=2&x=1"]}),
                site_of(["a?page=1"], {"a?page=1": ["«b→a»?page=2"]}),
                (SHOP + "a?PHPSESSID=1", {SHOP + "a?PHPSESSID=1": ["«b→a»"]}, 9),
            ],
            {
                "This takes a URL with a new session id for a new page. Compare their keys.": (
                    crawler(key=str)
                ),
            },
        ),
        Rule(
            "The crawl is cut off at exactly `limit` requests. A redirect or a missing page counts as one.",
            [
                *(Twins(site_of(["a"]), site_of(["a"], limit=limit)) for limit in (1, 2)),
                Twins(site_of(["a", "b", "c"]), site_of(["a", "b", "c"], limit=2)),
                Twins(site_of("a", {"a": "b"}), site_of("a", {"a": "b"}, limit=2)),
                Twins(site_of([*"abc"]), site_of([*"abcdefghijkl"], limit=12)),
            ],
            {
                "This makes one request too many.": (
                    lambda start, site, limit: crawl_order(start, site, limit + 1)
                ),
            },
        ),
    ],
    hints=[
        Hint(
            "Start from the lesson's `crawl_site`. `site.get(url, [])` takes the place of `fetch`.",
            rules=[1, 2, 3, 5, 7],
        ),
        Hint(
            "`isinstance(reply, str)` tells a redirect from a page. Put a location into a list of its own.",
            rules=[4],
        ),
        Hint(
            "Add a key to `seen` when its URL joins the queue, and begin with the key of `start`.",
            rules=[6],
        ),
    ],
    at_work="a crawling library such as Scrapy, which can also obey robots.txt.",
)
