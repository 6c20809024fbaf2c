//! Converting a setup to another convention for numbering pixels.

use super::{
    Setup,
    schema::{ObjectSpec, Triple},
    typed_vertices::GRID_WIDTH,
};
use crate::base::Conventions;

impl Setup {
    /// Returns the same setup with its pixels numbered as in `conventions`. Converting back restores the original.
    ///
    /// A figure on a grid keeps its coordinates, so it flips with the y axis. Any other scene keeps its picture, and
    /// the rows that the setup refers to are renumbered.
    #[must_use]
    pub fn with_conventions(&self, conventions: Conventions) -> Self {
        let mut setup = Self { conventions: self.conventions.with_numbering_of(conventions), ..self.clone() };
        if conventions.y == self.conventions.y || self.is_in_pixels() {
            return setup;
        }
        if self.is_figure() {
            setup.flip_y();
        } else {
            setup.renumber_rows();
        }
        setup
    }

    /// Whether the scene is only plain polygons on a grid, seen head-on, so that it looks as right when flipped.
    fn is_figure(&self) -> bool {
        let is_plain = |object: &ObjectSpec| {
            object.vertex_count().is_some()
                && object.rotation.is_none()
                && object.texture.is_none()
                && object.gloss.is_none()
                && object.normal_map.is_none()
        };
        let is_head_on = self.camera.eye.is_some_and(|eye| eye[..2] == self.camera.target.unwrap_or_default()[..2]);
        let shows_images = self.environment.is_some() || self.light.iter().flatten().any(|light| light.image.is_some());
        let compares_scenes =
            self.compare.iter().flat_map(|job| job.keys()).any(|key| key == "object" || key == "light");
        self.image.size.width <= GRID_WIDTH
            && is_head_on
            && self.camera.up.is_none()
            && self.object.iter().all(is_plain)
            && !(self.render.cull || shows_images || compares_scenes)
    }

    fn flip_y(&mut self) {
        let mut points: Vec<&mut Triple> = self.camera.eye.iter_mut().chain(&mut self.camera.target).collect();
        for light in self.light.iter_mut().flatten() {
            points.extend(light.position.iter_mut().chain(&mut light.direction));
        }
        for object in &mut self.object {
            points.extend(object.polygon.iter_mut().chain(&mut object.normals).flatten().chain(&mut object.position));
        }
        for [_, y, _] in points {
            // Subtracting from zero avoids writing −0 in the file.
            *y = 0.0 - *y;
        }
    }

    fn renumber_rows(&mut self) {
        let last = self.image.size.height - 1;
        let pixels = self.view.pixel.iter_mut().chain(&mut self.breakpoints.pixels);
        let rows = pixels.map(|pixel| &mut pixel.y).chain(&mut self.cursor.row);
        for row in rows {
            if *row <= last {
                *row = last - *row;
            }
        }
    }
}
