//! Radiosity.
