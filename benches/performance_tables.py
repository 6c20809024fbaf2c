"""Prints the tables of docs/performance.md, measured on this machine. That page says what must be installed.

Usage, from the repository's root: python -m benches.performance_tables BINARY
"""

import argparse
import json
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image

from benches import browser_latency, peer_renderers, scenes

FULL_HD = (1920, 1080)
HD = (1280, 720)
# Linux counts a parent's memory toward its child's peak, so a small process stands between this one and pixelstep.
RUN_AND_PRINT_PEAK_MEMORY = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""

Rows = Iterator[list[str]]


def format_number(value: float) -> str:
    return f"{value:,.0f}" if value >= 20 else f"{value:.1f}"


@dataclass(frozen=True)
class Bench:
    """Each public method yields the rows of one table, with its heading first."""

    binary: Path
    folder: Path
    threads: int
    site: Path

    def _run(self, command: str, path: Path | str, *options: str, threads: int | None = None) -> dict[str, float]:
        """Runs a command of pixelstep. Returns its JSON fields, and its peak resident megabytes as `peak`."""
        arguments = [str(self.binary), command, str(path), "--json", f"--threads={threads or self.threads}", *options]
        fields, kibibytes = subprocess.check_output(
            [sys.executable, "-c", RUN_AND_PRINT_PEAK_MEMORY, *arguments]
        ).splitlines()
        return {**json.loads(fields), "peak": int(kibibytes) * 1024 / 1e6}

    def _comparison_row(
        self, name: str, peer: str, theirs: float, setup: Path, threads: int | None = None
    ) -> list[str]:
        ours = self._run("bench", setup, threads=threads)["frame_ms"]
        return [name, peer, format_number(theirs), format_number(ours), f"{theirs / ours:.1f}"]

    def peers(self) -> Rows:
        yield ["Scene", "Peer", "Peer, ms", "pixelstep, ms", "Peer / pixelstep"]
        picture = self.folder / "llvmpipe.npy"
        cases = [(triangles, "phong", False) for triangles in (5_000, 70_000, 1_000_000)]
        for triangles, shading, is_textured in [*cases, (70_000, "gouraud", False), (70_000, "phong", True)]:
            scene = scenes.lone_knot(triangles, FULL_HD, is_textured=is_textured)
            setup = scene.write_setup(self.folder, f"algorithm = 'zbuffer', shading = '{shading}'")
            theirs = peer_renderers.llvmpipe(scene, shading, self.threads, picture)
            verdict = subprocess.run([self.binary, "check", setup, picture, "--json"], capture_output=True, check=False)
            if json.loads(verdict.stdout)["wrong"] > scene.size[0] * scene.size[1] // 10_000:
                sys.exit(f"llvmpipe drew another picture: {verdict.stdout.decode()}")
            name = "Mipmapped" if is_textured else shading.title()
            yield self._comparison_row(f"{name}, {triangles:,} triangles, 1080p", "llvmpipe", theirs, setup)
        spheres = scenes.still_life(scenes.Sphere((0, 0, 0), 3))
        knot = scenes.still_life(scenes.knot(70_000))
        for name, scene in [("spheres", spheres), ("70,000 triangles", knot)]:
            setup = scene.write_setup(self.folder, f"algorithm = 'raytrace', max_depth = {scenes.MAX_RAY_DEPTH}")
            yield self._comparison_row(
                f"Whitted, {name}, 720p", "POV-Ray", peer_renderers.povray(scene, self.threads, self.folder), setup
            )
        scene = scenes.lone_knot(70_000, HD, is_lit=False)
        setup = scene.write_setup(self.folder, "algorithm = 'raytrace', max_depth = 1")
        theirs = peer_renderers.embree(scene, self.folder)
        yield self._comparison_row("Eye rays, 70,000 triangles, 720p, one thread", "Embree", theirs, setup, threads=1)

    def paths(self) -> Rows:
        yield ["The room, 16 paths a pixel", "ms", "Mean squared error × 10⁴", "Time to equal error"]
        scene = replace(scenes.room(), size=(200, 150))
        few = 16
        many = 256
        setup = scene.write_setup(self.folder, f"algorithm = 'pathtrace', samples = 4, paths = {few}")
        ours = []
        for paths in (few, many):
            picture = self.folder / "paths.npy"
            subprocess.run([self.binary, "render", setup, f"--set=render.paths={paths}", "-o", picture], check=True)
            ours.append(np.load(picture))
        took, rough = peer_renderers.mitsuba_paths(scene, few, 1, self.folder)
        _, fine = peer_renderers.mitsuba_paths(scene, many, 2, self.folder)
        # Our first paths are among the many, and Mitsuba's are not. Each divisor takes the finer picture's noise out.
        matte = (ours[1].max(axis=2) < 1) & (fine.max(axis=2) < 1) & (rough.max(axis=2) < 1) & (fine.max(axis=2) > 0)
        if abs(ours[1][matte].mean() / fine[matte].mean() - 1) > 0.02:
            sys.exit("Mitsuba drew another picture")
        theirs = took, float(np.mean((rough - fine)[matte] ** 2)) / (1 + few / many)
        mine = self._run("bench", setup)["frame_ms"], float(np.mean((ours[0] - ours[1])[matte] ** 2)) / (1 - few / many)
        for name, (ms, error) in [("Mitsuba", theirs), ("pixelstep", mine)]:
            yield [name, format_number(ms), f"{error * 1e4:.1f}", f"{ms * error / (mine[0] * mine[1]):.1f}"]

    def response(self) -> Rows:
        yield ["Triangles, at 1080p", "Algorithm", "Shading", "frame_ms", "slider_ms", "seek_ms", "Peak MB"]
        algorithms = ["zbuffer", "one-depth", "scanline", "interval", "constant-z", "raytrace"]
        cases = {
            5_000: [("zbuffer", "phong")],
            70_000: [*((name, "phong") for name in algorithms), ("zbuffer", "gouraud"), ("zbuffer", "flat")],
            1_000_000: [("zbuffer", "phong"), ("scanline", "phong")],
        }
        for triangles, ways in cases.items():
            setup = scenes.lone_knot(triangles, FULL_HD).write_setup(self.folder, "")
            for algorithm, shading in ways:
                found = self._run(
                    "bench", setup, f"--set=render.algorithm={algorithm}", f"--set=render.shading={shading}"
                )
                figures = [format_number(found[key]) for key in ("frame_ms", "slider_ms", "seek_ms", "peak")]
                yield [f"{triangles:,}", algorithm, shading, *figures]

    def teapot(self) -> Rows:
        yield ["The teapot, at 640 × 480", "frame_ms", "slider_ms", "seek_ms", "Peak MB"]
        setup = self.folder / "teapot.toml"
        setup.write_text("[[object]]\nshape = 'teapot'")
        for algorithm in ("zbuffer", "scanline", "raytrace"):
            found = self._run("bench", setup, f"--set=render.algorithm={algorithm}")
            yield [algorithm, *(format_number(found[key]) for key in ("frame_ms", "slider_ms", "seek_ms", "peak"))]

    def effects(self) -> Rows:
        yield ["The teapot on a floor, at 1080p", "frame_ms", "slider_ms"]
        setup = self.folder / "effects.toml"
        sky = [f"builtin:sky{sign}{axis}" for axis in "xyz" for sign in "+-"]
        for name, keys in [
            ("Plain Phong shading", []),
            ("A shadow map", ["render.shadows=map"]),
            ("A normal map", ["object.0.normal_map.image=builtin:brick-normals"]),
            ("A projector", ["light.0.image=builtin:slide", "light.0.target=[0, 0, 0]"]),
            ("A cube map", [f"environment.faces={sky}", "object.0.kr=0.5"]),
            ("The nearest filter", ["object.1.texture={ image = 'builtin:checks', filter = 'nearest' }"]),
            ("2 × 2 multisampling", ["render.algorithm=edge-function", "render.samples=2", "render.multisample=true"]),
        ]:
            setup.write_text(scenes.TEAPOT_ON_A_FLOOR)
            found = self._run("bench", setup, *(f"--set={key}" for key in keys))
            yield [name, format_number(found["frame_ms"]), format_number(found["slider_ms"])]

    def tour(self) -> Rows:
        yield ["Stop", "frame_ms", "slider_ms"]
        for stop, name in [("tour:1", "ray tracing"), ("tour:4", "radiosity")]:
            found = self._run("bench", stop)
            yield [f"`{stop}`, {name}", format_number(found["frame_ms"]), format_number(found["slider_ms"])]

    def chromium(self) -> Rows:
        yield ["The longest wait in Chromium, ms", "Median", "Worst", "Over 100 ms"]
        lessons = json.loads(subprocess.check_output([self.binary, "lessons", "--json"]))
        stops = [f"{lesson['id']}:{number + 1}" for lesson in lessons for number in range(lesson["stops"])]
        with browser_latency.open_tab(self.site) as tab:
            waits = {stop: (tab.open_stop(stop), tab.step_and_drag()) for stop in stops}
        for column, name in enumerate([f"Opening each of {len(stops)} stops", "Keys and a drag there"]):
            times = {stop: both[column] for stop, both in waits.items()}
            late = ", ".join(f"`{stop}`" for stop, wait in times.items() if wait > 100)
            yield [
                name,
                format_number(statistics.median(times.values())),
                format_number(max(times.values())),
                late or "none",
            ]

    def drops(self) -> Rows:
        yield ["Dropped into Chromium", "The longest wait, ms"]
        photograph = self.folder / "noise.jpg"
        Image.fromarray(np.random.default_rng(1).integers(0, 256, (4096, 4096, 3), dtype=np.uint8)).save(photograph)
        cases = [("A JPEG of 4,096 × 4,096", [photograph])]
        for triangles, algorithm in [(70_000, "zbuffer"), (70_000, "raytrace")]:
            folder = Path(tempfile.mkdtemp(dir=self.folder))
            scenes.lone_knot(triangles, (640, 480)).write_setup(folder, f"algorithm = '{algorithm}'")
            cases.append((f"{triangles:,} triangles, {algorithm}", list(folder.iterdir())))
        for name, files in cases:
            with browser_latency.open_tab(self.site) as tab:
                yield [name, format_number(tab.drop(files))]

    def radiosity(self) -> Rows:
        yield ["Patches, at 640 × 480", "Left unshot", "first_ms", "solve_ms", "frame_ms", "seek_ms", "Peak MB"]
        for patches, unshot in [(1_000, 0.001), (4_000, 0.001)]:
            render = f"algorithm = 'radiosity', patches = {patches}, unshot = {unshot}"
            found = self._run("bench", scenes.room().write_setup(self.folder, render))
            figures = [format_number(found[key]) for key in ("first_ms", "solve_ms", "frame_ms", "seek_ms", "peak")]
            yield [f"{patches:,}", f"{unshot:.1%}", *figures]

    def window(self) -> Rows:
        yield ["First window", "ms"]
        environment = {**os.environ, "XDG_CONFIG_HOME": str(self.folder)}

        def start(*options: str) -> float:
            began = time.perf_counter()
            with subprocess.Popen([str(self.binary), "tour", *options], env=environment) as app:
                search = ["xdotool", "search", "--onlyvisible", "--name", "^pixelstep"]
                while subprocess.run(search, capture_output=True, check=False).returncode:
                    if app.poll() is not None:
                        sys.exit("pixelstep opened no window; is there a display?")
                    time.sleep(0.01)
                took = time.perf_counter() - began
                app.kill()
            time.sleep(0.5)
            return took * 1000

        for name, options in [("OpenGL", []), ("Painted on the CPU", ["--no-gpu"])]:
            yield [name, format_number(statistics.median(start(*options) for _ in range(5)))]

    def loading(self) -> Rows:
        yield ["Triangles in an OBJ", "File, MB", "Loading, ms", "Peak MB"]
        model = self.folder / "knot.obj"
        for triangles in (100_000, 1_000_000):
            scenes.knot(triangles).write_obj(model)
            times = []
            for _ in range(3):
                began = time.perf_counter()
                peak = self._run("info", model)["peak"]
                times.append((time.perf_counter() - began) * 1000)
            yield [f"{triangles:,}", *map(format_number, (model.stat().st_size / 1e6, statistics.median(times), peak))]


TABLES: dict[str, Callable[[Bench], Rows]] = {
    name: table for name, table in vars(Bench).items() if not name.startswith("_")
}


def describe_hardware(threads: int) -> str:
    facts = Path("/proc/cpuinfo").read_text()
    name = next(iter(re.findall(r"model name\s*: (.*)", facts)), platform.machine())
    widest = next((flag for flag in ("avx512f", "avx2", "sse4_2", "asimd") if flag in facts.split()), "no SIMD")
    return f"{name}, {threads} threads, {widest.upper()}, {platform.system()}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of pixelstep")
    parser.add_argument("--table", action="append", choices=TABLES, help="print only this one; may be repeated")
    parser.add_argument("--threads", type=int, default=os.cpu_count(), help="for us and the peers; all by default")
    parser.add_argument("--site", type=Path, default="target/web", help="the folder that web/build wrote")
    arguments = parser.parse_args()
    print(describe_hardware(arguments.threads))
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.binary.resolve(), Path(folder), arguments.threads, arguments.site)
        for name in arguments.table or TABLES:
            rows = TABLES[name](bench)
            heading = next(rows)
            print(f"\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
            for row in rows:
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
