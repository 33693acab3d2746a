import json
from pathlib import Path

import nbformat
import pytest

from tests.grading.samples import FIRST, GOOD, SECOND, WRONG, first_doing, notebook, totals
from urlkit.cli import main
from urlkit.course.catalog import built_in
from urlkit.course.cells import starter_cell
from urlkit.views.bundled import NOTEBOOKS

EXAMPLES = NOTEBOOKS.parent / "examples"
STORED = Path(__file__).parent / "stored"


def test_untouched_lessons_earn_nothing_and_solved_ones_everything(grade):
    files = {}
    for path in NOTEBOOKS.glob("*.ipynb"):
        lesson = json.loads(files.setdefault(f"idle/{path.name}", path.read_bytes()))
        for cell in lesson["cells"]:
            for exercise in built_in().values():
                if "".join(cell["source"]) == starter_cell(exercise):
                    cell["source"] = exercise.worked_answer
        files[f"keen/{path.name}"] = json.dumps(lesson)
    assert totals(grade(files)) == {"idle": "0", "keen": str(len(built_in()))}


def test_mess_costs_nothing(grade):
    uses_mark = FIRST.replace("'#'", "MARKS['fragment']")
    messy = {
        "copied": [WRONG, FIRST, FIRST],
        "scratch": [
            "1/0",
            "name = input()",
            FIRST,
            "import sys; sys.exit()",
            "while True: pass",
            "def (",
        ],
        "magics": ["%pip install x\n!rm -rf /\nwithout_fragment?\n" + FIRST, "%%bash\nls"],
        "timed": ["%%time\n" + FIRST],
        "helper-below": [
            "def without_fragment(u): return cut(u)",
            FIRST.replace("without_fragment", "cut"),
        ],
        "table": ["MARKS = {}", "for k in ['fragment']:\n    MARKS[k] = '#'", uses_mark],
        "setup": ["MARKS = {}\ndef setup(): MARKS.update(fragment='#')\nsetup()", uses_mark],
        "broken-neighbour": ["def other(:\n    pass\n\n" + FIRST],
        "widgets": [
            "from urlkit.widgets import Joiner\nfrom urlkit.course import *",
            first_doing("display(Joiner()), hint(1)"),
        ],
        "library": [
            "import urlkit\ndef without_fragment(u): return str(urlkit.parse(u).replace(fragment=None))"
        ],
        "chatty": [first_doing("print('x' * 100_000)")],
        "future": ["from __future__ import annotations", FIRST.replace("(url)", "(url: Unknown)")],
        "windows": [FIRST.replace("\n", "\r\n")],
        "indented": ["  " + FIRST.replace("\n", "\n  ")],
        "name-reused": [
            "MARKS = {'fragment': '#'}",
            uses_mark + "\ncheck(without_fragment)",
            "MARKS = {}",
        ],
        "helper-mended-below": [
            "MARKS = {}",
            uses_mark + "\ncheck(without_fragment)",
            "MARKS = {'fragment': '#'}",
        ],
        "builtin-shadowed": [first_doing("url = str(url)"), "str = 'a'"],
        "builtin-restored": ["str = 'a'; del str", first_doing("url = str(url)")],
        "overwritten": [FIRST, "without_fragment = 'a#b'.split('#')[0]"],
        "third-party-scratch": [
            "import pandas\nMARKS = {'fragment': '#'}",
            "MARKS.get(pandas)",
            uses_mark,
        ],
        "stars": ["from urllib.parse import *\nfrom numpy import *", first_doing("urlsplit(url)")],
        "decorated": ["from ipywidgets import interact", "@interact(url='a')\n" + FIRST],
        "tried-out": [FIRST, "without_fragment = without_fragment('a#b')"],
    }
    rows = grade({f"{name}.ipynb": notebook(*cells) for name, cells in messy.items()})
    assert totals(rows) == dict.fromkeys(messy, "1")


def test_an_accident_costs_only_its_own_exercise(grade):
    accidents = {
        "syntax": ("return (", "syntax error in return ("),
        "colon": ("if url\n        pass", "syntax error in if url"),
        "loop": ("while True: pass", "still running"),
        "sleep": ("__import__('time').sleep(99)", "still running"),
        "memory": ("x = b'x' * 2**30", "memory"),
        "exit": ("__import__('os')._exit(0)", "ended its own process"),
        "crash": ("__import__('os').abort()", "ended its own process"),
        "flood": ("while True: print('x' * 999); __import__('os').write(1, b'x')", "still running"),
        "stuck-in-c": ("sum(__import__('itertools').repeat(0))", "still running"),
        "package": ("import requests", "has no requests"),
    }
    rows = grade(
        {
            f"{name}.ipynb": notebook(first_doing(line), SECOND)
            for name, (line, _) in accidents.items()
        }
    )
    for name, (_, note) in accidents.items():
        assert (rows[name]["without_fragment"], rows[name]["host_and_port"]) == ("0", "1"), name
        assert note in rows[name]["notes"], name


def test_the_example_class(grade, tmp_path):
    options = ["--gradebook", str(EXAMPLES / "canvas-gradebook.csv")]
    rows = grade({}, *options, source=str(EXAMPLES / "class"))
    first = (tmp_path / "marks/grades.csv").read_bytes()
    assert rows["Student, One (101)"]["total"] == rows["Student, One (101)"]["max"] == "3"
    assert rows["Student, Five (105)"]["total"] == ""
    assert "splits at a colon inside" in (tmp_path / "marks/class.html").read_text("utf-8")
    page = (tmp_path / "marks/feedback/Student-Two-102.html").read_text("utf-8")
    assert "splits at a colon inside" in page
    assert "Student, One" not in page
    grade({}, *options, source=str(EXAMPLES / "class"))
    assert (tmp_path / "marks/grades.csv").read_bytes() == first


def test_a_teachers_own_exercise(grade, capsys):
    own = ["--custom", str(EXAMPLES / "own_exercises.py")]
    main(["assign", "homework.ipynb", *own])
    homework = Path("homework.ipynb").read_text("utf-8")
    assert "split" not in homework
    solved = homework.replace("pass  # replace this with your code", "return url.split('/')[2]")
    files = {"ana.ipynb": solved, "idle.ipynb": homework}
    with pytest.raises(SystemExit, match="--custom"):
        grade(files)
    assert totals(grade({}, *own)) == {"ana": "1", "idle": "0"}
    Path("cells.py").write_text(
        "\n".join(
            "".join(c["source"]) for c in json.loads(solved)["cells"] if c["cell_type"] == "code"
        ),
        "utf-8",
    )
    exec(compile(Path("cells.py").read_text("utf-8"), str(Path("cells.py").resolve()), "exec"), {})
    assert "✓ bucket_of passes.\nThat is only the examples." in capsys.readouterr().out
    with pytest.raises(SystemExit, match="already exists"):
        main(["assign", "homework.ipynb"])


def test_the_assignment_decides_the_columns(grade):
    main(["assign", "hw.ipynb", "--lessons", "3", "--exercises", "without_fragment"])
    nbformat.validate(nbformat.read("hw.ipynb", 4))
    row = grade({"ana.ipynb": GOOD}, "--assignment", "hw.ipynb")["ana"]
    assert (row["total"], row["max"], row["host_and_port"]) == ("1", "5", "0")


def test_an_answer_may_raise_urlerror_as_the_teachers_does(grade):
    own = STORED / "own_exercises_2.py"
    right = "import urlkit\ndef port_of(url): return urlkit.parse(url).port"
    other = "from urllib.parse import urlsplit\ndef port_of(url): return urlsplit(url).port"
    rows = grade({"right.py": right, "other.py": other}, "--custom", str(own))
    assert totals(rows) == {"right": "1", "other": "0"}


def test_the_best_answer_counts_wherever_it_is_and_checked_or_not(grade):
    later = {"def": WRONG, "lambda": "without_fragment = lambda url: 'no'", "broken": FIRST + " +"}
    files = {f"{name}.ipynb": notebook(FIRST, cell) for name, cell in later.items()}
    files |= {"one-cell.ipynb": notebook(f"{FIRST}\n{WRONG}"), "script.py": f"{FIRST}\n{WRONG}"}
    files |= {"files.ipynb": GOOD, "files.py": WRONG}
    assert totals(grade(files)) == dict.fromkeys([*later, "one-cell", "script", "files"], "1")


def test_the_better_of_two_wrong_answers_counts(grade):
    files = {"ana.ipynb": notebook(FIRST.replace("split('#')", "rsplit('#', 1)"), WRONG)}
    assert 0.5 <= float(totals(grade(files))["ana"]) < 1


def test_a_teachers_exercise_without_rules_is_one_rule(grade):
    answers = {"right": "netloc", "known-slip": "hostname", "other": "path"}
    code = "from urllib.parse import urlsplit\ndef bucket_of(url): return urlsplit(url).{}"
    files = {f"{name}.py": code.format(field) for name, field in answers.items()}
    rows = grade(files, "--custom", str(STORED / "own_exercises_1.py"))
    assert totals(rows) == {"right": "1", "known-slip": "0.5", "other": "0"}
    assert "<b>Rule: </b>Return the bucket" in Path("marks/feedback/other.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("right", "slip", "cause"),
    [
        ('["s3://a/", "s3://a.b/c"]', '"s3://a/"', "cases must be a list"),
        ("lambda random:", "lambda _, random=__import__('random'):", "its random argument"),
        ("urlsplit(url).netloc", "url * (1 // (url != 's3://a/'))", "ZeroDivisionError"),
        ("bucket_of", "query_of", "not built in"),
        ("urlsplit(url).netloc", "list(set(url))", "varies from run to run"),
        ("random.choice('abc')", "random.choice(list(set('abcdefghijklmnop')))", "no sets"),
    ],
)
def test_a_slip_in_a_teachers_file_is_named(tmp_path, right, slip, cause):
    own = tmp_path / "own.py"
    own.write_text((STORED / "own_exercises_1.py").read_text().replace(right, slip))
    with pytest.raises(SystemExit, match=cause):
        main(["assign", str(tmp_path / "hw.ipynb"), "--custom", str(own)])


def test_a_list_for_a_tuple_and_a_left_over_are_each_one_slip(grade):
    remembering = "def host_and_port(url, seen=[]):\n    seen.append(urlsplit(url))\n    return seen[0].hostname, seen[0].port"
    files = {
        "list.py": SECOND.replace("p.hostname, p.port", "[p.hostname, p.port]"),
        "state.py": f"from urllib.parse import urlsplit\n{remembering}",
    }
    assert totals(grade(files)) == {"list": "0.5", "state": "0.5"}
    assert "These are the right values." in Path("marks/feedback/list.html").read_text("utf-8")
