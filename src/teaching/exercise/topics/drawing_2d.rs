//! Exercises in two dimensions: Bresenham's line, a stack of transforms, and de Casteljau's construction.

use super::blanks_and_graph_paper::{ask_table_cell, label_toward, move_labels_off_edges};
use crate::{
    base::{Mistake, Pixel, Text, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Edit, Mark, MarkShape, Table, Tone, canvas::rectangle},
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
fn leg(from: DVec2, to: DVec2, axis: usize) -> Mark {
    let corner = from.with_x(to.x);
    let [start, end] = [[from, corner], [corner, to]][axis];
    Mark::arrow(start, end, Tone::Accent).weight(1.4)
}

fn format_points(builder: &SheetBuilder) -> String {
    Vec::from_iter(
        builder.sheet.setup.drawing.points.iter().map(|&at| format_point(at).to_string().replace(' ', "\u{a0}")),
    )
    .join(", ")
}

/// Returns the picture as it is at the first step, with the labels of these points clear of the lines between them.
pub fn figure(run: &mut EngineRun, points: &[DVec2]) -> Option<Canvas> {
    let mut canvas = Canvas { is_graph_paper: true, ..static_canvas(&run.panel("picture", &Anchor::start())?)? };
    move_labels_off_edges(&mut canvas, points);
    Some(canvas)
}

/// Makes a panel's table the work panel, and puts the figure beside it.
pub fn finish(builder: &mut SheetBuilder, figure: Canvas, id: &str, table: Table) {
    let figure = card("picture", figure);
    builder.set_figure(&figure);
    builder.sheet.on_paper.insert(0, figure);
    builder.set_work_panel(Text::named("panel", id), vec![table.into()]);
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
    let mut table = run.table("decisions", &Anchor::default())?;
    let [from, to] = [0, 1].map(|end| builder.sheet.setup.drawing.points[end]);
    builder.sheet.statement = text!("exercise-bresenham.statement", start = format_point(from), end = format_point(to));
    let size = (to - from).abs();
    let [major, minor] = if size.y > size.x { [1, 0] } else { [0, 1] };
    let [major_step, minor_step] = [major, minor].map(|axis| DVec2::AXES[axis] * (to - from).signum());
    let plotted = table.rows.iter().map(|row| Some(DVec2::new(number_of(&row.cells[1])?, number_of(&row.cells[2])?)));
    let plotted: Vec<DVec2> = plotted.collect::<Option<_>>()?;
    let square = |at: DVec2| Mark::pixel(Pixel::new(at.x as u32, at.y as u32), Tone::Accent);
    let drawn_up_to = |k: usize| {
        let filled = |&at: &DVec2| Mark::new(MarkShape::Filled(rectangle(at, at + 1.0)), Tone::Accent).opacity(0.22);
        Vec::from_iter(plotted[..=k].iter().map(filled))
    };
    // A decision value says on which side of the midpoint between the next two candidates the line passes.
    let decision_marks = |k: usize| {
        let next = plotted[k] + major_step;
        let midpoint = next + 0.5 + minor_step / 2.0;
        let away_from_line = if plotted[k + 1] == next { minor_step } else { -minor_step };
        let mut marks = drawn_up_to(k);
        marks.extend([
            square(next).dashed(),
            square(next + minor_step).dashed(),
            Mark::dot(midpoint, Tone::Accent),
            label_toward(midpoint, away_from_line, "M", Tone::Accent),
        ]);
        marks
    };

    let first = give_coordinates(builder, "0", &text!("working-line.first"), from);
    let last = give_coordinates(builder, "end", &text!("working-line.last"), to);
    let extents = [(0, "Δx"), (1, "Δy")].map(|(axis, symbol)| {
        let line = builder.line(symbol, text!("working-bresenham.extent"), abs(last[axis] - first[axis]));
        builder.sheet.working.highlight(line, [leg(from + 0.5, to + 0.5, axis).label(symbol)]);
        line
    });
    let [long, short] = [extents[major], extents[minor]];
    let [major_name, minor_name] = [major, minor].map(|axis| ["x", "y"][axis]);
    let meaning = |id| text!(id, major = major_name, minor = minor_name);
    let mut d = builder.line("d_0", meaning(id!("working-bresenham.first-decision")), 2.0 * short - long);
    builder.sheet.working.highlight(d, decision_marks(0));
    builder.begin_stage(text!("exercise-bresenham.begin"), on_line("begin"));
    ask_table_cell(builder, &mut table, [0, 3], EXACT)
        .worked(d)
        .named(text!("label-at-step", quantity = "d", k = 0))
        .add_slip_at(d, number::in_full(size[minor] - size[major]), text!("slip-not-doubled"));

    builder.begin_stage(text!("exercise-bresenham.walk"), on_line("test"));
    let mut coordinate = first[minor];
    for (k, &pixel) in plotted.iter().enumerate().skip(1) {
        let previous = coordinate;
        let moved = if minor_step[minor] > 0.0 { coordinate + 1.0 } else { coordinate - 1.0 };
        let formula = when(d.ge(0.0), moved, coordinate);
        coordinate = builder.line(format!("{minor_name}_{k}"), meaning(id!("working-bresenham.coordinate")), formula);
        builder.sheet.working.highlight(coordinate, decision_marks(k - 1).into_iter().chain([square(pixel)]));
        let previous_d = builder.sheet.working.value(d).numbers().pop()?;
        let blank = ask_table_cell(builder, &mut table, [k, 1 + minor], EXACT).worked(coordinate);
        blank.named(text!("label-at-step", quantity = minor_name, k = k));
        if previous_d == 0.0 {
            blank.add_slip_at(coordinate, number::in_full(plotted[k - 1][minor]), text!("slip-tie"));
        }
        if k + 1 < plotted.len() {
            let after_move = d + 2.0 * short - 2.0 * long;
            let after_staying = d + 2.0 * short;
            // One decision sets both the coordinate and d, so d follows the student's decision.
            let next = when(
                d.ge(0.0),
                unless(after_move.clone(), coordinate.equals(previous), after_staying.clone()),
                unless(after_staying, abs(coordinate - previous).equals(1.0), after_move),
            );
            d = builder.line(format!("d_{k}"), meaning(id!("working-bresenham.decision")), next);
            builder.sheet.working.highlight(d, decision_marks(k));
            let blank = ask_table_cell(builder, &mut table, [k, 3], EXACT).worked(d);
            blank.named(text!("label-at-step", quantity = "d", k = k));
            let key = number_of(&blank.key)?;
            blank.add_slip_at(d, number::in_full(key - size[minor]), text!("slip-not-doubled"));
            if previous_d >= 0.0 {
                blank.add_slip_at(d, number::in_full(key + size[major]), text!("slip-not-doubled"));
            }
        }
    }
    finish(builder, figure(run, &[from + 0.5, to + 0.5])?, "decisions", table);
    Some(())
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

/// Draws the path of a point under a transform: an arc about the origin for a rotation, and otherwise a straight arrow.
fn path_marks(transform: Transform, from: DVec2) -> Vec<Mark> {
    let to = transform.matrix().transform_point2(from);
    let Transform::Rotate(degrees) = transform else { return vec![Mark::arrow(from, to, Tone::Accent).dashed()] };
    let at = |step: u32| DVec2::from_angle(degrees.to_radians() * f64::from(step) / 24.0).rotate(from);
    vec![
        Mark::new(MarkShape::Polyline(vec![from, DVec2::ZERO, to]), Tone::Muted).weight(0.6).dashed(),
        Mark::new(MarkShape::Polyline((0..=21).map(at).collect()), Tone::Accent),
        Mark::arrow(at(20), to, Tone::Accent),
    ]
}

pub fn transforms(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let drawing = builder.sheet.setup.drawing.clone();
    builder.sheet.statement = text!("exercise-transforms.statement", point = format_point(drawing.points[0]));
    let mut table = run.table("stack", &Anchor::default())?;
    builder.begin_stage(text!("exercise-transforms.follow"), on_line("identity"));
    let mut vertex = builder.given("P_0", text!("working-transforms.vertex"), format_point(drawing.points[0]));
    let mut shape = drawing.points.clone();
    for ((number, row), &transform) in (1_u32..).zip(&mut table.rows).zip(&drawing.stack) {
        let (meaning, formula) = transformed(builder, transform, vertex);
        vertex = builder.line(format!("P_{number}"), meaning, formula);
        let moved = Vec::from_iter(shape.iter().map(|&at| transform.matrix().transform_point2(at)));
        builder.sheet.working.highlight(vertex, path_marks(transform, shape[0]));
        let marks = [
            Mark::dot(moved[0], Tone::Accent),
            Mark::new(MarkShape::Outline(shape), Tone::Muted),
            Mark::new(MarkShape::Outline(moved.clone()), Tone::Accent).weight(1.6),
        ];
        builder.sheet.working.highlight(vertex, marks);
        shape = moved;
        row.action = None;
        builder
            .ask(&mut row.cells[1], format!("T{number}"), text!("column-corner-after"), EXACT)
            .worked(vertex)
            .named(text!("label-after-transform", number = number));
    }
    let reversed_rotation = drawing.stack.iter().enumerate().find_map(|(i, transform)| match transform {
        Transform::Rotate(degrees) => Some(Edit::set(format!("drawing.stack.{i}.rotate"), -degrees)),
        _ => None,
    });
    builder.add_slip(text!("slip-clockwise"), Vec::from_iter(reversed_rotation));
    builder.sheet.on_paper = vec![card("stack", table.select_columns(&["transform"]))];
    finish(builder, figure(run, &drawing.points)?, "stack", table);
    Some(())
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
        points.push(builder.given(format!("P_{i}^0"), text!("working-casteljau.control-point"), format_point(at)));
    }
    let mut earlier_levels = Vec::new();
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
            let label = label_toward(at, DVec2::Y, format_point(at), Tone::Accent);
            builder.sheet.working.highlight(point, earlier_levels.clone());
            builder
                .sheet
                .working
                .highlight(point, [segment.weight(1.6), Mark::dot(at, Tone::Accent).weight(1.4), label]);
            let blank = ask_table_cell(builder, &mut table, [level, 1 + i], TWO_DECIMALS).worked(point);
            blank.named(text!("label-level-point", i = i, level = level));
            points.push(point);
        }
        let polygon: Vec<DVec2> = points.iter().map(|&point| point_of(builder, point)).collect::<Option<_>>()?;
        earlier_levels.extend(polygon.iter().map(|&at| Mark::dot(at, Tone::Muted).weight(0.8)));
        earlier_levels.push(Mark::new(MarkShape::Polyline(polygon), Tone::Muted).weight(0.7));
    }
    builder.add_mistake_slip(text!("slip-weights"), Mistake::SwappedWeights);
    let figure = figure(run, &builder.sheet.setup.drawing.points)?;
    finish(builder, figure, "levels", table);
    Some(())
}
