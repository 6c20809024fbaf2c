//! Exercises in two dimensions: Bresenham's line, a stack of transforms, and de Casteljau's construction.

use super::blanks_and_graph_paper::ask_table_cell;
use crate::{
    base::{Mistake, Pixel, Text, Value, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Edit, Mark, MarkShape, Table, Tone},
    scene::drawing_2d::Transform,
    teaching::{
        exercise::{
            Difficulty,
            blank::{EXACT, TWO_DECIMALS},
            engine_run::EngineRun,
            rng::Rng,
            sheet_builder::{SheetBuilder, card, number_of, on_line, static_canvas},
        },
        working::{
            Formula, LineId,
            formula::{abs, unless, vector, when},
        },
    },
};
use glam::DVec2;

pub fn format_point(at: DVec2) -> number::Tuple {
    number::Tuple(at.to_array().map(number::in_full).into())
}

/// Adds the coordinates of a point to the working, as the givens x and y with this subscript.
pub fn give_coordinates(builder: &mut SheetBuilder, subscript: &str, meaning: &Text, at: DVec2) -> [LineId; 2] {
    [("x", at.x), ("y", at.y)]
        .map(|(axis, value)| builder.given(format!("{axis}_{{{subscript}}}"), meaning.clone(), number::in_full(value)))
}

/// Returns the point that a line of the working arrives at.
pub fn point_of(builder: &SheetBuilder, line: LineId) -> Option<DVec2> {
    Some(DVec2::from_array(builder.sheet.working.value(line).numbers().try_into().ok()?))
}

/// Draws the side along one axis of the right triangle whose hypotenuse is a line.
pub fn leg(from: DVec2, to: DVec2, axis: usize) -> Mark {
    let corner = from.with_x(to.x);
    let [start, end] = [[from, corner], [corner, to]][axis];
    Mark::arrow(start, end, Tone::Accent).weight(1.4)
}

pub fn format_points(builder: &SheetBuilder) -> String {
    Vec::from_iter(
        builder.sheet.setup.drawing.points.iter().map(|&at| format_point(at).to_string().replace(' ', "\u{a0}")),
    )
    .join(", ")
}

/// Makes a panel's table the work panel, and puts the figure beside it as it is at the first step.
pub fn finish(builder: &mut SheetBuilder, run: &mut EngineRun, id: &str, table: Table) -> Option<()> {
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
    let [major, minor] = if size.y > size.x { [1, 0] } else { [0, 1] };
    let [major_step, minor_step] = [major, minor].map(|axis| DVec2::AXES[axis] * (to - from).signum());
    let plotted = table.rows.iter().map(|row| Some(DVec2::new(number_of(&row.cells[1])?, number_of(&row.cells[2])?)));
    let plotted: Vec<DVec2> = plotted.collect::<Option<_>>()?;
    let square = |at: DVec2| Mark::pixel(Pixel::new(at.x as u32, at.y as u32), Tone::Accent);
    // A decision value says on which side of the midpoint between the next two candidates the line passes.
    let decision_marks = |at: DVec2| {
        let midpoint = Mark::dot(at + 0.5 + major_step + minor_step / 2.0, Tone::Accent).label(text!("lines-midpoint"));
        [square(at + major_step).dashed(), square(at + major_step + minor_step).dashed(), midpoint]
    };

    let first = give_coordinates(builder, "0", &text!("working-line.first"), from);
    let last = give_coordinates(builder, "e", &text!("working-line.last"), to);
    let a = builder.line("a", text!("working-bresenham.a"), abs(last[major] - first[major]));
    builder.sheet.working.highlight(a, [leg(from + 0.5, to + 0.5, major).label("a")]);
    let b = builder.line("b", text!("working-bresenham.b"), abs(last[minor] - first[minor]));
    builder.sheet.working.highlight(b, [leg(from + 0.5, to + 0.5, minor).label("b")]);
    let mut d = builder.line("d_0", text!("working-bresenham.first-decision"), 2.0 * b - a);
    builder.sheet.working.highlight(d, decision_marks(from));
    builder.begin_stage(text!("exercise-bresenham.begin"), on_line("begin"));
    ask_table_cell(builder, &mut table, [0, 3], EXACT)
        .worked(d)
        .named(text!("label-at-step", quantity = "d", k = 0))
        .add_slip(number::in_full(size[minor] - size[major]), text!("slip-not-doubled"));

    builder.begin_stage(text!("exercise-bresenham.walk"), on_line("test"));
    let axis = ["x", "y"][minor];
    let mut coordinate = first[minor];
    for (k, &pixel) in plotted.iter().enumerate().skip(1) {
        let previous = coordinate;
        let moved = if minor_step[minor] > 0.0 { coordinate + 1.0 } else { coordinate - 1.0 };
        let meaning = text!("working-bresenham.coordinate", axis = axis);
        coordinate = builder.line(format!("{axis}_{k}"), meaning, when(d.ge(0.0), moved, coordinate));
        builder.sheet.working.highlight(coordinate, [square(plotted[k - 1]).dashed(), square(pixel)]);
        let is_tie = builder.sheet.working.value(d).numbers() == [0.0];
        let blank = ask_table_cell(builder, &mut table, [k, 1 + minor], EXACT).worked(coordinate);
        blank.named(text!("label-at-step", quantity = axis, k = k));
        if is_tie {
            blank.add_slip(number::in_full(plotted[k - 1][minor]), text!("slip-tie"));
        }
        if k + 1 < plotted.len() {
            let after_move = d + 2.0 * b - 2.0 * a;
            let after_staying = d + 2.0 * b;
            // One decision sets both the coordinate and d, so d follows the student's decision.
            let next = when(
                d.ge(0.0),
                unless(after_move.clone(), coordinate.equals(previous), after_staying.clone()),
                unless(after_staying, abs(coordinate - previous).equals(1.0), after_move),
            );
            d = builder.line(format!("d_{k}"), text!("working-bresenham.decision"), next);
            builder.sheet.working.highlight(d, decision_marks(pixel));
            ask_table_cell(builder, &mut table, [k, 3], EXACT).worked(d).named(text!(
                "label-at-step",
                quantity = "d",
                k = k
            ));
        }
    }
    finish(builder, run, "decisions", table)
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

/// Returns how a transform moves a point, in words and as a formula. Every rotation in this exercise is a right angle.
fn transformed(builder: &mut SheetBuilder, transform: Transform, point: LineId) -> (Text, Formula) {
    let [x, y] = [0, 1].map(|axis| point.component(axis));
    match transform {
        Transform::Translate(by) => {
            let offset = builder.given("t", text!("working-transforms.offset"), format_point(by));
            (text!("working-transforms.translate"), point + offset)
        }
        Transform::Rotate(degrees) if degrees > 0.0 => (text!("working-transforms.counter-clockwise"), vector([-y, x])),
        Transform::Rotate(_) => (text!("working-transforms.clockwise"), vector([y, -x])),
        Transform::Scale(by) => {
            let [s_x, s_y] = [("s_x", by.x), ("s_y", by.y)].map(|(symbol, factor)| {
                builder.given(symbol, text!("working-transforms.factor"), number::in_full(factor))
            });
            (text!("working-transforms.scale"), vector([s_x * x, s_y * y]))
        }
        Transform::Shear(by) => {
            let k = builder.given("k", text!("working-transforms.shear-factor"), number::in_full(by));
            (text!("working-transforms.shear"), vector([x + k * y.clone(), y]))
        }
    }
}

pub fn transforms(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let drawing = builder.sheet.setup.drawing.clone();
    builder.sheet.statement = text!("exercise-transforms.statement", point = format_point(drawing.points[0]));
    let mut table = run.table("stack", &Anchor::default())?;
    builder.begin_stage(text!("exercise-transforms.follow"), on_line("identity"));
    let mut corner = builder.given("P_0", text!("working-transforms.corner"), format_point(drawing.points[0]));
    let mut shape = drawing.points.clone();
    for ((number, row), &transform) in (1_u32..).zip(&mut table.rows).zip(&drawing.stack) {
        let (meaning, formula) = transformed(builder, transform, corner);
        corner = builder.line(format!("P_{number}"), meaning, formula);
        let moved = Vec::from_iter(shape.iter().map(|&at| transform.matrix().transform_point2(at)));
        let marks = [
            Mark::arrow(shape[0], moved[0], Tone::Accent).dashed(),
            Mark::dot(moved[0], Tone::Accent),
            Mark::new(MarkShape::Outline(shape), Tone::Muted),
            Mark::new(MarkShape::Outline(moved.clone()), Tone::Accent).weight(1.6),
        ];
        builder.sheet.working.highlight(corner, marks);
        shape = moved;
        row.action = None;
        builder
            .ask(&mut row.cells[1], format!("T{number}"), text!("column-corner-after"), EXACT)
            .worked(corner)
            .named(text!("label-after-transform", number = number));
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
    builder.sheet.statement = text!("exercise-casteljau.statement", points = format_points(builder), t = t.clone());
    let mut table = run.table("levels", &Anchor::default())?;
    let t = builder.given("t", text!("working-casteljau.t"), t);
    let mut points = Vec::new();
    for (i, at) in builder.sheet.setup.drawing.points.clone().into_iter().enumerate() {
        points.push(builder.given(format!("P_{i}"), text!("working-casteljau.control-point"), format_point(at)));
    }
    for level in 1..table.rows.len() {
        builder.begin_stage(
            text!("exercise-casteljau.level", level = level),
            Anchor { item: Some(level as u32), ..on_line("level") },
        );
        let before = std::mem::take(&mut points);
        let meaning =
            if before.len() == 2 { text!("working-casteljau.last") } else { text!("working-casteljau.blend") };
        for (i, pair) in before.windows(2).enumerate() {
            let point = builder.line(format!("P_{i}^{level}"), meaning.clone(), (1.0 - t) * pair[0] + t * pair[1]);
            let segment = Mark::line(point_of(builder, pair[0])?, point_of(builder, pair[1])?, Tone::Accent);
            let at = point_of(builder, point)?;
            let dot = Mark::dot(at, Tone::Accent).label(format_point(at).to_string());
            builder.sheet.working.highlight(point, [segment.weight(1.6), dot.weight(1.4)]);
            ask_table_cell(builder, &mut table, [level, 1 + i], TWO_DECIMALS).worked(point);
            points.push(point);
        }
    }
    builder.add_mistake_slip(text!("slip-weights"), Mistake::SwappedWeights);
    finish(builder, run, "levels", table)
}
