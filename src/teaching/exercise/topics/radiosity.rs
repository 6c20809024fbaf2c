//! A closed room of four or five patches: its form factors, two sweeps, and three shots.

use super::visibility::{ask_cell, cell_text};
use crate::{
    base::{Pixel, Text, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Column, Edit, Legend, Row, Table, columns, row},
    scene::render_options::Solver,
    teaching::exercise::{
        blank::BlankKind,
        engine_run::EngineRun,
        rng::Rng,
        sheet_builder::{SheetBuilder, card, number_of, on_line, static_canvas},
    },
};
use glam::DVec3;

/// What is lost to form factors with three digits, and to two decimals along the way.
const NEAR: BlankKind = BlankKind::Near(0.04);

/// The walls of a box's corner cut off or, if hard, of half a box. There are few shapes, so a class shares their factors.
fn walls(dice: &mut Rng, is_hard: bool) -> Vec<Vec<DVec3>> {
    let corners =
        [[2.0, 2.0, 1.0], [2.0, 1.0, 3.0], [2.0, 3.0, 4.0], [1.0, 2.0, 4.0], [4.0, 2.0, 2.0], [3.0, 4.0, 4.0]];
    let halves = [[3.0, 4.0, 2.0], [3.0, 4.0, 3.0], [4.0, 3.0, 4.0], [4.0, 3.0, 5.0]];
    let size = DVec3::from(if is_hard { dice.pick(&halves) } else { dice.pick(&corners) });
    let (o, [x, y, z]) = (DVec3::ZERO, DVec3::AXES.map(|axis| axis * size));
    match is_hard {
        true => vec![
            vec![o, x, y],
            vec![z, y + z, x + z],
            vec![o, y, y + z, z],
            vec![o, z, x + z, x],
            vec![x, x + z, y + z, y],
        ],
        false => vec![vec![o, x, y], vec![o, y, z], vec![o, z, x], vec![x, z, y]],
    }
}

fn room_setup(solver: &str, dice: &mut Rng, is_hard: bool) -> String {
    let walls = walls(dice, is_hard);
    let mut emissions = vec![0; walls.len()];
    emissions[0] = dice.integer(6, 12);
    emissions[1] = if is_hard { dice.integer(2, 5) } else { 0 };
    dice.shuffle(&mut emissions);
    let wall = |(corners, emit): (&Vec<DVec3>, i32)| {
        let corners = Vec::from_iter(corners.iter().map(|corner| corner.to_array()));
        format!("{{ polygon = {corners:?}, color = 1, kd = {}, emit = {emit} }}, ", dice.tenths(2, 8))
    };
    let objects: String = walls.iter().zip(emissions).map(wall).collect();
    format!(
        "image.size = [240, 180]
        camera = {{ eye = [9, 6, 8], target = [1, 1, 1.2], fov = 28 }}
        render = {{ algorithm = 'radiosity', solver = '{solver}', patches = 1, cull = true, smooth = false, exposure = 0.12 }}
        object = [{objects}]
        view = {{ by = 'patch', panels = [['picture', 'matrix'], ['code', 'patches']] }}"
    )
}

pub fn gathering_setup(dice: &mut Rng, is_hard: bool) -> String {
    room_setup(if is_hard { "gauss-seidel" } else { "jacobi" }, dice, is_hard)
}

pub fn shooting_setup(dice: &mut Rng, is_hard: bool) -> String {
    room_setup("shooting", dice, is_hard)
}

/// The whole matrix, without its column of sums.
fn matrix(run: &mut EngineRun) -> Option<Canvas> {
    let mut canvas = static_canvas(&run.panel("matrix", &Anchor::default())?)?;
    canvas.bounds[1].x -= 1.0;
    Some(Canvas { marks: Vec::new(), legend: Legend::None, ..canvas })
}

fn factor(matrix: &Canvas, i: usize, j: usize) -> Option<f64> {
    number::parse(&cell_text(matrix, Pixel::new(j as u32, i as u32))?)
}

/// One column of the table of patches, at a step.
fn column(run: &mut EngineRun, id: &str, at: &Anchor) -> Option<Vec<f64>> {
    run.table("patches", at)?.select_columns(&[id]).rows.iter().map(|row| number_of(row.cells.first()?)).collect()
}

fn patch(i: usize) -> Text {
    text!("practice-patch", i = i)
}

fn on_item(line: &str, item: usize) -> Anchor {
    Anchor { item: Some(item as u32), ..on_line(line) }
}

pub fn form_factors(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const NEAR: BlankKind = BlankKind::Near(0.011);
    script.sheet.statement = text!("exercise-form-factors.statement");
    let (whole, areas) = (matrix(run)?, column(run, "area", &on_line("emit"))?);
    let (mut canvas, mut order) = (whole.clone(), Vec::from_iter(0..areas.len()));
    script.rng.shuffle(&mut order);
    let last = order[order.len() - 1];
    // Each row takes from the rows before it by reciprocity, and its sum gives the one factor that is then left.
    for (done, &i) in order.iter().enumerate() {
        script.begin_stage(text!("exercise-form-factors.row", i = i), on_item("patch", i));
        let mut earlier = order[..done].to_vec();
        earlier.sort_unstable();
        for j in earlier.into_iter().chain((i != last).then_some(last)) {
            let (labels, back) = ([format!("i = {i}"), format!("j = {j}")].map(Text::from), factor(&whole, j, i)?);
            ask_cell(script, &mut canvas, Pixel::new(j as u32, i as u32), labels, NEAR)?
                .add_slip(number::in_full(back), text!("slip-symmetric"))
                .add_slip(number::in_full(back * areas[i] / areas[j]), text!("slip-areas"));
        }
    }
    script.sheet.given =
        vec![card("patches", run.table("patches", &on_line("emit"))?.select_columns(&["patch", "area"]))];
    script.sheet.on_paper = vec![card("matrix", canvas.clone())];
    script.sheet.min_columns = (0..areas.len()).map(|j| format!("j = {j}").into()).collect();
    script.set_work_panel(text!("panel-matrix"), vec![canvas.into()]);
    Some(())
}

/// Gives the patches and the matrix, and begins a table with a row for each patch.
fn begin_patch_table(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<Table> {
    let patches = run.table("patches", &on_line("emit"))?.select_columns(&["patch", "area", "rho", "emission"]);
    let table = Table::new(columns!["patch"], (0..patches.rows.len()).map(|i| row![i]));
    script.sheet.given = vec![card("matrix", matrix(run)?), card("patches", patches)];
    Some(table)
}

/// Adds a column of blanks to the table, and gives the number of the first.
fn ask_column(script: &mut SheetBuilder, table: &mut Table, heading: Text, values: &[f64]) -> usize {
    let first = script.sheet.blanks.len();
    for (i, (row, &value)) in table.rows.iter_mut().zip(values).enumerate() {
        let mut cell = Value::from(number::in_full(value));
        script.ask(&mut cell, patch(i), heading.clone(), NEAR);
        row.cells.push(cell);
    }
    table.columns.push(Column::new(table.columns.len().to_string(), heading));
    first
}

pub fn gathering(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let solver = run.scene.options.solver;
    script.sheet.statement = text!("exercise-gathering.statement", solver = <&str>::from(solver));
    let mut table = begin_patch_table(script, run)?;
    let (count, rho, emission) =
        (table.rows.len(), column(run, "rho", &on_line("emit"))?, column(run, "emission", &on_line("emit"))?);
    for sweep in 1..=2 {
        script.begin_stage(text!("exercise-gathering.sweep", sweep = sweep), on_item("repeat", (sweep - 1) * count));
        let after = column(run, "radiosity", &on_item("sweep", sweep * count - 1))?;
        let first = ask_column(script, &mut table, text!("column-after-sweep", sweep = sweep), &after);
        for (i, blank) in script.sheet.blanks[first..].iter_mut().enumerate() {
            let reflected = after[i] - emission[i];
            blank.add_slip(number::in_full(emission[i] + reflected / rho[i]), text!("slip-no-rho"));
            blank.add_slip(number::in_full(reflected), text!("slip-no-emission"));
        }
    }
    script.set_work_panel(text!("panel-patches"), vec![table.into()]);
    match solver {
        Solver::Jacobi => script.add_slip(text!("slip-newest"), [Edit::set("render.solver", "gauss-seidel")]),
        _ => script.add_slip(text!("slip-oldest"), [Edit::set("render.solver", "jacobi")]),
    }
    Some(())
}

/// The patches in order of some measure, the greatest first.
fn ranked(measure: impl Iterator<Item = f64>) -> Vec<(usize, f64)> {
    let mut ranked: Vec<(usize, f64)> = measure.enumerate().collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}

pub fn shooting(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    script.sheet.statement = text!("exercise-shooting.statement");
    let (mut table, areas) = (begin_patch_table(script, run)?, column(run, "area", &on_line("emit"))?);
    let mut shooters = Row { cells: vec![id!("exercise-shooting.shooter").into()], ..Row::default() };
    for shot in 0..3 {
        let (before, after) =
            (column(run, "unshot", &on_item("pick", shot))?, column(run, "unshot", &on_item("spent", shot))?);
        let powers = ranked(before.iter().zip(&areas).map(|(light, area)| light * area));
        script.is_suitable &= powers[0].1 > 1.08 * powers[1].1;
        let (heading, mut shooter) =
            (text!("column-after-shot", shot = shot + 1), run.value(&on_item("pick", shot), "i")?);
        let i = number_of(&shooter)? as usize;

        script.begin_stage(text!("exercise-shooting.pick", shot = shot + 1), on_item("repeat", shot));
        script
            .ask(&mut shooter, id!("exercise-shooting.shooter"), heading.clone(), BlankKind::Near(0.0))
            .add_slip(ranked(before.iter().copied())[0].0, text!("slip-brightest"));
        shooters.cells.push(shooter);
        script.begin_stage(text!("exercise-shooting.shoot", i = i), on_item("pick", shot));
        let first = ask_column(script, &mut table, heading, &after);
        for (j, blank) in script.sheet.blanks[first..].iter_mut().enumerate() {
            let gain = after[j] - before[j];
            if j == i {
                blank.add_slip(number::in_full(before[j]), text!("slip-not-spent"));
            } else {
                blank.add_slip(number::in_full(before[j] + gain * areas[j] / areas[i]), text!("slip-wrong-factor"));
                blank.add_slip(number::in_full(gain), text!("slip-not-added"));
            }
        }
    }
    script.begin_stage(text!("exercise-shooting.total"), on_item("repeat", 0));
    ask_column(script, &mut table, text!("column-radiosity"), &column(run, "radiosity", &on_item("spent", 2))?);
    shooters.cells.push(Value::Blank);
    table.rows.insert(0, shooters);
    script.set_work_panel(text!("panel-patches"), vec![table.into()]);
    Some(())
}
