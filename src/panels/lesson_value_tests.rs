//! Tests the numbers that the lessons on shading and visibility quote against independently computed ones, and the panels they use.

use crate::{
    base::Language,
    engine::{
        catalog,
        session::{CursorMove, Session, SessionCommand},
        setup::Setup,
    },
    exhibit::Edit,
    teaching::lesson,
};

/// Returns the values of some facts at a stop, before or after its answer is revealed.
fn facts<const N: usize>(stop: &str, revealed: bool, keys: [&str; N]) -> [String; N] {
    let (lesson, index) = lesson::find(stop).unwrap().unwrap();
    let setup = if revealed { lesson.revealed_setup(index).unwrap() } else { lesson.setup(index).unwrap() };
    let panels = keys.map(|key| key.split_once('.').unwrap().0);
    let snapshot = Session::open(setup.clone(), &panels).settle().unwrap();
    keys.map(|key| snapshot.fact(key).expect(key).localize(Language::ENGLISH))
}

fn numbers<const N: usize>(stop: &str, revealed: bool, keys: [&str; N]) -> [f64; N] {
    facts(stop, revealed, keys).map(|fact| fact.replace('−', "-").replace(',', "").parse().unwrap())
}

#[test]
fn the_worked_pixel_has_the_textbook_values() {
    let keys = ["vectors.theta", "vectors.alpha", "formula.total", "formula.shown"];
    assert_eq!(facts("phong:3", true, keys), ["60", "30", "0.4712", "0.4712"]);
    assert_eq!(facts("halfway:4", true, keys), ["60", "15", "0.6121", "0.6121"]);
}

#[test]
fn an_item_of_a_list_keeps_the_digits_that_the_panel_shows() {
    let [list, x, y, z] =
        facts("bvh:3", false, ["slabs.entries", "slabs.entries.0", "slabs.entries.1", "slabs.entries.2"]);
    assert_eq!(list, format!("({x}, {y}, {z})"));
}

#[test]
fn diffuse_light_follows_the_cosine_and_not_the_eye() {
    assert_eq!([false, true].map(|revealed| numbers("diffuse:3", revealed, ["formula.shown"])), [[0.8], [0.4]]);
    let expected = 0.05 + 0.8 * 0.7 / (0.5_f64.powi(2) + 0.7_f64.powi(2) + 0.2_f64.powi(2)).sqrt();
    for revealed in [false, true] {
        assert!((numbers("diffuse:4", revealed, ["formula.shown"])[0] - expected).abs() < 1e-4);
    }
}

#[test]
fn a_highlight_is_half_gone_where_the_closed_form_says() {
    let half = |n: f64| 0.5_f64.powf(1.0 / n).acos().to_degrees();
    let keys = ["spread.half-0", "spread.half"];
    let found = [numbers("specular:3", true, keys), numbers("halfway:5", false, keys)].concat();
    for (found, expected) in found.into_iter().zip([half(10.0), half(40.0), half(20.0), 2.0 * half(20.0)]) {
        assert!((found - expected).abs() < 0.06, "{found} for {expected}");
    }
}

#[test]
fn each_shortcut_saves_arithmetic() {
    let totals = ["halfway:1", "halfway:2", "halfway:3"].map(|stop| numbers(stop, false, ["operations.total"])[0]);
    assert_eq!(totals, [30.0, 17.0, 10.0]);
}

#[test]
fn a_red_ball_absorbs_all_of_a_green_light() {
    assert_eq!(numbers("tour:6", true, ["fates.absorbed", "picture.color"]), [100.0, 0.0]);
}

#[test]
fn glass_with_no_mirror_coefficient_mirrors_nothing() {
    let (lesson, index) = lesson::find("tour:5").unwrap().unwrap();
    let setup = lesson.setup(index).unwrap().edited(&[Edit::set("object.2.kr", 0)]).unwrap();
    let snapshot = Session::open(setup, &["fates"]).settle().unwrap();
    assert_eq!(snapshot.fact("fates.specular").unwrap().localize(Language::ENGLISH), "0");
}

#[test]
fn the_picture_says_why_it_is_unfinished_while_a_pixel_is_lit() {
    let has_caption = |stop| {
        let (lesson, index) = lesson::find(stop).unwrap().unwrap();
        let snapshot = Session::open(lesson.setup(index).unwrap(), &["picture"]).settle().unwrap();
        snapshot.panels["picture"].canvases().any(|canvas| canvas.caption.is_some())
    };
    assert_eq!(["phong:7", "phong:3"].map(has_caption), [true, false]);
}

#[test]
fn flat_shading_lights_each_seen_face_once() {
    assert_eq!(numbers("flat:2", true, ["counters.lightings"]), [3.0]);
}

#[test]
fn the_normals_along_a_row_are_constant_on_a_face_only_in_flat_shading() {
    use crate::exhibit::{Exhibit, MarkShape};
    let directions = |stop| {
        let (lesson, index) = lesson::find(stop).unwrap().unwrap();
        let snapshot = Session::open(lesson.setup(index).unwrap().clone(), &["row-normals"]).settle().unwrap();
        let Exhibit::Canvas(canvas) = &snapshot.panels.get("row-normals").unwrap().exhibits[0] else { panic!() };
        let mut angles = Vec::new();
        for mark in canvas.marks.iter().filter(|mark| mark.label.is_none()) {
            if let MarkShape::Arrow(from, to) = mark.shape {
                angles.push((to - from).to_angle().to_degrees().round());
            }
        }
        angles.dedup();
        angles
    };
    // A row crosses at most half of the twelve faces round the sphere.
    assert!((4..=6).contains(&directions("flat:1").len()));
    let interpolated = directions("gouraud:8");
    assert!(interpolated.len() > 20 && interpolated.is_sorted_by(|a, b| a > b), "{interpolated:?}");
}

#[test]
fn gouraud_shading_interpolates_down_an_edge_and_loses_a_highlight() {
    let [top, bottom, along] = numbers("gouraud:4", false, ["gouraud.top", "gouraud.bottom", "gouraud.along"]);
    assert!((top + along * (bottom - top) - numbers("gouraud:4", true, ["step.left"])[0]).abs() < 3e-3);
    let [[per_pixel], [interpolated]] = [false, true].map(|revealed| numbers("gouraud:7", revealed, ["profile.peak"]));
    assert!(per_pixel > interpolated + 0.6);
}

#[test]
fn the_visibility_questions_come_out_as_their_answers_say() {
    assert_eq!(numbers("projection:5", true, ["step.count"]), [4.0]);
    let [held, offered] = numbers("zbuffer:3", false, ["depth.z", "step.z"]);
    assert!(held > offered && [held] == numbers("zbuffer:3", true, ["depth.z"]));
    let [far_first, near_first] =
        [false, true].map(|revealed| numbers("zbuffer:5", revealed, ["counters.shadings", "counters.depths"]));
    assert!(near_first[0] < far_first[0] && near_first[1] == far_first[1]);
    assert_eq!(numbers("zbuffer:5", true, ["compare.differing"]), [0.0]);
    assert_eq!(numbers("interval:2", true, ["intervals.count"]), [5.0]);
    assert!(numbers("interval:4", false, ["compare.differing"])[0] > 0.0);
    assert_eq!(numbers("interval:6", false, ["compare.differing"]), [0.0]);
}

#[test]
fn every_panel_has_something_to_show_of_an_awkward_scene() {
    let scenes = [
        "image.size = [8, 6]",
        "image.size = [1, 1]\nlight = []\nobject = [{ shape = 'cube' }]",
        "image.size = [3, 40]\nobject = [{ polygon = [[0, 0, 0], [1, 1, 1], [2, 2, 2]] }, { shape = 'plane' }]",
        "image.size = [9, 7]\ncamera.eye = [0.2, 0.1, 0.5]\nobject = [{ shape = 'cube', smooth = true }]",
    ];
    let options = ["stages = true", "algorithm = 'one-depth'", "algorithm = 'scanline'", "algorithm = 'interval'"];
    for (scene, option) in scenes.into_iter().flat_map(|scene| options.map(|option| (scene, option))) {
        let source = format!("{scene}\nrender = {{ shading = 'gouraud', {option} }}\nview.pixel = [0, 0]");
        let setup = Setup::parse(&source).unwrap();
        // These panels are slow, so they are tested with only one algorithm.
        let slow = ["scaling", "grid", "world", "hits"];
        let suited = catalog::panels_of(setup.render.algorithm);
        let ids: Vec<&str> =
            suited.map(|spec| spec.id).filter(|id| option == options[0] || !slow.contains(id)).collect();
        let mut session = Session::open(setup, &ids);
        for step in [u64::MAX, 0, 3, 6, 7, 14, 23] {
            session.command(SessionCommand::Move(CursorMove::ToStep(step)));
            let panels = session.settle().unwrap().panels;
            let missing: Vec<_> = ids.iter().filter(|id| !panels.contains_key(*id)).collect();
            assert!(missing.is_empty(), "{missing:?} at step {step} of\n{source}");
        }
    }
}

#[test]
fn compared_pictures_come_before_their_counters() {
    let (lesson, index) = lesson::find("interval:6").unwrap().unwrap();
    let mut session = Session::open(lesson.setup(index).unwrap(), &["compare", "costs"]);
    let mut snapshots = std::iter::repeat_with(|| session.pump()).take(10_000).flatten();
    let first = snapshots.find(|snapshot| snapshot.panels.contains_key("compare")).unwrap();
    assert!(!first.panels.contains_key("costs"));
    assert!(session.settle().unwrap().panels.contains_key("costs"));
}
