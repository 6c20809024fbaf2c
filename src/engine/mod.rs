//! What runs an algorithm for the user: the timeline, the catalog of algorithms, the setup and the session.

pub mod buffer_file;
pub mod catalog;
pub mod session;
pub mod setup;
pub mod timeline;
