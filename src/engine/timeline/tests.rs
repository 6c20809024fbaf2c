//! Tests of breakpoints, anchors and running to a pixel, driven through a session as in the app.

use super::{Anchor, EarlierUnits, Timeline, checkpoints::MIN_SPACING};
use crate::{
    algorithms::zbuffer::ZBuffer,
    base::{Pixel, clock},
    engine::{
        session::{CurrentStep, CursorMove, Session, SessionCommand, SessionRequest},
        setup::Setup,
    },
    exhibit::Edit,
    step::{Algorithm, Level},
    testing,
};
use std::sync::Arc;

/// Two squares. A covers columns 1–4 of rows 1–3, and B, which is behind it, covers columns 3–6 of rows 2–4.
const SQUARES: &str = "
    image.size = [8, 6]
    camera = { eye = [4, -3, 0], target = [4, -3, -1], height = 6 }
    object = [
        { polygon = [[1, -1, -2], [1, -4, -2], [5, -4, -2], [5, -1, -2]] },
        { polygon = [[3, -2, -3], [3, -5, -3], [7, -5, -3], [7, -2, -3]] },
    ]
";

struct Driver {
    setup: Setup,
    session: Session,
}

/// A step's line, polygon, column and row.
type Location = (&'static str, Option<u32>, Option<u32>, Option<u32>);

fn at(line: &'static str, polygon: u32, x: u32, y: u32) -> Location {
    (line, Some(polygon), Some(x), Some(y))
}

const START: Location = ("clear", None, None, None);
const END: Location = ("done", None, None, None);

impl Driver {
    fn new(keys: &str) -> Self {
        let setup = Setup::parse(&format!("{SQUARES}{keys}")).unwrap();
        Self { session: Session::open(setup.clone(), &[]), setup }
    }

    fn step(&mut self) -> CurrentStep {
        self.session.settle().unwrap().step.unwrap()
    }

    fn place(&mut self) -> Location {
        let CurrentStep { line, place, .. } = self.step();
        (line.name(), place.polygon.map(|id| id.0), place.column, place.row)
    }

    fn go(&mut self, cursor_move: CursorMove) -> Location {
        self.session.command(SessionCommand::Move(cursor_move));
        self.place()
    }

    fn edit(&mut self, edit: Edit) -> Location {
        self.step();
        self.setup = self.setup.edited(&[edit]).unwrap();
        self.session.command(SessionCommand::Show(SessionRequest {
            setup: Arc::new(self.setup.clone()),
            ..SessionRequest::default()
        }));
        self.place()
    }
}

#[test]
fn a_line_breakpoint_stops_every_time_in_both_directions() {
    let mut driver = Driver::new("cursor.line = 'start'\nbreakpoints.lines = ['keep']");
    let hidden = [(3, 2), (4, 2), (3, 3), (4, 3)].map(|(x, y)| at("keep", 1, x, y));
    for expected in hidden {
        assert_eq!(driver.go(CursorMove::ToNextBreakpoint), expected);
        assert!(driver.step().at_breakpoint);
    }
    assert_eq!(driver.go(CursorMove::ToNextBreakpoint), END);
    for expected in hidden.into_iter().rev().chain([START]) {
        assert_eq!(driver.go(CursorMove::ToPreviousBreakpoint), expected);
    }
}

#[test]
fn a_pixel_breakpoint_stops_once_for_each_polygon_that_comes_to_it() {
    for algorithm in ["zbuffer", "scanline"] {
        let keys = format!("cursor.line = 'start'\nbreakpoints.pixels = [[4, 3]]\nrender.algorithm = '{algorithm}'");
        let mut driver = Driver::new(&keys);
        assert_eq!(
            [(); 3].map(|()| driver.go(CursorMove::ToNextBreakpoint)),
            [at("depth", 0, 4, 3), at("depth", 1, 4, 3), END]
        );
    }
}

#[test]
fn a_polygon_breakpoint_stops_once_however_many_bands_the_polygon_takes() {
    let mut driver = Driver::new("cursor.line = 'start'\nbreakpoints.polygons = [1]");
    driver.edit(Edit::set("image.size", vec![400, 300]));
    assert_eq!([(); 2].map(|()| driver.go(CursorMove::ToNextBreakpoint)), [("polygon", Some(1), None, None), END]);
    assert_eq!(driver.go(CursorMove::ToPreviousBreakpoint), ("polygon", Some(1), None, None));
}

#[test]
fn a_long_step_ends_early_at_a_breakpoint() {
    let mut driver = Driver::new("cursor.line = 'start'\nbreakpoints.pixels = [[2, 2]]");
    assert_eq!(driver.go(CursorMove::By(Level::Pixel, 5)), at("write", 0, 1, 2));
    assert_eq!(driver.go(CursorMove::By(Level::Polygon, 1)), at("depth", 0, 2, 2));
}

#[test]
fn stepping_stops_at_both_ends() {
    let mut driver = Driver::new("");
    assert_eq!(driver.go(CursorMove::By(Level::Line, 1)), END);
    assert_eq!(driver.go(CursorMove::By(Level::Pixel, -1)), at("write", 1, 6, 4));
    assert_eq!(driver.go(CursorMove::By(Level::Row, -1000)), START);
    assert_eq!(driver.go(CursorMove::ToStep(u64::MAX)), END);
}

#[test]
fn running_to_a_pixel_visits_each_claim_and_starts_over() {
    let mut driver = Driver::new("");
    let visits = [(); 3].map(|()| driver.go(CursorMove::ToPixel(Pixel::new(3, 2))));
    assert_eq!(visits, [at("depth", 0, 3, 2), at("depth", 1, 3, 2), at("depth", 0, 3, 2)]);
    // No polygon covers this pixel, so the cursor stays where it is.
    assert_eq!(driver.go(CursorMove::ToPixel(Pixel::new(0, 4))), at("depth", 0, 3, 2));
}

#[test]
fn an_anchor_passes_over_as_many_matches_as_it_says() {
    let mut driver = Driver::new("cursor = { line = 'test', row = 2, skip = 5 }");
    assert_eq!(driver.place(), at("test", 1, 4, 2));
    assert_eq!(driver.go(CursorMove::To(Anchor::start())), START);
}

#[test]
fn the_place_outlasts_changes_of_scene_and_of_algorithm() {
    let mut driver = Driver::new("cursor = { line = 'keep', row = 3, column = 4 }");
    let kept = at("keep", 1, 4, 3);
    let before = driver.step().number;
    assert_eq!(driver.edit(Edit::numbers("object.0.polygon.0", [0.0, 0.0, -2.0])), kept);
    assert_ne!(driver.step().number, before);
    // With B in front there is no such step, and the pixel stands in until there is one again.
    assert_eq!(driver.edit(Edit::numbers("object.1.position", [0.0, 0.0, 2.0])), at("depth", 1, 4, 3));
    assert_eq!(driver.edit(Edit::remove("object.1.position")), kept);
    assert_eq!(driver.edit(Edit::set("render.algorithm", "scanline")), kept);
}

#[test]
fn checkpoints_are_thinned_to_fit_their_memory_and_seeks_stay_right() {
    let scene = testing::scene("image.size = [40, 30]\nobject = [{ shape = 'sphere', segments = 12 }]");
    let run = |memory_cap| {
        let mut timeline = Timeline::start(Arc::new(ZBuffer::prepare(&scene, None).unwrap()), memory_cap);
        // On this clock a checkpoint is due after every unit.
        clock::simulated(MIN_SPACING, || timeline.finish());
        timeline
    };
    let roomy = run(usize::MAX);
    let cramped = run(0);
    assert!(roomy.checkpoints.iter().count() > 4 * cramped.checkpoints.iter().count());
    for step in (0..cramped.steps()).step_by(97) {
        let (sought, _) = cramped.seek(step).unwrap();
        let replayed = cramped.run_from_start(step, EarlierUnits::Probed);
        assert_eq!((sought.line(), sought.place()), (replayed.line(), replayed.place()));
        assert_eq!(sought.counters(), replayed.counters(), "step {step}");
    }
}
