"""Build a connection string from fields, and see whether the fields come back out."""

from urllib.parse import urlsplit

from urlkit import URLError, decode, encode, parse
from urlkit.ipv6 import bracket, is_ipv6, unbracket
from urlkit.views.anatomy import ribbon
from urlkit.views.blocks import literal, note, problem, table
from urlkit.views.markup import Child, Node
from urlkit.widgets.panel import Panel, line, switch

LABELS = ("Scheme", "User name", "Password", "Host", "Port", "Database")
EXAMPLES = {
    "A # in the password": ("redis", "app", "s3cret#1", "cache.example", "6379", "0"),
    "A % in the password": ("mysql", "app", "50%25off", "db.example", "3306", "shop"),
    "A : in the user name": ("amqp", "eu:app", "s3cret", "queue.example", "", "orders"),
    "A host with capitals": ("mysql", "app", "s3cret", "MyDB", "3306", "shop"),
    "An IPv6 host": ("postgresql", "app", "s3cret", "2001:db8::1", "5432", "shop"),
}


class ConnectionBuilder(Panel):
    def __init__(self) -> None:
        first = next(iter(EXAMPLES.values()))
        self.fields = [line(label, value) for label, value in zip(LABELS, first, strict=True)]
        self.escape = switch("Escape each field", True)
        self.menu = self.examples_menu(EXAMPLES, *self.fields)
        super().__init__(self.menu, *self.fields, self.escape)

    def draw(self) -> Node:
        typed = [field.value for field in self.fields]
        scheme, user, password, host, port, database = typed
        if self.escape.value:
            user, password = encode(user, "userinfo"), encode(password, "userinfo")
            host, database = bracket(host) if is_ipv6(host) else host, encode(database, "segment")
        userinfo = f"{user}:{password}@" if password else user and f"{user}@"
        text = f"{scheme}://{userinfo}{host}{port and ':'}{port}/{database}"
        try:
            return Node("div", ribbon(text), parsed_back(text, typed))
        except URLError as error:
            return Node("div", ribbon(text), pythons_reading(text), problem(f"urlkit: {error}"))


def parsed_back(text: str, typed: list[str]) -> Child:
    url = parse(text)
    host = url.host or ""
    back = [
        url.scheme or "",
        decode(url.username or ""),
        decode(url.password or ""),
        unbracket(host) if host.startswith("[") else host,
        "" if url.port is None else str(url.port),
        decode(url.path.removeprefix("/")),
    ]
    rows: list[list[Child]] = [
        [
            label,
            literal(before),
            literal(after),
            "✓ same" if before == after else Node("mark", "✗ changed"),
        ]
        for label, before, after in zip(LABELS, typed, back, strict=True)
    ]
    lowered = note(
        "A client that reads hostname gets the host in lower case: ", literal(url.hostname)
    )
    return [
        table(["Field", "You typed", "Parsed and decoded", "Round trip"], rows),
        lowered if url.hostname and url.hostname != back[3] else None,
    ]


def pythons_reading(text: str) -> Child:
    try:
        parts = urlsplit(text)
    except ValueError:
        return note("urlsplit refuses this.", live=True)
    found: Child = ["host ", literal(parts.hostname), " and password ", literal(parts.password)]
    return note("urlsplit does not complain. It finds ", found, ".", live=True)
