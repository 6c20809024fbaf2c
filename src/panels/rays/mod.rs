//! Panels about rays that need the tuned tracer, or no scene at all.
