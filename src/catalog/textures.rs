//! Chapter 5: textures.

use super::{Chapter, Entry};
use crate::{
    algorithms::constant_z::{self, ConstantZ},
    debugger::Timeline,
    exhibit::PanelSpec,
    scene::options::Method,
    step::Level::{Line, Pixel, Polygon, Span},
};

pub(super) const CHAPTER: Chapter = Chapter {
    entries: &[Entry {
        method: Method::ConstantZ,
        levels: &[Line, Pixel, Span, Polygon],
        layout: &[&["picture*1.3", "depth-lines|depth"], &["code*1.2", "history|counters"]],
        traced: &[],
        explained: &["history", "formula"],
        debugger: Timeline::<ConstantZ>::boxed,
        tuned: None,
    }],
    panels: &[PanelSpec::new("depth-lines", &[Method::ConstantZ], constant_z::exhibits::line_panel)],
};
