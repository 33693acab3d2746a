"""What a learner does, which must work alike in JupyterLab, on Binder and on the static site."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from urlkit.cli import main
from urlkit.course.homework import assigned_in

STORED = Path(__file__).parent.parent / "grading" / "stored"
FIRST_RELEASES_HOMEWORK = STORED / "homework-1.ipynb"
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
    wrong.locator("summary").first.press("Enter")
    expect(wrong.get_by_text("returns ''")).to_be_visible()
    for label in "Hint", "Another hint", "Show a worked answer":
        expect(wrong.get_by_text("def without_fragment(url: str)")).to_be_hidden()
        wrong.get_by_text(label, exact=True).press("Enter")
    expect(wrong.get_by_text("def without_fragment(url: str)")).to_be_visible()
    expect(notebook.answer("without_fragment", ANSWER)).to_contain_text("✓ without_fragment passes")


def restore_and_find_the_answer(notebook, work):
    notebook.type_into("without_fragment", "def without_fragment(url):\n    return 'a draft'")
    panel = notebook.widget("my_work()")
    notebook.restore(panel, work)
    expect(panel).to_contain_text("Restored 1 answer saved by 李雷. Your answers are back in 01_")
    expect(notebook.cell("This was here before")).to_contain_text("a draft")
    expect(notebook.run("check(without_fragment)")).to_contain_text("✓ without_fragment passes")


def set_homework(path):
    own = str(STORED / "own_exercises_2.py")
    main(["assign", str(path), "--exercises", "without_fragment=2.5", "--custom", own])
    return str(path)


def do_the_homework(notebook):
    """Open it with no dialog, take a hint, answer, and hand in as its last section says."""
    page = notebook.page
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    expect(notebook.root).to_contain_text("This homework is worth 4.5 points.")
    notebook.run_all()
    hints = "hint(bucket_of)\nhint(without_fragment)\nhint(without_fragment)"
    shown = notebook.answer("without_fragment", hints)
    expect(shown).to_contain_text('Hint 1. It is not the <b>"path"</b>.')
    expect(shown).to_contain_text("That is every hint.")
    expect(shown.get_by_text("Hint", exact=True)).to_be_visible()
    expect(notebook.root).not_to_contain_text(re.compile(r"solution\(|worked answer"))
    expect(notebook.answer("without_fragment", ANSWER)).to_contain_text("✓ without_fragment passes")
    notebook.choose("File", "Save Notebook")
    notebook.wait_until_saved()
    with page.expect_download() as download:
        notebook.choose("File", "Download")
    handed_in = json.loads(download.value.path().read_bytes())
    assert assigned_in(handed_in) == {"without_fragment": 2.5, "bucket_of": 1, "port_of": 1}
    assert any(ANSWER in "".join(cell["source"]) for cell in handed_in["cells"])


def mark_of(work):
    out, own = work.parent / "marks", ["--custom", STORED / "own_exercises_2.py"]
    subprocess.run([sys.executable, "-m", "urlkit", "grade", work, "--out", out, *own], check=True)
    (row,) = csv.DictReader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    return row["student"], row["without_fragment"]
