"""What a learner does, which must work alike in JupyterLab, on Binder and on the static site."""

import csv
import subprocess
import sys

from playwright.sync_api import expect

ANSWER = "def without_fragment(url):\n    return url.split('#')[0]"


def type_a_pair(notebook):
    joiner = notebook.widget("Joiner(")
    joiner.get_by_label("Base URL").fill("https://example.com/a/b/c?x=1")
    notebook.page.keyboard.press("Tab")  # which selects the old reference
    notebook.page.keyboard.type("../<b>d</b>/e?y=2#z")
    expect(joiner.locator("tbody tr td:last-child")).to_have_text(
        [
            "https from base",
            "example.com from base",
            "/a/<b>d</b>/e merged",
            "y=2 from reference",
            "z from reference",
        ]
    )
    return joiner


def solve_an_exercise(notebook):
    looping = notebook.answer(
        "without_fragment", "def without_fragment(url):\n    while True: pass"
    )
    expect(looping).to_contain_text("endless loop")
    growing = "def without_fragment(url):\n    kept = []\n    while True: kept.append(url * 999)"
    expect(notebook.answer("without_fragment", growing)).to_contain_text("kept using more memory")
    wrong = notebook.answer("without_fragment", ANSWER.replace("split('#')", "rpartition('#')"))
    expect(wrong).to_contain_text("Rule: A URL with no fragment comes back as it is.")
    wrong.locator("summary").press("Enter")
    expect(wrong.get_by_text("returns ''")).to_be_visible()
    expect(notebook.answer("without_fragment", ANSWER)).to_contain_text("✓ without_fragment passes")


def restore_and_find_the_answer(notebook, work):
    panel = notebook.widget("my_work()")
    notebook.restore(panel, work)
    expect(panel).to_contain_text("Restored 1 answer saved by 李雷")
    notebook.cell("check(without_fragment)").locator(".jp-InputArea .cm-content").click()
    notebook.page.keyboard.press("ControlOrMeta+Enter")
    expect(notebook.cell("check(without_fragment)")).to_contain_text("url.split('#')[0]")


def mark_of(work):
    out = work.parent / "marks"
    # The answer is the test's own, and confinement has tests of its own.
    subprocess.run(
        [sys.executable, "-m", "urlkit", "grade", work, "--out", out, "--no-sandbox"], check=True
    )
    (row,) = csv.DictReader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    return row["student"], row["without_fragment"]
