"""Mistakes that people report against URL libraries, each with its right value (model-written)."""

import pytest

from urlkit import (
    AllowList,
    URLError,
    append_path,
    build_query,
    decode,
    dedupe_key,
    encode,
    encode_url,
    extract_host,
    guess,
    join,
    normalize,
    parse,
    parse_query,
    relative,
    unique_links,
)


def test_a_bare_domain_is_expected_to_have_a_host():
    assert [parse("example.com/a").host, parse("example.com/a").path] == [None, "example.com/a"]


def test_host_port_without_slashes_reads_as_a_scheme():
    assert [parse("example.com:8080/a").scheme, guess("example.com:8080/a")] == [
        "example.com",
        "http://example.com:8080/a",
    ]


def test_a_raw_hash_in_a_password_ends_the_authority():
    with pytest.raises(URLError) as refusal:
        parse("redis://:s3cret#1@cache.example.com:6379/0")
    assert "%23" in str(refusal.value)
    assert "s3cret" not in str(refusal.value)


def test_raw_brackets_in_a_password():
    with pytest.raises(URLError) as refusal:
        parse("mysql://app:s3cret[x]@db.example.com/shop")
    assert "%5B" in str(refusal.value)
    assert "s3cret" not in str(refusal.value)


def test_a_connection_string_lists_several_hosts():
    with pytest.raises(URLError) as refusal:
        parse("postgresql://app@a.example.com:5432,b.example.com:5433/shop")
    assert "hosts" in str(refusal.value)


def test_a_hash_in_a_file_name_starts_the_fragment():
    assert [parse("s3://bucket/report#2.pdf").path, append_path("s3://bucket", "report#2.pdf")] == [
        "/report",
        "s3://bucket/report%232.pdf",
    ]


def test_the_path_loses_what_follows_semicolon():
    assert [
        parse("https://example.com/files/a;v2").path,
        parse("https://example.com/files/a;v2").params,
    ] == ["/files/a;v2", "v2"]


def test_a_bad_port_is_noticed_late():
    with pytest.raises(URLError) as refusal:
        parse("https://example.com:abc/")
    assert "port" in str(refusal.value)


def test_a_port_out_of_range():
    with pytest.raises(URLError) as refusal:
        parse("https://example.com:65536/")
    assert "port" in str(refusal.value)


def test_a_full_width_colon_typed_with_a_chinese_keyboard():
    with pytest.raises(URLError) as refusal:
        parse("https://example.com：8080/a")
    assert "full-width" in str(refusal.value)


def test_join_is_expected_to_append():
    assert [
        join("https://example.com/api/v1", "users"),
        append_path("https://example.com/api/v1", "users"),
    ] == ["https://example.com/api/users", "https://example.com/api/v1/users"]


def test_the_base_has_an_unusual_scheme():
    assert join("s3://bucket/dir/a.txt", "b.txt") == "s3://bucket/dir/b.txt"


def test_a_colon_in_the_first_segment():
    assert [
        join("https://example.com/v1/", "items:search"),
        relative("https://example.com/v1/", "https://example.com/v1/items:search"),
    ] == ["items:search", "./items:search"]


def test_an_empty_query_should_clear_the_bases():
    assert join("https://example.com/list?page=2", "?") == "https://example.com/list?"


def test_white_space_around_an_href():
    assert (
        join("https://example.com/news/", "\n  https://example.org/a  ") == "https://example.org/a"
    )


def test_a_base_with_no_scheme_but_a_host():
    assert join("//example.com/api/v1/", "/path/a") == "//example.com/path/a"


def test_a_base_with_neither_scheme_nor_host():
    with pytest.raises(URLError) as refusal:
        join("www.example.com/path", "page.html")
    assert "://" in str(refusal.value)


def test_an_href_written_with_backslashes():
    assert unique_links("https://example.com/a/b", ["\\img\\x.png"]) == [
        "https://example.com/img/x.png"
    ]


def test_one_malformed_href_costs_the_whole_page():
    assert unique_links(
        "https://example.com/",
        ["http://[your-site]/a", "mailto:a@example.org", "b", "/b#top", "b?utm_source=x"],
    ) == ["https://example.com/b"]


def test_lists_are_written_as_python_text():
    assert build_query({"room": ["a", "b"], "q": "a b", "page": 2}) == "room=a&room=b&q=a+b&page=2"


def test_a_plus_in_a_value_comes_back_as_a_space():
    assert [parse_query("t=ab+cd==").get("t"), build_query({"t": "ab+cd=="})] == [
        "ab cd==",
        "t=ab%2Bcd%3D%3D",
    ]


def test_none_is_sent_as_the_word_none():
    with pytest.raises(URLError) as refusal:
        build_query({"cursor": None})
    assert "cursor" in str(refusal.value)


def test_adding_a_parameter_loses_repeats():
    assert str(parse_query("tag=a&tag=b").set("page", "2")) == "tag=a&tag=b&page=2"


def test_parameters_after_hash_are_not_the_query():
    assert [
        parse("https://example.com/#/item?id=7").query,
        parse("https://example.com/#/item?id=7").fragment,
    ] == [None, "/item?id=7"]


def test_a_slash_in_an_identifier_splits_the_segment():
    assert encode("team/a b", "segment") == "team%2Fa%20b"


def test_quoting_a_whole_url_escapes_its_delimiters():
    assert (
        encode_url("https://example.com/文档?q=字&n=1")
        == "https://example.com/%E6%96%87%E6%A1%A3?q=%E5%AD%97&n=1"
    )


def test_decoding_before_splitting():
    assert decode(parse("https://example.com/files/a%231.pdf").path) == "/files/a#1.pdf"


def test_gbk_escapes_are_destroyed():
    assert [
        dedupe_key("https://example.com/s?q=%D6%D0%CE%C4"),
        parse_query("q=%D6%D0%CE%C4", encoding="gbk").get("q"),
    ] == ["https://example.com/s?q=%D6%D0%CE%C4", "中文"]


def test_gbk_escapes_are_read_as_utf_8():
    with pytest.raises(URLError) as refusal:
        parse_query("q=%D6%D0%CE%C4").get("q")
    assert "encoding" in str(refusal.value)


def test_a_pages_charset_applies_to_the_query_only():
    assert (
        encode_url("https://example.com/中?q=中", encoding="gbk")
        == "https://example.com/%E4%B8%AD?q=%D6%D0"
    )


def test_quote_plus_on_a_password():
    assert encode("p w@1", "userinfo") == "p%20w%401"


def test_splitting_an_ipv6_authority_at_a_colon():
    assert extract_host("https://[2001:db8::1]:8443/") == ("2001:db8::1", 8443)


def test_ipv6_without_brackets_one_reading():
    assert [
        extract_host("http://2001:db8::1428:57ab/"),
        extract_host("2001:db8:0:0:0:0:1428:57ab:443"),
    ] == [("2001:db8::1428:57ab", None), ("2001:db8:0:0:0:0:1428:57ab", 443)]


def test_ipv6_without_brackets_two_readings():
    with pytest.raises(URLError) as refusal:
        extract_host("http://2001:db8::1428:57ab:443/")
    assert "[2001:db8::1428:57ab]:443" in str(refusal.value)
    assert "[2001:db8::1428:57ab:443]" in str(refusal.value)


def test_ipv6_without_brackets_is_not_a_url():
    with pytest.raises(URLError) as refusal:
        parse("ssh://app@2001:db8::1:22")
    assert "bracket" in str(refusal.value)


def test_a_numeric_zone_id_is_decoded_twice():
    assert extract_host("http://[fe80::1%2531]:8080/") == ("fe80::1%31", 8080)


def test_a_case_sensitive_host_is_lower_cased():
    assert [
        parse("postgres://app@MyDB:5432/shop").host,
        parse("postgres://app@MyDB:5432/shop").hostname,
    ] == ["MyDB", "mydb"]


def test_idna_2003_sends_sharp_s_to_another_domain():
    assert normalize("https://faß.example/") == "https://xn--fa-hia.example/"


def test_lower_casing_the_whole_url():
    assert normalize("HTTPS://Example.COM/p/AbC") == "https://example.com/p/AbC"


def test_hash_routes_collapse_into_one_page():
    assert [
        dedupe_key("https://example.com/#/a"),
        dedupe_key("https://example.com/#/a", keep_fragment=True),
    ] == ["https://example.com/", "https://example.com/#/a"]


def test_two_spellings_of_one_ipv6_address():
    assert normalize("http://[2001:0DB8:0:0:0:0:0:1]/") == "http://[2001:db8::1]/"


def test_trailing_slashes_are_stripped():
    assert dedupe_key("https://example.com/docs/") != dedupe_key("https://example.com/docs")


def test_endswith_matches_a_longer_name():
    assert not AllowList(["shop.example"], subdomains=True).check("https://notshop.example/")


def test_the_netloc_is_compared_port_and_all():
    assert AllowList(["example.com"]).check("HTTPS://Example.com:8443/")


def test_a_browser_reads_another_host():
    assert not AllowList(["example.com"]).check("https://other.example\\@example.com/")


def test_a_raw_password_passes_for_a_port():
    with pytest.raises(URLError) as refusal:
        parse("redis://app:1234#s3cret@cache.example.com/0")
    assert "%23" in str(refusal.value)
    assert "s3cret" not in str(refusal.value)


def test_an_appended_segment_climbs_out_of_the_base():
    with pytest.raises(URLError) as refusal:
        append_path("https://example.com/users", "..", "admin")
    assert ".." in str(refusal.value)


def test_host_port_as_a_base():
    with pytest.raises(URLError) as refusal:
        join("example.com:8080/a/", "/b")
    assert "://" in str(refusal.value)


def test_an_underscore_in_a_host_is_refused():
    assert normalize("https://My_Host.example/") == "https://my_host.example/"


def test_links_on_a_gbk_page():
    assert unique_links("https://example.com/", ["s?q=中&ref=7"], encoding="gbk") == [
        "https://example.com/s?q=%D6%D0&ref=7"
    ]
