from contextlib import suppress
from ipaddress import IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

import urlkit
from tests.strategies import urls
from urlkit import URLError, dedupe_key, encode_url, normalize, parse_query, split


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("2001:0db8::0001", "2001:db8::1"),  # RFC 5952 §4.1
        ("2001:db8:0:0:0:0:2:1", "2001:db8::2:1"),  # §4.2.1
        ("2001:db8::0:1", "2001:db8::1"),
        ("2001:db8::1:1:1:1:1", "2001:db8:0:1:1:1:1:1"),  # §4.2.2
        ("2001:0:0:1:0:0:0:1", "2001:0:0:1::1"),  # §4.2.3
        ("2001:db8:0:0:1:0:0:1", "2001:db8::1:0:0:1"),
        ("2001:DB8::AAAA", "2001:db8::aaaa"),  # §4.3
        ("0:0:0:0:0:ffff:c000:201", "::ffff:192.0.2.1"),  # §5
        ("0:0:0:0:0:0:0:0", "::"),
        ("FE80:0::1%25Eth0", "fe80::1%25Eth0"),
    ],
)
def test_rfc_5952(written, canonical):
    assert normalize(f"http://[{written}]:81") == f"http://[{canonical}]:81/"


@given(st.lists(st.sampled_from(["0", "0", "1", "a00"]), min_size=8, max_size=8).map(":".join))
def test_compression_agrees_with_ipaddress(address):
    assert normalize(f"//[{address}]") == f"//[{IPv6Address(address).compressed}]"


@given(urls, st.sampled_from([normalize, encode_url, dedupe_key]))
def test_respelling_is_idempotent_and_ascii(text, respell):
    try:
        once = respell(text)
    except URLError:
        return
    assert once.isascii()
    assert respell(once) == once


@given(urls, urls)
def test_nothing_but_urlerror_is_raised(a, b):
    calls = [(f, [a]) for f in (urlkit.parse, urlkit.guess, urlkit.extract_host, urlkit.decode)]
    calls += [(f, [a, b]) for f in (urlkit.explain_join, urlkit.relative, urlkit.append_path)]
    calls += [
        (urlkit.sift_links, [a, [b]]),
        (urlkit.AllowList, [[a]]),
        (urlkit.encode_url, [a, "gbk"]),
    ]
    calls += [(lambda: parse_query(a).set(b, b).pairs(), [])]
    for function, arguments in calls:
        with suppress(URLError):
            assert function(*arguments) is not None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("http://example.com:080?", "http://example.com/?"),
        ("https://example.com:80/a%2fb/%2E%2E/c//d", "https://example.com:80/c//d"),
        ("https://U%7e:P@example.com.:/?b=1&a=%2b+#", "https://U~:P@example.com./?b=1&a=%2B+#"),
        ("https://例え。example/", "https://xn--r8jz45g.example/"),
        ("https://%E4%BE%8B%E3%81%88.example/", "https://xn--r8jz45g.example/"),
        ("https://☃.example/100%", "https://xn--n3h.example/100%25"),
        ("https://my_host.bücher.example", "https://my_host.xn--bcher-kva.example/"),
        ("postgres://%2FRun%2Fpg/db", "postgres://%2FRun%2Fpg/db"),
        ("//xn--bcher-kva.bücher.example", "//xn--bcher-kva.xn--bcher-kva.example"),
        ("../a/./b", "../a/./b"),
        ("%61:b", "./a:b"),
        ("mailto:A@Example.com", "mailto:A@Example.com"),
    ],
)
def test_normalize(text, expected):
    assert normalize(text) == expected


def test_dedupe_key_keeps_what_may_choose_the_page():
    url = "https://example.com/?t=2&ref=a&gclid=1&UTM_Medium=x&t=1&&source=b"
    assert dedupe_key(url) == "https://example.com/?ref=a&source=b&t=2&t=1"


def test_a_gbk_octet_that_looks_like_a_delimiter_is_escaped():
    query = split(encode_url("/?q=丂乕", "gbk")).query
    assert query == "q=%81%40%81%5B"
    assert parse_query(query, "gbk").get("q") == "丂乕"
