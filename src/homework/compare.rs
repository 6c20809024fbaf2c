//! Which pixels differ, and which of those a different fill rule would explain.

use super::expected::Expected;
use crate::base::Pixel;
use glam::{IVec2, Vec3};
use rayon::prelude::*;

/// A difference counts for no more than this many tolerances, so that a few wild pixels do not outweigh the rest.
const GREATEST_ERROR: f32 = 50.0;

/// How one of their pixels stands to ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Same,
    /// It is on an edge, and has the value of the other side.
    Forgiven,
    Wrong,
}

/// How far a whole buffer is from ours. Less is nearer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub wrong: usize,
    pub forgiven: usize,
    /// The sum of all differences, in sixteenths of the tolerance.
    pub error: u64,
}

impl Expected {
    /// The difference at a pixel, in tolerances, after `slack` is taken off it.
    fn error(&self, index: usize, value: Vec3, slack: Vec3) -> f32 {
        let (ours, (absolute, share)) = (self.values[index], self.tolerance);
        if ours == value {
            return 0.0;
        }
        let errors =
            ((ours - value).abs() - slack) / (ours.abs() * share + absolute).max(Vec3::splat(f32::MIN_POSITIVE));
        if errors.is_finite() { errors.max_element().clamp(0.0, GREATEST_ERROR) } else { GREATEST_ERROR }
    }

    pub fn agrees(&self, index: usize, value: Vec3) -> bool {
        self.error(index, value, Vec3::ZERO) <= 1.0
    }

    /// Whether `value` is what a neighbouring polygon, or the background, would have if it reached this pixel.
    fn is_from_across_an_edge(&self, index: usize, value: Vec3) -> bool {
        let Pixel { x, y } = self.size.pixel(index);
        let at = |offset: IVec2| {
            let pixel = Pixel::new(x.checked_add_signed(offset.x)?, y.checked_add_signed(offset.y)?);
            self.size.contains(pixel).then(|| self.size.index(pixel))
        };
        (0..9).map(|i| IVec2::new(i % 3 - 1, i / 3 - 1)).any(|offset| {
            let Some(next) = at(offset).filter(|&next| self.ids[next] != self.ids[index]) else { return false };
            let beyond = at(2 * offset).filter(|&beyond| self.ids[beyond] == self.ids[next]);
            let slope =
                beyond.map(|beyond| (self.values[next] - self.values[beyond]).abs()).filter(|it| it.is_finite());
            self.error(next, value, 1.5 * slope.unwrap_or_default()) <= 1.0
        })
    }

    pub fn outcome(&self, index: usize, value: Vec3) -> Outcome {
        if self.agrees(index, value) {
            Outcome::Same
        } else if self.is_from_across_an_edge(index, value) {
            Outcome::Forgiven
        } else {
            Outcome::Wrong
        }
    }

    pub fn distance(&self, theirs: &[Vec3]) -> Distance {
        let of_pixel = |(index, &value): (usize, &Vec3)| {
            let outcome = self.outcome(index, value);
            let error = (16.0 * self.error(index, value, Vec3::ZERO)) as u64;
            Distance {
                wrong: (outcome == Outcome::Wrong).into(),
                forgiven: (outcome == Outcome::Forgiven).into(),
                error,
            }
        };
        let sum = |a: Distance, b: Distance| Distance {
            wrong: a.wrong + b.wrong,
            forgiven: a.forgiven + b.forgiven,
            error: a.error + b.error,
        };
        theirs.par_iter().enumerate().with_min_len(4096).map(of_pixel).reduce(Distance::default, sum)
    }
}
