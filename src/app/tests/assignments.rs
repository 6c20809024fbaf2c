//! Tests of setting and doing an assignment: its weights, its own questions, and answers that are withheld.

use super::{attempts::new_home, save_open_export::open_with_home};
use crate::{
    app::{
        diagnosis::action::DiagnosisAction, dialog::Dialog, exercise::action::ExerciseAction,
        files::action::FileAction, gradebook::state::AssignmentDialog, platform::headless::Headless,
        preferences::Preferences, window::action::WindowAction,
    },
    base::{Conventions, Language, sliced_task::block_on},
    teaching::{
        assignment::{Assignment, HandIn, Student, StudentWork, Task, marking::mark, task_tests::write_lesson},
        exercise::{Difficulty, SheetGenerator, tests::hand_solutions},
    },
};

fn task(exercise: &str) -> Task {
    Task { exercise: Some(exercise.to_owned()), seed: Some(7), ..Task::default() }
}

fn withheld(tasks: Vec<Task>) -> Assignment {
    Assignment { title: "Quiz".to_owned(), withhold: true, tasks, ..Assignment::default() }
}

impl Headless {
    fn sign(&mut self, set: Assignment) {
        self.act(ExerciseAction::Begin(set));
        self.act(ExerciseAction::Sign(Student::new("1", "Ada")));
    }

    /// Types the right answer into every blank of a task that is laid out all at once.
    fn fill_in_whole_task(&mut self) {
        let work = self.active().work().clone();
        let sheet = block_on(work.set.sheet(&mut SheetGenerator::default(), work.task, "1", Language::ENGLISH));
        let id = self.active().task().exercise.clone().unwrap();
        for (blank, text) in hand_solutions::solve(&id, &sheet.unwrap(), Difficulty::Easy).into_iter().enumerate() {
            self.app.act(ExerciseAction::SetAnswer(blank, text));
        }
        self.settle();
    }

    fn shown_hand_in(&self) -> StudentWork {
        let Some(Dialog::Share(dialog, _)) = self.app.state.dialog() else { panic!("no hand-in is shown") };
        HandIn::from_text("", dialog.code().as_ref().unwrap()).remove(0).work.unwrap()
    }

    fn assert_nothing_is_given_away(&self) {
        let text = self.visible_text();
        for leak in ["Check", "Show me", "Step through", "Right", "not right", "Seed", "that differ", "Your mark"] {
            assert!(!text.contains(leak), "{leak}: {text}");
        }
        let active = self.active();
        assert!(active.result(0).is_none() && active.answers().marked == 0 && active.answers().first_tries.is_empty());
    }
}

#[test]
fn withheld_work_is_marked_only_when_it_is_handed_in_and_is_then_final() {
    let home = new_home();
    let set = withheld(vec![Task { weight: Some(3.0), ..task("bresenham") }, task("cube-map")]);
    let mut screen = open_with_home(home.path());
    screen.sign(set.clone());
    screen.enter(&["77".to_owned()]);
    for action in [ExerciseAction::Check, ExerciseAction::GiveUp, ExerciseAction::Replay(None)] {
        screen.act(action);
        screen.assert_nothing_is_given_away();
    }
    screen.fill_in_whole_task();
    screen.app.save_now();
    let mut stale = open_with_home(home.path());
    stale.assert_nothing_is_given_away();
    assert!(stale.visible_text().contains("75 pts"));

    for choice in ["Keep working", "Hand in now"] {
        screen.click_text("Hand in…");
        assert!(screen.visible_text().contains("is final") && screen.visible_text().contains("One task has no answer"));
        assert!(screen.active().work().is_withheld());
        screen.click_text(choice);
    }
    let handed_in = screen.shown_hand_in();
    assert!(handed_in.total() == Some(75.0) && handed_in.answers.iter().all(|answers| answers.checksum.is_some()));
    screen.act(WindowAction::CloseDialog);
    screen.act(ExerciseAction::GoToTask(1));
    assert!(screen.visible_text().contains("Your mark: 75 of 100") && screen.visible_text().contains("Right answer"));

    // Neither typing, a window that has not heard, undoing nor beginning again makes a better hand-in.
    screen.act(ExerciseAction::SetAnswer(0, "+x".to_owned()));
    screen.app.save_now();
    stale.app.act(ExerciseAction::SetAnswer(0, "5".to_owned()));
    stale.app.save_now();
    stale.settle();
    screen.act(WindowAction::Undo);
    screen.act(ExerciseAction::DeleteAttempt(handed_in.clone()));
    screen.sign(set);
    for window in [&screen, &stale] {
        assert_eq!(window.active().work().answers, handed_in.answers);
        assert!(window.active().open_blanks().next().is_none() && window.active().sheet().unwrap().stages.len() > 1);
    }
}

#[test]
fn a_mock_paper_asks_no_name_and_its_spare_cells_cannot_be_told_apart() {
    let paper = Assignment::mock_paper(vec![task("zbuffer")], Conventions::default());
    let mut screen = Headless::open("lines:2");
    screen.act(FileAction::Open(paper.address().unwrap()));
    screen.assert_nothing_is_given_away();
    let sheet = screen.active().sheet().cloned().unwrap();
    for column in &sheet.min_columns[..3] {
        assert_eq!(sheet.blanks[screen.active().focused_blank()].column, *column);
        screen.enter(&[String::new()]);
    }
    screen.fill_in_whole_task();
    screen.click_text("Finish and mark");
    screen.click_text("Mark it now");
    assert!(screen.visible_text().contains("Your mark: 100 of 100"));
    assert!(matches!(screen.app.state.dialog(), Some(Dialog::PaperMarks(_))));
    assert!(screen.active().sheet().unwrap().blanks.len() < sheet.blanks.len());
}

#[test]
fn withheld_code_is_neither_checked_nor_diagnosed() {
    let mut screen = Headless::open("lines:2");
    screen.sign(withheld(vec![task("code-depth-test")]));
    screen.set("view.panels", vec![vec!["beside"]]);
    screen.act(ExerciseAction::Check);
    screen.act(DiagnosisAction::CheckCode);
    assert!(!screen.active().has_failed_check() && screen.app.state.per_document.diagnosis.report().is_none());
    screen.assert_nothing_is_given_away();
    screen.act(ExerciseAction::Finish);
    assert_eq!(screen.shown_hand_in().total(), Some(0.0));
    assert!(screen.visible_text().contains("Pixels that differ"));
}

#[test]
fn a_choice_that_was_never_checked_is_handed_in_and_marked() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("mine");
    write_lesson(&folder, "question.choices = ['let.answer == 41', 'let.answer == 42']");
    std::fs::write(folder.join("en.md"), "# Mine\n## Cover\n## Sevens\n? Six sevens?\n\n( ) 41\n( ) 42\n\n! So.")
        .unwrap();
    let mut screen = Headless::open(folder.to_str().unwrap());
    screen.act(WindowAction::OpenDialog(Dialog::Assignment(AssignmentDialog::default())));
    for label in ["Questions", "+  Mine", "Withhold hints"] {
        screen.click_text(label);
    }
    assert!(screen.visible_text().contains("cannot be handed out yet: an assignment needs a title"));
    std::fs::write(home.path().join("class.txt"), "Ada\nBo").unwrap();
    screen.act(FileAction::Dropped(vec![home.path().join("class.txt")]));
    assert!(screen.visible_text().contains("Students: 2."));
    let draft = screen.app.state.preferences.draft.clone();
    assert!(draft.withhold && draft.tasks[0].question.as_deref() == Some("mine:2") && draft.tasks[0].stop.is_some());

    screen.sign(Assignment { title: "A".to_owned(), withhold: false, ..draft });
    screen.click_text("B");
    screen.click_text("Hand in…");
    let work = screen.shown_hand_in();
    assert!(work.answers[0].marked == 0 && work.answers[0].checksum.is_some());
    let hand_ins = HandIn::from_text("", &work.hand_in_text().unwrap());
    let marks = mark(work.set, &hand_ins, &[], Language::ENGLISH);
    assert_eq!(marks.hand_ins[0].scores.as_ref().unwrap()[0].percent(), 100.0);
}

#[test]
fn released_preferences_keep_the_signature_and_the_draft() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/withheld/preferences.toml");
    let Preferences { student, student_name, draft, .. } =
        Preferences::parse(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert_eq!([student, student_name, draft.tasks[1].title(Language::ENGLISH)], ["0023", "张三", "Sevens"]);
    assert!(draft.withhold && draft.is_weighted());
}
