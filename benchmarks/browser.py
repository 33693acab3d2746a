"""Keystroke to updated widget in real JupyterLab, and the static site's first visit."""

import tempfile
from argparse import Namespace
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Locator, sync_playwright

from tests.browser.driving import CHROMIUM, QUIET, TOKEN, Notebook, file_server, lab_server
from urlkit.launching.site import build_site

INPUTS = {
    "Joiner": "Relative reference",
    "Anatomy": "URL",
    "ThreeParsers": "Relative reference",
    "QueryEditor": "Query",
    "LinkGrouper": "Links, one a line",
    "Encoder": "Text",
}
WATCH = """panel => { window.took = new Promise(done => {
  panel.addEventListener("keydown", event => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      requestAnimationFrame(() => done(performance.now() - event.timeStamp));
    });
    watcher.observe(panel.querySelector(".uk").parentNode, {childList: true});
  }, {once: true, capture: true});
}); }"""


def keystrokes(panel: Locator, label: str) -> str:
    box, times = panel.get_by_label(label, exact=True), []
    box.press("Control+End")
    for letter in "abcdefghijklmnopqrst":
        panel.page.wait_for_timeout(150)
        panel.evaluate(WATCH)
        panel.page.keyboard.press(letter)
        times.append(panel.page.evaluate("window.took"))
    return f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"


def main(_: Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        with lab_server(Path(folder)) as url, browser.new_context() as context:
            notebook = Notebook(
                context.new_page(), f"{url}/lab/tree/playground.ipynb?token={TOKEN}"
            ).run_all()
            for name, label in INPUTS.items():
                print(
                    f"JupyterLab, {name}: {keystrokes(notebook.widget(name + '('), label)}",
                    flush=True,
                )

        site = Path(folder, "site")
        build_site(site)
        with file_server(site) as port, browser.new_context() as context:
            fetched: set[str] = set()
            context.on(
                "request",
                lambda request: fetched.add(request.url.partition("?")[0].partition(f"{port}/")[2]),
            )
            start = perf_counter()
            notebook = Notebook(context.new_page(), f"http://classroom.example:{port}/").run_all()
            took = perf_counter() - start
            download = sum(
                (site / name).stat().st_size for name in fetched if (site / name).is_file()
            )
            whole = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
            print(
                f"site: {whole / 1e6:.0f} MB on disk; first visit {download / 1e6:.0f} MB, {took:.1f} s to a widget"
            )
            print(f"site, Joiner: {keystrokes(notebook.widget('Joiner('), 'Relative reference')}")
