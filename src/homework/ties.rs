//! Pixels whose centres lie on an edge, which either side may have.

use super::{
    compare::Outcome,
    expected::Expected,
    guess::Change,
    inquiry::Stage,
    studio::Studio,
    submission::Submission,
    view::{View, Window},
};
use crate::{
    base::{Mistake, Problem, Size},
    scene::Technique,
};
use glam::{DVec2, UVec2};
use std::sync::Arc;

/// How far, in pixels, the view is moved to see both sides of a tie. The slope is one that edges seldom have.
const NUDGES: [DVec2; 4] =
    [DVec2::new(0.02, 0.007), DVec2::new(-0.02, -0.007), DVec2::new(-0.007, 0.02), DVec2::new(0.007, -0.02)];
/// Ties are looked into when more than one pixel in this many is one.
const MANY_TIES: usize = 100;

/// Forgives what we would draw too if the view moved by a hair: any fill rule, and edges of texels and shadows.
pub async fn forgive(studio: &mut Studio, ours: &mut Stage, theirs: &Submission) -> Result<(), Problem> {
    let (scene, strict, view) = (Arc::clone(&studio.scene), ours.outcomes.clone(), ours.guess.view());
    for shift in NUDGES {
        let wrong = ours.wrong();
        let Some(window) = window_around(&wrong, scene.size) else { break };
        let mut points = ours.points.to_vec();
        let nudged = studio.render(&ours.guess, View { shift: view.shift + shift, ..view }, &[window]).await?;
        window.pixels().zip(&*nudged).for_each(|(pixel, &point)| points[scene.size.index(pixel)] = point);
        let nudged = Expected::new(&points, &scene, &ours.guess, theirs);
        wrong
            .into_iter()
            .filter(|&i| nudged.agrees(i, theirs.values[i]))
            .for_each(|i| ours.outcomes[i] = Outcome::Forgiven);
    }
    // No fill rule at all is not another fill rule: what a mistake reproduces to the pixel is not forgiven.
    let ties = ours.outcomes.iter().filter(|&&outcome| outcome == Outcome::Forgiven).count();
    if ties * MANY_TIES > strict.len() && scene.uses(Technique::Rasterising) {
        for mistake in [Mistake::NoFillRule, Mistake::VertexCountedTwice] {
            let guess = ours.guess.with(Change::Suspect(mistake.into()));
            if Stage::of(studio, guess, theirs).await?.wrong().is_empty() {
                ours.outcomes.clone_from(&strict);
            }
        }
    }
    Ok(())
}

/// A window that holds some pixels. Its sides are on a coarse grid, so that the next file may well need the same one.
fn window_around(indices: &[usize], size: Size) -> Option<Window> {
    let (whole, pixels) =
        (UVec2::new(size.width, size.height), indices.iter().map(|&i| UVec2::from(<[u32; 2]>::from(size.pixel(i)))));
    let cell = whole / 4 + 1;
    let first = pixels.clone().reduce(UVec2::min)? / cell * cell;
    let end = ((pixels.reduce(UVec2::max)? / cell + 1) * cell).min(whole);
    Some(Window { origin: first.to_array().into(), size: (end - first).to_array().into() })
}
