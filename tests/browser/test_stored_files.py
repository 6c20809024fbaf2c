"""The files and courses that a browser keeps: none replaces another, and tabs share them."""

import re
import tomllib

from tests.browser.stored_work import (
    GREEN,
    MATERIAL,
    ONE_PAGE,
    RED,
    SCENE,
    TRIANGLE,
    choose,
    course,
    hand_in,
    model,
    new_course,
    store_files,
    stored_files,
    texture_in_use,
)
from tools.browser.device import Device
from tools.browser.tab import Tab

WARNING = "Your work is not being saved"
# A full database accepts a write, and then aborts its transaction.
FILL_DATABASE = """() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...parameters) {
        const request = put.apply(this, parameters);
        this.transaction.abort();
        return request;
    };
    window.makeRoom = () => { IDBObjectStore.prototype.put = put };
}"""
ASKS_BEFORE_LEAVING = """() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))"""


def stop_titles(tab: Tab) -> list[str]:
    """Reads the stops of the open outline."""
    return [button.label.partition(".")[2].strip() for button in tab.find_all(re.compile(r"^\d+\.  "), "Button")]


def test_files_of_one_name_stay_apart_and_what_is_only_read_is_not_stored(device: Device) -> None:
    tab = device.open("#scanline:1")
    tab.drop(model(RED))
    tab.drop(model(GREEN))
    assert texture_in_use(tab) == GREEN
    tab.drop(course("First words."))
    first_course = tab.fragment
    tab.drop(course("Other words."))
    tab.drop({"ada.handin": hand_in("Ada")})
    tab.expect_text("Ada")
    assert not any("handin" in path for path in stored_files(tab))

    tab.reload()
    assert "Other words." in tab.text()
    tab.go(f"#{first_course}")
    assert "First words." in tab.text()
    tab.press("Control+k")
    tab.click("Courses")
    assert re.findall(r"Week 1  \((.*)\)", tab.text()) in (["1", "2"], ["2", "1"])
    tab.press("Escape")
    textures = set()
    for _ in range(2):
        choose(tab, "Recent states…")
        tab.click(tab.find("scene.toml", "Button", index=1))
        textures.add(texture_in_use(tab))
    assert textures == {RED, GREEN}

    # A setup is saved with plain names, and finds its model again when it comes back without it.
    texture = texture_in_use(tab)
    with tab.download() as file:
        tab.press("Control+s")
    assert (file.name, tomllib.loads(file.data.decode())["object"]) == ("scene.toml", [{"model": "model.obj"}])
    tab.drop({"again.toml": SCENE + "ks = 0.25\n"})
    assert (tab.stored("last")["object"][0]["ks"], texture_in_use(tab)) == (0.25, texture)

    # A picture to check is read afresh each time that it is dropped.
    for size in ("3 2", "2 3"):
        tab.drop({"mine.ppm": f"P3 {size} 255\n" + "9 9 9\n" * 6})
        assert "opened-files" not in tab.text()
        tab.press("Enter")
        tab.expect_text(size.replace(" ", " × "))
    assert not any("mine.ppm" in path for path in stored_files(tab))


def test_what_the_first_release_stored_opens_and_can_be_deleted(device: Device) -> None:
    tab = device.new_tab()
    tab.page.goto(f"{device.site}release.json")
    files = {"model.obj": TRIANGLE, "model.mtl": MATERIAL, "texture.ppm": RED, "ada.handin": hand_in("Ada")}
    # Two tabs of that release could leave a course with more stops than headings.
    files |= {"broken/lesson.toml": ONE_PAGE * 2, "broken/en.md": "# Broken\n\n## One\n\nPrecious words.\n"}
    store_files(tab, files)
    texts = {
        "pixelstep.recent-12ab": f"at = 1\nunsaved = true\nsetup = '''\n{SCENE}'''",
        "pixelstep.progress": '[stop."broken:1"]\nat = 1',
    }
    tab.page.evaluate("(texts) => void Object.assign(localStorage, texts)", texts)
    tab.go(f"{device.site}#scanline:1")

    tab.drop(model(GREEN))
    choose(tab, "Recent states…")
    tab.click("model.obj")
    assert texture_in_use(tab) == RED
    assert "has not been given" not in tab.text()

    tab.press("Control+k")
    tab.click("Courses")
    assert "“broken” cannot be opened." in tab.text()
    tab.click("Save as one file…")
    with tab.download() as file:
        tab.press("Enter")
    assert "Precious words." in file.data.decode()

    tab.press("Escape")
    choose(tab, "Your work…")
    row = tab.find(re.compile("^ada.handin"))
    tab.click(min(tab.find_all("Delete…"), key=lambda button: abs(button.rect.top - row.rect.top)))
    tab.click("Delete")
    assert set(files) - set(stored_files(tab)) == {"ada.handin"}


def test_two_tabs_edit_one_course_even_while_the_storage_is_full(device: Device) -> None:
    first = device.open("#scanline:1")
    new_course(first, "radiosity")
    second = device.open(f"#{first.fragment}")
    second.click("Write")
    second.click("Outline…")
    ticked = ["The scan-line z-buffer algorithm", "The edge table (Y buckets)"]

    first.click("Add a page")
    second.wait_until(lambda: len(stop_titles(second)) == 2)
    second.click(second.find(ticked[0], "CheckBox"))
    first.wait_until(lambda: ticked[0] in stop_titles(first))

    # The first tab cannot store its page until the second has stored another stop, so it must merge the two.
    first.page.evaluate(FILL_DATABASE)
    with first.while_busy():
        first.click("Add a page")
    first.expect_text(WARNING)
    assert first.page.evaluate(ASKS_BEFORE_LEAVING)
    second.click(second.find(ticked[1], "CheckBox"))
    first.wait_until(lambda: ticked[1] in stop_titles(first))
    assert WARNING in first.text()
    assert stored_files(first)["radiosity/lesson.toml"].count("[[stop]]") == 4

    first.page.evaluate("makeRoom()")
    first.wait_until(lambda: WARNING not in first.text())
    assert not first.page.evaluate(ASKS_BEFORE_LEAVING)
    expected = sorted(["radiosity", "A new page", "A new page", *ticked])
    second.wait_until(lambda: sorted(stop_titles(second)) == expected)
    second.close()

    first.reload()
    first.click("Write")
    first.click("Outline…")
    assert sorted(stop_titles(first)) == expected
