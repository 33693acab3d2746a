"""Exercises of 04_joining."""

import posixpath
import re
from random import Random
from string import punctuation
from urllib.parse import quote, quote_plus, unquote, urljoin, urlsplit

from urlkit import join
from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule, Twins
from urlkit.course.cases.stock import Stock
from urlkit.course.exercise import Exercise, Hint


def reference_kind(ref: str) -> str:
    if ref != ref.strip() or not ref.isprintable():
        raise ValueError("Take the blank characters out of the reference first.")
    if urlsplit(ref).scheme:
        return "absolute"
    if ref.startswith("//"):  # before "/", which it also starts with
        return "new host"
    if ref.startswith("/"):
        return "from the root"
    if ref.startswith("?"):
        return "new query"
    if ref == "" or ref.startswith("#"):
        return "same document"
    return "relative path"


def tail_of(url: str) -> str:
    """The path, query and fragment, as written."""
    return re.sub("^[^/]*//[^/?#]*", "", url)


def by_truth_of_parts(ref: str) -> str:
    kind = reference_kind(ref)
    return "same document" if kind == "new query" and not urlsplit(ref).query else kind


RELATIVE = Stock("http://h/b", case=lambda url: "a" + tail_of(url))
ABSOLUTE = Stock("http://h/a")
NEW_HOST = Stock("http://h/a", case=lambda url: url.partition(":")[2])

REFERENCE_KIND = Exercise(
    reference_kind,
    task="""
    Name the rule that a reference follows, by looking at how it starts.

    - A scheme: `"absolute"`. A scheme is an ASCII letter, then any ASCII letters, digits, `+`, `-`
      or `.`, then a colon. Capitals are fine.
    - `//`: `"new host"`.
    - One `/`: `"from the root"`.
    - `?`: `"new query"`.
    - `#`, or an empty reference: `"same document"`.
    - Anything else: `"relative path"`.
    """,
    examples=["../logo.png", "//cdn.example/app.js", "#top"],
    stock=[RELATIVE],
    rules=[
        Rule(
            'A URL like `http://h/a` is `"absolute"`, a path like `/a` is `"from the root"`, and '
            'one like `a/b` is a `"relative path"`.',
            ["«http://h»/a", "«https://g»/b", "«/»a", "«/»b/c", "«/→»a", "«/→»b/c"],
        ),
        Rule(
            'A plain reference that starts with `//`, such as `//h/a`, is a `"new host"`.',
            ["«/»/h", "«http:→»//g/a", "«//»/a"],
            {
                "This takes `//` for the start of a path. Test for `//` before `/`.": (
                    lambda ref: reference_kind(ref).replace("new host", "from the root")
                ),
            },
        ),
        Rule(
            'A plain query such as `?b=1`, or even an empty one, is a `"new query"`.',
            ["«a→»?b", "«a→»?c=1", "«a→»?", "«a→»?#c"],
            {
                "This misses an empty query, which still replaces the base's. Look for the `?` itself.": (
                    by_truth_of_parts
                ),
            },
        ),
        Rule(
            'A plain fragment such as `#top`, or an empty reference, is the `"same document"`.',
            ["«a→»#b", "«a→»#", "«a→»"],
            {
                "This takes the empty reference for a path, but it means the same document.": (
                    lambda ref: reference_kind(ref or "a")
                ),
            },
        ),
        Rule(
            'Any valid scheme, in any case, makes a reference `"absolute"`, with or without `//` after it.',
            [
                "«tel:»1",
                "«mailto:»a@h",
                "«file:»/a",
                "«file:»///a",
                "«items:»search",
                *(f"«{scheme}:»b" for scheme in ("a", "z", "A", "Z", "azAZ09+-.")),
                *(f"«http→{scheme}»://h/a" for scheme in ("ftp", "s3", "git+ssh", "a-b.c", "HTTP")),
            ],
            {
                "This misses a scheme that has no `//` after it. A valid name and a colon are enough.": (
                    lambda ref: reference_kind(re.sub("^[^/?#]*:(?!//)", "a", ref))
                ),
                "This goes by `://`, but a scheme needs only a valid name and a colon at the start.": (
                    lambda ref: (
                        "absolute" if "://" in ref else reference_kind(re.sub(r"[]:[]", "_", ref))
                    )
                ),
            },
        ),
        Rule(
            "Only the start counts: a later `//`, `?` or `#` changes nothing, and nor does a colon "
            "after `/`, `?` or `#`.",
            [
                *(f"{start}a«:b»" for start in ("/", "./", "?", "#", "c/", "c?", "c#")),
                *(f"{start}http«:»//h" for start in ("/", "?", "#")),
                *(
                    f"{start}«{rest}»"
                    for start in ("a", "/", "/a", "//h", "?a", "#a")
                    for rest in ("?b", "#b", "b//c")
                ),
                NEW_HOST.having(f.PORT, f.PASSWORD, f.IPV6_HOST, f.URL_IN_QUERY),
                RELATIVE.having(f.ANYTHING),
                ABSOLUTE.having(f.PASSWORD, f.IPV6_HOST, f.NO_PATH, f.URL_IN_QUERY, f.SECOND_HASH),
            ],
            {
                "This takes a colon for the end of a scheme, even after `/`, `?` or `#`.": (
                    lambda ref: "absolute" if ":" in ref else reference_kind(ref)
                ),
                "This takes a later `://` for a scheme's, but a path, a query or a fragment may hold a whole URL.": (
                    lambda ref: "absolute" if "://" in ref else reference_kind(ref)
                ),
            },
        ),
        Rule(
            'A colon after text that is no valid scheme, as in `10:30.html`, gives `"relative path"`.',
            [
                "10«:»30.html",
                "1a«:»//h",
                "«:»b",
                *(f"{first}a«:»b" for first in "1+-._@[`{茶"),
                *(f"a{other}b«:»c" for other in ("%20", *"*,;_@[`{é²٣")),
            ],
            {
                "This takes the text before a colon for a scheme, even when it is not a valid name for one.": (
                    lambda ref: "absolute" if re.match("[^/?#]+:", ref) else reference_kind(ref)
                ),
                "This allows a comma in a scheme, as the range `+-.` does in a regex's `[...]`.": (
                    lambda ref: reference_kind(ref.replace(",", "+"))
                ),
            },
        ),
        Rule(
            'With no colon, any other start, such as a dot, a digit or `www.`, means a `"relative path"`.',
            [
                *(f"«a→{name}»" for name in (".", "..", "./a", "../a", "1", "%2F", ";a", "_a")),
                *(f"«a→{name}»" for name in ("http", "https.html", "www.example.com/b")),
            ],
        ),
    ],
    hints=[
        Hint(
            "Only the start matters. `urlsplit(ref).scheme` says whether there is a scheme.",
            rules=[1, 5, 6, 7, 8],
        ),
        Hint("Test for `//` before `/`, and remember the empty reference.", rules=[2, 3, 4]),
    ],
    at_work="urlkit.explain_join(base, ref).rule",
)


def link_target(page: str, base_href: str | None, href: str) -> str:
    # urljoin passes too. urlkit's join also keeps a // in a path, and refuses a broken base.
    base = page if base_href is None else join(page, base_href)  # which may be relative
    if not re.match("(?i)(https?|ftp)://[^/]", base) or "\\" in base + href:
        raise ValueError("A browser would read this base or link in a way of its own.")
    if re.match("(?i)https?:(?!//[^/])|///", href.strip()):
        raise ValueError("This link has too few or too many slashes.")
    return join(base, href)


def is_joined_alike(url: str) -> bool:
    """Whether urljoin, on every Python, treats it as the standard does. It knows few schemes, and
    can drop an empty segment, query or fragment, or keep the dots of an absolute URL."""
    has_a_quirk = re.search(r"^[^?#]*(//|/\.\.?(/|[?#]|$))|^[^?#]*\?(#|$)|#$", tail_of(url))
    return url.startswith(("http:", "https:", "ftp:")) and not has_a_quirk


PAGE = "http://h/a/b"
LINKS = Stock(
    "http://h/d", case=lambda url: (PAGE, None, "c" + tail_of(url)), allows=is_joined_alike
)
PAGES = Stock(PAGE, case=lambda url: (url, None, "c"), allows=is_joined_alike)
BASES = Stock("http://g/x/", case=lambda url: (PAGE, url, "c"), allows=is_joined_alike)
LAST_SLASH = (f.NO_PATH, f.ROOT_PATH, f.PATH_IN_QUERY, f.PATH_IN_FRAGMENT)
OTHER_LINKS = ("/c", "../c", "./c", "//k/c", "https://k/c", "tel:1", "?q", "#f", "", "http.html")


def random_link(random: Random) -> tuple[str, str, str]:
    page = random.choice([PAGE + "?p", "https://ana@H:81/a/b/?p=/c"])
    base_href = random.choice(["http://g/x/y?b", "//g/x/", "/x/", "x/y", "../", "?b", ""])
    return page, base_href, random.choice(["c", "#f", *OTHER_LINKS])


LINK_TARGET = Exercise(
    link_target,
    task="""
    Return the URL that a link on a page leads to.

    - `page` is the page's own URL.
    - `base_href` is the value of its `<base href>`, or `None` if it has none. It may be relative.
    - `href` is the value of the link's `href`.
    """,
    examples=[
        ("https://example.com/a/b.html", None, "c.html"),
        ("https://example.com/a/b.html", "https://cdn.example/v2/", "c.html"),
    ],
    stock=[LINKS],
    generate=random_link,
    rules=[
        Rule(
            "With no `<base>`, a link such as `c.html` is joined to the page's URL.",
            [
                Twins((PAGE, PAGE, "c"), (PAGE, None, "c")),
                ("https://g/d/«e»", None, "f.html"),
                PAGES.having(f.TRAILING_SLASH, f.DEEPER_PATH, *LAST_SLASH),
            ],
        ),
        Rule(
            "An absolute `<base href>` takes the place of the page's URL.",
            [
                Twins((PAGE, None, "c"), (PAGE, "http://g/x/", "c")),
                Twins((PAGE, None, "d"), (PAGE, "https://h/y/z/", "d")),
            ],
            {
                "This ignores `<base href>`, and joins the link to the page.": (
                    lambda page, base_href, href: urljoin(page, href)
                ),
            },
        ),
        Rule(
            "A link such as `c.html` replaces what follows the last `/` in the path of `<base href>`, and an "
            "empty path counts as `/`.",
            [
                (PAGE, "http://g/x/«y»", "c"),
                (PAGE, "http://g/x/«y.html»", "c"),
                BASES.having(*LAST_SLASH),
            ],
            {
                "This treats the whole `<base href>` as a folder, even with no final slash.": (
                    lambda page, base_href, href: link_target(
                        page, base_href and base_href.removesuffix("/") + "/", href
                    )
                ),
                "This adds the link to the end of `<base href>` as text. Join it instead.": (
                    lambda page, base_href, href: (
                        urljoin(page, base_href) + href if base_href else urljoin(page, href)
                    )
                ),
            },
        ),
        Rule(
            "A relative `<base href>` is first joined to the page's URL.",
            [
                *((PAGE, f"«http://h→»{path}", "c") for path in ("/x/", "/x/y")),
                *((PAGE, f"«http://h/a/→»{path}", "c") for path in ("x/", "x/y", "http/")),
                (PAGE, "«http://h/→../»", "c"),
                (PAGE, "«http://h/a/b→»", "c"),
                (PAGE, "«http://h/a/→»x/", "../../c"),
                ("https://h/a/b", "«https:→»//g/x/", "c"),
                ("https://h/a/b", "«https:→»//g/x/", "/c"),
            ],
            {
                "This uses `<base href>` as it is, but it may be relative: join it to the page first.": (
                    lambda page, base_href, href: urljoin(base_href or page, href)
                ),
            },
        ),
        Rule(
            "Other kinds of link, such as `/c`, `../c` or a lone `#top`, are joined to the same base.",
            [
                *(
                    (PAGE + "?p", base_href, f"«c→{href}»")
                    for base_href in (None, "http://g/x/")
                    for href in OTHER_LINKS
                ),
                (PAGE + "#p", None, "«c→?q»"),
                (PAGE, "http://g/x/#b", "«c→#f»"),
            ],
            {
                "This joins a lone fragment to the page. With a `<base>`, it leads to the base.": (
                    lambda page, base_href, href: link_target(
                        page, None if href.startswith("#") else base_href, href
                    )
                ),
            },
        ),
        Rule(
            "Schemes, user names, hosts, ports and names stay as written, and so do the link's "
            "query and fragment.",
            [
                LINKS.having(f.ANYTHING),
                PAGES.having(f.SCHEME, f.USER, f.HOST, f.PORT, f.PATH),
                BASES.having(f.OTHER_SCHEME, f.PASSWORD, f.PORT, f.HOST_IN_CAPITALS, f.IPV6_HOST),
            ],
        ),
    ],
    hints=[
        Hint("With no `<base>`, this is one `urljoin`.", rules=[1, 5, 6]),
        Hint("A `<base href>` can be relative too. What is it relative to?", rules=[2, 3, 4]),
    ],
    at_work="urlkit.unique_links(base, hrefs) reads links as a browser does.",
)


def add_segment(base: str, name: str) -> str:
    if not re.fullmatch(r"[^/?#\s]*//[^/?#\s][^?#\s]*", base):
        raise ValueError("The base must have a host, and no query or fragment.")
    if name in ("", ".", ".."):
        raise ValueError("That name would not be one more segment.")
    # Appending is not joining: the name is data, so every delimiter in it is escaped.
    return base.removesuffix("/") + "/" + quote(name, safe="")


def joined_on(base: str, name: str) -> str:
    return urljoin(base, name)


def last_name_in(url: str) -> str:
    return unquote(urlsplit(url).path.rpartition("/")[2])


def can_be_a_base(url: str) -> bool:
    # The task leaves open whether a scheme keeps its capitals, and urlsplit lowers them.
    return url.partition(":")[0].islower() and not re.search("[?#]", url)


FOLDER = "http://h/a/"
NAMES = Stock(
    "http://h/b",
    case=lambda url: (FOLDER, last_name_in(url)),
    allows=lambda url: last_name_in(url) not in ("", ".", ".."),
)
FOLDERS = Stock(FOLDER + "b", case=lambda url: (url + "/", "c"), allows=can_be_a_base)

ADD_SEGMENT = Exercise(
    add_segment,
    task="""
    This should add `name` to the base's path as exactly one more segment.

    - The base ends with its path, which may or may not end in a slash.
    - Keep the base as it is written, even with `//` or `..` in its path.
    - The name is data: escape everything in it but ASCII letters, digits and `-._~`.
    """,
    examples=[("https://example.com/api/v1", "users"), ("https://example.com/files/", "a/b #1")],
    stock=[NAMES, FOLDERS],
    rules=[
        Rule(
            "After a base that ends in a slash, the name follows with no second slash.",
            [("http://h/a«/»", "b"), ("https://g/c/d«/»", "e"), ("http://h«/»", "b")],
            {
                "This doubles the slash when the base already ends in one.": (
                    lambda base, name: base + "/" + quote(name, safe="")
                ),
            },
        ),
        Rule(
            "A base with no final slash keeps an ordinary last segment, and a slash goes before the name.",
            [
                ("http://h/«a»", "b"),
                ("http://h/«a»", "a"),
                ("http://h/c/«d.x»", "e"),
                ("http://h«/→»", "b"),
                ("http://h:81/«a»", "b"),
                ("http://h:81«/→»", "b"),
            ],
            {
                "This replaces the base's last segment, as `urljoin` does. Append instead.": (
                    lambda base, name: urljoin(base, quote(name, safe=""))
                ),
                "This runs the base and the name together, with no slash between them.": (
                    lambda base, name: base + quote(name, safe="")
                ),
            },
        ),
        Rule(
            "ASCII letters, digits and `-._~` in the name stay as they are.",
            [
                *((FOLDER, f"«b→{name}»") for name in ("azAZ09", "b-_~", "...", "..b")),
                NAMES.having(f.DOT_IN_NAME, f.PATH_IN_CAPITALS, f.ID_ZERO),
                NAMES.having(f.NEEDLESS_ESCAPE_IN_PATH),
            ],
        ),
        Rule(
            "The name is data: every other character in it is escaped, even `/` and `%`.",
            [
                *((FOLDER, f"«{start}»b") for start in ("/", "//", " ", "c:", "http://")),
                *((FOLDER, f"b«{mark}»c") for mark in punctuation if mark not in "-._~"),
                ("http://h/a", "b«/ ?%41»"),
                NAMES.having(f.ESCAPED_SPACE_IN_PATH, f.ESCAPED_SLASH_IN_PATH, f.UTF8_IN_PATH),
                NAMES.having(f.ESCAPED_PERCENT_IN_PATH, f.ESCAPED_CONTROL_IN_PATH),
                NAMES.having(f.RAW_UNICODE_IN_PATH),
            ],
            {
                "This does not escape the name, so a `/`, `?` or `#` in it acts as a delimiter.": (
                    lambda base, name: base.removesuffix("/") + "/" + name
                ),
                "This leaves a `/` in the name, as `quote` does unless you pass `safe=''`.": (
                    lambda base, name: base.removesuffix("/") + "/" + quote(name)
                ),
                "This writes a space as `+`, as `quote_plus` does. In a path, `+` is just a plus.": (
                    lambda base, name: base.removesuffix("/") + "/" + quote_plus(name)
                ),
            },
        ),
        Rule(
            "The base stays as written, even with `//` or `..` in it.",
            [
                *((f"http://h/a/{end}", "c") for end in ("«/»", "«/»b", "«b→.»", "«b→..»")),
                FOLDERS.having(f.ANYTHING),
            ],
            {
                "This strips every final slash, and an empty segment with them. Remove one at most.": (
                    lambda base, name: base.rstrip("/") + "/" + quote(name, safe="")
                ),
                "This drops the base's empty and dot segments, as `urljoin` does. Add the strings yourself.": (
                    lambda base, name: urljoin(base.removesuffix("/") + "/", quote(name, safe=""))
                ),
            },
        ),
    ],
    hints=[
        Hint(
            "`urljoin` is the wrong tool here. Add the strings yourself, with a `/` only if the base does not end in one.",
            rules=[1, 2, 5],
        ),
        Hint("`quote(name, safe='')` escapes the name, slashes included.", rules=[3, 4]),
    ],
    at_work="urlkit.append_path(base, name)",
    buggy=joined_on,
)


def relative_path(page: str, target: str) -> str:
    for path in page, target:
        if not re.fullmatch("(/[^/:?#]+)+", path) or {".", ".."} & set(path.split("/")):
            raise ValueError("This takes two paths of plain names, each from the root.")
    here = page.split("/")[:-1]  # only the page's folders count, not its name
    *there, name = target.split("/")
    while here and there and here[0] == there[0]:
        here, there = here[1:], there[1:]
    return "/".join([".."] * len(here) + there + [name])


def by_shared_letters(page: str, target: str) -> str:
    folder = page[: page.rfind("/") + 1]
    shared = len(posixpath.commonprefix([folder, target]))
    return "../" * folder.count("/", shared) + target[shared:]


def sharing_the_name(page: str, target: str) -> str:
    here, there = page.split("/")[:-1], target.split("/")
    while here and there and here[0] == there[0]:
        here, there = here[1:], there[1:]
    return "../" * len(here) + "/".join(there)


def counting_every_match(page: str, target: str) -> str:
    here, there = page.split("/")[:-1], target.split("/")
    shared = sum(one == other for one, other in zip(here, there[:-1], strict=False))
    return "../" * (len(here) - shared) + "/".join(there[shared:])


def random_paths(random: Random) -> tuple[str, ...]:
    names = ["/a", "/b", "/ab", "/a.x"]
    return tuple("".join(random.choices(names, k=random.randint(1, 4))) for _ in range(2))


def paths(page: str, target: str) -> Stock:
    """Pairs in which a path of one name stands for each {}."""
    return Stock(
        "http://h/b",
        case=lambda url: tuple(each.format(urlsplit(url).path) for each in (page, target)),
        allows=lambda url: re.fullmatch(r"/(?!\.\.?$)[^/:]+", urlsplit(url).path),
    )


TARGETS = paths("/p/q/r", "/p{}")
OWN_FOLDERS = paths("/p{}/q", "/p/r")
SHARED_FOLDERS = paths("{}/p", "{}/q")

RELATIVE_PATH = Exercise(
    relative_path,
    task="""
    Undo a join: return the reference that leads from the page to the target.

    - Both arguments are paths of plain names, which start with `/` and end in a file name.
    - Climb with `../` no more often than you must, and then go down to the target's file name.
    - The result never starts with `/` or `./`.
    """,
    examples=[("/docs/guide/a.html", "/docs/img/b.png"), ("/docs/a.html", "/docs/b.html")],
    stock=[TARGETS],
    generate=random_paths,
    rules=[
        Rule(
            "A file beside the page, such as `/a/c.x` from `/a/b.x`, is reached by its name alone.",
            [("/a/b.x", "/«d→a»/c.x"), ("/d/e/f.x", "/d/«h→e»/g.x")],
            {
                "This climbs once too often, as if the page's own name were a folder.": (
                    lambda page, target: relative_path(page + "/x", target)
                ),
                "This climbs to the root. It gets there, but by more `../` than it must.": (
                    lambda page, target: "../" * (page.count("/") - 1) + target[1:]
                ),
                "This starts with `./`. It gets there, but the name alone is enough.": (
                    lambda page, target: re.sub(r"^(?!\.\./)", "./", relative_path(page, target))
                ),
            },
        ),
        Rule(
            "The result has one `../` for each level up to the nearest shared folder, and then goes down.",
            [
                ("/a/b.x", "/a«/d»/c.x"),
                ("/a/b.x", "/a«/d/e»/c.x"),
                ("/a«/d»/b.x", "/a/c.x"),
                ("/a«/d/e/f»/b.x", "/a/c.x"),
                ("/a/d/b.x", "/a/«d→e»/c.x"),
                ("/a/d«/e/f»/b.x", "/a/d«/g/h»/c.x"),
            ],
        ),
        Rule(
            "The root is a folder like any other, and may be the only one that the two share.",
            [
                ("«/r→»/a.x", "«/r→»/b.x"),
                ("«/r→»/a.x", "«/r→»/b/c.x"),
                ("«/r→»/a/b.x", "«/r→»/c.x"),
                ("«/r→»/a/b.x", "«/r→»/c/d.x"),
            ],
        ),
        Rule(
            "Two folders are the same only if their whole names are, capitals included.",
            [
                ("/ab/p.x", "/«cd→ad»/q.x"),
                ("/a/p.x", "/«cb→ab»/q.x"),
                ("/«cb→ab»/p.x", "/a/q.x"),
                ("/a/p.x", "/«c→A»/q.x"),
                ("/a.b/p.x", "/«c→a-b»/q.x"),
            ],
            {
                "This treats the same first letters as shared, but `/ab/` and `/ad/` share no folder.": by_shared_letters,
            },
        ),
        Rule(
            "Folders are shared only from the root down, until the first that differs.",
            [
                ("/a/c/p.x", "/b/«d→c»/q.x"),
                ("/a/c/p.x", "/b/«d/q→c/p».x"),
                ("/a/b/p.x", "/«c/d→b/a»/q.x"),
                ("/a/p.x", "/b/«c→a»/q.x"),
                ("/a/p.x", "/a/«c→a»/q.x"),
                ("/a/«c→a»/p.x", "/a/q.x"),
            ],
            {
                "This counts folders as shared after one that differs. Stop at the first difference.": (
                    counting_every_match
                ),
            },
        ),
        Rule(
            "The last segment of each path counts as a file, even if a folder has the same name.",
            [
                ("/a/b«.x→»", "/a/c.x"),
                ("/a/b.x", "/a/c«.x→»"),
                ("/a/b.x", "/a/«c→b».x"),
                ("/a.x", "/«c→a».x"),
                ("/a/b", "/a/«c→b»/d"),
                ("/a/b/d", "/a/«c→b»"),
                ("/a/b/d", "/«c→a»"),
                ("/ab/p.x", "/«c→a»q.x"),
                ("/a/«c→a»", "/a/b"),
            ],
            {
                "This matches the target's file name with a folder of the page. Set the name aside first.": (
                    sharing_the_name
                ),
            },
        ),
        Rule(
            "Only `/` divides segments, and each name comes back exactly as written.",
            [
                ("/a/b", "/a/«.»c"),
                ("/a/b", "/a/«..»c/d"),
                *(stock.having(f.ANYTHING) for stock in (TARGETS, OWN_FOLDERS, SHARED_FOLDERS)),
            ],
        ),
    ],
    hints=[
        Hint(
            "Split both at `/`, and set each last segment aside: references start from the page's folder.",
            rules=[1, 4, 6, 7],
        ),
        Hint(
            "Drop the folders that the two share from the front, and stop at the first that differs.",
            rules=[3, 4, 5],
        ),
        Hint(
            "Write one `..` for each of the page's remaining folders, then the rest of the target.",
            rules=[1, 2, 3],
        ),
    ],
    at_work="urlkit.relative(page, target), on whole URLs.",
    from_scratch=True,
)
