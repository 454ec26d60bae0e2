"""Prints the page: web/page.html, with all that it needs written into it.

    assemble.py BUILT NOTICE...

BUILT is the folder with Emscripten's ttt.js and ttt.wasm. Each NOTICE is a licence text that the page must carry.
"""
import base64
import gzip
import hashlib
import html
import re
import subprocess
import sys
from pathlib import Path

WEB = Path(__file__).resolve().with_name("web")
SAMPLE = WEB.parents[2] / "datasets/faulty.csv"


def bundle(entry: str) -> str:
    """One script from a module and those that it imports."""
    return subprocess.check_output(["esbuild", "--bundle", "--log-level=warning", WEB / entry], encoding="utf-8")


def packed(content: bytes) -> str:
    """What `unpack` in web/tool.js reads."""
    return base64.b64encode(gzip.compress(content, mtime=0)).decode()


def notice(path: Path) -> str:
    """A licence, under the name and version of its library."""
    if path.parent.name == "debian":
        owner = path.with_name("name").read_text("utf-8").strip()
    elif path.name == "copyright":
        owner = " ".join(subprocess.check_output(["dpkg-query", "--show", path.parent.name], text=True).split())
    else:
        owner = path.name
    return f"<details><summary>{owner}</summary><pre>{html.escape(path.read_text('utf-8'))}</pre></details>\n"


def main(built: Path, *notices: Path) -> None:
    script = bundle("main.js")
    parts = {
        "style": (WEB / "page.css").read_text("utf-8"),
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "worker": packed((built / "ttt.js").read_bytes() + bundle("worker.js").encode()),
        "program": packed((built / "ttt.wasm").read_bytes()),
        "sample": packed(SAMPLE.read_bytes()),
        "notices": "".join(map(notice, notices)),
    }
    page = re.sub(r"\{\{(\w+)\}\}", lambda found: parts[found[1]], (WEB / "page.html").read_text("utf-8"))
    sys.stdout.buffer.write(page.encode())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
