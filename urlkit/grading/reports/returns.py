"""Which page goes back to whom, in return.zip."""

from collections import defaultdict
from pathlib import Path

from urlkit.grading.lms.returning import return_zip
from urlkit.grading.reports.feedback_page import feedback_page
from urlkit.grading.results import Result

TAKE_NO_FEEDBACK = ("blackboard", "folders", "files")


def returns(results: list[Result], pages: dict[str, bytes]) -> tuple[bytes, list[Result]]:
    """The zip, and those whose feedback the LMS cannot take."""
    ready = [each for each in results if each.student.hand_ins and not each.waits_for_the_teacher]
    if any(each.ledger.layout in TAKE_NO_FEEDBACK for each in ready):
        return return_zip(
            {Path(each.student.page).name: pages[each.student.page] for each in ready}
        ), []
    sharing = defaultdict(list)
    for each in ready:
        sharing[each.student.return_name].append(each)
    left_out, files = sharing.pop("", []), {}
    for name, (first, *others) in sharing.items():
        if not others:
            files[name] = pages[first.student.page]
        elif len(alike := {feedback_page(each, "your team") for each in (first, *others)}) == 1:
            files[name] = alike.pop()
        else:  # every member would see one member's own comments
            left_out += [first, *others]
    return return_zip(files), left_out
