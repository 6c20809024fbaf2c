//! The exercise on cube maps: the face that a direction meets, and the coordinates on it.

use crate::{
    base::{id, number, text},
    engine::timeline::Anchor,
    exhibit::Exhibit,
    scene::texture::CubeFace,
    teaching::{
        exercise::{
            Difficulty,
            blank::{BlankKind, TWO_DECIMALS, numbers},
            engine_run::EngineRun,
            rng::Rng,
            sheet_builder::{SheetBuilder, card},
            topics::vector_figures,
        },
        working::{
            Formula, LineId,
            formula::{abs, max, name, one_of},
        },
    },
};
use glam::{DVec2, DVec3, Vec3};

/// Draws a direction with one clearly largest component. In the easy exercise that component is positive, and divides
/// the others evenly.
pub fn cube_map_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let major = if difficulty.is_hard() { rng.integer(4, 9) } else { rng.pick(&[4, 5, 8, 10]) };
    let mut parts = [(); 3].map(|()| rng.sign() * rng.tenths(1, major - 1));
    parts[0] = f64::from(major) / if difficulty.is_hard() { -10.0 } else { 10.0 };
    rng.shuffle(&mut parts);
    let [s, t, p] = parts;
    format!(
        "image.size = [120, 120]
        environment.faces = ['builtin:sky+x', 'builtin:sky-x', 'builtin:sky+y', 'builtin:sky-y', 'builtin:sky+z', 'builtin:sky-z']
        light = []
        object = [{{ shape = 'sphere', ka = 0, kr = 0.9 }}]
        view = {{ panels = [['cube-direction', 'cube'], ['cube-table']], figure = {{ direction-s = {s:?}, direction-t = {t:?}, direction-p = {p:?} }} }}"
    )
}

/// Returns the component of the direction along a signed axis, such as −p.
fn along(direction: [LineId; 3], axis: Vec3) -> Formula {
    let component = direction[axis.abs().max_position()];
    if axis.element_sum() < 0.0 { -component } else { component.into() }
}

/// Works the lookup of a direction that meets the face with the index `met`. Returns the lines of the face and of m,
/// and for each coordinate on the face the lines of its component and of itself.
fn work_lookup(builder: &mut SheetBuilder, direction: &[f64], met: usize) -> ([LineId; 2], [[LineId; 2]; 2]) {
    let direction = [0, 1, 2].map(|axis: usize| {
        builder.given(["s", "t", "p"][axis], id!("working-cube-map.component"), number::short(direction[axis]))
    });
    let cases =
        CubeFace::ALL.map(|face| (along(direction, face.outward).equals(max(direction.map(abs))), name(face.name)));
    let chosen = builder.line(id!("column-cube-face"), id!("working-cube-map.face"), one_of(cases, met));
    let from_table = |entry: &dyn Fn(&CubeFace) -> Formula| {
        one_of(CubeFace::ALL.iter().map(|face| (chosen.equals(name(face.name)), entry(face))), met)
    };
    let major = from_table(&|face| abs(direction[face.outward.abs().max_position()]));
    let major = builder.line("m", id!("working-cube-map.major"), major);
    let coordinates =
        [(0, "s_c", id!("column-cube-across")), (1, "t_c", id!("column-cube-down"))].map(|(axis, symbol, heading)| {
            let minor = from_table(&|face| along(direction, face.axes[axis]));
            let minor = builder.line(symbol, text!("working-cube-map.minor", column = heading), minor);
            [minor, builder.line(heading, id!("working-cube-map.coordinate"), 0.5 * (minor / major + 1.0))]
        });
    ([chosen, major], coordinates)
}

pub fn cube_map(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let panel = run.standalone_panel("cube-table")?;
    let direction = numbers(panel.value("direction")?)?;
    builder.sheet.statement = text!(
        "exercise-cube-map.statement",
        direction = number::Tuple(direction.iter().copied().map(number::short).collect())
    );
    let faces = panel.exhibits.iter().find_map(Exhibit::table)?.select_columns(&[
        "cube-face",
        "cube-major",
        "cube-across",
        "cube-down",
    ]);
    let face = panel.value("face")?;
    let met = faces.rows.iter().position(|row| row.cells[0] == *face)?;
    let ([chosen, major], coordinates) = work_lookup(builder, &direction, met);
    let at = numbers(panel.value("at")?)?;
    let working = &mut builder.sheet.working;
    for line in [[chosen, major], coordinates[0], coordinates[1]].concat() {
        working.point_at(line, faces.rows[met].subject);
        working.highlight(line, [vector_figures::cube_face(&CubeFace::ALL[met])]);
    }
    for line in coordinates.concat() {
        working.highlight(line, vector_figures::point_on_face(&CubeFace::ALL[met], DVec2::from_slice(&at)));
    }
    builder.sheet.given = vec![card("cube-table", faces)];

    builder.begin_stage(text!("exercise-cube-map.face"), Anchor::default());
    let greatest = (0..3).max_by(|&a, &b| direction[a].total_cmp(&direction[b]))?;
    builder
        .ask_in_list(
            id!("column-cube-face"),
            face.clone(),
            BlankKind::Choice(CubeFace::ALL.map(|face| face.name.into()).into()),
        )
        .worked(chosen)
        .add_slip_at(chosen, CubeFace::ALL[2 * greatest].name, text!("slip-signed-major"));
    builder.ask_in_list("m", panel.value("major")?.clone(), TWO_DECIMALS).worked(major);
    builder.begin_stage(text!("exercise-cube-map.place"), Anchor::default());
    let labels = [id!("column-cube-across"), id!("column-cube-down")];
    for ((label, [minor, line]), at) in labels.into_iter().zip(coordinates).zip(at) {
        builder
            .ask_in_list(label, number::in_full(at).into(), TWO_DECIMALS)
            .worked(line)
            .add_slip_at(minor, number::in_full(1.0 - at), text!("slip-axis-sign"))
            .add_slip_at(line, number::in_full(2.0 * at - 1.0), text!("slip-not-remapped"));
    }
    builder.set_figure(&card("cube-direction", vector_figures::cube(DVec3::from_slice(&direction))));
    builder.set_list_as_work_panel();
    Some(())
}
