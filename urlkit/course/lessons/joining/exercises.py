"""Exercises of 04_joining."""

import posixpath
from urllib.parse import quote, urljoin, urlsplit

from urlkit.course.exercise import Exercise
from urlkit.course.lessons import samples


def reference_kind(ref: str) -> str:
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


REFERENCE_KIND = Exercise(
    reference_kind,
    task="""
    Name the rule that a reference follows, as the joiner does. Return `"absolute"`, `"new host"`,
    `"from the root"`, `"relative path"`, `"new query"` or `"same document"`.
    """,
    examples=["../logo.png", "//cdn.example/app.js", "#top"],
    cases=[
        "",
        "?",
        "?a",
        "/a",
        "a?b",
        "a#b",
        "tel:1",
        "a/b:c",
        "?to=http://a",
        "/a//b",
        "https://a/",
    ],
    generate=lambda r: (
        r.choice([samples.reference(r), samples.reference(r), "?p=2", "#s", "mailto:a@example.com"])
        + samples.maybe(r, "", "?t=9:30")
    ),
    hints=[
        "Only the start matters. `urlsplit(ref).scheme` says whether there is a scheme.",
        "Test for `//` before `/`, and remember the empty reference.",
    ],
    mistakes={
        "This tests for `/` before `//`, so a new host looks like a path.": (
            lambda ref: reference_kind(ref).replace("new host", "from the root")
        ),
        "This looks for `://`, but `tel:` has no slashes and a query may contain a whole URL.": (
            lambda ref: "absolute" if "://" in ref else reference_kind(ref.replace(":", ""))
        ),
        "This takes any colon for the end of a scheme. One after `/`, `?` or `#` is just text.": (
            lambda ref: "absolute" if ":" in ref else reference_kind(ref)
        ),
        "This forgets the empty reference, which means the same document.": (
            lambda ref: reference_kind(ref or "a")
        ),
    },
)


def link_target(page: str, base_href: str | None, href: str) -> str:
    # Two joins: <base href> may itself be relative to the page.
    base = page if base_href is None else urljoin(page, base_href)
    return urljoin(base, href)


LINK_TARGET = Exercise(
    link_target,
    task="""
    Return the URL that a link leads to. `page` is the page's own URL, `base_href` is the value of
    its `<base href>` or `None` if it has none, and `href` is the link's.
    """,
    examples=[
        ("https://example.com/a/b.html", None, "c.html"),
        ("https://example.com/a/b.html", "https://cdn.example/v2/", "c.html"),
    ],
    cases=[
        ("http://h/a/b", "/x/", "c"),
        ("http://h/a/b", "x/y", "c"),
        ("http://h/a/b", "../", "#c"),
    ],
    generate=lambda r: (
        samples.site(r) + samples.path(r),
        r.choice([None, samples.reference(r), samples.reference(r)]),
        samples.reference(r),
    ),
    hints=[
        "With no `<base>`, this is one `urljoin`.",
        "A `<base href>` can be relative too. What is it relative to?",
    ],
    mistakes={
        "This ignores `<base href>`, which takes the place of the page's URL.": (
            lambda page, base_href, href: urljoin(page, href)
        ),
        "This uses `<base href>` as it is, but it may be relative: join it to the page first.": (
            lambda page, base_href, href: urljoin(base_href or page, href)
        ),
    },
)


def add_segment(base: str, name: str) -> str:
    # Appending is not joining: the name is data, so every delimiter in it is escaped.
    return base.removesuffix("/") + "/" + quote(name, safe="")


def joined_on(base: str, name: str) -> str:
    return urljoin(base, name)


ADD_SEGMENT = Exercise(
    add_segment,
    task="""
    This should add `name` to the base's path as exactly one more segment, whether or not the base
    ends in a slash. The name is data: escape everything in it but ASCII letters, digits and `-._~`.
    The base has no query or fragment, and the name is never empty, `.` or `..`.
    """,
    examples=[("https://example.com/api/v1", "users"), ("https://example.com/files/", "a/b #1")],
    cases=[("http://h", "a"), ("http://h/a", "b"), ("http://h/a/", "/b"), ("http://h/a/", "b:c")],
    generate=lambda r: (
        samples.site(r) + samples.path(r) + samples.maybe(r, "/"),
        r.choice([samples.word(r), samples.phrase(r)]),
    ),
    hints=[
        "`urljoin` is the wrong tool here. Put exactly one `/` between the two strings yourself.",
        "`quote(name, safe='')` escapes the name, slashes included.",
    ],
    mistakes={
        "`urljoin` reads the name as a reference, and replaces the base's last segment.": joined_on,
        "This does not escape the name, so a `/`, `?` or `#` in it acts as a delimiter.": (
            lambda base, name: base.removesuffix("/") + "/" + name
        ),
        "`quote` leaves `/` alone unless you pass `safe=''`, so one name becomes two segments.": (
            lambda base, name: base.removesuffix("/") + "/" + quote(name)
        ),
        "This doubles the slash when the base already ends in one.": (
            lambda base, name: base + "/" + quote(name, safe="")
        ),
    },
    buggy=joined_on,
)


def relative_path(page: str, target: str) -> str:
    here = page.split("/")[:-1]  # only the page's folders count, not its name
    *there, name = target.split("/")
    while here and there and here[0] == there[0]:
        here, there = here[1:], there[1:]
    return "/".join([".."] * len(here) + there + [name])


def by_shared_letters(page: str, target: str) -> str:
    folder = page[: page.rfind("/") + 1]
    shared = len(posixpath.commonprefix([folder, target]))
    return "../" * folder.count("/", shared) + target[shared:]


RELATIVE_PATH = Exercise(
    relative_path,
    task="""
    Undo a join. Both arguments are paths that start with `/` and end in a file name, with no empty
    or dot segments. Return the reference that leads from the page to the target by climbing with
    `../` no more often than it must and then going down. It never starts with `/` or `./`.
    """,
    examples=[("/docs/guide/a.html", "/docs/img/b.png"), ("/docs/a.html", "/docs/b.html")],
    cases=[
        ("/a.x", "/a.x"),
        ("/a.x", "/b/c.x"),
        ("/a/b.x", "/c.x"),
        ("/ab/c.x", "/ad/c.x"),
        ("/a/c/d.x", "/b/c/d.x"),
    ],
    generate=lambda r: tuple(
        samples.maybe(r, "/docs") + samples.path(r, 0) + f"/{samples.word(r)}.html" for _ in "ab"
    ),
    hints=[
        "Split both at `/`, and set each last segment aside: references start from the page's folder.",
        "Drop the folders that the two share from the front, and stop at the first that differs.",
        "Write one `..` for each of the page's remaining folders, then the rest of the target.",
    ],
    mistakes={
        "This counts the page's own name as a folder, so it climbs once too often.": (
            lambda page, target: relative_path(page + "/x", target)
        ),
        "This compares letters, not segments: `/ab/` and `/ad/` share no folder.": by_shared_letters,
        "This always climbs to the root. It gets there, but by more `../` than it must.": (
            lambda page, target: "../" * (page.count("/") - 1) + target[1:]
        ),
    },
    from_scratch=True,
)
