"""An exercise's two notebook cells, for lessons and for homework."""

from inspect import cleandoc

from urlkit.course.cases.rules import as_case
from urlkit.course.catalog import built_in
from urlkit.course.checker.feedback import call, described
from urlkit.course.checker.running import Outcome, run_case
from urlkit.course.exercise import Exercise


def task_cell(exercise: Exercise) -> str:
    kind = "Find the bug" if exercise.buggy else "Exercise"
    paragraphs = [f"### {kind}: `{exercise.name}`", cleandoc(exercise.task)]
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


def starter_cell(exercise: Exercise) -> str:
    if built_in().get(exercise.name) is exercise:
        return f"{exercise.starter}\n\n\ncheck({exercise.name})"
    # A teacher's own exercise is not installed, so its cell carries the examples and no more.
    examples = "".join(
        f"        ({case!r}, {as_code(run_case(exercise.solution, case))}),\n"
        for case in map(as_case, exercise.examples)
    )
    rule = "    from_scratch=True,\n" if exercise.from_scratch else ""
    arguments = f"    {exercise.name},\n    examples=[\n{examples}    ],\n{rule}"
    return f"{exercise.starter}\n\n\ncheck(\n{arguments})"


def as_code(outcome: Outcome) -> str:
    return outcome.error_name if outcome.kind == "raised" else outcome.text
