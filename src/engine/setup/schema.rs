//! The tables of a setup file that describe the scene. `docs/setup.md` explains each key.

use crate::{
    base::Size,
    scene::render_options::{Channels, Coordinates, Filter, Shape, Up, Wrap},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::PathBuf};

/// A point or a direction.
pub type Triple = [f64; 3];

/// The `[image]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ImageSpec {
    pub size: Size,
    pub background: Channels,
}

impl Default for ImageSpec {
    fn default() -> Self {
        Self { size: Size::new(640, 480), background: Channels::Each([0.012, 0.016, 0.026]) }
    }
}

/// The `[camera]` table. Without `eye`, the scene is framed automatically.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraSpec {
    pub eye: Option<Triple>,
    pub target: Option<Triple>,
    pub up: Option<Triple>,
    pub fov: Option<f64>,
    /// Makes the view parallel, whatever `fov` says.
    pub height: Option<f64>,
    pub near: Option<f64>,
    pub far: Option<f64>,
}

/// The `[environment]` table, which gives a cube map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnvironmentSpec {
    pub faces: [PathBuf; 6],
    #[serde(default)]
    pub filter: Filter,
}

/// The `[code]` table. Each shader is either GLSL itself or the path of a `.glsl` file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CodeSpec {
    pub light: Option<String>,
    /// The shader that the student's `light` is compared with, in place of the built-in lighting.
    pub right: Option<String>,
    pub draw: Option<String>,
    pub log: Option<PathBuf>,
    pub uniforms: BTreeMap<String, f64>,
}

/// A `[[light]]` table. A light with an `image` is a projector.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LightSpec {
    pub position: Option<Triple>,
    pub direction: Option<Triple>,
    pub color: Option<Channels>,
    pub falloff: Option<f64>,
    pub target: Option<Triple>,
    pub up: Option<Triple>,
    pub apex: Option<f64>,
    pub image: Option<PathBuf>,
    pub filter: Option<Filter>,
}

/// An object's `texture`, `gloss` or `normal_map`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapSpec {
    pub image: PathBuf,
    #[serde(default)]
    pub filter: Filter,
    #[serde(default)]
    pub wrap: Wrap,
}

/// An `[[object]]` table: one of `polygon`, `pixels`, `shape` and `model`, with its transform and material.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectSpec {
    /// The name shown in the app's list of objects.
    pub name: Option<String>,
    pub polygon: Option<Vec<Triple>>,
    /// A polygon in pixel coordinates. Each vertex has x, y and optionally z.
    pub pixels: Option<Vec<Vec<f64>>>,
    /// A name for each vertex.
    pub names: Option<Vec<String>>,
    pub normals: Option<Vec<Triple>>,
    /// For each vertex, s and then optionally t, p and q.
    pub uv: Option<Vec<Vec<f64>>>,
    pub shape: Option<Shape>,
    pub segments: Option<u32>,
    pub model: Option<PathBuf>,
    pub up: Option<Up>,
    /// Whether to guess what a model does not say: its up axis, its light and its image.
    pub guess: Option<bool>,
    pub smooth: Option<bool>,
    pub position: Option<Triple>,
    /// Degrees about x, then y, then z.
    pub rotation: Option<Triple>,
    pub scale: Option<Channels>,
    pub color: Option<Channels>,
    pub ka: Option<Channels>,
    pub kd: Option<Channels>,
    pub ks: Option<Channels>,
    pub n: Option<f64>,
    pub kr: Option<Channels>,
    pub kt: Option<Channels>,
    pub kdt: Option<Channels>,
    pub ior: Option<f64>,
    pub emit: Option<Channels>,
    pub coordinates: Option<Coordinates>,
    pub texture: Option<MapSpec>,
    pub gloss: Option<MapSpec>,
    pub normal_map: Option<MapSpec>,
}

impl ObjectSpec {
    /// Returns the number of its vertices, if it is a polygon.
    pub fn vertex_count(&self) -> Option<usize> {
        self.polygon.as_ref().map(Vec::len).or(self.pixels.as_ref().map(Vec::len))
    }
}
