"""Copying and pasting, above all over plain HTTP, where a page has no navigator.clipboard."""

import re

from tools.browser.device import PHONE, Device, NewDevice, Program
from tools.browser.server import Server
from tools.browser.tab import Tab

SELECTABLE = "#selectable-text"


def share(tab: Tab) -> str:
    """Opens the dialog that shares the document, and returns the link that the page shows as real text."""
    tab.click("File")
    tab.click("Share as a code or link…")
    return tab.page.input_value(SELECTABLE)


def test_a_link_is_copied_over_plain_http_or_the_user_is_told(device: Device, server: Server) -> None:
    tab = device.open(f"{server.insecure_url}?from=chat&utm_source=mail#scanline:1")
    assert tab.page.evaluate("[isSecureContext, !!navigator.clipboard]") == [False, False]
    link = share(tab)
    assert re.fullmatch(rf"{re.escape(server.insecure_url)}#pixelstep1~[\w-]+", link)
    tab.click("Copy the link")
    assert tab.has("Copied")
    assert tab.clipboard() == link

    tab.set_clipboard("something else")
    tab.page.evaluate("() => { document.execCommand = () => false }")
    tab.click("Copy the link")
    assert not tab.has("Copied")
    assert "could not be copied" in tab.text()

    tab.page.click(SELECTABLE)
    tab.press("Control+c")
    assert tab.clipboard() == link
    tab.press("Escape")
    assert tab.page.locator(SELECTABLE).count() == 0
    tab.press("]")
    assert tab.fragment == "scanline:2"


def test_a_link_is_copied_in_a_secure_context_even_if_the_clipboard_is_refused(device: Device) -> None:
    tab = device.open("#scanline:1")
    link = share(tab)
    for refusal in [
        "",
        "navigator.clipboard.writeText = () => Promise.reject(new DOMException('', 'NotAllowedError'))",
    ]:
        tab.set_clipboard("something else")
        tab.page.evaluate(f"() => {{ {refusal} }}")
        tab.click("Copy the link")
        assert tab.has("Copied")
        assert tab.clipboard() == link


def test_text_is_cut_and_pasted_over_plain_http(device: Device, server: Server, program: Program) -> None:
    tab = device.open(f"{server.insecure_url}#scanline:3")
    field = "A number or a fraction"
    tab.fill(field, "11/6")
    tab.press("Control+a", "Control+x")
    assert tab.find(field).value == ""
    tab.press("Control+v", "Control+v")
    assert tab.find(field).value == "11/611/6"

    tab.press("Escape")
    tab.paste(program("share", "scanline:4"))
    assert tab.fragment == "scanline:4"


def test_a_finger_reaches_the_links_real_text(new_device: NewDevice, server: Server) -> None:
    tab = new_device(PHONE).open(f"{server.insecure_url}#scanline:1")
    tab.press("Control+l")
    painted = tab.find(re.compile(""), "MultilineTextInput")
    assert (
        tab.page.evaluate("(point) => document.elementFromPoint(...point).id", list(tab.reach(painted)))
        == SELECTABLE[1:]
    )
    assert tab.page.input_value(SELECTABLE) == painted.value
    # A cancelled touch would keep the phone from offering its menu after a long press.
    tab.page.evaluate("addEventListener('touchend', (event) => (window.touchEnd = event), true)")
    tab.tap(painted)
    assert tab.page.evaluate("touchEnd.defaultPrevented") is False
    assert tab.has("Copy the link")
