//! The lines of working that the exercises on the pixel grid share: a polygon's vertices, pixel centres, and
//! slopes in depth.

use crate::{
    base::{Conventions, Pixel, Text, number, text},
    exhibit::{Mark, MarkShape, Tone, canvas::rectangle},
    scene::{PolygonIx, Scene},
    teaching::{
        exercise::sheet_builder::SheetBuilder,
        working::{Formula, LineId, formula::ceil},
    },
};
use glam::DVec2;
use std::ops::RangeInclusive;

/// A polygon's vertex, whose coordinates are givens of the working.
pub struct Vertex {
    pub name: String,
    pub x: LineId,
    pub y: LineId,
    pub z: Option<LineId>,
    /// Its position in the figure.
    pub at: DVec2,
}

impl Vertex {
    /// Adds the vertices of a polygon to the working, as the statement lists them.
    pub fn all(builder: &mut SheetBuilder, scene: &Scene, polygon: PolygonIx) -> Option<Vec<Self>> {
        let points = builder.sheet.setup.object.get(scene.geometry.object_of(polygon))?.pixels.clone()?;
        let vertex = |(i, point): (usize, &Vec<f64>)| {
            let name = scene.geometry.vertex_name(polygon, i);
            let [x, y, z] = [(0, "x"), (1, "y"), (2, "z")].map(|(index, axis)| {
                let meaning = text!("working-vertex", vertex = name.as_str());
                Some(builder.given(format!("{axis}_{{{name}}}"), meaning, number::in_full(*point.get(index)?)))
            });
            Some(Self { name, x: x?, y: y?, z, at: scene.conventions.screen_point(DVec2::new(point[0], point[1])) })
        };
        points.iter().enumerate().map(vertex).collect()
    }

    pub fn mark(&self) -> Mark {
        Mark::dot(self.at, Tone::Accent).label(self.name.as_str())
    }
}

/// Draws an edge and names its ends.
pub fn edge_marks([from, to]: [&Vertex; 2]) -> [Mark; 3] {
    [Mark::line(from.at, to.at, Tone::Accent).weight(2.6), from.mark(), to.mark()]
}

/// Draws a horizontal line across the picture.
pub fn scan_line_mark(scene: &Scene, screen_y: f64) -> Mark {
    Mark::line(DVec2::new(0.0, screen_y), DVec2::new(scene.size.width.into(), screen_y), Tone::Accent).dashed()
}

/// Outlines a run of pixels in row `y`.
pub fn run_mark(columns: RangeInclusive<u32>, y: u32) -> Mark {
    let [first, last] = [*columns.start(), *columns.end()].map(|x| Pixel::new(x, y).center());
    Mark::new(MarkShape::Outline(rectangle(first - 0.5, last + 0.5)), Tone::Accent).weight(1.8)
}

/// Adds a computed line, with the marks that light the figure while it is read.
pub fn lit_line(
    builder: &mut SheetBuilder,
    symbol: impl Into<Text>,
    meaning: Text,
    formula: impl Into<Formula>,
    marks: impl IntoIterator<Item = Mark>,
) -> LineId {
    let line = builder.line(symbol, meaning, formula);
    builder.sheet.working.highlight(line, marks);
    line
}

/// The coordinate of the centre of a row or a column.
pub fn centre_of(conventions: Conventions, index: impl Into<Formula>) -> Formula {
    let centre = f64::from(conventions.centre);
    if centre > 0.0 { index.into() + centre } else { index.into() }
}

/// The first row or column whose centre is at or past a coordinate.
pub fn first_centre_from(conventions: Conventions, coordinate: impl Into<Formula>) -> Formula {
    let centre = f64::from(conventions.centre);
    ceil(if centre > 0.0 { coordinate.into() - centre } else { coordinate.into() })
}

/// Adds the two coordinates of a pixel's centre, with this subscript.
pub fn pixel_centre(builder: &mut SheetBuilder, subscript: &str, pixel: Pixel) -> [LineId; 2] {
    [("x", pixel.x), ("y", pixel.y)].map(|(axis, index)| {
        let formula = centre_of(builder.sheet.setup.conventions, f64::from(index));
        let meaning = text!("working-pixel-centre");
        let marks = [Mark::pixel(pixel, Tone::Accent), Mark::dot(pixel.center(), Tone::Accent)];
        lit_line(builder, format!("{axis}_{subscript}"), meaning, formula, marks)
    })
}

/// Adds a rectangle's change in depth for each unit along x, under this symbol.
pub fn depth_slope_x(builder: &mut SheetBuilder, symbol: String, polygon: &str, vertices: &[Vertex]) -> Option<LineId> {
    let [from, to, ..] = vertices else { return None };
    let meaning = text!("working-depth-slope", polygon = polygon, axis = "x");
    Some(lit_line(builder, symbol, meaning, (to.z? - from.z?) / (to.x - from.x), edge_marks([from, to])))
}
