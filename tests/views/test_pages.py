import pytest

from urlkit.views.pages import read_links

URL = "https://example.com/a/"


@pytest.mark.parametrize(
    "html",
    [
        '<base href="/b/"><a href="c?x&amp;timestamp=1">',
        "\ufeff<BASE HREF=/b/ >\r\n\r\n<A\r\nHREF='c?x&timestamp=1'>",
        '<base target=x><a name=top><a href="c?x&#38;timestamp=1" href="d"><base href="\\b\\">',
        '<![oops]><base href="/b/"><base href="/z/"><!-- <a href="d"> --><a href="c?x&timestamp=1">',
    ],
)
def test_a_page_reads_the_same_however_it_was_written(html):
    assert read_links(URL, html) == ("https://example.com/b/", ["c?x&timestamp=1"])


@pytest.mark.parametrize("href", ["//[oops", "javascript:x", "data:,x"])
def test_an_unusable_base_is_ignored(href):
    assert read_links(URL, f'<base href="{href}">')[0] == URL
