//! Radiosity's pseudocode, sentences, counters and panels.

pub mod energy;
pub mod hemicube;
pub mod matrix;
pub mod pair;
pub mod patches;
pub mod pictures;
pub mod pixel;
pub mod standing;

use super::{
    DONE, Detail, LIGHTS, RUNAWAY, Radiosity, SOURCE, START,
    display::Display,
    factors::{Gauge, Row},
    gathering, measuring,
    mesh::PatchIx,
    shooting,
};
use crate::{
    base::{
        Pixel, Text,
        number::{self, Color, Number, fixed, significant},
        text::{Arguments, arguments},
    },
    exhibit::{Edit, Explain, Mark, Overlay, PanelContext, Subject, Tone, space},
    scene::options::Solver,
    step::{Buffers, Counter, Event, Line, Moment, Source, counter},
};
use glam::DVec3;
use std::sync::Arc;

const PATCH: &str = "patch";

fn subject(patch: PatchIx) -> Subject {
    Subject::Item(PATCH, patch.0)
}

fn percent(share: f64) -> Number {
    fixed(100.0 * share, number::decimals_for(100.0 * share, 3).min(4)).percent()
}

/// The same for the light that is left. It is rounded down, or a finished run would seem not to have met its goal.
fn remaining(share: f64) -> Number {
    let steps = 10.0_f64.powi(number::decimals_for(100.0 * share, 3).min(4) as i32 + 2);
    percent(if share < 0.01 { (share * steps).floor() / steps } else { share })
}

/// A radiosity, with the decimals that its brightest channel needs.
fn light(color: crate::base::Rgb) -> Color {
    number::rgb(color, number::decimals_for(color.max_element().into(), 3).min(7))
}

impl Moment<Radiosity> {
    fn display(&self) -> Display {
        Display::new(&self.algorithm, self.state.radiosity.clone(), self.state.lit)
    }

    fn picked(&self, cx: &PanelContext) -> Option<PatchIx> {
        self.algorithm.g_buffer().patch(cx.picked()?)
    }

    /// Whether the solver has patch i in hand, and has not finished its row.
    fn is_measuring(&self, i: PatchIx, cx: &PanelContext) -> bool {
        !cx.at_end && self.state.in_hand == Some(i) && !self.state.measured[i.index()]
    }

    /// Row i as the solver has it, or would if it came to it. `None` if it is just about to be measured.
    fn row(&self, i: PatchIx, cx: &PanelContext) -> Option<Arc<Row>> {
        if self.is_measuring(i, cx) {
            return self.state.drawing.as_ref().map(|drawing| Arc::clone(&drawing.row));
        }
        Some(self.in_use(i, self.algorithm.matrix.row(i)))
    }

    /// A measured row with the factors that the solver works with. It has its own until the lamps' are put in.
    fn in_use(&self, i: PatchIx, row: Arc<Row>) -> Arc<Row> {
        let is_just_measured = matches!(self.event.detail, Detail::Row { i: measured, .. } if measured == i);
        let is_gathering = self.algorithm.solver != Solver::Shooting
            && self.algorithm.matrix.lamps().all(|j| self.state.measured[j.index()]);
        if is_gathering && !is_just_measured { self.algorithm.matrix.gathering(i, row) } else { row }
    }

    /// The patch to show: the one that the solver has in hand, or else the picked one.
    fn focus(&self, cx: &PanelContext) -> Option<PatchIx> {
        self.state.in_hand.filter(|_| !cx.at_end).or_else(|| self.picked(cx))
    }
}

impl Radiosity {
    /// The pixel that shows the centre of a patch, if the camera sees it.
    fn pixel_of(&self, patch: PatchIx) -> Option<Pixel> {
        let (g_buffer, centre) = (self.g_buffer(), self.mesh().patches.get(patch.index())?.centre.point);
        let lens = &g_buffer.lens;
        lens.size.pixel_at(lens.project(lens.to_eye(centre))).filter(|&pixel| g_buffer.patch(pixel) == Some(patch))
    }

    /// The edit that picks a patch, if the camera sees it.
    fn pick(&self, patch: PatchIx) -> Vec<Edit> {
        self.pixel_of(patch).map(Edit::pick).into_iter().collect()
    }

    /// A patch's outline. The sides that its pieces share are left out.
    fn outline(&self, patch: PatchIx, tone: Tone) -> Vec<Mark<DVec3>> {
        let sides = self.mesh()[patch].pieces.iter().flat_map(|piece| piece.sides());
        let close = |a: DVec3, b: DVec3| a.distance(b) < 1e-6 * self.mesh().spacing;
        let outer = sides.clone().filter(|&[a, b]| !sides.clone().any(|[c, d]| close(a, d) && close(b, c)));
        outer.map(|[from, to]| Mark::line(from, to, tone).weight(1.4).about(subject(patch))).collect()
    }

    /// The same as the camera sees it, dashed if the patch is hidden.
    fn outline_in_picture(&self, patch: PatchIx, tone: Tone) -> Vec<Mark> {
        let (lens, dashed) = (&self.g_buffer().lens, self.pixel_of(patch).is_none());
        let projected = self.outline(patch, tone).into_iter().flat_map(|mark| space::project(lens, &mark));
        projected.map(|mark| Mark { dashed, ..mark }).collect()
    }
}

impl Explain for Radiosity {
    fn sources() -> Vec<Source> {
        vec![SOURCE, shooting::SOURCE, gathering::SOURCE, measuring::SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        let (face, row) = self.measuring_lines();
        let has_lamps = self.solver != Solver::Shooting && self.matrix.lamps().next().is_some();
        let measuring = Vec::from_iter([face, Some(row), has_lamps.then_some(&gathering::LAMPS)].into_iter().flatten());
        let [before, after]: [&[&Line]; 2] = match self.solver {
            Solver::Shooting => [&[&shooting::REPEAT, &shooting::PICK], &[&shooting::RECEIVE, &shooting::SPENT]],
            Solver::Jacobi => [
                &[&gathering::REPEAT, &gathering::COPY, &gathering::PATCH],
                &[&gathering::SUM_OLD, &gathering::SET, &gathering::SWEEP],
            ],
            Solver::GaussSeidel => {
                [&[&gathering::REPEAT, &gathering::PATCH], &[&gathering::SUM, &gathering::SET, &gathering::SWEEP]]
            }
        };
        let opening: &[&Line] = if self.surfaces.direct.is_some() { &[&START, &LIGHTS] } else { &[&START] };
        [opening, before, &measuring, after, &[&DONE]].concat()
    }

    fn arguments(&self, event: &Event<Detail>) -> Arguments {
        let (item, count) = (event.place.item.unwrap_or(0) as usize, self.mesh().len());
        let mut values = match event.detail {
            Detail::None => Vec::new(),
            Detail::Left(left) => {
                let outcome = match left {
                    _ if self.surfaces.power <= 0.0 => "dark",
                    _ if left < self.scene.options.unshot => "solved",
                    _ if left < RUNAWAY => "slow",
                    _ => "runaway",
                };
                arguments![left = remaining(left), outcome = outcome]
            }
            Detail::Patch { i, value } => arguments![i = i.0, value = light(value)],
            Detail::Face { i, face, part } => {
                let face = Text::named("hemicube", <&str>::from(face));
                arguments![i = i.0, face = face, part = fixed(part, 4)]
            }
            Detail::Row { i, seen, sum } => {
                arguments![
                    i = i.0,
                    seen = seen,
                    sum = fixed(sum, 4),
                    cells = number::count(self.matrix.effort(i).cells())
                ]
            }
            Detail::Lamps { i, drawn, reciprocal } => {
                arguments![i = i.0, drawn = significant(drawn, 3), reciprocal = significant(reciprocal, 3)]
            }
            Detail::Transfer { i, j, factor, gain } => {
                arguments![i = i.0, j = j.0, factor = significant(factor, 3), gain = light(gain)]
            }
            Detail::Shot { i, seen, left } => arguments![i = i.0, seen = seen, left = remaining(left)],
            Detail::Update { i, old, new } => arguments![i = i.0, old = light(old), new = light(new)],
        };
        let (patches, goal) = (number::count(count as u64), number::short(100.0 * self.scene.options.unshot).percent());
        values.extend(arguments![shot = item + 1, sweep = item / count.max(1) + 1, patches = patches, goal = goal]);
        values
    }

    fn buffers(moment: &Moment<Self>) -> Buffers {
        let display = moment.display();
        Buffers::new(
            moment.algorithm.scene.size,
            #[inline(always)]
            move |pixel| Some(display.sample(pixel)),
        )
    }

    fn counters(moment: &Moment<Self>) -> Vec<Counter> {
        let (algorithm, state) = (&moment.algorithm, &moment.state);
        let measured = algorithm.mesh().indices().filter(|i| state.measured[i.index()]);
        let count = algorithm.mesh().len();
        let turns = match algorithm.solver {
            Solver::Shooting => counter!("shots", state.rows_used as u64),
            _ => counter!("sweeps", (state.rows_used / count.max(1)) as u64),
        };
        let mut counters =
            vec![counter!("patches", count as u64), counter!("factor-rows", measured.clone().count() as u64), turns];
        let cells = measured.map(|i| algorithm.matrix.effort(i).cells()).sum();
        match algorithm.matrix.gauge {
            Gauge::Hemicube => counters.push(counter!("hemicube-cells", cells)),
            Gauge::Rays => counters.push(counter!("factor-rays", cells)),
            Gauge::Centres => {}
        }
        counters
    }

    fn overlay(moment: &Moment<Self>, cx: &PanelContext) -> Overlay {
        let (algorithm, Some(i)) = (&moment.algorithm, moment.focus(cx)) else { return Overlay::default() };
        let (mut picture, mut world) =
            (algorithm.outline_in_picture(i, Tone::Accent), algorithm.outline(i, Tone::Accent));
        if let Detail::Transfer { j, .. } = moment.event.detail {
            let [from, to] = [i, j].map(|patch| algorithm.mesh()[patch].centre.point);
            let arrow = Mark::arrow(from, to, Tone::Light);
            picture.extend(algorithm.outline_in_picture(j, Tone::Light));
            picture.extend(space::project(&algorithm.g_buffer().lens, &arrow));
            world.extend(algorithm.outline(j, Tone::Light).into_iter().chain([arrow]));
        }
        if algorithm.matrix.gauge == Gauge::Hemicube {
            world.extend(standing::cage(moment, i));
        }
        Overlay { picture, world }
    }
}
