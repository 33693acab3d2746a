"""Some computers cannot install ada-url, which stands in for a browser."""

import subprocess
import sys

import pytest

from urlkit import widgets
from urlkit.views.parsers import NO_BROWSER, browser


@pytest.fixture(autouse=True)
def without_ada(monkeypatch):
    monkeypatch.setitem(sys.modules, "ada_url", None)


def test_the_course_imports():
    code = "import sys; sys.modules['ada_url'] = None; import urlkit.cli, urlkit.course, urlkit.widgets"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_lesson_prints_words_in_place_of_a_url():
    assert browser("https://example.com/", "a") == NO_BROWSER


def test_the_comparison_neither_fills_nor_counts_the_browsers_column():
    panel = widgets.ThreeParsers("https://example.com/", "a\\b")
    rows = panel.shown.nodes()[0].rows()[1:]
    assert [row.nodes()[-1].text() for row in rows] == [NO_BROWSER, "", "", ""]
    assert panel.shown.text().endswith("✓ RFC 3986 and Python agree.")


def test_the_joiner_says_that_it_asked_no_browser():
    shown = widgets.Joiner("https://example.com/", "a\\b").shown.text()
    assert NO_BROWSER in shown
    assert "≠" not in shown


def test_the_gate_still_judges():
    shown = widgets.LinkGate(links=["/cart", "/\\other.example"]).shown.text()
    assert [shown.count(words) for words in (NO_BROWSER, "✓ allowed", "✗ refused")] == [2, 1, 1]
