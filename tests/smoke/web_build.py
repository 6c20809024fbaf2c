"""Uses the web build in headless Chromium, and checks what the page did by reading the state that it saves.

Usage, from the repository's root: python -m tests.smoke.web_build BINARY SITE_FOLDER
"""

import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import FloatRect, Page

from tools.browser_harness import CANVAS, drop_files, open_browser, pick_up_files, wait_until_started

TIMEOUT_SECONDS = 120.0
MEAN_THUMBNAIL_COLOUR = """async () => {
    const states = Object.keys(localStorage).filter((key) => key.includes("recent-")).map((key) => localStorage[key]);
    const at = (state) => Number(state.match(/^at = (\\d+)/m)[1]);
    const jpeg = states.sort((a, b) => at(b) - at(a))[0]?.match(/^thumbnail = "(.*)"/m)?.[1];
    if (!jpeg) return [0, 0, 0];
    const image = await createImageBitmap(await (await fetch("data:image/jpeg;base64," + jpeg)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const bytes = context.getImageData(0, 0, image.width, image.height).data;
    const sum = (channel) => bytes.filter((_, i) => i % 4 == channel).reduce((a, b) => a + b, 0);
    return [0, 1, 2].map((channel) => Math.round((4 * sum(channel)) / bytes.length));
}"""
# These positions hold in a window of 1280 by 720.
FILE_MENU = (943, 21)
ADD_MODEL = (990, 318)
HAND_OUT = (990, 540)
NOTICES = FloatRect(x=700, y=655, width=200, height=30)
TRIANGLE = "mtllib tri.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n"
# This image is large enough to go to the worker that decodes images.
RED_IMAGE = "P3 64 64 255\n" + "255 0 0\n" * 64 * 64
State = dict[str, Any]


def drop(page: Page, files: dict[str, str]) -> None:
    """Drops text files, given by name, on the app."""
    drop_files(page, pick_up_files(page, {name: text.encode() for name, text in files.items()}))


def expect(page: Page, holds: Callable[[State], bool], name: str = "last") -> None:
    """Waits until `holds` is true of the TOML document that the page has saved under `name`."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not holds(state := tomllib.loads(page.evaluate(f"localStorage['pixelstep.{name}'] ?? ''"))):
        assert time.monotonic() < deadline, f"the page saved {state}"
        page.wait_for_timeout(100)


def at_column(column: int) -> Callable[[State], bool]:
    """Tests that the cursor is at a column. It names its polygon only once the page has found the step."""
    return lambda state: state.get("cursor") == {"line": "write", "row": 3, "column": column, "polygon": 0}


def check_link_download_and_drop(page: Page, site: str) -> None:
    """Opens a link that the desktop program made, steps by key, saves a file and drops a model."""
    share = [sys.argv[1], "share", "scanline:1", "--set", "cursor.column=4", "--site", site]
    page.goto(subprocess.run(share, check=True, capture_output=True, text=True).stdout.strip())
    expect(page, at_column(4))
    page.focus(CANVAS)
    page.keyboard.press("ArrowLeft")
    expect(page, at_column(3))

    page.keyboard.press("Control+s")
    page.wait_for_timeout(3000)
    with page.expect_download(timeout=TIMEOUT_SECONDS * 1000) as download:
        page.keyboard.press("Enter")
    assert at_column(3)(tomllib.loads(download.value.path().read_text()))

    drop(page, {"tri.obj": TRIANGLE})
    expect(page, lambda state: state.get("object") == [{"model": "tri.obj", "guess": True}])
    page.keyboard.press("Home")
    expect(page, lambda state: state.get("cursor", {}).get("line") == "clear")
    print("ok: a link opened at its step, and a key, a download and a drop worked")


def check_answer_is_kept(page: Page, site: str) -> None:
    """Answers a question, and comes back to the stop by its bare address."""
    page.goto(f"{site}?again#scanline:3")
    expect(page, lambda state: state.get("lesson") == "scanline:3")
    page.focus(CANVAS)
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


def check_history_and_offline(page: Page, site: str) -> None:
    """Back and Forward go through the stops visited, and the page opens with no network."""
    page.goto(f"{site}#scanline:4")
    expect(page, lambda state: state.get("lesson") == "scanline:4")
    press(page, "]")
    page.wait_for_url(f"{site}#scanline:5", timeout=TIMEOUT_SECONDS * 1000)
    expect(page, lambda state: state.get("lesson") == "scanline:5")
    page.go_back()
    expect(page, lambda state: state.get("lesson") == "scanline:4")
    page.go_forward()
    expect(page, lambda state: state.get("lesson") == "scanline:5")
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.context.set_offline(True)
    page.goto(f"{site}?offline#scanline:6")
    expect(page, lambda state: state.get("lesson") == "scanline:6")
    page.context.set_offline(False)
    print("ok: Back and Forward went through the stops, and the page opened offline")


def mean_colour(page: Page) -> tuple[int, int, int]:
    """Returns the mean colour of the most recent state's thumbnail, which is made from the finished picture."""
    red, green, blue = page.evaluate(MEAN_THUMBNAIL_COLOUR)
    return red, green, blue


def wait_for_colour(page: Page, channel: int) -> None:
    """Waits until one channel of the picture is clearly brighter than the other two."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while (mean := mean_colour(page))[channel] < max(mean[channel - 1], mean[channel - 2]) + 8:
        assert time.monotonic() < deadline, f"the picture's mean colour is {mean}"
        page.wait_for_timeout(200)


def wait_for_frames(page: Page) -> None:
    """Lets some frames go by, however slow they are."""
    page.evaluate("async () => { for (let i = 0; i < 8; i++) await new Promise(requestAnimationFrame) }")
    page.wait_for_timeout(300)


def choose_in_file_menu(page: Page, item: tuple[int, int]) -> None:
    """Clicks an item of the File menu."""
    for position in (FILE_MENU, item):
        page.mouse.move(*position)
        wait_for_frames(page)
        page.mouse.click(*position)
        wait_for_frames(page)


def press(page: Page, *keys: str) -> None:
    page.focus(CANVAS)
    for key in keys:
        page.keyboard.press(key)
        wait_for_frames(page)


def check_files_are_kept(page: Page, site: str) -> None:
    """A model is picked, completed by later drops, and is there after a reload."""
    page.goto(f"{site}#scanline:1")
    expect(page, lambda state: state.get("lesson") == "scanline:1")
    press(page, "Control+o", "Tab", "Tab")
    with page.expect_file_chooser(timeout=TIMEOUT_SECONDS * 1000) as chooser:
        page.keyboard.press("Enter")
    chooser.value.set_files({"name": "tri.obj", "mimeType": "text/plain", "buffer": TRIANGLE.encode()})
    expect(page, lambda state: state.get("object") == [{"model": "tri.obj", "guess": True}])
    drop(page, {"tri.obj": TRIANGLE, "tri.mtl": "newmtl a\nKd 0 1 0\n"})
    wait_for_colour(page, 1)
    drop(page, {"tri.mtl": "newmtl a\nKd 0 0 1\n"})
    wait_for_colour(page, 2)
    page.evaluate("Object.keys(localStorage).filter(k => k.includes('recent-')).forEach(k => delete localStorage[k])")
    page.reload()
    wait_for_colour(page, 2)
    with page.expect_worker(timeout=TIMEOUT_SECONDS * 1000):
        drop(page, {"tri.mtl": "newmtl a\nKd 1 1 1\nmap_Kd red.ppm\n", "red.ppm": RED_IMAGE})
    wait_for_colour(page, 0)

    press(page, "Control+o")
    drop(page, {"one.toml": "image.size = [16, 12]\n[[object]]\nshape = 'cube'\nsegments = 1\n"})
    expect(page, lambda state: state.get("object") == [{"shape": "cube", "segments": 1}])
    choose_in_file_menu(page, ADD_MODEL)
    drop(page, {"tri.obj": TRIANGLE})
    expect(page, lambda state: [it.get("model") for it in state.get("object", [])] == [None, "tri.obj"])
    print("ok: a model was picked, completed, refreshed, kept through a reload, textured, and dropped into a dialog")


def check_work_is_kept(page: Page, site: str) -> None:
    """Each tab keeps its own state, a lesson of one's own is kept, and a full storage is reported."""
    press(page, "Control+d", "Enter")
    expect(page, lambda state: state.get("lesson") == "my-course:1")
    other = page.context.new_page()
    other.goto(f"{site}#zbuffer:2")
    expect(other, lambda state: state.get("lesson") == "zbuffer:2")
    other.close()
    page.reload()
    wait_until_started(page)
    expect(page, lambda state: state.get("lesson") == "my-course:1")
    choose_in_file_menu(page, HAND_OUT)
    with page.expect_download(timeout=TIMEOUT_SECONDS * 1000) as download:
        page.keyboard.press("Enter")
    assert set(tomllib.loads(download.value.path().read_text())["text"]) >= {
        "lesson.toml",
        "files/tri.obj",
        "files/tri.mtl",
    }

    press(page, "Escape")
    before = page.screenshot(clip=NOTICES)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }")
    press(page, "Control+ArrowLeft")
    assert page.screenshot(clip=NOTICES) != before
    print("ok: a tab kept its own lesson through a reload, downloaded it, and said that storage was full")


def main() -> None:
    with open_browser(Path(sys.argv[2])) as (page, site):
        # Each check starts from the storage that the one before it left.
        check_link_download_and_drop(page, site)
        check_answer_is_kept(page, site)
        check_history_and_offline(page, site)
        check_files_are_kept(page, site)
        check_work_is_kept(page, site)


if __name__ == "__main__":
    main()
