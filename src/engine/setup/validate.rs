//! Checking that the values of a setup are in range and consistent with each other.

use super::{
    Setup, controls,
    dotted_keys::for_each_leaf,
    schema::{LightSpec, ObjectSpec},
};
use crate::{
    base::{
        Problem, Text,
        control_domain::{as_number, out_of_range},
        limits, number, text,
    },
    scene::{
        Control,
        render_options::{Channels, Shadows},
    },
};
use glam::DVec3;
use std::collections::HashSet;

/// The most jobs that one setup may be compared with.
const MAX_COMPARED: usize = 8;

/// Returns the least and greatest value that a number under this key may have.
fn range(key: &str) -> (f64, f64) {
    match controls::pattern_of(key).as_str() {
        "camera.far" => (1e-15, limits::COORDINATE),
        "view.widths" => (0.01, 100.0),
        other if other.starts_with("drawing.") && other != "drawing.t" => {
            (-limits::DRAWING_COORDINATE, limits::DRAWING_COORDINATE)
        }
        _ => controls::find(key).map_or(Control::UNLIMITED, |control| control.limits),
    }
}

fn require(holds: bool, key: impl Into<String>, cause: Text) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::new(cause).at_key(key)) }
}

pub fn check(setup: &Setup) -> Result<(), Problem> {
    let lights = setup.light.as_ref().map_or(0, Vec::len);
    for (key, count, limit) in [
        ("compare", setup.compare.len(), MAX_COMPARED),
        ("light", lights, if setup.code.light.is_some() { limits::SHADER_LIGHTS } else { limits::LIGHTS }),
        ("object", setup.object.len(), limits::OBJECTS),
        ("drawing.points", setup.drawing.points.len(), limits::DRAWING_POINTS),
        ("drawing.stack", setup.drawing.stack.len(), limits::DRAWING_STACK),
    ] {
        require(count <= limit, key, text!("problem-too-many", limit = number::count(limit as u64)))?;
    }
    let mut first = None;
    for_each_leaf(&setup.to_table(), &mut |key, value| {
        let cause = as_number(value).and_then(|number| out_of_range(number, range(key)));
        if first.is_none()
            && let Some(cause) = cause
        {
            first = Some(Problem::new(cause).at_key(key.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit())));
        }
    });
    if let Some(problem) = first {
        return Err(problem);
    }

    require(setup.drawing.points.len() >= 2, "drawing.points", text!("problem-two-points"))?;
    let texels = lights as u64 * u64::from(setup.render.shadow_size).pow(2);
    let limit = limits::SHADOW_TEXELS;
    require(
        setup.render.shadows == Shadows::None || texels <= limit,
        "render.shadow_size",
        text!("problem-shadow-texels", limit = number::count(limit)),
    )?;
    let camera = &setup.camera;
    if let Some(eye) = camera.eye {
        let to_eye = DVec3::from(eye) - DVec3::from(camera.target.unwrap_or_default());
        require(to_eye.length() > 1e-30, "camera.eye", text!("problem-eye-at-target"))?;
        let across = camera.up.map(|up| DVec3::from(up).normalize_or_zero().cross(to_eye.normalize()).length());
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
    let is_perspective = camera.eye.is_some() && camera.height.is_none();
    for (i, object) in setup.object.iter().enumerate() {
        check_object(object, &format!("object.{i}"), is_perspective)?;
    }
    Ok(())
}

fn check_light(light: &LightSpec, key: &str) -> Result<(), Problem> {
    let one_place = light.position.is_some() != light.direction.is_some();
    require(one_place, key, text!("problem-one-of", keys = "position, direction"))?;
    let has_length = light.direction.is_none_or(|direction| DVec3::from(direction).try_normalize().is_some());
    require(has_length, format!("{key}.direction"), text!("problem-zero-vector"))?;
    let is_aimed = light.position.is_some_and(|position| position != light.target.unwrap_or_default());
    require(light.image.is_none() || is_aimed, format!("{key}.image"), text!("problem-projector-aim"))
}

fn check_object(object: &ObjectSpec, key: &str, is_perspective: bool) -> Result<(), Problem> {
    let kinds = [object.polygon.is_some(), object.pixels.is_some(), object.shape.is_some(), object.model.is_some()];
    require(
        kinds.iter().filter(|&&given| given).count() == 1,
        key,
        text!("problem-one-of", keys = "polygon, pixels, shape, model"),
    )?;
    let vertices = object.vertex_count();
    let vertices_key = format!("{key}.{}", if object.pixels.is_some() { "pixels" } else { "polygon" });
    let enough = vertices.is_none_or(|count| (3..=limits::FACE_VERTICES).contains(&count));
    require(enough, &vertices_key, text!("problem-corners", limit = limits::FACE_VERTICES))?;
    let are_points = object.pixels.iter().flatten().all(|vertex| (2..=3).contains(&vertex.len()));
    require(are_points, &vertices_key, text!("problem-pixels-length"))?;
    let is_ahead = |vertex: &Vec<f64>| !is_perspective || vertex.get(2).is_none_or(|&z| z < 0.0);
    require(object.pixels.iter().flatten().all(is_ahead), &vertices_key, text!("problem-pixels-behind"))?;
    let names = object.names.as_deref().unwrap_or_default();
    let have_valid_length = names.iter().all(|name| (1..=8).contains(&name.chars().count()));
    require(
        have_valid_length && names.iter().collect::<HashSet<_>>().len() == names.len(),
        format!("{key}.names"),
        text!("problem-corner-names"),
    )?;
    for (name, count) in [
        ("normals", object.normals.as_ref().map(Vec::len)),
        ("uv", object.uv.as_ref().map(Vec::len)),
        ("names", object.names.as_ref().map(Vec::len)),
    ] {
        require(count.is_none() || count == vertices, format!("{key}.{name}"), text!("problem-one-a-corner"))?;
    }
    let fits = object.uv.iter().flatten().all(|coords| (1..=4).contains(&coords.len()));
    require(fits, format!("{key}.uv"), text!("problem-uv-length"))?;
    let scales = match object.scale.unwrap_or(Channels::Grey(1.0)) {
        Channels::Grey(scale) => [scale; 3],
        Channels::Each(scales) => scales,
    };
    require(scales.iter().all(|scale| scale.abs() >= 1e-15), format!("{key}.scale"), text!("problem-zero-scale"))
}
