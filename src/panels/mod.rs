//! The panels that belong to no one algorithm.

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
pub mod lighting_vectors;
pub mod material_variations;
pub mod normal_map;
pub mod phong_formula;
pub mod row_cross_section;
pub mod shadow_map;
pub mod specular_highlight;
pub mod student_code;
pub mod textures;
pub mod vertex_transforms;
mod world_backdrop;
pub mod world_view;
