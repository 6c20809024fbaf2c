//! Bresenham's line, Liang and Barsky's clipping, a stack of transforms, and de Casteljau's construction.

use crate::{
    base::{Mistake, Value, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Edit, RowStatus, Table},
    teaching::exercise::{
        blank::BlankKind,
        engine_run::EngineRun,
        rng::Rng,
        sheet_builder::{SheetBuilder, card, number_of, on_line, static_canvas},
    },
};
use glam::DVec2;

const HUNDREDTH: BlankKind = BlankKind::Near(0.011);

fn format_point(at: DVec2) -> number::Tuple {
    number::Tuple(at.to_array().map(number::in_full).into())
}

fn format_points(script: &SheetBuilder) -> String {
    Vec::from_iter(
        script.sheet.setup.drawing.points.iter().map(|&at| format_point(at).to_string().replace(' ', "\u{a0}")),
    )
    .join(", ")
}

/// Makes blanks of what some columns of some rows hold.
pub fn ask_cells(script: &mut SheetBuilder, table: &mut Table, rows: std::ops::Range<usize>, columns: &[usize]) {
    for row in &mut table.rows {
        (row.status, row.action, row.changed) = (RowStatus::Plain, None, Vec::new());
    }
    for (row, &column) in rows.flat_map(|row| columns.iter().map(move |column| (row, column))) {
        let (name, cells) = (table.rows[row].cells[0].clone(), &mut table.rows[row].cells);
        if cells[column].is_known() {
            let name = text!("practice-row", heading = table.columns[0].heading.clone(), name = name);
            script.ask(&mut cells[column], name, table.columns[column].heading.clone(), HUNDREDTH);
        }
    }
}

/// Gives the stages a panel's table to fill, beside the figure at its first step.
fn finish(script: &mut SheetBuilder, run: &mut EngineRun, id: &str, table: Table) -> Option<()> {
    let figure =
        card("picture", Canvas { is_graph_paper: true, ..static_canvas(&run.panel("picture", &Anchor::start())?)? });
    script.set_figure(&figure);
    script.sheet.on_paper = vec![figure];
    script.set_work_panel(crate::base::Text::named("panel", id), vec![table.into()]);
    Some(())
}

/// An easy line rises gently to the right. A hard one is steep, and runs any way.
pub fn bresenham_setup(dice: &mut Rng, is_hard: bool) -> String {
    let long = dice.integer(5, 8);
    let short = dice.integer(1, long - 1);
    let [dx, dy] = if is_hard { [short, long] } else { [long, short] };
    let [x, y] = [dx, dy].map(|length| dice.integer(0, 9 - length));
    let mut ends = [[x, y], [x + dx, y + dy]];
    if is_hard {
        ends.swap(0, dice.pick(&[0, 1]));
        let across = [ends[0][0], ends[1][0]];
        [ends[0][0], ends[1][0]] = dice.pick(&[across, [across[1], across[0]]]);
    }
    format!("image.size = [10, 10]\nrender.algorithm = 'lines'\ndrawing.points = {ends:?}")
}

pub fn bresenham(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    script.sheet.statement = text!("exercise-bresenham.statement", points = format_points(script));
    let mut table = run.table("decisions", &Anchor::default())?;
    let [from, to] = [0, 1].map(|end| script.sheet.setup.drawing.points[end]);
    let (size, count) = ((to - from).abs(), table.rows.len());
    script.begin_stage(text!("exercise-bresenham.begin"), on_line("begin"));
    ask_cells(script, &mut table, 0..1, &[3]);
    script
        .sheet
        .blanks
        .last_mut()?
        .add_slip(number::in_full(size.min_element() - size.max_element()), text!("slip-not-doubled"));
    script.begin_stage(text!("exercise-bresenham.walk"), on_line("test"));
    ask_cells(script, &mut table, 1..count, &[if size.y > size.x { 1 } else { 2 }, 3]);
    finish(script, run, "decisions", table)
}

pub fn clipping_setup(dice: &mut Rng, is_hard: bool) -> String {
    let (from, sizes) = ([dice.integer(-4, 1), dice.integer(-3, 1)], if is_hard { [6, 8, 9] } else { [5, 8, 10] });
    let mut ends = [from, [from[0] + dice.pick(&sizes), from[1] + dice.pick(&[4, 5, 8])]];
    ends.swap(0, usize::from(is_hard));
    let window = [[0, 0], [dice.integer(3, 6), dice.integer(3, 4)]];
    format!(
        "render = {{ algorithm = 'clipping', clipper = 'liang-barsky' }}\ndrawing = {{ points = {ends:?}, window = {window:?} }}"
    )
}

pub fn clipping(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let corner = format_point(script.sheet.setup.drawing.window[1]);
    script.sheet.statement = text!("exercise-clipping.statement", points = format_points(script), corner = corner);
    let [t0, t1] = ["t0", "t1"].map(|name| run.value(&on_line("accept"), name).as_ref().and_then(number_of));
    script.is_suitable = t0? > 0.0 && t0? + 0.1 < t1? && t1? < 1.0;
    let mut table = run.table("cuts", &Anchor::default())?.select_columns(&["side", "p", "q", "q-over-p"]);
    script.begin_stage(text!("exercise-clipping.rates"), on_line("begin"));
    ask_cells(script, &mut table, 0..4, &[1, 2]);
    for blank in &mut script.sheet.blanks {
        blank.add_slip(number::in_full(-number_of(&blank.key)?), text!("slip-side-sign"));
    }
    script.begin_stage(text!("exercise-clipping.quotients"), on_line("side"));
    ask_cells(script, &mut table, 0..4, &[3]);
    script.begin_stage(text!("exercise-clipping.ends"), on_line("side"));
    for (label, name) in [("t0", "t0"), ("t1", "t1"), ("P(t0)", "from"), ("P(t1)", "to")] {
        script.ask_in_list(label, run.value(&on_line("accept"), name)?, BlankKind::Near(0.031));
    }
    let list = script.take_list();
    script.set_work_panel(text!("panel-cuts"), vec![table.clone().into(), list.into()]);
    finish(script, run, "cuts", table)
}

pub fn transforms_setup(dice: &mut Rng, is_hard: bool) -> String {
    let (x, y) = (dice.integer(1, 3), dice.integer(0, 3));
    let mut stack = vec![
        format!("{{ rotate = {} }}", dice.pick(&[90, -90])),
        format!("{{ translate = [{}, {}] }}", dice.pick(&[-3, -2, 2, 3, 4]), dice.integer(-2, 2)),
        format!("{{ scale = {:?} }}", dice.pick(&[[2, 1], [1, 2], [-1, 1], [2, 2]])),
    ];
    stack.extend(is_hard.then(|| format!("{{ shear = {} }}", dice.pick(&[-1, 1, 2]))));
    dice.shuffle(&mut stack);
    let points = [[x, y], [x + 2, y], [x, y + 1]];
    format!(
        "render.algorithm = 'transforms'\nview.figure.edit-stack = false\ndrawing = {{ points = {points:?}, stack = [{}] }}",
        stack.join(", ")
    )
}

pub fn transforms(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let drawing = script.sheet.setup.drawing.clone();
    script.sheet.statement = text!("exercise-transforms.statement", point = format_point(drawing.points[0]));
    let mut table = run.table("stack", &Anchor::default())?;
    script.begin_stage(text!("exercise-transforms.follow"), on_line("identity"));
    for (number, row) in (1_u32..).zip(&mut table.rows) {
        row.action = None;
        script.ask(&mut row.cells[1], format!("T{number}"), text!("column-corner-after"), HUNDREDTH);
    }
    let turn = drawing.stack.iter().enumerate().find_map(|(i, transform)| match transform {
        crate::scene::drawing_2d::Transform::Rotate(degrees) => {
            Some(Edit::set(format!("drawing.stack.{i}.rotate"), -degrees))
        }
        _ => None,
    });
    script.add_slip(text!("slip-clockwise"), Vec::from_iter(turn));
    script.sheet.given = vec![card("stack", table.select_columns(&["transform"]))];
    finish(script, run, "stack", table)
}

pub fn casteljau_setup(dice: &mut Rng, is_hard: bool) -> String {
    let (count, unit) = if is_hard { (4, 4) } else { (3, 2) };
    let points =
        Vec::from_iter((0..count).map(|i| {
            [unit * (2 * i + dice.integer(0, 1)), unit * (dice.integer(0, 2) + 2 * (i % (count - 1)).min(1))]
        }));
    let t = if is_hard { dice.pick(&[0.25, 0.75]) } else { dice.pick(&[0.25, 0.5, 0.75]) };
    format!("render.algorithm = 'curves'\ndrawing = {{ points = {points:?}, t = {t} }}")
}

pub fn casteljau(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let t = Value::from(number::in_full(script.sheet.setup.drawing.t));
    script.sheet.statement = text!("exercise-casteljau.statement", points = format_points(script), t = t);
    let mut table = run.table("levels", &Anchor::default())?;
    let count = table.rows.len();
    for level in 1..count {
        script.begin_stage(
            text!("exercise-casteljau.level", level = level),
            Anchor { item: Some(level as u32), ..on_line("level") },
        );
        ask_cells(script, &mut table, level..level + 1, &Vec::from_iter(1..count));
    }
    script.add_mistake_slip(text!("slip-weights"), Mistake::SwappedWeights);
    finish(script, run, "levels", table)
}
