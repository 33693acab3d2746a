import subprocess
import sys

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


@pytest.mark.parametrize(
    ("html", "hrefs"),
    [
        ("<textarea><a href=x></textarea><a href=y>", ["y"]),
        ("<title><a href=x></title><script>'<a href=x>'</script>", []),
        ("<template><base href=/t/><a href=x></template><a href=y>", ["y"]),
        ("<a href=x></a><map><area href=y></map><a href></a>", ["x", "y", ""]),
        ("<svg><base href=/s/ /><a href=x></a></svg>", ["x"]),
        ("<p><noscript><a href=x></a></noscript>", ["x"]),
        pytest.param("<div>" * 3000 + "<a href=x>", ["x"], id="deep"),
    ],
)
def test_only_what_html_makes_a_link_or_a_base_counts(html, hrefs):
    assert read_links(URL, html) == (URL, hrefs)


def test_the_first_widget_does_not_wait_for_the_html_parser():
    code = "import sys, urlkit.course, urlkit.widgets; sys.exit('justhtml' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
