//! The exercise on a triangle's barycentric coordinates, and the random triangle that it shares with that on coverage.

use super::{
    blanks_and_graph_paper::{fact, squared_picture},
    drawing_2d::format_point,
    random_polygons::state_polygons,
    raster_working::{centre_of, lit_line},
};
use crate::{
    base::{Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Mark, MarkShape, Tone},
    teaching::{
        exercise::{
            Difficulty,
            blank::{EXACT, TWO_DECIMALS},
            engine_run::EngineRun,
            rng::Rng,
            sheet_builder::{SheetBuilder, card, number_of, on_line},
        },
        working::formula::{sum, vector},
    },
};
use glam::DVec2;

/// Draws a triangle and picks a pixel. `render` and `keys` are added to the options and to the object.
pub fn triangle_setup(rng: &mut Rng, render: &str, keys: &str) -> String {
    let vertices = [
        [rng.integer(0, 2), rng.integer(0, 2)],
        [rng.integer(6, 9), rng.integer(0, 4)],
        [rng.integer(1, 5), rng.integer(6, 8)],
    ];
    format!(
        "image = {{ size = [10, 9], background = 0 }}
        render = {{ algorithm = 'edge-function'{render} }}
        view = {{ pixel = [{}, {}], panels = [['picture'], ['corner-weights', 'samples|code']] }}
        object = [{{ pixels = {vertices:?}{keys} }}]",
        rng.integer(1, 7),
        rng.integer(1, 6)
    )
}

pub fn weights_setup(rng: &mut Rng, _: Difficulty) -> String {
    triangle_setup(rng, "", "")
}

/// In the hard exercise the pixel is outside the triangle, where a weight is negative.
pub fn weights(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let start = Anchor { line: Some("functions".to_owned()), ..Anchor::at(run.view.pixel?) };
    builder.is_suitable = (fact(run, "corner-weights", "inside")? == Value::from(true)) != builder.is_hard()
        && run.value(&start, "v0").is_some();
    let pixel = run.view.pixel?;
    let conventions = run.scene.conventions;
    let vertices =
        Vec::from_iter(builder.sheet.setup.object[0].pixels.as_ref()?.iter().map(|at| DVec2::from_slice(at)));
    let givens = [0, 1, 2]
        .map(|i| builder.given(format!("P_{}", i + 1), id!("working-weights.vertex"), format_point(vertices[i])));
    let on_screen = [0, 1, 2].map(|i| conventions.screen_point(vertices[i]));
    let centre = vector([pixel.x, pixel.y].map(|index| centre_of(conventions, f64::from(index))));
    let dot = Mark::dot(pixel.center(), Tone::Accent);
    let p = lit_line(builder, "P", text!("working-weights.centre", pixel = pixel), centre, [dot.clone()]);
    let part = |i: usize| {
        let [from, to] = [1, 2].map(|step| on_screen[(i + step) % 3]);
        [
            Mark::new(MarkShape::Filled(vec![pixel.center(), from, to]), Tone::Accent).opacity(0.25),
            Mark::arrow(from, to, Tone::Accent).weight(1.6),
            Mark::arrow(from, pixel.center(), Tone::Accent).weight(1.6),
            Mark::line(from, to, Tone::Accent).label("a"),
            Mark::line(from, pixel.center(), Tone::Accent).label("b"),
        ]
    };

    builder.begin_stage(text!("exercise-weights.functions"), start.clone());
    let mut functions = Vec::new();
    for (i, label) in ["E₁", "E₂", "E₃"].into_iter().enumerate() {
        let [from, to] = [1, 2].map(|step| givens[(i + step) % 3]);
        let a = lit_line(builder, "a", text!("working-weights.vectors"), to - from, part(i));
        let b = lit_line(builder, "b", text!("working-weights.vectors"), p - from, part(i));
        let cross = a.component(0) * b.component(1) - a.component(1) * b.component(0);
        let line = lit_line(builder, format!("E_{}", i + 1), text!("working-weights.function"), cross, part(i));
        let [a, b] = [a, b].map(|line| builder.sheet.working.value(line).numbers());
        let subtracted = a[1] * b[0];
        let key = fact(run, "corner-weights", &format!("e-{i}"))?;
        let slipped = number::in_full(number_of(&key)? + 2.0 * subtracted);
        let blank = builder.ask_in_list(format!("E{}", i + 1), key, EXACT).worked(line).named(label.into());
        if subtracted < 0.0 {
            blank.add_slip_at(line, slipped, text!("slip-double-negative"));
        }
        functions.push(line);
    }

    builder.begin_stage(text!("exercise-weights.divide"), start);
    let whole = Mark::new(MarkShape::Filled(on_screen.into()), Tone::Accent).opacity(0.25);
    let total = lit_line(builder, "S", text!("working-weights.sum"), sum(functions.clone()), [whole]);
    for (i, label) in ["λ₁", "λ₂", "λ₃"].into_iter().enumerate() {
        let [area, ..] = part(i);
        let line = lit_line(builder, format!("λ_{}", i + 1), text!("working-weights"), functions[i] / total, [area]);
        let key = fact(run, "corner-weights", &format!("weight-{i}"))?;
        builder.ask_in_list(format!("λ{}", i + 1), key, TWO_DECIMALS).worked(line).named(label.into());
    }
    builder.set_list_as_work_panel();
    state_polygons(builder, &run.scene.geometry, text!("exercise-weights.statement", pixel = pixel));
    let mut figure = squared_picture(run, &on_line("clear"))?;
    figure.marks.push(Mark { tone: Tone::Ink, ..dot }.label("P"));
    builder.sheet.on_paper = vec![card("picture", figure.clone())];
    builder.set_figure(&card("picture", figure));
    builder.add_pixel_centre_slip(id!("slip-centre"));
    Some(())
}
