import json
import re
import subprocess
import sys

import pytest

URLKIT = [sys.executable, "-m", "urlkit"]
LINES = b"\xef\xbb\xbfHTTP://u:pw@Example.com:80/a/../b?token=1\r\n\r\nhttp://[x?key=2\n\xff\nhttp://h/\x1b"


def run(*arguments, given=LINES):
    return subprocess.run([*URLKIT, *arguments], input=given, capture_output=True)


@pytest.mark.parametrize(
    ("command", "first", "last"),
    [
        (["normalize"], b"http://u:***@example.com/b?token=***", b"http://h/"),
        (["dedupe", "--show-secrets"], b"http://u:pw@example.com/b?token=1", b"http://h/"),
        (["join", "s3://b/", "-"], b"HTTP://u:***@Example.com:80/b?token=***", b"http://h/"),
        (["parse", "-"], b"http\texample.com\t80\t/a/../b\ttoken=***\t", b"http\th\t\t/\t\t"),
    ],
)
def test_a_bad_line_costs_only_itself(command, first, last):
    done = run(*command)
    lines = done.stdout.splitlines()
    assert (lines[0], lines[-1], done.returncode) == (first, last, 1)
    assert re.search(rb"line 3, 'http://\[x\?key=.*': Brackets", done.stderr)


def test_json_lines_name_a_refused_input():
    rows = [json.loads(line) for line in run("parse", "-", "--json").stdout.splitlines()]
    assert (len(rows), rows[0]["password"], rows[1]["input"]) == (4, "***", "http://[x?key=***")


def test_redact_changes_no_other_byte():
    assert run("redact").stdout == LINES.replace(b"pw", b"***").replace(b"=1", b"=***").replace(
        b"=2", b"=***"
    )


def test_join_computes_on_the_real_text():
    done = run("join", "https://example.com/a/", "b:c/../x@2.png", "./10:30/../y@2x.png", "--json")
    assert json.loads(done.stdout)[1]["result"] == "https://example.com/a/y@2x.png"


def test_a_password_that_spills_is_refused_rather_than_half_hidden():
    done = run("normalize", given=b"https://app:1/s3cret@db/")
    assert (done.stdout, b"s3cret" in done.stderr, b"--show-secrets" in done.stderr) == (
        b"",
        False,
        True,
    )


def test_dedupe_resolves_against_a_base():
    done = run("dedupe", "--base", "https://h/", given=b"a?gclid=1\n/a#b\nc")
    assert done.stdout == b"https://h/a\nhttps://h/c\n"


def test_a_line_comes_out_before_the_next_goes_in_and_a_closed_pipe_is_quiet():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*URLKIT, "normalize"], bufsize=0, **pipes) as process:
        process.stdin.write(b"HTTP://h\n")
        assert process.stdout.readline() == b"http://h/\n"
        process.stdout.close()
        process.stdin.write(b"http://h\n")
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_version():
    assert run("--version").stdout.startswith(b"urlkit 0.")


def test_a_lone_return_ends_a_line_and_utf_16_is_refused():
    assert run("normalize", given=b"//a\r//b\r\n").stdout == b"//a\n//b\n"
    done = run("redact", given="//u:pw@h".encode("utf-16"))
    assert (done.stdout, b"UTF-16" in done.stderr) == (b"", True)


def test_a_result_that_hiding_would_falsify_is_refused():
    command = ["join", "https://a.example:8443/", "logo@2x.png"]
    assert (run(*command).stdout, run(*command, "--show-secrets").returncode) == (b"", 0)
