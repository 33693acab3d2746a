"""urlkit site, served under a sub-path, with every other host unreachable."""

from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import journeys, returning
from tests.browser.driving import Notebook, file_server
from urlkit.views.bundled import NOTEBOOKS

WITH_CODE = sorted(set(NOTEBOOKS.glob("*.ipynb")) - {NOTEBOOKS / "cheat_sheet.ipynb"})


@pytest.fixture(scope="module")
def port(site):
    with file_server(site.parent.parent) as port:
        yield port


@pytest.fixture(autouse=True)
def _nothing_is_asked_of_another_host(page):
    asked = set()
    page.context.on("request", lambda request: asked.add(urlsplit(request.url).hostname))
    yield
    assert len(asked - {None}) == 1


def opened(page, port, name, host="classroom.example"):
    """By default over plain HTTP to a name, as from a laptop: no service worker is allowed."""
    return Notebook(page, f"http://{host}:{port}/term/urls/lab/index.html?path={name}")


@pytest.mark.parametrize("path", WITH_CODE, ids=lambda path: path.stem)
def test_every_notebook_runs_and_prints_what_it_does_on_the_desktop(page, port, path):
    notebook = opened(page, port, path.name).run_all()
    stored = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    for cell, original in zip(notebook.cells.all(), stored, strict=True):
        for output in original.outputs:
            if "text/html" not in output.get("data", {}):
                text = output.get("text") or output.data["text/plain"]
                expect(cell.locator(".jp-OutputArea")).to_contain_text(text)
    pictures = notebook.root.locator(".jp-RenderedMarkdown img")
    expect(pictures).to_have_count(path.read_text("utf-8").count("](pictures/"))
    for picture in pictures.all():
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator(".uk-cannot-start")).to_have_count(0)


def test_the_front_page_leads_to_the_joiner_and_the_browser_is_this_one(page, port):
    page.goto(f"http://127.0.0.1:{port}/term/urls/")
    page.get_by_role("link", name="Open the live course").click()
    joiner = journeys.type_a_pair(Notebook(page, None))
    expect(joiner).to_contain_text("This browser gives https://example.com/a/%3Cb%3Ed%3C/b%3E/e")


VERDICTS = """\
import json
from pyodide.http import open_url
from urlkit.course.catalog import built_in
from urlkit.course.checker.attempt import Attempt, key_for, statements
def is_misjudged(exercise, source, mistake, **_):
    found = built_in()[exercise]
    attempt = Attempt(exercise, [statements(source)], key_for(found), found.from_scratch)
    return attempt.judgement.is_right != (mistake is None)
answers = json.load(open_url("/answers.json"))
print("misjudged:", [each for each in answers if is_misjudged(**each)], len(answers) > 200)"""


def test_stored_answers_get_the_verdicts_that_they_get_on_the_desktop(page, port):
    output = opened(page, port, "01_anatomy.ipynb").run_all().answer("without_fragment", VERDICTS)
    expect(output).to_contain_text("misjudged: [] True", timeout=180_000)


@pytest.mark.parametrize("host", ["classroom.example", "127.0.0.1"])
def test_work_survives_a_reload_and_travels(browser, page, port, tmp_path, host):
    overview = (
        opened(page.context.new_page(), port, "00_start_here.ipynb", host)
        .run_all()
        .widget("progress()")
    )
    notebook = opened(page, port, "01_anatomy.ipynb", host).run_all()
    journeys.solve_an_exercise(notebook)
    overview.page.mouse.move(0, 0)  # as it does on its way from another window
    overview.hover()
    expect(overview.get_by_role("listitem").first).to_contain_text("1 of 2 exercises")
    overview.page.close()

    notebook.wait_until_saved()
    notebook = opened(page, port, "01_anatomy.ipynb", host)
    expect(notebook.cell("check(without_fragment)")).to_contain_text("url.split('#')[0]")
    look = "from urlkit.course import *\ndisplay(progress())\nwithout_fragment = None"
    expect(notebook.answer("without_fragment", look)).to_contain_text(
        "1 of 2 exercises"
    )  # with no new check
    work = notebook.save_work("李雷", tmp_path, "display(progress())")

    with browser.new_context() as afresh:
        fresh = opened(afresh.new_page(), port, "01_anatomy.ipynb", host).run_all()
        journeys.restore_and_find_the_answer(fresh, work)
    assert journeys.mark_of(work) == ("李雷", "1")


@pytest.mark.parametrize("host", ["classroom.example", "127.0.0.1"])
def test_an_added_homework_is_done_and_handed_in(page, port, host):
    journeys.do_the_homework(opened(page, port, "week1.ipynb", host))
    again = opened(page, port, "week1.ipynb", host)
    expect(again.cell("check(without_fragment)")).to_contain_text("url.split('#')[0]")


def test_the_first_releases_homework_opens_with_no_dialog(page, port):
    opened(page, port, "homework-1.ipynb").run_all()
    expect(page.locator(".jp-Dialog")).to_have_count(0)


def test_come_back_and_carry_on(page, port):
    returning.leave_work_unsaved(opened(page, port, returning.LESSON))
    page.goto("about:blank")
    notebook = returning.carry_on(lambda name: opened(page, port, name))
    returning.widgets_outlive_a_restart(notebook)
    returning.keys_stay_in_widgets(notebook)
    returning.widgets_sleep_without_a_kernel(notebook)


def test_a_copy_of_the_first_release_is_corrected(page, port):
    old = returning.first_releases_copy()
    page.route("**/files/01_anatomy.ipynb*", lambda route: route.fulfill(body=old))
    returning.find_it_corrected(opened(page, port, returning.LESSON))


def test_two_tabs_lose_nothing(page, port):
    returning.type_in_two_tabs(lambda: opened(page.context.new_page(), port, returning.LESSON))


def test_a_missed_prediction_comes_back_in_the_review(page, port):
    returning.miss_a_prediction_and_review_it(lambda name: opened(page, port, name))


def test_a_link_wins_over_the_tabs_of_the_last_visit(page, port):
    settings = f"http://127.0.0.1:{port}/term/urls/jupyter-lite.json"
    file = page.request.get(settings).json()
    file["jupyter-config-data"]["exposeAppInBrowser"] = True
    page.route("**/urls/jupyter-lite.json", lambda route: route.fulfill(json=file))
    notebook = opened(page, port, returning.LESSON)
    for name in "review.ipynb", "04_joining.ipynb":
        notebook.open_from_files(name)
    page.wait_for_timeout(1500)  # until the layout is stored
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 3})
    opened(page, port, "week1.ipynb")
    # This is what a notebook that was slow to be restored does.
    page.evaluate(
        """jupyterapp.commands.execute("docmanager:open", {path: "review.ipynb"}).then(() => {})"""
    )
    page.wait_for_timeout(2000)
    expect(page.locator(".lm-DockPanel .lm-TabBar-tab.lm-mod-current")).to_have_text("week1.ipynb")
    page.get_by_role("tab", name="review.ipynb").click()
    page.wait_for_timeout(1000)
    expect(page.locator(".lm-DockPanel .lm-TabBar-tab.lm-mod-current")).to_have_text("review.ipynb")
