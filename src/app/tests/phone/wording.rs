//! Checks that no lesson or message asks a touch screen for a key, a wheel, a right button, hovering or dropping.

use super::{Phone, UPRIGHT};
use crate::{
    app::platform::headless::Headless,
    base::{InputDevice, Language, Reader, text},
    teaching::lesson::{self, LessonCommand},
};
use regex_lite::Regex;
use std::{fs, path::Path};
use strum::IntoEnumIterator;

/// Matches what only a mouse or a keyboard can do, in either language.
fn desktop_words() -> Regex {
    let patterns = [
        r"\b([Pp]ress|[Hh]over\w*|wheel|mouse|[Dd]ouble-click|[Rr]ight-click|(right|middle) button)\b",
        r"\b(Ctrl|Cmd|Alt|Esc|Enter|Tab|Home|Space|F[1-9]|W A S D)\b|\*\*(Shift|End|[←→↑↓])\*\*|with [←→↑↓R]",
        r"Point(\*\*)? (at|in)\b|[Dd]rop\w* [^.]*on the window|[Dd]rop or|or drop",
        r"鼠标|右键|滚轮|悬停|回车|空格键|\*\*空格|把指针|按 ?[A-Z]\b[^，]*揭晓|[按用] [←→↑↓]|拖到窗口|拖入|拖进来",
    ];
    Regex::new(&patterns.join("|")).unwrap()
}

#[test]
fn no_lesson_asks_for_what_a_phone_lacks() {
    let desktop_words = desktop_words();
    let wordings = Regex::new(r"\{\{if touch\}\}(.*?)\{\{else\}\}.*?\{\{end\}\}").unwrap();
    let names: Vec<&str> = LessonCommand::iter().map(<&str>::from).collect();
    let command = Regex::new(&format!(r"([Pp]ress )?\{{\{{key ({})\}}\}}", names.join("|"))).unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["lessons", "courses"].into_iter().flat_map(|name| fs::read_dir(root.join(name)).unwrap());
    let folders: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    assert!(folders.len() > lesson::course().len());
    let mut faults = Vec::new();
    for (folder, language) in folders.iter().flat_map(|folder| Language::ALL.map(|language| (folder, language))) {
        let path = folder.join(format!("{}.md", language.code()));
        for line in fs::read_to_string(&path).unwrap().lines() {
            let for_touch = wordings.replace_all(line, "$1");
            let without_buttons = command.replace_all(&for_touch, "");
            if desktop_words.is_match(&without_buttons) || without_buttons.contains("{{key") {
                faults.push(format!("{}: {line}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn no_message_asks_for_what_a_phone_lacks() {
    // These are shown only in a terminal, or only where there is a mouse.
    const NEVER_ON_A_PHONE: [&str; 4] = ["check-watching", "keys-pointer", "file-can-drop", ".key"];
    let desktop_words = desktop_words();
    let lines = Language::ALL.into_iter().flat_map(Language::catalogues).flat_map(str::lines).map(str::trim);
    let is_for_phones = |line: &&str| {
        let is_exempt = line.split_once(" =").is_some_and(|(id, _)| NEVER_ON_A_PHONE.contains(&id));
        !is_exempt && !line.starts_with('#') && !line.starts_with("*[mouse]")
    };
    let faults: Vec<&str> = lines.filter(is_for_phones).filter(|line| desktop_words.is_match(line)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));

    let on_phone = Reader { language: Language::ENGLISH, device: InputDevice::Touch };
    assert!(text!("coding-watch").localize(on_phone).starts_with("Tap a variable"));
    assert!(text!("coding-watch").localize(Language::ENGLISH).starts_with("Point at a variable"));
}

#[test]
fn a_lesson_shows_a_key_on_a_desktop_and_a_button_that_works_on_a_phone() {
    assert!(Headless::open("lines:1").visible_text().contains("Press →"));
    let mut phone = Phone::open("lines:1", UPRIGHT);
    assert!(!phone.screen.visible_text().contains("Press →"));
    let in_text = phone.widgets().into_iter().rfind(|widget| widget.label == "Step forward").unwrap();
    let in_text = phone.reach(&in_text);
    assert!(in_text.rect.top() < phone.find("Play").rect.top() - 40.0);
    let step = phone.screen.app.step();
    phone.tap(&in_text);
    assert!(phone.screen.app.step() > step);
}

#[test]
fn every_command_has_a_name_for_its_key_and_its_button() {
    for (command, language) in LessonCommand::iter().flat_map(|it| Language::ALL.map(|language| (it, language))) {
        let name = <&str>::from(command);
        for id in [name.to_owned(), format!("{name}.key")] {
            assert!(!text::Text::named("command", &id).localize(language).contains(text::MISSING), "{id}");
        }
    }
}
