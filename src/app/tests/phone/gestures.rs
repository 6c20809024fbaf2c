//! Scrolls over controls, and zooms, pans and picks on canvases, with one finger and two.

use super::{Phone, SIDEWAYS, UPRIGHT};
use crate::{
    app::{document::action::DocumentAction, lesson::action::LessonAction, state::Zoom, window::action::WindowAction},
    engine::setup::Setup,
    exhibit::{Edit, Exhibit},
    teaching::{exercise::Difficulty, lesson},
};
use egui::{Pos2, accesskit::Role, pos2, vec2};
use std::sync::Arc;

const BALL: &str =
    "image.size = [24, 18]\nview.panels = [['picture'], ['code']]\n[[object]]\nshape = 'sphere'\nsegments = 8";

impl Phone {
    fn with_ball() -> Self {
        let mut phone = Self::open("lines", UPRIGHT);
        phone.screen.app.open(Setup::parse(BALL).unwrap());
        phone.settle();
        phone
    }

    fn setup(&self) -> Arc<Setup> {
        self.state().document.setup().clone()
    }

    fn zoom(&self) -> Option<Zoom> {
        self.screen.offscreen.context.data(|data| data.get_temp::<Option<Zoom>>(Zoom::id("picture"))).flatten()
    }

    fn pinch(&mut self, center: Pos2, from_gap: f32, to_gap: f32) {
        self.move_fingers(&[-0.5, 0.5].map(|side| [from_gap, to_gap].map(|gap| center + vec2(side * gap, 0.0))));
    }
}

#[test]
fn a_scroll_that_starts_on_a_slider_or_a_number_scrolls_and_changes_nothing() {
    for role in [Role::Slider, Role::SpinButton] {
        let mut phone = Phone::with_ball();
        let control = phone.with_role(role).into_iter().find(|control| control.label != "Timeline").unwrap();
        let control = phone.reach(&control);
        let before = phone.setup();
        let start = control.rect.lerp_inside([0.8, 0.5]);
        phone.swipe(start, vec2(-12.0, -72.0));
        assert_eq!(phone.setup(), before, "{role:?}");
        let moved = control.rect.top() - phone.by_id(control.id).rect.top();
        assert!(moved >= 55.0 && !phone.is_keyboard_open(), "{role:?} scrolled by {moved}");

        let control = phone.reach(&control);
        phone.swipe(control.rect.center(), vec2(-90.0, 12.0));
        assert_ne!(phone.setup(), before, "{role:?}");
        assert_eq!(
            (phone.by_id(control.id).rect.top(), &phone.state().per_document.phone_tab),
            (control.rect.top(), &None)
        );
    }
}

#[test]
fn the_first_touch_scrolls_and_a_tap_sets_a_slider() {
    let mut phone = Phone::open("phong:1", UPRIGHT);
    let before = phone.setup();
    let slider = phone.with_role(Role::Slider)[0].clone();
    phone.swipe(slider.rect.lerp_inside([0.9, 0.5]), vec2(0.0, -72.0));
    assert!(phone.setup() == before && phone.by_id(slider.id).rect.top() < slider.rect.top() - 40.0);
    let slider = phone.reach(&slider);
    phone.tap_at(slider.rect.lerp_inside([0.9, 0.5]));
    assert_ne!(phone.setup(), before);
}

#[test]
fn a_scroll_that_starts_on_the_timeline_takes_no_step() {
    let mut phone = Phone::open("lines:1", UPRIGHT);
    let start = phone.find("Timeline").rect.center();
    let step = phone.screen.app.step();
    phone.swipe(start, vec2(20.0, -120.0));
    assert_eq!(phone.screen.app.step(), step);
    phone.swipe(start, vec2(48.0, 0.0));
    assert!(phone.screen.app.step() > step);
}

#[test]
fn a_scroll_that_starts_on_the_dial_chooses_no_direction() {
    let is_direction = |stop: &lesson::StopPlan| {
        stop.question.as_ref().is_some_and(|question| question.click == Some(lesson::ClickTarget::Direction))
    };
    let find = |lesson: &'static Arc<lesson::Lesson>| Some((lesson, lesson.stops().iter().position(is_direction)?));
    let (lesson, stop) = lesson::course().iter().find_map(find).unwrap();
    let mut phone = Phone::open("lines", SIDEWAYS);
    phone.act(LessonAction::OpenStop(lesson.clone(), stop));
    let dial = phone.reach(&phone.find("Click a direction"));
    phone.swipe(dial.visible.center(), vec2(0.0, -72.0));
    assert!(phone.by_id(dial.id).rect.top() < dial.rect.top() - 40.0);
    assert!(phone.screen.visible_text().contains("Click a direction"));
    phone.tap(&dial);
    assert!(!phone.screen.visible_text().contains("Click a direction"));
}

#[test]
fn a_pinch_zooms_one_finger_pans_a_tap_picks_and_a_double_tap_fits() {
    let mut phone = Phone::with_ball();
    let center = phone.figure().rect.center();
    let before = phone.setup();
    phone.pinch(center, 60.0, 240.0);
    let zoomed = phone.zoom().unwrap();
    assert!((2.5..=4.01).contains(&zoomed.factor) && phone.setup() == before, "{zoomed:?}");

    phone.tap_at(center);
    let picked = phone.setup().view.pixel.unwrap();
    phone.swipe(center, vec2(-180.0, 0.0));
    assert_eq!((phone.setup().view.pixel, phone.zoom().unwrap().factor), (Some(picked), zoomed.factor));
    phone.tap_at(center);
    let further = phone.setup().view.pixel.unwrap();
    assert!(further.x >= picked.x + 2 && further.y == picked.y, "{picked:?}, then {further:?}");

    phone.quick_tap(center);
    phone.tap_at(center + vec2(12.0, 9.0));
    assert_eq!(phone.zoom(), None);
    phone.swipe(center, vec2(-120.0, 0.0));
    assert!(phone.setup().view.pixel.unwrap().x < 6, "one finger picks pixels again");
}

#[test]
fn two_fingers_orbit_a_picture_that_is_not_zoomed() {
    let mut phone = Phone::with_ball();
    let center = phone.figure().rect.center();
    let before = phone.setup();
    phone.move_fingers(&[-40.0, 40.0].map(|x| [0.0, 90.0].map(|along| center + vec2(x + along, 0.0))));
    assert!(phone.setup().camera != before.camera && phone.setup().view == before.view && phone.zoom().is_none());
}

#[test]
fn a_handle_is_dragged_on_a_zoomed_canvas() {
    let mut phone = Phone::open("lines:1", UPRIGHT);
    phone.act(DocumentAction::Edit(vec![Edit::set("view.panels", vec![vec!["picture"]])]));
    let Some(Exhibit::Canvas(canvas)) = phone.state().snapshot.panels["picture"].exhibits.first() else {
        panic!("the picture is a canvas");
    };
    // The canvas is centred in its room, as large as fits.
    let room = phone.figure().rect;
    let size = (canvas.bounds[1] - canvas.bounds[0]).as_vec2();
    let offset = (canvas.handles[0].at - canvas.bounds[0]).as_vec2() - size / 2.0;
    let scale = (room.width() / size.x).min(room.height() / size.y);
    let handle = room.center() + scale * vec2(offset.x, -canvas.y_axis.upward() as f32 * offset.y);
    phone.pinch(handle, 20.0, 40.0);
    let before = phone.setup();
    let zoom = phone.zoom().unwrap();
    phone.swipe(handle, (room.center() - handle).normalized() * 70.0);
    assert!(phone.setup().drawing != before.drawing && phone.zoom() == Some(zoom));
}

#[test]
fn a_drag_on_an_exercises_cells_scrolls_its_page() {
    for id in ["zbuffer", "edge-table", "active-edges", "gathering"] {
        let mut phone = Phone::open("lines", UPRIGHT);
        phone.begin(id, Difficulty::Hard);
        let blank = phone.reach(&phone.fields()[0]);
        // The page is scrolled on from beside the cell, so that it can be scrolled back from on it.
        phone.swipe(pos2(24.0, 800.0), vec2(0.0, -90.0));
        let blank = phone.by_id(blank.id);
        phone.swipe(blank.visible.center(), vec2(0.0, 90.0));
        assert!(phone.by_id(blank.id).rect.top() > blank.rect.top() + 40.0 && !phone.is_keyboard_open(), "{id}");
    }
}

#[test]
fn a_swipe_turns_to_the_other_panels_and_back() {
    let mut phone = Phone::open("scanline:1", UPRIGHT);
    phone.swipe(pos2(300.0, 560.0), vec2(-200.0, 5.0));
    assert_eq!(phone.state().per_document.phone_tab.as_deref(), Some("depth-row"));
    phone.act(WindowAction::SelectPhoneTab(Some("code".to_owned())));
    phone.swipe(pos2(100.0, 560.0), vec2(200.0, 5.0));
    assert_eq!(phone.state().per_document.phone_tab.as_deref(), Some("depth-row"));
}
