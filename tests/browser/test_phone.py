"""On a phone every field can be typed in, a scroll changes nothing, and the fingers zoom and pan."""

import re

import pytest

from tools.browser.device import PHONE, PHONE_SIDEWAYS, NewDevice, Screen
from tools.browser.tab import Tab
from tools.browser.widget import Point, Widget

KEYBOARD_HEIGHT = 300
ANY = re.compile("")
# A keyboard opens for the hidden text field, and closes if that has lost the focus by the time the browser next paints.
WATCH_KEYBOARD = """
    window.keyboard = { isOpen: false, openings: 0, isInGesture: false, openedInGesture: false };
    const isTyping = () => document.activeElement?.tagName == "INPUT";
    addEventListener("touchend", () => (keyboard.isInGesture = isTyping()), true);
    (function watch() {
        if (isTyping() && !keyboard.isOpen) Object.assign(keyboard, { openedInGesture: keyboard.isInGesture }).openings++;
        keyboard.isOpen = isTyping();
        requestAnimationFrame(watch);
    })();
"""
# Safari's keyboard leaves the page's size alone, and shrinks only the visual viewport.
SAFARI_KEYBOARD = """(covered) => {
    Object.defineProperty(visualViewport, "height", { value: innerHeight - covered, configurable: true });
    visualViewport.dispatchEvent(new Event("resize"));
}"""


def open_on_phone(new_device: NewDevice, screen: Screen, address: str) -> Tab:
    tab = new_device(screen).open(address)
    tab.page.evaluate(f"() => {{ {WATCH_KEYBOARD} }}")
    return tab


def keyboard(tab: Tab) -> dict[str, int]:
    return dict(tab.page.evaluate("keyboard"))


def is_in_view(widget: Widget | None, height: int) -> bool:
    if widget is None or widget.visible_rect is None:
        return False
    return widget.visible_rect.height >= widget.rect.height - 1 and widget.rect.bottom <= height


def wait_for_field(tab: Tab, height: int) -> Widget:
    """Returns the focused field, once the whole of it is in view above `height`."""
    return tab.wait_until(lambda: field if is_in_view(field := tab.focused(), height) else None)


@pytest.mark.parametrize("screen", [PHONE, PHONE_SIDEWAYS], ids=["upright", "sideways"])
def test_an_exercise_is_typed_above_the_keyboard(new_device: NewDevice, screen: Screen) -> None:
    tab = open_on_phone(new_device, screen, "#exercise:active-edges:7")
    assert not keyboard(tab)["isOpen"]
    on_page = Point(screen.width - 100, screen.height - 60)
    tab.swipe(on_page, on_page.moved(0, -120))
    tab.tap(tab.find(ANY, "TextInput"))
    height = screen.height - KEYBOARD_HEIGHT
    tab.resize(screen.width, height)
    first = wait_for_field(tab, height)
    assert min(first.rect.width, first.rect.height) >= 43
    assert tab.find(ANY, "Image").visible_rect is not None
    tab.type("3/2")
    tab.tap("Next cell")
    tab.type("7")
    tab.press("Enter")
    assert wait_for_field(tab, height).id != first.id
    assert {"3/2", "7"} <= {field.value for field in tab.find_all(ANY, "TextInput")}
    assert is_in_view(tab.find("Check"), height)
    assert [keyboard(tab)[key] for key in ("isOpen", "openings", "openedInGesture")] == [True, 1, True]

    names = ["autocapitalize", "autocorrect", "spellcheck"]
    attributes = tab.page.evaluate("(names) => names.map((name) => document.activeElement.getAttribute(name))", names)
    assert attributes == ["off", "off", "false"]
    tab.tap("Hide the keyboard")
    assert not keyboard(tab)["isOpen"]


def test_a_lesson_is_answered_above_safaris_keyboard(new_device: NewDevice) -> None:
    tab = open_on_phone(new_device, PHONE, "#lines:2")
    tab.tap("A number or a fraction")
    tab.page.evaluate(SAFARI_KEYBOARD, KEYBOARD_HEIGHT)
    height = PHONE.height - KEYBOARD_HEIGHT
    wait_for_field(tab, height)
    tab.type("99")
    assert is_in_view(tab.find("Check"), height)
    tab.tap("Check")
    assert not keyboard(tab)["isOpen"]
    tab.page.evaluate(SAFARI_KEYBOARD, 0)
    tab.expect_text("99 is not right")
    assert keyboard(tab)["openings"] == 1


def test_fingers_scroll_zoom_pan_and_fit(new_device: NewDevice) -> None:
    tab = open_on_phone(new_device, PHONE, "#scanline:1")
    assert "→" not in tab.text()
    centre = tab.find(ANY, "Image").rect.centre
    tab.pinch(centre, 60, 180)
    tab.expect_text("double-tap to fit")
    tab.tap_at(centre)
    picked = tab.stored("last")["view"]["pixel"]
    tab.swipe(centre.moved(80, 60), centre.moved(-130, 60))
    assert tab.stored("last")["view"]["pixel"] == picked
    tab.tap_at(centre)
    assert tab.stored("last")["view"]["pixel"][0] > picked[0]
    tab.double_tap(centre)
    assert "double-tap to fit" not in tab.text()

    tab.tap("More")
    tab.tap("Explore")

    def slider() -> Widget:
        return next(it for it in tab.find_all(ANY, "Slider") if it.label != "Timeline")

    start = tab.reach(slider())
    top = slider().rect.top
    before = tab.stored("last")
    tab.swipe(start.moved(60, 0), start.moved(52, -72))
    assert tab.stored("last") == before
    assert slider().rect.top < top - 30
    start = tab.reach(slider())
    tab.swipe(start, start.moved(90, 6))
    assert tab.stored("last") != before
