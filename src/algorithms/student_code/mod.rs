//! A student's own rasteriser. It is either GLSL that is given each polygon in turn, or a log of the pixels that a
//! program in any language wrote.

mod explain;
mod host_functions;
pub mod panels;

use super::raster_common::{DONE, LitPolygon, RasterInput};
use crate::{
    base::{Pixel, Problem, Rgb, TiledGrid, limits, sliced_task::pause, text},
    glsl::{Interpreter, PauseReason, ProgramInstance, RuntimeError, StatementEvent},
    pipeline::shading::shadow_map::ShadowMaps,
    scene::{
        FaceId, PolygonIx, Scene,
        student_code::{ERROR_COLOR, PixelWrite, WriteLog},
    },
    step::{self, Algorithm, Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::sync::{Arc, LazyLock};

const SOURCE: SourceFile = this_source!("mod.rs");

const BEGIN: Line = Line::landmark("own-begin").calling(&SOURCE, "enter_function");
const POLYGON: Line = Line::new("own-polygon", 0, &[Level::Polygon]).calling(&SOURCE, "enter_function");
const STATEMENT: Line = Line::new("own-statement", 1, &[]).calling(&SOURCE, "resume");
pub const PLOT: Line = Line::new("own-plot", 1, &[Level::Pixel]).calling(&SOURCE, "write");
const FINISH: Line = Line::new("own-finish", 0, &[Level::Polygon]).calling(&SOURCE, "enter_function");
const FAULT: Line = Line::landmark("own-fault").calling(&SOURCE, "resume");
/// A copy of [`STATEMENT`] for each line of the student's source.
pub static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| STATEMENT.numbered("draw"));

/// The amount of work in a unit, counted in operations of the interpreter.
const WORK_PER_UNIT: i64 = 30_000;
/// The number of operations that a call of a host function, or an entry of a log, counts as.
const HOST_WORK: i64 = 60;

/// The indices of the student's functions among the entries of the host interface.
const DRAW_ENTRY: usize = 0;
const BEGIN_ENTRY: usize = 1;
const FINISH_ENTRY: usize = 2;

/// Runs a student's rasteriser. The interpreter can pause anywhere, so a unit simply ends when it has done enough work.
pub struct StudentRasteriser {
    input: RasterInput,
    /// The arguments of each call of `draw`: a polygon, and one ring of its vertices.
    rings: Vec<(PolygonIx, Vec<u32>)>,
}

/// The last write to a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlottedPixel {
    pub color: Rgb,
    pub z: Option<f32>,
    pub polygon: Option<PolygonIx>,
    /// The number of writes to this pixel.
    pub writes: u32,
    /// The number of the step that made the last write.
    pub step: u64,
}

/// How far the run has come. The calls of the student's functions are numbered: `begin`, then each `draw`, then
/// `finish`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum CallPhase {
    /// The call, or the entry of a log, with this number is next.
    Before(usize),
    /// The call with this number is running.
    Within(usize),
    Failed(StatementEvent),
    Over,
}

#[derive(Clone, Debug)]
pub struct State {
    pub pixels: TiledGrid<PlottedPixel>,
    pub machine: Interpreter,
    phase: CallPhase,
    /// A cache of the polygon that was shaded last.
    lit_polygon: Option<LitPolygon>,
    /// The first statement since the last write that produced a NaN.
    nan: Option<StatementEvent>,
    pub writes: u64,
    /// The number of steps so far, including the current one.
    steps: u64,
    /// The number of operations so far.
    work: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    None,
    Polygon(PolygonIx, usize),
    Code(StatementEvent),
    Plot(PlottedPixel, WriteOrigin),
}

/// Where a write to a pixel came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WriteOrigin {
    /// A call of `plot` in the student's GLSL.
    Statement(StatementEvent),
    /// The entry of a log that has this index.
    Log(usize),
}

impl State {
    /// Returns the statement that ended the run with an error, if one did.
    pub fn failure(&self) -> Option<StatementEvent> {
        if let CallPhase::Failed(statement) = self.phase { Some(statement) } else { None }
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, CallPhase::Failed(_) | CallPhase::Over)
    }

    fn write(&mut self, pixel: Pixel, color: Rgb, z: Option<f32>, polygon: Option<PolygonIx>) -> PlottedPixel {
        let writes = self.pixels[pixel].writes.saturating_add(1);
        self.pixels[pixel] = PlottedPixel { color, z, polygon, writes, step: self.steps - 1 };
        self.writes += 1;
        self.pixels[pixel]
    }

    /// Returns whichever of `pixels` was given its final value first. If none was written, returns the first of them.
    pub fn earliest(&self, pixels: impl Iterator<Item = Pixel>) -> Option<(Pixel, PlottedPixel)> {
        pixels.map(|pixel| (pixel, self.pixels[pixel])).min_by_key(|(_, plotted)| (plotted.writes == 0, plotted.step))
    }
}

impl StudentRasteriser {
    pub fn instance(&self) -> Option<&ProgramInstance> {
        self.input.scene.code.stepped()?.1.instance.as_ref()
    }

    /// Runs to the end in slices, and returns the final state. `written` is called for each write that the GLSL makes.
    pub async fn finished(
        scene: &Arc<Scene>,
        mut written: impl FnMut(Pixel, &StatementEvent, &Interpreter),
    ) -> Result<State, Problem> {
        let rasteriser = Self::prepare(scene, None)?;
        let mut state = rasteriser.start();
        while !state.is_over() {
            let until = state.work + WORK_PER_UNIT;
            while state.work < until && !state.is_over() {
                state.steps += 1;
                let (_, place, detail) = rasteriser.advance(&mut state, Place::NOWHERE);
                if let (Some(pixel), Detail::Plot(_, WriteOrigin::Statement(statement))) = (place.pixel(), detail) {
                    written(pixel, &statement, &state.machine);
                }
            }
            pause().await;
        }
        Ok(state)
    }

    /// Takes one step, and returns what is to be reported about it.
    fn advance(&self, state: &mut State, place: Place) -> (&'static Line, Place, Detail) {
        let log = self.input.scene.code.log.as_deref();
        let instance = self.instance();
        match (state.phase, log, instance) {
            (CallPhase::Before(0), Some(_), _) => {
                state.phase = CallPhase::Before(1);
                (&BEGIN, place, Detail::None)
            }
            (CallPhase::Before(next), Some(log), _) if let Some(write) = log.writes.get(next - 1) => {
                state.phase = CallPhase::Before(next + 1);
                state.work += HOST_WORK;
                let plotted = self.replay(state, log, write);
                (
                    &PLOT,
                    self.with_polygon(plotted.polygon, place).at(write.pixel),
                    Detail::Plot(plotted, WriteOrigin::Log(next - 1)),
                )
            }
            (CallPhase::Before(call), None, Some(instance)) if call < self.rings.len() + 2 => {
                self.enter_function(instance, call, state, place)
            }
            (CallPhase::Within(call), _, Some(instance)) => self.resume(instance, call, state, place),
            _ => {
                state.phase = CallPhase::Over;
                (&DONE, place, Detail::None)
            }
        }
    }

    fn with_polygon(&self, polygon: Option<PolygonIx>, place: Place) -> Place {
        Place { polygon: polygon.map(|polygon| self.input.scene.geometry.id(polygon)), ..place }
    }

    /// Carries out one write of a log.
    fn replay(&self, state: &mut State, log: &WriteLog, write: &PixelWrite) -> PlottedPixel {
        let scene = &self.input.scene;
        let geometry = &self.input.scene.geometry;
        let levels = write.color.to_array().map(|level| level as u8);
        let color = if log.is_levels {
            scene.conventions.gamma.decode(levels) / scene.options.exposure as f32
        } else {
            write.color
        };
        // A log names a face, which may have been split into several polygons. The first of them stands for it.
        let polygon = write.polygon.and_then(|id| {
            let first = geometry.polygons.partition_point(|polygon| geometry.faces[polygon.face as usize].id.0 < id);
            let index = PolygonIx(first as u32);
            (first < geometry.polygons.len() && geometry.id(index) == FaceId(id)).then_some(index)
        });
        state.write(write.pixel, color, write.z, polygon)
    }

    /// Enters the student's `begin`, `draw` or `finish`.
    fn enter_function(
        &self,
        instance: &ProgramInstance,
        call: usize,
        state: &mut State,
        place: Place,
    ) -> (&'static Line, Place, Detail) {
        let (entry, step) = if call == 0 {
            (BEGIN_ENTRY, (&BEGIN, place, Detail::None))
        } else if let Some((polygon, ring)) = self.rings.get(call - 1) {
            self.set_polygon_inputs(*polygon, ring, state);
            (DRAW_ENTRY, (&POLYGON, self.with_polygon(Some(*polygon), place), Detail::Polygon(*polygon, ring.len())))
        } else {
            (FINISH_ENTRY, (&FINISH, place, Detail::None))
        };
        state.phase = CallPhase::Before(call + 1);
        state.nan = None;
        state.work += HOST_WORK;
        if let Some(function) = instance.program.entry(entry) {
            let [base, per_pixel] = limits::DRAW_OPERATIONS;
            state.machine.enter(function, base + per_pixel * self.input.scene.size.area() as i64);
            state.phase = CallPhase::Within(call);
        }
        step
    }

    /// Runs the student's code as far as its next step.
    fn resume(
        &self,
        instance: &ProgramInstance,
        call: usize,
        state: &mut State,
        place: Place,
    ) -> (&'static Line, Place, Detail) {
        let program = &*instance.program;
        let within = self.with_polygon(call.checked_sub(1).and_then(|ring| Some(self.rings.get(ring)?.0)), place);
        let statement = loop {
            let fuel = state.machine.fuel;
            let pause = state.machine.run(program);
            state.work += fuel - state.machine.fuel;
            let statement = program.event(&state.machine);
            let result = match pause {
                Ok(PauseReason::Step) => {
                    if state.nan.is_none() && program.made_nan(&state.machine) {
                        state.nan = Some(statement);
                    }
                    return (&LINES[program.line(&statement) - 1], within, Detail::Code(statement));
                }
                Ok(PauseReason::Done) => {
                    state.phase = CallPhase::Before(call + 1);
                    return self.advance(state, place);
                }
                Ok(PauseReason::Host(function)) => {
                    self.call_host_function(&program.functions[function], function, state)
                }
                Err(error) => Err(error),
            };
            match result {
                Ok(None) => {}
                Ok(Some((pixel, plotted))) if plotted.color.is_nan() => {
                    state.pixels[pixel].color = ERROR_COLOR;
                    break state.nan.unwrap_or(statement).with_error(RuntimeError::NotANumber);
                }
                Ok(Some((pixel, plotted))) => {
                    state.nan = None;
                    return (
                        &PLOT,
                        self.with_polygon(plotted.polygon, place).at(pixel),
                        Detail::Plot(plotted, WriteOrigin::Statement(statement)),
                    );
                }
                Err(error) => break statement.with_error(error),
            }
        };
        state.phase = CallPhase::Failed(statement);
        (&FAULT, within, Detail::Code(statement))
    }
}

impl Algorithm for StudentRasteriser {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        let input = RasterInput::new(scene, ShadowMaps::of(scene), previous.map(|previous| &previous.input));
        let mut rings = Vec::new();
        if scene.code.log.is_none() {
            for polygon in input.polygon_bounds.iter().filter_map(|bounds| input.screen.project(bounds.polygon)) {
                rings.extend(host_functions::rings(&polygon.sides).into_iter().map(|ring| (polygon.index, ring)));
            }
        }
        if rings.iter().any(|(_, ring)| ring.len() > limits::DRAW_VERTICES) {
            return Err(Problem::new(text!("own-corners", limit = limits::DRAW_VERTICES)).at_key("code.draw"));
        }
        Ok(Self { input, rings })
    }

    fn start(&self) -> State {
        let pixels = TiledGrid::new(self.input.scene.size, PlottedPixel::default());
        let mut machine = Interpreter::default();
        if let Some(instance) = self.instance() {
            machine.reset(instance);
        }
        State {
            pixels,
            machine,
            phase: CallPhase::Before(0),
            lit_polygon: None,
            nan: None,
            writes: 0,
            steps: 0,
            work: 0,
        }
    }

    fn progress(&self, _: usize, state: &State) -> f32 {
        let all = self.input.scene.code.log.as_ref().map_or(self.rings.len(), |log| log.writes.len()) + 3;
        match state.phase {
            CallPhase::Before(done) | CallPhase::Within(done) => step::fraction_done(done, all),
            CallPhase::Failed(_) | CallPhase::Over => 1.0,
        }
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let until = state.work + WORK_PER_UNIT;
        while state.work < until && !state.is_over() {
            state.steps += 1;
            let (line, place, detail) = self.advance(state, Place { item: Some(unit as u32), ..Place::NOWHERE });
            probe.report(line, place, detail)?;
        }
        Ok(())
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        pattern.item.is_none_or(|item| item as usize == unit)
    }

    fn may_match_between(&self, from: &State, to: &State, pattern: &Place) -> bool {
        let is_written =
            |pixel| self.input.scene.size.contains(pixel) && from.pixels[pixel].writes != to.pixels[pixel].writes;
        pattern.pixel().is_none_or(is_written)
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.pixels.bytes_not_shared_with(&earlier.pixels) + size_of_val(&state.machine.memory[..])
    }
}
