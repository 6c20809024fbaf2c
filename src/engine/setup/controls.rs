//! The keys of a setup that have a control, and what each control offers.

use crate::{
    base::{
        Domain::{self, Channels, Choice, Color, Integer, Log, Number, Toggle, Vector},
        Text,
        limits::{COEFFICIENT, COORDINATE, IMAGE_SIDE},
    },
    scene::{
        Control, Options, Technique,
        render_options::{Coordinates, Filter, Shape, Up, Wrap},
    },
};
use strum::VariantNames;

const ALL: &[Technique] = &[];
const RASTERISERS: &[Technique] = &[Technique::Rasterising];
const PHONG: &[Technique] = &[Technique::Phong];
const RAYS: &[Technique] = &[Technique::RayTrees, Technique::Paths];
const MIRRORS: &[Technique] = &[Technique::Phong, Technique::Paths];
const TRANSFORMS: &[Technique] = &[Technique::Transforms];

/// The controls of the scene. The controls of the algorithm are declared with its [`Options`].
const SCENE: &[Control] = &[
    Control::new("image.size", ALL, Domain::Size).within(1.0, IMAGE_SIDE as f64),
    Control::new("image.background", ALL, Color),
    Control::new("camera.eye", ALL, Vector),
    Control::new("camera.target", ALL, Vector),
    Control::new("camera.up", ALL, Vector).advanced(),
    Control::new("camera.fov", ALL, Number(5.0, 120.0)).within(0.01, 179.0),
    Control::new("camera.height", ALL, Log(0.1, 100.0)).within(1e-15, COORDINATE),
    Control::new("camera.near", RASTERISERS, Log(0.01, 20.0)).within(0.0, COORDINATE).advanced(),
    Control::new("environment.filter", PHONG, Choice(Filter::VARIANTS)),
    Control::new("light.*.position", ALL, Vector),
    Control::new("light.*.direction", ALL, Vector),
    Control::new("light.*.color", ALL, Channels(2.0)),
    Control::new("light.*.falloff", ALL, Number(0.0, 1.0)).within(0.0, COEFFICIENT).advanced(),
    Control::new("light.*.target", PHONG, Vector),
    Control::new("light.*.apex", PHONG, Number(5.0, 150.0)).within(0.01, 179.0),
    Control::new("light.*.filter", PHONG, Choice(Filter::VARIANTS)).advanced(),
    Control::new("object.*.color", ALL, Color),
    Control::new("object.*.ka", PHONG, Channels(1.0)),
    Control::new("object.*.kd", ALL, Channels(1.0)),
    Control::new("object.*.ks", PHONG, Channels(1.0)),
    Control::new("object.*.n", PHONG, Log(1.0, 2000.0)).within(0.0, COEFFICIENT),
    Control::new("object.*.kr", MIRRORS, Channels(1.0)),
    Control::new("object.*.kt", MIRRORS, Channels(1.0)),
    Control::new("object.*.kdt", PHONG, Channels(1.0)).advanced(),
    Control::new("object.*.ior", RAYS, Number(1.0, 2.5)).within(0.1, 10.0),
    Control::new("object.*.emit", ALL, Channels(50.0)).advanced(),
    Control::new("object.*.shape", ALL, Choice(Shape::VARIANTS)).advanced(),
    Control::new("object.*.segments", ALL, Integer(1, 128)).within(1.0, 1024.0).advanced(),
    Control::new("object.*.up", ALL, Choice(Up::VARIANTS)),
    Control::new("object.*.smooth", PHONG, Toggle).advanced(),
    Control::new("object.*.position", ALL, Vector).advanced(),
    Control::new("object.*.rotation", ALL, Vector).advanced(),
    Control::new("object.*.scale", ALL, Channels(5.0)).within(-COORDINATE, COORDINATE).advanced(),
    Control::new("object.*.coordinates", PHONG, Choice(Coordinates::VARIANTS)).advanced(),
    Control::new("object.*.texture.filter", PHONG, Choice(Filter::VARIANTS)),
    Control::new("object.*.texture.wrap", PHONG, Choice(Wrap::VARIANTS)).advanced(),
    Control::new("object.*.gloss.filter", PHONG, Choice(Filter::VARIANTS)).advanced(),
    Control::new("object.*.gloss.wrap", PHONG, Choice(Wrap::VARIANTS)).advanced(),
    Control::new("object.*.normal_map.filter", PHONG, Choice(Filter::VARIANTS)).advanced(),
    Control::new("object.*.normal_map.wrap", PHONG, Choice(Wrap::VARIANTS)).advanced(),
    Control::new("drawing.t", &[Technique::Curves], Number(0.0, 1.0)).within(0.0, 1.0),
    Control::new("drawing.stack.*.rotate", TRANSFORMS, Number(-180.0, 180.0)),
    Control::new("drawing.stack.*.shear", TRANSFORMS, Number(-2.0, 2.0)),
];

/// Lists every control, in the order that Explore shows them.
pub fn all() -> impl Iterator<Item = &'static Control> {
    Options::CONTROLS.iter().chain(SCENE)
}

/// Replaces each index in a key by `*`, and drops those at its end: `object.2.kd.1` becomes `object.*.kd`.
pub fn pattern_of(key: &str) -> String {
    let parts: Vec<&str> = key.split('.').map(|part| if part.parse::<usize>().is_ok() { "*" } else { part }).collect();
    parts.join(".").trim_end_matches(".*").to_owned()
}

pub fn find(key: &str) -> Option<&'static Control> {
    let pattern = pattern_of(key);
    all().find(|control| control.pattern == pattern)
}

/// Returns the message that labels a key. For `object.0.texture.wrap` it is `control-object-texture-wrap`.
pub fn label(key: &str) -> Text {
    if let Some(option) = key.strip_prefix("view.figure.") {
        Text::named("control", option)
    } else if let Some(mistake) = key.strip_prefix("mistake.") {
        Text::named("mistake", mistake)
    } else {
        Text::named("control", pattern_of(key).replace(".*", "").replace('.', "-"))
    }
}
