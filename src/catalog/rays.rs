//! Chapter 3: ray tracing.

use super::Chapter;

pub(super) const CHAPTER: Chapter = Chapter { entries: &[], panels: &[] };
