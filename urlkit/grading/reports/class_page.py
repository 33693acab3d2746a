"""class.html: who needs help, and with what."""

from collections import Counter, defaultdict
from statistics import median
from urllib.parse import quote

from urlkit.course.checker.judging import Standing
from urlkit.grading.adjustments import BONUS, PENALTY, TOTAL
from urlkit.grading.files.readings import Points
from urlkit.grading.ledger import Ledger
from urlkit.grading.reports.likeness import identical_files, likenesses
from urlkit.grading.results import EXCUSED, TO_MARK, Result
from urlkit.views.blocks import bar, clip, count, prose, table
from urlkit.views.markup import Child, Node

RULES_SHOWN = 10
NAMES_SHOWN = 4  # more than these are folded away
HEADINGS_THAT_FIT = 5
KEY = (
    "The lowest totals come first. ✓ is full marks, a number is partial credit, ✗ was tried and "
    "earned nothing, ○ was not started, … waits for your mark, and * is adjusted."
)
ALIKE = (
    "This lists identical files, wrong or written answers with the same text, and long answers "
    "that differ only in names, comments and layout. None of that proves copying, and other "
    "copying does not show here. Nothing was deducted."
)


def class_summary(results: list[Result], ledger: Ledger, remarks: list[str]) -> Child:
    totals = [each.total for each in results if each.total is not None]
    summary = f"{len(totals)} of {count(len(results), 'student')} have a mark."
    if totals:
        summary += f" The median is {median(totals):g} of {results[0].maximum:g}."
    names, marked = list(ledger.points), [each for each in results if each.marks or each.unmarked]
    sections = {
        "Who needs help": [Node("p", KEY), grid(results, ledger.points)],
        "To check": Node("ul", (Node("li", each) for each in remarks)) if remarks else None,
        "Exercises": progress(marked, names) if marked else None,
        "The rules that the class misses most": missed_rules(marked, names),
        "Answers that are alike": alike(marked),
    }
    shown = ([Node("h2", title), content] for title, content in sections.items() if content)
    return [Node("p", summary), shown]


def link(result: Result, exercise: str = "", text: str = "", title: str = "") -> Node:
    href = quote(result.student.page) + (f"#{quote(exercise)}" if exercise else "")
    return Node("a", text or clip(result.label, 100), href=href, title=title)


def students(results: list[Result], exercise: str) -> Child:
    links = [["; " if i else None, link(each, exercise)] for i, each in enumerate(results)]
    if len(results) <= NAMES_SHOWN:
        return links
    return Node("details", Node("summary", count(len(results), "student")), links)


def standing(result: Result, name: str) -> str:
    if name not in result.marks:
        return TO_MARK
    worth, best = result.ledger.points[name], result.started(name)
    if result.marks[name] == worth and (worth or (best and best.mark.share == 1)):
        return "right"
    return "tried" if result.is_tried(name) or result.marks[name] else "not started"


def progress(marked: list[Result], names: list[str]) -> Node:
    rows: list[list[Child]] = []
    for name in names:
        if not (given := [each for each in marked if name in each.marks]):
            continue
        number = Counter(standing(each, name) for each in given)
        right = number["right"] / len(given)
        mean = sum(each.marks[name] for each in given) / len(given)
        rows.append(
            [
                name,
                bar(right, f"{right:.0%} ({number['right']})"),
                str(number["tried"]),
                str(number["not started"]),
                f"{mean:.2f} of {marked[0].ledger.points[name]:g}",
            ]
        )
    return table(
        ["Exercise", "Full marks", "Tried, with less", "Not started", "Mean"], rows, "uk-chart"
    )


def missed_rules(marked: list[Result], names: list[str]) -> Node | None:
    who = defaultdict(list)
    mistakes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for result, name in ((result, name) for name in names for result in marked):
        if best := result.started(name):
            checklist, failure, *_ = best.mark.judgement
            for rule in (rule for rule in checklist if checklist[rule] is Standing.BROKEN):
                who[name, rule.sentence].append(result)
            if failure and failure.rule and failure.misconception:
                mistakes[name, failure.rule.sentence][failure.misconception] += 1
    rows: list[list[Child]] = []
    for name, sentence in sorted(who, key=lambda rule: -len(who[rule]))[:RULES_SHOWN]:
        commonest = (
            Node("div", f"Said to {times} of them: ", prose(message), cls="uk-nothing")
            for message, times in mistakes[name, sentence].most_common(1)
        )
        rows.append([name, [prose(clip(sentence)), commonest], students(who[name, sentence], name)])
    return table(["Exercise", "Rule", "Broken by"], rows, "uk-rules") if rows else None


def grid(results: list[Result], points: Points) -> Node:
    maxima = [*points.items(), ("Total", sum(points.values()))]
    headings = (
        Node("th", Node("span", f"{name}, of {most:g}"), scope="col") for name, most in maxima
    )
    head = Node("tr", Node("th", "Student", scope="col"), headings)
    rows = (
        Node(
            "tr",
            Node("th", link(each), asides(each), scope="row"),
            [cell(each, name) for name in points]
            if each.marks or not each.problem
            else Node("td", clip(each.problem, 300), colspan=str(len(points))),
            Node("td", total_of(each)),
        )
        for each in sorted(results, key=need)
    )
    cls = "uk-grid" + " uk-upright" * (len(points) > HEADINGS_THAT_FIT)
    return Node("table", Node("thead", head), Node("tbody", rows), cls=cls)


def need(result: Result) -> tuple[bool, float]:
    return result.status == EXCUSED, -1 if result.total is None else result.total


def asides(result: Result) -> list[str]:
    return [f" ({each})" for each in ["late"] * result.is_late + result.typed_names()]


def total_of(result: Result) -> str:
    marks = (result.adjustment(subject).mark for subject in (TOTAL, BONUS, PENALTY))
    if result.held or result.status == EXCUSED or any(mark is not None for mark in marks):
        return f"{result.outcome}*"
    return "" if result.total is None else result.outcome


def cell(result: Result, name: str) -> Node:
    mark, how = result.marks.get(name), standing(result, name)
    tried = (f"{mark:g}", "uk-partial") if mark else ("✗", "uk-bad")
    text, cls = {"right": ("✓", "uk-good"), "not started": ("○", ""), TO_MARK: ("…", "")}.get(
        how, tried
    )
    best = result.started(name)
    failure = best.mark.judgement.failure if best else None
    why = f": {failure.rule.sentence}" if failure and failure.rule else ""
    star = "" if result.adjustment(name).mark is None or name in result.written else "*"
    return Node("td", link(result, name, text + star, clip(how + why, 200)), cls=cls)


def alike(marked: list[Result]) -> Child:
    exercises = marked[0].tasks.values() if marked else ()
    found = [*identical_files(marked), *(e for each in exercises for e in likenesses(marked, each))]
    rows: list[list[Child]] = [
        [name or "All", how, students(group, name)] for name, how, group in found
    ]
    return [Node("p", ALIKE), table(["Exercise", "They have", "Students"], rows) if rows else None]
