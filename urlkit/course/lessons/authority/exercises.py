"""Exercises of 02_authority."""

import re
from string import punctuation
from urllib.parse import quote, quote_plus, unquote, urlsplit

from urlkit import parse
from urlkit.course.cases import features as f
from urlkit.course.cases.rules import Rule, Twins
from urlkit.course.cases.stock import Stock
from urlkit.course.exercise import Exercise, Hint


def effective_port(url: str) -> int:
    # parse refuses a broken URL without quoting it. urlsplit's errors can quote a password.
    if not parse(url).host or parse(url).scheme not in ("http", "https", "ftp"):
        raise ValueError("This takes an http, https or ftp URL with a host.")
    parts, defaults = urlsplit(url), {"http": 80, "https": 443, "ftp": 21}
    if parts.port is not None:  # not "if parts.port": 0 is a number too
        return parts.port
    return defaults[parts.scheme]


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
    This should return the URL's port, but it has two bugs.

    - If a number is written, anywhere from 0 to 65535, that is the port.
    - Otherwise it is the scheme's default: 80 for `http`, 443 for `https` and 21 for `ftp`.
    - The scheme may be in capitals.
    """,
    examples=["https://example.com:8443/", "https://example.com/"],
    stock=[WITH_PORT],
    rules=[
        Rule(
            "A written port from 1 to 65535 is the result, as an `int`.",
            [
                "http://h:8443/",
                "http://h«:9000»/",
                "«http→https»://h:«8443→80»/",
                "«http→ftp»://h:«8443→80»/",
                WITH_PORT.having(f.SCHEME, f.WELL_KNOWN_PORT, f.PORT_LIKE_A_DEFAULT),
                WITH_PORT.having(f.HIGHEST_PORT, f.PORT_WITH_LEADING_ZERO),
            ],
        ),
        Rule(
            "With no port written, the result is 80 for `http`, 443 for `https` and 21 for `ftp`, in capitals or not.",
            [
                *(f"{name}://h«:8443→»/" for name in ("http", "https", "ftp")),
                *(f"«{name.lower()}→{name}»://h/" for name in ("HTTP", "HTTPS", "Ftp")),
            ],
            {
                "This takes the default to be 80, but the default depends on the scheme.": port_or_80,
                "This gives 80 for `ftp`, whose default is 21.": (
                    lambda url: effective_port(re.sub("(?i)^ftp:", "http:", url))
                ),
                "This gives 80 for a scheme with capitals. `.scheme` is always in lower case.": (
                    lambda url: effective_port(re.sub("^[a-z]*[A-Z][A-Za-z]*:", "http:", url))
                ),
            },
        ),
        Rule(
            "A written 0 is a port like any other.",
            [
                "https://h:«8443→0»/",
                "ftp://h:«8443→0»/",
                "http://h:«8443→00»/",
                "http://h:«8443→1»/",  # or else a constant 0 would keep this rule
                WITH_PORT.having(f.PORT_ZERO),
            ],
            {
                "This takes port 0 for no port. Test with `is None`.": (
                    lambda url: urlsplit(url).port or default_port(url)
                ),
            },
        ),
        Rule(
            "A colon with no number after it is the same as no port.",
            ["http://h«:»/", "http://h«:»"],
        ),
        Rule(
            "The userinfo, host, path, query and fragment make no difference, whatever is in them.",
            [
                "http://«u:21@»h/",
                "http://h/«a:0»",
                "http://«h→https.example»/",
                "http://«h→ftp.example»/",
                "http://h:8443«/→»?q",
                "http://h:8443«/→»#f",
                WITH_PORT.having(f.USER, f.HOST, f.PATH, f.QUERY, f.FRAGMENT),
                WITHOUT_PORT.having(f.USER, f.HOST, f.FRAGMENT, f.URL_IN_QUERY),
                WITHOUT_PORT.having(f.NO_PATH, f.COLON_OR_AT_IN_PATH, f.HOST_IN_QUERY),
            ],
        ),
    ],
    hints=[
        Hint("The default depends on `urlsplit(url).scheme`. A small dict will do.", rules=[2]),
        Hint("`x or y` gives `y` whenever `x` is falsy. Which port number is falsy?", rules=[3]),
    ],
    at_work="urlkit.parse(url).effective_port",
    buggy=port_or_80,
)


def host_as_written(url: str) -> str:
    if not parse(url).host or "[" in urlsplit(url).netloc:
        raise ValueError("This takes a URL whose host is a name or an IPv4 address.")
    # netloc keeps its case. The user goes first, since a password brings a colon of its own.
    return urlsplit(url).netloc.rpartition("@")[2].partition(":")[0]


def first_match_of_hostname(url: str) -> str:
    netloc, hostname = urlsplit(url).netloc, str(urlsplit(url).hostname)
    return netloc[netloc.lower().find(hostname) :][: len(hostname)]


# The scheme is http because urlkit refuses a connection string with an "@" after its authority.
NAMED_HOST = Stock("http://db/a", allows=lambda url: "[" not in urlsplit(url).netloc)

HOST_AS_WRITTEN = Exercise(
    host_as_written,
    task="""
    Return the URL's host as it is written, with its capitals intact.

    - Leave out any user name and password. They end at the authority's last `@`.
    - Leave out any port, and its colon.
    - The host is a name or an IPv4 address.
    """,
    examples=["mysql://app:s3cret@MyDB:3306/shop", "redis://Cache.example/0"],
    stock=[NAMED_HOST],
    rules=[
        Rule(
            "When the authority is only a lower-case host, the result is that host.",
            ["redis://db/0", "redis://shop/0", NAMED_HOST.having(f.NO_USER, f.NO_PORT)],
            {
                "This raises an error when there is no `@`. The userinfo is optional.": (
                    lambda url: urlsplit(url).netloc.rsplit("@", 1)[1].partition(":")[0]
                ),
            },
        ),
        Rule(
            "The host keeps its own capitals, even if its letters turn up elsewhere in the URL.",
            [
                "redis://«db→MyDB»/0",
                "redis://«u→db»@DB/0",
                "redis://u:«p→db»@DB/0",
                "redis://«u→DB»@db/0",
                "«mysql→redis»://Redis/0",
                "redis://DB/«0→db»",
                NAMED_HOST.having(f.HOST_IN_CAPITALS, f.SUBDOMAIN_IN_CAPITALS),
            ],
            {
                "This lower-cases the host, as `.hostname` does. `.netloc` is as written.": (
                    lambda url: urlsplit(url).hostname
                ),
                "This finds the host's letters in the userinfo. Take what follows the last `@`.": (
                    first_match_of_hostname
                ),
            },
        ),
        Rule(
            "The port goes, and so does its colon, even with no number after it.",
            ["redis://db1«:1»/0", NAMED_HOST.having(f.PORT)],
            {"This leaves the port on.": lambda url: urlsplit(url).netloc.rpartition("@")[2]},
        ),
        Rule(
            "The user name and the password go: the host follows the authority's last `@`.",
            [
                "redis://«u@»db/0",
                "redis://«u:p@»shop/0",
                "redis://«u@»db:1/0",
                "redis://«u:p@»db:1/0",
                "redis://«@»db/0",
                "redis://ana:«p→»@db/0",
                NAMED_HOST.having(f.USER),
            ],
            {
                "This keeps the user name, which comes before the host.": (
                    lambda url: urlsplit(url).netloc.partition(":")[0]
                ),
                "When there is a password, this returns the user name. Cut at `@` before `:`.": (
                    lambda url: urlsplit(url).netloc.partition(":")[0].rpartition("@")[2]
                ),
                "This cuts at the authority's first `@`. Cut at its last.": (
                    lambda url: urlsplit(url).netloc.split("@", 1)[-1].partition(":")[0]
                ),
            },
        ),
        Rule(
            "A name or an IPv4 address comes back whole, with all its dots, digits, `-` and `_`.",
            ["redis://my«_»db/0", NAMED_HOST.having(f.HOST)],
        ),
        Rule(
            "The authority runs from the first `://` to the next `/`, `?` or `#`, or to the end.",
            [
                "redis://db«/0→»",
                "redis://db«/→»?q",
                "redis://db«/→»#f",
                "http://db/?by=b«@c»",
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
        Hint("`.hostname` is lower-cased, but `.netloc` is as written.", rules=[1, 2, 5, 6]),
        Hint(
            "Take what follows the last `@`, and then what comes before the `:`.", rules=[1, 3, 4]
        ),
    ],
    at_work="urlkit.parse(url).host",
)


def redis_url(user: str, password: str, host: str) -> str:
    if not re.fullmatch(r"[\w.-]+", host):
        raise ValueError("The host must be a name or an IPv4 address.")
    # Without safe="", quote would leave "/" alone, and a "/" ends the authority.
    return f"redis://{quote(user, safe='')}:{quote(password, safe='')}@{host}/0"


def lower_case_escapes(user: str, password: str, host: str) -> str:
    return re.sub("%..", lambda escape: escape[0].lower(), redis_url(user, password, host))


def last_segment_as_password(url: str) -> tuple[str, str, str]:
    return "u", unquote(urlsplit(url).path.rpartition("/")[2]) or "a", "h"


PASSWORDS = Stock("http://h/a", case=last_segment_as_password)
MARKS = punctuation + " \t\n\x7f"
BEYOND_ASCII = ["é", "e\u0301", "²", "茶", "🍵"]
AWKWARD_TEXTS = [*(f"a{mark}" for mark in MARKS), "Az09", "%41", *BEYOND_ASCII]

REDIS_URL = Exercise(
    redis_url,
    task="""
    Return the connection string `redis://USER:PASSWORD@HOST/0`.

    - In the user name and the password, escape everything but ASCII letters, digits and `-._~`.
    - An escape is `%` and two upper-case hex digits, one escape for each UTF-8 byte.
    - The user name may be empty.
    - The host stays as given.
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
            {
                "This leaves out the final `/0`.": (
                    lambda user, password, host: redis_url(user, password, host)[:-2]
                ),
                "This escapes the URL's own `:` and `@`. Escape each field, not the whole URL.": (
                    lambda user, password, host: quote(f"redis://{user}:{password}@{host}/0")
                ),
            },
        ),
        Rule(
            "In the password, letters, digits and `-._~` stay, and any other ASCII character"
            " but `%` becomes an escape in upper case.",
            [
                *(("u", f"a«{mark}»b", "h") for mark in MARKS.replace("%", "")),
                ("u", "«a→Az09»", "h"),
                ("u", "a#b«#»", "h"),
                ("u", "« »a", "h"),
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
            [("u", "a«#→%»", "h"), *(("u", f"«#→%»{n}", "h") for n in (41, 23, 25))],
            {
                "This takes `%41` for an escape. The password is raw text, so do not unquote it.": (
                    lambda user, password, host: redis_url(unquote(user), unquote(password), host)
                ),
            },
        ),
        Rule(
            "In the password, a character beyond ASCII becomes one escape for each UTF-8 byte.",
            [("u", f"a«:→{text}»", "h") for text in BEYOND_ASCII],
        ),
        Rule(
            "The user name is escaped by all of those rules too.",
            [Twins(("u", text, "h"), (text, "p", "h")) for text in AWKWARD_TEXTS],
            {
                "This leaves the user name unescaped.": (
                    lambda user, password, host: (
                        f"redis://{user}:{quote(password, safe='')}@{host}/0"
                    )
                ),
            },
        ),
        Rule(
            "With an empty user name, the colon and the password are still written.",
            [("«u→»", "p", "h"), ("«u→»", "pw", "g")],
        ),
    ],
    hints=[
        Hint(
            "`quote` from `urllib.parse` writes the escapes. Apply it to each field, not to the whole URL.",
            rules=[1, 2, 3, 4, 5],
        ),
        Hint("By default `quote` leaves `/` alone. Pass `safe=''`.", rules=[2, 5]),
    ],
    at_work='urlkit.build("redis", host, username=user, password=password, segments=[0])',
)


def mask_password(url: str) -> str:
    if not parse(url).host or not url.isprintable():
        raise ValueError("This takes a URL with // and a host.")
    if url.count("@") > urlsplit(url).netloc.count("@") or re.search(
        r"(?i)(pass\w*|pwd)(=|%3D)", url
    ):
        raise ValueError(
            "This may have a password outside its authority, or one that is not escaped."
        )
    parts = urlsplit(url)
    if parts.password is None:
        return url
    # Change only the authority: the same letters may turn up elsewhere in the URL.
    host_and_port = parts.netloc.rpartition("@")[2]
    return url.replace(parts.netloc, f"{parts.username}:***@{host_and_port}", 1)


def rebuilt(url: str, port: str) -> str:
    """The masked URL, with `hostname` and then `port`, in which {} is the number."""
    parts = urlsplit(url)
    netloc = f"{parts.username}:***@{parts.hostname}{port.format(parts.port)}"
    return parts._replace(netloc=netloc).geturl() if parts.password else url


def is_fit_to_mask(url: str) -> bool:
    parts = urlsplit(url)
    has_empty_tail = url.partition("#")[0].endswith("?") or url.endswith("#")
    has_proper_password = parts.password != "" and parts.netloc.count("@") <= 1
    return url.startswith(parts.scheme) and has_proper_password and not has_empty_tail


def may_hold_another_password(url: str) -> bool:
    return url.count("@") > urlsplit(url).netloc.count("@")


# These are http for the same reason as NAMED_HOST.
WITH_PASSWORD = Stock(
    "http://ana:pw@h:1/a", allows=is_fit_to_mask, may_refuse=may_hold_another_password
)
WITHOUT_PASSWORD = Stock(
    "http://h:1/a", allows=is_fit_to_mask, may_refuse=may_hold_another_password
)

MASK_PASSWORD = Exercise(
    mask_password,
    task="""
    Hide a connection string's password: put `***` in its place, and change nothing else.

    - A URL with no password comes back as it is.
    - The user name may be empty, and the password may have a colon in it.
    """,
    examples=["mysql://app:s3cret@db.example:3306/shop", "redis://cache.example:6379/0"],
    stock=[WITH_PASSWORD],
    rules=[
        Rule(
            "In a plain URL, the password gives way to `***`.",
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
                "http://«u:pw@→»[::1]/",
                WITH_PASSWORD.having(f.NO_USER, f.ODD_USER),
                WITHOUT_PASSWORD.having(f.COLON_OR_AT_IN_PATH),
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
            ["redis://«u→»:pw@h:1/0", WITH_PASSWORD.having(f.PASSWORD_WITHOUT_USER)],
        ),
        Rule(
            "Text elsewhere stays as it is, even if it matches the password.",
            [
                "redis://u:«pw→u»@h:1/0",
                "redis://u:«pw→redis»@h:1/0",
                "redis://u:«pw→1»@h:1/0",
                "redis://u:pw@h:1/«0→pw»",
                WITH_PASSWORD.having(f.PASSWORD_SEEN_ELSEWHERE),
            ],
            {
                "This replaces the password's letters wherever they occur, and so gives them away.": (
                    lambda url: url.replace(urlsplit(url).password or "\0", "***")
                ),
            },
        ),
        Rule(
            "The user name, the host and the port stay as written.",
            [
                "redis://u:pw@h«:1→»/0",
                "redis://u:pw@h«:1»/0",
                "redis://u:pw@«h→H»:1/0",
                "redis://u:pw@«h→[::1]»:1/0",
                "redis://«u→U»:pw@h:1/0",
                "redis://«u→a%40b»:pw@h:1/0",
                "redis://«u→a.b-c»:pw@h:1/0",
                WITH_PASSWORD.having(f.HOST, f.PORT),
            ],
            {
                "This lower-cases the host and drops its brackets, as `.hostname` does. Keep the text after the `@`.": (
                    lambda url: rebuilt(url, ":{}" if urlsplit(url).port else "")
                ),
                "This writes `:None` when there is no port. Keep the text after the `@`.": (
                    lambda url: rebuilt(url, ":{}")
                ),
                "This drops the port. Keep the text after the `@`.": lambda url: rebuilt(url, ""),
            },
        ),
        Rule(
            "The scheme, the path, the query and the fragment stay as written.",
            [
                "redis://u:pw@h:1«/→»?q",
                "redis://u:pw@h:1«/→»#f",
                "redis://u:pw@h:1«/0→»",
                "http://ana:pw@h:1/a«;»",
                WITH_PASSWORD.having(f.SCHEME, f.PATH, f.QUERY, f.FRAGMENT),
            ],
        ),
    ],
    hints=[
        Hint("`urlsplit(url).password` is `None` when there is nothing to hide.", rules=[2]),
        Hint(
            "Build a new netloc from the user name, `:***@`, and what follows the old netloc's last `@`.",
            rules=[1, 3, 4, 6],
        ),
        Hint(
            "`url.replace(old_netloc, new_netloc, 1)` changes only the authority.", rules=[1, 5, 7]
        ),
    ],
    at_work="urlkit.redact(url), which hides more. Best of all, log only the host.",
)
