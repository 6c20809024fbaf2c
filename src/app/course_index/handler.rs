//! Renders the chapters' covers in the background.

use super::{action::CourseIndexAction, state::ChapterCovers};
use crate::{
    app::{
        document::thumbnail::Thumbnail,
        services::{Services, TaskScope},
    },
    base::{Size, sliced_task},
    engine::{session::Session, setup::typed_vertices::GRID_WIDTH, timeline::Anchor},
    teaching::lesson,
};

const COVER_SIZE: Size = Size::new(480, 320);

pub fn handle_course_index_action(covers: &mut ChapterCovers, services: &mut Services, action: CourseIndexAction) {
    match action {
        CourseIndexAction::RenderCover { chapter, address } => {
            covers.by_chapter.insert(chapter, None);
            services.spawn(TaskScope::Unattended, async move {
                let cover = render_cover(address).await;
                Ok(CourseIndexAction::CoverReady { chapter, cover }.into())
            });
        }
        CourseIndexAction::CoverReady { chapter, cover } => {
            covers.by_chapter.insert(chapter, cover);
        }
    }
}

/// Renders the finished picture of the stop at `address`.
async fn render_cover(address: &str) -> Option<Thumbnail> {
    let (lesson, stop) = lesson::find(address)?.ok()?;
    let mut setup = lesson.setup(stop).ok()?;
    // A picture that is a coarse grid of pixels keeps its size, since the grid is what it shows.
    if setup.image.size.width > GRID_WIDTH {
        setup.image.size = COVER_SIZE;
        setup.view.pixel = None;
        setup.render.patches = 400;
    }
    setup.compare = Default::default();
    setup.cursor = Anchor::default();
    let mut session = Session::open(setup, &["picture"]);
    loop {
        // The picture is finished long before the session has counted all the steps and settled.
        if let Some(snapshot) = session.pump()
            && (snapshot.settled || snapshot.rendered >= 1.0 && !snapshot.panels.is_empty())
        {
            return Thumbnail::of(&snapshot, COVER_SIZE);
        }
        sliced_task::pause().await;
    }
}
