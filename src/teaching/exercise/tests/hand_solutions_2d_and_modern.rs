//! Solves the exercises on two-dimensional algorithms and on today's renderers as a student would, without the engine.

use super::hand_solutions::{centre, given, list, numbers_in, typed, vertices};
use crate::{base::Language, scene::drawing_2d::Transform, teaching::exercise::ExerciseSheet};
use glam::{DVec2, DVec3};

pub fn solve(id: &str, sheet: &ExerciseSheet) -> Vec<String> {
    let stated = numbers_in(&sheet.statement.localize(Language::ENGLISH));
    match id {
        "bresenham" => bresenham(sheet),
        "clipping" => clipping(sheet),
        "transforms" => transforms(sheet),
        "casteljau" => casteljau(sheet),
        "weights" => weights(sheet),
        "coverage" => coverage(sheet),
        "shadow-look-up" => shadow_look_up(sheet, stated[0] - stated[1]),
        "tilt" => tilt(&stated),
        "slabs" => slabs(&stated),
        "path-tracing" => path_tracing(sheet, &stated[stated.len() - 3..]),
        _ => panic!("{id} is not worked by hand"),
    }
}

/// This uses the closed form: after k steps the line has risen by k·b/a.
fn bresenham(sheet: &ExerciseSheet) -> Vec<String> {
    let from = sheet.setup.drawing.points[0];
    let direction = sheet.setup.drawing.points[1] - sheet.setup.drawing.points[0];
    let a = direction.abs().max_element();
    let b = direction.abs().min_element();
    let minor = direction.abs().min_position();
    let step = |k: f64| {
        let risen = (k * b / a + 0.5).floor();
        [from[minor] + risen * direction[minor].signum(), 2.0 * b * (k + 1.0) - a * (2.0 * risen + 1.0)]
    };
    typed((0..=a as u32).map(f64::from).flat_map(step).skip(1).take(2 * a as usize))
}

fn clipping(sheet: &ExerciseSheet) -> Vec<String> {
    let from = sheet.setup.drawing.points[0];
    let to = sheet.setup.drawing.points[1];
    let far = sheet.setup.drawing.window[1];
    let d = to - from;
    let sides = [[-d.x, from.x], [d.x, far.x - from.x], [-d.y, from.y], [d.y, far.y - from.y]];
    let of = |sign: f64| sides.into_iter().filter(move |[p, _]| p * sign > 0.0).map(|[p, q]| q / p);
    let range = [of(-1.0).fold(0.0, f64::max), of(1.0).fold(1.0, f64::min)];
    [
        typed(sides.concat()),
        typed(sides.map(|[p, q]| q / p)),
        typed(range),
        range.map(|t| list((from + d * t).to_array())).into(),
    ]
    .concat()
}

fn transforms(sheet: &ExerciseSheet) -> Vec<String> {
    let mut at = sheet.setup.drawing.points[0];
    let moved = |transform: &Transform| {
        at = match *transform {
            Transform::Translate(by) => at + by,
            Transform::Rotate(degrees) => at.perp() * degrees.signum(),
            Transform::Scale(by) => at * by,
            Transform::Shear(by) => at.with_x(at.x + by * at.y),
        };
        list(at.to_array())
    };
    sheet.setup.drawing.stack.iter().map(moved).collect()
}

fn casteljau(sheet: &ExerciseSheet) -> Vec<String> {
    let next = |points: &Vec<DVec2>| {
        Some(Vec::from_iter(points.windows(2).map(|two| two[0].lerp(two[1], sheet.setup.drawing.t))))
    };
    let levels = std::iter::successors(next(&sheet.setup.drawing.points), next).take_while(|level| !level.is_empty());
    levels.flatten().map(|at| list(at.to_array())).collect()
}

fn picked(sheet: &ExerciseSheet) -> DVec2 {
    sheet.setup.view.pixel.unwrap().center() - 0.5 + centre(sheet)
}

/// The vertices are ordered so that these are positive inside the triangle.
fn edge_functions(sheet: &ExerciseSheet, at: DVec2) -> [f64; 3] {
    let vertex = |i: usize| vertices(sheet, 0)[i % 3].truncate() - at;
    [0, 1, 2].map(|i| vertex(i + 1).perp_dot(vertex(i + 2)))
}

fn weights(sheet: &ExerciseSheet) -> Vec<String> {
    let e = edge_functions(sheet, picked(sheet));
    typed(e.into_iter().chain(e.map(|own| own / e.iter().sum::<f64>())))
}

fn coverage(sheet: &ExerciseSheet) -> Vec<String> {
    let across = sheet.setup.render.samples;
    let samples =
        crate::base::Size::new(across, across).pixels().map(|it| picked(sheet) - 0.5 + it.center() / f64::from(across));
    let covered =
        samples.filter(|at| edge_functions(sheet, at + DVec2::new(1e-5, 1e-8)).iter().all(|&e| e > 0.0)).count() as f64;
    typed([covered, covered / f64::from(across * across) * given(sheet, "object.0.color")])
}

fn shadow_look_up(sheet: &ExerciseSheet, tested: f64) -> Vec<String> {
    let rows = &sheet.given[0].panel.exhibits[0].table().unwrap().rows;
    let lit = rows.iter().filter(|row| tested <= row.cells[1].as_number().unwrap().value).count() as f64;
    typed([tested, lit, lit / rows.len() as f64])
}

fn tilt(stated: &[f64]) -> Vec<String> {
    let [texel, t, b, n, light] = [0, 3, 6, 9, stated.len() - 3].map(|first| DVec3::from_slice(&stated[first..]));
    let local = 2.0 * texel - 1.0;
    let normal = (t * local.x + b * local.y + n * local.z).normalize();
    vec![list(local.to_array()), list(normal.to_array()), normal.dot(light).to_string()]
}

fn slabs(stated: &[f64]) -> Vec<String> {
    let [direction, min, max] = [0, 4, 7].map(|first| DVec3::from_slice(&stated[first..]));
    let [a, b] = [min, max].map(|faces| faces / direction * stated[3]);
    let each = (0..3).filter(|&axis| direction[axis] != 0.0).flat_map(|axis| [a.min(b)[axis], a.max(b)[axis]]);
    typed(each.chain([a.min(b).max_element(), a.max(b).min_element()]))
}

fn path_tracing(sheet: &ExerciseSheet, other_paths: &[f64]) -> Vec<String> {
    let table = sheet.given[0].panel.exhibits[0].table().unwrap();
    let shown = |row: usize, column: usize| numbers_in(&table.rows[row].cells[column].localize(Language::ENGLISH))[0];
    let [rho, light] = [1, 2].map(|column| [0, 1, 2, 3].map(|row| shown(row, column)));
    let mut beta = [1.0, rho[0], rho[0] * rho[1], rho[0] * rho[1] * rho[2]];
    let mut answers = beta[1..].to_vec();
    let mut gains = light;
    if sheet.setup.render.roulette {
        // The last product is the probability of survival, and the survivor is divided by it.
        beta[3] = 1.0;
        answers.push(1.0);
        gains = [0, 1, 2, 3].map(|k| rho[k] * light[k]);
    }
    let contributions = [0, 1, 2, 3].map(|k| beta[k] * gains[k]);
    let radiance: f64 = contributions.iter().sum();
    answers.extend(contributions);
    answers.extend([radiance, (radiance + other_paths.iter().sum::<f64>()) / 4.0]);
    typed(answers)
}
