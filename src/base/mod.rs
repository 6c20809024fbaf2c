//! Small things that everything else stands on.

pub mod code;
pub mod color;
mod conventions;
pub mod domain;
pub mod files;
pub mod grid;
mod language;
pub mod limits;
mod message_id;
pub mod mistake;
pub mod number;
pub mod problem;
pub mod slices;
pub mod spreadsheet;
pub mod text;

pub use color::{Rgb, Srgb8};
pub use conventions::{Centre, Conventions, Handed, Highlights, Mirrors, Overflow, PastDepth, YAxis};
pub use domain::Domain;
pub use grid::{Pixel, Run, Size, Tiled};
pub use language::Language;
pub use message_id::MessageId;
pub(crate) use message_id::id;
pub use mistake::{Mistake, Mistakes};
pub use problem::Problem;
pub(crate) use text::text;
pub use text::{Text, Value};
