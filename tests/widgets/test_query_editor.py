"""The query editor changes only what was edited."""

import pytest

from urlkit.widgets import QueryEditor, query_editor


def boxes(panel):
    return [(row.name.box.value, row.value.box.value) for row in panel.pairs.children]


@pytest.mark.parametrize(
    ("query", "half", "more", "result"),
    [
        ("?a=1&b=2", "value", "&", "?a=1%26&b=2"),
        ("a=x%0D%0Ay", "value", " z&", "a=x%0D%0Ay+z%26"),
        ("a=x%0Ay%20", "name", "b", "ab=x%0Ay%20"),
        ("a=%FF&b=2", "value", "c", "a=%FFc&b=2"),
        ("gift", "name", "s", "gifts"),
    ],
)
def test_an_edit_keeps_the_rest(query, half, more, result):
    panel = QueryEditor(query)
    box = getattr(panel.rows[0], half).box
    box.value = box.value.replace("\n", "").replace("\r", "") + more  # as a browser's box does
    assert panel.query.value == result


def test_one_undecodable_pair_hides_no_row():
    panel = QueryEditor("a=%FF&b=%41")
    assert boxes(panel) == [("a", "%FF"), ("b", "A")]
    assert panel.rows[0].value.box.description == "Value 1, as written"
    assert panel.shown.text().splitlines()[-1].split() == ["b=%41", "b", "A"]


def test_a_double_click_removes_one_pair(monkeypatch):
    panel = QueryEditor("?a=1&b=2&c=3")
    for now, left in [(10, "?b=2&c=3"), (10.2, "?b=2&c=3"), (11, "?c=3")]:
        monkeypatch.setattr(query_editor, "monotonic", lambda now=now: now)
        panel.rows[0].children[2].click()
        assert panel.query.value == left


def test_no_pair_is_added_without_a_row():
    panel = QueryEditor("a=1&" * 19)
    panel.add.click()
    panel.add.click()
    assert panel.query.value.count("=") == len(boxes(panel)) == 20


def test_a_box_never_shows_what_the_string_does_not_hold():
    panel = QueryEditor("q=%D6%D0", "gbk")
    panel.rows[0].value.box.value = "中😀"
    assert (panel.query.value, boxes(panel)) == ("q=%D6%D0", [("q", "中")])
    assert panel.shown.text().startswith("✗ gbk cannot write 😀 (U+1F600).")


def test_a_whole_url_gets_advice_for_the_box():
    assert "Query: This is a whole URL. Keep only" in QueryEditor("https://a/?b").shown.text()
