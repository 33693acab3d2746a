"""A teacher takes a homework through the desk's four steps, in JupyterLab."""

import re
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import TOKEN, Notebook, jupyter_server, lab_server
from tests.grading.fakes.canvas import Canvas
from tests.grading.fakes.files import as_csv
from tests.grading.samples import FIRST, zipped
from urlkit.course import Written
from urlkit.course.folder.written_cells import BLANK
from urlkit.course.homework import write_homework
from urlkit.course.work.saved_file import read_work
from urlkit.grading.sandbox.building import cache_folder


def desk_server(home):
    command = [sys.executable, "-m", "urlkit", "desk", "--", "--no-browser"]
    return jupyter_server(command, home, URLKIT_CACHE=str(cache_folder()))


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return Path(download.value.path()).read_bytes()


def answered(blank, words):
    code = FIRST.partition("\n")[2].strip()
    return blank.replace(BLANK, words).replace("pass  # replace this with your code", code)


def test_the_four_steps(page, tmp_path):
    def menu(label):
        return page.get_by_label(label, exact=True).locator("visible=true")

    def go_to(title):
        page.get_by_role("tab", name=title).click()

    (tmp_path / "urlkit-desk").mkdir()
    for name in "filelock", "jupyterlab", "wasmtime":  # as if students had sent these
        (tmp_path / f"urlkit-desk/{name}.py").write_text("raise SystemExit")
    with desk_server(tmp_path) as address:
        page.goto(f"{address}/?token={TOKEN}")
        desk = page.locator(".uk-desk")
        desk.get_by_label("without_fragment").check(timeout=60_000)
        menu("Lesson").select_option("9. Safe links")
        desk.locator(".uk-task", has_text="why_unsafe").get_by_label("Points").fill("4")
        menu("Title").fill("Week 1")
        expect(desk).to_contain_text("Chosen, for 5 points")
        blank = downloaded(page, "Make the homework").decode()

        lms = Canvas({"1": "Lee, Ana", "2": "Li, Bo", "3": "Oz, Di"})
        (downloads := tmp_path / "Downloads").mkdir()
        files = {lms.hand_in(id, "hw.ipynb"): answered(blank, f"<i>{id}</i>") for id in "12"}
        (downloads / "submissions.zip").write_bytes(zipped(files))
        (downloads / "grades.csv").write_text(as_csv(lms.export()))
        (downloads / "emailed.ipynb").write_text(answered(blank, "By email"))
        go_to("Take in")
        menu("Submissions").select_option("submissions.zip (in Downloads)")
        menu("Gradebook").select_option("grades.csv (in Downloads)")
        desk.get_by_role("button", name="Take in").click()
        expect(desk).to_contain_text("2 of 3 students have handed in", timeout=60_000)
        menu("Submissions").select_option("emailed.ipynb (in Downloads)")
        desk.get_by_role("button", name="Take in").click()
        expect(desk).to_contain_text("Say whose these are: emailed.ipynb")
        menu("Belongs to").select_option("Oz, Di (3)")
        desk.get_by_role("button", name="Give it to them").click()
        expect(desk).to_contain_text("3 of 3 students have handed in")

        go_to("Mark")
        answer = desk.locator("blockquote")
        expect(answer).to_have_text("<i>1</i>")
        menu("Mark").click()
        page.keyboard.type("3")
        page.keyboard.press("Tab")
        page.keyboard.type("x marks the spot\n")
        expect(answer).to_have_text("<i>2</i>")
        expect(menu("Mark")).to_be_focused()
        page.keyboard.type("3\n")
        expect(answer).to_have_text("By email")

        desk.get_by_role("button", name="Previous").click()
        expect(menu("Mark")).to_have_value("3")
        expect(menu("Mark")).to_be_focused()
        page.keyboard.type("2\n")  # over the 3
        expect(answer).to_have_text("By email")
        menu("Comment").press_sequentially("Half a ")
        expect(desk).to_contain_text("Saved why_unsafe for Oz")
        page.keyboard.type("thought")
        expect(menu("Comment")).to_have_value("Half a thought")

        page.reload()
        expect(answer).to_have_text("By email", timeout=60_000)
        expect(menu("Comment")).to_have_value(re.compile("Half a"))
        answer.click()
        page.keyboard.type("0\n")
        expect(desk).to_contain_text("Nothing is left to do")

        go_to("Hand back")
        expect(desk).to_contain_text("3 of 3 students have a mark")
        lms.import_marks(downloaded(page, "Download gradebook.csv"))
        lms.import_feedback(downloaded(page, "Download return.zip"))
        desk.get_by_text("How the class did").click()
        expect(desk.get_by_role("row", name="Li, Bo (2)")).to_be_visible()
    assert lms.marks == {"1": "8", "2": "6", "3": "2"}
    assert b"x marks the spot" in lms.feedback["1"][1]
    assert "Lee" not in (tmp_path / "urlkit-desk/desk.ipynb").read_text("utf-8")


def test_words_that_were_just_typed_are_in_the_saved_work(page, tmp_path):
    task = r"Is it $5 or $500 for *all* of https://<user>@h/a_b_c\(d\)?"
    write_homework(tmp_path / "hw.ipynb", {Written("why_unsafe", task, "No."): 1})
    with lab_server(tmp_path, "--add", "hw.ipynb") as address:
        notebook = Notebook(page, f"{address}/lab/tree/hw.ipynb?token={TOKEN}")
        panel = notebook.widget("my_work()")
        expect(page.locator(".jp-RenderedMarkdown", has_text="Written:")).to_contain_text(task)
        page.get_by_text(BLANK).click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text("The host can go on.")
        saved = notebook.save_work("Ana", tmp_path, is_first=False)
        expect(panel).to_contain_text("Written: why_unsafe")
    assert read_work(saved.read_bytes()).written == {"why_unsafe": "The host can go on."}
