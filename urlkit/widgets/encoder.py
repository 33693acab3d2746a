"""From characters to octets to escapes."""

from urlkit import encode
from urlkit.encoding import SAFE_IN
from urlkit.normalizing import RESERVED
from urlkit.views.blocks import first_rows, literal, table
from urlkit.views.markup import Child, Node
from urlkit.widgets.panel import Panel, charset, choice, line


class Encoder(Panel):
    def __init__(
        self, text: str = "a/中 &é", component: str = "segment", encoding: str = "utf-8"
    ) -> None:
        self.text, self.encoding = line("Text", text), charset(encoding)
        self.component = choice("Component", list(SAFE_IN))
        self.component.value = component
        super().__init__(self.text, self.component, self.encoding)

    def draw(self) -> Node:
        component, encoding = self.component.value, self.encoding.value
        result = encode(self.text.value, component, encoding)
        characters, left_out = first_rows(self.text.value, "characters", 40)
        rows: list[list[Child]] = []
        for character in characters:
            octets, written = character.encode(encoding), encode(character, component, encoding)
            cells = map(literal, (character, f"U+{ord(character):04X}"))
            rows.append(
                [
                    *cells,
                    Node("code", octets.hex(" ").upper()),
                    literal(written),
                    why(character, written),
                ]
            )
        return Node(
            "div",
            Node("p", Node("b", f"As {component} data in {encoding}: "), literal(result)),
            table(["Character", "Code point", "Octets", "In the URL", "Why"], rows),
            left_out,
        )


def why(character: str, written: str) -> str:
    if not character.isascii():
        return "Not ASCII, so it is written as its octets"
    if written == character:
        return "Harmless in this component" if character in "/?" else "Unreserved: needs no escape"
    if character == "%":
        return "Starts an escape, so as data it needs one"
    return (
        "Reserved: it could be read as a delimiter"
        if character in RESERVED
        else "Never allowed raw"
    )
