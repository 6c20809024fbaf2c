//! What differs between the places where the app runs: a desktop window, a browser tab, or no window at all.

#[cfg(any(test, target_arch = "wasm32"))]
pub mod address;
#[cfg(target_arch = "wasm32")]
mod browser_store;
#[cfg(not(target_arch = "wasm32"))]
mod desktop_cpu_window;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop_host;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop_window;
#[cfg(not(target_arch = "wasm32"))]
pub mod folder_store;
#[cfg(not(target_arch = "wasm32"))]
pub mod headless;
#[cfg(not(target_arch = "wasm32"))]
pub mod process;
#[cfg(not(target_arch = "wasm32"))]
pub mod speaker_notes_window;
#[cfg(target_arch = "wasm32")]
pub mod web;
pub mod worker;
