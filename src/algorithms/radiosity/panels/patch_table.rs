//! The patches as a table of what the solver knows of each.

use super::{format_radiosity, subject};
use crate::{
    algorithms::radiosity::{Radiosity, mesh::PatchIx},
    base::number,
    exhibit::{Panel, PanelContext, Row, RowStatus, Table, columns, row},
    scene::render_options::Solver,
};

/// With more patches than this, it lists those round the one in focus.
const MAX_ROWS: usize = 200;

pub fn table(cx: &PanelContext) -> Option<Panel> {
    let moment = cx.paused::<Radiosity>()?;
    let (algorithm, state, focus) = (&moment.algorithm, &moment.state, moment.focus(cx));
    let is_shooting = algorithm.solver == Solver::Shooting;
    let line = |patch: PatchIx| {
        let (i, surfaces) = (patch.index(), &algorithm.lighting);
        let area = number::short(algorithm.mesh()[patch].area);
        let mut line = row![
            patch.0,
            area,
            number::rgb(surfaces.reflectance[i], 2),
            format_radiosity(surfaces.emission[i]),
            format_radiosity(state.radiosity[i])
        ];
        line.cells.extend(is_shooting.then(|| state.unshot.get(i).copied().map(format_radiosity).into()));
        let status = if focus == Some(patch) { RowStatus::Current } else { RowStatus::Plain };
        Row { status, subject: Some(subject(patch)), ..line }
    };
    let mut columns = columns!["patch", "area", "rho", "emission", "radiosity"];
    columns.extend(columns!["unshot"].into_iter().filter(|_| is_shooting));
    let first = focus.map_or(0, |patch| patch.index() / MAX_ROWS * MAX_ROWS);
    Some(Panel::default().with(Table::new(columns, algorithm.mesh().indices().skip(first).take(MAX_ROWS).map(line))))
}
