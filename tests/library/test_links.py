import ada_url
import pytest
from hypothesis import given

from tests.strategies import PIECES, glued, one_of
from urlkit import AllowList, URLError, sift_links, unique_links

HOSTS = ["example.com", "192.0.2.1", "[2001:db8::1]", "xn--fa-hia.example"]
around = glued(PIECES, 2)


@given(
    one_of("https://", "HTTP://", "https:", "https:/\\", " ht\ntp://"),
    around,
    one_of(*HOSTS),
    around,
)
def test_whatever_passes_a_browser_sends_to_an_allowed_host(start, before, host, after):
    url = start + before + host + after
    if AllowList(HOSTS, subdomains=True).check(url):
        # A browser replaces a lone surrogate before it parses.
        seen = ada_url.URL(url.replace("\ud800", "\ufffd")).hostname.removesuffix(".")
        assert seen in HOSTS or seen.endswith((".example.com", ".xn--fa-hia.example"))


@pytest.mark.parametrize(
    "url",
    [
        "https://EXAMPLE.com./",
        "http://ex%61mple.com",
        "https://Faß.example",
        "http://[2001:DB8:0::1]",
    ],
)
def test_other_spellings_of_a_listed_host_pass(url):
    assert AllowList(["Example.com.", "faß.example", "2001:db8::1"]).check(url)


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("https://example.com.other.example/", "not on the list"),
        ("https://example.com@other.example/", "not on the list"),
        ("https://a.example.com/", "not on the list"),
        ("https://example.com../", "empty label"),
        ("java\nscript://example.com/%0Aalert(1)", "javascript:"),
        ("https://xn--a。example.com/", "not a valid domain name"),
        ("//example.com", "no scheme"),
        ("https:example.com", "no host"),
        ("http://0300.0.2.1/", "IPv4"),
        ("http://3221225985/", "IPv4"),
        ("https://example.com:8443/", "port"),
        (None, "NoneType"),
    ],
)
def test_refusals_have_a_reason(url, reason):
    verdict = AllowList(HOSTS, ports=[80, 443]).check(url)
    assert not verdict
    assert reason in verdict.reason


def test_a_reason_never_shows_part_of_a_password():
    assert "s3cret" not in AllowList(HOSTS).check("https://app:p@s3cret/x@example.com/").reason


@pytest.mark.parametrize(
    "hosts", ["example.com", None, ["*.example.com"], ["https://example.com"], ["a:80"], [""]]
)
def test_a_list_that_would_not_do_what_it_seems_to_is_refused(hosts):
    with pytest.raises(URLError):
        AllowList(hosts)


def test_sifting_accounts_for_every_link():
    hrefs = ["p?b=1&a=2&gclid=x", "/d/p?a=2&b=1#x", None, "/\\other.example", "tel:1", "\\e?q=\\"]
    links = sift_links("https://example.com/d/", iter(hrefs), AllowList(["example.com"]))
    assert [link[:3] for link in links] == [
        (hrefs[0], "https://example.com/d/p?b=1&a=2", "kept"),
        (hrefs[1], "https://example.com/d/p?a=2&b=1", "duplicate"),
        (None, None, "invalid"),
        (hrefs[3], "https://other.example", "refused"),
        (hrefs[4], "tel:1", "refused"),
        (hrefs[5], "https://example.com/e?q=%5C", "kept"),
    ]


def test_hash_routes_can_be_kept():
    links = unique_links("https://example.com/", ["#/a", "#/b", "#/a"], keep_fragment=True)
    assert links == ["https://example.com/#/a", "https://example.com/#/b"]


def test_a_single_string_is_not_a_list_of_links():
    with pytest.raises(URLError, match="list"):
        unique_links("https://example.com/", "abc")
