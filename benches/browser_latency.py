"""Measures how long the web build keeps a key or a drag waiting: the longest task on the page's main thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tools.browser.launch import launch
from tools.browser.server import serve
from tools.browser.tab import CANVAS, drop_files, pick_up_files

# The app does all its work in animation frames, and requests none once it is idle, so each frame is timed. The browser
# reports any other task only if it takes 50 ms or more.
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
UNTIL_IDLE = """async (timeout_ms) => {
    const began = (watch.latest = performance.now());
    while (performance.now() - watch.latest < 250 && performance.now() - began < timeout_ms)
        await new Promise((wake) => setTimeout(wake, 50));
    const longest = watch.longest;
    watch.longest = 0;
    return longest;
}"""


@dataclass(frozen=True)
class Tab:
    """Each method acts on the app, and returns the longest wait in milliseconds from then until the page is idle."""

    page: Page

    def _longest_wait(self, timeout_ms: int) -> float:
        return float(self.page.evaluate(UNTIL_IDLE, timeout_ms))

    def open_stop(self, stop: str) -> float:
        self.page.evaluate("(stop) => { location.hash = stop }", stop)
        return self._longest_wait(1_000)

    def step_and_drag(self) -> float:
        """Steps both ways, and drags across the panel in the middle."""
        self.page.focus(CANVAS)
        for key in ("ArrowRight", "ArrowLeft"):
            self.page.keyboard.press(key)
        self.page.mouse.move(600, 250)
        self.page.mouse.down()
        self.page.mouse.move(630, 260, steps=2)
        self.page.mouse.up()
        return self._longest_wait(700)

    def drop(self, files: list[Path]) -> float:
        picked_up = pick_up_files(self.page, {file.name: file.read_bytes() for file in files})
        self._longest_wait(1_000)
        drop_files(self.page, picked_up)
        self.page.wait_for_timeout(2_000)
        return self._longest_wait(30_000)


@contextmanager
def open_tab(site: Path) -> Iterator[Tab]:
    """Opens the app from the folder that `web/build` wrote, and waits until it is idle."""
    with serve(site) as server, sync_playwright() as playwright, launch(playwright, "chromium") as browser:
        # This is not a test's `Device`, whose inspector would add to the time of each frame.
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.add_init_script(STOPWATCH)
        page.goto(server.url)
        page.wait_for_selector("#waiting", state="detached", timeout=120_000)
        page.evaluate(UNTIL_IDLE, 5_000)
        yield Tab(page)
