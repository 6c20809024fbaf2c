//! Lists the shared panels, grouped by the technique that an algorithm must have in order to get them.

use super::{
    entry, methods_with,
    render_engine::{count_work, picture_renderer, render_in_slices},
};
use crate::{
    algorithms::{
        raster_common::panels::{
            active_tables::{edge_table, polygon_table},
            edge_chains,
        },
        raytrace::panels,
    },
    exhibit::{PanelContext, PanelSpec, scene_canvas::OUTLINES},
    panels::{
        cost_scaling, debugger, energy_split, frame_buffers, gouraud_stages, job_comparison, lighting_geometry,
        lighting_vectors, material_variations, normal_map, phong_formula, row_cross_section, row_depth, row_normals,
        shadow_map, shadow_side_view, specular_highlight, student_code,
        textures::{
            coordinate_error, cube_map, normal_length, projector, span_geometry, span_interpolation, texel_close_up,
            texel_lookup,
            texture_space::{self, MapSlot},
            uv_on_face,
        },
        vertex_transforms, world_view,
    },
    pipeline::shading::LightingRecord,
    scene::{Technique, Techniques},
};

/// Iterates over the shared panels of an algorithm with these techniques.
pub fn panels(techniques: Techniques) -> impl Iterator<Item = &'static PanelSpec> {
    let of = |technique| match technique {
        Technique::Rasterising => RASTERISING,
        Technique::Phong => PHONG,
        Technique::GouraudStages => GOURAUD_STAGES,
        Technique::EdgeTable => EDGE_TABLE,
        _ => &[],
    };
    let of_scene = if techniques.contains(Technique::Drawing) { &[] } else { SCENE_ALGORITHMS };
    ALL_ALGORITHMS.iter().chain(of_scene).chain(techniques.into_iter().flat_map(of))
}

/// Returns the lighting that is being stepped, or else that of the focused pixel.
fn current_lighting(cx: &PanelContext) -> Option<LightingRecord> {
    let entry = entry(cx.scene.options.algorithm);
    match entry.relight {
        Some(relight) => Some(phong_formula::ShownLighting::of(cx, relight)?.ok()?.record),
        None if entry.techniques.contains(Technique::RayTrees) => panels::whitted_formula::lighting_record(cx),
        None => None,
    }
}

const ALL_ALGORITHMS: &[PanelSpec] = &[
    PanelSpec::new("code", debugger::pseudocode),
    PanelSpec::new("counters", debugger::counters).options(&[debugger::LISTED]),
];

const SCENE_ALGORITHMS: &[PanelSpec] = &[
    PanelSpec::new("picture", frame_buffers::picture).options(&[OUTLINES]),
    PanelSpec::new("depth", frame_buffers::depth),
    PanelSpec::new("id", frame_buffers::id),
    PanelSpec::new("world", world_view::panel),
    PanelSpec::new("compare", job_comparison::pictures).options(&[job_comparison::MODE, job_comparison::WIPE]),
    PanelSpec::new("costs", job_comparison::costs),
    PanelSpec::new("profile", row_cross_section::intensity_profile),
    PanelSpec::new("uv", coordinate_error::uv),
    PanelSpec::new("source", |cx| student_code::source(cx, current_lighting)),
    PanelSpec::new("variables", |cx| student_code::variables::table(cx, current_lighting)),
    PanelSpec::new("code-vectors", |cx| student_code::variables::arrows(cx, current_lighting)),
    PanelSpec::new("watch", |cx| student_code::watched_variable::panel(cx, render_in_slices)),
    PanelSpec::new("beside", |cx| student_code::reference_comparison::panel(cx, render_in_slices)),
];

const RASTERISING: &[PanelSpec] = &[
    PanelSpec::new("scaling", |cx| cost_scaling::panel(cx, methods_with(Technique::Spans), count_work))
        .options(&[cost_scaling::AGAINST, cost_scaling::MEASURE]),
    PanelSpec::new("overdraw", frame_buffers::overdraw),
    PanelSpec::new("hits", row_cross_section::hits),
    PanelSpec::new("section", row_depth::section),
    PanelSpec::new("row-rays", row_depth::rays),
    PanelSpec::new("row-normals", row_normals::panel),
    PanelSpec::new("z-graph", row_depth::z_graph),
    PanelSpec::new("reciprocal-graph", row_depth::reciprocal_graph),
    PanelSpec::new("history", debugger::history),
    PanelSpec::new("formula", |cx| phong_formula::formula(cx, entry(cx.scene.options.algorithm).relight?)),
    PanelSpec::new("vectors", |cx| lighting_vectors::panel(cx, entry(cx.scene.options.algorithm).relight?)),
    PanelSpec::new("dot-product", |cx| lighting_geometry::dot_product(cx, entry(cx.scene.options.algorithm).relight?)),
    PanelSpec::new("lambert", |cx| lighting_geometry::beam(cx, entry(cx.scene.options.algorithm).relight?)),
    PanelSpec::new("construction", |cx| {
        lighting_geometry::construction(cx, entry(cx.scene.options.algorithm).relight?)
    }),
    PanelSpec::new("journey", vertex_transforms::table).options(&[vertex_transforms::VERTEX]),
    PanelSpec::new("frustum", vertex_transforms::frustum)
        .options(&[vertex_transforms::BEND, vertex_transforms::VERTEX]),
    PanelSpec::new("shadow-map", |cx| shadow_map::map(cx, current_lighting)),
    PanelSpec::new("shadow-test", |cx| shadow_map::depth_test(cx, current_lighting)),
    PanelSpec::new("shadow-section", |cx| shadow_map::section(cx, current_lighting)),
    PanelSpec::new("shadow-side", |cx| shadow_side_view::panel(cx, current_lighting)),
    PanelSpec::new("tilt", |cx| normal_map::table(cx, current_lighting)),
    PanelSpec::new("tangent-frame", |cx| normal_map::tangent_frame(cx, current_lighting)),
    PanelSpec::new("normal-map", normal_map::image),
    PanelSpec::new("relief", normal_map::height_profile),
    PanelSpec::new("operations", specular_highlight::operations),
    PanelSpec::new("terms", |cx| material_variations::terms(cx, picture_renderer())),
    PanelSpec::new("grid", |cx| material_variations::grid(cx, picture_renderer()))
        .options(&[material_variations::GRID_ACROSS, material_variations::GRID_DOWN]),
    PanelSpec::new("target", |cx| material_variations::target(cx, picture_renderer()))
        .options(&[material_variations::TARGET]),
    PanelSpec::new("span-plot", span_interpolation::plot),
    PanelSpec::new("span-rays", span_geometry::rays).options(&[span_geometry::TRIANGLES]),
    PanelSpec::new("span-linear", span_geometry::linear_quantities),
    PanelSpec::new("interpolants", span_interpolation::table),
    PanelSpec::new("span-code", span_interpolation::pseudocode),
    PanelSpec::new("span-work", span_interpolation::operation_counts),
    PanelSpec::new("texel-error", coordinate_error::error),
    PanelSpec::new("texel-errors", coordinate_error::errors),
    PanelSpec::new("error-cost", coordinate_error::costs),
    PanelSpec::new("normal-cube", cube_map::normalization),
    PanelSpec::new("normal-length", normal_length::length),
    PanelSpec::new("normal-chord", normal_length::chord),
];

const PHONG: &[PanelSpec] = &[
    PanelSpec::new("fates", energy_split::panel),
    PanelSpec::new("spread", specular_highlight::spread),
    PanelSpec::new("grazing", specular_highlight::grazing),
    PanelSpec::new("texture-space", |cx| texture_space::panel(cx, MapSlot::Texture)).options(&[texture_space::PATH]),
    PanelSpec::new("gloss-space", |cx| texture_space::panel(cx, MapSlot::Gloss)),
    PanelSpec::new("texture-layers", texture_space::layers),
    PanelSpec::new("surface-space", uv_on_face::panel),
    PanelSpec::new("texel", texel_lookup::panel),
    PanelSpec::new("texel-close-up", texel_close_up::panel),
    PanelSpec::new("projector", projector::matrices),
    PanelSpec::new("slide", projector::slide),
    PanelSpec::new("projector-beam", projector::beam),
    PanelSpec::new("cube", cube_map::unfolded).options(&cube_map::UNFOLDED_OPTIONS),
    PanelSpec::new("cube-table", cube_map::table).options(&cube_map::DIRECTION),
    PanelSpec::new("cube-direction", cube_map::direction_diagram).options(&cube_map::DIRECTION),
];

const GOURAUD_STAGES: &[PanelSpec] = &[PanelSpec::new("gouraud", gouraud_stages::panel)];

const EDGE_TABLE: &[PanelSpec] = &[
    PanelSpec::new("edges", edge_table).options(&[edge_chains::FRACTIONS]),
    PanelSpec::new("polygons", polygon_table),
    PanelSpec::new("buckets", edge_chains::buckets).options(&[edge_chains::FRACTIONS]),
    PanelSpec::new("active-chain", edge_chains::active).options(&[edge_chains::FRACTIONS]),
];
