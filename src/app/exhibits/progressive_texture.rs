//! Textures that take long to paint. A browser's tab paints them a slice a frame, so that no key or drag waits for them.
//!
//! Meanwhile the last one stays if it lies in the same place, and otherwise a draft stands in.

use crate::base::sliced_task::{block_on, in_slices, pause_in_browser};
use egui::{Color32, ColorImage, Context, Id, TextureHandle, TextureOptions};
use glam::Vec4;
use smallvec::SmallVec;
use std::sync::{Arc, Mutex, PoisonError};

/// All that a texture depends on.
pub trait TextureSource: Clone + Send + 'static {
    fn paint(self) -> impl Future<Output = ColorImage> + Send;

    /// The same picture, so coarse that it is painted at once.
    fn draft(&self) -> Self;

    fn options(&self) -> TextureOptions;

    /// Whether the texture of `other` will do for good.
    fn is_met_by(&self, other: &Self) -> bool;

    /// Whether it will do for a few frames.
    fn lines_up_with(&self, other: &Self) -> bool;
}

type Painting = Box<dyn FnMut() -> Option<ColorImage> + Send>;

struct Easel<W> {
    shown: Option<(W, TextureHandle)>,
    begun: Option<(W, Painting)>,
}

/// The best texture so far for a wish.
pub fn texture<W: TextureSource>(context: &Context, id: Id, wish: &W) -> TextureHandle {
    let empty = || Arc::new(Mutex::new(Easel::<W> { shown: None, begun: None }));
    let easel = context.data_mut(|data| Arc::clone(data.get_temp_mut_or_insert_with(id, empty)));
    let mut easel = easel.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((shown, texture)) = &easel.shown
        && wish.is_met_by(shown)
    {
        return texture.clone();
    }
    // An outdated painting that lines up is finished first, or a drag would never get as far as a picture.
    let begun = easel.begun.take().filter(|(begun, _)| wish.lines_up_with(begun));
    let (begun, mut painting) = begun.unwrap_or_else(|| (wish.clone(), Box::new(in_slices(wish.clone().paint()))));
    let image = painting();
    if image.is_none() || !wish.is_met_by(&begun) {
        context.request_repaint();
    }
    if let Some(image) = image {
        return easel.hang(context, begun, image);
    }
    easel.begun = Some((begun, painting));
    match &easel.shown {
        Some((shown, texture)) if wish.lines_up_with(shown) => texture.clone(),
        _ => easel.hang(context, wish.draft(), block_on(wish.draft().paint())),
    }
}

impl<W: TextureSource> Easel<W> {
    fn hang(&mut self, context: &Context, wish: W, image: ColorImage) -> TextureHandle {
        let texture = match self.shown.take() {
            Some((_, mut texture)) => {
                texture.set(image, wish.options());
                texture
            }
            None => context.load_texture("canvas", image, wish.options()),
        };
        self.shown.insert((wish, texture)).1.clone()
    }
}

/// A smaller image, each of whose pixels is the mean of the area that it covers.
pub async fn downsample(image: ColorImage, size: [usize; 2]) -> ColorImage {
    if image.size == size {
        return image;
    }
    let covers = |axis: usize| {
        let ratio = image.size[axis] as f32 / size[axis] as f32;
        let cover = |i: usize| {
            let (from, to) = (i as f32 * ratio, (i + 1) as f32 * ratio);
            let share = |k: usize| (k, (to.min(k as f32 + 1.0) - from.max(k as f32)) / ratio);
            SmallVec::<[_; 5]>::from_iter((from as usize..(to.ceil() as usize).min(image.size[axis])).map(share))
        };
        Vec::from_iter((0..size[axis]).map(cover))
    };
    let (columns, mut pixels) = (covers(0), Vec::with_capacity(size[0] * size[1]));
    for rows in covers(1) {
        let mut line = vec![Vec4::ZERO; image.size[0]];
        for (y, share) in rows {
            let colors =
                image.pixels[y * image.size[0]..].iter().map(|color| Vec4::from_array(color.to_array().map(f32::from)));
            line.iter_mut().zip(colors).for_each(|(sum, color)| *sum += color * share);
        }
        pixels.extend(columns.iter().map(|cover| {
            let [r, g, b, a] =
                cover.iter().map(|&(x, share)| line[x] * share).sum::<Vec4>().to_array().map(|it| (it + 0.5) as u8);
            Color32::from_rgba_premultiplied(r, g, b, a)
        }));
        pause_in_browser().await;
    }
    ColorImage::new(size, pixels)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::sliced_task::{SLICE, pause};

    /// Its texture is `side` pixels square and lies in `place`. Over 1 pixel, it takes three frames.
    #[derive(Clone, PartialEq)]
    struct Square {
        place: u8,
        side: usize,
    }

    impl TextureSource for Square {
        async fn paint(self) -> ColorImage {
            for _ in 0..if self.side > 1 { 2 } else { 0 } {
                std::thread::sleep(SLICE);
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

        fn is_met_by(&self, other: &Self) -> bool {
            self == other
        }

        fn lines_up_with(&self, other: &Self) -> bool {
            self.place == other.place
        }
    }

    fn sides_shown<const N: usize>(wishes: [(u8, usize); N]) -> [usize; N] {
        let context = Context::default();
        wishes.map(|(place, side)| texture(&context, Id::NULL, &Square { place, side }).size()[0])
    }

    #[test]
    fn a_drag_gets_pictures_and_ends_on_the_last() {
        assert_eq!(sides_shown([2, 3, 4, 5, 5, 5, 5].map(|side| (0, side))), [1, 1, 2, 2, 2, 5, 5]);
    }

    #[test]
    fn a_picture_of_another_place_never_stands_in() {
        assert_eq!(sides_shown([(0, 2), (0, 2), (0, 2), (0, 3), (1, 4), (1, 4), (1, 4)]), [1, 1, 2, 2, 1, 1, 4]);
    }

    #[test]
    fn a_shrunk_pixel_is_the_mean_of_its_area() {
        let image = ColorImage::new([3, 1], [0, 90, 240].map(Color32::from_gray).into());
        assert_eq!(block_on(downsample(image, [2, 1])).pixels, [30, 190].map(Color32::from_gray));
    }
}
