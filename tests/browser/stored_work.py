"""Samples of work, the steps that make it, and a look into the database that it is stored in."""

import base64
import re
import zlib

from tools.browser.tab import Tab

TRIANGLE = "mtllib model.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n"
MATERIAL = "newmtl a\nKd 1 1 1\nmap_Kd texture.ppm\n"
RED = "P3 1 1 255 255 0 0\n"
GREEN = "P3 1 1 255 0 255 0\n"
SCENE = "image.size = [16, 12]\n[[object]]\nmodel = 'model.obj'\n"
ONE_PAGE = "[[stop]]\npage = true\n"
EXERCISE = "#exercise:active-edges:7"
ANY = re.compile("")

# Runs `use` on the app's object store in one transaction, and returns its result when that has been committed.
IN_DATABASE = """(use) => new Promise((resolve, reject) => {
    const opening = indexedDB.open("pixelstep", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => {
        const transaction = opening.result.transaction("files", "readwrite");
        const result = use(transaction.objectStore("files"));
        transaction.oncomplete = () => resolve(result);
        transaction.onabort = () => reject(transaction.error);
    };
})"""
READ_FILES = f"""async () => {{
    const [keys, values] = await ({IN_DATABASE})((store) => [store.getAllKeys(), store.getAll()]);
    return Object.fromEntries(keys.result.map((key, i) => [key, new TextDecoder().decode(values.result[i])]));
}}"""
WRITE_FILES = f"""(files) => ({IN_DATABASE})((store) => {{
    for (const [path, text] of Object.entries(files)) store.put(new TextEncoder().encode(text), path);
}})"""


def stored_files(tab: Tab) -> dict[str, str]:
    return dict(tab.page.evaluate(READ_FILES))


def store_files(tab: Tab, files: dict[str, str]) -> None:
    """Writes to the database behind the app's back, as an earlier release did."""
    tab.page.evaluate(WRITE_FILES, files)


def model(texture: str) -> dict[str, str]:
    """A scene whose files have the same names whatever its texture is."""
    return {"scene.toml": SCENE, "model.obj": TRIANGLE, "model.mtl": MATERIAL, "texture.ppm": texture}


def course(words: str) -> dict[str, str]:
    return {"lesson.toml": ONE_PAGE, "en.md": f"# Week 1\n\n## A page\n\n{words}\n"}


def hand_in(student: str) -> str:
    work = f'student = "{student}"\nanswers = [{{}}]\n[set]\nassignment = "Week 3"\ntask = [{{ exercise = "active-edges" }}]\n'
    return "pixelstep-done1~" + base64.urlsafe_b64encode(zlib.compress(work.encode())).decode().rstrip("=")


def texture_in_use(tab: Tab) -> str:
    """Returns the stored texture that lies beside the model which the tab has open."""
    path: str = tab.stored("last")["object"][0]["model"]
    return stored_files(tab)[path.removesuffix("model.obj") + "texture.ppm"]


def choose(tab: Tab, menu_item: str) -> None:
    tab.click("File")
    tab.click(menu_item)


def show_teaching_tools(tab: Tab) -> None:
    tab.click("File")
    if not tab.has("New course…"):
        tab.click("Teaching tools")
    tab.press("Escape")


def new_course(tab: Tab, name: str) -> None:
    """Starts a course, and leaves its outline open."""
    show_teaching_tools(tab)
    choose(tab, "New course…")
    tab.fill(tab.find(ANY, "TextInput"), name)
    tab.press("Enter")


def answers(tab: Tab) -> list[str]:
    return [field.value or "" for field in tab.find_all(ANY, "TextInput")]
