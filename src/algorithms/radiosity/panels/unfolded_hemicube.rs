//! A patch's hemicube, unfolded with its item buffer or its delta form factors.

use super::{PATCH, significant, subject};
use crate::{
    algorithms::radiosity::{
        Detail, Radiosity,
        form_factors::{
            FormFactorMethod,
            hemicube::{Hemicube, HemicubeFace},
        },
        mesh::{PatchIx, VisibleItem},
    },
    base::{
        Pixel, Rgb, Size, Srgb8, Text, color,
        number::{self, fixed},
        text,
    },
    exhibit::{
        Canvas, Cells, Domain, Exhibit, Legend, Mark, MarkShape, Panel, PanelContext, PanelOption, Subject, Tone,
        canvas::rectangle, palette,
    },
    step::Paused,
};
use glam::{DVec2, IVec2};
use std::sync::Arc;

/// The percentage of the drawn cells that have been added into the row.
pub const CELLS_SUMMED: PanelOption = PanelOption::new("cells-summed", Domain::Number(0.0, 100.0), 100.0);

/// A hemicube laid flat as a cross, seen from inside: the top in the middle, with a side hinged on each of its edges.
#[derive(Clone, Copy)]
struct UnfoldedHemicube(Hemicube);

impl UnfoldedHemicube {
    fn size(self) -> Size {
        Size::new(2 * self.0.resolution, 2 * self.0.resolution)
    }

    /// The position of a face's cell in the cross.
    fn position_of(self, face: HemicubeFace, cell: Pixel) -> Pixel {
        let r = self.0.resolution as i32;
        let IVec2 { x, y } = IVec2::new(cell.x as i32, cell.y as i32);
        let [x, y] = match face {
            HemicubeFace::Top => [x, y],
            HemicubeFace::North => [r - 1 - x, -1 - y],
            HemicubeFace::East => [r + y, r - 1 - x],
            HemicubeFace::South => [x, r + y],
            HemicubeFace::West => [-1 - y, x],
        };
        Pixel::new((x + r / 2) as u32, (y + r / 2) as u32)
    }

    /// The face and the cell at a position in the cross.
    fn cell_at(self, place: Pixel) -> Option<(HemicubeFace, Pixel)> {
        let r = self.0.resolution as i32;
        let x = place.x as i32 - r / 2;
        let y = place.y as i32 - r / 2;
        let (face, [x, y]) = match [x.div_euclid(r), y.div_euclid(r)] {
            [0, 0] => (HemicubeFace::Top, [x, y]),
            [0, -1] => (HemicubeFace::North, [r - 1 - x, -1 - y]),
            [1, 0] => (HemicubeFace::East, [r - 1 - y, x - r]),
            [0, 1] => (HemicubeFace::South, [x, y - r]),
            [-1, 0] => (HemicubeFace::West, [y, -1 - x]),
            _ => return None,
        };
        Some((face, Pixel::new(x as u32, y as u32)))
    }

    /// A cell's number in the order in which they are drawn.
    fn drawing_order(self, (face, cell): (HemicubeFace, Pixel)) -> usize {
        let before = HemicubeFace::ALL[..face as usize].iter().map(|&face| self.0.size(face).area());
        before.sum::<usize>() + self.0.size(face).index(cell)
    }

    fn cells(self) -> impl Iterator<Item = (HemicubeFace, Pixel)> {
        HemicubeFace::ALL.into_iter().flat_map(move |face| self.0.size(face).pixels().map(move |cell| (face, cell)))
    }

    fn delta(self, (face, cell): (HemicubeFace, Pixel)) -> f64 {
        self.0.delta_form_factor(self.0.cell_center(face, cell))
    }

    /// A frame round each face, with `current` marked.
    fn frames(self, current: Option<HemicubeFace>) -> Vec<Mark> {
        let frame = |face: HemicubeFace| {
            let Size { width, height } = self.0.size(face);
            let [a, b] =
                [Pixel::new(0, 0), Pixel::new(width - 1, height - 1)].map(|cell| self.position_of(face, cell).center());
            let ring = MarkShape::Outline(rectangle(a.min(b) - 0.5, a.max(b) + 0.5));
            if current == Some(face) {
                Mark::new(ring, Tone::Accent).weight(2.0)
            } else {
                Mark::new(ring, Tone::Ink).weight(0.7)
            }
        };
        HemicubeFace::ALL.into_iter().filter(|&face| current != Some(face)).chain(current).map(frame).collect()
    }
}

/// The face that the step has just drawn.
pub(super) fn current_face(paused: &Paused<Radiosity>, i: PatchIx) -> Option<HemicubeFace> {
    match paused.event.detail {
        Detail::Face { i: drawn, face, .. } if drawn == i => Some(face),
        _ => None,
    }
}

/// The patch whose hemicube to show, or else why there is none.
pub(super) fn hemicube_patch(paused: &Paused<Radiosity>, cx: &PanelContext) -> Result<PatchIx, Text> {
    if paused.algorithm.matrix.method != FormFactorMethod::Hemicube {
        return Err(text!("hemicube-not-used"));
    }
    paused.focused_patch(cx).ok_or_else(|| text!("hint-pick-patch"))
}

/// The item buffer of patch i, face after face, as far as it has been drawn.
pub(super) fn drawn_items(paused: &Paused<Radiosity>, cx: &PanelContext, i: PatchIx) -> Vec<VisibleItem> {
    if paused.is_measuring(i, cx) {
        return paused.state.partial_hemicube.as_ref().map(|partial| partial.items.clone()).unwrap_or_default();
    }
    // A solver keeps no item buffer once it has the row, so a finished one is drawn again.
    let view = paused.algorithm.matrix.hemicube(i, 0).renderer(paused.algorithm.mesh());
    let mut items = Vec::new();
    for face in HemicubeFace::ALL {
        view.draw_face(face, |item, _, cells| items.extend(cells.map(|_| item)));
    }
    items
}

/// A colour that distinguishes a patch from its neighbours, and still looks like its surface.
pub(super) fn item_color(algorithm: &Radiosity, item: VisibleItem) -> Option<Srgb8> {
    let VisibleItem::Patch(j) = item else { return (item == VisibleItem::Back).then_some([20; 3]) };
    let emission = algorithm.lighting.emission[j.index()];
    let reflectance = algorithm.lighting.reflectance[j.index()];
    let glows = emission.max_element() > 0.0 && reflectance.max_element() < 0.2 || emission.max_element() > 2.0;
    let shade = 0.45 + 0.55 * (j.0 as f32 * 0.381_966).fract();
    Some(color::encode(if glows { Rgb::new(1.0, 0.85, 0.25) * shade.sqrt() } else { (reflectance + 0.04) * shade }))
}

/// The item buffer, as far as it has been drawn, and the sum of its cells so far.
pub fn items(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<Radiosity>()?;
    let i = match hemicube_patch(paused, cx) {
        Ok(i) => i,
        Err(hint) => return Some(Panel::note(hint)),
    };
    let algorithm = &paused.algorithm;
    let current = current_face(paused, i);
    let net = UnfoldedHemicube(algorithm.matrix.hemicube(i, 0));
    let items = drawn_items(paused, cx, i);
    let summed = (items.len() as f64 * cx.view.number(&CELLS_SUMMED) / 100.0).round() as usize;
    let added = || net.cells().zip(&items).take(summed).map(|(cell, &item)| (item, net.delta(cell)));
    let sum_of = |wanted: &dyn Fn(VisibleItem) -> bool| {
        added().filter(|cell| wanted(cell.0)).fold(0.0, |sum, cell| sum + cell.1)
    };
    let sum = fixed(sum_of(&|item| matches!(item, VisibleItem::Patch(_))), 3);

    let mut marks = net.frames(current);
    let last = if (1..items.len()).contains(&summed) { net.cells().nth(summed - 1) } else { None };
    marks.extend(last.map(|(face, cell)| Mark::pixel(net.position_of(face, cell), Tone::Accent)));
    let words = match last.map(|cell| (items[summed - 1], significant(net.delta(cell), 3))) {
        Some((item @ VisibleItem::Patch(j), delta)) => {
            let factor = significant(sum_of(&|other| other == item), 3);
            text!("hemicube-adds", i = i.0, j = j.0, delta = delta, factor = factor, sum = sum)
        }
        Some((_, delta)) => text!("hemicube-loses", delta = delta, sum = sum),
        None => {
            let cells = number::count(summed as u64);
            let stations = algorithm.matrix.sampling(i).sample_points;
            text!("hemicube-total", i = i.0, cells = cells, sum = sum, stations = stations)
        }
    };
    let canvas = Canvas { marks, ..item_canvas(algorithm, net, items.into(), summed) };
    Some(
        Panel::default()
            .with(canvas)
            .with(Exhibit::Note(words))
            .fact("sum", sum)
            .fact("cells", number::count(summed as u64)),
    )
}

/// The items that have been drawn, with those beyond the first `summed` paled.
fn item_canvas(algorithm: &Arc<Radiosity>, net: UnfoldedHemicube, items: Arc<[VisibleItem]>, summed: usize) -> Canvas {
    let drawn = Arc::clone(&items);
    let item_at = move |place: Pixel| {
        net.cell_at(place).map(|cell| net.drawing_order(cell)).and_then(|k| Some((k, *drawn.get(k)?)))
    };
    let patch_at = {
        let item_at = item_at.clone();
        move |point: DVec2| {
            if let (_, VisibleItem::Patch(j)) = item_at(net.size().pixel_at(point)?)? { Some(j) } else { None }
        }
    };
    let own = Arc::clone(algorithm);
    let named = patch_at.clone();
    let cells = Cells::new(net.size(), move |place| {
        let (k, item) = item_at(place)?;
        item_color(&own, item).map(|fill| if k < summed { fill } else { color::mix(fill, [240; 3], 0.78) })
    })
    .text(move |place| named(place.center()).map(|j| j.0.to_string()));
    let locate = move |wanted: Subject| {
        let Subject::Item(PATCH, j) = wanted else { return None };
        let numbers: Vec<usize> = (0..items.len()).filter(|&k| items[k] == VisibleItem::Patch(PatchIx(j))).collect();
        net.cells().nth(*numbers.get(numbers.len() / 2)?).map(|(face, cell)| net.position_of(face, cell).center())
    };
    Canvas {
        subjects_at: Some(Arc::new(move |point| patch_at(point).map(subject).into_iter().collect())),
        locate: Some(Arc::new(locate)),
        ..Canvas::raster(cells)
    }
}

/// The delta form factor ΔF of every cell. It is the same for every patch.
pub fn deltas(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<Radiosity>()?;
    let i = match hemicube_patch(paused, cx) {
        Ok(i) => i,
        Err(hint) => return Some(Panel::note(hint)),
    };
    let net = UnfoldedHemicube(paused.algorithm.matrix.hemicube(i, 0));
    let most = net.delta((HemicubeFace::Top, Pixel::new(net.0.resolution / 2, net.0.resolution / 2)));
    let decimals = number::decimals_for(most, 2);
    let cells =
        Cells::new(net.size(), move |place| net.cell_at(place).map(|cell| palette::ramp_color(net.delta(cell) / most)))
            .text(move |place| net.cell_at(place).map(|cell| fixed(net.delta(cell), decimals)));
    let on =
        |wanted: HemicubeFace| net.cells().filter(|cell| cell.0 == wanted).map(|cell| net.delta(cell)).sum::<f64>();
    let top = on(HemicubeFace::Top);
    let side = on(HemicubeFace::North);
    let [top, side, all] = [top, side, top + 4.0 * side].map(|sum| fixed(sum, 3));
    let canvas = Canvas {
        marks: net.frames(current_face(paused, i)),
        legend: Legend::Ramp("0".into(), fixed(most, decimals).into()),
        ..Canvas::raster(cells)
    };
    let mut panel = Panel::default().with(canvas);
    if !cx.hides_answer {
        panel = panel.with(Exhibit::Note(text!("deltas-total", top = top, side = side, all = all)));
    }
    Some(panel.fact("top", top).fact("side", side).fact("all", all))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_that_touch_on_the_net_touch_on_the_cube() {
        let net = UnfoldedHemicube(Hemicube { eye: glam::DVec3::ZERO, to_world: glam::DMat3::IDENTITY, resolution: 6 });
        for (k, (face, cell)) in net.cells().enumerate() {
            let place = net.position_of(face, cell);
            assert_eq!((net.cell_at(place), net.drawing_order((face, cell))), (Some((face, cell)), k));
            let beside = [Pixel::new(place.x + 1, place.y), Pixel::new(place.x, place.y + 1)];
            for (other_face, other) in beside.into_iter().filter_map(|place| net.cell_at(place)) {
                let apart = net.0.cell_center(face, cell).distance(net.0.cell_center(other_face, other));
                assert!(apart < net.0.cell_width() * 1.01, "{face:?} and {other_face:?}");
            }
        }
    }
}
