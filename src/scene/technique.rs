//! What algorithms do. Options and panels ask for a technique, never for an algorithm by name.

use crate::base::{Domain, limits};
use enumset::{EnumSet, EnumSetType};

/// Something that an algorithm does. Its entry in the catalog says which it has.
#[derive(Debug, EnumSetType)]
pub enum Technique {
    /// It projects polygons, and gives each pixel to the nearest.
    Rasterising,
    /// It lights points by the Phong model.
    Phong,
    /// It interpolates along the spans of a row.
    Spans,
    /// It steps through the four stages of Gouraud shading.
    GouraudStages,
    /// It keeps Y buckets and an active edge table.
    EdgeTable,
    /// It settles a whole interval of a row at once.
    Intervals,
    /// It takes each polygon through the whole pipeline before the next, in any order.
    Pipeline,
    /// It takes several samples in a pixel.
    Supersampling,
    /// It follows a tree of rays from each pixel.
    RayTrees,
    /// It solves for the light of patches, whatever the camera sees.
    Patches,
    /// It tests each sample for being inside a polygon.
    Coverage,
    /// It follows random paths of light.
    Paths,
    /// It steps through a hierarchy of boxes.
    Bvh,
    /// It works on the setup's drawing, and has no use for a scene. So do the next four.
    Drawing,
    Lines,
    Clipping,
    Transforms,
    Curves,
}

pub type Techniques = EnumSet<Technique>;

/// A key of a setup: who reads it, what its control offers, and what a file may say.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    /// The key, with `*` for each index.
    pub pattern: &'static str,
    /// An algorithm reads it if it has any of these. Every algorithm does if there are none.
    pub readers: &'static [Technique],
    pub domain: Domain,
    /// The least and greatest of its numbers.
    pub limits: (f64, f64),
    /// Whether Explore folds it away.
    pub is_advanced: bool,
}

impl Control {
    pub const UNLIMITED: (f64, f64) = (-limits::COORDINATE, limits::COORDINATE);

    pub const fn new(pattern: &'static str, readers: &'static [Technique], domain: Domain) -> Self {
        let is_light = matches!(domain, Domain::Channels(_) | Domain::Color);
        let limits = if is_light { (0.0, limits::COEFFICIENT) } else { Self::UNLIMITED };
        Self { pattern, readers, domain: domain.checked(), limits, is_advanced: false }
    }

    pub const fn within(self, least: f64, greatest: f64) -> Self {
        Self { limits: (least, greatest), ..self }
    }

    pub const fn rare(self) -> Self {
        Self { is_advanced: true, ..self }
    }

    pub fn is_read_by(&self, techniques: Techniques) -> bool {
        is_read(self.readers, techniques)
    }
}

pub(super) fn is_read(readers: &[Technique], techniques: Techniques) -> bool {
    readers.is_empty() || readers.iter().any(|&reader| techniques.contains(reader))
}
