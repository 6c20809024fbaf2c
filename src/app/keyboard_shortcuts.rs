//! The keyboard shortcuts. One table both handles the keys and lists them in the help.

use super::{
    action::Action,
    course_editor::action::CourseEditorAction,
    dialog::Dialog,
    document::action::DocumentAction,
    files::{action::FileAction, purpose::FilePurpose},
    lesson::action::LessonAction,
    playback::action::PlaybackAction,
    preferences::{Preferences, SPEEDS},
    presenter::{
        action::{ClickerButton, PresenterAction},
        ink::{InkAction, InkTool},
    },
    scene_editor::{action::SceneEditorAction, state::Selection},
    sharing::{action::SharingAction, state::ShareSubject},
    state::State,
    ui_context::Cx,
    window::action::WindowAction,
};
use crate::{
    base::{Pixel, files::PackedCourse},
    engine::{catalog, session::CursorMove, setup::edits, timeline::Anchor},
    exhibit::Edit,
    step::Level,
    teaching::assignment::EXERCISE_SCHEME,
    teaching::{
        assignment::{Assignment, HandIn},
        lesson::{LessonCommand, decode_shared_setup},
    },
};
use egui::{Event, Key, Modifiers, Ui};

/// One row of the help: some related keys, and the action of each.
pub struct Binding {
    /// The row's text is the message `key-NAME`.
    pub name: &'static str,
    pub modifiers: Modifiers,
    pub keys: &'static [Key],
    scope: Scope,
    /// Returns the action for the key with this index in `keys`, or `None` if it does nothing at present.
    act: fn(&State, usize) -> Option<Action>,
}

/// Says when a binding works, so that a student does not set off a lecturer's key by accident.
#[derive(Clone, Copy)]
enum Scope {
    Always,
    /// Only while the course editor is offered.
    CourseEditing,
    Presenting,
}

impl Binding {
    const fn only(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    fn is_in_scope(&self, state: &State) -> bool {
        match self.scope {
            Scope::Always => true,
            Scope::CourseEditing => state.offers_course_editor(),
            Scope::Presenting => state.preferences.presenting,
        }
    }

    /// Whether the help lists the binding. A lecturer is shown the presenter's keys before the lecture too.
    pub fn is_listed(&self, state: &State) -> bool {
        state.is_teaching() || self.is_in_scope(state)
    }
}

const PLAIN: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;
const ARROWS: &[Key] = &[Key::ArrowLeft, Key::ArrowRight];

const fn bind(
    name: &'static str,
    modifiers: Modifiers,
    keys: &'static [Key],
    act: fn(&State, usize) -> Option<Action>,
) -> Binding {
    Binding { name, modifiers, keys, scope: Scope::Always, act }
}

/// Chooses between the actions of a binding's two keys.
fn either(key_index: usize, first: impl Into<Action>, second: impl Into<Action>) -> Option<Action> {
    Some(if key_index == 0 { first.into() } else { second.into() })
}

fn always(action: impl Into<Action>) -> Option<Action> {
    Some(action.into())
}

fn edit(edit: Edit) -> Option<Action> {
    always(DocumentAction::Edit(vec![edit]))
}

fn step(level: Level, key_index: usize) -> Option<Action> {
    always(PlaybackAction::Move(CursorMove::By(level, if key_index == 0 { -1 } else { 1 })))
}

fn change_preferences(state: &State, change: impl FnOnce(&mut Preferences)) -> Option<Action> {
    let mut preferences = state.preferences.clone();
    change(&mut preferences);
    always(WindowAction::SetPreferences(Box::new(preferences)))
}

fn move_picked_pixel(state: &State, key_index: usize) -> Option<Action> {
    let setup = state.document.setup();
    let from = setup.view.pixel.unwrap_or(Pixel::new(setup.image.size.width / 2, setup.image.size.height / 2));
    let up = setup.conventions.y.upward() as i32;
    let (dx, dy) = [(-1, 0), (1, 0), (0, up), (0, -up)][key_index];
    let to = Pixel::new(from.x.checked_add_signed(dx)?, from.y.checked_add_signed(dy)?);
    if setup.image.size.contains(to) { edit(Edit::pick_pixel(to)) } else { None }
}

/// The groups of the help, each titled by the message `keys-NAME`.
pub const GROUPS: [(&str, &[Binding]); 4] =
    [("stepping", STEPPING_KEYS), ("lessons", LESSON_KEYS), ("presenting", PRESENTING_KEYS), ("files", FILE_KEYS)];

const STEPPING_KEYS: &[Binding] = &[
    bind("step", PLAIN, ARROWS, |state, i| {
        // From a finished picture of lighting, either arrow leads into the picked pixel.
        let is_about_lighting = state.level() == Level::Term || state.document.setup().code.light.is_some();
        let can_step_into = state.snapshot.step.as_ref().is_some_and(|step| step.step_into.is_some());
        if is_about_lighting && can_step_into { always(PlaybackAction::StepInto) } else { step(state.level(), i) }
    }),
    // In a lecture the plain arrows are the clicker, so Shift takes over their usual step.
    bind("line", Modifiers::SHIFT, ARROWS, |state, i| {
        step(if state.is_lecture() { state.level() } else { Level::Line }, i)
    }),
    bind("into", PLAIN, &[Key::ArrowDown, Key::ArrowUp], |_, i| {
        either(i, PlaybackAction::StepInto, PlaybackAction::StepOut)
    }),
    bind("level", PLAIN, &[Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5], |state, i| {
        edit(edits::assign("view.by", catalog::entry(state.method()).levels.get(i)?))
    }),
    bind("ends", PLAIN, &[Key::Home, Key::End], |_, i| {
        always(PlaybackAction::Move(CursorMove::To(if i == 0 { Anchor::start() } else { Anchor::default() })))
    }),
    bind("play", PLAIN, &[Key::Space], |state, _| {
        let is_drawing = state.per_document.scene_editor.drawn_vertices().is_some();
        if is_drawing { always(SceneEditorAction::FinishPolygon) } else { always(PlaybackAction::TogglePlay) }
    }),
    bind("speed", PLAIN, &[Key::Minus, Key::Equals], |state, i| {
        let speed = (state.preferences.speed * [0.5, 2.0][i]).clamp(*SPEEDS.start(), *SPEEDS.end());
        change_preferences(state, |preferences| preferences.speed = speed)
    }),
    bind("pick", COMMAND, &[Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown], move_picked_pixel),
    bind("to-pixel", PLAIN, &[Key::G], |state, _| {
        always(PlaybackAction::Move(CursorMove::ToPixel(state.document.setup().view.pixel?)))
    }),
    bind("break", PLAIN, &[Key::F9], |state, _| {
        always(PlaybackAction::ToggleBreakpoint(state.snapshot.step.as_ref()?.line.name()))
    }),
    bind("run", PLAIN, &[Key::X, Key::C], |_, i| {
        always(PlaybackAction::Move(if i == 0 {
            CursorMove::ToPreviousBreakpoint
        } else {
            CursorMove::ToNextBreakpoint
        }))
    }),
];

const LESSON_KEYS: &[Binding] = &[
    bind("stop", PLAIN, &[Key::OpenBracket, Key::CloseBracket], |_, i| {
        either(i, LessonAction::PreviousStop, LessonAction::NextStop)
    }),
    bind("click", PLAIN, &[Key::PageUp, Key::PageDown], |_, i| {
        always(PresenterAction::Click([ClickerButton::Back, ClickerButton::Forward][i]))
    }),
    bind("reveal", PLAIN, &[Key::R], |_, _| always(LessonAction::RevealAnswer)),
    bind("index", COMMAND, &[Key::K], |_, _| always(WindowAction::OpenDialog(Dialog::index()))),
    bind("explore", PLAIN, &[Key::M], |state, _| edit(Edit::set("view.explore", !state.document.setup().view.explore))),
    bind("language", PLAIN, &[Key::F2], |state, _| {
        change_preferences(state, |preferences| preferences.language = preferences.language.next())
    }),
    bind("theme", PLAIN, &[Key::F3], |state, _| {
        change_preferences(state, |preferences| preferences.dark = !preferences.dark)
    }),
    bind("present", PLAIN, &[Key::F5], |state, _| {
        change_preferences(state, |preferences| preferences.presenting = !preferences.presenting)
    }),
    bind("escape", PLAIN, &[Key::Escape], |_, _| always(WindowAction::Escape)),
];

const PRESENTING_KEYS: &[Binding] = &[
    bind("pen", PLAIN, &[Key::P], |_, _| always(PresenterAction::Ink(InkAction::ToggleTool(InkTool::Pen))))
        .only(Scope::Presenting),
    bind("eraser", Modifiers::SHIFT, &[Key::P], |_, _| {
        always(PresenterAction::Ink(InkAction::ToggleTool(InkTool::Eraser)))
    })
    .only(Scope::Presenting),
    bind("notes", PLAIN, &[Key::N], |_, _| always(PresenterAction::OpenSpeakerNotes)).only(Scope::Presenting),
    bind("qr", PLAIN, &[Key::U], |_, _| always(SharingAction::Share(ShareSubject::DocumentForAudience)))
        .only(Scope::Presenting),
    // The full stop is what a clicker's own button sends.
    bind("blank", PLAIN, &[Key::B, Key::Period], |_, _| always(PresenterAction::ToggleBlankScreen))
        .only(Scope::Presenting),
    bind("spotlight", PLAIN, &[Key::L], |_, _| always(PresenterAction::ToggleSpotlight)).only(Scope::Presenting),
    bind("text", PLAIN, &[Key::T], |_, _| always(PresenterAction::ToggleText)).only(Scope::Presenting),
];

const FILE_KEYS: &[Binding] = &[
    bind("undo", COMMAND, &[Key::Z, Key::Y], |_, i| either(i, WindowAction::Undo, WindowAction::Redo)),
    bind("object", PLAIN, &[Key::Insert, Key::Delete], |state, i| {
        let is_held = state.per_document.scene_editor.selection() == Selection::Held;
        if is_held { either(i, SceneEditorAction::DuplicateObject, SceneEditorAction::DeleteObject) } else { None }
    }),
    bind("open", COMMAND, &[Key::O], |_, _| always(FileAction::AskForPath(FilePurpose::Open))),
    bind("save", COMMAND, &[Key::S], |_, _| always(FileAction::Save)),
    bind("share", COMMAND, &[Key::L], |_, _| always(SharingAction::Share(ShareSubject::Document))),
    bind("write", COMMAND, &[Key::E], |state, _| {
        let is_shown = state.visible_course_editor().is_some();
        always(if is_shown { CourseEditorAction::HideEditor } else { CourseEditorAction::ShowEditor })
    })
    .only(Scope::CourseEditing),
    bind("add-stop", COMMAND, &[Key::D], |_, _| always(CourseEditorAction::AddDocumentAsStop))
        .only(Scope::CourseEditing),
    bind("help", PLAIN, &[Key::F1], |_, _| always(WindowAction::OpenDialog(Dialog::Help))),
];

/// The bindings that work while an exercise has the screen. The others would act on a document that is out of sight.
const AVAILABLE_IN_EXERCISE: [&str; 7] = ["index", "language", "theme", "present", "escape", "open", "help"];

/// The action of the key that a lesson means by `command`, or `None` if that key does nothing at present.
pub fn action_for_command(state: &State, command: LessonCommand) -> Option<Action> {
    let key = match command {
        LessonCommand::StepForward => Key::ArrowRight,
        LessonCommand::StepBack => Key::ArrowLeft,
        LessonCommand::Play => Key::Space,
        LessonCommand::FirstStep => Key::Home,
        LessonCommand::LastStep => Key::End,
        LessonCommand::StepInto => Key::ArrowDown,
        LessonCommand::StepOut => Key::ArrowUp,
        LessonCommand::RunToPixel => Key::G,
    };
    bound_action(state, key, PLAIN)
}

/// The clicker's button that a key stands for. Some clickers send the page keys, and others the arrows.
pub fn clicker(key: Key) -> Option<ClickerButton> {
    match key {
        Key::PageDown | Key::ArrowRight | Key::ArrowDown => Some(ClickerButton::Forward),
        Key::PageUp | Key::ArrowLeft | Key::ArrowUp => Some(ClickerButton::Back),
        _ => None,
    }
}

/// Whether a key is one of the app's shortcuts that a browser would act on too.
#[cfg(target_arch = "wasm32")]
pub fn is_shortcut(key: Key, is_command: bool) -> bool {
    let is_bound = GROUPS
        .iter()
        .flat_map(|(_, bindings)| *bindings)
        .any(|binding| binding.modifiers.command == is_command && binding.keys.contains(&key));
    is_bound && (is_command || key.name().len() > 1 && key.name().starts_with('F'))
}

/// Holds back what was typed after an Enter until the next frame, when the field that it is meant for has the focus.
fn defer_typing_after_enter(ui: &Ui) {
    let id = egui::Id::unique("typed ahead");
    let mut events: Vec<Event> = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let is_typing = |event: &Event| matches!(event, Event::Key { .. } | Event::Text(_));
    let ahead = ui.input_mut(|input| {
        events.extend(input.events.extract_if(.., |event| is_typing(event)));
        let enter = events.iter().position(|event| matches!(event, Event::Key { key: Key::Enter, pressed: true, .. }));
        let ahead = events.split_off(enter.map_or(events.len(), |i| i + 1));
        input.events.append(&mut events);
        ahead
    });
    if !ahead.is_empty() {
        ui.ctx().request_repaint();
    }
    ui.data_mut(|data| data.insert_temp(id, ahead));
}

/// Whether some text holds the share string of a setup, a course, an assignment or a hand-in.
fn has_share_string(pasted: &str) -> bool {
    decode_shared_setup(pasted).is_some()
        || PackedCourse::from_share_string(pasted).is_some()
        || Assignment::from_share_string(pasted).is_some()
        || HandIn::is_in_text(pasted)
}

/// Takes the app's shortcuts out of the frame's input, and asks for their actions.
pub fn read(ui: &Ui, cx: &mut Cx) {
    if cx.state.exercise_on_screen().is_some() {
        defer_typing_after_enter(ui);
    }
    let focus = KeyboardFocus::read(ui, cx.state);
    ui.input_mut(|input| {
        input.events.retain(|event| match action_for_event(cx.state, &focus, event) {
            Some(action) => {
                cx.act(action);
                false
            }
            None => true,
        });
    });
}

/// Says which widgets have a prior claim on the keyboard.
struct KeyboardFocus {
    is_dialog_open: bool,
    is_widget_focused: bool,
    is_text_field_focused: bool,
    /// Whether Escape has a field or a menu to leave, which egui does before the app sees the key.
    is_escape_taken: bool,
}

impl KeyboardFocus {
    fn read(ui: &Ui, state: &State) -> Self {
        let is_widget_focused = ui.memory(|memory| memory.focused()).is_some();
        let id = ui.scope_id().with("was focused");
        let was_widget_focused =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), is_widget_focused));
        Self {
            is_dialog_open: state.dialog().is_some(),
            is_widget_focused,
            is_text_field_focused: ui.ctx().text_edit_focused(),
            is_escape_taken: was_widget_focused || egui::Popup::is_any_open(ui.ctx()),
        }
    }

    fn is_typing(&self) -> bool {
        self.is_dialog_open || self.is_text_field_focused
    }
}

fn action_for_event(state: &State, focus: &KeyboardFocus, event: &Event) -> Option<Action> {
    match event {
        &Event::Key { key, pressed: true, modifiers, .. } => action_for_key(state, focus, key, modifiers),
        Event::Paste(_) if focus.is_dialog_open && focus.is_text_field_focused => None,
        Event::Paste(pasted) if has_share_string(pasted) => always(FileAction::Open(pasted.clone())),
        Event::Paste(pasted) if pasted.trim().starts_with(EXERCISE_SCHEME) => {
            always(FileAction::Open(pasted.trim().to_owned()))
        }
        _ => None,
    }
}

fn action_for_key(state: &State, focus: &KeyboardFocus, key: Key, modifiers: Modifiers) -> Option<Action> {
    if modifiers.is_none()
        && let Some(button) = clicker(key)
        && acts_as_clicker(state, focus, key)
    {
        return always(PresenterAction::Click(button));
    }
    if key == Key::Enter && !focus.is_typing() && state.per_document.scene_editor.drawn_vertices().is_some() {
        return always(SceneEditorAction::FinishPolygon);
    }
    if key == Key::Z && modifiers.command && modifiers.shift && !focus.is_typing() {
        return always(WindowAction::Redo);
    }
    if !is_free_for_shortcut(state, focus, key) {
        return None;
    }
    // A clicker's "start the show" button sends Shift with F5 every other time.
    bound_action(state, key, if key == Key::F5 { PLAIN } else { modifiers })
}

fn bound_action(state: &State, key: Key, modifiers: Modifiers) -> Option<Action> {
    let is_available =
        |binding: &Binding| state.exercise_on_screen().is_none() || AVAILABLE_IN_EXERCISE.contains(&binding.name);
    GROUPS
        .iter()
        .flat_map(|(_, bindings)| *bindings)
        .filter(|binding| {
            modifiers.matches_exact(binding.modifiers) && binding.is_in_scope(state) && is_available(binding)
        })
        .find_map(|binding| (binding.act)(state, binding.keys.iter().position(|&bound| bound == key)?))
}

/// The page keys are the clicker everywhere but in free practice. In a lecture the arrows are too, unless the lecturer
/// is typing somewhere other than in an exercise's blanks.
fn acts_as_clicker(state: &State, focus: &KeyboardFocus, key: Key) -> bool {
    let is_in_exercise = state.exercise_on_screen().is_some();
    let stop_leads_to_exercise = state.document.stop().is_some_and(|stop| stop.exercise.is_some());
    if is_in_exercise && !stop_leads_to_exercise {
        return false;
    }
    let are_arrows_free = !focus.is_typing() || is_in_exercise && !focus.is_dialog_open;
    matches!(key, Key::PageUp | Key::PageDown) || state.is_lecture() && are_arrows_free
}

/// Whether no widget needs this key.
fn is_free_for_shortcut(state: &State, focus: &KeyboardFocus, key: Key) -> bool {
    // A number that is typed at a question is its answer, wherever the focus is.
    let is_numeral = matches!(key, Key::Minus | Key::Period) || key.name().parse::<u8>().is_ok();
    if is_numeral && state.awaits_number() {
        return false;
    }
    match key {
        Key::PageUp | Key::PageDown | Key::F1 | Key::F2 | Key::F3 | Key::F5 => true,
        Key::Escape => focus.is_dialog_open || !focus.is_escape_taken,
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown | Key::Space => {
            !focus.is_widget_focused && !focus.is_typing()
        }
        // An exercise always has a blank focused, which must not block the index and the Open dialog.
        Key::K | Key::O if state.exercise_on_screen().is_some() => !focus.is_dialog_open,
        _ => !focus.is_typing(),
    }
}
