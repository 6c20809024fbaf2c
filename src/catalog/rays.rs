//! The algorithms that follow rays.

use super::{Entry, Tuned};
use crate::{
    algorithms::{
        bvh::{self, Bvh},
        pathtrace::{self, PathTracer},
        raytrace::Tracer,
    },
    debugger::Timeline,
    exhibit::{Panel, PanelSpec},
    fast::{paths::ParallelPaths, rays::PacketTracer},
    panels::{
        buffers,
        rays::{RAY, diagram, formula, lamp, picture, slice, tables, world},
    },
    scene::Technique::{Boxes, Paths, Phong, RayTrees, Supersampling},
    step::Level::{Line, Node, Path, Pixel, Ray, Row, Sweep, Term},
};
use enumset::enum_set;

pub const RAYTRACE: Entry = Entry {
    techniques: enum_set!(Phong | RayTrees | Supersampling),
    levels: &[Line, Ray, Pixel, Row, Term],
    layout: &[
        &["picture", "world|ray-count|ray-boxes"],
        &["ray-tree|ray-table*1.3", "code|formula|ray-stack|counters"],
    ],
    traced: &["ray-table"],
    explained: &["ray-table", "formula"],
    debugger: Timeline::<Tracer>::boxed,
    relight: None,
    tuned: &[Tuned {
        new: PacketTracer::boxed,
        options: &[&["specular", "ambient", "transport", "max_depth", "min_weight", "samples", "exposure"]],
        fits: |_| true,
    }],
    alone: Some(|scene, pixel| Tracer::new(scene).alone(pixel)),
    panels: &[
        PanelSpec::new("picture", picture::panel).knobs(&[buffers::OUTLINES]),
        PanelSpec::new("world", world::panel).knobs(&[world::SHADOWS, world::FRAME]),
        PanelSpec::new("formula", formula::panel),
        PanelSpec::new("vectors", formula::vectors),
        PanelSpec::new("ray-tree", diagram::panel).knobs(&[RAY]),
        PanelSpec::new("ray-table", tables::tree),
        PanelSpec::new("ray-stack", tables::stack),
        PanelSpec::new("ray-count", buffers::rays),
        PanelSpec::new("ray-boxes", world::boxes).knobs(&[world::FRAME]),
        PanelSpec::new("ray-samples", picture::samples),
        PanelSpec::new("lamp-paths", lamp::paths).knobs(&[lamp::COUNT, lamp::PUPIL, world::FRAME]),
        PanelSpec::new("lamp-tally", lamp::tally),
        PanelSpec::new("slice", slice::diagram).knobs(&[slice::HITS]),
        PanelSpec::new("snell", slice::laws),
        PanelSpec::new("snell-plot", slice::plot),
    ],
};

pub const BVH: Entry = Entry {
    techniques: enum_set!(Boxes),
    levels: &[Line, Node, Pixel],
    layout: &[&["picture|tests", "boxes|world"], &["hierarchy", "code|slabs|splits|counters"]],
    traced: &[],
    explained: &["slabs"],
    debugger: Timeline::<Bvh>::boxed,
    relight: None,
    tuned: &[],
    alone: None,
    panels: &[
        PanelSpec::new("boxes", bvh::panels::boxes),
        PanelSpec::new("hierarchy", bvh::panels::hierarchy),
        PanelSpec::new("splits", bvh::panels::splits),
        PanelSpec::new("slabs", bvh::panels::slab_test),
        PanelSpec::new("tests", buffers::overdraw),
    ],
};

pub const PATHTRACE: Entry = Entry {
    techniques: enum_set!(Paths | Supersampling),
    levels: &[Line, Ray, Path, Sweep],
    layout: &[&["picture*1.3", "world"], &["code", "path|running-mean|noise|counters"]],
    traced: &["path"],
    explained: &["path", "running-mean"],
    debugger: Timeline::<PathTracer>::boxed,
    tuned: &[Tuned {
        new: ParallelPaths::boxed,
        options: &[&["paths", "bounces", "sample_lamps", "roulette", "samples", "exposure"]],
        fits: |_| true,
    }],
    panels: &[
        PanelSpec::new("picture", picture::panel).knobs(&[buffers::OUTLINES]),
        PanelSpec::new("world", |cx| {
            let held = cx.scene.geometry.bounds.corners();
            Some(Panel::default().with(crate::panels::world::view_holding(cx, pathtrace::panels::marks(cx), &held).0))
        })
        .knobs(&[pathtrace::panels::NUMBER]),
        PanelSpec::new("path", pathtrace::panels::table).knobs(&[pathtrace::panels::NUMBER]),
        PanelSpec::new("running-mean", pathtrace::panels::running_mean),
        PanelSpec::new("noise", pathtrace::panels::noise),
    ],
    ..BVH
};
