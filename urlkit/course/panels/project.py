"""The project: report on a file of the learner's own URLs, and give back a cleaned list."""

import re
from collections import Counter
from pathlib import Path

import ipywidgets as w

from urlkit import dedupe_key, parse, split
from urlkit.course.panels.downloading import send_download
from urlkit.errors import CourseError
from urlkit.masking import mask
from urlkit.normalizing import SESSION, TRACKING, name_of, without_tracking
from urlkit.views.blocks import count, first_rows, literal, note, problem, prose, some, table
from urlkit.views.bundled import NOTEBOOKS
from urlkit.views.exports import Found, read_export
from urlkit.views.markup import Child, Node
from urlkit.widgets.panel import Panel, button, choice, switch

SAMPLES = {
    "Bookmarks": "sample-bookmarks.html",
    "HAR file": "sample-requests.har",
    "Access log": "sample-access.log",
    "Plain list": "sample-list.txt",
}
# Jupyter drops a websocket message over 10 MiB, so the kernel never hears of a larger upload.
LIMIT = """Open a file of up to 10 MB. A larger one may never arrive: drag it into the file list on
    the left, and run `mine.read("its name")` in a cell."""
CAUTION = """Passwords, and values with names such as `token`, become `***` in the download.
    A secret in a path or under another name stays, so read the list before you share it."""


class Project(Panel):
    """`urls` has the file's URLs and `cleaned` the download's, with known secrets as ***."""

    def __init__(self) -> None:
        self.name, self.trouble, self.export = "", "", Found("", [], {})
        self.samples = choice("Made-up sample", list(SAMPLES.items()))
        self.samples.observe(self.open_sample, "value")
        self.upload = w.FileUpload(description="Open my file", icon="", layout={"width": "auto"})
        self.upload.add_class("uk-open").observe(self.open_upload, "value")
        self.fragments = switch("A different #fragment is a different page", False)
        self.save, self.script = button("Download the cleaned list", self.download), w.Output()
        buttons = w.HBox([self.upload, self.save])
        super().__init__(self.samples, self.fragments, buttons, below=[self.script])
        self.open_sample()

    def read(self, path: str | Path) -> None:
        """Read a file that is too large to upload."""
        self.load(Path(path).name, Path(path).expanduser().read_bytes())

    def open_sample(self, _change: object = None) -> None:
        if name := self.samples.value:
            self.load(name, (NOTEBOOKS / "pages" / name).read_bytes(), is_sample=True)

    def open_upload(self, _change: object) -> None:
        if self.upload.value:
            file, self.upload.value = self.upload.value[0], ()
            self.load(file["name"], bytes(file["content"]))

    def load(self, name: str, content: bytes, is_sample: bool = False) -> None:
        with self.one_redraw():
            self.name, self.samples.value = name, name if is_sample else None
            try:
                self.export, self.trouble = read_export(content), ""
            except CourseError as error:
                self.export, self.trouble = Found("", [], {}), f"{name}: {error}"

    def draw(self) -> Node:
        found = self.export.urls
        safe = {url: hidden(url) for url in set(found)}
        keys = {url: dedupe_key(url, self.fragments.value) for url in safe}
        pages = Counter(keys[url] for url in found)
        first = {keys[url]: url for url in reversed(found)}
        self.urls = [safe[url] for url in found]
        self.cleaned = list(dict.fromkeys(untracked(safe[first[key]]) for key in pages))
        self.save.disabled = not found
        hosts = Counter(parse(key).hostname or "" for key in pages.elements())
        pairs = (pair for url in found for pair in (split(url).query or "").split("&"))
        trackers = Counter(name_of(pair) for pair in pairs if TRACKING.fullmatch(pair))
        secrets = Counter(url for url in found if safe[url] != url)
        repeats = Counter({key: times for key, times in pages.items() if times > 1})
        totals = f"{count(len(found), 'URL')}, and {len(self.cleaned):,} once cleaned."
        report: list[Child] = [
            Node("p", literal(self.name), f" is {self.export.kind}. ", Node("b", totals)),
            [
                note(f"Left out {len(places):,} ({some(places)}). {reason}")
                for reason, places in self.export.left_out.items()
            ],
            ranking("Hosts", hosts),
            ranking("Pages with duplicates", repeats, are_urls=True),
            ranking("Tracking parameters", trackers),
            ranking("URLs with secrets", secrets, are_urls=True),
            note(prose(CAUTION)),
        ]
        shown = problem(self.trouble) if self.trouble else report
        # The report on a learner's own file is live, so that no notebook stores it.
        return Node("div", Node("p", prose(LIMIT)), Node("div", shown, live=not self.samples.value))

    def download(self) -> None:
        text = "".join(f"{url}\n" for url in self.cleaned)
        send_download(self.script, "cleaned-urls.txt", text.encode(errors="replace"), "text/plain")


def hidden(url: str) -> str:
    """
    >>> hidden("https://example.com/?token=t0k&zenid=1d&page=2")
    'https://example.com/?token=***&zenid=***&page=2'
    """
    pieces = re.split("([?&#])", mask(url))
    return "".join(SESSION.sub(lambda pair: f"{name_of(pair[0])}=***", each) for each in pieces)


def untracked(url: str) -> str:
    parsed = parse(url)
    return str(parsed.replace(query="&".join(without_tracking(parsed.query or "", set())) or None))


def ranking(title: str, counts: Counter[str], are_urls: bool = False) -> Child:
    """The commonest. A URL is shown as for a log, since any value in it might be a secret."""
    top, more = first_rows(counts.most_common(), "rows", limit=10)
    rows: list[list[Child]] = [
        [f"{n:,}", literal(parse(text).masked() if are_urls else text)] for text, n in top
    ]
    heading = f"{title}: {len(counts):,}"
    return [table(["Times", heading], rows, "uk-columns"), more] if rows else Node("p", heading)


def project() -> Project:
    """Examine and clean the URLs in a file of your own."""
    return Project()
