//! Radiosity's pseudocode, the values in its sentences, its counters and its marks on the shared panels.

use super::{
    DIVERGED_RESIDUAL, DONE, Detail, LIGHTS, Radiosity, SOURCE, START, form_factor_steps,
    form_factors::FormFactorMethod,
    gathering,
    panels::{format_radiosity, format_residual, hemicube_in_scene},
    shooting,
};
use crate::{
    base::{
        Text,
        number::{self, fixed, significant},
        text::{Arguments, arguments},
    },
    exhibit::{Explain, Mark, Overlay, PanelContext, Tone, diagram_3d},
    scene::render_options::Solver,
    step::{Buffers, Counter, Event, Line, Paused, SourceFile, counter},
};

impl Explain for Radiosity {
    fn sources() -> Vec<SourceFile> {
        vec![SOURCE, shooting::SOURCE, gathering::SOURCE, form_factor_steps::SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        let (face, row) = self.form_factor_lines();
        let has_small_emitters = self.solver != Solver::Shooting && self.matrix.small_emitters().next().is_some();
        let measuring = Vec::from_iter(
            [face, Some(row), has_small_emitters.then_some(&gathering::SMALL_EMITTERS)].into_iter().flatten(),
        );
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
        let item = event.place.item.unwrap_or(0) as usize;
        let count = self.mesh().len();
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
        let patches = number::count(count as u64);
        let goal = number::short(100.0 * self.scene.options.unshot).percent();
        values.extend(arguments![shot = item + 1, sweep = item / count.max(1) + 1, patches = patches, goal = goal]);
        values
    }

    fn buffers(paused: &Paused<Self>) -> Buffers {
        let display = paused.reconstruction();
        Buffers::new(
            paused.algorithm.scene.size,
            #[inline(always)]
            move |pixel| Some(display.sample(pixel)),
        )
    }

    fn counters(paused: &Paused<Self>) -> Vec<Counter> {
        let algorithm = &paused.algorithm;
        let state = &paused.state;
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

    fn overlay(paused: &Paused<Self>, cx: &PanelContext) -> Overlay {
        let Some(i) = paused.focused_patch(cx) else { return Overlay::default() };
        let algorithm = &paused.algorithm;
        let mut picture = algorithm.outline_in_picture(i, Tone::Accent);
        let mut world = algorithm.outline(i, Tone::Accent);
        if let Detail::Transfer { j, .. } = paused.event.detail {
            let [from, to] = [i, j].map(|patch| algorithm.mesh()[patch].centre.point);
            let arrow = Mark::arrow(from, to, Tone::Light);
            picture.extend(algorithm.outline_in_picture(j, Tone::Light));
            picture.extend(diagram_3d::project(&algorithm.g_buffer().lens, &arrow));
            world.extend(algorithm.outline(j, Tone::Light).into_iter().chain([arrow]));
        }
        if algorithm.matrix.method == FormFactorMethod::Hemicube {
            world.extend(hemicube_in_scene::wireframe(paused, i));
        }
        Overlay { picture, world }
    }
}
