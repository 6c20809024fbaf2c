//! Checking a student's own renderer against ours. `docs/homework.md` walks through it.
//!
//! A [`submission`] is read from their file. Our picture is put into the same terms ([`expected`]), and the two are
//! compared pixel by pixel ([`compare`]). If they differ, an [`inquiry`] changes our renderer one fault at a time for as
//! long as that fits, and what is left is described by its [`symptom`]s.

mod cause_search;
mod checker;
mod edge_ties;
mod expected_buffer;
mod hypothesis;
mod known_causes;
pub mod mystery_bug;
mod parameter_fit;
mod pixel_breakdown;
mod pixel_comparison;
mod render_cache;
mod report;
pub mod scene_export;
mod student_render;
mod submission;
mod symptoms;
#[cfg(test)]
mod tests;
mod view_alignment;
mod view_transform;

pub use checker::Checker;
pub use report::CheckReport;
pub use student_render::StudentRender;
pub use submission::EXTENSIONS;

use crate::{
    base::{Mistake, Problem},
    engine::{buffer_file::Buffer, setup::Setup, timeline::Anchor},
    exhibit::Edit,
};
use include_dir::{Dir, include_dir};
use std::path::Path;

static MISTAKE_SCENES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/mistakes");

/// A scene that shows a mistake clearly, with the mistake not yet switched on.
pub fn mistake_setup(mistake: Mistake) -> Option<Setup> {
    Setup::parse(MISTAKE_SCENES.get_file(format!("{}.toml", mistake.id()))?.contents_utf8()?).ok()
}

/// A mistake's own scene with the mistake switched on, beside the right picture.
pub fn demonstration(mistake: Mistake) -> Option<Setup> {
    let edits = [
        Edit::set("render.mistakes", vec![mistake.id()]),
        Edit::set("compare.0.render.mistakes", Vec::<&str>::new()),
        Edit::set("view.panels", vec![vec!["compare*1.2", "picture"], vec!["code"]]),
        Edit::numbers("view.widths", [1.5, 1.0]),
    ];
    // A drawing has no picture to compare.
    mistake_setup(mistake)?.edited(&edits[..if mistake.chapter() == 6 { 1 } else { edits.len() }]).ok()
}

/// Compares a student's file with the right buffer, which is told from the file unless it is given.
pub async fn check(setup: &Setup, yours: &Path, buffer: Option<Buffer>) -> Result<CheckReport, Problem> {
    let mut marker = Checker::new(setup).await?;
    let mut report = marker.check_file(yours, buffer).await?;
    if let Some(pixel) = report.first_pixel() {
        report.step = Some(marker.step_that_writes(pixel).await);
    }
    Ok(report)
}

/// The same for the picture that a setup's own code or log gives.
pub async fn check_code(setup: &Setup) -> Result<CheckReport, Problem> {
    let own = if setup.code.draw.is_some() { "draw()" } else { "light()" };
    let name = setup.code.log.as_deref().unwrap_or(Path::new(own));
    let mut report = Checker::new(&setup.reference()).await?.check_code(setup, name).await?;
    report.step = Some(Anchor::default());
    Ok(report)
}
