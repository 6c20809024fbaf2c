//! Checks where the figure, the words and the dialogs are on a phone that is on its side.

use super::{Phone, SIDEWAYS, SMALL_SIDEWAYS};
use crate::{
    app::{
        dialog::Dialog, document::action::DocumentAction, exercise::action::ExerciseAction,
        files::purpose::FilePurpose, window::action::WindowAction,
    },
    base::Size,
    exhibit::Edit,
    teaching::exercise::Difficulty,
};
use egui::accesskit::Role;

impl Phone {
    /// Checks that a large figure is on the left, and that the widget with this label is on its right.
    fn assert_figure_is_beside(&self, label: &str) {
        let figure = self.with_role(Role::Image)[0].visible;
        assert!(figure.width() >= 220.0 && figure.height() >= 170.0, "{figure:?} at {:?}", self.size);
        assert!(self.find(label).rect.left() > figure.right(), "{label} at {:?}", self.size);
    }
}

#[test]
fn the_figure_is_beside_the_words() {
    for size in [SIDEWAYS, SMALL_SIDEWAYS] {
        let mut phone = Phone::open("scanline:1", size);
        phone.assert_figure_is_beside("Next");
        assert!(phone.find("Next").is_in_view() && phone.find("Play").is_in_view());
        phone.act(DocumentAction::Edit(vec![Edit::set("view.explore", true)]));
        phone.assert_figure_is_beside("Camera");
        phone.begin("active-edges", Difficulty::Easy);
        phone.assert_figure_is_beside("Check");
    }
}

#[test]
fn every_control_of_a_dialog_can_be_reached() {
    let mut phone = Phone::open("lines", SMALL_SIDEWAYS);
    let dialogs = [
        Dialog::Help,
        Dialog::Conventions,
        Dialog::Vertices(Default::default()),
        Dialog::Assignment(Default::default()),
        Dialog::path(FilePurpose::Open, "a".as_ref(), None),
    ];
    for dialog in dialogs {
        phone.act(WindowAction::OpenDialog(dialog));
        assert!(phone.find("Close").is_in_view());
        let last = phone.with_role(Role::Button).pop().unwrap();
        assert!(phone.reach(&last).is_in_view(), "{last:?}");
    }
}

#[test]
fn a_screen_with_next_to_no_height_is_drawn() {
    let mut phone = Phone::open("scanline:1", SIDEWAYS);
    for height in [10, 75, 240] {
        phone.screen.offscreen.size = Size::new(667, height);
        phone.screen.act(WindowAction::OpenDialog(Dialog::index()));
        phone.screen.act(WindowAction::CloseDialog);
        assert!(phone.screen.visible_text().contains("STOP 1") || height < 75, "{height}");
    }
    phone.begin("zbuffer", Difficulty::Easy);
    phone.screen.offscreen.size = Size::new(667, 75);
    phone.screen.act(ExerciseAction::GiveUp);
    assert!(phone.find("Step through it").rect.is_positive());
}
