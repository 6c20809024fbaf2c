"""The sheets that `pixelstep print` writes are cut into pages, each under its student's name."""

from pathlib import Path

import pytest
from playwright.sync_api import Browser

from tools.browser.device import Program

ASSIGNMENT = 'assignment = "Week 3"\ntask = [{ exercise = "active-edges", level = "hard" }, { exercise = "bresenham" }]'
FONTS_NEVER_READY = "Object.defineProperty(document.fonts, 'ready', { value: new Promise(() => {}) })"
PAGES = """() => [...document.querySelectorAll("article")].map((article) =>
    [...article.querySelectorAll(".page")].map((page) => [page.querySelector("header").textContent, page.offsetHeight]))"""
# The height of the text area of US Letter, which is lower than that of A4.
PAGE_HEIGHT = 950


@pytest.mark.parametrize("is_printed_at_once", [False, True], ids=["read", "printed-at-once"])
def test_each_student_has_an_even_number_of_named_pages(
    browser: Browser, program: Program, tmp_path: Path, is_printed_at_once: bool
) -> None:
    (tmp_path / "week.toml").write_text(ASSIGNMENT)
    (tmp_path / "class.csv").write_text("Number,Name\n0023,Ada\n0024,Bo\n")
    program("print", tmp_path / "week.toml", "--class", tmp_path / "class.csv", "-o", tmp_path / "sheets.html")
    with browser.new_context() as context:
        page = context.new_page()
        if is_printed_at_once:
            page.add_init_script(FONTS_NEVER_READY)
        page.goto((tmp_path / "sheets.html").as_uri())
        if is_printed_at_once:
            page.evaluate("dispatchEvent(new Event('beforeprint'))")
        page.wait_for_selector(".page")
        for student, pages in zip(["Ada", "Bo"], page.evaluate(PAGES), strict=True):
            assert len(pages) % 2 == 0
            # On the screen each page has a rule 10 mm below it.
            assert all(student in header and height - 39 <= PAGE_HEIGHT for header, height in pages)
