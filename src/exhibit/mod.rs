//! How panels are described, independently of any user interface.
//!
//! A panel is a list of exhibits, which come in a few kinds such as canvas, table and plot. The app knows how to draw
//! each kind and nothing about algorithms. The commands `trace` and `export` print the same exhibits.

pub mod canvas;
pub mod cell_grid;
mod code_editor;
mod code_listing;
mod compare_by_address;
pub mod diagram_3d;
mod edit;
pub mod explain;
mod formula;
pub mod lighting_diagram;
mod linked_lists;
pub mod palette;
pub mod panel_context;
pub mod phong_sum;
mod plot;
pub mod scene_canvas;
mod table;
pub mod view_settings;

pub use crate::base::Domain;
pub use canvas::{Canvas, DragHandle, Legend, Mark, MarkAnimation, MarkShape};
pub use cell_grid::Cells;
pub use code_editor::Editor;
pub use code_listing::{Listing, SourceExcerpt};
pub use compare_by_address::Identity;
pub use diagram_3d::Diagram3d;
pub use edit::Edit;
pub use explain::{AnyPaused, Explain, Overlay};
pub use formula::Formula;
pub use linked_lists::{ChainHead, Chains};
pub use palette::Tone;
pub use panel_context::{PanelContext, PanelSpec};
pub use plot::{Plot, Series, Stroke};
pub use table::{Column, Row, RowAction, RowStatus, Table};
pub(crate) use table::{columns, row};
pub use view_settings::{PanelOption, View};

use crate::{
    base::{Pixel, Text, Value},
    scene::{FaceId, PolygonIx, Scene},
};

/// Something that is highlighted in every panel when the user points at it in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Pixel(Pixel),
    Polygon(FaceId),
    /// A polygon's edge, identified by the vertices at its ends.
    Edge(PolygonIx, [u32; 2]),
    Light(usize),
    /// Any other numbered thing, such as a ray, a patch, a texel or a cube's face. The string names its kind.
    Item(&'static str, u32),
}

/// What one panel shows.
#[derive(Clone, Default)]
pub struct Panel {
    /// The exhibits, from top to bottom. Canvases and plots share the height that the others leave.
    pub exhibits: Vec<Exhibit>,
    /// Named values, which lessons quote as `{panel.name}` and questions use as answers.
    pub facts: Vec<(String, Value)>,
    /// The scene that the panel shows. A [`Subject`] is meaningful only among panels of the same scene.
    pub scene: Identity<Scene>,
}

impl Panel {
    /// Returns a panel that holds only a note, which usually says why it is empty.
    pub fn note(text: Text) -> Self {
        Self::default().with(Exhibit::Note(text))
    }

    /// Iterates over the panel's canvases, including those in galleries.
    pub fn canvases(&self) -> impl Iterator<Item = &Canvas> {
        self.exhibits.iter().flat_map(|exhibit| match exhibit {
            Exhibit::Canvas(canvas) => std::slice::from_ref(canvas.as_ref()),
            Exhibit::Gallery(canvases) => canvases,
            _ => &[],
        })
    }

    /// Returns the value of one of the panel's facts. If that is a list, `NAME.0` is its first item.
    pub fn value(&self, name: &str) -> Option<&Value> {
        let find = |name: &str| self.facts.iter().find(|(known, _)| known == name).map(|(_, value)| value);
        find(name).or_else(|| {
            let (list, index) = name.rsplit_once('.')?;
            let Value::List(items) = find(list)? else { return None };
            items.get(index.parse::<usize>().ok()?)
        })
    }

    /// Iterates over the cells of the panel's tables, each with its id.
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
    /// A line of muted text.
    Note(Text),
    Canvas(Box<Canvas>),
    /// Several canvases, laid out in whichever grid makes them largest.
    Gallery(Vec<Canvas>),
    Table(Table),
    Chains(Chains),
    Plot(Plot),
    Formula(Formula),
    Listing(Listing),
    Editor(Editor),
}

impl Exhibit {
    /// Returns the exhibit's table, if it has one.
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
