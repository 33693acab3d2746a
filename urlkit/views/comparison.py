"""Three parsers side by side, with each difference marked and explained."""

from urlkit.views.blocks import clip, literal, note, prose, table, verdict
from urlkit.views.differences import MAX_COMPARED, explain
from urlkit.views.markup import Child, Node
from urlkit.views.parsers import FIELDS, OTHERS, RFC, Failure, fields


def comparison(base: str, ref: str) -> Node:
    """With an empty base, the reference is parsed by itself."""
    if len(base) + len(ref) > MAX_COMPARED:
        return note(f"The comparison is left out: it takes up to {MAX_COMPARED:,} characters.")
    parsers = (RFC, *OTHERS)
    results = [parser.read(base, ref) for parser in parsers]
    parsed = [None if isinstance(result, Failure) else fields(result) for result in results]
    outcomes: list[Child] = [
        [Node("b", "✗ Refused. "), clip(r.message)] if isinstance(r, Failure) else literal(r)
        for r in results
    ]
    rows: list[list[Child]] = [[Node("b", "result"), *outcomes]]
    for name in FIELDS:
        values = [url[name] for url in parsed if url]
        if any(value is not None for value in values):
            cells = [cell(url[name], values[0]) if url else "" for url in parsed]
            rows.append([name, *cells])
    reasons = [(parser, explain(parser, base, ref).sentences) for parser in OTHERS]
    notes = [
        note(
            Node("b", f"≠ {parser.heading}"), Node("ul", (Node("li", prose(s)) for s in sentences))
        )
        for parser, sentences in reasons
        if sentences
    ]
    headings = ["", *(parser.heading for parser in parsers)]
    return Node(
        "div", table(headings, rows, "uk-columns"), notes or verdict(True, "All three agree.")
    )


def cell(value: str | None, first: str | None) -> Child:
    return literal(value) if value == first else ["≠ ", Node("mark", literal(value))]
