"""Step 4: get the files for the LMS, and the steps to upload them."""

from functools import partial

import ipywidgets as w

from urlkit.desk.office import Office
from urlkit.desk.step import Step, in_desk_words, reveal
from urlkit.grading.lms.returning import zipped
from urlkit.grading.marked import Marked
from urlkit.grading.reports.class_page import class_summary
from urlkit.grading.results import EXCUSED, MISSING
from urlkit.views.blocks import clip, count, note, some, verdict
from urlkit.views.markup import Child, Node
from urlkit.widgets.panel import choice

BY_HAND = "Unzip return.zip, which has a page for each student, and send each one theirs."
STEPS = {
    "canvas": [
        "In Canvas, choose Grades ▸ Import, and upload gradebook.csv.",
        "On the assignment's page, choose Re-Upload Submissions, and upload return.zip.",
    ],
    "moodle": [
        "In Moodle, choose Upload grading worksheet, and upload gradebook.csv.",
        "Choose Upload multiple feedback files in a zip, and upload return.zip.",
    ],
    "blackboard": [
        "In Blackboard, choose Work Offline ▸ Upload, and upload gradebook.csv.",
        BY_HAND,
    ],
    "brightspace": [
        "In Brightspace, choose Grades ▸ Import, and upload gradebook.csv.",
        "In the assignment's submissions, choose Add Feedback Files, and upload return.zip.",
    ],
}
IMPORT = "Import gradebook.csv into your LMS's gradebook."
NO_GRADEBOOK = (
    "The marks are in grades.csv. For a file that your LMS imports, choose its gradebook."
)
AFRESH = "If any mark in the LMS has changed, export its gradebook again, and choose that here."


class HandingBack(Step):
    def __init__(self, office: Office) -> None:
        self.written: Marked | None = None
        self.gradebook = choice("Gradebook", [])
        names = ("gradebook.csv", "return.zip", "grades.csv")
        self.buttons = {
            name: self.button(f"Download {name}", partial(self.hand_over, name)) for name in names
        }
        self.others = self.button("Download the pages to send yourself", self.hand_over_others)
        again = self.button("Look for new files", self.prepare)
        self.form = w.VBox([self.gradebook, w.HBox([*self.buttons.values(), self.others, again])])
        super().__init__(office, self.form)
        self.on_change(self.gradebook, lambda: self.write(**office.using(self.gradebook.value)))

    def prepare(self) -> None:
        self.written = None
        if self.office.has_marks:
            self.list_files(self.gradebook, True, self.office.request().gradebook)
            self.write()

    def write(self, **options: object) -> None:
        self.written = None
        self.written = self.office.run(**options)

    def hand_over(self, name: str) -> None:
        self.write(gradebook=self.gradebook.value or None)
        self.download(f"{self.office.out.name}-{name}", (self.office.out / name).read_bytes())

    def hand_over_others(self) -> None:
        paths = [self.office.out / each.student.page for each in self.office.run().not_returned]
        self.download("to-send.zip", zipped({path.name: path.read_bytes() for path in paths}))

    def describe(self) -> Child:
        reveal(self.form, self.office.has_marks)
        if not (marked := self.written):
            return None if self.office.has_marks else note("Nothing has been taken in yet.")
        reveal(self.buttons["gradebook.csv"], marked.filled)
        reveal(self.others, marked.not_returned)
        first, second = STEPS.get(marked.ledger.layout or "", [IMPORT, BY_HAND])
        done = sum(each.total is not None for each in marked.results)
        unfinished = [note(each, cls="uk-bet") for each in left_out(marked)]
        summary = f"{done} of {count(len(marked.results), 'student')} have a mark."
        how_it_went = Node("div", class_summary(marked.results, marked.ledger, []))
        return [
            note(summary) if unfinished else verdict(True, summary),
            unfinished,
            (Node("p", clip(in_desk_words(each), 5000)) for each in marked.all_remarks),
            Node("h3", "What to do"),
            Node("ol", Node("li", first if marked.filled else NO_GRADEBOOK), Node("li", second)),
            Node("p", "grades.csv has every mark for every question, for your own records."),
            Node("p", AFRESH) if marked.filled else None,
            Node("details", Node("summary", "How the class did"), unlinked(how_it_went)),
        ]


def unlinked(node: Node) -> Node:
    """Jupyter does not serve the feedback pages to a link."""
    children = (each if isinstance(each, str) else unlinked(each) for each in node.children)
    return Node("span" if node.tag == "a" else node.tag, children, live=False, **node.attributes)


def left_out(marked: Marked) -> list[str]:
    results = marked.results
    lists = {
        "Files that wait for an owner, in step 2": marked.owners.waiting,
        "Left out until you have marked them, in step 3": [
            each.label for each in results if each.waits_for_the_teacher
        ],
        "The LMS keeps the mark that it has, unless you replace it in step 3": [
            who.label for who in marked.standing
        ],
        "The LMS cannot take these students' feedback, so send it yourself": [
            each.label for each in marked.not_returned
        ],
        "Excused": [each.label for each in results if each.status == EXCUSED],
        "No mark, since nothing could be read": [
            each.label for each in results if each.student.hand_ins and each.status == each.problem
        ],
        "No mark, since nothing was handed in": [
            each.label for each in results if each.status == MISSING
        ],
    }
    return [clip(f"{what}: {some(names)}.") for what, names in lists.items() if names]
