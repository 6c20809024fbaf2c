//! A scene as input for a student's own program.

use crate::{
    base::{Conventions, Rgb},
    pipeline::{
        raster::{Screen, ScreenPolygon},
        shading::{LightSum, Phong, PhongTerms, Surface},
    },
    scene::{
        Material, Scene,
        camera::Projection,
        light::LightSource,
        mesh::{ABSENT, FaceVertex},
        render_options::Shading,
    },
};
use std::fmt::Display;

/// Numbers with blanks between them, each with the digits that give it back exactly.
fn spaced<T: Display>(numbers: impl IntoIterator<Item = T>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

/// The faces in world space, in the order of their ids. The camera, lights and materials are in comments.
pub fn obj(scene: &Scene) -> String {
    let geometry = &scene.geometry;
    let mut lines = view_comments(scene);
    lines.extend(geometry.positions.iter().map(|position| format!("v {}", spaced(position.to_array()))));
    lines.extend(geometry.coords.iter().map(|coords| format!("vt {} {}", coords.x, coords.y)));
    lines.extend(geometry.normals.iter().map(|normal| format!("vn {}", spaced(normal.to_array()))));
    let written = |&FaceVertex { position, coords, normal }: &FaceVertex| match (coords, normal) {
        (ABSENT, ABSENT) => format!("{}", position + 1),
        (_, ABSENT) => format!("{}/{}", position + 1, coords + 1),
        (ABSENT, _) => format!("{}//{}", position + 1, normal + 1),
        _ => format!("{}/{}/{}", position + 1, coords + 1, normal + 1),
    };
    for faces in geometry.faces.chunk_by(|a, b| a.material == b.material) {
        let (first, last) = (faces[0], faces[faces.len() - 1]);
        lines.push(format!("g material{}", first.material));
        lines.push(format!("# ids {} {}", first.id.0, last.id.0));
        lines.push(material_comment(&scene.materials[first.material as usize]));
        lines.extend(
            faces
                .iter()
                .map(|face| format!("f {}", spaced(geometry.vertices[face.vertices.range()].iter().map(written)))),
        );
    }
    lines.join("\n") + "\n"
}

fn view_comments(scene: &Scene) -> Vec<String> {
    let (camera, lens) = (&scene.camera, scene.lens());
    let mut lines = vec![
        format!("# size {} {}", scene.size.width, scene.size.height),
        format!("# background {}", spaced(scene.background.to_array())),
        format!("# eye {}", spaced(camera.eye.to_array())),
        format!("# target {}", spaced(camera.target.to_array())),
        format!("# up {}", spaced(camera.up.to_array())),
        match camera.projection {
            Projection::Perspective { fov } => format!("# fov {fov}"),
            Projection::Parallel { height } => format!("# height {height}"),
        },
        format!("# near {} far {}", lens.near, lens.far),
        format!("# ambient {}", spaced(scene.options.ambient.rgb().to_array())),
    ];
    if scene.conventions != Conventions::default() {
        let Conventions { y, centre, .. } = scene.conventions;
        lines.push(format!("# y {} centre {}", <&str>::from(y), f64::from(centre)));
        let table = toml::Table::try_from(scene.conventions).unwrap_or_default();
        let others = table.iter().filter(|(key, _)| !["y", "centre"].contains(&key.as_str()));
        lines.extend(others.map(|(key, value)| format!("# {key} {}", value.to_string().trim_matches('"'))));
    }
    lines.extend(scene.lights.iter().map(|light| {
        let (kind, vector) = match light.source {
            LightSource::Point(position) => ("position", position),
            LightSource::Direction(direction) => ("direction", direction),
        };
        format!("# light {kind} {} color {}", spaced(vector.to_array()), spaced(light.color.to_array()))
    }));
    lines
}

fn material_comment(material: &Material) -> String {
    let Material { color, ka, kd, ks, kr, kt, emit, n, ior, .. } = *material;
    let terms = [("color", color), ("ka", ka), ("kd", kd), ("ks", ks), ("kr", kr), ("kt", kt), ("emit", emit)];
    format!("# {} n {n} ior {ior}", spaced(terms.map(|(name, rgb)| format!("{name} {}", spaced(rgb.to_array())))))
}

/// The polygons after culling, clipping and projection, as CSV with a line for each corner: x and y in pixels,
/// eye-space z, and the polygon's linear colour under flat shading.
pub fn screen_polygons(scene: &Scene) -> String {
    let mut flat = scene.clone();
    flat.options.shading = Shading::Flat;
    let screen = Screen::of(scene);
    let mut table = String::from("polygon,id,x,y,z,r,g,b\n");
    for (number, polygon) in scene.geometry.indices().filter_map(|index| screen.project(index)).enumerate() {
        let inside = screen.lens.to_world(polygon.vertices[0].eye);
        let surface = Surface::shading_point(&flat, &screen.lens, polygon.index, inside);
        let Rgb { x: r, y: g, z: b } = PhongTerms::local(&flat, &surface, LightSum::at(&flat, &surface)).sum()
            + Phong::at(&flat, &surface).surroundings();
        for vertex in vertex_loop(&polygon).into_iter().map(|corner| polygon.vertices[corner as usize]) {
            let (id, at) = (scene.geometry.id(polygon.index).0, scene.conventions.user_point(vertex.screen.point()));
            table += &format!("{number},{id},{},{},{},{r},{g},{b}\n", at.x, at.y, vertex.eye.z);
        }
    }
    table
}

/// The corners in order. Where clipping has cut a polygon into pieces, each is visited from the first corner and back:
/// an edge that is walked twice fills nothing.
fn vertex_loop(polygon: &ScreenPolygon) -> Vec<u32> {
    let (mut sides, mut ring): (Vec<[u32; 2]>, Vec<u32>) = (polygon.sides.iter().rev().copied().collect(), Vec::new());
    while let Some([start, mut corner]) = sides.pop() {
        let home = ring.first().copied();
        ring.extend(home);
        ring.push(start);
        while corner != start {
            let Some(next) = sides.iter().rposition(|side| side.contains(&corner)) else { break };
            ring.push(corner);
            let [a, b] = sides.remove(next);
            corner = if a == corner { b } else { a };
        }
        ring.extend(home.map(|_| start));
    }
    ring
}
