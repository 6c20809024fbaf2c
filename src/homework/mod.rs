//! Checking a student's own renderer against ours.
