"""All of a user's work is saved as one file, restored on another device, and deleted."""

import re
from pathlib import Path

from tests.browser.stored_work import (
    ANY,
    EXERCISE,
    GREEN,
    RED,
    answers,
    choose,
    course,
    hand_in,
    model,
    stored_files,
    texture_in_use,
)
from tools.browser.device import NewDevice
from tools.browser.tab import Tab

DESKTOP_BACKUP = Path(__file__).parent.parent / "format-1" / "desktop.pixelstep"
REFUSAL = "has not promised to keep it"
EVERYTHING_STORED = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }])"


def answering_persistence(answer: str) -> str:
    return f"if (navigator.storage) navigator.storage.persist = async () => (window.wasAsked = true, {answer})"


def assert_has_the_work(tab: Tab, exercise: str) -> None:
    """The page of the user's work must be open."""
    tab.click(re.compile("^Week 1"))
    assert "My own words." in tab.text()
    tab.go(exercise)
    assert "4711" in answers(tab)
    choose(tab, "Recent states…")
    tab.click("scene.toml")
    assert "has not been given" not in tab.text()
    assert RED in stored_files(tab).values()


def test_work_moves_to_another_browser_and_is_deleted_there(new_device: NewDevice) -> None:
    device = new_device()
    device.before_load(answering_persistence("false"))
    tab = device.open(EXERCISE)
    assert not tab.page.evaluate("window.wasAsked")
    tab.fill(tab.find(ANY, "TextInput"), "4711")
    tab.drop(course("My own words."))
    tab.expect_text("This browser may clear your work")
    tab.drop(model(RED))
    tab.drop({"ada.handin": hand_in("Ada")})
    tab.press("Escape")
    choose(tab, "Your work…")
    assert REFUSAL in tab.text()
    tab.click("Save everything as one file…")
    with tab.download() as file:
        tab.press("Enter")
    tab.close()

    other_device = new_device()
    other_device.before_load(answering_persistence("true"))
    tab = other_device.open("#scanline:1")
    tab.drop({"other.toml" if name == "scene.toml" else name: text for name, text in model(GREEN).items()})
    tab.drop({file.name: file.data})
    tab.reload()
    assert texture_in_use(tab) == GREEN
    choose(tab, "Your work…")
    assert "has promised" in tab.text()
    assert "1 hand-in" in tab.text()
    assert_has_the_work(tab, EXERCISE)
    assert texture_in_use(tab) == RED

    choose(tab, "Your work…")
    tab.click("Delete everything…")
    # The first lesson opens, whose picture is too large to wait for.
    with tab.while_busy():
        tab.click("Delete")
        tab.wait_until(lambda: stored_files(tab) == {})
    tab.go("#scanline:1")
    assert re.findall(r'"4711|model\.obj|Week.[13]|pixelstep-done', tab.page.evaluate(EVERYTHING_STORED)) == []

    choose(tab, "Your work…")
    tab.click("Restore from a file…")
    with tab.choose_files({DESKTOP_BACKUP.name: DESKTOP_BACKUP.read_bytes()}):
        tab.click(re.compile("^Browse"))
    assert_has_the_work(tab, "#exercise:active-edges:500000")
