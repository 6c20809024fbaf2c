//! Beginning and ending code of one's own, and the controls that drive it.

use crate::{
    app::{action::Action, cx::Cx, setup_controls, widgets},
    base::id,
    engine::setup::student_code,
    scene::student_code::CodePart,
};
use egui::Ui;

/// Explore's section.
pub fn section(ui: &mut Ui, cx: &mut Cx) {
    let code = &cx.state.document.setup.code;
    widgets::hint(ui, cx, cx.word(id!("explore-code.hint")));
    for (part, is_written) in [(CodePart::Light, code.light.is_some()), (CodePart::Draw, code.draw.is_some())] {
        let name = <&str>::from(part);
        if is_written && ui.button(cx.named("coding-end", name)).clicked() {
            cx.edit(student_code::stop_editing(part.key()));
        }
        if !is_written && ui.button(cx.named("coding-begin", name)).clicked() {
            cx.edit(student_code::start_editing(part, None));
        }
    }
    if code.log.is_some() && ui.button(cx.word(id!("coding-end-log"))).clicked() {
        cx.edit(student_code::stop_editing("code.log"));
    }
    if let Some((part, _)) = cx.state.snapshot.scene.as_ref().and_then(|scene| scene.code.stepped()) {
        ui.separator();
        sliders(ui, cx);
        crate::app::rich_text::show(
            ui,
            &cx.theme,
            &cx.named("coding-given", <&str>::from(part)),
            cx.theme.small_size + 0.5,
        );
    }
    if (code.light.is_some() || code.draw.is_some() || code.log.is_some())
        && ui.button(cx.word(id!("coding-diagnose"))).clicked()
    {
        cx.act(Action::Diagnose);
    }
}

/// The coefficients that a lighting function reads, and the uniforms of any code.
pub fn sliders(ui: &mut Ui, cx: &mut Cx) {
    let Some(code) = cx.state.snapshot.scene.as_ref().map(|scene| &scene.code) else { return };
    let routines = [&code.light, &code.draw].into_iter().flatten().flat_map(|written| &written.instance);
    routines.flat_map(|routine| &routine.program.uniforms).for_each(|uniform| setup_controls::uniform(ui, cx, uniform));
    for name in ["ka", "kd", "ks", "n"].into_iter().filter(|_| code.light.is_some()) {
        setup_controls::show(ui, cx, &format!("object.{}.{name}", cx.state.selected_object()), None);
    }
}
