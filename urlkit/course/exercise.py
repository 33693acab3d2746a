"""One definition of an exercise, which feeds the notebook, the checker and the grader."""

import ast
import inspect
import linecache
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from urlkit.course.checker.answers import Program, is_same_code, written_out
from urlkit.course.checker.running import Case
from urlkit.course.checker.statements import Statement, statements
from urlkit.errors import CourseError

GENERATED_CASES = 40
BLANK_BODY = "pass  # replace this with your code"

Function = Callable[..., object]


@dataclass(frozen=True, eq=False)
class Exercise:
    """A case is a tuple of arguments, or a lone argument that is not a tuple.

    The solution's name and signature are the exercise's. Each mistake is a message and a function
    that makes that mistake. A buggy function, if given, is the starter, for the learner to mend.
    """

    solution: Function
    task: str
    examples: Sequence[Any]
    cases: Sequence[Any] = ()
    generate: Callable[[Random], Any] | None = None
    hints: Sequence[str] = ()
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    buggy: Function | None = None
    from_scratch: bool = False

    def __post_init__(self) -> None:
        several = (list, tuple)
        kinds = {
            "task": (str,),
            "examples": several,
            "cases": several,
            "hints": several,
            "mistakes": (dict,),
        }
        for name, kind in kinds.items():
            if not isinstance(getattr(self, name), kind):
                raise CourseError(f"An exercise's {name} must be a {kind[0].__name__}.")

    @property
    def name(self) -> str:
        return self.solution.__name__

    def all_cases(self, *seeds: int) -> list[Case]:
        """The cases of check, and more for each seed: distinct, and the simplest first."""
        cases = [*self.examples, *self.cases]
        for seed in (0, *seeds):
            random = Random(f"{self.name} {seed}")
            cases += [self.generate(random) for _ in range(GENERATED_CASES) if self.generate]
        distinct = {repr(as_case(case)): as_case(case) for case in cases}
        return [distinct[text] for text in sorted(distinct, key=len)]

    @cached_property
    def worked_answer(self) -> str:
        return code_of(self.solution)

    @cached_property
    def starter(self) -> str:
        if self.buggy:
            return re.sub(rf"\b{self.buggy.__name__}\b", self.name, code_of(self.buggy))
        definition = ast.parse(inspect.getsource(self.solution)).body[0]
        assert isinstance(definition, ast.FunctionDef)
        definition.body, definition.decorator_list = [ast.Pass()], []
        return code_of(self.solution, ast.unparse(definition).removesuffix("pass") + BLANK_BODY)


def is_untouched(answer: list[Statement], exercise: Exercise | None) -> bool:
    if not answer:
        return False
    if exercise is None or exercise.buggy is None:
        header, _, body = answer[-1].source.partition("\n")
        return header.startswith("def ") and body.strip() == BLANK_BODY
    return is_same_code(answer[-1].source, statements(exercise.starter)[-1].source)


def as_case(case: object) -> Case:
    return case if isinstance(case, tuple) else (case,)


def code_of(function: Function, *later_cells: str) -> str:
    """A function's source with the imports and helpers that it needs from its file."""
    return written_out(Program([file_of(function), *later_cells]).answer(function.__name__))


def file_of(function: Function) -> str:
    return "".join(linecache.getlines(inspect.getfile(inspect.unwrap(function))))
