//! Chapter 1: light and shading.

use super::Chapter;

pub(super) const CHAPTER: Chapter = Chapter { entries: &[], panels: &[] };
