//! Merges two versions of a course that have been edited apart: in two windows, or in the app and a text editor.

use super::{
    Draft, DraftSection,
    choices::{Choice, RIGHT},
    list_merge::{Origins, align, merge_lists, pick_changed},
    text_merge::{merge_phrase, merge_text, similarity},
};
use crate::{
    base::Language,
    teaching::lesson::{CourseTexts, Lesson},
};
use std::{collections::BTreeSet, path::Path};
use toml::{Table, Value};

/// Merges the files of a course. Returns `None` if a version, or the result, is not a valid lesson.
#[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code, reason = "only tabs write at once"))]
pub fn merge_course_texts(base: &CourseTexts, ours: &CourseTexts, theirs: &CourseTexts) -> Option<CourseTexts> {
    let [base, ours, theirs] = [base, ours, theirs].map(|texts| Draft::from_texts(Path::new("course"), texts).ok());
    let merged = Draft::merged([&base?, &ours?, &theirs?]);
    merged.to_lesson().ok().map(|_| merged.texts())
}

impl Draft {
    /// Applies to `theirs` the changes that lead from `base` to `ours`. A stop whose two versions cannot be made one
    /// is kept in both.
    pub fn merged(versions: [&Self; 3]) -> Self {
        let [base, ours, theirs] = versions;
        if ours == base {
            return theirs.clone();
        }
        if theirs == base {
            return ours.clone();
        }
        let head = merge_heads(versions);
        let mut merged = Self { folder: ours.folder.clone(), head, stops: Vec::new() };
        let merge_stop = |stops: [&DraftSection; 3]| {
            let one = merge_stops(&merged, stops).filter(|stop| merged.lesson_of(stop).is_ok());
            one.map_or_else(|| vec![stops[2].clone(), stops[1].clone()], |stop| vec![stop])
        };
        merged.stops = merge_lists(versions.map(|draft| &draft.stops[..]), stop_similarity, merge_stop);
        // Each side may have removed the stop that the other kept.
        if merged.stops.is_empty() {
            merged.stops.clone_from(&theirs.stops);
        }
        merged.fill_languages();
        merged
    }

    /// Returns, for each stop, the index that it has in an `earlier` version of the course.
    pub fn origins_in(&self, earlier: &Self) -> Origins {
        align(&earlier.stops, &self.stops, stop_similarity)
    }
}

impl Lesson {
    /// Finds a stop of an `earlier` version of this lesson. If it is gone, its place is taken by its neighbour.
    pub fn follow_stop(&self, earlier: &Self, stop: usize) -> usize {
        let drafts = Draft::from_lesson(self).ok().zip(Draft::from_lesson(earlier).ok());
        let origins = drafts.map(|(now, earlier)| now.origins_in(&earlier)).unwrap_or_default();
        origins.iter().position(|&origin| origin == Some(stop)).unwrap_or(stop.min(self.stops().len() - 1))
    }
}

fn stop_similarity(a: &DraftSection, b: &DraftSection) -> f64 {
    let prose = a.prose.iter().filter_map(|(language, text)| Some((text.as_str(), b.prose.get(language)?.as_str())));
    similarity(prose.chain([(a.plan.as_str(), b.plan.as_str())]))
}

fn all_languages(sections: [&DraftSection; 3]) -> BTreeSet<Language> {
    sections.into_iter().flat_map(DraftSection::languages).collect()
}

/// Merges the prose language by language. `merge` sets it in a language in which both sides have changed it.
fn merge_prose(merged: &mut DraftSection, sections: [&DraftSection; 3], merge: impl Fn(&mut DraftSection, Language)) {
    for language in all_languages(sections) {
        match pick_changed(sections.map(|section| section.prose.get(&language))) {
            Some(Some(prose)) => drop(merged.prose.insert(language, prose.clone())),
            Some(None) => drop(merged.prose.remove(&language)),
            None => merge(merged, language),
        }
    }
}

/// Where both sides have set one of the lesson's own keys, such as its language, ours is the later and wins.
fn merge_heads(drafts: [&Draft; 3]) -> DraftSection {
    let heads = drafts.map(|draft| &draft.head);
    let (mut merged, conflicts) = merge_plans(heads);
    for (key, ours) in conflicts {
        merged.set(&key, ours.as_ref());
    }
    merge_prose(&mut merged, heads, |merged, language| {
        let title = merge_phrase(drafts.map(|draft| draft.title(language)));
        let retitled = drafts.map(|draft| {
            let mut alone = Draft { folder: draft.folder.clone(), head: draft.head.clone(), stops: Vec::new() };
            alone.set_title(language, &title);
            alone.head.prose.remove(&language).unwrap_or_default()
        });
        merged.prose.insert(language, merge_text(retitled.each_ref().map(String::as_str)));
    });
    merged
}

/// A key that both sides have changed, with our value for it.
type Conflict = (String, Option<Value>);

/// Returns their section with the keys that only we have changed.
fn merge_plans(sections: [&DraftSection; 3]) -> (DraftSection, Vec<Conflict>) {
    let mut merged = sections[2].clone();
    let mut conflicts = Vec::new();
    match pick_changed(sections.map(|section| &section.plan)) {
        Some(plan) => merged.plan.clone_from(plan),
        None => merge_keys(&mut merged, sections.map(DraftSection::keys).each_ref(), "", &mut conflicts),
    }
    (merged, conflicts)
}

fn merge_keys(merged: &mut DraftSection, tables: [&Table; 3], prefix: &str, conflicts: &mut Vec<Conflict>) {
    for name in BTreeSet::from_iter(tables.into_iter().flat_map(Table::keys)) {
        let key = format!("{prefix}{name}");
        let values = tables.map(|table| table.get(name));
        let [_, ours, theirs] = values;
        match pick_changed(values) {
            Some(value) if value == theirs => {}
            Some(value) => merged.set(&key, value),
            None if key == "notes" => {
                let notes = merge_text(values.map(|value| value.and_then(Value::as_str).unwrap_or_default()));
                merged.set(&key, Some(&notes.into()));
            }
            None if (key == "question" || key == "let") && ours.is_some() && theirs.is_some() => {
                let inner = values.map(|value| value.and_then(Value::as_table).cloned().unwrap_or_default());
                merge_keys(merged, inner.each_ref(), &format!("{key}."), conflicts);
            }
            None => conflicts.push((key, ours.cloned())),
        }
    }
}

/// Returns `None` if the sides have given one key different values, such as two scenes or two right choices.
fn merge_stops(draft: &Draft, sections: [&DraftSection; 3]) -> Option<DraftSection> {
    // Editing a borrowed stop makes a copy of it, so the changes are those from such a copy.
    let is_any_copied = sections.iter().any(|section| section.has_prose());
    let mut sections = sections.map(DraftSection::clone);
    for section in sections.iter_mut().filter(|section| is_any_copied && section.has_key("from")) {
        let lesson = draft.lesson_of(section).ok()?;
        *section = draft.copy_stop(&lesson, 0, &lesson.setup(0).ok()?).ok()?;
    }

    // The choices are merged apart from the text, so that each keeps its condition.
    let choices = sections.each_ref().map(DraftSection::choices);
    for (section, own) in sections.iter_mut().zip(&choices) {
        if !own.is_empty() {
            section.set_choices(&[]);
        }
    }
    let sections = sections.each_ref();
    let (mut merged, conflicts) = merge_plans(sections);
    merge_prose(&mut merged, sections, |merged, language| {
        let title = merge_phrase(sections.map(|section| section.prose(language).0));
        merged.set_prose(language, &title, &merge_text(sections.map(|section| section.markdown(language))));
    });
    let merged_choices = merge_lists(choices.each_ref().map(Vec::as_slice), choice_similarity, merge_choices);
    if !merged_choices.is_empty() {
        merged.set_choices(&merged_choices);
    }

    let right_count = |choices: &[Choice]| choices.iter().filter(|choice| choice.condition == RIGHT).count();
    let has_two_keys = choices.iter().all(|side| right_count(side) < right_count(&merged_choices));
    (conflicts.is_empty() && !has_two_keys).then_some(merged)
}

fn choice_similarity(a: &Choice, b: &Choice) -> f64 {
    similarity(a.words.iter().map(|(&language, words)| (words.as_str(), b.words(language))))
}

fn merge_choices(choices: [&Choice; 3]) -> Vec<Choice> {
    let [_, ours, theirs] = choices;
    let Some(condition) = pick_changed(choices.map(|choice| &choice.condition)) else {
        return vec![theirs.clone(), ours.clone()];
    };
    let mut merged = Choice::new(condition);
    for &language in ours.words.keys().chain(theirs.words.keys()) {
        merged.words.insert(language, merge_phrase(choices.map(|choice| choice.words(language))));
    }
    vec![merged]
}
