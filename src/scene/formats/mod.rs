//! Reading model and image files. `docs/limits.md` says what is read from each format, and which faults are tolerated.

mod gltf;
#[cfg(target_arch = "wasm32")]
pub mod image_web_worker;
mod images;
mod line_parser;
mod mesh_builder;
mod mtl;
mod mtl_map;
mod obj;
mod ply;
mod read_model;
mod referenced_files;
mod stl;
#[cfg(test)]
mod tests;

pub use images::decode_image;
pub use read_model::{ReadProgress, read_model};
pub use referenced_files::MissingFile;

use super::texture::Image;
use crate::base::{Problem, files, limits, text};
use std::path::Path;

/// The extensions of the model files that can be read.
pub const MODEL_EXTENSIONS: &[&str] = &["obj", "ply", "stl", "gltf", "glb"];
/// The extensions of the images that can be read.
pub const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "tga", "bmp", "ppm", "pgm"];

/// Reads an image, whatever its extension says.
pub async fn read_image(path: &Path) -> Result<Image, Problem> {
    images::decode_texture(&read_binary(path)?).await.map_err(|problem| problem.in_file(path))
}

/// Reads an image or a glTF buffer.
fn read_binary(path: &Path) -> Result<Vec<u8>, Problem> {
    refuse_lfs_pointer(files::read(path, limits::FILE_BYTES)?, path)
}

/// Reads a model or a material file. One that is binary has no byte-order mark, so decoding leaves it unchanged.
fn read_decoded(path: &Path) -> Result<Vec<u8>, Problem> {
    refuse_lfs_pointer(files::DecodedText::read(path, limits::FILE_BYTES)?.into_bytes(), path)
}

/// A repository that was downloaded without Git LFS has a short text file in place of each large one.
fn refuse_lfs_pointer(bytes: Vec<u8>, path: &Path) -> Result<Vec<u8>, Problem> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Problem::new(text!("file-lfs-pointer")).in_file(path));
    }
    Ok(bytes)
}
