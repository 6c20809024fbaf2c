//! Converts between a layout as a setup writes it, in [`View::panels`](crate::exhibit::View::panels), and the tree of
//! tiles that the user drags about.

use crate::exhibit::view_settings::{front_tab, parse_slot, tab_groups, visible_panels};
use egui_tiles::{Container, Linear, LinearDir, Tabs, Tile, TileId, Tiles, Tree};

/// A list of columns, each a list of slots from top to bottom. In a slot, `&` puts panels side by side, `|` makes them
/// tabs, `>` marks the front tab, and `*2` gives the slot's relative height.
pub type DockLayout = Vec<Vec<String>>;

/// Whether the panel `id` is one of several tabs.
pub fn is_tabbed(layout: &DockLayout, id: &str) -> bool {
    layout
        .iter()
        .flatten()
        .flat_map(|slot| tab_groups(slot))
        .any(|group| group.contains('|') && parse_slot(group).0.any(|tab| tab == id))
}

/// Turns the last panels of the fullest columns into tabs, until at most `max_visible` panels are visible.
pub fn fold_into_tabs(mut layout: DockLayout, max_visible: usize) -> DockLayout {
    while visible_panels(&layout).count() > max_visible {
        let Some(column) =
            layout.iter_mut().max_by_key(|column| column.iter().flat_map(|slot| tab_groups(slot)).count())
        else {
            break;
        };
        if let Some(slot) = column.iter_mut().rev().find(|slot| slot.contains('&')) {
            *slot = slot.replacen('&', "|", 1);
        } else if let [.., upper, lower] = &mut column[..] {
            let ids: Vec<&str> = tab_groups(upper).chain(tab_groups(lower)).collect();
            *upper = format!("{}*{}", ids.join("|"), parse_slot(upper).1 + parse_slot(lower).1);
            column.pop();
        } else {
            break;
        }
    }
    layout
}

/// Makes the panel `id` the front tab of its group.
pub fn bring_to_front(mut layout: DockLayout, id: &str) -> DockLayout {
    let raise = |group: &str| {
        let tabs = Vec::from_iter(parse_slot(group).0);
        let marked = tabs.iter().map(|&tab| if tab == id { format!(">{tab}") } else { tab.to_owned() });
        if tabs.contains(&id) { Vec::from_iter(marked).join("|") } else { group.to_owned() }
    };
    for slot in layout.iter_mut().flatten() {
        *slot = format!("{}*{}", Vec::from_iter(tab_groups(slot).map(raise)).join("&"), parse_slot(slot).1);
    }
    layout
}

/// Builds the tree of tiles for a layout whose columns have these relative widths.
pub fn to_tree(layout: &DockLayout, widths: &[f64]) -> Tree<String> {
    fn linear(tiles: &mut Tiles<String>, direction: LinearDir, parts: Vec<(TileId, f32)>) -> TileId {
        let mut linear = Linear::new(direction, parts.iter().map(|(id, _)| *id).collect());
        for (id, share) in parts {
            linear.shares.set_share(id, share);
        }
        tiles.insert_container(linear)
    }
    fn tabs(tiles: &mut Tiles<String>, group: &str) -> TileId {
        let mut tabs = Tabs::new(parse_slot(group).0.map(|id| tiles.insert_pane(id.to_owned())).collect());
        tabs.active =
            tabs.children.iter().copied().find(|child| tiles.get_pane(child).is_some_and(|id| id == front_tab(group)));
        tiles.insert_container(tabs)
    }
    let mut tiles = Tiles::default();
    let mut columns = Vec::new();
    for (i, column) in layout.iter().enumerate() {
        let slot = |slot: &String| {
            let parts = tab_groups(slot).map(|group| (tabs(&mut tiles, group), 1.0)).collect();
            (linear(&mut tiles, LinearDir::Horizontal, parts), parse_slot(slot).1)
        };
        let slots = column.iter().map(slot).collect();
        let width = widths.get(i).map_or(if i == 0 { 1.25 } else { 1.0 }, |&width| width.clamp(0.01, 100.0) as f32);
        columns.push((linear(&mut tiles, LinearDir::Vertical, slots), width));
    }
    let root = linear(&mut tiles, LinearDir::Horizontal, columns);
    Tree::new(egui::Id::unique("dock"), root, tiles)
}

/// Returns the layout and column widths of a tree. Tiles that are nested more deeply than a layout can express become
/// tabs.
pub fn from_tree(tree: &Tree<String>) -> (DockLayout, Vec<f64>) {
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

    fn sample() -> DockLayout {
        [&["picture*2.5", "depth|>id&world"][..], &["code", "edges|buckets*0.5"]]
            .map(|column| column.iter().map(|&slot| slot.to_owned()).collect())
            .to_vec()
    }

    #[test]
    fn a_layout_comes_back_from_its_tree() {
        assert_eq!(from_tree(&to_tree(&sample(), &[1.5, 1.0])), (sample(), vec![1.5, 1.0]));
        assert_eq!(visible_panels(&sample()).collect::<Vec<_>>(), ["picture", "id", "world", "code", "edges"]);
    }

    #[test]
    fn folding_hides_panels_and_loses_none() {
        let folded = fold_into_tabs(sample(), 3);
        assert_eq!(visible_panels(&folded).collect::<Vec<_>>(), ["picture", "id", "code"]);
        assert_eq!(crate::engine::catalog::panel_ids(&folded).count(), 7);
    }
}
