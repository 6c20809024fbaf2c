//! Ray-tracing exercises: reflection and refraction at successive hits, and a whole ray tree.

mod ray_tree;
mod refraction;

pub use ray_tree::{ray_tree, ray_tree_setup};
pub use refraction::{refraction, refraction_setup};
