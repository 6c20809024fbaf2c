"""Other renderers on the benchmark's scenes. Each function gives the median milliseconds for one picture."""

import math
import os
import re
import statistics
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path

import mitsuba
import moderngl
import numpy as np
from numpy.typing import NDArray
from scenes import AMBIENT, FOV, IOR, LAMP, LEVELS, SHININESS, SKY, SPECULAR, Ball, Mesh, Scene, Thing, texture

GL_SRGB8 = 0x8C41
FOCAL_LENGTH = 1 / math.tan(math.radians(FOV / 2))


def lone_mesh(scene: Scene) -> Mesh:
    """The mesh of a portrait, whose eye is on the z axis."""
    mesh = scene.things[0].shape
    if not isinstance(mesh, Mesh) or len(scene.things) > 1 or scene.eye[:2] != (0, 0):
        raise ValueError("this peer takes only a portrait")
    return mesh


def llvmpipe(scene: Scene, shading: str, threads: int, picture: Path) -> float:
    """Mesa's software OpenGL, into 8 bits of linear colour. One more frame, not timed, goes to `picture` as .npy."""
    os.environ |= {"EGL_PLATFORM": "surfaceless", "GALLIUM_DRIVER": "llvmpipe", "LP_NUM_THREADS": str(threads)}
    os.environ["LIBGL_ALWAYS_SOFTWARE"] = "true"
    mesh, thing, (width, height) = lone_mesh(scene), scene.things[0], scene.size
    lighting = f"""#version 330
        vec3 light(vec3 seen, vec3 facing, vec3 color) {{
            vec3 N = normalize(facing), L = normalize(vec3{LAMP} - vec3{scene.eye} - seen);
            float highlight = pow(max(dot(reflect(L, N), normalize(seen)), 0.0), {SHININESS}) * step(0.0, dot(N, L));
            return color * ({AMBIENT} + {thing.kd} * max(dot(N, L), 0.0)) + {SPECULAR} * highlight;
        }}"""
    color = f"vec3{thing.color}" + (" * texture(image, st).rgb" if thing.is_textured else "")
    vertex = f"""{lighting}
        in vec3 point, normal;
        out vec3 seen, facing;
        noperspective out vec3 lit;
        out vec2 st;
        void main() {{
            seen = point - vec3{scene.eye};
            facing = normal;
            st = point.xy;
            lit = light(seen, facing, vec3{thing.color});
            gl_Position = vec4(seen.xy * vec2({height / width}, 1) * {FOCAL_LENGTH}, -seen.z - 4.0, -seen.z);
        }}"""
    fragment = f"""{lighting}
        uniform sampler2D image;
        in vec3 seen, facing;
        noperspective in vec3 lit;
        in vec2 st;
        out vec4 pixel;
        void main() {{
            pixel = vec4({"lit" if shading == "gouraud" else f"light(seen, facing, {color})"}, 1);
        }}"""
    settings = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    context = moderngl.create_context(330, True, False, **settings)  # type: ignore[arg-type]  # the stubs want dicts
    context.enable(moderngl.DEPTH_TEST)
    image = context.texture((512, 512), 3, texture().tobytes(), internal_format=GL_SRGB8)
    image.build_mipmaps()
    image.use()
    attributes = {"point": mesh.points, "normal": mesh.normals}
    model = context.vertex_array(
        context.program(vertex_shader=vertex, fragment_shader=fragment),
        [(context.buffer(values.tobytes()), "3f", name) for name, values in attributes.items()],
        context.buffer(mesh.triangles.tobytes()),
    )

    def draw(target: moderngl.Framebuffer) -> float:
        began = time.perf_counter()
        target.use()
        target.clear(*SKY)
        model.render()
        context.finish()
        return (time.perf_counter() - began) * 1000

    timed, exact = (context.simple_framebuffer(scene.size, dtype=kind) for kind in ("f1", "f4"))
    times = [draw(timed) for _ in range(21)]
    draw(exact)
    np.save(picture, np.frombuffer(exact.read(dtype="f4"), np.float32).reshape(height, width, 3)[::-1])
    context.release()
    return statistics.median(times)


def pov_vector(numbers: Iterable[float]) -> str:
    return f"<{', '.join(f'{number:.7g}' for number in numbers)}>"


def pov_list(rows: list[list[float]]) -> str:
    return ",\n".join([str(len(rows)), *map(pov_vector, rows)])


def pov_object(thing: Thing) -> str:
    match thing.shape:
        case Mesh(points, normals, triangles):
            lists = {"vertex_vectors": points, "normal_vectors": normals, "face_indices": triangles}
            shape = "mesh2 { " + " ".join(f"{name} {{ {pov_list(rows.tolist())} }}" for name, rows in lists.items())
        case Ball(centre, radius):
            shape = f"sphere {{ {pov_vector(centre)}, {radius}"
        case corners:
            shape = "polygon { " + pov_list([list(corner) for corner in [*corners, corners[0]]])
    # POV-Ray scales the matte terms by what is not transmitted, and pixelstep does not.
    opaque = 1 - thing.kt
    return f"""{shape}
        pigment {{ rgbt {pov_vector([*thing.color, thing.kt])} }}
        finish {{ ambient {AMBIENT / opaque} diffuse {thing.kd / opaque} reflection {thing.kr}
                  phong {SPECULAR} phong_size {SHININESS} }}
        interior {{ ior {IOR} }}
    }}\n"""


def povray(scene: Scene, threads: int, folder: Path) -> float:
    """POV-Ray's own figure for tracing, which leaves out parsing and its hierarchy. It writes no picture."""
    width, height = scene.size
    source = folder / "scene.pov"
    source.write_text(
        f"""#version 3.7;
        global_settings {{ max_trace_level {LEVELS} adc_bailout 0 assumed_gamma 1 }}
        background {{ rgb {pov_vector(SKY)} }}
        light_source {{ {pov_vector(LAMP)}, rgb 1 }}
        camera {{ right <{-width / height}, 0, 0> direction <0, 0, {FOCAL_LENGTH / 2}>
                  location {pov_vector(scene.eye)} look_at <0, 0, 0> }}
        {"".join(map(pov_object, scene.things))}"""
    )
    options = [f"Width={width}", f"Height={height}", f"Work_Threads={threads}", "Display=off", "Output_to_File=off"]

    def trace() -> float:
        log = subprocess.check_output(["povray", source.name, *options], cwd=folder, stderr=subprocess.STDOUT)
        return float(re.findall(rb"Trace Time:[^(]*\(([0-9.]+)", log)[0]) * 1000

    return statistics.median(trace() for _ in range(3))


def embree(scene: Scene, folder: Path) -> float:
    """Embree's nearest hit for each pixel, ray by ray on one thread, with no shading."""
    mesh, program = lone_mesh(scene), folder / "eye_rays"
    source = Path(__file__).with_name("eye_rays.c")
    subprocess.run(["cc", "-O2", "-march=native", source, "-lembree3", "-o", program], check=True)
    numbers = [*scene.size, FOCAL_LENGTH, scene.eye[2], len(mesh.points), len(mesh.triangles)]
    data = mesh.points.tobytes() + mesh.triangles.tobytes()
    times = subprocess.check_output([str(program), *map(str, numbers)], input=data)
    return statistics.median(map(float, times.split()))


def mitsuba_paths(scene: Scene, paths: int, seed: int, folder: Path) -> tuple[float, NDArray[np.float32]]:
    """Mitsuba's scalar path tracer on a room of matt polygons, on all cores: the time of one picture, and the picture."""
    mitsuba.set_variant("scalar_rgb")
    width, height = scene.size
    film = {"type": "hdrfilm", "width": width, "height": height, "rfilter": {"type": "box"}}
    view = mitsuba.ScalarTransform4f().look_at(scene.eye, (0, 0, 0), (0, 1, 0))
    parts: dict[str, object] = {
        "type": "scene",
        "integrator": {"type": "path"},
        "sensor": {"type": "perspective", "fov": FOV, "fov_axis": "y", "to_world": view, "film": film},
    }
    for number, thing in enumerate(scene.things):
        if not isinstance(thing.shape, list):
            raise TypeError("this peer takes only quadrilaterals")
        path = folder / f"face{number}.obj"
        path.write_text("".join(f"v {x} {y} {z}\n" for x, y, z in thing.shape) + "f 1 2 3 4\n")
        matte = {"type": "diffuse", "reflectance": {"type": "rgb", "value": [thing.kd * c for c in thing.color]}}
        lamp = {"emitter": {"type": "area", "radiance": {"type": "rgb", "value": thing.emit}}} if thing.emit else {}
        parts[path.stem] = {"type": "obj", "filename": str(path), "face_normals": True, "bsdf": matte, **lamp}
    loaded = mitsuba.load_dict(parts)
    began = time.perf_counter()
    picture = np.array(mitsuba.render(loaded, spp=paths, seed=mitsuba.UInt32(seed)))
    return (time.perf_counter() - began) * 1000, picture
