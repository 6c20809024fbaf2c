"""Starts the system's own Chromium or Firefox, headless, in such a way that it can reach only the test's server."""

import shutil
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Browser, Page, Playwright, ProxySettings

from tools.browser.server import INSECURE_HOST

BROWSERS = ["chromium", "firefox"]
CHROMIUM_FLAGS = [
    # WebGL is emulated, so that no GPU is needed.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--force-prefers-reduced-motion",
]
FIREFOX_PREFERENCES: dict[str, str | float | bool] = {
    "network.dns.localDomains": INSECURE_HOST,
    "dom.w3c_touch_events.enabled": 1,
    "ui.prefersReducedMotion": 1,
    # The optimising compiler would keep a core busy for longer than a test lasts.
    "javascript.options.wasm_optimizingjit": False,
    # Firefox must not go round the proxy when it is refused.
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "network.dns.disablePrefetch": True,
    "network.captive-portal-service.enabled": False,
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.url": "",
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def find_program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"{names[0]} is not on the path")


def is_chromium(page: Page) -> bool:
    browser = page.context.browser
    return browser is not None and browser.browser_type.name == "chromium"


@contextmanager
def launch(playwright: Playwright, name: str) -> Iterator[Browser]:
    # Whatever is not meant for the test's server goes to a proxy at this socket, which refuses it by not listening.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        proxy = ProxySettings(
            server=f"http://127.0.0.1:{dead_end.getsockname()[1]}", bypass=f"127.0.0.1,{INSECURE_HOST}"
        )
        if name == "chromium":
            program = find_program("chromium")
            browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS, proxy=proxy)
        else:
            # This channel speaks WebDriver BiDi, and so needs neither a patched Firefox nor a driver.
            browser = playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=find_program("firefox-esr", "firefox"),
                firefox_user_prefs=FIREFOX_PREFERENCES,
                proxy=proxy,
            )
        with closing(browser):
            yield browser
