//! Chooses the sizes of the panels in a window.
//!
//! The layout says which panels are neighbours and which matter most, and each panel says what shape it would like. A
//! hill climb then adjusts the widths and heights to suit the window.

use super::dock_layout::DockLayout;
use crate::exhibit::view_settings::{front_tab, parse_slot, tab_groups};
use egui::{Vec2, vec2};

/// The room that a panel's card uses for its title, its margins and the gap to the next card.
const CARD_MARGINS: Vec2 = vec2(24.0, 46.0);
/// A figure with less area than a square of this side is too small to read.
const MIN_FIGURE_SIDE: f32 = 170.0;
/// How much text may grow beyond its usual size.
pub const MAX_TEXT_SCALE: f32 = 1.4;

/// The room that a panel's exhibits would like, stacked one above the other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SizeHint {
    /// The size of its tables, formulas and listings in their usual font.
    pub text: Vec2,
    pub figure: Option<FigureShape>,
}

/// One or more pictures of the same shape, which stretch to fill the room that they get.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FigureShape {
    /// The smallest and the largest ratio of width to height that a picture can have.
    pub aspect: [f32; 2],
    pub count: usize,
}

impl FigureShape {
    /// The area of one picture when all are laid out in the best grid that fits `room`.
    fn area(self, room: Vec2) -> f32 {
        let in_grid = |columns: usize| {
            let cell = room / vec2(columns as f32, self.count.div_ceil(columns) as f32) - Vec2::splat(24.0);
            let cell = cell.max(Vec2::splat(1.0));
            let [min_aspect, max_aspect] = self.aspect;
            cell.x.min(cell.y * max_aspect) * cell.y.min(cell.x / min_aspect)
        };
        (1..=self.count).map(in_grid).fold(1.0, f32::max)
    }
}

impl SizeHint {
    /// The height that the panel would fill at this width.
    pub fn height(self, width: f32) -> f32 {
        let height = |figure: FigureShape| {
            figure.count.div_ceil(2) as f32 * (width / figure.count.min(2) as f32 / figure.aspect[0] + 24.0)
        };
        self.text.y + self.figure.map_or(0.0, height)
    }

    /// Rates how well the panel fits a card; more is better. Cramped text costs far more than larger text gains, above
    /// all in width, since only vertical scrolling follows the current step. A figure too small to read also costs.
    fn score(self, card: Vec2, weight: f32) -> f32 {
        let room = (card - CARD_MARGINS).max(Vec2::splat(1.0));
        let for_text = room * vec2(1.0, if self.figure.is_some() { 0.55 } else { 1.0 });
        let scale = for_text / self.text.max(Vec2::splat(1.0));
        let text = 0.35 * scale.min_elem().clamp(1.0, MAX_TEXT_SCALE).ln()
            + 9.0 * scale.x.min(1.0).ln()
            + 2.5 * scale.y.min(1.0).ln();
        let side = self.figure.map(|figure| figure.area(room - vec2(0.0, self.text.y)).sqrt());
        text + side.map_or(0.0, |side| weight * side.ln() + 2.0 * (side / MIN_FIGURE_SIDE).min(1.0).ln())
    }
}

/// The relative width of each column, and the relative heights of its slots.
type Shares = Vec<(f32, Vec<f32>)>;

fn shares_of(layout: &DockLayout, widths: &[f64]) -> Shares {
    let width = |i: usize| widths.get(i).map_or(if i == 0 { 1.25 } else { 1.0 }, |&width| width as f32);
    layout
        .iter()
        .enumerate()
        .map(|(i, column)| (width(i), column.iter().map(|slot| parse_slot(slot).1).collect()))
        .collect()
}

/// Returns each visible panel with the size of its card.
fn card_sizes<'a>(layout: &'a DockLayout, shares: &'a Shares, room: Vec2) -> impl Iterator<Item = (&'a str, Vec2)> {
    let total_width: f32 = shares.iter().map(|(width, _)| width).sum();
    layout.iter().zip(shares).flat_map(move |(column, (width, heights))| {
        let total_height: f32 = heights.iter().sum();
        column.iter().zip(heights).flat_map(move |(slot, height)| {
            let size = room * vec2(width / total_width / tab_groups(slot).count() as f32, height / total_height);
            tab_groups(slot).map(move |group| (front_tab(group), size))
        })
    })
}

/// Returns each visible panel with the fraction of the window that the layout's author gave it.
pub fn weights(layout: &DockLayout, widths: &[f64]) -> Vec<(String, f32)> {
    card_sizes(layout, &shares_of(layout, widths), Vec2::splat(1.0))
        .map(|(id, size)| (id.to_owned(), size.x * size.y))
        .collect()
}

/// Returns the layout and column widths that suit `room` best. Two or three panels may also be rearranged, so that the
/// first is above the others, or two stacked ones stand side by side.
pub fn fit_to_window(
    layout: &DockLayout,
    widths: &[f64],
    room: Vec2,
    hint: &dyn Fn(&str) -> SizeHint,
) -> (DockLayout, Vec<f64>) {
    let weights = weights(layout, widths);
    let hints = Vec::from_iter(weights.iter().map(|(id, share)| (hint(id), 0.3 + 2.0 * share)));
    let score = |layout: &DockLayout, shares: &Shares| -> f32 {
        card_sizes(layout, shares, room).zip(&hints).map(|((_, card), (hint, weight))| hint.score(card, *weight)).sum()
    };
    let hill_climb = |layout: DockLayout, mut shares: Shares| {
        // The index after a column's last slot stands for the column's width.
        let adjustable =
            Vec::from_iter(layout.iter().enumerate().flat_map(|(i, column)| (0..=column.len()).map(move |j| (i, j))));
        for factor in [1.3, 1.1, 1.03].into_iter().flat_map(|step: f32| [step, 1.0 / step].repeat(8)) {
            for &(column, slot) in &adjustable {
                let mut tried = shares.clone();
                let (width, heights) = &mut tried[column];
                *heights.get_mut(slot).unwrap_or(width) *= factor;
                if score(&layout, &tried) > score(&layout, &shares) + 1e-3 {
                    shares = tried;
                }
            }
        }
        (score(&layout, &shares), layout, shares)
    };
    let mut best = hill_climb(layout.clone(), shares_of(layout, widths));
    let rearranged = match &layout.concat()[..] {
        [a, b] if layout.len() == 2 => Some(vec![vec![a.clone(), b.clone()]]),
        [a, b] => Some(vec![vec![a.clone()], vec![b.clone()]]),
        [a, b, c] => Some(vec![vec![a.clone(), Vec::from_iter(tab_groups(b).chain(tab_groups(c))).join("&")]]),
        _ => None,
    };
    if let Some(rearranged) = rearranged {
        let other = hill_climb(rearranged.clone(), shares_of(&rearranged, &[]));
        if other.0 > best.0 + 0.1 {
            best = other;
        }
    }
    let (_, layout, shares) = best;
    let slot = |(slot, share): (&String, &f32)| format!("{}*{share:.3}", Vec::from_iter(tab_groups(slot)).join("&"));
    layout
        .iter()
        .zip(&shares)
        .map(|(column, (width, heights))| (column.iter().zip(heights).map(slot).collect::<Vec<_>>(), f64::from(*width)))
        .unzip()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(layout: &[&[&str]], room: Vec2) -> Vec<Vec2> {
        let hint = |id: &str| match id {
            "table" => SizeHint { text: vec2(300.0, 110.0), figure: None },
            _ => SizeHint {
                text: Vec2::ZERO,
                figure: Some(FigureShape { aspect: [if id == "wide" { 3.0 } else { 1.0 }; 2], count: 1 }),
            },
        };
        let layout = layout.iter().map(|column| column.iter().map(|&id| id.to_owned()).collect()).collect();
        let (layout, widths) = fit_to_window(&layout, &[], room, &hint);
        card_sizes(&layout, &shares_of(&layout, &widths), room).map(|(_, size)| size).collect()
    }

    #[test]
    fn a_short_table_leaves_the_room_to_a_figure() {
        let [_, figure, table] = sizes(&[&["square"], &["square", "table"]], vec2(1200.0, 700.0))[..] else { panic!() };
        assert!(table.y >= 110.0 + CARD_MARGINS.y && table.y < 0.33 * 700.0 && figure.y > 2.0 * table.y, "{table:?}");
    }

    #[test]
    fn wide_figures_go_one_above_the_other() {
        assert!(sizes(&[&["wide"], &["wide"]], vec2(1000.0, 800.0)).iter().all(|card| card.x == 1000.0));
    }
}
