//! The basic types and utilities that every other module uses: colours, pixels, messages, errors and files.

mod chunked_vec;
pub mod clock;
pub mod color;
pub mod control_domain;
mod conventions;
pub mod csv_export;
pub mod files;
mod language;
pub mod limits;
pub mod merge;
mod message_id;
pub mod mistake;
pub mod number;
pub mod pixel_grid;
pub mod problem;
mod reader;
pub mod share_string;
pub mod sliced_task;
mod task_cache;
pub mod text;
pub mod toml_file;
#[cfg(not(target_arch = "wasm32"))]
pub mod workbook;

pub use chunked_vec::ChunkedVec;
pub use color::{Rgb, Srgb8};
pub use control_domain::Domain;
pub use conventions::{Centre, Conventions, Handed, Highlights, Mirrors, Overflow, PastDepth, YAxis};
pub use language::Language;
pub use message_id::MessageId;
pub(crate) use message_id::id;
pub use mistake::{Mistake, Mistakes};
pub use pixel_grid::{Pixel, PixelRun, Size, TiledGrid};
pub use problem::Problem;
pub use reader::{InputDevice, Reader};
pub use task_cache::TaskCache;
pub(crate) use text::text;
pub use text::{Text, Value, join_sentences};
