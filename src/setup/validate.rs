//! What a setup must satisfy beyond having the right types.

use super::{
    Setup,
    controls::pattern_of,
    document::{as_number, for_each_leaf},
    schema::{LightSpec, ObjectSpec},
};
use crate::{
    base::{Problem, Text, limits, text},
    scene::options::Channels,
};
use glam::DVec3;

/// The jobs that one setup may be compared with.
const COMPARED: usize = 8;

/// The least and greatest value of the numbers under a key pattern.
fn range(pattern: &str) -> (f64, f64) {
    let name = pattern.rsplit('.').next().unwrap_or_default();
    match (pattern, name) {
        ("image.size", _) => (1.0, limits::IMAGE_SIDE.into()),
        ("render.max_depth", _) => (1.0, limits::RAY_DEPTH.into()),
        ("render.patches", _) => (1.0, limits::PATCHES.into()),
        ("render.samples", _) => (1.0, 8.0),
        ("render.hemicube", _) => (0.0, 2048.0),
        ("render.subdivision" | "object.*.segments", _) => (1.0, 1024.0),
        ("render.min_weight", _) => (0.0, 1.0),
        ("render.unshot", _) => (1e-6, 1.0),
        ("camera.fov" | "light.*.apex", _) => (0.01, 179.0),
        ("camera.height" | "camera.far", _) => (1e-15, limits::COORDINATE),
        ("camera.near", _) => (0.0, limits::COORDINATE),
        ("object.*.ior", _) => (0.1, 10.0),
        ("view.widths", _) => (0.01, 100.0),
        _ if pattern.starts_with("view.") => (-limits::COORDINATE, limits::COORDINATE),
        (_, "color" | "background" | "ambient" | "exposure" | "falloff" | "emit") => (0.0, limits::COEFFICIENT),
        (_, "ka" | "kd" | "ks" | "n" | "kr" | "kt" | "kdt") => (0.0, limits::COEFFICIENT),
        _ => (-limits::COORDINATE, limits::COORDINATE),
    }
}

fn require(holds: bool, key: impl Into<String>, cause: Text) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::new(cause).at_key(key)) }
}

/// A number outside `min..=max`, as a problem.
pub fn out_of_range(value: f64, (min, max): (f64, f64)) -> Option<Text> {
    let show = |number: f64| {
        if number.abs() >= 1e7 || number != 0.0 && number.abs() < 1e-4 {
            format!("{number:e}")
        } else {
            number.to_string()
        }
    };
    (!(min..=max).contains(&value))
        .then(|| text!("problem-range", found = show(value), min = show(min), max = show(max)))
}

pub fn check(setup: &Setup) -> Result<(), Problem> {
    let mut first = None;
    for_each_leaf(&setup.to_table(), &mut |key, value| {
        let cause = as_number(value).and_then(|number| out_of_range(number, range(&pattern_of(key))));
        if let (None, Some(cause)) = (&first, cause) {
            first = Some(Problem::new(cause).at_key(key.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit())));
        }
    });
    first.map_or(Ok(()), Err)?;
    require(setup.compare.len() <= COMPARED, "compare", text!("problem-too-many", limit = COMPARED))?;

    let camera = &setup.camera;
    if let Some(eye) = camera.eye {
        let arm = DVec3::from(eye) - DVec3::from(camera.target.unwrap_or_default());
        require(arm.length() > 1e-30, "camera.eye", text!("problem-eye-at-target"))?;
        let across = camera.up.map(|up| DVec3::from(up).normalize_or_zero().cross(arm.normalize()).length());
        require(across.is_none_or(|sine| sine > 1e-9), "camera.up", text!("problem-up-along-view"))?;
    }
    require(camera.up != Some([0.0; 3]), "camera.up", text!("problem-zero-vector"))?;
    require(
        camera.far.is_none_or(|far| far > camera.near.unwrap_or(0.0)),
        "camera.far",
        text!("problem-far-before-near"),
    )?;
    for (i, light) in setup.light.iter().flatten().enumerate() {
        check_light(light, &format!("light.{i}"))?;
    }
    setup.object.iter().enumerate().try_for_each(|(i, object)| check_object(object, &format!("object.{i}")))
}

fn check_light(light: &LightSpec, key: &str) -> Result<(), Problem> {
    let one_place = light.position.is_some() != light.direction.is_some();
    require(one_place, key, text!("problem-one-of", keys = "position, direction"))?;
    let has_length = light.direction.is_none_or(|direction| DVec3::from(direction).try_normalize().is_some());
    require(has_length, format!("{key}.direction"), text!("problem-zero-vector"))?;
    let is_aimed = light.position.is_some_and(|position| position != light.target.unwrap_or_default());
    require(light.image.is_none() || is_aimed, format!("{key}.image"), text!("problem-projector-aim"))
}

fn check_object(object: &ObjectSpec, key: &str) -> Result<(), Problem> {
    let kinds = [object.polygon.is_some(), object.shape.is_some(), object.model.is_some()];
    require(
        kinds.iter().filter(|&&given| given).count() == 1,
        key,
        text!("problem-one-of", keys = "polygon, shape, model"),
    )?;
    let corners = object.polygon.as_ref().map(Vec::len);
    let enough = corners.is_none_or(|count| (3..=limits::FACE_CORNERS).contains(&count));
    require(enough, format!("{key}.polygon"), text!("problem-corners", limit = limits::FACE_CORNERS))?;
    for (name, count) in [("normals", object.normals.as_ref().map(Vec::len)), ("uv", object.uv.as_ref().map(Vec::len))]
    {
        require(count.is_none() || count == corners, format!("{key}.{name}"), text!("problem-one-a-corner"))?;
    }
    let fits = object.uv.iter().flatten().all(|coords| (1..=4).contains(&coords.len()));
    require(fits, format!("{key}.uv"), text!("problem-uv-length"))?;
    let scales = match object.scale.unwrap_or(Channels::Grey(1.0)) {
        Channels::Grey(scale) => [scale; 3],
        Channels::Each(scales) => scales,
    };
    require(scales.iter().all(|scale| scale.abs() >= 1e-15), format!("{key}.scale"), text!("problem-zero-scale"))
}
