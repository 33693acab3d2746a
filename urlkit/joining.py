"""Resolve a reference against a base URL (RFC 3986 §5.2)."""

from functools import lru_cache
from typing import NamedTuple

from urlkit.dots import Step, merge, remove_dot_segments
from urlkit.errors import Cause, URLError
from urlkit.guessing import is_name_and_port
from urlkit.redaction import masked_repr
from urlkit.syntax import Parts, components, split, tidy, unsplit


class Rule(NamedTuple):
    """One branch of §5.2.2, and the components that it takes from the base."""

    name: str
    inherits: tuple[str, ...]
    sentence: str


ABSOLUTE = Rule("absolute", (), "The reference has a scheme, so nothing comes from the base.")
NEW_HOST = Rule(
    "new host",
    ("scheme",),
    "The reference starts with //, so it names its own host and takes only the base's scheme.",
)
FROM_ROOT = Rule(
    "from the root",
    ("scheme", "authority"),
    "The reference starts with one /, so its path replaces the base's whole path.",
)
MERGE = Rule(
    "relative path",
    ("scheme", "authority"),
    "The reference is a relative path, so it replaces what follows the last / of the base's path.",
)
NEW_QUERY = Rule(
    "new query",
    ("scheme", "authority", "path"),
    "The reference has a query and no path, so the base's path stays and its query is replaced.",
)
SAME_DOCUMENT = Rule(
    "same document",
    ("scheme", "authority", "path", "query"),
    "The reference has no path and no query, so all of the base stays except its fragment.",
)


class Explanation(NamedTuple):
    """A join and its working. sources maps each component to "base", "reference", "merged" or
    None if the result does not have it.

    >>> [step.section for step in explain_join("https://example.com/a/b", "../c").steps]
    ['5.2.3', '5.2.4 E', '5.2.4 C', '5.2.4 E']
    """

    result: str
    base: Parts
    reference: Parts
    rule: Rule
    sources: dict[str, str | None]
    steps: list[Step]

    def __repr__(self) -> str:
        return masked_repr(self)


def join(base: str, ref: str) -> str:
    """The URL that the reference means on a page whose address is base.

    >>> join("https://example.com/api/v1", "users"), join("s3://bucket/a/b.txt", "../c.txt")
    ('https://example.com/api/users', 's3://bucket/c.txt')
    """
    return resolve(read_base(tidy(base)), tidy(ref), None)[0]


def resolve(base: Parts, ref: str, steps: list[Step] | None) -> tuple[str, Rule]:
    """§5.2.2: keep the reference from its first component on, and fill the front from the base."""
    scheme, authority, path, query, fragment = components(ref)
    if scheme is not None:
        rule = ABSOLUTE
    elif authority is not None:
        rule, scheme = NEW_HOST, base.scheme
    else:
        scheme, authority = base.scheme, base.authority
        if path == "":
            rule, path = NEW_QUERY, base.path
            if query is None:
                rule, query = SAME_DOCUMENT, base.query
            return unsplit(scheme, authority, path, query, fragment), rule
        if path[0] == "/":
            rule = FROM_ROOT
        else:
            rule, path = MERGE, merge(base.path, authority is not None, path, steps)
    return unsplit(scheme, authority, remove_dot_segments(path, steps), query, fragment), rule


def explain_join(base: str, ref: str) -> Explanation:
    """Join, and keep the working.

    >>> why = explain_join("https://example.com/a/b?x=1", "c")
    >>> why.result, why.rule.name, why.sources["authority"], why.sources["path"]
    ('https://example.com/a/c', 'relative path', 'base', 'merged')
    """
    base_parts, ref = read_base(tidy(base)), tidy(ref)
    steps: list[Step] = []
    result, rule = resolve(base_parts, ref, steps)
    sources: dict[str, str | None] = {}
    for name, value in zip(Parts._fields, components(result), strict=True):
        side = "base" if name in rule.inherits else "reference"
        sources[name] = None if value is None else side
    if rule is MERGE:
        sources["path"] = "merged"
    return Explanation(result, base_parts, split(ref), rule, sources, steps)


@lru_cache(maxsize=8)  # all the links of a page share one base
def read_base(text: str) -> Parts:
    base = split(text)
    if is_name_and_port(base):
        raise URLError(
            "The base looks like host:port, but without // the host reads as a scheme. "
            "Put https:// or another scheme in front.",
            Cause.BASE_IS_HOST_AND_PORT,
        )
    if base.scheme is None and base.authority is None:
        raise URLError(
            "The base has no scheme and no //, so it is all path and has no host. "
            "Start it with https:// or another scheme, typed in plain ASCII.",
            Cause.BASE_IS_PATH,
        )
    return base
