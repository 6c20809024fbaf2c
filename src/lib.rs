//! A debugger for the classic rendering algorithms, made for teaching.
//!
//! The product is the `pixelstep` program; `docs/architecture.md` is the map of its source. As a library it offers one
//! thing, a [`Job`]: load a setup, render it, and step through it.
//!
//! ```
//! let job = pixelstep::Job::open("scanline:1", &["object.0.ks=0.5"])?;
//! assert_eq!(job.render()?.size, [12, 9]);
//! let first = job.steps()?.next().expect("every algorithm has a first step");
//! assert_eq!(first.line, "buckets");
//! # Ok::<(), pixelstep::Problem>(())
//! ```

// A browser has no command line, which is the only user of some of the engine.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

mod algorithms;
mod app;
mod base;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod engine;
mod exhibit;
mod fast;
mod glsl;
#[cfg(test)]
mod import_rule_tests;
mod job;
mod open_by_name;
mod panels;
mod pipeline;
mod scene;
mod step;
mod teaching;
#[cfg(test)]
mod testing;

#[cfg(target_arch = "wasm32")]
pub use app::platform::web::run;
pub use base::Problem;
#[cfg(not(target_arch = "wasm32"))]
pub use cli::run;
pub use job::{Frame, Job, Step};
