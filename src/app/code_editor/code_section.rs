//! The section of Explore that adds and removes a student's code, and the sliders that drive that code.

use super::action::CodeEditorAction;
use crate::{
    app::{
        diagnosis::action::DiagnosisAction,
        rich_text, setup_controls,
        ui_context::Cx,
        widgets::{self, ItemRequest, SavedItem},
    },
    base::{Text, id, text},
    engine::setup::student_code,
    scene::student_code::CodePart,
};
use egui::{CollapsingHeader, RichText, Ui};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let code = &cx.state.document.setup().code;
    widgets::hint(ui, cx, cx.message(id!("explore-code.hint")));
    for part in [CodePart::Light, CodePart::Draw] {
        ui.horizontal_wrapped(|ui| part_buttons(ui, cx, part));
    }
    if code.log.is_some() && ui.button(cx.message(id!("coding-end-log"))).clicked() {
        cx.act(CodeEditorAction::RemoveLog);
    }
    let count = cx.state.progress.code_set_aside().count();
    if count > 0 {
        CollapsingHeader::new(cx.localize(&text!("set-aside", count = count)))
            .id_salt("set aside")
            .show_unindented(ui, |ui| code_set_aside(ui, cx));
    }
    if let Some((part, _)) = cx.state.snapshot.scene.as_ref().and_then(|scene| scene.code.stepped()) {
        ui.separator();
        sliders(ui, cx);
        let given_names = cx.named_message("coding-given", <&str>::from(part));
        rich_text::show(ui, &cx.theme, &given_names, cx.theme.small_size + 0.5);
    }
    let has_code = code.light.is_some() || code.draw.is_some() || code.log.is_some();
    if has_code && ui.button(cx.message(id!("coding-diagnose"))).clicked() {
        cx.act(DiagnosisAction::CheckCode);
    }
}

fn part_buttons(ui: &mut Ui, cx: &mut Cx, part: CodePart) {
    let name = <&str>::from(part);
    let Some(source) = cx.state.document.setup().student_code(part) else {
        if ui.button(cx.named_message("coding-begin", name)).clicked() {
            cx.act(CodeEditorAction::AddCode(part));
        }
        return;
    };
    if ui.button(cx.named_message("coding-end", name)).clicked() {
        cx.act(CodeEditorAction::RemoveCode(part));
    }
    let template = student_code::template(part);
    if source != template && ui.button(cx.message(id!("set-aside.start-again"))).clicked() {
        cx.act(CodeEditorAction::UseCode(part, template.to_owned()));
    }
}

/// Lists the code that the student has set aside, to return to or to delete.
fn code_set_aside(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    ui.spacing_mut().item_spacing.y = 1.0;
    for code in state.progress.code_set_aside() {
        let part = Text::named("set-aside", <&str>::from(code.part));
        let item = SavedItem {
            title: cx.localize(&text!("set-aside.row", part = part, lines = code.source.lines().count())),
            status: RichText::new(cx.localize(&widgets::age(code.at))).color(cx.theme.muted),
            is_open: state.document.setup().student_code(code.part) == Some(&code.source),
            delete_question: Some(id!("set-aside.delete")),
        };
        match item.show(ui, cx, (code.at, &code.source)) {
            Some(ItemRequest::Open) => cx.act(CodeEditorAction::UseCode(code.part, code.source.clone())),
            Some(ItemRequest::Delete) => cx.act(CodeEditorAction::DeleteSetAsideCode(code.clone())),
            None => {}
        }
    }
}

/// Shows a slider for each uniform of the code, and for the material coefficients that a lighting function reads.
pub fn sliders(ui: &mut Ui, cx: &mut Cx) {
    let Some(code) = cx.state.snapshot.scene.as_ref().map(|scene| &scene.code) else { return };
    let instances = [&code.light, &code.draw].into_iter().flatten().flat_map(|written| &written.instance);
    for uniform in instances.flat_map(|instance| &instance.program.uniforms) {
        setup_controls::uniform(ui, cx, uniform);
    }
    if code.light.is_some() {
        for name in ["ka", "kd", "ks", "n"] {
            setup_controls::show(ui, cx, &format!("object.{}.{name}", cx.state.selected_object()), None);
        }
    }
}
