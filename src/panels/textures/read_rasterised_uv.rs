//! Reads the texture coordinates that a rasteriser computed, from its buffers and its current step.

use crate::{
    algorithms::{
        constant_z_texturing::{self, ConstantZ},
        raster_common::{
            Detail, Events,
            texture_interpolation::{self, TextureStep},
        },
    },
    base::Pixel,
    exhibit::PanelContext,
    pipeline::{raster::Screen, shading::Surface},
    scene::{Lens, PolygonIx, Scene},
    step::{Buffers, Event, Level},
};
use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, Vec4Swizzles};
use std::sync::Arc;

/// Returns the steps that a rasteriser has taken so far in its current unit.
pub fn events<'a>(cx: &PanelContext<'a>) -> &'a [Event<Detail>] {
    cx.shared_state::<Events>().map_or(&[], Vec::as_slice)
}

/// The pixel that is being shaded at the cursor. The buffers do not hold its values yet.
#[derive(Clone, Copy)]
struct PendingPixel {
    pixel: Pixel,
    polygon: PolygonIx,
    st: Option<Vec2>,
}

/// Reads surfaces and their coordinates back from a picture.
#[derive(Clone)]
pub struct CoordinateReader {
    pub scene: Arc<Scene>,
    pub lens: Lens,
    buffers: Buffers,
    pending: Option<PendingPixel>,
}

impl CoordinateReader {
    pub fn new(scene: &Arc<Scene>, buffers: Buffers) -> Self {
        let lens = Screen::of(scene).lens;
        Self { scene: Arc::clone(scene), lens, buffers, pending: None }
    }

    /// Returns a reader of the picture at the cursor.
    pub fn of(cx: &PanelContext) -> Option<Self> {
        let events = events(cx);
        let pending = events.last().filter(|event| !event.line.levels.contains(Level::Pixel)).and_then(|event| {
            let st = match event.detail {
                Detail::Texture(_, TextureStep::Divided { st, .. } | TextureStep::Along { st, .. }) => Some(st),
                _ => events.iter().rev().take_while(|earlier| earlier.place == event.place).find_map(|earlier| {
                    match earlier.detail {
                        Detail::Texture(_, TextureStep::Fetch { st } | TextureStep::Along { st, .. }) => Some(st),
                        _ => None,
                    }
                }),
            };
            Some(PendingPixel { pixel: event.place.pixel()?, polygon: event.detail.polygon()?, st })
        });
        Some(Self { pending, ..Self::new(cx.scene, cx.buffers()?) })
    }

    /// Returns the polygon at a pixel, and the coordinates that the algorithm computed there.
    pub fn coords_at(&self, pixel: Pixel) -> Option<(PolygonIx, Vec2)> {
        match self.pending.filter(|pending| pending.pixel == pixel) {
            Some(pending) => Some((pending.polygon, pending.st?)),
            None => (self.buffers)(pixel).and_then(|sample| Some((sample.polygon?, sample.uv))),
        }
    }

    /// Intersects the ray through a point of the screen with a polygon's plane.
    pub fn point(&self, polygon: PolygonIx, screen: DVec2) -> DVec3 {
        let ray = self.lens.ray(screen);
        let geometry = &self.scene.geometry;
        let plane = geometry.plane(polygon);
        ray.at(
            (plane.offset - plane.normal.dot(ray.origin - geometry.bounds.center())) / plane.normal.dot(ray.direction)
        )
    }

    /// Returns the surface of a polygon under a pixel, with its exact coordinates.
    pub fn exact_surface(&self, polygon: PolygonIx, pixel: Pixel) -> Surface<'_> {
        Surface::from_camera(&self.scene, &self.lens, polygon, self.point(polygon, pixel.center()))
    }

    /// Returns the surface at a pixel, with the coordinates that the algorithm used there.
    pub fn surface(&self, pixel: Pixel) -> Option<Surface<'_>> {
        let (polygon, st) = self.coords_at(pixel)?;
        let surface = self.exact_surface(polygon, pixel);
        Some(Surface { coords: surface.coords.with_xy(st), ..surface })
    }

    /// Returns the surface to explain: the focused pixel's, or its left neighbour's until it has coordinates.
    pub fn focused(&self, cx: &PanelContext) -> Option<(Pixel, Surface<'_>)> {
        let pixel = cx.focused_pixel()?;
        match self.surface(pixel) {
            Some(surface) => Some((pixel, surface)),
            None if self.pending.is_some() => {
                let left = Pixel::new(pixel.x.saturating_sub(1), pixel.y);
                Some((left, self.surface(left)?))
            }
            None => None,
        }
    }

    /// Returns the width and height of a polygon's map, in texels.
    pub fn map_size(&self, polygon: PolygonIx) -> Vec2 {
        texture_interpolation::map_size(self.scene.material(polygon))
            .unwrap_or(texture_interpolation::NOMINAL_TEXELS)
            .xy()
            .as_vec2()
    }

    /// Returns how many texels a pixel's coordinates are from the exact ones, along whichever axis is worse.
    pub fn error(&self, pixel: Pixel) -> Option<f64> {
        let (polygon, st) = self.coords_at(pixel)?;
        Some(
            ((st - self.exact_surface(polygon, pixel).coords.xy()) * self.map_size(polygon)).abs().max_element().into(),
        )
    }

    /// Returns the pixels that panels follow, each with its polygon. They are the span or the line of constant depth
    /// that is being drawn, or else the picked object's part of the picked row.
    pub fn followed_pixels(&self, cx: &PanelContext) -> Vec<(Pixel, PolygonIx)> {
        let drawing = match cx.paused::<ConstantZ>() {
            Some(paused) => constant_z_texturing::explain::current_line(paused),
            None => self.current_span(events(cx)),
        };
        if let Some((polygon, pixels)) = drawing {
            return pixels.into_iter().map(|pixel| (pixel, polygon)).collect();
        }
        let Some((pixel, (polygon, _))) = cx.focused_pixel().and_then(|pixel| Some((pixel, self.coords_at(pixel)?)))
        else {
            return Vec::new();
        };
        let object = |polygon| self.scene.geometry.object_of(polygon);
        let row = (0..self.scene.size.width).map(|x| Pixel::new(x, pixel.y));
        let seen = row.filter_map(|pixel| Some((pixel, self.coords_at(pixel)?.0)));
        seen.filter(|&(_, other)| object(other) == object(polygon)).collect()
    }

    fn current_span(&self, events: &[Event<Detail>]) -> Option<(PolygonIx, Vec<Pixel>)> {
        let last = events.last()?;
        let polygon = last.detail.polygon()?;
        let y = last.place.row?;
        let span_start =
            events.iter().rev().take_while(|event| event.place.row == Some(y)).find_map(|event| match event.detail {
                Detail::Span { polygon: reported, start, .. } if reported == polygon => Some(start),
                _ => None,
            });
        let pixel = Pixel::new(last.place.column.or(span_start)?, y);
        Some((polygon, Screen::of(&self.scene).project(polygon)?.span_at(pixel)?.pixels().collect()))
    }

    /// Returns a pixel's coordinates, if that polygon has been drawn there.
    pub fn drawn_coords(&self, (pixel, polygon): (Pixel, PolygonIx)) -> Option<Vec2> {
        self.coords_at(pixel).filter(|&(seen, _)| seen == polygon).map(|(_, st)| st)
    }
}
