//! Composes what the speaker's window shows: the stop's notes, and what the next click will do.

use super::{beats::next_beat, state::SpeakerNotes};
use crate::{
    app::{services::Services, state::State},
    base::{Text, text},
    engine::setup::controls,
    teaching::lesson::Beat,
};

/// Sends the notes to the speaker's window, if it is open and they have changed.
pub fn update_speaker_notes(state: &mut State, services: &mut Services) {
    let Some(shown) = &state.presenter.speaker_notes else { return };
    let notes = compose_speaker_notes(state);
    if *shown != notes {
        services.host.show_speaker_notes(&notes);
        state.presenter.speaker_notes = Some(notes);
    }
}

pub fn compose_speaker_notes(state: &State) -> SpeakerNotes {
    let language = state.preferences.language;
    let Some((lesson, stop)) = state.document.lesson() else { return SpeakerNotes::default() };
    let mut notes = lesson.stops()[*stop].notes.clone();
    // Where a stop has no notes, the speaker gets its text and its answer.
    if notes.trim().is_empty() {
        let mut paragraphs: Vec<String> = state.per_document.lesson.text().shown_paragraphs().cloned().collect();
        paragraphs.extend(state.posed_question().map(|posed| posed.answer.clone()));
        notes = paragraphs.join("\n\n");
    }
    let next_click = match next_beat(state) {
        Some((_, beat)) => describe_beat(&beat),
        None => text!("beat.turn"),
    };
    let next_stop = match state.document.next_stop() {
        Some((lesson, stop)) => text!("notes.next-stop", title = lesson.stop_prose(stop, language).title.clone()),
        None => text!("notes.last"),
    };
    SpeakerNotes {
        position: text!("stop-of", stop = lesson.position(*stop) + 1, stops = lesson.stops().len()).localize(language),
        title: lesson.stop_prose(*stop, language).title.clone(),
        notes,
        next_click: text!("notes.next-click", what = next_click).localize(language),
        next_stop: next_stop.localize(language),
    }
}

/// Says in a few words what a beat does.
pub fn describe_beat(beat: &Beat) -> Text {
    match beat {
        Beat::Reveal => text!("key-reveal"),
        Beat::Sweep(key) => text!("beat.sweep", name = controls::label(key)),
        Beat::Set(values) => values
            .iter()
            .map(|(key, value)| text!("beat.set", name = controls::label(key), value = value.to_string()))
            .reduce(|first, second| text!("compare-both", first = first, second = second))
            .unwrap_or_default(),
        &Beat::Pick(pixel) => text!("beat.pick", pixel = pixel),
        Beat::Tab(id) => text!("beat.tab", name = Text::named("panel", id)),
        &Beat::Steps(count) => text!("beat.steps", count = count),
        Beat::Begin => text!("beat.begin"),
    }
}
