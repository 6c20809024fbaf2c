//! Tells one problem from another by its numbers and its blanks, whatever the language, the wording and the platform.
//!
//! Hand-ins store these checksums, so the description of a problem must never change.

use super::{ExerciseSheet, blank::Blank};
use crate::teaching::working::Precision;
use serde_json::Value;
use std::path::Path;

/// Writes out the leaves of a value, with its numbers in hundredths.
fn leaves(value: &Value) -> String {
    match value {
        // Rounding at an odd place keeps a round number, such as 0.125, from going either way with its last bit.
        Value::Number(number) => format!("{} ", (number.as_f64().unwrap_or_default() * 100.0 + 0.37).floor() as i64),
        Value::String(text) => format!("{text} "),
        Value::Array(items) => items.iter().map(leaves).collect(),
        Value::Object(fields) => {
            let mut fields = Vec::from_iter(fields);
            fields.sort_by_key(|(name, _)| *name);
            fields.into_iter().map(|(_, field)| leaves(field)).collect()
        }
        Value::Null | Value::Bool(_) => format!("{value} "),
    }
}

impl ExerciseSheet {
    /// An estimated key is left out, since a platform's last bits can move it by far more than a last bit. The scene
    /// that it follows from is included.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(self.describe(|blank| !matches!(blank.precision(), Precision::Estimated(_))).as_bytes())
    }

    /// Writes out the numbers of the scene, the id of each blank, and the keys of the blanks that `has_key` picks. A
    /// solution in code is left out, since it is only one of many.
    pub(super) fn describe(&self, has_key: impl Fn(&Blank) -> bool) -> String {
        let setup: toml::Table = self.setup.to_text(Path::new("")).parse().unwrap_or_default();
        let scene = ["camera", "drawing", "light", "object"].map(|key| setup.get(key));
        let scene = leaves(&serde_json::to_value(scene).unwrap_or_default());
        let mut description: String =
            scene.split_inclusive(' ').filter(|leaf| leaf.trim().parse::<i64>().is_ok()).collect();
        for blank in &self.blanks {
            description += &format!("{} ", blank.id());
            if self.code_judge().is_none() && has_key(blank) {
                description += &leaves(&blank.key.to_json());
            }
        }
        description
    }
}
