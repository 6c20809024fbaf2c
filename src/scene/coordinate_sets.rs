//! The further sets of texture coordinates that a model has when the maps of one material are laid out differently.

use glam::Vec2;

/// The texture coordinates at which a map is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CoordinateSet {
    /// Those that a rasteriser interpolates, and that the `uv` buffer holds. Nearly every map uses them.
    #[default]
    Main,
    Gloss,
    NormalMap,
    Opacity,
}

/// The sets other than the main one. Each is indexed as the main one is, and ends at the last index that has a value.
#[derive(Clone, Debug, Default)]
pub struct ExtraCoords([Vec<Vec2>; 3]);

impl ExtraCoords {
    pub const SETS: [CoordinateSet; 3] = [CoordinateSet::Gloss, CoordinateSet::NormalMap, CoordinateSet::Opacity];

    fn slot(set: CoordinateSet) -> Option<usize> {
        Self::SETS.iter().position(|&extra| extra == set)
    }

    #[inline]
    pub fn get(&self, set: CoordinateSet, index: u32) -> Option<Vec2> {
        self.0[Self::slot(set)?].get(index as usize).copied()
    }

    /// Adds a value to a set, at an index that lies beyond all that the set has.
    pub fn push(&mut self, set: CoordinateSet, index: u32, st: Vec2) {
        if let Some(slot) = Self::slot(set) {
            self.0[slot].resize(index as usize, Vec2::ZERO);
            self.0[slot].push(st);
        }
    }

    /// Adds the sets of a mesh whose main coordinates have been placed from the index `first` on.
    pub fn append(&mut self, first: u32, other: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0).filter(|(_, theirs)| !theirs.is_empty()) {
            ours.resize(first as usize, Vec2::ZERO);
            ours.extend(theirs);
        }
    }
}
