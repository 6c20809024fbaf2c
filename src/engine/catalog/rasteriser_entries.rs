//! The catalog entries of the rasterisers.

use super::{CatalogEntry, FastPath};
use crate::{
    algorithms::{
        constant_z_texturing::{self, ConstantZ},
        edge_function::{self, EdgeFunctionRasteriser},
        interval_scanline::{self, IntervalScanline},
        raster_common::relight,
        scanline::{self, Scanline},
        single_depth_zbuffer::SingleDepth,
        zbuffer::{self, ZBuffer},
    },
    engine::timeline::Timeline,
    exhibit::PanelSpec,
    fast::raster::{BandRasteriser, SampleRasteriser},
    scene::Technique::{
        Coverage, EdgeTable, GouraudStages, Intervals, Phong, Pipeline, Rasterising, Spans, Supersampling,
    },
    step::Level::{Coordinate, Line, Pixel, Polygon, Row, Span, Term},
};
use enumset::enum_set;

/// The options that both fast rasterisers implement.
const SHADING_OPTIONS: &[&str] = &[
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

const BY_SPANS: FastPath = FastPath { new: BandRasteriser::boxed, options: &[SHADING_OPTIONS], supports: |_| true };

const BY_SAMPLES: FastPath = FastPath {
    new: SampleRasteriser::boxed,
    options: &[SHADING_OPTIONS, &["samples", "multisample"]],
    supports: SampleRasteriser::is_within_sample_limit,
};

pub const ZBUFFER: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Rasterising | Phong | Spans | GouraudStages | Pipeline),
    levels: &[Line, Pixel, Span, Row, Polygon, Coordinate, Term],
    layout: &[&["picture*1.4", "depth|id|overdraw|world"], &["code*1.2", "formula|history|vectors|counters"]],
    trace_panels: &[],
    explain_panels: &["history", "formula"],
    new_timeline: Timeline::prepare::<ZBuffer>,
    relight: Some(relight::<ZBuffer>),
    fast_paths: &[BY_SPANS],
    render_pixel: None,
    panels: &[PanelSpec::new("stages", zbuffer::panels::geometry_stages)],
};

pub const ONE_DEPTH: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Rasterising | Phong | Spans),
    levels: &[Line, Pixel, Row, Polygon, Coordinate, Term],
    new_timeline: Timeline::prepare::<SingleDepth>,
    relight: Some(relight::<SingleDepth>),
    panels: &[],
    ..ZBUFFER
};

pub const SCANLINE: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Rasterising | Phong | Spans | GouraudStages | EdgeTable),
    layout: &[&["picture*2.4", "active-chain|depth-row|depth|world"], &["code*1.1", "buckets|edges|polygons|formula"]],
    trace_panels: &["edges"],
    new_timeline: Timeline::prepare::<Scanline>,
    relight: Some(relight::<Scanline>),
    panels: &[PanelSpec::new("depth-row", scanline::panels::depth_row)],
    ..ZBUFFER
};

pub const INTERVAL: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Rasterising | Phong | Spans | GouraudStages | EdgeTable | Intervals),
    layout: &[&["picture*1.3", "section|world"], &["code*1.4", "intervals|edges|formula"]],
    trace_panels: &["edges", "intervals"],
    new_timeline: Timeline::prepare::<IntervalScanline>,
    relight: Some(relight::<IntervalScanline>),
    panels: &[PanelSpec::new("intervals", interval_scanline::panels::interval_table)],
    ..ZBUFFER
};

pub const CONSTANT_Z: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Rasterising | Phong),
    levels: &[Line, Pixel, Span, Polygon, Coordinate, Term],
    layout: &[
        &["picture*1.3", "depth-lines|texel-error|uv|depth"],
        &["code*1.2", "texture-space|texel|interpolants|counters"],
    ],
    trace_panels: &[],
    explain_panels: &["history", "formula", "texel"],
    new_timeline: Timeline::prepare::<ConstantZ>,
    relight: Some(relight::<ConstantZ>),
    fast_paths: &[FastPath { supports: BandRasteriser::has_no_coordinates, ..BY_SPANS }],
    render_pixel: None,
    panels: &[PanelSpec::new("depth-lines", constant_z_texturing::panels::depth_lines)],
};

pub const EDGE_FUNCTION: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Rasterising | Phong | Supersampling | Coverage),
    levels: &[Line, Pixel, Row, Polygon, Term],
    new_timeline: Timeline::prepare::<EdgeFunctionRasteriser>,
    relight: Some(relight::<EdgeFunctionRasteriser>),
    fast_paths: &[FastPath { supports: |scene| !EdgeFunctionRasteriser::needs_weights(scene), ..BY_SPANS }, BY_SAMPLES],
    panels: &[
        PanelSpec::new("edge-fields", edge_function::panels::fields),
        PanelSpec::new("weights", edge_function::panels::areas),
        PanelSpec::new("corner-weights", edge_function::panels::weights),
        PanelSpec::new("samples", edge_function::panels::samples),
        PanelSpec::new("gamma-curve", edge_function::panels::gamma_curve),
    ],
    ..ZBUFFER
};
