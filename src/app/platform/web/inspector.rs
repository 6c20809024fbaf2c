//! Tells a browser test what is in the canvas.
//!
//! Nothing here runs unless the page has an object `pixelstepInspector` when the app starts. That object is then given
//! three functions:
//!
//! - `isIdle()` says whether nothing more will happen until the user does something.
//! - `screen()` returns JSON with the last frame's `widgets`, from egui's accessibility tree, and its painted `texts`.
//! - `scrollTo(id)` scrolls a widget into view, as a screen reader would.
//!
//! While the object's `skipsPainting` is true, frames are laid out but not painted, which is most of their cost on a
//! machine with no GPU.

use super::inbox::Inbox;
use crate::app::window::App;
use egui::{
    Context, Event, FullOutput, Galley, RawInput, Rect, Shape, ViewportId, WidgetRect,
    accesskit::{self, ActionRequest, Node, NodeId, Toggled, TreeId, TreeUpdate},
};
use serde_json::{Value, json};
use std::{collections::HashMap, sync::Arc};
use wasm_bindgen::{JsValue, closure::Closure};
use web_sys::js_sys::{self, Reflect};

/// What the last frame showed.
#[derive(Default)]
struct Inspector {
    tree: Option<TreeUpdate>,
    texts: Vec<Arc<Galley>>,
    is_app_idle: bool,
    is_animating: bool,
    scroll_target: Option<NodeId>,
}

fn page_object() -> Option<JsValue> {
    Reflect::get(&js_sys::global(), &"pixelstepInspector".into()).ok().filter(JsValue::is_object)
}

pub fn attach_if_asked(inbox: &Inbox) {
    let Some(object) = page_object() else { return };
    let offer = |name: &str, function: JsValue| drop(Reflect::set(&object, &name.into(), &function));
    inbox.context().enable_accesskit();
    inbox.context().add_plugin(Inspector::default());

    let watched = inbox.clone();
    let is_idle = move || {
        let is_still = |inspector: &mut Inspector| inspector.is_app_idle && !inspector.is_animating;
        watched.is_idle() && watched.context().with_plugin(is_still) == Some(true)
    };
    offer("isIdle", Closure::<dyn Fn() -> bool>::new(is_idle).into_js_value());

    let context = inbox.context().clone();
    let screen = move || context.with_plugin(|inspector: &mut Inspector| inspector.screen(&context).to_string());
    offer("screen", Closure::<dyn Fn() -> Option<String>>::new(screen).into_js_value());

    let context = inbox.context().clone();
    let scroll_to = move |id: String| {
        context.with_plugin(|inspector: &mut Inspector| inspector.scroll_target = id.parse().ok().map(NodeId));
        context.request_repaint();
    };
    offer("scrollTo", Closure::<dyn Fn(String)>::new(scroll_to).into_js_value());
}

/// Call it after each frame.
pub fn observe(context: &Context, app: &App) {
    context.with_plugin(|inspector: &mut Inspector| inspector.is_app_idle = app.is_idle());
}

impl egui::Plugin for Inspector {
    fn debug_name(&self) -> &'static str {
        "Inspector"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        if let Some(target_node) = self.scroll_target.take() {
            let action = accesskit::Action::ScrollIntoView;
            let request = ActionRequest { action, target_tree: TreeId::ROOT, target_node, data: None };
            input.events.push(Event::AccessKitActionRequest(request));
        }
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        self.tree = output.platform_output.accesskit_update.take();
        self.is_animating = output.viewport_output[&ViewportId::ROOT].repaint_delay.is_zero();
        self.texts.clear();
        for clipped in &output.shapes {
            self.gather_texts(&clipped.shape, clipped.clip_rect);
        }
        let skips_painting = page_object().and_then(|object| Reflect::get(&object, &"skipsPainting".into()).ok());
        if skips_painting.is_some_and(|value| value.is_truthy()) {
            output.shapes.clear();
        }
    }
}

impl Inspector {
    fn gather_texts(&mut self, shape: &Shape, clip: Rect) {
        match shape {
            Shape::Vec(shapes) => {
                for shape in shapes {
                    self.gather_texts(shape, clip);
                }
            }
            Shape::Text(text) if clip.intersects(text.visual_bounding_rect()) => {
                self.texts.push(Arc::clone(&text.galley));
            }
            _ => {}
        }
    }

    fn screen(&self, context: &Context) -> Value {
        let Some(tree) = &self.tree else { return json!({ "widgets": [], "texts": [] }) };
        let nodes: HashMap<NodeId, &Node> = tree.nodes.iter().map(|(id, node)| (*id, node)).collect();
        let places: HashMap<NodeId, WidgetRect> = context.viewport(|viewport| {
            let widgets = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
            widgets.map(|widget| (widget.id.accesskit_id(), *widget)).collect()
        });
        let in_css_pixels =
            |rect: Rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|it| it * context.zoom_factor());
        let describe = |(id, node): &(NodeId, Node)| {
            let place = places.get(id).filter(|place| place.rect.is_finite())?;
            let labelling = node.labelled_by().iter().find_map(|id| nodes.get(id)?.value());
            let is_label = node.role() == accesskit::Role::Label;
            let label = node.label().or(labelling).or(if is_label { node.value() } else { node.placeholder() });
            let visible = place.interact_rect.intersect(context.content_rect());
            Some(json!({
                "id": id.0.to_string(),
                "role": format!("{:?}", node.role()),
                "label": label.unwrap_or_default(),
                "value": node.value().map(str::to_owned).or_else(|| Some(node.numeric_value()?.to_string())),
                "rect": in_css_pixels(place.rect),
                "visible_rect": visible.is_positive().then(|| in_css_pixels(visible)),
                "is_behind_dialog": !context.memory(|memory| memory.is_above_modal_layer(place.layer_id)),
                "is_focused": *id == tree.focus,
                "is_enabled": !node.is_disabled(),
                "is_checked": node.toggled() == Some(Toggled::True),
            }))
        };
        let widgets: Vec<Value> = tree.nodes.iter().filter_map(describe).collect();
        let texts: Vec<&str> = self.texts.iter().map(|galley| galley.text()).collect();
        json!({ "widgets": widgets, "texts": texts })
    }
}
