"""The address names what is on the screen, and reloading, Back and Forward lose nothing."""

import re
from pathlib import Path

from tools.browser.device import Device, Program
from tools.browser.tab import Tab

ASSIGNMENT = 'format = 1\nassignment = "Week 3"\n[[task]]\nexercise = "active-edges"\n'


def type_answer(tab: Tab, text: str) -> None:
    tab.fill(tab.find(re.compile(""), "TextInput"), text)


def answers(tab: Tab) -> list[str | None]:
    return [field.value for field in tab.find_all(re.compile(""), "TextInput")]


def test_an_assignment_stays_in_the_address(device: Device, program: Program, tmp_path: Path) -> None:
    (tmp_path / "week.toml").write_text(ASSIGNMENT)
    tab = device.open(program("share", tmp_path / "week.toml", "--site", device.site))
    assignment = tab.fragment
    assert assignment.startswith("pixelstep-set1~")
    tab.type("Ad")
    tab.reload()
    assert tab.fragment == assignment
    assert "Week 3" in tab.text()
    assert answers(tab) == ["Ad", ""]

    tab.press("End")
    tab.type("a")
    tab.press("Enter")
    type_answer(tab, "417")
    tab.go("#scanline:2")
    assert "Week 3" not in tab.text()
    tab.back()
    assert tab.fragment == assignment
    assert "417" in answers(tab)
    tab.forward()
    tab.reload()
    assert tab.fragment == "scanline:2"
    assert "Week 3" not in tab.text()


def test_back_and_forward_go_through_stops_exercises_and_scenes(device: Device) -> None:
    tab = device.open("#scanline:4")
    tab.press("]")
    tab.drop({"cube.toml": "image.size = [16, 12]\n[[object]]\nshape = 'cube'\n"})
    assert tab.fragment == ""
    tab.go("#exercise:active-edges")
    easy = tab.fragment
    assert re.fullmatch(r"exercise:active-edges:\d+", easy)
    type_answer(tab, "417")
    tab.click("Hard")
    hard = tab.fragment
    assert re.fullmatch(r"exercise:active-edges:\d+:hard", hard)

    tab.reload()
    assert tab.fragment == hard
    assert tab.find("Hard").is_checked
    tab.back()
    assert tab.fragment == easy
    assert "417" in answers(tab)
    tab.back()
    tab.back()
    assert tab.fragment == tab.stored("last")["lesson"] == "scanline:6"
    tab.back()
    assert tab.fragment == tab.stored("last")["lesson"] == "scanline:4"
    tab.forward()
    tab.forward()
    assert tab.stored("last")["object"] == [{"shape": "cube"}]


def test_embedding_works_beside_other_parameters_and_adds_no_history(device: Device) -> None:
    tab = device.open("?from=chat&embed&lang=en#scanline:4")
    assert not tab.has("File")
    entries = tab.page.evaluate("history.length")
    tab.press("]")
    assert tab.page.evaluate("history.length") == entries
    assert tab.page.evaluate("location.search") == "?from=chat&embed&lang=en"
