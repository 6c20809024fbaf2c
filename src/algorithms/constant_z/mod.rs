//! Drawing along lines of equal depth.
