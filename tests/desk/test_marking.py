"""Step 3, beside the command and a spreadsheet."""

from pathlib import Path

import pytest

from tests.desk.conftest import SET
from tests.desk.teacher import Teacher
from tests.grading.samples import FIRST, WRONG, homework, written, zipped
from urlkit.cli import main
from urlkit.grading.sandbox.host import Sandbox

SHEET = Path("week/adjustments.csv")
NEARLY = FIRST.replace("split('#')", "rsplit('#', 1)")


def arrives(lms, content, id="1", **late):
    Path(name := lms.hand_in(id, "hw.ipynb", **late)).write_text(content)
    main(["grade", name, "--out=week"])


@pytest.fixture
def five():
    """Two with one slip, two with a constant in different words, and one who is right."""
    code = [NEARLY, NEARLY, WRONG, WRONG.replace("'no'", '"n" + "o"'), FIRST]
    files = {
        f"{name}.ipynb": written(SET, name, each) for name, each in zip("abcde", code, strict=True)
    }
    Path("class.zip").write_bytes(zipped(files))
    main(["grade", "class.zip", "--out=week"])
    return Teacher()


def code_marks(teacher):
    return [each.marks["without_fragment"] for each in teacher.desk.folder.homework.results()]


def test_a_folder_opens_at_the_first_answer_to_mark_and_runs_nothing_again(teacher, monkeypatch):
    ran, run = [], Sandbox.run
    monkeypatch.setattr(Sandbox, "run", lambda self, job: ran.append(job.name) or run(self, job))
    teacher = Teacher()
    for part in "&lt;img src=x&gt; Ana's words", "Marking guide", "Left to do: 2":
        assert part in teacher.html
    assert teacher.enter("2,5").enter(".5").totals == ["4.5", "0.5", "nothing handed in"]
    assert "Ana" not in str(teacher.desk._repr_mimebundle_())
    assert ran == ["f"]  # the sandbox's test of itself


def test_a_change_to_one_student_does_not_mark_the_rest_again(five):
    before = list(five.desk.folder.homework.results())
    after = list(five.enter("1").desk.folder.homework.results())
    assert [old is new for old, new in zip(before, after, strict=True)] == [False, *[True] * 4]


def test_a_refused_mark_stays_in_its_box_and_is_not_saved(teacher):
    before, form = SHEET.read_bytes(), teacher.form
    assert "from 0 to 3" in teacher.enter("4").sees
    assert 'data-stopped="yes"' in teacher.desk.receipt.value
    assert "is not saved" in teacher.set("Student", "Li, Bo").sees
    assert (teacher.control("Student").label, teacher.form) == ("Lee, Ana (1)", form)
    assert SHEET.read_bytes() == before


def test_a_comment_may_be_a_number(teacher):
    teacher.enter("2", comment="404")
    main(["grade", "--out=week"])
    assert "why_unsafe: 404" in Path("week/feedback/Lee-Ana-1.html").read_text("utf-8")
    assert teacher.totals[0] == "4"


def test_a_message_that_comes_late_goes_to_the_answer_that_it_was_typed_for(teacher):
    anas = teacher.form
    teacher.set("Student", "Li, Bo").send("save", form=anas, mark="3")
    assert (teacher.totals[:2], "Bo's words" in teacher.sees) == (["5", "to mark"], True)


def test_a_spreadsheets_edits_and_the_desks_are_both_kept(teacher):
    SHEET.write_text("Week 1\nStudent;Exercise;Mark;Comment;Seen by\n1;why_unsafe;1;Good;Cy\n")
    Path("week/~$adjustments.csv").touch()
    assert "open in a spreadsheet" in teacher.send("save", note="=ask her; twice").sees
    Path("week/~$adjustments.csv").unlink()
    teacher.send("next", form=teacher.form, note="=ask her; twice").send(
        "save", comment="-1 for no URL"
    )
    assert SHEET.read_text("utf-8-sig").splitlines() == [
        "Week 1",
        "Student;Exercise;Mark;Comment;Seen by;note;version",
        '1;why_unsafe;1;Good;Cy;"\'=ask her; twice"',
        "Li, Bo (2);why_unsafe;;'-1 for no URL;;;on time",
    ]
    teacher.enter("2", comment="-1 for no URL").step(4)
    assert ": -1 for no URL" in Path("week/feedback/Li-Bo-2.html").read_text("utf-8")
    assert not any("ask her" in page.read_text("utf-8") for page in Path("week").rglob("*.html"))


def test_a_mark_is_never_given_to_work_that_was_not_on_the_screen(teacher, lms):
    arrives(lms, written(SET, "Better words"))
    assert "has just changed" in teacher.enter("1").sees
    assert ("Better words" in teacher.sees, teacher.totals[0]) == (True, "to mark")
    assert teacher.enter("1").totals[0] == "3"


def test_a_mark_from_another_tab_is_replaced_only_after_a_warning(teacher):
    Teacher().enter("3")
    assert "changed elsewhere, to “3”" in teacher.enter("1").sees
    assert (teacher.totals[0], teacher.enter("1").totals[0]) == ("5", "3")


def test_the_student_on_the_screen_may_have_been_removed(five):
    main(["grade", "--out=week", "--forget=a"])
    assert "no longer in the class" in five.enter("1").sees
    assert five.totals == ["to mark"] * 4
    assert five.enter("1").totals[0] == "2.32"


def test_enter_skips_what_is_done_and_previous_and_next_do_not(five):
    five.enter("1").enter().enter("2")
    assert five.control("Student").label == "d"
    assert five.click("Previous").form["cells"]["mark"] == "2"
    assert five.click("Previous").click("Next", mark="3").control("Student").label == "c"
    assert "Nothing is left to do" in five.enter().enter("0").enter("0").sees
    assert five.enter("").totals[-1] == "to mark"
    assert "\ne," not in SHEET.read_text()


def test_every_answer_comes_by_question_or_by_student(five):
    assert (
        five.set("Go through", "Every answer, by question").enter().control("Student").label == "b"
    )
    assert five.control("Question").label == "why_unsafe"
    five.set("Go through", "Every answer, by student").enter()
    assert (five.control("Student").label, five.control("Question").label) == ("a", "why_unsafe")


def test_the_total_lateness_a_bonus_and_a_penalty(teacher):
    teacher.enter("3").step(1).set("Late penalty, %", 20).step(3).set("Student", "Lee, Ana")
    for subject, mark, total in (
        ("Lateness", "yes", "4"),
        ("A bonus", "10%", "4.5"),
        ("A penalty", "1", "3.5"),
        ("The total", "EX", "excused"),
    ):
        assert teacher.set("Question", subject).send("save", mark=mark).totals[0] == total


def test_answers_with_the_same_results_are_marked_once_and_the_worst_come_first(five):
    five.set("Go through", "Imperfect code")
    for part in (
        "2 students with the same results",
        "return 'no'",
        'return "n" + "o"',
        "Group 1 of 2. In all, 4 imperfect answers",
    ):
        assert part in five.sees
    five.click("c").enter("0.25")
    assert "These keep a mark of their own: c" in five.sees
    assert code_marks(five.enter("1", comment="Nearly.")) == [1.32, 1.32, 0.25, 1, 2]
    assert "That was the last" in five.enter("2").sees
    assert code_marks(five.enter("")) == [1.32, 1.32, 0.25, 1, 2]
    assert five.click("Previous").form["cells"] == {"mark": "1", "comment": "Nearly."}


def test_one_mark_goes_to_the_whole_class_and_can_be_cleared(five):
    five.set("Question", "without_fragment").set("Student", "The whole class")
    assert code_marks(five.send("save", mark="2", comment="Our fault.")) == [2] * 5
    five.set("Student", "a").set("Student", "The whole class").send("save", mark="", comment="")
    assert (code_marks(five), len(SHEET.read_text().splitlines())) == ([1.32, 1.32, 0, 0, 2], 1)


def test_a_used_mark_is_given_again_by_its_letter_and_corrected_everywhere(five):
    five.enter("2", comment="Give a URl.").enter("3").send("use", "a").click("a 2 Give a URl.")
    assert "No mark has the letter q" in five.send("use", "q").sees
    five.click("Correct all 3").enter("1.5", comment="Give a URL.")
    lines = [each.adjustments for each in five.desk.folder.homework.results()]
    assert [(e.mark, e.comment) for each in lines for e in each] == [
        (1.5, "Give a URL."),
        (3, ""),
        *[(1.5, "Give a URL.")] * 2,
    ]
    assert five.control("Student").label == "e"


def test_a_held_mark_and_the_lms_own_mark_are_settled_and_that_can_be_undone(teacher, lms):
    teacher.enter("3").enter("3")
    assert "The LMS has 0 for this student, where ours is 6" in teacher.sees
    assert "Nothing is left" in teacher.click("Replace the LMS's mark").sees
    assert "The LMS has 0" in teacher.click("Undo that").sees
    arrives(lms, written(SET, "Other words", FIRST))
    teacher.enter().send("save", comment="Spelt anew")
    assert (teacher.totals[0], teacher.click("Keep it").totals[0]) == ("held", "5")


def test_each_version_is_marked_under_a_late_penalty(teacher, lms):
    teacher.enter("1").step(2).set("Late penalty, %", 20)
    arrives(lms, written(SET, "Late words", FIRST), late=True)
    teacher = Teacher()
    assert ("why_unsafe (late)" in teacher.sees, "Ana's words" in teacher.sees) == (True, False)
    assert teacher.enter("3").totals[0] == "4"
    SHEET.write_text("student,exercise,mark,comment\n1,why_unsafe,2,\n")
    teacher = Teacher().click("It is for this version: on time")
    assert teacher.enter().enter("0").totals[0] == "4"


@pytest.mark.parametrize(("button", "total"), [("Accept it", "3"), ("Leave it out", "1")])
def test_a_file_of_another_homework_is_accepted_or_left_out(teacher, lms, button, total):
    arrives(lms, homework("without_fragment", FIRST), id="2")
    teacher = Teacher()
    assert "hw.ipynb is another homework" in teacher.sees
    assert teacher.click(button).enter().enter("3").enter("1").totals[1] == total
