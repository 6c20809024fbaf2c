//! Tests of texture filtering, generated coordinates, cube maps and the projector.

use super::{
    Surface, cube_map,
    projector::SlideProjection,
    texture_filtering::{TextureLookup, wrapped},
};
use crate::{
    base::{Mistake, Pixel, Rgb, sliced_task::block_on},
    scene::{
        PolygonIx, builtin_textures,
        render_options::{Filter, Wrap},
        texture::{CubeFace, Encoding, Image, TextureMap},
    },
    testing::{changed, scene, textbook},
};
use glam::{DVec3, UVec3, Vec2, Vec3, Vec4Swizzles};
use std::sync::Arc;

fn map(image: Image, filter: Filter) -> TextureMap {
    TextureMap::new(Arc::new(image), filter, Wrap::Clamp)
}

#[test]
fn indices_wrap() {
    let row = |wrap| (-4..7).map(|index| wrapped(wrap, index, 3).to_string()).collect::<String>();
    assert_eq!([Wrap::Repeat, Wrap::Clamp, Wrap::Mirror].map(row), ["20120120120", "00000122222", "22100122100"]);
}

#[test]
fn linear_filtering_gives_back_a_linear_image_in_three_dimensions() {
    let image = Image::from_fn(UVec3::splat(4), |at| [at.x, 3 - at.y, at.z].map(|i| (i * 60 + 30) as u8));
    let map = map(image, Filter::Linear);
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let at = Vec3::new(random.f32(), random.f32(), random.f32()) * 0.75 + 0.125;
        assert!(TextureLookup::new(&map, Encoding::Linear, at).value().abs_diff_eq(at * 240.0 / 255.0, 1e-5));
    }
}

#[test]
fn wild_coordinates_give_a_texel() {
    let map = map(Image::from_fn(UVec3::new(3, 2, 1), |_| [255; 3]), Filter::Mipmap);
    for wild in [f32::NAN, f32::INFINITY, -1e30, 1e12] {
        let lookup = TextureLookup { level: wild, ..TextureLookup::new(&map, Encoding::Srgb, Vec3::splat(wild)) };
        assert!(lookup.value().abs_diff_eq(Rgb::ONE, 1e-5), "{wild}");
    }
}

#[test]
fn the_last_mipmap_level_is_the_mean_in_linear_light() {
    let checks = Image::from_fn(UVec3::new(8, 4, 1), |at| [255 * ((at.x + at.y) % 2) as u8; 3]);
    let map = map(checks, Filter::Mipmap);
    let value = TextureLookup { level: 9.0, ..TextureLookup::new(&map, Encoding::Srgb, Vec3::ZERO) }.value();
    assert!(value.abs_diff_eq(Rgb::splat(0.5), 0.005));
}

#[test]
fn the_mipmap_level_follows_the_differences_between_pixels() {
    let floor = scene(
        r#"
        image.size = [200, 150]
        camera = { eye = [0.3, 0.5, 1.4], up = [0.3, 1, 0] }
        object = [{ shape = "plane", texture = { image = "builtin:grid", filter = "mipmap" } }]
        "#,
    );
    let picture = textbook(&floor);
    let lens = floor.lens();
    let at = |x, y| (picture.buffers)(Pixel::new(x, y)).unwrap();
    let surface =
        Surface::from_camera(&floor, &lens, PolygonIx(0), lens.world_at(Pixel::new(90, 70).center(), at(90, 70).depth));
    let texture = surface.material.texture.as_ref().unwrap();
    let level = surface.lookup(&floor, texture, Encoding::Srgb).level;
    let longer = at(89, 70).uv.distance(at(91, 70).uv).max(at(90, 69).uv.distance(at(90, 71).uv)) / 2.0;
    assert!((level - (longer * texture.image.size.x as f32).log2()).abs() < 0.01);
}

#[test]
fn generated_coordinates_match_a_spheres_stored_ones() {
    let uv = |coordinates: &str| {
        let object = format!("shape = 'sphere', coordinates = '{coordinates}', texture.image = 'builtin:ramp'");
        let rest = "position = [0.1, 0, 0], rotation = [20, 30, 0], scale = 0.8";
        let ball = scene(&format!("image.size = [9, 9]\ncamera.eye = [0, 0, 4]\nobject = [{{ {object}, {rest} }}]"));
        (textbook(&ball).buffers)(Pixel::new(5, 3)).unwrap().uv
    };
    assert!(uv("sphere").abs_diff_eq(uv("stored"), 2e-3));
}

#[test]
fn a_direction_and_its_place_on_the_cube_lead_to_each_other() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..500 {
        let v = Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5;
        let coords = cube_map::CubeCoordinates::of(v);
        assert!((CubeFace::ALL[coords.face].direction(coords.face_coords()) * coords.major).abs_diff_eq(v, 1e-6));
        assert!(cube_map::normalized(v).abs_diff_eq(v.normalize(), 0.025));
    }
    let coords = cube_map::CubeCoordinates::of(Vec3::new(-0.8, 0.4, 0.2));
    assert_eq!((CubeFace::ALL[coords.face].name, coords.face_coords()), ("−x", Vec2::new(0.625, 0.25)));
}

#[test]
fn a_projector_lights_only_what_is_in_front_unless_the_mistake_is_on() {
    let room = scene(
        r#"
        light = [{ position = [1, 2, 3], target = [1, 2, 0], apex = 90, image = "builtin:slide" }]
        object = [{ shape = "cube" }]
        "#,
    );
    let projection = SlideProjection::of(&room.lights[0]).unwrap();
    let ahead = projection.coords(DVec3::new(2.0, 2.75, 1.0));
    let behind = projection.coords(DVec3::new(1.0, 2.0, 5.0));
    assert!(ahead.xyw().abs_diff_eq(Vec3::new(1.5, 1.5, 2.0), 1e-6));
    let mistaken = changed(&room, |room| room.options.mistakes = Mistake::BackProjection.into());
    assert_eq!([&room, &mistaken].map(|scene| projection.lookup(scene, behind).is_some()), [false, true]);
}

#[test]
fn every_built_in_name_makes_an_image() {
    for name in builtin_textures::NAMES {
        let image = block_on(builtin_textures::generate(name)).unwrap();
        assert!(image.texels.iter().any(|&texel| texel != image.texels[0]), "{name}");
    }
    assert!(block_on(builtin_textures::generate("sky")).is_none());
}
