import pytest
from hypothesis import given

from tests.strategies import bases, urls
from urlkit.views.parsers import BROWSER, OTHERS, PYTHON, rfc
from urlkit.views.parsers.comparison import comparison
from urlkit.views.parsers.differences import agree, explain

PAGE = "https://example.com/a/b"


@pytest.mark.parametrize(
    ("parser", "base", "ref", "cause"),
    [
        (BROWSER, PAGE, "c\\d", "reads `\\` as `/`"),
        (BROWSER, PAGE, "https:c", "repeats the base's"),
        (BROWSER, PAGE, "///other.example/", "too many slashes"),
        (BROWSER, PAGE, "%2e%2e/c", "`%2e` as a dot"),
        (BROWSER, PAGE, "c d", "percent-encodes"),
        (BROWSER, PAGE, "//example.com:443/", "default or empty port"),
        (BROWSER, PAGE, "//faß.example/", "IDNA"),
        (BROWSER, PAGE, "//0xc0.0.2.1/", "as an IPv4 address"),
        (BROWSER, PAGE, "//192.0.2.256/", "this is not one"),
        (BROWSER, PAGE, "//[fe80::1%25eth0]/", "zone id"),
        (BROWSER, PAGE, "//a%20b/", "no host may have"),
        (BROWSER, PAGE, "//a{b/", "lets a host have"),
        (BROWSER, PAGE, "//u:[@example.com/", "escapes what is out of place"),
        (BROWSER, "mailto:a", "b", "only `#fragment`"),
        (BROWSER, "", "https:", "needs a host"),
        (BROWSER, "", "b", "no relative URLs"),
        (BROWSER, "", "C:\\a", "one-letter scheme"),
        (BROWSER, "localhost:80/a", "#b", "as a scheme"),
        (BROWSER, "file:///C:/a", "../..", "above the drive"),
        (PYTHON, "s3://bucket/a", "b", "uses_relative"),
        (PYTHON, "https://example.com/a//b/", "c", "empty segments"),
        (PYTHON, PAGE, "//example.com/a/../b", "leaves `.` and `..` alone"),
        (PYTHON, PAGE + "#f", "", "fragment and all"),
        (PYTHON, PAGE, "c ", "does not trim"),
        (PYTHON, PAGE, "//a b/", "without checking"),
        (PYTHON, PAGE, "//a\\@b/", "ordinary character"),
        (PYTHON, "", "https://", "needs a host"),
        (PYTHON, "example.com/a", "b", "needs no scheme in a base"),
        (PYTHON, "localhost:80/a", "b", "as a scheme"),
    ],
)
def test_a_difference_gets_its_own_cause_and_no_other(parser, base, ref, cause):
    reasons = explain(parser, base, ref)
    assert reasons.complete
    assert [cause in sentence for sentence in reasons.sentences] == [True]


@pytest.mark.parametrize(
    ("base", "ref", "cause"),
    [
        (f"{PAGE}?x=1#top", "?", "the base's survives"),
        (PAGE, "?", "drops a bare `?`"),
        (f"{PAGE}?x=1#top", "//", "no host after it"),
    ],
)
def test_an_empty_component_gets_its_cause_on_the_pythons_that_lose_it(base, ref, cause):
    differs = not agree(rfc(base, ref), PYTHON.read(base, ref))
    sentences, complete = explain(PYTHON, base, ref)
    assert complete
    assert cause in sentences[0] if differs else not sentences


def test_an_unknown_cause_is_admitted():
    reasons = explain(BROWSER, "", "xy:/a/..//b")
    assert not reasons.complete
    assert "does not know" in reasons.sentences[-1]


@given(bases | urls, urls)
def test_there_is_a_sentence_exactly_when_the_parsers_differ(base, ref):
    comparison(base, ref).html().encode()
    for parser in OTHERS:
        differs = not agree(rfc(base, ref), parser.read(base, ref))
        assert bool(explain(parser, base, ref).sentences) == differs
