//! The exercise on Liang–Barsky line clipping.

use super::{
    blanks_and_graph_paper::{ask_table_cell, dimension},
    drawing_2d::{figure, finish, format_point, give_coordinates, point_of},
};
use crate::{
    base::{Text, number, text},
    engine::timeline::Anchor,
    exhibit::{Mark, Tone},
    teaching::{
        exercise::{
            Difficulty,
            blank::{EXACT, TWO_DECIMALS},
            engine_run::EngineRun,
            rng::Rng,
            sheet_builder::{SheetBuilder, number_of, on_line},
        },
        working::{
            Formula, LineId,
            formula::{max, min, vector, when},
        },
    },
};
use glam::DVec2;

const SIDES: [&str; 4] = ["left", "right", "bottom", "top"];
const SUBSCRIPTS: [&str; 4] = ["L", "R", "B", "T"];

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

/// Liang and Barsky's inequality p·t ≤ q for one side of the window, and the t at which the line crosses that side.
#[derive(Clone, Copy)]
struct WindowSide {
    p: LineId,
    q: LineId,
    r: LineId,
}

/// Draws the distance along one axis from the line's start to a point.
fn distance_marks(from: DVec2, to: DVec2, axis: usize, label: &str) -> Vec<Mark> {
    let end = from + DVec2::AXES[axis] * (to - from);
    dimension(from, end, -0.45 * DVec2::AXES[1 - axis], label)
}

/// Works out the left, right, bottom and top sides, given the line's first end and its Δx and Δy.
fn window_sides(builder: &mut SheetBuilder, first: [LineId; 2], delta: [LineId; 2]) -> Vec<WindowSide> {
    let window = builder.sheet.setup.drawing.window;
    let [from, to] = [0, 1].map(|end| builder.sheet.setup.drawing.points[end]);
    let low = give_coordinates(builder, "min", &text!("working-clipping.low"), window[0]);
    let high = give_coordinates(builder, "max", &text!("working-clipping.high"), window[1]);
    let side = |(index, name): (usize, &str)| {
        let axis = index / 2;
        let (p, q) = match index % 2 {
            0 => (-delta[axis], first[axis] - low[axis]),
            _ => (delta[axis].into(), high[axis] - first[axis]),
        };
        let name = Text::named("side", name);
        let k = SUBSCRIPTS[index];
        let p = builder.line(format!("p_{k}"), text!("working-clipping.p", side = name.clone()), p);
        let q = builder.line(format!("q_{k}"), text!("working-clipping.q", side = name.clone()), q);
        let r = builder.line(format!("t_{k}"), text!("working-clipping.r", side = name), q / p);

        let onto_side = |at: DVec2| at + DVec2::AXES[axis] * (window[index % 2] - at);
        let ends = [window[0].min(from.min(to)), window[1].max(from.max(to))].map(onto_side);
        let border = Mark::line(ends[0], ends[1], Tone::Accent).weight(1.6);
        let crossing = from.lerp(to, (onto_side(from) - from)[axis] / (to - from)[axis]);
        let working = &mut builder.sheet.working;
        working.highlight(p, [border.clone()]);
        working.highlight(p, distance_marks(from, to, axis, ["Δx", "Δy"][axis]));
        working.highlight(q, [border.clone()]);
        working.highlight(q, distance_marks(from, onto_side(from), axis, "q"));
        working.highlight(r, [border, Mark::line(from, crossing, Tone::Accent), Mark::dot(crossing, Tone::Accent)]);
        WindowSide { p, q, r }
    };
    SIDES.into_iter().enumerate().map(side).collect()
}

/// Returns the formulas of t₀ and t₁. They go by the sign of every p, so that they follow a student's wrong sign too.
fn visible_range(sides: &[WindowSide]) -> [Formula; 2] {
    let entries = sides.chunks(2).map(|pair| {
        let [a, b] = [pair[0], pair[1]];
        when(a.p.lt(0.0), when(b.p.lt(0.0), max([a.r, b.r]), a.r), when(b.p.lt(0.0), b.r, 0.0))
    });
    let exits = sides.chunks(2).map(|pair| {
        let [a, b] = [pair[0], pair[1]];
        when(a.p.lt(0.0), when(b.p.lt(0.0), 1.0, b.r), when(b.p.lt(0.0), a.r, min([a.r, b.r])))
    });
    [max([Formula::from(0.0)].into_iter().chain(entries)), min([Formula::from(1.0)].into_iter().chain(exits))]
}

pub fn clipping(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let corner = format_point(builder.sheet.setup.drawing.window[1]);
    let [from, to] = [0, 1].map(|end| builder.sheet.setup.drawing.points[end]);
    builder.sheet.statement =
        text!("exercise-clipping.statement", start = format_point(from), end = format_point(to), corner = corner);
    let accepted = on_line("accept");
    let [t0, t1] = ["t0", "t1"].map(|name| run.value(&accepted, name).as_ref().and_then(number_of));
    builder.is_suitable = t0? > 0.0 && t0? + 0.1 < t1? && t1? < 1.0;
    let mut table = run.table("cuts", &Anchor::default())?.select_columns(&["side", "p", "q", "q-over-p"]);

    let first = give_coordinates(builder, "1", &text!("working-line.first"), from);
    let last = give_coordinates(builder, "2", &text!("working-line.last"), to);
    let delta = [(0, "x"), (1, "y")].map(|(axis, name)| {
        let line =
            builder.line(format!("Δ{name}"), text!("working-clipping.delta", axis = name), last[axis] - first[axis]);
        builder.sheet.working.highlight(line, distance_marks(from, to, axis, &format!("Δ{name}")));
        line
    });
    let sides = window_sides(builder, first, delta);
    let label = |quantity: &str, row: usize| {
        text!("label-of-side", quantity = quantity, side = Text::named("side", SIDES[row]))
    };
    builder.begin_stage(text!("exercise-clipping.rates"), on_line("begin"));
    for (row, side) in sides.iter().enumerate() {
        for (column, quantity, line) in [(1, "p", side.p), (2, "q", side.q)] {
            let blank =
                ask_table_cell(builder, &mut table, [row, column], EXACT).worked(line).named(label(quantity, row));
            let key = number_of(&blank.key)?;
            blank.add_slip_at(line, number::in_full(-key), text!("slip-side-sign"));
            let axis = row / 2;
            if line == side.q && row % 2 == 1 && from[axis] < 0.0 {
                blank.add_slip_at(line, number::in_full(key + 2.0 * from[axis]), text!("slip-lost-minus"));
            }
            if line == side.p && from.min(to)[axis] < 0.0 {
                let unsigned = (to.abs() - from.abs())[axis] * key / (to - from)[axis];
                blank.add_slip_at(delta[axis], number::in_full(unsigned), text!("slip-lost-minus"));
            }
        }
    }
    builder.begin_stage(text!("exercise-clipping.quotients"), on_line("side"));
    for (row, side) in sides.iter().enumerate() {
        ask_table_cell(builder, &mut table, [row, 3], TWO_DECIMALS).worked(side.r).named(label("q/p", row));
    }

    builder.begin_stage(text!("exercise-clipping.ends"), on_line("side"));
    let [entry, exit] = visible_range(&sides);
    let range = [
        builder.line("t_0", text!("working-clipping.entry"), entry),
        builder.line("t_1", text!("working-clipping.exit"), exit),
    ];
    for ((name, label), t) in [("t0", "t₀"), ("t1", "t₁")].into_iter().zip(range) {
        builder.ask_in_list(name, run.value(&accepted, name)?, TWO_DECIMALS).worked(t).named(label.into());
    }
    for (end, (name, label)) in [("from", "P(t₀)"), ("to", "P(t₁)")].into_iter().enumerate() {
        let t = range[end];
        let formula = vector([0, 1].map(|axis| first[axis] + t * delta[axis]));
        let point = builder.line(format!("P(t_{end})"), text!("working-clipping.point"), formula);
        let at = point_of(builder, point)?;
        let dot = Mark::dot(at, Tone::Accent).weight(1.4);
        builder.sheet.working.highlight(t, [Mark::line(from, at, Tone::Accent), dot.clone()]);
        builder.sheet.working.highlight(point, [dot]);
        builder
            .ask_in_list(format!("P(t{end})"), run.value(&accepted, name)?, TWO_DECIMALS)
            .worked(point)
            .named(label.into());
    }
    let list = builder.take_list();
    builder.set_work_panel(text!("panel-cuts"), vec![table.clone().into(), list.into()]);
    let figure = figure(run, &[from, to])?;
    finish(builder, figure, "cuts", table);
    Some(())
}
