//! Reading glTF 2.0 and GLB. The default scene, without animation, is flattened into one mesh.
//!
//! The `gltf` crate parses the document. Its indices are followed here, because the crate's own readers panic on a
//! damaged file.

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

/// The extensions that are supported.
const EXTENSIONS: [&str; 4] = [
    "KHR_texture_transform",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
];
/// The maps that the Phong model has no use for, as JSON pointers into a material.
const UNSUPPORTED_MAPS: [&str; 4] = [
    "/occlusionTexture",
    "/emissiveTexture",
    "/pbrMetallicRoughness/metallicRoughnessTexture",
    "/extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture",
];
/// The compression extensions. They are not supported, and without them there are no vertices to read.
const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
/// The signature, version and length that open a GLB file.
const GLB_HEADER: usize = 12;

pub async fn read(mut bytes: Vec<u8>, builder: &mut MeshBuilder<'_>) -> Result<(), Problem> {
    let (json, blob) = if bytes.starts_with(b"glTF") && bytes.len() >= GLB_HEADER {
        // Some exporters write a wrong total length. Each chunk has its own, so the total can be replaced.
        let length = bytes.len() as u32;
        bytes[GLB_HEADER - 4..GLB_HEADER].copy_from_slice(&length.to_le_bytes());
        let glb = gltf::Glb::from_slice(&bytes).map_err(damaged)?;
        (glb.json, glb.bin)
    } else {
        (bytes[..].into(), None)
    };
    let not_gltf = |error: serde_json::Error| Problem::new(text!("file-not-gltf", cause = error.to_string()));
    let mut raw: Value = serde_json::from_slice(&json).map_err(not_gltf)?;
    let mut unsupported = fill_in_optional_fields(&mut raw);
    let root = Root::deserialize(&raw).map_err(not_gltf)?;
    if let Some(name) = root.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
        return Err(Problem::new(text!("file-compressed", name = name.as_str())));
    }
    let is_unknown = |name: &&String| !EXTENSIONS.contains(&name.as_str());
    for name in root.extensions_required.iter().filter(is_unknown) {
        builder
            .warn(Problem::new(text!("file-required-extension", name = super::line_parser::quoted(name.as_bytes()))));
    }
    unsupported.extend(
        root.extensions_used.iter().filter(is_unknown).filter(|name| !root.extensions_required.contains(name)).cloned(),
    );
    let has =
        |map: &&str| raw["materials"].as_array().into_iter().flatten().any(|material| material.pointer(map).is_some());
    unsupported
        .extend(UNSUPPORTED_MAPS.into_iter().filter(has).filter_map(|map| map.rsplit('/').next()).map(str::to_owned));
    builder.warn_unsupported(unsupported);

    let document = GltfDocument::new(&root, &raw, blob, builder)?;
    let placed = posed_primitives(&document)?;
    let mut materials = MaterialCache::default();
    for (i, (primitive, pose)) in placed.iter().enumerate() {
        let has_vertex_colors = primitive.attributes.contains_key(&Valid(Semantic::Colors(0)));
        let (material, mapping) = materials.index_of(primitive.material, has_vertex_colors, &document, builder).await?;
        let vertices = add_vertices(primitive, pose, mapping, &document, builder)?;
        let first_face = builder.mesh.faces.len();
        add_faces(primitive, &vertices, material, builder)?;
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

/// Fills in optional fields that the `gltf` crate requires, and removes the animations and cameras. Returns the names
/// of those that were present.
fn fill_in_optional_fields(raw: &mut Value) -> Vec<String> {
    let scenes = raw.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    let mut removed = Vec::new();
    for name in ["animations", "cameras"] {
        let list = raw.as_object_mut().and_then(|root| root.remove(name));
        if list.is_some_and(|list| list.get(0).is_some()) {
            removed.push(name.to_owned());
        }
    }
    removed
}

/// Adds a primitive's positions and attributes to the mesh. Returns its vertices in the order in which they are drawn.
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
        if let Some(color) = colors.get(i) {
            builder.add_color(color.xyz().as_vec3());
        }
    }
    for &normal in &normals {
        builder.add_normal(normal);
    }
    for uv in coords.iter().map(|uv| mapping.transform.transform_point2(uv.xy())) {
        // glTF measures t from the top of an image.
        builder.add_coords(DVec2::new(uv.x, 1.0 - uv.y));
    }
    let vertex = |index: usize| {
        let of = |first: usize, count: usize| if index < count { (first + index) as u32 } else { ABSENT };
        match of(firsts[0], positions.len()) {
            ABSENT => Err(no_such_vertex(index, positions.len())),
            position => {
                Ok(FaceVertex { position, normal: of(firsts[1], normals.len()), coords: of(firsts[2], coords.len()) })
            }
        }
    };
    match primitive.indices {
        Some(indices) => document.read(indices, |index| index.x as usize)?.into_iter().map(vertex).collect(),
        None => (0..positions.len()).map(vertex).collect(),
    }
}

fn add_faces(
    primitive: &Primitive,
    vertices: &[FaceVertex],
    material: u32,
    builder: &mut MeshBuilder,
) -> Result<(), Problem> {
    match primitive.mode {
        Valid(Mode::Triangles) => vertices.chunks(3).try_for_each(|triangle| builder.add_face(triangle, material)),
        Valid(Mode::TriangleStrip) => builder.add_strip(vertices, material),
        Valid(Mode::TriangleFan) => vertices
            .windows(2)
            .skip(1)
            .try_for_each(|pair| builder.add_face(&[vertices[0], pair[0], pair[1]], material)),
        _ => builder.add_face(&[], material),
    }
}
