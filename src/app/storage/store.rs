//! [`Store`], the place in which a host keeps texts from one run to the next.

use crate::base::Problem;
use std::{fs::File, path::Path};

/// The name of the document that was open last.
pub const LAST: &str = "last";

/// Named texts that outlast the app: files in a folder on the desktop, or the site's storage in a browser.
pub trait Store: Send + Sync {
    fn names(&self) -> Vec<String>;
    fn get(&self, name: &str) -> Option<Result<String, Problem>>;
    fn set(&self, name: &str, text: &str) -> Result<(), Problem>;
    /// Removing a text that does not exist succeeds.
    fn remove(&self, name: &str) -> Result<(), Problem>;

    /// Keeps a copy of a text that cannot be parsed, since the next save will replace it.
    fn back_up_damaged(&self, name: &str) -> Result<(), Problem> {
        let Some(text) = self.get(name).transpose()? else { return Ok(()) };
        self.set(&damaged_copy_name(name, |copy| self.get(copy).is_none_or(|old| old.as_ref() == Ok(&text))), &text)
    }

    /// Keeps other processes from saving until the file that it returns is closed.
    fn lock(&self) -> Option<File> {
        None
    }

    /// The folder that relative paths in the stored setups start from.
    fn folder(&self) -> &Path {
        Path::new("")
    }
}

/// Whether a name is one that [`damaged_copy_name`] gives.
pub fn is_damaged_copy_name(name: &str) -> bool {
    name.split_once('.').is_some_and(|(_, ending)| ending.starts_with("damaged"))
}

/// Returns the first of `NAME.damaged`, `NAME.damaged-2` and so on that `is_free` accepts.
pub fn damaged_copy_name(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let mut copy = format!("{name}.damaged");
    let mut number = 1;
    while !is_free(&copy) {
        number += 1;
        copy = format!("{name}.damaged-{number}");
    }
    copy
}
