//! Exports panels, animations and worksheets as files. A picture of a panel is drawn by the same code that draws it on
//! the screen.

mod animated_gif;
mod export_style;
mod html_page;
mod math_html;
mod panel_csv;
mod panel_file;
#[cfg(test)]
mod worksheet_tests;
mod worksheets;

use super::files::export_format::{ExportFormat, PrintedSide};
use crate::{
    base::{Problem, Size, text},
    engine::{
        session::Session,
        setup::{SceneLoader, Setup},
    },
    teaching::diagnosis,
};

pub use animated_gif::{GifWriter, StepRecorder};
pub use export_style::ExportStyle;
pub use panel_csv::has_data;
pub use panel_file::export_panel;
pub use worksheets::{Worksheets, printed_title, solution_html};

/// The size of an exported panel, in points, unless another is asked for.
pub const DEFAULT_SIZE: Size = Size::new(720, 540);
/// The number of frames in an animation, unless another is asked for.
pub const DEFAULT_STEPS: u32 = 60;
/// Exports the panel `id` of a setup, or else its scene, its screen polygons, or its lesson's worksheet or key. `seed`
/// varies a worksheet's numbers.
pub async fn export_by_id(
    setup: &Setup,
    id: &str,
    format: ExportFormat,
    style: ExportStyle,
    seed: u64,
) -> Result<Vec<u8>, Problem> {
    let mut loader = SceneLoader::default();
    match id {
        "scene" => Ok(diagnosis::scene_export::obj(&loader.build_in_slices(setup).await?).into_bytes()),
        "screen-polygons" => {
            Ok(diagnosis::scene_export::screen_polygons(&loader.build_in_slices(setup).await?).into_bytes())
        }
        "worksheet" | "worksheet-key" => {
            let side = if id == "worksheet" { PrintedSide::Sheets } else { PrintedSide::Key };
            Worksheets::of_lesson(setup, seed, style.language).await?.html(side).await.map(String::into_bytes)
        }
        _ => {
            panel_file::require_panel(setup, id)?;
            let snapshot = Session::open(setup.clone(), &[id]).settle_in_slices().await?;
            let panel = snapshot.panels.get(id).ok_or_else(|| Problem::new(text!("problem-no-data")).at_key(id))?;
            export_panel(panel, format, style)
        }
    }
}
