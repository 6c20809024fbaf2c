//! Small things that everything else stands on.

pub mod color;
pub mod files;
pub mod grid;
pub mod limits;
pub mod mistake;
pub mod number;
pub mod problem;
pub mod slices;
pub mod text;

pub use color::{Rgb, Srgb8};
pub use grid::{Pixel, Run, Size, Tiled};
pub use mistake::{Mistake, Mistakes};
pub use problem::Problem;
pub(crate) use text::text;
pub use text::{Language, Text};
