//! Tests of typing, merging and repairing, with no window.

use super::*;
use crate::{
    engine::setup::dotted_keys,
    teaching::lesson::{markdown_parser::as_plain_line, paragraph_template::ParagraphTemplate},
    testing::TempFolder,
};
use fastrand::Rng;
use std::{fs, sync::Arc};
use toml::toml;

const LANGUAGES: [Language; 2] = [Language::ENGLISH, Language::CHINESE];
const SCENE: &str = "format = 1\n\n[setup]\nimage.size = [4, 4]\n";

fn texts(files: &[(&str, &str)]) -> CourseTexts {
    files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect()
}

/// A page and two scenes, in both languages.
fn three_stops() -> CourseTexts {
    texts(&[
        (PLAN_FILE, &format!("{SCENE}\n[[stop]]\npage = true\n\n[[stop]]\n\n[[stop]]\n")),
        ("en.md", "# Mine\n\n## A\n\n## B\n\n## C\n"),
        ("zh.md", "# 我的\n\n## 甲\n\n## 乙\n\n## 丙\n"),
    ])
}

fn write_course(files: &CourseTexts) -> (TempFolder, PathBuf) {
    let home = TempFolder::new();
    let paths: Vec<_> = files.iter().map(|(name, text)| home.write(&format!("mine/{name}"), text)).collect();
    let folder = paths[0].parent().unwrap().to_owned();
    (home, folder)
}

fn words(paragraphs: &[ParagraphTemplate]) -> Vec<String> {
    paragraphs.iter().map(|paragraph| paragraph.literals().collect::<String>().trim().to_owned()).collect()
}

/// Each choice of a stop as a reader of `language` sees it, and whether it is right.
fn choices_seen(draft: &Draft, stop: usize, language: Language) -> Vec<(String, bool)> {
    let seen = words(&draft.to_lesson().unwrap().stop_prose(stop, language).choices);
    seen.into_iter().zip(fixed_choices(&draft.stops[stop].keys()).unwrap()).collect()
}

#[test]
fn nothing_that_is_typed_changes_the_rest_of_the_course() {
    let pieces = [
        "# Goals",
        "## Next",
        "##",
        "   ## x",
        "##\u{3000}x",
        "---",
        "===",
        "- a",
        "1. b",
        "> c",
        "```",
        "~~~~",
        "<!--",
        "-->",
        "<pre>",
        "<?",
        "{{if 1}}",
        "{{end}}",
        "{{let.x}}",
        "{{if (}}",
        "{x}",
        "? Why",
        "？为何",
        "?? Look",
        "! Note",
        "！注意",
        "( ) a",
        "( )",
        "",
        "",
        "[[stop]]",
        "\u{fffd}",
        "\r",
    ];
    let mut random = Rng::with_seed(26);
    let mut draft = Draft::from_texts(Path::new("mine"), &three_stops()).unwrap();
    let mut removed: [RemovedParts; 3] = Default::default();
    for round in 0..400 {
        let stop = random.usize(..3);
        let language = random.choice(LANGUAGES).unwrap();
        let mut lines: Vec<&str> = (0..random.usize(..7)).map(|_| random.choice(pieces).unwrap()).collect();
        let mark = format!("mark{round}");
        lines.insert(random.usize(..=lines.len()), &mark);
        let typed = lines.join("\n");
        let title = random.choice(pieces).unwrap();
        let before = draft.clone();
        draft.set_stop_text(stop, language, (title, &typed), &mut removed[stop]);

        let lesson = draft.to_lesson().unwrap_or_else(|problem| panic!("{typed:?}: {problem}"));
        assert_eq!(Draft::from_lesson(&lesson).unwrap(), draft, "{typed:?}");
        assert_eq!(LANGUAGES.map(|language| lesson.prose(language).title.clone()), ["Mine", "我的"]);
        assert!((0..3).all(|other| other == stop || draft.stops[other] == before.stops[other]));
        assert!(lesson.stop_prose(stop, language).source.contains(&mark), "{typed:?}");
    }
}

#[test]
fn markers_and_headings_are_text_where_they_can_mean_nothing_else() {
    let mut draft = Draft::from_texts(Path::new("mine"), &three_stops()).unwrap();
    let typed = ["? Who\n\n! Me", "# Goals\n\n! Careful\n\n( ) To do", "! Careful\n\n? Why\n\n! Because"];
    for (stop, text) in typed.into_iter().enumerate() {
        draft.set_stop_text(stop, Language::ENGLISH, ("# 1", text), &mut RemovedParts::default());
    }
    let lesson = draft.to_lesson().unwrap();
    let prose = [0, 1, 2].map(|stop| lesson.stop_prose(stop, Language::ENGLISH));
    assert_eq!(words(&prose[0].body), ["? Who", "! Me"]);
    assert_eq!(words(&prose[1].body), ["# Goals", "! Careful", "( ) To do"]);
    assert_eq!([&prose[2].body, &prose[2].answer].map(|part| words(part)), [["\\! Careful"], ["Because"]]);
    assert_eq!(prose[0].title, "# 1");
    let choices = ["> 0", "- 1", "2.", "---", "-1", "**x**"].map(|choice| as_plain_line(choice.to_owned()));
    assert_eq!(choices, ["\\> 0", "\\- 1", "2\\.", "\\---", "-1", "**x**"]);
}

/// What an author believes about a choice.
#[derive(Clone)]
struct ModelChoice {
    words: [String; 2],
    is_right: bool,
}

#[test]
fn a_choice_keeps_its_key_and_its_translation_under_random_edits() {
    let mut random = Rng::with_seed(7);
    let mut draft = Draft::from_texts(Path::new("mine"), &three_stops()).unwrap();
    let mut removed = RemovedParts::default();
    let mut model: Vec<ModelChoice> = Vec::new();
    for round in 0..300 {
        let side = random.usize(..2);
        let mut retype = |draft: &mut Draft, model: &[ModelChoice]| {
            let lines: String = model.iter().map(|choice| format!("\n( ) {}", choice.words[side])).collect();
            draft.set_stop_text(1, LANGUAGES[side], ("B", &format!("Body.\n\n? Which?{lines}\n\n! So.")), &mut removed);
        };
        let fresh = format!("{}{round}", String::from_iter((0..6).map(|_| random.alphabetic())));
        let index = random.usize(..model.len().max(1));
        // Blank lines are all alike, so an author can point only at a choice that has words in their language.
        let has_words = model.get(index).is_some_and(|choice| !choice.words[side].is_empty());
        match random.u8(..6) {
            _ if model.len() < 2 => {
                model.push(ModelChoice { words: [fresh.clone(), fresh], is_right: model.is_empty() });
                model.last_mut().unwrap().words[1 - side].clear();
            }
            0 if model.len() < 6 => {
                model.insert(index, ModelChoice { words: Default::default(), is_right: false });
                model[index].words[side] = fresh;
            }
            1 if has_words => drop(model.remove(index)),
            2 if has_words => {
                let cut = model.remove(index);
                retype(&mut draft, &model);
                model.insert(random.usize(..=model.len()), cut);
            }
            3 if model.iter().all(|choice| !choice.words[side].is_empty()) => random.shuffle(&mut model),
            4 => {
                draft.stops[1].set("question.choices", Some(&choice_conditions(model.len(), index).into()));
                for (other, choice) in model.iter_mut().enumerate() {
                    choice.is_right = other == index;
                }
            }
            _ => model[index].words[side] = fresh,
        }
        retype(&mut draft, &model);
        for (reader, language) in LANGUAGES.into_iter().enumerate() {
            let seen = |choice: &ModelChoice| {
                let own = &choice.words[reader];
                (if own.is_empty() { &choice.words[1 - reader] } else { own }.clone(), choice.is_right)
            };
            assert_eq!(choices_seen(&draft, 1, language), Vec::from_iter(model.iter().map(seen)), "{round}");
        }
    }
}

#[test]
fn a_key_survives_erasing_by_letters_and_cutting_the_whole_text() {
    let mut draft = Draft::from_texts(Path::new("mine"), &three_stops()).unwrap();
    let mut removed = RemovedParts::default();
    let mut retype =
        |draft: &mut Draft, language, text: &str| draft.set_stop_text(1, language, ("B", text), &mut removed);
    retype(&mut draft, Language::ENGLISH, "? Which\n( ) one\n( ) two\n( ) three");
    retype(&mut draft, Language::CHINESE, "? 哪个\n( ) 一\n( ) 二\n( ) 三");
    draft.stops[1].set("question.choices", Some(&choice_conditions(3, 2).into()));
    let erased = "\n( ) two";
    for length in (0..erased.len()).rev() {
        retype(&mut draft, Language::ENGLISH, &format!("? Which\n( ) one{}\n( ) three", &erased[..length]));
    }
    retype(&mut draft, Language::ENGLISH, "```\ncode\n\n? Which\n( ) one\n( ) three");
    assert_eq!(choices_seen(&draft, 1, Language::ENGLISH).len(), 2);
    retype(&mut draft, Language::ENGLISH, "");
    assert!(draft.to_lesson().unwrap().stops()[1].question.is_none());
    retype(&mut draft, Language::ENGLISH, "? Which\n( ) one\n( ) three");
    assert_eq!(choices_seen(&draft, 1, Language::CHINESE), [("一".to_owned(), false), ("三".to_owned(), true)]);
}

#[test]
fn a_released_placeholder_gives_way_and_unfinished_words_return_to_the_editor() {
    let files = texts(&[
        (PLAN_FILE, "[[stop]]\nquestion.answer = 'let.answer'\nlet.answer = '1'\n"),
        ("en.md", "# Mine\n## Spans\n# Goals\n? How many?\n! One.\n\n<!-- unfinished\n{{if\n-->"),
        ("zh.md", "# 我的\n## 新的一站\n? 你的问题？\n\n! 答案的理由。\n"),
    ]);
    let lesson = Lesson::from_texts(Path::new("mine"), &files).unwrap();
    let prose = lesson.stop_prose(0, Language::CHINESE);
    assert_eq!([&lesson.prose(Language::ENGLISH).title, &prose.title], ["Mine", "Spans"]);
    assert_eq!([&prose.question, &prose.answer].map(|part| words(part)), [["How many?"], ["One."]]);
    assert_eq!(Draft::from_lesson(&lesson).unwrap().stops[0].prose(Language::ENGLISH).1, "{{if");
}

fn edit_at_random(draft: &mut Draft, random: &mut Rng, mark: &str) {
    let stop = random.usize(..draft.stops.len());
    let language = random.choice(LANGUAGES).unwrap();
    let (title, text) = draft.stops[stop].prose(language);
    let (title, text) = (title.to_owned(), text.to_owned());
    let mut retype = |title: &str, text: &str| {
        draft.set_stop_text(stop, language, (title, text), &mut RemovedParts::default());
    };
    match random.u8(..8) {
        0 => retype(&format!("{title} {mark}"), &text),
        1 => retype(&title, &format!("{mark}\n\n{text}")),
        2 => retype(&title, &format!("{text} {mark}")),
        3 if text.contains('?') => retype(&title, &format!("{text}\n( ) {mark}")),
        3 => retype(&title, &format!("{text}\n\n? {mark}")),
        4 => {
            let keys = draft.stops[stop].keys();
            let notes = dotted_keys::get(&keys, "notes").and_then(Value::as_str).unwrap_or_default();
            draft.stops[stop].set("notes", Some(&format!("{notes} {mark}").into()));
        }
        5 => draft.set_title(language, &format!("{} {mark}", draft.title(language))),
        other => {
            if other == 6 {
                let moved = draft.stops.remove(stop);
                draft.stops.insert(random.usize(..=draft.stops.len()), moved);
            }
            draft.stops.insert(stop, DraftSection::with_words(&toml! { page = true }, language, mark, ""));
            draft.fill_languages();
        }
    }
}

#[test]
fn two_editors_that_save_at_random_lose_nothing() {
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let (_home, folder) = write_course(&three_stops());
        let backups = folder.with_file_name("backups");
        let mut editors = [(); 2].map(|()| EditedCourse::new(Arc::new(Lesson::open(&folder).unwrap())).unwrap());
        // A mark is one character, so that no merge can put another in the middle of it.
        let marks: Vec<String> = ('一'..).take(24).map(String::from).collect();
        for mark in &marks {
            let editor = &mut editors[random.usize(..2)];
            let mut draft = editor.draft().clone();
            edit_at_random(&mut draft, &mut random, mark);
            editor.set_draft(draft).unwrap();
            if random.u8(..3) == 0 {
                editor.save(&backups);
                assert_eq!(editor.problem(), None, "seed {seed}");
            }
        }
        for index in [0, 1, 0] {
            editors[index].save(&backups);
        }
        let on_disk = Draft::from_lesson(&Lesson::open(&folder).unwrap()).unwrap().files();
        let all: String = on_disk.iter().map(|(_, text)| text.as_str()).collect();
        assert_eq!(marks.iter().find(|mark| !all.contains(*mark)), None, "seed {seed}: {all}");
        assert!(editors.iter().all(|editor| editor.draft().files() == on_disk), "seed {seed}");
    }
}

#[test]
fn a_key_follows_its_choice_through_a_merge() {
    let version = |keys: &str, choices: &str| {
        let plan = format!("{SCENE}[[stop]]\nquestion.choices = [{keys}]\n");
        texts(&[(PLAN_FILE, &plan), ("en.md", &format!("# T\n\n## S\n\n? Which{choices}\n"))])
    };
    let base = version("'true', 'false', 'false'", "\n( ) a\n( ) b\n( ) c");
    let ours = version("'false', 'false', 'true'", "\n( ) a\n( ) b\n( ) c");
    let theirs = version("'true', 'false', 'false'", "\n( ) a\n( ) c\n( ) d");
    let merged = Draft::from_texts(Path::new("mine"), &merge_course_texts(&base, &ours, &theirs).unwrap()).unwrap();
    let expected = [("a", false), ("c", true), ("d", false)].map(|(words, is_right)| (words.to_owned(), is_right));
    assert_eq!(choices_seen(&merged, 0, Language::ENGLISH), expected);
}

#[test]
fn a_damaged_course_is_repaired_with_all_its_words() {
    let asking = "[[stop]]\nquestion.choices = ['true', 'false']\n";
    let cases: [(&str, &str, &[&str]); 6] = [
        (
            "[[stop]]\npage = true\n[[stop]]\nfrom = 'tour:1'\n[[stop]]",
            "## A\n## A new page\n## C",
            &["A", "A new page", "*", "C"],
        ),
        (&format!("[[stop]]\npage = true\n{asking}"), "## B\n? Q\n( ) x\n( ) y", &["", "B"]),
        (asking, "## A\n? Q\n( ) x\n( ) y\n( ) z\n\n{{end}}", &["A"]),
        ("[[stop]]\nsetup.render.shading = 'none such'\n[[stop]\n", "## A\nwords\n## B\n? Q", &["A", "B"]),
        ("[setup\n[[stop]]\nfrom = 'gone:1'\n[[stop]]", "## A\n```\ncode", &["", "A"]),
        ("", "", &[""]),
    ];
    for (plan, stops, titles) in cases {
        let markdown = format!("# Mine\n{stops}\n");
        let (_home, folder) = write_course(&texts(&[(PLAN_FILE, plan), ("en.md", &markdown)]));
        let originals = repair_course(&folder).unwrap().unwrap();
        assert_eq!(fs::read_to_string(originals.join("en.md")).unwrap(), markdown);
        let lesson = Lesson::open(&folder).unwrap();
        let title = |stop: usize| match lesson.stops()[stop].from {
            Some(_) => "*",
            None => lesson.stop_prose(stop, Language::ENGLISH).title.as_str(),
        };
        assert_eq!(Vec::from_iter((0..lesson.stops().len()).map(title)), titles, "{plan}");
        let repaired = fs::read_to_string(folder.join("en.md")).unwrap().replace("{{!", "{{");
        assert!(markdown.lines().all(|line| repaired.contains(line)), "{repaired}");
        assert_eq!(repair_course(&folder), Ok(None));
    }
}

#[test]
fn released_unsaved_edits_are_written_once_by_two_windows() {
    let (home, folder) = write_course(&texts(&[
        (PLAN_FILE, "[[stop]]\npage = true\n"),
        ("en.md", "# Mine\n\n## Renamed\n\nfirst words\n"),
    ]));
    let fixture = include_str!("../../../../tests/format-1/unsaved-edits.toml");
    let path =
        home.write("backups/a.toml", fixture.replace("\"COURSE\"", &Value::from(folder.to_str().unwrap()).to_string()));
    for mut window in [(); 2].map(|()| EditedCourse::from_backup(&path).unwrap()) {
        window.save(path.parent().unwrap());
        assert!(!window.has_unsaved_edits() && !path.exists());
    }
    let expected = "# Mine\n\n## Renamed\n\nfirst words, and some that could not be written\n";
    assert_eq!(fs::read_to_string(folder.join("en.md")).unwrap(), expected);
}

#[test]
fn a_lesson_that_would_compute_without_end_is_refused_with_its_place() {
    let problem = |lets: &str, body: &str| {
        let files = texts(&[(PLAN_FILE, &format!("[[stop]]\n{lets}")), ("en.md", &format!("# T\n## S\n{body}"))]);
        Lesson::from_texts(Path::new("mine"), &files).unwrap_err().to_string()
    };
    let huge = problem("let.a = '([1] * 100000000) == ([1] * 100000000)'", "{{let.a}}");
    assert!(huge.contains("lesson.toml, line 2: stop.0.let.a") && huge.contains("at most 1000 items"), "{huge}");
    let many = problem(&format!("let.a = '1'\nlet.b = '{}1'", "let.a + ".repeat(100)), &"{{let.b}}".repeat(101));
    assert!(many.contains("lesson.toml, line 1") && many.contains("facts"), "{many}");
}
