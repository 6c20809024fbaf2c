//! The exercise on supersampling: how many of a pixel's samples a triangle covers, and the pixel's colour.

use super::{
    blanks_and_graph_paper::{fact, label_toward, squared_picture},
    random_polygons::state_polygons,
    raster_working::Vertex,
    triangles::triangle_setup,
};
use crate::{
    base::{Mistake, Pixel, Size, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Mark, MarkShape, Tone, canvas::rectangle},
    scene::{PolygonIx, Scene},
    teaching::{
        exercise::{
            Difficulty,
            blank::{EXACT, THREE_DECIMALS},
            engine_run::EngineRun,
            rng::Rng,
            sheet::Card,
            sheet_builder::{SheetBuilder, card, number_of, on_line},
        },
        working::{
            Formula, LineId,
            formula::{max, min, nothing, sum, when},
        },
    },
};
use glam::DVec2;
use std::{collections::HashMap, ops::Range};

/// How far the enlarged figure reaches beyond the pixel.
const MARGIN: f64 = 0.3;
/// A sample that is less than this many pixels from an edge cannot be judged by eye.
const EASY_TO_MISJUDGE: f64 = 0.15;

pub fn coverage_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let color = format!(", color = {}", f64::from(rng.integer(10, 50)) / 50.0);
    triangle_setup(rng, if difficulty.is_hard() { ", samples = 4" } else { ", samples = 2" }, &color)
}

/// An edge where it intersects a row of samples.
struct Intersection<'a> {
    ends: [&'a Vertex; 2],
    screen_x: f64,
}

/// Returns the left and the right edge at a height in the figure, if the triangle reaches it.
fn intersections(vertices: &[Vertex], screen_y: f64) -> Option<[Intersection<'_>; 2]> {
    let mut found = Vec::new();
    for (i, vertex) in vertices.iter().enumerate() {
        let mut ends = [vertex, &vertices[(i + 1) % vertices.len()]];
        ends.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
        let [from, to] = ends.map(|end| end.at);
        if (from.y..to.y).contains(&screen_y) {
            found.push(Intersection {
                ends,
                screen_x: from.x + (screen_y - from.y) * (to.x - from.x) / (to.y - from.y),
            });
        }
    }
    found.sort_by(|a, b| a.screen_x.total_cmp(&b.screen_x));
    found.try_into().ok()
}

fn covers(vertices: &[Vertex], at: DVec2) -> bool {
    intersections(vertices, at.y).is_some_and(|[left, right]| (left.screen_x..right.screen_x).contains(&at.x))
}

/// Lists the positions in the figure of a pixel's samples.
fn samples(scene: &Scene, pixel: Pixel) -> impl Iterator<Item = DVec2> + use<> {
    let across = scene.options.samples;
    let cells = Size::new(across, across).pixels();
    cells.map(move |cell| pixel.center() - 0.5 + cell.center() / f64::from(across))
}

/// Draws the pixel large, with its samples and the coordinates of its sides.
fn enlarged_pixel(scene: &Scene, pixel: Pixel) -> Card {
    let [low, high] = [pixel.center() - 0.5, pixel.center() + 0.5];
    let half_cell = 0.5 / f64::from(scene.options.samples);
    let mut marks = Vec::new();
    for at in samples(scene, pixel) {
        marks.push(Mark::new(MarkShape::Outline(rectangle(at - half_cell, at + half_cell)), Tone::Faint).weight(0.5));
        marks.push(Mark::dot(at, Tone::Muted).weight(0.6));
    }
    marks.push(Mark::new(MarkShape::Outline(rectangle(low, high)), Tone::Ink));
    for corner in [low, high] {
        let [x, y] = scene.conventions.user_point(corner).to_array().map(number::short);
        marks.push(label_toward(corner.with_y(low.y), -DVec2::Y, format!("x = {x}"), Tone::Muted));
        marks.push(label_toward(corner.with_x(low.x), -DVec2::X, format!("y = {y}"), Tone::Muted));
    }
    let canvas = Canvas { y_axis: scene.conventions.y, ..Canvas::diagram(low - MARGIN, high + MARGIN, marks) };
    Card { title: text!("figure-enlarged-pixel", pixel = pixel), ..card("picture", canvas) }
}

/// Draws the parts of the edges that are near the pixel, and which samples are covered.
fn coverage_marks(scene: &Scene, vertices: &[Vertex], pixel: Pixel) -> Vec<Mark> {
    let reach = 0.5 + MARGIN / 2.0;
    let mut marks = Vec::new();
    for (i, from) in vertices.iter().enumerate() {
        let to = &vertices[(i + 1) % vertices.len()];
        let [a, b] = [-reach, reach].map(|side| (pixel.center() + side - from.at) / (to.at - from.at));
        let [enters, leaves] = [a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0)];
        if enters < leaves {
            let [start, end] = [enters, leaves].map(|t| from.at.lerp(to.at, t));
            marks.push(Mark::line(start, end, Tone::Series(0)).weight(1.2));
            marks.push(label_toward(end, end - start, format!("{}{}", from.name, to.name), Tone::Series(0)));
        }
    }
    marks.extend(
        samples(scene, pixel).filter(|&at| covers(vertices, at)).map(|at| Mark::dot(at, Tone::Accent).weight(1.6)),
    );
    marks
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
        let meaning = text!("working-coverage.sample", axis = axis, border = number::short(border));
        let line = builder.line(format!("{axis}_{number}"), meaning, Formula::from(border) + offset);
        SampleCoordinate { line, screen: f64::from(index) + offset }
    };
    (1..=scene.options.samples).map(coordinate).collect()
}

/// Works out where the left and the right edge intersect each row of samples. An edge that passes a pixel or more clear of
/// the samples can be seen in the figure not to matter, and has no line.
fn work_intersections(
    builder: &mut SheetBuilder,
    vertices: &[Vertex],
    pixel: Pixel,
    ys: &[SampleCoordinate],
) -> [Vec<Option<LineId>>; 2] {
    let mut slopes = HashMap::new();
    [(0, "l"), (1, "r")].map(|(side, letter)| {
        let work_row = |(number, y): (u32, &SampleCoordinate)| {
            let edges = intersections(vertices, y.screen)?;
            let matters = [edges[0].screen_x > f64::from(pixel.x) - 1.0, edges[1].screen_x < f64::from(pixel.x) + 2.0];
            if !matters[side] && matters[1 - side] {
                return None;
            }
            let [from, to] = edges[side].ends;
            let edge = format!("{}{}", from.name, to.name);
            let slope = *slopes.entry(edge.clone()).or_insert_with(|| {
                let meaning = text!("working-coverage.slope", edge = edge.as_str());
                builder.line(format!("Δx_{{{edge}}}"), meaning, (to.x - from.x) / (to.y - from.y))
            });
            let meaning = text!("working-coverage.intersection", edge = edge, side = letter);
            Some(builder.line(format!("{letter}_{number}"), meaning, from.x + (y.line - from.y) * slope))
        };
        (1..).zip(ys).map(work_row).collect()
    })
}

/// Counts the samples of a row that are `inside`. The reason given is how the samples beside each edge compare with it.
fn samples_between(
    xs: &[SampleCoordinate],
    inside: Range<usize>,
    [left, right]: [Option<LineId>; 2],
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

/// The sample that an edge passes closest to.
struct ClosestSample {
    distance: f64,
    /// The line of the edge's intersection with the sample's row.
    intersection: LineId,
    is_covered: bool,
}

/// Counts a pixel's covered samples row by row, from where the triangle's edges intersect each row. Returns the line of the
/// count, and the sample that is easiest to misjudge.
fn count_samples(
    builder: &mut SheetBuilder,
    scene: &Scene,
    vertices: &[Vertex],
    pixel: Pixel,
) -> Option<(LineId, Option<ClosestSample>)> {
    let xs = sample_coordinates(builder, scene, "x", pixel.x);
    let ys = sample_coordinates(builder, scene, "y", pixel.y);
    let [lefts, rights] = work_intersections(builder, vertices, pixel, &ys);
    let mut counts = Vec::new();
    let mut candidates = Vec::new();
    for (row, y) in ys.iter().enumerate() {
        let bounds = [lefts[row], rights[row]];
        let (meaning, formula) = if let Some(edges) = intersections(vertices, y.screen) {
            for (edge, line) in edges.iter().zip(bounds) {
                let Some(intersection) = line else { continue };
                candidates.extend(xs.iter().map(|x| ClosestSample {
                    distance: (x.screen - edge.screen_x).abs(),
                    intersection,
                    is_covered: covers(vertices, DVec2::new(x.screen, y.screen)),
                }));
            }
            let [first, end] = edges.map(|edge| xs.partition_point(|x| x.screen < edge.screen_x));
            (text!("working-coverage.row"), samples_between(&xs, first..end, bounds)?)
        } else {
            let heights = || vertices.iter().map(|vertex| vertex.y);
            let misses = y.line.lt(min(heights())).or(y.line.ge(max(heights())));
            (text!("working-coverage.missed"), when(misses, 0.0, nothing()))
        };
        counts.push(builder.line(format!("k_{}", row + 1), meaning, formula));
        let [start, end] = [-0.6, 0.6].map(|side| DVec2::new(pixel.center().x + side, y.screen));
        for line in bounds.into_iter().flatten().chain([y.line, counts[row]]) {
            builder.sheet.working.highlight(line, [Mark::line(start, end, Tone::Accent).weight(0.7).dashed()]);
        }
    }
    let closest = candidates.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance));
    Some((builder.line("k", text!("working-coverage.count"), sum(counts)), closest))
}

pub fn coverage(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let [total, covered, mean] = ["count", "covered", "mean"].map(|name| fact(run, "samples", name));
    let total = total?;
    let pixel = run.view.pixel?;
    builder.is_suitable = (1.0..number_of(&total)?).contains(&number_of(covered.as_ref()?)?);
    let statement = text!("exercise-coverage.statement", pixel = pixel, across = run.scene.options.samples);
    state_polygons(builder, &run.scene.geometry, statement);

    builder.begin_stage(text!("exercise-coverage.count", pixel = pixel), Anchor::at(pixel));
    let vertices = Vertex::all(builder, &run.scene, PolygonIx(0))?;
    let (count_line, closest) = count_samples(builder, &run.scene, &vertices, pixel)?;
    let transposed = samples(&run.scene, Pixel::new(pixel.y, pixel.x)).filter(|&at| covers(&vertices, at)).count();
    let blank = builder.ask_in_list(text!("exercise-coverage.covered"), covered?, EXACT).worked(count_line);
    if let Some(sample) = closest.filter(|sample| sample.distance < EASY_TO_MISJUDGE) {
        let count = number_of(&blank.key)? + if sample.is_covered { -1.0 } else { 1.0 };
        blank.add_slip_at(sample.intersection, number::in_full(count), text!("slip-sample-near-edge"));
    }
    blank.add_slip(transposed, text!("slip-pixel-transposed"));

    let color = number::short(run.scene.materials[0].color.x);
    builder.begin_stage(text!("exercise-coverage.average", color = color), Anchor::at(pixel));
    let total = builder.given("K", text!("working-coverage.samples"), total);
    let triangle_color = builder.given("C_t", text!("working-coverage.color"), color);
    let line = builder.line("C", text!("working-coverage"), count_line / total * triangle_color);
    let mean = mean?;
    let swapped = number::in_full(color.value - number_of(&mean)?);
    builder.ask_in_list(text!("exercise-coverage.mean"), mean, THREE_DECIMALS).worked(line).add_slip_at(
        line,
        swapped,
        text!("slip-uncovered"),
    );
    builder.set_list_as_work_panel();

    let marks = coverage_marks(&run.scene, &vertices, pixel);
    for line in builder.sheet.worked_lines() {
        builder.sheet.working.highlight(line, marks.clone());
    }
    builder.set_figure(&enlarged_pixel(&run.scene, pixel));
    builder.sheet.given = vec![card("picture", squared_picture(run, &on_line("clear"))?)];
    builder.add_mistake_slip(text!("slip-after-gamma"), Mistake::AveragedAfterGamma);
    builder.add_pixel_centre_slip(id!("slip-centre"));
    Some(())
}
