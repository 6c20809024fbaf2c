"""Serves the web build on this machine and opens it in headless Chromium, for the smoke test and the benchmarks."""

import base64
import functools
import http.server
import shutil
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import JSHandle, Page, sync_playwright

CANVAS = "#pixelstep"
# WebGL is emulated, so that no GPU is needed, and Chromium makes no requests of its own.
CHROMIUM_FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
MAKE_DATA_TRANSFER = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of Object.entries(files))
        dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
    return dataTransfer;
}"""
DROP = """(canvas, dataTransfer) => canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }))"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    """Serves files without logging each request. Errors are still logged."""

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        pass


@contextmanager
def open_browser(site: Path) -> Iterator[tuple[Page, str]]:
    """Serves the folder that `web/build` wrote. Yields a blank page of 1280 by 720, and the site's URL."""
    handler = functools.partial(QuietHandler, directory=str(site))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
            page = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
            page.on("pageerror", lambda error: print("page error:", error, file=sys.stderr))
            yield page, f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def wait_until_started(page: Page) -> None:
    """Waits until the app has replaced the loading message."""
    page.wait_for_selector("#waiting", state="detached", timeout=120_000)


def pick_up_files(page: Page, files: Mapping[str, bytes]) -> JSHandle:
    """Copies files into the page for `drop_files`. It is a separate step so that a benchmark need not time it."""
    return page.evaluate_handle(
        MAKE_DATA_TRANSFER, {name: base64.b64encode(data).decode() for name, data in files.items()}
    )


def drop_files(page: Page, files: JSHandle) -> None:
    """Drops files from `pick_up_files` on the app."""
    page.eval_on_selector(CANVAS, DROP, files)
