//! The editor for a student's GLSL, with syntax colouring, breakpoints, the current statement and error messages.

use super::{
    code_listing::{breakpoint_toggle, current_line_changed},
    glsl_indentation,
};
use crate::{
    app::{
        exercise::action::ExerciseAction,
        playback::action::PlaybackAction,
        ui_context::Cx,
        widgets::{self, theme::Theme},
        window::action::WindowAction,
    },
    base::{id, text},
    engine::{session::CursorMove, setup::dotted_keys::is_glsl_path, timeline::Anchor},
    exhibit::{Edit, Editor, Tone},
    glsl::lexer::{self, BUILT_INS, KEYWORDS, TokenKind},
    scene::student_code::CodePart,
};
use egui::{
    Align, Align2, FontId, Frame, Id, Layout, Rect, RichText, ScrollArea, Shape, Stroke, TextBuffer, TextEdit,
    TextFormat, Ui, Vec2, pos2, text::LayoutJob, vec2,
};
use std::ops::Range;

const FONT_SIZE: f32 = 13.5;
const LINE_SPACING: f32 = 1.45;
/// The width of the margin that holds breakpoints and line numbers.
const MARGIN: f32 = 46.0;
/// The footer always has this height, so that the code does not move as messages come and go.
const FOOTER_HEIGHT: f32 = 46.0;

/// The size that the editor would like to have.
pub fn size(editor: &Editor) -> Vec2 {
    vec2(
        MARGIN + 58.0 * 0.6 * FONT_SIZE,
        editor.code.source.lines().count().clamp(14, 30) as f32 * FONT_SIZE * LINE_SPACING + FOOTER_HEIGHT,
    )
}

/// Colours the source by its tokens, and marks the spans of the compile error and the current statement.
fn highlight(
    source: &str,
    theme: &Theme,
    size: f32,
    error_span: Option<&Range<usize>>,
    statement_span: Option<&Range<usize>>,
) -> LayoutJob {
    let mut job = LayoutJob::default();
    for token in lexer::lex(source) {
        let tone = match token.kind {
            TokenKind::Comment => Tone::Muted,
            TokenKind::Directive => Tone::Reflected,
            TokenKind::Number => Tone::Specular,
            TokenKind::Stray => Tone::Bad,
            TokenKind::Word if KEYWORDS.contains(&token.text.as_str()) => Tone::Accent,
            TokenKind::Word if lexer::is_type(&token.text) => Tone::Diffuse,
            TokenKind::Word if BUILT_INS.contains(&token.text.as_str()) => Tone::Good,
            _ => Tone::Ink,
        };
        let mut format = TextFormat::simple(FontId::monospace(size), theme.tone(tone));
        format.line_height = Some((size * LINE_SPACING).round());
        if statement_span.is_some_and(|statement_span| statement_span.contains(&token.span.start)) {
            format.background = theme.accent.gamma_multiply(0.18);
        }
        if error_span.is_some_and(|error_span| error_span.contains(&token.span.start)) {
            format.underline = Stroke::new(2.0, theme.tone(Tone::Bad));
            format.background = theme.tint(theme.tone(Tone::Bad));
        }
        job.append(&token.text, 0.0, format);
    }
    if job.sections.is_empty() {
        job.append("", 0.0, TextFormat::simple(FontId::monospace(size), theme.ink));
    }
    job
}

pub fn show(ui: &mut Ui, cx: &mut Cx, editor: &Editor) {
    let typed = cx.state.document.get(editor.part.key()).and_then(toml::Value::as_str).filter(|it| !is_glsl_path(it));
    let source = typed.unwrap_or(&editor.code.source);
    let room = ui.available_rect_before_wrap();
    // In the strip above a phone's keyboard, the footer would leave no room for the code.
    let has_footer = !cx.state.screen.is_short;
    let code = if has_footer { room.with_max_y(room.bottom() - FOOTER_HEIGHT) } else { room };
    let footer_rect = room.with_min_y(room.bottom() - FOOTER_HEIGHT + 4.0);
    let mut code_ui = ui.new_child(egui::UiBuilder::new().max_rect(code));
    let area = ScrollArea::both().auto_shrink(false).animated(false).min_scrolled_height(0.0);
    widgets::scroll_area(&mut code_ui, area, |ui| text_area(ui, cx, editor, source, code.size()));
    if !has_footer {
        return;
    }
    ui.painter().hline(room.x_range(), code.bottom() + 1.0, (1.0, cx.theme.border));
    footer(
        &mut ui.new_child(egui::UiBuilder::new().max_rect(footer_rect).layout(Layout::right_to_left(Align::Center))),
        cx,
        editor,
    );
}

fn text_area(ui: &mut Ui, cx: &mut Cx, editor: &Editor, source: &str, room: Vec2) {
    let theme = cx.theme;
    let id = Id::unique(("editor", editor.part.key()));
    let size = FONT_SIZE.max(cx.theme.min_size);
    // Spans refer to the source that was compiled, which is out of date for a moment after a key is typed.
    let is_up_to_date = *source == *editor.code.source;
    let mut error_span = None;
    let mut statement_span = None;
    if is_up_to_date {
        match &editor.code.error {
            Some(error) => error_span = Some(&error.span),
            None => statement_span = editor.current_statement.as_ref(),
        }
    }
    let mut layouter = |ui: &Ui, typed: &dyn TextBuffer, _: f32| {
        ui.painter().layout_job(highlight(typed.as_str(), &theme, size, error_span, statement_span))
    };
    let mut typed = source.to_owned();
    glsl_indentation::handle_keys(ui, id, &mut typed);
    let line_background = ui.painter().add(Shape::Noop);
    let left = ui.cursor().left();
    let field = TextEdit::multiline(&mut typed).id(id).code_editor().frame(Frame::NONE).layouter(&mut layouter);
    let field = field.desired_width(room.x - MARGIN - 14.0).min_size(vec2(0.0, room.y - 16.0));
    let output = ui.horizontal_top(|ui| {
        ui.add_space(MARGIN);
        field.show(ui)
    });
    let output = output.inner;
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(cx.title.clone()));
    if typed != source {
        cx.edit(vec![Edit::set(editor.part.key(), typed)]);
    }

    let row_of = |span: &Range<usize>| source[..span.start].matches('\n').count();
    let current = statement_span.map(row_of);
    let error_row = error_span.map(row_of);
    let has_stepped = current_line_changed(ui, (1, current.unwrap_or(usize::MAX)));
    for ((number, row), line) in output.galley.rows.iter().enumerate().zip(editor.lines) {
        let rows = row.rect().translate(output.galley_pos.to_vec2()).y_range();
        let margin = Rect::from_x_y_ranges(left..=left + MARGIN - 4.0, rows);
        if current == Some(number) {
            ui.painter().set(
                line_background,
                Shape::rect_filled(margin.with_max_x(ui.clip_rect().right()), 4.0, theme.tint(theme.accent)),
            );
            if has_stepped {
                ui.scroll_to_rect(margin.expand2(vec2(0.0, 2.0 * rows.span())), None);
            }
        }
        if ui.is_rect_visible(margin) {
            let ink = if error_row == Some(number) { theme.tone(Tone::Bad) } else { theme.muted };
            let font = FontId::monospace(theme.min_size.max(size - 2.0));
            ui.painter().text(pos2(margin.right() - 4.0, rows.center()), Align2::RIGHT_CENTER, number + 1, font, ink);
            let name = cx.localize(&text!("coding-breakpoint", line = number + 1));
            breakpoint_toggle(
                ui,
                cx,
                margin,
                margin.left_center() + vec2(9.0, 0.0),
                line.name(),
                &name,
                current == Some(number),
            );
        }
    }
}

/// Shows the error, if there is one, with a button that goes to it. Otherwise it offers to step through the picked
/// pixel.
fn footer(ui: &mut Ui, cx: &mut Cx, editor: &Editor) {
    let shader = &editor.code;
    let picked = cx.state.document.setup().view.pixel;
    let is_at_end = cx.state.snapshot.step.as_ref().is_none_or(|step| step.at_end);
    let (message, is_error, button) = match (&shader.error, &editor.runtime_error, picked) {
        (Some(error), ..) => (error.message(&shader.source), true, None),
        (_, Some(error), _) => {
            let go_to_error =
                PlaybackAction::Move(CursorMove::To(Anchor { line: Some("fault".to_owned()), ..Anchor::default() }));
            (error.clone(), true, (editor.part == CodePart::Light).then_some((id!("coding-go"), go_to_error)))
        }
        (_, _, Some(pixel)) if is_at_end => {
            let action = if editor.part == CodePart::Light {
                PlaybackAction::StepInto
            } else {
                PlaybackAction::Move(CursorMove::ToPixel(pixel))
            };
            (text!("coding-picked", pixel = pixel), false, Some((id!("coding-step-pixel"), action)))
        }
        _ => (text!(if is_at_end { id!("coding-hint") } else { id!("coding-stepping") }), false, None),
    };
    // On a phone an exercise's own Check button, and its result, are on another tab.
    if cx.state.screen.is_phone()
        && cx
            .state
            .code_exercise()
            .is_some_and(|exercise| exercise.answers().score.is_none() && !exercise.work().is_withheld())
        && !is_error
        && widgets::primary_button(ui, cx, id!("question-check")).clicked()
    {
        cx.act(ExerciseAction::Check);
        cx.act(WindowAction::SelectPhoneTab(None));
    }
    if let Some((key, action)) = button
        && widgets::primary_button(ui, cx, key).clicked()
    {
        ui.memory_mut(|memory| memory.stop_text_input());
        cx.act(action);
    }
    let color = if is_error { cx.theme.tone(Tone::Bad) } else { cx.theme.muted };
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        let label =
            egui::Label::new(RichText::new(cx.localize(&message)).size(cx.theme.small_size + 0.5).color(color)).wrap();
        ScrollArea::vertical().id_salt("message").min_scrolled_height(0.0).show(ui, |ui| ui.add(label));
    });
}
