"""Read, edit and build queries of name=value pairs, as HTML forms write them."""

import re
from collections.abc import Iterable, Mapping
from numbers import Number

from urlkit.encoding import check_encoding, decode, escape
from urlkit.errors import Cause, URLError
from urlkit.redaction import mask
from urlkit.syntax import SCHEME, tidy


class Query:
    """Pairs in order, kept as written and decoded only when read. Edits return a new Query.

    >>> query = parse_query("tag=a&tag=b%2Bc&flag&page=1")
    >>> query.get("tag"), query.get_all("tag"), query.get("flag"), query.get("absent")
    ('a', ['a', 'b+c'], '', None)
    >>> query.set("page", 2).remove("flag").add("q", "a b")
    Query('tag=a&tag=b%2Bc&page=2&q=a+b')
    """

    __slots__ = ("_encoding", "_mark", "_pieces")

    def __init__(self, pieces: Iterable[str], encoding: str, mark: str = "") -> None:
        self._pieces, self._encoding, self._mark = tuple(pieces), encoding, mark

    def pairs(self) -> list[tuple[str, str]]:
        """Every (name, value), with repeats and blanks."""
        cut = (piece.partition("=") for piece in self._pieces if piece)
        return [(self._read(name), self._read(value)) for name, _, value in cut]

    def to_dict(self) -> dict[str, list[str]]:
        """Each name with the list of its values."""
        values: dict[str, list[str]] = {}
        for name, value in self.pairs():
            values.setdefault(name, []).append(value)
        return values

    def get(self, name: str, default: str | None = None) -> str | None:
        """The first value of a name."""
        found = (piece for piece in self._pieces if self._is_named(piece, name))
        return next((self._read(piece.partition("=")[2]) for piece in found), default)

    def get_all(self, name: str) -> list[str]:
        """Every value of a name."""
        return [self._read(p.partition("=")[2]) for p in self._pieces if self._is_named(p, name)]

    def add(self, name: str, value: object) -> "Query":
        """Put a pair at the end."""
        return self._with([*self._pieces, *write_pairs(name, value, self._encoding)])

    def remove(self, name: str) -> "Query":
        """Leave out every pair with this name."""
        return self._with(piece for piece in self._pieces if not self._is_named(piece, name))

    def set(self, name: str, value: object) -> "Query":
        """Replace a name's values, where the first of them stood or else at the end."""
        named = (i for i, piece in enumerate(self._pieces) if self._is_named(piece, name))
        first, others = next(named, len(self._pieces)), self.remove(name)._pieces
        new = write_pairs(name, value, self._encoding)
        return self._with([*others[:first], *new, *others[first:]])

    def _with(self, pieces: Iterable[str]) -> "Query":
        return Query(pieces, self._encoding, self._mark)

    def _read(self, text: str) -> str:
        text = text.replace("+", " ")  # before decoding, or %2B would become a space too
        return decode(text, self._encoding) if "%" in text else text

    def _is_named(self, piece: str, name: str) -> bool:
        try:
            return piece != "" and self._read(piece.partition("=")[0]) == name
        except URLError:
            if name.isascii():
                return False  # whatever the unreadable name is, it is not this one
            raise

    def __str__(self) -> str:
        return self._mark + "&".join(self._pieces)

    def __repr__(self) -> str:
        return f"Query({mask(f'?{self}')[1:]!r})"  # with "?", it is masked as a query

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Query) and (str(self), self._encoding) == (
            str(other),
            other._encoding,
        )

    def __hash__(self) -> int:
        return hash(str(self))


def parse_query(text: str | None, encoding: str = "utf-8") -> Query:
    """Read a query. None, an absent query, has no pairs, and a leading "?" is not in a name.

    >>> parse_query("q=%D6%D0%CE%C4&page=", encoding="gbk").pairs()
    [('q', '中文'), ('page', '')]
    """
    check_encoding(encoding)
    text = "" if text is None else tidy(text)
    if "?" in text and re.match(f"{SCHEME}://", text):
        raise URLError(
            "This is a whole URL. Pass only its query: parse_query(parse(url).query).",
            Cause.WHOLE_URL,
        )
    mark, text = ("?", text[1:]) if text.startswith("?") else ("", text)
    return Query(text.split("&") if text else (), encoding, mark)


def build_query(
    items: Mapping[str, object] | Iterable[tuple[str, object]], encoding: str = "utf-8"
) -> str:
    """Write a mapping or pairs as a query. A list repeats its name.

    >>> build_query({"room": ["a", "b"], "q": "1 + 1", "page": 2})
    'room=a&room=b&q=1+%2B+1&page=2'
    """
    pairs = items.items() if isinstance(items, Mapping) else items
    check_encoding(encoding)
    pieces = []
    for pair in pairs if isinstance(pairs, Iterable) else [pairs]:
        if not isinstance(pair, (tuple, list)) or len(pair) != 2:
            raise URLError('build_query needs a dict or a list of pairs, such as [("q", "a")].')
        pieces += write_pairs(pair[0], pair[1], encoding)
    return "&".join(pieces)


def write_pairs(name: str, value: object, encoding: str) -> list[str]:
    if isinstance(value, (list, tuple)):
        return [f"{write(name, name, encoding)}={write(name, item, encoding)}" for item in value]
    return [f"{write(name, name, encoding)}={write(name, value, encoding)}"]


def write(name: str, item: object, encoding: str) -> str:
    if not isinstance(item, str):
        if isinstance(item, bool) or not isinstance(item, Number):
            raise URLError(
                f"The parameter {name!r} holds a {type(item).__name__}, and servers do not agree "
                "on how to write one. Pass the text that yours expects, or leave the pair out."
            )
        item = str(item)
    return escape(item, " ", encoding).replace(" ", "+")
