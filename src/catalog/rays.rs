//! Chapter 3: ray tracing.

use super::{Chapter, Entry, Tuned};
use crate::{
    algorithms::raytrace::Tracer,
    debugger::Timeline,
    exhibit::PanelSpec,
    fast::rays::PacketTracer,
    panels::{
        buffers,
        rays::{RAY, diagram, formula, lamp, picture, slice, tables, world},
    },
    scene::options::Method,
    step::Level::{Line, Pixel, Ray, Row},
};

const RAYS: &[Method] = &[Method::Raytrace];

pub(super) const CHAPTER: Chapter = Chapter {
    entries: &[Entry {
        method: Method::Raytrace,
        levels: &[Line, Ray, Pixel, Row],
        layout: &[
            &["picture", "world|ray-count|ray-boxes"],
            &["ray-tree|ray-table*1.3", "code|formula|ray-stack|counters"],
        ],
        traced: &["ray-table"],
        explained: &["ray-table", "formula"],
        debugger: Timeline::<Tracer>::boxed,
        tuned: Some(Tuned { accepts: PacketTracer::accepts, new: PacketTracer::boxed }),
    }],
    panels: &[
        PanelSpec::new("picture", RAYS, picture::panel).knobs(&[buffers::OUTLINES]),
        PanelSpec::new("world", RAYS, world::panel).knobs(&[world::SHADOWS, world::FRAME]),
        PanelSpec::new("formula", RAYS, formula::panel),
        PanelSpec::new("ray-tree", RAYS, diagram::panel).knobs(&[RAY]),
        PanelSpec::new("ray-table", RAYS, tables::tree),
        PanelSpec::new("ray-stack", RAYS, tables::stack),
        PanelSpec::new("ray-count", RAYS, buffers::work),
        PanelSpec::new("ray-boxes", RAYS, world::boxes).knobs(&[world::FRAME]),
        PanelSpec::new("ray-samples", RAYS, picture::samples),
        PanelSpec::new("lamp-paths", RAYS, lamp::paths).knobs(&[lamp::COUNT, lamp::PUPIL, world::FRAME]),
        PanelSpec::new("lamp-tally", RAYS, lamp::tally),
        PanelSpec::new("slice", RAYS, slice::diagram).knobs(&[slice::HITS]),
        PanelSpec::new("snell", RAYS, slice::laws),
        PanelSpec::new("snell-plot", RAYS, slice::plot),
    ],
};
