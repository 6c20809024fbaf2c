//! The compound edits that the app offers, such as adding a shape, and the values in effect for keys that a setup
//! leaves out.

use super::{
    Setup, dotted_keys,
    schema::{MapSpec, ObjectSpec},
    typed_vertices::TypedVertices,
};
use crate::{
    base::{Mistake, Rgb, color},
    engine::catalog,
    exhibit::{Domain, Edit, PanelOption, palette},
    scene::{
        Bounds, Material, PolygonIx, Scene,
        camera::Projection,
        light::LightSource,
        render_options::{Channels, Coordinates, Shape, Up},
    },
};
use glam::{DVec2, DVec3};
use std::path::Path;
use toml::Value;

/// Returns `list` with `item` added if it was absent, or removed if it was present.
pub fn toggled<T: Clone + PartialEq>(list: &[T], item: T) -> Vec<T> {
    let mut toggled: Vec<T> = list.iter().filter(|&other| *other != item).cloned().collect();
    if !list.contains(&item) {
        toggled.push(item);
    }
    toggled
}

/// Returns the edit that sets `key` to any serialisable value. `None` removes the key.
pub fn assign(key: impl Into<String>, value: impl serde::Serialize) -> Edit {
    Edit { key: key.into(), value: Value::try_from(value).ok() }
}

/// Returns the edit that sets a control's key. The key `mistake.ID` switches a mistake on or off.
pub fn control(setup: &Setup, key: &str, value: Value) -> Edit {
    match key.strip_prefix("mistake.").and_then(|id| id.parse::<Mistake>().ok()) {
        Some(mistake) => {
            let others = setup.render.mistakes - mistake;
            assign("render.mistakes", if value.as_bool() == Some(true) { others | mistake } else { others })
        }
        None => Edit::set(key, value),
    }
}

/// Rounds `vector` to about four significant digits of the scene's size.
pub(super) fn round_for_scene(vector: DVec3, scene: &Scene) -> [f64; 3] {
    let unit = 10_f64.powi(4 - scene.geometry.bounds.radius().max(1e-12).log10().ceil() as i32);
    ((vector * unit).round() / unit).to_array()
}

fn add_object(setup: &Setup, object: ObjectSpec) -> Vec<Edit> {
    let tint = color::decode(palette::series_color(setup.object.len() as u32)).as_dvec3();
    let key = format!("object.{}", setup.object.len());
    vec![assign(&key, object), Edit::numbers(format!("{key}.color"), ((tint * 100.0).round() / 100.0).to_array())]
}

/// Returns an eye-space z that is in front of the scene, but not right at the eye.
fn foreground_depth(scene: &Scene) -> f64 {
    let [nearest, farthest] = scene.lens().depth_range;
    -nearest.max(0.1 * farthest)
}

/// Sets the vertices of object `index`, which may be a new object, from points in the picture. A point with no z keeps
/// the object's depth or, for a new object, is put in front of the scene.
pub fn set_vertices(setup: &Setup, scene: &Scene, index: usize, vertices: &TypedVertices) -> Vec<Edit> {
    let old = setup.object.get(index);
    let lens = scene.lens();
    let before = TypedVertices::of(scene, index).map(|before| before.points).unwrap_or_default();
    let has_same_count = before.len() == vertices.points.len();
    let depth = |i: usize| before.get(if has_same_count { i } else { 0 }).map(|point| point[2]);
    let mut object = ObjectSpec { position: None, rotation: None, scale: None, ..old.cloned().unwrap_or_default() };
    if !has_same_count {
        object.names = None;
        object.normals = None;
        object.uv = None;
    }
    object.names = vertices.names.clone().or(object.names);
    let with_depth = |(i, point): (usize, &Vec<f64>), default_z: f64| {
        DVec2::from_slice(point).extend(point.get(2).copied().or(depth(i)).unwrap_or(default_z))
    };
    let points = vertices.points.iter().enumerate();
    if old.map_or(setup.is_in_pixels(), |old| old.pixels.is_some()) {
        let to_spec = |point: DVec3| point.to_array()[..if point.z == 0.0 { 2 } else { 3 }].to_vec();
        object.pixels = Some(points.map(|point| to_spec(with_depth(point, 0.0))).collect());
        return vec![assign(format!("object.{index}"), object)];
    }
    let in_world =
        |point: DVec3| round_for_scene(lens.world_at(scene.conventions.screen_point(point.truncate()), point.z), scene);
    object.polygon = Some(points.map(|point| in_world(with_depth(point, foreground_depth(scene)))).collect());
    if old.is_some() { vec![assign(format!("object.{index}"), object)] } else { add_object(setup, object) }
}

/// Adds a polygon through these screen points, wound so that it faces the eye.
pub fn add_drawn_polygon(setup: &Setup, scene: &Scene, drawn: &[DVec2]) -> Vec<Edit> {
    let mut points: Vec<Vec<f64>> =
        drawn.iter().map(|&at| scene.conventions.user_point(at).to_array().into()).collect();
    points.dedup();
    let winding: f64 = drawn.iter().zip(drawn.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum();
    if winding * scene.conventions.y.upward() < 0.0 && !setup.is_in_pixels() {
        points.reverse();
    }
    if points.len() < 3 {
        return Vec::new();
    }
    set_vertices(setup, scene, setup.object.len(), &TypedVertices { points, names: None })
}

/// Adds a shape, a third as tall as the picture, where it can be seen.
pub fn add_shape(setup: &Setup, scene: &Scene, shape: Shape) -> Vec<Edit> {
    let lens = scene.lens();
    let z = foreground_depth(scene);
    let middle = scene.size.as_dvec2() / 2.0;
    let center = lens.world_at(middle, z);
    let radius = center.distance(lens.world_at(middle * DVec2::new(1.0, 2.0 / 3.0), z));
    let center = lens.world_at(middle, z.min(-2.0 * radius));
    let scale = Some(Channels::Grey(round_for_scene(DVec3::splat(radius), scene)[0].max(radius / 2.0)));
    add_object(
        setup,
        ObjectSpec {
            shape: Some(shape),
            position: Some(round_for_scene(center, scene)),
            scale,
            ..ObjectSpec::default()
        },
    )
}

/// Adds a light above the viewer's right shoulder.
pub fn add_light(setup: &Setup, scene: &Scene) -> Vec<Edit> {
    let bounds = scene.geometry.bounds;
    let position = bounds.center() + scene.camera.rotation().transpose() * DVec3::new(1.6, 1.0, 1.6) * bounds.radius();
    let key = format!("light.{}", setup.light.as_ref().map_or(1, Vec::len));
    vec![
        Edit::numbers(format!("{key}.position"), round_for_scene(position, scene)),
        Edit::set(format!("{key}.color"), 0.5),
    ]
}

/// Pins the job `other` for comparison, so that it is shown beside the current job and through the same camera. `scene`
/// is the scene of `other`, if it has been built.
pub fn pin_for_comparison(other: &Setup, scene: Option<&Scene>) -> Vec<Edit> {
    const PARTS: [&str; 6] = ["image", "render", "code", "environment", "light", "object"];
    let mut job = other.to_table();
    job.retain(|key, _| PARTS.contains(&key));
    job.insert(dotted_keys::UNSET.to_owned(), PARTS.to_vec().into());
    let mut edits = vec![Edit::set("compare", vec![job])];
    // The default light depends on the camera, so it is fixed where it is now.
    if other.light.is_none()
        && let Some(position) = scene.and_then(|scene| value_from_scene(other, scene, "light.0.position"))
    {
        edits.push(Edit::set("compare.0.light.0.position", position));
    }
    edits.push(Edit::set("view.panels", vec![vec!["compare*2.2", "costs"], vec!["picture", "world"]]));
    edits.push(Edit::numbers("view.widths", [2.2, 1.0]));
    edits
}

/// Exchanges two items of the list `key`.
pub fn swap_items(setup: &Setup, key: &str, a: usize, b: usize) -> Vec<Edit> {
    let moved = |from, to| setup.get(&format!("{key}.{from}")).map(|item| Edit::set(format!("{key}.{to}"), item));
    match (moved(a, b), moved(b, a)) {
        (Some(first), Some(second)) => vec![first, second],
        _ => Vec::new(),
    }
}

/// Puts an image on an object as its `texture` or `gloss`.
pub fn set_map(object: usize, kind: &str, image: &Path) -> Edit {
    let map = MapSpec { image: image.to_owned(), filter: Default::default(), wrap: Default::default() };
    assign(format!("object.{object}.{kind}"), map)
}

/// Like [`set_map`], but also makes the image show as it is: the surface becomes white, and gets texture coordinates if
/// it has none.
pub fn apply_texture(scene: &Scene, object: usize, kind: &str, image: &Path) -> Vec<Edit> {
    let key = |name: &str| format!("object.{object}.{name}");
    let mut edits = vec![set_map(object, kind, image)];
    if kind == "texture" {
        edits.push(Edit::set(key("color"), 1.0));
    }
    let placement = scene.geometry.objects.get(object).map(|object| &object.placement);
    match placement.filter(|it| it.mesh.coords.is_empty() && it.coordinates == Coordinates::Stored) {
        Some(bare) if bare.editable_in.is_some() => edits.push(assign(key("uv"), planar_coords(&bare.mesh.positions))),
        Some(_) => edits.push(assign(key("coordinates"), Coordinates::Plane)),
        None => {}
    }
    edits
}

/// Returns texture coordinates that stretch one upright image over a polygon.
fn planar_coords(vertices: &[DVec3]) -> Vec<[f64; 2]> {
    let cross_products = vertices.windows(2).map(|pair| (pair[0] - vertices[0]).cross(pair[1] - vertices[0]));
    let normal = cross_products.sum::<DVec3>().normalize_or(DVec3::Z);
    let up = DVec3::Y.reject_from(normal).try_normalize().unwrap_or(DVec3::NEG_Z);
    let across = up.cross(if normal.dot(DVec3::new(0.1, 0.2, 1.0)) < 0.0 { -normal } else { normal });
    let flat = || vertices.iter().map(|vertex| DVec3::new(vertex.dot(across), vertex.dot(up), 0.0));
    let Bounds { min, max } = Bounds::around(flat());
    flat()
        .map(|at| (((at - min) / (max - min).max(DVec3::splat(1e-30))).truncate() * 1e4).round() / 1e4)
        .map(Into::into)
        .collect()
}

/// Returns an object's first polygon, which represents it where only one is needed.
pub fn first_polygon(scene: &Scene, object: usize) -> Option<PolygonIx> {
    scene.geometry.objects.get(object)?.polygons.clone().next().map(PolygonIx)
}

/// Returns the value in effect for a key that the setup leaves out: whether a mistake is on, a panel option's default,
/// or the value in the built scene.
pub fn implied_value(setup: &Setup, scene: Option<&Scene>, key: &str) -> Option<Value> {
    if let Some(id) = key.strip_prefix("mistake.") {
        return Some(setup.render.mistakes.contains(id.parse().ok()?).into());
    }
    match key.strip_prefix("view.figure.").and_then(catalog::panel_option) {
        Some(option @ PanelOption { domain: Domain::Choice(_), .. }) => Some(setup.view.choice(option).into()),
        Some(option @ PanelOption { domain: Domain::Toggle, .. }) => Some(setup.view.is_on(option).into()),
        Some(option) => Some(setup.view.number(option).into()),
        None => value_from_scene(setup, scene?, key),
    }
}

fn value_from_scene(setup: &Setup, scene: &Scene, key: &str) -> Option<Value> {
    let vector = |vector: DVec3| Some(Value::from(round_for_scene(vector, scene).to_vec()));
    let number = |value: f32| (f64::from(value) * 1e4).round() / 1e4;
    let channels = |rgb: Rgb| {
        Some(if rgb == Rgb::splat(rgb.x) { number(rgb.x).into() } else { rgb.to_array().map(number).to_vec().into() })
    };
    match key.split('.').collect::<Vec<_>>()[..] {
        ["camera", "eye"] => vector(scene.camera.eye),
        ["camera", "target"] => vector(scene.camera.target),
        ["camera", "up"] => Some(scene.camera.up.to_array().to_vec().into()),
        ["camera", "near"] => Some(scene.lens().near.into()),
        ["camera", "fov"] => match scene.camera.projection {
            Projection::Perspective { fov } => Some(fov.into()),
            Projection::Parallel { .. } => None,
        },
        ["light", index, name] => {
            let light = scene.lights.get(index.parse::<usize>().ok()?)?;
            match (name, light.source) {
                ("position", LightSource::Point(position)) => vector(position),
                ("color", _) => channels(light.color),
                ("falloff", LightSource::Point(_)) => Some(number(light.falloff).into()),
                ("target", _) => vector(light.projector.as_ref()?.target),
                ("apex", _) => Some(light.projector.as_ref()?.apex.into()),
                ("filter", _) => Value::try_from(light.projector.as_ref()?.slide.filter).ok(),
                _ => None,
            }
        }
        ["object", index, name] => {
            let index: usize = index.parse().ok()?;
            let object = setup.object.get(index)?;
            // The keys change the face's material, from which those of its transparent pieces are derived.
            let face = first_polygon(scene, index).map(|polygon| scene.geometry.face(polygon));
            let material = face.map(|face| scene.materials[face.material as usize].clone()).unwrap_or_default();
            let Material { color, ka, kd, ks, kr, kt, kdt, emit, .. } = material;
            match name {
                "n" => Some(number(material.n).into()),
                "ior" => Some(material.ior.into()),
                "position" | "rotation" => Some(vec![0.0; 3].into()),
                "scale" => Some(1.0.into()),
                "smooth" => object.vertex_count().is_none().then_some(false.into()),
                "up" if object.model.is_some() => {
                    Value::try_from(Up::of(object, &scene.geometry.objects.get(index)?.placement)).ok()
                }
                "segments" => object.shape.map(|shape| shape.default_segments().into()),
                "coordinates" => Value::try_from(object.coordinates.unwrap_or_default()).ok(),
                _ => {
                    let named = [
                        ("color", color),
                        ("ka", ka),
                        ("kd", kd),
                        ("ks", ks),
                        ("kr", kr),
                        ("kt", kt),
                        ("kdt", kdt),
                        ("emit", emit),
                    ];
                    channels(named.into_iter().find(|(known, _)| *known == name)?.1)
                }
            }
        }
        _ => None,
    }
}
