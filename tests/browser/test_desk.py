"""A teacher takes a homework through the desk's four steps, in JupyterLab."""

import re
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import TOKEN, Notebook, jupyter_server, lab_server
from tests.grading.fakes.canvas import Canvas
from tests.grading.fakes.files import as_csv
from tests.grading.samples import FIRST, written, zipped
from urlkit.cli import main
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


def menu(page, label):
    return page.get_by_label(label, exact=True).locator("visible=true")


def type_keys(page, keys):
    for key in keys:
        page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


def go_to(page, title):
    page.get_by_role("tab", name=title).click()


def test_the_four_steps(page, tmp_path):
    page.set_viewport_size({"width": 1280, "height": 800})
    (tmp_path / "urlkit-desk").mkdir()
    for name in "filelock", "jupyterlab", "wasmtime":  # as if students had sent these
        (tmp_path / f"urlkit-desk/{name}.py").write_text("raise SystemExit")
    with desk_server(tmp_path) as address:
        page.goto(f"{address}/?token={TOKEN}")
        desk = page.locator(".uk-desk")
        desk.get_by_label("without_fragment").check(timeout=60_000)
        menu(page, "Lesson").select_option("9. Safe links")
        menu(page, "Title").fill("Week 1")
        desk.locator(".uk-task", has_text="why_unsafe").get_by_label("Points").fill("4")
        page.keyboard.press("Tab")
        expect(desk).to_contain_text("Chosen, for 5 points")
        page.reload()
        expect(menu(page, "Title")).to_have_value("Week 1", timeout=60_000)
        blank = downloaded(page, "Make the homework").decode()

        lms = Canvas({"1": "Lee, Ana", "2": "Li, Bo", "3": "Oz, Di"})
        (downloads := tmp_path / "Downloads").mkdir()
        files = {lms.hand_in(id, "hw.ipynb"): answered(blank, f"<i>{id}</i>") for id in "12"}
        (downloads / "submissions.zip").write_bytes(zipped(files))
        (downloads / "grades.csv").write_text(as_csv(lms.export()))
        (downloads / "emailed.ipynb").write_text(answered(blank, "By email" + "\\nand on" * 200))
        go_to(page, "Take in")
        menu(page, "Submissions").select_option("submissions.zip (in Downloads)")
        menu(page, "Gradebook").select_option("grades.csv (in Downloads)")
        desk.get_by_role("button", name="Take in").click()
        expect(desk).to_contain_text("2 of 3 students have handed in", timeout=60_000)
        menu(page, "Submissions").select_option("emailed.ipynb (in Downloads)")
        desk.get_by_role("button", name="Take in").click()
        expect(desk).to_contain_text("whose these are: emailed.ipynb")
        menu(page, "Belongs to").select_option("Oz, Di (3)")
        desk.get_by_role("button", name="Give it to them").click()
        expect(desk).to_contain_text("3 of 3 students have handed in")

        go_to(page, "Mark")
        answer, mark = desk.locator("blockquote").first, menu(page, "Mark")
        expect(answer).to_have_text("<i>1</i>")
        mark.click()
        type_keys(page, "3\tx marks the $5 spot and $x^2$\n3\n")
        expect(answer).to_contain_text("By email")
        expect(mark).to_be_focused()
        for part in desk.locator(".uk-guide"), mark, desk.locator(".uk-used"):
            expect(part).to_be_in_viewport(ratio=1)

        desk.get_by_role("button", name="Previous").click()
        expect(mark).to_have_value("3")
        expect(mark).to_be_focused()
        page.keyboard.type("2\n")  # over the 3
        expect(answer).to_contain_text("By email")
        menu(page, "Comment").press_sequentially("Half a ")
        expect(desk).to_contain_text("Saved why_unsafe for Oz")
        page.keyboard.type("thought")
        expect(menu(page, "Comment")).to_have_value("Half a thought")

        page.reload()
        expect(answer).to_contain_text("By email", timeout=60_000)
        expect(menu(page, "Comment")).to_have_value(re.compile("Half a"))
        desk.locator(".uk-guide").click()
        page.keyboard.type("0\n")
        expect(desk).to_contain_text("Nothing is left to do")

        go_to(page, "Hand back")
        expect(desk).to_contain_text("3 of 3 students have a mark")
        lms.import_marks(downloaded(page, "Download gradebook.csv"))
        lms.import_feedback(downloaded(page, "Download return.zip"))
        desk.get_by_role("link", name="Li, Bo (2)").locator("visible=true").first.click()
        expect(desk.get_by_role("heading", name="Feedback for Li, Bo (2)")).to_be_visible()
        assert "Lee" not in (tmp_path / "urlkit-desk/desk.ipynb").read_text("utf-8")

        # Any other notebook gets no kernel here, and no two dollar signs make a formula.
        (tmp_path / "urlkit-desk/returned.ipynb").write_bytes(lms.feedback["1"][1])
        page.goto(f"{address}/lab/tree/returned.ipynb")
        expect(page.get_by_text("Nothing in returned.ipynb can run")).to_be_visible(timeout=60_000)
        expect(page.locator(".jp-OutputArea").last).to_contain_text("x marks the $5 spot and $x^2$")
        page.wait_for_timeout(2000)  # for a kernel or MathJax, if either were coming
        expect(page.locator("mjx-container")).to_have_count(0)
        sessions = page.request.get(f"{address}/api/sessions?token={TOKEN}").json()
        assert [each["path"] for each in sessions] == ["desk.ipynb"]
    assert lms.marks == {"1": "8", "2": "6", "3": "2"}


def test_keys_typed_faster_than_the_screen_go_to_the_answers_in_order(page, tmp_path):
    files = {
        f"s{number:02}.ipynb": written("why_unsafe=3", f"Answer {number}") for number in range(12)
    }
    (tmp_path / "class.zip").write_bytes(zipped(files))
    main(
        ["grade", str(tmp_path / "class.zip"), "--out", str(marks := tmp_path / "urlkit-desk/week")]
    )
    with desk_server(tmp_path) as address:
        page.goto(f"{address}/?token={TOKEN}")
        menu(page, "Mark").click(timeout=60_000)
        type_keys(page, "1\tToo short\n2.5\na\n0\n\nb3\t")
        page.keyboard.insert_text("Goof")
        page.keyboard.press("Backspace")
        page.keyboard.type("d\n9\n1\n2\n")
        desk = page.locator(".uk-desk")
        expect(desk).to_contain_text("must be a number from 0 to 3")
        expect(desk).to_contain_text("these keys were not used: 1⏎2⏎")
        expect(desk.locator("blockquote")).to_have_text("Answer 7")
    lines = (marks / "adjustments.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [each.replace("why_unsafe,", "").removesuffix(",on time") for each in lines] == [
        *("s00,1,Too short", "s01,2.5,", "s02,1,Too short", "s03,0,", "s05,2.5,", "s06,3,Good"),
    ]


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
        saved = notebook.save_work("Ana", tmp_path)
        expect(panel).to_contain_text("Written: why_unsafe")
    assert read_work(saved.read_bytes()).written == {"why_unsafe": "The host can go on."}
