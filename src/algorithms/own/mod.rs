//! A student's own rasteriser: GLSL that is given each polygon in turn, or the log of a program in any language.

mod exhibits;
mod host;

use super::scan::{DONE, Drawn, Input};
use crate::{
    base::{Pixel, Problem, Rgb, Tiled, limits, slices::pause, text},
    glsl::{Fault, Machine, Pause, Routine, Told},
    scene::{
        FaceId, PolygonIx, Scene,
        code::{MARKED, Write},
    },
    step::{self, Algorithm, Level, Line, Place, Probe, Source, Stop, this_source},
};
use std::sync::{Arc, LazyLock};

const SOURCE: Source = this_source!("mod.rs");

const BEGIN: Line = Line::landmark("own-begin");
const POLYGON: Line = Line::new("own-polygon", 0, &[Level::Polygon]);
const STATEMENT: Line = Line::new("own-statement", 1, &[]);
pub const PLOT: Line = Line::new("own-plot", 1, &[Level::Pixel]);
const FINISH: Line = Line::new("own-finish", 0, &[Level::Polygon]);
const FAULT: Line = Line::landmark("own-fault");
/// A [`STATEMENT`] for each line of the source.
pub static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| STATEMENT.numbered("draw"));

/// The operations in a unit, and what a call of the host or a line of a log counts for.
const UNIT: i64 = 30_000;
const HOST_WORK: i64 = 60;

/// See the module. A unit ends wherever its work is done, since the machine can be taken up anywhere.
pub struct Own {
    input: Input,
    /// Each call of `draw`: a polygon, and one ring of its vertices.
    rings: Vec<(PolygonIx, Vec<u32>)>,
}

/// The last write to a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub color: Rgb,
    pub z: Option<f32>,
    pub polygon: Option<PolygonIx>,
    /// The number of writes to it, and that of the last one among all the steps.
    pub writes: u32,
    pub step: u64,
}

/// What is being done, or is next.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// Before the host's call with this number: `begin`, each `draw`, and `finish`; or before this line of a log.
    Before(usize),
    Within(usize),
    Failed(Told),
    Over,
}

#[derive(Clone, Debug)]
pub struct State {
    pub cells: Tiled<Cell>,
    pub machine: Machine,
    phase: Phase,
    /// The polygon that was last shaded.
    drawn: Option<Drawn>,
    /// The first statement since the last write that gave a NaN.
    nan: Option<Told>,
    pub writes: u64,
    steps: u64,
    work: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    None,
    Polygon(PolygonIx, usize),
    Code(Told),
    /// With the call that made it, or else its number in the log.
    Plot(Cell, Result<Told, usize>),
}

impl State {
    /// The step that ended the run, if a fault did.
    pub fn failure(&self) -> Option<Told> {
        if let Phase::Failed(told) = self.phase { Some(told) } else { None }
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Failed(_) | Phase::Over)
    }

    fn write(&mut self, pixel: Pixel, color: Rgb, z: Option<f32>, polygon: Option<PolygonIx>) -> Cell {
        self.cells[pixel] =
            Cell { color, z, polygon, writes: self.cells[pixel].writes.saturating_add(1), step: self.steps };
        self.writes += 1;
        self.cells[pixel]
    }

    /// Of some pixels, the one that was given its last value first; or failing that one that was never written.
    pub fn earliest(&self, pixels: impl Iterator<Item = Pixel>) -> Option<(Pixel, Cell)> {
        pixels.map(|pixel| (pixel, self.cells[pixel])).min_by_key(|(_, cell)| (cell.writes == 0, cell.step))
    }
}

impl Own {
    pub fn routine(&self) -> Option<&Routine> {
        self.input.scene.code.stepped()?.1.routine.as_ref()
    }

    /// The state at the end. `written` hears of each write.
    pub async fn finished(
        scene: &Arc<Scene>,
        mut written: impl FnMut(Pixel, &Told, &Machine),
    ) -> Result<State, Problem> {
        let own = Self::prepare(scene, None)?;
        let mut state = own.start();
        while !state.is_over() {
            let until = state.work + UNIT;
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
            (Phase::Before(0), Some(_), _) => {
                state.phase = Phase::Before(1);
                (&BEGIN, place, Detail::None)
            }
            (Phase::Before(next), Some(log), _) if let Some(write) = log.writes.get(next - 1) => {
                (state.phase, state.work) = (Phase::Before(next + 1), state.work + HOST_WORK);
                let cell = self.replay(state, write, log.is_levels);
                (&PLOT, self.about(cell.polygon, place).at(write.pixel), Detail::Plot(cell, Err(next - 1)))
            }
            (Phase::Before(call), None, Some(routine)) if call < self.rings.len() + 2 => {
                self.call(routine, call, state, place)
            }
            (Phase::Within(call), _, Some(routine)) => self.go_on(routine, call, state, place),
            _ => {
                state.phase = Phase::Over;
                (&DONE, place, Detail::None)
            }
        }
    }

    fn about(&self, polygon: Option<PolygonIx>, place: Place) -> Place {
        Place { polygon: polygon.map(|polygon| self.input.scene.geometry.id(polygon)), ..place }
    }

    fn replay(&self, state: &mut State, write: &Write, is_levels: bool) -> Cell {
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
    fn call(&self, routine: &Routine, call: usize, state: &mut State, place: Place) -> (&'static Line, Place, Detail) {
        let (entry, step) = match call.checked_sub(1).map(|ring| self.rings.get(ring)) {
            None => (1, (&BEGIN, place, Detail::None)),
            Some(Some((polygon, ring))) => {
                self.hand_over(*polygon, ring, state);
                (0, (&POLYGON, self.about(Some(*polygon), place), Detail::Polygon(*polygon, ring.len())))
            }
            Some(None) => (2, (&FINISH, place, Detail::None)),
        };
        (state.phase, state.nan, state.work) = (Phase::Before(call + 1), None, state.work + HOST_WORK);
        if let Some(function) = routine.program.entry(entry) {
            let [least, each] = limits::DRAW_OPERATIONS;
            state.machine.enter(function, least + each * self.input.scene.size.area() as i64);
            state.phase = Phase::Within(call);
        }
        step
    }

    /// Runs the student's code to its next step.
    fn go_on(&self, routine: &Routine, call: usize, state: &mut State, place: Place) -> (&'static Line, Place, Detail) {
        let program = &*routine.program;
        let within = self.about(call.checked_sub(1).and_then(|ring| Some(self.rings.get(ring)?.0)), place);
        let told = loop {
            let fuel = state.machine.fuel;
            let pause = state.machine.run(program);
            state.work += fuel - state.machine.fuel;
            let told = program.told(&state.machine);
            let served = match pause {
                Ok(Pause::Step) => {
                    state.nan = state.nan.or(program.made_nan(&state.machine).then_some(told));
                    return (&LINES[program.line(&told) - 1], within, Detail::Code(told));
                }
                Ok(Pause::Done) => {
                    state.phase = Phase::Before(call + 1);
                    return self.advance(state, place);
                }
                Ok(Pause::Host(function)) => self.serve(&program.functions[function], function, state),
                Err(fault) => Err(fault),
            };
            match served {
                Ok(None) => {}
                Ok(Some((pixel, cell))) if cell.color.is_nan() => {
                    state.cells[pixel].color = MARKED;
                    break state.nan.unwrap_or(told).failing(Fault::NotANumber);
                }
                Ok(Some((pixel, cell))) => {
                    state.nan = None;
                    return (&PLOT, self.about(cell.polygon, place).at(pixel), Detail::Plot(cell, Ok(told)));
                }
                Err(fault) => break told.failing(fault),
            }
        };
        state.phase = Phase::Failed(told);
        (&FAULT, within, Detail::Code(told))
    }
}

impl Algorithm for Own {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        let input = Input::new(scene, previous.map(|previous| &previous.input));
        let polygons =
            input.extents.iter().filter(|_| scene.code.log.is_none()).filter_map(|it| input.screen.project(it.polygon));
        let rings = Vec::from_iter(
            polygons.flat_map(|it| host::rings(&it.sides).into_iter().map(move |ring| (it.index, ring))),
        );
        if rings.iter().any(|(_, ring)| ring.len() > limits::DRAW_CORNERS) {
            return Err(Problem::new(text!("own-corners", limit = limits::DRAW_CORNERS)).at_key("code.draw"));
        }
        Ok(Self { input, rings })
    }

    fn start(&self) -> State {
        let (cells, mut machine) = (Tiled::new(self.input.scene.size, Cell::default()), Machine::default());
        self.routine().into_iter().for_each(|routine| machine.reset(routine));
        State { cells, machine, phase: Phase::Before(0), drawn: None, nan: None, writes: 0, steps: 0, work: 0 }
    }

    fn progress(&self, _: usize, state: &State) -> f32 {
        let all = self.input.scene.code.log.as_ref().map_or(self.rings.len(), |log| log.writes.len()) + 3;
        match state.phase {
            Phase::Before(done) | Phase::Within(done) => step::share(done, all),
            Phase::Failed(_) | Phase::Over => 1.0,
        }
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        let until = state.work + UNIT;
        while state.work < until && !state.is_over() {
            let (line, place, detail) = self.advance(state, Place { item: Some(unit as u32), ..Place::NOWHERE });
            state.steps += 1;
            probe.tell(line, place, detail)?;
        }
        Ok(())
    }

    fn may_touch(&self, unit: usize, pattern: &Place) -> bool {
        pattern.item.is_none_or(|item| item as usize == unit)
    }

    fn may_touch_between(&self, from: &State, to: &State, pattern: &Place) -> bool {
        let is_written =
            |pixel| self.input.scene.size.contains(pixel) && from.cells[pixel].writes != to.cells[pixel].writes;
        pattern.pixel().is_none_or(is_written)
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.cells.bytes_beyond(&earlier.cells) + size_of_val(&state.machine.memory[..])
    }
}
