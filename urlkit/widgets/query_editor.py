"""A query string and its pairs, each following the other."""

from functools import partial

import ipywidgets as w

from urlkit import URLError, build_query, parse_query
from urlkit.views.blocks import first_rows, literal, table
from urlkit.views.markup import Node
from urlkit.widgets.panel import Panel, button, charset, line

MAX_PAIRS = 20


class QueryEditor(Panel):
    def __init__(
        self, query: str = "q=green+tea&tag=a%26b&tag=c&gift", encoding: str = "utf-8"
    ) -> None:
        self.query, self.encoding = line("Query", query), charset(encoding)
        self.rows: list[w.HBox] = []  # kept and reused, so that typing never loses the focus
        self.pairs = w.VBox()
        self.add = button("Add a pair", self.add_pair)
        self.is_syncing = False
        self.refusal: URLError | None = None
        for control in (self.query, self.encoding):
            control.observe(self.fill_rows, "value")
        self.fill_rows()
        super().__init__(self.query, self.encoding, self.pairs, w.HBox([self.add]))

    def draw(self) -> Node:
        if self.refusal:
            raise self.refusal
        pairs, left_out = first_rows(self.read(), "pairs", MAX_PAIRS)
        written = (piece for piece in self.pieces() if piece)
        rows = [[literal(p), *map(literal, pair)] for p, pair in zip(written, pairs, strict=False)]
        return Node("div", table(["As written", "Name", "Value"], rows), left_out)

    def read(self) -> list[tuple[str, str]]:
        return parse_query(self.query.value, self.encoding.value).pairs()

    def pieces(self) -> list[str]:
        return str(parse_query(self.query.value)).removeprefix("?").split("&")

    def fill_rows(self, _change: object = None) -> None:
        if self.is_syncing:
            return
        self.refusal, self.is_syncing = None, True
        try:
            pairs = self.read()[:MAX_PAIRS]
            self.add.disabled = False
        except URLError:
            pairs, self.add.disabled = [], True  # draw shows the message
        self.rows += [self.new_row(index) for index in range(len(self.rows), len(pairs))]
        for row, (name, value) in zip(self.rows, pairs, strict=False):
            row.children[0].value, row.children[1].value = name, value
        self.pairs.children = self.rows[: len(pairs)]
        self.is_syncing = False

    def new_row(self, index: int) -> w.HBox:
        name, value = line(f"Name {index + 1}", ""), line(f"Value {index + 1}", "")
        for control in (name, value):
            control.observe(partial(self.edit_pair, index), "value")
        return w.HBox(
            [name, value, button(f"Remove {index + 1}", partial(self.rewrite, index, []))]
        )

    def edit_pair(self, index: int, _change: object) -> None:
        if self.is_syncing:
            return
        name, value, _ = self.rows[index].children
        with self.one_redraw():
            self.refusal, self.is_syncing = None, True
            try:
                self.rewrite(index, [build_query({name.value: value.value}, self.encoding.value)])
            except URLError as error:
                self.refusal = error
            self.is_syncing = False

    def rewrite(self, index: int, new: list[str]) -> None:
        pieces = self.pieces()
        places = [place for place, piece in enumerate(pieces) if piece]
        if index < len(places):  # a second click can arrive after its row has gone
            pieces[places[index] : places[index] + 1] = new
            self.query.value = "&".join(pieces)

    def add_pair(self) -> None:
        self.query.value = str(parse_query(self.query.value).add("name", "value"))
