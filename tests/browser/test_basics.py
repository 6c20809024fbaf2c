"""The app's everyday use in a browser: links, keys, files and reloads."""

import io
import re
import tomllib

from PIL import Image, ImageStat

from tools.browser.device import WITHOUT_WEBGL, Device, NewDevice, Program
from tools.browser.tab import Tab

TRIANGLE = "mtllib tri.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n"
# This image is large enough to go to the worker that decodes images.
RED_IMAGE = "P3 64 64 255\n" + "255 0 0\n" * 64 * 64
# The pictures are tiny, because the build under test is not optimised.
TRIANGLE_SCENE = "image.size = [16, 12]\n[[object]]\nmodel = 'tri.obj'\n"
SMALL_SCENE = "image.size = [16, 12]\n[[object]]\nshape = 'cube'\nsegments = 1\n"


def at_column(column: int) -> dict[str, str | int]:
    """The cursor names its polygon only once the page has found the step."""
    return {"line": "write", "row": 3, "column": column, "polygon": 0}


def model_names(tab: Tab) -> list[str]:
    return [it.get("model", "").rpartition("/")[2] for it in tab.stored("last")["object"]]


def picture_colour(tab: Tab) -> str:
    """Names the channel that is clearly the brightest in the picture on the screen."""
    left, top, right, bottom = map(round, tab.find(re.compile("^Picture"), "Image").rect)
    picture = Image.open(io.BytesIO(tab.screenshot())).convert("RGB").crop((left, top, right, bottom))
    *_, (second, _), (first, name) = sorted(zip(ImageStat.Stat(picture).mean, ["red", "green", "blue"]))
    return name if first > second + 4 else "grey"


def test_a_link_from_the_desktop_opens_at_its_step_and_is_saved(device: Device, program: Program) -> None:
    tab = device.open(program("share", "scanline:1", "--set", "cursor.column=4", "--site", device.site))
    assert tab.stored("last")["cursor"] == at_column(4)
    tab.press("ArrowLeft")
    assert tab.stored("last")["cursor"] == at_column(3)

    tab.press("Control+s")
    with tab.download() as file:
        tab.press("Enter")
    assert tomllib.loads(file.data.decode())["cursor"] == at_column(3)


def test_a_typed_answer_is_judged_and_kept(device: Device) -> None:
    tab = device.open("#scanline:3")
    tab.type("1.83")
    tab.press("Enter")
    assert tab.stored("progress")["stop"]["scanline:3"]["outcome"] == "right"
    tab.press("]")
    tab.reload()
    tab.go("#scanline:3")
    assert tab.stored("last")["view"]["revealed"]


def test_a_model_is_picked_completed_by_drops_and_kept(device: Device) -> None:
    tab = device.open("#scanline:1")
    tab.press("Control+o")
    with tab.choose_files({"tri.toml": TRIANGLE_SCENE, "tri.obj": TRIANGLE}):
        tab.click(re.compile("^Browse"))
    assert model_names(tab) == ["tri.obj"]
    tab.drop({"tri.mtl": "newmtl a\nKd 0 1 0\n"})
    assert picture_colour(tab) == "green"
    tab.drop({"tri.mtl": "newmtl a\nKd 0 0 1\n"})
    tab.reload()
    assert picture_colour(tab) == "blue"
    tab.drop({"tri.mtl": "newmtl a\nKd 1 1 1\nmap_Kd red.ppm\n", "red.ppm": RED_IMAGE})
    assert picture_colour(tab) == "red"


def test_a_tab_keeps_its_own_course_and_hands_it_out_with_its_model(device: Device) -> None:
    tab = device.open("#scanline:1")
    tab.drop({"one.toml": SMALL_SCENE})
    tab.click("File")
    tab.click("Model from a file…")
    tab.drop({"tri.obj": TRIANGLE, "tri.mtl": "newmtl a\nKd 0 1 0\n"})
    assert model_names(tab) == ["", "tri.obj"]
    tab.click("File")
    tab.click("Teaching tools")
    tab.press("Escape")
    tab.press("Control+d", "Enter")
    assert tab.fragment == "my-course:1"

    device.open("#zbuffer:2").close()
    tab.reload()
    assert tab.fragment == "my-course:1"
    tab.click("File")
    tab.click("Hand out as one file…")
    with tab.download() as file:
        tab.press("Enter")
    assert set(tomllib.loads(file.data.decode())["text"]) >= {"lesson.toml", "files/tri.obj", "files/tri.mtl"}


def test_without_webgl_the_page_is_painted_on_the_cpu(new_device: NewDevice) -> None:
    device = new_device()
    device.before_load(WITHOUT_WEBGL)
    tab = device.open("#scanline:1")
    assert tab.page.evaluate("!!document.querySelector('canvas').getContext('2d')")
    left, top, right, bottom = map(round, tab.find("Next").rect)
    button = Image.open(io.BytesIO(tab.screenshot())).convert("RGB").crop((left, top, right, bottom))
    red, green, blue = ImageStat.Stat(button).median
    assert blue > red > green, "the button is violet"
    tab.click("Next")
    assert tab.fragment == "scanline:2"
