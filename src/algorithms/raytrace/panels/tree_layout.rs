//! Choosing the part of a large ray tree to show, and laying its nodes out.

use crate::algorithms::raytrace::ray_tree::RayTree;

/// The part of a tree that is shown: a top node, and the children of every expanded node.
pub struct VisibleSubtree<'a> {
    tree: &'a RayTree,
    top: usize,
    expanded: Vec<usize>,
}

/// A node with its position in the diagram. Nodes on one level are at least 1 apart.
#[derive(Clone, Copy, Debug)]
pub struct PlacedNode {
    pub node: usize,
    pub parent: Option<usize>,
    pub x: f64,
    /// The levels below the top node.
    pub depth: usize,
}

impl<'a> VisibleSubtree<'a> {
    /// Expands the nodes of `path`, whose first is the top. The other nodes are then expanded in order of weight, for
    /// as long as the result `fits`.
    pub fn heaviest(tree: &'a RayTree, path: &[usize], fits: impl Fn(&Self) -> bool) -> Self {
        let mut part = Self { tree, top: path[0], expanded: path.to_vec() };
        let mut collapsed: Vec<usize> =
            path.iter().flat_map(|&node| tree.children(node)).filter(|node| !path.contains(node)).collect();
        let weight = |node: usize| tree.nodes[node].weight.max_element();
        while let Some(at) =
            (0..collapsed.len()).max_by(|&a, &b| weight(collapsed[a]).total_cmp(&weight(collapsed[b])).then(b.cmp(&a)))
        {
            let node = collapsed.remove(at);
            if tree.nodes[node].termination.is_some() {
                continue;
            }
            part.expanded.push(node);
            if fits(&part) {
                collapsed.extend(tree.children(node));
            } else {
                part.expanded.pop();
            }
        }
        part
    }

    /// An upper bound on the number of its nodes.
    pub fn max_nodes(&self) -> usize {
        2 * self.expanded.len() + 1
    }

    /// The number of rays that are hidden below a collapsed node. A call that casts no ray is not counted.
    pub fn hidden_below(&self, node: usize) -> usize {
        if self.expanded.contains(&node) {
            return 0;
        }
        let below = &self.tree.nodes[node + 1..self.tree.nodes[node].subtree_end];
        below.iter().filter(|node| node.is_cast()).count()
    }

    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let count = if self.expanded.contains(&node) { 2 } else { 0 };
        self.tree.children(node).take(count)
    }

    /// The nodes in the order of their calls.
    pub fn nodes(&self) -> Vec<usize> {
        let mut nodes: Vec<usize> =
            self.expanded.iter().flat_map(|&node| self.children(node)).chain([self.top]).collect();
        nodes.sort_unstable();
        nodes
    }

    /// The nodes in the order of their calls, each over the middle of its children, and packed as closely as can be.
    pub fn layout(&self) -> Vec<PlacedNode> {
        self.layout_below(self.top, None, 0)
    }

    fn layout_below(&self, node: usize, parent: Option<usize>, depth: usize) -> Vec<PlacedNode> {
        let mut branches: Vec<_> =
            self.children(node).map(|child| self.layout_below(child, Some(node), depth + 1)).collect();
        if let [left, right] = &mut branches[..] {
            // A leaf's label hangs below it, so it needs most of its room on the next level too.
            let gap = |a: &PlacedNode, b: &PlacedNode| match a.depth.abs_diff(b.depth) {
                0 => 1.0,
                1 => 0.6,
                _ => f64::NEG_INFINITY,
            };
            let needs = left.iter().flat_map(|a| right.iter().map(move |b| a.x + gap(a, b) - b.x));
            let half = needs.fold(1.7, f64::max) / 2.0;
            for placed in left {
                placed.x -= half;
            }
            for placed in right {
                placed.x += half;
            }
        }
        [PlacedNode { node, parent, x: 0.0, depth }].into_iter().chain(branches.into_iter().flatten()).collect()
    }
}
