//! Imports run one way: down the table in `docs/architecture.md`, and never in a circle among the files of `app/`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};
use syn::{Attribute, ItemMod, ItemUse, UseTree, visit::Visit};

/// A module, by the names on the way to it from the crate's root.
type Module = Vec<String>;

/// The paths that one file names outside its tests.
#[derive(Default)]
struct Paths(Vec<Module>);

fn is_test(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| it.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "test"))
}

impl Paths {
    fn add(&mut self, mut path: Module, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.add(path, &step.tree);
            }
            UseTree::Group(group) => group.items.iter().for_each(|item| self.add(path.clone(), item)),
            UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.0.push([path, vec![ident.to_string()]].concat());
            }
            UseTree::Glob(_) => self.0.push(path),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        if !is_test(&item.attrs) {
            self.add(Vec::new(), &item.tree);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if !is_test(&item.attrs) {
            syn::visit::visit_item_mod(self, item);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }
}

/// Adds each file at or under `path` that is not a test's, with the paths that it names.
fn read(path: &Path, module: &[String], files: &mut BTreeMap<Module, Paths>) {
    let name = path.file_stem().unwrap().to_string_lossy().into_owned();
    if name.ends_with("tests") || ["testing", "lib", "main"].contains(&name.as_str()) {
        return;
    }
    let module = if name == "mod" || name == "src" { module.to_vec() } else { [module, &[name]].concat() };
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| read(&entry.unwrap().path(), &module, files));
    }
    files.entry(module).or_default().visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
}

fn files() -> BTreeMap<Module, Paths> {
    let mut files = BTreeMap::new();
    read(Path::new("src"), &[], &mut files);
    assert!(files.len() > 200);
    files
}

/// Each file, with the others that it imports.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let files = files();
    let file_of = |from: &Module, path: &Module| {
        let whole = match path[0].as_str() {
            "crate" => path[1..].to_vec(),
            "super" => {
                let up = path.iter().take_while(|name| *name == "super").count();
                [&from[..from.len() - up], &path[up..]].concat()
            }
            _ => [&from[..], path].concat(),
        };
        (1..=whole.len()).rev().map(|length| whole[..length].to_vec()).find(|module| files.contains_key(module))
    };
    let others =
        |from, paths: &Paths| paths.0.iter().filter_map(|path| file_of(from, path)).filter(|to| to != from).collect();
    files.iter().map(|(from, paths)| (from.clone(), others(from, paths))).collect()
}

#[test]
fn each_part_imports_only_those_above_it_in_the_map() {
    let manual = fs::read_to_string("docs/architecture.md").unwrap();
    let table =
        manual.lines().skip_while(|line| !line.starts_with("| `base/`")).take_while(|line| line.starts_with('|'));
    let names = table.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
    let order: Vec<&str> = names.map(|name| name.split(['/', '.']).next().unwrap()).collect();
    let rank = |module: &Module| order.iter().position(|&name| name == module[0]).expect(&module[0]);
    let mut wrong = Vec::new();
    for (from, all) in imports() {
        for to in all {
            let are_algorithms = [&from, &to].iter().all(|module| module[0] == "algorithms" && module.len() > 1);
            if rank(&to) > rank(&from)
                || are_algorithms && to[1] != from[1] && !["scan", "figure"].contains(&to[1].as_str())
            {
                wrong.push(format!("{} imports {}", from.join("/"), to.join("/")));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_files_of_the_app_import_each_other_in_no_circle() {
    let mut left = imports();
    left.retain(|file, _| file[0] == "app");
    // Taking away the files that import none of the rest, and those that none of the rest import, leaves the circles.
    while let Some(file) = left
        .iter()
        .find(|&(file, all)| all.iter().all(|to| !left.contains_key(to)) || left.values().all(|it| !it.contains(file)))
        .map(|(file, _)| file.clone())
    {
        left.remove(&file);
    }
    assert!(left.is_empty(), "{:#?}", left.keys().map(|file| file.join("/")).collect::<Vec<_>>());
}

#[test]
fn only_the_catalog_tells_algorithms_apart() {
    for (file, Paths(paths)) in files().into_iter().filter(|(file, _)| file[0] != "catalog") {
        let is_variant = |name: &String| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        let named = paths.iter().find(|path| path.windows(2).any(|pair| pair[0] == "Method" && is_variant(&pair[1])));
        assert_eq!(named, None, "{file:?}");
    }
}
