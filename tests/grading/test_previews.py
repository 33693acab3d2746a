"""urlkit exercises, and the slips in a teacher's file that it refuses."""

import re
from pathlib import Path

import pytest

from tests.grading.samples import notebook, totals
from urlkit.cli import main
from urlkit.course.catalog import built_in_tasks

OWN = Path(__file__).parents[2] / "examples/own_exercises.py"


def test_the_list_has_every_exercise(capsys):
    main(["exercises", "--custom", str(OWN)])
    listed = re.findall(
        r"(?m)^(?:\d+|your own)(?:, stretch|, written)? +(\w+)", capsys.readouterr().out
    )
    assert listed == [*built_in_tasks(), "bucket_of"]


def test_a_rule_is_worth_what_breaking_it_costs(grade, capsys):
    main(["exercises", "bucket_of", "--custom", str(OWN)])
    shown = capsys.readouterr().out
    assert "Rule 3: The bucket comes back as written.\nWorth 33%." in shown
    assert "bucket_of('s3://A') → 'A'\n      its twin: bucket_of('s3://a') → 'a'" in shown
    lowering = notebook("def bucket_of(url):\n    return url.split('/')[2].lower()")
    assert totals(grade({"ana.ipynb": lowering}, "--custom", str(OWN))) == {"ana": "0.66"}


def test_a_rule_that_doing_nothing_keeps_is_worth_nothing(capsys):
    main(["exercises", "without_fragment"])
    assert "comes back as it is.\nWorth nothing" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["crawl_order", "fool_looks_local"])
def test_any_kind_of_exercise_can_be_shown(capsys, name):
    main(["exercises", name])
    assert "%" in capsys.readouterr().out.partition(name)[2]


@pytest.mark.parametrize(
    ("right", "slip", "cause"),
    [
        ('["s3://a", "s3://photos"]', '"s3://photos"', "must be a list"),
        *(("«a→A»", slip, "mistyped") for slip in ["«a→A", "a→A»", "«a->A»", "<<A>>", "«a→b→A»"]),
    ],
)
def test_a_slip_that_would_change_marks_is_refused(tmp_path, right, slip, cause):
    (tmp_path / "own.py").write_text(OWN.read_text("utf-8").replace(right, slip), "utf-8")
    with pytest.raises(SystemExit, match=cause):
        main(["exercises", "--custom", str(tmp_path / "own.py")])
