//! The actions of a lecturer who edits a course.

use crate::teaching::lesson::{Lesson, PackNotes, editor_draft::DraftSection};
use std::{path::PathBuf, sync::Arc};
use toml::Value;

/// Most of these need a course that can be written to. In any other document they first offer to make one.
#[derive(Clone, Debug)]
pub enum CourseEditorAction {
    ShowEditor,
    HideEditor,
    ShowOutline,
    Undo,
    Redo,
    Edit(CourseEdit),
    /// Inserts Markdown into the open stop's text, at the caret.
    InsertText(String),
    InsertImage(PathBuf),
    /// Adds the document as the last stop of the open course, or else of the course that was last edited.
    AddDocumentAsStop,
    /// Saves the open course as one file for students, without the speaker's notes.
    HandOut,
    HandOutWithNotes,
    HandOutAsLink,
    /// Asks about scenes that have not been kept, because the open course is about to be presented.
    AskBeforePresenting,
    /// Answers that question, and then hands the course out if that is what it was asked for.
    KeepScenesAndGoOn {
        stops: Vec<usize>,
        hand_out: Option<HandOutForm>,
    },
    /// Makes the damaged course in this folder one that opens.
    Repair(PathBuf),
    /// Saves the course in this folder as one file, with any edits that could not be written, even if it is damaged.
    SaveAsItIs(PathBuf),
    /// Gives up the edits that could not be written to the course in this folder.
    DiscardUnsavedEdits(PathBuf),
}

#[derive(Clone, Copy, Debug)]
pub enum HandOutForm {
    File(PackNotes),
    Link,
}

/// A change to the course, which is one step to undo. Unless it names a stop, it is about the open one.
#[derive(Clone, Debug)]
pub enum CourseEdit {
    SetText {
        title: String,
        markdown: String,
    },
    /// Sets or removes a dotted key of the stop.
    SetStopKey(&'static str, Option<Value>),
    AddQuestion,
    RemoveQuestion,
    /// Makes the stop open with the scene, step and panels that are now on the screen.
    KeepScene,
    /// Makes each of these stops open with the scene that it was changed to.
    KeepChangedScenes(Vec<usize>),
    /// Sets or removes a dotted key of the whole lesson.
    SetLessonKey(&'static str, Option<Value>),
    SetLessonTitle(String),
    AppendStop(DraftSection),
    /// Inserts a page after the stop. It shows the given image, or is empty.
    InsertPage(Option<PathBuf>),
    DuplicateStop(usize),
    RemoveStop(usize),
    MoveStop {
        from: usize,
        to: usize,
    },
}

/// What a new course begins with.
#[derive(Clone, Debug)]
pub enum CourseTemplate {
    TitlePage,
    /// A copy of a course, which opens at the given stop.
    Copy(Arc<Lesson>, usize),
}

impl PartialEq for CourseTemplate {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::TitlePage, Self::TitlePage) => true,
            (Self::Copy(lesson, stop), Self::Copy(other, other_stop)) => {
                lesson.address(*stop) == other.address(*other_stop)
            }
            _ => false,
        }
    }
}
