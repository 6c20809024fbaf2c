//! Sharing a window among panels. A layout says which are neighbours and which matter most, each panel says what shape
//! it wants, and the window's size decides the rest.

use super::dock_layout::DockLayout;
use crate::exhibit::view_settings::{front_tab, parse_slot, tab_groups};
use egui::{Vec2, vec2};

/// A card's title, margins and gap.
const CARD_MARGINS: Vec2 = vec2(24.0, 46.0);
/// The side of the least square that makes a figure.
const MIN_FIGURE_SIDE: f32 = 170.0;
/// How far words and numbers may grow beyond their usual size.
pub const MAX_TEXT_SCALE: f32 = 1.4;

/// The room that a panel's exhibits ask for, one above the other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SizeHint {
    /// Of its tables, formulas and listings, at their usual size.
    pub text: Vec2,
    pub figure: Option<FigureShape>,
}

/// Some pictures of one shape, which take whatever they are given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FigureShape {
    /// The least and the greatest width over height that it can have.
    pub aspect: [f32; 2],
    pub count: usize,
}

impl FigureShape {
    /// The area that it covers in some room.
    fn area(self, room: Vec2) -> f32 {
        let in_grid = |columns: usize| {
            let cell = room / vec2(columns as f32, self.count.div_ceil(columns) as f32) - Vec2::splat(24.0);
            let (cell, [least, most]) = (cell.max(Vec2::splat(1.0)), self.aspect);
            cell.x.min(cell.y * most) * cell.y.min(cell.x / least)
        };
        (1..=self.count).map(in_grid).fold(1.0, f32::max)
    }
}

impl SizeHint {
    /// The height that it would fill at this width.
    pub fn height(self, width: f32) -> f32 {
        let height = |figure: FigureShape| {
            figure.count.div_ceil(2) as f32 * (width / figure.count.min(2) as f32 / figure.aspect[0] + 24.0)
        };
        self.text.y + self.figure.map_or(0.0, height)
    }

    /// How well it does in a card. Cramped text costs far more than larger text gains, most of all across, where it
    /// does not follow the step. So does a figure too small to read.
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

/// Each column's width, and its slots' heights, as shares.
type Shares = Vec<(f32, Vec<f32>)>;

fn shares_of(layout: &DockLayout, widths: &[f64]) -> Shares {
    let width = |i: usize| widths.get(i).map_or(if i == 0 { 1.25 } else { 1.0 }, |&width| width as f32);
    layout
        .iter()
        .enumerate()
        .map(|(i, column)| (width(i), column.iter().map(|slot| parse_slot(slot).1).collect()))
        .collect()
}

/// Each panel that is in front, with the size of its card.
fn card_sizes<'a>(layout: &'a DockLayout, shares: &'a Shares, room: Vec2) -> impl Iterator<Item = (&'a str, Vec2)> {
    let across: f32 = shares.iter().map(|(width, _)| width).sum();
    layout.iter().zip(shares).flat_map(move |(column, (width, heights))| {
        let down: f32 = heights.iter().sum();
        column.iter().zip(heights).flat_map(move |(slot, height)| {
            let size = room * vec2(width / across / tab_groups(slot).count() as f32, height / down);
            tab_groups(slot).map(move |group| (front_tab(group), size))
        })
    })
}

/// The panels in front, each with the share of the window that its author gave it.
pub fn weights(layout: &DockLayout, widths: &[f64]) -> Vec<(String, f32)> {
    card_sizes(layout, &shares_of(layout, widths), Vec2::splat(1.0))
        .map(|(id, size)| (id.to_owned(), size.x * size.y))
        .collect()
}

/// The layout and widths that suit `room` best. The first of two or three panels may also go above the others.
pub fn fit_to_window(
    layout: &DockLayout,
    widths: &[f64],
    room: Vec2,
    want: &dyn Fn(&str) -> SizeHint,
) -> (DockLayout, Vec<f64>) {
    let weights = weights(layout, widths);
    let wants = Vec::from_iter(weights.iter().map(|(id, share)| (want(id), 0.3 + 2.0 * share)));
    let merit = |layout: &DockLayout, shares: &Shares| -> f32 {
        card_sizes(layout, shares, room).zip(&wants).map(|((_, card), (want, weight))| want.score(card, *weight)).sum()
    };
    let improved = |layout: DockLayout, mut shares: Shares| {
        let places =
            Vec::from_iter(layout.iter().enumerate().flat_map(|(i, column)| (0..=column.len()).map(move |j| (i, j))));
        for factor in [1.3, 1.1, 1.03].into_iter().flat_map(|step: f32| [step, 1.0 / step].repeat(8)) {
            for &(column, slot) in &places {
                let mut tried = shares.clone();
                let (width, heights) = &mut tried[column];
                *heights.get_mut(slot).unwrap_or(width) *= factor;
                if merit(&layout, &tried) > merit(&layout, &shares) + 1e-3 {
                    shares = tried;
                }
            }
        }
        (merit(&layout, &shares), layout, shares)
    };
    let mut best = improved(layout.clone(), shares_of(layout, widths));
    let turned = match &layout.concat()[..] {
        [a, b] if layout.len() == 2 => Some(vec![vec![a.clone(), b.clone()]]),
        [a, b] => Some(vec![vec![a.clone()], vec![b.clone()]]),
        [a, b, c] => Some(vec![vec![a.clone(), Vec::from_iter(tab_groups(b).chain(tab_groups(c))).join("&")]]),
        _ => None,
    };
    if let Some(turned) = turned {
        let other = improved(turned.clone(), shares_of(&turned, &[]));
        best = if other.0 > best.0 + 0.1 { other } else { best };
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
        let want = |id: &str| match id {
            "table" => SizeHint { text: vec2(300.0, 110.0), figure: None },
            _ => SizeHint {
                text: Vec2::ZERO,
                figure: Some(FigureShape { aspect: [if id == "wide" { 3.0 } else { 1.0 }; 2], count: 1 }),
            },
        };
        let layout = layout.iter().map(|column| column.iter().map(|&id| id.to_owned()).collect()).collect();
        let (layout, widths) = fit_to_window(&layout, &[], room, &want);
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
