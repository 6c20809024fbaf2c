//! Tests each answer key of a worksheet against what a student would calculate by hand from the values on it.

use super::{released_questions, worked_answers};
use crate::{
    base::{Language, Value, number, sliced_task},
    engine::{session::Session, setup::Setup},
    exhibit::{Exhibit, Row},
    teaching::lesson::{Lesson, course},
};

use std::collections::BTreeSet;

const SEEDS: u64 = 60;

/// The facts of one state.
struct GivenFacts(Setup);

impl GivenFacts {
    fn fact(&self, key: &str) -> serde_json::Value {
        let panel = key.split('.').next().unwrap();
        Session::open(self.0.clone(), &[panel]).settle().unwrap().fact(key).expect(key).to_json()
    }

    /// Returns a fact that is a number, or the `i`th number of a fact that is a list.
    fn part(&self, key: &str, i: usize) -> f64 {
        let value = self.fact(key);
        value.as_f64().or(value[i].as_f64()).expect(key)
    }

    fn get(&self, key: &str) -> f64 {
        self.part(key, 0)
    }

    /// Finds where the line through two vertices of a polygon intersects the centres of a row. The scene has one unit
    /// for each pixel.
    fn intersection(&self, object: usize, vertices: [usize; 2], row: f64) -> f64 {
        let [[x0, y0], [x1, y1]] =
            vertices.map(|vertex| [0, 1].map(|axis| self.get(&format!("object.{object}.polygon.{vertex}.{axis}"))));
        x0 + (x1 - x0) * (-(row + 0.5) - y0) / (y1 - y0)
    }
}

fn by_hand(address: &str, facts: &GivenFacts) -> f64 {
    let get = |key| facts.get(key);
    let cos = |degrees: f64| degrees.to_radians().cos();
    match address {
        "tour:6" => {
            if facts.part("object.1.color", 1) > 0.0 {
                2.0
            } else {
                4.0
            }
        }
        "flat:2" => 3.0 * get("object.0.segments").powi(2),
        "gouraud:4" => get("gouraud.top") + get("gouraud.along") * (get("gouraud.bottom") - get("gouraud.top")),
        "diffuse:3" => get("object.0.kd") * cos(60.0),
        "diffuse:5" => get("picture.color"),
        "phong:3" => 0.1 + get("object.0.kd") * cos(60.0) + 0.3 * cos(30.0).powf(get("object.0.n")),
        "halfway:4" => {
            let specular = get("object.0.ks") * cos(get("vectors.alpha") / 2.0).powf(get("object.0.n"));
            get("formula.ambient") + get("formula.diffuse") + specular
        }
        "zbuffer:3" => get("step.z").max(get("step.stored")),
        "projection:2" => get("image.size.1") / (2.0 * 10.0 * (get("camera.fov") / 2.0).to_radians().tan()),
        "projection:5" => {
            let kept = (0..3).filter(|vertex| facts.get(&format!("stages.z-{vertex}")) <= -get("camera.near")).count();
            [0.0, 3.0, 4.0, 3.0][kept]
        }
        "projection:8" => {
            let [near, far] = [get("object.0.polygon.0.2"), get("object.0.polygon.1.2")];
            near + (far - near) * near / (near + far)
        }
        "zbuffer:6" => {
            if facts.fact("render.order") == "reversed" {
                1.0
            } else {
                2.0
            }
        }
        "scanline:8" => (get("step.carried") + 5.0 * get("step.increment")).recip(),
        "interval:2" => {
            let cut =
                |edge| (facts.get(&format!("edges.x-{edge}")) - 0.5).ceil().clamp(0.0, get("image.size.0")) as u32;
            let cuts: BTreeSet<u32> =
                (0..get("edges.count") as u32).map(cut).chain([0, get("image.size.0") as u32]).collect();
            (cuts.len() - 1) as f64
        }
        "scanline:3" => facts.intersection(0, [0, 1], 3.0),
        "scanline:4" => {
            (facts.intersection(0, [1, 2], 3.0) - 0.5).ceil() - (facts.intersection(0, [0, 1], 3.0) - 0.5).ceil()
        }
        "refraction:2" => 180.0 - (cos(45.0) / get("object.0.ior")).asin().to_degrees(),
        "refraction:4" => get("object.0.ior") * cos(45.0),
        "ray-tree:3" => {
            get("ray-tree.local") + get("object.1.kr") * get("ray-tree.ir") + get("object.1.kt") * get("formula.total")
        }
        "ray-tree:5" => {
            let whole = Session::open(facts.0.clone(), &["ray-table"]).settle().unwrap();
            let Some(Exhibit::Table(table)) = whole.panels["ray-table"].exhibits.last() else {
                panic!("the tree is a table")
            };
            let limit = get("render.max_depth");
            let weight = |row: &Row| row.cells[1].as_number().map(|it| it.value);
            table.rows.iter().filter(|row| f64::from(row.indent) < limit && weight(row) >= Some(0.05)).count() as f64
        }
        "ray-tree:6" => (0..get("render.max_depth") as i32).map(|level| 2_f64.powi(level)).sum(),
        "form-factors:4" => get("pair-terms.back"),
        // The first holds in any closed room, and the second is the theorem of Stein and Rosenberg.
        "hemicube:4" | "radiosity:5" => 1.0,
        "hemicube:6" => get("render.hemicube").powi(2) * (1.0 + 4.0 * 0.5),
        "radiosity:4" => {
            let rho = get("object.3.color");
            100.0 * rho / (1..400).map(|bounce| rho.powi(bounce)).sum::<f64>()
        }
        "texture:2" => facts.part("texel.color", 1) / 2.0,
        "texture:4" => (get("texel.t") * get("texel.width")).floor(),
        "texture:6" if facts.fact("object.0.texture.wrap") == "repeat" => get("texel.s").rem_euclid(1.0),
        "texture:6" => 1.0 - (get("texel.s").rem_euclid(2.0) - 1.0).abs(),
        "gloss:2" => 0.2 + 0.25 * get("object.0.ks"),
        "texture-dimensions:2" => 3.0,
        "texture-dimensions:5" => get("texel.t") / (2.0 - get("texel.t")),
        "perspective:2" => {
            let left = get("step.left_w").recip();
            let right = get("step.right_w").recip();
            (get("step.left") * left + get("step.right") * right) / (left + right)
        }
        "projector:3" => get("slide.s") / get("slide.q"),
        "projector:4" => 2.0 * 5.0 * (get("light.0.apex") / 2.0).to_radians().tan(),
        "cube-map:2" => {
            let direction = [0, 1, 2].map(|axis| facts.part("cube-table.direction", axis));
            let major = (0..3).rev().max_by(|&a, &b| direction[a].abs().total_cmp(&direction[b].abs())).unwrap();
            (2 * major + 1 + usize::from(direction[major] < 0.0)) as f64
        }
        "normalization-cube:2" => (1000.0 * 0.9_f64.powf(get("object.0.n"))).round() / 10.0,
        _ => panic!("{address} varies, and nothing here checks its key"),
    }
}

/// Checks the key and its working, and returns the key.
fn check(lesson: &Lesson, stop: usize) -> Value {
    let address = lesson.address(stop);
    let setup = lesson.setup(stop).unwrap();
    let states = sliced_task::block_on(lesson.question_states(stop, &setup, &mut Session::default())).unwrap();
    let key = lesson.pose(stop, &states, Language::ENGLISH).expect(&address).key.unwrap();
    let expected = by_hand(&address, &GivenFacts(setup));
    let is_right = |given| lesson.is_right(stop, &states, &states[0], &number::in_full(given).into());
    assert!(
        is_right(expected) && !is_right(expected + 1.0 + expected.abs() / 5.0),
        "{address}: {key:?}, and by hand {expected}"
    );
    assert!(
        (key.as_number().unwrap().value - expected).abs() <= 0.006 * expected.abs().max(1.0),
        "{address}: {key:?}, {expected}"
    );
    assert_eq!(worked_answers::fault(lesson, stop, &states), None, "{address}");
    key
}

#[test]
fn every_key_that_a_seed_can_change_is_right() {
    for lesson in course() {
        let varies = |&stop: &usize| lesson.stops()[stop].question.as_ref().is_some_and(|it| !it.vary.is_empty());
        let mut seen: Vec<(Setup, Value)> = Vec::new();
        for seed in 0..SEEDS {
            let variant = lesson.worksheet_variant(seed);
            for stop in (0..lesson.stops().len()).filter(varies) {
                let setup = variant.setup(stop).unwrap();
                let index = seen.iter().position(|(known, _)| *known == setup).unwrap_or(seen.len());
                if index == seen.len() {
                    seen.push((setup, check(&variant, stop)));
                }
                released_questions::check_key(&lesson.address(stop), seed, &seen[index].1);
            }
        }
    }
}
