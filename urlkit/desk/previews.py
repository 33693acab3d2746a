"""What `urlkit exercises` shows: a list, or one exercise's cases and what each rule is worth."""

from collections.abc import Iterator

from urlkit.course.catalog import exercises_of
from urlkit.course.cells import task_cell
from urlkit.course.challenge import Challenge
from urlkit.course.checker.feedback import call, described
from urlkit.course.exercise import Exercise
from urlkit.course.lessons import LESSONS
from urlkit.grading.scheme import MarkScheme
from urlkit.views.markup import aligned


def listing(own: dict[str, Exercise]) -> str:
    def row(place: str, exercise: Exercise) -> list[str]:
        opening = exercise.task.strip().partition("\n\n")[0]
        return [place, exercise.name, " ".join(opening.split())]

    rows = [
        row(f"{lesson.number}{'' if each.name in lesson.for_everybody else ', stretch'}", each)
        for lesson in LESSONS
        for each in exercises_of(lesson)
    ]
    rows += [row("your own", each) for each in own.values()]
    return aligned([["Lesson", "Exercise", "Task"], *rows])


def in_full(exercise: Exercise) -> Iterator[str]:
    yield task_cell(exercise)
    if isinstance(exercise, Challenge):
        yield "\nAn input that meets all the conditions earns 100%, and any other earns nothing."
        return
    scheme = MarkScheme(exercise)
    key, claimed = scheme.key, set(scheme.key.plan.repeats)

    def result(place: int) -> str:
        return f"{call(exercise.name, key.cases[place])} → {described(key.expected[place])}"

    for number, (rule, probes) in enumerate(key.plan.probes.items(), 1):
        yield f"\nRule {number}: {rule.sentence}\n{worth(scheme, rule in scheme.free)}"
        for case, twin in dict.fromkeys(probes):
            yield f"  {result(case)}"
            yield from [] if twin is None else [f"      its twin: {result(twin)}"]
            claimed |= {case, case if twin is None else twin}
    if others := [place for place in range(len(key.cases)) if place not in claimed]:
        yield "\nThese must pass too, and belong to no rule:"
        yield from (f"  {result(place)}" for place in others)


def worth(scheme: MarkScheme, is_free: bool) -> str:
    if not is_free:
        return f"Worth {1 / len(scheme.rules - scheme.free):.0%}."
    return (
        "Worth nothing, because a constant, an unchanged argument or the starter keeps it. "
        f"Breaking it costs {1 / len(scheme.rules):.0%}."
    )
