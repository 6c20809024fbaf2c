"""Two tabs share their answers through local storage, and full storage is reported until it has room again."""

import re

from playwright.sync_api import Dialog

from tools.browser.device import Device
from tools.browser.tab import Tab

EXERCISE = "#exercise:cube-map:7"
WARNING = "Your work is not being saved"
# Adds to another site's text, in ever smaller pieces, until not one more character fits.
FILL_STORAGE = """() => {
    let text = "";
    for (let length = 1 << 23; length >= 1; length >>= 1) {
        try {
            localStorage.filler = text + "x".repeat(length);
            text += "x".repeat(length);
        } catch {}
    }
}"""


def open_exercise(device: Device) -> Tab:
    tab = device.open("#scanline:1")
    tab.go(EXERCISE)
    return tab


def type_answer(tab: Tab, blank: int, text: str) -> None:
    tab.fill(tab.find(re.compile(""), "TextInput", blank), text)


def answers(tab: Tab) -> list[str | None]:
    return [field.value for field in tab.find_all(re.compile(""), "TextInput")]


def test_each_tab_shows_and_keeps_the_others_answers(device: Device) -> None:
    first = open_exercise(device)
    second = device.open(EXERCISE)
    type_answer(second, 0, "+x")
    first.page.bring_to_front()
    first.wait_until(lambda: answers(first)[0] == "+x")
    type_answer(first, 1, "1")
    second.page.bring_to_front()
    second.wait_until(lambda: answers(second)[:2] == ["+x", "1"])
    assert [attempt["work"]["answers"][0]["typed"] for attempt in second.stored("progress")["work"]] == [["+x", "1"]]


def test_full_storage_is_reported_until_a_save_succeeds(device: Device) -> None:
    tab = open_exercise(device)
    tab.page.evaluate(FILL_STORAGE)
    type_answer(tab, 1, "0.123456789")
    tab.expect_text(WARNING)
    tab.go("#scanline:2")
    assert WARNING in tab.text()

    questions: list[str] = []

    def stay(dialog: Dialog) -> None:
        questions.append(dialog.type)
        dialog.dismiss()

    tab.page.on("dialog", stay)
    tab.page.close(run_before_unload=True)
    tab.wait_until(lambda: questions == ["beforeunload"])

    tab.page.evaluate("localStorage.removeItem('filler')")
    tab.wait_until(lambda: WARNING not in tab.text())
    tab.reload()
    tab.go(EXERCISE)
    assert answers(tab)[1] == "0.123456789"
    assert questions == ["beforeunload"]
