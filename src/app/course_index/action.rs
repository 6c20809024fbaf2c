//! The actions that render the chapters' cover pictures for the welcome page.

use crate::app::document::thumbnail::Thumbnail;

#[derive(Clone)]
pub enum CourseIndexAction {
    /// Starts to render a chapter's cover from the stop with this address.
    RenderCover {
        chapter: u32,
        address: &'static str,
    },
    CoverReady {
        chapter: u32,
        cover: Option<Thumbnail>,
    },
}
