"""Exercises of 02_authority."""

import re
from string import punctuation
from urllib.parse import quote, quote_plus, unquote, urlsplit

from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule, Twins
from urlkit.course.cases.stock import Stock
from urlkit.course.exercise import Exercise


def effective_port(url: str) -> int:
    parts = urlsplit(url)
    if parts.port is not None:  # not "if parts.port": 0 is a number too
        return parts.port
    return {"http": 80, "https": 443, "ftp": 21}[parts.scheme]


def port_or_80(url: str) -> int:
    return urlsplit(url).port or 80


def default_port(url: str) -> int:
    return effective_port(urlsplit(url).scheme + "://h")


def has_known_scheme(url: str) -> bool:
    return urlsplit(url).scheme in ("http", "https", "ftp")


# Both are http, where the starter's default is right, so only its two bugs' rules earn marks.
WITH_PORT = Stock("http://h:8443/a", allows=has_known_scheme)
WITHOUT_PORT = Stock("http://h/a", allows=has_known_scheme)

EFFECTIVE_PORT = Exercise(
    effective_port,
    task="""
    This should return the URL's port: the number that is written, anywhere from 0 to 65535, or
    else the default for its scheme, which is `http`, `https` or `ftp`. It has two bugs.
    """,
    examples=["https://example.com:8443/", "https://example.com/"],
    stock=[WITH_PORT],
    rules=[
        Rule(
            "When a port is written, the result is that number, as an `int`.",
            [
                "http://h:8443/",
                "http://h:9000/",
                "«http→https»://h:«8443→80»/",
                "«http→ftp»://h:«8443→80»/",
                WITH_PORT.having(f.PORT, f.SCHEME),
            ],
        ),
        Rule(
            "With no port written, the result is 80 for `http`, 443 for `https` and 21 for `ftp`.",
            ["https://h«:8443→»/", "ftp://h«:8443→»/", WITH_PORT.having(f.NO_PORT)],
            {
                "This takes the default to be 80, but the default depends on the scheme.": port_or_80,
                "This gives 80 for `ftp`, whose default is 21.": (
                    lambda url: effective_port(re.sub("(?i)^ftp:", "http:", url))
                ),
            },
        ),
        Rule(
            "A written 0 is a port like any other.",
            [
                "https://h:«8443→0»/",
                "ftp://h:«8443→0»/",
                "http://h:«8443→00»/",
                WITH_PORT.having(f.PORT_ZERO),
            ],
            {
                "This takes port 0 for no port. Test with `is None`.": (
                    lambda url: urlsplit(url).port or default_port(url)
                ),
            },
        ),
        Rule(
            "A scheme in capitals is the same scheme, with the same default.",
            ["«http→HTTP»://h/", "«https→HTTPS»://h/", "«ftp→Ftp»://h/"],
        ),
        Rule(
            "A colon with no number after it leaves the default in place.",
            ["http://h«:»/", "https://h«:»/", WITH_PORT.having(f.EMPTY_PORT)],
        ),
        Rule(
            "The userinfo, host, path, query and fragment make no difference, whatever is in them.",
            [
                "https://«u:21@»h/",
                "ftp://«[::1]→[::80]»/",
                "https://h/«a:0»",
                "http://«h→https.example»/",
                "http://«h→ftp.example»/",
                "https://«h→ftp.example»/",
                "http://h:8443«/→»?q",
                "http://h:8443«/→»#f",
                WITH_PORT.having(f.ANYTHING),
                WITHOUT_PORT.having(f.USER, f.HOST, f.FRAGMENT, f.URL_IN_QUERY),
                WITHOUT_PORT.having(f.NO_PATH, f.COLON_OR_AT_IN_PATH, f.HOST_IN_QUERY),
            ],
        ),
    ],
    hints=[
        "The default depends on `urlsplit(url).scheme`. A small dict will do.",
        "`x or y` gives `y` whenever `x` is falsy. Which port number is falsy?",
    ],
    buggy=port_or_80,
)


def host_as_written(url: str) -> str:
    # netloc keeps its case. The user goes first, since a password brings a colon of its own.
    return urlsplit(url).netloc.rpartition("@")[2].partition(":")[0]


def first_match_of_hostname(url: str) -> str:
    netloc, hostname = urlsplit(url).netloc, str(urlsplit(url).hostname)
    return netloc[netloc.lower().find(hostname) :][: len(hostname)]


def unlike(*hosts: str, case: str) -> list[Twins]:
    """Twins on other hosts. Without them, a constant would keep a rule about what to drop."""
    return [Twins(f"redis://{host}/0", case) for host in hosts]


# The scheme is http because urlkit refuses a connection string with an "@" after its authority.
NAMED_HOST = Stock("http://MyDB/a", allows=lambda url: "[" not in urlsplit(url).netloc)

HOST_AS_WRITTEN = Exercise(
    host_as_written,
    task="""
    Return the host with its capitals intact, and without user name, password or port. Hosts here
    are names or IPv4 addresses.
    """,
    examples=["mysql://app:s3cret@MyDB:3306/shop", "redis://Cache.example/0"],
    stock=[NAMED_HOST],
    rules=[
        Rule(
            "The result is the host, with its capitals intact.",
            ["redis://MyDB/0", "redis://Shop/0"],
            {
                "This lower-cases the host, as `.hostname` does. `.netloc` is as written.": (
                    lambda url: urlsplit(url).hostname
                ),
                "This fails when the authority is only a host. Userinfo and port are both optional.": (
                    lambda url: urlsplit(url).netloc.rsplit("@", 1)[1].partition(":")[0]
                ),
            },
        ),
        Rule(
            "The port goes, and so does its colon, even with no number after it.",
            [
                "redis://MyDB1«:1»/0",
                NAMED_HOST.having(f.PORT),
                *unlike("MyDB", "MyDB1", case="redis://Shop:6379/0"),
            ],
            {"This leaves the port on.": lambda url: urlsplit(url).netloc.rpartition("@")[2]},
        ),
        Rule(
            "The user name and the password go: the host follows the authority's last `@`.",
            [
                "redis://«u@»MyDB/0",
                "redis://«u:p@»MyDB/0",
                "redis://«u@»MyDB:1/0",
                "redis://«u:p@»MyDB:1/0",
                "redis://«@»MyDB:6379/0",
                "redis://ana:«p→»@MyDB/0",
                NAMED_HOST.having(f.USER),
                *unlike("MyDB", "other.example", case="redis://app:secret@Shop/0"),
            ],
            {
                "This forgets that a user name and password may come before the host.": (
                    lambda url: urlsplit(url).netloc.partition(":")[0]
                ),
                "This cuts at the first colon, which may be the one before the password.": (
                    lambda url: urlsplit(url).netloc.partition(":")[0].rpartition("@")[2]
                ),
                "This cuts at the authority's first `@`. Cut at its last.": (
                    lambda url: urlsplit(url).netloc.split("@", 1)[-1].partition(":")[0]
                ),
            },
        ),
        Rule(
            "Any name or IPv4 address comes back whole and as written, whatever its characters.",
            ["redis://My«_»DB/0", "redis://«MyDB→db»/0", NAMED_HOST.having(f.HOST)],
        ),
        Rule(
            "The host keeps its own capitals, even if its letters turn up elsewhere in the URL.",
            [
                "redis://«u→db»@DB/0",
                "redis://u:«p→db»@DB/0",
                "redis://«u→DB»@db/0",
                "«mysql→redis»://Redis/0",
                "redis://DB/«0→db»",
            ],
            {
                "This finds the host's letters in the userinfo. Take what follows the last `@`.": (
                    first_match_of_hostname
                ),
            },
        ),
        Rule(
            "The authority runs from the first `://` to the next `/`, `?` or `#`, or to the end.",
            [
                "redis://A«/0→»",
                "redis://A«/→»?q",
                "redis://A«/→»#f",
                "redis://u:p@A:1«/0→»",
                "http://u@A/?by=«b→b@c»",
                NAMED_HOST.having(f.ANYTHING),
            ],
            {
                "This ends the authority only at `/`. A `?` or a `#` ends it too.": (
                    lambda url: url.split("/")[2].rpartition("@")[2].partition(":")[0]
                ),
            },
        ),
    ],
    hints=[
        "`.hostname` is lower-cased, but `.netloc` is as written.",
        "Take what follows the last `@`, and then what comes before the `:`.",
    ],
)


def redis_url(user: str, password: str, host: str) -> str:
    # Without safe="", quote would leave "/" alone, and a "/" ends the authority.
    return f"redis://{quote(user, safe='')}:{quote(password, safe='')}@{host}/0"


def lower_case_escapes(user: str, password: str, host: str) -> str:
    return re.sub("%..", lambda escape: escape[0].lower(), redis_url(user, password, host))


def last_segment_as_password(url: str) -> tuple[str, str, str]:
    return "u", unquote(urlsplit(url).path.rpartition("/")[2]) or "a", "h"


PASSWORDS = Stock("http://h/a", case=last_segment_as_password)
AWKWARD_TEXTS = [*(f"a{mark}" for mark in punctuation + " \n"), "A1", "%41", "é", "茶"]

REDIS_URL = Exercise(
    redis_url,
    task="""
    Return `redis://USER:PASSWORD@HOST/0`. In the user name and the password, escape everything but
    ASCII letters, digits and `-._~`, as `%` and two upper-case hex digits for each UTF-8 byte. The
    password is never empty, and the host is a plain name or an IPv4 address.
    """,
    examples=[("app", "s3cret#1", "cache.example"), ("app", "plain", "192.0.2.7")],
    stock=[PASSWORDS],
    rules=[
        Rule(
            "The result is `redis://USER:PASSWORD@HOST/0`, with the host as given.",
            [
                ("u", "p", "h"),
                ("ana", "pw", "g"),
                ("u", "p", "«h→a-1.example»"),
                ("u", "p", "«h→192.0.2.7»"),
                ("u", "p", "«h→MyDB»"),
            ],
        ),
        Rule(
            "In the password, letters, digits and `-._~` stay, and any other ASCII character"
            " becomes `%` and two upper-case hex digits.",
            [
                *(("u", f"a«{mark}»b", "h") for mark in punctuation.replace("%", "") + " \t"),
                ("u", "«a→Az09»", "h"),
                ("u", "a#b«#»", "h"),
                ("u", "« »a", "h"),
                PASSWORDS.having(f.ANYTHING),
            ],
            {
                "This leaves `/` alone, as `quote` does without `safe=''`. A `/` ends the authority.": (
                    lambda user, password, host: f"redis://{quote(user)}:{quote(password)}@{host}/0"
                ),
                "This writes a space as `+`, as `quote_plus` does. Outside a query, that is a plus.": (
                    lambda u, password, host: (
                        f"redis://{quote_plus(u)}:{quote_plus(password)}@{host}/0"
                    )
                ),
                "This writes the hex digits in lower case.": lower_case_escapes,
            },
        ),
        Rule(
            "A `%` in the password becomes `%25`, even if it looks like the start of an escape.",
            [
                ("u", "a«#→%»", "h"),
                ("u", "«#→%»41", "h"),
                ("u", "«#→%»23", "h"),
                PASSWORDS.having(f.ESCAPED_PERCENT_IN_PATH),
            ],
            {
                "This takes `%41` for an escape. The password is raw text, so do not unquote it.": (
                    lambda user, password, host: redis_url(unquote(user), unquote(password), host)
                ),
            },
        ),
        Rule(
            "A character beyond ASCII, even a letter, becomes one escape for each UTF-8 byte.",
            [("u", "a«e\u0301»", "h"), PASSWORDS.having(f.UTF8_IN_PATH, f.RAW_UNICODE_IN_PATH)],
        ),
        Rule(
            "The user name is escaped in just the same way as the password.",
            [Twins(("u", text, "h"), (text, "p", "h")) for text in AWKWARD_TEXTS],
            {
                "This escapes the password but not the user name.": (
                    lambda user, password, host: (
                        f"redis://{user}:{quote(password, safe='')}@{host}/0"
                    )
                ),
            },
        ),
        Rule(
            "With an empty user name, the colon and the password are still written.",
            [("«u→»", "p", "h"), ("«u→»", "a#b", "h")],
        ),
    ],
    hints=[
        "`quote` from `urllib.parse` writes the escapes. Apply it to each field, not to the whole URL.",
        "By default `quote` leaves `/` alone. Pass `safe=''`.",
    ],
)


def mask_password(url: str) -> str:
    parts = urlsplit(url)
    if parts.password is None:
        return url
    # Rebuild only the authority: the same letters may turn up elsewhere in the URL.
    host_and_port = parts.netloc.rpartition("@")[2]
    return parts._replace(netloc=f"{parts.username}:***@{host_and_port}").geturl()


def with_host(url: str, host_and_port: str) -> str:
    """The masked URL, with other text after its userinfo."""
    parts = urlsplit(url)
    netloc = f"{parts.username}:***@{host_and_port}"
    return parts._replace(netloc=netloc).geturl() if parts.password else url


def port_always_written(url: str) -> str:
    parts = urlsplit(url)
    return with_host(
        url, parts.netloc.rpartition("@")[2].rstrip(":") + (":None" if parts.port is None else "")
    )


def is_fit_to_mask(url: str) -> bool:
    parts = urlsplit(url)
    has_empty_tail = url.partition("#")[0].endswith("?") or url.endswith("#")
    has_proper_password = parts.password != "" and parts.netloc.count("@") <= 1
    return url.startswith(parts.scheme) and has_proper_password and not has_empty_tail


# These are http for the same reason as NAMED_HOST.
WITH_PASSWORD = Stock("http://ana:pw@h:1/a", allows=is_fit_to_mask)
WITHOUT_PASSWORD = Stock("http://h:1/a", allows=is_fit_to_mask)

MASK_PASSWORD = Exercise(
    mask_password,
    task="""
    Hide a connection string's password: put `***` in its place, and change nothing else. A URL with
    no password comes back as it is. Passwords here are properly escaped (a colon need not be) and
    never empty, schemes are in lower case, and no URL has an empty query or fragment.
    """,
    examples=["mysql://app:s3cret@db.example:3306/shop", "redis://cache.example:6379/0"],
    stock=[WITH_PASSWORD],
    rules=[
        Rule(
            "The password gives way to `***`, and the rest of the URL is kept.",
            ["redis://u:pw@h:1/0", "mysql://ana:secret@g:2/a"],
            {
                "This writes a star for each character, which gives away the length. Write three.": (
                    lambda url: mask_password(url).replace(
                        "***", "*" * len(urlsplit(url).password or "")
                    )
                ),
            },
        ),
        Rule(
            "A URL with no password comes back as it is.",
            [
                "redis://«u:pw@→»h:1/0",
                "redis://u«:pw→»@h:1/0",
                "redis://u«:pw→»@h/0",
                "redis://«u:pw@→»H/0",
                "http://«u:pw@→»h:1/?by=u@b",
                "http://«u:pw@→»h:1?by=u@b",
                "http://«u:pw@→»h:1#u@b",
                "http://«u:pw@→»[::1]/",
                WITH_PASSWORD.having(f.NO_USER, f.ODD_USER),
                WITHOUT_PASSWORD.having(f.COLON_OR_AT_IN_PATH, f.URL_IN_QUERY, f.URL_IN_FRAGMENT),
            ],
        ),
        Rule(
            "The password is all that lies between the userinfo's first colon and its `@`.",
            [
                "redis://u:pw«:x»@h:1/0",
                "redis://u:pw«%40»@h:1/0",
                "redis://u:pw«+$(*»@h:1/0",
                "redis://u:«pw→Pw-9._~!»@h:1/0",
                "redis://u:«pw→8080»@h:1/0",
                WITH_PASSWORD.having(f.PASSWORD),
            ],
            {
                "This starts the password at the last colon before the `@`, so part of it leaks.": (
                    lambda url: re.sub("^([^/]*//[^/?#]*:)[^/?#]*@", r"\1***@", url)
                ),
            },
        ),
        Rule(
            "The password is hidden even when the user name is empty.",
            [
                "redis://«u→»:pw@h:1/0",
                "redis://«u→»:pw@h/0",
                WITH_PASSWORD.having(f.PASSWORD_WITHOUT_USER),
            ],
        ),
        Rule(
            "Text elsewhere in the URL stays, even if it matches the password or looks like one.",
            [
                "redis://u:«pw→u»@h:1/0",
                "redis://u:«pw→redis»@h:1/0",
                "redis://u:«pw→1»@h:1/0",
                "redis://u:pw@h:1/«0→pw»",
                "http://u:pw@h:1/?to=«a→u:pw@h:1»",
                WITH_PASSWORD.having(f.PASSWORD_SEEN_ELSEWHERE, f.URL_IN_QUERY, f.URL_IN_FRAGMENT),
            ],
            {
                "This replaces the password's letters wherever they occur, and so gives them away.": (
                    lambda url: url.replace(urlsplit(url).password or "\0", "***")
                ),
            },
        ),
        Rule(
            "The user name, host and port stay exactly as written, and a missing port stays missing.",
            [
                "redis://u:pw@h«:1→»/0",
                "redis://u:pw@«h→H»:1/0",
                "redis://u:pw@«h→[::1]»:1/0",
                "redis://«u→U»:pw@h:1/0",
                "redis://«u→a%40b»:pw@h:1/0",
                "redis://«u→a.b-c»:pw@h:1/0",
                WITH_PASSWORD.having(f.HOST, f.PORT),
            ],
            {
                "This lower-cases the host, as `.hostname` does. Keep the text after the `@`.": (
                    lambda url: with_host(url, urlsplit(url).netloc.rpartition("@")[2].lower())
                ),
                "This writes the port even when there is none. Keep the text after the `@`.": (
                    port_always_written
                ),
            },
        ),
        Rule(
            "The scheme, path, query and fragment make no difference, and stay exactly as written.",
            [
                "redis://u:pw@h:1«/→»?q",
                "redis://u:pw@h:1«/→»#f",
                "redis://u:pw@h«/0→»",
                "http://ana:pw@h:1/a«;»",
                WITH_PASSWORD.having(f.SCHEME, f.PATH, f.QUERY, f.FRAGMENT),
            ],
        ),
    ],
    hints=[
        "`urlsplit(url).password` is `None` when there is nothing to hide.",
        "Build a new netloc from the user name, `:***@`, and what follows the old netloc's last `@`.",
        "`parts._replace(netloc=...).geturl()` puts the URL back together.",
    ],
)
