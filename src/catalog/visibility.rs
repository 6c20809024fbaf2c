//! Chapter 2, visibility, and the panels that every algorithm has.

use super::{Chapter, Entry, Tuned};
use crate::{
    algorithms::{
        interval::{self, Interval},
        one_depth::OneDepth,
        scan::exhibits::{Tables, bucket_table, edge_table, polygon_table},
        scanline::{self, Scanline},
        zbuffer::{self, ZBuffer},
    },
    debugger::Timeline,
    exhibit::{PanelSpec, Stage},
    fast::raster::Rasteriser,
    panels::{buffers, compare, row, scaling, steps, world},
    scene::options::Method,
    setup::controls::RASTERISERS,
    step::Level::{Coordinate, Line, Pixel, Polygon, Row, Span},
};

const SCAN_LINES: &[Method] = &[Method::Scanline, Method::Interval];

const ZBUFFER: Entry = Entry {
    method: Method::Zbuffer,
    levels: &[Line, Pixel, Span, Row, Polygon, Coordinate],
    layout: &[&["picture*1.4", "depth|id|overdraw|world"], &["code*1.2", "formula|history|vectors|counters"]],
    traced: &[],
    explained: &["history", "formula"],
    debugger: Timeline::<ZBuffer>::boxed,
    tuned: Some(Tuned {
        accepts: |scene| scene.options.keeps_order() && Rasteriser::accepts(scene),
        new: Rasteriser::boxed,
    }),
};

pub(super) const CHAPTER: Chapter = Chapter {
    entries: &[
        ZBUFFER,
        Entry {
            method: Method::OneDepth,
            levels: &[Line, Pixel, Row, Polygon, Coordinate],
            debugger: Timeline::<OneDepth>::boxed,
            ..ZBUFFER
        },
        Entry {
            method: Method::Scanline,
            layout: &[&["picture*2", "depth-row|depth|world"], &["code*1.6", "edges|polygons|buckets|formula"]],
            traced: &["edges"],
            debugger: Timeline::<Scanline>::boxed,
            ..ZBUFFER
        },
        Entry {
            method: Method::Interval,
            layout: &[&["picture*1.3", "section|world"], &["code*1.4", "intervals|edges|formula"]],
            traced: &["edges", "intervals"],
            debugger: Timeline::<Interval>::boxed,
            ..ZBUFFER
        },
    ],
    panels: &[
        PanelSpec::new("picture", &[], buffers::picture).knobs(&[buffers::OUTLINES]),
        PanelSpec::new("depth", &[], buffers::depth),
        PanelSpec::new("id", &[], buffers::id),
        PanelSpec::new("overdraw", RASTERISERS, buffers::work),
        PanelSpec::new("world", &[], world::panel),
        PanelSpec::new("code", &[], steps::code),
        PanelSpec::new("compare", &[], compare::pictures).knobs(&[compare::MODE, compare::WIPE]),
        PanelSpec::new("costs", &[], compare::costs),
        PanelSpec::new("scaling", RASTERISERS, scaling::panel).knobs(&[scaling::AGAINST, scaling::MEASURE]),
        PanelSpec::new("hits", RASTERISERS, row::hits),
        PanelSpec::new("section", RASTERISERS, row::section),
        PanelSpec::new("counters", &[], steps::counters),
        PanelSpec::new("history", RASTERISERS, steps::history),
        PanelSpec::new("stages", &[Method::Zbuffer], zbuffer::pipeline::panel),
        PanelSpec::new("depth-row", &[Method::Scanline], scanline::exhibits::depth_row),
        PanelSpec::new("edges", SCAN_LINES, |stage| {
            tables(stage).and_then(|(from, active, events)| edge_table(&from.input, active, events))
        }),
        PanelSpec::new("polygons", SCAN_LINES, |stage| {
            tables(stage).and_then(|(from, active, events)| Some(polygon_table(&from.input, active, events.last()?)))
        }),
        PanelSpec::new("buckets", SCAN_LINES, |stage| {
            tables(stage).and_then(|(from, _, events)| Some(bucket_table(from, events.last()?)))
        }),
        PanelSpec::new("intervals", &[Method::Interval], interval::exhibits::interval_table),
    ],
};

pub(super) fn tables<'a>(stage: &Stage<'a>) -> Option<Tables<'a>> {
    scanline::exhibits::tables(stage).or_else(|| interval::exhibits::tables(stage))
}
