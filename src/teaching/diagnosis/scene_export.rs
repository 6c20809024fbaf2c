//! Exports a scene as input for a student's own program: as an OBJ file, or as a table of projected polygons.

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

/// Joins numbers with spaces. Each has enough digits to be read back exactly.
fn spaced<T: Display>(numbers: impl IntoIterator<Item = T>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

/// Writes the faces in world space, in the order of their ids. The camera, lights and materials go in comments.
pub fn obj(scene: &Scene) -> String {
    let geometry = &scene.geometry;
    let mut lines = view_comments(scene);
    lines.extend(geometry.positions.iter().map(|position| format!("v {}", spaced(position.to_array()))));
    lines.extend(geometry.coords.iter().map(|coords| format!("vt {} {}", coords.x, coords.y)));
    lines.extend(geometry.normals.iter().map(|normal| format!("vn {}", spaced(normal.to_array()))));
    let obj_indices = |&FaceVertex { position, coords, normal }: &FaceVertex| match (coords, normal) {
        (ABSENT, ABSENT) => format!("{}", position + 1),
        (_, ABSENT) => format!("{}/{}", position + 1, coords + 1),
        (ABSENT, _) => format!("{}//{}", position + 1, normal + 1),
        _ => format!("{}/{}/{}", position + 1, coords + 1, normal + 1),
    };
    for faces in geometry.faces.chunk_by(|a, b| a.material == b.material) {
        let first = faces[0];
        let last = faces[faces.len() - 1];
        lines.push(format!("g material{}", first.material));
        lines.push(format!("# ids {} {}", first.id.0, last.id.0));
        lines.push(material_comment(&scene.materials[first.material as usize]));
        lines.extend(
            faces
                .iter()
                .map(|face| format!("f {}", spaced(geometry.vertices[face.vertices.range()].iter().map(obj_indices)))),
        );
    }
    lines.join("\n") + "\n"
}

fn view_comments(scene: &Scene) -> Vec<String> {
    let camera = &scene.camera;
    let lens = scene.lens();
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

/// Writes the polygons after culling, clipping and projection as CSV. Each line is one vertex: x and y in pixels,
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
        for vertex in vertex_loop(&polygon).into_iter().map(|index| polygon.vertices[index as usize]) {
            let id = scene.geometry.id(polygon.index).0;
            let at = scene.conventions.user_point(vertex.screen.point());
            table += &format!("{number},{id},{},{},{},{r},{g},{b}\n", at.x, at.y, vertex.eye.z);
        }
    }
    table
}

/// Lists a polygon's vertices as one closed loop. If clipping has cut the polygon into pieces, the loop goes from its first
/// vertex to each further piece and back again. This is harmless, because an edge that is walked twice fills nothing.
fn vertex_loop(polygon: &ScreenPolygon) -> Vec<u32> {
    let mut edges: Vec<[u32; 2]> = polygon.sides.iter().rev().copied().collect();
    let mut vertices = Vec::new();
    while let Some([start, mut vertex]) = edges.pop() {
        let is_further_piece = !vertices.is_empty();
        if is_further_piece {
            vertices.push(vertices[0]);
        }
        vertices.push(start);
        while vertex != start {
            let Some(next) = edges.iter().rposition(|edge| edge.contains(&vertex)) else { break };
            vertices.push(vertex);
            let [a, b] = edges.remove(next);
            vertex = if a == vertex { b } else { a };
        }
        if is_further_piece {
            vertices.push(start);
        }
    }
    vertices
}
