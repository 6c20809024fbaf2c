//! The contract between an algorithm and the debugger.
//!
//! An algorithm is a plain loop over one *unit* of work. It changes its state, then tells a probe. A probe may answer
//! [`Stop`]; the loop then leaves through `?`, and the state that it leaves behind is the snapshot that panels show.

use crate::{
    base::{MessageId, Pixel, PixelRun, Problem, Rgb, Size, Text, limits, sliced_task::SlicedTask},
    scene::{FaceId, PolygonIx, Scene},
};
use enumset::{EnumSet, EnumSetType, enum_set, enum_set_union};
use serde::{Deserialize, Serialize};
use std::{ops::Deref, panic::Location, sync::Arc};
use strum::{EnumString, IntoStaticStr, VariantNames};

/// A size of step.
#[derive(Debug, Default, EnumSetType, Serialize, Deserialize, EnumString, IntoStaticStr, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Level {
    /// One line of pseudocode.
    #[default]
    Line,
    /// One term of the lighting model. These steps lie inside a line, which every other level steps over.
    Term,
    /// One ray of a tree.
    Ray,
    /// One pixel.
    Pixel,
    /// One run of pixels.
    Span,
    /// One row of the picture.
    Row,
    /// One polygon.
    Polygon,
    /// One change of the texture coordinates along a span.
    Coordinate,
    /// One face of a hemicube.
    Face,
    /// One radiosity patch.
    Patch,
    /// One shot of radiosity.
    Shot,
    /// One pass over all the patches.
    Sweep,
    /// One side of a window, one matrix of a stack, or one level of a curve's construction.
    Stage,
    /// One box of a hierarchy.
    Node,
    /// One path of light.
    Path,
}

pub type Levels = EnumSet<Level>;

const _: () = MessageId::require("level", Level::VARIANTS);

/// A line of pseudocode.
///
/// Its text is the message `key`; `key.say` is the sentence for a step on it, and `key.live` the values shown beside it.
#[derive(Debug)]
pub struct Line {
    /// `family-name`. Anchors and breakpoints use the name alone, so it is unique within a listing.
    pub key: MessageId,
    pub indent: u8,
    /// The levels that stop here.
    pub levels: Levels,
    /// The function that does the line's work, by its file and name.
    pub callee: Option<(&'static SourceFile, &'static str)>,
    /// For one of a student's own lines, which all have one key: its name, such as `light-12`.
    student_name: Option<&'static str>,
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.student_name == other.student_name
    }
}

impl Line {
    /// A line that is a step of these levels, and of [`Level::Line`].
    pub const fn new(key: &'static str, indent: u8, mut levels: &[Level]) -> Self {
        let mut set = enum_set!(Level::Line);
        while let [level, rest @ ..] = levels {
            let level = *level;
            (set, levels) = (enum_set_union!(set, level), rest);
        }
        Self { key: MessageId::known(&[key]), indent, levels: set, callee: None, student_name: None }
    }

    /// A line that every level stops at, such as the first or the last.
    pub const fn landmark(key: &'static str) -> Self {
        Self { key: MessageId::known(&[key]), indent: 0, levels: Levels::all(), callee: None, student_name: None }
    }

    /// A line inside the lighting model.
    pub const fn inner(key: &'static str, indent: u8) -> Self {
        Self { levels: enum_set!(Level::Term), ..Self::new(key, indent, &[]) }
    }

    pub const fn calling(self, file: &'static SourceFile, function: &'static str) -> Self {
        Self { callee: Some((file, function)), ..self }
    }

    /// Whether it lies inside another line.
    #[inline]
    pub fn is_inner(&self) -> bool {
        !self.levels.contains(Level::Line)
    }

    /// One like it for each line that a student may write, to be kept for good.
    pub fn numbered(&self, family: &str) -> Vec<Self> {
        let line = |number| Self { student_name: Some(format!("{family}-{number}").leak()), ..*self };
        (1..=limits::SHADER_LINES).map(line).collect()
    }

    pub fn name(&self) -> &'static str {
        let key = self.key.as_str();
        self.student_name.unwrap_or_else(|| key.split_once('-').map_or(key, |(_, name)| name))
    }
}

/// What a step is about. As a pattern, an empty field matches anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub row: Option<u32>,
    pub column: Option<u32>,
    pub polygon: Option<FaceId>,
    /// Whatever else tells units apart: the piece of a split face, a sample, a patch, a shot.
    pub item: Option<u32>,
}

impl Place {
    pub const NOWHERE: Self = Self { row: None, column: None, polygon: None, item: None };

    #[inline]
    pub fn row(self, y: u32) -> Self {
        Self { row: Some(y), ..self }
    }

    #[inline]
    pub fn at(self, pixel: Pixel) -> Self {
        Self { row: Some(pixel.y), column: Some(pixel.x), ..self }
    }

    pub fn pixel(&self) -> Option<Pixel> {
        Some(Pixel::new(self.column?, self.row?))
    }

    #[inline]
    pub fn matches(&self, pattern: &Self) -> bool {
        (pattern.row.is_none() || pattern.row == self.row)
            && (pattern.column.is_none() || pattern.column == self.column)
            && (pattern.polygon.is_none() || pattern.polygon == self.polygon)
            && (pattern.item.is_none() || pattern.item == self.item)
    }
}

/// One step: a line, what it was about, and its values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event<D> {
    pub line: &'static Line,
    pub place: Place,
    pub detail: D,
    /// The Rust line that told it.
    pub location: &'static Location<'static>,
}

/// A probe's request to leave the loop.
#[derive(Debug)]
pub struct Break;

/// Whoever watches a loop.
pub trait Probe<D> {
    fn on_event(&mut self, event: Event<D>) -> Result<(), Break>;

    /// Whether it may stop at one of the next `steps`. If not, a loop may take their outcome from a cache.
    #[inline]
    fn may_break_within(&self, _steps: u64) -> bool {
        true
    }

    /// Whether it hears anything. If not, a loop may spare itself the making of a report.
    #[inline]
    fn is_listening(&self) -> bool {
        true
    }

    /// Reports that `line` has just been carried out.
    #[inline]
    #[track_caller]
    fn report(&mut self, line: &'static Line, place: Place, detail: impl Into<D>) -> Result<(), Break> {
        self.on_event(Event { line, place, detail: detail.into(), location: Location::caller() })
    }
}

impl<D, F: FnMut(Event<D>) -> Result<(), Break>> Probe<D> for F {
    #[inline]
    fn on_event(&mut self, event: Event<D>) -> Result<(), Break> {
        self(event)
    }
}

/// A probe that hears nothing and costs nothing.
pub struct Silent;

impl<D> Probe<D> for Silent {
    #[inline]
    fn on_event(&mut self, _: Event<D>) -> Result<(), Break> {
        Ok(())
    }

    #[inline]
    fn may_break_within(&self, _: u64) -> bool {
        false
    }

    #[inline]
    fn is_listening(&self) -> bool {
        false
    }
}

/// The outcome of a loop whose probe never stops it.
#[inline(always)]
pub fn uninterrupted<T>(outcome: Result<T, Break>) -> T {
    outcome.expect("this probe never stops")
}

/// A steppable algorithm. `Self` is its prepared, unchanging input.
pub trait Algorithm: Sized + Send + Sync + 'static {
    /// All that survives between units.
    type State: Clone + Send + Sync + 'static;
    /// The values that a step reports.
    type Detail: Copy + Send + Sync + 'static;

    /// Gets ready for a scene, borrowing what still holds from the `previous` one.
    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem>;

    /// Whether every step of `other` is the same as here, so that a timeline can be kept.
    fn same_steps(&self, _other: &Self) -> bool {
        false
    }

    /// Work that a browser's tab had better do before the first unit, since it would make some units long.
    fn precompute(&self) -> Option<SlicedTask<()>> {
        None
    }

    fn start(&self) -> Self::State;

    /// The share of the work that is done when `unit` is next, in 0..=1. At 1 there is no such unit.
    fn progress(&self, unit: usize, state: &Self::State) -> f32;

    /// Carries out one unit, in under about 2 ms.
    fn run(&self, unit: usize, state: &mut Self::State, probe: &mut impl Probe<Self::Detail>) -> Result<(), Break>;

    /// Whether `unit` can have a step that matches `pattern`. Answering `false` speeds up searches.
    fn may_match(&self, _unit: usize, _pattern: &Place) -> bool {
        true
    }

    /// The same for all the units that lead from one state to another, where a unit's number does not say what it does.
    fn may_match_between(&self, _from: &Self::State, _to: &Self::State, _pattern: &Place) -> bool {
        true
    }

    /// The memory that `state` holds and `earlier` does not.
    fn bytes_beyond(state: &Self::State, earlier: &Self::State) -> usize;
}

/// [`Algorithm::progress`] for a known number of units.
pub fn fraction_done(unit: usize, units: usize) -> f32 {
    if unit >= units { 1.0 } else { (unit as f32 / units as f32).min(0.999) }
}

/// An algorithm stopped at one step.
pub struct Paused<A: Algorithm> {
    pub algorithm: Arc<A>,
    pub state: Arc<A::State>,
    /// The steps of the current unit so far, without the inner ones.
    pub events: Vec<Event<A::Detail>>,
    /// The inner steps so far at the last place that had any.
    pub inner: Vec<Event<A::Detail>>,
    /// The current step, which is the last of one list or the other.
    pub event: Event<A::Detail>,
}

impl<A: Algorithm> Paused<A> {
    /// The list that ends with the current step.
    pub fn current_events(&self) -> &[Event<A::Detail>] {
        if self.event.line.is_inner() { &self.inner } else { &self.events }
    }
}

/// The steps of one unit, sorted as a [`Moment`] keeps them.
pub struct EventLog<D> {
    pub events: Vec<Event<D>>,
    pub inner: Vec<Event<D>>,
    pub last: Option<Event<D>>,
}

impl<D: Copy> EventLog<D> {
    pub fn new() -> Self {
        Self { events: Vec::new(), inner: Vec::new(), last: None }
    }

    pub fn push(&mut self, event: Event<D>) {
        self.last = Some(event);
        if !event.line.is_inner() {
            return self.events.push(event);
        }
        if self.inner.last().is_some_and(|last| last.place != event.place) {
            self.inner.clear();
        }
        self.inner.push(event);
    }

    pub fn into_paused<A: Algorithm<Detail = D>>(self, algorithm: Arc<A>, state: A::State) -> Option<Paused<A>> {
        Some(Paused { algorithm, state: Arc::new(state), event: self.last?, events: self.events, inner: self.inner })
    }
}

/// What the buffers hold at one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelSample {
    pub color: Rgb,
    /// Eye-space z; −∞ where nothing is.
    pub depth: f64,
    pub polygon: Option<PolygonIx>,
    pub uv: glam::Vec2,
    /// The work spent here: fragments tested, or rays traced.
    pub work: u32,
}

/// The four buffers, as a function of the pixel. `None` is a pixel that the algorithm has not reached.
#[derive(Clone)]
pub struct Buffers(Arc<dyn PixelSampler>);

impl Buffers {
    /// `sample` is asked only about pixels within `size`. Any other has not been reached.
    pub fn new(size: Size, sample: impl PixelSampler + 'static) -> Self {
        Self(Arc::new(
            #[inline(always)]
            move |pixel| if size.contains(pixel) { sample(pixel) } else { None },
        ))
    }
}

impl Deref for Buffers {
    type Target = dyn PixelSampler;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

/// Any function that can stand for [`Buffers`].
pub trait PixelSampler: Fn(Pixel) -> Option<PixelSample> + Send + Sync {
    /// The first `count` samples of a run.
    fn along(&self, run: PixelRun, count: usize) -> Vec<Option<PixelSample>> {
        (0..count as u32).map(|i| self(run.pixel(i))).collect()
    }

    /// Only the colours of a row, with black for what has not been reached. Nothing else is worked out.
    fn colors(&self, y: u32, width: u32) -> Vec<Rgb> {
        (0..width).map(|x| self(Pixel::new(x, y)).map_or(Rgb::ZERO, |sample| sample.color)).collect()
    }
}

impl<F: Fn(Pixel) -> Option<PixelSample> + Send + Sync> PixelSampler for F {}

/// One kind of work that has been done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub name: &'static str,
    pub label: MessageId,
    pub count: u64,
}

impl Counter {
    /// The count called `name`, if there is one.
    pub fn find(counters: &[Self], name: &str) -> Option<u64> {
        counters.iter().find(|counter| counter.name == name).map(|counter| counter.count)
    }
}

/// `counter!("name", count)`: a [`Counter`] that is labelled by the message `counter-NAME`.
macro_rules! counter {
    ($name:literal, $count:expr) => {
        $crate::step::Counter { name: $name, label: $crate::base::id!("counter-", $name), count: $count }
    };
}
pub(crate) use counter;

/// One polygon's fate at one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthTestResult {
    /// A log need not say.
    pub polygon: Option<PolygonIx>,
    pub depth: f64,
    /// The colour that it wrote, or `None` if it lost.
    pub color: Option<Rgb>,
}

/// One entry in a pixel's history.
#[derive(Clone, Debug, PartialEq)]
pub struct HistoryEntry {
    pub step: u64,
    pub result: DepthTestResult,
    pub sentence: Text,
}

/// A file of the real code, for showing beside the pseudocode.
#[derive(Clone, Copy, Debug)]
pub struct SourceFile {
    pub path: &'static str,
    pub code: &'static str,
}

/// The [`Source`] of the calling file, which is given its own name.
macro_rules! this_source {
    ($name:literal) => {
        $crate::step::SourceFile { path: file!(), code: include_str!($name) }
    };
}
pub(crate) use this_source;
