"""Step 1, and the menu of homeworks."""

import json
from pathlib import Path

import pytest

from tests.desk.teacher import Teacher
from tests.grading.samples import notebook
from urlkit.cli import main
from urlkit.course.homework import assigned_in, has_changed
from urlkit.course.lessons import LESSONS
from urlkit.launching.desk import write_desk

EXAMPLE = Path(__file__).parents[2] / "examples/own_exercises.py"
OWN = Path("own/exercises.py")


def own(text):
    OWN.parent.mkdir(exist_ok=True)
    OWN.write_text(text, "utf-8")


def test_a_homework_is_made_from_a_draft_that_outlasts_a_reload():
    teacher = Teacher().set("without_fragment", True).set("query_of", True).set("query_of", False)
    teacher.set("Lesson", "9.").set("Points", 4, beside="why_unsafe")
    assert "Give the homework a title" in teacher.press("Make the homework").sees
    teacher.set("Title", "Week 1").set("Due", "Friday")
    name, content = Teacher().press("Make the homework").downloaded()
    assert (name, b"due **Friday**" in content) == ("Week-1.ipynb", True)
    assert assigned_in(json.loads(content)) == {"without_fragment": 1, "why_unsafe": 4}
    assert Teacher().control("Homework").label == "Week 1"


def test_every_lesson_shows_its_guide_and_that_its_answers_are_public():
    teacher = Teacher()
    for lesson in LESSONS:
        teacher.set("Lesson", f"{lesson.number}.")
        assert teacher.sees.count("Its answer is public") == len(teacher.desk.new.rows.children)
        assert "The marking guide" in teacher.sees


def test_a_teacher_adds_a_question_and_changes_it():
    teacher = Teacher().set("Lesson", "Your own")
    for label, text in (
        ("Name", "why tea"),
        ("Question", 'Is """ \\ safe?'),
        ("Marking guide", "No."),
    ):
        teacher = Teacher() if label != "Name" else teacher
        teacher.set(label, text)
    teacher = Teacher().press("Save this question")
    teacher.press("Change it").set("Marking guide", "Yes.").press("Save this question")
    assert "Its answer is public" not in teacher.sees
    assert OWN.read_text().count("why_tea = ") == 1
    teacher.set("Name", "why_unsafe").set("Question", "?").set("Marking guide", "!")
    assert "already a question called why_unsafe" in teacher.press("Save this question").sees
    teacher.set("Title", "own").press("Make the homework")
    written = teacher.desk.folder.homework.records().homework.questions["why_tea"].written
    assert (written.task, written.guide) == ('Is """ \\ safe?', "Yes.")
    assert Path("own-2/own-2.ipynb").exists()


def test_a_hand_written_question_is_changed_where_it_stands():
    own(
        'from urlkit.course import Written\n# Thé\nÉ = Written(\n    name="why_tea",\n    task="Why?", guide="So.")  # mine\nX = 1\n'
    )
    teacher = Teacher().set("Lesson", "Your own").press("Change it")
    teacher.set("Question", "Why not?").press("Save this question")
    assert (
        "# Thé\nÉ = Written(name='why_tea', task='Why not?', guide='So.')  # mine\nX = 1\n"
        in OWN.read_text("utf-8")
    )


def test_the_teachers_file_can_be_edited_while_the_desk_is_open():
    own(text := EXAMPLE.read_text("utf-8"))
    teacher = Teacher().set("Lesson", "Your own").set("bucket_of", True)
    own("# A note\n" * 5 + text.replace("bucket_of", "pail_of"))
    teacher.set("Title", "Two").set("pail_of", True).press("Make the homework")
    assert "bucket_of has gone" in teacher.sees
    assert b"def pail_of(" in teacher.press("Make the homework").downloaded()[1]
    Path("ana.ipynb").write_text(notebook("def pail_of(url): return url.split('/')[2]"))
    assert teacher.take_in("ana.ipynb").totals == ["1"]
    own("def (")
    assert "own/exercises.py cannot be used" in teacher.step(3).sees


@pytest.mark.parametrize("text", ["# Nothing yet\n", "def ("])
def test_a_file_of_the_teachers_that_a_homework_does_not_need_stops_no_marking(teacher, text):
    own(text)
    assert teacher.enter("3").totals[0] == "5"


def test_the_desks_own_notebook_is_no_homework():
    write_desk(Path("desk/desk.ipynb"))
    assert Teacher(Path("desk").resolve()).desk.folder.homeworks() == []


def test_a_homework_is_corrected_with_no_mark_lost(teacher):
    handout = Path("week/week.ipynb")
    handout.write_text(handout.read_text("utf-8").replace("You may instead", "Or else"), "utf-8")
    teacher.enter("3").enter("1").step(1).set("Title", "Week *one*").set("Due", "Monday")
    assert teacher.control("Homework").label == "Week *one*"
    assert teacher.set("why_unsafe counts", False).totals[:2] == ["2", "0"]
    assert teacher.set("why_unsafe counts", True).totals[:2] == ["5", "1"]
    assert teacher.set("Points", 2, beside="why_unsafe").totals[:2] == ["held", "held"]
    assert "2 totals" in teacher.sees
    teacher.set("Points", 3, beside="why_unsafe").set("Points", 4, beside="without_fragment")
    assert teacher.totals[:2] == ["7", "1"]
    assert (
        Teacher().step(1).set("Late penalty, %", 10).step(2).control("Late penalty, %").value == 10
    )
    content = teacher.press("Download the notebook").downloaded()[1]
    for part in "Week &#42;one&#42;", "7 points, and is due **Monday**", "(4 points)", "Or else":
        assert part in content.decode()
    assert assigned_in(json.loads(content)) == {"without_fragment": 4, "why_unsafe": 3}
    assert not has_changed(json.loads(content))
    teacher.step(4)
    for page in "class.html", "feedback/Lee-Ana-1.html":
        assert "Week *one*" in Path("week", page).read_text("utf-8")


def test_the_menu_switches_homework(teacher):
    main(["assign", "two/two.ipynb", "--exercises=host_and_port", "--title=Week 2"])
    assert "No student has a file" in teacher.step(1).step(3).set("Homework", "Week 2").sees
    assert "Ana's words" in teacher.set("Homework", "Week 1").sees
    assert "Tick the questions" in teacher.set("Homework", "A new homework").sees
