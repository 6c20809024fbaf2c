//! Model and image files.

use super::{mesh::Mesh, texture::Image};
use crate::base::{Problem, files, limits};
use std::path::Path;

/// The extensions of the model files that can be read.
pub const MODEL_EXTENSIONS: &[&str] = &["obj", "ply", "stl", "gltf", "glb"];

/// Reads a model, telling `progress` the share done from time to time.
pub fn read_model(path: &Path, _progress: &mut dyn FnMut(f32)) -> Result<Mesh, Problem> {
    Err(Problem::new("models cannot be read yet").in_file(path))
}

/// Reads an image, whatever its extension says.
pub fn read_image(path: &Path) -> Result<Image, Problem> {
    let image = image::load_from_memory(&files::read(path, limits::FILE_BYTES)?);
    let image = image.map_err(|error| Problem::from_error(error).in_file(path))?.into_rgb8();
    Ok(Image::new(glam::UVec3::new(image.width(), image.height(), 1), image.pixels().map(|pixel| pixel.0).collect()))
}
