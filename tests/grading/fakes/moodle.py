"""Moodle, by the rules of importgradeslib.php, its locallib.php, importziplib.php and downloader.php."""

from tests.grading.fakes.files import rows_in, unzipped

ENGLISH = "Identifier|Full name|Email address|Status|Group|Grade|Maximum Grade|Grade can be changed|Last modified (submission)|Last modified (grade)|Feedback comments"
LANGUAGES = {
    "en": (ENGLISH, "Participant ", "."),
    "de": ("ID|Vollständiger Name|E-Mail-Adresse|Status|Gruppe|Bewertung|Bestwertung|Bewertung kann geändert werden|Zuletzt geändert (Abgabe)|Zuletzt geändert (Bewertung)|Feedback als Kommentar", "Teilnehmer/in", ","),
    "zh": ("标识|全名|电子邮件|状态|小组|成绩|最高成绩|成绩可以修改|最后修改（提交）|最后修改（评分）|反馈评语", "参与者", "."),
}  # fmt: skip
GRADED_AT = "Wednesday, 14 October 2026, 9:05 AM"


class Moodle:
    def __init__(self, people, marks=None, teams=None, language="en", before_4_1=False):
        self.people = people  # full names by participant id
        self.marks = dict(marks or {})
        self.teams = teams or {}  # (name, members) by group id
        headings, self.participant, self.decimal = LANGUAGES[language]
        self.headings = headings.split("|")
        self.before_4_1 = before_4_1
        self.drafts = set()
        self.late, self.locked, self.comments, self.feedback = set(), set(), {}, {}

    def hand_in(self, id, filename):
        """The name that the file has in the download."""
        id, name = self.team_of(id) or (id, self.people[id])
        return (
            f"{name.replace('_', ' ')}_{id}_assignsubmission_file{'_' * self.before_4_1}/{filename}"
        )

    def team_of(self, id):
        return next(((key, name) for key, (name, ids) in self.teams.items() if id in ids), None)

    def export(self):
        rows = [self.headings] + [
            [
                self.participant + id,
                name,
                f"u{id}@example.edu",
                "Draft (not submitted)"
                if id in self.drafts
                else "Submitted for grading" + " - 2 hours 5 mins late" * (id in self.late),
                (self.team_of(id) or ("", "Default group"))[1],
                self.marks.get(id, "").replace(".", self.decimal),
                f"10{self.decimal}00",
                "No" if id in self.locked else "Yes",
                "Tuesday, 13 October 2026, 11:00 PM",
                GRADED_AT if id in self.marks else "-",
                self.comments.get(id, ""),
            ]
            for id, name in self.people.items()
        ]
        return rows if self.teams else [row[:4] + row[5:] for row in rows]

    def import_marks(self, content):
        header, *rows = rows_in(content)
        identifier, grade, modified, comments = (self.headings[i] for i in (0, 5, 9, 10))
        assert {identifier, grade, modified} <= set(header), "invalidgradeimport"
        for cells in rows:
            row = dict(zip(header, cells, strict=True))
            id = row[identifier][len(self.participant) :]
            assert id in self.people, "skipped: not a participant"
            assert id not in self.locked, "skipped: locked"
            assert id not in self.marks or row[modified] == GRADED_AT, "skipped: modified since"
            if mark := row[grade].replace(self.decimal, "."):
                assert 0 <= float(mark) <= 10, "skipped: out of range"
                self.marks[id] = mark
            if comments in row:
                self.comments[id] = row[comments]  # a blank erases it

    def import_feedback(self, content):
        for path, data in unzipped(content).items():
            folder, _, filename = path.partition("/")
            words = folder.split("_", 4)
            assert len(words) >= (5 if self.before_4_1 else 4), "ignored"
            assert words[2:4] == ["assignsubmission", "file"], "ignored: no such plugin"
            assert words[1] in (self.teams or self.people), "ignored: no such participant"
            for id in self.teams[words[1]][1] if self.teams else [words[1]]:
                self.feedback[id] = filename, data
