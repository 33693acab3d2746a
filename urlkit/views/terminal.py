"""The anatomy and joining views for a terminal or a script, with passwords masked."""

from urlkit import URLError, parse
from urlkit.views.anatomy import anatomy
from urlkit.views.joining import checked_join, joining

ATTRIBUTES = """scheme authority username password host hostname port effective_port path params
filename extension query fragment""".split()


def parse_text(url: str) -> str:
    return anatomy(parse(url).masked()).text()


def parse_data(text: str) -> dict[str, object]:
    url = parse(parse(text).masked())
    return {"url": url.text} | {name: getattr(url, name) for name in ATTRIBUTES}


def join_text(base: str, ref: str) -> str:
    return joining(parse(base).masked(), parse(ref).masked()).text()


def join_data(base: str, ref: str) -> dict[str, object]:
    try:
        why = checked_join(parse(base).masked(), parse(ref).masked())
    except URLError as error:
        return {"error": str(error)}
    return {
        "base": str(why.base),
        "reference": str(why.reference),
        "result": why.result,
        "rule": why.rule.name,
        "sources": why.sources,
    }
