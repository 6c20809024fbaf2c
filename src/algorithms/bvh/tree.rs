//! The binary tree of boxes that the build fills in and the traversal reads.

use crate::{
    base::ChunkedVec,
    scene::{Bounds, Ray},
};
use std::{ops::Range, sync::Arc};

/// The index of the outermost box.
pub const ROOT: usize = 0;

/// One box of the tree. Nodes are numbered depth first, so a node's first child is the node after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub bounds: Bounds,
    /// The part of [`BinaryTree::leaf_surfaces`] that the leaves below it fill.
    pub surfaces: Range<usize>,
    /// The root has depth 0.
    pub depth: u32,
    /// The axis that it is split along. A leaf has none.
    pub split_axis: Option<usize>,
    /// This is known only when the whole subtree of the first child has been built.
    pub second_child: Option<usize>,
}

/// Some surfaces that are waiting for a node of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct PendingNode {
    pub surfaces: Arc<[usize]>,
    pub depth: u32,
    /// The node whose second child this will be.
    pub second_child_of: Option<usize>,
}

/// A bounding volume hierarchy, as far as it has been built. Its copies share nearly all of their memory.
#[derive(Clone, Debug, PartialEq)]
pub struct BinaryTree {
    pub nodes: ChunkedVec<Node>,
    /// The indices of the surfaces, leaf after leaf.
    pub leaf_surfaces: ChunkedVec<usize>,
    /// The build's stack. The next node to be built is the last.
    pub pending: Vec<PendingNode>,
    /// The depth of the deepest node.
    pub depth: u32,
}

impl BinaryTree {
    /// A tree with no nodes yet, in which all the surfaces wait for the root.
    pub fn new(surface_count: usize) -> Self {
        let root = PendingNode { surfaces: (0..surface_count).collect(), depth: 0, second_child_of: None };
        Self { nodes: ChunkedVec::default(), leaf_surfaces: ChunkedVec::default(), pending: vec![root], depth: 0 }
    }

    pub fn is_built(&self) -> bool {
        self.pending.is_empty()
    }

    /// Adds the node for some pending surfaces, links it to its parent, and returns its index.
    pub fn add_node(&mut self, pending: &PendingNode, bounds: Bounds) -> usize {
        let index = self.nodes.len();
        let first = self.leaf_surfaces.len();
        let surfaces = first..first + pending.surfaces.len();
        self.nodes.push(Node { bounds, surfaces, depth: pending.depth, split_axis: None, second_child: None });
        self.depth = self.depth.max(pending.depth);
        if let Some(parent) = pending.second_child_of {
            self.nodes[parent].second_child = Some(index);
        }
        index
    }

    /// Splits a node. Both sides go on the build's stack, with the first on top.
    pub fn split(&mut self, index: usize, axis: usize, (first, second): (&[usize], &[usize])) {
        self.nodes[index].split_axis = Some(axis);
        let depth = self.nodes[index].depth + 1;
        self.pending.push(PendingNode { surfaces: second.into(), depth, second_child_of: Some(index) });
        self.pending.push(PendingNode { surfaces: first.into(), depth, second_child_of: None });
    }

    /// Those of a node's children that have been built.
    pub fn children(&self, index: usize) -> Vec<usize> {
        let node = &self.nodes[index];
        let has_first = node.split_axis.is_some() && index + 1 < self.nodes.len();
        has_first.then_some(index + 1).into_iter().chain(node.second_child).collect()
    }

    /// A node's children, beginning with the one on the side that the ray comes from. A leaf has none.
    pub fn near_and_far_child(&self, index: usize, ray: &Ray) -> Option<[usize; 2]> {
        let node = &self.nodes[index];
        let first = index + 1;
        let second = node.second_child?;
        Some(if ray.direction[node.split_axis?] < 0.0 { [second, first] } else { [first, second] })
    }

    /// The indices of the surfaces in a node's box.
    pub fn surfaces_of(&self, index: usize) -> impl Iterator<Item = usize> {
        self.nodes[index].surfaces.clone().map(|position| self.leaf_surfaces[position])
    }

    /// The memory that it costs to keep an earlier copy beside this tree.
    pub fn bytes_to_keep(&self, earlier: &Self) -> usize {
        let is_shared = |old: &PendingNode| self.pending.iter().any(|new| Arc::ptr_eq(&old.surfaces, &new.surfaces));
        let built_since = earlier.pending.iter().filter(|old| !is_shared(old));
        self.nodes.bytes_to_keep(&earlier.nodes)
            + self.leaf_surfaces.bytes_to_keep(&earlier.leaf_surfaces)
            + built_since.map(|old| size_of_val(&old.surfaces[..])).sum::<usize>()
    }
}
