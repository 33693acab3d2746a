"""Brightspace, by its help page on importing grades, and public scripts that upload feedback."""

import re

from tests.grading.fakes.files import rows_in, unzipped

END = "End-of-Line Indicator"


class Brightspace:
    def __init__(self, people, marks=None):
        self.people = people  # "First Last" by OrgDefinedId
        self.inner_ids = {id: str(5001 + place) for place, id in enumerate(people)}
        self.marks = dict(marks or {})
        self.feedback = {}

    def hand_in(self, id, filename, separator="/"):
        """The name that the file has in the download."""
        return f"{self.inner_ids[id]}-900 - {self.people[id]} - Oct 14, 2026 1200 PM{separator}{filename}"

    def export(self):
        header = ["OrgDefinedId", "Username", "Last Name", "First Name", "Email"]
        header += ["URLs Points Grade <Numeric MaxPoints:10 Weight:5>", END]
        return [header] + [
            [f"#{id}", f"#u{id}", *name.split()[::-1], f"u{id}@example.edu", self.marks.get(id, ""), "#"]
            for id, name in self.people.items()
        ]  # fmt: skip

    def import_marks(self, content):
        header, *rows = rows_in(content)
        *keys, column, end = header
        assert keys in (["OrgDefinedId", "Username"], ["OrgDefinedId"], ["Username"])
        assert re.fullmatch("URLs Points Grade( <.*>)?", column), "it would make a new item"
        assert end == END
        for key, *_, mark, end in rows:
            id = key.removeprefix("#").removeprefix("u")
            assert end == "#"
            assert id in self.people
            self.marks[id] = f"{min(float(mark), 10):g}"

    def import_feedback(self, content):
        owners = {inner: id for id, inner in self.inner_ids.items()}
        for path, data in unzipped(content).items():
            found = re.fullmatch(r"(\d+)-900 - [^/]+(?:/| - )([^/]+)", path)
            assert found, "Identifiers were not found on these files"
            self.feedback[owners[found[1]]] = found[2], data
