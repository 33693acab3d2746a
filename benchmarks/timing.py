"""Timing, and generated input."""

import subprocess
from collections.abc import Callable
from random import Random
from time import perf_counter

WORDS = "shop docs news img api cart help blog products category 2026 en-gb item_view".split()


def seconds(job: Callable[[], object]) -> float:
    start = perf_counter()
    job()
    return perf_counter() - start


def best(job: Callable[[], object], rounds: int = 5) -> float:
    return min(seconds(job) for _ in range(rounds))


def command(*arguments: object, rounds: int = 7) -> float:
    return best(
        lambda: subprocess.run(list(map(str, arguments)), check=True, capture_output=True), rounds
    )


def compare(title: str, items: int, jobs: dict[str, Callable[[], object]], rounds: int = 7) -> None:
    """The first job is urlkit's. The rounds alternate, so that any slow spell hits all alike."""
    times = [[seconds(job) for job in jobs.values()] for _ in range(rounds)]
    ours, *theirs = (min(column) for column in zip(*times, strict=True))
    ratios = (
        f"{time / ours:.2f}× {name}" for name, time in zip(list(jobs)[1:], theirs, strict=True)
    )
    print(f"{title:22} {ours / items * 1e6:7.2f} µs  {', '.join(ratios)}", flush=True)


def path(random: Random) -> str:
    folders = "".join(f"{word}/" for word in random.choices(WORDS, k=random.randrange(4)))
    name = random.choice(["", "", "", "", "", "caf%C3%A9-", "a%20"]) + str(random.randrange(10**8))
    query = random.choice(["", "", "", "", "?id=7", "?q=green+tea&page=2&utm_source=mail"])
    return f"{folders}{name}{random.choice(['', '/', '.html'])}{query}{random.choice([''] * 9 + ['#top'])}"


def url(random: Random) -> str:
    host = f"{random.choice(['', 'www.', 'my-'])}{random.choice(WORDS[:9])}{random.randrange(5000)}.example"
    return f"{random.choice(['http', 'https', 'https'])}://{host}{random.choice([''] * 19 + [':8080'])}/{path(random)}"


def link(random: Random) -> str:
    start = random.choice(["", "", "./", "../", "/", "/", "/", "//cdn.example/", None, None, None])
    return url(random) if start is None else start + path(random)
