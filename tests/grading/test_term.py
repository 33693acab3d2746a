"""The marks folder lasts: later runs, points, lateness, adjustments and older folders."""

import csv
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.grading.fakes.canvas import Canvas
from tests.grading.fakes.files import as_csv
from tests.grading.fakes.moodle import Moodle
from tests.grading.samples import BAD, FIRST, GOOD, SECOND, homework, notebook, totals
from urlkit.cli import grade_command, main
from urlkit.grading.marks_folder import locked
from urlkit.grading.sandbox.host import Sandbox

STORED = Path(__file__).parent / "stored"
EXAMPLES = Path(__file__).parents[2] / "examples"
BOTH = notebook(FIRST, SECOND)
CLASS = {"ana_1_10_hw.ipynb": BOTH, "bo_2_11_hw.ipynb": GOOD, "cy_LATE_3_12_hw.ipynb": BOTH}
WITH_BOOK = ("--gradebook", "book.csv")


@pytest.fixture
def marked(grade):
    """A class of three, marked out of 5."""
    main(["assign", "hw.ipynb", "--exercises", "without_fragment=2,host_and_port=3"])
    export()
    return grade(CLASS, "--assignment", "hw.ipynb", *WITH_BOOK)


def export(**marks):
    names = enumerate(["ana", "bo", "cy", "di"], 1)
    rows = [f"{name},{id},A,{marks.get(name, '')}" for id, name in names]
    Path("book.csv").write_text(
        "\n".join(["Student,ID,Section,URLs (7)", "Points Possible,,,10", *rows])
    )


def entered():
    rows = csv.reader(Path("marks/gradebook.csv").read_text("utf-8-sig").splitlines()[1:])
    return {row[0]: row[-1] for row in rows if row[1]}


def adjust(*rows):
    with Path("marks/adjustments.csv").open("a", encoding="utf-8") as file:
        file.write("\n".join(rows))


def page(name):
    return Path(f"marks/feedback/{name}.html").read_text("utf-8")


def everything():
    return {
        path: path.is_file() and path.read_bytes()
        for path in Path().rglob("*")
        if path.name != ".lock"
    }


def alone(name, content):
    Path(name).write_text(content, "utf-8")
    return name


def test_points_reach_the_totals_the_feedback_and_the_gradebook(marked):
    assert totals(marked) == {"ana (1)": "5", "bo (2)": "2", "cy (3)": "5", "di (4)": ""}
    assert (marked["ana (1)"]["host_and_port"], marked["ana (1)"]["max"]) == ("3", "5")
    assert "without_fragment: 2 of 2" in page("bo-2")
    assert entered() == {"ana": "10", "bo": "4", "cy": "10"}


def test_a_late_file_adds_to_the_class(grade, marked, capsys):
    before = page("ana-1")
    shutil.rmtree("class")
    rows = grade({}, source=alone("di_LATE_4_13_hw.ipynb", GOOD))
    assert totals(rows) == totals(marked) | {"di (4)": "2"}
    assert page("ana-1") == before
    assert len(zipfile.ZipFile("marks/return.zip").namelist()) == 4
    said = capsys.readouterr().out
    assert "Read 1 file by the layout canvas." in said
    assert "Changed: di (4) from nothing handed in to 2." in said
    assert "gradebook.csv was removed" in said


@pytest.mark.parametrize(
    ("name", "content", "total", "said"),
    [
        ("bo_2_20_hw.ipynb", notebook(SECOND), "5", "Changed: bo (2) from 2 to 5."),
        ("bo_2_20_hw.ipynb", BAD, "2", "No earlier mark changed."),
        ("bo_2_20_hw.pdf", "%PDF", "2", "No earlier mark changed."),
    ],
)
def test_a_resubmission_loses_nothing(grade, marked, capsys, name, content, total, said):
    assert totals(grade({}, source=alone(name, content))) == totals(marked) | {"bo (2)": total}
    assert said in capsys.readouterr().out


def test_the_same_run_again_changes_no_byte(grade, marked):
    before = everything()
    grade({}, *WITH_BOOK)
    assert everything() == before


def test_a_wrong_layout_is_put_right_by_the_next_run(grade, capsys):
    assert list(grade({"late/cy.ipynb": BAD, "late/di.ipynb": GOOD}, "--layout", "folders")) == [
        "late"
    ]
    assert totals(grade({}, "--layout", "files")) == {"late/cy": "0", "late/di": "1"}
    assert "Removed: late." in capsys.readouterr().out


@pytest.mark.parametrize("exercises", ["query_of", "without_fragment,host_and_port,query_of"])
def test_another_homework_is_refused_and_its_files_are_held(grade, marked, exercises):
    other = alone("ana_1_30_hw.ipynb", homework(exercises))
    before = everything()
    with pytest.raises(SystemExit, match="another homework"):
        grade({}, "--assignment", other, source=other)
    assert everything() == before
    assert grade({}, source=other)["ana (1)"]["status"].startswith("held")


def test_a_folder_with_no_marks_takes_the_right_download(grade):
    alone("hw.ipynb", homework("without_fragment"))
    grade({"old.ipynb": homework("query_of")}, "--assignment", "hw.ipynb")
    assert totals(grade({}, "--take-back=class", source=alone("new.ipynb", GOOD))) == {"new": "1"}


@pytest.mark.usefixtures("marked")
def test_the_late_penalty_reaches_everything_and_is_remembered(grade):
    grade({}, "--late-penalty", "10")
    rows = grade({}, *WITH_BOOK, source=None)
    assert [(row["total"], row["late"]) for row in rows.values()] == [
        ("5", ""),
        ("2", ""),
        ("4.5", "yes"),
        ("", ""),
    ]
    assert "Late: 10% of 5 was taken off." in page("cy-3")
    assert entered()["cy"] == "9"


@pytest.mark.usefixtures("marked")
def test_a_late_copy_of_work_that_was_on_time_costs_nothing(grade):
    rows = grade({}, "--late-penalty", "50", source=alone("ana_LATE_1_20_hw.ipynb", BOTH))
    assert (rows["ana (1)"]["total"], rows["ana (1)"]["late"]) == ("5", "")


@pytest.mark.usefixtures("marked")
def test_adjustments_reach_everything_and_are_never_overwritten(grade):
    adjust("bo,host_and_port,1.5,Shown in class", "ana (1),,EX,", "3,late,no,Extension")
    mine = Path("marks/adjustments.csv").read_bytes()
    rows = grade({}, "--late-penalty", "10", *WITH_BOOK)
    assert totals(rows) == {"ana (1)": "", "bo (2)": "3.5", "cy (3)": "5", "di (4)": ""}
    assert rows["ana (1)"]["status"] == "excused"
    assert "Your teacher set host_and_port to 1.5: Shown in class" in page("bo-2")
    assert entered() == {"ana": "EX", "bo": "7", "cy": "10"}
    assert Path("marks/adjustments.csv").read_bytes() == mine


def test_a_file_that_cannot_be_read_is_marked_by_hand(grade):
    grade({"ana.ipynb": GOOD, "bo.pdf": "%PDF", "cy.pdf": "%PDF"})
    adjust("bo,total,0.5,", "cy,without_fragment,1,")
    assert totals(grade({}, source=None)) == {"ana": "1", "bo": "0.5", "cy": "1"}


@pytest.mark.usefixtures("marked")
@pytest.mark.parametrize(
    "text",
    [
        'student,exercise,mark,comment\nbo,total,"4,5"',
        "\ufeffWeek 1;;;\r\n;;;\r\nStudent;Exercise;Mark;Comment\r\n BO ;Total;4,5;a, b\r\n;;;\r\n",
        "mark\tstudent\tcomment\texercise\tmine\n4.50\tbo (2)\t\t\tx",
    ],
)
def test_adjustments_as_a_spreadsheet_saves_them(grade, text):
    Path("marks/adjustments.csv").write_bytes(text.encode())
    assert grade({})["bo (2)"]["total"] == "4.5"


@pytest.mark.usefixtures("marked")
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("zed,total,1,", "line 2: Nobody .* 'zed'"),
        ("bo,query_of,1,", "'query_of' is not one of"),
        ("bo,without_fragment,3,", "from 0 to 2, not '3'"),
        ("bo,total,+1,", "from 0 to 5, or EX"),
        ("bo,total,1,5", r"If you mean 1\.5"),
        ("bo,total,1,5,good", "more cells"),
        ("bo,late,maybe,", "yes or no"),
        ("bo,total,1,\n2,,2,", "line 3: An earlier line"),
        ('bo,total,1,"good\nana,total,2,', "unclosed quotation mark"),
    ],
)
def test_a_slip_in_the_adjustments_is_named_and_changes_nothing(grade, row, cause):
    adjust(row)
    before = everything()
    with pytest.raises(SystemExit, match=cause):
        grade({})
    assert everything() == before


@pytest.mark.usefixtures("marked")
def test_a_regrade_replaces_only_marks_that_were_ours(grade, capsys):
    export(ana="9", bo="4.00", cy="EX")
    grade({"bo_2_20_hw.ipynb": BOTH}, *WITH_BOOK)
    assert entered() == {"bo": "10"}
    assert "ana (1) has 9, where ours is 10; cy (3) has EX" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["grades.csv", "feedback/ana.html"])
def test_a_second_run_never_destroys_an_edit(grade, name):
    grade({"ana.ipynb": GOOD})
    Path("marks", name).write_text("my own marks")
    with pytest.raises(SystemExit, match="has been edited"):
        grade({})
    assert Path("marks", name).read_text() == "my own marks"
    Path("marks", name).rename("mine")
    assert totals(grade({}, source=alone("bo.ipynb", BAD))) == {"ana": "1", "bo": "0"}


@pytest.mark.usefixtures("marked")
@pytest.mark.parametrize("lock", ["~$grades.csv", ".~lock.grades.csv#", None])
def test_an_open_sheet_is_reported_before_marking(grade, monkeypatch, lock):
    def as_on_windows(path, mode="r", *more, **options):
        if path.name == "grades.csv" and mode != "rb":
            raise PermissionError
        return open_path(path, mode, *more, **options)

    open_path = Path.open
    monkeypatch.delattr(grade_command, "Scorer")
    if lock:
        Path("marks", lock).touch()
    else:
        monkeypatch.setattr(Path, "open", as_on_windows)
    with pytest.raises(SystemExit, match=r"grades\.csv is open"):
        grade({})


@pytest.mark.parametrize("is_first_run", [True, False])
@pytest.mark.parametrize("step", ["urlkit.grading.scoring.Scorer.best", "pathlib.Path.write_bytes"])
def test_an_interrupted_run_leaves_no_litter(grade, monkeypatch, step, is_first_run):
    def interrupt(*_):
        raise KeyboardInterrupt

    if not is_first_run:
        grade({"ana.ipynb": GOOD})
    alone("bo.ipynb", BAD)
    before = everything()
    monkeypatch.setattr(step, interrupt)
    with pytest.raises(SystemExit, match="interrupted"):
        grade({}, source="bo.ipynb")
    assert everything() == before


def test_a_version_1_folder_opens_whole(grade):
    shutil.copytree(STORED / "marks-1", "marks")
    old = list(csv.DictReader(Path("marks/grades.csv").read_text("utf-8-sig").splitlines()))
    adjust("student,exercise,mark,comment", "studentone,total,2,")
    rows = grade({}, "--layout=canvas", source=alone("new_LATE_9_99_hw.ipynb", notebook(SECOND)))
    assert rows.pop("new (9)")["total"] == "1"
    assert rows.pop(old.pop(2)["student"])["total"] == "2"
    assert [{column: rows[row["student"]][column] for column in row} for row in old] == old
    assert rows["学生三 (103)"]["late"] == "yes"
    assert "passes 58 of 86 cases" in page("studenttwo-102")
    assert json.loads(Path("marks/run.json").read_bytes())["format"] == 5


def test_a_version_1_class_is_graded_again_without_doubling(grade):
    shutil.copytree(STORED / "marks-1", "marks")
    assert len(grade({}, "--layout", "canvas", source=str(EXAMPLES / "class"))) == 5
    assert "This code was marked" in page("studenttwo-102")


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"format": 6}', "newer urlkit")])
def test_a_folder_that_cannot_be_read_is_left_alone(grade, text, cause):
    grade({"ana.ipynb": GOOD})
    Path("marks/run.json").write_text(text)
    with pytest.raises(SystemExit, match=cause):
        grade({})


def test_whoever_is_missing_from_the_return_zip_is_named_once(grade, capsys):
    grade(CLASS | {"di_4_13_hw.pdf": "%PDF"}, "--layout=canvas")
    (line,) = [line for line in capsys.readouterr().out.splitlines() if "return.zip" in line]
    assert "nothing for di (4)" in line


def test_the_manuals_adjustments_do_what_it_says(grade):
    manual = (EXAMPLES.parent / "docs/grading.md").read_text("utf-8")
    main(["assign", "hw.ipynb", "--exercises", "file_extension=4,host_and_port=3,query_values=3"])
    run = ["grade", "--out", "marks", "--assignment", "hw.ipynb", "--late-penalty", "10"]
    main([*run, "--layout=canvas", str(EXAMPLES / "class")])
    lines = manual.partition("student,exercise,mark,comment\n")[2].partition("```")[0]
    adjust(lines)
    main(run)
    rows = list(csv.DictReader(Path("marks/grades.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["host_and_port"], row["total"], row["late"]) for row in rows[-2:]] == [
        ("2.5", "8.05", ""),
        ("1.5", "8.05", ""),
    ]
    assert rows[0]["status"] == "excused"


def test_forgetting_undoes_a_slip(grade, marked):
    grade({"bo_2_20_hw.ipynb": BOTH, "di_4_21_hw.ipynb": BOTH})
    rows = grade({}, "--forget=2", "--forget=di (4)", source=alone("bo_2_11_hw.ipynb", GOOD))
    assert totals(rows) == {"ana (1)": "5", "bo (2)": "2", "cy (3)": "5", "di (4)": ""}


def test_late_work_never_lowers_what_was_earned_on_time(grade, marked):
    rows = grade({}, "--late-penalty=80", source=alone("bo_LATE_2_20_hw.ipynb", BOTH))
    assert totals(rows)["bo (2)"] == "2"
    assert "the work on time counts" in page("bo-2")


def test_a_mark_set_back_in_the_lms_to_an_older_one_of_ours_stands(grade, marked):
    adjust("bo,total,4,")
    export(bo=8)
    grade(CLASS, *WITH_BOOK)
    export(bo=4)
    grade(CLASS, *WITH_BOOK)
    assert "bo" not in entered()


def test_our_own_output_is_no_export(grade, marked):
    with pytest.raises(SystemExit, match="fresh export"):
        grade(CLASS, "--gradebook", "marks/gradebook.csv")


def test_a_starter_beside_other_files_is_no_silent_zero(grade, capsys):
    main(["assign", "hw.ipynb", "--exercises", "without_fragment"])
    main(["assign", "old.ipynb", "--exercises", "query_of"])
    starter, old = (Path(name).read_text("utf-8") for name in ("hw.ipynb", "old.ipynb"))
    files = {"ana/hw.ipynb": starter, "ana/old.ipynb": old, "bo/hw.ipynb": starter, "bo/a.pdf": "%"}
    rows = grade(files, "--assignment", "hw.ipynb")
    assert totals(rows) == {"ana": "", "bo": "0"}
    assert "Their notes name them: bo." in capsys.readouterr().out


def test_a_course_folder_earns_nothing_from_others_at_its_computer(grade):
    files = {"ana/hw.ipynb": GOOD, "ana/other-learners/2-bo/hw.ipynb": BOTH, "cy/hw.ipynb": BOTH}
    assert totals(grade(files)) == {"ana": "1", "cy": "2"}


def owners():
    return Path("marks/owners.csv").read_text("utf-8-sig").splitlines()[1:]


def settle(*lines):
    Path("marks/owners.csv").write_text("\n".join(["File;Student", *lines]))


def test_an_emailed_file_waits_for_its_line_and_a_second_needs_its_own(grade, marked, capsys):
    assert totals(grade({}, source=alone("homework.ipynb", GOOD))) == totals(marked)
    assert owners() == ["homework.ipynb,"]
    assert "Waiting for an owner: 1 file" in capsys.readouterr().out
    settle("homework.ipynb;DI")
    assert totals(grade({}, source=None))["di (4)"] == "2"
    assert "return.zip has nothing for di (4)" in capsys.readouterr().out
    assert totals(grade({}, source=alone("homework.ipynb", BOTH)))["di (4)"] == "2"
    assert owners() == ["homework.ipynb;DI", "homework #2.ipynb;"]
    settle("homework.ipynb;nobody", "homework #2.ipynb;2", "homework #2.ipynb;4")
    assert set(totals(grade({}, source=None)).values()) == {"5"}
    assert "Waiting" not in capsys.readouterr().out.rpartition("Marked")[2]


def test_a_line_in_owners_beats_the_name_and_sends_no_feedback_astray(grade, marked):
    settle("cy_LATE_3_12_hw.ipynb;di")
    rows = grade({}, source=None)
    assert (rows["cy (3)"]["status"], rows["di (4)"]["total"]) == ("nothing handed in", "5")
    assert len(zipfile.ZipFile("marks/return.zip").namelist()) == 2
    settle("cy_LATE_3_12_hw.ipynb;dee")
    with pytest.raises(SystemExit, match=r"owners\.csv, line 2: Nobody"):
        grade({})


def test_a_mistyped_id_gives_nobody_anothers_work(grade, marked):
    assert totals(grade({}, source=alone("di_2_20_hw.ipynb", BOTH))) == totals(marked)
    assert owners() == ["di_2_20_hw.ipynb,"]


def test_a_mark_waits_when_new_work_arrives_until_it_is_confirmed(grade, marked, capsys):
    adjust("di,total,0,Send a notebook")
    assert totals(grade({}, source=None))["di (4)"] == "0"
    for source in alone("di_4_13_hw.ipynb", BOTH), None:
        row = grade({}, *WITH_BOOK, source=source)["di (4)"]
        assert (row["total"], "di" in entered()) == ("", False)
        assert "since line 2 of adjustments.csv" in capsys.readouterr().out
    assert totals(grade({}, "--confirm=di", source=None))["di (4)"] == "0"
    assert totals(grade({}, source=None))["di (4)"] == "0"


def test_a_line_is_about_the_last_run_even_if_new_work_comes_with_it(grade, marked):
    adjust("bo,host_and_port,1,", "ana,host_and_port,1,")
    rows = grade({"bo_2_20_hw.ipynb": BOTH, "ana_1_21_hw.ipynb": BAD})
    assert (rows["bo (2)"]["total"], rows["ana (1)"]["total"]) == ("", "3")


def test_new_points_hold_a_mark_until_it_is_changed_and_spare_a_bonus(grade, marked):
    adjust("bo,host_and_port,3,Appeal", "ana,bonus,1,", "cy,penalty,20%,Two days late")
    assert list(totals(grade({})).values()) == ["6", "5", "4", ""]
    assert list(totals(grade({}, "--points=host_and_port=30")).values()) == ["33", "", "25.6", ""]
    path = Path("marks/adjustments.csv")
    with_notes = path.read_bytes().replace(b"comment", b"comment,note")
    path.write_bytes(with_notes.replace(b",3,Appeal", b",30,Appeal,A private note"))
    assert totals(grade({}))["bo (2)"] == "32"
    assert not any(b"private" in each.read_bytes() for each in Path("marks").rglob("*.html"))


def test_an_exercise_can_be_worth_nothing(grade, marked):
    rows = grade({}, "--points=host_and_port=0", *WITH_BOOK)
    assert (rows["bo (2)"]["total"], rows["bo (2)"]["max"], entered()["bo"]) == ("2", "2", "10")


def test_a_mark_that_canvas_wrote_can_be_replaced_and_the_column_is_remembered(grade, marked):
    export(ana="7", cy="0")
    book = Path("book.csv")
    book.write_text(book.read_text().replace("(7)", "(7),Week 2 (8)"))
    grade({}, *WITH_BOOK, "--replace=cy")
    grade({}, *WITH_BOOK)  # it is said once
    assert entered() == {"bo": "4", "cy": "10"}
    grade({}, *WITH_BOOK, "--replace=all")
    assert entered().keys() == {"ana", "bo", "cy"}


def test_a_late_upload_in_moodle_leaves_the_mark_that_was_on_time(grade):
    lms = Moodle({"1": "Ana Lee", "2": "Bo Li"})
    lms.late = {"2"}
    Path("book.csv").write_text(as_csv(lms.export()))
    first = {lms.hand_in(id, "hw.ipynb"): BOTH for id in lms.people}
    assert list(totals(grade(first, *WITH_BOOK, "--late-penalty=50")).values()) == ["2", "1"]
    lms.late = {"1", "2"}
    Path("book.csv").write_text(as_csv(lms.export()))
    again = {lms.hand_in("1", "hw.ipynb"): notebook(FIRST, SECOND, "# again")}
    assert list(totals(grade(again, *WITH_BOOK)).values()) == ["2", "1"]


def test_a_worksheet_from_before_an_upload_does_not_make_it_on_time_for_good(grade):
    lms = Moodle({"1": "Ana Lee"})
    Path("book.csv").write_text(as_csv(lms.export()))
    grade(
        {lms.hand_in("1", "hw.ipynb"): homework("without_fragment,host_and_port")},
        *WITH_BOOK,
        "--late-penalty=50",
    )
    grade({lms.hand_in("1", "hw.ipynb"): BOTH}, *WITH_BOOK)
    lms.late = {"1"}
    Path("book.csv").write_text(as_csv(lms.export()))
    assert list(totals(grade({}, *WITH_BOOK)).values()) == ["1"]


def test_an_answer_runs_once_unless_its_record_is_damaged(grade, monkeypatch):
    before = grade({"ana.ipynb": BOTH, "bo.ipynb": BAD})
    ran, run = [], Sandbox.run
    monkeypatch.setattr(Sandbox, "run", lambda self, job: ran.append(job.name) or run(self, job))
    assert grade({}) == before
    assert ran == ["f"]  # the sandbox's test of itself
    cache = Path("marks/answers.cache")
    cache.write_bytes(cache.read_bytes()[:-1] + b"?")
    assert grade({}) == before
    assert ran.count("without_fragment") == 2


def test_a_teams_page_goes_back_only_while_it_is_every_members(grade, capsys):
    lms = Moodle({"1": "Ana Lee", "2": "Bo Li"}, teams={"9": ("Red", ["1", "2"])})
    Path("book.csv").write_text(as_csv(lms.export()))
    grade({lms.hand_in("1", "hw.ipynb"): GOOD}, *WITH_BOOK)
    lms.import_feedback(Path("marks/return.zip").read_bytes())
    assert b"Feedback for your team" in lms.feedback["2"][1]
    adjust("Red,bonus,1,", "Bo Li,total,,See me")
    assert list(totals(grade({})).values()) == ["2", "2"]
    assert zipfile.ZipFile("marks/return.zip").namelist() == []
    assert "nothing for Ana Lee (1); Bo Li (2)" in capsys.readouterr().out


def test_a_second_run_at_once_is_refused(grade, marked):
    with locked(Path("marks")), pytest.raises(SystemExit, match="Another run"):
        grade({})


def test_a_locale_of_ascii_spells_every_name(grade):
    grade({"学生.ipynb": GOOD})
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "urlkit", "grade", "class", "--out=again"]
    subprocess.run(command, env=ascii_only, check=True)
    assert Path("again/grades.csv").read_bytes() == Path("marks/grades.csv").read_bytes()


def test_a_rosters_id_is_not_taken_for_the_gradebooks(grade):
    Path("roster.csv").write_text("name,id\nbo,1")
    assert totals(grade({"bo.ipynb": GOOD}, "--roster=roster.csv")) == {"bo (1)": "1"}
    export()
    rows = totals(grade({}, *WITH_BOOK))
    assert rows == {"ana (1)": "", "bo (2)": "1", "cy (3)": "", "di (4)": ""}
    assert "Feedback for bo (2)" in page("bo-2")


def test_a_canvas_groups_file_waits_once_there_is_a_list_and_takes_back_no_page(grade):
    assert totals(grade({"team_1_9_hw.ipynb": GOOD}, "--layout=canvas")) == {"team (1)": "1"}
    export()
    grade({}, *WITH_BOOK)
    assert owners() == ["team_1_9_hw.ipynb,"]
    settle("team_1_9_hw.ipynb;ana", "team_1_9_hw.ipynb;bo")
    rows = grade({"team_1_10_hw.ipynb": BAD}, *WITH_BOOK)
    assert (entered(), "team (1)" in rows, len(owners())) == ({"ana": "10", "bo": "10"}, False, 2)
    assert zipfile.ZipFile("marks/return.zip").namelist() == []


def test_an_id_beside_the_name_tells_namesakes_apart(grade):
    Path("list.csv").write_text("name,id\nSam Lee,104\nSam Lee,105\nBo Li,106")
    rows = grade({"Sam Lee 104.ipynb": GOOD, "Sam Lee 106.ipynb": GOOD}, "--roster=list.csv")
    assert totals(rows) == {"Bo Li (106)": "", "Sam Lee (104)": "1", "Sam Lee (105)": ""}


def test_a_namesakes_page_never_goes_to_the_other_account(grade):
    lms = Canvas({"1": "Lee, Ana", "2": "Lee, Ana"})
    Path("book.csv").write_text(as_csv(lms.export()))
    grade({(name := lms.hand_in("1", "hw.ipynb")): GOOD}, *WITH_BOOK)
    settle(f"{name};2")
    assert totals(grade({}, *WITH_BOOK)) == {"Lee, Ana (1)": "", "Lee, Ana (2)": "1"}
    assert zipfile.ZipFile("marks/return.zip").namelist() == []
