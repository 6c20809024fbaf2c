"""A device: one browser profile, whose tabs share their storage, with a screen of some size."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urljoin

from playwright.sync_api import Browser, WebError

from tools.browser.tab import TIMEOUT_SECONDS, Tab


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    has_touch: bool = False


LAPTOP = Screen(1280, 720)
PHONE = Screen(390, 844, has_touch=True)
PHONE_SIDEWAYS = Screen(844, 390, has_touch=True)
WITHOUT_WEBGL = """{
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
        return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...options);
    };
}"""


class Device:
    """Two costly things are left out unless they are asked for: painting the frames that no screenshot shows, and the
    service worker, which copies the whole program."""

    def __init__(
        self,
        browser: Browser,
        site: str,
        screen: Screen = LAPTOP,
        language: str = "en",
        paints: bool = False,
        has_service_workers: bool = False,
    ) -> None:
        self.site = site
        self.errors: list[str] = []
        """The exceptions that no script caught, which include the app's panics."""
        self.context = browser.new_context(
            viewport={"width": screen.width, "height": screen.height},
            has_touch=screen.has_touch,
            locale=language,
        )
        self.context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        self.context.on("weberror", self._record_error)
        self.before_load(f"window.pixelstepInspector = {json.dumps({'skipsPainting': not paints})}")
        if not has_service_workers:
            self.before_load("delete Navigator.prototype.serviceWorker")

    def _record_error(self, error: WebError) -> None:
        # Firefox reports a request that failed in a service worker as if it were an exception of the page.
        if "A ServiceWorker intercepted the request" not in error.error.message:
            self.errors.append(str(error.error))

    def before_load(self, script: str) -> None:
        """Runs a script in each page that is loaded from now on, before the page's own."""
        self.context.add_init_script(f"(() => {{ {script} }})()")

    def new_tab(self) -> Tab:
        return Tab(self.context.new_page())

    def open(self, address: str = "") -> Tab:
        """Opens an address such as `#phong:2` in a new tab, and waits until the app is idle."""
        tab = self.new_tab()
        tab.go(urljoin(self.site, address))
        return tab

    def close(self) -> None:
        self.context.close()


# The types of the fixtures `new_device` and `program`.
NewDevice = Callable[..., Device]
Program = Callable[..., str]
