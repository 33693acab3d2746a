"""Decide whether a URL leads to a host that you trust."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple, TypeVar

from urlkit.errors import Cause, URLError
from urlkit.guessing import host_readings
from urlkit.hosts import MAX_NAME_LENGTH, normalize_host
from urlkit.ipv6 import bracket, is_ipv6
from urlkit.schemes import WEB_SCHEMES
from urlkit.url import URL, parse

Item = TypeVar("Item")

OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
IPV4 = re.compile(rf"{OCTET}(\.{OCTET}){{3}}")
NUMBER = re.compile("[0-9]+|0x[0-9a-f]*")


class Verdict(NamedTuple):
    """True or false, with the reason.

    >>> bool(Verdict(False, "The scheme javascript: is not allowed."))
    False
    """

    allowed: bool
    reason: str

    def __bool__(self) -> bool:
        return self.allowed


class AllowList:
    """Compares parsed, normalised hosts, never the URL's text. ports=None allows any port.

    >>> shop = AllowList(["shop.example"], subdomains=True)
    >>> bool(shop.check("HTTPS://img.Shop.example./a"))
    True
    >>> shop.check("https://shop.example@other.example/")
    Verdict(allowed=False, reason='The host other.example is not on the list.')
    """

    def __init__(
        self,
        hosts: Iterable[str],
        schemes: Iterable[str] = ("http", "https"),
        subdomains: bool = False,
        ports: Iterable[int] | None = None,
    ) -> None:
        self.hosts = frozenset(map(listed_host, list_of(hosts, str, "hosts")))
        self.schemes = frozenset(s.lower().rstrip(":/") for s in list_of(schemes, str, "schemes"))
        self.subdomains = subdomains
        self.ports = None if ports is None else frozenset(list_of(ports, int, "ports"))

    def check(self, url: str) -> Verdict:
        """Judge a full URL. Join a link to its page first. Never raises."""
        try:
            parsed = parse(url)
            host = destination(parsed, self.schemes)
        except URLError as error:
            return Verdict(False, str(error))
        # In https://app:pa@ss/word@example.com, what reads as the host is part of a password.
        may_be_secret = parsed.password and parsed.text.count("@") > str(parsed.authority).count(
            "@"
        )
        the_host = "The host" if may_be_secret else f"The host {host}"
        if self.ports is not None and parsed.effective_port not in self.ports:
            return Verdict(False, f"The port is not one of {sorted(self.ports)}.")
        if host in self.hosts:
            return Verdict(True, f"{the_host} is on the list.")
        parent = host
        while self.subdomains and (parent := parent.partition(".")[2]):
            if parent in self.hosts:
                return Verdict(True, f"{the_host} is a subdomain of {parent}.")
        return Verdict(False, f"{the_host} is not on the list.")


def destination(url: URL, schemes: Collection[str]) -> str:
    """The host that both RFC 3986 and a browser would go to. Refuses if they might differ."""
    if url.scheme is None:
        raise URLError("This has no scheme, so its target depends on the page. Join it first.")
    if url.scheme not in schemes:
        raise URLError(f"The scheme {url.scheme}: is not allowed.")
    if not url.host:
        raise URLError(
            "This has no host, though a browser may find one in it. Write // and a host."
        )
    if url.scheme not in WEB_SCHEMES and ("%" in url.host or not url.host.isascii()):
        raise URLError(
            "Programs disagree on such a host under this scheme. Write it in plain ASCII."
        )
    return comparable(url.host)


def comparable(host: str) -> str:
    host = normalize_host(host).removesuffix(".")
    if "%" in host:
        raise URLError("Browsers refuse a host with a zone id or an escaped /. Leave it out.")
    if ".." in f".{host}." or len(host) > MAX_NAME_LENGTH:
        raise URLError("The host has an empty label or is too long for DNS. Check its dots.")
    if ends_in_number(host) and not IPV4.fullmatch(host):
        raise URLError(
            "The host ends in a number, so a browser reads it as an IPv4 address while RFC 3986 "
            "reads a name. Write an address as four decimal numbers, as in 192.0.2.1."
        )
    return host


def ends_in_number(host: str) -> bool:
    """Whether a browser would try to read the host as an IPv4 address."""
    return bool(NUMBER.fullmatch(host.lower().removesuffix(".").rpartition(".")[2]))


def listed_host(entry: str) -> str:
    entry = entry.strip()
    if "*" in entry or entry.startswith("."):
        raise URLError(
            "An allow-list has no wildcards. List example.com and pass subdomains=True.",
            Cause.WILDCARD,
        )
    host, port = (entry, None) if is_ipv6(entry) else host_readings(entry)[0]
    if port is not None or re.search("[/?#@]", entry):
        raise URLError(
            "List bare hosts, such as example.com. Pass schemes= and ports= separately.",
            Cause.NOT_A_BARE_HOST,
        )
    return comparable(bracket(host) if is_ipv6(host) else entry)


def list_of(values: Iterable[Item], kind: type[Item], name: str) -> list[Item]:
    # A lone string would be taken letter by letter.
    if isinstance(values, Iterable) and not isinstance(values, str):
        items = list(values)
        if all(isinstance(item, kind) for item in items):
            return items
    raise URLError(f"{name} must be a list of {kind.__name__}. Put even a single one in [ ].")
