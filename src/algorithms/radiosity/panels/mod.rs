//! Radiosity's pseudocode, sentences, counters and panels.

pub mod balance_and_residual;
pub mod form_factor_matrix;
pub mod hemicube_in_scene;
pub mod patch_table;
pub mod pictures;
pub mod pixel_formula;
pub mod two_patches;
pub mod unfolded_hemicube;

use super::{
    DIVERGED_RESIDUAL, DONE, Detail, LIGHTS, Radiosity, SOURCE, START, form_factor_steps,
    form_factors::{FormFactorMethod, FormFactorRow},
    gathering,
    mesh::PatchIx,
    reconstruction::Reconstruction,
    shooting,
};
use crate::{
    base::{
        Pixel, Text, number,
        number::{FormattedColor, Number, fixed, significant},
        text::{Arguments, arguments},
    },
    exhibit::{Edit, Explain, Mark, Overlay, PanelContext, Subject, Tone, diagram_3d},
    scene::render_options::Solver,
    step::{Buffers, Counter, Event, Line, Paused, SourceFile, counter},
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
fn format_residual(share: f64) -> Number {
    let steps = 10.0_f64.powi(number::decimals_for(100.0 * share, 3).min(4) as i32 + 2);
    percent(if share < 0.01 { (share * steps).floor() / steps } else { share })
}

/// A radiosity, with the decimals that its brightest channel needs.
fn format_radiosity(color: crate::base::Rgb) -> FormattedColor {
    number::rgb(color, number::decimals_for(color.max_element().into(), 3).min(7))
}

impl Paused<Radiosity> {
    fn display(&self) -> Reconstruction {
        Reconstruction::new(&self.algorithm, self.state.radiosity.clone(), self.state.has_sources)
    }

    fn picked(&self, cx: &PanelContext) -> Option<PatchIx> {
        self.algorithm.g_buffer().patch(cx.picked_pixel()?)
    }

    /// Whether the solver has patch i in hand, and has not finished its row.
    fn is_measuring(&self, i: PatchIx, cx: &PanelContext) -> bool {
        !cx.at_end && self.state.current_patch == Some(i) && !self.state.measured[i.index()]
    }

    /// Row i as the solver has it, or would if it came to it. `None` if it is just about to be measured.
    fn row(&self, i: PatchIx, cx: &PanelContext) -> Option<Arc<FormFactorRow>> {
        if self.is_measuring(i, cx) {
            return self.state.partial_hemicube.as_ref().map(|drawing| Arc::clone(&drawing.row));
        }
        Some(self.in_use(i, self.algorithm.matrix.row(i)))
    }

    /// A measured row with the factors that the solver works with. It has its own until the lamps' are put in.
    fn in_use(&self, i: PatchIx, row: Arc<FormFactorRow>) -> Arc<FormFactorRow> {
        let is_just_measured = matches!(self.event.detail, Detail::Row { i: measured, .. } if measured == i);
        let is_gathering = self.algorithm.solver != Solver::Shooting
            && self.algorithm.matrix.small_emitters().all(|j| self.state.measured[j.index()]);
        if is_gathering && !is_just_measured { self.algorithm.matrix.gathering_row(i, row) } else { row }
    }

    /// The patch to show: the one that the solver has in hand, or else the picked one.
    fn focus(&self, cx: &PanelContext) -> Option<PatchIx> {
        self.state.current_patch.filter(|_| !cx.at_end).or_else(|| self.picked(cx))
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
        self.pixel_of(patch).map(Edit::pick_pixel).into_iter().collect()
    }

    /// A patch's outline. The sides that its pieces share are left out.
    fn outline(&self, patch: PatchIx, tone: Tone) -> Vec<Mark<DVec3>> {
        let sides = self.mesh()[patch].pieces.iter().flat_map(|piece| piece.edges());
        let close = |a: DVec3, b: DVec3| a.distance(b) < 1e-6 * self.mesh().spacing;
        let outer = sides.clone().filter(|&[a, b]| !sides.clone().any(|[c, d]| close(a, d) && close(b, c)));
        outer.map(|[from, to]| Mark::line(from, to, tone).weight(1.4).with_subject(subject(patch))).collect()
    }

    /// The same as the camera sees it, dashed if the patch is hidden.
    fn outline_in_picture(&self, patch: PatchIx, tone: Tone) -> Vec<Mark> {
        let (lens, dashed) = (&self.g_buffer().lens, self.pixel_of(patch).is_none());
        let projected = self.outline(patch, tone).into_iter().flat_map(|mark| diagram_3d::project(lens, &mark));
        projected.map(|mark| Mark { dashed, ..mark }).collect()
    }
}

impl Explain for Radiosity {
    fn sources() -> Vec<SourceFile> {
        vec![SOURCE, shooting::SOURCE, gathering::SOURCE, form_factor_steps::SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        let (face, row) = self.form_factor_lines();
        let has_lamps = self.solver != Solver::Shooting && self.matrix.small_emitters().next().is_some();
        let measuring =
            Vec::from_iter([face, Some(row), has_lamps.then_some(&gathering::SMALL_EMITTERS)].into_iter().flatten());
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
        let opening: &[&Line] = if self.lighting.direct.is_some() { &[&START, &LIGHTS] } else { &[&START] };
        [opening, before, &measuring, after, &[&DONE]].concat()
    }

    fn arguments(&self, event: &Event<Detail>) -> Arguments {
        let (item, count) = (event.place.item.unwrap_or(0) as usize, self.mesh().len());
        let mut values = match event.detail {
            Detail::None => Vec::new(),
            Detail::Residual(left) => {
                let outcome = match left {
                    _ if self.lighting.power <= 0.0 => "dark",
                    _ if left < self.scene.options.unshot => "solved",
                    _ if left < DIVERGED_RESIDUAL => "slow",
                    _ => "runaway",
                };
                arguments![left = format_residual(left), outcome = outcome]
            }
            Detail::Patch { i, value } => arguments![i = i.0, value = format_radiosity(value)],
            Detail::Face { i, face, part } => {
                let face = Text::named("hemicube", <&str>::from(face));
                arguments![i = i.0, face = face, part = fixed(part, 4)]
            }
            Detail::Row { i, seen, sum } => {
                arguments![
                    i = i.0,
                    seen = seen,
                    sum = fixed(sum, 4),
                    cells = number::count(self.matrix.sampling(i).cells())
                ]
            }
            Detail::SmallEmitters { i, drawn, reciprocal } => {
                arguments![i = i.0, drawn = significant(drawn, 3), reciprocal = significant(reciprocal, 3)]
            }
            Detail::Transfer { i, j, factor, gain } => {
                arguments![i = i.0, j = j.0, factor = significant(factor, 3), gain = format_radiosity(gain)]
            }
            Detail::Shot { i, seen, left } => arguments![i = i.0, seen = seen, left = format_residual(left)],
            Detail::Update { i, old, new } => {
                arguments![i = i.0, old = format_radiosity(old), new = format_radiosity(new)]
            }
        };
        let (patches, goal) = (number::count(count as u64), number::short(100.0 * self.scene.options.unshot).percent());
        values.extend(arguments![shot = item + 1, sweep = item / count.max(1) + 1, patches = patches, goal = goal]);
        values
    }

    fn buffers(moment: &Paused<Self>) -> Buffers {
        let display = moment.display();
        Buffers::new(
            moment.algorithm.scene.size,
            #[inline(always)]
            move |pixel| Some(display.sample(pixel)),
        )
    }

    fn counters(moment: &Paused<Self>) -> Vec<Counter> {
        let (algorithm, state) = (&moment.algorithm, &moment.state);
        let measured = algorithm.mesh().indices().filter(|i| state.measured[i.index()]);
        let count = algorithm.mesh().len();
        let turns = match algorithm.solver {
            Solver::Shooting => counter!("shots", state.rows_used as u64),
            _ => counter!("sweeps", (state.rows_used / count.max(1)) as u64),
        };
        let mut counters =
            vec![counter!("patches", count as u64), counter!("factor-rows", measured.clone().count() as u64), turns];
        let cells = measured.map(|i| algorithm.matrix.sampling(i).cells()).sum();
        match algorithm.matrix.method {
            FormFactorMethod::Hemicube => counters.push(counter!("hemicube-cells", cells)),
            FormFactorMethod::Rays => counters.push(counter!("factor-rays", cells)),
            FormFactorMethod::Centres => {}
        }
        counters
    }

    fn overlay(moment: &Paused<Self>, cx: &PanelContext) -> Overlay {
        let (algorithm, Some(i)) = (&moment.algorithm, moment.focus(cx)) else { return Overlay::default() };
        let (mut picture, mut world) =
            (algorithm.outline_in_picture(i, Tone::Accent), algorithm.outline(i, Tone::Accent));
        if let Detail::Transfer { j, .. } = moment.event.detail {
            let [from, to] = [i, j].map(|patch| algorithm.mesh()[patch].centre.point);
            let arrow = Mark::arrow(from, to, Tone::Light);
            picture.extend(algorithm.outline_in_picture(j, Tone::Light));
            picture.extend(diagram_3d::project(&algorithm.g_buffer().lens, &arrow));
            world.extend(algorithm.outline(j, Tone::Light).into_iter().chain([arrow]));
        }
        if algorithm.matrix.method == FormFactorMethod::Hemicube {
            world.extend(hemicube_in_scene::wireframe(moment, i));
        }
        Overlay { picture, world }
    }
}
