"""A web server on this machine for the site under test. It can be made to misbehave."""

import contextlib
import functools
import http.server
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

# The browsers resolve this name to this machine. Unlike a loopback address it is not a secure context over HTTP.
INSECURE_HOST = "campus.test"


@dataclass(frozen=True)
class Request:
    method: str
    path: str


class Handler(http.server.SimpleHTTPRequestHandler):
    """Serves the site's folder, except where a rule says otherwise."""

    def __init__(self, *arguments: Any, site: "Server") -> None:
        self.site = site
        super().__init__(*arguments, directory=str(site.folder))

    def log_message(self, format: str, *arguments: Any) -> None:
        pass

    def handle(self) -> None:
        # A browser hangs up on a download that it no longer wants.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        self.site.requests.append(Request(self.command, path))
        matching = [respond for pattern, respond in self.site.rules if fnmatch(path, pattern)]
        respond = matching[-1] if matching else serve_file
        respond(self)

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.do_GET()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", self.site.cache_control)
        super().end_headers()


Respond = Callable[[Handler], None]


def serve_file(handler: Handler) -> None:
    http.server.SimpleHTTPRequestHandler.do_GET(handler)


def hang_up(handler: Handler) -> None:
    """Closes the connection without an answer, which is how a browser with no network fares."""


def stall(handler: Handler) -> None:
    """Accepts the request and never answers."""
    handler.site.has_stopped.wait()


def reply(status: int, body: str = "", **headers: str) -> Respond:
    def respond(handler: Handler) -> None:
        handler.send_response(status)
        for name, value in {"Content-Type": "text/html", **headers}.items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(body.encode())

    return respond


class Server:
    """To upgrade the site, set `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.cache_control = "max-age=600"
        self.requests: list[Request] = []
        self.rules: list[tuple[str, Respond]] = []
        self.has_stopped = threading.Event()
        self.socket_server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, site=self))
        self.url = f"http://127.0.0.1:{self.socket_server.server_port}/"
        self.insecure_url = f"http://{INSECURE_HOST}:{self.socket_server.server_port}/"

    def answer(self, pattern: str, respond: Respond) -> None:
        """Sets the answer for the paths that match a pattern such as `*.wasm`. The latest rule that matches wins."""
        self.rules.append((pattern, respond))

    def recover(self) -> None:
        self.rules.clear()


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[Server]:
    server = Server(folder)
    with server.socket_server:
        threading.Thread(target=server.socket_server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.has_stopped.set()
            server.socket_server.shutdown()
