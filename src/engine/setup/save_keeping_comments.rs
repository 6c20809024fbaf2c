//! Saving a setup over a hand-written file, keeping its comments, order and formatting.

use super::{Setup, dotted_keys};
use crate::base::toml_file;

use std::path::Path;
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

impl Setup {
    /// Returns the new text for a file in `folder` whose present text is `old`. Only the keys that differ are changed.
    pub fn to_text_over(&self, folder: &Path, old: &str) -> String {
        let plain = self.to_text(folder);
        let rewritten = || {
            let was = Self::parse(old).ok()?;
            let wanted = Self::parse(&plain).ok()?;
            let mut written = old.parse::<DocumentMut>().ok()?;
            let fresh = plain.parse::<DocumentMut>().ok()?;
            rewrite(written.as_table_mut(), &was.to_table(), &wanted.to_table(), Some(fresh.as_table()));
            let new = written.to_string();
            (Self::parse(&new) == Ok(wanted)).then_some(new)
        };
        let new = rewritten().unwrap_or(plain);
        if toml_file::parse(old).is_err() {
            return new;
        }
        // The comments of keys that were removed move to the end.
        let comments = old.lines().filter_map(|line| Some(&line[line.find('#')?..]));
        let orphans = comments.filter(|&comment| !new.contains(comment));
        orphans.fold(new.clone(), |text, comment| format!("{}\n{comment}\n", text.trim_end_matches('\n')))
    }
}

/// Edits `written`, whose values are `was`, so that its values are `now`. `fresh` is the same table as a new file would
/// write it.
fn rewrite(written: &mut dyn TableLike, was: &Table, now: &Table, fresh: Option<&dyn TableLike>) {
    for key in was.keys().filter(|&key| !now.contains_key(key)) {
        written.remove(key);
    }
    for (key, value) in now.iter().filter(|&(key, value)| was.get(key) != Some(value)) {
        let fresh = fresh.and_then(|fresh| fresh.get(key));
        match (written.get_mut(key), was.get(key), value) {
            (Some(item), Some(Value::Table(was)), Value::Table(now)) if item.is_table_like() => {
                let fresh = fresh.and_then(Item::as_table_like);
                if let Some(inner) = item.as_table_like_mut() {
                    rewrite(inner, was, now, fresh);
                }
            }
            (Some(Item::ArrayOfTables(tables)), Some(Value::Array(was)), Value::Array(now)) if !now.is_empty() => {
                *tables = rewritten_list(tables, was, now);
            }
            (Some(Item::Value(old)), ..) => {
                let decor = old.decor().clone();
                *old = inline(value);
                *old.decor_mut() = decor;
            }
            _ => {
                written.insert(key, section(fresh).unwrap_or_else(|| inline(value).into()));
            }
        }
    }
}

/// Rewrites an array of tables. Each new item takes its comments and formatting from the most similar old one.
fn rewritten_list(tables: &toml_edit::ArrayOfTables, was: &[Value], now: &[Value]) -> toml_edit::ArrayOfTables {
    let mut unused: Vec<_> = tables.iter().zip(was.iter().filter_map(Value::as_table)).collect();
    let mut positions = tables.iter().map(toml_edit::Table::position);
    let mut position = None;
    let item = |now: &Table| {
        let differences = |was: &Table| dotted_keys::difference(now, was).len();
        let exact = unused.iter().position(|(_, was)| *was == now);
        let nearest = exact.or_else(|| (0..unused.len()).min_by_key(|&i| differences(unused[i].1)));
        let (mut table, was) =
            nearest.map(|i| unused.remove(i)).map(|(table, was)| (table.clone(), was.clone())).unwrap_or_default();
        rewrite(&mut table, &was, now, None);
        position = positions.next().unwrap_or(position);
        move_to(&mut table, position);
        table
    };
    now.iter().filter_map(Value::as_table).map(item).collect()
}

/// Moves a table and its subtables to a position in the file. With `None` it follows whatever is written before it.
fn move_to(table: &mut toml_edit::Table, position: Option<isize>) {
    table.set_position(position);
    for inner in table.iter_mut().filter_map(|(_, item)| item.as_table_mut()) {
        move_to(inner, position);
    }
}

/// Copies a `[table]` or `[[table]]` so that it goes at the end of the file. Returns `None` for any other item.
fn section(fresh: Option<&Item>) -> Option<Item> {
    let mut item = fresh.filter(|item| !item.is_value())?.clone();
    match &mut item {
        Item::Table(table) => move_to(table, Some(isize::MAX)),
        Item::ArrayOfTables(tables) => {
            for table in tables.iter_mut() {
                move_to(table, Some(isize::MAX));
            }
        }
        _ => {}
    }
    Some(item)
}

fn inline(value: &Value) -> toml_edit::Value {
    value.to_string().parse().expect("a TOML value prints as valid TOML")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exhibit::Edit;

    const WRITTEN: &str = "# Week 1\nrender.algorithm = 'zbuffer' # as in the book\n\n# The ball\n[[object]]\nshape = 'sphere'\n\
        ks = 0.5 # try 1\n\n# The box\n[[object]]\nshape = 'cube'\nposition = [2, 0, 0]\n\n[image]\nsize = [64, 48]\n";

    fn saved(edits: &[Edit]) -> String {
        let setup = Setup::parse(WRITTEN).unwrap().edited(edits).unwrap();
        let text = setup.to_text_over(Path::new("."), WRITTEN);
        assert_eq!(Setup::parse(&text), Ok(setup));
        text
    }

    #[test]
    fn only_what_changed_is_rewritten() {
        assert_eq!(saved(&[]), WRITTEN);
        assert_eq!(saved(&[Edit::set("object.0.ks", 0.25)]), WRITTEN.replace("0.5", "0.25"));
        let grown =
            saved(&[Edit::set("object.2.shape", "torus"), Edit::set("camera.fov", 30), Edit::set("cursor.row", 3)]);
        assert!(grown.starts_with(WRITTEN.split_once("\n[image]").unwrap().0), "{grown}");
        let shrunk = saved(&[Edit::remove("object.0")]);
        assert!(shrunk.contains("# The box\n[[object]]\nshape = 'cube'") && shrunk.contains("# try 1"), "{shrunk}");
    }
}
