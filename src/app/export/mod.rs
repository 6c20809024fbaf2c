//! Panels as files. A picture of a panel is drawn by the code that draws it on the screen.

mod data;
mod film;
mod look;
mod page;
mod panel;
mod paper;

use super::errand::Side;
pub use data::has_data;
pub use film::{Film, Gif};
pub use look::Look;
use panel::known;
pub use panel::panel;
pub use paper::Paper;

use super::errand::Format;
use crate::{
    base::{Problem, Size, text},
    exhibit::Panel,
    homework,
    session::Session,
    setup::{Library, Setup},
};
use std::sync::Arc;

/// The size of an exported panel, in points, and the length of a film, unless others are asked for.
pub const USUAL_SIZE: Size = Size::new(720, 540);
pub const USUAL_STEPS: u32 = 60;
/// The panel `id` of a setup, or one of [`EXTRAS`]. A worksheet's numbers are varied by `seed`.
pub async fn named(setup: &Setup, id: &str, format: Format, look: Look, seed: u64) -> Result<Vec<u8>, Problem> {
    let mut library = Library::default();
    match id {
        "scene" => Ok(homework::export::obj(&library.build_in_slices(setup).await?).into_bytes()),
        "screen-polygons" => Ok(homework::export::screen_polygons(&library.build_in_slices(setup).await?).into_bytes()),
        "worksheet" | "worksheet-key" => {
            let side = if id == "worksheet" { Side::Sheets } else { Side::Key };
            Paper::of_lesson(setup, seed, look.language).await?.html(side).await.map(String::into_bytes)
        }
        _ => {
            known(setup, id)?;
            let built: Option<Arc<Panel>> =
                Session::open(setup.clone(), &[id]).settle_in_slices().await?.panels.remove(id);
            panel(built.as_deref().ok_or_else(|| Problem::new(text!("problem-no-data")).at_key(id))?, format, look)
        }
    }
}
