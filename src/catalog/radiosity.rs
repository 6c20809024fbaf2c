//! Chapter 4: radiosity.

use super::Chapter;

pub(super) const CHAPTER: Chapter = Chapter { entries: &[], panels: &[] };
