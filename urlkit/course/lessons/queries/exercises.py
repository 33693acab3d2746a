"""Exercises of 06_queries."""

import re
from urllib.parse import (
    parse_qs,
    parse_qsl,
    quote,
    unquote,
    unquote_plus,
    urlencode,
    urlsplit,
)

from urlkit import parse_query
from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule, Twins
from urlkit.course.cases.stock import Stock
from urlkit.course.exercise import Exercise, Hint


def query_values(url: str, name: str) -> list[str]:
    pairs = parse_qsl(urlsplit(url).query, keep_blank_values=True, errors="strict")
    return [value for key, value in pairs if key == name]


def has_one_reading(url: str) -> bool:
    # urlkit.parse_query takes a leading "?" for the delimiter, and parse_qsl for part of a name.
    return not urlsplit(url).query.startswith("?")


def has_utf8_query(url: str) -> bool:
    return has_one_reading(url) and "\ufffd" not in unquote(urlsplit(url).query)


# The pairs that the features add are called y too.
NAMED_Y = Stock("http://h/?y=1", case=lambda url: (url, "y"), allows=has_utf8_query)

QUERY_VALUES = Exercise(
    query_values,
    task="""
    Return a list of every value that the URL's query gives for `name`.

    - Keep the values in order. The list is empty if the name is not there.
    - Decode names and values as a form's: `+` is a space, and escapes are UTF-8.
    - Include blank values. A name with no `=` has a blank value.
    """,
    examples=[
        ("https://example.com/?tag=a&q=x&tag=b+c", "tag"),
        ("https://example.com/?q=x", "tag"),
    ],
    stock=[NAMED_Y],
    rules=[
        Rule(
            "A query of one plain pair, such as `tag=green`, gives that value in a list.",
            [
                ("http://h/?«z=2&→»y=1", "y"),
                ("http://h/?«z=2&→»tag=green", "tag"),
                ("http://h/?y=«b→B»", "y"),
            ],
            {
                "This misses the query's first pair, as when a whole URL is parsed as a query. Parse `urlsplit(url).query`.": (
                    lambda url, name: parse_qs(url, keep_blank_values=True).get(name, [])
                ),
                "This returns the value by itself. Return a list, even for one value.": (
                    lambda url, name: next(iter(query_values(url, name)), [])
                ),
            },
        ),
        Rule(
            "Pairs with any other name are passed over, and the list is empty if none is left.",
            [
                ("http://h/?«y→z»=1", "y"),
                ("http://h/?y«z»=1", "y"),
                ("http://h/?y=1", "y«z»"),
                ("http://h/?«y→Y»=1", "y"),
                ("http://h/?Y=1", "«Y→y»"),
                ("http://h/?y«.→-»z=1", "y.z"),
                ("http://h/?y=1«&z=y»", "y"),
                ("http://h/?«z=2&»y=1", "y"),
                NAMED_Y.having(f.NO_QUERY, f.EMPTY_QUERY, f.LONGER_NAME, f.QUERY_IN_CAPITALS),
            ],
            {
                "This returns `None` for a missing name. Return an empty list instead.": (
                    lambda url, name: query_values(url, name) or None
                ),
                "This raises `KeyError` for a missing name. Return an empty list instead.": (
                    lambda url, name: parse_qs(urlsplit(url).query, keep_blank_values=True)[name]
                ),
            },
        ),
        Rule(
            "A name can repeat: each time adds to the list, in order, even with the same value.",
            [
                ("http://h/?y=1&z=2&«z→y»=3", "y"),
                ("http://h/?z=1&y=2«&y=4&y=3»", "y"),
                NAMED_Y.having(f.MORE_PAIRS, f.REPEATED_PAIR),
            ],
            {
                "This keeps only the last value of a name, as `dict(pairs)` does. Names can repeat.": (
                    lambda url, name: query_values(url, name)[-1:]
                ),
            },
        ),
        Rule(
            'A blank value is listed as `""`, whether or not its `=` is there.',
            [
                ("http://h/?y=«1→»", "y"),
                ("http://h/?y«=1→»", "y"),
                ("http://h/?z=1&y=«2→»", "y"),
                ("http://h/?y«=1→»&z=2", "y"),
                ("http://h/?z«=2→»&y=1", "y"),
            ],
            {
                "This drops blank values, as `parse_qs` and `parse_qsl` do by default.": (
                    lambda url, name: parse_qs(urlsplit(url).query).get(name, [])
                ),
            },
        ),
        Rule(
            "Names and values are split first and then decoded once: `+` is a space, and escapes are UTF-8.",
            [
                ("http://h/?y«+»z=1", "y« »z"),
                ("http://h/?y=«b→%42»", "y"),
                ("http://h/?«y→%79»=1", "y"),
                ("http://h/?y«%5B%5D»=1", "y«[]»"),
                ("http://h/?y«%3D»=1", "y«=»"),
                ("http://h/?y«%2B»=1", "y«+»"),
                ("http://h/?z=1&y=2«+3»", "y"),
                NAMED_Y.having(f.SPACE_IN_VALUE, f.UTF8_IN_QUERY),
                NAMED_Y.having(f.ESCAPED_DELIMITER_IN_QUERY, f.ESCAPED_PERCENT_IN_QUERY),
            ],
            {
                "This leaves `+` as it is, as `unquote` does. In a form's query, `+` is a space.": (
                    lambda url, name: query_values(url.replace("+", "%2B"), name)
                ),
                "This lets an escaped `&` start a new pair. Split first, and then decode.": (
                    lambda url, name: parse_qs(unquote(urlsplit(url).query), True).get(name, [])
                ),
                "This decodes a value twice, so `%2541` becomes `A` and not `%41`.": (
                    lambda url, name: [unquote(value) for value in query_values(url, name)]
                ),
            },
        ),
        Rule(
            "Inside the query, only `&` and a pair's first `=` are delimiters. Any other mark is data.",
            [
                ("http://h/?y=1«?z»", "y"),
                ("http://h/?y=2&z=«y=»1", "y"),
                NAMED_Y.having(f.EQUALS_IN_VALUE, f.SEMICOLON_IN_QUERY, f.QUESTION_MARK_IN_QUERY),
                ("http://h/?y=«http://bo:pw@g:80/b/../»c", "y"),
            ],
        ),
        Rule(
            "Only the query is read, even if the fragment looks like one.",
            [
                ("http://h/#a«?y=1»", "y"),
                ("http://h/a«&y=2»?y=1", "y"),
                NAMED_Y.having(f.SCHEME, f.USER, f.HOST, f.PORT, f.PATH, f.FRAGMENT),
            ],
        ),
    ],
    hints=[
        Hint(
            "Get the query with `urlsplit`, and its pairs with `parse_qsl` or `parse_qs`.",
            rules=[1, 2, 3, 5, 6, 7],
        ),
        Hint("Both drop blank values unless you pass `keep_blank_values=True`.", rules=[4]),
    ],
    at_work="urlkit.parse_query(urlkit.split(url).query).get_all(name)",
)


def page_number(url: str) -> int:
    last = parse_qs(urlsplit(url).query, keep_blank_values=True).get("page", [""])[-1]
    # A value is always text, and it comes from a stranger.
    return int(last) if last.isascii() and last.isdigit() else 1


def page_values(url: str) -> list[str]:
    return parse_qs(urlsplit(url).query, keep_blank_values=True).get("page", ["1"])


def whatever_int_accepts(url: str) -> int:
    try:
        return int(page_values(url)[-1])
    except ValueError:
        return 1


def last_valid_page(url: str) -> int:
    return int(["1", *(text for text in page_values(url) if re.fullmatch("[0-9]+", text))][-1])


PAGE_THREE = Stock("http://h/?page=3", allows=has_one_reading)

PAGE_NUMBER = Exercise(
    page_number,
    task="""
    Return the URL's `page` parameter as an `int`.

    - Decode the query as in `query_values`.
    - If `page` is given more than once, the last one counts.
    - Return 1 if `page` is missing.
    - Return 1 if the value that counts is blank, or has anything in it but the digits 0 to 9.
    """,
    examples=["https://example.com/?q=tea&page=3", "https://example.com/?page=two"],
    stock=[PAGE_THREE],
    rules=[
        Rule(
            "A query such as `page=3` gives that number, as an `int`.",
            ["http://h/«?page=3»", "http://h/«?page=25»"],
            {
                "This returns the text. Convert it with `int`.": lambda url: str(page_number(url)),
                "This misses the query's first pair, as when a whole URL is parsed as a query. Parse `urlsplit(url).query`.": (
                    lambda url: page_number("?" + url)
                ),
            },
        ),
        Rule(
            "Pairs with any name but `page` are passed over, and the result is 1 if none is left.",
            [
                "http://h/?«page→q»=3",
                "http://h/?«per_»page=3",
                "http://h/?page«s»=3",
                "http://h/?«p→P»age=3",
                "http://h/?«pages=5&»page=3",
                "http://h/?page=3«&per_page=5»",
                "http://h/?q=«page=»3",
                PAGE_THREE.having(f.NO_QUERY, f.EMPTY_QUERY, f.LONGER_NAME),
                PAGE_THREE.having(f.MORE_PAIRS, f.BLANK_VALUE, f.QUERY_IN_CAPITALS, f.GBK_IN_QUERY),
                PAGE_THREE.having(f.EMPTY_PAIR, f.PATH_IN_QUERY, f.URL_IN_QUERY),
            ],
        ),
        Rule(
            "A value that is blank, or has a letter in it, gives 1.",
            [
                "http://h/?page=«3→»",
                "http://h/?page«=3→»",
                "http://h/?page=«3→two»",
                "http://h/?page=3«x»",
                "http://h/?page=«x»3",
                "http://h/?q=a&page=«3→two»",
            ],
            {"This raises if the value is no number.": lambda url: int(page_values(url)[-1])},
        ),
        Rule(
            "If `page` is repeated, the last one counts, even if it is blank or not a number.",
            [
                "http://h/?«page=2&»page=3",
                "http://h/?q=a&«page=4&page=5&»page=3",
                "http://h/?page=3«&page=4»",
                "http://h/?«page=x&»page=3",
                "http://h/?«page=2&»page=x",
                "http://h/?«page=2&»page=",
                "http://h/?«page=2&»page",
                PAGE_THREE.having(f.REPEATED_PAIR),
            ],
            {
                "This takes the first value. Here the last one counts.": (
                    lambda url: page_number("?page=" + quote(page_values(url)[0]))
                ),
                "This passes over a blank last value, as `parse_qs` and `parse_qsl` do by default.": (
                    lambda url: page_number("?" + urlencode(parse_qsl(urlsplit(url).query)))
                ),
                "This falls back on an earlier value when the last is no number. Return 1 instead.": (
                    last_valid_page
                ),
            },
        ),
        Rule(
            "A sign, a space, any other mark or a digit other than 0 to 9 also gives 1.",
            [
                *(f"http://h/?page=«x→{sign}»3" for sign in ("-", "%2B", "+")),
                *(f"http://h/?page=3«x→{end}»" for end in (".0", "_0", "+", "%0A", *"/:;=?,")),
                *(f"http://h/?page=«x→{digit}»" for digit in ("%EF%BC%93", "%D9%A3", "%C2%B2")),
                "http://h/?page=3«x→%EF%BC%93»",
                "http://h/?q=a&page=«x→-»3",
            ],
            {
                "This accepts the digits of other scripts, such as the full-width `３`. Test `isascii` too.": (
                    lambda url: int(last) if (last := page_values(url)[-1]).isdecimal() else 1
                ),
                "This takes `３` and `²` for digits, as `isdigit` does. Test `isascii` too.": (
                    lambda url: int(last) if (last := page_values(url)[-1]).isdigit() else 1
                ),
                "This accepts signs, spaces and underscores, as `int` does.": whatever_int_accepts,
            },
        ),
        Rule(
            "Any run of the digits 0 to 9 gives its number, even 0 or 007.",
            [
                *(f"http://h/?page=«3→{digits}»" for digits in ("0", "007", "1234567890")),
                "http://h/?q=a&page=«3→10»",
            ],
            {
                "This turns page 0 into 1, and the task does not ask for that.": (
                    lambda url: page_number(url) or 1
                ),
            },
        ),
        Rule(
            "Names and values are split first and then decoded once, so `%33` is the digit 3.",
            [
                "http://h/?page=«3→%33»",
                "http://h/?p«a→%61»ge=3",
                "http://h/?page=«x→%25»33",
                "http://h/?page=3«x→%26»",
                "http://h/?q=«x→%26»page=3",
            ],
        ),
        Rule(
            "Only the query is read, even if the fragment looks like one.",
            [
                "http://h/#a«?page=4»",
                "http://h/?page=3#a«&page=4»",
                "http://h/a«&page=4»",
                PAGE_THREE.having(f.SCHEME, f.USER, f.HOST, f.PORT, f.PATH, f.FRAGMENT),
            ],
        ),
    ],
    hints=[
        Hint(
            "Get the list of values as you did in `query_values`, and look at the last.",
            rules=[1, 2, 4, 7, 8],
        ),
        Hint(
            "`text.isdigit()` is false for `''`, `'two'` and `'-2'`, but true for `'²'` and the full-width `'３'`. Test `text.isascii()` too.",
            rules=[3, 5, 6],
        ),
    ],
    at_work='urlkit.parse_query(query).get_all("page"), and then check the text as here.',
)


def to_query(params: dict[str, str | list[str]]) -> str:
    return urlencode(params, doseq=True)  # doseq: one pair for each item of a list


def without_doseq(params: dict[str, str | list[str]]) -> str:
    return urlencode(params)


def flattened(params: dict[str, str | list[str]]) -> list[tuple[str, str]]:
    return parse_qsl(to_query(params), keep_blank_values=True)


def raw_data(url: str) -> str:
    return unquote(urlsplit(url).path.rpartition("/")[2])


def is_form_data(url: str) -> bool:
    # Browsers and Python write these three differently, so "as a form would" leaves them open.
    return not re.search(r"[*~\n]", raw_data(url))


BLANK = (f.NO_PATH, f.ROOT_PATH, f.TRAILING_SLASH, f.EMPTY_SEGMENT)
AS_VALUE = Stock("http://h/bc", case=lambda url: {"a": raw_data(url)}, allows=is_form_data)
AS_ITEM = Stock("http://h/b", case=lambda url: {"a": [raw_data(url)]}, allows=is_form_data)

TO_QUERY = Exercise(
    to_query,
    task="""
    This should write a dict as a query, as a form would.

    - A string gives one pair, and a list gives one pair for each item.
    - The pairs stay in order, and a blank value is written too.
    - Names and values are escaped, with `+` for a space.
    """,
    examples=[{"q": "green tea", "tag": ["a", "b"]}, {"q": "a&b"}],
    stock=[AS_VALUE, AS_ITEM],
    rules=[
        Rule(
            "A string such as `tea` gives just one pair, `name=value`, and `&` joins the pairs.",
            [{"a": "b"}, {"q": "t«ea»"}, Twins({"a": "1"}, {"a": "1", "b": "2"})],
            {
                "This gives each character of a string its own pair, as if the string were a list.": (
                    lambda params: urlencode([(k, item) for k, v in params.items() for item in v])
                ),
                "This starts with `?`, which is not part of the query.": (
                    lambda params: "?" + to_query(params)
                ),
            },
        ),
        Rule(
            "A list of strings gives one pair for each of them.",
            [
                Twins({"a": "1"}, {"a": ["1"]}),
                Twins({"a": "1"}, {"a": ["1", "2"]}),
                Twins({"a": "1"}, {"a": ["1", "1"]}),
                Twins({"a": "1"}, {"a": ["1", "2", "tea"]}),
                Twins({"a": "1", "b": "2"}, {"a": ["1", "2"], "b": ["3", "4"]}),
            ],
            {
                "This sends a list as its Python text, brackets and quotes included.": without_doseq,
                "This joins a list with commas. Repeat the name instead.": (
                    lambda params: urlencode(
                        {k: v if isinstance(v, str) else ",".join(v) for k, v in params.items()}
                    )
                ),
            },
        ),
        Rule(
            "The pairs keep the order of the dict, and of each list.",
            [
                {"«a→c»": "1", "b": "2"},
                {"a": ["«1→3»", "2"]},
                Twins({"a": ["1"], "b": ["2"]}, {"a": ["1"], "b": "2"}),
                Twins({"a": ["1"], "b": ["2"]}, {"a": "1", "b": ["2"]}),
            ],
            {
                "This sorts the names.": lambda params: to_query(dict(sorted(params.items()))),
            },
        ),
        Rule(
            "A blank value is still written, as `name=`, but an empty dict or list writes nothing.",
            [
                Twins({"a": "b"}, {}),
                Twins({"a": ["1"], "b": "2"}, {"a": [], "b": "2"}),
                AS_VALUE.having(*BLANK),
                AS_ITEM.having(*BLANK),
            ],
        ),
        Rule(
            "A space is written as `+`.",
            [
                {"a« »b": "c"},
                {"a« »b": ["c"]},
                AS_VALUE.having(f.ESCAPED_SPACE_IN_PATH),
                AS_ITEM.having(f.ESCAPED_SPACE_IN_PATH),
            ],
            {
                "This writes a space as `%20`, as `quote` does. A form uses `quote_plus`.": (
                    lambda params: urlencode(params, doseq=True, quote_via=quote)
                ),
            },
        ),
        Rule(
            "Any other character of a name, value or item is escaped once, if a form would escape it.",
            [
                {"a«&»": "b"},
                {"a«&»": ["b"]},
                {"«a→A»": "b"},
                {"«a→茶»": "b"},
                {"a«[]»": ["b"]},
                {"a": "bc«,'»"},
                {"a": ["b«,'»"]},
                AS_VALUE.having(f.ANYTHING),
                AS_ITEM.having(f.ANYTHING),
            ],
            {
                "This leaves `&` and the like unescaped, so an `&` in a value starts a new pair.": (
                    lambda params: "&".join(f"{k}={v}" for k, v in flattened(params)).replace(
                        " ", "+"
                    )
                ),
            },
        ),
    ],
    hints=[
        Hint("Decode the wrong result in your head: `%5B` is `[` and `%27` is `'`.", rules=[2]),
        Hint("`urlencode` has an option for values that are sequences.", rules=[1, 2, 3, 4, 5, 6]),
    ],
    at_work="urlkit.build_query(params)",
    buggy=without_doseq,
)


def set_param(query: str, name: str, value: str) -> str:
    if re.search("^[^=&]*[?]|#", query):
        raise ValueError("This takes a query alone, with no ? in front and no fragment.")
    # The other pairs are never rebuilt: what is not taken apart cannot be damaged.
    pairs = [pair for pair in query.split("&") if pair]
    others = [pair for pair in pairs if unquote_plus(pair.partition("=")[0]) != name]
    return "&".join([*others, urlencode({name: value})])


def has_plain_pairs(url: str) -> bool:
    # The task does not say whether the nothing between && is a pair to keep.
    query = urlsplit(url).query
    return not query or all(re.fullmatch(r"[\w.~-]+(=[^?]*)?", pair) for pair in query.split("&"))


OTHER_PAIRS = Stock(
    "http://h/?x=1", case=lambda url: (urlsplit(url).query, "z", "2"), allows=has_plain_pairs
)
NEW_VALUE = Stock("http://h/c", case=lambda url: ("b=1", "a", raw_data(url)), allows=is_form_data)

SET_PARAM = Exercise(
    set_param,
    task="""
    Remove every pair called `name` from a query, and add `name=value` at the end.

    - Escape the value as a form would.
    - Leave the other pairs exactly as they were written.
    - A pair with no `=` is just a name.
    - The query may be empty.
    - Names need no escaping or decoding.
    """,
    examples=[("page=1&q=a%20b", "page", "2"), ("tag=a&tag=b", "q", "green tea")],
    stock=[OTHER_PAIRS, NEW_VALUE],
    rules=[
        Rule(
            "A name that is not there yet is added after the other pairs, as `name=value`.",
            [("«b=1»", "a", "2"), ("«q=tea»", "size", "m"), ("b=1«&c=1»", "a", "2")],
        ),
        Rule(
            "Every old pair of that name goes, whatever its value, and the new pair still comes last.",
            [
                ("b=1«&a=1»", "a", "2"),
                ("«a=1&»b=1", "a", "2"),
                ("b=1«&a=1»&c=1", "a", "2"),
                ("«a=2&»b=1", "a", "2"),
                ("b=1«&a=1&a=1»", "a", "2"),
                ("«a=1&»b=1«&a=3»", "a", "2"),
                ("b=1«&A=1»", "A", "2"),
                *((f"b=1&a«=1→{rest}»", "a", "2") for rest in ("", "=", "=c=d", "=c+%20;d")),
            ],
            {
                "This changes the pair where it stands. The task puts it at the end.": (
                    lambda query, name, value: str(parse_query(query).set(name, value))
                ),
                "This keeps an old pair that has no `=`. Its name is all of its text.": (
                    lambda query, name, value: "&".join(
                        [p for p in query.split("&") if p and not p.startswith(name + "=")]
                        + [urlencode({name: value})]
                    )
                ),
            },
        ),
        Rule(
            "With no other pairs, the result is the new pair alone.",
            [
                ("«b=1&→»a=1", "a", "2"),
                ("«b=1&→»a=1&a=3", "a", "2"),
                ("«b=1&→»a", "a", "2"),
                OTHER_PAIRS.having(f.NO_QUERY, f.EMPTY_QUERY),
            ],
            {
                "This leaves a stray `&` in front when the query is empty.": (
                    lambda query, name, value: (
                        ("" if query else "&") + set_param(query, name, value)
                    )
                ),
            },
        ),
        Rule(
            "A pair with another name stays, even if its name or its value resembles `name`.",
            [
                ("«c→a»b=1", "a", "2"),
                ("b«c→a»=1", "a", "2"),
                ("«c→a»=1", "ab", "2"),
                ("«B→A»=1", "a", "2"),
                ("«c→a»-b=1", "a", "2"),
                ("«c→a»-b=1", "a.b", "2"),
                ("b=«c→a»", "a", "2"),
                ("b=«c→a»=1", "a", "2"),
                ("b=1%26«c→a»%3D1", "a", "2"),
                ("b«c→a»=1&a=1", "a", "2"),
            ],
            {
                "This removes every name that starts the same way.": (
                    lambda query, name, value: set_param(
                        "&".join(p for p in query.split("&") if not p.startswith(name)), name, value
                    )
                ),
            },
        ),
        Rule(
            "The other pairs keep their order and their spelling, even blank or repeated ones.",
            [("b=c«%20d»&a=1", "a", "2"), OTHER_PAIRS.having(f.ANYTHING)],
            {
                "This respells the other pairs and ruins GBK, as decoding and re-encoding them does.": (
                    lambda query, name, value: urlencode(
                        parse_qsl(set_param(query, name, value), True)
                    )
                ),
            },
        ),
        Rule(
            "The new value, even a blank one, is written as a form would: escaped, with `+` for a space.",
            [("", "a", "c« &»"), ("b=1&a=1", "a", "c« &»"), NEW_VALUE.having(f.ANYTHING)],
            {
                "This does not escape the new value.": (
                    lambda query, name, value: set_param(query, name, "") + value
                ),
                "This writes a space as `%20`, as `quote` does. A form uses `quote_plus`.": (
                    lambda query, name, value: set_param(query, name, "") + quote(value, safe="")
                ),
            },
        ),
    ],
    hints=[
        Hint(
            "Parsing and rebuilding respells the other pairs. Work on `query.split('&')` instead.",
            rules=[1, 5],
        ),
        Hint(
            "A pair's name is `pair.partition('=')[0]`. Escape only the new value, with `quote_plus`.",
            rules=[2, 4, 6],
        ),
        Hint("An empty query splits into `['']`, which would leave a stray `&`.", rules=[3]),
    ],
    at_work="urlkit.parse_query(query).remove(name).add(name, value)",
)
