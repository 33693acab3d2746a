"""One student's result, with lateness and adjustments. Every report shows this same one."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from urlkit.course.catalog import Task
from urlkit.course.cells import in_points
from urlkit.course.written import Written
from urlkit.grading.adjustments import BONUS, LATE, PENALTY, TOTAL, Adjustment, work_of
from urlkit.grading.ledger import HandIn, Ledger, Student
from urlkit.grading.scoring import Best, candidates
from urlkit.views.blocks import some

GRADED, EXCUSED, HELD, MISSING = "graded", "excused", "held", "nothing handed in"
TO_MARK = "to mark"
NO_SUCH_FUNCTION = "No function has this name."


@dataclass
class Result:
    student: Student
    ledger: Ledger
    tasks: dict[str, Task]
    best: dict[str, Best]
    adjustments: dict[str, Adjustment]
    held: list[int]  # lines of adjustments.csv that the teacher must look at again

    @property
    def label(self) -> str:
        return self.student.who.label

    @property
    def maximum(self) -> float:
        return round(sum(self.ledger.points.values()), 2)

    def adjustment(self, subject: str) -> Adjustment:
        return self.adjustments.get(subject, Adjustment())

    def started(self, name: str) -> Best | None:
        best = self.best.get(name)
        return best if best and best.is_started else None

    @cached_property
    def written(self) -> dict[str, dict[str, HandIn]]:
        """Every version of the answer to each written question, newest first, and its file."""
        names = (name for name, task in self.tasks.items() if isinstance(task, Written))
        found = {name: candidates(self.student, name) for name in names}
        return {
            name: {
                answer.source: found[name][answer]
                for hand_in in reversed(self.student.hand_ins)
                for answer in hand_in.answers.get(name, [])
                if answer.source
            }
            for name in found
        }

    def is_tried(self, name: str) -> bool:
        is_answered = self.started(name) or self.written.get(name)
        return bool(is_answered) or self.old_share(name) is not None

    @property
    def has_started(self) -> bool:
        return any(map(self.is_tried, self.tasks))

    @cached_property
    def unmarked(self) -> list[str]:
        """The written questions that the total waits for. Only a teacher can give one a 0."""
        total = self.adjustment(TOTAL)
        if total.mark is not None or total.is_excused or (self.problem and not self.marks):
            return []
        return [
            name for name in self.written if self.ledger.points[name] and name not in self.marks
        ]

    def old_share(self, name: str) -> float | None:
        """The mark from a version 1 folder, which stands until an answer is handed in again."""
        old = self.student.old_row
        return old.shares.get(name) if old and not self.started(name) else None

    def earned(self, name: str) -> float:
        """The points for an exercise, before any adjustment."""
        share = best.mark.share if (best := self.started(name)) else self.old_share(name) or 0
        return round(share * self.ledger.points[name], 2)

    @cached_property
    def problem(self) -> str:
        """Why nothing could be marked, starting with the kind of cause. Empty if something was."""
        student, hand_ins = self.student, self.student.hand_ins
        is_set_aside = any(each.problem and each.status != "unreadable" for each in hand_ins)
        if student.has_work and (self.has_started or not is_set_aside):
            return ""
        if not hand_ins:
            return student.old_row.status if student.old_row else MISSING
        # A file that was read but set aside says more than one that could not be read.
        faulty = sorted((h for h in hand_ins if h.problem), key=lambda h: h.status == "unreadable")
        causes = [f"{each.name}: {each.problem}" for each in faulty]
        return f"{faulty[0].status}: {some(causes, 5)}" if faulty else ""

    @cached_property
    def marks(self) -> dict[str, float]:
        """The points for each exercise and each marked question, if there is anything to go by."""
        adjusted = {name: self.adjustment(name).mark for name in self.ledger.points}
        if self.problem and all(mark is None for mark in adjusted.values()):
            return {}
        return {
            name: self.earned(name) if mark is None else mark
            for name, mark in adjusted.items()
            if mark is not None or name not in self.written
        }

    @cached_property
    def is_late(self) -> bool:
        """Late work that earned nothing new does not make work that was on time late."""
        if (decided := self.adjustment(LATE).is_late) is not None:
            return decided
        hand_ins, old = self.student.hand_ins, self.student.old_row
        if not hand_ins:
            return bool(old and old.notes.split("; ")[0] == "late")
        counted = [best.hand_in for best in self.best.values() if best.mark.share]
        counted += [
            h for n, each in self.written.items() if self.marks.get(n) for h in each.values()
        ]
        return any(each.is_late for each in counted) or all(each.is_late for each in hand_ins)

    @property
    def subtotal(self) -> float:
        return round(sum(self.marks.values()), 2)

    @property
    def penalty(self) -> float:
        """The points lost for lateness. A total that the teacher has set is final."""
        is_due = self.is_late and self.adjustment(TOTAL).mark is None
        return round(min(self.full_penalty, self.subtotal - self.on_time), 2) if is_due else 0

    @property
    def full_penalty(self) -> float:
        return round(self.subtotal * self.ledger.late_penalty / 100, 2)

    @property
    def on_time(self) -> float:
        """The points earned before the deadline, which later work never lowers."""
        if self.adjustment(LATE).is_late:
            return 0
        points, given = self.ledger.points, self.student.marks_by_work
        work = work_of([each for each in self.student.hand_ins if not each.is_late], points)
        earned = {n: round(best.share_on_time * points[n], 2) for n, best in self.best.items()}
        return sum(
            min(mark, max(earned.get(name, 0), given.get(f"{name} {work[name]}", 0)))
            for name, mark in self.marks.items()
        )

    def amount(self, subject: str) -> float:
        """The points of a bonus or a penalty. A percentage is of the student's own marks."""
        adjustment, base = self.adjustment(subject), self.adjustment(TOTAL).mark
        scale = (self.subtotal if base is None else base) / 100 if adjustment.is_percent else 1
        return round((adjustment.mark or 0) * scale, 2)

    @cached_property
    def total(self) -> float | None:
        decided = self.adjustment(TOTAL)
        is_undecided = decided.mark is None and not self.marks
        if self.held or self.unmarked or decided.is_excused or is_undecided:
            return None
        base = self.subtotal - self.penalty if decided.mark is None else decided.mark
        return round(max(0.0, base + self.amount(BONUS) - self.amount(PENALTY)), 2)

    @property
    def status(self) -> str:
        if self.adjustment(TOTAL).is_excused:
            return EXCUSED
        if self.held:
            lines = " and ".join(map(str, self.held))
            return (
                f"{HELD}: the work or the points have changed since line {lines} of adjustments.csv"
            )
        if self.unmarked:
            return f"{TO_MARK}: {', '.join(self.unmarked)}"
        return self.problem if self.total is None else GRADED

    @property
    def is_held(self) -> bool:
        return self.status.startswith(f"{HELD}:")

    @property
    def waits_for_the_teacher(self) -> bool:
        return self.is_held or bool(self.unmarked)

    @property
    def outcome(self) -> str:
        """The total, or in a word or two why there is none."""
        return self.status.partition(":")[0] if self.total is None else f"{self.total:g}"

    @property
    def summary(self) -> str:
        """One line for the student."""
        if self.total is None:
            parts = ["Excused." if self.status == EXCUSED else f"Not marked ({self.problem})."]
        else:
            each = ", ".join(f"{n} {m:g}/{self.ledger.points[n]:g}" for n, m in self.marks.items())
            parts = [f"{self.total:g} of {self.maximum:g} points{f' ({each})' if each else ''}."]
        return " ".join([*parts, *self.decisions()])

    def decisions(self) -> list[str]:
        """A sentence for lateness, and one for each adjustment."""
        sentences = [self.adjusted(subject) for subject in self.adjustments]
        if self.penalty and self.total is not None:
            late = f"Late: {self.ledger.late_penalty:g}% of {self.subtotal:g} was taken off."
            floor = "Late: the penalty outweighs the late work, so the work on time counts."
            sentences.insert(0, late if self.penalty == self.full_penalty else floor)
        return list(filter(None, sentences))

    def adjusted(self, subject: str) -> str:
        mark, comment, _, is_late, *_ = self.adjustments[subject]
        if is_late is not None:
            what = f"Your teacher counts this as {'late' if is_late else 'on time'}"
        elif mark is not None and subject in (BONUS, PENALTY):
            what = f"Your teacher gave a {subject} of {in_points(self.amount(subject))}"
        elif mark is not None and subject not in self.written:
            what = f"Your teacher set {'the total' if subject == TOTAL else subject} to {mark:g}"
        else:
            what = (
                comment and f"Your teacher's comment{'' if subject == TOTAL else f' on {subject}'}"
            )
        return what and (f"{what}: {comment}" if comment else f"{what}.")

    def notes_on_files(self) -> list[str]:
        hand_ins = self.student.hand_ins
        skipped = [f"{h.name}: {h.problem}" for h in hand_ins if h.problem and not self.problem]
        counted = sorted({best.hand_in.name for best in self.best.values() if best.is_started})
        notes = [f"skipped {some(skipped, 5)}"] if skipped else []
        if counted and sum(bool(each.answers) for each in hand_ins) > 1:
            notes.append(f"answers in several files; the best counts: {some(counted, 5)}")
        if (old := self.student.old_row) and not hand_ins:
            notes += [note for note in old.notes.split("; ") if note not in ("", "late")]
        return notes

    def typed_names(self) -> list[str]:
        """For the teacher alone, since a student may have typed a classmate's name."""
        names = dict.fromkeys(each.typed_name for each in self.student.hand_ins if each.typed_name)
        return [f"saved as {name}" for name in names]

    def accidents(self) -> list[str]:
        """Answers that are missing or could not run, grouped by cause."""
        names: dict[str, list[str]] = defaultdict(list)
        exercises = (name for name in self.tasks if name not in self.written)
        for name in exercises if not self.problem else ():
            if self.old_share(name) is None and (cause := self.accident(name)):
                names[re.split(r"[.:](?: |$)", cause)[0].replace("`", "")[:100]].append(name)
        return [f"{', '.join(each)}: {cause}" for cause, each in names.items()]

    def accident(self, name: str) -> str | None:
        if not (best := self.started(name)):
            unused = [f"`{each}`" for hand_in in self.student.hand_ins for each in hand_in.unused]
            cause = "The starter was not changed." if name in self.best else NO_SUCH_FUNCTION
            others = f" You defined {some(unused, 5)}, which no answer uses. Check the spelling."
            return cause + others * bool(unused)
        _, failure, obstacle, _ = best.mark.judgement
        return failure.got.text if failure and failure.got.kind == "stopped" else obstacle
