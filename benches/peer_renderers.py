"""Runs other renderers on the benchmark's scenes. Each function returns the median milliseconds for one picture."""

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

from benches.scenes import (
    AMBIENT,
    BACKGROUND,
    FOV,
    IOR,
    LIGHT_POSITION,
    MAX_RAY_DEPTH,
    SHININESS,
    SPECULAR,
    Mesh,
    Scene,
    SceneObject,
    Sphere,
    texture,
)

GL_SRGB8 = 0x8C41
FOCAL_LENGTH = 1 / math.tan(math.radians(FOV / 2))


def lone_mesh(scene: Scene) -> Mesh:
    """Returns the mesh of a scene that has nothing else in it, and whose eye is on the z axis."""
    mesh = scene.objects[0].shape
    if not isinstance(mesh, Mesh) or len(scene.objects) > 1 or scene.eye[:2] != (0, 0):
        raise ValueError("this peer takes only a single mesh, seen from the z axis")
    return mesh


def llvmpipe(scene: Scene, shading: str, threads: int, picture: Path) -> float:
    """Times Mesa's software OpenGL, into 8 bits of linear colour. An untimed frame is saved to `picture` as .npy."""
    os.environ |= {"EGL_PLATFORM": "surfaceless", "GALLIUM_DRIVER": "llvmpipe", "LP_NUM_THREADS": str(threads)}
    os.environ["LIBGL_ALWAYS_SOFTWARE"] = "true"
    mesh = lone_mesh(scene)
    obj = scene.objects[0]
    width, height = scene.size
    lighting = f"""#version 330
        vec3 light(vec3 eye_point, vec3 eye_normal, vec3 color) {{
            vec3 N = normalize(eye_normal), L = normalize(vec3{LIGHT_POSITION} - vec3{scene.eye} - eye_point);
            float highlight = pow(max(dot(reflect(L, N), normalize(eye_point)), 0.0), {SHININESS});
            highlight *= step(0.0, dot(N, L));
            return color * ({AMBIENT} + {obj.kd} * max(dot(N, L), 0.0)) + {SPECULAR} * highlight;
        }}"""
    color = f"vec3{obj.color}" + (" * texture(image, st).rgb" if obj.is_textured else "")
    vertex = f"""{lighting}
        in vec3 point, normal;
        out vec3 eye_point, eye_normal;
        noperspective out vec3 lit;
        out vec2 st;
        void main() {{
            eye_point = point - vec3{scene.eye};
            eye_normal = normal;
            st = point.xy;
            lit = light(eye_point, eye_normal, vec3{obj.color});
            vec2 clip_xy = eye_point.xy * vec2({height / width}, 1) * {FOCAL_LENGTH};
            gl_Position = vec4(clip_xy, -eye_point.z - 4.0, -eye_point.z);
        }}"""
    fragment = f"""{lighting}
        uniform sampler2D image;
        in vec3 eye_point, eye_normal;
        noperspective in vec3 lit;
        in vec2 st;
        out vec4 pixel;
        void main() {{
            pixel = vec4({"lit" if shading == "gouraud" else f"light(eye_point, eye_normal, {color})"}, 1);
        }}"""
    settings = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    context = moderngl.create_context(330, True, False, **settings)  # type: ignore[arg-type]  # the stubs want dicts
    context.enable(moderngl.DEPTH_TEST)
    image = context.texture((512, 512), 3, texture().tobytes(), internal_format=GL_SRGB8)
    image.build_mipmaps()
    image.use()
    attributes = {"point": mesh.positions, "normal": mesh.normals}
    model = context.vertex_array(
        context.program(vertex_shader=vertex, fragment_shader=fragment),
        [(context.buffer(values.tobytes()), "3f", name) for name, values in attributes.items()],
        context.buffer(mesh.triangles.tobytes()),
    )

    def draw(target: moderngl.Framebuffer) -> float:
        began = time.perf_counter()
        target.use()
        target.clear(*BACKGROUND)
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


def pov_object(obj: SceneObject) -> str:
    match obj.shape:
        case Mesh(positions, normals, triangles):
            lists = {"vertex_vectors": positions, "normal_vectors": normals, "face_indices": triangles}
            shape = "mesh2 { " + " ".join(f"{name} {{ {pov_list(rows.tolist())} }}" for name, rows in lists.items())
        case Sphere(centre, radius):
            shape = f"sphere {{ {pov_vector(centre)}, {radius}"
        case vertices:
            shape = "polygon { " + pov_list([list(vertex) for vertex in [*vertices, vertices[0]]])
    # POV-Ray scales the matte terms by what is not transmitted, and pixelstep does not.
    opaque = 1 - obj.kt
    return f"""{shape}
        pigment {{ rgbt {pov_vector([*obj.color, obj.kt])} }}
        finish {{ ambient {AMBIENT / opaque} diffuse {obj.kd / opaque} reflection {obj.kr}
                  phong {SPECULAR} phong_size {SHININESS} }}
        interior {{ ior {IOR} }}
    }}\n"""


def povray(scene: Scene, threads: int, folder: Path) -> float:
    """Returns POV-Ray's own figure for tracing, which leaves out parsing and its hierarchy. It writes no picture."""
    width, height = scene.size
    source = folder / "scene.pov"
    source.write_text(
        f"""#version 3.7;
        global_settings {{ max_trace_level {MAX_RAY_DEPTH} adc_bailout 0 assumed_gamma 1 }}
        background {{ rgb {pov_vector(BACKGROUND)} }}
        light_source {{ {pov_vector(LIGHT_POSITION)}, rgb 1 }}
        camera {{ right <{-width / height}, 0, 0> direction <0, 0, {FOCAL_LENGTH / 2}>
                  location {pov_vector(scene.eye)} look_at <0, 0, 0> }}
        {"".join(map(pov_object, scene.objects))}"""
    )
    options = [f"Width={width}", f"Height={height}", f"Work_Threads={threads}", "Display=off", "Output_to_File=off"]

    def trace() -> float:
        log = subprocess.check_output(["povray", source.name, *options], cwd=folder, stderr=subprocess.STDOUT)
        return float(re.findall(rb"Trace Time:[^(]*\(([0-9.]+)", log)[0]) * 1000

    return statistics.median(trace() for _ in range(3))


def embree(scene: Scene, folder: Path) -> float:
    """Times Embree's nearest hit for each pixel, ray by ray on one thread, with no shading."""
    mesh = lone_mesh(scene)
    program = folder / "embree_eye_rays"
    source = Path(__file__).with_name("embree_eye_rays.c")
    subprocess.run(["cc", "-O2", "-march=native", source, "-lembree3", "-o", program], check=True)
    numbers = [*scene.size, FOCAL_LENGTH, scene.eye[2], len(mesh.positions), len(mesh.triangles)]
    data = mesh.positions.tobytes() + mesh.triangles.tobytes()
    times = subprocess.check_output([str(program), *map(str, numbers)], input=data)
    return statistics.median(map(float, times.split()))


def mitsuba_paths(scene: Scene, paths: int, seed: int, folder: Path) -> tuple[float, NDArray[np.float32]]:
    """Runs Mitsuba's scalar path tracer on all cores, on matte polygons. Returns the time and the picture."""
    mitsuba.set_variant("scalar_rgb")
    width, height = scene.size
    film = {"type": "hdrfilm", "width": width, "height": height, "rfilter": {"type": "box"}}
    view = mitsuba.ScalarTransform4f().look_at(scene.eye, (0, 0, 0), (0, 1, 0))
    parts: dict[str, object] = {
        "type": "scene",
        "integrator": {"type": "path"},
        "sensor": {"type": "perspective", "fov": FOV, "fov_axis": "y", "to_world": view, "film": film},
    }
    for number, obj in enumerate(scene.objects):
        if not isinstance(obj.shape, list):
            raise TypeError("this peer takes only quadrilaterals")
        path = folder / f"face{number}.obj"
        path.write_text("".join(f"v {x} {y} {z}\n" for x, y, z in obj.shape) + "f 1 2 3 4\n")
        matte = {"type": "diffuse", "reflectance": {"type": "rgb", "value": [obj.kd * c for c in obj.color]}}
        emission = {"emitter": {"type": "area", "radiance": {"type": "rgb", "value": obj.emit}}} if obj.emit else {}
        parts[path.stem] = {"type": "obj", "filename": str(path), "face_normals": True, "bsdf": matte, **emission}
    loaded = mitsuba.load_dict(parts)
    began = time.perf_counter()
    picture = np.array(mitsuba.render(loaded, spp=paths, seed=mitsuba.UInt32(seed)))
    return (time.perf_counter() - began) * 1000, picture
