"""Find the links in saved HTML pages."""

import json
import re
from contextlib import suppress
from html.entities import html5
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from urlkit import URLError, join, parse
from urlkit.links import forward_slashes
from urlkit.splitting import tidy
from urlkit.views.bundled import NOTEBOOKS


class Page(NamedTuple):
    url: str
    encoding: str
    html: str


def saved_pages(folder: str | Path = NOTEBOOKS / "pages") -> list[Page]:
    """The pages that the folder's index.json lists, each with the encoding it was served in."""
    entries = json.loads(Path(folder, "index.json").read_bytes())
    return [
        Page(e["url"], e["encoding"], Path(folder, e["file"]).read_text(e["encoding"]))
        for e in entries
    ]


class HrefFinder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, list[str]] = {"a": [], "base": []}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        hrefs = [value or "" for name, value in attrs if name == "href"]
        if tag in self.found:
            self.found[tag] += hrefs[:1]

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Older Pythons raise on "<![x", which HTML reads as a comment.
        return self.parse_bogus_comment(i)


def read_links(url: str, html: str) -> tuple[str, list[str]]:
    """The base that a page's links resolve against, and the href of each <a>.

    >>> read_links("https://example.com/a/", '<base href="/b/"><a href="c?x=1&copy=2&amp;y=3">')
    ('https://example.com/b/', ['c?x=1&copy=2&y=3'])
    """
    finder = HrefFinder()
    finder.feed(re.sub("&([A-Za-z0-9]+)([;=]?)", protect_ampersand, html))
    with suppress(URLError, IndexError):  # the first <base> counts, and a broken one is ignored
        base = parse(join(url, forward_slashes(tidy(finder.found["base"][0]), parse(url).scheme)))
        if base.scheme not in ("data", "javascript"):
            url = base.text
    return url, finder.found["a"]


def protect_ampersand(match: re.Match[str]) -> str:
    # In an href, "&timestamp=" is not "&times" and "tamp=", but older Pythons read it that way.
    return match[0] if match[1] + match[2] in html5 else f"&amp;{match[0][1:]}"
