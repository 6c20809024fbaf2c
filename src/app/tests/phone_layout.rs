//! Tests of the layout for phones and tablets.

use super::english;
use crate::{
    app::{platform::headless::Headless, window::action::WindowAction},
    base::Size,
    open_by_name,
};
use egui::pos2;

#[test]
fn a_swipe_turns_to_the_other_panels_and_back() {
    let mut screen = Headless::new(open_by_name::open("scanline:1", &[]).unwrap(), english(), Size::new(390, 844));
    screen.settle();
    let across = [pos2(300.0, 560.0), pos2(200.0, 562.0), pos2(100.0, 565.0)];
    screen.drag(&across);
    assert_eq!(screen.app.state.per_document.phone_tab.as_deref(), Some("depth-row"));
    screen.act(WindowAction::SelectPhoneTab(Some("code".to_owned())));
    screen.drag(&[across[2], across[1], across[0]]);
    assert_eq!(screen.app.state.per_document.phone_tab.as_deref(), Some("depth-row"));
}
