//! The state as a code and as a link.

use crate::{
    app::{cx::Cx, host::Host, widgets},
    base::id,
    engine::setup::share_string,
    exhibit::Tone,
};
use egui::Ui;

pub fn show(ui: &mut Ui, cx: &mut Cx, host: &dyn Host) {
    let code = match share_string::encode(&cx.state.document.setup_with_cursor()) {
        Ok(code) => code,
        Err(problem) => {
            ui.colored_label(cx.theme.tone(Tone::Bad), problem.localize(cx.language));
            return;
        }
    };
    widgets::hint(ui, cx, cx.word(id!("share.about")));
    widgets::tinted_frame(&cx.theme, cx.theme.muted).show(ui, |ui| {
        egui::ScrollArea::vertical().max_height(130.0).show(ui, |ui| {
            let mut job = egui::text::LayoutJob::simple(
                code.clone(),
                egui::FontId::monospace(11.0),
                cx.theme.ink,
                ui.available_width(),
            );
            job.wrap.break_anywhere = true;
            ui.add(egui::Label::new(job).selectable(true));
        });
    });
    let site = site(ui, cx, host);
    ui.horizontal(|ui| {
        let button = widgets::primary_button(ui, cx, id!("share.copy-code"));
        widgets::offer_focus(ui, &button);
        widgets::copy_on_click(ui, cx, &button, || Ok(code.clone()));
        let button = ui.add_enabled(!site.is_empty(), egui::Button::new(cx.word(id!("share.copy-link"))));
        widgets::copy_on_click(ui, cx, &button, || Ok(format!("{site}#{code}")));
    });
}

/// The address that links lead to. Outside a browser, it is asked for.
pub fn site(ui: &mut Ui, cx: &mut Cx, host: &dyn Host) -> String {
    let mut site = cx.state.preferences.site.clone();
    if host.site().is_none() {
        let id = widgets::caption(ui, cx, cx.word(id!("share.site"))).id;
        let field = egui::TextEdit::singleline(&mut site).desired_width(f32::INFINITY).margin(egui::vec2(8.0, 6.0));
        if ui.add(field).labelled_by(id).changed() {
            cx.change_preferences(|it| it.site = site.clone());
        }
    }
    known_site(cx, host)
}

/// The same, without asking.
pub fn known_site(cx: &Cx, host: &dyn Host) -> String {
    let site = host.site().unwrap_or_else(|| cx.state.preferences.site.clone());
    site.split('#').next().unwrap_or_default().trim().to_owned()
}
