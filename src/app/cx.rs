//! The context in which panes read the state and ask for changes.

use super::{action::Action, preferences::Preferences, state::State, theme::Theme};
use crate::{
    base::{Language, MessageId, Text},
    exhibit::{Edit, Identity, Subject},
    scene::Scene,
};

/// What the pointer is on. It can be read only by a panel of the same scene, in which it is sure to exist.
#[derive(Clone, Default, PartialEq)]
pub struct Pointed {
    scene: Identity<Scene>,
    subjects: Vec<Subject>,
}

impl Pointed {
    /// What is pointed at in `scene`.
    pub fn within(&self, scene: &Identity<Scene>) -> &[Subject] {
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
    pointed: &'a Pointed,
    pub pointing: Pointed,
    /// Where a canvas has been clicked in this frame, in its own units.
    pub clicked: Option<glam::DVec2>,
    /// The zoom of the panel being drawn, if it has any.
    pub zoom: Option<super::state::Zoom>,
    /// Whether the dialog for a path is open, which shows problems itself.
    pub is_asking_path: bool,
    pub actions: Vec<Action>,
}

impl<'a> Cx<'a> {
    pub fn new(state: &'a State, theme: Theme, pointed: &'a Pointed) -> Self {
        let language = state.preferences.language;
        Self {
            state,
            theme,
            language,
            title: String::new(),
            pointed,
            scene: Identity::default(),
            pointing: Pointed::default(),
            clicked: None,
            is_asking_path: false,
            zoom: None,
            actions: Vec::new(),
        }
    }

    /// What is pointed at in the scene of the panel being drawn.
    pub fn pointed(&self) -> &'a [Subject] {
        self.pointed.within(&self.scene)
    }

    /// Says that the pointer is on these, in the panel being drawn.
    pub fn point_at(&mut self, subjects: impl IntoIterator<Item = Subject>) {
        self.pointing = Pointed { scene: self.scene.clone(), subjects: subjects.into_iter().collect() };
    }

    pub fn say(&self, words: &Text) -> String {
        words.say(self.language)
    }

    pub fn word(&self, id: MessageId) -> String {
        self.say(&id.into())
    }

    /// The message `FAMILY-NAME`.
    pub fn named(&self, family: &str, name: impl std::fmt::Display) -> String {
        self.say(&Text::named(family, name))
    }

    /// Shows some of the open lesson's words.
    pub fn prose(&self, ui: &mut egui::Ui, markdown: &str, size: f32) {
        let lesson = self.state.document.lesson.as_ref().map(|(lesson, _)| &**lesson);
        super::prose::show_in(ui, &self.theme, markdown, size, lesson);
    }

    pub fn act(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub fn edit(&mut self, edits: Vec<Edit>) {
        self.actions.extend((!edits.is_empty()).then_some(Action::Edit(edits)));
    }

    /// Asks for the preferences with one thing changed.
    pub fn prefer(&mut self, change: impl FnOnce(&mut Preferences)) {
        let mut preferences = self.state.preferences.clone();
        change(&mut preferences);
        self.act(Action::Prefer(preferences));
    }
}
