//! Looking up, editing, merging and comparing TOML tables through dotted keys such as `object.0.ks`.

use crate::{
    base::{Problem, files, text, toml_file},
    exhibit::Edit,
};
use std::path::Path;
use toml::{Table, Value};

/// The prefix that marks an image's path as the name of a built-in texture.
pub const BUILTIN: &str = "builtin:";
/// The key under which a table of changes lists the keys that it removes.
pub const UNSET: &str = "unset";
/// The most parts that an edited key may have.
const MAX_KEY_DEPTH: usize = 16;

/// Looks up a dotted key. A part that is a number indexes an array.
pub fn get<'a>(table: &'a Table, key: &str) -> Option<&'a Value> {
    let mut parts = key.split('.');
    let first = table.get(parts.next()?)?;
    parts.try_fold(first, |value, part| match value {
        Value::Array(items) => items.get(part.parse::<usize>().ok()?),
        other => other.get(part),
    })
}

/// Sets or removes one key. The index just past the end of a list appends to it.
pub fn apply(table: &mut Table, edit: &Edit) -> Result<(), Problem> {
    let parts: Vec<&str> = edit.key.split('.').collect();
    let mut root = Value::Table(std::mem::take(table));
    let is_applied = parts.len() <= MAX_KEY_DEPTH && set_or_remove(&mut root, &parts, edit.value.as_ref());
    if let Value::Table(edited) = root {
        *table = edited;
    }
    if is_applied { Ok(()) } else { Err(Problem::new(text!("problem-no-such-key")).at_key(&edit.key)) }
}

/// Follows `parts` down from `node`, creating tables and arrays as needed. Returns `false` if the key cannot exist.
fn set_or_remove(node: &mut Value, parts: &[&str], value: Option<&Value>) -> bool {
    let Some((&part, rest)) = parts.split_first() else {
        let Some(value) = value else { return false };
        *node = value.clone();
        return true;
    };
    let is_list = rest.first().is_some_and(|next| next.parse::<usize>().is_ok());
    let empty = if is_list { Value::Array(Vec::new()) } else { Value::Table(Table::new()) };
    let is_removal = rest.is_empty() && value.is_none();
    match node {
        Value::Table(table) if is_removal => {
            table.remove(part);
            true
        }
        Value::Table(table) => set_or_remove(table.entry(part).or_insert(empty), rest, value),
        Value::Array(items) => {
            let Some(index) = part.parse().ok().filter(|&index| index <= items.len()) else { return false };
            if index == items.len() {
                items.push(empty);
            }
            if is_removal {
                items.remove(index);
                return true;
            }
            set_or_remove(&mut items[index], rest, value)
        }
        _ => false,
    }
}

/// Removes from `table` the keys that `changes` lists under [`UNSET`], and then merges the rest of `changes` into it.
pub fn merge(table: &mut Table, changes: &Table) -> Result<(), Problem> {
    let mut changes = changes.clone();
    let unset: Vec<String> = match changes.remove(UNSET) {
        Some(keys) => toml_file::from_value(&keys).map_err(|problem| problem.at_key(UNSET))?,
        None => Vec::new(),
    };
    for key in unset {
        if get(table, &key).is_some() {
            apply(table, &Edit::remove(key))?;
        }
    }
    overlay(table, &changes);
    Ok(())
}

/// Merges tables key by key, and merges a table whose keys are numbers into the items of an array. Any other value
/// replaces the old one. So does the cursor, because half of one anchor and half of another would name no step.
fn overlay(table: &mut Table, changes: &Table) {
    fn merge_value(old: &mut Value, new: &Value) {
        match (old, new) {
            (Value::Table(old), Value::Table(new)) => overlay(old, new),
            (Value::Array(items), Value::Table(new))
                if new.keys().all(|k| k.parse().is_ok_and(|i: usize| i <= items.len())) =>
            {
                for (index, change) in new.iter().filter_map(|(key, change)| Some((key.parse::<usize>().ok()?, change)))
                {
                    match items.get_mut(index) {
                        Some(item) => merge_value(item, change),
                        None => items.push(change.clone()),
                    }
                }
            }
            (old, new) => *old = new.clone(),
        }
    }
    for (key, change) in changes {
        match table.get_mut(key) {
            Some(old) if key != "cursor" => merge_value(old, change),
            _ => {
                table.insert(key.clone(), change.clone());
            }
        }
    }
}

/// Returns the changes with which [`merge`] turns `base` into `table`.
pub fn difference(table: &Table, base: &Table) -> Table {
    fn compare(table: &Table, base: &Table, prefix: &str, unset: &mut Vec<String>) -> Table {
        unset.extend(base.keys().filter(|&key| !table.contains_key(key)).map(|key| format!("{prefix}{key}")));
        let mut changes = Table::new();
        for (key, value) in table {
            match (value, base.get(key)) {
                (_, Some(old)) if old == value => {}
                (Value::Table(inner), Some(Value::Table(old))) if key != "cursor" => {
                    let inner_changes = compare(inner, old, &format!("{prefix}{key}."), unset);
                    if !inner_changes.is_empty() {
                        changes.insert(key.clone(), inner_changes.into());
                    }
                }
                _ => {
                    changes.insert(key.clone(), value.clone());
                }
            }
        }
        changes
    }
    let mut unset = Vec::new();
    let mut changes = compare(table, base, "", &mut unset);
    if !unset.is_empty() {
        changes.insert(UNSET.to_owned(), unset.into());
    }
    changes
}

/// Calls `visit` with the dotted key of every value that is neither a table nor a list.
pub fn for_each_leaf(table: &Table, visit: &mut dyn FnMut(&str, &Value)) {
    fn walk(key: &str, value: &Value, visit: &mut dyn FnMut(&str, &Value)) {
        match value {
            Value::Table(table) => {
                for (name, inner) in table {
                    walk(&format!("{key}.{name}"), inner, visit);
                }
            }
            Value::Array(items) => {
                for (i, inner) in items.iter().enumerate() {
                    walk(&format!("{key}.{i}"), inner, visit);
                }
            }
            leaf => visit(key, leaf),
        }
    }
    for (key, value) in table {
        walk(key, value, visit);
    }
}

/// Whether a value of `[code]` is the path of a GLSL file, rather than GLSL itself.
pub fn is_glsl_path(written: &str) -> bool {
    !written.contains(['\n', '{']) && files::extension(Path::new(written)) == crate::scene::student_code::GLSL_EXTENSION
}

/// Calls `visit` with every string that names a file.
pub fn for_each_path(table: &mut Table, visit: &mut dyn FnMut(&mut String)) {
    fn walk(name: &str, value: &mut Value, visit: &mut dyn FnMut(&mut String)) {
        match value {
            Value::Table(table) => for_each_path(table, visit),
            Value::Array(items) => {
                for item in items {
                    walk(name, item, visit);
                }
            }
            Value::String(path) if ["model", "image", "faces", "log"].contains(&name) && !path.starts_with(BUILTIN) => {
                visit(path)
            }
            Value::String(code) if ["light", "right", "draw"].contains(&name) && is_glsl_path(code) => visit(code),
            _ => {}
        }
    }
    for (name, value) in table.iter_mut().filter(|(name, _)| !["view", "uniforms"].contains(&name.as_str())) {
        // An item of `faces`, written as `faces.2 = …`, is a path too.
        walk(if name.parse::<usize>().is_ok() { "faces" } else { name }, value, visit);
    }
}

/// Parses `KEY=VALUE` from the command line. A value that is not valid TOML is taken as a string.
pub fn parse_edit(assignment: &str) -> Result<Edit, Problem> {
    let (key, value) =
        assignment.split_once('=').ok_or_else(|| Problem::new(text!("problem-assignment")).at_key(assignment))?;
    Ok(Edit::set(key.trim(), value.trim().parse().unwrap_or_else(|_| Value::from(value.trim()))))
}
