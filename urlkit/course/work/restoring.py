"""Merge saved work into a learner's progress, and settle which answers go back into cells."""

from typing import NamedTuple

from urlkit.course.work import store
from urlkit.course.work.store import Progress


class Restored(NamedTuple):
    answers: int
    outdone: int  # by an answer that was here already
    trouble: str | None


def restore(work: Progress) -> Restored:
    before = store.load()
    known = set(before.records)
    # The learner keeps the name that they have here.
    unwanted = {"restored", "learner"} if before.learner else {"restored"}
    new = [each for each in work.records if each not in known and each.kind not in unwanted]
    trouble = store.append(new)
    after = store.load()
    winners = [name for name in work.exercises if work.best(name).text == after.best(name).text]
    due = {name: work.best(name).text for name in winners} | work.written
    store.append([store.next_record(after, "restored", n, False, due[n]) for n in due])
    if not before.of_kind("exercise", "question"):
        store.note("saved", "work")  # all that is here now is in that file
    return Restored(len(due), len(work.exercises) - len(winners), trouble)
