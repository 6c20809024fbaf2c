//! Tests of radiosity's patches, form factors and solvers, against closed forms and against each other.

use super::{
    Radiosity, State,
    form_factors::analytic::{self, Square},
    mesh::{PatchIx, PatchMesh},
    reconstruction::{Reconstruction, Sources},
};
use crate::{
    base::{Language, Mistake, Pixel, Rgb},
    scene::{
        Scene,
        render_options::{FormFactors, Solver},
    },
    step::{Algorithm, Silent},
    testing::{changed, scene},
};
use glam::DVec3;
use std::sync::Arc;
use strum::IntoEnumIterator;

fn radiosity(patches: u32, objects: &str) -> Arc<Scene> {
    scene(&format!(
        "image.size = [40, 40]\nrender = {{ algorithm = 'radiosity', patches = {patches} }}\n\
         camera = {{ eye = [0, 0.3, 0.95], fov = 100 }}\nobject = [{objects}]"
    ))
}

/// The six walls of a cube of side 2, facing in, each with the keys that `material` gives its number.
fn room(material: impl Fn(usize) -> &'static str) -> String {
    let walls = [
        [0, -1, 0, 0, 0],
        [0, 1, 0, 180, 0],
        [0, 0, -1, 90, 0],
        [0, 0, 1, -90, 0],
        [1, 0, 0, 0, 90],
        [-1, 0, 0, 0, -90],
    ];
    let wall = |(k, [x, y, z, pitch, roll]): (usize, [i32; 5])| {
        format!(
            "{{ shape = 'plane', position = [{x}, {y}, {z}], rotation = [{pitch}, 0, {roll}], kd = 1, {} }},",
            material(k)
        )
    };
    walls.into_iter().enumerate().map(wall).collect()
}

const BLOCK: &str = "{ shape = 'cube', position = [0.2, -0.7, -0.2], scale = 0.3, rotation = [0, 25, 0] },";
const CEILING_LIGHT: &str =
    "{ shape = 'plane', position = [0, 0.99, 0], rotation = [180, 0, 0], scale = 0.2, emit = 20 },";

fn furnished(patches: u32) -> Arc<Scene> {
    radiosity(
        patches,
        &(room(|k| if k == 4 { "color = [0.6, 0.1, 0.1]" } else { "color = 0.6" }) + BLOCK + CEILING_LIGHT),
    )
}

fn prepare(scene: &Arc<Scene>) -> Radiosity {
    Radiosity::prepare(scene, None).unwrap()
}

fn solve(algorithm: &Radiosity) -> State {
    let mut state = algorithm.start();
    for unit in 0.. {
        if algorithm.progress(unit, &state) >= 1.0 {
            break;
        }
        algorithm.run(unit, &mut state, &mut Silent).unwrap();
    }
    state
}

fn picture(scene: &Arc<Scene>) -> Vec<Rgb> {
    let algorithm = Arc::new(prepare(scene));
    let display = Reconstruction::new(&algorithm, solve(&algorithm).radiosity, Sources::Included);
    scene.size.pixels().map(|pixel| display.color(pixel)).collect()
}

/// Σ|a − b| / Σb.
fn difference(a: &[Rgb], b: &[Rgb]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<Rgb>().element_sum() / b.iter().sum::<Rgb>().element_sum()
}

/// Σ Ai·Fij over the patches of two objects.
fn exchange(algorithm: &Radiosity, from: usize, to: usize) -> f64 {
    let mesh = algorithm.mesh();
    let on = |object: usize, patch: PatchIx| mesh.geometry.object_of(mesh[patch].centre.polygon) == object;
    let sent =
        |i| algorithm.matrix.row(i).factors.iter().filter(|entry| on(to, entry.0)).map(|entry| entry.1).sum::<f32>();
    mesh.indices().filter(|&i| on(from, i)).map(|i| mesh[i].area * f64::from(sent(i))).sum()
}

#[test]
fn squares_that_cut_through_each_other_keep_reciprocity() {
    let floor = Square { centre: DVec3::ZERO, u: DVec3::X, v: DVec3::NEG_Z };
    for (tilt, side) in [(120_f64, 1.0), (60.0, 2.0)] {
        let (sine, cosine) = tilt.to_radians().sin_cos();
        let other =
            Square { centre: DVec3::new(0.01, 0.1, 0.0), u: DVec3::new(cosine, -sine, 0.0) * side, v: DVec3::Z * side };
        let out = floor.factor_by_contour_integral(&other);
        let back = other.area() * other.factor_by_contour_integral(&floor);
        assert!(out > 0.05 && (out - back).abs() < 2e-4, "{out}, {back}");
    }
}

#[test]
fn closed_forms_agree_with_the_contour_integral_and_the_sum() {
    let floor = Square { centre: DVec3::ZERO, u: DVec3::X, v: DVec3::NEG_Z };
    let ceiling = Square { centre: DVec3::Y, u: DVec3::X, v: DVec3::Z };
    let wall = Square { centre: DVec3::new(0.5, 0.5, 0.0), u: DVec3::NEG_Y, v: DVec3::Z };
    for (other, closed, known) in
        [(ceiling, analytic::parallel_squares(1.0), 0.199_825), (wall, analytic::perpendicular_squares(), 0.200_044)]
    {
        assert!((closed - known).abs() < 1e-6, "{closed}");
        assert!((floor.factor_by_contour_integral(&other) - known).abs() < 1e-5);
    }
    assert!((floor.factor_by_summation(&ceiling, 16) - 0.199_825).abs() < 3e-4);
    assert!((floor.factor_by_summation(&ceiling, 1) + 4.0 * floor.factor_by_summation(&wall, 1) - 1.59).abs() < 0.005);
}

#[test]
fn patches_cover_every_kind_of_surface_once() {
    let concave =
        "{ polygon = [[0, 0, 0], [3, 0, 0], [3, 3, 0], [2, 3, 0], [2, 1, 0], [1, 1, 0], [1, 3, 0], [0, 3, 0]] }";
    let shapes =
        ["'torus'", "'teapot'", "'cylinder'", "'cube', segments = 30"].map(|shape| format!("{{ shape = {shape} }}"));
    for objects in shapes.iter().map(String::as_str).chain([concave]) {
        let geometry = &radiosity(600, objects).geometry;
        let mesh = PatchMesh::new(geometry, 600);
        let area: f64 = mesh.patches.iter().map(|patch| patch.area).sum();
        assert!((area / geometry.objects[0].placement.mesh.area() - 1.0).abs() < 1e-3, "{objects}: {area}");
        assert!((400..=800).contains(&mesh.len()), "{objects}: {}", mesh.len());
        for i in mesh.indices() {
            let spot = mesh[i].sequence_point(i.0);
            let against = -geometry.plane(spot.polygon).normal;
            assert_eq!(mesh.item(spot.polygon, spot.point, against), super::mesh::VisibleItem::Patch(i), "{objects}");
        }
    }
}

#[test]
fn needles_and_polygons_without_area_are_cut_in_good_time() {
    let needles =
        "{ polygon = [[0, 0, 0], [1, 1, 1], [1, 1, 1.000000001]] }, { polygon = [[0, 0, 0], [1, 0, 0], [2, 0, 0]] }";
    assert!(prepare(&radiosity(100, needles)).mesh().len() < 500);
    let nothing = radiosity(100, "{ polygon = [[0, 0, 0], [1, 0, 0], [2, 0, 0]] }");
    for solver in Solver::iter() {
        assert!(solve(&prepare(&changed(&nothing, |scene| scene.options.solver = solver))).is_done);
    }
}

#[test]
fn both_methods_give_the_closed_forms_of_a_cube() {
    for method in FormFactors::iter() {
        let cube = radiosity(400, &room(|_| "color = 0.5"));
        let algorithm = prepare(&changed(&cube, |scene| scene.options.form_factors = method));
        for (wall, known) in [
            (1, analytic::parallel_squares(1.0)),
            (2, analytic::perpendicular_squares()),
            (5, analytic::perpendicular_squares()),
        ] {
            let found = exchange(&algorithm, 0, wall) / 4.0;
            assert!((found / known - 1.0).abs() < 0.005, "{method:?}: {found}");
        }
    }
}

#[test]
fn a_cube_of_six_patches_has_a_fifth_for_every_factor() {
    let algorithm = prepare(&radiosity(6, &room(|_| "color = 0.5")));
    let row = algorithm.matrix.row(PatchIx(0));
    assert!(row.factors.len() == 5 && row.factors.iter().all(|entry| (entry.1 - 0.2).abs() < 0.001), "{row:?}");
}

#[test]
fn rows_sum_to_one_and_exchanges_are_reciprocal() {
    let ball = "{ shape = 'sphere', segments = 16, position = [-0.4, 0, 0], scale = 0.3 }";
    for method in FormFactors::iter() {
        let scene = radiosity(600, &(room(|_| "color = 0.5") + BLOCK + ball));
        let algorithm = prepare(&changed(&scene, |scene| scene.options.form_factors = method));
        for row in algorithm.mesh().indices().map(|i| algorithm.matrix.row(i)) {
            assert!((row.sum + row.on_back_faces + row.escaped - 1.0).abs() < 1e-3);
            // Only a patch that is buried under the block sees anything but the fronts of others.
            assert!(row.sum > 0.99 || row.sum < 0.01, "{method:?}: {}", row.sum);
        }
        // A patch of the ball curves through 45°, yet is measured from one facet.
        for (a, b, slack) in [(0, 2, 0.01), (1, 6, 0.04), (2, 6, 0.04), (1, 7, 0.08), (5, 7, 0.08)] {
            let ratio = exchange(&algorithm, a, b) / exchange(&algorithm, b, a);
            assert!((ratio - 1.0).abs() < slack, "{method:?}, {a} and {b}: {ratio}");
        }
    }
}

#[test]
fn drawing_a_hemicube_finds_what_rays_through_its_cells_do() {
    let algorithm = prepare(&furnished(200));
    let mesh = algorithm.mesh();
    let caster = super::form_factors::ray_casting::PatchCaster::new(algorithm.mesh());
    for cube in mesh.indices().step_by(17).map(|i| algorithm.matrix.hemicube(i, 0)) {
        let mut numbers = [0; 5];
        let mut wrong = 0;
        let deltas = super::form_factors::hemicube::DeltaFormFactors::new(cube.resolution);
        for face in super::form_factors::hemicube::HemicubeFace::ALL {
            cube.renderer(mesh).draw_face(face, |item, y, cells| {
                let summed = deltas.of_run(face, y, cells.clone());
                let middles = cells.map(|x| cube.cell_center(face, crate::base::Pixel::new(x as u32, y)));
                assert!(
                    (middles.clone().map(|middle| cube.delta_form_factor(middle)).sum::<f64>() - summed).abs() < 1e-14
                );
                for middle in middles {
                    numbers[face as usize] += 1;
                    wrong += usize::from(caster.item(cube.eye, (cube.to_world * middle).normalize()) != item);
                }
            });
            assert_eq!(numbers[face as usize], cube.size(face).area());
        }
        assert!(wrong * 1000 < numbers.iter().sum(), "{wrong}");
    }
}

#[test]
fn a_glowing_room_is_as_bright_as_the_series_says() {
    let glowing = radiosity(300, &room(|_| "color = [0.2, 0.5, 0.7], emit = 1"));
    for solver in Solver::iter() {
        let colors = picture(&changed(&glowing, |scene| scene.options.solver = solver));
        let expected = vec![1.0 / (1.0 - Rgb::new(0.2, 0.5, 0.7)); colors.len()];
        assert!(difference(&colors, &expected) < 0.01, "{solver:?}");
    }
}

#[test]
fn the_solvers_agree_and_account_for_all_the_light() {
    let algorithm = prepare(&furnished(500));
    let view = crate::exhibit::View::default();
    let ends =
        &algorithm.solver_comparison(&crate::exhibit::PanelContext::new(&algorithm.scene, &view)).unwrap().final_states;
    let reflected = |state: &State| -> Vec<Rgb> {
        let all = state.radiosity.iter().zip(&algorithm.lighting.emission).zip(&algorithm.mesh().area_fractions);
        all.map(|((b, e), area)| (b - e) * area).collect()
    };
    let [shooting, jacobi, seidel] = [0, 1, 2].map(|k| &ends[k].1);
    assert!(difference(&reflected(jacobi), &reflected(seidel)) < 0.003);
    assert!(difference(&reflected(shooting), &reflected(seidel)) < 0.02);
    assert!(seidel.rows_used < jacobi.rows_used);
    for (solver, State { balance, .. }) in ends {
        let slack = if *solver == Solver::Shooting { 5e-4 } else { 0.02 };
        assert!((balance.absorbed + balance.escaped + balance.unshot - 1.0).abs() < slack, "{solver:?}: {balance:?}");
    }
}

#[test]
fn no_light_leaks_under_a_thin_wall_and_no_shadow_either() {
    let face = |roll| {
        format!(
            "{{ shape = 'plane', position = [0.43, 0, 0], rotation = [0, 0, {roll}], color = 0.5, kd = 1, emit = {} }},",
            i32::from(roll > 0)
        )
    };
    let divided = radiosity(300, &(room(|_| "color = 0.5") + &face(-90) + &face(90)));
    let from_above = |x: f64| {
        changed(&divided, |scene| {
            scene.camera.eye = DVec3::new(x, -0.5, 0.0);
            scene.camera.target = DVec3::new(x, -1.0, 0.0);
            scene.camera.up = DVec3::Z;
        })
    };
    // Snapping a hemicube's vertices lets a cell see under the wall once in a long while.
    assert!(picture(&from_above(0.5)).iter().all(|color| color.x < 1e-4));
    // At the foot of the wall, half of what the floor sees emits 1, and the floor reflects half.
    let lit = picture(&from_above(0.35));
    assert!(lit.chunks(40).all(|row| row[17..24].iter().all(|color| color.x > 0.25)));
}

#[test]
fn lights_take_the_first_shot_where_nothing_emits() {
    let lit = scene(
        "image.size = [9, 9]\nrender.algorithm = 'radiosity'\nrender.patches = 200\nlight = [{ direction = [3, 4, 0] }]\n\
         camera = { eye = [0, 1, 0], up = [0, 0, -1], height = 2 }\n\
         object = [{ shape = 'plane', color = 0.5, kd = 1 }, { shape = 'plane', scale = 0.3, position = [3, 4, 0] }]",
    );
    let colors = picture(&lit);
    assert!((colors[0].x - 0.5 * 0.8).abs() < 1e-4);
    assert!(colors[lit.size.index(Pixel::new(4, 4))].x < 1e-4);
}

#[test]
fn only_what_a_change_touches_is_done_again() {
    let scene = furnished(100);
    let before = prepare(&scene);
    let after = |change: fn(&mut Scene)| Radiosity::prepare(&changed(&scene, change), Some(&before)).unwrap();
    let walked = after(|scene| {
        scene.camera.eye.x = 0.2;
        scene.options.smooth = false;
        scene.materials[0].ks = Rgb::ONE;
    });
    assert!(walked.same_steps(&before));
    let row = before.matrix.row(PatchIx(0));
    let changes: [fn(&mut Scene); 3] = [
        |scene| scene.materials[2].color.x = 0.1,
        |scene| scene.materials[7].emit *= 2.0,
        |scene| scene.materials[3].emit = Rgb::ONE,
    ];
    for repainted in changes.map(after) {
        assert!(!repainted.same_steps(&before));
        assert!(Arc::ptr_eq(&repainted.matrix.row(PatchIx(0)), &row));
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let [one, three] = [1, 3].map(|threads| on(threads).install(|| solve(&prepare(&furnished(100)))));
    assert_eq!(one, three);
}

#[test]
fn centre_to_centre_rows_sum_to_too_much_and_the_run_still_ends() {
    let cube = radiosity(6, &room(|_| "color = 0.8, emit = 1"));
    let mistaken = changed(&cube, |scene| scene.options.mistakes = Mistake::CentreFormFactors.into());
    assert!((prepare(&mistaken).matrix.row(PatchIx(0)).sum - 1.59).abs() < 0.005);
    for solver in Solver::iter() {
        let end = solve(&prepare(&changed(&mistaken, |scene| scene.options.solver = solver)));
        assert!(end.balance.unshot > 1.0 && end.radiosity.iter().all(|b| b.is_finite()));
    }
}

#[test]
fn scenes_without_a_solution_are_refused_with_advice() {
    let refusal = |scene: &Arc<Scene>| Radiosity::prepare(scene, None).err().unwrap().localize(Language::ENGLISH);
    let white = radiosity(50, &room(|k| if k == 3 { "color = 1" } else { "color = 0.5" }));
    assert!(refusal(&white).starts_with("object.3.kd: ") && refusal(&white).contains("lower kd"));
    assert!(refusal(&changed(&radiosity(50, BLOCK), |scene| scene.lights.clear())).contains("emit"));
    assert!(
        refusal(&changed(&radiosity(20_000, BLOCK), |scene| scene.options.solver = Solver::Jacobi))
            .contains("shooting")
    );
}
