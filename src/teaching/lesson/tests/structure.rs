//! A lesson's teaching order, its folds, its links and the symbols that it inherits.

use crate::{
    base::{Language, Problem},
    teaching::lesson::{self, CourseTexts, Lesson, PackNotes, Symbol, SymbolKey, editor_draft::Draft},
};
use std::{path::Path, sync::Arc};

/// Reads a lesson of the three pages A, B and C, with these keys at its head and this text on the last page.
fn pages(head: &str, text: &str) -> Result<Arc<Lesson>, Problem> {
    let plan = format!("format = 1\n{head}\n{}", "[[stop]]\npage = true\n".repeat(3));
    let prose = format!("# T\n\n- $n$: a count\n\n## A\n\n## B\n\n## C\n\n{text}");
    let texts = CourseTexts::from([("lesson.toml".into(), plan), ("en.md".into(), prose)]);
    Lesson::from_texts(Path::new("own"), &texts).map(Arc::new)
}

/// The titles that a reader meets by going on from the opening stop.
fn walk(lesson: &Arc<Lesson>) -> String {
    let stops = std::iter::successors(Some(lesson.first_stop()), |&stop| Some(lesson::next_stop(lesson, stop)?.1));
    stops.map(|stop| lesson.stop_prose(stop, Language::ENGLISH).title.as_str()).collect()
}

#[test]
fn a_sequence_orders_the_stops_and_leaves_their_addresses() {
    let lesson = pages("sequence = [3, 1]", "").unwrap();
    assert_eq!(walk(&lesson), "CAB");
    assert_eq!(lesson::previous_stop(&lesson, 0).map(|(lesson, stop)| lesson.address(stop)).unwrap(), "own:3");
    assert!(lesson::previous_stop(&lesson, 2).is_none());
    for (head, cause) in [("sequence = [4]", "1 to 3"), ("sequence = [0]", "1 to 3"), ("sequence = [2, 2]", "twice")] {
        let problem = pages(head, "").unwrap_err();
        assert!(problem.to_string().contains(cause) && problem.line == Some(2), "{problem}");
    }
}

#[test]
fn a_copy_keeps_the_teaching_order_and_one_stop_can_be_packed_alone() {
    let lesson = pages("sequence = [3, 1]", "").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let copy = Arc::new(lesson.copy_to(&root.join("copy")).unwrap());
    assert_eq!((walk(&copy).as_str(), copy.sequence()), ("CAB", &[0, 1, 2][..]));
    let alone =
        lesson::import_and_pack::write_new_course(&root.join("alone"), lesson.pack(1..2, PackNotes::Omit).unwrap());
    assert_eq!(walk(&Arc::new(alone.unwrap())), "B");
}

#[test]
fn a_fold_holds_the_paragraphs_between_its_tags() {
    let texts = [
        "One.\n\n<details><summary>Why</summary>\n\nTwo.\n\nThree.\n\n</details>\n\nFour.",
        "One.\n\n<details>\n<summary> Why </summary>\nTwo.\n\nThree.\n</details>\n\nFour.",
    ];
    for text in texts {
        let lesson = pages("", text).unwrap();
        let prose = lesson.stop_prose(2, Language::ENGLISH);
        let body = Vec::from_iter(prose.body.iter().map(|paragraph| paragraph.as_literal().unwrap().trim()));
        assert_eq!(body, ["One.", "Two.", "Three.", "Four."]);
        let sections = Vec::from_iter(prose.sections.iter().map(|it| (it.fold.as_deref(), it.paragraphs.clone())));
        assert_eq!(sections, [(None, 0..1), (Some("Why"), 1..3), (None, 3..4)]);
    }
}

#[test]
fn a_link_leads_only_to_a_stop_that_exists() {
    let address = |link| lesson::linked_stop(link).map(|(lesson, stop)| lesson.address(stop));
    assert_eq!(address("lesson:phong:3").unwrap(), "phong:3");
    assert!(address("lesson:phong").unwrap().starts_with("phong:"));
    assert_eq!(["lesson:phong:0", "lesson:phong:99", "lesson:nothing", "phong"].map(address), [None, None, None, None]);
}

#[test]
fn a_lesson_has_the_symbols_that_it_builds_on_and_its_own_come_first() {
    let meaning = |lesson: &Lesson, tex| {
        Symbol::find(&lesson.symbols(0, Language::ENGLISH), &SymbolKey::of_tex(tex)).map(|it| it.meaning.clone())
    };
    let lesson = pages("builds-on = ['phong']", "").unwrap();
    assert_eq!(meaning(&lesson, "n").unwrap(), "a count");
    assert!(meaning(&lesson, "k_d").unwrap().contains("diffuse"));
    assert_eq!(meaning(&pages("", "").unwrap(), "k_d"), None);
    assert_eq!(pages("builds-on = ['fong']", "").unwrap_err().line, Some(2));

    let mut draft = Draft::new(Path::new("other"), "Other", Language::ENGLISH);
    draft.stops.push(draft.copy_stop(&lesson, 0, &lesson.setup(0).unwrap()).unwrap());
    let other = draft.to_lesson().unwrap();
    assert_eq!(["n", "k_d"].map(|tex| meaning(&other, tex)), ["n", "k_d"].map(|tex| meaning(&lesson, tex)));
}
