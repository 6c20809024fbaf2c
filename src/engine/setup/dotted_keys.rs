//! TOML documents addressed by dotted keys such as `object.0.ks`.

use crate::{
    base::{Problem, files, limits, text, toml_serde},
    exhibit::Edit,
};
use serde::de::DeserializeOwned;
use std::path::Path;
use toml::{
    Spanned, Table, Value,
    de::{DeTable, DeValue},
};

/// What a setup writes before the name of a built-in texture.
pub const BUILTIN: &str = "builtin:";
/// The key under which some changes list the keys that they take out.
pub const UNSET: &str = "unset";

fn line_at(source: &str, offset: usize) -> usize {
    source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// What a Chinese keyboard, a word processor or a web page puts in place of a blank, a quote, a minus or a sign.
fn is_ascii_lookalike(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2000}'..='\u{201f}' | '−' | '\u{3000}'..='\u{3011}' | '\u{ff01}'..='\u{ff5e}')
}

/// The text of a TOML file. Its comments may be in any encoding.
pub fn read(path: &Path) -> Result<String, Problem> {
    let source = files::DecodedText::read(path, limits::SETUP_BYTES)?.to_string_lossy();
    let uncommented = source.lines().filter_map(|line| line.split('#').next());
    files::require_valid_text(uncommented).map_err(|problem| problem.in_file(path))?;
    Ok(source)
}

pub fn parse(source: &str) -> Result<Table, Problem> {
    source.parse().map_err(|error: toml::de::Error| {
        let start = error.span().map_or(0, |span| span.start);
        let line = line_at(source, start);
        let written: String = source.lines().nth(line - 1).unwrap_or_default().trim().chars().take(60).collect();
        let written = written.replace(char::is_control, " ");
        let mut rest = source.get(start..).unwrap_or_default().chars().take_while(|&c| c != '\n' && c != '#');
        let cause = match rest.find(|&c| is_ascii_lookalike(c)) {
            Some(c) => text!("problem-lookalike", character = format!("“{c}” (U+{:04X})", u32::from(c))),
            None => error.message().trim().into(),
        };
        Problem::new(text!("problem-syntax", cause = cause, written = written)).at_line(line)
    })
}

/// Reads a typed value, naming the key of whatever does not fit.
pub fn deserialize<T: DeserializeOwned>(table: Table) -> Result<T, Problem> {
    toml_serde::from_table(table)
}

/// Adds the line of the problem's key, or of its nearest parent, looking under each of `prefixes` in turn.
pub fn locate(problem: Problem, source: &str, prefixes: &[&str]) -> Problem {
    let (Some(key), Ok(root)) = (&problem.key, DeTable::parse(source)) else { return problem };
    let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
    let descend = |prefix: &&str| {
        let parts = prefix.split('.').chain(key.split('.')).filter(|part| !part.is_empty());
        let nodes = parts.scan(&root, |node, part| {
            *node = match node.get_ref() {
                DeValue::Array(items) => items.get(part.parse::<usize>().ok()?)?,
                other => other.get(part)?,
            };
            Some(node.span().start)
        });
        let (depth, offset) = nodes.enumerate().last()?;
        Some((depth as isize - prefix.split_terminator('.').count() as isize, offset))
    };
    match prefixes.iter().rev().filter_map(descend).max_by_key(|&(depth, _)| depth) {
        Some((_, offset)) => problem.at_line(line_at(source, offset)),
        None => problem,
    }
}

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
    fn descend(node: &mut Value, parts: &[&str], value: Option<&Value>) -> Option<()> {
        let Some((&part, rest)) = parts.split_first() else { return value.map(|value| *node = value.clone()) };
        let is_list = rest.first().is_some_and(|next| next.parse::<usize>().is_ok());
        let empty = if is_list { Value::Array(Vec::new()) } else { Value::Table(Table::new()) };
        let removing = rest.is_empty() && value.is_none();
        match node {
            Value::Table(table) if removing => drop(table.remove(part)),
            Value::Table(table) => descend(table.entry(part).or_insert(empty), rest, value)?,
            Value::Array(items) => {
                let index = part.parse().ok().filter(|&index| index <= items.len())?;
                items.resize(items.len().max(index + 1), empty);
                if removing { drop(items.remove(index)) } else { descend(&mut items[index], rest, value)? }
            }
            _ => return None,
        }
        Some(())
    }
    let mut root = Value::Table(std::mem::take(table));
    let parts: Vec<&str> = edit.key.split('.').collect();
    let outcome = (parts.len() <= 16).then(|| descend(&mut root, &parts, edit.value.as_ref())).flatten();
    if let Value::Table(edited) = root {
        *table = edited;
    }
    outcome.ok_or_else(|| Problem::new(text!("problem-no-such-key")).at_key(&edit.key))
}

/// Takes out of `table` the keys that `changes` lists under [`UNSET`], and lays the rest over it.
pub fn merge(table: &mut Table, changes: &Table) -> Result<(), Problem> {
    let mut changes = changes.clone();
    let unset: Vec<String> = match changes.remove(UNSET) {
        Some(keys) => toml_serde::from_value(&keys).map_err(|problem| problem.at_key(UNSET))?,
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

/// Tables merge, and a table with numbers for keys merges into a list's items; anything
/// else replaces. The cursor is replaced whole, since half of one anchor and half of another would name nothing.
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
            _ => drop(table.insert(key.clone(), change.clone())),
        }
    }
}

/// The changes that [`merge`] must lay over `base` to make `table` of it.
pub fn difference(table: &Table, base: &Table) -> Table {
    fn compare(table: &Table, base: &Table, prefix: &str, unset: &mut Vec<String>) -> Table {
        unset.extend(base.keys().filter(|&key| !table.contains_key(key)).map(|key| format!("{prefix}{key}")));
        let differing = table.iter().filter(|&(key, value)| base.get(key) != Some(value));
        let entry = |(key, value): (&String, &Value)| match (value, base.get(key)) {
            (Value::Table(inner), Some(Value::Table(old))) if key != "cursor" => {
                let changes = compare(inner, old, &format!("{prefix}{key}."), unset);
                (!changes.is_empty()).then(|| (key.clone(), changes.into()))
            }
            _ => Some((key.clone(), value.clone())),
        };
        differing.filter_map(entry).collect()
    }
    let mut unset = Vec::new();
    let mut changes = compare(table, base, "", &mut unset);
    changes.extend((!unset.is_empty()).then(|| (UNSET.to_owned(), unset.into())));
    changes
}

/// Calls `visit` with the dotted key of every value that is neither a table nor a list.
pub fn for_each_leaf(table: &Table, visit: &mut dyn FnMut(&str, &Value)) {
    fn walk(key: &str, value: &Value, visit: &mut dyn FnMut(&str, &Value)) {
        match value {
            Value::Table(table) => table.iter().for_each(|(name, inner)| walk(&format!("{key}.{name}"), inner, visit)),
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(i, inner)| walk(&format!("{key}.{i}"), inner, visit))
            }
            leaf => visit(key, leaf),
        }
    }
    table.iter().for_each(|(key, value)| walk(key, value, visit));
}

/// Whether what stands for some GLSL is the path of a file.
pub fn is_glsl_path(written: &str) -> bool {
    !written.contains(['\n', '{']) && files::extension(Path::new(written)) == crate::scene::student_code::GLSL_EXTENSION
}

/// Calls `visit` with every string that names a file.
pub fn for_each_path(table: &mut Table, visit: &mut dyn FnMut(&mut String)) {
    fn walk(name: &str, value: &mut Value, visit: &mut dyn FnMut(&mut String)) {
        match value {
            Value::Table(table) => for_each_path(table, visit),
            Value::Array(items) => items.iter_mut().for_each(|item| walk(name, item, visit)),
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

/// `KEY=VALUE` from the command line. A value that is not TOML is a string.
pub fn parse_edit(assignment: &str) -> Result<Edit, Problem> {
    let (key, value) =
        assignment.split_once('=').ok_or_else(|| Problem::new(text!("problem-assignment")).at_key(assignment))?;
    Ok(Edit::set(key.trim(), value.trim().parse().unwrap_or_else(|_| Value::from(value.trim()))))
}
