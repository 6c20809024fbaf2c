"""Opens a desktop link in the web build, in headless Chromium. Usage: web.py BINARY FOLDER

What the page did is read from the state that it saves.
"""

import functools
import http.server
import shutil
import subprocess
import sys
import threading
import time
import tomllib
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Page, sync_playwright

PATIENCE = 120.0
FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.getElementById("pixelstep").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
State = dict[str, Any]


def expect(page: Page, holds: Callable[[State], bool], kept: str = "last") -> None:
    deadline = time.monotonic() + PATIENCE
    while not holds(state := tomllib.loads(page.evaluate(f"localStorage['pixelstep.{kept}'] ?? ''"))):
        assert time.monotonic() < deadline, f"the page saved {state}"
        page.wait_for_timeout(100)


def at(column: int) -> Callable[[State], bool]:
    """The cursor has its polygon only once the page has really found the step."""
    return lambda state: state.get("cursor") == {"line": "write", "row": 3, "column": column, "polygon": 0}


def drive(page: Page, site: str) -> None:
    share = [sys.argv[1], "share", "scanline:1", "--set", "cursor.column=4", "--site", site]
    page.goto(subprocess.run(share, check=True, capture_output=True, text=True).stdout.strip())
    expect(page, at(4))
    page.focus("#pixelstep")
    page.keyboard.press("ArrowLeft")
    expect(page, at(3))

    page.keyboard.press("Control+s")
    page.wait_for_timeout(3000)
    with page.expect_download(timeout=PATIENCE * 1000) as download:
        page.keyboard.press("Enter")
    assert at(3)(tomllib.loads(download.value.path().read_text()))

    page.evaluate(DROP, ["tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"])
    expect(page, lambda state: state.get("object") == [{"model": "tri.obj"}])
    page.keyboard.press("Home")
    expect(page, lambda state: state.get("cursor", {}).get("line") == "clear")
    print("ok: a link opened at its step, and a key, a download and a drop worked")


def answer(page: Page, site: str) -> None:
    """Answers a question, and comes back to the stop by its bare address."""
    page.goto(f"{site}?again#scanline:3")
    expect(page, lambda state: state.get("lesson") == "scanline:3")
    page.focus("#pixelstep")
    page.wait_for_timeout(5000)
    page.keyboard.type("1.83", delay=400)
    page.keyboard.press("Enter")
    expect(page, lambda state: state.get("stop", {}).get("scanline:3", {}).get("outcome") == "right", "progress")
    page.wait_for_timeout(2000)
    page.keyboard.press("]")
    expect(page, lambda state: state.get("lesson") == "scanline:4")
    page.goto(f"{site}#scanline:3")
    expect(page, lambda state: state.get("lesson") == "scanline:3" and state.get("view", {}).get("revealed"))
    print("ok: a typed answer was judged, and kept through a reload")


if __name__ == "__main__":
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=sys.argv[2])
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        tab = browser.new_page(viewport={"width": 1280, "height": 720})
        tab.on("pageerror", lambda error: print("page error:", error, file=sys.stderr))
        drive(tab, f"http://127.0.0.1:{server.server_port}/")
        answer(tab, f"http://127.0.0.1:{server.server_port}/")
