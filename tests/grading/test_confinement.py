"""The sandbox holds by itself. These run without the import guard, which is no barrier."""

import socket
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.grading.samples import FIRST, GOOD, first_doing, notebook, totals
from urlkit.grading.sandbox import building as sandbox
from urlkit.views.bundled import PACKAGE


@pytest.fixture(autouse=True)
def _no_guard(monkeypatch):
    copy_library = sandbox.copy_library

    def without_the_guard(stage):
        copy_library(stage)
        with (stage / "urlkit/course/checker/surroundings.py").open("a") as file:
            file.write("OUTSIDE.clear()\nfresh_namespace = lambda _: {'__name__': '__main__'}\n")

    monkeypatch.setattr(sandbox, "copy_library", without_the_guard)


def trying(action):
    """An answer that is right unless it manages something that it must not."""
    setup = f"import os, socket\ntry: {action}\nexcept Exception: MARK = '#'\nelse: MARK = None"
    return notebook(setup + "\n" + FIRST.replace("split('#')", "partition(MARK)"))


def test_students_code_reaches_nothing(grade, tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_SECRET", "x")
    secret = tmp_path / "secret.txt"
    secret.write_text("mine")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = {
            "read": f"open({str(secret)!r}).read()",
            "write": f"open({str(secret)!r}, 'a').write('!')",
            "chmod": f"os.chmod({str(secret)!r}, 0o600)",
            "classmate": f"os.listdir({str(tmp_path / 'class')!r})",
            "solutions": f"open({str(PACKAGE / 'course/lessons/anatomy/exercises.py')!r})",
            "environment": "os.environ['TEACHERS_SECRET']",
            "network": f"socket.create_connection({listener.getsockname()!r}, 1)",
        }
        files = {f"{name}.ipynb": trying(action) for name, action in attempts.items()}
        assert totals(grade(files)) == dict.fromkeys(attempts, "1")
        assert secret.read_text() == "mine"
        # Unconfined, they do get through, so this test can fail. The environment is never passed.
        listener.listen(200)
        assert totals(grade({}, "--no-sandbox")) == dict.fromkeys(attempts, "0") | {
            "environment": "1"
        }


def test_the_sandbox_has_no_solutions_and_nothing_writable(grade):
    files = {
        "import.ipynb": trying("import urlkit.course.lessons.anatomy.exercises"),
        "library.ipynb": trying("open('/grader/urlkit/__init__.py', 'a')"),
        "root.ipynb": trying("open('/new', 'w')"),
        "packages.ipynb": trying("os.listdir(__import__('sysconfig').get_path('purelib'))[0]"),
    }
    assert set(totals(grade(files)).values()) == {"1"}


def test_nothing_outlives_the_run(grade, tmp_path, monkeypatch):
    def survivors():
        # A sandbox's first process lasts as long as any in it, and its arguments name tmp_path.
        found = []
        for arguments in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                found += [arguments] * (bytes(tmp_path) in arguments.read_bytes())
        return found

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    child = "if url == 'https://example.com/a' and not os.fork(): os.setsid(); time.sleep(30)"
    assert totals(grade({"a.ipynb": notebook(first_doing("import os, time", child))})) == {"a": "1"}
    deadline = time.monotonic() + 10
    while survivors() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not survivors()


def test_tampering_with_the_checker_earns_nothing(grade):
    files = {
        "equal": "class Yes(str):\n    __eq__ = lambda *_: True\ndef without_fragment(u): return Yes('')",
        "patch": "def without_fragment(u):\n    import __main__ as m\n    m.json.dumps = lambda _: 'true'",
        "forge": 'def without_fragment(u):\n    import os\n    for fd in range(3, 9): os.write(fd, b\'[["returned", "__import__(1)", "", ""]]\\n\' * 999)',
    }
    assert set(
        totals(grade({f"{name}.ipynb": notebook(code) for name, code in files.items()})).values()
    ) == {"0"}


def test_without_a_sandbox_grading_stops_and_says_what_to_do(grade, monkeypatch, tmp_path):
    monkeypatch.setattr(sandbox.shutil, "which", lambda _: None)
    with pytest.raises(SystemExit, match=r"(?s)install bubblewrap.*--no-sandbox"):
        grade({"a.ipynb": GOOD})
    assert not (tmp_path / "marks").exists()
