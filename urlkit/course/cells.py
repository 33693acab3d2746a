"""An exercise's two notebook cells, for lessons and for homework."""

import json
from base64 import b64decode, b64encode
from collections.abc import Sequence
from inspect import cleandoc

from urlkit.course.cases.rules import as_case
from urlkit.course.catalog import built_in
from urlkit.course.checker.feedback import call, described
from urlkit.course.checker.running import Outcome, run_case
from urlkit.course.checker.statements import statements
from urlkit.course.exercise import Exercise
from urlkit.errors import CourseError, URLError


def task_cell(exercise: Exercise, points: float | None = None) -> str:
    kind = "Find the bug" if exercise.buggy else "Exercise"
    worth = "" if points is None else f" ({in_points(points)})"
    paragraphs = [f"### {kind}: `{exercise.name}`{worth}", cleandoc(exercise.task)]
    if exercise.from_scratch:
        paragraphs.append(
            "Write the algorithm yourself: calling a library's version does not pass. You may "
            "import general tools such as `re`, `string` and `itertools`, and nothing else."
        )
    examples = (
        f"{call(exercise.name, case)}\n# → {described(run_case(exercise.solution, case))}"
        for case in map(as_case, exercise.examples)
    )
    return "\n\n".join([*paragraphs, "```python\n" + "\n".join(examples) + "\n```"])


def in_points(points: float) -> str:
    """
    >>> in_points(1.0), in_points(0.1 + 0.2)
    ('1 point', '0.3 points')
    """
    number = f"{points:.10g}"
    return "1 point" if number == "1" else f"{number} points"


def starter_cell(exercise: Exercise) -> str:
    if built_in().get(exercise.name) is exercise:
        return f"{exercise.starter}\n\n\ncheck({exercise.name})"
    # A teacher's own exercise is not installed, so its cell carries the examples and the hints.
    shown = [(case, run_case(exercise.solution, case)) for case in map(as_case, exercise.examples)]
    examples = [f"    ({case!r}, {as_code(outcome)})," for case, outcome in shown]
    arguments = [f"{exercise.name},", "examples=[", *examples, "],"]
    if exercise.from_scratch:
        arguments.append("from_scratch=True,")
    if exercise.hints:
        arguments.append(f"# The hints are encoded. hint({exercise.name}) shows one at a time.")
        arguments.append(f'hints="{encode_hints(exercise.hints)}",')
    check = "check(\n" + "".join(f"    {line}\n" for line in arguments) + ")"
    cell = f"{exercise.starter}\n\n\n{check}"
    if any(as_code(outcome) == URLError.__name__ for _, outcome in shown):
        has_import = any("URLError" in each.binds for each in statements(exercise.starter))
        return cell if has_import else f"from urlkit import URLError\n\n\n{cell}"
    return cell


def as_code(outcome: Outcome) -> str:
    return outcome.error_name if outcome.kind == "raised" else outcome.text


def encode_hints(hints: Sequence[str]) -> str:
    """No secret: this only keeps a learner from reading the hints without meaning to."""
    return b64encode(json.dumps(list(hints), ensure_ascii=False).encode()).decode()


def decode_hints(encoded: str) -> list[str]:
    try:
        return [str(hint) for hint in json.loads(b64decode(encoded))] if encoded else []
    except (ValueError, TypeError):
        raise CourseError(
            "The `hints=` line in this exercise's cell was changed. Copy it from a fresh homework."
        ) from None
