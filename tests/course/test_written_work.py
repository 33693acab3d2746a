"""A written answer travels in saved work as code does. This is in an editor without our extension."""

import json
import os
import shutil
import subprocess
from itertools import count

import pytest

from tests.course.answering import upload
from tests.grading.samples import homework, written
from urlkit.cli import main
from urlkit.course import my_work
from urlkit.course.folder.written_cells import written_answers
from urlkit.course.work import store
from urlkit.course.work.saved_file import read_work
from urlkit.course.work.store import Progress, Record
from urlkit.views.bundled import PACKAGE

SET = "why_unsafe"
minutes = count(1_800_000_000, 60)


class Computer:
    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch
        folder.mkdir()
        (folder / "hw.ipynb").write_text(homework(SET))

    def panel(self):
        self.monkeypatch.delenv("URLKIT_PROGRESS", raising=False)
        self.monkeypatch.setattr(store, "folder", self.folder)
        return my_work()

    def type(self, text, name="hw.ipynb"):
        path = self.folder / name
        notebook = json.loads(path.read_bytes())
        notebook["cells"][3]["source"] = text
        path.write_text(json.dumps(notebook))
        os.utime(path, (now := next(minutes), now))

    @property
    def words(self):
        return written_answers(json.loads((self.folder / "hw.ipynb").read_bytes())["cells"])[SET]

    def save(self):
        panel = self.panel()
        panel.name.value = "Ana"
        panel.save.click()
        for agree in panel.choices.children[:1]:
            agree.click()
        self.said = panel.shown.text()
        newest = max(self.folder.glob("urlkit-work-*"), key=os.path.getmtime)
        return newest.read_bytes()

    def restore(self, work):
        return upload(self.panel(), work)


@pytest.fixture
def school(tmp_path, monkeypatch):
    return Computer(tmp_path / "school", monkeypatch)


@pytest.fixture
def home(tmp_path, monkeypatch):
    return Computer(tmp_path / "home", monkeypatch)


def test_the_newer_words_win_on_every_trip(school, home):
    for trip in "12":
        school.type(f"School {trip}")
        home.restore(old := school.save())
        assert home.words == f"School {trip}"
        home.type(f"Home {trip}")
        assert "Kept 1 newer or better answer" in home.restore(old)
        school.restore(home.save())
        assert (school.words, read_work(school.save()).written) == (
            f"Home {trip}",
            {SET: f"Home {trip}"},
        )


def test_words_that_are_replaced_are_kept_where_they_are_not_handed_in(school, home, tmp_path):
    school.save()
    school.type("In no saved file")
    home.type("Newer")
    assert "The older words that were here are in backups/hw " in school.restore(home.save())
    assert "In no saved file" in next(school.folder.glob("backups/*")).read_text()
    shutil.copytree(school.folder, tmp_path / "class/ana")
    main(["grade", str(tmp_path / "class"), "--layout=folders", f"--out={tmp_path / 'marks'}"])
    page = (tmp_path / "marks/feedback/ana.html").read_text("utf-8")
    assert ("Newer" in page, "In no saved file" in page) == (True, False)


def test_an_answer_that_was_deleted_is_not_handed_in_and_does_not_come_back(school, home):
    school.type("Second thoughts")
    home.restore(school.save())
    home.type("")
    emptied = home.save()
    assert read_work(emptied).written == {SET: ""}
    assert f"Empty, so type in the cell under the question: {SET}" in home.said
    school.restore(emptied)
    assert school.words == ""


def test_a_cell_that_was_never_typed_in_replaces_nothing(school, home):
    school.type("Mine")
    school.save()
    school.restore(home.save())
    assert school.words == "Mine"


def test_of_two_copies_the_one_that_was_typed_in_last_is_handed_in(school):
    (school.folder / "fresh.ipynb").write_text(homework(SET))
    school.type("First")
    assert read_work(school.save()).written == {SET: "First"}
    (school.folder / "copy.ipynb").write_text(written(SET, "First"))
    school.type("Second")
    assert read_work(school.save()).written == {SET: "Second"}


def test_a_written_answer_alone_is_work_whose_owner_is_asked(school):
    school.type("Ana's words")
    panel = school.panel()
    panel.name.value = "Bo"
    panel.save.click()
    assert "The work here has no name on it" in panel.shown.text()


def test_the_sites_bar_and_the_kernel_agree_on_what_is_work():
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this needs Node.js")
    kinds = "exercise written question recall placement drill learner restored saved".split()
    records = [
        Record(kind, f"{kind} {text}", False, text, 5) for kind in kinds for text in ("", "a")
    ]
    records += [
        Record("written", "written a", False, "", 6),
        Record("written", "written ", False, "b", 4),
    ]
    records += [Record("question", "right", True, "", 1), Record("written", "kept", False, "c", 1)]
    module = (PACKAGE / "launching/browser/workspaces.js").as_uri()
    lines = "\n".join(json.dumps(each._asdict()) for each in records)
    code = f"const here = new (await import({module!r})).Workspace(); here.hear({lines!r}); console.log(JSON.stringify([...here.work]))"
    counted = json.loads(subprocess.check_output(["node", "--input-type=module", "-e", code]))
    assert set(counted) == Progress(records).work >= {"kept", "right", "exercise a"}
    assert "written a" not in counted
