import itertools
import re

import pytest
import uritools
from hypothesis import assume, given

from tests.strategies import bases, references
from urlkit import URLError, append_path, explain_join, join, relative, split

RFC_BASE = "http://a/b/c/d;p?q"
# RFC 3986 §5.4.1 and §5.4.2: a reference, then its target.
RFC_WORDS = """
    g:h g:h   g http://a/b/c/g   ./g http://a/b/c/g   g/ http://a/b/c/g/   /g http://a/g
    //g http://g   ?y http://a/b/c/d;p?y   g?y http://a/b/c/g?y   #s http://a/b/c/d;p?q#s
    g#s http://a/b/c/g#s   g?y#s http://a/b/c/g?y#s   ;x http://a/b/c/;x   g;x http://a/b/c/g;x
    g;x?y#s http://a/b/c/g;x?y#s   . http://a/b/c/   ./ http://a/b/c/   .. http://a/b/
    ../ http://a/b/   ../g http://a/b/g   ../.. http://a/   ../../ http://a/   ../../g http://a/g
    ../../../g http://a/g   ../../../../g http://a/g   /./g http://a/g   /../g http://a/g
    g. http://a/b/c/g.   .g http://a/b/c/.g   g.. http://a/b/c/g..   ..g http://a/b/c/..g
    ./../g http://a/b/g   ./g/. http://a/b/c/g/   g/./h http://a/b/c/g/h   g/../h http://a/b/c/h
    g;x=1/./y http://a/b/c/g;x=1/y   g;x=1/../y http://a/b/c/y   g?y/./x http://a/b/c/g?y/./x
    g?y/../x http://a/b/c/g?y/../x   g#s/./x http://a/b/c/g#s/./x   g#s/../x http://a/b/c/g#s/../x
    http:g http:g
""".split()
RFC_EXAMPLES = dict(zip(RFC_WORDS[::2], RFC_WORDS[1::2], strict=True)) | {"": RFC_BASE}


def test_all_42_examples_of_the_rfc():
    assert len(RFC_EXAMPLES) == 42
    assert {ref: join(RFC_BASE, ref) for ref in RFC_EXAMPLES} == RFC_EXAMPLES


def buffer_algorithm(rest):
    """§5.2.4 the slow way, with the two string buffers that the RFC describes."""
    out = ""
    while rest:
        if rest.startswith(("../", "./")):
            rest = rest.partition("/")[2]
        elif rest.startswith("/./") or rest == "/.":
            rest = "/" + rest[3:]
        elif rest.startswith("/../") or rest == "/..":
            rest, out = "/" + rest[4:], out.rpartition("/")[0]
        elif rest in (".", ".."):
            rest = ""
        else:
            segment = re.match("/?[^/]*", rest)[0]
            rest, out = rest[len(segment) :], out + segment
    return out


def pseudocode(b, r):
    if r.scheme is not None:
        return r._replace(path=buffer_algorithm(r.path))
    if r.authority is not None:
        return r._replace(scheme=b.scheme, path=buffer_algorithm(r.path))
    if r.path == "":
        return b._replace(query=b.query if r.query is None else r.query, fragment=r.fragment)
    folder = "/" if b.authority is not None and not b.path else b.path[: b.path.rfind("/") + 1]
    path = r.path if r.path.startswith("/") else folder + r.path
    return b._replace(path=buffer_algorithm(path), query=r.query, fragment=r.fragment)


@given(bases, references)
def test_join_agrees_with_the_pseudocode(base, ref):
    expected = pseudocode(split(base), split(ref))
    if expected.authority is None and expected.path.startswith("//"):
        expected = expected._replace(path="/." + expected.path)
    assert split(join(base, ref)) == expected


@given(bases, references)
def test_join_agrees_with_uritools_where_there_is_an_authority(base, ref):
    result = join(base, ref)
    assume(split(result).authority is not None)
    assert result == uritools.urijoin(base, ref, strict=True)


@given(bases, references)
def test_the_explanation_is_true(base, ref):
    why = explain_join(base, ref)
    result = split(why.result)
    assert why.result == join(base, ref)
    for name in ("scheme", "authority", "query", "fragment"):
        side = {"base": why.base, "reference": why.reference, None: None}[why.sources[name]]
        assert getattr(result, name) == getattr(side, name, None)
    output = ""
    for step in (step for step in why.steps if step.section != "5.2.3"):
        assert output.endswith(step.removed)
        output = output.removesuffix(step.removed) + step.added
    assert why.sources["path"] == "base" or result.path in (output, "/." + output)


def test_a_path_never_turns_into_a_host():
    assert join("s:/a", "..//other.example") == "s:/.//other.example"
    assert append_path("/.//", "other.example") == "/.//other.example"


@pytest.mark.parametrize("base", ["", "/a/b", "localhost:8080", "192.0.2.1:80/a", "db:5432?x"])
def test_a_base_without_a_host_is_refused_with_the_fix(base):
    with pytest.raises(URLError, match="https://"):
        join(base, "a")


def test_a_telephone_number_is_not_a_port():
    assert join("tel:5550100", "#x") == "tel:5550100#x"


@given(bases, references)
def test_relative_inverts_join(base, ref):
    target = join(base, ref)
    back = relative(base, target)
    assert join(base, back) == target
    assert len(back) <= len(ref)


@pytest.mark.parametrize(
    "base", ["x://a", "x://a/a/a/a?a", "x://a//a/", "x://a/a/..", "x:a/a", "x:/..//a/"]
)
def test_relative_is_shortest_by_exhaustive_search(base):
    for length in range(6):
        for letters in itertools.product("a/.?:", repeat=length):
            assert len(relative(base, join(base, "".join(letters)))) <= length


@pytest.mark.parametrize("target", ["https://example.com/a/../b", "/b"])
def test_relative_refuses_a_target_that_no_join_gives(target):
    with pytest.raises(URLError, match="No reference"):
        relative("https://example.com/", target)


@pytest.mark.parametrize(
    ("segments", "path"),
    [
        ((), "/a/"),
        (("../x",), "/a/..%2Fx"),
        (("%2e%2e",), "/a/%252e%252e"),
        ((" b\n", 0), "/a/%20b%0A/0"),
    ],
)
def test_appended_segments_are_data(segments, path):
    assert append_path("https://example.com/a/?q#f", *segments) == f"https://example.com{path}?q#f"


@pytest.mark.parametrize("segment", [".", "..", None, True, ["a"]])
def test_append_path_refuses(segment):
    with pytest.raises(URLError):
        append_path("https://example.com/", segment)
