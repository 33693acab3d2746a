import os
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.grading.samples import BAD, FIRST, GOOD, SECOND, notebook, totals, zipped
from tests.strategies import glued
from urlkit.course.catalog import built_in
from urlkit.errors import CourseError
from urlkit.grading.inbox import files as file_listing
from urlkit.grading.inbox.roster import roster
from urlkit.grading.inbox.submissions import read_file

WORK = (Path(__file__).parent.parent / "course/stored/work-1.json").read_bytes()
CLUTTER = {
    "__MACOSX/._a.ipynb": "x",
    ".DS_Store": "x",
    ".ipynb_checkpoints/a-checkpoint.ipynb": BAD,
}
LAYOUTS = {
    "canvas": (
        {
            "李雷_1_10_hw.ipynb": GOOD,
            "李雷_2_11_hw_3_4_x.ipynb": BAD,
            "de_la_cruz_LATE_3_9_hw.ipynb": BAD,
            "de_la_cruz_LATE_3_12_hw-1.ipynb": GOOD,
            "LATE_anon_aB3x_13_work.json": WORK,
            "typed_5_text.html": "<p>Sorry</p>",
            "zipper_6_14_mine.zip": zipped({"mine/hw.ipynb": GOOD}),
        },
        {
            "李雷 (1)": "1",
            "李雷 (2)": "0",
            "de_la_cruz (3)": "1",
            "anon_aB3x": "1",
            "typed (5)": "",
            "zipper (6)": "1",
        },
    ),
    "moodle": (
        {
            "Zoë Ex_1_assignsubmission_file_/hw.ipynb": GOOD,
            "Zoë Ex_1_assignsubmission_onlinetext_/onlinetext.html": "<p>Hi</p>",
            "Zoë Ex_2_assignsubmission_file/sub/hw.json": "\ufeff" + BAD,
            "محمد_3_assignsubmission_file_hw.txt": GOOD,
        },
        {"Zoë Ex (1)": "1", "Zoë Ex (2)": "0", "محمد (3)": "1"},
    ),
    "blackboard": (
        {
            "HW_1_a_b_attempt_2027-01-01-10-00-00_hw.ipynb": GOOD,
            "HW_1_a_b_attempt_2027-01-01-10-00-00.txt": "Name: A B (a_b)",
            "HW_1_a_b_attempt_2027-01-02-09-00-00_other.ipynb": BAD,
            "HW_1_c_b_attempt_2027-01-01-11-00-00_hw.ipynb": GOOD,
            "HW_1_d_attempt_2027-01-01-12-00-00.txt": "Name: D (d)",
        },
        {"a_b": "1", "c_b": "1", "d": ""},
    ),
    "blackboard usernames that start alike": (
        {
            "HW_1_s_001_attempt_2027-01-01-10-00-00_hw.ipynb": GOOD,
            "HW_1_s_002_attempt_2027-01-01-10-00-00_hw.ipynb": BAD,
            "HW_1_s_002_attempt_2027-01-01-10-00-00.txt": "\ufeff姓名: 李雷 (Ray) (s_002)\r\nx (y)",
        },
        {"s_001": "1", "s_002": "0"},
    ),
    "a folder of latecomers": (
        {"ana.ipynb": GOOD, "late/cy.ipynb": GOOD, "late/di.ipynb": BAD, "late/ed.pdf": "%PDF"},
        {"ana": "1", "late/cy": "1", "late/di": "0", "late/ed": ""},
    ),
    "latecomers in folders": (
        {"ana/hw.ipynb": GOOD, "late/cy/hw.ipynb": GOOD, "late/di/hw.ipynb": BAD},
        {"ana": "1", "late/cy": "1", "late/di": "0"},
    ),
    "sections of loose files": (
        {
            "mon/李雷_hw1.ipynb": GOOD,
            "mon/韩梅_hw1.ipynb": BAD,
            "tue/2027991.ipynb": GOOD,
            "tue/2027992.ipynb": BAD,
        },
        {"mon/李雷_hw1": "1", "mon/韩梅_hw1": "0", "tue/2027991": "1", "tue/2027992": "0"},
    ),
    "versions": (
        {
            "ana/draft.ipynb": GOOD,
            "ana/Final (2).ipynb": GOOD,
            "Bo Li/bo_2027-01-01.ipynb": GOOD,
            "Bo Li/li_2026-12-30.ipynb": GOOD,
            "cy/cs101_v1.ipynb": GOOD,
            "cy/cs101_v2 - Copy.ipynb": GOOD,
            "di/fragments.ipynb": GOOD,
            "di/hosts.ipynb": notebook(SECOND),
        },
        {"ana": "1", "Bo Li": "1", "cy": "1", "di": "2"},
    ),
    "folders": (
        {
            "term/ana/01_anatomy.ipynb": GOOD,
            "term/ana/03_ipv6.ipynb": notebook(SECOND),
            "term/bo/hw.pdf": b"%PDF\xff",
        },
        {"ana": "2", "bo": ""},
    ),
    "one folder": ({"ana/homework.ipynb": GOOD}, {"ana": "1"}),
    "plain": (
        {
            "ana.ipynb": GOOD,
            "ana.pdf": "%PDF",
            "ana (1).ipynb": BAD,
            "bo_01_anatomy.ipynb": GOOD,
            "cy.py": FIRST,
            "urlkit-work-x.json": WORK,
        },
        {"ana": "1", "ana (1)": "0", "bo": "1", "cy": "1", "李雷": "1"},
    ),
    "dated folders": (
        {
            "hw_2026_10_01/ana/hw_2026_10_01.ipynb": GOOD,
            "hw_2026_10_01/bo/hw_2026_10_01.ipynb": BAD,
        },
        {"ana": "1", "bo": "0"},
    ),
    "dated files": (
        {"ana_2026_10_01.ipynb": GOOD, "bo_2026_10_02.ipynb": BAD},
        {"ana_2026_10_01": "1", "bo_2026_10_02": "0"},
    ),
    "canvas with a copy": (
        {
            "CS_101_2026_x/a_1_5_hw.ipynb": GOOD,
            "CS_101_2026_x/a_1_5_hw.html": "x",
            "CS_101_2026_x/b_2_6_hw.ipynb": BAD,
        },
        {"a (1)": "1", "b (2)": "0"},
    ),
    "beside a readme": (
        {"README.txt": "Hi", "all/ana/hw.ipynb": GOOD, "all/bo/hw.ipynb": BAD},
        {"README": "", "ana": "1", "bo": "0"},
    ),
    "sections": (
        {"mon/ana/hw.ipynb": GOOD, "mon/bo/hw.ipynb": BAD, "tue/cy/hw.ipynb": GOOD},
        {"mon/ana": "1", "mon/bo": "0", "tue/cy": "1"},
    ),
    "weeks": (
        {"ana/w1/a.ipynb": GOOD, "ana/w2/a.ipynb": notebook(SECOND), "bo/w1/a.ipynb": GOOD},
        {"ana": "2", "bo": "1"},
    ),
    "not canvas": (
        {"hw_2027_1_ana.ipynb": GOOD, "hw_2027_1_bo.ipynb": BAD},
        {"hw_2027_1_ana": "1", "hw_2027_1_bo": "0"},
    ),
}


@pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_everybody_gets_one_row(grade, tmp_path, layout, as_zip):
    files, expected = LAYOUTS[layout]
    (tmp_path / "class.zip").write_bytes(zipped(files | CLUTTER))
    rows = grade({}, source="class.zip") if as_zip else grade(files | CLUTTER)
    assert totals(rows) == expected
    for row in rows.values():
        assert row["status"].startswith("unreadable: " if row["total"] == "" else "graded")
    if layout == "canvas":
        assert rows["de_la_cruz (3)"]["notes"].startswith("late; ")
        assert "the best counts: hw-1.ipynb, hw.ipynb" in rows["de_la_cruz (3)"]["notes"]
    if layout == "blackboard":
        assert "best of 2 attempts" in rows["a_b"]["notes"]


def test_each_unreadable_file_names_its_cause(grade, tmp_path):
    causes = {
        "a.pdf": (b"%PDF-1.7\xff", "PDF, not a notebook"),
        "b.ipynb": (GOOD[:50], "damaged"),
        "c.ipynb": ("", "empty"),
        "d.ipynb": ("[1]", "not a version 4 notebook"),
        "e.ipynb": ('{"cells": [1]}', "cells is damaged"),
        "f.ipynb": (b'{"cells": "\xd6\xd0"}', "not UTF-8"),
        "g.zip": ("x", "cannot be opened"),
        "h.ipynb": (notebook("#" * 1_000_001), "1,000,000 characters"),
    }
    (tmp_path / "class/i").mkdir(parents=True)
    (tmp_path / "class/j.ipynb").symlink_to("ok.ipynb")
    rows = grade({name: content for name, (content, _) in causes.items()} | {"ok.ipynb": GOOD})
    for name, (_, cause) in (causes | {"i": ("", "folder is empty"), "j": ("", "link")}).items():
        assert cause in rows[name[0]]["status"]
        assert rows[name[0]]["without_fragment"] == ""


def test_a_choice_that_rests_on_names_or_dates_is_pointed_out(grade, capsys):
    grade({"ana/old.ipynb": BAD, "ana/new.ipynb": GOOD, "x/cy.ipynb": GOOD, "x/di.ipynb": BAD})
    printed = capsys.readouterr().out
    assert "Check ana: several files answer one exercise" in printed
    assert "Check x/cy: taken for a student by its name in the folder x" in printed


@pytest.mark.parametrize("name", ["01_anatomy.ipynb", "hw (1).ipynb", "original/hw.ipynb"])
def test_a_later_starter_does_not_erase_an_answer(grade, tmp_path, name):
    grade({"ana/hw.ipynb": GOOD, "bo/hw.ipynb": GOOD})
    os.utime(tmp_path / "class/ana/hw.ipynb", (0, 0))
    rows = grade({f"ana/{name}": notebook(built_in()["without_fragment"].starter)})
    assert rows["ana"]["total"] == "1"


@pytest.mark.parametrize("name", ["../a.ipynb", "/etc/a.ipynb", "a\\..\\..\\b", "C:\\a.ipynb"])
def test_a_path_that_leaves_the_zip_is_refused(grade, tmp_path, name):
    (tmp_path / "class.zip").write_bytes(zipped({name: GOOD}))
    with pytest.raises(SystemExit, match="leaves its folder"):
        grade({}, source="class.zip")


def test_limits(grade, tmp_path, monkeypatch):
    (tmp_path / "class.zip").write_bytes(zipped({"a.ipynb": GOOD, "b.ipynb": GOOD + " " * 999}))
    monkeypatch.setattr(file_listing, "MAX_FILE_BYTES", 999)
    assert totals(grade({}, source="class.zip")) == {"a": "1", "b": ""}
    monkeypatch.setattr(file_listing, "MAX_FILES", 1)
    with pytest.raises(SystemExit, match="over the limit"):
        grade({}, source="class.zip")


def test_names_from_a_chinese_windows_zip(grade, tmp_path):
    (tmp_path / "class.zip").write_bytes(
        zipped({"QQQQ.ipynb": GOOD}).replace(b"QQQQ", "李雷".encode("gbk"))
    )
    assert zipfile.is_zipfile(tmp_path / "class.zip")
    with pytest.raises(SystemExit, match="--zip-encoding gbk"):
        grade({}, source="class.zip")
    assert totals(grade({}, "--zip-encoding", "gbk", source="class.zip")) == {"李雷": "1"}


NAME_PIECES = [
    *"_1a李 .",
    "LATE_",
    "anon_",
    "_1_2_",
    "_assignsubmission_file",
    "_attempt_2027-01-01-00-00-00",
    ".txt",
    "hw",
    "01_anatomy",
]


@given(
    st.lists(
        st.lists(glued(NAME_PIECES, 5).filter(bool), min_size=1, max_size=3).map(tuple),
        min_size=1,
        unique=True,
    )
)
def test_every_file_goes_to_exactly_one_student(paths):
    files = [file_listing.File(parts, 0, (0,), bytes) for parts in paths]
    assert sorted(u.file.parts for s in roster(files, "class") for u in s.uploads) == sorted(paths)


CODE_PIECES = [
    *"():=\n\t\x00\\'#%!?@;é\ud800\r\x0c",
    "    ",
    "def without_fragment(u):",
    "return ",
    "import ",
    "from . ",
    "*",
    "x",
    "lambda",
    '"""',
    "await ",
    "class ",
]


@given(st.lists(glued(CODE_PIECES, 12), max_size=3))
def test_any_code_is_read_without_a_crash(cells):
    try:
        found = read_file(notebook(*cells, FIRST).encode(), "a.ipynb", built_in())
    except CourseError:
        pytest.fail("a scratch cell made the notebook unreadable")
    assert [source for source, _ in found.answers["without_fragment"][0].pieces] == [FIRST]
