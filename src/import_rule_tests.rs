//! Checks that imports run one way: up the table in `docs/architecture.md`, and never in a circle within `app/`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};
use syn::{Attribute, Item, ItemImpl, ItemMod, ItemUse, Type, UseTree, visit::Visit};

/// A path such as `crate::app::state::State`, split into its segments.
type ItemPath = Vec<String>;

/// The source files, each under the path of its module from the crate's root.
type SourceTree = BTreeMap<ItemPath, SourceFile>;

/// What one file contains, leaving out its tests.
#[derive(Default)]
struct SourceFile {
    /// Every path that it imports or writes out in full.
    paths: Vec<ItemPath>,
    defined_types: BTreeSet<String>,
    /// The types that it has an inherent `impl` block for.
    implemented_types: BTreeSet<String>,
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "test"))
}

impl SourceFile {
    fn parse(source: &str) -> Self {
        let mut file = Self::default();
        file.visit_file(&syn::parse_file(source).unwrap());
        file
    }

    fn add_use_tree(&mut self, mut prefix: ItemPath, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                self.add_use_tree(prefix, &path.tree);
            }
            UseTree::Group(group) => {
                for item in &group.items {
                    self.add_use_tree(prefix.clone(), item);
                }
            }
            UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
                prefix.push(ident.to_string());
                self.paths.push(prefix);
            }
            UseTree::Glob(_) => self.paths.push(prefix),
        }
    }
}

impl Visit<'_> for SourceFile {
    fn visit_item(&mut self, item: &Item) {
        if let Item::Struct(syn::ItemStruct { ident, .. }) | Item::Enum(syn::ItemEnum { ident, .. }) = item {
            self.defined_types.insert(ident.to_string());
        }
        syn::visit::visit_item(self, item);
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        if !is_for_tests(&item.attrs) {
            self.add_use_tree(Vec::new(), &item.tree);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if !is_for_tests(&item.attrs) {
            syn::visit::visit_item_mod(self, item);
        }
    }

    fn visit_item_impl(&mut self, item: &ItemImpl) {
        if item.trait_.is_none()
            && let Type::Path(self_type) = &*item.self_ty
        {
            self.implemented_types.extend(self_type.path.segments.last().map(|segment| segment.ident.to_string()));
        }
        syn::visit::visit_item_impl(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }
}

/// Adds every file at or under `path` to `tree`, except those of tests.
fn read_sources(path: &Path, parent_module: &[String], tree: &mut SourceTree) {
    let name = path.file_stem().unwrap().to_string_lossy().into_owned();
    if name.ends_with("tests") || ["testing", "lib", "main"].contains(&name.as_str()) {
        return;
    }
    let mut module = parent_module.to_vec();
    if name != "mod" && name != "src" {
        module.push(name);
    }
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            read_sources(&entry.unwrap().path(), &module, tree);
        }
    } else {
        tree.insert(module, SourceFile::parse(&fs::read_to_string(path).unwrap()));
    }
}

fn real_tree() -> SourceTree {
    let mut tree = SourceTree::new();
    read_sources(Path::new("src"), &[], &mut tree);
    assert!(tree.len() > 200);
    tree
}

/// Makes a small tree from pairs of a path, such as `app/window`, and the source of that file.
fn example_tree(files: &[(&str, &str)]) -> SourceTree {
    files.iter().map(|(path, source)| (split(path), SourceFile::parse(source))).collect()
}

fn split(path: &str) -> ItemPath {
    path.split('/').map(str::to_owned).collect()
}

/// The file that `path` leads into, when it is written in the file `from`.
fn resolve(tree: &SourceTree, from: &[String], path: &[String]) -> Option<ItemPath> {
    let absolute = if path[0] == "crate" {
        path[1..].to_vec()
    } else {
        let levels_up = path.iter().take_while(|segment| *segment == "super").count();
        [&from[..from.len() - levels_up], &path[levels_up..]].concat()
    };
    (1..=absolute.len()).rev().map(|length| absolute[..length].to_vec()).find(|module| tree.contains_key(module))
}

/// Each file, with the other files that it imports.
fn imports(tree: &SourceTree) -> BTreeMap<ItemPath, BTreeSet<ItemPath>> {
    let mut imports = BTreeMap::new();
    for (from, file) in tree {
        let imported = file.paths.iter().filter_map(|path| resolve(tree, from, path)).filter(|to| to != from);
        imports.insert(from.clone(), imported.collect());
    }
    imports
}

/// The folders and files in the first column of the table in `docs/architecture.md`, in order.
fn documented_layers() -> Vec<ItemPath> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| `base/`")).take_while(|line| line.starts_with('|'));
    let names = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
    names.map(|name| split(name.trim_end_matches("NAME/").trim_end_matches('/').trim_end_matches(".rs"))).collect()
}

/// The imports that reach a later layer, that lead from one algorithm to another, or that tell the timeline about an
/// algorithm.
fn forbidden_imports(tree: &SourceTree, layers: &[ItemPath]) -> Vec<String> {
    // The `mod.rs` of a folder that only groups several layers counts as the first of them.
    let rank = |module: &ItemPath| {
        let layer = layers.iter().position(|layer| module.starts_with(layer) || layer.starts_with(module));
        layer.unwrap_or_else(|| panic!("{} is not in the table", module.join("/")))
    };
    let mut forbidden = Vec::new();
    for (from, imported) in imports(tree) {
        for to in imported {
            let are_algorithms = [&from, &to].iter().all(|module| module[0] == "algorithms" && module.len() > 1);
            let is_another_algorithm = are_algorithms && to[1] != from[1] && !to[1].ends_with("_common");
            let is_algorithm_in_timeline = from.starts_with(&split("engine/timeline"))
                && ["algorithms", "fast", "panels"].contains(&to[0].as_str());
            if rank(&to) > rank(&from) || is_another_algorithm || is_algorithm_in_timeline {
                forbidden.push(format!("{} imports {}", from.join("/"), to.join("/")));
            }
        }
    }
    forbidden
}

/// The files of `app/` that lie on a circle of dependencies, or between two circles.
///
/// Calling a method needs no import of the file that holds it. So if a file has an inherent `impl` of a type that is
/// defined in another file, each of the two counts as depending on the other.
fn files_in_circles(tree: &SourceTree) -> Vec<String> {
    let mut dependencies = imports(tree);
    for (module, file) in tree {
        for name in file.implemented_types.difference(&file.defined_types) {
            for (owner, _) in tree.iter().filter(|(_, other)| other.defined_types.contains(name)) {
                dependencies.get_mut(module).unwrap().insert(owner.clone());
                dependencies.get_mut(owner).unwrap().insert(module.clone());
            }
        }
    }
    dependencies.retain(|module, _| module[0] == "app");

    // A file that depends on none of the others, or that none of them depends on, is on no circle.
    loop {
        let is_off_circle = |module: &&ItemPath| {
            dependencies[*module].iter().all(|other| !dependencies.contains_key(other))
                || dependencies.values().all(|others| !others.contains(*module))
        };
        let Some(module) = dependencies.keys().find(is_off_circle).cloned() else { break };
        dependencies.remove(&module);
    }
    dependencies.keys().map(|module| module.join("/")).collect()
}

#[test]
fn each_part_imports_only_those_above_it_in_the_map() {
    assert_eq!(forbidden_imports(&real_tree(), &documented_layers()), Vec::<String>::new());
}

#[test]
fn imports_against_the_map_are_found() {
    let tree = example_tree(&[
        ("algorithms/raster_common", ""),
        ("algorithms/scanline", "use super::{raster_common::Edges, zbuffer::ZBuffer};"),
        ("algorithms/zbuffer", ""),
        ("engine/session", "use crate::engine::setup::Setup;"),
        ("engine/setup", "fn f() { crate::engine::session::pump(); }"),
        ("engine/timeline", "use crate::algorithms::zbuffer::ZBuffer;"),
    ]);
    let expected = [
        "algorithms/scanline imports algorithms/zbuffer",
        "engine/setup imports engine/session",
        "engine/timeline imports algorithms/zbuffer",
    ];
    assert_eq!(forbidden_imports(&tree, &documented_layers()), expected);
}

#[test]
fn the_files_of_the_app_depend_on_each_other_in_no_circle() {
    assert_eq!(files_in_circles(&real_tree()), Vec::<String>::new());
}

#[test]
fn a_circle_of_imports_is_found() {
    let tree = example_tree(&[
        ("app/a", "use super::b::B;"),
        ("app/b", "use super::{c::C, leaf::Leaf};"),
        ("app/c", "fn f() { crate::app::a::g(); }"),
        ("app/leaf", ""),
        ("app/root", "use super::a::A;"),
    ]);
    assert_eq!(files_in_circles(&tree), ["app/a", "app/b", "app/c"]);
}

#[test]
fn a_circle_through_the_methods_of_one_type_is_found() {
    let window = ("app/window", "pub struct App; impl App { pub fn frame(&self) { self.act() } }");
    let methods = ("app/actions", "use super::window::App; impl App { pub fn act(&self) { self.frame() } }");
    assert_eq!(files_in_circles(&example_tree(&[window, methods])), ["app/actions", "app/window"]);

    let function = ("app/actions", "use super::window::App; pub fn act(app: &App) { app.frame() }");
    assert!(files_in_circles(&example_tree(&[window, function])).is_empty());
}

#[test]
fn only_the_catalog_tells_algorithms_apart() {
    let is_variant = |name: &String| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    let names_algorithm = |path: &&ItemPath| path.windows(2).any(|pair| pair[0] == "Method" && is_variant(&pair[1]));
    for (module, file) in real_tree() {
        if !module.starts_with(&split("engine/catalog")) {
            assert_eq!(file.paths.iter().find(names_algorithm), None, "{module:?}");
        }
    }
}
