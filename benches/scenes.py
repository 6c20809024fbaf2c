"""The benchmark's scenes, described once and written out for each renderer."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vector = tuple[float, float, float]

FOV = 35.0
LIGHT_POSITION: Vector = (-6.0, 9.0, 12.0)
BACKGROUND: Vector = (0.05, 0.08, 0.14)
AMBIENT = 0.1
SPECULAR = 0.35
SHININESS = 40.0
IOR = 1.5
MAX_RAY_DEPTH = 5
TEAPOT_ON_A_FLOOR = """
image.size = [1920, 1080]
camera = { eye = [1.5, 1.5, 4], target = [0, 0, 0] }
light = [{ position = [-3, 5, 4] }]
object = [{ shape = "teapot" }, { shape = "plane", position = [0, -0.6, 0], scale = 4 }]
"""


@dataclass(frozen=True)
class Mesh:
    """Indexed triangles with a normal at each vertex. A vertex's x and y are its texture coordinates too."""

    positions: NDArray[np.float32]
    normals: NDArray[np.float32]
    triangles: NDArray[np.uint32]

    def write_obj(self, path: Path, *, is_textured: bool = False) -> None:
        vertex = "{0}/{0}/{0}" if is_textured else "{0}//{0}"
        with path.open("w") as file:
            file.writelines(f"v {x:.6f} {y:.6f} {z:.6f}\n" for x, y, z in self.positions.tolist())
            file.writelines(f"vn {x:.6f} {y:.6f} {z:.6f}\n" for x, y, z in self.normals.tolist())
            if is_textured:
                file.writelines(f"vt {x:.6f} {y:.6f}\n" for x, y, _ in self.positions.tolist())
            file.writelines(f"f {' '.join(map(vertex.format, face))}\n" for face in (self.triangles + 1).tolist())


def knot(triangles: int) -> Mesh:
    """A thick tube round a trefoil, which hides parts of itself and reflects others."""
    sides = round((triangles / 16) ** 0.5)
    rings = triangles // (2 * sides)
    t = np.linspace(0, 2 * np.pi, rings, endpoint=False)
    spine = np.column_stack([np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t) + 0.4, -np.sin(3 * t)])
    forward = np.roll(spine, -1, axis=0) - np.roll(spine, 1, axis=0)
    across = np.cross(forward, (0, 0, 1))
    frame = np.stack([across, np.cross(forward, across)], axis=1)
    frame /= np.linalg.norm(frame, axis=2, keepdims=True)
    around = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    normals = np.column_stack([np.cos(around), np.sin(around)]) @ frame
    positions = spine[:, np.newaxis] + 0.6 * normals

    here = np.arange(rings * sides).reshape(rings, sides)
    beside, ahead, opposite = (np.roll(here, offset, axis=(0, 1)) for offset in [(0, -1), (-1, 0), (-1, -1)])
    indices = np.dstack([here, beside, opposite, here, opposite, ahead])
    return Mesh(
        positions.reshape(-1, 3).round(6).astype(np.float32),
        normals.reshape(-1, 3).round(6).astype(np.float32),
        indices.reshape(-1, 3).astype(np.uint32),
    )


def texture() -> NDArray[np.uint8]:
    """512 by 512 sRGB texels of crossed waves, the bottom row first."""
    s, t = np.meshgrid(*[np.linspace(0, 2 * np.pi, 512, endpoint=False)] * 2)
    waves = np.dstack([np.sin(3 * s), np.sin(2 * t), np.sin(s + 4 * t)])
    return np.asarray(170 + 80 * waves, dtype=np.uint8)


@dataclass(frozen=True)
class Sphere:
    centre: Vector
    radius: float


@dataclass(frozen=True)
class SceneObject:
    """A shape and its material. A list of vertices is one polygon."""

    shape: Mesh | Sphere | list[Vector]
    color: Vector = (0.25, 0.55, 0.8)
    kd: float = 0.7
    kr: float = 0.0
    kt: float = 0.0
    emit: float = 0.0
    is_textured: bool = False


@dataclass(frozen=True)
class Scene:
    """Objects seen from `eye`, which looks at the origin."""

    size: tuple[int, int]
    eye: Vector
    objects: list[SceneObject]
    is_lit: bool = True

    def write_setup(self, folder: Path, render: str) -> Path:
        """Writes a pixelstep setup whose [render] table holds `render`."""
        lights = f"{{ position = {list(LIGHT_POSITION)} }}" if self.is_lit else ""
        lines = [
            f"image = {{ size = {list(self.size)}, background = {list(BACKGROUND)} }}",
            f"camera = {{ eye = {list(self.eye)}, target = [0, 0, 0], fov = {FOV} }}",
            f"render = {{ {render} }}\nlight = [{lights}]",
        ]
        for number, obj in enumerate(self.objects):
            match obj.shape:
                case Mesh() as mesh:
                    mesh.write_obj(folder / f"{number}.obj", is_textured=obj.is_textured)
                    shape = f"model = '{number}.obj'"
                case Sphere(centre, radius):
                    shape = f"shape = 'sphere'\nposition = {list(centre)}\nscale = {radius}"
                case vertices:
                    shape = f"polygon = {[list(vertex) for vertex in vertices]}"
            material = {"ka": AMBIENT, "kd": obj.kd, "ks": SPECULAR, "n": SHININESS, "ior": IOR}
            material |= {"kr": obj.kr, "kt": obj.kt, "emit": obj.emit}
            lines += ["[[object]]", shape, f"color = {list(obj.color)}"]
            lines += [f"{key} = {value}" for key, value in material.items()]
            if obj.is_textured:
                (folder / "waves.ppm").write_bytes(b"P6 512 512 255\n" + texture()[::-1].tobytes())
                lines.append("texture = { image = 'waves.ppm', filter = 'mipmap' }")
        path = folder / "scene.toml"
        path.write_text("\n".join(lines))
        return path


def lone_knot(triangles: int, size: tuple[int, int], *, is_lit: bool = True, is_textured: bool = False) -> Scene:
    """The knot alone, as tall as the picture."""
    return Scene(size, (0, 0, 11), [SceneObject(knot(triangles), is_textured=is_textured)], is_lit)


def still_life(centrepiece: Mesh | Sphere) -> Scene:
    """A mirror between a glass sphere and a matte one, on a polished floor."""
    floor: list[Vector] = [(-25, -3.2, 20), (25, -3.2, 20), (25, -3.2, -20), (-25, -3.2, -20)]
    objects = [
        SceneObject(floor, (0.7, 0.7, 0.65), kr=0.25),
        SceneObject(centrepiece, kd=0.3, kr=0.5),
        SceneObject(Sphere((5, -1, 3), 2.1), (1, 1, 1), kd=0.05, kr=0.1, kt=0.8),
        SceneObject(Sphere((-5.5, -1.5, 1), 1.6), (0.8, 0.3, 0.1)),
    ]
    return Scene((1280, 720), (0, 4, 17), objects)


def box(centre: Vector, half: Vector) -> list[list[Vector]]:
    """The faces of a box, each anticlockwise from outside, in the order -x, +x, -y, +y, -z, +z."""
    square = np.array([(1, -1, -1), (1, 1, -1), (1, 1, 1), (1, -1, 1)])
    faces = (np.roll(side * square[::side], axis, axis=1) * half + centre for axis in range(3) for side in (-1, 1))
    return [[(x, y, z) for x, y, z in face.tolist()] for face in faces]


def room() -> Scene:
    """A room of the Cornell kind: a red wall, a green one, two blocks, and an emitter in the ceiling."""
    white: Vector = (0.75, 0.75, 0.75)
    colors: list[Vector] = [(0.65, 0.06, 0.05), (0.12, 0.5, 0.1), white, white, white]
    walls = [
        SceneObject(face[::-1], color, kd=1) for face, color in zip(box((0, 0, 0), (1, 1, 1)), colors, strict=False)
    ]
    blocks = [box((-0.35, -0.4, -0.3), (0.3, 0.6, 0.3)), box((0.4, -0.7, 0.35), (0.3, 0.3, 0.3))]
    faces = [SceneObject(face, white, kd=1) for block in blocks for face in block[:2] + block[3:]]
    emitter = SceneObject(box((0, 1, 0), (0.25, 0.01, 0.25))[2], white, emit=15)
    return Scene((640, 480), (0, 0, 4.2), [*walls, *faces, emitter], is_lit=False)
