"""One tab of the app, used as a person uses it: by what its widgets and texts say."""

import base64
import json
import time
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote, urljoin

from playwright.sync_api import FilePayload, JSHandle, Page

from tools.browser.launch import is_chromium
from tools.browser.touch import TouchScreen
from tools.browser.widget import Label, Point, Widget

T = TypeVar("T")
Files = Mapping[str, str | bytes]

TIMEOUT_SECONDS = 90.0
REST_MILLISECONDS = 300
CANVAS = "#pixelstep"
NEXT_FRAME = "() => new Promise(requestAnimationFrame)"
# Input reaches the app in the frame after it was sent, so one idle frame proves nothing.
SETTLE = """async (timeout) => {
    const deadline = performance.now() + timeout;
    for (let idleFrames = 0; idleFrames < 3; ) {
        await new Promise(requestAnimationFrame);
        idleFrames = pixelstepInspector.isIdle?.() ? idleFrames + 1 : 0;
        const failure = document.querySelector("#failure:not([hidden])");
        if (failure) throw new Error(failure.innerText);
        if (performance.now() > deadline) throw new Error("The app did not become idle.");
    }
}"""
TRAVERSE_HISTORY = """(steps) => new Promise((resolve) => {
    addEventListener("popstate", () => resolve(), { once: true });
    history.go(steps);
})"""
PICK_UP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of Object.entries(files))
        dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
    return dataTransfer;
}"""
DROP = """(canvas, dataTransfer) =>
    canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }))"""
WATCH_DOWNLOAD_LINKS = """() => {
    window.downloadedFile = undefined;
    HTMLAnchorElement.prototype.click = function () {
        HTMLElement.prototype.click.call(this);
        const bytes = fetch(this.href).then((response) => response.bytes());
        bytes.then((bytes) => (window.downloadedFile = [this.download, bytes.toBase64()]));
    };
}"""
# Lets a script, in place of the app, handle the next copy or paste.
FILL_CLIPBOARD = """(text) => addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
}, { capture: true, once: true })"""
READ_CLIPBOARD = """() => addEventListener("paste", (event) => {
    window.pastedText = event.clipboardData.getData("text/plain");
    event.preventDefault();
    event.stopImmediatePropagation();
}, { capture: true, once: true })"""


def as_bytes(contents: str | bytes) -> bytes:
    return contents.encode() if isinstance(contents, str) else contents


def pick_up_files(page: Page, files: Files) -> JSHandle:
    """Copies files into the page for `drop_files`. It is a separate step so that a benchmark need not time it."""
    encoded = {name: base64.b64encode(as_bytes(contents)).decode() for name, contents in files.items()}
    return page.evaluate_handle(PICK_UP, encoded)


def drop_files(page: Page, files: JSHandle) -> None:
    page.eval_on_selector(CANVAS, DROP, files)


@dataclass
class DownloadedFile:
    name: str = ""
    data: bytes = b""


class Tab:
    """Every method that acts waits until the app is idle again."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._waits_for_idle = True

    # Waiting

    def settle(self) -> None:
        if self._waits_for_idle:
            self.page.evaluate(SETTLE, TIMEOUT_SECONDS * 1000)
        else:
            self.page.evaluate(NEXT_FRAME)

    @contextmanager
    def while_busy(self) -> Iterator[None]:
        """Inside this block an action waits for one frame only. It is for an app that is playing or still loading."""
        self._waits_for_idle = False
        try:
            yield
        finally:
            self._waits_for_idle = True

    def wait_until(self, condition: Callable[[], T | None]) -> T:
        """Returns the first true result of `condition`. It is for what a timer or another tab brings about."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (result := condition()):
            assert time.monotonic() < deadline, f"The condition never held. The screen says:\n{self.text()}"
            self.page.wait_for_timeout(50)
        return result

    def expect_text(self, text: str) -> None:
        self.wait_until(lambda: text in self.text())

    # Reading

    def _screen(self) -> Any:
        return json.loads(self.page.evaluate("""pixelstepInspector.screen?.() ?? '{"widgets": [], "texts": []}'"""))

    def widgets(self) -> list[Widget]:
        """Lists the widgets from top to bottom, including those that are scrolled away or behind a dialog."""
        widgets = [Widget.from_json(fields) for fields in self._screen()["widgets"]]
        return sorted(widgets, key=lambda widget: (widget.rect.top, widget.rect.left))

    def find_all(self, label: Label, role: str | None = None) -> list[Widget]:
        """Finds the widgets that no dialog covers. A control comes before a plain text that says the same."""
        found = [it for it in self.widgets() if it.has_label(label) and role in (None, it.role)]
        return sorted((it for it in found if not it.is_behind_dialog), key=lambda it: it.role == "Label")

    def find(self, label: Label, role: str | None = None, index: int = 0) -> Widget:
        found = self.find_all(label, role)
        assert found, f"No {label!r} among {[(it.role, it.label) for it in self.widgets() if it.label]}"
        return found[index]

    def has(self, label: Label, role: str | None = None) -> bool:
        return bool(self.find_all(label, role))

    def focused(self) -> Widget | None:
        return next((widget for widget in self.widgets() if widget.is_focused), None)

    def text(self) -> str:
        """Returns the painted texts, and then the paragraphs in view, which are painted in pieces."""
        screen = self._screen()
        paragraphs = [it["label"] for it in screen["widgets"] if it["role"] == "Label" and it["visible_rect"]]
        return "\n".join(screen["texts"] + [it for it in paragraphs if it not in screen["texts"]])

    @property
    def fragment(self) -> str:
        return unquote(self.page.evaluate("location.hash").removeprefix("#"))

    def stored(self, name: str) -> dict[str, Any]:
        """Parses a text that the app keeps in local storage, such as `last` or `progress`."""
        return tomllib.loads(self.page.evaluate("(name) => localStorage[`pixelstep.${name}`] ?? ''", name))

    def screenshot(self, path: str | Path | None = None) -> bytes:
        skipped = self.page.evaluate("pixelstepInspector.skipsPainting")
        self.page.evaluate("pixelstepInspector.skipsPainting = false; pixelstepInspector.scrollTo('')")
        self.settle()
        image = self.page.screenshot(path=path)
        self.page.evaluate("(skipped) => { pixelstepInspector.skipsPainting = skipped }", skipped)
        return image

    # Navigating

    def go(self, address: str) -> None:
        """Follows a link. One that differs only after `#` does not load the page again."""
        self.page.goto(urljoin(self.page.url, address))
        self.settle()

    def reload(self) -> None:
        self.page.reload()
        self.settle()

    def back(self) -> None:
        self.page.evaluate(TRAVERSE_HISTORY, -1)
        self.settle()

    def forward(self) -> None:
        self.page.evaluate(TRAVERSE_HISTORY, 1)
        self.settle()

    def resize(self, width: int, height: int) -> None:
        self.page.set_viewport_size({"width": width, "height": height})
        self.settle()

    def close(self) -> None:
        self.page.close()

    # The mouse and the keyboard

    def reach(self, target: Label | Widget) -> Point:
        """Scrolls a widget into view if it is not, and returns the middle of what is visible of it."""
        widget = target if isinstance(target, Widget) else self.find(target)
        if widget.visible_rect is None:
            self.page.evaluate("(id) => pixelstepInspector.scrollTo(id)", widget.id)
            self.settle()
            widget = next(it for it in self.widgets() if it.id == widget.id)
        assert widget.visible_rect is not None, f"{widget} cannot be scrolled into view"
        return widget.visible_rect.centre

    def click(self, target: Label | Widget) -> None:
        self.click_at(self.reach(target))

    def click_at(self, point: Point) -> None:
        # egui decides what a press hits from where the pointer was in the frame before.
        self.page.mouse.move(*point)
        self.page.evaluate(NEXT_FRAME)
        self.page.mouse.click(*point)
        self.settle()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def type(self, text: str) -> None:
        self.page.keyboard.type(text)
        self.settle()

    def fill(self, field: Label | Widget, text: str) -> None:
        """Replaces the text of a field."""
        self.click(field)
        self.press("Control+a")
        if text:
            self.type(text)
        else:
            self.press("Backspace")

    def paste(self, text: str) -> None:
        self.set_clipboard(text)
        self.press("Control+v")

    def set_clipboard(self, text: str) -> None:
        self.page.evaluate(FILL_CLIPBOARD, text)
        self.press("Control+c")

    def clipboard(self) -> str:
        self.page.evaluate(READ_CLIPBOARD)
        self.page.keyboard.press("Control+v")
        return str(self.page.evaluate("window.pastedText"))

    # Fingers

    @cached_property
    def touch_screen(self) -> TouchScreen:
        return TouchScreen(self.page)

    def tap(self, target: Label | Widget) -> None:
        self.tap_at(self.reach(target))

    def tap_at(self, point: Point, times: int = 1) -> None:
        for _ in range(times):
            self.touch_screen.send("touchStart", [point])
            self.touch_screen.send("touchEnd", [point])
        self.settle()

    def double_tap(self, point: Point) -> None:
        self.tap_at(point, times=2)

    def swipe(self, start: Point, end: Point) -> None:
        self._move_fingers([(start, end)])

    def pinch(self, centre: Point, from_gap: float, to_gap: float) -> None:
        self._move_fingers([(centre.moved(side * from_gap, 0), centre.moved(side * to_gap, 0)) for side in (-0.5, 0.5)])

    def _move_fingers(self, paths: list[tuple[Point, Point]], steps: int = 6) -> None:
        for step in range(steps + 1):
            fingers = [a.moved((b.x - a.x) * step / steps, (b.y - a.y) * step / steps) for a, b in paths]
            self.touch_screen.send("touchMove" if step else "touchStart", fingers)
            self.page.evaluate(NEXT_FRAME)
        # The fingers rest before they lift. A fling would scroll by an amount that depends on the machine's speed.
        self.page.wait_for_timeout(REST_MILLISECONDS)
        self.touch_screen.send("touchEnd", [end for _, end in paths])
        self.settle()

    # Files

    def drop(self, files: Files) -> None:
        drop_files(self.page, pick_up_files(self.page, files))
        self.settle()

    @contextmanager
    def choose_files(self, files: Files) -> Iterator[None]:
        """Answers the file picker that the block opens."""
        with self.page.expect_file_chooser() as chooser:
            yield
        kind = "application/octet-stream"
        chooser.value.set_files([FilePayload(name=name, mimeType=kind, buffer=as_bytes(files[name])) for name in files])
        self.settle()

    @contextmanager
    def download(self) -> Iterator[DownloadedFile]:
        """Catches the download that the block starts. The file is filled in when the block ends."""
        file = DownloadedFile()
        if is_chromium(self.page):
            with self.page.expect_download() as download:
                yield file
            file.name = download.value.suggested_filename
            file.data = download.value.path().read_bytes()
        else:
            # Firefox gives the download of a blob no id, without which Playwright does not report it.
            self.page.evaluate(WATCH_DOWNLOAD_LINKS)
            yield file
            file.name, encoded = self.wait_until(lambda: self.page.evaluate("window.downloadedFile"))
            file.data = base64.b64decode(encoded)
