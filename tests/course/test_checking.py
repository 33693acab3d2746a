import pytest

from urlkit.course.catalog import built_in
from urlkit.course.cells import starter_cell
from urlkit.course.checker import watchdog
from urlkit.course.work import store

RIGHT = "def without_fragment(url):\n    return url.split('#')[0]\ncheck(without_fragment)"


def attempt(*body):
    return "def without_fragment(url):\n    " + "\n    ".join(body) + "\ncheck(without_fragment)"


def test_a_failure_shows_the_simplest_case_the_difference_and_the_misconception(run):
    shown = run(attempt("return url[: url.find('#')]"))
    assert "Call: without_fragment('http://a.example/?q')" in shown
    assert "Expected: 'http://a.example/?«q»'" in shown
    assert "`find` then returns -1".replace("`", "") in shown


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (attempt("print(url.split('#')[0])"), "Use return, not print"),
        (attempt("return urll"), "NameError: name 'urll' is not defined at return urll"),
        (attempt("raise SystemExit"), "SystemExit"),
        (attempt("return without_fragment(url)"), "RecursionError"),
        (attempt("return input()"), "called input()"),
        (attempt("return (c for c in url)"), "returned a generator"),
        (attempt("return [url]"), "of type str, not list"),
        (attempt("import pytest", "return url"), "uses pytest"),
        ("def without_fragment(): return 1\ncheck(without_fragment)", "cannot be called like that"),
        (
            "def without_fragmnet(url): pass\ncheck(without_fragmnet)",
            "Did you mean without_fragment?",
        ),
        ("hint()", "Say which exercise"),
        (
            "from urllib.parse import urljoin\ndef unique_absolute(base, links):\n"
            "    return list(dict.fromkeys(urljoin(base, x) for x in links))[::-1]\ncheck(unique_absolute)",
            "wrong order",
        ),
        ("check('without_fragment')", "Pass the function itself"),
    ],
)
def test_slips_get_a_helpful_message(run, cell, words):
    assert words in run(cell)


@pytest.mark.parametrize("has_signals", [True, False], ids=["desktop", "browser"])
@pytest.mark.parametrize(
    "loop",
    [
        ["while True: pass"],
        ["while True: print('x' * 1000)"],
        ["while True: url += url"],
        ["while True:", "    try: url.index('!')", "    except: continue"],
        [
            "while True:",
            "    try:",
            "        while True: pass",
            "    except BaseException: pass",
        ],
    ],
)
def test_an_endless_loop_is_stopped_and_the_kernel_lives_on(run, monkeypatch, loop, has_signals):
    monkeypatch.setattr(watchdog, "SECONDS", 0.3)
    if not has_signals:
        monkeypatch.delattr(watchdog.signal, "setitimer", raising=False)
    assert "endless loop" in run(attempt(*loop))
    assert "✓" in run(RIGHT)


@pytest.mark.skipif(not hasattr(watchdog.signal, "setitimer"), reason="needs signals")
def test_a_sleep_is_stopped(run, monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS", 0.1)
    assert "was stopped" in run(attempt("import time", "time.sleep(60)"))


@pytest.mark.parametrize(
    "cells",
    [
        ["without_fragment = lambda u: u.split('#')[0]\ncheck(without_fragment)"],
        ["from urllib.parse import *", attempt("print(url)", "return urldefrag(url).url")],
        ["import functools", "@functools.cache\n" + RIGHT],
        ["%%time\n" + RIGHT],
    ],
)
def test_a_right_answer_passes_however_it_is_written(run, cells):
    assert "✓ without_fragment passes" in run(*cells)
    assert "without_fragment" in store.load().solved["exercise", "without_fragment"].text


@pytest.mark.parametrize(
    "setup",
    [
        "from urlkit.dots import remove_dot_segments as tidy",
        "import urlkit as u\ndef tidy(p): return u.join('x://h', p)[5:]",
        "from urlkit.dots import *\ntidy = lambda p: merge and p",
        "tidy = __import__('urlkit').dots.remove_dot_segments",
    ],
)
def test_calling_a_library_does_not_pass_when_the_task_is_the_algorithm(run, setup):
    shown = run(
        setup, "def remove_dot_segments(path): return tidy(path)\ncheck(remove_dot_segments)"
    )
    assert "write the algorithm yourself" in shown


def test_an_import_that_the_answer_does_not_use_is_not_held_against_it(run):
    worked = built_in()["remove_dot_segments"].worked_answer
    assert "✓" in run(
        "import urlkit\npath = kept = urlkit.split('a')", worked + "\ncheck(remove_dot_segments)"
    )


def test_starters_record_nothing_and_show_the_saved_answer(run):
    for exercise in built_in().values():
        assert "is not started" in run(starter_cell(exercise))
    assert not store.load().records
    assert "url.split('#')[0]" in run(RIGHT, starter_cell(built_in()["without_fragment"]))


def test_hints_come_one_at_a_time_and_then_the_solution(run):
    assert "Hint 2" not in run("hint('query_of')")
    assert "solution(query_of)" in run("hint('query_of')")
    assert built_in()["query_of"].worked_answer in run("solution('query_of')")


def test_on_binder_every_check_reminds_the_learner_to_save(run, monkeypatch):
    assert "Binder" not in run(attempt("return url"))
    monkeypatch.setenv("BINDER_REPO_URL", "https://example.com/course")
    assert "Save my work" in run(attempt("return url"))
    assert "One file holds" in run(RIGHT)
