//! Radiosity exercises in a closed room of four or five patches: its form factors, two sweeps of gathering, and three
//! shots.

mod room;

use super::blanks_and_graph_paper::{ask_canvas_cell, cell_text};
use crate::{
    base::{Text, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Cells, Column, Edit, Legend, Row, Table, columns, row},
    scene::render_options::Solver,
    teaching::{
        exercise::{
            Difficulty,
            blank::{BlankKind, EXACT, TWO_DECIMALS},
            engine_run::EngineRun,
            rng::Rng,
            sheet_builder::{SheetBuilder, card, number_of, on_line, static_canvas},
        },
        working::{LineId, Precision},
    },
};
use glam::{DVec2, DVec3};
use room::{Room, Shot, cell, total_radiosity};

/// The hemicube only estimates the form factors, so a student who uses the exact ones must be right too.
const RADIOSITY: BlankKind = BlankKind::Number(Precision::Estimated(0.04));

/// Draws the walls of a tetrahedron cut from the corner of a box or, in a hard exercise, of half a box. There are only
/// a few shapes, so their form factors are computed once for a whole class.
fn walls(rng: &mut Rng, difficulty: Difficulty) -> Vec<Vec<DVec3>> {
    let tetrahedra =
        [[2.0, 2.0, 1.0], [2.0, 1.0, 3.0], [2.0, 3.0, 4.0], [1.0, 2.0, 4.0], [4.0, 2.0, 2.0], [3.0, 4.0, 4.0]];
    let halves = [[3.0, 4.0, 2.0], [3.0, 4.0, 3.0], [4.0, 3.0, 4.0], [4.0, 3.0, 5.0]];
    let size = DVec3::from(if difficulty.is_hard() { rng.pick(&halves) } else { rng.pick(&tetrahedra) });
    let o = DVec3::ZERO;
    let [x, y, z] = DVec3::AXES.map(|axis| axis * size);
    if difficulty.is_hard() {
        vec![vec![o, x, y], vec![z, y + z, x + z], vec![o, y, y + z, z], vec![o, z, x + z, x], vec![x, x + z, y + z, y]]
    } else {
        vec![vec![o, x, y], vec![o, y, z], vec![o, z, x], vec![x, z, y]]
    }
}
fn room_setup(solver: &str, rng: &mut Rng, difficulty: Difficulty) -> String {
    let walls = walls(rng, difficulty);
    let mut emissions = vec![0; walls.len()];
    emissions[0] = rng.integer(6, 12);
    emissions[1] = if difficulty.is_hard() { rng.integer(2, 5) } else { 0 };
    rng.shuffle(&mut emissions);
    let wall = |(vertices, emit): (&Vec<DVec3>, i32)| {
        let vertices = Vec::from_iter(vertices.iter().map(|vertex| vertex.to_array()));
        format!("{{ polygon = {vertices:?}, color = 1, kd = {}, emit = {emit} }}, ", rng.tenths(2, 8))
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

pub fn gathering_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    room_setup(if difficulty.is_hard() { "gauss-seidel" } else { "jacobi" }, rng, difficulty)
}

pub fn shooting_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    room_setup("shooting", rng, difficulty)
}

/// Returns the matrix of form factors, without its column of sums. Its cells have no colours, which could be taken for marks.
fn matrix(run: &mut EngineRun) -> Option<Canvas> {
    let mut canvas = static_canvas(&run.panel("matrix", &Anchor::default())?)?;
    canvas.bounds[1] = canvas.cells.as_ref()?.size.as_dvec2() - DVec2::X;
    canvas.cells = canvas.cells.map(|cells| Cells { paint: Cells::new(cells.size, |_| None).paint, ..cells });
    let caption = Some(text!("matrix-axes"));
    Some(Canvas { caption, marks: Vec::new(), legend: Legend::None, is_graph_paper: true, ..canvas })
}

fn factor(matrix: &Canvas, i: usize, j: usize) -> Option<f64> {
    number::parse(&cell_text(matrix, cell(i, j))?)
}

/// Returns one column of the table of patches at a step.
fn column(run: &mut EngineRun, id: &str, at: &Anchor) -> Option<Vec<f64>> {
    run.table("patches", at)?.select_columns(&[id]).rows.iter().map(|row| number_of(row.cells.first()?)).collect()
}

fn patch(i: usize) -> Text {
    text!("practice-patch", i = i)
}

fn on_item(line: &str, item: usize) -> Anchor {
    Anchor { item: Some(item as u32), ..on_line(line) }
}

pub fn form_factors(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    builder.sheet.statement = text!("exercise-form-factors.statement");
    let whole = matrix(run)?;
    let areas = column(run, "area", &on_line("emit"))?;
    let mut canvas = whole.clone();
    let mut order = Vec::from_iter(0..areas.len());
    builder.rng.shuffle(&mut order);
    let last = order[order.len() - 1];
    let place = |patch: usize| order.iter().position(|&other| other == patch);
    let mut room = Room::geometry(builder, run, |i, j| place(i) < place(j) && j != last)?;
    // Each row gets some factors from the earlier rows by reciprocity. The row sums to 1, which gives the last factor.
    for (done, &i) in order.iter().enumerate() {
        let laws = match done {
            0 => "sum",
            _ if i == last => "reciprocity",
            _ => "both",
        };
        builder.begin_stage(text!("exercise-form-factors.row", i = i, laws = laws), on_item("patch", i));
        let mut earlier = order[..done].to_vec();
        earlier.sort_unstable();
        for j in earlier.into_iter().chain((i != last).then_some(last)) {
            let labels = [format!("i = {i}"), format!("j = {j}")].map(Text::from);
            let reverse_factor = factor(&whole, j, i)?;
            let line = if j == last { room.work_row_sum(builder, i, j) } else { room.work_reciprocity(builder, i, j) };
            let blank = ask_canvas_cell(builder, &mut canvas, cell(i, j), labels, TWO_DECIMALS)?.worked(line);
            blank.named(text!("label-form-factor", i = i, j = j));
            // Between patches of equal area, neither of these is a slip.
            if (areas[i] - areas[j]).abs() > 1e-6 {
                blank.add_slip_at(line, number::in_full(reverse_factor), text!("slip-symmetric")).add_slip_at(
                    line,
                    number::in_full(reverse_factor * areas[i] / areas[j]),
                    text!("slip-areas"),
                );
            }
        }
    }
    builder.sheet.given =
        vec![card("patches", run.table("patches", &on_line("emit"))?.select_columns(&["patch", "area"]))];
    builder.sheet.on_paper = vec![card("matrix", canvas.clone())];
    builder.sheet.min_columns = (0..areas.len()).map(|j| format!("j = {j}").into()).collect();
    builder.set_work_panel(text!("panel-matrix"), vec![canvas.into()]);
    Some(())
}

/// Shows the patches and the matrix as given, and returns a table with a row for each patch.
fn begin_patch_table(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<Table> {
    let patches = run.table("patches", &on_line("emit"))?.select_columns(&["patch", "area", "rho", "emission"]);
    let rows = patches.rows.iter().enumerate().map(|(i, patch)| Row { subject: patch.subject, ..row![i] });
    let table = Table::new(columns!["patch"], rows);
    builder.sheet.given = vec![card("matrix", matrix(run)?), card("patches", patches)];
    Some(table)
}

/// Adds a column of blanks to the table, and returns the index of the first blank. `name` names a patch's blank.
fn ask_column(
    builder: &mut SheetBuilder,
    table: &mut Table,
    heading: Text,
    name: impl Fn(usize) -> Text,
    values: &[f64],
    lines: &[LineId],
) -> usize {
    let first = builder.sheet.blanks.len();
    for (i, (row, &value)) in table.rows.iter_mut().zip(values).enumerate() {
        let mut value = Value::from(number::in_full(value));
        builder.ask(&mut value, patch(i), heading.clone(), RADIOSITY).worked(lines[i]).named(name(i));
        row.cells.push(value);
    }
    table.columns.push(Column::new(table.columns.len().to_string(), heading));
    first
}

pub fn gathering(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let solver = run.scene.options.solver;
    builder.sheet.statement = text!("exercise-gathering.statement", solver = <&str>::from(solver));
    let mut table = begin_patch_table(builder, run)?;
    let count = table.rows.len();
    let rho = column(run, "rho", &on_line("emit"))?;
    let emission = column(run, "emission", &on_line("emit"))?;
    let room = Room::new(builder, run)?;
    let mut radiosities = room.work_start(builder, "B");
    let factors = matrix(run)?;
    let mut transposed = emission.clone();
    for sweep in 1..=2 {
        let before = transposed.clone();
        for i in 0..count {
            let read = if solver == Solver::Jacobi { &before } else { &transposed };
            let arriving: Option<f64> = (0..count).map(|j| Some(factor(&factors, j, i)? * read[j])).sum();
            transposed[i] = emission[i] + rho[i] * arriving?;
        }
        builder.begin_stage(text!("exercise-gathering.sweep", sweep = sweep), on_item("repeat", (sweep - 1) * count));
        let after = column(run, "radiosity", &on_item("sweep", sweep * count - 1))?;
        radiosities = room.work_sweep(builder, solver, sweep, &radiosities);
        let name = |i| text!("label-after-sweep", i = i, sweep = sweep);
        let first =
            ask_column(builder, &mut table, text!("column-after-sweep", sweep = sweep), name, &after, &radiosities);
        for i in 0..count {
            let arriving = *builder.sheet.lines_for(first + i).first()?;
            let blank = &mut builder.sheet.blanks[first + i];
            blank.add_slip_at(arriving, number::in_full(transposed[i]), text!("slip-transposed"));
            let reflected = after[i] - emission[i];
            blank.add_slip_at(radiosities[i], number::in_full(emission[i] + reflected / rho[i]), text!("slip-no-rho"));
            blank.add_slip_at(radiosities[i], number::in_full(reflected), text!("slip-no-emission"));
        }
    }
    builder.set_work_panel(text!("panel-patches"), vec![table.into()]);
    match solver {
        Solver::Jacobi => builder.add_slip(text!("slip-newest"), [Edit::set("render.solver", "gauss-seidel")]),
        _ => builder.add_slip(text!("slip-oldest"), [Edit::set("render.solver", "jacobi")]),
    }
    Some(())
}

/// Sorts the patches by some measure, the greatest first.
fn ranked(measure: impl Iterator<Item = f64>) -> Vec<(usize, f64)> {
    let mut ranked: Vec<(usize, f64)> = measure.enumerate().collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}

pub fn shooting(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    builder.sheet.statement = text!("exercise-shooting.statement");
    let mut table = begin_patch_table(builder, run)?;
    let areas = column(run, "area", &on_line("emit"))?;
    let mut shooters = Table::new(vec![Column::new("shot", "")], [row![id!("exercise-shooting.shooter")]]);
    let room = Room::new(builder, run)?;
    let mut unshot = room.work_start(builder, "ΔB");
    let mut shots = Vec::new();
    for shot in 0..3 {
        let before = column(run, "unshot", &on_item("pick", shot))?;
        let after = column(run, "unshot", &on_item("spent", shot))?;
        let powers = ranked(before.iter().zip(&areas).map(|(light, area)| light * area));
        builder.is_suitable &= powers[0].1 > 1.08 * powers[1].1;
        let heading = text!("column-after-shot", shot = shot + 1);
        let mut shooter = run.value(&on_item("pick", shot), "i")?;
        let i = number_of(&shooter)? as usize;

        builder.begin_stage(text!("exercise-shooting.pick", shot = shot + 1), on_item("repeat", shot));
        let picked = room.work_pick(builder, &unshot, i);
        builder
            .ask(&mut shooter, id!("exercise-shooting.shooter"), heading.clone(), EXACT)
            .worked(picked)
            .named(text!("label-shooter", shot = shot + 1))
            .add_slip_at(picked, ranked(before.iter().copied())[0].0, text!("slip-brightest"));
        shooters.columns.push(Column::new(format!("shot-{shot}"), text!("exercise-shooting.shot", shot = shot + 1)));
        shooters.rows[0].cells.push(shooter);
        builder.begin_stage(text!("exercise-shooting.shoot", i = i), on_item("pick", shot));
        shots.push(Shot { shooter: i, picked, before: unshot });
        unshot = room.work_shot(builder, shot + 1, &shots[shot]);
        let name = |j| text!("label-after-shot", i = j, shot = shot + 1);
        let first = ask_column(builder, &mut table, heading, name, &after, &unshot);
        for (j, blank) in builder.sheet.blanks[first..].iter_mut().enumerate() {
            let gain = after[j] - before[j];
            if j == i {
                blank.add_slip_at(unshot[j], number::in_full(before[j]), text!("slip-not-spent"));
            } else {
                blank.add_slip_at(
                    unshot[j],
                    number::in_full(before[j] + gain * areas[j] / areas[i]),
                    text!("slip-wrong-factor"),
                );
                blank.add_slip_at(unshot[j], number::in_full(gain), text!("slip-not-added"));
            }
        }
    }
    builder.begin_stage(text!("exercise-shooting.total"), on_item("repeat", 0));
    let mut radiosities = Vec::new();
    for (j, left) in unshot.into_iter().enumerate() {
        let line = builder.line(format!("B_{j}"), id!("working-radiosity.total"), total_radiosity(&shots, j, left));
        room.highlight(builder, line, [], &[j]);
        radiosities.push(line);
    }
    let totals = column(run, "radiosity", &on_item("spent", 2))?;
    ask_column(
        builder,
        &mut table,
        text!("column-radiosity"),
        |i| text!("label-radiosity", i = i),
        &totals,
        &radiosities,
    );
    builder.set_work_panel(text!("panel-patches"), vec![shooters.into(), table.into()]);
    Some(())
}
