"""Drives the desktop window under Xvfb by keys, and checks what it did by reading the state that it saves.

Usage, from the repository's root: python -m tests.smoke.desktop_window BINARY
"""

import os
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

TIMEOUT_SECONDS = 60.0
Environment = dict[str, str]


@contextmanager
def virtual_display(home: Path, *, opengl: bool) -> Iterator[Environment]:
    """Starts an X server, and yields the environment of a user who has never run the app."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(
        command + ([] if opengl else ["-extension", "GLX"]), stdout=subprocess.PIPE, text=True
    ) as server:
        assert server.stdout
        environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}", "XDG_CONFIG_HOME": str(home)}
        environment.pop("WAYLAND_DISPLAY", None)
        try:
            yield environment if opengl else {**environment, "__EGL_VENDOR_LIBRARY_FILENAMES": os.devnull}
        finally:
            server.terminate()


@contextmanager
def running_app(environment: Environment, *arguments: str) -> Iterator[int]:
    """Starts the app, focuses its window and yields its process id. It is then killed, with no chance to save."""
    with subprocess.Popen([sys.argv[1], *arguments], env=environment) as app:
        try:
            find = ["search", "--sync", "--onlyvisible", "--name", "^pixelstep$", "windowfocus", "--sync"]
            subprocess.run(["xdotool", *find], env=environment, check=True, timeout=TIMEOUT_SECONDS)
            yield app.pid
        finally:
            app.kill()


def press(environment: Environment, *keys: str) -> None:
    subprocess.run(["xdotool", "key", "--delay", "80", *keys], env=environment, check=True)


def expect(home: Path, lesson: str, **cursor: int) -> None:
    """Waits until the saved state is at this stop and step."""
    saved = home / "pixelstep" / "last.toml"
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while True:
        state: dict[str, Any] = tomllib.loads(saved.read_text()) if saved.exists() else {}
        if state.get("lesson") == lesson and cursor.items() <= state.get("cursor", {}).items():
            return
        assert time.monotonic() < deadline, f"wanted {lesson} at {cursor}, but the app saved {state}"
        time.sleep(0.1)


def check_step_kill_and_reopen(*, opengl: bool) -> None:
    with tempfile.TemporaryDirectory() as folder, virtual_display(home := Path(folder), opengl=opengl) as environment:
        with running_app(environment, "scanline:1") as pid:
            expect(home, "scanline:1", row=3, column=2)
            assert ("--no-gpu" in Path(f"/proc/{pid}/cmdline").read_text()) != opengl
            press(environment, "Right", "Right", "Right", "Left")
            expect(home, "scanline:1", row=3, column=4)
        (home / "pixelstep" / "preferences.toml").write_text("[[damaged")
        with running_app(environment):
            press(environment, "Left")
            expect(home, "scanline:1", row=3, column=3)
            press(environment, "bracketright")
            expect(home, "scanline:2")
    print(f"ok: stepped by key, killed and reopened, {'with' if opengl else 'without'} OpenGL")


if __name__ == "__main__":
    check_step_kill_and_reopen(opengl=True)
    check_step_kill_and_reopen(opengl=False)
