"""Step 2: mark a download, see who is who, and settle the files that wait."""

from contextlib import suppress

import ipywidgets as w

from urlkit.desk.office import Office
from urlkit.desk.step import Step, in_desk_words, offer, reveal
from urlkit.errors import CourseError
from urlkit.grading import LAYOUTS
from urlkit.grading.lms.export import WhichColumn
from urlkit.grading.marked import Marked
from urlkit.grading.marks_folder import MarksFolder
from urlkit.grading.owners import NOBODY
from urlkit.grading.results import Result
from urlkit.grading.table import escape_formula, number
from urlkit.views.blocks import clip, count, note, some, table, verdict
from urlkit.views.markup import Child, Node
from urlkit.widgets.panel import LABEL, choice, line, switch

WHERE = (
    "From your LMS, download all the submissions and export the gradebook. With no LMS, choose a "
    "zip or a folder, and as the class list a CSV file with the columns name and id. The menus "
    "show your Downloads folder, and any file that you drag into the list at the left. A late or "
    "emailed file is taken in the same way, and adds to the class."
)


class TakingIn(Step):
    def __init__(self, office: Office) -> None:
        self.news: Child = None
        self.source, self.gradebook = choice("Submissions", []), choice("Gradebook", [])
        self.column, self.roster = choice("Column", []), choice("Class list", [])
        self.layout_of_names = choice(
            "Layout", [("As the gradebook says", ""), *zip(LAYOUTS, LAYOUTS, strict=True)]
        )
        self.penalty = w.BoundedFloatText(description="Late penalty, %", step=5, style=LABEL)
        self.out_of = line("Out of", "")
        self.out_of.placeholder = "The column's maximum, if the gradebook does not say"
        self.encoding, self.zip_encoding = line("Encoding", "utf-8"), line("Zip encoding", "utf-8")
        self.replace = switch("Replace every mark that the gradebook has", False)
        rare = [self.layout_of_names, self.out_of, self.encoding, self.zip_encoding]
        self.more = w.Accordion([w.VBox([*rare, self.replace])], titles=["More options"])
        self.file, self.owner = choice("File", []), choice("Belongs to", [])
        give = w.HBox([self.button("Give it to them", self.settle)])
        self.settling, self.table = w.VBox([self.file, self.owner, give]), w.HTML()
        buttons = [
            self.button("Take in", self.take_in, is_main=True),
            self.button("Look for new files", self.prepare),
        ]
        super().__init__(
            office,
            w.HTML(Node("div", Node("p", WHERE), cls="uk").html()),
            *(self.source, self.gradebook, self.column, self.roster, self.penalty),
            *(self.more, w.HBox(buttons)),
            below=[self.settling, self.table],
        )

    def prepare(self) -> None:
        gradebook = self.gradebook.value
        self.list_files(self.source, False, self.source.value)
        self.list_files(self.roster, True, self.roster.value)
        folder = MarksFolder(self.office.out)
        if self.opened != self.office.out:  # no choice carries over from another homework
            self.opened, self.news, gradebook = self.office.out, None, None
            self.source.index = self.roster.index = self.layout_of_names.index = 0
            self.column.options, self.out_of.value, self.replace.value = [], "", False
        request = self.office.request(folder.ledger)
        self.list_files(self.gradebook, True, request.gradebook or gradebook)
        self.penalty.value, self.encoding.value = folder.ledger.late_penalty, request.encoding

    def take_in(self) -> None:
        self.news = None
        out_of = number(self.out_of.value.strip())
        if self.out_of.value.strip() and not out_of:
            raise CourseError("--out-of takes a number of points above 0.")
        if self.office.has_marks and self.source.value:
            with suppress(CourseError):  # so that the changes listed are this file's alone
                self.office.run(gradebook=None)
        try:
            marked = self.office.run(
                submissions=self.source.value or None,
                column=self.column.value or None,
                late_penalty=self.penalty.value,
                layout=self.layout_of_names.value or None,
                roster=self.roster.value or None,
                out_of=out_of,
                encoding=self.encoding.value.strip(),
                zip_encoding=self.zip_encoding.value.strip(),
                replace=["all"] * self.replace.value,
                **self.office.using(self.gradebook.value),
            )
        except WhichColumn as which:
            offer(self.column, [("Choose one…", ""), *((h, h) for h in which.headings)], None)
            raise CourseError("Choose the gradebook's column above, and try again.") from None
        except CourseError as error:
            self.more.selected_index = 0 if "--" in str(error) else self.more.selected_index
            raise
        self.source.index, self.replace.value = 0, False
        self.news = verdict(True, " ".join([marked.opening or "Done.", *marked.changes]))

    def settle(self) -> None:
        if not self.owner.value:
            raise CourseError("Choose whose the file is.")
        self.office.look().give(self.file.value, self.owner.value)
        self.news = verdict(True, f"Gave {self.file.value} to {self.owner.value}.")
        self.file.index = self.owner.index = 0

    def describe(self) -> Child:
        reveal(self.column, self.column.options)
        reveal(self.settling, self.office.has_marks)
        self.table.value = ""
        if not self.office.has_marks:
            return note("The first time, it takes 20 seconds to set up a safe place to run code.")
        marked = self.office.look()
        self.offer_files(marked)
        self.table.value = Node("div", who_is_who(marked), cls="uk").html()
        handed_in = sum(bool(each.student.hand_ins) for each in marked.results)
        waiting = marked.owners.waiting
        return [
            self.news,
            Node("p", f"{handed_in} of {count(len(marked.results), 'student')} have handed in."),
            (note(in_desk_words(each)) for each in marked.remarks),
            note(Node("b", f"Say whose these are: {some(waiting)}."), cls="uk-bet")
            if waiting
            else Node("p", "No file is waiting. If one went to the wrong student, move it here."),
        ]

    def offer_files(self, marked: Marked) -> None:
        waiting = marked.owners.waiting
        labels = {path: f"{path} (waiting)" for path in waiting}
        for each in marked.ledger.hand_ins:
            saved_as = f", saved as {each.typed_name}" if each.typed_name else ""
            path = escape_formula(each.path)
            labels[path] = f"{path} (waiting{saved_as})" if path in waiting else path
        offer(self.file, [(clip(label, 200), path) for path, label in labels.items()], None)
        students = [(clip(each.label, 200), escape_formula(each.label)) for each in marked.results]
        offer(self.owner, [("Choose one…", ""), *students, ("Nobody", NOBODY)], None)


def who_is_who(marked: Marked) -> Node:
    rows = [
        [
            clip(each.label, 200),
            clip(some([hand_in.path for hand_in in each.student.hand_ins], 5)),
            clip("; ".join([status_of(each), *["late"] * each.is_late, *each.typed_names()]), 300),
        ]
        for each in marked.results
    ]
    return table(["Student", "Files", "Status"], rows)


def status_of(result: Result) -> str:
    return "held: look again in step 3" if result.is_held else result.status
