"""What a learner does on a second sitting. `visit(name)` opens a notebook afresh."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.journeys import ANSWER

LESSON, START = "01_anatomy.ipynb", "00_start_here.ipynb"
DRAFT = "def file_extension(url):\n    return 'a draft'"
FIRST_RELEASE = Path(__file__).parent.parent / "course/stored/copy-1"


def leave_work_unsaved(notebook):
    notebook.run_all()
    expect(notebook.answer("without_fragment", ANSWER)).to_contain_text("✓")
    notebook.choice("quiz(1)", "'/a;x/b'").click()
    notebook.type_into("file_extension", DRAFT)
    notebook.wait_until_saved()


def carry_on(visit):
    start = visit(START)
    expect(start.page.get_by_text("Jupyter news")).to_have_count(0)
    start.widget("progress()").get_by_role("link", name=re.compile("in lesson 1")).click()
    start.wait_for_kernel(LESSON)
    notebook = start
    expect(notebook.root.locator(".jp-Cell.jp-mod-active")).to_contain_text(
        "Exercise: file_extension"
    )
    expect(notebook.cell("check(file_extension)")).to_contain_text("a draft")
    expect(notebook.cell("check(without_fragment)")).to_contain_text("url.split('#')[0]")
    expect(notebook.choice("quiz(1)", "'/a;x/b'")).to_have_accessible_name("Chosen: '/a;x/b'")
    notebook.widget("Anatomy()").get_by_label("URL", exact=True).fill("x://alive")
    expect(notebook.widget("Anatomy()").locator("table")).to_contain_text("alive")
    expect(notebook.root).not_to_contain_text(re.compile("model not found|Loading widget"))
    # Only the lesson's first cell imports these two.
    code = "def query_of(url):\n    return urlsplit(url).query\n\n\nhint(query_of)"
    shown = notebook.answer("query_of", code)
    expect(shown).to_contain_text("Rule:")
    expect(shown).to_contain_text("Hint 1.")
    return notebook


def widgets_outlive_a_restart(notebook):
    notebook.choose("Kernel", "Restart Kernel…")
    notebook.page.locator(".jp-Dialog .jp-mod-accept").click()
    box = notebook.widget("Anatomy()").get_by_label("URL", exact=True)
    expect(box).not_to_have_value("x://alive", timeout=120_000)
    box.fill("x://again")
    expect(notebook.widget("Anatomy()").locator("table")).to_contain_text("again")


def keys_stay_in_widgets(notebook):
    expect(notebook.wait_for_widgets().root).to_contain_text("The map and your progress")
    cells, keyboard = notebook.root.locator(".jp-Cell").count(), notebook.page.keyboard
    quiz = notebook.widget("quiz(1)")
    quiz.get_by_text("Right answers found").click()
    keyboard.type("xddab")
    choices = quiz.locator(".widget-toggle-buttons").last.get_by_role("button")
    choices.first.focus()
    keyboard.type("xddab")
    keyboard.press("ArrowDown")
    expect(choices.nth(1)).to_be_focused()
    expect(choices.and_(quiz.locator(".mod-active"))).to_have_count(0)  # passing is not choosing
    keyboard.press("Enter")
    expect(choices.nth(1)).to_have_accessible_name(re.compile("^Chosen"))
    expect(notebook.root.locator(".jp-Cell")).to_have_count(cells)
    expect(notebook.root.locator(".jp-Cell.jp-mod-active")).to_contain_text("Right answers found")
    keyboard.press("Shift+Enter")
    expect(notebook.root.locator(".jp-Cell.jp-mod-active")).to_contain_text("Key points")


def first_releases_copy():
    """With an answer and a note in it."""
    notebook = json.loads((FIRST_RELEASE / LESSON).read_bytes())
    cells = notebook["cells"]
    cell = next(c for c in cells if c["metadata"].get("tags") == ["starter:without_fragment"])
    cell["source"] = f"{ANSWER}\n\n\ncheck(without_fragment)"
    cells.append({"cell_type": "markdown", "id": "mine", "metadata": {}, "source": "My own note"})
    return json.dumps(notebook)


def find_it_corrected(notebook):
    expect(notebook.page.get_by_text(f"Updated {LESSON}, keeping").first).to_be_visible()
    expect(notebook.widget("quiz(1)")).to_contain_text("Right answers found")
    expect(notebook.root.locator(".jp-MarkdownCell img").first).not_to_have_js_property(
        "naturalWidth", 0
    )
    expect(notebook.root).to_contain_text("My own note")
    expect(notebook.run("check(without_fragment)")).to_contain_text("✓ without_fragment passes")
    expect(notebook.files).to_contain_text("backups")


def type_in_two_tabs(visit):
    """Each tab types at once when the learner comes to it, and finds what the other had typed."""
    one, other = visit(), visit()
    cells = one.wait_for_widgets().root.locator(".jp-Cell").count()
    for number, tab in enumerate([one, other, one, other]):
        tab.page.bring_to_front()
        tab.cell("check(query_of)").locator(".jp-InputArea .cm-content").click()
        tab.page.keyboard.press("ControlOrMeta+End")
        tab.page.keyboard.type(f" # turn {number}")
        expect(tab.cell("check(query_of)")).to_contain_text(f"turn {number}")
    expect(other.answer("without_fragment", ANSWER)).to_contain_text("✓")
    one.cell("check(query_of)").locator(".jp-InputArea .cm-content").click()
    expect(one.cell("check(without_fragment)")).to_contain_text("✓ without_fragment passes")
    one.page.close()
    other.page.close()
    again = visit()
    expect(again.root).to_contain_text("check(query_of) # turn 0 # turn 1 # turn 2 # turn 3")
    expect(again.root.locator(".jp-Cell")).to_have_count(cells)


def widgets_sleep_without_a_kernel(notebook):
    notebook.choice("quiz(1)", "'/a;x/b'").click()
    notebook.choose("Kernel", "Shut Down Kernel")
    expect(notebook.cell("quiz(1)")).to_contain_text("This is a picture of the widget")
    expect(notebook.root.locator(".uk-panel")).to_have_count(0)


def answered_in(work):
    records = json.loads(work.read_bytes())["records"]
    return {record["id"] for record in records if record["kind"] == "exercise"}


def miss_a_prediction_and_review_it(visit):
    notebook = visit("04_joining.ipynb")
    prediction = notebook.widget("joining/append")
    expect(prediction).not_to_contain_text("neighbour")
    notebook.choice("joining/append", "'https://example.com/page.html'").click()
    expect(prediction).to_contain_text("The answer: 'https://example.com/base/page.html'")
    notebook = visit("review.ipynb")
    review = notebook.widget("review()")
    notebook.choice("review()", "'https://example.com/base/page.html'").click()
    expect(review).to_contain_text("1 right of 1")
