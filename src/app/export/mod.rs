//! Panels as files. A picture of a panel is drawn by the code that draws it on the screen.

mod animated_gif;
mod export_style;
mod html_page;
mod panel_csv;
mod panel_file;
mod worksheets;

use super::files::action::PrintedSide;
pub use animated_gif::{GifWriter, StepRecorder};
pub use export_style::ExportStyle;
pub use panel_csv::has_data;
pub use panel_file::export_panel;
use panel_file::require_panel;
pub use worksheets::Worksheets;

use super::files::action::ExportFormat;
use crate::{
    base::{Problem, Size, text},
    engine::{
        session::Session,
        setup::{SceneLoader, Setup},
    },
    exhibit::Panel,
    teaching::diagnosis,
};
use std::sync::Arc;

/// The size of an exported panel, in points, and the length of a film, unless others are asked for.
pub const DEFAULT_SIZE: Size = Size::new(720, 540);
pub const DEFAULT_STEPS: u32 = 60;
/// The panel `id` of a setup, or one of [`EXTRA_EXPORTS`]. A worksheet's numbers are varied by `seed`.
pub async fn export_by_id(
    setup: &Setup,
    id: &str,
    format: ExportFormat,
    look: ExportStyle,
    seed: u64,
) -> Result<Vec<u8>, Problem> {
    let mut library = SceneLoader::default();
    match id {
        "scene" => Ok(diagnosis::scene_export::obj(&library.build_in_slices(setup).await?).into_bytes()),
        "screen-polygons" => {
            Ok(diagnosis::scene_export::screen_polygons(&library.build_in_slices(setup).await?).into_bytes())
        }
        "worksheet" | "worksheet-key" => {
            let side = if id == "worksheet" { PrintedSide::Sheets } else { PrintedSide::Key };
            Worksheets::of_lesson(setup, seed, look.language).await?.html(side).await.map(String::into_bytes)
        }
        _ => {
            require_panel(setup, id)?;
            let built: Option<Arc<Panel>> =
                Session::open(setup.clone(), &[id]).settle_in_slices().await?.panels.remove(id);
            export_panel(
                built.as_deref().ok_or_else(|| Problem::new(text!("problem-no-data")).at_key(id))?,
                format,
                look,
            )
        }
    }
}
