//! Edits to a whole object: translating, rotating, scaling or duplicating it, and giving it a preset material.

use super::{
    Setup,
    edits::{assign, round_for_scene},
    schema::ObjectSpec,
};
use crate::{
    exhibit::Edit,
    scene::{Bounds, Scene, render_options::Channels},
};
use glam::{DAffine3, DQuat, DVec3, EulerRot};
use strum::{EnumIter, IntoStaticStr};

/// A translation, or a rotation or scaling about the object's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ObjectTransform {
    Translate(DVec3),
    Rotate(DQuat),
    Scale(f64),
}

/// Returns up to about 4,000 of an object's positions, which is enough to find its bounds.
pub fn sample_points(scene: &Scene, index: usize) -> impl Iterator<Item = DVec3> + Clone {
    let range = scene.geometry.objects.get(index).map_or(0..0, |object| object.positions.clone());
    let stride = range.len() / 4000 + 1;
    range.step_by(stride).map(|i| scene.geometry.positions[i as usize])
}

pub fn center(scene: &Scene, index: usize) -> DVec3 {
    Bounds::around(sample_points(scene, index)).center()
}

/// Returns object `index` after a transform. Vertices that are given in pixels move by whole pixels.
pub fn transformed(setup: &Setup, scene: &Scene, index: usize, change: ObjectTransform) -> Option<ObjectSpec> {
    let mut object = setup.object.get(index)?.clone();
    let to_center = DAffine3::from_translation(center(scene, index));
    let motion = match change {
        ObjectTransform::Translate(by) => DAffine3::from_translation(by),
        ObjectTransform::Rotate(rotation) => to_center * DAffine3::from_quat(rotation) * to_center.inverse(),
        ObjectTransform::Scale(factor) => to_center * DAffine3::from_scale(DVec3::splat(factor)) * to_center.inverse(),
    };
    let moved = object.transform().inverse() * motion * object.transform();
    if let Some(pixels) = &mut object.pixels {
        let lens = scene.lens();
        let mesh = &scene.geometry.objects.get(index)?.placement.mesh;
        let in_pixels = |at: DVec3| scene.conventions.user_point(lens.project(lens.to_eye(at)));
        for (vertex, &at) in pixels.iter_mut().zip(&mesh.positions) {
            let by = (in_pixels(moved.transform_point3(at)) - in_pixels(at)).round();
            vertex[0] += by.x;
            vertex[1] += by.y;
        }
        return Some(object);
    }
    match change {
        ObjectTransform::Translate(_) => {}
        ObjectTransform::Rotate(rotation) => {
            let (z, y, x) = (rotation * object.orientation()).to_euler(EulerRot::ZYX);
            object.rotation = Some([x, y, z].map(|angle| (angle.to_degrees() * 10.0).round() / 10.0 + 0.0));
        }
        ObjectTransform::Scale(factor) => {
            let scaled = |old: f64| format!("{:.2e}", old * factor).parse().unwrap_or(old);
            object.scale = Some(match object.scale.unwrap_or(Channels::Grey(1.0)) {
                Channels::Grey(all) => Channels::Grey(scaled(all)),
                Channels::Each(each) => Channels::Each(each.map(scaled)),
            });
        }
    }
    object.position = Some(round_for_scene(motion.transform_point3(object.position.unwrap_or_default().into()), scene));
    Some(object)
}

/// Adds a copy of an object, beside it in the picture.
pub fn duplicate(setup: &Setup, scene: &Scene, index: usize) -> Vec<Edit> {
    let lens = scene.lens();
    let bounds = Bounds::around(sample_points(scene, index));
    let right = lens.eye_from_world.row(0) * if lens.to_eye(bounds.center()).x > 0.0 { -1.0 } else { 1.0 };
    let translation = ObjectTransform::Translate(right * bounds.radius() * 1.25);
    let Some(copy) = transformed(setup, scene, index, translation) else { return Vec::new() };
    vec![assign(format!("object.{}", setup.object.len()), ObjectSpec { name: None, names: None, ..copy })]
}

/// A familiar material. Its title is the message `substance-NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum MaterialPreset {
    Chalk,
    Plastic,
    Brass,
    Mirror,
    Glass,
}

impl MaterialPreset {
    /// Returns the edits that give object `index` this material. Only brass changes its colour.
    pub fn edits(self, index: usize) -> Vec<Edit> {
        let (ka, kd, ks, n, kr, kt) = match self {
            Self::Chalk => (0.15, 0.85, Channels::Grey(0.0), 1.0, 0.0, 0.0),
            Self::Plastic => (0.1, 0.7, Channels::Grey(0.5), 60.0, 0.0, 0.0),
            Self::Brass => (0.2, 0.55, Channels::Each([0.95, 0.8, 0.45]), 28.0, 0.15, 0.0),
            Self::Mirror => (0.02, 0.05, Channels::Grey(0.8), 500.0, 0.9, 0.0),
            Self::Glass => (0.0, 0.03, Channels::Grey(0.7), 300.0, 0.08, 0.9),
        };
        let key = |name: &str| format!("object.{index}.{name}");
        let numbers = [("ka", ka), ("kd", kd), ("n", n), ("kr", kr), ("kt", kt)];
        let mut edits = Vec::from(numbers.map(|(name, value)| Edit::set(key(name), value)));
        edits.push(assign(key("ks"), ks));
        match self {
            Self::Brass => edits.push(Edit::numbers(key("color"), [0.78, 0.52, 0.1])),
            Self::Glass => edits.push(Edit::set(key("ior"), 1.5)),
            _ => {}
        }
        edits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::setup::SceneLoader;

    #[test]
    fn every_point_goes_where_the_change_sends_it() {
        let source =
            "[[object]]\npolygon = [[3, 0, 0], [5, 1, 0], [4, 2, 1]]\nrotation = [10, 20, 30]\nscale = [1, 2, 3]";
        let setup = Setup::parse(source).unwrap();
        let scene = SceneLoader::default().build(&setup).unwrap();
        let middle = center(&scene, 0);
        let rotation = DQuat::from_rotation_y(0.7);
        let cases: [(ObjectTransform, &dyn Fn(DVec3) -> DVec3); 3] = [
            (ObjectTransform::Translate(DVec3::X), &|at| at + DVec3::X),
            (ObjectTransform::Rotate(rotation), &|at| middle + rotation * (at - middle)),
            (ObjectTransform::Scale(1.5), &|at| middle + 1.5 * (at - middle)),
        ];
        for (change, expected) in cases {
            let edited = setup.edited(&[assign("object.0", transformed(&setup, &scene, 0, change))]).unwrap();
            let after = SceneLoader::default().build(&edited).unwrap();
            assert!(
                sample_points(&scene, 0)
                    .zip(sample_points(&after, 0))
                    .all(|(old, new)| expected(old).distance(new) < 0.02),
                "{change:?}"
            );
        }
    }
}
