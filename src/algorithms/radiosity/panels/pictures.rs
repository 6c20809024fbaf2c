//! Panels that paint something on the scene: B, the light still unshot, one row of the matrix, and each bounce.

use super::{PATCH, format_radiosity, percent, significant, subject};
use crate::{
    algorithms::radiosity::{
        Radiosity,
        mesh::{PatchIx, VisibleItem},
        reconstruction::{Reconstruction, Sources},
        solver_comparison::MAX_COMPARED_PATCHES,
    },
    base::{Pixel, Rgb, Srgb8, Text, color, id, number, text},
    exhibit::{
        Canvas, Cells, Domain, Exhibit, Legend, Panel, PanelContext, PanelOption, Subject, Tone, palette,
        scene_canvas::scene_canvas,
    },
    pipeline::shading,
    scene::render_options::Solver,
};
use std::sync::Arc;

/// Whether the borders of the patches are drawn.
pub const SHOW_MESH: PanelOption = PanelOption::new("patch-mesh", Domain::Toggle, 0.0);
/// Whether each bounce is shown by itself, or added to those before it.
pub const BOUNCES_ALONE: PanelOption = PanelOption::new("bounce-alone", Domain::Toggle, 0.0);

/// Whether the borders between patches are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Borders {
    Shown,
    Hidden,
}

impl Borders {
    /// What the user has chosen with [`SHOW_MESH`].
    fn chosen(cx: &PanelContext) -> Self {
        if cx.view.is_on(&SHOW_MESH) { Self::Shown } else { Self::Hidden }
    }
}

/// A canvas over the picture's pixels that also links their patches with those in other panels.
pub(super) fn patch_canvas(
    cx: &PanelContext,
    algorithm: &Arc<Radiosity>,
    borders: Borders,
    paint: impl Fn(Pixel) -> Option<Srgb8> + Send + Sync + 'static,
) -> Canvas {
    let size = cx.scene.size;
    let own = Arc::clone(algorithm);
    // The G-buffer is filled now, on all cores, so that painting the cells never has to wait for it.
    own.g_buffer();
    let cells = Cells::new(size, move |pixel| {
        let differs = |next: Pixel| size.contains(next) && own.g_buffer().item(next) != own.g_buffer().item(pixel);
        let on_border = borders == Borders::Shown
            && (differs(Pixel::new(pixel.x + 1, pixel.y)) || differs(Pixel::new(pixel.x, pixel.y + 1)));
        let contrast =
            |fill: Srgb8| if fill.iter().all(|&level| level < 70) { ([255; 3], 0.22) } else { ([0; 3], 0.35) };
        paint(pixel).map(|fill| if on_border { color::mix(fill, contrast(fill).0, contrast(fill).1) } else { fill })
    });
    let mut canvas = scene_canvas(cx, cells);
    let own = Arc::clone(algorithm);
    let others = canvas.subjects_at.take();
    canvas.subjects_at = Some(Arc::new(move |point| {
        let patch = size.pixel_at(point).and_then(|pixel| own.g_buffer().patch(pixel));
        let others = others.iter().flat_map(|others| others(point));
        others.filter(|other| !matches!(other, Subject::Polygon(_))).chain(patch.map(subject)).collect()
    }));
    let own = Arc::clone(algorithm);
    let others = canvas.locate.take();
    canvas.locate = Some(Arc::new(move |wanted| match wanted {
        Subject::Item(PATCH, patch) => own.pixel_of(PatchIx(patch)).map(Pixel::center),
        _ => others.as_ref()?(wanted),
    }));
    let own = Arc::clone(algorithm);
    let others = canvas.highlight.take();
    canvas.highlight = Some(Arc::new(move |wanted| match wanted {
        Subject::Item(PATCH, j) if (j as usize) < own.mesh().len() => own.outline_in_picture(PatchIx(j), Tone::Light),
        Subject::Polygon(_) => others.iter().flat_map(|others| others(wanted)).collect(),
        _ => Vec::new(),
    }));
    canvas
}

/// Writes a value of each pixel's patch in its cell.
fn with_text<T: ToString>(
    mut canvas: Canvas,
    algorithm: &Arc<Radiosity>,
    value: impl Fn(PatchIx) -> T + Send + Sync + 'static,
) -> Canvas {
    let own = Arc::clone(algorithm);
    canvas.cells = canvas.cells.map(|cells| cells.text(move |pixel| own.g_buffer().patch(pixel).map(&value)));
    canvas
}

/// The radiosity B so far, as the camera sees it.
pub fn picture(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<Radiosity>()?;
    let image = paused.reconstruction();
    let scene = Arc::clone(cx.scene);
    let picked = cx.picked_pixel().map(|pixel| number::rgb(image.color(pixel), 4));
    let paint = move |pixel| Some(shading::display(&scene, image.color(pixel)));
    let canvas = patch_canvas(cx, &paused.algorithm, Borders::chosen(cx), paint);
    let patches = number::count(paused.algorithm.mesh().len() as u64);
    Some(Panel::default().with(canvas).fact("color", picked).fact("patches", patches))
}

/// The unshot radiosity ΔB. It is brightened as it dies away, so that it stays visible.
pub fn unshot(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<Radiosity>()?;
    if paused.algorithm.solver != Solver::Shooting {
        return Some(Panel::note(text!("unshot-only-shooting")));
    }
    let left = paused.state.balance.unshot;
    let gain = (0.3 / left.max(1e-9)).max(1.0).log2().round().exp2() as f32;
    let algorithm = Arc::clone(&paused.algorithm);
    let colors: Vec<Srgb8> =
        paused.state.unshot.iter().map(|&light| shading::display(cx.scene, light * gain)).collect();
    let paint = move |pixel| {
        Some(*algorithm.g_buffer().patch(pixel).and_then(|patch| colors.get(patch.index())).unwrap_or(&[0; 3]))
    };
    let canvas = patch_canvas(cx, &paused.algorithm, Borders::chosen(cx), paint);
    let state = Arc::clone(&paused.state);
    let canvas = with_text(canvas, &paused.algorithm, move |patch| {
        format_radiosity(state.unshot.get(patch.index()).copied().unwrap_or_default())
    });
    let caption = text!("unshot-caption", left = percent(left), gain = gain as u32);
    Some(Panel::default().with(canvas.caption(caption)).fact("left", percent(left)))
}

/// The colour of a form factor, on a scale that spreads the many small ones and sets 0 apart.
pub(super) fn factor_color(factor: f32, most: f32) -> Srgb8 {
    const UNSEEN: Srgb8 = [22, 22, 32];
    if factor > 0.0 { palette::ramp_color(f64::from(factor / most).powf(0.4)) } else { UNSEEN }
}

/// One row of the matrix, each Fij on its patch j.
pub fn row(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<Radiosity>()?;
    let algorithm = &paused.algorithm;
    let focus = paused.focused_patch(cx);
    let row = focus.and_then(|i| paused.row(i, cx));
    let mut factors = vec![0.0; algorithm.mesh().len()];
    for &(j, factor) in row.iter().flat_map(|row| &row.factors) {
        factors[j.index()] = factor;
    }
    let most = factors.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let colors: Vec<Srgb8> = factors.iter().map(|&factor| factor_color(factor, most)).collect();
    let own = Arc::clone(algorithm);
    let paint = move |pixel| match own.g_buffer().item(pixel) {
        VisibleItem::Patch(j) => Some(colors[j.index()]),
        VisibleItem::Back => Some([0; 3]),
        VisibleItem::Nothing => None,
    };
    let has_large_patches = algorithm.mesh().len() * 60 < cx.scene.size.area();
    let borders = if has_large_patches { Borders::Shown } else { Borders::chosen(cx) };
    let canvas = patch_canvas(cx, algorithm, borders, paint);
    let canvas = with_text(canvas, algorithm, move |j| significant(factors[j.index()], 3));
    let (Some(i), Some(row)) = (focus, row) else {
        let caption = focus.map_or(text!("hint-pick-patch"), |i| text!("factor-row-unmeasured", i = i.0));
        return Some(Panel::default().with(canvas.caption(caption)));
    };
    let sum = number::fixed(row.sum, 3);
    let legend = Legend::Ramp("0".into(), significant(most, 3).into());
    let caption = text!("factor-row-caption", i = i.0, sum = sum);
    let panel = Panel::default().with(Canvas { legend, ..canvas }.caption(caption));
    Some(panel.fact("sum", sum).fact("escaped", number::fixed(row.escaped, 3)).fact("seen", row.factors.len()))
}

/// The picture after no bounce, after each of the first few, and after all.
pub fn bounces(cx: &PanelContext) -> Option<Panel> {
    let algorithm = &cx.paused::<Radiosity>()?.algorithm;
    if !algorithm.can_compare_solvers() {
        return Some(Panel::note(text!("study-too-large", limit = number::count(MAX_COMPARED_PATCHES as u64))));
    }
    let comparison = algorithm.solver_comparison(cx)?;
    let reflected = |all: &[Rgb]| {
        algorithm.total_power_fraction(all) - algorithm.total_power_fraction(&algorithm.lighting.emission)
    };
    let whole = comparison.final_states.last().map_or(0.0, |(_, end)| reflected(&end.radiosity)).max(f64::MIN_POSITIVE);
    // The direct light has already bounced once.
    let skipped = usize::from(algorithm.lighting.direct.is_some());
    let mut panel = Panel::default();
    let mut canvases = Vec::new();
    let all = comparison.final_states.last().map(|(_, end)| &end.radiosity);
    for (k, after) in comparison.bounces.iter().chain(all).enumerate() {
        let before = if k > 0 && cx.view.is_on(&BOUNCES_ALONE) { Some(&comparison.bounces[k - 1]) } else { None };
        let shown = after.iter().enumerate().map(|(i, &b)| b - before.map_or(Rgb::ZERO, |before| before[i]));
        let sources = if before.is_some() { Sources::Excluded } else { Sources::Included };
        let image = Reconstruction::new(algorithm, shown.collect(), sources);
        let scene = Arc::clone(cx.scene);
        let share = percent((reflected(after) - before.map_or(0.0, |before| reflected(before))) / whole);
        let paint = move |pixel| Some(shading::display(&scene, image.color(pixel)));
        let key = match (k < comparison.bounces.len(), before.is_some()) {
            (true, false) => id!("bounces-up-to"),
            (true, true) => id!("bounces-alone"),
            (false, false) => id!("bounces-all"),
            (false, true) => id!("bounces-rest"),
        };
        let caption: Text = text!(key, count = k + skipped, share = share);
        canvases.push(
            Canvas { rulers: false, marks: Vec::new(), ..patch_canvas(cx, algorithm, Borders::Hidden, paint) }
                .caption(caption),
        );
        panel = panel.fact(format!("share-{}", k + skipped), share);
    }
    Some(panel.with(Exhibit::Gallery(canvases)))
}
