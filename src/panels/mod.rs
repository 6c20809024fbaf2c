//! The panels that several algorithms share. A panel that only one algorithm uses is in that algorithm's folder.

#[cfg(test)]
mod consistency_tests;
pub mod cost_scaling;
pub mod debugger;
pub mod energy_split;
pub mod frame_buffers;
pub mod gouraud_stages;
pub mod job_comparison;
#[cfg(test)]
mod lesson_value_tests;
pub mod lighting_geometry;
pub mod lighting_vectors;
pub mod material_variations;
pub mod normal_map;
pub mod phong_formula;
pub mod row_cross_section;
pub mod row_depth;
pub mod row_normals;
pub mod shadow_map;
pub mod shadow_side_view;
pub mod specular_highlight;
pub mod student_code;
pub mod textures;
pub mod vertex_transforms;
mod world_backdrop;
pub mod world_view;

use crate::{exhibit::PanelContext, pipeline::shading::LightingRecord};

/// Finds the lighting that is being stepped, or else that of the focused pixel. Each algorithm does this in its own
/// way, so the catalog passes the function in.
pub type FindLighting = fn(&PanelContext) -> Option<LightingRecord>;
