//! The ray tracer.

use super::{Entry, Tuned};
use crate::{
    algorithms::raytrace::Tracer,
    debugger::Timeline,
    exhibit::PanelSpec,
    fast::rays::PacketTracer,
    panels::{
        buffers,
        rays::{RAY, diagram, formula, lamp, picture, slice, tables, world},
    },
    scene::Technique::{Phong, RayTrees, Supersampling},
    step::Level::{Line, Pixel, Ray, Row, Term},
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
    tuned: Some(Tuned {
        new: PacketTracer::boxed,
        options: &["specular", "ambient", "transport", "max_depth", "min_weight", "samples", "exposure"],
        fits: |_| true,
    }),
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
