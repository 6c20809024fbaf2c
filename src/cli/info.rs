//! `pixelstep info`: counts the triangles, materials and textures of a scene.

use super::{InputArguments, print_line};
use crate::base::{Problem, number, text};
use serde_json::json;
use std::{collections::HashSet, sync::Arc};

pub fn run(common: &InputArguments) -> Result<(), Problem> {
    let (_, scene) = common.scene()?;
    let meshes = scene.geometry.objects.iter().map(|object| &object.placement.mesh);
    let triangles: usize = meshes.clone().map(|mesh| mesh.triangle_count()).sum();
    let area = meshes.fold(0.0, |area, mesh| area + mesh.area());
    let materials = scene.geometry.faces.iter().map(|face| face.material).collect::<HashSet<_>>().len();
    let maps = scene.materials.iter().flat_map(|material| material.maps());
    let slides = scene.lights.iter().filter_map(|light| light.projector.as_ref()).map(|projector| &projector.slide);
    let images = maps.chain(slides).map(|map| &map.image).chain(scene.environment.iter().flat_map(|cube| &cube.faces));
    let textures = images.map(Arc::as_ptr).collect::<HashSet<_>>().len();
    let language = common.output.lang;
    if common.output.json {
        let warnings: Vec<String> = scene.warnings.iter().map(|warning| warning.localize(language)).collect();
        return print_line(
            json!({ "triangles": triangles, "area": area, "materials": materials, "textures": textures, "warnings": warnings }),
        );
    }
    let triangles = number::count(triangles as u64);
    let area = (area as f32).to_string();
    print_line(
        text!("info-summary", triangles = triangles, area = area, materials = materials, textures = textures)
            .localize(language),
    )
}
