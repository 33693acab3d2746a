"""Random pieces of ordinary URLs, for generated cases."""

from random import Random

WORDS = "tea shop docs news img cart help maps blog api".split()
HOSTS = ["example.com", "www.example.org", "shop.example", "db-2.example", "192.0.2.7"]
PHRASES = ["green tea", "a&b", "1+1", "50%", "x=y", "a/b", "#1", "why?", "绿茶", "café", "plain"]


def word(random: Random) -> str:
    return random.choice(WORDS) + random.choice(["", "", str(random.randrange(100))])


def phrase(random: Random) -> str:
    return random.choice(PHRASES) + random.choice(["", word(random)])


def host(random: Random) -> str:
    return random.choice(HOSTS)


def port(random: Random) -> int:
    return random.choice([80, 443, 8080, random.randint(1, 65535)])


def path(random: Random, shortest: int = 1) -> str:
    return "".join(f"/{word(random)}" for _ in range(random.randint(shortest, 3)))


def maybe(random: Random, *options: str) -> str:
    """One of the options half of the time, or else nothing."""
    return random.choice(options) if random.random() < 0.5 else ""


def site(random: Random) -> str:
    return f"{random.choice(['http', 'https'])}://{host(random)}{maybe(random, '', ':8080')}"


def url(random: Random) -> str:
    query, fragment = (
        maybe(random, "?id=7", "?v=1.2&to=a/b"),
        maybe(random, "#top", "#s1.2", "#/a?b"),
    )
    return site(random) + path(random) + query + fragment


def reference(random: Random) -> str:
    start = random.choice(["", "", "./", "../", "/", "//cdn.example/", "https://example.org/"])
    return start + word(random) + maybe(random, ".html", "/")


def groups(random: Random) -> list[int]:
    """The eight groups of an IPv6 address in the documentation range, many of them zero."""
    rest = (random.choice([0, 0, 0, 1, 0xA0, random.randrange(0x10000)]) for _ in range(6))
    return [0x2001, 0xDB8, *rest]


def raw_query(random: Random, names: list[str]) -> str:
    values = ["1", "2", "b", "a", "", "a+b", "a%20b", "%D6%D0", "x%26y", "/a"]
    return "&".join(
        f"{random.choice(names)}={random.choice(values)}" for _ in range(random.randint(1, 4))
    )
