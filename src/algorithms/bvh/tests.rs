use crate::{
    scene::render_options::{Method, Split},
    testing::{changed, scene, textbook},
};

#[test]
fn it_finds_what_the_wide_hierarchy_finds() {
    let wide = scene(
        "image.size = [60, 45]
        render.algorithm = 'raytrace'
        object = [
            { shape = 'plane', scale = 3 }, { shape = 'plane', scale = 2 },
            { shape = 'torus', segments = 12, rotation = [40, 0, 10] }, { shape = 'sphere', scale = [0.4, 1, 0.6] },
            { polygon = [[-2, 0, 1], [2, 0, 1], [2, 2, 0], [0, 0.6, 0.7], [-2, 2, 0]] },
        ]",
    );
    let wanted = textbook(&wide);
    for (split, leaf_size) in [(Split::Median, 1), (Split::SurfaceArea, 1), (Split::SurfaceArea, 7)] {
        let found = textbook(&changed(&wide, |scene| {
            (scene.options.algorithm, scene.options.split, scene.options.leaf_size) = (Method::Bvh, split, leaf_size);
        }));
        for pixel in wide.size.pixels() {
            let [found, wanted] = [&found, &wanted].map(|picture| (picture.buffers)(pixel).unwrap());
            assert_eq!((found.polygon, found.depth), (wanted.polygon, wanted.depth), "{split:?} {pixel:?}");
        }
    }
}
