"""Starts the system's own Chromium or Firefox, headless, in such a way that it can reach only the test's server."""

import shutil
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Browser, Page, Playwright, ProxySettings

from tools.browser.server import INSECURE_HOST

Preferences = dict[str, str | float | bool]

DIRECT_HOSTS = f"127.0.0.1,{INSECURE_HOST}"
BROWSERS = ["chromium", "firefox"]
CHROMIUM_FLAGS = [
    # WebGL is emulated, so that no GPU is needed.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--force-prefers-reduced-motion",
]
FIREFOX_PREFERENCES: Preferences = {
    "network.dns.localDomains": INSECURE_HOST,
    "dom.w3c_touch_events.enabled": 1,
    "ui.prefersReducedMotion": 1,
    # The optimising compiler would keep a core busy for longer than a test lasts.
    "javascript.options.wasm_optimizingjit": False,
    # The rest keep Firefox from looking up names and fetching things of its own.
    "network.dns.native-is-localhost": True,
    "network.dns.native_https_query": False,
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


def firefox_proxy(port: int) -> Preferences:
    """Playwright's own option would set the proxy only after Firefox has started and made its first requests."""
    return {
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": port,
        "network.proxy.no_proxies_on": DIRECT_HOSTS,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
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
        port = dead_end.getsockname()[1]
        if name == "chromium":
            proxy = ProxySettings(server=f"http://127.0.0.1:{port}", bypass=DIRECT_HOSTS)
            program = find_program("chromium")
            browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS, proxy=proxy)
        else:
            # This channel speaks WebDriver BiDi, and so needs neither a patched Firefox nor a driver.
            browser = playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=find_program("firefox-esr", "firefox"),
                firefox_user_prefs=FIREFOX_PREFERENCES | firefox_proxy(port),
            )
        with closing(browser):
            yield browser
