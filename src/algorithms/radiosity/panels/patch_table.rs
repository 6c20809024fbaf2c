//! A table of the patches, with what the solver knows about each.

use super::{format_radiosity, subject};
use crate::{
    algorithms::radiosity::{Radiosity, mesh::PatchIx},
    base::number,
    exhibit::{Panel, PanelContext, Row, RowStatus, Table, columns, row},
    scene::render_options::Solver,
};

/// With more patches than this, the table lists those round the one in focus.
const MAX_ROWS: usize = 200;

pub fn table(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<Radiosity>()?;
    let algorithm = &paused.algorithm;
    let state = &paused.state;
    let focus = paused.focused_patch(cx);
    let is_shooting = algorithm.solver == Solver::Shooting;
    let line = |patch: PatchIx| {
        let i = patch.index();
        let lighting = &algorithm.lighting;
        let area = number::short(algorithm.mesh()[patch].area);
        let mut line = row![
            patch.0,
            area,
            number::rgb(lighting.reflectance[i], 2),
            format_radiosity(lighting.emission[i]),
            format_radiosity(state.radiosity[i])
        ];
        if is_shooting {
            line.cells.push(state.unshot.get(i).copied().map(format_radiosity).into());
        }
        let status = if focus == Some(patch) { RowStatus::Current } else { RowStatus::Plain };
        Row { status, subject: Some(subject(patch)), ..line }
    };
    let mut columns = columns!["patch", "area", "rho", "emission", "radiosity"];
    if is_shooting {
        columns.extend(columns!["unshot"]);
    }
    let first = focus.map_or(0, |patch| patch.index() / MAX_ROWS * MAX_ROWS);
    Some(Panel::default().with(Table::new(columns, algorithm.mesh().indices().skip(first).take(MAX_ROWS).map(line))))
}
