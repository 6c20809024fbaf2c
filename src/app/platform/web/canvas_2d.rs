//! Runs the app in a browser that has no WebGL. Frames are painted on the CPU and copied to a 2D canvas.

use super::web_app::WebApp;
use crate::{app::offscreen::cpu_painter::CpuPainter, base::Size};
use egui::{
    Context, Event, Modifiers, OutputCommand, PointerButton, Pos2, RawInput, Rect, TouchPhase, ViewportId,
    epaint::ClippedShape, mutex::Mutex, pos2, vec2,
};
use std::{cell::RefCell, rc::Rc, sync::Arc};
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::{
    CanvasRenderingContext2d, ClipboardEvent, HtmlCanvasElement, HtmlInputElement, ImageData, KeyboardEvent,
    PointerEvent, WheelEvent, Window,
};

struct CanvasApp {
    window: Window,
    canvas: HtmlCanvasElement,
    surface: CanvasRenderingContext2d,
    /// An invisible text field, which brings up a phone's keyboard and receives text from an input method.
    field: HtmlInputElement,
    context: Context,
    app: WebApp,
    painter: CpuPainter,
    events: Vec<Event>,
    /// When the next frame is due, in seconds.
    due: Arc<Mutex<f64>>,
}

fn now() -> f64 {
    wasm_bindgen_futures::js_sys::Date::now() / 1000.0
}

/// Starts the app in `canvas`. Returns `None` if the browser gives it no 2D context.
pub fn start(canvas: HtmlCanvasElement) -> Option<()> {
    let window = web_sys::window()?;
    let context = Context::default();
    let due = Arc::new(Mutex::new(0.0_f64));
    let requested = Arc::clone(&due);
    context.set_request_repaint_callback(move |request| {
        let mut due = requested.lock();
        *due = due.min(now() + request.delay.as_secs_f64());
    });
    let surface = canvas.get_context("2d").ok()??.dyn_into().ok()?;
    let field: HtmlInputElement = window.document()?.create_element("input").ok()?.dyn_into().ok()?;
    field.set_attribute("style", "position: fixed; top: 0; opacity: 0; width: 1px; font-size: 16px").ok()?;
    canvas.after_with_node_1(&field).ok()?;
    let app = WebApp::new(&context);
    let painter = CpuPainter::default();
    let page =
        CanvasApp { window: window.clone(), canvas, surface, field, context, app, painter, events: Vec::new(), due };
    let page = Rc::new(RefCell::new(page));
    let names = [
        "pointerdown",
        "pointermove",
        "pointerup",
        "pointercancel",
        "touchend",
        "wheel",
        "keydown",
        "keyup",
        "input",
        "compositionend",
        "paste",
        "copy",
        "cut",
        "contextmenu",
        "resize",
    ];
    for name in names {
        let page = Rc::clone(&page);
        let handler = Closure::<dyn Fn(web_sys::Event)>::new(move |event| {
            if let Ok(mut page) = page.try_borrow_mut() {
                page.handle_event(&event);
            }
        });
        window.add_event_listener_with_callback(name, handler.into_js_value().unchecked_ref()).ok()?;
    }
    tick(page);
    Some(())
}

/// Draws a frame if one is due, and asks to be called again for the next animation frame.
fn tick(page: Rc<RefCell<CanvasApp>>) {
    let window = {
        let mut page = page.borrow_mut();
        let due = *page.due.lock();
        if due <= now() {
            page.draw();
        }
        page.window.clone()
    };
    drop(window.request_animation_frame(Closure::once_into_js(move || tick(page)).unchecked_ref()));
}

fn modifiers(alt: bool, ctrl: bool, shift: bool, meta: bool) -> Modifiers {
    Modifiers { alt, ctrl, shift, mac_cmd: meta, command: ctrl || meta }
}

impl CanvasApp {
    fn handle_event(&mut self, event: &web_sys::Event) {
        *self.due.lock() = 0.0;
        match event.type_().as_str() {
            "pointerdown" => self.pointer(event.unchecked_ref(), TouchPhase::Start),
            "pointermove" => self.pointer(event.unchecked_ref(), TouchPhase::Move),
            "pointerup" => self.pointer(event.unchecked_ref(), TouchPhase::End),
            "pointercancel" => self.pointer(event.unchecked_ref(), TouchPhase::Cancel),
            // Safari opens its keyboard only during a touch, and the click that would follow takes the focus away.
            "touchend" if event.target().is_some_and(|target| target.has_type::<HtmlCanvasElement>()) => {
                event.prevent_default();
                self.draw();
            }
            "wheel" => {
                let wheel: &WheelEvent = event.unchecked_ref();
                let unit =
                    if wheel.delta_mode() == 0 { egui::MouseWheelUnit::Point } else { egui::MouseWheelUnit::Line };
                let delta = -vec2(wheel.delta_x() as f32, wheel.delta_y() as f32);
                let source = egui::MouseWheelSource::Unknown;
                self.events.push(Event::MouseWheel {
                    unit,
                    delta,
                    phase: TouchPhase::Move,
                    source,
                    modifiers: Modifiers::NONE,
                });
            }
            name @ ("keydown" | "keyup") => self.key(event.unchecked_ref(), name == "keydown"),
            "input" if event.unchecked_ref::<web_sys::InputEvent>().is_composing() => {}
            "input" | "compositionend" => {
                self.events.push(Event::Text(self.field.value()));
                self.field.set_value("");
            }
            "paste" => {
                let text = event
                    .unchecked_ref::<ClipboardEvent>()
                    .clipboard_data()
                    .and_then(|data| data.get_data("text").ok());
                self.events.extend(text.map(Event::Paste));
                event.prevent_default();
            }
            "copy" => self.events.push(Event::Copy),
            "cut" => self.events.push(Event::Cut),
            "contextmenu" => event.prevent_default(),
            _ => {}
        }
        // Safari lets a page write to the clipboard only while it handles the click or the key that asks for that.
        if matches!(event.type_().as_str(), "pointerup" | "copy" | "cut") {
            self.draw();
        }
    }

    fn pointer(&mut self, event: &PointerEvent, phase: TouchPhase) {
        let pos = pos2(event.client_x() as f32, event.client_y() as f32) / self.context.zoom_factor();
        let is_finger = event.pointer_type() == "touch";
        if is_finger {
            let device_id = egui::TouchDeviceId(0);
            let id = event.pointer_id().into();
            self.events.push(Event::Touch { device_id, id, phase, pos, force: None });
        }
        if !event.is_primary() {
            return;
        }
        self.events.push(Event::PointerMoved(pos));
        if phase != TouchPhase::Move {
            let button = [PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary]
                [event.button().clamp(0, 2) as usize];
            let modifiers = modifiers(event.alt_key(), event.ctrl_key(), event.shift_key(), event.meta_key());
            self.events.push(Event::PointerButton { pos, button, pressed: phase == TouchPhase::Start, modifiers });
            if is_finger && phase != TouchPhase::Start {
                self.events.push(Event::PointerGone);
            }
        }
    }

    fn key(&mut self, event: &KeyboardEvent, pressed: bool) {
        let modifiers = modifiers(event.alt_key(), event.ctrl_key(), event.shift_key(), event.meta_key());
        self.events.push(Event::ModifiersChanged(modifiers));
        if event.is_composing() {
            return;
        }
        let Some(key) = egui::Key::from_name(&event.key()) else { return };
        self.events.push(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        if key == egui::Key::Tab {
            event.prevent_default();
        } else if pressed && !modifiers.command && !self.context.egui_wants_keyboard_input() && event.key().len() == 1 {
            self.events.push(Event::Text(event.key()));
        }
    }

    fn draw(&mut self) {
        *self.due.lock() = f64::INFINITY;
        let pixels_per_point = self.window.device_pixel_ratio() as f32;
        let pixels =
            (vec2(self.canvas.client_width() as f32, self.canvas.client_height() as f32) * pixels_per_point).round();
        let size = Size::new((pixels.x as u32).max(1), (pixels.y as u32).max(1));
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, pixels / pixels_per_point / self.context.zoom_factor())),
            time: Some(now()),
            max_texture_side: Some(8192),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(pixels_per_point);
        let mut output = self.context.run_ui(input, |ui| self.app.frame(ui));
        self.painter.update(&mut output.textures_delta);
        drop(if output.platform_output.ime.is_some() { self.field.focus() } else { self.field.blur() });
        for command in output.platform_output.commands {
            if let OutputCommand::OpenUrl(link) = command {
                drop(self.window.open_with_url_and_target(&link.url, "_blank"));
            }
        }
        if !output.shapes.is_empty() {
            self.paint(output.shapes, size, output.pixels_per_point);
        }
    }

    fn paint(&self, shapes: Vec<ClippedShape>, size: Size, pixels_per_point: f32) {
        let primitives = self.context.tessellate(shapes, pixels_per_point);
        let painted = self.painter.paint(&primitives, size, pixels_per_point);
        let bytes = Vec::from_iter(painted.into_iter().map(|[r, g, b]| [r, g, b, 255]));
        self.canvas.set_width(size.width);
        self.canvas.set_height(size.height);
        let image = ImageData::new_with_u8_clamped_array(Clamped(bytes.as_flattened()), size.width);
        drop(image.and_then(|image| self.surface.put_image_data(&image, 0.0, 0.0)));
    }
}
