//! The dialog that shows the document as a share string and as a link.

use crate::{
    app::{host::Host, ui_context::Cx, widgets},
    base::id,
    engine::setup::share_string,
    exhibit::Tone,
};
use egui::Ui;

pub fn show(ui: &mut Ui, cx: &mut Cx, host: &dyn Host) {
    let encoded = match share_string::encode(&cx.state.document.setup_with_cursor()) {
        Ok(encoded) => encoded,
        Err(problem) => {
            ui.colored_label(cx.theme.tone(Tone::Bad), problem.localize(cx.language));
            return;
        }
    };
    widgets::hint(ui, cx, cx.message(id!("share.about")));
    widgets::tinted_frame(&cx.theme, cx.theme.muted).show(ui, |ui| {
        egui::ScrollArea::vertical().max_height(130.0).show(ui, |ui| {
            let mut job = egui::text::LayoutJob::simple(
                encoded.clone(),
                egui::FontId::monospace(11.0),
                cx.theme.ink,
                ui.available_width(),
            );
            job.wrap.break_anywhere = true;
            ui.add(egui::Label::new(job).selectable(true));
        });
    });
    let site = site_field(ui, cx, host);
    ui.horizontal(|ui| {
        let button = widgets::primary_button(ui, cx, id!("share.copy-code"));
        widgets::offer_focus(ui, &button);
        widgets::copy_on_click(ui, cx, &button, || Ok(encoded.clone()));
        let button = ui.add_enabled(!site.is_empty(), egui::Button::new(cx.message(id!("share.copy-link"))));
        widgets::copy_on_click(ui, cx, &button, || Ok(format!("{site}#{encoded}")));
    });
}

/// Returns the address of the site that links lead to. Outside a browser it also shows a field for typing it.
pub fn site_field(ui: &mut Ui, cx: &mut Cx, host: &dyn Host) -> String {
    let mut site = cx.state.preferences.site.clone();
    if host.site().is_none() {
        let id = widgets::caption(ui, cx, cx.message(id!("share.site"))).id;
        let field = egui::TextEdit::singleline(&mut site).desired_width(f32::INFINITY).margin(egui::vec2(8.0, 6.0));
        if ui.add(field).labelled_by(id).changed() {
            cx.change_preferences(|preferences| preferences.site = site.clone());
        }
    }
    known_site(cx, host)
}

/// The address of the site that links lead to, which may be empty.
pub fn known_site(cx: &Cx, host: &dyn Host) -> String {
    let site = host.site().unwrap_or_else(|| cx.state.preferences.site.clone());
    site.split('#').next().unwrap_or_default().trim().to_owned()
}
