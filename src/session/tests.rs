use super::{Command, Request, Session};
use crate::{setup::Setup, testing::Folder};
use std::sync::Arc;

/// A session that has begun to read a model of very many vertices, whose one face is `face`.
fn reading(folder: &Folder, face: &str) -> Session {
    let model = folder.write("long.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n".repeat(300_000) + face);
    let mut session = Session::open(Setup::open(&model).unwrap(), &[]);
    let share = session.pump().unwrap().loading.unwrap();
    assert!(0.0 < share && share < 1.0, "{share}");
    session
}

#[test]
fn a_long_model_is_read_in_slices() {
    let shown = reading(&Folder::new(), "f 1 2 -1").settle().unwrap();
    assert_eq!((shown.loading, shown.scene.unwrap().geometry.polygons.len()), (None, 1));
}

#[test]
fn a_fault_in_a_later_slice_names_its_line() {
    let problem = reading(&Folder::new(), "f 1 2 x").settle().err().unwrap();
    assert_eq!(problem.line, Some(900_001));
}

#[test]
fn a_newer_request_does_not_wait_for_a_model() {
    let mut session = reading(&Folder::new(), "f 1 2 3");
    let setup = Arc::new(Setup::parse("[[object]]\nshape = 'plane'").unwrap());
    session.command(Command::Show(Request { setup, ..Request::default() }));
    let next = session.pump().unwrap();
    assert!(next.loading.is_none() && next.scene.is_some());
}
