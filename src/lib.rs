#![allow(dead_code, unused_imports)]
mod algorithms;
mod app;
mod base;
mod buffer;
mod cast;
mod catalog;
mod cli;
mod debugger;
mod exhibit;
mod fast;
mod homework;
mod input;
mod lesson;
mod panels;
mod raster;
mod scene;
mod session;
mod setup;
mod shade;
mod step;
#[cfg(test)]
mod testing;
pub use cli::run;
