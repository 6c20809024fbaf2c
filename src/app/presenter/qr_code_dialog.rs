//! The stop's link, large enough for a hall to scan.

use crate::{
    app::{cx::Cx, document::share_dialog, host::Host, widgets},
    base::id,
};
use egui::{Color32, Rect, Sense, Ui, Vec2, vec2};
use qrcodegen::{QrCode, QrCodeEcc};

/// The white modules round a code.
const QUIET: i32 = 4;

pub fn show(ui: &mut Ui, cx: &mut Cx, host: &dyn Host, fragment: &str, height: f32) {
    let site = share_dialog::site(ui, cx, host);
    let link = format!("{site}#{fragment}");
    let Some(code) = QrCode::encode_text(&link, QrCodeEcc::Low).ok().filter(|_| !site.is_empty()) else {
        return widgets::hint(ui, cx, cx.word(id!("qr.no-site")));
    };
    let (density, across) = (ui.pixels_per_point(), (code.size() + 2 * QUIET) as f32);
    let module = (ui.available_width().min(height - 70.0) * density / across).floor().max(1.0) / density;
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), module * across), Sense::hover());
    let corner = ((room.center() - Vec2::splat(module * across / 2.0)).to_vec2() * density).round().to_pos2() / density;
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(module * across)), Color32::WHITE);
    for (x, y) in
        (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))).filter(|&(x, y)| code.get_module(x, y))
    {
        let at = corner + vec2((x + QUIET) as f32, (y + QUIET) as f32) * module;
        mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(module)), Color32::BLACK);
    }
    ui.painter().add(mesh);
    ui.vertical_centered(|ui| ui.add(egui::Label::new(link).truncate()));
}
