//! The keys of a setup that have a control, and what each control offers.

use crate::{
    base::limits,
    exhibit::Domain::{self, Channels, Choice, Color, Integer, Log, Number, Toggle, Vector},
    scene::options::{
        Coordinates, Filter, FormFactors, Interpolation, Method, Normalization, Order, Reflection, Shading, Shape,
        Solver, Specular, Transport, Wrap,
    },
};
use strum::VariantNames;

/// A key with `*` for each index, the algorithms that read it (none for all), and its control.
#[derive(Debug)]
pub struct Control {
    pub pattern: &'static str,
    pub methods: &'static [Method],
    pub domain: Domain,
}

const ALL: &[Method] = &[];
pub const RASTERISERS: &[Method] =
    &[Method::Zbuffer, Method::OneDepth, Method::Scanline, Method::Interval, Method::ConstantZ];
/// The algorithms that use the Phong model.
pub const PHONG: &[Method] =
    &[Method::Zbuffer, Method::OneDepth, Method::Scanline, Method::Interval, Method::ConstantZ, Method::Raytrace];
const RAYS: &[Method] = &[Method::Raytrace];
const RADIOSITY: &[Method] = &[Method::Radiosity];

const fn control(pattern: &'static str, methods: &'static [Method], domain: Domain) -> Control {
    Control { pattern, methods, domain }
}

/// In the order that Explore lists them.
pub const CONTROLS: &[Control] = &[
    control("render.algorithm", ALL, Choice(Method::VARIANTS)),
    control("render.shading", RASTERISERS, Choice(Shading::VARIANTS)),
    control("render.specular", PHONG, Choice(Specular::VARIANTS)),
    control("render.ambient", PHONG, Channels(2.0)),
    control("render.cull", RASTERISERS, Toggle),
    control("render.order", &[Method::Zbuffer], Choice(Order::VARIANTS)),
    control("render.stages", &[Method::Zbuffer], Toggle),
    control("render.light_at_infinity", RASTERISERS, Toggle),
    control("render.eye_at_infinity", RASTERISERS, Toggle),
    control("render.interpolation", RASTERISERS, Choice(Interpolation::VARIANTS)),
    control("render.subdivision", RASTERISERS, Integer(1, 64)),
    control("render.normalization", RASTERISERS, Choice(Normalization::VARIANTS)),
    control("render.reflection", RASTERISERS, Choice(Reflection::VARIANTS)),
    control("render.transport", RAYS, Choice(Transport::VARIANTS)),
    control("render.max_depth", RAYS, Integer(1, limits::RAY_DEPTH)),
    control("render.min_weight", RAYS, Number(0.0, 0.5)),
    control("render.samples", RAYS, Integer(1, 4)),
    control("render.patches", RADIOSITY, Integer(6, 40_000)),
    control("render.solver", RADIOSITY, Choice(Solver::VARIANTS)),
    control("render.form_factors", RADIOSITY, Choice(FormFactors::VARIANTS)),
    control("render.hemicube", RADIOSITY, Integer(0, 512)),
    control("render.unshot", RADIOSITY, Log(0.0001, 0.5)),
    control("render.smooth", RADIOSITY, Toggle),
    control("render.exposure", ALL, Log(0.1, 10.0)),
    control("image.size", ALL, Domain::Size),
    control("image.background", ALL, Color),
    control("camera.eye", ALL, Vector),
    control("camera.target", ALL, Vector),
    control("camera.up", ALL, Vector),
    control("camera.fov", ALL, Number(5.0, 120.0)),
    control("camera.height", ALL, Log(0.1, 100.0)),
    control("camera.near", RASTERISERS, Log(0.01, 20.0)),
    control("environment.filter", PHONG, Choice(Filter::VARIANTS)),
    control("light.*.position", ALL, Vector),
    control("light.*.direction", ALL, Vector),
    control("light.*.color", ALL, Channels(2.0)),
    control("light.*.falloff", ALL, Number(0.0, 1.0)),
    control("light.*.target", PHONG, Vector),
    control("light.*.apex", PHONG, Number(5.0, 150.0)),
    control("light.*.filter", PHONG, Choice(Filter::VARIANTS)),
    control("object.*.color", ALL, Color),
    control("object.*.ka", PHONG, Channels(1.0)),
    control("object.*.kd", ALL, Channels(1.0)),
    control("object.*.ks", PHONG, Channels(1.0)),
    control("object.*.n", PHONG, Log(1.0, 2000.0)),
    control("object.*.kr", PHONG, Channels(1.0)),
    control("object.*.kt", PHONG, Channels(1.0)),
    control("object.*.kdt", PHONG, Channels(1.0)),
    control("object.*.ior", RAYS, Number(1.0, 2.5)),
    control("object.*.emit", ALL, Channels(50.0)),
    control("object.*.shape", ALL, Choice(Shape::VARIANTS)),
    control("object.*.segments", ALL, Integer(1, 128)),
    control("object.*.smooth", PHONG, Toggle),
    control("object.*.position", ALL, Vector),
    control("object.*.rotation", ALL, Vector),
    control("object.*.scale", ALL, Channels(5.0)),
    control("object.*.coordinates", PHONG, Choice(Coordinates::VARIANTS)),
    control("object.*.texture.filter", PHONG, Choice(Filter::VARIANTS)),
    control("object.*.texture.wrap", PHONG, Choice(Wrap::VARIANTS)),
    control("object.*.gloss.filter", PHONG, Choice(Filter::VARIANTS)),
    control("object.*.gloss.wrap", PHONG, Choice(Wrap::VARIANTS)),
];

/// A key with `*` for each index, and without the indices at its end: `object.2.kd.1` is `object.*.kd`.
pub fn pattern_of(key: &str) -> String {
    let parts: Vec<&str> = key.split('.').map(|part| if part.parse::<usize>().is_ok() { "*" } else { part }).collect();
    parts.join(".").trim_end_matches(".*").to_owned()
}

pub fn find(key: &str) -> Option<&'static Control> {
    let pattern = pattern_of(key);
    CONTROLS.iter().find(|control| control.pattern == pattern)
}

/// The message that labels a key: `object.0.texture.wrap` has `control-object-texture-wrap`.
pub fn label_key(key: &str) -> String {
    match key.strip_prefix("view.figure.") {
        Some(knob) => format!("control-{knob}"),
        None => format!("control-{}", pattern_of(key).replace(".*", "").replace(['.', '_'], "-")),
    }
}
