"""How long the web build keeps a key or a drag waiting, in headless Chromium: the longest task of the page's thread."""

import base64
import functools
import http.server
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
# The app does all its work in frames, and asks for none once it is idle. Other tasks are heard of from 50 ms up.
STOPWATCH = """
window.watch = { longest: 0, latest: 0 };
const note = (ms) => (watch.longest = Math.max(watch.longest, ms));
new PerformanceObserver((tasks) => tasks.getEntries().forEach((task) => note(task.duration)))
    .observe({ type: "longtask" });
const request = requestAnimationFrame;
window.requestAnimationFrame = (frame) => request((time) => {
    const began = performance.now();
    frame(time);
    note((watch.latest = performance.now()) - began);
});"""
UNTIL_IDLE = """async (patience) => {
    const began = (watch.latest = performance.now());
    while (performance.now() - watch.latest < 250 && performance.now() - began < patience)
        await new Promise((wake) => setTimeout(wake, 50));
    const longest = watch.longest;
    watch.longest = 0;
    return longest;
}"""
TAKE = """(files) => {
    window.dropped = new DataTransfer();
    for (const [name, text] of Object.entries(files))
        dropped.items.add(new File([Uint8Array.fromBase64(text)], name));
}"""
DROP = "document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer: dropped, bubbles: true }))"


@dataclass(frozen=True)
class Tab:
    """Each method does something, and gives the longest wait in milliseconds until the page is idle."""

    page: Page

    def _longest(self, patience: int) -> float:
        return float(self.page.evaluate(UNTIL_IDLE, patience))

    def open(self, stop: str) -> float:
        self.page.evaluate("(stop) => { location.hash = stop }", stop)
        return self._longest(1_000)

    def handle(self) -> float:
        """Steps both ways, and drags across the panel in the middle."""
        self.page.focus("canvas")
        for key in ("ArrowRight", "ArrowLeft"):
            self.page.keyboard.press(key)
        self.page.mouse.move(600, 250)
        self.page.mouse.down()
        self.page.mouse.move(630, 260, steps=2)
        self.page.mouse.up()
        return self._longest(700)

    def drop(self, files: list[Path]) -> float:
        self.page.evaluate(TAKE, {file.name: base64.b64encode(file.read_bytes()).decode() for file in files})
        self._longest(1_000)
        self.page.evaluate(DROP)
        self.page.wait_for_timeout(2_000)
        return self._longest(30_000)


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        pass


@contextmanager
def tab(site: Path) -> Iterator[Tab]:
    """The page, served from the folder that `web/build` wrote, once it has started."""
    handler = functools.partial(Quiet, directory=str(site))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.add_init_script(STOPWATCH)
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        page.wait_for_selector("#waiting", state="detached")
        page.evaluate(UNTIL_IDLE, 5_000)
        yield Tab(page)
