//! The catalog entries of the algorithms that trace rays.

use super::{CatalogEntry, FastPath};
use crate::{
    algorithms::{
        bvh::{self, BvhTracer},
        pathtrace::{self, PathTracer},
        raytrace::{
            RayTracer,
            panels::{
                SELECTED_RAY, forward_tracing, picture_and_samples, ray_sphere, rays_in_scene, refraction,
                tree_and_stack_tables, tree_diagram, whitted_formula,
            },
        },
    },
    engine::timeline::Timeline,
    exhibit::{Panel, PanelSpec, scene_canvas::OUTLINES},
    fast::{path_tracer::WavefrontPathTracer, ray_tracer::PacketTracer},
    panels::{frame_buffers, world_view},
    scene::Technique::{Bvh, Paths, Phong, RayTrees, Supersampling},
    step::Level::{Line, Node, Path, Pixel, Ray, Row, Sweep, Term},
};
use enumset::enum_set;

const WORLD_VIEW: rays_in_scene::WorldView =
    rays_in_scene::WorldView { whole_scene: world_view::view, framing: world_view::view_framing };

pub const RAYTRACE: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Phong | RayTrees | Supersampling),
    levels: &[Line, Ray, Pixel, Row, Term],
    layout: &[
        &["picture", "world|ray-count|ray-boxes"],
        &["ray-tree|ray-table*1.3", "code|formula|ray-stack|counters"],
    ],
    trace_panels: &["ray-table"],
    explain_panels: &["ray-table", "formula"],
    new_timeline: Timeline::prepare::<RayTracer>,
    relight: None,
    fast_paths: &[FastPath {
        new: PacketTracer::boxed,
        options: &[&["specular", "ambient", "transport", "max_depth", "min_weight", "samples", "exposure"]],
        supports: |_| true,
    }],
    render_pixel: Some(|scene, pixel| RayTracer::new(scene).render_one_pixel(pixel)),
    panels: &[
        PanelSpec::new("picture", picture_and_samples::panel).options(&[OUTLINES]),
        PanelSpec::new("world", |cx| rays_in_scene::panel(cx, WORLD_VIEW))
            .options(&[rays_in_scene::SHADOWS, rays_in_scene::FRAME]),
        PanelSpec::new("formula", whitted_formula::panel),
        PanelSpec::new("vectors", whitted_formula::vectors),
        PanelSpec::new("ray-tree", tree_diagram::panel).options(&[SELECTED_RAY]),
        PanelSpec::new("ray-table", tree_and_stack_tables::tree),
        PanelSpec::new("ray-stack", tree_and_stack_tables::stack),
        // The fast path traces the same rays as the textbook loop, so the counts in its buffers are valid too.
        PanelSpec::new("ray-count", |cx| frame_buffers::work_per_pixel(cx, cx.buffers()?)),
        PanelSpec::new("ray-boxes", |cx| rays_in_scene::boxes(cx, WORLD_VIEW)).options(&[rays_in_scene::FRAME]),
        PanelSpec::new("ray-samples", picture_and_samples::samples),
        PanelSpec::new("ray-sphere", ray_sphere::panel),
        PanelSpec::new("lamp-paths", |cx| forward_tracing::paths(cx, WORLD_VIEW)).options(&[
            forward_tracing::RAY_COUNT,
            forward_tracing::PUPIL_RADIUS,
            rays_in_scene::FRAME,
        ]),
        PanelSpec::new("lamp-tally", forward_tracing::tally),
        PanelSpec::new("slice", refraction::diagram).options(&[refraction::HITS_FOLLOWED]),
        PanelSpec::new("snell", refraction::laws),
        PanelSpec::new("snell-plot", refraction::plot),
        PanelSpec::new("fresnel-plot", refraction::fresnel_plot),
    ],
};

pub const BVH: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Bvh),
    levels: &[Line, Node, Pixel],
    layout: &[&["picture|tests", "boxes|world"], &["hierarchy", "code|slabs|splits|counters"]],
    trace_panels: &[],
    explain_panels: &["slabs"],
    new_timeline: Timeline::prepare::<BvhTracer>,
    relight: None,
    fast_paths: &[],
    render_pixel: None,
    panels: &[
        PanelSpec::new("boxes", bvh::panels::boxes).options(&[bvh::panels::SHOW_SLABS]),
        PanelSpec::new("hierarchy", bvh::panels::hierarchy),
        PanelSpec::new("splits", bvh::panels::splits),
        PanelSpec::new("slabs", bvh::panels::slab_test),
        PanelSpec::new("tests", frame_buffers::overdraw),
    ],
};

pub const PATHTRACE: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Paths | Supersampling),
    levels: &[Line, Ray, Path, Sweep],
    layout: &[&["picture*1.3", "world"], &["code", "path|incoming|running-mean|noise|counters"]],
    trace_panels: &["path"],
    explain_panels: &["path", "running-mean"],
    new_timeline: Timeline::prepare::<PathTracer>,
    fast_paths: &[FastPath {
        new: WavefrontPathTracer::boxed,
        options: &[&["paths", "bounces", "sample_lamps", "roulette", "samples", "exposure"]],
        supports: |_| true,
    }],
    panels: &[
        PanelSpec::new("picture", picture_and_samples::panel).options(&[OUTLINES]),
        PanelSpec::new("world", |cx| {
            let corners = cx.scene.geometry.bounds.corners();
            Some(Panel::default().with(world_view::view_framing(cx, pathtrace::panels::marks(cx), &corners).0))
        })
        .options(&[pathtrace::panels::PATH_NUMBER]),
        PanelSpec::new("path", pathtrace::panels::table).options(&[pathtrace::panels::PATH_NUMBER]),
        PanelSpec::new("running-mean", pathtrace::panels::running_mean),
        PanelSpec::new("incoming", pathtrace::incoming_light::panel),
        PanelSpec::new("noise", pathtrace::panels::noise),
    ],
    ..BVH
};
