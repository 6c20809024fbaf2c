//! Tests of hints, second tries, worked solutions and what they earn.

use crate::{
    app::{
        dialog::Dialog, exercise::action::ExerciseAction, platform::headless::Headless, widgets::theme::LIGHT,
        window::action::WindowAction,
    },
    base::Language,
    exhibit::{Edit, Tone},
    teaching::{
        assignment::Score,
        exercise::{BlankKind, Difficulty, Slip, Verdict, tests::working::pencil},
    },
};
use egui::{Event, Shape};

fn begin(id: &str) -> Headless {
    let mut screen = Headless::open("lines:2");
    screen.begin(id, Difficulty::Easy);
    screen
}

impl Headless {
    fn score(&self) -> Score {
        Score::new(self.active().sheet().unwrap(), self.active().answers())
    }

    /// Fills in the stage without checking it, with `text` in the blank of this index and the rest right.
    fn fill_in_with(&mut self, index: usize, text: &str) {
        let mut typed = self.hand_answers();
        typed[index] = text.to_owned();
        for (blank, text) in self.active().current_stage().unwrap().1.blanks.clone().zip(typed) {
            self.app.act(ExerciseAction::SetAnswer(blank, text));
        }
        self.settle();
    }
}

#[test]
fn a_wrong_answer_gets_a_hint_and_a_second_try_for_half_its_mark() {
    let mut screen = begin("phong");
    let right = screen.hand_answers();
    screen.fill_in_with(0, "77");
    screen.act(ExerciseAction::Check);
    let text = screen.visible_text();
    assert!(text.contains("77 is not right") && text.contains("half its mark") && !text.contains("Right answer"));
    assert_eq!(Vec::from_iter(screen.active().open_blanks()), [0]);
    assert_eq!(screen.active().lit_line(), None);

    screen.enter(&[String::new()]);
    assert!(screen.visible_text().contains("Change an answer") && screen.active().answers().marked == 0);
    screen.enter(&right[..1]);
    let answers = screen.active().answers();
    assert_eq!((answers.marked, answers.first_try_in(0), answers.typed_in(0)), (1, Some("77"), &*right[0]));
    assert!(screen.visible_text().contains("Your answer: 77") && screen.visible_text().contains("half the mark"));
    assert_eq!(screen.score().marks(), right.len() as f64 - 0.5);
}

#[test]
fn a_second_wrong_answer_gets_the_worked_line_which_can_be_lit() {
    let mut screen = begin("active-edges");
    let sheet = screen.active().sheet().cloned().unwrap();
    screen.fill_in_with(0, "77");
    screen.act(ExerciseAction::Check);
    screen.enter(&["78".to_owned()]);
    let text = screen.visible_text();
    assert!(text.contains("Second try: 78") && text.contains("Right answer"), "{text}");
    let line = sheet.blanks[0].line.unwrap();
    assert!(text.contains(&sheet.working[line].meaning.localize(Language::ENGLISH)));
    // Nothing is known about this error, so no line may look like its place.
    assert!(screen.active().lit_line().is_none() && !text.contains("probably in this step"));

    let last = sheet.blanks[sheet.stages[0].blanks.end - 1].line.unwrap();
    screen.act(ExerciseAction::LightLine(last));
    screen.click_text("78");
    assert_eq!(screen.active().lit_line(), Some(line));
}

#[test]
fn a_carried_slip_costs_one_mark_and_the_screen_says_why() {
    let mut screen = begin("phong");
    let sheet = screen.active().sheet().cloned().unwrap();
    let typed = pencil(&sheet, Some(0));
    let mut is_explained = false;
    for (index, stage) in sheet.stages.iter().enumerate() {
        for blank in stage.blanks.clone() {
            screen.app.act(ExerciseAction::SetAnswer(blank, typed[blank].clone()));
        }
        screen.act(ExerciseAction::Check);
        if screen.active().is_second_try() {
            screen.act(ExerciseAction::GiveUp);
        }
        is_explained |= screen.visible_text().contains("worked correctly from your answer for");
        screen.act(ExerciseAction::GoToStage(index + 1));
    }
    let total = sheet.blanks.len();
    assert!(is_explained);
    assert_eq!(screen.active().answers().marks(), Some((total as f64 - 1.0, total)));

    // Correcting the slip earns half of that mark back, and what followed from it keeps its marks.
    let mut corrected = screen.active().answers().clone();
    corrected.typed[0] = sheet.answer(0, Language::ENGLISH);
    assert_eq!(Score::new(&sheet, &corrected).marks(), total as f64 - 0.5);
}

#[test]
fn the_cards_follow_the_students_own_working_in_order() {
    let mut screen = Headless::open("lines:2");
    screen.paste("exercise:slabs:53");
    screen.enter(&["5", "15", "3.75", "8.75"].map(String::from));
    screen.act(ExerciseAction::GiveUp);
    let text = screen.visible_text();
    let places = ["leads to your answer", "probably in this step", "one already counted"].map(|part| text.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{text}");
    let sheet = screen.active().sheet().cloned().unwrap();
    let givens = sheet.working.named_lines(sheet.blanks[0].line.unwrap());
    for given in givens.into_iter().filter(|&line| sheet.working.is_given(line)) {
        assert!(text.contains(&sheet.working[given].meaning.localize(Language::ENGLISH)), "{text}");
    }
    assert!(text.contains("15 → 10"), "{text}");
}

#[test]
fn a_blank_with_two_choices_has_no_second_try() {
    let mut screen = begin("projector");
    let sheet = screen.active().sheet().cloned().unwrap();
    let other_choice = |number: usize| match &sheet.blanks[number].kind {
        BlankKind::Choice(choices) if choices.len() == 2 => choices.iter().find(|it| **it != sheet.blanks[number].key),
        _ => None,
    };
    let (number, wrong) = (0..sheet.blanks.len()).find_map(|number| Some((number, other_choice(number)?))).unwrap();
    while !screen.active().current_stage().unwrap().1.blanks.contains(&number) {
        screen.enter(&screen.hand_answers());
    }
    let stage = screen.active().stage_index();
    screen.fill_in_with(number - sheet.stages[stage].blanks.start, &wrong.localize(Language::ENGLISH));
    screen.act(ExerciseAction::Check);
    assert!(screen.active().answers().marked == stage + 1 && screen.active().answers().first_tries.is_empty());
    assert!(matches!(screen.active().result(number).unwrap().first, Verdict::Wrong(_)));
}

#[test]
fn what_is_typed_counts_unchecked_and_show_me_says_its_cost_first() {
    let mut screen = begin("texels");
    let others = screen.hand_answers().len() - 1;
    screen.fill_in_with(0, "");
    assert_eq!((screen.score().right, screen.score().is_finished), (others, false));
    for (choice, marked) in [("Keep trying", 0), ("Show the answer", 1)] {
        screen.click_text("Show me");
        assert!(screen.visible_text().contains("will earn no mark") && screen.active().answers().marked == 0);
        screen.click_text(choice);
        assert_eq!((screen.active().answers().marked, screen.score().right), (marked, others));
    }
}

#[test]
fn arithmetic_is_read_as_it_is_typed_and_the_problem_can_be_shared() {
    let mut screen = begin("phong");
    screen.offscreen.events.push(Event::Text("3 3/4".to_owned()));
    screen.settle();
    assert!(screen.visible_text().contains("3 3/4 = 3.75") && screen.visible_text().contains("Seed 7"));
    assert!(screen.visible_text().contains("decimals"));
    screen.click_text("Share this problem");
    let Some(Dialog::Share(dialog, _)) = screen.app.state.dialog() else { panic!("nothing is shared") };
    assert_eq!(dialog.code().as_deref(), Ok("exercise:phong:7"));
    screen.click_background();
    screen.paste("exercise:texels:8:hard\n");
    assert_eq!((screen.active().task().seed, screen.active().task().level), (Some(8), Difficulty::Hard));
}

#[test]
fn the_debugger_is_titled_by_the_exercise_and_a_slip_does_not_look_right() {
    let mut screen = begin("active-edges");
    let title = screen.active().task().title(Language::ENGLISH);
    let has_green = |screen: &Headless| {
        let green = LIGHT.tone(Tone::Good);
        let is_green = |shape: &Shape| matches!(shape, Shape::Rect(it) if it.stroke.color == green || it.fill == LIGHT.tint(green));
        screen.offscreen.shapes.iter().any(|clipped| is_green(&clipped.shape))
    };
    screen.act(ExerciseAction::GiveUp);
    screen.click_text("Step through it");
    let text = screen.visible_text();
    assert!(text.contains(&title) && text.contains("The correct working") && !text.contains("Untitled"), "{text}");

    // The step that adds the first edges shows them in green.
    let step_to_green = |screen: &mut Headless| {
        (0..6).any(|_| {
            screen.press(egui::Modifiers::NONE, egui::Key::ArrowRight);
            has_green(screen)
        })
    };
    assert!(has_green(&screen) || step_to_green(&mut screen));
    screen.act(ExerciseAction::LeaveDebugger);
    let slip = Slip { edits: vec![Edit::set("conventions.centre", 0.5)], ..Slip::new("The other centre.".into()) };
    screen.act(ExerciseAction::Replay(Some(slip)));
    assert!(screen.visible_text().contains("its values are wrong") && screen.visible_text().contains("other centre"));
    assert!(!has_green(&screen) && !step_to_green(&mut screen));
}

#[test]
fn the_debugger_gives_the_lesson_back_by_its_button_and_by_undo() {
    let mut screen = begin("active-edges");
    screen.act(ExerciseAction::GiveUp);
    screen.click_text("Step through it");
    screen.act(WindowAction::Undo);
    assert!(screen.app.state.exercise_on_screen().is_some() && screen.app.stop() == "lines:2");

    screen.click_text("Step through it");
    screen.set("object.0.kd", 0.1);
    screen.click_text("Back to the exercise");
    assert!(screen.visible_text().contains("Right answer"));
    screen.click_text("Close");
    assert!(screen.app.state.exercise.is_none() && screen.app.stop() == "lines:2");
}

#[test]
fn an_exams_hint_is_short_and_says_each_thing_once() {
    let hint_after_a_wrong_answer = |id: &str| {
        let mut screen = Headless::open("lines:2");
        screen.begin(id, Difficulty::Exam);
        let before = screen.visible_text();
        assert!(before.contains("Enter to check it") && !before.contains("Step 1 of 1"), "{before}");
        screen.enter(&["77".to_owned()]);
        screen
    };
    let mut screen = hint_after_a_wrong_answer("phong");
    assert!(screen.visible_text().contains("one more try") && !screen.visible_text().contains("unit vector"));

    screen = hint_after_a_wrong_answer("shadow-look-up");
    screen.click_text("Earlier steps");
    assert_eq!(screen.visible_text().matches("texels in turn").count(), 1);
}
