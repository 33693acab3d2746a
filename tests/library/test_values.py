"""Values are written as their data, or refused. None is read as its repr."""

import copy
import json
import pickle
from enum import Enum, IntEnum
from pathlib import PureWindowsPath
from urllib.parse import urlsplit

import pytest
import uritools
from hypothesis import given
from hypothesis import strategies as st

from urlkit import URLError, append_path, build, build_query, decode, join, parse, parse_query

URL = parse("https://app:pw@example.com/a")
data = st.text(st.characters(codec="utf-8"), max_size=6)


@pytest.mark.parametrize(
    "kind", [Enum("E", {"A": "7"}), Enum("S", {"A": "7"}, type=str), IntEnum("I", {"A": 7})]
)
def test_an_enum_gives_its_value_everywhere(kind):
    assert append_path("//h", kind.A) == "//h/7"
    assert build_query({kind.A: [kind.A]}) == str(parse_query("7=1").set(kind.A, kind.A)) == "7=7"
    assert URL.replace(port=kind.A).port == build("x", "h", port=kind.A).port == 7


@pytest.mark.parametrize(
    "value", [uritools.urisplit("//h"), urlsplit("//h"), b"a", PureWindowsPath("a/b"), True]
)
def test_anything_else_is_refused(value):
    for use in (
        parse,
        lambda v: join(v, "a"),
        lambda v: append_path("//h", v),
        lambda v: URL.replace(query=v),
    ):
        with pytest.raises(URLError):
            use(value)


@pytest.mark.parametrize("path", ["C:\\data", "c:/data", "file://C:\\data"])
def test_a_windows_path_is_refused_with_either_slash(path):
    with pytest.raises(URLError, match=r"Windows path|drive letter"):
        parse(path)


def test_a_url_is_a_value_but_no_sequence():
    assert {URL, copy.deepcopy(URL), pickle.loads(pickle.dumps(URL)), parse(URL)} == {URL}
    for misuse in (
        json.dumps,
        lambda url: "/a" in url,
        lambda url: url._replace,
        lambda url: setattr(url, "host", "x"),
    ):
        with pytest.raises((TypeError, AttributeError)):
            misuse(URL)


@given(
    data,
    data,
    st.lists(data.filter(lambda name: name not in ("", ".", ".."))),
    st.dictionaries(data, data),
    data,
)
def test_whatever_is_built_reads_back(username, password, segments, query, fragment):
    url = build(
        "redis",
        "db",
        username=username,
        password=password,
        segments=segments,
        query=query,
        fragment=fragment,
    )
    assert list(map(decode, (url.username, url.password, url.fragment))) == [
        username,
        password,
        fragment,
    ]
    assert (url.host, url.segments, dict(parse_query(url.query))) == ("db", tuple(segments), query)
    assert str(url).isascii()


@pytest.mark.parametrize(
    "fault",
    [
        {"host": "a/b"},
        {"host": "a@b"},
        {"host": "a:1"},
        {"host": ""},
        {"scheme": "a://"},
        {"port": "1/a"},
        {"port": -1},
        {"segments": "ab"},
        {"query": "a=1"},
    ],
)
def test_build_lets_no_part_reach_into_another(fault):
    with pytest.raises(URLError):
        build(**{"scheme": "https", "host": "h"} | fault)


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTP://u@Bücher.example:080/a", "http://xn--bcher-kva.example"),
        ("https://[0::1]:0", "https://[::1]:0"),
        ("s3://b/k", "s3://b"),
        ("//h", None),
        ("file://h/a", None),
        ("data:,a", None),
    ],
)
def test_origin(url, origin):
    assert parse(url).origin == origin


def test_a_query_keeps_its_repeats_when_it_is_built_again():
    query = parse_query("a=1&b&a=2")
    assert (len(query), dict(query), build_query(query)) == (2, {"a": "1", "b": ""}, "a=1&b=&a=2")
    with pytest.raises(KeyError):
        query["c"]
