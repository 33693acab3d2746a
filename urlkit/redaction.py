"""Keep the secrets in URLs out of reprs, logs and terminals. In doubt, it hides."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from urllib.parse import unquote

from urlkit.schemes import HOSTLESS_SCHEMES
from urlkit.values import as_text

Span = tuple[int, int]

MAX_NESTING = 4  # URLs encoded inside URLs. Anything deeper is hidden whole.
# After a colon that no port follows, only a password can make a URL, so it goes on to an "@".
WORD = re.compile(
    r"""(?: // [^\s/?#:@\[]*+ : (?!\d+\W|\s) (?: (?!://) [^\n@] )*+ @
          | (?! ["'>] (?![^\s,;:)\]}>]) | </      # Otherwise it ends at a closing mark or tag,
              | \\["nrt] | [\x00-\x1f，。]        # at JSON's \" or \n, at a control code,
            ) \S                                  # or at white space.
        )++""",
    re.VERBOSE,
)
AUTHORITY = re.compile(r"(?i)(https?:|wss?:|^)?(?:\\?/){2}([^/?#]*+)")  # JSON may write / as \/
WITHOUT_SCHEME = re.compile(
    r"""(?: [\w.-]++ = )? ["'(<]?               # perhaps DATABASE= or a quotation mark,
        ( ([^:/?#"']*+) : )                     # a user name and a colon,
        (?! ["'] | \\?/\\?/ | [^@/]*+ // )      # and no sign of JSON or of a scheme's //""",
    re.VERBOSE,
)
NO_USER_NAME = re.compile(r"(?:localhost|\d+\.\d+\.\d+\.\d+):\d{1,5}[/?#]")
SURELY_A_HOST = re.compile(r"(?:[\w-]++(?:\.[\w-]++)++|localhost|\[[^\]/]*+\])(?::\d{1,5})?[/?]")
QUERY_VALUE = re.compile(r"\?[^=?]*+=")
PARAMETER = re.compile(r"(?<=([?&;#=:]))([^=?&;#/:]++)=")
SECRET_NAME = re.compile(
    r"""passw|passphrase|passcode|pwd|secret|token|signature|credential|authoriz|session|sessid
      | jwt|bearer|hmac|assertion|verifier|keys?\b|pass\b|saml
      | \b(?:sig|pw|auth|sid|otp|pin|ticket)\b | ^code$""",
    re.VERBOSE,
)
ESCAPED_DELIMITER = re.compile(r"(?i)(?:%(?:25)*+|\\u00|\\x)(?:23|26|3B|3D|3F|40)")
UNIT = re.compile(r"(?s)(?:%|\\u00|\\x)[0-7][0-9A-Fa-f]|.")  # an escape, or else a character
NO_PASSWORDS = ("", "x-oauth-basic")  # with these, the user name is the secret


def redact(text: str) -> str:
    """Any text, with *** for the secrets in its URLs and nothing else changed.

    >>> redact("GET https://app:s3/cret@api.example/x?page=2&api_key=k3y (failed)")
    'GET https://app:***@api.example/x?page=2&api_key=*** (failed)'
    """
    text = as_text(text)
    return WORD.sub(redact_word, text) if may_hold_secrets(text) else text


def redact_word(word: re.Match[str]) -> str:
    url = word[0].rstrip(".,;:)]}")  # punctuation belongs to the sentence
    return redact_url(url, is_whole=False) + word[0][len(url) :]


def redact_url(url: str, is_whole: bool = True) -> str:
    """Redact one URL, spaces and all, or else one word of running text."""
    if not may_hold_secrets(url):
        return url
    pieces, shown_from = [], 0
    for start, end in sorted([*without_scheme(url, is_whole), *secrets_in(url, MAX_NESTING)]):
        if start < end:
            pieces += [url[shown_from:start], "***"] if start >= shown_from else []
            shown_from = max(shown_from, end)
    return "".join(pieces) + url[shown_from:]


def may_hold_secrets(text: str) -> bool:
    return "=" in text or "@" in text or "%" in text or "\\" in text


def secrets_in(url: str, nesting: int) -> Iterator[Span]:
    if "@" in url:
        yield from in_userinfo(url)
    yield from in_parameters(url)
    if "%" in url or "\\" in url:
        yield from in_encoded_urls(url, nesting)


def in_userinfo(url: str) -> Iterator[Span]:
    """A password, or a web URL's lone user name, which is how tokens are given to Git."""
    position, last_at = 0, url.rfind("@")
    while (found := AUTHORITY.search(url, position)) and (start := found.start(2)) <= last_at:
        if ":" in found[2].partition("[")[0] and not NO_USER_NAME.match(url, start):
            end, position = end_of_userinfo(url, start, last_at)
        else:
            end, position = url.rfind("@", start, found.end()), found.end()
        if end > start:
            name, _, password = url[start:end].partition(":")
            if password:
                yield end - len(password), end
            if found[1] is not None:
                yield (
                    start,
                    start + len(name if password in NO_PASSWORDS else name.rpartition("@")[0]),
                )


def without_scheme(url: str, is_whole: bool) -> Iterator[Span]:
    """A password as in app:s3cret@db. In a log, 10:30:00|ana@h and C:\\ana@h have none."""
    found = WITHOUT_SCHEME.match(url) if "@" in url else None
    if found and found[2].lower() not in HOSTLESS_SCHEMES and not NO_USER_NAME.match(url):
        start, (end, _) = found.end(), end_of_userinfo(url, found.start(1), url.rfind("@"))
        if is_whole or (":" not in url[start:end] and not url.startswith("\\", start)):
            yield start, end


def end_of_userinfo(url: str, start: int, last_at: int) -> tuple[int, int]:
    """Where the userinfo ends, and where to search on from.

    A raw password may hold any delimiter, so it reaches to the last "@". Only after what is surely
    a host may an "@" start a segment (/@alice) or lie in a query's value (?to=a@b).
    """
    value = QUERY_VALUE.search(url, start)
    at = stop = value.end() if value else len(url)
    while (at := url.rfind("@", start, at)) > 0 and url[at - 1] == "/":
        pass
    is_sure = (at < 0 or ":" in url[start:at]) and SURELY_A_HOST.match(url, max(at + 1, start))
    return (at, stop) if is_sure else (last_at, last_at)


def in_parameters(url: str) -> Iterator[Span]:
    """The values of parameters whose names say that they are secret."""
    position, authority = 0, AUTHORITY.search(url)
    path_at = url.find("/", authority.end() if authority else 0)
    query_at = len(re.split("[?#]", url, maxsplit=1)[0])
    is_settings = url.startswith("jdbc:") or "=" in url[: authority.start() if authority else 0]
    while found := PARAMETER.search(url, position):
        position = found.end()
        if is_secret_name(found[2]):
            value = "[^&#]*"
            if found[1] in ";:" and position < query_at:  # a path's params, or a list of settings
                is_in_path = path_at < position and not is_settings
                value = "[^;/?#]*" if is_in_path else r"(?:\{[^}]*\}?)?[^;]*"
            start, position = next(re.compile(value).finditer(url, position)).span()
            yield start, position


@lru_cache(maxsize=256)  # a log repeats a few names
def is_secret_name(name: str) -> bool:
    """
    >>> [is_secret_name(name) for name in ("X-Amz-Signature", "apiKey", "author", "keyword")]
    [True, True, False, False]
    """
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", unquote(name))
    return bool(SECRET_NAME.search(" ".join(words).lower()))


def in_encoded_urls(url: str, nesting: int) -> Iterator[Span]:
    """Decode each piece that may be a URL, look into it, and say where its secrets were."""
    authority = AUTHORITY.search(url.partition("?")[0])
    for piece in re.compile("[?&#]?[^?&#]+").finditer(url, authority.end() if authority else 0):
        if not ESCAPED_DELIMITER.search(piece[0]):
            continue
        if not nesting:
            yield piece.span()
            continue
        units = UNIT.findall(piece[0])
        places = list(accumulate(map(len, units), initial=piece.start()))
        decoded = "".join(unit if len(unit) == 1 else chr(int(unit[-2:], 16)) for unit in units)
        for start, end in secrets_in(decoded, nesting - 1):
            yield places[start], places[end]


def spills(url: str) -> bool:
    """Whether a password may have a raw "/", "?" or "#", and so reach into other components."""
    own = AUTHORITY.search(url) if "@" in url else None
    return bool(own and any(start <= own.end() < end for start, end in in_userinfo(url)))


def redact_result(result: str | None, *sources: str) -> str | None:
    """Something made from these URLs. Part of a password that spills could be anywhere in it."""
    return result and ("***" if any(map(spills, sources)) else redact_url(result))
