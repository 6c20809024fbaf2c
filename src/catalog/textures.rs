//! Chapter 5: textures.

use super::Chapter;

pub(super) const CHAPTER: Chapter = Chapter { entries: &[], panels: &[] };
