"""The same files and decisions give the same results in any order, whatever was undone on the way."""

import csv
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from random import Random

import pytest

from tests.grading.fakes.canvas import Canvas
from tests.grading.fakes.files import as_csv
from tests.grading.fakes.moodle import Moodle
from tests.grading.samples import FIRST, WRONG, homework, written
from urlkit.cli import grade_command, main
from urlkit.course.folder.written_cells import BLANK
from urlkit.grading.scoring import Scorer

SET = "why_unsafe=3,without_fragment=2"
PEOPLE = {"1": "Ana Lee", "2": "Bo Li", "3": "Cy Oz", "4": "Di Wu"}
CODE = [[], [WRONG], [FIRST.replace("split('#')", "rsplit('#', 1)")], [FIRST]]
WORDS = [BLANK, "Parse it", "Parse it."]
HEADINGS = {"adjustments": "student,exercise,mark,comment,version", "owners": "file,student"}
answered = cache(written)


class Teacher:
    def __init__(self, out):
        self.out, self.lines = out, {"adjustments": [], "owners": []}
        self.penalty, self.points, self.has_confirmed = 0, 2, False

    def run(self, *options):
        main(["grade", f"--out={self.out}", *options])

    def write(self, sheet, add=None, remove=None):
        self.lines[sheet] = [
            each for each in [*self.lines[sheet], add] if each not in (None, remove)
        ]
        Path(self.out, f"{sheet}.csv").write_text("\n".join([HEADINGS[sheet], *self.lines[sheet]]))
        self.run()

    def set(self, **settings):
        vars(self).update(settings)
        self.run(f"--late-penalty={self.penalty}", f"--points=without_fragment={self.points}")

    def slip(self, random):
        """Make one mistake, and put it right."""
        student, before = (
            random.choice(list(PEOPLE)),
            {"penalty": self.penalty, "points": self.points},
        )
        match random.randrange(7):
            case 0:
                self.run("last-week", "--gradebook=other.csv")
                self.run("--take-back=last-week", "--take-back=other.csv")
            case 1:
                self.set(penalty=90, points=random.choice([0, 0.5, 7]))
                self.set(points=before["points"] or 2)  # which a dropped question has kept
                self.set(**before)
            case 2:
                subject = random.choice(["why_unsafe", "without_fragment", "total"])
                if not any(e.startswith(f"{student},{subject}") for e in self.lines["adjustments"]):
                    self.write("adjustments", add=(line := f"{student},{subject},1,,"))
                    self.write("adjustments", remove=line)
            case 3:
                self.run("stray.ipynb")
                self.write("owners", add=(line := f"stray.ipynb,{student}"))
                self.run("--take-back=stray.ipynb")
                self.write("owners", remove=line)
            case 4 if not self.has_confirmed:
                self.run(f"--forget={student}", "--confirm=all")
                self.run(*(f"--undo={each}" for each in PEOPLE))
            case 5 if self.lines["adjustments"]:
                line = random.choice(self.lines["adjustments"])
                id, subject, mark, _, version = line.split(",")
                self.write("adjustments", f"{PEOPLE[id]},{subject},{mark},Goood,{version}", line)
                self.write("adjustments", line, self.lines["adjustments"][-1])

    def confirm(self, student):
        self.has_confirmed = True
        self.run(f"--confirm={student}")

    def results(self):
        rows = csv.DictReader(Path(self.out, "grades.csv").read_text("utf-8-sig").splitlines())
        return [(r["student"], r["total"], r["status"].partition(":")[0], r["late"]) for r in rows]


def a_term(random, lms):
    """Each step by its name, with the steps that must come before it."""
    penalty, points = random.choice([0, 20, 50, 50]), random.choice([0, 2, 4])
    steps = {
        "penalty": (lambda t: t.set(penalty=penalty), []),
        "points": (lambda t: t.set(points=points), []),
    }
    for id in PEOPLE:
        files = {False: [], True: []}
        for is_late in random.choice([[], [False], [True], [False, True], [False, False, True]]):
            name = f"{id}-{len(steps)}"
            questions = SET + ",query_of" * (random.random() < 0.1)
            content = answered(questions, random.choice(WORDS), *random.choice(CODE)) + " " * len(
                steps
            )
            options = hand_in(lms, name, id, content, is_late, is_emailed=random.random() < 0.2)
            steps[name] = (lambda t, o=options: t.run(*o), [])
            files[is_late].append(name)
            if options[0].endswith(".ipynb"):
                line = f"{options[0]},{id}"
                steps[f"{name} owner"] = (lambda t, line=line: t.write("owners", add=line), [])
                files[is_late].append(f"{name} owner")
        everything, marks = [*files[False], *files[True], "points"], []
        for subject in ["why_unsafe", *["without_fragment"] * (random.random() < 0.5)]:
            for version in random.choice([[""], [""], ["on time"], ["late"], ["on time", "late"]]):
                line = f"{id},{subject},{random.randrange(3)},,{version}"
                # A mark comes after the work that it is about, and other work may come at any time.
                is_early = version == "on time" and files[False]
                needs = [*files[False], "points"] if is_early else everything
                steps[line] = (lambda t, line=line: t.write("adjustments", add=line), needs)
                marks.append(line)
        if random.random() < 0.5:
            steps[f"confirm {id}"] = (
                lambda t, id=id: t.confirm(id),
                [*everything, *marks, "penalty"],
            )
    return steps


def hand_in(lms, name, id, content, is_late, is_emailed):
    """The options that take one file in."""
    if is_emailed:
        Path(f"{name}.ipynb").write_text(content)
        return [
            f"{name}.ipynb",
            f"--handed-in={'late' if is_late else 'on-time'}",
            "--layout=files",
        ]
    is_canvas = isinstance(lms, Canvas)
    path = Path(name, lms.hand_in(id, "hw.ipynb", **{"late": is_late} if is_canvas else {}))
    path.parent.mkdir(parents=True)
    path.write_text(content)
    lms.late, lms.comments = {id} if is_late else set(), {id: name}
    Path(f"{name}.csv").write_text(as_csv(lms.export()))
    return [name, f"--gradebook={name}.csv"]


def in_some_order(steps, random):
    order, ready = TopologicalSorter({name: needs for name, (_, needs) in steps.items()}), []
    order.prepare()
    while order.is_active():
        ready += order.get_ready()
        yield steps[name := ready.pop(random.randrange(len(ready)))][0]
        order.done(name)


@pytest.mark.parametrize("seed", range(12))
def test_neither_the_order_nor_an_undone_mistake_changes_a_result(tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    scorer, random = Scorer(tmp_path), Random(seed)
    monkeypatch.setattr(grade_command, "Scorer", lambda *_: scorer)
    lms = random.choice([Canvas, Moodle])(PEOPLE)
    Path("hw.ipynb").write_text(homework(SET))
    Path("book.csv").write_text(as_csv(lms.export()))
    Path("other.csv").write_text(as_csv(type(lms)({"8": "Ed Ng", "1": "Ana Lee"}).export()))
    Path("stray.ipynb").write_text(answered(SET, "Whose?", FIRST))
    for folder, questions in ("last-week", "without_fragment,query_of"), ("first", SET):
        path = Path(folder, lms.hand_in("1", "hw.ipynb"))
        path.parent.mkdir(parents=True)
        path.write_text(homework(questions, FIRST))
    steps, results = a_term(random, lms), []
    for out, slips in ("tidy", 0), ("untidy", 0.5):
        teacher = Teacher(out)
        teacher.run("first", "--assignment=hw.ipynb", "--gradebook=book.csv")
        teacher.run("--take-back=first")
        for step in in_some_order(steps, random):
            if random.random() < slips:
                teacher.slip(random)
            step(teacher)
        results.append(teacher.results())
    assert results[0] == results[1]
    assert len(results[0]) == len(PEOPLE)
