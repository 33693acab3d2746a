"""Canvas, by the rules of gradebook_importer.rb, content_zipper.rb and assignment.rb."""

import re
import unicodedata

from tests.grading.fakes.files import rows_in, unzipped


class Canvas:
    def __init__(self, people, marks=None):
        self.people = people  # sortable names by id
        self.marks = dict(marks or {})
        self.out_of = "10.00"
        self.attachments = {}
        self.feedback = {}

    def hand_in(self, id, filename, group=None, late=False):
        """The name that the file has in the download."""
        attachment = str(9001 + len(self.attachments))
        self.attachments[attachment] = id, filename
        name = re.sub(r"_(\d+)_", r"\1", group or self.people[id]).lower()
        name = "".join(c for c in name if c == "_" or unicodedata.category(c)[0] in "LMN")
        return "_".join([name, *["LATE"] * late, id, attachment, filename])

    def export(self):
        return [
            [
                "Student",
                "ID",
                "SIS User ID",
                "SIS Login ID",
                "Section",
                "URLs (77)",
                "Current Score",
            ],
            ["", "", "", "", "", "Manual Posting", ""],
            ["    Points Possible", "", "", "", "", self.out_of, "(read only)"],
            *(
                [name, id, f"S{id}", f"u{id}@example.edu", "A", self.marks.get(id, ""), "80.00"]
                for id, name in self.people.items()
            ),
        ]

    def import_marks(self, content):
        def width(separator):
            widths = {len(row) for row in rows_in(content, separator)[:3]}
            return widths.pop() if len(widths) == 1 else 0

        is_semicolons = b";" in content.partition(b"\n")[0] and width(";") > width(",")
        header, *rows = rows_in(content, ";" if is_semicolons else ",")
        assert len(header) > 3, "Invalid header row"
        assert "Student" in header[0], "Invalid header row"
        assert "ID" in header[1], "Invalid header row"
        section = 4 if header[2:4] == ["SIS User ID", "SIS Login ID"] else 2
        assert "Section" in header[section], "Invalid header row"
        titles = [h for h in header[section + 1 :] if h != "Current Score"]
        assert [title[-4:] for title in titles] == ["(77)"], "it would make a new assignment"
        for row in rows:
            value = row[header.index(titles[0])].strip()
            if re.fullmatch("[0-9.,]+", value):  # the last separator is the decimal one
                value = re.sub("[.,](?=.*[.,])", "", value).replace(",", ".")
            if "Points Possible" in row[0]:
                self.out_of = value
            elif not all(each in ("", "Manual Posting") for each in row):
                assert row[1] in self.people, "unknown student"
                assert re.fullmatch(r"|EX|\d+(\.\d+)?", value)
                self.marks[row[1]] = value  # a blank is a change too

    def import_feedback(self, content):
        for path, data in unzipped(content).items():
            words = path.rpartition("/")[2].split("_")
            assert not words[-1].startswith("link"), "taken for a link, and ignored"
            user, attachment = [word for word in words if re.fullmatch("[0-9]+", word)][:2]
            owner, own_name = self.attachments.get(attachment, (None, None))
            assert owner == user, "not this user's attachment, and ignored"
            self.feedback[user] = own_name, data
