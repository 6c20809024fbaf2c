//! The state as a code and as a link.

use crate::{
    app::{cx::Cx, host::Host, widgets},
    base::id,
    exhibit::Tone,
    setup::code,
};
use egui::{RichText, Ui};

pub fn show(ui: &mut Ui, cx: &mut Cx, host: &dyn Host) {
    let code = match code::encode(&cx.state.document.whole()) {
        Ok(code) => code,
        Err(problem) => {
            ui.colored_label(cx.theme.tone(Tone::Bad), problem.say(cx.language));
            return;
        }
    };
    widgets::aside(ui, cx, cx.word(id!("share.about")));
    widgets::tinted(&cx.theme, cx.theme.muted).show(ui, |ui| {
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
    let mut site = host.site().unwrap_or_else(|| cx.state.preferences.site.clone());
    if host.site().is_none() {
        let id = widgets::caption(ui, cx, cx.word(id!("share.site"))).id;
        if ui
            .add(egui::TextEdit::singleline(&mut site).desired_width(f32::INFINITY).margin(egui::vec2(8.0, 6.0)))
            .labelled_by(id)
            .changed()
        {
            cx.prefer(|it| it.site = site.clone());
        }
    }
    let link = format!("{}#{code}", site.split('#').next().unwrap_or_default().trim());
    ui.horizontal(|ui| {
        let copy_code = widgets::primary(ui, cx, id!("share.copy-code"));
        if ui.memory(|memory| memory.focused().is_none()) {
            copy_code.request_focus();
        }
        let copy_link = ui.add_enabled(!site.trim().is_empty(), egui::Button::new(cx.word(id!("share.copy-link"))));
        let id = ui.scope_id().with(&code);
        for (_, words) in [(copy_code, code), (copy_link, link)].into_iter().filter(|(button, _)| button.clicked()) {
            ui.ctx().copy_text(words);
            ui.data_mut(|data| data.insert_temp(id, ()));
        }
        if ui.data(|data| data.get_temp::<()>(id)).is_some() {
            ui.label(RichText::new(cx.word(id!("share.copied"))).color(cx.theme.tone(Tone::Good)));
        }
    });
}
