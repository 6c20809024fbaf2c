//! The form-factor matrix as a heat map, and the two laws that it obeys.

use super::{PATCH, first_namesake, object_label, pictures::factor_color, significant, subject};
use crate::{
    algorithms::radiosity::{
        Detail, Radiosity,
        form_factors::FormFactorRow,
        mesh::{PatchIx, PatchMesh},
    },
    base::{
        Pixel, Size, Text, color, id,
        number::{self, fixed},
        text,
    },
    exhibit::{
        self, Canvas, Cells, Exhibit, Legend, Mark, MarkShape, Panel, PanelContext, RowAction, Subject, Table, Tone,
        canvas::rectangle, columns, row,
    },
    scene::Scene,
};
use glam::DVec2;
use std::sync::Arc;

/// The room for the axes to the right of the matrix and below it, as fractions of its height.
const AXIS_MARGINS: DVec2 = DVec2::new(0.36, 0.14);

/// The two axes. Along each runs a strip in the colours of the objects that the patches belong to, and the rows are named.
fn axes(scene: &Scene, mesh: &PatchMesh, size: DVec2) -> Vec<Mark> {
    /// An object with a smaller fraction of the rows has no room for its name.
    const MIN_NAMED: f64 = 0.06;
    let side = size.y;
    let object = |patch: PatchIx| first_namesake(scene, mesh.geometry.object_of(mesh[patch].centre.polygon));
    let [near, far] = [0.01 * side, 0.035 * side];
    let mut marks = Vec::new();
    for run in Vec::from_iter(mesh.indices()).chunk_by(|&a, &b| object(a) == object(b)) {
        let start = f64::from(run[0].0);
        let end = start + run.len() as f64;
        let tone = Tone::Exact(color::encode(scene.material(mesh[run[0]].centre.polygon).color));
        let gap = (0.003 * side).min((end - start) / 4.0);
        let beside = rectangle(DVec2::new(size.x + near, start + gap), DVec2::new(size.x + far, end - gap));
        let below = rectangle(DVec2::new(start + gap, side + near), DVec2::new(end - gap, side + far));
        marks.extend([beside, below].map(|strip| Mark::new(MarkShape::Filled(strip), tone)));
        if end - start >= MIN_NAMED * side {
            let middle = DVec2::new(size.x + 0.21 * side, start.midpoint(end));
            marks.push(Mark::text(middle, object_label(scene, object(run[0])), Tone::Ink));
        }
    }
    let [x, y] = (size + DVec2::new(0.06, 0.085) * side).to_array();
    marks.extend([
        Mark::arrow(DVec2::new(x, 0.0), DVec2::new(x, side), Tone::Muted).weight(0.7),
        Mark::text(DVec2::new(size.x + 0.15 * side, y), text!("matrix-from"), Tone::Ink),
        Mark::arrow(DVec2::new(0.0, y), DVec2::new(0.4 * side, y), Tone::Muted).weight(0.7),
        Mark::text(DVec2::new(0.62 * side, y), text!("matrix-to"), Tone::Ink),
    ]);
    marks
}

/// The rows that have been measured so far. After the last column comes each one's sum.
pub fn matrix(cx: &PanelContext) -> Option<Panel> {
    /// With more patches than this, a row that the cache has dropped is left blank, and is not measured again.
    const SMALL: usize = 500;
    /// With no more patches than this, each factor is also a fact.
    const QUOTABLE: u32 = 6;
    let paused = cx.paused::<Radiosity>()?;
    let algorithm = &paused.algorithm;
    let state = &paused.state;
    let count = paused.algorithm.mesh().len() as u32;
    let row_of = |i: PatchIx| {
        if !state.measured[i.index()] {
            let partial = state.partial_hemicube.as_ref()?;
            return (state.current_patch == Some(i)).then(|| Arc::clone(&partial.row));
        }
        let row = if count as usize > SMALL { algorithm.matrix.cached_row(i)? } else { algorithm.matrix.row(i) };
        Some(paused.row_in_use(i, row))
    };
    let rows: Arc<[Option<Arc<FormFactorRow>>]> = algorithm.mesh().indices().map(row_of).collect();
    let known = || rows.iter().flatten();
    let whole =
        || rows.iter().zip(&state.measured).filter(|(_, measured)| **measured).filter_map(|(row, _)| row.as_ref());
    let Some([low, high]) =
        whole().map(|row| [row.sum; 2]).reduce(|[low, high], [sum, _]| [low.min(sum), high.max(sum)])
    else {
        return Some(Panel::note(text!("matrix-empty")));
    };
    // A few neighbours across corners are far above the rest, so the scale ends at a typical row's largest factor.
    let sampled = known().step_by(known().count() / 64 + 1);
    let mut peaks: Vec<f32> =
        sampled.map(|row| row.factors.iter().fold(0.0, |most, entry| entry.1.max(most))).collect();
    peaks.sort_by(f32::total_cmp);
    let most = peaks[peaks.len() / 2].max(f32::MIN_POSITIVE);

    let colored = Arc::clone(&rows);
    let written = Arc::clone(&rows);
    let decimals = number::decimals_for(most.into(), 3);
    let shown = move |factor: f32| match factor {
        0.0 => fixed(0, 0),
        _ => fixed(factor, decimals.max(number::decimals_for(factor.into(), 2)).min(8)),
    };
    let cells = Cells::new(Size::new(count + 1, count), move |Pixel { x, y }| {
        let row = colored[y as usize].as_ref()?;
        Some(if x == count { [225; 3] } else { factor_color(row.factor_to(PatchIx(x)), most) })
    })
    .text(move |Pixel { x, y }| {
        let value = |row: &Arc<FormFactorRow>| {
            if x == count { format!("Σ\n{}", fixed(row.sum, 3)) } else { shown(row.factor_to(PatchIx(x))).to_string() }
        };
        written[y as usize].as_ref().map(value)
    });
    let focus = paused.focused_patch(cx);
    let size = cells.size;
    let own = Arc::clone(algorithm);
    let band = |i: PatchIx| rectangle(DVec2::new(0.0, i.0.into()), DVec2::new(size.width.into(), f64::from(i.0) + 1.0));
    let mut marks: Vec<Mark> = focus
        .map(|i| Mark::new(MarkShape::Outline(band(i)), Tone::Accent).with_subject(subject(i)))
        .into_iter()
        .collect();
    if let Detail::Transfer { i, j, .. } = paused.event.detail {
        marks.push(Mark::pixel(Pixel::new(j.0, i.0), Tone::Light));
    }
    marks.extend(axes(cx.scene, algorithm.mesh(), size.as_dvec2()));
    let under = move |point| {
        let ends = size.pixel_at(point).into_iter().flat_map(|cell| [cell.y, cell.x]);
        ends.filter(|&patch| patch < count).map(|patch| subject(PatchIx(patch))).collect()
    };
    let locate = move |wanted| match wanted {
        Subject::Item(PATCH, j) => Some(Pixel::new(j, focus.map_or(j, |i| i.0)).center()),
        _ => None,
    };
    let canvas = Canvas {
        bounds: [DVec2::ZERO, size.as_dvec2() + AXIS_MARGINS * f64::from(count)],
        rulers: true,
        marks,
        legend: Legend::Ramp("0".into(), format!("≥ {}", fixed(most, decimals)).into()),
        subjects_at: Some(Arc::new(under)),
        locate: Some(Arc::new(locate)),
        on_click: Some(Arc::new(move |point| {
            size.pixel_at(point).map(|cell| own.pick(PatchIx(cell.y))).unwrap_or_default()
        })),
        ..Canvas::raster(Cells { last_heading: Some("Σ"), ..cells })
    };
    let [low, high] = [low, high].map(|sum| fixed(sum, 3));
    let key = if low.displays_same_as(high) { id!("matrix-sum") } else { id!("matrix-sums") };
    let note = text!(key, rows = whole().count(), low = low, high = high);
    let mut panel =
        Panel::default().with(canvas).with(Exhibit::Note(note)).fact("size", count).fact("rows", whole().count());
    if count <= QUOTABLE {
        for (i, row) in rows.iter().enumerate().filter_map(|(i, row)| Some((i, row.as_ref()?))) {
            for j in 0..count {
                panel = panel.fact(format!("factor-{i}-{j}"), shown(row.factor_to(PatchIx(j))));
            }
        }
    }
    Some(
        panel.fact("entries", number::count(u64::from(count).pow(2))).fact("least-sum", low).fact("greatest-sum", high),
    )
}

/// The largest factors of one row, each beside the one that was measured from the other end.
pub fn reciprocity(cx: &PanelContext) -> Option<Panel> {
    const SHOWN: usize = 6;
    let paused = cx.paused::<Radiosity>()?;
    let Some(i) = paused.focused_patch(cx) else { return Some(Panel::note(text!("hint-pick-patch"))) };
    let algorithm = &paused.algorithm;
    let mesh = paused.algorithm.mesh();
    let mut factors = algorithm.matrix.row(i).factors.clone();
    factors.sort_by(|a, b| b.1.total_cmp(&a.1));
    let line = |&(j, there): &(PatchIx, f32)| {
        let back = algorithm.matrix.row(j).factor_to(i);
        let [out, home] =
            [(i, there), (j, back)].map(|(from, factor)| significant(mesh[from].area * f64::from(factor), 3));
        exhibit::Row {
            subject: Some(subject(j)),
            action: Some(RowAction::Edit(algorithm.pick(j))),
            ..row![j.0, significant(there, 3), significant(back, 3), out, home]
        }
    };
    let columns = columns!["patch-j", "fij", "fji", "ai-fij", "aj-fji"];
    let heading: Text = text!("reciprocity-heading", i = i.0, area = significant(mesh[i].area, 3));
    Some(Panel::note(heading).with(Table::new(columns, factors.iter().take(SHOWN).map(line))))
}
