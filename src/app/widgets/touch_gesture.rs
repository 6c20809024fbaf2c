//! Recognises what the fingers are doing, and gives a scroll to the scroll area, whatever control it started on.

use crate::base::InputDevice;
use egui::{
    Context, Event, Id, InputState, LayerId, Plugin, Pos2, RawInput, Sense, TouchDeviceId, TouchId, TouchPhase, Vec2,
};

/// How far a finger, or a mouse, may move during a click.
const TAP_SLOP: f32 = 10.0;
const CLICK_SLOP: f32 = 6.0;
/// The two taps of a double tap are at most this far apart, in points and in seconds.
const DOUBLE_TAP_DISTANCE: f32 = 28.0;
const DOUBLE_TAP_DELAY: f64 = 0.4;
/// Two fingers pinch if their distance changes by this factor before they have travelled this far together.
const PINCH_FACTOR: f32 = 1.12;
const TWO_FINGER_TRAVEL: f32 = 16.0;

/// What the fingers have done since the first of them touched the screen. It holds until the frame in which they lift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gesture {
    /// Nothing, a tap, or whatever a mouse does.
    #[default]
    None,
    /// A finger is down, and has not moved yet.
    Press,
    SidewaysDrag,
    VerticalDrag,
    /// Two fingers are down, and have not moved yet.
    TwoFingerPress,
    Pinch,
    TwoFingerDrag,
}

impl Gesture {
    /// Whether the gesture is a scroll, or may become one. A control must not change its value for it.
    pub fn may_scroll(self) -> bool {
        !matches!(self, Self::None | Self::SidewaysDrag)
    }

    pub fn has_two_fingers(self) -> bool {
        matches!(self, Self::TwoFingerPress | Self::Pinch | Self::TwoFingerDrag)
    }
}

#[derive(Clone, Copy)]
struct Tap {
    position: Pos2,
    time: f64,
}

#[derive(Clone, Copy, Default)]
struct Recogniser {
    gesture: Gesture,
    origin: Pos2,
    /// The logarithm of the factor by which two fingers have spread, and how far they have moved together.
    spread: f32,
    travel: Vec2,
    is_sideways_drag_used: bool,
    has_ended: bool,
    last_tap: Option<Tap>,
    is_double_tap: bool,
}

impl Recogniser {
    fn with<R>(context: &Context, use_state: impl FnOnce(&mut Self) -> R) -> R {
        context.data_mut(|data| use_state(data.get_temp_mut_or_default(Id::unique("touch gesture"))))
    }

    fn update(&mut self, input: &InputState) {
        let pointer = &input.pointer;
        let is_new = pointer.any_pressed() && input.multi_touch().is_none();
        if is_new || self.has_ended {
            *self = Self { last_tap: self.last_tap, ..Self::default() };
        }
        self.is_double_tap = false;
        // A browser reports a press a frame before it says that a finger made it.
        if is_new && input.has_touch_screen() {
            self.gesture = Gesture::Press;
            self.origin = pointer.press_origin().or(pointer.interact_pos()).unwrap_or_default();
        }
        if let Some(fingers) = input.multi_touch() {
            self.move_two_fingers(fingers.zoom_delta, fingers.translation_delta);
        } else if self.gesture == Gesture::Press {
            self.move_one_finger(input);
        }
        self.has_ended = !pointer.any_down() && !input.any_touches();
    }

    fn move_one_finger(&mut self, input: &InputState) {
        let Some(position) = input.pointer.interact_pos() else { return };
        let is_finger = input.any_touches() || input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        if input.pointer.any_click() {
            self.gesture = Gesture::None;
            if is_finger {
                self.tap(Tap { position, time: input.time });
            }
        } else if !input.pointer.could_any_button_be_click() {
            let movement = (position - self.origin).abs();
            self.gesture = if !is_finger {
                Gesture::None
            } else if movement.x > movement.y {
                Gesture::SidewaysDrag
            } else {
                Gesture::VerticalDrag
            };
        }
    }

    fn tap(&mut self, tap: Tap) {
        self.is_double_tap = self.last_tap.is_some_and(|last| {
            tap.time - last.time <= DOUBLE_TAP_DELAY && tap.position.distance(last.position) <= DOUBLE_TAP_DISTANCE
        });
        self.last_tap = Some(tap);
    }

    fn move_two_fingers(&mut self, zoom: f32, translation: Vec2) {
        if matches!(self.gesture, Gesture::Pinch | Gesture::TwoFingerDrag) {
            return;
        }
        self.spread += zoom.ln();
        self.travel += translation;
        self.gesture = if self.spread.abs() > PINCH_FACTOR.ln() {
            Gesture::Pinch
        } else if self.travel.length() > TWO_FINGER_TRAVEL {
            Gesture::TwoFingerDrag
        } else {
            Gesture::TwoFingerPress
        };
    }
}

/// Tells egui that there is a touch screen. It would otherwise learn that too late for the first touch, and treat that
/// one as a mouse: a text field would take the focus from it, and no area would scroll.
struct AnnounceTouchScreen;

impl Plugin for AnnounceTouchScreen {
    fn debug_name(&self) -> &'static str {
        "announce touch screen"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        if !context.input(InputState::has_touch_screen) {
            let (device_id, id) = (TouchDeviceId(0), TouchId(u64::MAX));
            input.events.push(Event::Touch { device_id, id, phase: TouchPhase::Cancel, pos: Pos2::ZERO, force: None });
        }
    }
}

/// Reads the frame's input. It is called before anything is drawn.
pub fn begin_frame(context: &Context, device: InputDevice) {
    if device == InputDevice::Touch {
        context.add_plugin(AnnounceTouchScreen);
    }
    let slop = if device == InputDevice::Touch { TAP_SLOP } else { CLICK_SLOP };
    context.options_mut(|options| options.input_options.max_click_dist = slop);
    let mut recogniser = Recogniser::with(context, |recogniser| *recogniser);
    context.input(|input| recogniser.update(input));
    Recogniser::with(context, |stored| *stored = recogniser);

    if recogniser.gesture.has_two_fingers() {
        context.stop_dragging();
    } else if recogniser.gesture == Gesture::VerticalDrag {
        // Sliders, numbers, dials and text fields can take the focus. Figures and scroll bars cannot, and keep the drag.
        let dragged = context.dragged_id();
        let sense = context.viewport(|viewport| Some(viewport.prev_pass.widgets.get(dragged?)?.sense));
        if sense.is_some_and(|sense| sense.is_focusable()) {
            scroll_instead(context);
        }
    }
}

pub fn current(context: &Context) -> Gesture {
    Recogniser::with(context, |recogniser| recogniser.gesture)
}

/// Whether this frame's click is the second tap of a double tap. egui's own double click is too exact for a finger.
pub fn is_double_tap(context: &Context) -> bool {
    Recogniser::with(context, |recogniser| recogniser.is_double_tap)
}

/// Hands the drag from the widget that has it to the scroll area behind that widget, if there is one.
pub fn scroll_instead(context: &Context) {
    if !context.input(|input| input.pointer.any_down()) {
        return;
    }
    let origin = Recogniser::with(context, |recogniser| recogniser.origin);
    let layer = context.layer_id_at(origin).unwrap_or(LayerId::background());
    let dragged = context.dragged_id();
    let area = context.viewport(|viewport| {
        let behind = viewport.prev_pass.widgets.get_layer(layer).take_while(|widget| Some(widget.id) != dragged);
        // The background of a scroll area is the only widget that senses nothing but a drag.
        let areas = behind.filter(|widget| widget.sense == Sense::DRAG && widget.interact_rect.contains(origin));
        areas.last().map(|area| area.id)
    });
    if let Some(area) = area {
        context.set_dragged_id(area);
    }
}

/// Records that a widget has a use for the sideways drag, so that it is not also taken for a swipe to another tab.
pub fn use_sideways_drag(context: &Context) {
    Recogniser::with(context, |recogniser| recogniser.is_sideways_drag_used = true);
}

/// Whether the gesture can be a swipe to another tab.
pub fn may_swipe(context: &Context) -> bool {
    Recogniser::with(context, |recogniser| !recogniser.is_sideways_drag_used && !recogniser.gesture.has_two_fingers())
}
