"""Two tabs answer, write code, edit a course, mark and reload at random, and nothing that was typed is lost.

Set PIXELSTEP_SEED to try another run.
"""

import os
import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.browser.stored_work import ANY, EXERCISE, answers, choose, course, hand_in
from tools.browser.device import Device
from tools.browser.tab import Tab

CODE_EXERCISE = "#exercise:code-spans:7"
ROUNDS = 2


@dataclass
class Typed:
    """Everything that has been typed, by where it went."""

    course: str
    answers: dict[int, str] = field(default_factory=dict)
    code: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    students: list[str] = field(default_factory=list)


def visit(tab: Tab, address: str) -> None:
    if f"#{tab.fragment}" != address:
        tab.go(address)


def append_to(tab: Tab, label: str | re.Pattern[str], text: str) -> None:
    tab.click(tab.find(label, "MultilineTextInput"))
    tab.press("Control+End")
    tab.type(text)


def answer(tab: Tab, typed: Typed, token: str) -> None:
    visit(tab, EXERCISE)
    blanks = tab.find_all(ANY, "TextInput")
    blank = len(typed.answers) % len(blanks)
    tab.fill(blanks[blank], token)
    typed.answers[blank] = token


def write_code(tab: Tab, typed: Typed, token: str) -> None:
    visit(tab, CODE_EXERCISE)
    append_to(tab, ANY, f"//{token}")
    typed.code.append(token)


def edit_course(tab: Tab, typed: Typed, token: str) -> None:
    visit(tab, typed.course)
    tab.click("Write")
    append_to(tab, "Stop text", f" {token}")
    typed.words.append(token)


def mark(tab: Tab, typed: Typed, token: str) -> None:
    tab.drop({"work.handin": hand_in(f"Student {token}")})
    tab.press("Escape")
    typed.students.append(token)


def assert_nothing_is_lost(tab: Tab, typed: Typed) -> None:
    def assert_shown(tokens: list[str], text: str | None) -> None:
        assert [token for token in tokens if token not in (text or "")] == [], text

    visit(tab, EXERCISE)
    assert answers(tab)[: len(typed.answers)] == list(typed.answers.values())
    visit(tab, CODE_EXERCISE)
    assert_shown(typed.code, tab.find(ANY, "MultilineTextInput").value)
    visit(tab, typed.course)
    assert_shown(typed.words, tab.text())
    choose(tab, "Your work…")
    tab.click(re.compile("^Collected marks"))
    assert_shown(typed.students, tab.text())


def test_two_tabs_lose_nothing_that_was_typed(device: Device) -> None:
    chance = random.Random(int(os.environ.get("PIXELSTEP_SEED", "1")))
    first = device.open("#scanline:1")
    first.drop(course("Words:"))
    typed = Typed(course=f"#{first.fragment}")
    tabs = [first, device.open(typed.course)]

    # A kind of work may be done twice running, so that both tabs have it open.
    kinds: list[Callable[[Tab, Typed, str], None]] = [answer, write_code, edit_course, mark]
    steps = [
        kind for _ in range(ROUNDS) for kind in chance.sample(kinds, len(kinds)) for _ in range(chance.randint(1, 2))
    ]
    reloads = chance.sample(range(len(steps)), 2)
    for number, step in enumerate(steps):
        tab = chance.choice(tabs)
        tab.page.bring_to_front()
        step(tab, typed, str(700 + number))
        if number in reloads:
            chance.choice(tabs).reload()

    for tab in tabs:
        tab.close()
    assert_nothing_is_lost(device.open(typed.course), typed)
