"""The frame of the HTML pages. They run no script and load nothing."""

from importlib.resources import files

from urlkit.views.blocks import STYLE
from urlkit.views.markup import Child, Node

CSS = files("urlkit.grading.reports").joinpath("page.css").read_text("utf-8")
HEAD = f"""<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
{STYLE}<style>{CSS}</style>"""


def page(title: str, *body: Child, stored_html: str = "") -> bytes:
    content = Node("body", Node("h1", title), body, cls="uk").html().removesuffix("</body>")
    html = f"{HEAD}{Node('title', title).html()}{content}{stored_html}</body>"
    return html.encode(errors="replace")
