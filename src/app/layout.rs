//! Between the layout that a setup writes, as in [`View::panels`](crate::exhibit::View::panels), and a tree of tiles.

use crate::exhibit::view::{front, groups, in_front, parse_slot};
use egui_tiles::{Container, Linear, LinearDir, Tabs, Tile, TileId, Tiles, Tree};

/// Columns of slots.
pub type Layout = Vec<Vec<String>>;

/// Whether the panel `id` is one of several tabs.
pub fn shares_a_card(layout: &Layout, id: &str) -> bool {
    layout
        .iter()
        .flatten()
        .flat_map(|slot| groups(slot))
        .any(|group| group.contains('|') && parse_slot(group).0.any(|tab| tab == id))
}

/// The layout with the last panels of its fullest columns put behind tabs, until at most `most` are in front.
pub fn folded(mut layout: Layout, most: usize) -> Layout {
    while in_front(&layout).count() > most {
        let Some(column) = layout.iter_mut().max_by_key(|column| column.iter().flat_map(|slot| groups(slot)).count())
        else {
            break;
        };
        if let Some(slot) = column.iter_mut().rev().find(|slot| slot.contains('&')) {
            *slot = slot.replacen('&', "|", 1);
        } else if let [.., upper, lower] = &mut column[..] {
            let ids: Vec<&str> = groups(upper).chain(groups(lower)).collect();
            *upper = format!("{}*{}", ids.join("|"), parse_slot(upper).1 + parse_slot(lower).1);
            column.pop();
        } else {
            break;
        }
    }
    layout
}

/// The layout with a panel in front of its tabs.
pub fn raised(mut layout: Layout, id: &str) -> Layout {
    let raise = |group: &str| {
        let tabs = Vec::from_iter(parse_slot(group).0);
        let marked = tabs.iter().map(|&tab| if tab == id { format!(">{tab}") } else { tab.to_owned() });
        if tabs.contains(&id) { Vec::from_iter(marked).join("|") } else { group.to_owned() }
    };
    for slot in layout.iter_mut().flatten() {
        *slot = format!("{}*{}", Vec::from_iter(groups(slot).map(raise)).join("&"), parse_slot(slot).1);
    }
    layout
}

pub fn tree(layout: &Layout, widths: &[f64]) -> Tree<String> {
    fn linear(tiles: &mut Tiles<String>, direction: LinearDir, parts: Vec<(TileId, f32)>) -> TileId {
        let mut linear = Linear::new(direction, parts.iter().map(|(id, _)| *id).collect());
        parts.into_iter().for_each(|(id, share)| linear.shares.set_share(id, share));
        tiles.insert_container(linear)
    }
    fn tabs(tiles: &mut Tiles<String>, group: &str) -> TileId {
        let mut tabs = Tabs::new(parse_slot(group).0.map(|id| tiles.insert_pane(id.to_owned())).collect());
        tabs.active =
            tabs.children.iter().copied().find(|child| tiles.get_pane(child).is_some_and(|id| id == front(group)));
        tiles.insert_container(tabs)
    }
    let (mut tiles, mut columns) = (Tiles::default(), Vec::new());
    for (i, column) in layout.iter().enumerate() {
        let slot = |slot: &String| {
            let parts = groups(slot).map(|group| (tabs(&mut tiles, group), 1.0)).collect();
            (linear(&mut tiles, LinearDir::Horizontal, parts), parse_slot(slot).1)
        };
        let slots = column.iter().map(slot).collect();
        let width = widths.get(i).map_or(if i == 0 { 1.25 } else { 1.0 }, |&width| width.clamp(0.01, 100.0) as f32);
        columns.push((linear(&mut tiles, LinearDir::Vertical, slots), width));
    }
    let root = linear(&mut tiles, LinearDir::Horizontal, columns);
    Tree::new(egui::Id::unique("dock"), root, tiles)
}

/// The layout and widths of a tree. Whatever is nested deeper than a layout can say becomes tabs.
pub fn written(tree: &Tree<String>) -> (Layout, Vec<f64>) {
    fn ids(tiles: &Tiles<String>, tile: TileId, is_front: bool) -> Vec<String> {
        match tiles.get(tile) {
            Some(Tile::Pane(id)) => vec![if is_front { format!(">{id}") } else { id.clone() }],
            Some(Tile::Container(Container::Tabs(tabs))) => tabs
                .children
                .iter()
                .enumerate()
                .flat_map(|(i, &child)| ids(tiles, child, i > 0 && tabs.is_active(child)))
                .collect(),
            Some(Tile::Container(other)) => other.children().flat_map(|&child| ids(tiles, child, false)).collect(),
            None => Vec::new(),
        }
    }
    let parts = |tile: TileId, direction| match tree.tiles.get_container(tile) {
        Some(Container::Linear(linear)) if linear.dir == direction => linear
            .children
            .iter()
            .map(|&child| (child, (f64::from(linear.shares[child]) * 100.0).round().max(1.0) / 100.0))
            .collect(),
        _ => vec![(tile, 1.0)],
    };
    let slot = |(tile, share): (TileId, f64)| {
        let groups: Vec<String> = parts(tile, LinearDir::Horizontal)
            .iter()
            .map(|&(group, _)| ids(&tree.tiles, group, false).join("|"))
            .collect();
        if share == 1.0 { groups.join("&") } else { format!("{}*{share}", groups.join("&")) }
    };
    let columns = tree.root.into_iter().flat_map(|root| parts(root, LinearDir::Horizontal));
    columns
        .map(|(column, width)| (parts(column, LinearDir::Vertical).into_iter().map(slot).collect::<Vec<_>>(), width))
        .unzip()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Layout {
        [&["picture*2.5", "depth|>id&world"][..], &["code", "edges|buckets*0.5"]]
            .map(|column| column.iter().map(|&slot| slot.to_owned()).collect())
            .to_vec()
    }

    #[test]
    fn a_layout_comes_back_from_its_tree() {
        assert_eq!(written(&tree(&sample(), &[1.5, 1.0])), (sample(), vec![1.5, 1.0]));
        assert_eq!(in_front(&sample()).collect::<Vec<_>>(), ["picture", "id", "world", "code", "edges"]);
    }

    #[test]
    fn folding_hides_panels_and_loses_none() {
        let folded = folded(sample(), 3);
        assert_eq!(in_front(&folded).collect::<Vec<_>>(), ["picture", "id", "code"]);
        assert_eq!(crate::catalog::panel_ids(&folded).count(), 7);
    }
}
