//! Tests of the visibility algorithms against each other, and against oracles that share no code with them.

use crate::{
    base::{Pixel, Size},
    engine::{session::Session, setup::Setup, timeline::Anchor},
    scene::{
        Scene,
        render_options::{Method, Order},
    },
    step::PixelSample,
    testing::{changed, scene, textbook},
};
use fastrand::Rng;
use glam::{DVec2, DVec3, IVec2};
use std::{f64::consts::TAU, sync::Arc};

const METHODS: [Method; 5] =
    [Method::Zbuffer, Method::OneDepth, Method::Scanline, Method::Interval, Method::EdgeFunction];
const SIZE: Size = Size::new(70, 33);

/// Concave polygons that pass through each other, share planes, and reach past the screen and behind the eye.
struct RandomScene {
    eye: DVec3,
    /// The height of a parallel view, or none for a field of view of 90°.
    height: Option<f64>,
    near: f64,
    far: f64,
    polygons: Vec<Vec<DVec3>>,
}

fn random_vector(random: &mut Rng, reach: f64) -> DVec3 {
    DVec3::from_array(std::array::from_fn(|_| (random.f64() * 2.0 - 1.0) * reach))
}

impl RandomScene {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut polygons = Vec::new();
        let mut plane = (DVec3::ZERO, (DVec3::X, DVec3::Y));
        for i in 0..random.usize(2..9) {
            if i == 0 || random.u8(..3) > 0 {
                plane = (
                    random_vector(&mut random, 1.5),
                    random_vector(&mut random, 1.0).normalize().any_orthonormal_pair(),
                );
            }
            let (origin, (u, v)) = plane;
            let vertices = random.u32(3..10);
            let middle = random_vector(&mut random, 1.0).truncate();
            let radius = [1.0, 3.0, 3.0, 12.0][random.usize(..4)];
            let vertex = |k| {
                let turn = (f64::from(k) + 0.45 * random.f64()) / f64::from(vertices);
                let at = middle + DVec2::from_angle(turn * TAU) * radius * (0.2 + 0.8 * random.f64());
                origin + u * at.x + v * at.y
            };
            polygons.push((0..vertices).map(vertex).collect());
        }
        let eye =
            (random_vector(&mut random, 1.0) * DVec3::new(1.0, 0.3, 1.0)).normalize() * (1.5 + 2.0 * random.f64());
        let near = 0.05 + random.f64();
        let far = if random.bool() { 4.5 } else { 100.0 };
        Self { eye, height: seed.is_multiple_of(3).then_some(5.0), near, far, polygons }
    }

    fn scene(&self, shading: &str) -> Arc<Scene> {
        let Self { eye, near, far, .. } = self;
        let view = self.height.map_or("fov = 90".to_owned(), |height| format!("height = {height}"));
        let object = |(i, ring): (usize, &Vec<DVec3>)| {
            let vertices: Vec<_> = ring.iter().map(|vertex| vertex.to_array()).collect();
            format!("[[object]]\npolygon = {vertices:?}\ncolor = [0.{i}, 0.5, 0.{}]\nn = 5\n", 9 - i)
        };
        scene(&format!(
            "image.size = [{}, {}]\nrender.shading = '{shading}'\n\
             camera = {{ eye = {eye}, up = [0, 1, 0], near = {near}, far = {far}, {view} }}\n{}",
            SIZE.width,
            SIZE.height,
            self.polygons.iter().enumerate().map(object).collect::<String>()
        ))
    }

    /// Returns the nearest polygon on the ray through a point of the screen, and its z, by testing every polygon.
    fn cast(&self, point: DVec2) -> Option<(u32, f64)> {
        let back = self.eye.normalize();
        let right = DVec3::Y.cross(back).normalize();
        let offset = (point - SIZE.as_dvec2() / 2.0) / f64::from(SIZE.height);
        let aside = right * offset.x - back.cross(right) * offset.y;
        let (origin, along) = self.height.map_or((self.eye, aside * 2.0 - back), |h| (self.eye + aside * h, -back));
        let hit = |(id, ring): (u32, &Vec<DVec3>)| {
            let sides = || ring.iter().zip(ring.iter().cycle().skip(1));
            let normal = sides().map(|(a, b)| a.cross(*b)).sum::<DVec3>().normalize();
            let distance = normal.dot(ring[0] - origin) / normal.dot(along);
            let at = origin + along * distance;
            let winding: f64 =
                sides().map(|(a, b)| (a - at).cross(b - at).dot(normal).atan2((a - at).dot(b - at))).sum();
            (winding.abs() > 3.0 && (self.near..self.far).contains(&distance)).then_some((id, -distance))
        };
        (0..).zip(&self.polygons).filter_map(hit).reduce(|best, next| if next.1 > best.1 + 1e-9 { next } else { best })
    }
}

fn samples(scene: &Scene, method: Method) -> Vec<PixelSample> {
    let picture = textbook(&changed(scene, |scene| scene.options.algorithm = method));
    scene.size.pixels().map(|pixel| (picture.buffers)(pixel).unwrap()).collect()
}

fn id(scene: &Scene, sample: &PixelSample) -> Option<u32> {
    sample.polygon.map(|polygon| scene.geometry.id(polygon).0)
}

#[test]
fn the_algorithms_give_identical_buffers_under_each_shading() {
    for seed in 0..150 {
        for shading in ["flat", "gouraud", "phong"] {
            let scene = RandomScene::new(seed).scene(shading);
            let [expected, others @ ..] = METHODS.map(|method| samples(&scene, method));
            for (method, found) in METHODS[1..].iter().zip(others) {
                for ((found, expected), pixel) in found.into_iter().zip(&expected).zip(SIZE.pixels()) {
                    // Barycentric weights and spans blend the light of a clipped triangle's vertices differently.
                    let is_weighed = *method == Method::EdgeFunction && shading == "gouraud";
                    let found = PixelSample {
                        work: expected.work,
                        color: if is_weighed { expected.color } else { found.color },
                        ..found
                    };
                    assert_eq!(found, *expected, "seed {seed}, {shading}, {method:?}, {pixel:?}");
                }
            }
        }
    }
}

#[test]
fn they_see_what_a_ray_through_the_centre_hits_first() {
    let mut covered = 0;
    let mut doubtful = 0;
    for seed in 0..90 {
        let heap = RandomScene::new(seed);
        // Gouraud shading cuts the polygons into triangles, which must not show.
        let scene = heap.scene(if seed % 2 == 0 { "flat" } else { "gouraud" });
        for (found, pixel) in samples(&scene, METHODS[seed as usize / 2 % 5]).iter().zip(SIZE.pixels()) {
            let expected = heap.cast(pixel.center());
            let agrees = |hit: Option<(u32, f64)>| hit.map(|hit| hit.0) == id(&scene, found);
            let around = |by: f64| {
                [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| heap.cast(pixel.center() + way * by))
            };
            if !agrees(expected) {
                // Snapping moves an edge by up to 1/512 of a pixel each way.
                assert!(around(1.0 / 256.0).into_iter().any(agrees), "seed {seed}, {pixel:?}");
                doubtful += 1;
            } else if expected.is_some_and(|(_, z)| (found.depth - z).abs() > 1e-6) {
                // Only a sliver under 1/16 of a pixel wide has its depth flattened.
                assert!(!around(1.0 / 16.0).into_iter().all(agrees), "seed {seed}, {pixel:?}");
                doubtful += 1;
            } else {
                covered += usize::from(expected.is_some());
            }
        }
    }
    assert!(covered > 50_000 && doubtful < 100, "{covered} covered, {doubtful} doubtful");
}

/// A setup in which one unit is one pixel, with polygons given in pixels, all at one depth.
fn on_the_grid(polygons: &[Vec<DVec2>]) -> String {
    let object = |ring: &Vec<DVec2>| {
        format!("[[object]]\npolygon = {:?}\n", ring.iter().map(|at| [at.x, -at.y, -4.0]).collect::<Vec<_>>())
    };
    let objects: String = polygons.iter().map(object).collect();
    format!("image.size = [12, 8]\ncamera = {{ eye = [6, -4, 0], target = [6, -4, -4], height = 8 }}\n{objects}")
}

#[test]
fn centres_on_edges_go_to_the_top_and_left_even_in_tangled_polygons() {
    let mut random = Rng::with_seed(3);
    for case in 0..400 {
        // In half pixels, so that edges often run through centres.
        let mut ring = || (0..random.usize(3..8)).map(|_| IVec2::new(random.i32(-4..28), random.i32(-4..20))).collect();
        let rings: [Vec<IVec2>; 2] = [ring(), ring()];
        let covers = |ring: &Vec<IVec2>, centre: IVec2| {
            let sides = ring.iter().zip(ring.iter().cycle().skip(1));
            let downward = sides.map(|(&a, &b)| if a.y < b.y { (a, b) } else { (b, a) });
            let passed = downward.filter(|(a, b)| (a.y..b.y).contains(&centre.y) && (centre - a).perp_dot(b - a) >= 0);
            passed.count() % 2 == 1
        };
        let scene =
            scene(&on_the_grid(&rings.each_ref().map(|ring| ring.iter().map(|at| at.as_dvec2() / 2.0).collect())));
        for method in METHODS {
            for (found, Pixel { x, y }) in samples(&scene, method).iter().zip(scene.size.pixels()) {
                let expected = rings.iter().position(|ring| covers(ring, IVec2::new(x as i32, y as i32) * 2 + 1));
                assert_eq!(id(&scene, found), expected.map(|i| i as u32), "case {case}, {method:?}, ({x}, {y})");
            }
        }
    }
}

#[test]
fn the_textbook_triangle_crosses_row_three_where_it_should() {
    let triangle = [(1.0, 1.0), (7.0, 3.0), (3.0, 7.0)].map(DVec2::from).to_vec();
    let mut setup = Setup::parse(&on_the_grid(&[triangle])).unwrap();
    setup.render.algorithm = Method::Scanline;
    setup.cursor = Anchor { line: Some("pair".to_owned()), row: Some(3), ..Anchor::default() };
    let snapshot = Session::open(setup.clone(), &[]).settle().unwrap();
    let values = ["left", "right", "first", "last"].map(|name| snapshot.fact(&format!("step.{name}")).unwrap());
    assert_eq!(values.map(|value| value.localize(Default::default())), ["1.833", "6.500", "2", "5"]);
}

#[test]
fn the_drawing_order_changes_the_cost_and_the_ties_and_nothing_else() {
    let drawn = |scene: &Scene, order| samples(&changed(scene, |scene| scene.options.order = order), Method::Zbuffer);
    let mut ties = 0;
    for seed in 0..40 {
        let heap = RandomScene::new(seed);
        let scene = heap.scene("flat");
        let last = heap.polygons.len() as u32 - 1;
        let given = drawn(&scene, Order::AsGiven);
        for order in [Order::Reversed, Order::NearFirst, Order::FarFirst] {
            assert!(drawn(&scene, order).iter().zip(&given).all(|(a, b)| (a.depth, a.work) == (b.depth, b.work)));
        }
        // Taking them in reverse is the same as having written them in reverse.
        let written = RandomScene { polygons: heap.polygons.iter().rev().cloned().collect(), ..heap }.scene("flat");
        for ((found, expected), given) in
            drawn(&scene, Order::Reversed).iter().zip(drawn(&written, Order::AsGiven)).zip(given)
        {
            assert_eq!(id(&scene, found), id(&written, &expected).map(|id| last - id), "seed {seed}");
            ties += usize::from(found.polygon != given.polygon);
        }
    }
    assert!(ties > 1000, "only {ties} ties were tried");
}
