//! Chapter 3: ray tracing.

use super::{Chapter, Entry};
use crate::{
    algorithms::raytrace::Tracer,
    debugger::Timeline,
    scene::options::Method,
    step::Level::{Line, Pixel, Ray, Row},
};

pub(super) const CHAPTER: Chapter = Chapter {
    entries: &[Entry {
        method: Method::Raytrace,
        levels: &[Line, Ray, Pixel, Row],
        layout: &[&["picture*1.2", "world|depth|id"], &["code", "counters"]],
        traced: &[],
        explained: &[],
        debugger: Timeline::<Tracer>::boxed,
        tuned: None,
    }],
    panels: &[],
};
