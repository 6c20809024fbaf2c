//! Tests of the keyboard shortcuts, the controls, and playing.

use super::english;
use crate::{
    app::{
        action::Action,
        dialog::Dialog,
        mystery::action::MysteryAction,
        platform::headless::{Headless, HeadlessHost},
        playback::action::PlaybackAction,
        preferences::Preferences,
        presenter::action::PresenterAction,
        scene_editor::{action::SceneEditorAction, state::Selection},
        state::State,
        widgets::theme::Theme,
        window::{App, action::WindowAction},
    },
    base::{Mistake, Pixel, Problem, Size, text},
    engine::setup::controls,
    exhibit::Edit,
    open_by_name,
    step::Level,
    teaching::diagnosis::mystery_bug,
};
use egui::{Event, Key, Modifiers, Shape, accesskit::Role};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use glam::DVec2;

const PLAIN: Modifiers = Modifiers::NONE;

#[test]
fn arrows_step_a_row_pixel_by_pixel_and_back() {
    let mut screen = Headless::open("scanline:1");
    let pixel = |screen: &Headless| screen.app.state.snapshot.step.as_ref().unwrap().place.pixel();
    let start = screen.app.step();
    let before = screen.offscreen.pixels();
    assert_eq!((screen.app.state.level(), pixel(&screen)), (Level::Pixel, Some(Pixel::new(2, 3))));
    for x in 3..=5 {
        screen.press(PLAIN, Key::ArrowRight);
        assert_eq!(pixel(&screen), Some(Pixel::new(x, 3)));
    }
    for _ in 0..3 {
        screen.press(PLAIN, Key::ArrowLeft);
    }
    assert!(screen.app.step() == start && screen.offscreen.pixels() == before);
}

#[test]
fn a_clicker_goes_through_reveals_steps_and_stops_whatever_has_the_focus() {
    let mut screen = Headless::open("scanline:3");
    screen.press(PLAIN, Key::Tab);
    let mut seen = Vec::new();
    while screen.app.stop() == "scanline:3" {
        seen.push((screen.app.state.document.setup().view.revealed, screen.app.step()));
        screen.press(PLAIN, Key::PageDown);
    }
    assert!(
        screen.app.stop() == "scanline:4" && seen.len() > 2 && seen.is_sorted() && !seen[0].0 && seen[1].0,
        "{seen:?}"
    );
    screen.press(PLAIN, Key::PageUp);
    assert_eq!(screen.app.stop(), "scanline:3");
}

#[test]
fn a_click_only_uncovers_a_blank_screen() {
    let mut screen = Headless::presenting("scanline:3");
    screen.press(PLAIN, Key::Period);
    assert!(screen.app.state.presenter.is_screen_blank());
    screen.press(PLAIN, Key::PageUp);
    assert!(!screen.app.state.presenter.is_screen_blank() && screen.app.stop() == "scanline:3");
}

#[test]
fn explore_shows_phongs_four_sliders_without_scrolling_on_a_laptop() {
    // The second has a question that is open, and the third a long list of objects.
    for stop in ["phong:1", "scanline:3", "ray-tree:1"] {
        let setup = open_by_name::open(stop, &[Edit::set("view.explore", true), Edit::set("image.size", vec![40, 30])]);
        let mut screen = Headless::new(setup.unwrap(), english(), Size::new(1366, 768));
        screen.in_each_language(|screen, language| {
            for name in ["ka", "kd", "ks", "n"] {
                let label = controls::label(&format!("object.0.{name}")).localize(language);
                let (_, words) = label.split_once("  ").unwrap();
                let has_slider_in_view = |clipped: &egui::epaint::ClippedShape| {
                    matches!(&clipped.shape, Shape::Text(text) if text.galley.text() == words
                        && text.pos.x < 100.0 && text.pos.y + 45.0 < clipped.clip_rect.bottom())
                };
                assert!(screen.offscreen.shapes.iter().any(has_slider_in_view), "{stop}: {label}");
            }
        });
    }
}

#[test]
fn a_drawn_polygon_is_undone_and_redone_and_the_row_is_kept() {
    let mut screen = Headless::open("scanline:5");
    screen.act(SceneEditorAction::BeginPolygon);
    for vertex in [[1.0, 3.0], [11.0, 3.0], [6.0, 8.0]] {
        screen.act(SceneEditorAction::AddVertex(DVec2::from(vertex)));
    }
    screen.act(SceneEditorAction::FinishPolygon);
    let drawn = screen.app.state.document.setup().clone();
    let vertices: Vec<[f64; 2]> = drawn.object[2].polygon.iter().flatten().map(|&[x, y, _]| [x, -y]).collect();
    assert_eq!(
        (vertices, screen.app.state.document.cursor().row),
        (vec![[6.0, 8.0], [11.0, 3.0], [1.0, 3.0]], Some(3))
    );
    screen.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(screen.app.state.document.setup().object.len(), 2);
    screen.press(Modifiers::COMMAND, Key::Y);
    assert_eq!(*screen.app.state.document.setup(), drawn);
}

#[test]
fn a_mystery_keeps_its_secret_until_it_is_named() {
    let mut screen = Headless::open("scanline");
    let others = !Mistake::ReversedDepthTest;
    screen.app.open(mystery_bug::pick_setup(0, others).unwrap());
    screen.act(MysteryAction::Guess(Mistake::NoGamma));
    assert!(screen.app.state.document.cursor().is_end() && !screen.visible_text().contains("Keep the fragment"));
    screen.act(MysteryAction::Guess(Mistake::ReversedDepthTest));
    assert!(!screen.app.state.document.cursor().is_end() && screen.visible_text().contains("Keep the fragment"));
}

#[test]
fn escape_backs_out_of_one_thing_at_a_time() {
    let mut screen = Headless::presenting("scanline:5");
    screen.act(SceneEditorAction::SelectObject(0, Selection::Held));
    screen.act(Action::ShowProblem(Problem::new(text!("problem-no-object"))));
    screen.act(SceneEditorAction::BeginPolygon);
    screen.act(PresenterAction::ToggleSpotlight);
    screen.act(WindowAction::OpenDialog(Dialog::Help));
    let open_things = |state: &State| {
        [
            state.dialog().is_some(),
            state.presenter.has_overlay(),
            state.per_document.scene_editor.drawn_vertices().is_some(),
            state.per_document.notice.is_some(),
            state.per_document.scene_editor.selection() == Selection::Held,
            state.preferences.presenting,
        ]
    };
    for presses in 0..=6 {
        assert_eq!(open_things(&screen.app.state), std::array::from_fn(|i| i >= presses), "after {presses} presses");
        screen.act(WindowAction::Escape);
    }
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let mut screen = Headless::open("scanline:2");
    screen.press(PLAIN, Key::ArrowRight);
    assert!(!screen.offscreen.context.has_requested_repaint(), "{:?}", screen.offscreen.context.repaint_causes());
}

#[test]
fn every_control_has_a_name_and_a_slider_works_by_key_and_by_tap() {
    let setup = open_by_name::open("scanline:7", &[Edit::set("view.explore", true)]).unwrap();
    let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
        Some(app) => app.frame(ui),
        None => *app = Some(App::new(ui.ctx(), Box::new(HeadlessHost(english())), Some(setup.clone()))),
    };
    let mut harness = Harness::builder().with_size([1280.0, 900.0]).with_max_steps(10_000).build_ui_state(frame, None);
    harness.run();
    for role in [Role::Button, Role::Slider, Role::SpinButton, Role::RadioButton, Role::CheckBox, Role::ComboBox] {
        let names: Vec<_> = harness.get_all_by_role(role).map(|node| node.accesskit_node().label()).collect();
        assert!(names.iter().all(|name| name.as_ref().is_some_and(|name| !name.is_empty())), "{role:?}: {names:?}");
    }
    harness.get_by_role_and_label(Role::Slider, "ks  specular").focus();
    harness.run();
    let row = harness.state().as_ref().unwrap().state.document.cursor().row;
    harness.key_press(Key::ArrowRight);
    harness.run();
    let document = &harness.state().as_ref().unwrap().state.document;
    assert!(document.get("object.0.ks").unwrap().as_float().unwrap() > 0.3 && document.cursor().row == row);

    let pos = harness.get_by_role_and_label(Role::Slider, "ks  specular").rect().lerp_inside([0.9, 0.5]);
    let button = egui::PointerButton::Primary;
    let tap = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers: PLAIN });
    harness.input_mut().events.extend([Event::PointerMoved(pos)].into_iter().chain(tap));
    harness.run();
    assert!(harness.state().as_ref().unwrap().state.document.get("object.0.ks").unwrap().as_float().unwrap() > 0.8);

    for (key, is_taken) in [(Key::Escape, false), (Key::Enter, true)] {
        harness.get_by_role_and_label(Role::SpinButton, "ks  specular").focus();
        harness.run();
        harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        harness.input_mut().events.push(Event::Text("0.25".to_owned()));
        harness.run();
        harness.key_press(key);
        harness.run_steps(4);
        assert_eq!(harness.state().as_ref().unwrap().state.document.get("object.0.ks") == Some(&0.25.into()), is_taken);
    }
}

#[test]
fn playing_stops_at_a_breakpoint_at_any_speed() {
    for speed in [4.0, 20_000.0] {
        let mut screen = Headless::open("scanline:1");
        screen.act(WindowAction::SetPreferences(Box::new(Preferences { speed, ..english() })));
        screen.act(PlaybackAction::ToggleBreakpoint("advance"));
        screen.press(PLAIN, Key::Space);
        let stopped = (0..200).any(|_| {
            screen.settle();
            !screen.app.state.per_document.playback.is_playing()
        });
        let step = screen.app.state.snapshot.step.as_ref().unwrap();
        assert!(stopped && (step.line.name(), step.place.row) == ("advance", Some(3)), "{speed}: {step:?}");
    }
}

#[test]
fn a_growing_table_keeps_its_current_row_in_sight() {
    let mut screen = Headless::open("hyperbolic:4");
    for press in 1..=8 {
        screen.press(PLAIN, Key::ArrowRight);
        let theme = Theme::new(false, false);
        let is_wide_highlight = |shape: &Shape| match shape {
            Shape::Rect(row) => {
                row.fill == theme.tint(theme.accent) && row.rect.width() > 300.0 && row.rect.height() < 40.0
            }
            _ => false,
        };
        let current = screen.offscreen.shapes.iter().find(|clipped| is_wide_highlight(&clipped.shape));
        let in_sight =
            current.is_some_and(|row| row.clip_rect.contains_rect(row.shape.visual_bounding_rect().shrink(1.0)));
        assert!(in_sight, "after {press} steps");
    }
}
