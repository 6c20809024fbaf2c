//! The transform from our picture to a student's (a scaling, a translation and a mirroring), and crop windows of their
//! picture.

use super::known_causes::{Cause, Convention};
use crate::{
    base::{Mistake, Pixel, Size, Text, number, text},
    scene::{Lens, Scene, camera::Projection},
};
use glam::{BVec2, DVec2};

/// Our picture is scaled about the camera's axis, translated by some pixels, and then mirrored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewTransform {
    pub scale: DVec2,
    pub translation: DVec2,
    pub mirrored: BVec2,
}

/// A rectangle of their picture's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CropWindow {
    pub origin: Pixel,
    pub size: Size,
}

impl CropWindow {
    pub fn whole(size: Size) -> Self {
        Self { origin: Pixel::default(), size }
    }

    pub fn pixels(self) -> impl Iterator<Item = Pixel> {
        self.size.pixels().map(move |Pixel { x, y }| Pixel::new(self.origin.x + x, self.origin.y + y))
    }
}

impl ViewTransform {
    pub const IDENTITY: Self = Self { scale: DVec2::ONE, translation: DVec2::ZERO, mirrored: BVec2::FALSE };

    /// Maps a point of their screen to the point of ours that shows the same thing.
    #[inline]
    pub fn our_point(&self, lens: &Lens, theirs: DVec2) -> DVec2 {
        let unmirrored = DVec2::select(self.mirrored, lens.size.as_dvec2() - theirs, theirs);
        lens.principal_point + (unmirrored - self.translation - lens.principal_point) / self.scale
    }

    /// Lists the views that known causes produce, each mirrored as this one is.
    pub fn named(self, size: Size) -> impl Iterator<Item = Self> {
        let plain = Self { mirrored: self.mirrored, ..Self::IDENTITY };
        let corners = [[0.5, 0.5], [0.5, -0.5], [-0.5, 0.5], [-0.5, -0.5]]
            .map(|translation| Self { translation: translation.into(), ..plain });
        let across = Self { scale: DVec2::splat(f64::from(size.width) / f64::from(size.height)), ..plain };
        [plain, across].into_iter().chain(corners)
    }

    /// Finds a named view, or one with a field of view in whole degrees, that is within half a pixel of this one.
    pub fn rounded(self, scene: &Scene) -> Option<Self> {
        let whole = match (scene.camera.projection, widened(scene.camera.projection, self.scale.y.recip())) {
            (Projection::Perspective { fov: ours }, Projection::Perspective { fov }) => {
                let [ours, theirs] = [ours, fov.round()].map(|fov| (fov / 2.0).to_radians().tan());
                Some(Self { scale: DVec2::splat(ours / theirs), translation: DVec2::ZERO, ..self })
            }
            _ => None,
        };
        let reach = scene.size.as_dvec2() / 2.0;
        let is_close = |view: &Self| {
            ((view.scale / self.scale - 1.0).abs() * reach).max_element() < 0.5
                && (view.translation - self.translation).abs().max_element() < 0.4
        };
        self.named(scene.size).chain(whole).find(|view| *view != self && *view != Self::IDENTITY && is_close(view))
    }

    /// Whether this is one of the named views, whose numbers are exact, and not a fitted one.
    pub fn is_named(self, size: Size) -> bool {
        self.named(size).any(|named| named == self)
    }

    pub fn causes(self, size: Size) -> Vec<Cause> {
        let is_named = self.is_named(size);
        let all: [(bool, Cause); 4] = [
            (self.mirrored.y, Mistake::FlippedY.into()),
            (self.mirrored.x, Convention::MirroredX.into()),
            (is_named && self.scale != DVec2::ONE, Convention::HorizontalFov.into()),
            (is_named && self.translation != DVec2::ZERO, Convention::PixelCorners.into()),
        ];
        all.into_iter().filter_map(|(holds, cause)| holds.then_some(cause)).collect()
    }

    /// Describes the scale and the translation in numbers, with directions as they appear on the screen.
    pub fn sentences(self, scene: &Scene) -> Vec<Text> {
        let scale = match (
            self.scale.x == self.scale.y,
            scene.camera.projection,
            widened(scene.camera.projection, self.scale.y.recip()),
        ) {
            (true, Projection::Perspective { fov: ours }, Projection::Perspective { fov }) => {
                text!("check-fov", theirs = number::trimmed(fov, 1), ours = number::short(ours))
            }
            _ => text!("check-stretch", x = number::trimmed(self.scale.x, 3), y = number::trimmed(self.scale.y, 3)),
        };
        let translation = DVec2::select(self.mirrored, -self.translation, self.translation)
            * DVec2::new(1.0, scene.conventions.y.upward());
        let across = if translation.x < 0.0 { "left" } else { "right" };
        let along = if translation.y > 0.0 { "up" } else { "down" };
        let [x, y] = translation.abs().to_array().map(|pixels| number::trimmed(pixels, 1));
        let translation = text!("check-shift", x = x, across = across, y = y, along = along);
        let both = [(self.scale != DVec2::ONE, scale), (self.translation != DVec2::ZERO, translation)];
        both.into_iter().filter_map(|(holds, sentence)| holds.then_some(sentence)).collect()
    }

    /// Returns a scene whose picture is one window of this view, and the position in that picture of each of the
    /// window's pixels. A camera has only one scale, so under a stretch the less magnified axis gets the nearest
    /// pixels.
    pub fn scene_for_window(self, scene: &Scene, window: CropWindow) -> (Scene, Vec<Pixel>) {
        let lens = scene.lens();
        let scale = self.scale.max_element();
        let at = |pixel: Pixel| self.our_point(&lens, pixel.center());
        let last = Pixel::new(window.origin.x + window.size.width - 1, window.origin.y + window.size.height - 1);
        let first = at(window.origin).min(at(last));
        let end = at(window.origin).max(at(last));
        let position = |point: DVec2| Pixel::from(((point - first) * scale).round().as_uvec2().to_array());
        let size = Size::new(position(end).x + 1, position(end).y + 1);

        let mut camera = scene.camera;
        let middle = scene.conventions.user_point(0.5 - (first - lens.principal_point) * scale);
        camera.principal_offset = (middle - size.as_dvec2() / 2.0) * DVec2::new(1.0, -lens.upward);
        if (size.height, scale) != (scene.size.height, 1.0) {
            camera.projection =
                widened(camera.projection, f64::from(size.height) / (f64::from(scene.size.height) * scale));
        }
        (Scene { size, camera, ..scene.clone() }, window.pixels().map(|pixel| position(at(pixel))).collect())
    }
}

/// Returns a projection whose view is `factor` times as tall.
fn widened(projection: Projection, factor: f64) -> Projection {
    match projection {
        Projection::Perspective { fov } => {
            Projection::Perspective { fov: 2.0 * ((fov / 2.0).to_radians().tan() * factor).atan().to_degrees() }
        }
        Projection::Parallel { height } => Projection::Parallel { height: height * factor },
    }
}
