//! A student's own rasteriser: GLSL that is given each polygon in turn, or the log of a program in any language.

mod explain;
mod host_functions;
pub mod panels;

use super::raster_common::{DONE, LitPolygon, RasterInput};
use crate::{
    base::{Pixel, Problem, Rgb, TiledGrid, limits, sliced_task::pause, text},
    glsl::{Interpreter, PauseReason, ProgramInstance, RuntimeError, StatementEvent},
    scene::{
        FaceId, PolygonIx, Scene,
        student_code::{ERROR_COLOR, PixelWrite},
    },
    step,
    step::{Algorithm, Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::sync::{Arc, LazyLock};

const SOURCE: SourceFile = this_source!("mod.rs");

const BEGIN: Line = Line::landmark("own-begin");
const POLYGON: Line = Line::new("own-polygon", 0, &[Level::Polygon]);
const STATEMENT: Line = Line::new("own-statement", 1, &[]);
pub const PLOT: Line = Line::new("own-plot", 1, &[Level::Pixel]);
const FINISH: Line = Line::new("own-finish", 0, &[Level::Polygon]);
const FAULT: Line = Line::landmark("own-fault");
/// A [`STATEMENT`] for each line of the source.
pub static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| STATEMENT.numbered("draw"));

/// The operations in a unit, and what a call of the host or a line of a log counts for.
const WORK_PER_UNIT: i64 = 30_000;
const HOST_WORK: i64 = 60;

/// See the module. A unit ends wherever its work is done, since the machine can be taken up anywhere.
pub struct StudentRasteriser {
    input: RasterInput,
    /// Each call of `draw`: a polygon, and one ring of its vertices.
    rings: Vec<(PolygonIx, Vec<u32>)>,
}

/// The last write to a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlottedPixel {
    pub color: Rgb,
    pub z: Option<f32>,
    pub polygon: Option<PolygonIx>,
    /// The number of writes to it, and that of the last one among all the steps.
    pub writes: u32,
    pub step: u64,
}

/// What is being done, or is next.
#[derive(Clone, Copy, Debug, PartialEq)]
enum CallPhase {
    /// Before the host's call with this number: `begin`, each `draw`, and `finish`; or before this line of a log.
    Before(usize),
    Within(usize),
    Failed(StatementEvent),
    Over,
}

#[derive(Clone, Debug)]
pub struct State {
    pub pixels: TiledGrid<PlottedPixel>,
    pub machine: Interpreter,
    phase: CallPhase,
    /// The polygon that was last shaded.
    lit_polygon: Option<LitPolygon>,
    /// The first statement since the last write that gave a NaN.
    nan: Option<StatementEvent>,
    pub writes: u64,
    steps: u64,
    work: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    None,
    Polygon(PolygonIx, usize),
    Code(StatementEvent),
    /// With the call that made it, or else its number in the log.
    Plot(PlottedPixel, Result<StatementEvent, usize>),
}

impl State {
    /// The step that ended the run, if a fault did.
    pub fn failure(&self) -> Option<StatementEvent> {
        if let CallPhase::Failed(told) = self.phase { Some(told) } else { None }
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, CallPhase::Failed(_) | CallPhase::Over)
    }

    fn write(&mut self, pixel: Pixel, color: Rgb, z: Option<f32>, polygon: Option<PolygonIx>) -> PlottedPixel {
        self.pixels[pixel] =
            PlottedPixel { color, z, polygon, writes: self.pixels[pixel].writes.saturating_add(1), step: self.steps };
        self.writes += 1;
        self.pixels[pixel]
    }

    /// Of some pixels, the one that was given its last value first; or failing that one that was never written.
    pub fn earliest(&self, pixels: impl Iterator<Item = Pixel>) -> Option<(Pixel, PlottedPixel)> {
        pixels.map(|pixel| (pixel, self.pixels[pixel])).min_by_key(|(_, cell)| (cell.writes == 0, cell.step))
    }
}

impl StudentRasteriser {
    pub fn routine(&self) -> Option<&ProgramInstance> {
        self.input.scene.code.stepped()?.1.instance.as_ref()
    }

    /// The state at the end. `written` hears of each write.
    pub async fn finished(
        scene: &Arc<Scene>,
        mut written: impl FnMut(Pixel, &StatementEvent, &Interpreter),
    ) -> Result<State, Problem> {
        let own = Self::prepare(scene, None)?;
        let mut state = own.start();
        while !state.is_over() {
            let until = state.work + WORK_PER_UNIT;
            while state.work < until && !state.is_over() {
                let (_, place, detail) = own.advance(&mut state, Place::NOWHERE);
                if let (Some(pixel), Detail::Plot(_, Ok(told))) = (place.pixel(), detail) {
                    written(pixel, &told, &state.machine);
                }
                state.steps += 1;
            }
            pause().await;
        }
        Ok(state)
    }

    /// Takes one step.
    fn advance(&self, state: &mut State, place: Place) -> (&'static Line, Place, Detail) {
        let (log, routine) = (self.input.scene.code.log.as_deref(), self.routine());
        match (state.phase, log, routine) {
            (CallPhase::Before(0), Some(_), _) => {
                state.phase = CallPhase::Before(1);
                (&BEGIN, place, Detail::None)
            }
            (CallPhase::Before(next), Some(log), _) if let Some(write) = log.writes.get(next - 1) => {
                (state.phase, state.work) = (CallPhase::Before(next + 1), state.work + HOST_WORK);
                let cell = self.replay(state, write, log.is_levels);
                (&PLOT, self.with_polygon(cell.polygon, place).at(write.pixel), Detail::Plot(cell, Err(next - 1)))
            }
            (CallPhase::Before(call), None, Some(routine)) if call < self.rings.len() + 2 => {
                self.call(routine, call, state, place)
            }
            (CallPhase::Within(call), _, Some(routine)) => self.resume(routine, call, state, place),
            _ => {
                state.phase = CallPhase::Over;
                (&DONE, place, Detail::None)
            }
        }
    }

    fn with_polygon(&self, polygon: Option<PolygonIx>, place: Place) -> Place {
        Place { polygon: polygon.map(|polygon| self.input.scene.geometry.id(polygon)), ..place }
    }

    fn replay(&self, state: &mut State, write: &PixelWrite, is_levels: bool) -> PlottedPixel {
        let (scene, geometry) = (&self.input.scene, &self.input.scene.geometry);
        let levels = write.color.to_array().map(|level| level as u8);
        let color = if is_levels {
            scene.conventions.gamma.decode(levels) / scene.options.exposure as f32
        } else {
            write.color
        };
        let first_with =
            |id: u32| geometry.polygons.partition_point(|it| geometry.faces[it.face as usize].id.0 < id) as u32;
        let polygon =
            write.polygon.filter(|&id| id < geometry.id_count()).map(|id| (PolygonIx(first_with(id)), FaceId(id)));
        let is_there = |&(polygon, id): &(PolygonIx, FaceId)| {
            (polygon.0 as usize) < geometry.polygons.len() && geometry.id(polygon) == id
        };
        state.write(write.pixel, color, write.z, polygon.filter(is_there).map(|(polygon, _)| polygon))
    }

    /// Enters `begin`, `draw` or `finish`.
    fn call(
        &self,
        routine: &ProgramInstance,
        call: usize,
        state: &mut State,
        place: Place,
    ) -> (&'static Line, Place, Detail) {
        let (entry, step) = match call.checked_sub(1).map(|ring| self.rings.get(ring)) {
            None => (1, (&BEGIN, place, Detail::None)),
            Some(Some((polygon, ring))) => {
                self.set_polygon_inputs(*polygon, ring, state);
                (0, (&POLYGON, self.with_polygon(Some(*polygon), place), Detail::Polygon(*polygon, ring.len())))
            }
            Some(None) => (2, (&FINISH, place, Detail::None)),
        };
        (state.phase, state.nan, state.work) = (CallPhase::Before(call + 1), None, state.work + HOST_WORK);
        if let Some(function) = routine.program.entry(entry) {
            let [least, each] = limits::DRAW_OPERATIONS;
            state.machine.enter(function, least + each * self.input.scene.size.area() as i64);
            state.phase = CallPhase::Within(call);
        }
        step
    }

    /// Runs the student's code to its next step.
    fn resume(
        &self,
        routine: &ProgramInstance,
        call: usize,
        state: &mut State,
        place: Place,
    ) -> (&'static Line, Place, Detail) {
        let program = &*routine.program;
        let within = self.with_polygon(call.checked_sub(1).and_then(|ring| Some(self.rings.get(ring)?.0)), place);
        let told = loop {
            let fuel = state.machine.fuel;
            let pause = state.machine.run(program);
            state.work += fuel - state.machine.fuel;
            let told = program.event(&state.machine);
            let served = match pause {
                Ok(PauseReason::Step) => {
                    state.nan = state.nan.or(program.made_nan(&state.machine).then_some(told));
                    return (&LINES[program.line(&told) - 1], within, Detail::Code(told));
                }
                Ok(PauseReason::Done) => {
                    state.phase = CallPhase::Before(call + 1);
                    return self.advance(state, place);
                }
                Ok(PauseReason::Host(function)) => {
                    self.call_host_function(&program.functions[function], function, state)
                }
                Err(fault) => Err(fault),
            };
            match served {
                Ok(None) => {}
                Ok(Some((pixel, cell))) if cell.color.is_nan() => {
                    state.pixels[pixel].color = ERROR_COLOR;
                    break state.nan.unwrap_or(told).with_error(RuntimeError::NotANumber);
                }
                Ok(Some((pixel, cell))) => {
                    state.nan = None;
                    return (&PLOT, self.with_polygon(cell.polygon, place).at(pixel), Detail::Plot(cell, Ok(told)));
                }
                Err(fault) => break told.with_error(fault),
            }
        };
        state.phase = CallPhase::Failed(told);
        (&FAULT, within, Detail::Code(told))
    }
}

impl Algorithm for StudentRasteriser {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        let input = RasterInput::new(scene, previous.map(|previous| &previous.input));
        let polygons = input
            .polygon_bounds
            .iter()
            .filter(|_| scene.code.log.is_none())
            .filter_map(|it| input.screen.project(it.polygon));
        let rings = Vec::from_iter(
            polygons.flat_map(|it| host_functions::rings(&it.sides).into_iter().map(move |ring| (it.index, ring))),
        );
        if rings.iter().any(|(_, ring)| ring.len() > limits::DRAW_VERTICES) {
            return Err(Problem::new(text!("own-corners", limit = limits::DRAW_VERTICES)).at_key("code.draw"));
        }
        Ok(Self { input, rings })
    }

    fn start(&self) -> State {
        let (pixels, mut machine) =
            (TiledGrid::new(self.input.scene.size, PlottedPixel::default()), Interpreter::default());
        self.routine().into_iter().for_each(|routine| machine.reset(routine));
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
            let (line, place, detail) = self.advance(state, Place { item: Some(unit as u32), ..Place::NOWHERE });
            state.steps += 1;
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
