//! Shows a student's picture, the reference picture and their difference, with the first write at which they differ.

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

/// The largest difference, in 8-bit levels, that is put down to rounding.
const ROUNDING: u8 = 2;

struct PicturePair {
    /// The student's picture and the reference picture.
    pictures: [Arc<Vec<Srgb8>>; 2],
    differing: usize,
    /// The first pixel that differs and, if the student wrote a rasteriser, its last write to that pixel.
    first: Option<(Pixel, Option<PlottedPixel>)>,
}

fn level_difference([student, reference]: &[Arc<Vec<Srgb8>>; 2], index: usize) -> u8 {
    (0..3).map(|i| student[index][i].abs_diff(reference[index][i])).max().unwrap_or(0)
}

async fn render_pair(scene: Arc<Scene>, render: RenderInSlices) -> Option<PicturePair> {
    let options = Options { algorithm: scene.code.replaced_method, ..scene.options };
    let reference =
        render(Arc::new(Scene { options, code: scene.code.reference(), ..Scene::clone(&scene) })).await?.pixels;
    let (student, state) = if options == scene.options {
        (render(Arc::clone(&scene)).await?.pixels, None)
    } else {
        let state = Arc::new(StudentRasteriser::finished(&scene, |_, _, _| {}).await.ok()?);
        let buffers = Arc::clone(&state).buffers(Arc::clone(&scene));
        (
            Arc::new(
                scene
                    .size
                    .pixels()
                    .filter_map(&*buffers)
                    .map(|sample| shading::display(&scene, sample.color))
                    .collect(),
            ),
            Some(state),
        )
    };
    let pictures = [student, reference];
    let differs = |&pixel: &Pixel| level_difference(&pictures, scene.size.index(pixel)) > ROUNDING;
    let differing: Vec<Pixel> = scene.size.pixels().filter(differs).collect();
    let count = differing.len();
    let first = match state {
        Some(state) => state.earliest(differing.into_iter()).map(|(pixel, plotted)| (pixel, Some(plotted))),
        None => differing.first().map(|&pixel| (pixel, None)),
    };
    Some(PicturePair { pictures, differing: count, first })
}

pub fn panel(cx: &PanelContext, render: RenderInSlices) -> Option<Panel> {
    let scene = Arc::clone(cx.scene);
    let size = cx.scene.size;
    if scene.code.stepped().is_none() && scene.code.log.is_none() {
        return Some(Panel::note(text!("coding-none")));
    }
    let found = cx.cached(Identity::of(cx.scene), || render_pair(scene, render))?;
    let PicturePair { pictures, differing, first } = found.as_ref().as_ref()?;
    let canvas = |cells: Cells| {
        let mut canvas = Canvas { rulers: false, ..cx.pixel_canvas(cells) };
        canvas.marks.retain(|mark| mark.subject.is_none());
        canvas.marks.extend(first.map(|(pixel, _)| Mark::pixel(pixel, Tone::Bad)));
        canvas
    };
    let [student, reference] =
        pictures.clone().map(|pixels| Cells::new(size, move |pixel| Some(pixels[size.index(pixel)])));
    let both = pictures.clone();
    let difference = Cells::new(size, move |pixel| {
        let levels = level_difference(&both, size.index(pixel));
        Some(if levels > ROUNDING { palette::ramp_color(0.5 + f64::from(levels) / 128.0) } else { [24; 3] })
    });
    let gallery =
        [(student, text!("check-yours")), (reference, text!("coding-right")), (difference, text!("check-difference"))];
    let mut panel =
        Panel::default().with(Exhibit::Gallery(gallery.map(|(cells, caption)| canvas(cells).caption(caption)).into()));
    panel = panel.fact("differing", *differing);
    let Some((pixel, plotted)) = *first else { return Some(panel.with(Exhibit::Note(text!("coding-same")))) };
    let [student, reference] =
        pictures.each_ref().map(|pixels| number::rgb(pixels[size.index(pixel)].map(f32::from).into(), 0));
    let (kind, action) = match plotted {
        Some(plotted) if plotted.writes > 0 => ("write", RowAction::GoToStep(plotted.step)),
        Some(_) => ("unwritten", RowAction::Edit(vec![Edit::pick_pixel(pixel)])),
        None => ("pixel", RowAction::Edit(vec![Edit::pick_pixel(pixel)])),
    };
    let first = Row {
        action: Some(action),
        tone: Some(Tone::Bad),
        ..row![text!("coding-first", kind = kind, pixel = pixel), student, reference]
    };
    let mut table = Table::new(columns!["value", "yours", "right"], [first]);
    table.columns[0].heading = text!("coding-differing", count = number::count(*differing as u64));
    Some(panel.with(table).fact("first", pixel))
}
