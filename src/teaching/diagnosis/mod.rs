//! Compares the output of a student's own renderer with ours, and diagnoses the difference. `docs/homework.md`
//! describes it for users.
//!
//! Throughout this module, *ours* is our picture and *theirs* is the student's. A *level* is an encoded colour value
//! from 0 to 255.
//!
//! Their file is read as a [`submission`]. Our picture is converted to the same form ([`expected_buffer`]) and compared
//! with it ([`image_comparison`]), forgiving [`edge_ties`]. If they differ, [`cause_search`] builds a [`hypothesis`] by
//! changing our renderer in one way at a time, for as long as that explains more pixels. Whatever is still wrong is
//! described by its [`symptoms`].

mod cause_search;
mod checker;
mod edge_ties;
mod expected_buffer;
mod hypothesis;
mod image_comparison;
mod known_causes;
pub mod mystery_bug;
mod parameter_fit;
mod pixel_breakdown;
mod pixel_comparison;
mod render_cache;
mod render_glsl_or_log;
mod report;
pub mod scene_export;
mod statistics;
mod submission;
mod symptoms;
#[cfg(test)]
mod tests;
mod view_alignment;
mod view_transform;

pub use checker::Checker;
pub use render_glsl_or_log::StudentRender;
pub use report::CheckReport;
pub use submission::EXTENSIONS;

use crate::{
    base::{Mistake, Problem},
    engine::{buffer_file::Buffer, setup::Setup, timeline::Anchor},
    exhibit::Edit,
};
use include_dir::{Dir, include_dir};
use std::path::Path;

static MISTAKE_SCENES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/mistakes");

/// Returns a scene that shows a mistake clearly, with the mistake not yet switched on.
pub fn mistake_setup(mistake: Mistake) -> Option<Setup> {
    Setup::parse(MISTAKE_SCENES.get_file(format!("{}.toml", mistake.id()))?.contents_utf8()?).ok()
}

/// Returns a mistake's own scene with the mistake switched on, shown beside the correct picture.
pub fn demonstration(mistake: Mistake) -> Option<Setup> {
    let mut edits = vec![Edit::set("render.mistakes", vec![mistake.id()])];
    if !mistake.is_in_drawing() {
        edits.extend([
            Edit::set("compare.0.render.mistakes", Vec::<&str>::new()),
            Edit::set("view.panels", vec![vec!["compare*1.2", "picture"], vec!["code"]]),
            Edit::numbers("view.widths", [1.5, 1.0]),
        ]);
    }
    mistake_setup(mistake)?.edited(&edits).ok()
}

/// Checks a student's file. If `buffer` is `None`, the file's contents decide which buffer it holds.
pub async fn check(setup: &Setup, path: &Path, buffer: Option<Buffer>) -> Result<CheckReport, Problem> {
    let mut checker = Checker::new(setup).await?;
    let mut report = checker.check_file(path, buffer).await?;
    if let Some(pixel) = report.first_pixel() {
        report.step = Some(checker.step_that_writes(pixel).await);
    }
    Ok(report)
}

/// Checks the picture that a setup's own GLSL or log of writes produces.
pub async fn check_code(setup: &Setup) -> Result<CheckReport, Problem> {
    let entry_point = if setup.code.draw.is_some() { "draw()" } else { "light()" };
    let name = setup.code.log.as_deref().unwrap_or(Path::new(entry_point));
    let mut report = Checker::new(&setup.reference()).await?.check_code(setup, name).await?;
    report.step = Some(Anchor::default());
    Ok(report)
}
