//! A student's picture, the right one and their difference, with the first write at which they part.

use super::RenderInSlices;
use crate::{
    algorithms::student_code::{PlottedPixel, StudentRasteriser},
    base::{Pixel, Srgb8, number, text},
    exhibit::{
        Canvas, Cells, Edit, Exhibit, Identity, Mark, Panel, PanelContext, Row, RowAction, Table, Tone, columns,
        palette, row,
    },
    pipeline::shading,
    scene::{Options, Scene},
};
use std::sync::Arc;

/// The levels that rounding accounts for.
const ROUNDING: u8 = 2;

struct PicturePair {
    pictures: [Arc<Vec<Srgb8>>; 2],
    differing: usize,
    /// The first pixel that differs, and for a rasteriser its last write.
    first: Option<(Pixel, Option<PlottedPixel>)>,
}

fn level_difference([theirs, ours]: &[Arc<Vec<Srgb8>>; 2], index: usize) -> u8 {
    (0..3).map(|i| theirs[index][i].abs_diff(ours[index][i])).max().unwrap_or(0)
}

async fn render_pair(scene: Arc<Scene>, finish: RenderInSlices) -> Option<PicturePair> {
    let options = Options { algorithm: scene.code.replaced_method, ..scene.options };
    let ours = finish(Arc::new(Scene { options, code: scene.code.reference(), ..Scene::clone(&scene) })).await?.pixels;
    let (theirs, state) = if options == scene.options {
        (finish(Arc::clone(&scene)).await?.pixels, None)
    } else {
        let state = Arc::new(StudentRasteriser::finished(&scene, |_, _, _| {}).await.ok()?);
        let buffers = Arc::clone(&state).buffers(Arc::clone(&scene));
        (
            Arc::new(scene.size.pixels().filter_map(&*buffers).map(|it| shading::display(&scene, it.color)).collect()),
            Some(state),
        )
    };
    let pictures = [theirs, ours];
    let mut differing = scene
        .size
        .pixels()
        .filter(|&pixel| level_difference(&pictures, scene.size.index(pixel)) > ROUNDING)
        .collect::<Vec<_>>()
        .into_iter();
    let count = differing.len();
    let first = match state {
        Some(state) => state.earliest(differing).map(|(pixel, cell)| (pixel, Some(cell))),
        None => differing.next().map(|pixel| (pixel, None)),
    };
    Some(PicturePair { pictures, differing: count, first })
}

pub fn panel(cx: &PanelContext, finish: RenderInSlices) -> Option<Panel> {
    let (scene, size) = (Arc::clone(cx.scene), cx.scene.size);
    if scene.code.stepped().is_none() && scene.code.log.is_none() {
        return Some(Panel::note(text!("coding-none")));
    }
    let found = cx.cached(Identity::of(cx.scene), || render_pair(scene, finish))?;
    let PicturePair { pictures, differing, first } = found.as_ref().as_ref()?;
    let canvas = |cells: Cells| {
        let mut canvas = Canvas { rulers: false, ..cx.pixel_canvas(cells) };
        canvas.marks.retain(|mark| mark.subject.is_none());
        canvas.marks.extend(first.map(|(pixel, _)| Mark::pixel(pixel, Tone::Bad)));
        canvas
    };
    let [theirs, ours] = pictures.clone().map(|pixels| Cells::new(size, move |pixel| Some(pixels[size.index(pixel)])));
    let both = pictures.clone();
    let difference = Cells::new(size, move |pixel| {
        let gap = level_difference(&both, size.index(pixel));
        Some(if gap > ROUNDING { palette::ramp_color(0.5 + f64::from(gap) / 128.0) } else { [24; 3] })
    });
    let gallery =
        [(theirs, text!("check-yours")), (ours, text!("coding-right")), (difference, text!("check-difference"))];
    let mut panel =
        Panel::default().with(Exhibit::Gallery(gallery.map(|(cells, words)| canvas(cells).caption(words)).into()));
    panel = panel.fact("differing", *differing);
    let Some((pixel, cell)) = *first else { return Some(panel.with(Exhibit::Note(text!("coding-same")))) };
    let [theirs, ours] =
        pictures.each_ref().map(|pixels| number::rgb(pixels[size.index(pixel)].map(f32::from).into(), 0));
    let (kind, link) = match cell {
        Some(cell) if cell.writes > 0 => ("write", RowAction::GoToStep(cell.step)),
        Some(_) => ("unwritten", RowAction::Edit(vec![Edit::pick_pixel(pixel)])),
        None => ("pixel", RowAction::Edit(vec![Edit::pick_pixel(pixel)])),
    };
    let first = Row {
        action: Some(link),
        tone: Some(Tone::Bad),
        ..row![text!("coding-first", kind = kind, pixel = pixel), theirs, ours]
    };
    let mut table = Table::new(columns!["value", "yours", "right"], [first]);
    table.columns[0].heading = text!("coding-differing", count = number::count(*differing as u64));
    Some(panel.with(table).fact("first", pixel))
}
