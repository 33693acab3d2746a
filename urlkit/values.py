"""Turn what a caller passes into text, or refuse it. Nothing is read as its repr."""

from enum import Enum
from ipaddress import IPv4Address, IPv6Address
from numbers import Number

from urlkit.errors import URLError

OWN_TYPES = ("urlkit.url", "urlkit.syntax")  # the modules of URL and Parts, which import this one


def as_text(value: object) -> str:
    """Text, an enum of text, or what split and parse return."""
    if type(value) is str:
        return value
    if isinstance(value, Enum):
        return as_text(value.value)
    if isinstance(value, str):
        return str.__str__(value)
    if type(value).__module__ in OWN_TYPES:
        return str(value)
    raise URLError(f"Expected text but got {type(value).__name__}. Pass a str.")


def as_data(value: object) -> str:
    """Also what has just one spelling: a number, a UUID or an IP address."""
    if type(value) in (str, int):
        return str(value)
    if isinstance(value, Enum):
        return as_data(value.value)
    from uuid import UUID  # slow to import, and seldom needed

    if not isinstance(value, bool) and isinstance(value, Number | UUID | IPv4Address | IPv6Address):
        return str(value)
    return as_text(value)
