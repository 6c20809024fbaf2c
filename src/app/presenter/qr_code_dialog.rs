//! The dialog that shows a link to the stop as a QR code, large enough for an audience to scan.

use crate::{
    app::{document::share_dialog, host::Host, ui_context::Cx, widgets},
    base::id,
};
use egui::{Color32, Rect, Sense, Ui, Vec2, vec2};
use qrcodegen::{QrCode, QrCodeEcc};

/// The width of the white border round the code, in modules.
const QUIET_ZONE: i32 = 4;

pub fn show(ui: &mut Ui, cx: &mut Cx, host: &dyn Host, fragment: &str, height: f32) {
    let site = share_dialog::site_field(ui, cx, host);
    let link = format!("{site}#{fragment}");
    let code = match QrCode::encode_text(&link, QrCodeEcc::Low) {
        Ok(code) if !site.is_empty() => code,
        _ => {
            widgets::hint(ui, cx, cx.message(id!("qr.no-site")));
            return;
        }
    };
    // A module is a whole number of pixels wide, so that its edges are sharp.
    let pixels_per_point = ui.pixels_per_point();
    let modules = (code.size() + 2 * QUIET_ZONE) as f32;
    let module_size =
        (ui.available_width().min(height - 70.0) * pixels_per_point / modules).floor().max(1.0) / pixels_per_point;
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), module_size * modules), Sense::hover());
    let corner =
        ((room.center() - Vec2::splat(module_size * modules / 2.0)).to_vec2() * pixels_per_point).round().to_pos2()
            / pixels_per_point;
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(module_size * modules)), Color32::WHITE);
    for y in 0..code.size() {
        for x in 0..code.size() {
            if code.get_module(x, y) {
                let at = corner + vec2((x + QUIET_ZONE) as f32, (y + QUIET_ZONE) as f32) * module_size;
                mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(module_size)), Color32::BLACK);
            }
        }
    }
    ui.painter().add(mesh);
    ui.vertical_centered(|ui| ui.add(egui::Label::new(link).truncate()));
}
