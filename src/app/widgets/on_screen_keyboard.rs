//! Follows a phone's keyboard, keeps it open while a field is being typed in, and keeps that field in view.
//!
//! A browser does not report its keyboard, so it is recognised by the height that the page loses while a text field has
//! the focus. The keyboard is open exactly while egui's output asks for text input, and Safari opens it only if that
//! begins in the frame of a tap. egui does not ask while the field is out of view, nor in the frame in which the focus
//! moves to another field, so this module asks for it.

use crate::base::InputDevice;
use egui::{Align, Context, Event, IMEPurpose, Id, Rect, Ui, Vec2, output::IMEOutput, style::ScrollAnimation, vec2};

/// A smaller change in the page's height is a browser's toolbar, and not a keyboard.
const MIN_HEIGHT: f32 = 100.0;
/// The keyboard stays for this many frames after its field has lost the focus, in case another field takes it.
const GRACE_FRAMES: u32 = 3;
/// Nested scroll areas and dialogs take this many frames to settle.
const REVEAL_FRAMES: u32 = 5;
/// How much of what is above and below the field is brought into view with it on a touch screen.
const CONTEXT_MARGIN: f32 = 28.0;

#[derive(Clone, Copy, Default)]
struct Keyboard {
    device: InputDevice,
    /// The page's size in the last frame, without egui's zoom.
    size: Vec2,
    /// The page's height with no keyboard.
    full_height: f32,
    field: Option<Id>,
    grace_frames: u32,
    /// For how many more frames the field is scrolled into view.
    reveal_frames: u32,
    /// Whether the user has put the keyboard away, though the field still has the focus.
    is_dismissed: bool,
}

impl Keyboard {
    fn with<R>(context: &Context, use_state: impl FnOnce(&mut Self) -> R) -> R {
        context.data_mut(|data| use_state(data.get_temp_mut_or_default(Id::unique("on-screen keyboard"))))
    }

    fn height(&self) -> f32 {
        let lost = self.full_height - self.size.y;
        if lost >= MIN_HEIGHT { lost } else { 0.0 }
    }

    fn resize(&mut self, size: Vec2) {
        let last = self.size;
        let was_open = self.height() > 0.0;
        let is_touch = self.device == InputDevice::Touch;
        let is_turned = (size.x - last.x).abs() > 1.0;
        let has_closed = !is_turned && size.y - last.y >= MIN_HEIGHT;
        self.full_height = if is_turned && was_open && is_touch {
            // A phone that has been turned is about as high as it was wide.
            last.x.max(size.y)
        } else if is_turned || has_closed || !was_open && self.field.is_none() {
            size.y
        } else if !was_open && !is_touch {
            // A mouse resizes a window a little at a time, and those steps must not add up to a keyboard.
            last.y
        } else {
            self.full_height.max(size.y)
        };
        self.size = size;
        self.is_dismissed = has_closed && was_open && is_touch;
        self.reveal_frames = REVEAL_FRAMES;
    }
}

/// Takes note of the page's size and of what was typed. It is called before anything is drawn.
pub fn begin_frame(context: &Context, device: InputDevice) {
    let size = (context.content_rect().size() * context.zoom_factor()).round();
    let is_typing = |event: &Event| matches!(event, Event::Text(_) | Event::Ime(_) | Event::Key { pressed: true, .. });
    let has_typed = context.input(|input| input.events.iter().any(is_typing));
    let is_dismissed = Keyboard::with(context, |keyboard| {
        keyboard.device = device;
        if size != keyboard.size {
            keyboard.resize(size);
        }
        if has_typed {
            keyboard.reveal_frames = REVEAL_FRAMES;
        }
        keyboard.is_dismissed
    });
    // eframe brings the keyboard back after any touch for as long as a field has the focus.
    if is_dismissed && context.input(|input| input.pointer.any_pressed()) {
        close(context);
    }
}

/// Asks for the keyboard if a field has the focus, or has only just lost it. It is called after everything is drawn.
pub fn end_frame(context: &Context) {
    let focused = if context.text_edit_focused() { context.memory(|memory| memory.focused()) } else { None };
    let keyboard = Keyboard::with(context, |keyboard| {
        keyboard.reveal_frames = keyboard.reveal_frames.saturating_sub(1);
        if focused.is_some() {
            if focused != keyboard.field {
                keyboard.reveal_frames = REVEAL_FRAMES;
            }
            keyboard.field = focused;
            keyboard.grace_frames = GRACE_FRAMES;
        } else if keyboard.grace_frames > 0 {
            keyboard.grace_frames -= 1;
        } else {
            keyboard.field = None;
        }
        *keyboard
    });
    if keyboard.field.is_none() {
        return;
    }
    if focused.is_none() || keyboard.reveal_frames > 0 {
        context.request_repaint();
    }
    let request = IMEOutput {
        purpose: IMEPurpose::Normal,
        rect: Rect::ZERO,
        cursor_rect: Rect::ZERO,
        should_interrupt_composition: false,
    };
    context.output_mut(|output| output.ime = output.ime.or(Some(request)));
}

/// Takes the focus from the field, and closes the keyboard at once.
pub fn close(context: &Context) {
    context.memory_mut(|memory| memory.stop_text_input());
    Keyboard::with(context, |keyboard| {
        keyboard.field = None;
        keyboard.is_dismissed = false;
        // With a mouse it was the window that shrank, and it will not grow back.
        if keyboard.device == InputDevice::Mouse {
            keyboard.full_height = keyboard.size.y;
        }
    });
}

/// The height that the keyboard has taken from the page, or zero if it is closed.
pub fn height(context: &Context) -> f32 {
    Keyboard::with(context, |keyboard| keyboard.height()) / context.zoom_factor()
}

/// The text field that has the focus, or that had it a moment ago.
pub fn field(context: &Context) -> Option<Id> {
    Keyboard::with(context, |keyboard| keyboard.field)
}

/// Whether giving a field the focus would cover part of the page with a keyboard.
pub fn covers_page(context: &Context) -> bool {
    Keyboard::with(context, |keyboard| keyboard.device == InputDevice::Touch)
}

/// Whether the field is being brought into view, because the focus, the text or the page's size has just changed.
pub fn is_revealing(context: &Context) -> bool {
    Keyboard::with(context, |keyboard| keyboard.field.is_some() && keyboard.reveal_frames > 0)
        && !context.input(|input| input.pointer.any_down())
}

/// Returns the rectangle of the focused text field, if it has been drawn inside `ui`.
pub(super) fn field_within(ui: &Ui) -> Option<Rect> {
    let id = field(ui.ctx()).filter(|&id| ui.memory(|memory| memory.has_focus(id)))?;
    ui.ctx().viewport(|viewport| {
        let widgets = &viewport.this_pass.widgets;
        let field = widgets.get(id)?;
        // The outermost widget is its own parent.
        let mut ancestors = std::iter::successors(Some(field), |child| {
            widgets.get(child.parent_id).filter(|parent| parent.id != child.id)
        });
        ancestors.any(|ancestor| ancestor.id == ui.unique_id()).then_some(field.rect)
    })
}

/// Scrolls the focused field into view, or its caret if the field is too large. `ui` holds a scroll area's contents.
pub(super) fn reveal_field(ui: &Ui) {
    if !is_revealing(ui.ctx()) {
        return;
    }
    let Some(field) = field_within(ui) else { return };
    let view = ui.clip_rect().size();
    // egui gives no caret for a field that is wholly out of view.
    let first_row = Rect::from_min_size(field.min, field.size().min(Vec2::splat(2.0 * CONTEXT_MARGIN)));
    let caret = ui.output(|output| output.ime).map_or(first_row, |ime| ime.cursor_rect);
    let target = Rect::from_x_y_ranges(
        if field.width() <= view.x { field.x_range() } else { caret.x_range() },
        if field.height() <= view.y { field.y_range() } else { caret.y_range() },
    );
    let spare = (view.y - target.height()) / 2.0 - ui.spacing().item_spacing.y;
    let margin = if covers_page(ui.ctx()) { spare.clamp(0.0, CONTEXT_MARGIN) } else { 0.0 };
    // egui leaves a gap beside its target, for which a view that is hardly higher than the field has no room.
    let align = (spare < 0.0).then_some(Align::Center);
    ui.scroll_to_rect_animation(target.expand2(vec2(0.0, margin)), align, ScrollAnimation::none());
}
