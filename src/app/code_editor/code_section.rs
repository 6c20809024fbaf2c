//! The section of Explore that adds and removes a student's code, and the sliders that drive that code.

use super::action::CodeEditorAction;
use crate::{
    app::{diagnosis::action::DiagnosisAction, rich_text, setup_controls, ui_context::Cx, widgets},
    base::id,
    scene::student_code::CodePart,
};
use egui::Ui;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let code = &cx.state.document.setup().code;
    widgets::hint(ui, cx, cx.message(id!("explore-code.hint")));
    for (part, is_written) in [(CodePart::Light, code.light.is_some()), (CodePart::Draw, code.draw.is_some())] {
        let name = <&str>::from(part);
        if is_written && ui.button(cx.named_message("coding-end", name)).clicked() {
            cx.act(CodeEditorAction::RemoveCode(part));
        }
        if !is_written && ui.button(cx.named_message("coding-begin", name)).clicked() {
            cx.act(CodeEditorAction::AddCode(part));
        }
    }
    if code.log.is_some() && ui.button(cx.message(id!("coding-end-log"))).clicked() {
        cx.act(CodeEditorAction::RemoveLog);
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
