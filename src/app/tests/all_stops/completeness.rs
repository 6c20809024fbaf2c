//! Checks that a stop shows all its panels, text and controls, and is at the step that its author chose.

use super::Stop;
use crate::{
    app::{lesson::action::LessonAction, platform::headless::Headless, tests::english, window::action::WindowAction},
    base::{Language, Size},
    exhibit::view_settings,
};

/// Checks the open stop in each language, before and after its answer is revealed.
pub(super) fn check(window: &mut Headless, stop: Stop) {
    window.offscreen.size = Size::new(1280, 720);
    window.offscreen.pixels_per_point = 1.0;
    window.act(WindowAction::SetPreferences(Box::new(english())));
    assert_eq!(window.app.stop(), stop.address());
    window.in_each_language(check_screen);
    window.act(LessonAction::RevealAnswer);
    window.in_each_language(check_screen);
}

fn check_screen(screen: &Headless, language: Language) {
    let state = &screen.app.state;
    let name = screen.app.stop();
    let setup = state.document.setup();
    let (lesson, index) = state.document.lesson().unwrap();
    let text = state.per_document.lesson.text();
    assert_eq!(state.snapshot.problem, None, "{name}");
    assert!(state.per_document.notice.is_none(), "{name}: {:?}", state.per_document.notice);
    for id in view_settings::visible_panels(&state.layout()) {
        assert!(state.snapshot.panels.contains_key(id), "{name} has no panel {id}");
    }
    assert!(screen.app.shows_all_text(), "{name} in {language:?}: {:?}, {:?}", text.body(), text.question());
    assert!(!text.has_left_question(), "{name} opens on other values than its question speaks of");
    for key in &lesson.stops()[*index].controls {
        assert!(state.value(key).is_some(), "{name} has no value for {key}");
    }
    let step = state.snapshot.step.as_ref().unwrap();
    let wanted = &setup.cursor;
    assert!(
        wanted.matches(step.line, &step.place) && (step.at_end || !wanted.is_end()),
        "{name}: {wanted:?} led to {:?}",
        step.anchor
    );
}
