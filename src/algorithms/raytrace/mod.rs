//! Whitted ray tracing.
