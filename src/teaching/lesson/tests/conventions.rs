//! The course in a textbook's conventions.

use crate::{
    base::{Conventions, Language, sliced_task::block_on},
    engine::{
        catalog::Engine,
        session::{Session, SessionRequest},
        setup::{SceneLoader, Setup},
    },
    scene::render_options::Method,
    teaching::lesson::course,
};
use std::sync::Arc;

#[test]
fn every_stop_holds_with_y_up_and_whole_numbers() {
    let mut faults = Vec::new();
    for (lesson, stop) in course().iter().flat_map(|lesson| (0..lesson.stops().len()).map(move |stop| (lesson, stop))) {
        let setup = lesson.in_conventions(stop, lesson.setup(stop).unwrap(), Conventions::textbook());
        assert_eq!(setup.conventions, Conventions::textbook(), "{}", lesson.address(stop));
        // Radiosity's words are about patches, and it is slow.
        if setup.render.algorithm == Method::Radiosity {
            continue;
        }
        let (mut session, panels) = (Session::default(), lesson.body_panels(stop));
        let hides_answer = lesson.stops()[stop].question.is_some();
        let screen = block_on(session.evaluate(SessionRequest {
            setup: Arc::new(setup.clone()),
            panels,
            hides_answer,
            ..SessionRequest::default()
        }))
        .unwrap();
        let is_posed = !hides_answer
            || lesson
                .pose(stop, &block_on(lesson.question_states(stop, &setup, &mut session)).unwrap(), Language::ENGLISH)
                .is_ok();
        if !is_posed || lesson.body(stop, &screen, Language::CHINESE).into_iter().any(|said| said.is_err()) {
            faults.push(lesson.address(stop));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn y_up_renumbers_a_picture_and_leaves_it_upright() {
    for method in ["zbuffer", "scanline", "interval", "edge-function", "raytrace"] {
        let file = |y: &str| {
            let source = format!(
                "image.size = [41, 30]\nconventions.y = '{y}'\nrender.algorithm = '{method}'\ncamera.eye = [1.3, 2.1, 5.7]\n[[object]]\nshape = 'torus'"
            );
            let scene = Arc::new(SceneLoader::default().build(&Setup::parse(&source).unwrap()).unwrap());
            let picture = Engine::new(Arc::clone(&scene)).render(None).unwrap();
            crate::engine::buffer_file::Buffer::Id
                .encode(crate::engine::buffer_file::BufferFormat::Npy, &scene, &picture)
                .unwrap()
        };
        let differing = file("up").chunks(4).zip(file("down").chunks(4)).filter(|(a, b)| a != b).count();
        assert!(differing <= 2, "{method}: only a centre on an edge may change hands, but {differing} did");
    }
}
