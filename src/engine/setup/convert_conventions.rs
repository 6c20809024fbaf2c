//! Carrying a setup over into other conventions.

use super::{
    Setup,
    schema::{ObjectSpec, Triple},
    typed_vertices::GRID_WIDTH,
};
use crate::base::Conventions;

impl Setup {
    /// The same setup with its pixels numbered as in other conventions. Doing so and going back changes nothing.
    ///
    /// A figure on a grid keeps its numbers, so it turns over with the y axis. Any other scene keeps its picture, and
    /// the rows that the setup names get their new numbers.
    #[must_use]
    pub fn with_conventions(&self, conventions: Conventions) -> Self {
        let mut setup = Self { conventions: self.conventions.with_numbering_of(conventions), ..self.clone() };
        if conventions.y == self.conventions.y || self.is_in_pixels() {
            return setup;
        }
        if self.is_figure() {
            setup.mirror();
        } else {
            setup.renumber();
        }
        setup
    }

    /// Whether it is plain polygons on a grid, seen squarely, which are no more upside down one way than the other.
    fn is_figure(&self) -> bool {
        let is_plain = |object: &ObjectSpec| {
            object.vertex_count().is_some()
                && object.rotation.is_none()
                && object.texture.is_none()
                && object.gloss.is_none()
                && object.normal_map.is_none()
        };
        let is_square_on = self.camera.eye.is_some_and(|eye| eye[..2] == self.camera.target.unwrap_or_default()[..2]);
        let shows_images = self.environment.is_some() || self.light.iter().flatten().any(|light| light.image.is_some());
        let compares_scenes =
            self.compare.iter().flat_map(|job| job.keys()).any(|key| key == "object" || key == "light");
        self.image.size.width <= GRID_WIDTH
            && is_square_on
            && self.camera.up.is_none()
            && self.object.iter().all(is_plain)
            && !(self.render.cull || shows_images || compares_scenes)
    }

    fn mirror(&mut self) {
        let mut points: Vec<&mut Triple> = self.camera.eye.iter_mut().chain(&mut self.camera.target).collect();
        for light in self.light.iter_mut().flatten() {
            points.extend(light.position.iter_mut().chain(&mut light.direction));
        }
        for object in &mut self.object {
            points.extend(object.polygon.iter_mut().chain(&mut object.normals).flatten().chain(&mut object.position));
        }
        points.into_iter().for_each(|[_, y, _]| *y = 0.0 - *y);
    }

    fn renumber(&mut self) {
        let last = self.image.size.height - 1;
        let pixels = self.view.pixel.iter_mut().chain(&mut self.breakpoints.pixels);
        let rows = pixels.map(|pixel| &mut pixel.y).chain(&mut self.cursor.row);
        rows.filter(|row| **row <= last).for_each(|row| *row = last - *row);
    }
}
