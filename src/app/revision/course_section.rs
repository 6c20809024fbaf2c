//! The part of the revision page that gives the standing of every lesson, by chapter, and the rule behind it.

use super::{
    action::RevisionAction,
    rows::{self, MARK_WIDTH, PADDING, Row},
};
use crate::{
    app::{
        lesson::action::LessonAction,
        ui_context::Cx,
        widgets::{self, Icon, theme::LABEL_SIZE},
    },
    base::text,
    teaching::{
        exercise::Difficulty,
        progress::HELP_MINUTES,
        revision::{LessonReview, MASTERY_PERCENT, Revision, Standing, Try},
    },
};
use egui::{Align2, FontId, Role, Sense, Ui, WidgetInfo, vec2};
use std::{collections::BTreeSet, sync::Arc};

pub fn show(ui: &mut Ui, cx: &mut Cx, revision: &Revision, unfolded: &mut BTreeSet<u32>) {
    rows::heading(ui, cx, &text!("revision.course"));
    legend(ui, cx, revision);
    ui.add_space(4.0);
    for lessons in revision.chapters() {
        let chapter = lessons[0].lesson.chapter();
        if chapter_row(ui, cx, lessons, unfolded) && !unfolded.remove(&chapter) {
            unfolded.insert(chapter);
        }
        if unfolded.contains(&chapter) {
            ui.indent(chapter, |ui| {
                for review in lessons {
                    lesson_row(ui, cx, review);
                }
            });
        }
    }
    ui.add_space(6.0);
    widgets::hint(ui, cx, cx.localize(&text!("revision.rule", percent = MASTERY_PERCENT, minutes = HELP_MINUTES)));
}

/// Names each mark, with the number of lessons that have it.
fn legend(ui: &mut Ui, cx: &Cx, revision: &Revision) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        for standing in [Standing::Mastered, Standing::Weak, Standing::Begun, Standing::NotTried] {
            let count = revision.lessons.iter().filter(|lesson| lesson.standing() == standing).count();
            let label = format!("{} {count}", cx.localize(&rows::standing_name(standing)));
            let words = ui.painter().layout_no_wrap(label, FontId::proportional(cx.theme.small_size), cx.theme.ink);
            let (rect, response) = ui.allocate_exact_size(words.size() + vec2(15.0, 0.0), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words.text()));
            rows::paint_standing(ui, cx, rect.left_center() + vec2(6.0, 0.0), standing);
            ui.painter().galley(rect.min + vec2(15.0, 0.0), words, cx.theme.ink);
        }
    });
}

/// Shows a chapter's name and a mark for each of its lessons. Returns whether it was clicked.
fn chapter_row(ui: &mut Ui, cx: &Cx, lessons: &[LessonReview], unfolded: &BTreeSet<u32>) -> bool {
    let chapter = lessons[0].lesson.chapter();
    let name = format!("{chapter}  {}", cx.named_message("chapter", chapter));
    let response = rows::clickable_row(ui, cx, 0.0, &name);
    let start = response.rect.left_center() + vec2(PADDING, 0.0);
    let font = FontId::proportional(LABEL_SIZE);
    let title = ui.painter().text(start, Align2::LEFT_CENTER, name, font, cx.theme.ink);
    let arrow = response.rect.right_center() - vec2(PADDING + 5.0, 0.0);
    let icon = if unfolded.contains(&chapter) { Icon::Up } else { Icon::Down };
    icon.paint(ui.painter(), arrow, cx.theme.muted);

    // The marks of all chapters start at one line, and close up on a narrow screen.
    let left = (start.x + 160.0).max(title.right() + MARK_WIDTH);
    let pitch = ((arrow.x - 6.0 - left) / lessons.len() as f32).min(MARK_WIDTH + 2.0);
    for (index, review) in lessons.iter().enumerate() {
        rows::paint_standing(ui, cx, egui::pos2(left + pitch * index as f32, start.y), review.standing());
    }
    response.clicked()
}

/// A lesson that is under way opens at what it still lacks, and any other at its start.
fn lesson_row(ui: &mut Ui, cx: &mut Cx, review: &LessonReview) {
    let standing = review.standing();
    let mastered = text!("revision.mastered-of", mastered = review.count(Standing::Mastered), of = review.items.len());
    let title = review.lesson.prose(cx.language).title.clone();
    let row = Row { standing: Some(standing), title, status: cx.localize(&mastered), ..Row::default() };
    if !row.show(ui, cx).clicked() {
        return;
    }
    match review.first(Standing::Weak).or(review.first(Standing::NotTried)) {
        Some(lacking) if standing != Standing::NotTried => {
            let level = lacking.latest.as_ref().map_or(Difficulty::Easy, Try::level);
            cx.act(RevisionAction::Practise(lacking.item.clone(), level));
        }
        _ => cx.act(LessonAction::OpenStop(Arc::clone(&review.lesson), review.lesson.first_stop())),
    }
}
