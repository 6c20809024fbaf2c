//! The energy balance, which says where the light has gone, and the plot of how fast each solver converges.

use super::{format_residual, percent};
use crate::{
    algorithms::radiosity::{EnergyBalance, Radiosity, State, solver_comparison::MAX_COMPARED_PATCHES},
    base::{Text, number, text},
    exhibit::{Exhibit, Panel, PanelContext, Plot, Row, Series, Stroke, Table, Tone, columns, row},
    scene::render_options::Solver,
};

/// The table of emitted = absorbed + escaped + unshot. Each term is counted separately, so their sum is a check.
pub fn balance(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<Radiosity>()?;
    let EnergyBalance { absorbed, escaped, unshot } = paused.state.balance;
    let last = if paused.algorithm.solver == Solver::Shooting { "unshot" } else { "residual" };
    let parts = [("absorbed", absorbed, Tone::Diffuse), ("escaped", escaped, Tone::Muted), (last, unshot, Tone::Light)];
    let line = |name: &str, share: f64| row![Text::named("balance", name), format_residual(share)];
    let rows = parts.map(|(name, share, tone)| Row { tone: Some(tone), ..line(name, share) });
    let total = absorbed + escaped + unshot;
    let mut panel = Panel::default()
        .with(Table::new(columns!["light", "of-emitted"], rows.into_iter().chain([line("total", total)])));
    for (name, share, _) in parts {
        panel = panel.fact(name, percent(share));
    }
    Some(panel.fact("total", percent(total)))
}

/// The residual against the work done, for all three solvers if the matrix is small. While a question is open, the
/// current solver's curve ends at the current step.
pub fn residual(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<Radiosity>()?;
    let algorithm = &paused.algorithm;
    let goal = cx.scene.options.unshot;
    let sweeps = |state: &State| state.rows_used as f64 / algorithm.mesh().len().max(1) as f64;
    let curve = |solver: Solver, state: &State| {
        let points = state.residual_curve.iter().copied().chain([[sweeps(state), state.balance.unshot]]);
        let mut points: Vec<[f64; 2]> = points.filter(|point| point[1] > 0.0).collect();
        // A gathering solver learns its residual only at the end of a sweep.
        points.dedup_by_key(|point| point[1]);
        Series {
            name: Text::named("choice", <&str>::from(solver)),
            tone: Tone::Series(solver as u32),
            stroke: if solver == algorithm.solver { Stroke::Solid } else { Stroke::Dashed },
            points,
        }
    };
    let comparison = if algorithm.can_compare_solvers() { Some(algorithm.solver_comparison(cx)?) } else { None };
    let ends = comparison.iter().flat_map(|comparison| &comparison.final_states);
    let series = match &comparison {
        Some(_) => ends
            .clone()
            .map(|(solver, end)| {
                curve(*solver, if cx.hides_answer && *solver == algorithm.solver { &paused.state } else { end })
            })
            .collect(),
        None => vec![curve(algorithm.solver, &paused.state)],
    };
    let mut panel = Panel::default().with(Plot {
        x_label: text!("residual-x"),
        y_label: text!("residual-y"),
        log: [false, true],
        series,
        cursor: Some(sweeps(&paused.state)),
        include: vec![[0.0, 1.0], [1.0, goal]],
    });
    if comparison.is_none() {
        panel = panel.with(Exhibit::Note(text!("study-too-large", limit = number::count(MAX_COMPARED_PATCHES as u64))));
    }
    for (solver, end) in ends {
        // Only shooting can end part of the way through a sweep.
        let decimals = if *solver == Solver::Shooting { 1 } else { 0 };
        panel = panel.fact(<&str>::from(solver), number::fixed(sweeps(end), decimals));
    }
    Some(panel)
}
