//! A student's own rasteriser.

use super::Entry;
use crate::{
    algorithms::own::Own,
    debugger::Timeline,
    exhibit::PanelSpec,
    panels::{buffers, steps},
    scene::Techniques,
    step::Level::{Line, Pixel, Polygon},
};

pub const OWN: Entry = Entry {
    techniques: Techniques::empty(),
    levels: &[Line, Pixel, Polygon],
    layout: &[&["source"], &["picture|beside|watch|depth*1.2", "variables|history"]],
    traced: &["variables"],
    explained: &["history"],
    debugger: Timeline::<Own>::boxed,
    relight: None,
    tuned: &[],
    alone: None,
    panels: &[PanelSpec::new("history", steps::history), PanelSpec::new("overdraw", buffers::overdraw)],
};
