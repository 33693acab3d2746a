"""urlkit assign: which exercises it sets, for how many points, and what it refuses."""

import json
from pathlib import Path

import nbformat
import pytest

from urlkit.cli import main
from urlkit.course.homework import assigned_in
from urlkit.errors import CourseError

STORED = Path(__file__).parent / "stored"
OWN = STORED / "own_exercises_2.py"


@pytest.fixture
def assign(tmp_path):
    def run(*options):
        main(["assign", str(tmp_path / "hw.ipynb"), *map(str, options)])
        return json.loads((tmp_path / "hw.ipynb").read_bytes())

    return run


def test_points_are_stored_and_shown_and_survive_a_save_in_jupyter(assign, capsys):
    homework = assign("--exercises", "query_of=2.5,file_extension", "--exercises", "five_parts=10")
    saved = nbformat.reads(json.dumps(homework), 4)
    nbformat.validate(saved)
    points = assigned_in(json.loads(nbformat.writes(saved)))
    assert list(points.items()) == [("query_of", 2.5), ("file_extension", 1), ("five_parts", 10)]
    assert homework["metadata"]["urlkit"]["format"] == 2
    text = "\n".join(cell.source for cell in saved.cells)
    assert "worth 13.5 points" in text
    assert "`query_of` (2.5 points)" in text
    assert "`file_extension` (1 point)" in text
    assert "query_of: 2.5 points" in capsys.readouterr().out


def test_one_of_a_lessons_exercises_can_be_given_points(assign):
    points = assigned_in(assign("--lessons", "9", "--exercises", "is_web_link=3"))
    assert list(points.items()) == [
        ("in_domain", 1),
        ("is_web_link", 3),
        ("fool_looks_local", 1),
        ("is_safe_redirect", 1),
    ]


@pytest.mark.parametrize(
    ("exercises", "message"),
    [
        *((f"query_of={bad}", "from 0 to") for bad in "-1 two nan inf 1e2 1001 2=3 ２".split()),
        ("query_of=", "NAME=POINTS"),
        ("=2", "NAME=POINTS"),
        ("query_of = 2", "no spaces"),
        ("query_of=1,5", "decimal point"),
        ("query_of=1,query_of=2", "twice"),
        ("querry_of=2", "Did you mean `query_of`"),
    ],
)
def test_bad_points_are_refused_and_nothing_is_written(assign, tmp_path, exercises, message):
    with pytest.raises(SystemExit, match=message):
        assign("--exercises", exercises)
    assert not list(tmp_path.iterdir())


def test_the_first_releases_homework_is_worth_a_point_for_each_exercise():
    points = assigned_in(json.loads((STORED / "homework-1.ipynb").read_bytes()))
    assert list(points.items()) == [
        ("without_fragment", 1),
        ("effective_port", 1),
        ("bucket_of", 1),
    ]


@pytest.mark.parametrize("other", [None, [], {}, {"metadata": {}}, {"metadata": {"urlkit": 1}}])
def test_any_other_notebook_sets_nothing(other):
    assert assigned_in(other) == {}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"points": {"query_of": "2"}}, "points for query_of"),
        ({"points": {}}, "points for query_of"),
        ({"points": None}, "points for query_of"),
        ({"format": 4}, "newer urlkit"),
    ],
)
def test_points_that_cannot_be_read_are_never_guessed(assign, change, message):
    homework = assign("--exercises", "query_of=2")
    homework["metadata"]["urlkit"] |= change
    with pytest.raises(CourseError, match=message):
        assigned_in(homework)


def test_own_exercises_combine_with_built_in_ones(assign):
    points = assigned_in(assign("--custom", OWN, "--exercises", "file_extension=2"))
    assert points == {"file_extension": 2, "bucket_of": 1, "port_of": 1}


def test_naming_some_own_exercises_says_which_are_left_out(assign, capsys):
    assert assigned_in(assign("--custom", OWN, "--exercises", "port_of=3")) == {"port_of": 3}
    assert f"names others from {OWN}: bucket_of." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("right", "slip", "message"),
    [
        ('"http://a:x/"', '"http://a:82/"', "if an example shows it"),
        ("cases=", "from_scratch=True, cases=", "cannot import URLError"),
        ('"数一数 the slashes."', "2", "must be a string"),
        ("hints=", "buggy=calls_it, hints=", "uses the solution bucket_of"),
        ("cases=", "buggy=calls_it, cases=", "uses the solution bucket_of"),
        ("hints=", "buggy=is_right, hints=", "passes every case"),
    ],
)
def test_a_slip_that_would_spoil_the_homework_is_named(assign, tmp_path, right, slip, message):
    starters = (
        "def calls_it(url):\n    return bucket_of(url).lower()\n"
        "def is_right(url):\n    return url[5:].partition('/')[0]\n"
    )
    source = OWN.read_text("utf-8").replace("BUCKET_OF =", f"{starters}BUCKET_OF =")
    (tmp_path / "own.py").write_text(source.replace(right, slip), "utf-8")
    with pytest.raises(SystemExit, match=message):
        assign("--custom", tmp_path / "own.py")
