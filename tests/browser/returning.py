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
    notebook.widget("quiz(1)").get_by_label("'/a;x/b'", exact=True).check()
    notebook.type_into("file_extension", DRAFT)
    notebook.wait_until_saved()


def carry_on(visit):
    start = visit(START)
    expect(start.page.get_by_text("Jupyter news")).to_have_count(0)
    start.run("progress()")
    start.widget("progress()").get_by_role("link", name=re.compile("in lesson 1")).click()
    start.wait_for_kernel(LESSON)
    notebook = start
    expect(notebook.root.locator(".jp-Cell.jp-mod-active")).to_contain_text(
        "Exercise: file_extension"
    )
    expect(notebook.cell("check(file_extension)")).to_contain_text("a draft")
    expect(notebook.cell("check(without_fragment)")).to_contain_text("url.split('#')[0]")
    expect(notebook.widget("quiz(1)").get_by_label("'/a;x/b'", exact=True)).to_be_checked()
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
    notebook.run("quiz(1)")
    cells, keyboard = notebook.root.locator(".jp-Cell").count(), notebook.page.keyboard
    quiz = notebook.widget("quiz(1)")
    quiz.get_by_text("Right answers found").click()
    keyboard.type("xddab")
    quiz.get_by_role("radio").first.check()
    keyboard.type("xddab")
    keyboard.press("ArrowDown")
    expect(quiz.get_by_role("radio").nth(1)).to_be_checked()
    expect(notebook.root.locator(".jp-Cell")).to_have_count(cells)
    expect(notebook.root.locator(".jp-Cell.jp-mod-active")).to_contain_text("quiz(1)")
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
    expect(notebook.cell("quiz(1)")).to_contain_text("from urlkit.course import quiz")
    expect(notebook.root).to_contain_text("My own note")
    expect(notebook.run("check(without_fragment)")).to_contain_text("✓ without_fragment passes")
    expect(notebook.files).to_contain_text("backups")


def share_the_computer(notebook, homework, folder):
    """Give the saved work of Ana and then of Bo, who each solve one exercise."""
    page = notebook.page
    expect(notebook.answer("without_fragment", ANSWER)).to_contain_text("✓")
    notebook.run("my_work()")
    anas = notebook.save_work("Ana", folder)
    panel = notebook.widget("my_work()")
    panel.get_by_label("Your name").fill("Bo")
    panel.get_by_role("button", name="Save my work").click()
    panel.get_by_role("button", name="No, switch to Bo").click()
    notebook.wait_for_kernel(START)
    expect(page.locator(".lm-DockPanel .lm-TabBar-tab", has_text=homework)).to_have_count(0)
    notebook.open_from_files(homework)
    expect(notebook.run("check(without_fragment)")).to_contain_text("not started")
    expect(notebook.root).not_to_contain_text("url.split('#')")
    own = notebook.cell("def bucket_of").locator(".jp-InputArea .cm-content")
    own.get_by_text("pass", exact=True).dblclick()
    page.keyboard.insert_text("return url.split('/')[2]")
    expect(notebook.run("def bucket_of")).to_contain_text("✓")
    notebook.run("my_work()")
    panel = notebook.widget("my_work()")
    expect(panel.get_by_label("Your name")).to_have_value("Bo")
    bos = notebook.save_work("Bo", folder)

    notebook.restore(panel, anas)
    expect(panel).to_contain_text("saved by Ana, and the work here is Bo's")
    panel.get_by_role("button", name="Switch to Ana").click()
    notebook.wait_for_kernel(START)
    notebook.open_from_files(homework)
    expect(notebook.cell("check(without_fragment)")).to_contain_text("url.split('#')[0]")
    expect(notebook.root).not_to_contain_text("url.split('/')")
    return [answered_in(anas), answered_in(bos)]


def answered_in(work):
    records = json.loads(work.read_bytes())["records"]
    return {record["id"] for record in records if record["kind"] == "exercise"}


def miss_a_prediction_and_review_it(visit):
    notebook = visit("04_joining.ipynb")
    notebook.run("joining/append")
    prediction = notebook.widget("joining/append")
    expect(prediction).not_to_contain_text("neighbour")
    prediction.get_by_label("'https://example.com/page.html'", exact=True).check()
    expect(prediction).to_contain_text("The answer: 'https://example.com/base/page.html'")
    notebook = visit("review.ipynb")
    notebook.run("review()")
    review = notebook.widget("review()")
    review.get_by_label("'https://example.com/base/page.html'", exact=True).check()
    expect(review).to_contain_text("1 right of 1")
