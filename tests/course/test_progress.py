import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.course.answering import upload
from urlkit.course import my_work, progress, quiz
from urlkit.course.lessons import LESSONS
from urlkit.course.question import questions_of
from urlkit.course.work import store
from urlkit.course.work.saved_file import read_work, write_work
from urlkit.errors import CourseError

# Files as format version 1 wrote them. Every later release must still open these.
STORED = Path(__file__).parent / "stored"


def test_version_1_files_open():
    store.location().write_bytes((STORED / "progress-1.jsonl").read_bytes())
    for found in (store.load(), read_work((STORED / "work-1.json").read_bytes())):
        assert found.learner == "李雷"
        assert found.solved.keys() == {
            ("exercise", "without_fragment"),
            ("question", "anatomy/params"),
        }


def test_the_overview_counts_and_points_onward():
    panel = progress()
    assert "Next: lesson 1, The anatomy of a URL" in panel.shown.text()
    store.add("exercise", "without_fragment", True)
    store.add("exercise", "without_fragment", False, "a later experiment")
    panel.redraw()
    assert "file_extension" in panel.shown.text()
    assert "1 of 2 exercises" in panel.shown.text()
    store.add("exercise", "link_target", False, "a learner who skipped ahead")
    panel.redraw()
    assert "Next: link_target, in lesson 4" in panel.shown.text()


def test_a_lesson_is_done_without_its_stretch_and_the_core_path_comes_first():
    for name in LESSONS[0].for_everybody:
        store.add("exercise", name, True)
    for question in questions_of(LESSONS[0]):
        store.add("question", question.id, True)
    shown = progress().shown.text()
    assert "The anatomy of a URL ✓" in shown
    assert "0 of 2 stretch" in shown
    assert "Next: lesson 4," in shown


def test_questions_show_what_was_answered():
    panel = quiz(1)
    right = [[c.right for c in each.choices].index(True) for each in panel.questions]
    panel.parts[0].buttons.index = right[0]
    panel.parts[0].buttons.index = wrong = (right[0] + 1) % 2
    panel.parts[1].buttons.index = missed = (right[1] + 1) % 2
    store.add("question", panel.questions[2].id, True)  # as the first release recorded it
    again = quiz(1)
    assert wrong != right[0]
    assert [part.buttons.index for part in again.parts[:4]] == [right[0], missed, right[2], None]
    assert "No. " in again.parts[1].reply.value


def test_notebooks_that_are_open_at_once_lose_nothing():
    code = "import sys; from urlkit.course.work.store import add\nfor n in range(100): add('question', sys.argv[1] + str(n), True)"
    kernels = [subprocess.Popen([sys.executable, "-c", code, name]) for name in "ab"]
    assert [kernel.wait() for kernel in kernels] == [0, 0]
    assert len(store.load().solved) == 200


@pytest.mark.parametrize(
    "damage", [b'\n{"format": 1, "kind": "ex', b"\n\xff\x00", b'\n{"format": 2}']
)
def test_a_damaged_line_is_reported_and_kept(damage):
    store.add("exercise", "a", True)
    before = store.location().read_bytes() + damage
    store.location().write_bytes(before)
    assert "cannot read 1 of the lines" in store.add("exercise", "b", True)
    assert store.location().read_bytes().startswith(before)
    assert len(store.load().solved) == 2


def test_an_unwritable_file_blocks_nothing_and_the_work_can_still_be_saved(run):
    store.location().mkdir()  # unwritable even for root
    shown = run("def without_fragment(u): return u.split('#')[0]\ncheck(without_fragment)")
    assert "✓" in shown
    assert "cannot be written" in shown
    assert "u.split" in write_work(store.load())


def test_restoring_never_overwrites_newer_work(tmp_path, monkeypatch):
    store.add("exercise", "a", True, "old a")
    store.add("exercise", "b", True, "old b")
    saved = write_work(store.load()).encode()
    monkeypatch.setenv("URLKIT_PROGRESS", str(tmp_path / "elsewhere.jsonl"))
    store.add("exercise", "a", True, "new a")
    assert "Kept 1 newer or better answer" in upload(my_work(), b"\xef\xbb\xbf" + saved)
    assert [store.load().best(name).text for name in "ab"] == ["new a", "old b"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b'{"cells": []}', "not a file that Save my work made"),
        (b'{"format": "urlkit-work", "version": 3}', "Upgrade"),
        (b'{"format": "urlkit-work", "version": 1, "records": [{}]}', "incomplete"),
        (b"[" * 100_000, "damaged"),
    ],
    ids=range(5),
)
def test_a_bad_file_changes_nothing(content, cause):
    assert cause in upload(my_work(), content)
    assert not store.location().exists()


json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
)


@given(st.sampled_from([*store.Record._fields, "records", "version"]), json_values)
def test_any_change_to_a_saved_file_is_read_or_refused(field, value):
    work = json.loads((STORED / "work-1.json").read_bytes())
    (work if field in work else work["records"][0])[field] = value
    try:
        found = read_work(json.dumps(work).encode())
    except CourseError:
        return
    assert read_work(write_work(found).encode()).latest == found.latest


def test_an_answer_may_call_an_exercise_that_was_solved_before_a_restart(run):
    store.add(
        "exercise", "without_fragment", True, "def without_fragment(u): return u.split('#')[0]"
    )
    code = "def query_of(url):\n    _, mark, query = without_fragment(url).partition('?')\n    return query if mark else None"
    assert "✓ query_of passes" in run(f"{code}\ncheck(query_of)")
    assert "def without_fragment" in store.load().best("query_of").text
