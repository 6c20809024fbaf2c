"""The site as it is really served: upgrades, failing servers, redirects, and browsers that cannot run it.

Most of these tests put a tiny program in place of the app, behind the real page and the real service worker.
"""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import Page

from tools.browser.device import Device, NewDevice
from tools.browser.server import Request, Respond, Server, hang_up, reply, stall

ASSEMBLE = Path(__file__).parents[2] / "web" / "assemble"
# It shows its own version and that of the WebAssembly module that it was given.
TINY_BINDINGS = """export default async ({ module_or_path: program }) => {
    const [version] = WebAssembly.Module.customSections(program, "version");
    document.title = `js VERSION, wasm ${new TextDecoder().decode(version)}`;
    pixelstepPage.showApp();
};"""
# The service worker of pixelstep 0.1.0 caches whatever is fetched, in a cache that is shared by the whole origin.
FIRST_SERVICE_WORKER = """
addEventListener("install", (event) => event.waitUntil(caches.open("pixelstep").then((cache) => cache.add("./"))));
addEventListener("fetch", (event) => event.respondWith(fetch(event.request.url, { cache: "no-cache" }).then((response) => {
    const copy = response.clone();
    caches.open("pixelstep").then((cache) => cache.put(event.request.url, copy));
    return response;
})));"""
CACHED_URLS = """async () => {
    const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(opened.map((cache) => cache.keys()))).flat().map((request) => request.url);
}"""
IS_WORKER_IN_CHARGE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    return !!navigator.serviceWorker.controller && !registration.installing && !registration.waiting;
}"""
QUICK_TIMEOUTS = (
    "const set = setTimeout; window.setTimeout = (action, delay) => set(action, delay > 10000 ? 1000 : delay)"
)


def assemble_tiny_site(site: Path, version: str) -> Path:
    program = site.with_name(f"{site.name}-program-{version}")
    program.mkdir(parents=True)
    section = b"\x07version" + version.encode()
    (program / "pixelstep_bg.wasm").write_bytes(b"\0asm\1\0\0\0\0" + bytes([len(section)]) + section)
    (program / "pixelstep.js").write_text(TINY_BINDINGS.replace("VERSION", version))
    subprocess.run([ASSEMBLE, program, site], check=True)
    return site


def release_urls(site: Path, url: str) -> set[str]:
    files = json.loads((site / "release.json").read_text()).values()
    return {url + path for path in ["index.html", "icon.svg", *(file["path"] for file in files)]}


def visit(page: Page, url: str) -> str:
    """Follows a link to the site, and returns the tiny program's title or the message that says why it did not run."""
    page.goto("about:blank")
    page.goto(url)
    page.wait_for_function("!document.querySelector('#loading:not([hidden])')")
    return str(page.evaluate("document.querySelector('#failure')?.innerText ?? document.title"))


def wait_until_cached(page: Page, urls: set[str]) -> None:
    """Waits until the origin's caches hold exactly these files, and a service worker is in charge."""
    for _ in range(300):
        if set(page.evaluate(CACHED_URLS)) == urls and page.evaluate(IS_WORKER_IN_CHARGE):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"The caches hold {page.evaluate(CACHED_URLS)}")


@pytest.fixture
def site(server: Server, tmp_path: Path) -> Path:
    server.folder = assemble_tiny_site(tmp_path / "site", "1")
    return server.folder


@pytest.fixture
def returning_visitor(new_device: NewDevice, server: Server, site: Path) -> Page:
    """A page whose browser has installed the service worker."""
    page: Page = new_device(has_service_workers=True).new_tab().page
    assert visit(page, server.url) == "js 1, wasm 1"
    wait_until_cached(page, release_urls(site, server.url))
    return page


def upgrade(server: Server, tmp_path: Path) -> None:
    server.folder = assemble_tiny_site(tmp_path / "upgraded", "2")
    # A file's date counts in whole seconds, and the server must not take the new file for unchanged.
    subprocess.run(["touch", "-d", "1 minute", *server.folder.iterdir()], check=True)


def test_an_upgrade_is_picked_up_over_plain_http(device: Device, server: Server, site: Path, tmp_path: Path) -> None:
    page = device.new_tab().page
    assert visit(page, server.insecure_url) == "js 1, wasm 1"
    upgrade(server, tmp_path)
    assert visit(page, server.insecure_url) == "js 2, wasm 2"


def test_an_upgrade_replaces_the_cached_release_only_when_it_is_whole(
    returning_visitor: Page, server: Server, tmp_path: Path
) -> None:
    page = returning_visitor
    page.evaluate("caches.open('another site').then((cache) => cache.put('/theirs', new Response('')))")
    upgrade(server, tmp_path)
    server.cache_control = "no-store"
    server.answer("*.wasm", reply(200, "half"))
    assert visit(page, server.url) == "js 1, wasm 1"
    server.recover()
    assert visit(page, server.url) == "js 2, wasm 2"
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {})")
    wait_until_cached(page, release_urls(server.folder, server.url) | {f"{server.url}theirs"})
    server.answer("*", hang_up)
    assert visit(page, server.url) == "js 2, wasm 2"


def test_the_first_releases_service_worker_gives_way(new_device: NewDevice, server: Server, site: Path) -> None:
    server.answer("/", reply(200, "<script>navigator.serviceWorker.register('offline.js')</script>"))
    server.answer("/offline.js", reply(200, FIRST_SERVICE_WORKER, **{"Content-Type": "text/javascript"}))
    page = new_device(has_service_workers=True).new_tab().page
    page.goto(server.url)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.evaluate("caches.open('pixelstep').then((cache) => cache.put('/last-year/', new Response('')))")
    server.recover()
    assert visit(page, server.url) == "js 1, wasm 1"
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {})")
    wait_until_cached(page, release_urls(site, server.url) | {f"{server.url}last-year/"})


def test_the_site_opens_when_its_server_fails(returning_visitor: Page, server: Server) -> None:
    failures: list[tuple[Respond, list[str]]] = [
        (hang_up, ["", "index.html", "index.html?embed#phong:2"]),
        (reply(503), [""]),
        (stall, ["?from=chat"]),
    ]
    for failure, addresses in failures:
        server.answer("*", failure)
        for address in addresses:
            assert visit(returning_visitor, server.url + address) == "js 1, wasm 1"


def test_redirects_are_followed_and_do_not_spoil_the_cache(new_device: NewDevice, server: Server, site: Path) -> None:
    server.cache_control = "no-store"
    server.answer("/index.html", reply(308, Location="/"))
    page = new_device(has_service_workers=True).new_tab().page
    assert visit(page, server.url) == "js 1, wasm 1"
    wait_until_cached(page, release_urls(site, server.url))
    assert visit(page, f"{server.url}index.html#phong:2") == "js 1, wasm 1"
    assert page.evaluate("location.href") == f"{server.url}#phong:2"

    server.answer("/", reply(302, Location="/sign-in"))
    server.answer("/sign-in", reply(200, "<title>Sign in</title>"))
    assert visit(page, server.url) == "Sign in"
    server.answer("*", hang_up)
    assert visit(page, f"{server.url}index.html") == "js 1, wasm 1"


def test_other_requests_are_left_alone(returning_visitor: Page, server: Server, site: Path) -> None:
    returning_visitor.evaluate("fetch('./', { method: 'POST', body: 'answers' }).then(() => {})")
    assert Request("POST", "/") in server.requests
    server.answer("/syllabus.html", reply(200, "Syllabus"))
    assert returning_visitor.evaluate("fetch('syllabus.html').then((it) => it.text())") == "Syllabus"
    assert set(returning_visitor.evaluate(CACHED_URLS)) == release_urls(site, server.url)


def test_a_failed_load_is_explained_in_both_languages(device: Device, server: Server, site: Path) -> None:
    device.before_load(QUICK_TIMEOUTS)
    page = device.new_tab().page
    server.cache_control = "no-store"
    failures: list[tuple[str, Respond, str]] = [
        ("/release.json", reply(200, "<h1>Sign in to the campus network</h1>"), "JSON"),
        ("*.wasm", reply(404), "HTTP 404"),
        ("*.wasm", reply(200, "half"), "4 of 19 bytes"),
        ("*.wasm", stall, "does not answer"),
        ("*/pixelstep-*.js", reply(503), "HTTP 503"),
    ]
    for pattern, failure, cause in failures:
        server.answer(pattern, failure)
        assert re.search(f"could not be loaded.*加载失败.*{cause}", visit(page, server.url), re.DOTALL)
        server.recover()
    page.click("#not-loaded button")
    page.wait_for_function("document.title == 'js 1, wasm 1'")

    server.answer("*.wasm", reply(200, "not a wasm program!"))
    assert re.search("could not start.*无法启动.*CompileError", visit(page, server.url), re.DOTALL)


def test_a_browser_that_cannot_run_the_app_is_told_why(device: Device, server: Server, site: Path) -> None:
    page = device.new_tab().page
    assert re.search("from a file.*不能直接从文件", visit(page, (site / "index.html").as_uri()), re.DOTALL)
    # Every SIMD instruction begins with this byte.
    device.before_load("WebAssembly.validate = (bytes) => !bytes.includes(0xfd)")
    assert re.search("too old.*SIMD.*版本过旧", visit(page, server.url), re.DOTALL)
    device.before_load("delete window.WebAssembly")
    assert re.search("needs WebAssembly.*需要 WebAssembly", visit(page, server.url), re.DOTALL)
    assert not any(request.path.endswith(".wasm") for request in server.requests)


def test_the_real_app_works_offline_after_one_visit(new_device: NewDevice, server: Server) -> None:
    tab = new_device(has_service_workers=True).open("#scanline:5")
    wait_until_cached(tab.page, release_urls(server.folder, server.url))
    server.answer("*", hang_up)
    tab.go("index.html#scanline:6")
    assert "Concave polygons" in tab.text()


def test_a_tab_that_is_open_across_an_upgrade_lacks_nothing(device: Device, server: Server, tmp_path: Path) -> None:
    server.cache_control = "no-store"
    server.answer("*.otf", reply(404))
    device.before_load("""const Original = Worker;
        window.Worker = function (...options) {
            const worker = new Original(...options);
            worker.addEventListener("message", (event) => (window.decodedBytes = event.data?.length));
            return worker;
        }""")
    tab = device.new_tab()
    with tab.while_busy():
        tab.go(f"{server.insecure_url}#scanline:1")
        tab.expect_text("The scan-line z-buffer algorithm")

    # The next release has fonts of other names, and none of this release's files.
    upgraded = assemble_tiny_site(tmp_path / "upgraded", "2")
    shutil.move(upgraded / "release", upgraded / "next")
    (upgraded / "release.json").write_text((upgraded / "release.json").read_text().replace("release/", "next/"))
    server.folder = upgraded
    server.recover()
    tab.settle()
    assert sum(bool(re.fullmatch(r"/next/.*\.otf", request.path)) for request in server.requests) >= 2

    triangle = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
    image = "P3 64 64 255\n" + "255 0 0\n" * 64 * 64
    scene = "image.size = [16, 12]\n[[object]]\nmodel = 'a.obj'\n"
    tab.drop({"a.toml": scene, "a.obj": triangle, "a.mtl": "newmtl a\nmap_Kd a.ppm\n", "a.ppm": image})
    assert tab.page.evaluate("window.decodedBytes") == 8 + 64 * 64 * 3

    tab.go("#scanline:2")
    tab.press("F5")
    with device.context.expect_page() as opened:
        tab.press("n")
    opened.value.wait_for_function("document.getElementById('title')?.textContent.includes('edge table')")
