//! Tests of the app on a phone, and [`Phone`], which stands in for its touch screen and its keyboard.

mod gestures;
mod layout;
mod typing;
mod wording;

use crate::{
    app::{action::Action, platform::headless::Headless, preferences::Preferences, state::State},
    base::{Language, Size},
    open_by_name,
};
use egui::{Event, Id, Key, Modifiers, PointerButton, Pos2, Rect, TouchDeviceId, TouchPhase, accesskit::Role, vec2};
use std::collections::HashMap;

const UPRIGHT: Size = Size::new(390, 844);
const SIDEWAYS: Size = Size::new(844, 390);
const SMALL_SIDEWAYS: Size = Size::new(667, 375);
const KEYBOARD_HEIGHT: u32 = 300;

#[derive(Clone, Debug)]
struct Widget {
    id: Id,
    role: Role,
    label: String,
    rect: Rect,
    /// The part that is not clipped. It is inside out if there is none.
    visible: Rect,
}

impl Widget {
    fn is_in_view(&self) -> bool {
        self.visible.expand(1.0).contains_rect(self.rect)
    }
}

/// Sends touches in the order and in the frames in which eframe sends a browser's. Its keyboard takes part of the
/// screen while the app asks for text input.
struct Phone {
    screen: Headless,
    size: Size,
    /// How many times the keyboard has opened.
    keyboard_openings: usize,
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

fn touch(finger: usize, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: (finger as u64).into(), phase, pos, force: None }
}

impl Phone {
    fn open(name: &str, size: Size) -> Self {
        Self::in_language(name, size, Language::ENGLISH)
    }

    fn in_language(name: &str, size: Size, language: Language) -> Self {
        let preferences = Preferences { language, ..Preferences::default() };
        let screen = Headless::new(open_by_name::open(name, &[]).unwrap(), preferences, size);
        screen.offscreen.context.enable_accesskit();
        let mut phone = Self { screen, size, keyboard_openings: 0 };
        phone.settle();
        phone
    }

    fn state(&self) -> &State {
        &self.screen.app.state
    }

    fn is_keyboard_open(&self) -> bool {
        self.screen.offscreen.size != self.size
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        let was_open = self.is_keyboard_open();
        let Headless { app, offscreen } = &mut self.screen;
        offscreen.events.extend(events);
        offscreen.frame(|ui| app.frame(ui));
        let covered = if offscreen.caret.is_some() { KEYBOARD_HEIGHT } else { 0 };
        offscreen.size = Size::new(self.size.width, self.size.height - covered);
        self.keyboard_openings += usize::from(offscreen.caret.is_some() && !was_open);
    }

    fn settle(&mut self) {
        let mut idle_frames = 0;
        while idle_frames < 5 {
            self.frame([]);
            idle_frames = if self.screen.app.is_idle() { idle_frames + 1 } else { 0 };
        }
    }

    fn act(&mut self, action: impl Into<Action>) {
        self.screen.app.act(action);
        self.settle();
    }

    /// Turns the phone, with its keyboard as it is.
    fn turn_to(&mut self, size: Size) {
        let covered = self.size.height - self.screen.offscreen.size.height;
        self.size = size;
        self.screen.offscreen.size = Size::new(size.width, size.height - covered);
        self.settle();
    }

    /// Lists the widgets of the topmost layer that takes input, in the order in which they were drawn.
    fn widgets(&self) -> Vec<Widget> {
        let offscreen = &self.screen.offscreen;
        let nodes: HashMap<_, _> = offscreen.tree.as_ref().unwrap().nodes.iter().map(|(id, node)| (id, node)).collect();
        let layer = offscreen.context.memory(|memory| memory.top_modal_layer()).unwrap_or(egui::LayerId::background());
        let screen = offscreen.context.content_rect();
        offscreen.context.viewport(|viewport| {
            let describe = |widget: &egui::WidgetRect| {
                let node = nodes.get(&widget.id.accesskit_id())?;
                let label = node.label().unwrap_or_default().to_owned();
                let visible = widget.interact_rect.intersect(screen);
                Some(Widget { id: widget.id, role: node.role(), label, rect: widget.rect, visible })
            };
            let widgets = viewport.prev_pass.widgets.get_layer(layer);
            widgets.filter(|widget| widget.sense.interactive()).filter_map(describe).collect()
        })
    }

    fn with_role(&self, role: Role) -> Vec<Widget> {
        self.widgets().into_iter().filter(|widget| widget.role == role).collect()
    }

    fn find(&self, label: &str) -> Widget {
        let widgets = self.widgets();
        widgets.iter().find(|widget| widget.label == label).unwrap_or_else(|| panic!("{label}: {widgets:#?}")).clone()
    }

    fn by_id(&self, id: Id) -> Widget {
        self.widgets().into_iter().find(|widget| widget.id == id).expect("the widget has kept its id")
    }

    fn focused(&self) -> Widget {
        self.by_id(self.screen.offscreen.context.memory(|memory| memory.focused()).expect("something has the focus"))
    }

    /// Touches the screen and lifts the finger. Returns whether the app asked for the keyboard as the finger lifted.
    fn quick_tap(&mut self, at: Pos2) -> bool {
        self.frame([button(at, true)]);
        self.frame([button(at, true), touch(0, TouchPhase::Start, at), button(at, false)]);
        let wants_keyboard = self.screen.offscreen.caret.is_some();
        self.frame([button(at, false), Event::PointerGone, touch(0, TouchPhase::End, at)]);
        wants_keyboard
    }

    fn tap_at(&mut self, at: Pos2) -> bool {
        let wants_keyboard = self.quick_tap(at);
        self.settle();
        wants_keyboard
    }

    /// Scrolls a widget into view with a finger, and taps it.
    fn tap(&mut self, widget: &Widget) -> bool {
        let at = self.reach(widget).visible.center();
        self.tap_at(at)
    }

    /// Scrolls with a finger until enough of a widget is in view to be tapped, and returns the widget as it then is.
    fn reach(&mut self, widget: &Widget) -> Widget {
        for _ in 0..12 {
            let widget = self.by_id(widget.id);
            let Widget { rect, visible, .. } = widget;
            if visible.height() >= rect.height().min(40.0) - 1.0 {
                return widget;
            }
            let x = rect.center().x.min(visible.right() - 8.0);
            let (y, distance) = if rect.bottom() > visible.bottom() {
                (visible.bottom() - 12.0, visible.bottom() - rect.top() - 90.0)
            } else {
                (visible.top() + 12.0, visible.top() - rect.top() + 60.0)
            };
            self.swipe(Pos2::new(x, y), vec2(0.0, distance));
        }
        panic!("{:?} cannot be scrolled into view", self.by_id(widget.id));
    }

    fn swipe(&mut self, from: Pos2, by: egui::Vec2) {
        self.move_fingers(&[[from, from + by]]);
    }

    /// Puts a finger down at the start of each path, moves them all to the ends, and lifts them.
    fn move_fingers(&mut self, paths: &[[Pos2; 2]]) {
        const STEPS: u8 = 6;
        let [first_start, first_end] = paths[0];
        for (finger, &[start, _]) in paths.iter().enumerate() {
            self.frame([button(start, true)]);
            self.frame([button(first_start, true), touch(finger, TouchPhase::Start, start)]);
        }
        for step in 1..=STEPS {
            let along = |[start, end]: [Pos2; 2]| start.lerp(end, f32::from(step) / f32::from(STEPS));
            let touches = paths.iter().enumerate().map(|(finger, &path)| touch(finger, TouchPhase::Move, along(path)));
            self.frame(touches.chain([Event::PointerMoved(along(paths[0]))]));
        }
        for (finger, &[_, end]) in paths.iter().enumerate().rev() {
            self.frame([button(end, false)]);
            self.frame([button(first_end, false), Event::PointerGone, touch(finger, TouchPhase::End, end)]);
        }
        self.settle();
    }

    fn type_text(&mut self, text: &str) {
        self.frame([Event::Text(text.to_owned())]);
        self.settle();
    }

    fn press_enter(&mut self) {
        let modifiers = Modifiers::NONE;
        let enter = |pressed| Event::Key { key: Key::Enter, physical_key: None, pressed, repeat: false, modifiers };
        self.frame([true, false].map(enter));
        self.settle();
    }

    /// The largest canvas on the screen.
    fn figure(&self) -> Widget {
        let figures = self.with_role(Role::Image).into_iter().filter(|figure| figure.visible.is_positive());
        figures.max_by(|a, b| a.visible.area().total_cmp(&b.visible.area())).expect("a figure is in view")
    }
}
