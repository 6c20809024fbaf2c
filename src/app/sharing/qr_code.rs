//! Makes and paints a QR code.

use egui::{Color32, Id, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use qrcodegen::{QrCode, QrCodeEcc};
use std::sync::Arc;

/// The width of the white border round the code, in modules.
const QUIET_ZONE: i32 = 4;
/// A camera cannot read a code whose modules are narrower than this many of the screen's pixels.
const MIN_MODULE_PIXELS: f32 = 2.0;

/// The text that was last encoded, with its code. A long text takes more than a frame to encode.
#[derive(Clone)]
struct LastEncoded {
    text: String,
    code: Option<Arc<QrCode>>,
}

/// A QR code at a size at which it can be scanned.
pub struct SizedQrCode {
    code: Arc<QrCode>,
    /// The width of a module in points. It is a whole number of pixels, so that its edges are sharp.
    module_size: f32,
}

impl SizedQrCode {
    /// The largest code for `text` whose side is at most `max_side`, or `None` if the text is too long for that.
    pub fn fit(ui: &Ui, text: &str, max_side: f32) -> Option<Self> {
        let code = encode(ui, text)?;
        let module_pixels = (max_side * ui.pixels_per_point() / modules_across(&code)).floor();
        (module_pixels >= MIN_MODULE_PIXELS).then(|| Self { code, module_size: module_pixels / ui.pixels_per_point() })
    }

    /// `name` is for screen readers.
    pub fn show(&self, ui: &mut Ui, name: &str) {
        let Self { code, module_size } = self;
        let size = Vec2::splat(module_size * modules_across(code));
        let (room, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
        let corner = (room.min * ui.pixels_per_point()).round() / ui.pixels_per_point();
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(Rect::from_min_size(corner, size), Color32::WHITE);
        for y in 0..code.size() {
            for x in (0..code.size()).filter(|&x| code.get_module(x, y)) {
                let at = corner + vec2((x + QUIET_ZONE) as f32, (y + QUIET_ZONE) as f32) * *module_size;
                mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(*module_size)), Color32::BLACK);
            }
        }
        ui.painter().add(mesh);
    }
}

fn modules_across(code: &QrCode) -> f32 {
    (code.size() + 2 * QUIET_ZONE) as f32
}

fn encode(ui: &Ui, text: &str) -> Option<Arc<QrCode>> {
    let id = Id::unique("QR code");
    if let Some(last) = ui.data(|data| data.get_temp::<LastEncoded>(id))
        && last.text == text
    {
        return last.code;
    }
    let code = QrCode::encode_binary(text.as_bytes(), QrCodeEcc::Low).ok().map(Arc::new);
    ui.data_mut(|data| data.insert_temp(id, LastEncoded { text: text.to_owned(), code: code.clone() }));
    code
}
