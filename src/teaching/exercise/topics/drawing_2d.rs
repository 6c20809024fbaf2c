//! Exercises in two dimensions: Bresenham's line, Liang–Barsky clipping, a stack of transforms, and de Casteljau's
//! construction.

use super::blanks_and_graph_paper::{HUNDREDTH, ask_table_cells};
use crate::{
    base::{Mistake, Text, Value, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Edit, Table},
    scene::drawing_2d::Transform,
    teaching::exercise::{
        Difficulty,
        blank::BlankKind,
        engine_run::EngineRun,
        rng::Rng,
        sheet_builder::{SheetBuilder, card, number_of, on_line, static_canvas},
    },
};
use glam::DVec2;

fn format_point(at: DVec2) -> number::Tuple {
    number::Tuple(at.to_array().map(number::in_full).into())
}

fn format_points(builder: &SheetBuilder) -> String {
    Vec::from_iter(
        builder.sheet.setup.drawing.points.iter().map(|&at| format_point(at).to_string().replace(' ', "\u{a0}")),
    )
    .join(", ")
}

/// Makes a panel's table the work panel, and puts the figure beside it as it is at the first step.
fn finish(builder: &mut SheetBuilder, run: &mut EngineRun, id: &str, table: Table) -> Option<()> {
    let figure =
        card("picture", Canvas { is_graph_paper: true, ..static_canvas(&run.panel("picture", &Anchor::start())?)? });
    builder.set_figure(&figure);
    builder.sheet.on_paper = vec![figure];
    builder.set_work_panel(Text::named("panel", id), vec![table.into()]);
    Some(())
}

/// An easy line rises gently to the right. A hard one is steep, and may run in any direction.
pub fn bresenham_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let long = rng.integer(5, 8);
    let short = rng.integer(1, long - 1);
    let [dx, dy] = if difficulty.is_hard() { [short, long] } else { [long, short] };
    let [x, y] = [dx, dy].map(|length| rng.integer(0, 9 - length));
    let mut ends = [[x, y], [x + dx, y + dy]];
    if difficulty.is_hard() {
        ends.swap(0, rng.pick(&[0, 1]));
        let is_mirrored = rng.pick(&[false, true]);
        if is_mirrored {
            let [from, to] = &mut ends;
            std::mem::swap(&mut from[0], &mut to[0]);
        }
    }
    format!("image.size = [10, 10]\nrender.algorithm = 'lines'\ndrawing.points = {ends:?}")
}

pub fn bresenham(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    builder.sheet.statement = text!("exercise-bresenham.statement", points = format_points(builder));
    let mut table = run.table("decisions", &Anchor::default())?;
    let [from, to] = [0, 1].map(|end| builder.sheet.setup.drawing.points[end]);
    let size = (to - from).abs();
    let count = table.rows.len();
    builder.begin_stage(text!("exercise-bresenham.begin"), on_line("begin"));
    ask_table_cells(builder, &mut table, 0..1, &[3]);
    builder
        .sheet
        .blanks
        .last_mut()?
        .add_slip(number::in_full(size.min_element() - size.max_element()), text!("slip-not-doubled"));
    builder.begin_stage(text!("exercise-bresenham.walk"), on_line("test"));
    ask_table_cells(builder, &mut table, 1..count, &[if size.y > size.x { 1 } else { 2 }, 3]);
    finish(builder, run, "decisions", table)
}

pub fn clipping_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let from = [rng.integer(-4, 1), rng.integer(-3, 1)];
    let sizes = if difficulty.is_hard() { [6, 8, 9] } else { [5, 8, 10] };
    let mut ends = [from, [from[0] + rng.pick(&sizes), from[1] + rng.pick(&[4, 5, 8])]];
    if difficulty.is_hard() {
        ends.reverse();
    }
    let window = [[0, 0], [rng.integer(3, 6), rng.integer(3, 4)]];
    format!(
        "render = {{ algorithm = 'clipping', clipper = 'liang-barsky' }}\ndrawing = {{ points = {ends:?}, window = {window:?} }}"
    )
}

pub fn clipping(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let corner = format_point(builder.sheet.setup.drawing.window[1]);
    builder.sheet.statement = text!("exercise-clipping.statement", points = format_points(builder), corner = corner);
    let [t0, t1] = ["t0", "t1"].map(|name| run.value(&on_line("accept"), name).as_ref().and_then(number_of));
    builder.is_suitable = t0? > 0.0 && t0? + 0.1 < t1? && t1? < 1.0;
    let mut table = run.table("cuts", &Anchor::default())?.select_columns(&["side", "p", "q", "q-over-p"]);
    builder.begin_stage(text!("exercise-clipping.rates"), on_line("begin"));
    ask_table_cells(builder, &mut table, 0..4, &[1, 2]);
    for blank in &mut builder.sheet.blanks {
        blank.add_slip(number::in_full(-number_of(&blank.key)?), text!("slip-side-sign"));
    }
    builder.begin_stage(text!("exercise-clipping.quotients"), on_line("side"));
    ask_table_cells(builder, &mut table, 0..4, &[3]);
    builder.begin_stage(text!("exercise-clipping.ends"), on_line("side"));
    for (label, name) in [("t0", "t0"), ("t1", "t1"), ("P(t0)", "from"), ("P(t1)", "to")] {
        builder.ask_in_list(
            label,
            run.value(&on_line("accept"), name)?,
            BlankKind::Number(crate::teaching::working::Precision::Within(0.031)),
        );
    }
    let list = builder.take_list();
    builder.set_work_panel(text!("panel-cuts"), vec![table.clone().into(), list.into()]);
    finish(builder, run, "cuts", table)
}

pub fn transforms_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let x = rng.integer(1, 3);
    let y = rng.integer(0, 3);
    let mut stack = vec![
        format!("{{ rotate = {} }}", rng.pick(&[90, -90])),
        format!("{{ translate = [{}, {}] }}", rng.pick(&[-3, -2, 2, 3, 4]), rng.integer(-2, 2)),
        format!("{{ scale = {:?} }}", rng.pick(&[[2, 1], [1, 2], [-1, 1], [2, 2]])),
    ];
    if difficulty.is_hard() {
        stack.push(format!("{{ shear = {} }}", rng.pick(&[-1, 1, 2])));
    }
    rng.shuffle(&mut stack);
    let points = [[x, y], [x + 2, y], [x, y + 1]];
    format!(
        "render.algorithm = 'transforms'\nview.figure.edit-stack = false\ndrawing = {{ points = {points:?}, stack = [{}] }}",
        stack.join(", ")
    )
}

pub fn transforms(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let drawing = builder.sheet.setup.drawing.clone();
    builder.sheet.statement = text!("exercise-transforms.statement", point = format_point(drawing.points[0]));
    let mut table = run.table("stack", &Anchor::default())?;
    builder.begin_stage(text!("exercise-transforms.follow"), on_line("identity"));
    for (number, row) in (1_u32..).zip(&mut table.rows) {
        row.action = None;
        builder.ask(&mut row.cells[1], format!("T{number}"), text!("column-corner-after"), HUNDREDTH);
    }
    let reversed_rotation = drawing.stack.iter().enumerate().find_map(|(i, transform)| match transform {
        Transform::Rotate(degrees) => Some(Edit::set(format!("drawing.stack.{i}.rotate"), -degrees)),
        _ => None,
    });
    builder.add_slip(text!("slip-clockwise"), Vec::from_iter(reversed_rotation));
    builder.sheet.given = vec![card("stack", table.select_columns(&["transform"]))];
    finish(builder, run, "stack", table)
}

pub fn casteljau_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let (count, unit) = if difficulty.is_hard() { (4, 4) } else { (3, 2) };
    let points = Vec::from_iter(
        (0..count)
            .map(|i| [unit * (2 * i + rng.integer(0, 1)), unit * (rng.integer(0, 2) + 2 * (i % (count - 1)).min(1))]),
    );
    let t = if difficulty.is_hard() { rng.pick(&[0.25, 0.75]) } else { rng.pick(&[0.25, 0.5, 0.75]) };
    format!("render.algorithm = 'curves'\ndrawing = {{ points = {points:?}, t = {t} }}")
}

pub fn casteljau(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let t = Value::from(number::in_full(builder.sheet.setup.drawing.t));
    builder.sheet.statement = text!("exercise-casteljau.statement", points = format_points(builder), t = t);
    let mut table = run.table("levels", &Anchor::default())?;
    let count = table.rows.len();
    for level in 1..count {
        builder.begin_stage(
            text!("exercise-casteljau.level", level = level),
            Anchor { item: Some(level as u32), ..on_line("level") },
        );
        ask_table_cells(builder, &mut table, level..level + 1, &Vec::from_iter(1..count));
    }
    builder.add_mistake_slip(text!("slip-weights"), Mistake::SwappedWeights);
    finish(builder, run, "levels", table)
}
