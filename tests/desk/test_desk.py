"""The desk's panels, worked without a browser, beside the command and a spreadsheet."""

import csv
from pathlib import Path

import pytest

from tests.grading.fakes.canvas import Canvas
from tests.grading.fakes.files import as_csv
from tests.grading.fakes.moodle import Moodle
from tests.grading.samples import FIRST, SECOND, WRONG, homework, written, zipped
from urlkit.cli import main
from urlkit.course.lessons import LESSONS
from urlkit.desk import office
from urlkit.desk.frame import Desk
from urlkit.grading.sandbox.host import Sandbox

SET = "without_fragment=2,why_unsafe=3"
SHEET = Path("marks/adjustments.csv")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(office, "user_downloads_path", lambda: tmp_path / "Downloads")


@pytest.fixture
def lms():
    """A class that the command has taken in. The LMS has given Bo a 0 already."""
    lms = Canvas({"1": "Lee, Ana", "2": "Li, Bo", "3": "Oz, Di"}, {"2": "0"})
    files = {
        lms.hand_in("1", "hw.ipynb"): written(SET, "<img src=x> Ana's words", FIRST),
        lms.hand_in("2", "hw.ipynb"): written(SET, "Bo's words", WRONG),
    }
    Path("class.zip").write_bytes(zipped(files))
    Path("book.csv").write_text(as_csv(lms.export()))
    main(["grade", "class.zip", "--out=marks", "--gradebook=book.csv"])
    return lms


@pytest.fixture
def desk(lms):
    return Desk(Path.cwd())


def step(desk, number):
    desk.tabs.selected_index = number - 1
    return desk.steps[number - 1]


def press(widget, label):
    if getattr(widget, "description", "") == label and hasattr(widget, "click"):
        assert widget.layout.display != "none"
        widget.click()
        return True
    return any(press(child, label) for child in getattr(widget, "children", ()))


def enter(marking, mark):
    marking.boxes["mark"].value = mark
    marking.enter()


def totals():
    rows = csv.DictReader(Path("marks/grades.csv").read_text("utf-8-sig").splitlines())
    return [row["total"] for row in rows]


def test_a_marks_folder_opens_at_the_first_answer_to_mark_and_runs_nothing_again(lms, monkeypatch):
    ran, run = [], Sandbox.run
    monkeypatch.setattr(Sandbox, "run", lambda self, job: ran.append(job.name) or run(self, job))
    desk = Desk(Path.cwd())
    marking = desk.steps[desk.tabs.selected_index]
    for part in "&lt;img src=x&gt; Ana's words", "Marking guide", "Left to do: 2":
        assert part in marking.view.value
    enter(marking, "2,5")
    enter(marking, "1")
    assert "Ana" not in str(desk._repr_mimebundle_())
    step(desk, 4)
    assert (totals(), ran) == (["4.5", "1", ""], ["f"])


def test_a_refused_mark_stays_in_its_box_and_is_not_saved(desk):
    marking, before = step(desk, 3), SHEET.read_bytes()
    enter(marking, "4")
    marking.student.index = 1
    assert "from 0 to 3" in marking.shown.text()
    assert (marking.student.label, marking.boxes["mark"].value) == ("Lee, Ana (1)", "4")
    assert SHEET.read_bytes() == before


def test_a_spreadsheets_edits_and_the_desks_are_both_kept(desk):
    marking = step(desk, 3)
    SHEET.write_text("Week 1\nStudent;Exercise;Mark;Comment;Seen by\n1;why_unsafe;1;Good;Cy\n")
    Path("marks/~$adjustments.csv").touch()
    marking.boxes["note"].value = "=ask her; twice"
    assert "open in a spreadsheet" in marking.shown.text()
    Path("marks/~$adjustments.csv").unlink()
    press(marking, "Next")
    marking.boxes["comment"].value = "-1 for no URL"
    assert SHEET.read_text("utf-8-sig").splitlines() == [
        "Week 1",
        "Student;Exercise;Mark;Comment;Seen by;note",
        '1;why_unsafe;1;Good;Cy;"\'=ask her; twice"',
        "Li, Bo (2);why_unsafe;;'-1 for no URL;;",
    ]
    enter(marking, "2")
    main(["grade", "--out=marks"])
    assert totals() == ["3", "2", ""]
    assert ": -1 for no URL" in Path("marks/feedback/Li-Bo-2.html").read_text("utf-8")
    assert not any("ask her" in page.read_text("utf-8") for page in Path("marks").rglob("*.html"))


def test_a_mark_is_never_given_to_work_that_was_not_on_the_screen(desk, lms):
    marking = step(desk, 3)
    Path(late := lms.hand_in("1", "hw.ipynb")).write_text(written(SET, "Better words"))
    main(["grade", late, "--out=marks"])
    enter(marking, "1")
    assert "has just changed" in marking.shown.text()
    assert "Better words" in marking.shown.text()
    assert "why_unsafe" not in SHEET.read_text("utf-8")


def test_a_mark_from_another_tab_is_replaced_only_after_a_warning(desk):
    stale = step(desk, 3)
    enter(step(Desk(Path.cwd()), 3), "3")
    enter(stale, "1")
    assert "changed elsewhere, to “3”" in stale.shown.text()
    assert "why_unsafe,3" in SHEET.read_text("utf-8")
    stale.enter()
    assert "why_unsafe,1" in SHEET.read_text("utf-8")


def test_enter_never_lands_on_an_answer_that_is_done(desk):
    marking = step(desk, 3)
    enter(marking, "3")
    marking.student.index = 0
    marking.boxes["comment"].value = "Half typed "
    assert marking.boxes["comment"].value == "Half typed "
    marking.enter()
    enter(marking, "2")
    assert marking.place == ("Li, Bo (2)", "total")
    press(marking, "Replace the LMS's mark")
    marking.enter()
    assert marking.place == ("Li, Bo (2)", "total")


def test_a_held_mark_and_the_lms_own_mark_are_settled(desk, lms):
    enter(step(desk, 3), "3")
    enter(step(desk, 3), "3")
    Path(late := lms.hand_in("1", "hw.ipynb")).write_text(written(SET, "Other words"))
    taking_in = step(desk, 2)
    taking_in.source.value = Path(late).resolve()
    press(taking_in, "Take in")
    marking = step(desk, 3)
    assert "The LMS already has 0 for this student, where ours is 6" in marking.shown.text()
    press(marking, "Replace the LMS's mark")
    marking.enter()
    press(marking, "Keep my earlier marks")
    assert "Nothing is left to do" in marking.shown.text()
    assert "Re-Upload Submissions" in step(desk, 4).view.value
    lms.import_marks(Path("marks/gradebook.csv").read_bytes())
    assert lms.marks == {"1": "10", "2": "6"}


def test_a_file_that_is_settled_in_a_spreadsheet_can_be_marked_at_once(desk):
    Path("emailed.ipynb").write_text(written(SET, "Di's words", FIRST))
    main(["grade", "emailed.ipynb", "--out=marks"])
    Path("marks/owners.csv").write_text("file,student\nemailed.ipynb,3\n")
    marking = step(desk, 3)
    marking.student.index = 2
    enter(marking, "1")
    main(["grade", "--out=marks"])
    assert totals() == ["", "", "3"]


def test_a_gradebook_with_two_assignments_asks_for_the_column(lms):
    Path("book.csv").write_text(Path("book.csv").read_text().replace("Current Score", "Quiz (78)"))
    desk = Desk(Path.cwd())
    setting = step(desk, 1)
    setting.chosen, setting.title.value = {"without_fragment": 2, "why_unsafe": 3}, "Week 1"
    press(setting, "Make the homework")
    assert desk.homework.label == "Week-1"
    taking_in = step(desk, 2)
    taking_in.source.value = Path("class.zip").resolve()
    press(taking_in, "Take in")
    assert "“Layout” canvas" in taking_in.shown.text()
    taking_in.gradebook.value = Path("book.csv").resolve()
    press(taking_in, "Take in")
    taking_in.column.value, shown = "URLs (77)", []
    desk.bar.observe(lambda change: shown.append((desk.bar.description, change.new)), "value")
    press(taking_in, "Take in")
    assert {("Reading", 50), ("Marking", 100)} <= set(shown)
    assert "2 of 3 students have handed in" in taking_in.shown.text()


def test_every_lesson_can_be_set_from_and_a_teacher_adds_a_question():
    setting = step(desk := Desk(Path.cwd()), 1)
    for lesson in LESSONS:
        setting.lesson.value = lesson
        assert "The marking guide" in setting.rows.children[-1].children[1].value
    setting.lesson.label = "Your own"
    for box, text in zip(setting.own, ["why tea", 'Is """ \\ safe?', "No."], strict=True):
        box.value = text
    press(setting, "Save this question")
    press(setting, "Change it")
    setting.own[2].value = "Yes."
    press(setting, "Save this question")
    assert desk.office.own["why_tea"].guide == "Yes."
    setting.title.value = "own"
    press(setting, "Make the homework")
    assert desk.office.own["why_tea"].task == 'Is """ \\ safe?'
    assert "why_tea" in Path("own-2/own-2.ipynb").read_text("utf-8")
    for number in 2, 3, 4:
        assert step(desk, number).trouble is None


def test_a_wrong_download_is_refused_and_a_wrong_gradebook_can_be_taken_back(lms):
    moodle = Moodle({"1": "Ana Lee", "2": "Bo Li"})
    moodle.late = {"1"}
    Path("sheet.csv").write_text(as_csv(moodle.export()))
    Path("Ana Lee.ipynb").write_text(homework("host_and_port", SECOND))
    main(["assign", "two/two.ipynb", "--exercises=host_and_port"])
    desk = Desk(Path.cwd())
    desk.homework.label = "two"
    taking_in = step(desk, 2)
    taking_in.source.value = Path("class.zip").resolve()
    taking_in.gradebook.value = Path("book.csv").resolve()
    press(taking_in, "Take in")
    assert "is another homework" in taking_in.shown.text()
    assert not desk.office.has_marks
    taking_in.source.value = Path("Ana Lee.ipynb").resolve()
    taking_in.gradebook.value, taking_in.penalty.value = Path("sheet.csv").resolve(), 50
    press(taking_in, "Take in")
    assert [each.total for each in desk.office.look().results] == [0.5, None]
    step(desk, 4).gradebook.label = "None"
    step(desk, 3)
    assert step(desk, 4).gradebook.label == "None"
    assert [each.total for each in desk.office.look().results] == [1]
    assert not Path("two/gradebook.csv").exists()
