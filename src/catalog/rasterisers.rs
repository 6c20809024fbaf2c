//! The rasterisers.

use super::{Entry, Tuned};
use crate::{
    algorithms::{
        constant_z::{self, ConstantZ},
        edge_function::{self, EdgeFunction},
        interval::{self, Interval},
        one_depth::OneDepth,
        scan::relight,
        scanline::{self, Scanline},
        zbuffer::{self, ZBuffer},
    },
    debugger::Timeline,
    exhibit::PanelSpec,
    fast::raster::{BandRasteriser, SampleRasteriser},
    scene::Technique::{
        Coverage, EdgeTable, GouraudStages, Intervals, Phong, Pipeline, Rasterising, Spans, Supersampling,
    },
    step::Level::{Coordinate, Line, Pixel, Polygon, Row, Span, Term},
};
use enumset::enum_set;

/// The options that both tuned rasterisers honour.
const SHADING: &[&str] = &[
    "shading",
    "specular",
    "ambient",
    "cull",
    "stages",
    "light_at_infinity",
    "eye_at_infinity",
    "interpolation",
    "subdivision",
    "normalization",
    "reflection",
    "exposure",
    "shadows",
    "shadow_size",
    "shadow_bias",
    "shadow_filter",
];

const BY_SPANS: Tuned = Tuned { new: BandRasteriser::boxed, options: &[SHADING], fits: |_| true };

const BY_SAMPLES: Tuned = Tuned {
    new: SampleRasteriser::boxed,
    options: &[SHADING, &["samples", "multisample"]],
    fits: SampleRasteriser::has_room,
};

pub const ZBUFFER: Entry = Entry {
    techniques: enum_set!(Rasterising | Phong | Spans | GouraudStages | Pipeline),
    levels: &[Line, Pixel, Span, Row, Polygon, Coordinate, Term],
    layout: &[&["picture*1.4", "depth|id|overdraw|world"], &["code*1.2", "formula|history|vectors|counters"]],
    traced: &[],
    explained: &["history", "formula"],
    debugger: Timeline::<ZBuffer>::boxed,
    relight: Some(relight::<ZBuffer>),
    tuned: &[BY_SPANS],
    alone: None,
    panels: &[PanelSpec::new("stages", zbuffer::pipeline::panel)],
};

pub const ONE_DEPTH: Entry = Entry {
    techniques: enum_set!(Rasterising | Phong | Spans),
    levels: &[Line, Pixel, Row, Polygon, Coordinate, Term],
    debugger: Timeline::<OneDepth>::boxed,
    relight: Some(relight::<OneDepth>),
    panels: &[],
    ..ZBUFFER
};

pub const SCANLINE: Entry = Entry {
    techniques: enum_set!(Rasterising | Phong | Spans | GouraudStages | EdgeTable),
    layout: &[&["picture*2.4", "active-chain|depth-row|depth|world"], &["code*1.1", "buckets|edges|polygons|formula"]],
    traced: &["edges"],
    debugger: Timeline::<Scanline>::boxed,
    relight: Some(relight::<Scanline>),
    panels: &[PanelSpec::new("depth-row", scanline::exhibits::depth_row)],
    ..ZBUFFER
};

pub const INTERVAL: Entry = Entry {
    techniques: enum_set!(Rasterising | Phong | Spans | GouraudStages | EdgeTable | Intervals),
    layout: &[&["picture*1.3", "section|world"], &["code*1.4", "intervals|edges|formula"]],
    traced: &["edges", "intervals"],
    debugger: Timeline::<Interval>::boxed,
    relight: Some(relight::<Interval>),
    panels: &[PanelSpec::new("intervals", interval::exhibits::interval_table)],
    ..ZBUFFER
};

pub const CONSTANT_Z: Entry = Entry {
    techniques: enum_set!(Rasterising | Phong),
    levels: &[Line, Pixel, Span, Polygon, Coordinate, Term],
    layout: &[
        &["picture*1.3", "depth-lines|texel-error|uv|depth"],
        &["code*1.2", "texture-space|texel|interpolants|counters"],
    ],
    traced: &[],
    explained: &["history", "formula", "texel"],
    debugger: Timeline::<ConstantZ>::boxed,
    relight: Some(relight::<ConstantZ>),
    tuned: &[Tuned { fits: BandRasteriser::has_no_coordinates, ..BY_SPANS }],
    alone: None,
    panels: &[PanelSpec::new("depth-lines", constant_z::exhibits::line_panel)],
};

pub const EDGE_FUNCTION: Entry = Entry {
    techniques: enum_set!(Rasterising | Phong | Supersampling | Coverage),
    levels: &[Line, Pixel, Row, Polygon, Term],
    debugger: Timeline::<EdgeFunction>::boxed,
    relight: Some(relight::<EdgeFunction>),
    tuned: &[Tuned { fits: |scene| !EdgeFunction::weighs(scene), ..BY_SPANS }, BY_SAMPLES],
    panels: &[
        PanelSpec::new("edge-fields", edge_function::panels::fields),
        PanelSpec::new("weights", edge_function::panels::areas),
        PanelSpec::new("corner-weights", edge_function::panels::weights),
        PanelSpec::new("samples", edge_function::panels::samples),
    ],
    ..ZBUFFER
};
