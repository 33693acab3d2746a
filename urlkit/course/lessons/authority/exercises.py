"""Exercises of 02_authority."""

import re
from random import Random
from urllib.parse import quote, quote_plus, urlsplit

from urlkit.course.exercise import Exercise
from urlkit.course.lessons import samples


def effective_port(url: str) -> int:
    parts = urlsplit(url)
    if parts.port is not None:  # not "if parts.port": 0 is a number too
        return parts.port
    return {"http": 80, "https": 443, "ftp": 21}[parts.scheme]


def port_or_80(url: str) -> int:
    return urlsplit(url).port or 80


EFFECTIVE_PORT = Exercise(
    effective_port,
    task="""
    This should return the URL's port: the number that is written, anywhere from 0 to 65535, or
    else the default for its scheme, which is `http`, `https` or `ftp`. It has two bugs.
    """,
    examples=["https://example.com:8443/", "https://example.com/"],
    cases=["ftp://a.example", "http://a.example", "https://a.example:0", "http://u:21@a.example"],
    generate=lambda r: (
        f"{r.choice(['http', 'https', 'ftp'])}://{samples.host(r)}"
        f"{samples.maybe(r, f':{samples.port(r)}')}{samples.path(r)}"
    ),
    hints=[
        "The default depends on `urlsplit(url).scheme`. A small dict will do.",
        "`x or y` gives `y` whenever `x` is falsy. Which port number is falsy?",
    ],
    mistakes={
        "This takes the default to be 80, but the default depends on the scheme.": port_or_80,
        "This takes port 0 for no port. Test with `is None`.": (
            lambda url: urlsplit(url).port or effective_port(url.replace(":0", ""))
        ),
        "This knows no default for `ftp`, which is 21.": (
            lambda url: effective_port(url.replace("ftp:", "http:"))
        ),
    },
    buggy=port_or_80,
)


def host_as_written(url: str) -> str:
    # netloc keeps its case. The user goes first, since a password brings a colon of its own.
    return urlsplit(url).netloc.rpartition("@")[2].partition(":")[0]


def connection(random: Random) -> str:
    user = random.choice(["", "app@", "app:s3cret@", ":s3cret@", "app:app@", "app:a:b@"])
    host = random.choice(["MyDB", "Cache-1.example", "db.example", "192.0.2.7"])
    scheme, port = (
        random.choice(["redis", "mysql"]),
        samples.maybe(random, f":{samples.port(random)}"),
    )
    return f"{scheme}://{user}{host}{port}/{samples.word(random)}"


HOST_AS_WRITTEN = Exercise(
    host_as_written,
    task="""
    Return the host with its capitals intact, and without user name, password or port. Hosts here
    are names or IPv4 addresses.
    """,
    examples=["mysql://app:s3cret@MyDB:3306/shop", "redis://Cache.example/0"],
    cases=["redis://A:1", "redis://u@A", "redis://u:p@A", "redis://db:p@DB", "redis://A/?by=u@b"],
    generate=connection,
    hints=[
        "`.hostname` is lower-cased, but `.netloc` is as written.",
        "Take what follows the last `@`, and then what comes before the `:`.",
    ],
    mistakes={
        "`.hostname` lower-cases the host. Start from `.netloc`.": lambda url: (
            urlsplit(url).hostname
        ),
        "This cuts at the first colon, which may be the one before the password.": (
            lambda url: urlsplit(url).netloc.partition(":")[0].rpartition("@")[2]
        ),
        "This forgets that a user name and password may come before the host.": (
            lambda url: urlsplit(url).netloc.partition(":")[0]
        ),
        "This leaves the port on.": lambda url: urlsplit(url).netloc.rpartition("@")[2],
    },
)


def redis_url(user: str, password: str, host: str) -> str:
    # Without safe="", quote would leave "/" alone, and a "/" ends the authority.
    return f"redis://{quote(user, safe='')}:{quote(password, safe='')}@{host}/0"


REDIS_URL = Exercise(
    redis_url,
    task="""
    Return `redis://USER:PASSWORD@HOST/0`. In the user name and the password, escape everything but
    ASCII letters, digits and `-._~`, as `%` and two upper-case hex digits for each UTF-8 byte. The
    password is never empty, and the host is a plain name or an IPv4 address.
    """,
    examples=[("app", "s3cret#1", "cache.example"), ("app", "plain", "192.0.2.7")],
    cases=[("u", "a/b", "h"), ("u", "a b", "h"), ("u@x", "p", "h"), ("u", "%41", "h")],
    generate=lambda r: (r.choice(["app", "ana@example.com"]), samples.phrase(r), samples.host(r)),
    hints=[
        "`quote` from `urllib.parse` writes the escapes. Apply it to each field, not to the whole URL.",
        "By default `quote` leaves `/` alone. Pass `safe=''`.",
    ],
    mistakes={
        "`quote` leaves `/` alone unless you pass `safe=''`, and a `/` ends the authority.": (
            lambda user, password, host: f"redis://{quote(user)}:{quote(password)}@{host}/0"
        ),
        "`quote_plus` writes a space as `+`, but outside a query a `+` is only a plus.": (
            lambda u, password, host: f"redis://{quote_plus(u)}:{quote_plus(password)}@{host}/0"
        ),
        "This escapes the password but not the user name.": (
            lambda user, password, host: f"redis://{user}:{quote(password, safe='')}@{host}/0"
        ),
    },
)


def mask_password(url: str) -> str:
    parts = urlsplit(url)
    if parts.password is None:
        return url
    # Rebuild only the authority: the same letters may turn up elsewhere in the URL.
    host_and_port = parts.netloc.rpartition("@")[2]
    return parts._replace(netloc=f"{parts.username}:***@{host_and_port}").geturl()


def rebuilt_from_hostname(url: str) -> str:
    parts = urlsplit(url)
    host = host_as_written(url)
    return mask_password(url).replace(host, host.lower()) if parts.password else url


MASK_PASSWORD = Exercise(
    mask_password,
    task="""
    Make a connection string fit for a log: put `***` in place of the password, and change nothing
    else. A URL with no password comes back as it is. Passwords here are properly escaped and
    never empty, schemes are in lower case, and no URL has an empty query or fragment.
    """,
    examples=["mysql://app:s3cret@db.example:3306/shop", "redis://cache.example:6379/0"],
    cases=[
        "redis://u:u@h",
        "redis://:p@H:1",
        "redis://u@h:1",
        "redis://h:1/?by=u@b",
        "redis://u:a:b@h",
    ],
    generate=connection,
    hints=[
        "`urlsplit(url).password` is `None` when there is nothing to hide.",
        "Build a new netloc from the user name, `:***@`, and what follows the old netloc's last `@`.",
        "`parts._replace(netloc=...).geturl()` puts the URL back together.",
    ],
    mistakes={
        "This replaces the password's letters wherever they occur, and so gives them away.": (
            lambda url: url.replace(urlsplit(url).password or "\0", "***")
        ),
        "This rebuilds the URL from `.hostname`, which lower-cases the host.": rebuilt_from_hostname,
        "This writes the port even when there is none. Keep the text after the `@` as it is.": (
            lambda url: re.sub(r"(\*@[^:/]+)(/|$)", r"\1:None\2", mask_password(url))
        ),
        "This takes the last colon before an `@` for the password's start. Let `urlsplit` find it.": (
            lambda url: re.sub(":(?!//)[^:@]*@", ":***@", url)
        ),
    },
)
