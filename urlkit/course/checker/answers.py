"""Pick out of a notebook the last definition of a function, and just what that needs to run."""

import ast
import builtins
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from urlkit.course.checker.statements import UNPARSABLE, Statement, statements

# What the grader's sandbox has, so that check and grade agree.
AVAILABLE = sys.stdlib_module_names | {"urlkit", "idna", "IPython", "ipywidgets"}
GENERAL_PURPOSE = frozenset(
    "__future__ collections dataclasses functools itertools math operator re string typing".split()
)
BACK_DOORS = frozenset({"__import__", "__builtins__", "eval", "exec", "globals", "get_ipython"})


class Program:
    """The statements of some cells, in order."""

    def __init__(self, cells: Iterable[str]) -> None:
        self.statements = [statement for cell in cells for statement in statements(cell)]
        self.touching: dict[str, list[int]] = defaultdict(list)
        imported: set[str] = set()
        changed_by: dict[str, frozenset[str]] = {}
        for index, each in enumerate(self.statements):
            imported = imported | each.binds if each.is_import else imported
            changed_by.update(dict.fromkeys(each.binds, each.changes_later))
            changed = each.changes.union(*(changed_by.get(name, ()) for name in each.calls))
            for name in each.binds | (changed - imported):  # re.match(...) does not change re
                self.touching[name].append(index)

    def answer(self, name: str, as_checked: bool = False) -> list[Statement]:
        """The statements that give the name its final value. Empty if it is never defined.

        With as_checked, the names that it uses mean what they did when it was last checked, for
        a notebook that goes on to reuse them.

        >>> program = Program(["import os, re", "def f(): return 1", "def f(): return re", "f()"])
        >>> [statement.source for statement in program.answer("f")]
        ['import re', 'def f(): return re']
        """
        binders = [i for i in self.touching[name] if name in self.statements[i].binds]
        if not binders:
            return []
        end = self.checked_at(name, binders) if as_checked else len(self.statements)
        chosen = {
            i for i in self.touching["annotations"] if "__future__" in self.statements[i].source
        }
        wanted, walked = [(name, end)], set()
        while wanted:
            needed, before = wanted.pop()
            for index in self.setters(needed, before):
                if (needed, index) in walked:
                    break
                walked.add((needed, index))
                each = self.statements[index]
                if (
                    index not in chosen and name not in each.calls
                ):  # trying it out is not part of it
                    chosen.add(index)
                    wanted += [(read, index) for read in each.reads_now]
                    wanted += [(read, self.horizon(read, end)) for read in each.reads_later]
        return [self.statements[index] for index in sorted(chosen)]

    def checked_at(self, name: str, binders: list[int]) -> int:
        """Just past the check that follows the last definition, or else that definition."""
        defined = max((i for i in binders if not self.statements[i].is_data), default=binders[-1])
        following = range(
            defined, min([len(self.statements), *(i for i in binders if i > defined)])
        )
        checks = (
            i
            for i in following
            if "check" in self.statements[i].calls and name in self.statements[i].reads_now
        )
        return max(checks, default=defined) + 1

    def horizon(self, name: str, end: int) -> int:
        """A helper that first appears further down still counts."""
        indexes = self.touching[name]
        is_below = indexes and indexes[0] >= end and not hasattr(builtins, name)
        return len(self.statements) if is_below else end

    def setters(self, name: str, before: int) -> Iterator[int]:
        indexes = self.touching[name]
        for position in reversed(range(bisect_left(indexes, before))):
            each = self.statements[indexes[position]]
            yield indexes[position]
            if each.is_final and name in each.binds:
                return
        if not indexes and not hasattr(builtins, name):
            yield from self.touching["*"]


def written_out(answer: list[Statement]) -> str:
    """An answer as a program, spaced as a person would."""
    text = answer[0].source if answer else ""
    for previous, each in pairwise(answer):
        start, _, name = each.source.partition(" import ")
        if (
            each.is_import
            and name.isidentifier()
            and previous.source.startswith(f"{start} import ")
            and "*" not in previous.binds
        ):
            text += f", {name}"
        elif any(s.source.startswith(("def ", "class ", "@")) for s in (previous, each)):
            text += f"\n\n\n{each.source}"
        else:
            text += ("\n" if previous.is_import == each.is_import else "\n\n") + each.source
    return text


def is_same_code(one: str, other: str) -> bool:
    try:
        return one == other or ast.dump(ast.parse(one)) == ast.dump(ast.parse(other))
    except UNPARSABLE:
        return False


def broken_rule(answer: list[Statement], from_scratch: bool) -> str | None:
    """Why the answer may not use what it does, if so. Read from the source, never by running it."""
    for each in answer:
        # A star import may be unused, and an import inside try has a fallback.
        is_optional = "*" in each.binds or each.source.startswith("try:")
        if each.is_broken or (is_optional and not from_scratch):
            continue
        used = set(imported_modules(each.source))
        if from_scratch:
            used |= (each.reads_now | each.reads_later) & BACK_DOORS
        for name in sorted(used - (GENERAL_PURPOSE if from_scratch else AVAILABLE)):
            if from_scratch:
                return f"This one asks you to write the algorithm yourself, but it uses `{name}`."
            return f"Answers may use the standard library and `urlkit`, but this one uses `{name}`."
    return None


def imported_modules(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)) if "import" in source else ():
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or ".").partition(".")[0]
