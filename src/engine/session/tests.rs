//! Tests that a session does its work in slices, and goes through the right phases.

use super::{
    CursorMove,
    Phase::{self, *},
    Session, SessionCommand, SessionRequest,
};
use crate::{
    base::{clock, sliced_task::SLICE},
    engine::setup::Setup,
    step::Level,
    testing::TempFolder,
};
use std::{sync::Arc, time::Duration};

/// Returns a session that has begun to read a model with very many vertices, whose only face is `face`.
fn reading(folder: &TempFolder, face: &str) -> Session {
    let model = folder.write("long.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n".repeat(300_000) + face);
    let mut session = Session::open(Setup::open(&model).unwrap(), &[]);
    let fraction = session.pump().unwrap().loading.unwrap();
    assert!(0.0 < fraction && fraction < 1.0, "{fraction}");
    session
}

#[test]
fn a_long_model_is_read_in_slices() {
    let shown = clock::simulated(SLICE, || reading(&TempFolder::new(), "f 1 2 -1").settle().unwrap());
    assert_eq!((shown.loading, shown.scene.unwrap().geometry.polygons.len()), (None, 1));
}

#[test]
fn a_fault_in_a_later_slice_names_its_line() {
    let problem = clock::simulated(SLICE, || reading(&TempFolder::new(), "f 1 2 x").settle().err().unwrap());
    assert_eq!(problem.line, Some(900_001));
}

#[test]
fn a_newer_request_does_not_wait_for_a_model() {
    clock::simulated(SLICE, || {
        let mut session = reading(&TempFolder::new(), "f 1 2 3");
        let setup = Arc::new(Setup::parse("[[object]]\nshape = 'plane'").unwrap());
        session.command(SessionCommand::Show(SessionRequest { setup, ..SessionRequest::default() }));
        let next = session.pump().unwrap();
        assert!(next.loading.is_none() && next.scene.is_some());
    });
}

/// Pumps until the session is idle, and returns the phases in which the pumps ended, without repeats.
fn phases(session: &mut Session) -> Vec<Phase> {
    let mut phases = Vec::new();
    while session.next_pump_in().is_some() {
        session.pump();
        phases.push(session.phase);
    }
    phases.push(session.phase.next(session.backlog()));
    phases.dedup();
    phases
}

fn show(session: &mut Session, source: &str, panels: &[&str]) -> Vec<Phase> {
    let setup = Arc::new(Setup::parse(source).unwrap());
    let panels = panels.iter().map(|&id| id.to_owned()).collect();
    session.command(SessionCommand::Show(SessionRequest { setup, panels, ..SessionRequest::default() }));
    phases(session)
}

const CUBE: &str = "image.size = [40, 30]\nobject = [{ shape = 'cube' }]\n";

#[test]
fn each_command_leads_through_the_phases_that_it_needs_and_no_others() {
    // With a clock that stands still, each phase finishes in one slice.
    clock::simulated(Duration::ZERO, || {
        let session = &mut Session::default();
        assert_eq!(phases(session), [Idle]);
        assert_eq!(show(session, CUBE, &[]), [Rendering, Indexing, Idle]);
        assert_eq!(show(session, &format!("{CUBE}view.pixel = [3, 3]"), &[]), [BuildingPanels, Idle]);
        assert_eq!(
            show(session, &format!("{CUBE}compare = [{{ render.cull = true }}]"), &[]),
            [Rendering, Indexing, Comparing, Idle]
        );
        session.command(SessionCommand::Move(CursorMove::By(Level::Pixel, -1)));
        assert_eq!(phases(session), [Seeking, Idle]);
        session.command(SessionCommand::Halt);
        assert_eq!(phases(session), [BuildingPanels, Halted]);
        assert_eq!(show(session, "object = [{ model = 'no such model.obj' }]", &[]), [BuildingPanels, Failed]);
        assert_eq!(show(session, CUBE, &[]).last(), Some(&Idle));
    });
}

#[test]
fn a_panels_long_work_is_done_in_slices() {
    clock::simulated(SLICE, || {
        let session = &mut Session::default();
        let setup = crate::open_by_name::open("radiosity:1", &[]).unwrap();
        let setup = setup
            .merged(&"render = { algorithm = 'radiosity', patches = 400 }\ncompare = []".parse().unwrap())
            .unwrap();
        assert!(show(session, &setup.to_text("".as_ref()), &["residual"]).contains(&RunningPanelTasks));
        assert!(session.settle().unwrap().panels.contains_key("residual"));
    });
}

#[test]
fn a_compared_jobs_model_is_read_in_slices_too() {
    let folder = TempFolder::new();
    let model = folder.write("long.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n".repeat(300_000) + "f 1 2 3");
    let source = format!("{CUBE}compare = [{{ object = [{{ model = '{}' }}] }}]", model.display());
    assert_eq!(clock::simulated(SLICE, || show(&mut Session::default(), &source, &[]))[0], Loading);
}

#[test]
fn what_is_kept_from_an_earlier_setup_is_outdated_until_it_arrives_again() {
    let setup = Setup::parse("image.size = [4, 4]").unwrap();
    let mut shown = Session::open(setup.clone(), &["picture", "counters"]).settle().unwrap();
    assert!(shown.outdated.is_empty());
    let edited = setup.edited(&[crate::exhibit::Edit::set("image.size", vec![5, 5])]).unwrap();
    let finished = Session::open(edited, &["picture", "counters"]).settle().unwrap();
    let mut picture_only = super::Snapshot { step: None, ..finished.clone() };
    picture_only.panels.remove("counters");
    shown.merge(picture_only);
    assert_eq!(Vec::from_iter(shown.outdated.iter().copied()), ["counters", "step"]);
    shown.merge(finished);
    assert!(shown.outdated.is_empty());
}
