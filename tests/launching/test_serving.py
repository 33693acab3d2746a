"""urlkit site --serve, on a stand-in for a built site."""

import gzip
import mimetypes
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.browser.driving import file_server
from urlkit.cli import main
from urlkit.launching.compressing import add_compressed_copies
from urlkit.launching.serving import invitation

RUNTIME = "static/pyodide.0123456789abcdef"


@pytest.fixture
def site(tmp_path):
    names = f"jupyter-lite.json index.html lab/index.html build/12.c57d93f.js build/lab/bundle.js static/urlkit.bin {RUNTIME}/boot.js {RUNTIME}/boot.mjs {RUNTIME}/python.wasm"
    for name in names.split():
        path = tmp_path / "site" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(name)
    return tmp_path / "site"


def get(port, path, headers=()):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", path, headers=dict(headers))
        reply = connection.getresponse()
        return reply.status, reply.headers, reply.read()


@pytest.mark.parametrize(
    ("path", "kind", "lasts"),
    [
        ("/", "text/html", False),
        ("/jupyter-lite.json", "application/json", False),
        ("/build/lab/bundle.js?_=37b813a", "text/javascript", False),
        ("/static/urlkit.bin", "application/octet-stream", False),
        ("/build/12.c57d93f.js", "text/javascript", True),
        (f"/{RUNTIME}/boot.js", "text/javascript", True),
        (f"/{RUNTIME}/boot.mjs", "text/javascript", True),
        (f"/{RUNTIME}/python.wasm", "application/wasm", True),
        (f"/{RUNTIME}/missing.js", "text/html", False),
    ],
)
def test_types_are_fixed_and_only_what_is_named_for_its_content_lasts(
    site, monkeypatch, path, kind, lasts
):
    mimetypes.init()
    for suffix in (".js", ".mjs", ".wasm", ".html", ".json"):  # as a Windows registry may say
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    with file_server(site) as port:
        _, headers, _ = get(port, path)
    assert headers.get_content_type() == kind
    assert headers["Cache-Control"] == ("max-age=31536000, immutable" if lasts else "no-cache")


@pytest.mark.parametrize("path", ["/", f"/{RUNTIME}/python.wasm", "/build/lab/bundle.js?_=1"])
def test_a_compressed_copy_goes_only_to_a_browser_that_takes_it(site, path):
    add_compressed_copies(site)
    with file_server(site) as port:
        _, plain_headers, plain = get(port, path)
        _, headers, packed = get(port, path, {"Accept-Encoding": "br, gzip;q=0.5"})
        assert get(port, path, {"Accept-Encoding": "gzip;q=0, br"})[2] == plain
    assert gzip.decompress(packed) == plain
    assert (plain_headers["Content-Encoding"], headers["Content-Encoding"]) == (None, "gzip")
    assert headers["Content-Type"] == plain_headers["Content-Type"]


def test_nothing_outside_the_site_is_served(site):
    (site.parent / "marks.csv").write_text("private")
    with file_server(site) as port:
        assert get(port, "/../marks.csv")[0] == get(port, "/%2e%2e/marks.csv")[0] == 404


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_a_built_site_is_served_on_loopback_with_no_npm_until_ctrl_c(site):
    command = [sys.executable, "-m", "urlkit", "site", site, "--serve", "--port=0"]
    with subprocess.Popen(
        command,
        env=os.environ | {"PATH": ""},
        stdout=subprocess.PIPE,
        text=True,
        # A shell's background job ignores Ctrl+C, and its children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            said = next(line for line in server.stdout if "http://" in line)
            assert get(int(re.search(r"127\.0\.0\.1:(\d+)", said)[1]), "/")[2] == b"index.html"
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
        finally:
            server.kill()


def test_a_port_in_use_names_the_option(site):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="--port"):
        main(["site", str(site), "--serve", f"--port={taken.getsockname()[1]}"])


def test_a_folder_that_is_not_a_site_is_never_served(site):
    with pytest.raises(SystemExit, match=r"has other files in it|This needs"):
        main(["site", str(site.parent), "--serve", "--port=0"])


def test_a_teacher_is_told_who_can_come_in():
    assert invitation("192.0.2.7", 80) == "Anyone on the network can open http://192.0.2.7:80/"
    assert "0.0.0.0" not in invitation("0.0.0.0", 80)
