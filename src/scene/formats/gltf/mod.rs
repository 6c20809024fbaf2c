//! glTF 2.0 and GLB: the default scene at rest, flattened into one mesh.
//!
//! The library parses the document. Its indices are followed here, because its own readers panic on a damaged file.

mod data;
mod materials;

use super::builder::{MeshBuilder, admit, no_such_vertex};
use crate::{
    base::{MessageId, Problem, files, id, text},
    scene::mesh::{ABSENT, Corner},
};
use data::Document;
use glam::{DAffine3, DVec2, DVec4, Mat4, Quat, Vec3};
use gltf::json::{
    Node, Root,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};
use materials::Materials;
use std::collections::HashSet;

/// Extensions without which there are no vertices to read.
const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
/// The signature, version and length that open a GLB file.
const GLB_HEADER: usize = 12;

pub async fn read(bytes: Vec<u8>, builder: &mut MeshBuilder<'_>) -> Result<(), Problem> {
    let mut bytes = files::without_mark(bytes);
    let (json, blob) = if bytes.starts_with(b"glTF") && bytes.len() >= GLB_HEADER {
        // Each chunk has its own length, and the whole's is not always right.
        let length = bytes.len() as u32;
        bytes[GLB_HEADER - 4..GLB_HEADER].copy_from_slice(&length.to_le_bytes());
        let glb = gltf::Glb::from_slice(&bytes).map_err(damaged)?;
        (glb.json, glb.bin)
    } else {
        (bytes[..].into(), None)
    };
    let root =
        Root::from_slice(&json).map_err(|error| Problem::new(text!("file-not-gltf", cause = error.to_string())))?;
    if let Some(name) = root.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
        return Err(Problem::new(text!("file-compressed", name = name.as_str())));
    }
    let document = Document::new(&root, blob, builder)?;
    let placed = placed_primitives(&document)?;
    let mut materials = Materials::default();
    for (i, &(primitive, transform)) in placed.iter().enumerate() {
        let (material, coords_set) = materials.place(primitive.material, &document, builder)?;
        let corners = add_vertices(primitive, transform, coords_set, &document, builder)?;
        let first_face = builder.mesh.faces.len();
        add_faces(primitive, &corners, material, builder)?;
        if transform.matrix3.determinant() < 0.0 {
            for face in &builder.mesh.faces[first_face..] {
                builder.mesh.corners[face.corners.range()].reverse();
            }
        }
        builder.pause((i + 1) as f32 / placed.len() as f32).await;
    }
    Ok(())
}

fn damaged(cause: impl ToString) -> Problem {
    Problem::new(text!("file-damaged", cause = cause.to_string()))
}

/// Every primitive of the scene with its place, if they are within the limits.
fn placed_primitives<'a>(document: &Document<'a>) -> Result<Vec<(&'a Primitive, DAffine3)>, Problem> {
    let root: &Root = document.root;
    let tops: Vec<usize> = match root.scene.and_then(|scene| root.get(scene)).or(root.scenes.first()) {
        Some(scene) => scene.nodes.iter().map(|node| node.value()).collect(),
        None => {
            let children: HashSet<_> =
                root.nodes.iter().flat_map(|node| node.children.iter().flatten()).map(|it| it.value()).collect();
            (0..root.nodes.len()).filter(|node| !children.contains(node)).collect()
        }
    };
    let mut pending: Vec<_> = tops.into_iter().rev().map(|node| (node, DAffine3::IDENTITY)).collect();
    let (mut meshes, mut visited) = (Vec::new(), HashSet::new());
    while let Some((index, parent)) = pending.pop() {
        let node = root
            .nodes
            .get(index)
            .filter(|_| visited.insert(index))
            .ok_or_else(|| damaged(format!("nodes[{index}]")))?;
        let transform = parent * local_transform(node);
        if let Some(mesh) = node.mesh {
            meshes.push((document.get(mesh)?, transform));
        }
        pending.extend(node.children.iter().flatten().rev().map(|child| (child.value(), transform)));
    }
    if root.nodes.is_empty() {
        meshes.extend(root.meshes.iter().map(|mesh| (mesh, DAffine3::IDENTITY)));
    }

    let (mut placed, mut triangles, mut vertices) = (Vec::new(), 0_usize, 0_usize);
    for (mesh, transform) in meshes {
        for primitive in &mesh.primitives {
            let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { continue };
            let corners = document.count(primitive.indices.unwrap_or(positions))?;
            let share = if primitive.mode == Valid(Mode::Triangles) { 3 } else { 1 };
            triangles = triangles.saturating_add((corners / share).max(1));
            vertices = vertices.saturating_add(document.count(positions)?);
            admit(triangles, vertices)?;
            placed.push((primitive, transform));
        }
    }
    Ok(placed)
}

fn local_transform(node: &Node) -> DAffine3 {
    match node.matrix {
        Some(matrix) => DAffine3::from_mat4(Mat4::from_cols_array(&matrix).as_dmat4()),
        None => DAffine3::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
            node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)).as_dquat().normalize(),
            node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
        ),
    }
}

/// Adds a primitive's vertices, and gives them as corners in the order that they are drawn in.
fn add_vertices(
    primitive: &Primitive,
    transform: DAffine3,
    coords_set: u32,
    document: &Document,
    builder: &mut MeshBuilder,
) -> Result<Vec<Corner>, Problem> {
    let attribute = |semantic| {
        primitive
            .attributes
            .get(&Valid(semantic))
            .map_or(Ok(Vec::new()), |&index| document.read(index, DVec4::truncate))
    };
    let positions = attribute(Semantic::Positions)?;
    let mut optional = |semantic, warning: MessageId| match attribute(semantic) {
        Ok(values) if values.is_empty() || values.len() == positions.len() => values,
        _ => {
            builder.warn(Problem::new(text!(warning)));
            Vec::new()
        }
    };
    let normals = optional(Semantic::Normals, id!("file-bad-normal"));
    let coords = optional(Semantic::TexCoords(coords_set), id!("file-bad-coords"));

    let firsts = [builder.mesh.positions.len(), builder.mesh.normals.len(), builder.mesh.coords.len()];
    let for_normals = transform.matrix3.inverse().transpose();
    positions.iter().try_for_each(|&position| builder.add_position(transform.transform_point3(position)))?;
    for &normal in &normals {
        builder.add_normal(for_normals * normal);
    }
    for uv in &coords {
        builder.add_coords(DVec2::new(uv.x, 1.0 - uv.y)); // glTF counts from an image's top
    }
    let corner = |index: usize| {
        let of = |first: usize, count: usize| if index < count { (first + index) as u32 } else { ABSENT };
        match of(firsts[0], positions.len()) {
            ABSENT => Err(no_such_vertex(index, positions.len())),
            position => {
                Ok(Corner { position, normal: of(firsts[1], normals.len()), coords: of(firsts[2], coords.len()) })
            }
        }
    };
    match primitive.indices {
        Some(indices) => document.read(indices, |index| index.x as usize)?.into_iter().map(corner).collect(),
        None => (0..positions.len()).map(corner).collect(),
    }
}

fn add_faces(
    primitive: &Primitive,
    corners: &[Corner],
    material: u32,
    builder: &mut MeshBuilder,
) -> Result<(), Problem> {
    match primitive.mode {
        Valid(Mode::Triangles) => corners.chunks(3).try_for_each(|triangle| builder.add_face(triangle, material)),
        Valid(Mode::TriangleStrip) => builder.add_strip(corners, material),
        Valid(Mode::TriangleFan) => {
            corners.windows(2).skip(1).try_for_each(|pair| builder.add_face(&[corners[0], pair[0], pair[1]], material))
        }
        _ => builder.add_face(&[], material),
    }
}
