"""The fixtures of the browser tests. Each test runs in Chromium and in Firefox, with empty storage."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, Playwright, sync_playwright

from tools.browser.device import Device, NewDevice, Program
from tools.browser.launch import BROWSERS, launch
from tools.browser.server import Server, serve


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--site", type=Path, default="target/web", help="the folder that web/build wrote")
    parser.addoption("--program", type=Path, default="target/debug/pixelstep", help="the desktop program")


@pytest.fixture(scope="session")
def playwright() -> Iterator[Playwright]:
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session", params=BROWSERS)
def browser(playwright: Playwright, request: pytest.FixtureRequest) -> Iterator[Browser]:
    with launch(playwright, request.param) as browser:
        yield browser


@pytest.fixture
def server(pytestconfig: pytest.Config) -> Iterator[Server]:
    with serve(pytestconfig.getoption("site")) as server:
        yield server


@pytest.fixture
def new_device(browser: Browser, server: Server) -> Iterator[NewDevice]:
    """Makes devices, given the remaining arguments of `Device`. An uncaught exception in any page fails the test."""
    devices: list[Device] = []

    def create(*arguments: Any, **options: Any) -> Device:
        devices.append(Device(browser, server.url, *arguments, **options))
        return devices[-1]

    yield create
    for device in devices:
        device.close()
    assert [error for device in devices for error in device.errors] == []


@pytest.fixture
def device(new_device: NewDevice) -> Device:
    return new_device()


@pytest.fixture
def program(pytestconfig: pytest.Config) -> Program:
    """Runs a command of the desktop program, and returns what it prints."""

    def run(*arguments: str | Path) -> str:
        command = [pytestconfig.getoption("program"), *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    return run
