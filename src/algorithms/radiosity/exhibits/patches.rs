//! The patches as a table of what the solver knows of each.

use super::{light, subject};
use crate::{
    algorithms::radiosity::{Radiosity, mesh::PatchIx},
    base::number,
    exhibit::{Panel, PanelContext, Row, Standing, Table, columns, row},
    scene::options::Solver,
};

/// With more patches than this, it lists those round the one in focus.
const LISTED: usize = 200;

pub fn table(cx: &PanelContext) -> Option<Panel> {
    let moment = cx.moment::<Radiosity>()?;
    let (algorithm, state, focus) = (&moment.algorithm, &moment.state, moment.focus(cx));
    let is_shooting = algorithm.solver == Solver::Shooting;
    let line = |patch: PatchIx| {
        let (i, surfaces) = (patch.index(), &algorithm.surfaces);
        let area = number::short(algorithm.mesh()[patch].area);
        let mut line = row![
            patch.0,
            area,
            number::rgb(surfaces.reflectance[i], 2),
            light(surfaces.emission[i]),
            light(state.radiosity[i])
        ];
        line.cells.extend(is_shooting.then(|| state.unshot.get(i).copied().map(light).into()));
        let standing = if focus == Some(patch) { Standing::Current } else { Standing::Plain };
        Row { standing, subject: Some(subject(patch)), ..line }
    };
    let mut columns = columns!["patch", "area", "rho", "emission", "radiosity"];
    columns.extend(columns!["unshot"].into_iter().filter(|_| is_shooting));
    let first = focus.map_or(0, |patch| patch.index() / LISTED * LISTED);
    Some(Panel::default().with(Table::new(columns, algorithm.mesh().indices().skip(first).take(LISTED).map(line))))
}
