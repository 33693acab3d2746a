"""check, hint and solution: what a learner calls on an exercise."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from IPython.core.getipython import get_ipython
from IPython.display import display

from urlkit.course.catalog import built_in, find_exercise
from urlkit.course.checker.answers import Program, broken_rule, written_out
from urlkit.course.checker.feedback import box, evidence, feedback
from urlkit.course.checker.judging import AnswerKey, Judgement
from urlkit.course.checker.running import Case, raised, returned
from urlkit.course.checker.statements import Statement, statements
from urlkit.course.checker.watchdog import run_watched
from urlkit.course.exercise import file_of, is_untouched
from urlkit.course.panels.save_and_restore import binder_reminder, my_work, on_binder
from urlkit.course.work import store
from urlkit.errors import CourseError
from urlkit.views.blocks import prose
from urlkit.views.markup import Node
from urlkit.widgets.source import highlighted

hints_given: Counter[str] = Counter()


def check(
    function: Callable[..., object],
    examples: Sequence[tuple[Case, object]] | None = None,
    from_scratch: bool = False,
) -> None:
    """Try a function on its exercise's cases, say how it did, and record the attempt.

    Homework passes the examples of a teacher's own exercise, as (arguments, result) pairs.
    """
    with errors_as_messages():
        if not callable(function):
            raise CourseError(
                "Pass the function itself, without quotes or (): `check(my_function)`."
            )
        name = name_of(function)
        if examples is None:
            exercise = find_exercise(name)
            key, from_scratch = AnswerKey.of(exercise), exercise.from_scratch
        else:
            key = key_from(examples)
        answer = code_behind(function, name)
        if is_untouched(answer, built_in().get(name)):
            show(not_started(name, key, function))
            return
        obstacle = broken_rule(answer, from_scratch)
        if obstacle:
            judgement = Judgement(0, len(key.cases), obstacle=obstacle)
        else:
            judgement = key.judge(run_watched(function, key.cases))
        is_solved = judgement.passed == judgement.total
        show(feedback(name, judgement))
        if trouble := store.add("exercise", name, is_solved, written_out(answer)):
            show(box("plain", trouble))
        if on_binder():
            show(my_work() if is_solved else box("plain", binder_reminder()))


def hint(exercise: Callable[..., object] | str | None = None) -> None:
    """Show one more hint than last time."""
    with errors_as_messages():
        found = find_exercise(name_of(exercise))
        hints_given[found.name] += 1
        hints = found.hints[: hints_given[found.name]]
        lines = (
            Node("p", Node("b", f"Hint {n}. "), prose(text)) for n, text in enumerate(hints, 1)
        )
        more = f"That is every hint. `solution({found.name})` shows a worked answer."
        show(
            box(
                "plain",
                lines,
                prose("Run this again for another." if found.hints[len(hints) :] else more),
            )
        )


def solution(exercise: Callable[..., object] | str | None = None) -> None:
    """Show a worked answer."""
    with errors_as_messages():
        show(box("plain", highlighted(find_exercise(name_of(exercise)).worked_answer)))


def name_of(function: object) -> str:
    """The name that the learner knows it by, which for a lambda is not its own."""
    if isinstance(function, str):
        return function
    if not callable(function):
        raise CourseError("Say which exercise, without () after it, as in `hint(file_extension)`.")
    own, shell = getattr(function, "__name__", type(function).__name__), get_ipython()
    aliases = (n for n in built_in() if shell and shell.user_ns.get(n) is function)
    return own if own in built_in() else next(aliases, own)


def key_from(examples: Sequence[tuple[Case, object]]) -> AnswerKey:
    expected = [
        raised(result()) if isinstance(result, type) else returned(result) for _, result in examples
    ]
    return AnswerKey([case for case, _ in examples], expected)


def code_behind(function: Callable[..., object], name: str) -> list[Statement]:
    """From the cells that have run here or, where no history is kept, the function's own file."""
    if (shell := get_ipython()) and shell.history_manager:
        history = shell.history_manager.input_hist_raw
        ran = (cell for cell in history if not any(each.is_broken for each in statements(cell)))
        if answer := Program(ran).answer(name):
            return answer
    with suppress(TypeError):  # a built-in has no file
        return Program([file_of(function)]).answer(name)
    return []


def not_started(name: str, key: AnswerKey, starter: Callable[..., object]) -> Node:
    message = prose("Edit the function and run the cell again.")
    if exercise := built_in().get(name):
        message += [" ", prose(f"Stuck? Run `hint({name})` in a new cell.")]
        if exercise.buggy and (failure := key.judge(key.outcomes_of(starter)).failure):
            message += [Node("div", "As it stands:"), evidence(name, failure)]
    saved = store.load().latest.get(("exercise", name))
    earlier = saved and [Node("p", "Your last checked answer, to copy:"), highlighted(saved.text)]
    return box("plain", Node("b", f"○ {name} is not started. "), message, earlier)


def show(thing: object) -> None:
    if get_ipython() is None and isinstance(thing, Node):
        print(thing.text())
    elif isinstance(thing, Node):
        display({"text/plain": thing.text(), "text/html": thing.html()}, raw=True)
    else:
        display(thing)


@contextmanager
def errors_as_messages() -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        show(box("bad", prose(str(error))))
