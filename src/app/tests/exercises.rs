//! Tests of doing exercises and assignments at the keyboard.

use super::save_open_export::open_with_home;
use crate::{
    app::{
        dialog::Dialog,
        exercise::{action::ExerciseAction, state::ActiveExercise},
        files::{action::FileAction, export_format::PrintedSide, purpose::FilePurpose},
        gradebook::action::GradebookAction,
        lesson::action::LessonAction,
        platform::headless::Headless,
        window::action::WindowAction,
    },
    base::Conventions,
    teaching::{
        assignment::{Assignment, StudentWork, Task},
        exercise::{
            Difficulty,
            tests::{hand_solutions, pencil_exercises},
        },
    },
};
use egui::{Event, Key, Modifiers, PointerButton, pos2};

impl Headless {
    pub(super) fn active(&self) -> &ActiveExercise {
        self.app.state.exercise.as_ref().unwrap()
    }

    /// Types each line and its Enter, all in one burst.
    pub(super) fn enter(&mut self, lines: &[String]) {
        for line in lines {
            self.offscreen.events.push(Event::Text(line.clone()));
            let enter = |pressed| Event::Key {
                key: Key::Enter,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            self.offscreen.events.extend([true, false].map(enter));
        }
        for _ in 0..=lines.len() / 3 {
            self.settle();
        }
    }

    pub(super) fn begin(&mut self, id: &str, level: Difficulty) {
        let task = Task { exercise: Some(id.to_owned()), level, seed: Some(7), ..Task::default() };
        self.act(ExerciseAction::Begin(Assignment::free_practice(task, Conventions::textbook())));
    }

    /// The answers to the stage on the screen, as they would be worked out by hand.
    pub(super) fn hand_answers(&self) -> Vec<String> {
        let task = self.active().task();
        let (sheet, stage) = self.active().current_stage().unwrap();
        hand_solutions::solve(task.exercise.as_ref().unwrap(), sheet, task.level)[stage.blanks.clone()].to_vec()
    }

    pub(super) fn finish_task(&mut self) {
        for _ in self.active().stage_index()..self.active().current_stage().unwrap().0.stages.len() {
            self.visible_text();
            self.enter(&self.hand_answers());
        }
    }
}

#[test]
fn every_exercise_is_done_by_keyboard_alone() {
    let mut screen = Headless::open("tour");
    for (exercise, level) in
        pencil_exercises().flat_map(|exercise| [(exercise, Difficulty::Easy), (exercise, Difficulty::Hard)])
    {
        screen.press(Modifiers::NONE, Key::F2);
        screen.begin(exercise.id, level);
        screen.finish_task();
        let score = screen.active().answers().score;
        assert!(
            score.is_some_and(|[right, of]| right == of),
            "{} {level:?}: {:?}",
            exercise.id,
            screen.active().answers()
        );
    }
}

#[test]
fn every_stage_can_be_replayed_with_each_slip() {
    let mut screen = Headless::open("scanline:1");
    for exercise in pencil_exercises() {
        screen.begin(exercise.id, Difficulty::Hard);
        let sheet = screen.active().sheet().cloned().unwrap();
        for (index, stage) in sheet.stages.iter().enumerate() {
            screen.act(ExerciseAction::GiveUp);
            screen.visible_text();
            let slips = sheet.blanks[stage.blanks.start].slips.iter().map(|(_, slip)| slip.clone());
            for slip in slips.filter(|slip| !slip.edits.is_empty() && index == 1).map(Some).chain([None]) {
                let is_plain = slip.is_none();
                screen.act(ExerciseAction::Replay(slip));
                let step = screen.app.state.snapshot.step.as_ref().unwrap();
                assert!(
                    !is_plain || stage.start.is_end() || stage.start.matches(step.line, &step.place),
                    "{} {index}",
                    exercise.id
                );
                assert!(
                    screen.visible_text().contains("Back to the exercise") && screen.app.problem().is_none(),
                    "{} {index}",
                    exercise.id
                );
                screen.act(ExerciseAction::LeaveDebugger);
            }
            screen.act(ExerciseAction::GoToStage(index + 1));
        }
        assert_eq!(screen.active().answers().score.map(|[right, _]| right), Some(0));
    }
}

#[test]
fn a_slip_is_named_and_spoils_nothing_after_it() {
    let mut screen = Headless::open("tour");
    screen.begin("perspective", Difficulty::Easy);
    screen.enter(&["".to_owned(), "what".to_owned(), "1".to_owned()]);
    assert!(screen.visible_text().contains("still empty") && screen.active().answers().marked == 0);
    screen.begin("cube-map", Difficulty::Easy);
    let mut typed = screen.hand_answers();
    typed[1].insert(0, '-');
    screen.enter(&typed);
    assert!(screen.visible_text().contains("the sign is wrong"));
    screen.act(ExerciseAction::GiveUp);
    assert!(screen.visible_text().contains("the sign is wrong"));
    screen.press(Modifiers::NONE, Key::Enter);
    screen.finish_task();
    assert_eq!(screen.active().answers().score, Some([3, 4]));
}

#[test]
fn an_assignment_is_done_over_two_sittings_and_marked() {
    let home = tempfile::tempdir().unwrap();
    let tasks = ["edge-table", "texels"].map(|id| Task { exercise: Some(id.to_owned()), ..Task::default() });
    let set = Assignment { title: "Week 3".to_owned(), tasks: tasks.into(), ..Assignment::default() };
    let mut screen = open_with_home(home.path());
    screen
        .offscreen
        .events
        .push(Event::Paste(format!("Homework: https://example.org/#{} by Friday", set.share_string().unwrap())));
    screen.settle();
    screen.enter(&["张三".to_owned()]);
    screen.enter(&screen.hand_answers());
    screen.offscreen.events.push(Event::Text(screen.hand_answers()[0].clone()));
    screen.settle();
    let left = screen.active().work().clone();
    drop(screen);

    let mut screen = open_with_home(home.path());
    assert!(*screen.active().work() == left && screen.active().stage_index() == 1);
    screen.act(LessonAction::OpenFirstLesson);
    screen.act(FileAction::Open(set.share_string().unwrap()));
    assert_eq!(*screen.active().work(), left);
    screen.enter(&screen.hand_answers()[1..]);
    screen.finish_task();
    screen.press(Modifiers::NONE, Key::Enter);
    screen.finish_task();
    screen.press(Modifiers::NONE, Key::Enter);
    screen.click_text("Save as a file…");
    let Some(Dialog::Path(dialog, _)) = screen.app.state.dialog().cloned() else { panic!("no way to hand in") };
    assert!(dialog.typed().ends_with("Week-3-张三.handin"));
    screen.act(FileAction::UsePath(dialog.purpose().clone(), home.path().join("mine")));
    screen.act(FileAction::UsePath(FilePurpose::MarkHandIns, home.path().join("mine.handin")));
    assert!(
        screen.app.state.gradebook.marks().hand_ins[0]
            .scores
            .as_ref()
            .unwrap()
            .iter()
            .all(|score| score.right == score.total)
            && screen.visible_text().contains("张三")
    );
}

#[test]
fn a_lecturer_saves_an_assignment_its_key_and_its_marks() {
    let folder = tempfile::tempdir().unwrap();
    let task = Task { exercise: Some("texels".to_owned()), ..Task::default() };
    let assignment = Assignment { title: "Week 3".to_owned(), tasks: vec![task], ..Assignment::default() };
    let mut screen = Headless::open("tour");
    let save_as = |screen: &mut Headless, action: GradebookAction, name: &str| {
        screen.act(action);
        let Some(Dialog::Path(dialog, _)) = screen.app.state.dialog().cloned() else { panic!("no path is asked for") };
        assert_eq!(dialog.typed(), name);
        screen.use_path(dialog.purpose().clone(), folder.path().join(name));
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    };
    let saved = save_as(&mut screen, GradebookAction::SaveAssignment(assignment.clone()), "Week-3.toml");
    assert_eq!(saved, assignment.to_text());
    let print_key = GradebookAction::PrintAssignment {
        assignment: assignment.clone(),
        class_list: "Ada Lovelace".to_owned(),
        numbers: crate::teaching::assignment::PrintedNumbers::Homework,
        side: PrintedSide::Key,
    };
    assert!(save_as(&mut screen, print_key, "Week-3-Answer.html").contains("Ada Lovelace"));

    screen.act(FileAction::Open(StudentWork::new(assignment, "Ada Lovelace").hand_in_text().unwrap()));
    assert!(save_as(&mut screen, GradebookAction::SaveMarks, "Week-3.csv").contains("Ada Lovelace"));
    assert!(matches!(screen.app.state.dialog(), Some(Dialog::Marks(_))));
}

#[test]
fn a_monkey_cannot_unmark_a_stage() {
    let mut screen = Headless::open("tour");
    let mut random = fastrand::Rng::with_seed(14);
    for exercise in pencil_exercises() {
        screen.begin(exercise.id, Difficulty::Hard);
        for _ in 0..25 {
            let before = screen.active().work().clone();
            let pos = pos2(400.0 + random.f32() * 870.0, 50.0 + random.f32() * 660.0);
            let click = |pressed| Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            };
            match random.u8(..5) {
                0 => {
                    screen.enter(&[random.choice(["1", "-", "1e999", "0/0", "2-4", "é", "1,2,3"]).unwrap().to_owned()])
                }
                1 => screen.press(Modifiers::NONE, random.choice([Key::Tab, Key::Escape, Key::F2, Key::End]).unwrap()),
                2 => screen.act(
                    random
                        .choice([ExerciseAction::GiveUp, ExerciseAction::GoToStage(0), ExerciseAction::GoToStage(99)])
                        .unwrap(),
                ),
                _ => screen.offscreen.events.extend([Event::PointerMoved(pos), click(true), click(false)]),
            }
            screen.act(ExerciseAction::LeaveDebugger);
            screen.act(WindowAction::CloseDialog);
            screen.visible_text();
            let Some(now) = screen.app.state.exercise.as_ref().filter(|now| now.work().is_same_as(&before)) else {
                break;
            };
            let marked = now.sheet().unwrap().blanks_before(before.answers[0].marked);
            assert!(now.answers().marked >= before.answers[0].marked);
            assert!(marked.into_iter().all(|blank| now.answers().typed_in(blank) == before.answers[0].typed_in(blank)));
        }
    }
}
