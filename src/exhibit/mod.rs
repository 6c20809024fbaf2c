//! The contract between the engine and its faces.
//!
//! A panel is described as exhibits of a few kinds. The app draws kinds and knows no algorithm; `trace` and `export`
//! print the same exhibits.

pub mod canvas;
pub mod cell_grid;
mod code_editor;
mod code_listing;
pub mod diagram_3d;
pub mod explain;
mod identity;
pub mod lighting_diagram;
mod linked_lists;
pub mod palette;
pub mod panel_context;
pub mod phong_sum;
pub mod scene_canvas;
mod table;
pub mod view_settings;

pub use crate::base::Domain;
pub use canvas::{Canvas, DragHandle, Legend, Mark, MarkAnimation, MarkShape};
pub use cell_grid::Cells;
pub use code_editor::Editor;
pub use code_listing::{Listing, SourceExcerpt};
pub use diagram_3d::Diagram3d;
pub use explain::{AnyPaused, Explain, Overlay};
pub use identity::Identity;
pub use linked_lists::{ChainHead, Chains};
pub use palette::Tone;
pub use panel_context::{PanelContext, PanelSpec};
pub use table::{Column, Row, RowAction, RowStatus, Table};
pub(crate) use table::{columns, row};
pub use view_settings::{Edit, PanelOption, View};

use crate::{
    base::{Pixel, Text, Value, number},
    scene::{FaceId, PolygonIx, Scene},
};

/// Something that can be pointed at in one panel and lights up in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Pixel(Pixel),
    Polygon(FaceId),
    /// A polygon's side, by the vertices at its ends.
    Edge(PolygonIx, [u32; 2]),
    Light(usize),
    /// One of a family that a chapter names: a ray, a patch, a texel, a cube's face.
    Item(&'static str, u32),
}

/// What one panel shows.
#[derive(Clone, Default)]
pub struct Panel {
    /// From top to bottom. Canvases and plots share whatever height the rest leave.
    pub exhibits: Vec<Exhibit>,
    /// Values that lessons quote as `{panel.name}`, and that questions have as answers.
    pub facts: Vec<(String, Value)>,
    /// The scene that it shows. A [`Subject`] means nothing in a panel of any other.
    pub scene: Identity<Scene>,
}

impl Panel {
    /// A panel that only says why it is empty.
    pub fn note(words: Text) -> Self {
        Self::default().with(Exhibit::Note(words))
    }

    /// Its rasters and diagrams.
    pub fn canvases(&self) -> impl Iterator<Item = &Canvas> {
        self.exhibits.iter().flat_map(|exhibit| match exhibit {
            Exhibit::Canvas(canvas) => std::slice::from_ref(canvas.as_ref()),
            Exhibit::Gallery(canvases) => canvases,
            _ => &[],
        })
    }

    /// The value of one of its facts.
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.facts.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// The cells of its tables, each with its id.
    pub fn cells(&self) -> impl Iterator<Item = (String, &Value)> {
        self.exhibits.iter().filter_map(Exhibit::table).flat_map(Table::cells)
    }

    #[must_use]
    pub fn with(mut self, exhibit: impl Into<Exhibit>) -> Self {
        self.exhibits.push(exhibit.into());
        self
    }

    #[must_use]
    pub fn fact(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.facts.push((name.into(), value.into()));
        self
    }
}

/// The kinds of thing that a panel can show.
#[derive(Clone)]
pub enum Exhibit {
    /// A quiet line of prose.
    Note(Text),
    /// A raster or a diagram.
    Canvas(Box<Canvas>),
    /// Canvases of equal rank, laid out in whichever grid makes them largest.
    Gallery(Vec<Canvas>),
    Table(Table),
    Chains(Chains),
    Plot(Plot),
    Formula(Formula),
    Listing(Listing),
    Editor(Editor),
}

impl Exhibit {
    /// Its cells, if it has any with ids.
    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::Table(table) | Self::Chains(Chains { boxes: table, .. }) => Some(table),
            _ => None,
        }
    }
}

macro_rules! exhibit_from {
    ($($kind:ident)*) => {$(
        impl From<$kind> for Exhibit {
            fn from(exhibit: $kind) -> Self {
                Self::$kind(exhibit.into())
            }
        }
    )*};
}
exhibit_from!(Canvas Table Chains Plot Formula Listing Editor);

/// Curves over a pair of axes.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    pub x_label: Text,
    pub y_label: Text,
    /// Whether each axis is logarithmic. The points are given as they are either way.
    pub log: [bool; 2],
    pub series: Vec<Series>,
    /// A vertical line at the current step.
    pub cursor: Option<f64>,
    /// Points that the axes always include, so that they hold still while stepping.
    pub include: Vec<[f64; 2]>,
}

/// One curve of a plot.
#[derive(Clone, Debug)]
pub struct Series {
    pub name: Text,
    pub tone: Tone,
    pub stroke: Stroke,
    pub points: Vec<[f64; 2]>,
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Solid,
    Dashed,
    Dots,
}

/// Lines of TeX, each scaled down if it would not fit. [`Tone::tex`] colours a part.
#[derive(Clone, Debug, Default)]
pub struct Formula {
    pub lines: Vec<String>,
    /// The same for a terminal.
    pub plain: Vec<Text>,
}

impl Formula {
    /// Adds a line, as TeX and as plain text.
    #[must_use]
    pub fn line(mut self, tex: impl Into<String>, plain: impl Into<Text>) -> Self {
        self.lines.push(tex.into().replace('−', "-"));
        self.plain.push(plain.into());
        self
    }

    /// Adds the line `name = [matrix]`.
    #[must_use]
    pub fn matrix(self, name: &str, matrix: glam::DMat4) -> Self {
        let rows = [0, 1, 2, 3].map(|i| matrix.row(i).to_array().map(|value| number::fixed(value, 2).to_string()));
        let joined = |within: &str, between: &str| rows.each_ref().map(|row| row.join(within)).join(between);
        let tex = format!(r"{name} = \left[\begin{{array}}{{rrrr}} {} \end{{array}}\right]", joined(" & ", r" \\ "));
        self.line(tex, format!("{name} = [{}]", joined(" ", "; ")))
    }
}
