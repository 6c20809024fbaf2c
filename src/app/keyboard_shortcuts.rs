//! Every key, in one table that both reads them and lists them in the help.

use super::{
    action::Action,
    course_editor::state::CourseEditorAction,
    cx::Cx,
    dialog::Dialog,
    files::action::{FileAction, FilePurpose},
    preferences::{Preferences, SPEEDS},
    presenter::ink::{InkAction, InkTool},
    state::{Selection, State},
};
use crate::{
    base::{Pixel, files::PackedCourse},
    engine::{
        catalog,
        session::CursorMove,
        setup::{edits, share_string},
        timeline::Anchor,
    },
    exhibit::Edit,
    step::Level,
    teaching::assignment::{Assignment, StudentWork},
};
use egui::{Event, Key, Modifiers, Ui};

/// Some keys that do one thing; `act` is told which of them was pressed.
pub struct Binding {
    /// Its help is the message `key-NAME`.
    pub name: &'static str,
    pub modifiers: Modifiers,
    pub keys: &'static [Key],
    act: fn(&State, usize) -> Option<Action>,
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
    Binding { name, modifiers, keys, act }
}

fn step(level: Level, which: usize) -> Option<Action> {
    Some(Action::Move(CursorMove::By(level, if which == 0 { -1 } else { 1 })))
}

fn prefer(state: &State, change: impl FnOnce(&mut Preferences)) -> Option<Action> {
    let mut preferences = state.preferences.clone();
    change(&mut preferences);
    Some(Action::SetPreferences(preferences))
}

fn move_picked_pixel(state: &State, which: usize) -> Option<Action> {
    let setup = &state.document.setup;
    let from = setup.view.pixel.unwrap_or(Pixel::new(setup.image.size.width / 2, setup.image.size.height / 2));
    let up = setup.conventions.y.upward() as i32;
    let (dx, dy) = [(-1, 0), (1, 0), (0, up), (0, -up)][which];
    let to = Pixel::new(from.x.checked_add_signed(dx)?, from.y.checked_add_signed(dy)?);
    setup.image.size.contains(to).then(|| Action::Edit(vec![Edit::pick_pixel(to)]))
}

/// The groups of the help, each titled by the message `keys-NAME`.
pub const GROUPS: [(&str, &[Binding]); 4] = [
    (
        "stepping",
        &[
            bind("step", PLAIN, ARROWS, |state, which| {
                let is_about_light = state.level() == Level::Term || state.document.setup.code.light.is_some();
                let leads_in = is_about_light && state.snapshot.step.iter().any(|step| step.step_into.is_some());
                if leads_in { Some(Action::Into(true)) } else { step(state.level(), which) }
            }),
            bind("line", Modifiers::SHIFT, ARROWS, |state, which| {
                step(if state.is_lecture() { state.level() } else { Level::Line }, which)
            }),
            bind("into", PLAIN, &[Key::ArrowDown, Key::ArrowUp], |_, which| Some(Action::Into(which == 0))),
            bind("level", PLAIN, &[Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5], |state, which| {
                Some(Action::Edit(vec![edits::assign("view.by", catalog::entry(state.method()).levels.get(which)?)]))
            }),
            bind("ends", PLAIN, &[Key::Home, Key::End], |_, which| {
                Some(Action::Move(CursorMove::To(if which == 0 { Anchor::start() } else { Anchor::default() })))
            }),
            bind("play", PLAIN, &[Key::Space], |state, _| {
                Some(if state.sketch.is_some() { Action::CloseSketch } else { Action::Play })
            }),
            bind("speed", PLAIN, &[Key::Minus, Key::Equals], |state, which| {
                prefer(state, |it| it.speed = (it.speed * [0.5, 2.0][which]).clamp(*SPEEDS.start(), *SPEEDS.end()))
            }),
            bind("pick", COMMAND, &[Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown], move_picked_pixel),
            bind("to-pixel", PLAIN, &[Key::G], |state, _| {
                Some(Action::Move(CursorMove::ToPixel(state.document.setup.view.pixel?)))
            }),
            bind("break", PLAIN, &[Key::F9], |state, _| {
                Some(Action::BreakOnLine(state.snapshot.step.as_ref()?.line.name()))
            }),
            bind("run", PLAIN, &[Key::X, Key::C], |_, which| {
                Some(Action::Move(if which == 1 {
                    CursorMove::ToNextBreakpoint
                } else {
                    CursorMove::ToPreviousBreakpoint
                }))
            }),
        ],
    ),
    (
        "lessons",
        &[
            bind("stop", PLAIN, &[Key::OpenBracket, Key::CloseBracket], |_, which| Some(Action::Turn(which == 1))),
            bind("reveal", PLAIN, &[Key::R], |_, _| Some(Action::Reveal)),
            bind("index", COMMAND, &[Key::K], |_, _| Some(Action::Dialog(Some(Dialog::index())))),
            bind("explore", PLAIN, &[Key::M], |state, _| {
                Some(Action::Edit(vec![Edit::set("view.explore", !state.document.setup.view.explore)]))
            }),
            bind("language", PLAIN, &[Key::F2], |state, _| {
                prefer(state, |it| {
                    it.language = it.language.next();
                })
            }),
            bind("theme", PLAIN, &[Key::F3], |state, _| prefer(state, |it| it.dark ^= true)),
        ],
    ),
    (
        "presenting",
        &[
            bind("present", PLAIN, &[Key::F5], |state, _| prefer(state, |it| it.presenting ^= true)),
            bind("click", PLAIN, &[Key::PageUp, Key::PageDown], |_, which| Some(Action::Click(which == 1))),
            bind("pen", PLAIN, &[Key::P], |_, _| Some(Action::Ink(InkAction::ToggleTool(Some(InkTool::Pen))))),
            bind("eraser", Modifiers::SHIFT, &[Key::P], |_, _| {
                Some(Action::Ink(InkAction::ToggleTool(Some(InkTool::Eraser))))
            }),
            bind("notes", PLAIN, &[Key::N], |_, _| Some(Action::Notes)),
            bind("qr", PLAIN, &[Key::U], |_, _| Some(Action::Qr)),
            bind("blank", PLAIN, &[Key::B, Key::Period], |state, which| {
                (which == 0 || state.preferences.presenting).then_some(Action::Blank)
            }),
            bind("spotlight", PLAIN, &[Key::L], |_, _| Some(Action::Spotlight)),
            bind("text", PLAIN, &[Key::T], |_, _| Some(Action::Wordy)),
            bind("escape", PLAIN, &[Key::Escape], |_, _| Some(Action::Escape)),
        ],
    ),
    (
        "files",
        &[
            bind("undo", COMMAND, &[Key::Z, Key::Y], |_, which| Some(Action::Travel(which == 1))),
            bind("object", PLAIN, &[Key::Insert, Key::Delete], |state, which| {
                (state.grasp == Selection::Held).then_some(if which == 0 { Action::Duplicate } else { Action::Delete })
            }),
            bind("open", COMMAND, &[Key::O], |_, _| Some(Action::File(FileAction::AskForPath(FilePurpose::Open)))),
            bind("save", COMMAND, &[Key::S], |_, _| Some(Action::File(FileAction::Save))),
            bind("share", COMMAND, &[Key::L], |_, _| Some(Action::Dialog(Some(Dialog::Share)))),
            bind("write", COMMAND, &[Key::E], |state, _| {
                Some(Action::CourseEditor(CourseEditorAction::Show(state.visible_course_editor().is_none())))
            }),
            bind("add-stop", COMMAND, &[Key::D], |_, _| Some(Action::File(FileAction::AddStop))),
            bind("help", PLAIN, &[Key::F1], |_, _| Some(Action::Dialog(Some(Dialog::Help)))),
        ],
    ),
];

/// The others would act on a document that is out of sight.
const AVAILABLE_IN_EXERCISE: [&str; 7] = ["index", "language", "theme", "present", "escape", "open", "help"];

/// Whether a key is a clicker's forward or its back. Some send the page keys, and some the arrows.
pub fn clicker(key: Key) -> Option<bool> {
    match key {
        Key::PageDown | Key::ArrowRight | Key::ArrowDown => Some(true),
        Key::PageUp | Key::ArrowLeft | Key::ArrowUp => Some(false),
        _ => None,
    }
}

/// Whether a key is ours, and one that a browser would act on too.
#[cfg(target_arch = "wasm32")]
pub fn is_shortcut(key: Key, is_command: bool) -> bool {
    let is_bound = GROUPS
        .iter()
        .flat_map(|(_, bindings)| *bindings)
        .any(|it| it.modifiers.command == is_command && it.keys.contains(&key));
    is_bound && (is_command || key.name().len() > 1 && key.name().starts_with('F'))
}

/// Holds back what was typed after an Enter until the next frame, when the field that it is meant for has the keyboard.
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

/// Whether some text holds the code of a setup, an assignment or a hand-in.
fn has_share_string(pasted: &str) -> bool {
    share_string::decode(pasted).is_some()
        || PackedCourse::from_share_string(pasted).is_some()
        || Assignment::from_share_string(pasted).is_some()
        || !StudentWork::from_share_strings(pasted).is_empty()
}

/// Takes the key presses that are ours out of the frame's input, and acts on them.
pub fn read(ui: &Ui, cx: &mut Cx, in_dialog: bool) {
    let state = cx.state;
    if state.exercise_on_screen().is_some() {
        defer_typing_after_enter(ui);
    }
    let focused = ui.memory(|memory| memory.focused()).is_some();
    let typing = in_dialog || ui.ctx().text_edit_focused();
    let is_in_field = in_dialog && ui.ctx().text_edit_focused();
    // Escape leaves a field or a menu before it does anything else; egui has acted on it by now.
    let was_held = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.scope_id().with("held")), focused))
        || egui::Popup::is_any_open(ui.ctx());
    // A number that is typed at a question is its answer, wherever the focus is.
    let is_numeral = |key: Key| matches!(key, Key::Minus | Key::Period) || key.name().parse::<u8>().is_ok();
    let is_ours = |key: Key| match key {
        _ if is_numeral(key) && state.awaits_number() => false,
        Key::PageUp | Key::PageDown | Key::F1 | Key::F2 | Key::F3 | Key::F5 => true,
        Key::Escape => in_dialog || !was_held,
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown | Key::Space => !focused && !typing,
        Key::K | Key::O if state.exercise_on_screen().is_some() => !in_dialog,
        _ => !typing,
    };
    // In a lecture the arrows are a clicker too, whatever has the focus, unless a field of the app's own is typed in.
    let is_in_course =
        state.exercise_on_screen().is_none() || state.document.stop().is_some_and(|stop| stop.exercise.is_some());
    let is_click = |key: Key| {
        let is_page_key = matches!(key, Key::PageUp | Key::PageDown);
        is_in_course
            && clicker(key).is_some()
            && (is_page_key || state.is_lecture() && (!typing || state.exercise_on_screen().is_some() && !in_dialog))
    };
    let action_of = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } if modifiers.is_none() && is_click(key) => {
            clicker(key).map(Action::Click)
        }
        Event::Key { key: Key::Enter, pressed: true, .. } if state.sketch.is_some() && !typing => {
            Some(Action::CloseSketch)
        }
        Event::Key { key: Key::Z, pressed: true, modifiers, .. } if modifiers.command && modifiers.shift && !typing => {
            Some(Action::Travel(true))
        }
        Event::Key { key, pressed: true, modifiers, .. } if is_ours(key) => {
            // A clicker's "start the show" button sends Shift with F5 every other time.
            let modifiers = if key == Key::F5 { PLAIN } else { modifiers };
            let mut bindings = GROUPS.iter().flat_map(|(_, bindings)| *bindings).filter(|binding| {
                modifiers.matches_exact(binding.modifiers)
                    && (state.exercise_on_screen().is_none() || AVAILABLE_IN_EXERCISE.contains(&binding.name))
            });
            bindings.find_map(|binding| (binding.act)(state, binding.keys.iter().position(|&bound| bound == key)?))
        }
        Event::Paste(ref pasted) if has_share_string(pasted) && !is_in_field => {
            Some(Action::File(FileAction::Open(pasted.clone())))
        }
        _ => None,
    };
    ui.input_mut(|input| input.events.retain(|event| action_of(event).map(|action| cx.act(action)).is_none()));
}
