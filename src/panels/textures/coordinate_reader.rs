//! What the buffers and the current step say about texture coordinates.

use crate::{
    algorithms::{
        constant_z_texturing,
        constant_z_texturing::ConstantZ,
        raster_common::{Detail, Events, texture_interpolation, texture_interpolation::TextureStep},
    },
    base::Pixel,
    exhibit::PanelContext,
    pipeline::{raster::Screen, shading::Surface},
    scene::{Lens, PolygonIx, Scene},
    step::{Buffers, Event, Level},
};
use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, Vec4Swizzles};
use std::sync::Arc;

/// The steps of a rasteriser's current unit so far.
pub fn events<'a>(cx: &PanelContext<'a>) -> &'a [Event<Detail>] {
    cx.shared_state::<Events>().map_or(&[], Vec::as_slice)
}

/// The pixel that a step is in the middle of, whose cell in the buffers is not to be trusted yet.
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

    /// The picture at the cursor.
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

    /// The polygon at a pixel, and the coordinates that the algorithm has found for it.
    pub fn coords_at(&self, pixel: Pixel) -> Option<(PolygonIx, Vec2)> {
        match self.pending.filter(|pending| pending.pixel == pixel) {
            Some(pending) => Some((pending.polygon, pending.st?)),
            None => (self.buffers)(pixel).and_then(|sample| Some((sample.polygon?, sample.uv))),
        }
    }

    /// Where a point of the screen meets a polygon's plane.
    pub fn point(&self, polygon: PolygonIx, screen: DVec2) -> DVec3 {
        let (ray, geometry) = (self.lens.ray(screen), &self.scene.geometry);
        let plane = geometry.plane(polygon);
        ray.at(
            (plane.offset - plane.normal.dot(ray.origin - geometry.bounds.center())) / plane.normal.dot(ray.direction)
        )
    }

    /// A polygon under a pixel, with its true coordinates.
    pub fn exact_surface(&self, polygon: PolygonIx, pixel: Pixel) -> Surface<'_> {
        Surface::from_camera(&self.scene, &self.lens, polygon, self.point(polygon, pixel.center()))
    }

    /// The surface at a pixel, with the coordinates that were used there.
    pub fn surface(&self, pixel: Pixel) -> Option<Surface<'_>> {
        let (polygon, st) = self.coords_at(pixel)?;
        let surface = self.exact_surface(polygon, pixel);
        Some(Surface { coords: surface.coords.with_xy(st), ..surface })
    }

    /// The surface to explain: the focused pixel's, or while that is half done the one to its left.
    pub fn focused(&self, cx: &PanelContext) -> Option<(Pixel, Surface<'_>)> {
        let pixel = cx.focused_pixel()?;
        let before = self.pending.map(|_| Pixel::new(pixel.x.saturating_sub(1), pixel.y));
        [Some(pixel), before].into_iter().flatten().find_map(|pixel| Some((pixel, self.surface(pixel)?)))
    }

    /// The texels across and up the map of a polygon.
    pub fn map_size(&self, polygon: PolygonIx) -> Vec2 {
        texture_interpolation::map_size(self.scene.material(polygon))
            .unwrap_or(texture_interpolation::NOMINAL_TEXELS)
            .xy()
            .as_vec2()
    }

    /// How many texels a pixel's coordinates are from the true ones, along whichever axis is worse.
    pub fn error(&self, pixel: Pixel) -> Option<f64> {
        let (polygon, st) = self.coords_at(pixel)?;
        Some(
            ((st - self.exact_surface(polygon, pixel).coords.xy()) * self.map_size(polygon)).abs().max_element().into(),
        )
    }

    /// The run of pixels to follow, each with its polygon: the span or the line of equal depth that is being drawn, or
    /// else the picked object's part of the picked row.
    pub fn followed_pixels(&self, cx: &PanelContext) -> Vec<(Pixel, PolygonIx)> {
        let drawing = match cx.paused::<ConstantZ>() {
            Some(moment) => constant_z_texturing::explain::current_line(moment),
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
        let (polygon, y) = (last.detail.polygon()?, last.place.row?);
        let told =
            events.iter().rev().take_while(|event| event.place.row == Some(y)).find_map(|event| match event.detail {
                Detail::Span { polygon: own, start, .. } if own == polygon => Some(start),
                _ => None,
            });
        let pixel = Pixel::new(last.place.column.or(told)?, y);
        Some((polygon, Screen::of(&self.scene).project(polygon)?.span_at(pixel)?.pixels().collect()))
    }

    /// The coordinates that one pixel of a run has been given, if it has been drawn as that polygon.
    pub fn drawn_coords(&self, (pixel, polygon): (Pixel, PolygonIx)) -> Option<Vec2> {
        self.coords_at(pixel).filter(|&(seen, _)| seen == polygon).map(|(_, st)| st)
    }
}
