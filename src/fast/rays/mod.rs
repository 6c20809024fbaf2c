//! The tuned ray tracer.
