//! Panels about textures.
