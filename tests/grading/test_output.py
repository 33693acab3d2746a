import csv
import json
import shutil
from pathlib import Path

import pytest

from tests.grading.samples import BAD, GOOD, notebook
from urlkit.grading import grade as grading

CANVAS = [
    ["Student", "ID", "Section", "URLs (77)", "Current Score"],
    ["    Points Possible", "", "", "10.00", "(read only)"],
    ["Lei, 李", "1", "A", "", "=kept"],
    ["Absent, Al", "2", "A", "4", ""],
    ["Pdf, Pat", "3", "A", "", ""],
]
CLASS = {"lei_1_10_hw.ipynb": GOOD, "pdf_3_11_hw.pdf": "x", "stranger_9_12_hw.ipynb": BAD}


def write(rows, separator=",", encoding="utf-8"):
    with Path("book.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)


def filled(separator=","):
    with Path("marks/gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


@pytest.mark.parametrize(
    ("separator", "encoding", "above"),
    [
        (",", "utf-8", []),
        (";", "utf-8-sig", [["sep="]]),
        ("\t", "utf-8", [["Spring term", "", ""], []]),
    ],
)
def test_a_canvas_export_changes_in_one_cell(grade, capsys, separator, encoding, above):
    rows = [*above, *map(list, CANVAS), [], [""] * 5]
    write(rows, separator, encoding)
    grade(CLASS, "--gradebook", "book.csv")
    rows[len(above) + 2][3] = "10"
    assert filled(separator) == rows
    said = capsys.readouterr().out
    assert "pdf (3); stranger (9)" in said
    assert "Absent, Al (2)" in said


@pytest.mark.parametrize(
    ("headings", "participant", "maximum"),
    [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)",
            "Participant ",
            "100.00",
        ),
        ("标识,全名,状态,成绩,最高成绩,最后修改", "参与者", "100.00"),
        (
            "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert",
            "Teilnehmer/in",
            "100,00",
        ),
    ],
)
def test_a_moodle_worksheet_in_any_language(grade, headings, participant, maximum):
    rows = [
        headings.split(","),
        *([f"{participant}{n}", "A B", "ok", "", maximum, "-"] for n in (1, 12)),
    ]
    write(rows)
    grade({"A B_12_assignsubmission_file/hw.ipynb": GOOD}, "--gradebook", "book.csv")
    rows[2][3] = "100"
    assert filled() == rows


def test_an_ambiguous_gradebook_is_refused_with_the_option_to_use(grade):
    write(CANVAS, encoding="gbk")
    with pytest.raises(SystemExit, match="--encoding"):
        grade(CLASS, "--gradebook", "book.csv")
    write([[*row, "Quiz (78)" if row is CANVAS[0] else ""] for row in CANVAS], encoding="gbk")
    with pytest.raises(SystemExit, match=r"--column: URLs \(77\), Quiz \(78\)"):
        grade({}, "--gradebook", "book.csv", "--encoding", "gbk")
    grade({}, "--gradebook", "book.csv", "--encoding", "gbk", "--column", "urls")
    assert filled()[2][:4] == ["Lei, 李", "1", "A", "10"]


def test_students_text_stays_text(grade):
    shouting = notebook(
        "def without_fragment(u):\n    print('<img src=x>')\n    return '<img src=x>'"
    )
    rows = grade({"=1+1.ipynb": GOOD, "<img src=x>.ipynb": shouting, "a;@b.pdf": "x"})
    assert rows.keys() == {"'=1+1", "<img src=x>", "a;'@b"}
    assert Path("marks/grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    pages = [page.read_bytes() for page in Path("marks").rglob("*.html")]
    assert len(pages) == 4
    assert not any(b"<img" in page for page in pages)


@pytest.mark.parametrize("name", ["grades.csv", "feedback/ana.html"])
def test_a_second_run_never_destroys_an_edit(grade, name):
    grade({"ana.ipynb": GOOD})
    Path("marks", name).write_text("my own marks")
    with pytest.raises(SystemExit, match="has been edited"):
        grade({})
    assert Path("marks", name).read_text() == "my own marks"


def test_an_interrupted_run_leaves_the_last_marks_whole(grade, monkeypatch):
    def everything():
        return {path: path.is_file() and path.read_bytes() for path in Path("marks").rglob("*")}

    def interrupt(*_):
        raise KeyboardInterrupt

    grade({"ana.ipynb": GOOD})
    before = everything()
    with monkeypatch.context() as patch:
        patch.setattr(grading, "grades_csv", interrupt)
        with pytest.raises(SystemExit, match="interrupted"):
            grade({"bo.ipynb": BAD})
    assert everything() == before
    assert len(grade({})) == 2


def test_a_version_1_marks_folder_is_graded_into_again(grade):
    shutil.copytree(Path(__file__).parent / "stored/marks-1", "marks")
    assert grade({"ana.ipynb": GOOD, "bo.ipynb": BAD}, "--seed", "7")["ana"]["total"] == "1"
    assert json.loads(Path("marks/run.json").read_bytes())["format"] == 2


@pytest.mark.parametrize("label", ["Points\u00a0Possible", "Mögliche Punkte", ""])
@pytest.mark.parametrize("points", ["10.00", "１０", "1.0E+01"])
def test_points_possible_is_found_however_it_is_spelled(grade, label, points):
    write([CANVAS[0], ["", "", "", "Manual Posting", ""], [label, "", "", points, ""], *CANVAS[2:]])
    grade(CLASS, "--gradebook", "book.csv")
    assert filled()[3][3] == "10"
