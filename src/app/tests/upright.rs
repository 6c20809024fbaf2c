//! On a phone and on a tablet.

use super::english;
use crate::{
    app::{Action, platform::headless::Headless},
    base::Size,
    input, lesson,
};
use egui::{Shape, pos2};

#[test]
fn no_words_of_a_lesson_leave_an_upright_screen() {
    for size in [Size::new(390, 844), Size::new(820, 1180)] {
        let mut screen = Headless::new(input::open("scanline", &[]).unwrap(), english(), size);
        for lesson in lesson::course().iter().filter(|lesson| lesson.chapter() != 4) {
            screen.act(Action::Lesson(Some(lesson.clone()), 1));
            assert!(
                screen.app.state.is_upright
                    && screen.words().contains(&lesson.words(1, crate::base::Language::ENGLISH).title)
            );
            for clipped in &screen.studio.shapes {
                let Shape::Text(text) = &clipped.shape else { continue };
                let seen = text.visual_bounding_rect().intersect(clipped.clip_rect);
                assert!(
                    text.galley.text().trim().is_empty()
                        || !seen.is_positive()
                        || seen.left() >= 0.0 && seen.right() < size.width as f32,
                    "{}: {}",
                    lesson.id,
                    text.galley.text()
                );
            }
        }
    }
}

#[test]
fn a_swipe_turns_to_the_other_panels_and_back() {
    let mut screen = Headless::new(input::open("scanline:1", &[]).unwrap(), english(), Size::new(390, 844));
    screen.settle();
    let across = [pos2(300.0, 560.0), pos2(200.0, 562.0), pos2(100.0, 565.0)];
    screen.drag(&across);
    assert_eq!(screen.app.state.sheet.as_deref(), Some("depth-row"));
    screen.act(Action::Sheet(Some("code".to_owned())));
    screen.drag(&[across[2], across[1], across[0]]);
    assert_eq!(screen.app.state.sheet.as_deref(), Some("depth-row"));
}
