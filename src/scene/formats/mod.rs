//! Model and image files. `docs/limits.md` says what is read of each, and what is tolerated.

mod gltf;
#[cfg(target_arch = "wasm32")]
pub mod image_web_worker;
mod images;
mod line_parser;
mod mesh_builder;
mod mtl;
mod obj;
mod ply;
mod read_model;
mod referenced_files;
mod stl;
#[cfg(test)]
mod tests;

pub use images::decode_image;
pub use read_model::Reading;

use super::texture::Image;
use crate::base::{Problem, files, limits, text};
use std::path::Path;

/// The extensions of the model files that can be read.
pub const MODEL_EXTENSIONS: &[&str] = &["obj", "ply", "stl", "gltf", "glb"];
/// The extensions of the images that can be read.
pub const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "tga", "bmp", "ppm", "pgm"];

/// Reads an image, whatever its extension says.
pub async fn read_image(path: &Path) -> Result<Image, Problem> {
    images::decode_texture(&contents(path)?).await.map_err(|problem| problem.in_file(path))
}

/// A file's bytes, unless it only stands in for the real file.
fn contents(path: &Path) -> Result<Vec<u8>, Problem> {
    let bytes = files::read(path, limits::FILE_BYTES)?;
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Problem::new(text!("file-lfs-pointer")).in_file(path));
    }
    Ok(bytes)
}
