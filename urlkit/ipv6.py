"""IPv6 addresses: their zone ids, their brackets and their one canonical spelling."""

import re
from ipaddress import IPv6Address

ADDRESS_AND_ZONE = re.compile(r"([0-9A-Fa-f:.]{2,45})(?:%[A-Za-z0-9._~-]+)?")
ESCAPED_PERCENT = re.compile("%25(?=.)")


def is_ipv6(text: str) -> bool:
    """Whether text is an address without brackets, with or without a zone id."""
    match = ADDRESS_AND_ZONE.fullmatch(text)
    try:
        return match is not None and IPv6Address(match[1]).version == 6
    except ValueError:
        return False


def lower_address(text: str) -> str:
    """Lower-case all but the zone id, which names a network interface and so has case."""
    address, percent, zone = text.partition("%")
    return address.lower() + percent + zone


def bracket(address: str) -> str:
    """Write an address as a URL's host. The zone's "%" is itself escaped (RFC 6874).

    >>> bracket("fe80::1%eth0")
    '[fe80::1%25eth0]'
    """
    return f"[{address.replace('%', '%25')}]"


def unbracket(host: str) -> str:
    """Undo bracket. A zone after a plain "%" is accepted too, since people paste those."""
    return ESCAPED_PERCENT.sub("%", host[1:-1], count=1)


def compress(text: str) -> str:
    """Spell an address the way RFC 5952 recommends.

    >>> compress("2001:0DB8:0:0:1:0:0:1")
    '2001:db8::1:0:0:1'
    """
    written, percent, zone = text.partition("%")
    address = IPv6Address(written)
    if address.ipv4_mapped is not None:
        return f"::ffff:{address.ipv4_mapped}{percent}{zone}"  # §5
    # §4.1 and §4.3: no leading zeros, lower case.
    groups = [f"{int(group, 16):x}" for group in address.exploded.split(":")]
    # §4.2: "::" replaces the longest run of two or more zeros, and the first if there is a tie.
    padded = f":{':'.join(groups)}:"
    if runs := re.findall("(?::0){2,}:", padded):
        before, _, after = padded.partition(max(runs, key=len))
        return f"{before[1:]}::{after[:-1]}{percent}{zone}"
    return ":".join(groups) + percent + zone
