"""Each filter on a million lines, beside the same job written with urllib.parse."""

import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from random import Random

from benchmarks.timing import link, seconds, url

BASE = "https://example.com/shop/tea/"
PEAK = "; print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0], file=sys.stderr)"
LOOP = """
import sys, json
from urllib.parse import *
seen = set()
for line in sys.stdin:
    u = urlsplit(line := line.strip())
    {}
"""
NORMAL = "u._replace(netloc=u.netloc.lower(), path=quote(unquote(u.path)) or '/'"
PEERS = {
    "parse -": "print(u.scheme, u.hostname, u.port, u.path, u.query, u.fragment, sep='\\t')",
    "parse - --json": "print(json.dumps(u._asdict() | dict(hostname=u.hostname, port=u.port, username=u.username, password=u.password)))",
    f"join {BASE} -": f"print(urljoin({BASE!r}, line))",
    "normalize": f"print({NORMAL}).geturl())",
    "dedupe": f"k = {NORMAL}, fragment='', query=urlencode(sorted(p for p in parse_qsl(u.query) if p[0][:4] != 'utm_'))).geturl()\n    if k not in seen: seen.add(k); print(k)",
    "redact": "print(u._replace(netloc=u.netloc.replace(u.password, '***') if u.password else u.netloc, query=urlencode([(n, '***' if 'token' in n else v) for n, v in parse_qsl(u.query)])).geturl())",
}


def timed(code: str, arguments: list[str], lines: Path) -> tuple[float, str]:
    said = []
    with lines.open("rb") as stdin:
        options = {"stdin": stdin, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        command = [sys.executable, "-c", code, *arguments]
        took = seconds(lambda: said.append(subprocess.run(command, check=True, **options).stderr))
    return took, said[0].decode()


def main(_: Namespace) -> None:
    random = Random(2)
    with tempfile.TemporaryDirectory() as folder:
        for make in (url, link):
            Path(folder, make.__name__).write_text(
                "".join(f"{make(random)}\n" for _ in range(10**6))
            )
        for command, peer in PEERS.items():
            is_join = command.startswith("join")
            lines = Path(folder, "link" if is_join else "url")
            ours, peak = timed(
                f"import sys, urlkit.cli; urlkit.cli.main(){PEAK}", command.split(), lines
            )
            loop = (
                LOOP.replace("u = urlsplit(line := line.strip())", "line = line.strip()")
                if is_join
                else LOOP
            )
            theirs, _ = timed(loop.format(peer), [], lines)
            print(
                f"{command:40} {ours:5.1f} s, {int(peak) // 1024} MiB, {theirs / ours:.2f}× urllib",
                flush=True,
            )
