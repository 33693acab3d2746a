"""Blackboard, by its help page on uploading Grade Center items. It takes no feedback in bulk."""

from tests.grading.fakes.files import as_csv, rows_in


class Blackboard:
    def __init__(self, people, marks=None):
        self.people = people  # "First Last" by username
        self.marks = dict(marks or {})

    def hand_in(self, username, filename):
        """The name that the file has in the download."""
        return f"HW_1_{username}_attempt_2026-10-14-12-00-00_{filename}"

    def export(self):
        header = ["Last Name", "First Name", "Username", "Student ID", "Availability"]
        header += ["Total [Total Pts: up to 10 Score] |5", "URLs [Total Pts: 10 Score] |664617"]
        return [header] + [
            [*name.split()[::-1], id, f"S{id}", "Yes", "", self.marks.get(id, "Needs Grading")]
            for id, name in self.people.items()
        ]

    def import_marks(self, content):
        header, *rows = rows_in(content)
        assert content.decode() == as_csv([header, *rows], quoting=1), "a CSV's cells are quoted"
        assert "Username" in header
        (column,) = set(header) - {"Last Name", "First Name", "Username", "Student ID"}
        assert column.endswith("|664617"), "it would make a new column of text"
        for cells in rows:
            row = dict(zip(header, cells, strict=True))
            assert row["Username"] in self.people
            assert float(row[column]) >= 0
            self.marks[row["Username"]] = row[column]
