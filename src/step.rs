//! The contract between an algorithm and the debugger.
//!
//! An algorithm is a plain loop over one *unit* of work, such as a row or a polygon. After each line of its pseudocode
//! it reports a *step* to a *probe*. The probe may answer [`Break`]. The loop then leaves through `?`, and the state
//! that it leaves behind is what the panels show.

use crate::{
    base::{MessageId, Pixel, PixelRun, Problem, Rgb, Size, Text, limits, sliced_task::SlicedTask},
    scene::{FaceId, PolygonIx, Scene},
};
use enumset::{EnumSet, EnumSetType, enum_set, enum_set_union};
use serde::{Deserialize, Serialize};
use std::{ops::Deref, panic::Location, sync::Arc};
use strum::{EnumString, IntoStaticStr, VariantNames};

/// How far one press of a step key goes.
#[derive(Debug, Default, EnumSetType, Serialize, Deserialize, EnumString, IntoStaticStr, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Level {
    /// One line of pseudocode.
    #[default]
    Line,
    /// One term of the lighting model. These steps lie inside a line of the main pseudocode, and every other level
    /// steps over them.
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
    /// The message id, of the form `family-name`. Anchors and breakpoints use the name alone, so it must be unique
    /// within a listing.
    pub key: MessageId,
    pub indent: u8,
    /// The levels at which stepping stops on this line.
    pub levels: Levels,
    /// The function that does the line's work, by its file and name.
    pub callee: Option<(&'static SourceFile, &'static str)>,
    /// All the lines of a student's code share one key, so each has a name of its own, such as `light-12`.
    student_name: Option<&'static str>,
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.student_name == other.student_name
    }
}

impl Line {
    /// Returns a line on which stepping stops at these levels and at [`Level::Line`].
    pub const fn new(key: &'static str, indent: u8, mut levels: &[Level]) -> Self {
        let mut set = enum_set!(Level::Line);
        while let [level, rest @ ..] = levels {
            let level = *level;
            set = enum_set_union!(set, level);
            levels = rest;
        }
        Self { key: MessageId::known(&[key]), indent, levels: set, callee: None, student_name: None }
    }

    /// Returns a line on which stepping stops at every level, such as the first or the last.
    pub const fn landmark(key: &'static str) -> Self {
        Self { key: MessageId::known(&[key]), indent: 0, levels: Levels::all(), callee: None, student_name: None }
    }

    /// Returns this line with another indentation, as for a landmark inside a loop.
    pub const fn indented(self, indent: u8) -> Self {
        Self { indent, ..self }
    }

    /// Returns a line of the lighting model, which only stepping by term stops on.
    pub const fn inner(key: &'static str, indent: u8) -> Self {
        Self { levels: enum_set!(Level::Term), ..Self::new(key, indent, &[]) }
    }

    /// Names the function that does this line's work, so that the Rust view can show it.
    pub const fn calling(self, file: &'static SourceFile, function: &'static str) -> Self {
        Self { callee: Some((file, function)), ..self }
    }

    /// Returns whether this line lies inside a line of the main pseudocode.
    #[inline]
    pub fn is_inner(&self) -> bool {
        !self.levels.contains(Level::Line)
    }

    /// Returns a copy of this line for each line number that a student's code may have. The names are never freed, so
    /// the result belongs in a static.
    pub fn numbered(&self, family: &str) -> Vec<Self> {
        let line = |number| Self { student_name: Some(format!("{family}-{number}").leak()), ..*self };
        (1..=limits::SHADER_LINES).map(line).collect()
    }

    /// Returns the name by which anchors and breakpoints know this line.
    pub fn name(&self) -> &'static str {
        let key = self.key.as_str();
        self.student_name.unwrap_or_else(|| key.split_once('-').map_or(key, |(_, name)| name))
    }
}

/// The row, column, polygon and item that a step is about. When a place is used as a pattern, a field that is `None`
/// matches anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub row: Option<u32>,
    pub column: Option<u32>,
    pub polygon: Option<FaceId>,
    /// Any other number that tells steps apart, such as that of a sample, a patch or a piece of a split face.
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

/// One step: a line of pseudocode, the place that it was about, and its values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event<D> {
    pub line: &'static Line,
    pub place: Place,
    pub detail: D,
    /// Where in the Rust source the step was reported.
    pub location: &'static Location<'static>,
}

/// A probe's request to leave the loop.
#[derive(Debug)]
pub struct Break;

/// An observer of an algorithm's steps.
pub trait Probe<D> {
    /// Receives one step, and may ask the loop to stop there.
    fn on_event(&mut self, event: Event<D>) -> Result<(), Break>;

    /// Returns whether the probe may break at one of the next `steps`. If not, a loop may take their result from a
    /// cache.
    #[inline]
    fn may_break_within(&self, _steps: u64) -> bool {
        true
    }

    /// Returns whether the probe uses the steps at all. If not, a loop may skip work that only serves its reports.
    #[inline]
    fn is_listening(&self) -> bool {
        true
    }

    /// Reports that `line` has just been carried out.
    ///
    /// The Rust view highlights the statement before this call or, if the call is the first in its block, the head of
    /// that block. So the call must directly follow the statement that does what the line says.
    #[inline]
    #[track_caller]
    fn report(&mut self, line: &'static Line, place: Place, detail: impl Into<D>) -> Result<(), Break> {
        self.on_event(Event { line, place, detail: detail.into(), location: Location::caller() })
    }

    /// Reports `line` if `condition` holds. For example, a polygon that takes several units to draw is reported only in
    /// the first of them.
    #[inline]
    #[track_caller]
    fn report_if(
        &mut self,
        condition: bool,
        line: &'static Line,
        place: Place,
        detail: impl Into<D>,
    ) -> Result<(), Break> {
        if condition { self.report(line, place, detail) } else { Ok(()) }
    }
}

impl<D, F: FnMut(Event<D>) -> Result<(), Break>> Probe<D> for F {
    #[inline]
    fn on_event(&mut self, event: Event<D>) -> Result<(), Break> {
        self(event)
    }
}

/// A probe that ignores every step. The compiler removes the reports that are made to it.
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

/// Unwraps the result of a loop whose probe never breaks.
#[inline(always)]
pub fn uninterrupted<T>(outcome: Result<T, Break>) -> T {
    outcome.expect("this probe never stops")
}

/// An algorithm that can be stepped. `Self` holds its prepared input, which does not change while it runs.
pub trait Algorithm: Sized + Send + Sync + 'static {
    /// Everything that the algorithm keeps from one unit to the next.
    type State: Clone + Send + Sync + 'static;
    /// The values that a step reports.
    type Detail: Copy + Send + Sync + 'static;

    /// Prepares the input for a scene, reusing whatever is still valid in the `previous` one.
    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem>;

    /// Returns whether `other` takes exactly the same steps, in which case a timeline can be kept.
    fn same_steps(&self, _other: &Self) -> bool {
        false
    }

    /// Returns work that would make some units long. A browser does it in slices before the first unit.
    fn precompute(&self) -> Option<SlicedTask<()>> {
        None
    }

    /// Returns the state before the first unit.
    fn start(&self) -> Self::State;

    /// Returns the fraction of the work that is done when `unit` is next. It is 1 when there is no such unit.
    fn progress(&self, unit: usize, state: &Self::State) -> f32;

    /// Carries out one unit, in under about 2 ms.
    fn run(&self, unit: usize, state: &mut Self::State, probe: &mut impl Probe<Self::Detail>) -> Result<(), Break>;

    /// Returns whether `unit` can have a step that matches `pattern`. Answering `false` speeds up searches.
    fn may_match(&self, _unit: usize, _pattern: &Place) -> bool {
        true
    }

    /// Returns whether any unit between two states can have a step that matches `pattern`. This serves algorithms in
    /// which a unit's number does not say what the unit does.
    fn may_match_between(&self, _from: &Self::State, _to: &Self::State, _pattern: &Place) -> bool {
        true
    }

    /// Returns the number of bytes that `state` holds and does not share with `earlier`.
    fn bytes_beyond(state: &Self::State, earlier: &Self::State) -> usize;
}

/// Implements [`Algorithm::progress`] for a known number of units.
pub fn fraction_done(unit: usize, units: usize) -> f32 {
    if unit >= units { 1.0 } else { (unit as f32 / units as f32).min(0.999) }
}

/// An algorithm that is paused at one step.
pub struct Paused<A: Algorithm> {
    pub algorithm: Arc<A>,
    pub state: Arc<A::State>,
    /// The steps of the current unit so far, without the inner ones.
    pub events: Vec<Event<A::Detail>>,
    /// The inner steps so far, at the latest place that had any.
    pub inner: Vec<Event<A::Detail>>,
    /// The current step, which is the last of either `events` or `inner`.
    pub event: Event<A::Detail>,
}

impl<A: Algorithm> Paused<A> {
    /// Returns whichever list of steps ends with the current one.
    pub fn current_events(&self) -> &[Event<A::Detail>] {
        if self.event.line.is_inner() { &self.inner } else { &self.events }
    }
}

/// Collects the steps of one unit into the lists that a [`Paused`] has.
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
            self.events.push(event);
            return;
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
    /// The z in eye space, or −∞ where nothing is seen.
    pub depth: f64,
    pub polygon: Option<PolygonIx>,
    pub uv: glam::Vec2,
    /// The work spent here: fragments tested, or rays traced.
    pub work: u32,
}

/// The colour, depth, polygon and texture-coordinate buffers, as a function of the pixel. The function returns `None`
/// for a pixel that the algorithm has not reached.
#[derive(Clone)]
pub struct Buffers(Arc<dyn PixelSampler>);

impl Buffers {
    /// Wraps `sample`, which is only called for pixels within `size`. All other pixels count as not reached.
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

/// A function that can serve as [`Buffers`].
pub trait PixelSampler: Fn(Pixel) -> Option<PixelSample> + Send + Sync {
    /// Returns the first `count` samples of a run.
    fn along(&self, run: PixelRun, count: usize) -> Vec<Option<PixelSample>> {
        (0..count as u32).map(|i| self(run.pixel(i))).collect()
    }

    /// Returns the colours of a row, with black for pixels that have not been reached. This is faster than reading
    /// whole samples.
    fn colors(&self, y: u32, width: u32) -> Vec<Rgb> {
        (0..width).map(|x| self(Pixel::new(x, y)).map_or(Rgb::ZERO, |sample| sample.color)).collect()
    }
}

impl<F: Fn(Pixel) -> Option<PixelSample> + Send + Sync> PixelSampler for F {}

/// A count of one kind of work that an algorithm has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub name: &'static str,
    pub label: MessageId,
    pub count: u64,
}

impl Counter {
    /// Returns the count of the counter called `name`, if there is one.
    pub fn find(counters: &[Self], name: &str) -> Option<u64> {
        counters.iter().find(|counter| counter.name == name).map(|counter| counter.count)
    }
}

/// `counter!("name", count)` makes a [`Counter`] whose label is the message `counter-NAME`.
macro_rules! counter {
    ($name:literal, $count:expr) => {
        $crate::step::Counter { name: $name, label: $crate::base::id!("counter-", $name), count: $count }
    };
}
pub(crate) use counter;

/// The result of one polygon's depth test at one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthTestResult {
    /// The polygon, which a log of a student's program may leave out.
    pub polygon: Option<PolygonIx>,
    pub depth: f64,
    /// The colour that was written, or `None` if the test failed.
    pub color: Option<Rgb>,
}

/// One entry in a pixel's history.
#[derive(Clone, Debug, PartialEq)]
pub struct HistoryEntry {
    pub step: u64,
    pub result: DepthTestResult,
    pub sentence: Text,
}

/// A file of the Rust source, which is shown beside the pseudocode.
#[derive(Clone, Copy, Debug)]
pub struct SourceFile {
    pub path: &'static str,
    pub code: &'static str,
}

/// `this_source!("name.rs")` makes the [`SourceFile`] of the calling file, whose own name it must be given.
macro_rules! this_source {
    ($name:literal) => {
        $crate::step::SourceFile { path: file!(), code: include_str!($name) }
    };
}
pub(crate) use this_source;
