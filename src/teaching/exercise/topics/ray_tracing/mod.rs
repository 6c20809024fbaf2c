//! Ray-tracing exercises: reflection and refraction at successive hits, and a whole ray tree.

mod ray_tree;
mod refraction;

pub use ray_tree::{ray_tree, ray_tree_setup};
pub use refraction::{refraction, refraction_setup};

#[cfg(test)]
mod tests {
    use crate::teaching::exercise::tests::working::check_working;

    #[test]
    fn the_working_agrees_with_the_engine_and_a_pencil() {
        for id in ["refraction", "ray-tree"] {
            check_working(id, 0..8);
        }
    }
}
