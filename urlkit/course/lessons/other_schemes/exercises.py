"""Exercises of 14_other_schemes."""

import posixpath
import re
from random import Random
from string import punctuation
from urllib.parse import quote, unquote, urlencode, urlsplit

from urlkit.course.cases.rules import Rule
from urlkit.course.exercise import Exercise, Hint

NAMES = ["tea", "Green Tea", "茶", "no#1", "50%", "a%20b", "c++", "a&b=c", "v1.2", "a;b", "s3"]


def s3_bucket_and_key(address: str) -> tuple[str, str]:
    if not re.match("s3://[^/]", address):
        raise ValueError("The address must start with s3:// and a bucket.")
    # Not urlsplit: it would cut the key short at a ? or a #.
    bucket, _, key = address.removeprefix("s3://").partition("/")
    return bucket, key


def some_s3_address(random: Random) -> str:
    return "s3://bucket/" + "/".join(random.choices([*NAMES, "why?"], k=random.randint(1, 3)))


def key_of(address: str) -> str:
    return s3_bucket_and_key(address)[1]


def with_key(address: str, key: str) -> tuple[str, str]:
    return s3_bucket_and_key(address)[0], key


S3_BUCKET_AND_KEY = Exercise(
    s3_bucket_and_key,
    task="""
    Return the tuple `(bucket, key)` for an address that starts with `s3://`.

    - The bucket runs from there to the next slash, or to the end.
    - The key is everything after that one slash, exactly as it is written.
    - If there is nothing after the bucket, the key is `""`.
    """,
    examples=["s3://bucket/invoices/#42.pdf", "s3://bucket"],
    generate=some_s3_address,
    rules=[
        Rule(
            "A plain address such as `s3://bucket/a` gives the bucket and the key, without the slash between them.",
            ["s3://bucket/a", "s3://logs«/tea»"],
            {
                "This keeps the slash in front of the key. It only separates the key from the bucket.": (
                    lambda address: with_key(address, "".join(address[5:].partition("/")[1:]))
                ),
            },
        ),
        Rule(
            "The bucket's spelling makes no difference, even if it has an `s`, a `3` or a dot.",
            [
                "s3://«s»hop/a",
                "s3://«3»d-models/a",
                "s3://bucket«.example»/a",
                "s3://bucket«-s3»/a",
            ],
            {
                'This loses the start of the bucket, as `lstrip("s3://")` does: it strips any of those characters. Use `removeprefix`.': (
                    lambda address: address.lstrip("s3:/").partition("/")[::2]
                ),
            },
        ),
        Rule(
            'If there is nothing after the bucket, the key is `""`.',
            ["s3://bucket«/a→»", "s3://logs/«a→»"],
        ),
        Rule(
            "After the first slash, every slash and dot belongs to the key, and so does any `s3://`.",
            [
                "s3://bucket/a«/b»",
                "s3://bucket/a«/b/c»",
                "s3://bucket/a«.txt»",
                "s3://bucket/a«/»",
                "s3://bucket/«/»a",
                "s3://bucket/a«//»b",
                "s3://bucket/a«/./»b",
                "s3://bucket/a«/../»b",
                "s3://bucket/a«/s3://»b",
            ],
            {
                "This drops a slash that starts the key. Only one slash is the separator.": (
                    lambda address: with_key(address, key_of(address).lstrip("/"))
                ),
                "This tidies the key as if it were a file's path, and so names another object.": (
                    lambda address: with_key(
                        address, key_of(address) and posixpath.normpath(key_of(address))
                    )
                ),
            },
        ),
        Rule(
            "A `?` or a `#` stays in the key, like any other character.",
            ["s3://bucket/a«#»b", "s3://bucket/a«?»b", "s3://bucket/a«?»", "s3://bucket/a«#»"],
            {
                "This cuts the key short at a `?` or a `#`, as `urlsplit` does.": (
                    lambda address: with_key(address, urlsplit(address).path[1:])
                ),
            },
        ),
        Rule(
            "Escapes, spaces and capitals in the key stay as written.",
            [
                *(
                    f"s3://bucket/a«{text}»b"
                    for text in ("%20", "+", " ", "茶", "B", ";", ":", "@")
                ),
                "s3://bucket/a« »",
            ],
            {
                "This decodes the key. Here `%20` is three characters of the name.": (
                    lambda address: s3_bucket_and_key(unquote(address))
                ),
            },
        ),
    ],
    hints=[
        Hint(
            "`urlsplit` looks for a query and a fragment, and a key has neither. Use string methods.",
            rules=[5, 6],
        ),
        Hint(
            "Take off `s3://` with `removeprefix`, and then cut at the first slash with `partition`.",
            rules=[1, 2, 3, 4],
        ),
    ],
    at_work="string methods, as here. No URL parser fits.",
)


def mailto_link(address: str, subject: str, body: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+", address):
        raise ValueError("This takes one plain address. Other characters could add recipients.")
    if "\r" in subject + body or "\n" in subject:
        raise ValueError("Only the body may have line breaks, each a line feed alone.")
    fields = {"subject": subject, "body": body.replace("\n", "\r\n")}
    return f"mailto:{address}?" + urlencode(fields, quote_via=quote)  # quote writes a space as %20


def written_as_a_form(address: str, subject: str, body: str) -> str:
    fields = {"subject": subject, "body": body}
    return f"mailto:{address}?" + urlencode(fields)


def some_message(random: Random) -> tuple[str, str, str]:
    return ANA, random.choice(NAMES), "\n".join(random.choices(NAMES, k=random.randint(1, 3)))


def in_each_field(*texts: str) -> list[tuple[str, str, str]]:
    """Cases that have each text in the subject, and then in the body."""
    marked = [f"a«{text}»b" for text in texts]
    return [*((ANA, each, "c") for each in marked), *((ANA, "c", each) for each in marked)]


ANA = "ana@example.com"

MAILTO_LINK = Exercise(
    mailto_link,
    task=r"""
    This should return a `mailto:` link, but it has two bugs.

    - The address comes as it is, then `subject` and then `body`, even if they are blank.
    - In those two values, escape everything but ASCII letters, digits and `-._~`.
    - Escapes are in UTF-8, with capital hexadecimal digits. A space is `%20`.
    - Each `"\n"` in the body is written `%0D%0A`.
    """,
    examples=[(ANA, "Green tea", "1+1"), (ANA, "Order", "Hello\nThanks")],
    generate=some_message,
    buggy=written_as_a_form,
    rules=[
        Rule(
            "The link has the address as it is, then the subject and then the body, even blank ones.",
            [
                (ANA, "a", "b"),
                ("«ana→Bo+tea»@example.org", "Order", "Thanks"),
                (ANA, "«a→»", "b"),
                (ANA, "a", "«b→»"),
            ],
        ),
        Rule(
            "A space is written `%20`.",
            [*in_each_field(" ", "  "), (ANA, "« »a« »", "« »b« »")],
            {
                "This writes a space as `+`, as a form does. A mail program may show that as a plus.": (
                    lambda *message: mailto_link(*message).replace("%20", "+")
                ),
            },
        ),
        Rule(
            "In the two values, each mark but `-._~` and all non-ASCII text is escaped once, in capitals.",
            in_each_field(*punctuation, "%20", "é", "茶"),
            {
                'This leaves `/` as it is, as `quote` does unless you pass `safe=""`.': (
                    lambda *message: mailto_link(*message).replace("%2F", "/")
                ),
            },
        ),
        Rule(
            "Each line break in the body is written `%0D%0A`.",
            [(ANA, "a", body) for body in ("b«\n»c", "b«\n\n»c«\n»d", "b«\n»", "«\n»b")],
            {
                r'This writes a line break as `%0A` alone. Replace `"\n"` with `"\r\n"` before you escape.': (
                    lambda *message: mailto_link(*message).replace("%0D", "")
                ),
                "This escapes a line break twice, so the reader sees `%0D%0A` in the message.": (
                    lambda *message: mailto_link(*message).replace("%0D%0A", "%250D%250A")
                ),
            },
        ),
    ],
    hints=[
        Hint(
            "`urlencode` writes what a form would. Which character does a form write in its own way?",
            rules=[2],
        ),
        Hint(
            r'Pass `quote_via=quote`, and import `quote`. Before that, replace each `"\n"` in the body with `"\r\n"`.',
            rules=[1, 2, 3, 4],
        ),
    ],
    at_work="urllib.parse.urlencode(fields, quote_via=quote), as here.",
)


def windows_path_of(url: str) -> str:
    # An escaped slash or a .. could lead to another folder.
    start = r"file:(/|///|//localhost/)[a-z]:/|file://(?!localhost/)\w[\w.-]*/"
    if not re.match(start, url, re.IGNORECASE) or re.search(
        r"(?i)%2f|%5c|%00|[\\\t\r\n]|/(\.|%2e){2}", url
    ):
        raise ValueError("This takes a file: URL with a drive or a server, and plain names.")
    parts = urlsplit(url)  # split first, and decode after
    path = unquote(parts.path, errors="strict").replace("/", "\\")
    if parts.netloc.lower() in ("", "localhost"):
        return path[1:]  # without the separator in front of the drive
    return "\\\\" + parts.netloc + path


def some_file_url(random: Random) -> str:
    start = random.choice(["file:///C:/", "file://localhost/E:/", "file://files.example/shop/"])
    return start + quote("/".join(random.choices(NAMES, k=random.randint(1, 3))))


def on_drive_and_share(*paths: str) -> list[str]:
    return [start + path for start in ("file:///C:/", "file://h.example/s/") for path in paths]


WINDOWS_PATH_OF = Exercise(
    windows_path_of,
    task="""
    Return the Windows path that a `file:` URL names, as a string with backslashes. (Python shows
    each backslash doubled.)

    - With no host (`file:/` or `file:///`), or the host `localhost`, the path starts with a drive.
    - Any other host is the server of a UNC path.
    - Decode escapes once, as UTF-8, and leave out any query or fragment.
    - Your function must work on any computer, so do not use `url2pathname` or `Path`.
    """,
    examples=["file:///C:/My%20Files/tea.txt", "file://files.example/shop/tea.txt"],
    generate=some_file_url,
    rules=[
        Rule(
            "With no host, the result starts with the drive, and has backslashes between its names.",
            ["file:///C:/a", "file:///D:/Shop/2024/Tea.txt", "file://«h.example/s→/C:»/a"],
            {
                "This keeps a separator in front of the drive. It belongs to the URL, not to the Windows path.": (
                    lambda url: ("" if urlsplit(url).netloc else "\\") + windows_path_of(url)
                ),
                "This leaves forward slashes in the result. Replace each with a backslash.": (
                    lambda url: windows_path_of(url).replace("\\", "/")
                ),
            },
        ),
        Rule(
            "Any host but `localhost` is the server of a UNC path, which starts with two backslashes.",
            [
                "file://«/C:→h.example/s»/a",
                "file://«/C:→192.0.2.7/s»/a/b",
                "file://«files→localhost».example/s/a",
                "file://«/C:→files.example/localhost»/a",
            ],
            {
                "This leaves out the server. It is the URL's host, so it is not in `path`.": (
                    lambda url: unquote(urlsplit(url).path)[1:].replace("/", "\\")
                ),
            },
        ),
        Rule(
            "`file:/`, `file:///` and `file://localhost/` all mean this computer.",
            ["file://«localhost»/C:/a", "file:«//→»/C:/a", "file://«localhost»/D:/localhost/b"],
            {
                "This takes `localhost` for a server. It means the same as no host.": (
                    lambda url: (
                        ("\\\\localhost\\" if urlsplit(url).netloc == "localhost" else "")
                        + windows_path_of(url)
                    )
                ),
            },
        ),
        Rule(
            "Escapes are decoded once, as UTF-8, and every other character of a name stays.",
            on_drive_and_share(
                *(f"a«{text}»b" for text in ("%20", "%E8%8C%B6", "%25", "%2520", "+", "%2B", ";"))
            ),
            {
                "This leaves the escapes in. Decode the path with `unquote`.": (
                    lambda url: windows_path_of(url.replace("%", "%25"))
                ),
                "This turns `+` into a space, as `unquote_plus` does. In a path, it is a plus.": (
                    lambda url: windows_path_of(url.replace("+", "%20"))
                ),
                "This turns `%2520` into a space, as decoding twice does.": (
                    lambda url: unquote(windows_path_of(url))
                ),
            },
        ),
        Rule(
            "A query or a fragment is left out, but an escaped `#` is part of a name.",
            on_drive_and_share("a«#page=2»", "a«?v=2»", "a«?v=2#b/c»", "a«%20→%23»b"),
            {
                "This cuts the name short at an escaped `#`. Split first, and decode after.": (
                    lambda url: windows_path_of(url.replace("%23", "#"))
                ),
                "This keeps the query or the fragment. Take the `path` from `urlsplit`.": (
                    lambda url: windows_path_of(url.replace("#", "%23").replace("?", "%3F"))
                ),
            },
        ),
    ],
    hints=[
        Hint(
            "Split the URL first. Its `netloc` says which of the two kinds of path you need.",
            rules=[2, 3, 5],
        ),
        Hint(
            r'Decode the path with `unquote`, and replace each `"/"` with `"\\"`, which is one backslash.',
            rules=[1, 4],
        ),
        Hint(
            "For a drive, drop the path's first character. For a server, put two backslashes and the host in front.",
            rules=[1, 2],
        ),
    ],
    at_work="pathlib's Path.from_uri(url), on Windows with Python 3.13 or later.",
)
