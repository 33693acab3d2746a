"""Exercises of 06_queries."""

from random import Random
from urllib.parse import parse_qs, parse_qsl, quote_plus, unquote, urlencode, urlsplit

from urlkit import parse_query
from urlkit.course.exercise import Exercise
from urlkit.course.lessons import samples


def query_values(url: str, name: str) -> list[str]:
    pairs = parse_qsl(urlsplit(url).query, keep_blank_values=True)
    return [value for key, value in pairs if key == name]


def url_and_name(random: Random) -> tuple[str, str]:
    names = ["q", "tag", "tags"]
    pairs = [
        (random.choice(names), random.choice(["", samples.phrase(random), samples.phrase(random)]))
        for _ in range(random.randint(1, 4))
    ]
    return (
        f"{samples.site(random)}/?{urlencode(pairs)}{samples.maybe(random, '#top')}",
        random.choice(names),
    )


QUERY_VALUES = Exercise(
    query_values,
    task="""
    Return a list of every value that the URL's query gives for `name`: decoded, in order, blanks
    included. The list is empty if the name is not there. Queries here are in UTF-8.
    """,
    examples=[
        ("https://example.com/?tag=a&q=x&tag=b+c", "tag"),
        ("https://example.com/?q=x", "tag"),
    ],
    cases=[
        ("http://h/", "a"),
        ("http://h/?a=", "a"),
        ("http://h/?a=1#b", "a"),
        ("http://h/?a=1&a=1", "a"),
        ("http://h/?a=b%26c", "a"),
        ("http://h/?a=1%2B1", "a"),
        ("http://h/?a=b=c", "a"),
    ],
    generate=url_and_name,
    hints=[
        "Get the query with `urlsplit`, and its pairs with `parse_qsl` or `parse_qs`.",
        "Both drop blank values unless you pass `keep_blank_values=True`.",
    ],
    mistakes={
        "This drops blank values, as `parse_qs` and `parse_qsl` do by default.": (
            lambda url, name: parse_qs(urlsplit(url).query).get(name, [])
        ),
        "This keeps one value for each name, as `dict(pairs)` does. Names can repeat.": (
            lambda url, name: query_values(url, name)[-1:]
        ),
        "This parses the whole URL as a query. Take `urlsplit(url).query` first.": (
            lambda url, name: parse_qs(url, keep_blank_values=True).get(name, [])
        ),
        "This leaves `+` as it is, as `unquote` does. In a form's query, `+` is a space.": (
            lambda url, name: query_values(url.replace("+", "%2B"), name)
        ),
        "This decodes before it splits, so an escaped `&` starts a new pair.": (
            lambda url, name: parse_qs(unquote(urlsplit(url).query), True).get(name, [])
        ),
        "This returns `None` for a missing name. Give `get` a default: `.get(name, [])`.": (
            lambda url, name: query_values(url, name) or None
        ),
        "This assumes that the name is there.": (
            lambda url, name: parse_qs(urlsplit(url).query, keep_blank_values=True)[name]
        ),
    },
)


def page_number(url: str) -> int:
    last = parse_qs(urlsplit(url).query, keep_blank_values=True).get("page", [""])[-1]
    # A value is always text, and it comes from a stranger.
    return int(last) if last.isascii() and last.isdigit() else 1


def page_values(url: str) -> list[str]:
    return query_values(url, "page") or ["1"]


PAGE_NUMBER = Exercise(
    page_number,
    task="""
    Return the `page` parameter as an `int`. If it is given more than once, the last one counts.
    Return 1 if it is missing, or if that last value is blank or is anything but the digits 0 to 9.
    """,
    examples=["https://example.com/?q=tea&page=3", "https://example.com/?page=two"],
    cases=[
        f"http://h/{tail}"
        for tail in (
            "",
            "?page=",
            "?page=-2",
            "?page=%C2%B2",
            "?page=%EF%BC%93",
            "?page=2&page=3",
            "?page=2&page=",
            "?per_page=5",
            "#?page=4",
        )
    ],
    generate=lambda r: (
        f"{samples.site(r)}/?"
        + "&".join(
            f"{r.choice(['page', 'page', 'per_page'])}={r.choice([r.randint(2, 99), r.randint(2, 99), 'all'])}"
            for _ in range(r.randint(1, 3))
        )
    ),
    hints=[
        "Get the list of values as you did in `query_values`, and look at the last.",
        "`text.isdigit()` is false for `''`, `'two'` and `'-2'`, but true for `'²'` and the full-width `'３'`. Test `text.isascii()` too.",
    ],
    mistakes={
        "This takes the first value. Here the last one counts.": (
            lambda url: page_number("?page=" + page_values(url)[0])
        ),
        "This trusts the value to be a number.": lambda url: int(page_values(url)[-1]),
        "This accepts the digits of other scripts, such as the full-width `３`. Test `isascii` too.": (
            lambda url: int(last) if (last := page_values(url)[-1]).isdecimal() else 1
        ),
        "This drops a blank value before it picks the last.": (
            lambda url: page_number(url.removesuffix("&page="))
        ),
    },
)


def to_query(params: dict[str, str | list[str]]) -> str:
    return urlencode(params, doseq=True)  # doseq: one pair for each item of a list


def without_doseq(params: dict[str, str | list[str]]) -> str:
    return urlencode(params)


def flattened(params: dict[str, str | list[str]]) -> list[tuple[str, str]]:
    return parse_qsl(to_query(params), keep_blank_values=True)


TO_QUERY = Exercise(
    to_query,
    task="""
    This should write a dict as a form would: in order, escaped, with `+` for a space, and with one
    pair for each item of a list.
    """,
    examples=[{"q": "green tea", "tag": ["a", "b"]}, {"q": "a&b"}],
    cases=[{}, {"a": ""}, {"a": ["1"]}, {"a": "1+1"}, {"a b&": "c"}],
    generate=lambda r: {
        samples.word(r): r.choice([samples.phrase(r), [samples.phrase(r), samples.word(r)]])
        for _ in range(r.randint(1, 2))
    },
    hints=[
        "Decode the wrong result in your head: `%5B` is `[` and `%27` is `'`.",
        "`urlencode` has an option for values that are sequences.",
    ],
    mistakes={
        "This sends a list as its Python text, brackets and quotes included.": without_doseq,
        "This does not escape the values, so an `&` in one starts a new pair.": (
            lambda params: "&".join(f"{name}={value}" for name, value in flattened(params))
        ),
        "This joins a list with commas. Repeat the name instead.": (
            lambda params: urlencode(
                {k: v if isinstance(v, str) else ",".join(v) for k, v in params.items()}
            )
        ),
    },
    buggy=without_doseq,
)


def set_param(query: str, name: str, value: str) -> str:
    # Never decode the other pairs: what is not taken apart cannot be damaged.
    others = [pair for pair in query.split("&") if pair and pair.partition("=")[0] != name]
    return "&".join([*others, f"{name}={quote_plus(value)}"])


SET_PARAM = Exercise(
    set_param,
    task="""
    Remove every pair called `name` from a query, and add `name=value` at the end, with the value
    escaped as a form would. Leave the other pairs exactly as they were written. The query has no
    `?` and may be empty. Names are plain ASCII that needs no escapes.
    """,
    examples=[("page=1&q=a%20b", "page", "2"), ("tag=a&tag=b", "q", "green tea")],
    cases=[
        ("", "a", "1"),
        ("a&b=1", "a", "2"),
        ("ab=1", "a", "2"),
        ("a=1&a=2", "a", "3"),
        ("b&c=", "a", "&"),
        ("b=%D6%D0", "a", "1"),
    ],
    generate=lambda r: (
        samples.raw_query(r, ["q", "page", "pages", "tag"]),
        "page",
        samples.phrase(r),
    ),
    hints=[
        "Parsing and rebuilding respells the other pairs. Work on `query.split('&')` instead.",
        "A pair's name is `pair.partition('=')[0]`. Escape only the new value, with `quote_plus`.",
        "An empty query splits into `['']`, which would leave a stray `&`.",
    ],
    mistakes={
        "This decodes and re-encodes the other pairs, which respells them and ruins GBK.": (
            lambda query, name, value: urlencode(parse_qsl(set_param(query, name, value), True))
        ),
        "This removes every name that starts the same way.": (
            lambda query, name, value: set_param(
                "&".join(p for p in query.split("&") if not p.startswith(name)), name, value
            )
        ),
        "This leaves a stray `&` in front when the query is empty.": (
            lambda query, name, value: ("" if query else "&") + set_param(query, name, value)
        ),
        "This changes the pair where it stands. The task puts it at the end.": (
            lambda query, name, value: str(parse_query(query).set(name, value))
        ),
        "This does not escape the new value.": (
            lambda query, name, value: set_param(query, name, "") + value
        ),
    },
)
