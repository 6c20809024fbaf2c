//! Tests that the hierarchy finds what testing every polygon finds, for single rays and for packets.

use super::{
    Hit, RayCaster, TraversalEvent,
    ray_packet::{HitQuery, RayPacket},
    simd_vector::{LANES, SimdVec3},
};
use crate::{
    scene::{Geometry, PolygonIx, Ray},
    testing,
};
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use glam::DVec3;
use std::sync::Arc;

fn geometry(objects: &str) -> Arc<Geometry> {
    Arc::clone(&testing::scene(&format!("format = 1\nobject = [{objects}]")).geometry)
}

fn random_point(rng: &mut fastrand::Rng) -> DVec3 {
    DVec3::from_array(std::array::from_fn(|_| rng.f64() * 2.0 - 1.0))
}

fn ray_toward(origin: DVec3, target: DVec3) -> Ray {
    Ray { origin, direction: (target - origin).normalize() }
}

/// Every kind of primitive, at `scale` times its usual size and translated along x.
fn mixed_geometry(scale: f64, translation: f64) -> Arc<Geometry> {
    let shapes = [
        "shape = 'teapot', segments = 8",
        "shape = 'torus', segments = 12, rotation = [70, 0, 20]",
        "shape = 'cylinder', segments = 9, rotation = [0, 10, 80]",
        "shape = 'sphere', segments = 8",
        "polygon = [[-2, -2, 1], [2, -2, 1], [2, 2, 0], [0, -1, 0.75], [-2, 2, 0]]",
    ];
    geometry(
        &shapes.map(|shape| format!("{{ {shape}, scale = {scale:e}, position = [{translation:e}, 0, 0] }}")).join(","),
    )
}

/// Tests every polygon. A point is inside if the angles that the edges subtend there add up to a full circle.
fn brute_force_hit(geometry: &Geometry, ray: &Ray) -> Option<Hit> {
    let hits = geometry.indices().filter_map(|polygon| {
        let vertices: Vec<_> = geometry.vertices_of(polygon).iter().map(|&vertex| geometry.position(vertex)).collect();
        let normal = geometry.plane(polygon).normal;
        let distance = normal.dot(vertices[0] - ray.origin) / normal.dot(ray.direction);
        let arm = |k: usize| vertices[k % vertices.len()] - ray.at(distance);
        let angle = |k| arm(k).cross(arm(k + 1)).dot(normal).atan2(arm(k).dot(arm(k + 1)));
        (distance > 0.0 && (0..vertices.len()).map(angle).sum::<f64>().abs() > 3.0).then_some(Hit { distance, polygon })
    });
    hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
}

#[test]
fn rays_hit_what_trying_every_polygon_finds_at_any_scale() {
    for (scale, translation) in [(1.0, 0.0), (1e-9, 0.0), (1e9, 0.0), (1.0, 1e5)] {
        let geometry = mixed_geometry(scale, translation);
        let mut rng = fastrand::Rng::with_seed(1);
        let mut hits = 0;
        let caster = RayCaster::faceted(&geometry);
        for far in [0.5, 3.0, 1e4].into_iter().cycle().take(600) {
            let [origin, target] =
                [far, 1.5].map(|reach| random_point(&mut rng) * reach * scale + DVec3::X * translation);
            let ray = ray_toward(origin, target);
            let found = caster.intersect_within(&ray, f64::INFINITY);
            let expected = brute_force_hit(&geometry, &ray);
            assert_eq!(found.map(|hit| hit.polygon), expected.map(|hit| hit.polygon), "{ray:?}");
            if let Some((found, expected)) = found.zip(expected) {
                assert!((found.distance - expected.distance).abs() < 1e-6 * scale * far);
                assert_eq!(caster.intersect_within(&ray, found.distance), None);
                hits += 1;
            }
        }
        assert!(hits > 300);
    }
}

#[test]
fn no_ray_slips_through_the_vertices_and_edges_of_a_closed_mesh() {
    let geometry = geometry("{ shape = 'sphere', segments = 24, rotation = [10, 20, 30] }");
    let caster = RayCaster::faceted(&geometry);
    for vertices in geometry.indices().map(|polygon| geometry.vertices_of(polygon)) {
        let [a, b] = [0, 1].map(|k| geometry.position(vertices[k]));
        for target in [a, a.lerp(b, 0.3)] {
            assert!(caster.intersect_within(&ray_toward(DVec3::new(0.3, 0.1, -0.2), target), f64::INFINITY).is_some());
        }
    }
}

#[test]
fn rays_along_the_axes_meet_flat_boxes() {
    let caster = RayCaster::faceted(&geometry("{ shape = 'cube', segments = 4 }"));
    for direction in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        for aside in [0.0, 0.5, 1.0] {
            let origin = direction.any_orthonormal_vector() * aside - direction * 3.0;
            assert_eq!(
                caster.intersect_within(&Ray { origin, direction }, 9.0).map(|hit| hit.distance.round()),
                Some(2.0)
            );
        }
    }
}

#[test]
fn spheres_are_exact_however_they_are_tessellated_and_scaled() {
    let caster =
        RayCaster::exact(&geometry("{ shape = 'sphere', segments = 3, scale = [2, 1, 1], position = [0, 0, -5] }"));
    let ray = Ray { origin: DVec3::X * 1.2, direction: DVec3::NEG_Z };
    let distances =
        [0.0, 4.5, 6.0].map(|after| caster.intersect(&ray, after..9.0, |_| {}).map(|hit| hit.distance as f32));
    assert_eq!(distances, [Some(4.2), Some(5.8), None]);
    let normal = caster.sphere(PolygonIx(0)).unwrap().normal(ray.at(4.2));
    assert!(normal.abs_diff_eq(DVec3::new(0.3, 0.0, 0.8).normalize(), 1e-12));
}

#[test]
fn coplanar_polygons_tie_and_the_earlier_wins() {
    let sheet = |size: f64| format!("{{ shape = 'plane', rotation = [25, 0, 35], scale = {size} }}");
    let caster = RayCaster::exact(&geometry(&[1.0, 3.0, 2.0, 5.0, 4.0].map(sheet).join(",")));
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let ray = ray_toward(DVec3::Y * 9.0 + random_point(&mut rng), random_point(&mut rng) * 0.3);
        assert_eq!(caster.intersect_within(&ray, 99.0).map(|hit| hit.polygon), Some(PolygonIx(0)));
    }
}

#[test]
fn a_star_is_filled_even_odd() {
    let star = "{ polygon = [[0, 10, 0], [-6, -8, 0], [9.5, 3, 0], [-9.5, 3, 0], [6, -8, 0]] }";
    let caster = RayCaster::exact(&geometry(star));
    let is_met =
        |y| caster.intersect_within(&Ray { origin: DVec3::new(0.0, y, 1.0), direction: DVec3::NEG_Z }, 2.0).is_some();
    assert_eq!([8.0, 0.0, -7.0].map(is_met), [true, false, false]);
}

#[test]
fn nothing_is_hit_where_there_is_no_area() {
    let ray = Ray { origin: DVec3::Z, direction: DVec3::NEG_Z };
    assert_eq!(RayCaster::exact(&Arc::new(Geometry::new(&[], false))).intersect_within(&ray, 9.0), None);
}

#[test]
fn boxes_spare_nearly_all_the_tests() {
    let caster = RayCaster::exact(&geometry("{ shape = 'torus', segments = 128 }"));
    let mut tests = 0;
    let hit = caster.intersect(&ray_toward(DVec3::new(1.0, 2.0, 3.0), DVec3::X * 0.7), 0.0..9.0, |visit| match visit {
        TraversalEvent::TestedBoxes(count) | TraversalEvent::EnteredBox(_, count) => tests += count,
    });
    assert!(hit.is_some() && caster.primitive_count() == 16_384 && tests < 150, "{tests} tests");
}

#[test]
fn a_round_sphere_is_hit_where_a_barely_uneven_one_is() {
    let [round, uneven] = ["0.7", "[0.7, 0.7, 0.700000001]"].map(|scale| {
        RayCaster::exact(&geometry(&format!("{{ shape = 'sphere', scale = {scale}, rotation = [5, 60, 0] }}")))
    });
    let ray = ray_toward(DVec3::new(1.0, 2.0, 3.0), DVec3::X * 0.4);
    let [a, b] = [&round, &uneven].map(|caster| ray.at(caster.intersect_within(&ray, 9.0).unwrap().distance));
    let [round, uneven] = [&round, &uneven].map(|caster| caster.sphere(PolygonIx(0)).unwrap());
    assert!(round.radius.is_some() && uneven.radius.is_none());
    assert!(a.abs_diff_eq(b, 1e-8) && round.normal(a).abs_diff_eq(uneven.normal(b), 1e-8));
}

/// Rays that lie anywhere from close together to all over the scene.
fn random_rays(rng: &mut fastrand::Rng) -> [Ray; LANES] {
    let from = random_point(rng) * 3.0;
    let to = random_point(rng);
    let spread = rng.f64().powi(3);
    std::array::from_fn(|_| ray_toward(from.lerp(random_point(rng) * 3.0, spread), to.lerp(random_point(rng), spread)))
}

#[test]
fn a_batch_finds_what_its_rays_find_alone_among_few_surfaces_or_many() {
    let few = ["{ shape = 'sphere' }, { shape = 'plane' }", "{ shape = 'cube', scale = 0.6 }, { shape = 'plane' }"];
    let mut rng = fastrand::Rng::with_seed(4);
    for caster in few.map(geometry).iter().chain([&mixed_geometry(1.0, 0.3)]).map(RayCaster::exact) {
        let rays = std::iter::repeat_with(|| random_rays(&mut rng)).flatten().take(2003);
        let segments = Vec::from_iter(rays.map(|ray| super::RaySegment { ray, t_min: 0.2, t_max: 4.0 }));
        let alone = Vec::from_iter(segments.iter().map(|segment| caster.intersect_segment(segment)));
        assert_eq!(caster.intersect_segments(&segments, HitQuery::Nearest), alone);
        let any = caster.intersect_segments(&segments, HitQuery::Any);
        assert!(any.iter().map(Option::is_some).eq(alone.iter().map(Option::is_some)));
        assert!(alone.iter().flatten().count() > 300);
    }
}

#[test]
fn a_packet_finds_to_the_bit_what_its_rays_find_alone() {
    let still_life = "{ shape = 'torus', segments = 48, scale = 0.7 }, { shape = 'sphere', position = [1, 0, 1] },
        { shape = 'plane', scale = 9, position = [0, -0.1, 0] }";
    let casters = [mixed_geometry(1.0, 0.3), geometry(still_life)].each_ref().map(RayCaster::exact);
    let mut rng = fastrand::Rng::with_seed(3);
    assert_eq!(casters.each_ref().map(|caster| caster.hierarchy.large_primitives.list.len()), [0, 3]);
    for (round, level) in [Level::new(), Level::baseline()].into_iter().cycle().take(1200).enumerate() {
        let caster = &casters[round / 2 % 2];
        let rays = random_rays(&mut rng);
        let columns = |part: fn(&Ray) -> DVec3| [0, 1, 2].map(|axis| rays.each_ref().map(|ray| part(ray)[axis]));
        let lanes = rng.u8(..);
        let range = rng.f64()..1.0 + 4.0 * rng.f64();
        let [nearest, any] = [HitQuery::Nearest, HitQuery::Any].map(|query| {
            dispatch!(level, simd => {
                let [origin, direction] = [columns(|ray| ray.origin), columns(|ray| ray.direction)].map(|part| SimdVec3::load(simd, &part));
                let [t_min, t_max] = [range.start, range.end].map(|end| f64x8::splat(simd, end));
                let hits = caster.intersect_packet(&RayPacket { origin, direction, t_min, t_max, lanes }, query);
                (hits.lanes, *hits.distance, *hits.polygon)
            })
        });
        assert_eq!(nearest.0, any.0);
        for (lane, ray) in rays.iter().enumerate() {
            let alone = if lanes >> lane & 1 == 1 { caster.intersect(ray, range.clone(), |_| {}) } else { None };
            let together = Hit { distance: nearest.1[lane], polygon: PolygonIx(nearest.2[lane] as u32) };
            assert_eq!((nearest.0 >> lane & 1 == 1).then_some(together), alone);
        }
    }
}
