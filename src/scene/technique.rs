//! The techniques that algorithms use, and the controls that depend on them. An option or a panel asks for a technique,
//! never for an algorithm by name.

use crate::base::{Domain, limits};
use enumset::{EnumSet, EnumSetType};

/// Something that an algorithm does. The algorithm's entry in the catalog lists its techniques.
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
    /// It resolves visibility for a whole interval of a row at once.
    Intervals,
    /// It takes each polygon through the whole pipeline before the next, in any order.
    Pipeline,
    /// It takes several samples in a pixel.
    Supersampling,
    /// It follows a tree of rays from each pixel.
    RayTrees,
    /// It solves for the radiosity of patches, independently of the camera.
    Patches,
    /// It tests each sample for being inside a polygon.
    Coverage,
    /// It follows random paths of light.
    Paths,
    /// It steps through a bounding volume hierarchy.
    Bvh,
    /// It works on the setup's 2D drawing, and not on the scene. The next four techniques say what it does with it.
    Drawing,
    Lines,
    Clipping,
    Transforms,
    Curves,
}

pub type Techniques = EnumSet<Technique>;

/// Describes a key of a setup: which algorithms read it, what its control offers, and which values a file may give it.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    /// The key, with `*` for each index.
    pub pattern: &'static str,
    /// An algorithm reads the key if it uses any of these techniques. If the list is empty, every algorithm does.
    pub readers: &'static [Technique],
    pub domain: Domain,
    /// The least and greatest number that a file may give.
    pub limits: (f64, f64),
    /// Whether Explore hides it until the user asks for more controls.
    pub is_advanced: bool,
}

impl Control {
    pub const UNLIMITED: (f64, f64) = (-limits::COORDINATE, limits::COORDINATE);

    pub const fn new(pattern: &'static str, readers: &'static [Technique], domain: Domain) -> Self {
        let is_color = matches!(domain, Domain::Channels(_) | Domain::Color);
        let limits = if is_color { (0.0, limits::COEFFICIENT) } else { Self::UNLIMITED };
        Self { pattern, readers, domain: domain.checked(), limits, is_advanced: false }
    }

    pub const fn within(self, least: f64, greatest: f64) -> Self {
        Self { limits: (least, greatest), ..self }
    }

    pub const fn advanced(self) -> Self {
        Self { is_advanced: true, ..self }
    }

    pub fn is_read_by(&self, techniques: Techniques) -> bool {
        is_read(self.readers, techniques)
    }
}

pub(super) fn is_read(readers: &[Technique], techniques: Techniques) -> bool {
    readers.is_empty() || readers.iter().any(|&reader| techniques.contains(reader))
}
