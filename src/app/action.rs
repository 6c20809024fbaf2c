//! [`Action`], which wraps the actions of all the features.

use super::{
    code_editor::action::CodeEditorAction, course_editor::action::CourseEditorAction,
    course_index::action::CourseIndexAction, diagnosis::action::DiagnosisAction, document::action::DocumentAction,
    exercise::action::ExerciseAction, explore::action::ExploreAction, files::action::FileAction,
    gradebook::action::GradebookAction, lesson::action::LessonAction, mystery::action::MysteryAction,
    playback::action::PlaybackAction, presenter::action::PresenterAction, revision::action::RevisionAction,
    scene_editor::action::SceneEditorAction, sharing::action::SharingAction, storage::action::StorageAction,
    window::action::WindowAction, your_work::action::YourWorkAction,
};
use crate::{base::Problem, teaching::lesson::LessonCommand};

/// A request to change the state. It comes from the user, from the host, or from a background task that has finished.
#[derive(Clone)]
pub enum Action {
    CodeEditor(CodeEditorAction),
    CourseEditor(CourseEditorAction),
    CourseIndex(CourseIndexAction),
    Diagnosis(DiagnosisAction),
    Document(DocumentAction),
    Exercise(ExerciseAction),
    Explore(ExploreAction),
    File(FileAction),
    Gradebook(GradebookAction),
    Lesson(LessonAction),
    Mystery(MysteryAction),
    Playback(PlaybackAction),
    Presenter(PresenterAction),
    Revision(RevisionAction),
    SceneEditor(SceneEditorAction),
    Sharing(SharingAction),
    Storage(StorageAction),
    Window(WindowAction),
    YourWork(YourWorkAction),
    /// Does what a command's key does. A lesson's text has buttons for these on a touch screen.
    Command(LessonCommand),
    ShowProblem(Problem),
    /// The result of a background task that has nothing to report.
    Nothing,
}

/// Implements `From` for each feature's action, so that `cx.act(LessonAction::NextStop)` needs no wrapper.
macro_rules! impl_from {
    ($($variant:ident($action:ty)),* $(,)?) => {
        $(impl From<$action> for Action {
            fn from(action: $action) -> Self {
                Self::$variant(action)
            }
        })*
    };
}

impl_from! {
    CodeEditor(CodeEditorAction),
    CourseEditor(CourseEditorAction),
    CourseIndex(CourseIndexAction),
    Diagnosis(DiagnosisAction),
    Document(DocumentAction),
    Exercise(ExerciseAction),
    Explore(ExploreAction),
    File(FileAction),
    Gradebook(GradebookAction),
    Lesson(LessonAction),
    Mystery(MysteryAction),
    Playback(PlaybackAction),
    Presenter(PresenterAction),
    Revision(RevisionAction),
    SceneEditor(SceneEditorAction),
    Sharing(SharingAction),
    Storage(StorageAction),
    Window(WindowAction),
    YourWork(YourWorkAction),
}
