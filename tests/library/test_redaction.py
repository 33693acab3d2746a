import json
import re
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import urlkit
from tests.strategies import glued, noise, one_of
from urlkit import URLError, redact
from urlkit.cli import main

SECRET = "zq7x"
PAGE = "https://example.com/a/b"
around = glued([*"/?#@:&=;!%.1a", "12", "%41"], 3)
passwords = st.tuples(around, st.just(SECRET), around).map("".join)
names = one_of("password", "access_token", "X-Amz-Signature", "apiKey", "user%5Bpass%5D", "sig")
plain = st.one_of(
    st.builds(
        "{}{}:{}@{}".format,
        one_of("https://", "redis://", "sftp://", "jdbc:mysql://", "//"),
        one_of("app", "", "ana@example.com"),
        passwords,
        one_of("db", "db.example:1/a", "[::1]/a?b#c", "a:1,b:2/", "example.com/@ana?to=a@b"),
    ),
    st.builds(
        f"{{}}{{}}={SECRET}{{}}".format,
        one_of(
            "https://h/a?", "https://h/?a=1&", "https://h/#", "https://h/a;", "/a#/b?", "x://h;"
        ),
        names,
        one_of("", "&b=2", "#top"),
    ),
    one_of(f"https://{SECRET}@h/", f"git+https://{SECRET}:@h/", f"HTTP://{SECRET}@h.example:1/@a"),
)
nested = st.builds(lambda url, safe: f"{PAGE}?next={quote(url, safe)}", plain, one_of("", "/"))
planted = plain | nested | nested.map(lambda url: f"/go?to={quote(url, '')}")


def everything_made_from(url):
    makers = [
        urlkit.split,
        urlkit.parse,
        lambda url: urlkit.parse(url).masked(),
        lambda url: urlkit.parse_query(url.partition("?")[2] if "@" not in url else url),
        lambda url: urlkit.parse_query("a", url),
        lambda url: [*(why := urlkit.explain_join(url, "c"))[1:], why],
        lambda url: [*(why := urlkit.explain_join(PAGE, url))[1:], why],
        lambda url: urlkit.sift_links(PAGE, [url, url]),
        urlkit.AllowList(["example.com", "h", "db"], schemes=["https", "sftp", "x"]).check,
    ]
    for make in makers:
        try:
            yield repr(make(url))
        except URLError as error:
            yield repr(error)
    for name in "guess extract_host normalize dedupe_key encode_url decode build_query".split():
        try:
            getattr(urlkit, name)(url)
        except URLError as error:
            yield repr(error)


@settings(max_examples=1500)
@given(planted)
def test_no_repr_or_error_shows_a_secret(url):
    logs = [
        url,
        f"GET {url} failed",
        json.dumps({"url": url}, separators=",:"),
        f"<a href='{url}'>",
    ]
    for shown in [*map(redact, logs), *everything_made_from(url)]:
        assert SECRET not in shown.lower()


@settings(max_examples=120, suppress_health_check=list(HealthCheck))
@given(planted)
def test_no_command_shows_a_secret(capsys, url):
    commands = [["parse", url], ["join", url, "c"], ["join", PAGE, url], ["parse", "a", url], [url]]
    for command in [*commands, *([*each, "--json"] for each in commands)]:
        try:
            main(command)
        except SystemExit as exit:
            print(exit)
    assert SECRET not in "".join(capsys.readouterr()).lower()


@pytest.mark.parametrize(
    "marked",
    [
        "https://example.com:8443/@alice?author=ana&keyword=tea&to=a@b.example",
        "http://localhost:3000/@alice and https://[::1]:1/@a, by ana@example.com",
        "redis://cache:6379 as ana@example.com, git@example.com:a/b, mailto:a@b, ssh://git@h:22/",
        "see (https://h/?token=«a1»), or <https://h/?a=1&amp;key=«b».> 100% done",
        '{"a":"https://h.example:1/x?sig=«a»","b":"me@x","c":"https:\\/\\/u:«p»@h"}',
        "x://u:«a b/c»@h x://u:«p@ss/w»@h.example/a?to=b@c DB=app:«pw»@db/shop",
        "https://h/a;jsessionid=«A1»/b?code=«c»#id_token=«d»&state=e",
        r'{"u":"/x?a=1\u0026token\u003d«t»","m":"\"https://h/?sig=«t»\" ok\napp:«p»@db"}',
        r"proxy=DOM\ana:«p»@h:80 ana@example.com:«p»@h:80 //«t»@h https://«t»:«x-oauth-basic»@h",
        "x:///?odbc=PWD%3D«p%3BUID%3Da» jdbc:db2://h/x:password=«{a;b}»;c=1 E=sb://h/;Key=«a/b=»",
        r"10:30:00|INFO|ana@example.com INFO:root:ana@example.com C:\Users\ana@corp",
        "http://127.0.0.1:8000/users/ana@example.com /a?token=«t»\x1b[0m /a?key=«t»，失败。",
        "jdbc:sqlserver://h;user=a;password=«a/b#c»;database=d",
        "https://h/?next=https%3A%2F%2Fu%3A«p%2540»%40h%2F%3Ftoken%3D«a»%26b%3D1&c=2",
    ],
)
def test_only_the_secrets_change(marked):
    assert redact(marked.replace("«", "").replace("»", "")) == re.sub("«.*?»", "***", marked)


@given(noise | st.text())
def test_it_never_raises_and_only_ever_replaces_a_stretch_with_stars(text):
    kept = map(re.escape, redact(text).split("***"))
    assert re.fullmatch(".+".join(kept), text, re.DOTALL)


def test_a_whole_urls_secrets_may_hold_spaces():
    assert urlkit.parse("x://u:12 34@h/?key=a b").masked() == "x://u:***@h/?key=***"
