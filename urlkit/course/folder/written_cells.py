"""A written question's two cells, and the answer that a notebook holds for it.

A cell that has the answer's label or tag is part of the answer, wherever it is and whatever its
type. So is any other cell between the question and the homework's next heading.
"""

import re
from collections.abc import Collection
from html import unescape
from inspect import cleandoc

from urlkit.course.folder.notebook import Cell, source_of, tags_of
from urlkit.course.written import Written

QUESTION = re.compile(r"### Written: `([^`\s]+)`")
HEADING = re.compile(
    r"### (Exercise|Find the bug|Break this): `|## Handing in|# .*\s+This homework is worth"
)
CODE_OR_MARKUP = re.compile(r"(?s)(```.*?```|`[^`]*`)|[\\*_\[\]<>&#~$]")
CODE_OR_ESCAPE = re.compile(r"(?s)(```.*?```|`[^`]*`)|(?:<span>)?(&#[0-9]{2,3};)(?:</span>)?")
LABEL = re.compile(r"(?i)[\s#*]*My answer to `?([^`\s:]+)`?:\**")
TAG = "answer:"
BELOW = "*Answer in words, in the cell below.*"
BLANK = "Type over this line."


def as_text(text: str) -> str:
    """Markdown that shows these characters, and `code`."""
    escaped = CODE_OR_MARKUP.sub(lambda found: found[1] or f"&#{ord(found[0])};", text)
    return re.sub("&#(36|92);", r"<span>\g<0></span>", escaped)  # or $ and \( start formulas


def from_text(markdown: str) -> str:
    """The text that `as_text` was given.

    >>> from_text(as_text("$5 for `a&amp;b`*"))
    '$5 for `a&amp;b`*'
    """
    return CODE_OR_ESCAPE.sub(lambda found: found[1] or unescape(found[2]), markdown)


def question_cell(question: Written, worth: str) -> Cell:
    source = (
        f"### Written: `{question.name}` ({worth})\n\n{as_text(cleandoc(question.task))}\n\n{BELOW}"
    )
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def answer_cell(name: str, text: str = BLANK) -> Cell:
    """A raw cell, which takes one click to type in, and shows a URL just as it is typed."""
    source = f"My answer to {name}:\n\n{text}"
    return {"cell_type": "raw", "metadata": {"tags": [TAG + name]}, "source": source}


def asked_in(cell: Cell) -> str | None:
    found = QUESTION.match(source_of(cell))
    return found[1] if found else None


def questions_in(cells: list[Cell]) -> dict[str, str]:
    """The words of each written question, as this notebook has them."""
    asking = ((asked_in(cell), source_of(cell).partition("\n")[2]) for cell in cells)
    return {name: from_text(text.partition(BELOW)[0].strip()) for name, text in asking if name}


def answered_in(cell: Cell, questions: Collection[str | None]) -> str | None:
    """A label counts only if it names a question, since anybody may write "My answer to this:"."""
    found = LABEL.match(source_of(cell))
    tagged = (tag.removeprefix(TAG) for tag in tags_of(cell) if tag.startswith(TAG))
    return found[1] if found and found[1] in questions else next(tagged, None)


def written_answers(cells: list[Cell]) -> dict[str, str]:
    """The answer to each question that is here. It is empty if nothing was written."""
    return {name: text for name, text in sorted_words(cells).items() if name}


def sorted_words(cells: list[Cell]) -> dict[str, str]:
    """The answers, and under "" any other text that was added to the homework."""
    parts: dict[str, list[str]] = {"": []}
    section, questions = "", set(map(asked_in, cells))
    for cell in cells:
        text = source_of(cell)
        if asked := asked_in(cell):
            section, text = asked, text.partition(BELOW)[2]
        elif HEADING.match(text):
            section = text = ""
        if (name := answered_in(cell, questions) or section) or cell["cell_type"] != "code":
            parts.setdefault(name, []).append(own_words(text))
    return {name: "\n\n".join(filter(None, texts)) for name, texts in parts.items()}


def own_words(text: str) -> str:
    label = LABEL.match(text)
    return text[label.end() if label else 0 :].replace(BLANK, "").strip()
