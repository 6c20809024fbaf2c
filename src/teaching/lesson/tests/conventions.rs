//! Tests that a textbook's conventions renumber a picture without changing it.

use crate::{
    engine::{
        buffer_file::{Buffer, BufferFormat},
        catalog::Engine,
    },
    testing,
};
use std::sync::Arc;

#[test]
fn y_up_renumbers_a_picture_and_leaves_it_upright() {
    for method in ["zbuffer", "scanline", "interval", "edge-function", "raytrace"] {
        let file = |y: &str| {
            let source = format!(
                "image.size = [41, 30]\nconventions.y = '{y}'\nrender.algorithm = '{method}'\ncamera.eye = [1.3, 2.1, 5.7]\n[[object]]\nshape = 'torus'"
            );
            let scene = testing::scene(&source);
            let picture = Engine::new(Arc::clone(&scene)).render(None).unwrap();
            Buffer::Id.encode(BufferFormat::Npy, &scene, &picture).unwrap()
        };
        let differing = file("up").chunks(4).zip(file("down").chunks(4)).filter(|(a, b)| a != b).count();
        assert!(differing <= 2, "{method}: only a centre on an edge may change hands, but {differing} did");
    }
}
