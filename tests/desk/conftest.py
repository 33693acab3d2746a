from pathlib import Path

import pytest

from tests.desk.teacher import Teacher
from tests.grading.fakes.canvas import Canvas
from tests.grading.fakes.files import as_csv
from tests.grading.samples import FIRST, WRONG, written, zipped
from urlkit.cli import main
from urlkit.desk import desk_folder

SET = "without_fragment=2,why_unsafe=3"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(desk_folder, "user_downloads_path", lambda: tmp_path / "Downloads")


@pytest.fixture
def lms():
    """A download and a gradebook. The LMS has given Bo a 0 already, and Di has sent nothing."""
    lms = Canvas({"1": "Lee, Ana", "2": "Li, Bo", "3": "Oz, Di"}, {"2": "0"})
    files = {
        lms.hand_in("1", "hw.ipynb"): written(SET, "<img src=x> Ana's words", FIRST),
        lms.hand_in("2", "hw.ipynb"): written(SET, "Bo's words", WRONG),
    }
    Path("class.zip").write_bytes(zipped(files))
    Path("book.csv").write_text(as_csv(lms.export()))
    main(["assign", "week/week.ipynb", f"--exercises={SET}", "--title=Week 1"])
    return lms


@pytest.fixture
def teacher(lms):
    """At the desk, with that class taken in by the command."""
    main(
        ["grade", "class.zip", "--out=week", "--gradebook=book.csv", "--assignment=week/week.ipynb"]
    )
    return Teacher()
