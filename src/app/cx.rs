//! The context in which panes read the state and ask for changes.

use super::{action::Action, preferences::Preferences, state::State, widgets::theme::Theme};
use crate::{
    base::{Language, MessageId, Text},
    exhibit::{Edit, Identity, Subject},
    scene::Scene,
};

/// What the pointer is on. It can be read only by a panel of the same scene, in which it is sure to exist.
#[derive(Clone, Default, PartialEq)]
pub struct Hovered {
    scene: Identity<Scene>,
    subjects: Vec<Subject>,
}

impl Hovered {
    /// What is pointed at in `scene`.
    pub fn subjects_in(&self, scene: &Identity<Scene>) -> &[Subject] {
        if self.scene == *scene { &self.subjects } else { &[] }
    }
}

/// What every pane is handed.
pub struct Cx<'a> {
    pub state: &'a State,
    pub theme: Theme,
    pub language: Language,
    /// The name of the panel being drawn, for screen readers.
    pub title: String,
    /// The scene of the panel being drawn.
    pub scene: Identity<Scene>,
    /// What the pointer was on in the last frame, and is on in this one.
    hovered: &'a Hovered,
    pub now_hovered: Hovered,
    /// Where a canvas has been clicked in this frame, in its own units.
    pub clicked: Option<glam::DVec2>,
    /// The zoom of the panel being drawn, if it has any.
    pub zoom: Option<super::state::Zoom>,
    /// Whether the dialog for a path is open, which shows problems itself.
    pub is_asking_path: bool,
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
            is_asking_path: false,
            zoom: None,
            actions: Vec::new(),
        }
    }

    /// What is pointed at in the scene of the panel being drawn.
    pub fn hovered(&self) -> &'a [Subject] {
        self.hovered.subjects_in(&self.scene)
    }

    /// Says that the pointer is on these, in the panel being drawn.
    pub fn hover(&mut self, subjects: impl IntoIterator<Item = Subject>) {
        self.now_hovered = Hovered { scene: self.scene.clone(), subjects: subjects.into_iter().collect() };
    }

    pub fn say(&self, words: &Text) -> String {
        words.localize(self.language)
    }

    pub fn word(&self, id: MessageId) -> String {
        self.say(&id.into())
    }

    /// The message `FAMILY-NAME`.
    pub fn named(&self, family: &str, name: impl std::fmt::Display) -> String {
        self.say(&Text::named(family, name))
    }

    /// Shows some of the open lesson's words.
    pub fn lesson_text(&self, ui: &mut egui::Ui, markdown: &str, size: f32) {
        let lesson = self.state.document.lesson.as_ref().map(|(lesson, _)| &**lesson);
        super::rich_text::show_with_images(ui, &self.theme, markdown, size, lesson);
    }

    pub fn act(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub fn edit(&mut self, edits: Vec<Edit>) {
        self.actions.extend((!edits.is_empty()).then_some(Action::Edit(edits)));
    }

    /// Asks for the preferences with one thing changed.
    pub fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        let mut preferences = self.state.preferences.clone();
        change(&mut preferences);
        self.act(Action::SetPreferences(preferences));
    }
}
