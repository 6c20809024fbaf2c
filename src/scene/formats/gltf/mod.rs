//! Reading glTF 2.0 and GLB. The default scene, without animation, is flattened into one mesh.
//!
//! The `gltf` crate parses the document. Its indices are followed here, because the crate's own readers panic on a
//! damaged file.

mod accessors;
mod materials;
mod node_transforms;
mod primitives;
mod surface_checks;

use super::mesh_builder::MeshBuilder;
use crate::base::{Problem, text};
use accessors::GltfDocument;
use gltf::json::{Root, mesh::Semantic, validation::Checked::Valid};
use materials::MaterialCache;
use node_transforms::posed_primitives;
use serde::Deserialize;
use serde_json::{Value, json};

/// The extensions that are supported.
const EXTENSIONS: [&str; 5] = [
    "KHR_texture_transform",
    "KHR_materials_emissive_strength",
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
    for name in root.extensions_required.iter().filter(|name| !EXTENSIONS.contains(&name.as_str())) {
        builder
            .warn(Problem::new(text!("file-required-extension", name = super::line_parser::quoted(name.as_bytes()))));
    }
    unsupported.extend(unsupported_features(&root, &raw));
    builder.warn_unsupported(unsupported);

    let document = GltfDocument::new(&root, &raw, blob, builder)?;
    let placed = posed_primitives(&document)?;
    let mut materials = MaterialCache::default();
    let mut single_sided_faces = Vec::new();
    for (i, (primitive, pose)) in placed.iter().enumerate() {
        let has_vertex_colors = primitive.attributes.contains_key(&Valid(Semantic::Colors(0)));
        let material = materials.get(primitive.material, has_vertex_colors, &document, builder).await?;
        let first_face = builder.mesh.faces.len();
        primitives::add_primitive(primitive, pose, material, &document, builder)?;
        if !material.is_double_sided {
            single_sided_faces.push(first_face..builder.mesh.faces.len());
        }
        builder.pause((i + 1) as f32 / placed.len() as f32).await;
    }
    let single_sided_faces = single_sided_faces.into_iter().flat_map(|faces| &builder.mesh.faces[faces]);
    if surface_checks::backs_are_exposed(&builder.mesh, single_sided_faces) {
        builder.warn(Problem::new(text!("file-single-sided")));
    }
    Ok(())
}

/// Names the optional extensions, the maps and the morphed attributes that a file has, but that are not read.
fn unsupported_features(root: &Root, raw: &Value) -> Vec<String> {
    fn items(list: &Value) -> impl Iterator<Item = &Value> + Clone {
        list.as_array().into_iter().flatten()
    }
    fn keys(object: &Value) -> impl Iterator<Item = &String> {
        object.as_object().into_iter().flat_map(|object| object.keys())
    }
    let materials = items(&raw["materials"]);
    // Some exporters do not declare the extensions that their materials use.
    let extensions = root.extensions_used.iter().chain(materials.clone().flat_map(|it| keys(&it["extensions"])));
    let is_unread = |name: &&String| !EXTENSIONS.contains(&name.as_str()) && !root.extensions_required.contains(name);
    let mut names = Vec::from_iter(extensions.filter(is_unread).cloned());
    let maps = UNSUPPORTED_MAPS.into_iter().filter(|map| materials.clone().any(|it| it.pointer(map).is_some()));
    names.extend(maps.filter_map(|map| map.rsplit('/').next()).map(str::to_owned));
    let primitives = items(&raw["meshes"]).flat_map(|mesh| items(&mesh["primitives"]));
    let morphed = primitives.flat_map(|primitive| items(&primitive["targets"])).flat_map(keys);
    let unread = morphed.filter(|name| !["POSITION", "NORMAL", "TANGENT"].contains(&name.as_str()));
    names.extend(unread.map(|name| format!("targets.{name}")));
    names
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
