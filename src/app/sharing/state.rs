//! The state of the dialog that shares something, and what that dialog asks of the host.

use crate::{
    base::{MessageId, Problem, id},
    teaching::assignment::{Assignment, StudentWork},
};
use egui::{Color32, Rect};

/// What is being shared.
#[derive(Clone)]
pub enum ShareSubject {
    /// The open scene or stop, as it is on the screen.
    Document,
    /// The same, as a link that is short enough for an audience to scan.
    DocumentForAudience,
    /// The whole of the open course.
    Course,
    Assignment(Assignment),
    /// One problem of free practice, without the answers.
    Exercise(Assignment),
    HandIn(StudentWork),
}

#[derive(Clone)]
pub struct ShareDialog {
    pub(super) subject: ShareSubject,
    /// The part of a link that follows `#`, or the text of a hand-in, or the reason why there is none.
    pub(super) code: Result<String, Problem>,
    /// The sentence that tells what the code holds.
    pub(super) about: MessageId,
    /// The text that the user last asked to copy, and what came of that.
    pub(super) last_copy: Option<(String, CopyStatus)>,
}

impl ShareDialog {
    pub fn title(&self) -> MessageId {
        match self.subject {
            ShareSubject::DocumentForAudience => id!("qr"),
            ShareSubject::Exercise(_) => id!("practice.share"),
            ShareSubject::HandIn(_) => id!("assignment.hand-in"),
            ShareSubject::Document | ShareSubject::Course | ShareSubject::Assignment(_) => id!("share"),
        }
    }

    pub fn is_for_audience(&self) -> bool {
        matches!(self.subject, ShareSubject::DocumentForAudience)
    }

    #[cfg(test)]
    pub fn code(&self) -> &Result<String, Problem> {
        &self.code
    }
}

/// What has come of putting some text on the clipboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyStatus {
    /// The host does not know yet, and will send `SharingAction::CopyFinished`.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code, reason = "only a browser has to wait"))]
    Pending,
    Copied,
    Failed,
}

/// Text on the screen that the user may want to select. A phone offers to copy only the text of a real element of the
/// page, so a browser lays such an element over it.
#[derive(Clone, Debug, PartialEq)]
pub struct SelectableText {
    pub text: String,
    /// Where the text is, in points.
    pub rect: Rect,
    pub font_size: f32,
    pub ink: Color32,
    pub fill: Color32,
}
