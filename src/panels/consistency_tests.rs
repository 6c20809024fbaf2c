//! Tests that panels and sentences agree with what the algorithms really did, in the lessons' own scenes.

use crate::{
    base::{Language, Value},
    engine::{
        session::{CursorMove, Session, SessionCommand, Snapshot},
        setup::dotted_keys::parse_edit,
        timeline::Anchor,
    },
    exhibit::{Exhibit, Panel},
    open_by_name,
    step::Level,
};

fn open(stop: &str, edits: &[&str], panels: &[&str]) -> Session {
    let edits: Vec<_> = edits.iter().map(|edit| parse_edit(edit).unwrap()).collect();
    Session::open(open_by_name::open(stop, &edits).unwrap(), panels)
}

fn go(session: &mut Session, cursor_move: CursorMove) -> Snapshot {
    session.command(SessionCommand::Move(cursor_move));
    session.settle().unwrap()
}

fn fact<'a>(panel: &'a Panel, name: &str) -> &'a Value {
    &panel.facts.iter().find(|(known, _)| known == name).unwrap().1
}

fn number(value: &Value) -> f64 {
    let json = value.to_json();
    json.as_f64().or(json[0].as_f64()).unwrap()
}

fn argument(snapshot: &Snapshot, name: &str) -> f64 {
    number(&snapshot.step.as_ref().unwrap().arguments.iter().find(|(known, _)| *known == name).unwrap().1)
}

fn formula(panel: &Panel) -> Vec<String> {
    let lines = panel
        .exhibits
        .iter()
        .filter_map(|exhibit| if let Exhibit::Formula(exhibit) = exhibit { Some(&exhibit.plain) } else { None });
    lines.flatten().map(|line| line.localize(Language::ENGLISH)).collect()
}

#[test]
fn stepping_into_the_light_fills_the_formula_in() {
    let mut session = open("phong:3", &[], &["formula", "vectors"]);
    let first_inner_step = session.settle().unwrap().step.unwrap().step_into.unwrap();
    let mut snapshot = go(&mut session, CursorMove::BackTo(first_inner_step));
    let mut seen = Vec::new();
    loop {
        let line = snapshot.step.as_ref().unwrap().line.name();
        let unknown = formula(&snapshot.panels["formula"]).concat().matches('?').count();
        let arrows = snapshot.panels["vectors"].canvases().flat_map(|canvas| &canvas.marks);
        seen.push((
            line,
            unknown,
            arrows.filter(|mark| matches!(mark.shape, crate::exhibit::MarkShape::Arrow(..))).count(),
        ));
        if line == "terms" {
            break;
        }
        snapshot = go(&mut session, CursorMove::By(Level::Term, 1));
    }
    let expected = [
        ("color", 4, 0),
        ("ambient", 3, 0),
        ("normal", 3, 2),
        ("toward", 3, 3),
        ("facing", 3, 3),
        ("diffuse", 2, 3),
        ("mirror", 2, 4),
        ("r-dot-v", 2, 4),
        ("specular", 1, 4),
        ("terms", 0, 4),
    ];
    assert_eq!(seen, expected);
    assert!((number(fact(&snapshot.panels["formula"], "total")) - 0.4712).abs() < 5e-5);
    assert_eq!(go(&mut session, CursorMove::By(Level::Line, 1)).step.unwrap().line.name(), "shade");
}

#[test]
fn the_ray_tracers_lights_add_up_to_its_local_term() {
    for pixel in ["[345, 112]", "[200, 300]", "[300, 330]"] {
        let snapshot =
            open("ray-tree:1", &["cursor={}", &format!("view.pixel={pixel}")], &["formula"]).settle().unwrap();
        let panel = &snapshot.panels["formula"];
        let parts: Vec<f64> =
            panel.cells().filter(|(id, _)| id.ends_with(".local-adds")).map(|(_, cell)| number(cell)).collect();
        assert_eq!(parts.len(), 1 + snapshot.scene.as_ref().unwrap().lights.len());
        assert!((parts.iter().sum::<f64>() - number(fact(panel, "local"))).abs() < 1e-6);
    }
}

#[test]
fn each_step_along_a_span_adds_what_it_says() {
    for length in [1, 4, 7] {
        let mut session =
            open("perspective:6", &[&format!("render.subdivision={length}"), "cursor.column=1"], &["counters"]);
        let mut before = None::<f64>;
        let mut added = 0;
        for column in 0..23 {
            let anchor =
                Anchor { line: Some("along".to_owned()), row: Some(7), column: Some(column), ..Anchor::default() };
            let snapshot = go(&mut session, CursorMove::To(anchor.clone()));
            let step = snapshot.step.as_ref().unwrap();
            if !anchor.matches(step.line, &step.place) {
                continue;
            }
            let [s, ds, steps] = ["s", "ds", "steps"].map(|name| argument(&snapshot, name));
            assert!(
                ds > 0.0 && !step.sentence.localize(Language::ENGLISH).contains("Δs = 0.0000 "),
                "{length}, {column}"
            );
            if let Some(before) = before.replace(s)
                && steps == 1.0
            {
                assert!((before + ds - s).abs() < 1e-6);
                added += 1;
            }
        }
        assert!(added > 10 || length == 1, "{length}");
    }
}

#[test]
fn a_hemicubes_row_grows_face_by_face_to_the_one_that_is_used() {
    let mut session = open("radiosity:6", &["cursor={line='pick',item=9}"], &["factor-row"]);
    assert!(session.settle().unwrap().panels["factor-row"].facts.is_empty());
    let mut sum = 0.0;
    for _ in 0..5 {
        let snapshot = go(&mut session, CursorMove::By(Level::Line, 1));
        sum += argument(&snapshot, "part");
        assert!((number(fact(&snapshot.panels["factor-row"], "sum")) - sum).abs() < 1e-5);
    }
    assert!((argument(&go(&mut session, CursorMove::By(Level::Line, 1)), "sum") - sum).abs() < 1e-5);
}

#[test]
fn the_matrix_has_the_rows_that_were_measured() {
    for solver in ["shooting", "gauss-seidel"] {
        let snapshot =
            open("radiosity:6", &[&format!("render.solver={solver}")], &["matrix", "counters"]).settle().unwrap();
        assert_eq!(
            number(fact(&snapshot.panels["matrix"], "rows")),
            number(fact(&snapshot.panels["counters"], "factor-rows"))
        );
    }
}

#[test]
fn snells_law_has_the_indices_that_were_used() {
    for mistakes in ["[]", "['index-not-inverted']"] {
        let snapshot = open("refraction:3", &[&format!("render.mistakes={mistakes}")], &["snell"]).settle().unwrap();
        let lines = formula(&snapshot.panels["snell"]);
        assert!(lines.len() > 2);
        for line in &lines[1..] {
            let numbers: Vec<f64> = line.split([' ', '°']).filter_map(|word| word.parse().ok()).collect();
            let [left, right] = [0, 2].map(|i| numbers[i] * numbers[i + 1].to_radians().sin());
            assert!((left - right).abs() < 3e-3, "{line}");
        }
    }
}

#[test]
fn the_edges_of_a_face_in_pieces_have_distinct_names() {
    let mut session = open("interval:2", &["render.shading=gouraud", "cursor={line='start'}"], &["edges"]);
    let mut has_pieces = false;
    for _ in 0..12 {
        let snapshot = go(&mut session, CursorMove::By(Level::Row, 1));
        let cells: Vec<_> = snapshot.panels["edges"].cells().filter(|(id, _)| id.ends_with(".edge")).collect();
        let names: std::collections::HashSet<String> =
            cells.iter().map(|(_, name)| name.localize(Language::ENGLISH)).collect();
        assert_eq!(names.len(), cells.len(), "{names:?}");
        has_pieces |= names.iter().any(|name| name.starts_with("A/2"));
    }
    assert!(has_pieces);
}
