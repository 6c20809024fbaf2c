//! Exercises on rasterising a triangle: its barycentric weights, and the samples of a pixel that it covers.

use super::{
    blanks_and_graph_paper::{fact, squared_picture},
    random_polygons::describe_vertices,
    raster_working::{Corner, edge_marks, interpolate, lit_line, pixel_centre, scan_line_mark},
};
use crate::{
    base::{MessageId, Mistake, Pixel, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Mark, MarkShape, Tone},
    scene::{PolygonIx, Scene},
    teaching::{
        exercise::{
            Difficulty,
            blank::{EXACT, THREE_DECIMALS, TWO_DECIMALS},
            engine_run::EngineRun,
            rng::Rng,
            sheet_builder::{SheetBuilder, card, number_of, on_line},
        },
        working::{
            Formula, LineId,
            formula::{max, min, nothing, sum, when},
        },
    },
};
use glam::DVec2;
use std::ops::Range;

/// Cuts a pixel into its small squares, with a sample in the middle of each.
fn sample_grid(pixel: Pixel, across: u32) -> Vec<Mark> {
    let at = |x: f64, y: f64| pixel.center() - 0.5 + DVec2::new(x, y) / f64::from(across);
    let side = f64::from(across);
    let mut marks = Vec::new();
    if across > 1 {
        for i in (0..across).map(f64::from) {
            let cuts = [(at(i, 0.0), at(i, side)), (at(0.0, i), at(side, i))];
            marks.extend(cuts.map(|(from, to)| Mark::line(from, to, Tone::Muted).weight(0.4)));
            let sample = |j: u32| Mark::dot(at(i + 0.5, f64::from(j) + 0.5), Tone::Muted).weight(1.2 / across as f32);
            marks.extend((0..across).map(sample));
        }
    }
    marks
}

/// States the polygon's vertices and the picked pixel, and shows the polygon on empty graph paper.
fn state_polygon(builder: &mut SheetBuilder, run: &mut EngineRun, statement: MessageId) -> Option<()> {
    let (vertices, conventions) = describe_vertices(&builder.sheet.setup, &run.scene.geometry);
    let pixel = run.view.pixel?;
    builder.sheet.statement = text!(
        statement,
        corners = vertices,
        conventions = conventions,
        pixel = pixel,
        across = run.scene.options.samples
    );
    let mut canvas = squared_picture(run, &on_line("clear"))?;
    canvas.marks.extend(sample_grid(pixel, run.scene.options.samples));
    let figure = card("picture", canvas);
    builder.set_figure(&figure);
    builder.sheet.on_paper = vec![figure];
    builder.add_pixel_centre_slip();
    Some(())
}

fn triangle_setup(rng: &mut Rng, render: &str, keys: &str) -> String {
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
    let corners = Corner::all(builder, &run.scene, PolygonIx(0))?;
    let pixel = run.view.pixel?;
    let [x, y] = pixel_centre(builder, "P", pixel);
    let part = |i: usize| {
        let [from, to] = [1, 2].map(|step| &corners[(i + step) % 3]);
        let area = Mark::new(MarkShape::Filled(vec![pixel.center(), from.at, to.at]), Tone::Accent).opacity(0.35);
        [&[area, Mark::dot(pixel.center(), Tone::Accent).label("P")], &edge_marks([from, to])[..]].concat()
    };

    builder.begin_stage(text!("exercise-weights.functions"), start.clone());
    let mut functions = Vec::new();
    for i in 0..3 {
        let [from, to] = [1, 2].map(|step| &corners[(i + step) % 3]);
        let formula = (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
        let meaning = text!("working-weights.function", from = from.name.as_str(), to = to.name.as_str());
        let line = lit_line(builder, format!("E_{}", i + 1), meaning, formula, part(i));
        builder.ask_in_list(format!("E{}", i + 1), fact(run, "corner-weights", &format!("e-{i}"))?, EXACT).worked(line);
        functions.push(line);
    }

    builder.begin_stage(text!("exercise-weights.divide"), start);
    let whole =
        Mark::new(MarkShape::Filled(corners.iter().map(|corner| corner.at).collect()), Tone::Accent).opacity(0.35);
    let total = lit_line(builder, "S", text!("working-weights.sum"), sum(functions.clone()), [whole]);
    for (i, function) in functions.into_iter().enumerate() {
        let meaning = text!("working-weights", corner = corners[i].name.as_str());
        let line = lit_line(builder, format!("λ_{}", i + 1), meaning, function / total, part(i));
        let key = fact(run, "corner-weights", &format!("weight-{i}"))?;
        builder.ask_in_list(format!("λ{}", i + 1), key, TWO_DECIMALS).worked(line);
    }
    builder.set_list_as_work_panel();
    state_polygon(builder, run, id!("exercise-weights.statement"))
}

pub fn coverage_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let color = format!(", color = {}", f64::from(rng.integer(10, 50)) / 50.0);
    triangle_setup(rng, if difficulty.is_hard() { ", samples = 4" } else { ", samples = 2" }, &color)
}

/// An edge where it crosses a row of samples.
struct Crossing<'a> {
    ends: [&'a Corner; 2],
    screen_x: f64,
}

/// Returns the left and the right edge at a height in the figure, if the triangle reaches it.
fn crossings(corners: &[Corner], screen_y: f64) -> Option<[Crossing<'_>; 2]> {
    let mut found = Vec::new();
    for (i, corner) in corners.iter().enumerate() {
        let mut ends = [corner, &corners[(i + 1) % corners.len()]];
        ends.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
        let [from, to] = ends.map(|end| end.at);
        if (from.y..to.y).contains(&screen_y) {
            found.push(Crossing { ends, screen_x: from.x + (screen_y - from.y) * (to.x - from.x) / (to.y - from.y) });
        }
    }
    found.sort_by(|a, b| a.screen_x.total_cmp(&b.screen_x));
    found.try_into().ok()
}

/// The x of a column of samples or the y of a row of them, as a line and as a position in the figure.
struct SampleCoordinate {
    line: LineId,
    screen: f64,
}

fn sample_coordinates(builder: &mut SheetBuilder, scene: &Scene, axis: &str, index: u32) -> Vec<SampleCoordinate> {
    let across = f64::from(scene.options.samples);
    let border = scene.conventions.user_coordinate(index.into());
    let coordinate = |number: u32| {
        let offset = (f64::from(number) - 0.5) / across;
        let meaning = text!("working-coverage.sample", axis = axis, number = number, border = number::short(border));
        let line = builder.line(format!("{axis}_{number}"), meaning, Formula::from(border) + offset);
        SampleCoordinate { line, screen: f64::from(index) + offset }
    };
    (1..=scene.options.samples).map(coordinate).collect()
}

/// Counts the samples of a row that are `inside`. The reason given is how the samples beside each edge compare with it.
fn samples_between(
    xs: &[SampleCoordinate],
    inside: Range<usize>,
    left: Option<LineId>,
    right: Option<LineId>,
) -> Option<Formula> {
    let covered = &xs[inside.clone()];
    let comparisons = [
        xs[..inside.start].last().zip(left).map(|(x, left)| x.line.lt(left)),
        covered.first().zip(left).map(|(x, left)| x.line.ge(left)),
        covered.last().zip(right).map(|(x, right)| x.line.lt(right)),
        xs.get(inside.end).zip(right).map(|(x, right)| x.line.ge(right)),
    ];
    Some(when(comparisons.into_iter().flatten().reduce(Formula::and)?, covered.len() as f64, nothing()))
}

/// Counts a pixel's covered samples row by row, from where the triangle's edges cross each row.
fn count_samples(builder: &mut SheetBuilder, scene: &Scene, pixel: Pixel) -> Option<LineId> {
    let corners = Corner::all(builder, scene, PolygonIx(0))?;
    let xs = sample_coordinates(builder, scene, "x", pixel.x);
    let ys = sample_coordinates(builder, scene, "y", pixel.y);
    let mut counts = Vec::new();
    let mut all_samples = Vec::new();
    for (number, y) in (1_u32..).zip(&ys) {
        let edges = crossings(&corners, y.screen);
        let sample = |x: &SampleCoordinate| {
            let is_covered =
                edges.as_ref().is_some_and(|[left, right]| (left.screen_x..right.screen_x).contains(&x.screen));
            Mark::dot(DVec2::new(x.screen, y.screen), if is_covered { Tone::Accent } else { Tone::Muted })
                .weight(if is_covered { 1.9 } else { 1.2 } / xs.len() as f32)
        };
        let samples = Vec::from_iter(xs.iter().map(sample));
        all_samples.extend(samples.clone());
        builder.sheet.working.highlight(y.line, samples.clone());
        let (meaning, formula) = match edges {
            Some([left, right]) => {
                let mut bound = |letter: &str, Crossing { ends: [from, to], .. }: &Crossing| {
                    let meaning = text!(
                        "working-coverage.crossing",
                        from = from.name.as_str(),
                        to = to.name.as_str(),
                        number = number
                    );
                    let formula = interpolate([from.x, to.x], [from.y, to.y], y.line);
                    let marks = [&edge_marks([from, to])[..], &[scan_line_mark(scene, y.screen)]].concat();
                    lit_line(builder, format!("{letter}_{number}"), meaning, formula, marks)
                };
                // An edge that passes a pixel or more clear of the samples can be seen in the figure not to matter.
                let left_matters = left.screen_x > f64::from(pixel.x) - 1.0;
                let right_matters = right.screen_x < f64::from(pixel.x) + 2.0;
                let [first, end] = [&left, &right].map(|edge| xs.partition_point(|x| x.screen < edge.screen_x));
                let left = (left_matters || !right_matters).then(|| bound("l", &left));
                let right = (right_matters || !left_matters).then(|| bound("r", &right));
                let formula = samples_between(&xs, first..end, left, right)?;
                (text!("working-coverage.row", number = number), formula)
            }
            None => {
                let heights = || corners.iter().map(|corner| corner.y);
                let misses = y.line.lt(min(heights())).or(y.line.ge(max(heights())));
                (text!("working-coverage.missed", number = number), when(misses, 0.0, nothing()))
            }
        };
        counts.push(lit_line(builder, format!("n_{number}"), meaning, formula, samples));
    }
    Some(lit_line(builder, "n", text!("working-coverage.count"), sum(counts), all_samples))
}

pub fn coverage(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let [samples, covered, mean] = ["count", "covered", "mean"].map(|name| fact(run, "samples", name));
    let samples = samples?;
    let pixel = run.view.pixel?;
    builder.is_suitable = (1.0..number_of(&samples)?).contains(&number_of(covered.as_ref()?)?);
    builder.begin_stage(text!("exercise-coverage.count"), Anchor::at(pixel));
    let n = count_samples(builder, &run.scene, pixel)?;
    builder.ask_in_list(text!("exercise-coverage.covered"), covered?, EXACT).worked(n);

    let color = number::short(run.scene.materials[0].color.x);
    builder.begin_stage(text!("exercise-coverage.average", color = color), Anchor::at(pixel));
    let samples = builder.given("N", text!("working-coverage.samples"), samples);
    let color = builder.given("C_t", text!("working-coverage.color"), color);
    let line =
        lit_line(builder, "C", text!("working-coverage"), n / samples * color, [Mark::pixel(pixel, Tone::Accent)]);
    let sample_marks = builder.sheet.working[n].marks.clone();
    builder.sheet.working.highlight(line, sample_marks);
    let mean = mean?;
    let swapped = number::in_full(f64::from(run.scene.materials[0].color.x) - number_of(&mean)?);
    builder
        .ask_in_list(text!("exercise-coverage.mean"), mean, THREE_DECIMALS)
        .worked(line)
        .add_slip(swapped, text!("slip-uncovered"));
    builder.set_list_as_work_panel();
    builder.add_mistake_slip(text!("slip-after-gamma"), Mistake::AveragedAfterGamma);
    state_polygon(builder, run, id!("exercise-coverage.statement"))
}
