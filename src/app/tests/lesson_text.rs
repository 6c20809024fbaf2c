//! Reading a stop: its symbols, folds, links and controls.

use super::english;
use crate::{
    app::{platform::headless::Headless, widgets::symbol_hover},
    base::Size,
    open_by_name,
};
use egui::{Event, Pos2, Shape, TouchDeviceId, TouchId, TouchPhase};

const PLAN: &str = r#"
builds-on = ["diffuse"]
lights = { q = ["picture"] }
[setup]
image.size = [8, 8]
object = [{ shape = "sphere" }]
render.algorithm = "zbuffer"
view.panels = [["picture"], ["code"]]
[[stop]]
controls = ["object.0.kd"]
setup.cursor = { line = "test", row = 4, column = 4 }
question.answer = "step.z"
[[stop]]
summary = true
"#;

fn open(text: &str, size: Size) -> (Headless, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let prose = format!(
        "# T\n\n- $q$: the quotient\n\n## One\n\n{text}\n\n? What?\n\n## End\n\n### Cost\n\nLinear in $q$.\n\n### Code\n\nShort."
    );
    std::fs::write(folder.path().join("lesson.toml"), PLAN).unwrap();
    std::fs::write(folder.path().join("en.md"), prose).unwrap();
    let mut screen = Headless::new(open_by_name::open(folder.path().to_str().unwrap(), &[]).unwrap(), english(), size);
    screen.settle();
    (screen, folder)
}

/// A point on the first character of the first text that starts with `start`, if that is in view.
fn place_of(screen: &Headless, start: &str) -> Option<Pos2> {
    screen.offscreen.shapes.iter().find_map(|clipped| match &clipped.shape {
        Shape::Text(text) if text.galley.text().starts_with(start) => {
            Some(text.visual_bounding_rect().left_center() + egui::vec2(3.0, 0.0))
                .filter(|&at| clipped.clip_rect.contains(at))
        }
        _ => None,
    })
}

fn point_at(screen: &mut Headless, start: &str) -> Option<String> {
    screen.offscreen.events.push(Event::PointerMoved(place_of(screen, start).expect(start)));
    screen.settle();
    symbol_hover::pointed(&screen.offscreen.context).map(|symbol| symbol.meaning.clone())
}

#[test]
fn a_symbol_of_a_formula_or_of_pseudocode_says_what_it_is() {
    let (mut screen, _folder) = open("$q$ and $w$", Size::new(1280, 720));
    assert_eq!(point_at(&mut screen, "q").unwrap(), "the quotient");
    assert!(screen.visible_text().contains("the quotient"));
    assert_eq!(point_at(&mut screen, "w"), None);
    assert!(!screen.visible_text().contains("the quotient"));
    // The lesson does not declare this one. It comes from the lesson that teaches the panel's algorithm.
    assert!(point_at(&mut screen, "FB").unwrap().contains("frame buffer"));
}

#[test]
fn a_tapped_symbol_stays_explained_until_the_next_tap() {
    let (mut screen, _folder) = open("$q$", Size::new(390, 844));
    let tap = |screen: &mut Headless, pos| {
        for (phase, pressed) in [(TouchPhase::Start, true), (TouchPhase::End, false)] {
            let touch = Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None };
            let button = Event::PointerButton {
                pos,
                button: egui::PointerButton::Primary,
                pressed,
                modifiers: Default::default(),
            };
            screen.offscreen.events.extend([touch, button]);
            if !pressed {
                screen.offscreen.events.push(Event::PointerGone);
            }
            screen.offscreen.frame(|ui| screen.app.frame(ui));
        }
        screen.settle();
        screen.visible_text().contains("the quotient")
    };
    let [symbol, elsewhere] = ["q", "One"].map(|start| place_of(&screen, start).unwrap());
    assert!(tap(&mut screen, symbol + egui::vec2(9.0, 0.0)));
    assert!(!tap(&mut screen, elsewhere));
}

#[test]
fn a_fold_opens_and_a_link_leads_there_and_back() {
    let text = "<details><summary>Derivation</summary>\n\nSee [Lambert](lesson:diffuse:2).\n\n</details>";
    let (mut screen, _folder) = open(text, Size::new(1280, 720));
    let own_stop = screen.app.stop().to_owned();
    assert!(!screen.visible_text().contains("Lambert"));
    screen.click_text("Derivation");
    screen.click_text("Lambert");
    assert_eq!(screen.app.stop(), "diffuse:2");
    screen.click_text("‹ Back to One");
    assert_eq!(screen.app.stop(), own_stop);
}

#[test]
fn a_long_text_leaves_the_controls_in_view_and_points_to_its_question() {
    let (mut screen, _folder) = open(&"Words go on.\n\n".repeat(40), Size::new(1280, 720));
    assert!(place_of(&screen, "diffuse").is_some() && place_of(&screen, "What?").is_none());
    screen.click_text("↓");
    screen.settle();
    assert!(place_of(&screen, "What?").is_some() && place_of(&screen, "↓").is_none());
}

#[test]
fn a_summary_has_its_cards_side_by_side_and_on_a_phone_the_whole_screen() {
    for (size, is_side_by_side) in [(Size::new(1366, 768), true), (Size::new(390, 844), false)] {
        let (mut screen, _folder) = open("", size);
        screen.click_text("Next");
        let [cost, code] = ["Cost", "Code"].map(|heading| place_of(&screen, heading).unwrap());
        assert_eq!(code.x > cost.x + 100.0, is_side_by_side);
        assert!(cost.y < 200.0 && screen.visible_text().contains("the quotient"));
    }
}

#[test]
fn a_question_says_when_the_panels_have_moved_on_and_leads_back() {
    let (mut screen, _folder) = open("", Size::new(1280, 720));
    let has_note = |screen: &Headless| screen.visible_text().contains("another pixel or step");
    let asked = screen.app.step();
    assert!(!has_note(&screen));
    screen.press(egui::Modifiers::NONE, egui::Key::Home);
    assert!(has_note(&screen));
    screen.click_text("Show the question’s values");
    assert!(!has_note(&screen) && screen.app.step() == asked);
}
