"""Put a judgement into words, for a notebook and for a student's feedback page."""

from os.path import commonprefix

from urlkit.course.checker.judging import Failure, Judgement, value_of
from urlkit.course.checker.running import Case, Outcome
from urlkit.views.blocks import clip, prose
from urlkit.views.markup import Child, Node

COLOURS = {"good": "#2ea043", "bad": "#e53955", "plain": "#888"}


def box(mood: str, *children: Child) -> Node:
    # Styled inline, since this is ordinary cell output and no widget brings a style sheet.
    style = f"border-left: 4px solid {COLOURS[mood]}; padding: 4px 12px; overflow-wrap: anywhere"
    return Node("div", children, style=style)


def feedback(name: str, judgement: Judgement) -> Node:
    if judgement.obstacle:
        return box("bad", Node("b", f"✗ {name}. "), prose(clip(judgement.obstacle)))
    if judgement.failure is None:
        return box("good", Node("b", f"✓ {name} passes all {judgement.total} cases."))
    failure = judgement.failure
    heading = f"✗ {name} passes {judgement.passed} of {judgement.total} cases."
    return box(
        "bad",
        Node("p", Node("b", heading), " The simplest that fails:"),
        evidence(name, failure),
        [Node("p", prose(clip(sentence)), style="margin: 8px 0 0") for sentence in advice(failure)],
    )


def evidence(name: str, failure: Failure) -> Child:
    expected, got = marked(failure.expected, failure.got)
    rows = {"Call": code(call(name, failure.case)), "Expected": expected, "Got": got}
    if failure.got.printed:
        rows["Printed"] = code(failure.got.printed.rstrip())
    style = "display: inline-block; width: 6em; vertical-align: top"
    return [
        Node("div", Node("span", f"{label}: ", style=style), row) for label, row in rows.items()
    ]


def code(*children: Child) -> Node:
    shown = [clip(child) if isinstance(child, str) else child for child in children]
    return Node("code", shown, style="white-space: pre-wrap")


def call(name: str, case: Case) -> str:
    return f"{name}({', '.join(map(repr, case))})"


def described(outcome: Outcome) -> str:
    if outcome.kind == "raised":
        return f"raises {outcome.error_name}"
    return outcome.text if outcome.kind == "returned" else "no usable result"


def marked(expected: Outcome, got: Outcome) -> tuple[Node, Node]:
    """Both results, with what lies between their common start and common end marked."""
    texts = [described(expected), described(got)]
    if not expected.kind == got.kind == "returned":
        return code(texts[0]), code(texts[1])
    if any(text[:1].isalnum() for text in texts):  # True and False do not share an ending
        return code(Node("mark", clip(texts[0]))), code(Node("mark", clip(texts[1])))
    start = len(commonprefix(texts))  # noqa: RUF071
    end = len(commonprefix([text[start:][::-1] for text in texts]))  # noqa: RUF071

    def mark(text: str) -> Node:
        middle = text[start : len(text) - end]
        return code(text[:start], middle and Node("mark", clip(middle)), text[len(text) - end :])

    return mark(texts[0]), mark(texts[1])


def advice(failure: Failure) -> list[str]:
    got, sentences = failure.got, []
    if got.kind == "stopped":
        sentences.append(f"Your function {got.text}")
    elif got.kind == "signature":
        sentences.append(
            f"It cannot be called like that: {got.text}. Keep the starter's `def` line."
        )
    elif got.kind == "raised":
        error, _, line = got.detail.replace("`", "'").partition("\n")
        sentences.append(f"It raised `{error}`" + (f" at `{line}`" if line else ""))
        if error.startswith("NameError"):
            sentences.append("Check the spelling, or import that name in this cell.")
    elif got.kind == "unusable":
        sentences.append(f"It returned a {got.text}. Return a plain value, like the one expected.")
    elif got.text == "None" and got.printed:
        sentences.append("It printed something but returned nothing. Use `return`, not `print`.")
    elif failure.expected.kind == "returned" and not failure.misconception:
        right, given = type(value_of(failure.expected)), type(value_of(got))
        if given is type(None):
            sentences.append("`None` is also what comes back when no `return` is reached.")
        elif has_same_items(failure):
            sentences.append("These are the right items in the wrong order. A set keeps no order.")
        elif right not in (given, type(None)):
            sentences.append(
                f"The result should be of type `{right.__name__}`, not `{given.__name__}`."
            )
    return [*sentences, failure.misconception] if failure.misconception else sentences


def has_same_items(failure: Failure) -> bool:
    right, given = (value_of(outcome) for outcome in (failure.expected, failure.got))
    if not (isinstance(right, list) and isinstance(given, list)):
        return False
    return sorted(map(repr, right)) == sorted(map(repr, given))
