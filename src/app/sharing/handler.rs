//! Carries out the sharing actions, and encodes whatever is shared.

use super::{
    action::SharingAction,
    state::{CopyStatus, ShareDialog, ShareSubject},
};
use crate::{
    app::{dialog::Dialog, document::state::Document, services::Services, state::State},
    base::{MessageId, Problem, id, text},
    engine::setup::{Setup, share_string},
    teaching::lesson::PackNotes,
};

/// The longest share string whose QR code can still be scanned from the back of a hall.
const MAX_SCANNABLE_LENGTH: usize = 1200;

pub fn handle_sharing_action(state: &mut State, services: &mut Services, action: SharingAction) {
    match (action, &mut state.per_document.dialog) {
        (SharingAction::Share(subject), open) => {
            // These two are shared from dialogs of their own, which the user expects to come back to.
            let returns_to_dialog = matches!(subject, ShareSubject::Course | ShareSubject::Assignment(_));
            let parent = open.take().filter(|_| returns_to_dialog).map(Box::new);
            let (code, about) = encode(&subject, &state.document);
            state.open_dialog(Dialog::Share(Box::new(ShareDialog { subject, code, about, last_copy: None }), parent));
        }
        (SharingAction::Copy(text), Some(Dialog::Share(dialog, _))) => {
            let status = services.host.copy_text(&text);
            dialog.last_copy = Some((text, status));
        }
        (SharingAction::CopyFinished(outcome), Some(Dialog::Share(dialog, _))) => {
            if let Some((_, status @ CopyStatus::Pending)) = &mut dialog.last_copy {
                *status = outcome;
            }
        }
        // The dialog has been closed in the meantime.
        (SharingAction::Copy(_) | SharingAction::CopyFinished(_), _) => {}
    }
}

/// Returns the code, and the sentence that tells what it holds.
fn encode(subject: &ShareSubject, document: &Document) -> (Result<String, Problem>, MessageId) {
    match subject {
        ShareSubject::Document => (encode_document(document), id!("share.about")),
        ShareSubject::DocumentForAudience => encode_for_audience(document),
        ShareSubject::Course => (encode_course(document), id!("share.about-course")),
        ShareSubject::Assignment(assignment) => (assignment.share_string(), id!("share.about-assignment")),
        ShareSubject::Exercise(practice) => (practice.address(), id!("share.about-exercise")),
        ShareSubject::HandIn(work) => (work.hand_in_text(), id!("share.about-hand-in")),
    }
}

fn encode_document(document: &Document) -> Result<String, Problem> {
    let setup = document.setup_with_cursor();
    match document.lesson() {
        Some((lesson, stop)) => lesson.share_stop(*stop, &setup),
        None => share_string::encode(&setup),
    }
}

fn encode_course(document: &Document) -> Result<String, Problem> {
    let (lesson, _) = document.lesson().ok_or_else(|| Problem::new(text!("problem-not-a-lesson")))?;
    lesson.pack(0..lesson.stops().len(), PackNotes::Omit)?.to_share_string()
}

/// If a stop with its text is too long to scan and its scene alone is not, the audience gets the scene.
fn encode_for_audience(document: &Document) -> (Result<String, Problem>, MessageId) {
    let setup = document.setup_with_cursor();
    let Some(&(ref lesson, stop)) = document.lesson() else { return (share_string::encode(&setup), id!("qr.about")) };
    if let Some(exercise) = &lesson.stops()[stop].exercise {
        return (Ok(format!("exercise:{exercise}")), id!("qr.about-exercise"));
    }
    let is_scannable = |code: &Result<String, Problem>| code.as_ref().is_ok_and(|it| it.len() <= MAX_SCANNABLE_LENGTH);
    let whole_stop = lesson.share_stop_briefly(stop, &setup);
    let scene = share_string::encode(&Setup { lesson: None, ..setup });
    if !is_scannable(&whole_stop) && is_scannable(&scene) && !document.is_page() {
        (scene, id!("qr.about-scene"))
    } else {
        (whole_stop, id!("qr.about"))
    }
}
