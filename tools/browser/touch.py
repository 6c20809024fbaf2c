"""Fingers on a page. Playwright itself can only tap, and only in Chromium."""

from collections.abc import Sequence
from typing import Literal

from playwright.sync_api import Page

from tools.browser.launch import is_chromium
from tools.browser.widget import Point

Phase = Literal["touchStart", "touchMove", "touchEnd"]
# Sends the pointer events and the touch event that a browser makes of one change on its touch screen.
DISPATCH = """([phase, points]) => {
    if (phase == "touchStart") window.touchTarget = document.elementFromPoint(...points[0]);
    const target = window.touchTarget;
    const common = { bubbles: true, cancelable: true };
    const type = { touchStart: "pointerdown", touchMove: "pointermove", touchEnd: "pointerup" }[phase];
    const touches = points.map(([clientX, clientY], finger) => {
        const pointer = { pointerId: finger + 2, pointerType: "touch", isPrimary: finger == 0, clientX, clientY };
        target.dispatchEvent(new PointerEvent(type, { ...common, ...pointer }));
        return new Touch({ identifier: finger, target, clientX, clientY, pageX: clientX, pageY: clientY });
    });
    const held = phase == "touchEnd" ? [] : touches;
    const lists = { changedTouches: touches, touches: held, targetTouches: held };
    target.dispatchEvent(new TouchEvent(phase.toLowerCase(), { ...common, ...lists }));
}"""


class TouchScreen:
    """Chromium is given real input. Firefox offers Playwright none, so there the page is sent the events."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.session = page.context.new_cdp_session(page) if is_chromium(page) else None

    def send(self, phase: Phase, fingers: Sequence[Point]) -> None:
        if self.session is None:
            self.page.evaluate(DISPATCH, [phase, [list(finger) for finger in fingers]])
            return
        held = [] if phase == "touchEnd" else [{"id": i, "x": x, "y": y} for i, (x, y) in enumerate(fingers)]
        self.session.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": held})
