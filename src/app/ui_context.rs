//! [`Cx`], the context through which the UI code reads the state and asks for actions.

use super::{
    action::Action,
    document::action::DocumentAction,
    lesson::action::LessonAction,
    preferences::Preferences,
    rich_text::{Pressed, Typesetter},
    sharing::state::SelectableText,
    state::{State, Zoom},
    widgets::{symbol_hover, theme::Theme},
    window::action::WindowAction,
};
use crate::{
    base::{Language, MessageId, Reader, Text},
    exhibit::{Edit, Identity, Subject},
    scene::Scene,
    teaching::lesson::{Symbol, SymbolKey, linked_stop},
};
use glam::DVec2;
use std::sync::Arc;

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
    /// The id of the panel being drawn, if one is.
    pub panel: Option<String>,
    /// The scene of the panel being drawn.
    pub scene: Identity<Scene>,
    /// What the pointer was on in the last frame.
    hovered: &'a Hovered,
    /// What the pointer has been found to be on in this frame.
    pub now_hovered: Hovered,
    /// Where a canvas has been clicked in this frame, in its own units.
    pub clicked: Option<DVec2>,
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
            panel: None,
            hovered,
            scene: Identity::default(),
            now_hovered: Hovered::default(),
            clicked: None,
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

    /// Finds what a symbol means in whatever is being drawn.
    pub fn find_symbol(&self, key: &SymbolKey) -> Option<Symbol> {
        self.state.find_symbol(key, self.panel.as_deref())
    }

    /// Whether the symbol that is being pointed at lights whatever has this label.
    pub fn is_lit(&self, ui: &egui::Ui, label: &Text) -> bool {
        symbol_hover::pointed(ui.ctx()).is_some_and(|symbol| symbol.lights(label, self.language))
    }

    /// Lends a typesetter that knows the open lesson's images and the symbols of whatever is being drawn.
    pub fn typeset<T>(&self, show: impl FnOnce(&Typesetter) -> T) -> T {
        let lesson = self.state.document.lesson().map(|(lesson, _)| &**lesson);
        show(&Typesetter { theme: &self.theme, lesson, find_symbol: &|key| self.find_symbol(key) })
    }

    /// Shows Markdown from the open lesson, which may have the buttons of commands and links to other stops.
    pub fn lesson_text(&mut self, ui: &mut egui::Ui, markdown: &str, size: f32) {
        match self.typeset(|typesetter| typesetter.show(ui, markdown, size)) {
            Some(Pressed::Command(command)) => self.act(Action::Command(command)),
            Some(Pressed::StopLink(link)) => {
                if let Some((lesson, stop)) = linked_stop(&link) {
                    self.act(LessonAction::FollowLink(Arc::clone(lesson), stop));
                }
            }
            None => {}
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
