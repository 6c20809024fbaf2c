//! [`Cx`], the context through which the UI code reads the state and asks for actions.

use super::{
    action::Action,
    document::action::DocumentAction,
    preferences::Preferences,
    rich_text,
    sharing::state::SelectableText,
    state::{State, Zoom},
    widgets::theme::Theme,
    window::action::WindowAction,
};
use crate::{
    base::{Language, MessageId, Reader, Text},
    exhibit::{Edit, Identity, Subject},
    scene::Scene,
};
use glam::DVec2;

/// The things that the pointer is on. Only a panel of the same scene can read them, since they may not exist in
/// another.
#[derive(Clone, Default, PartialEq)]
pub struct Hovered {
    scene: Identity<Scene>,
    subjects: Vec<Subject>,
}

impl Hovered {
    /// The hovered subjects, if they belong to `scene`.
    pub fn subjects_in(&self, scene: &Identity<Scene>) -> &[Subject] {
        if self.scene == *scene { &self.subjects } else { &[] }
    }
}

/// What every piece of UI code is given. It lasts for one frame.
pub struct Cx<'a> {
    pub state: &'a State,
    pub theme: Theme,
    pub language: Language,
    /// The name of the panel being drawn, for screen readers.
    pub title: String,
    /// The scene of the panel being drawn.
    pub scene: Identity<Scene>,
    /// What the pointer was on in the last frame.
    hovered: &'a Hovered,
    /// What the pointer has been found to be on in this frame.
    pub now_hovered: Hovered,
    /// Where a canvas has been clicked in this frame, in its own units.
    pub clicked: Option<DVec2>,
    /// The number that a table's row has reported, on being clicked in this frame.
    pub selected_row: Option<usize>,
    /// The zoom of the panel being drawn, if it has any.
    pub zoom: Option<Zoom>,
    /// The text on the screen that the host should let the user select.
    pub selectable_text: Option<SelectableText>,
    /// The actions that have been asked for in this frame.
    pub actions: Vec<Action>,
}

impl<'a> Cx<'a> {
    pub fn new(state: &'a State, theme: Theme, hovered: &'a Hovered) -> Self {
        let language = state.preferences.language;
        Self {
            state,
            theme,
            language,
            title: String::new(),
            hovered,
            scene: Identity::default(),
            now_hovered: Hovered::default(),
            clicked: None,
            selected_row: None,
            zoom: None,
            selectable_text: None,
            actions: Vec::new(),
        }
    }

    /// The hovered subjects that belong to the scene of the panel being drawn, or else those that the line of a working
    /// points at while it is read.
    pub fn hovered(&self) -> &'a [Subject] {
        match (self.hovered.subjects_in(&self.scene), self.state.exercise_on_screen()) {
            ([], Some(exercise)) => exercise.lit_subjects(),
            ([], None) if self.state.snapshot.scene.as_ref().is_some_and(|scene| self.scene == Identity::of(scene)) => {
                self.state.per_document.lesson.lit_subjects(&self.state.snapshot.setup).unwrap_or_default()
            }
            (hovered, _) => hovered,
        }
    }

    /// Reports that the pointer is on these subjects of the panel being drawn.
    pub fn hover(&mut self, subjects: impl IntoIterator<Item = Subject>) {
        self.now_hovered = Hovered { scene: self.scene.clone(), subjects: subjects.into_iter().collect() };
    }

    /// Puts a text into the user's language, in the wording for their device.
    pub fn localize(&self, text: &Text) -> String {
        text.localize(Reader { language: self.language, ..self.state.reader() })
    }

    /// The text of a message that has no arguments.
    pub fn message(&self, id: MessageId) -> String {
        self.localize(&id.into())
    }

    /// The text of the message `FAMILY-NAME`.
    pub fn named_message(&self, family: &str, name: impl std::fmt::Display) -> String {
        self.localize(&Text::named(family, name))
    }

    /// Shows Markdown from the open lesson, which may have images and the buttons of commands.
    pub fn lesson_text(&mut self, ui: &mut egui::Ui, markdown: &str, size: f32) {
        let lesson = self.state.document.lesson().map(|(lesson, _)| &**lesson);
        if let Some(command) = rich_text::show_in_lesson(ui, &self.theme, markdown, size, lesson) {
            self.act(Action::Command(command));
        }
    }

    /// Asks for an action, which is carried out once the frame has been drawn.
    pub fn act(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    pub fn edit(&mut self, edits: Vec<Edit>) {
        if !edits.is_empty() {
            self.act(DocumentAction::Edit(edits));
        }
    }

    /// Asks for a change to the preferences.
    pub fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        let mut preferences = self.state.preferences.clone();
        change(&mut preferences);
        self.act(WindowAction::SetPreferences(Box::new(preferences)));
    }
}
