//! Textures that take long to paint. A browser paints them one slice a frame, so that no key or drag has to wait.
//!
//! Until the new texture is ready, the old one is shown if it covers the same area, and a coarse draft otherwise.

use crate::base::{
    TaskCache,
    sliced_task::{block_on, pause_in_browser},
};
use egui::{Color32, ColorImage, Context, Id, TextureHandle, TextureOptions};
use glam::Vec4;
use smallvec::SmallVec;
use std::sync::{Arc, Mutex, PoisonError};

/// Everything that a texture depends on, and the way to paint it.
pub trait TextureSource: Clone + Send + Sync + 'static {
    /// Says which area a texture covers. One texture may stand in for another of the same area for a few frames.
    type Area: PartialEq + Send + Sync + 'static;

    fn area(&self) -> Self::Area;

    fn paint(self) -> impl Future<Output = ColorImage> + Send;

    /// The same picture, so coarse that it can be painted at once.
    fn draft(&self) -> Self;

    fn options(&self) -> TextureOptions;

    /// Whether the texture that was painted from `other` is good enough to keep.
    fn is_satisfied_by(&self, other: &Self) -> bool;
}

/// What is kept for one texture between frames.
struct TextureState<S> {
    shown: Option<(S, TextureHandle)>,
    painting: TaskCache,
}

impl<S: TextureSource> TextureState<S> {
    fn upload(&mut self, context: &Context, source: S, image: ColorImage) -> TextureHandle {
        let texture = match self.shown.take() {
            Some((_, mut texture)) => {
                texture.set(image, source.options());
                texture
            }
            None => context.load_texture("canvas", image, source.options()),
        };
        self.shown = Some((source, texture.clone()));
        texture
    }
}

/// Returns the best texture so far for `wanted`, after painting one more slice of it if it is unfinished.
pub fn texture<S: TextureSource>(context: &Context, id: Id, wanted: &S) -> TextureHandle {
    let empty = || Arc::new(Mutex::new(TextureState::<S> { shown: None, painting: TaskCache::default() }));
    let state = context.data_mut(|data| Arc::clone(data.get_temp_mut_or_insert_with(id, empty)));
    let mut state = state.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((shown, texture)) = &state.shown
        && wanted.is_satisfied_by(shown)
    {
        return texture.clone();
    }
    // The key is only the area, so an outdated painting of it is finished first. Otherwise a drag, which changes the
    // source in every frame, would never get a picture.
    let finished = state.painting.advance(wanted.area(), || {
        let source = wanted.clone();
        async move { (source.clone(), source.paint().await) }
    });
    if let Some((source, image)) = finished {
        if !wanted.is_satisfied_by(&source) {
            context.request_repaint();
        }
        return state.upload(context, source, image);
    }
    context.request_repaint();
    match &state.shown {
        Some((shown, texture)) if shown.area() == wanted.area() => texture.clone(),
        _ => state.upload(context, wanted.draft(), block_on(wanted.draft().paint())),
    }
}

/// Shrinks an image with a box filter: each new pixel is the mean of the area that it covers.
pub async fn downsample(image: ColorImage, size: [usize; 2]) -> ColorImage {
    if image.size == size {
        return image;
    }
    let column_weights = box_filter(image.size[0], size[0]);
    let mut pixels = Vec::with_capacity(size[0] * size[1]);
    for row_weights in box_filter(image.size[1], size[1]) {
        let mut row = vec![Vec4::ZERO; image.size[0]];
        for (y, weight) in row_weights {
            for (sum, color) in row.iter_mut().zip(&image.pixels[y * image.size[0]..]) {
                *sum += Vec4::from_array(color.to_array().map(f32::from)) * weight;
            }
        }
        pixels.extend(column_weights.iter().map(|weights| {
            let mean: Vec4 = weights.iter().map(|&(x, weight)| row[x] * weight).sum();
            let [r, g, b, a] = mean.to_array().map(|channel| (channel + 0.5) as u8);
            Color32::from_rgba_premultiplied(r, g, b, a)
        }));
        pause_in_browser().await;
    }
    ColorImage::new(size, pixels)
}

/// For each new pixel along one axis, lists the old pixels that it covers and the weight of each.
fn box_filter(old_length: usize, new_length: usize) -> Vec<SmallVec<[(usize, f32); 5]>> {
    let ratio = old_length as f32 / new_length as f32;
    let weights = |new: usize| {
        let from = new as f32 * ratio;
        let to = (new + 1) as f32 * ratio;
        let weighted = |old: usize| (old, (to.min(old as f32 + 1.0) - from.max(old as f32)) / ratio);
        (from as usize..(to.ceil() as usize).min(old_length)).map(weighted).collect()
    };
    (0..new_length).map(weights).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{
        clock,
        sliced_task::{SLICE, pause},
    };

    /// A texture that is `side` pixels square. If it is larger than one pixel, it takes three frames to paint.
    #[derive(Clone, PartialEq)]
    struct SquareTexture {
        area: u8,
        side: usize,
    }

    impl TextureSource for SquareTexture {
        type Area = u8;

        fn area(&self) -> u8 {
            self.area
        }

        async fn paint(self) -> ColorImage {
            if self.side > 1 {
                pause().await;
                pause().await;
            }
            ColorImage::filled([self.side; 2], Color32::RED)
        }

        fn draft(&self) -> Self {
            Self { side: 1, ..*self }
        }

        fn options(&self) -> TextureOptions {
            TextureOptions::LINEAR
        }

        fn is_satisfied_by(&self, other: &Self) -> bool {
            self == other
        }
    }

    /// Asks for one area and side in each frame, and returns the side of the texture that each frame gets.
    fn sides_shown<const N: usize>(frames: [(u8, usize); N]) -> [usize; N] {
        clock::simulated(SLICE, || {
            let context = Context::default();
            frames.map(|(area, side)| texture(&context, Id::NULL, &SquareTexture { area, side }).size()[0])
        })
    }

    #[test]
    fn a_drag_gets_pictures_and_ends_on_the_last() {
        assert_eq!(sides_shown([2, 3, 4, 5, 5, 5, 5].map(|side| (0, side))), [1, 1, 2, 2, 2, 5, 5]);
    }

    #[test]
    fn a_picture_of_another_area_never_stands_in() {
        assert_eq!(sides_shown([(0, 2), (0, 2), (0, 2), (0, 3), (1, 4), (1, 4), (1, 4)]), [1, 1, 2, 2, 1, 1, 4]);
    }

    #[test]
    fn a_shrunk_pixel_is_the_mean_of_its_area() {
        let image = ColorImage::new([3, 1], [0, 90, 240].map(Color32::from_gray).into());
        assert_eq!(block_on(downsample(image, [2, 1])).pixels, [30, 190].map(Color32::from_gray));
    }
}
