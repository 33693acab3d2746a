"""grades.csv."""

import csv
import io
import re

from urlkit.grading.marking import Result


def grades_csv(results: list[Result], names: list[str]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", *names, "total", "max", "status", "notes"])
    for result in results:
        submission = result.submission
        if submission.unreadable:
            marks, status = [""] * (len(names) + 1), f"unreadable: {submission.unreadable}"
        else:
            points = [*(result.marks[name].points for name in names), result.total]
            marks, status = [f"{each:g}" for each in points], "graded"
        notes = "; ".join(submission.notes + result.notes)
        writer.writerow(
            [as_text(submission.label), *marks, len(names), as_text(status), as_text(notes)]
        )
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the BOM to read UTF-8


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell, even where it splits lines at ";" or a tab.

    >>> as_text("=1+1"), as_text("a;@b"), as_text("Anne-Marie")
    ("'=1+1", "a;'@b", 'Anne-Marie')
    """
    return re.sub(r'(^|;)(?=[ "]*[=+\-@＝＋－＠])', r"\1'", " ".join(cell.split()))
