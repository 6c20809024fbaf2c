//! glTF 2.0 and GLB: the default scene at rest, flattened into one mesh.
//!
//! The library parses the document. Its indices are followed here, because its own readers panic on a damaged file.

mod accessors;
mod materials;
mod node_transforms;

use super::mesh_builder::{MeshBuilder, no_such_vertex};
use crate::{
    base::{MessageId, Problem, id, text},
    scene::mesh::{ABSENT, FaceVertex},
};
use accessors::GltfDocument;
use glam::{DVec2, DVec3, Vec4Swizzles};
use gltf::json::{
    Root,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};
use materials::{MaterialCache, TextureTransform};
use node_transforms::{Pose, posed_primitives};
use serde::Deserialize;
use serde_json::{Value, json};

const EXTENSIONS: [&str; 4] = [
    "KHR_texture_transform",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
];
/// A material's maps that have no place in the Phong model.
const UNSUPPORTED_MAPS: [&str; 4] = [
    "/occlusionTexture",
    "/emissiveTexture",
    "/pbrMetallicRoughness/metallicRoughnessTexture",
    "/extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture",
];
/// Extensions without which there are no vertices to read.
const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
/// The signature, version and length that open a GLB file.
const GLB_HEADER: usize = 12;

pub async fn read(mut bytes: Vec<u8>, builder: &mut MeshBuilder<'_>) -> Result<(), Problem> {
    let (json, blob) = if bytes.starts_with(b"glTF") && bytes.len() >= GLB_HEADER {
        // Each chunk has its own length, and the whole's is not always right.
        let length = bytes.len() as u32;
        bytes[GLB_HEADER - 4..GLB_HEADER].copy_from_slice(&length.to_le_bytes());
        let glb = gltf::Glb::from_slice(&bytes).map_err(damaged)?;
        (glb.json, glb.bin)
    } else {
        (bytes[..].into(), None)
    };
    let not_gltf = |error: serde_json::Error| Problem::new(text!("file-not-gltf", cause = error.to_string()));
    let mut raw: Value = serde_json::from_slice(&json).map_err(not_gltf)?;
    let mut unread = fill_in_optional_fields(&mut raw);
    let root = Root::deserialize(&raw).map_err(not_gltf)?;
    if let Some(name) = root.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
        return Err(Problem::new(text!("file-compressed", name = name.as_str())));
    }
    let is_unknown = |name: &&String| !EXTENSIONS.contains(&name.as_str());
    for name in root.extensions_required.iter().filter(is_unknown) {
        builder
            .warn(Problem::new(text!("file-required-extension", name = super::line_parser::quoted(name.as_bytes()))));
    }
    unread.extend(
        root.extensions_used.iter().filter(is_unknown).filter(|name| !root.extensions_required.contains(name)).cloned(),
    );
    let has =
        |map: &&str| raw["materials"].as_array().into_iter().flatten().any(|material| material.pointer(map).is_some());
    unread.extend(UNSUPPORTED_MAPS.into_iter().filter(has).filter_map(|map| map.rsplit('/').next()).map(str::to_owned));
    builder.warn_unsupported(unread);

    let document = GltfDocument::new(&root, &raw, blob, builder)?;
    let placed = posed_primitives(&document)?;
    let mut materials = MaterialCache::default();
    for (i, (primitive, pose)) in placed.iter().enumerate() {
        let is_painted = primitive.attributes.contains_key(&Valid(Semantic::Colors(0)));
        let (material, mapping) = materials.index_of(primitive.material, is_painted, &document, builder).await?;
        let corners = add_vertices(primitive, pose, mapping, &document, builder)?;
        let first_face = builder.mesh.faces.len();
        add_faces(primitive, &corners, material, builder)?;
        if pose.is_mirrored() {
            for face in &builder.mesh.faces[first_face..] {
                builder.mesh.vertices[face.vertices.range()].reverse();
            }
        }
        builder.pause((i + 1) as f32 / placed.len() as f32).await;
    }
    Ok(())
}

fn damaged(cause: impl ToString) -> Problem {
    Problem::new(text!("file-damaged", cause = cause.to_string()))
}

/// The library asks for fields that are optional. This fills them in, or takes out what is not read and names it.
fn fill_in_optional_fields(raw: &mut Value) -> Vec<String> {
    let scenes = raw.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    scenes.filter_map(Value::as_object_mut).for_each(|scene| _ = scene.entry("nodes").or_insert(json!([])));
    let mut take =
        |name: &str| raw.as_object_mut()?.remove(name).filter(|list| list.get(0).is_some()).map(|_| name.to_owned());
    take("animations").into_iter().chain(take("cameras")).collect()
}

/// Adds a primitive's vertices, and gives them as corners in the order that they are drawn in.
fn add_vertices(
    primitive: &Primitive,
    pose: &Pose,
    mapping: TextureTransform,
    document: &GltfDocument,
    builder: &mut MeshBuilder,
) -> Result<Vec<FaceVertex>, Problem> {
    let mut positions: Vec<DVec3> =
        document.attribute(primitive, Semantic::Positions)?.iter().map(|it| it.xyz()).collect();
    let mut optional = |semantic, warning: MessageId| match document.attribute(primitive, semantic) {
        Ok(values) if values.is_empty() || values.len() == positions.len() => values,
        _ => {
            builder.warn(Problem::new(text!(warning)));
            Vec::new()
        }
    };
    let mut normals: Vec<DVec3> =
        optional(Semantic::Normals, id!("file-bad-normal")).iter().map(|it| it.xyz()).collect();
    let coords = optional(Semantic::TexCoords(mapping.set), id!("file-bad-coords"));
    let colors = optional(Semantic::Colors(0), id!("file-bad-colors"));
    pose.apply(primitive, document, &mut positions, &mut normals)?;

    let firsts = [builder.mesh.positions.len(), builder.mesh.normals.len(), builder.mesh.coords.len()];
    for (i, &position) in positions.iter().enumerate() {
        builder.add_position(position)?;
        colors.get(i).into_iter().for_each(|color| builder.add_color(color.xyz().as_vec3()));
    }
    normals.iter().for_each(|&normal| builder.add_normal(normal));
    for uv in coords.iter().map(|uv| mapping.transform.transform_point2(uv.xy())) {
        builder.add_coords(DVec2::new(uv.x, 1.0 - uv.y)); // glTF counts from an image's top
    }
    let corner = |index: usize| {
        let of = |first: usize, count: usize| if index < count { (first + index) as u32 } else { ABSENT };
        match of(firsts[0], positions.len()) {
            ABSENT => Err(no_such_vertex(index, positions.len())),
            position => {
                Ok(FaceVertex { position, normal: of(firsts[1], normals.len()), coords: of(firsts[2], coords.len()) })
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
    corners: &[FaceVertex],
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
