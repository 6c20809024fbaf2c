//! Explore, the mode whose side panel has a control for every parameter of the setup.

pub mod action;
mod breakpoints_section;
pub mod handler;
pub mod mistakes_section;
pub mod side_panel;
pub mod state;
