//! Tests of several tabs' files against one storage.

use super::*;

#[derive(Default)]
struct Storage(BTreeMap<PathBuf, Vec<u8>>);

/// Keeps every line that either side has.
fn union_of_lines(_: &Texts, ours: &Texts, theirs: &Texts) -> Option<Texts> {
    let merge = |name: &String| {
        let lines = [ours, theirs].into_iter().filter_map(|texts| texts.get(name)).flat_map(|text| text.lines());
        (name.clone(), BTreeSet::from_iter(lines).into_iter().flat_map(|line| [line, "\n"]).collect())
    };
    Some(ours.keys().chain(theirs.keys()).map(merge).collect())
}

impl Storage {
    fn refresh(&self, tab: &mut MemoryFiles, merge: MergeTexts) -> Vec<PathBuf> {
        let read =
            |(path, bytes): (&PathBuf, &Vec<u8>)| (path.clone(), tab.needs_reading(path).then(|| bytes[..].into()));
        let listing = self.0.iter().map(read).collect();
        tab.take_in(listing, merge)
    }

    fn commit(&mut self, changes: &Changes) {
        for (path, bytes) in changes.iter() {
            match bytes {
                Some(bytes) => self.0.insert(path.to_owned(), bytes.to_vec()),
                None => self.0.remove(path),
            };
        }
    }

    fn store(&mut self, tab: &mut MemoryFiles) {
        self.refresh(tab, union_of_lines);
        for item in tab.unstored_items() {
            let changes = tab.changes(&item);
            self.commit(&changes);
            tab.confirm(changes);
        }
    }

    fn names(&self) -> Vec<String> {
        self.0.keys().map(|path| path.to_string_lossy().replace('\\', "/")).collect()
    }
}

impl MemoryFiles {
    fn put(&mut self, path: &str, text: &str) {
        self.write(Path::new(path), text.as_bytes());
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8(self.read(Path::new(path)).unwrap_or_default().to_vec()).unwrap()
    }
}

/// Two tabs that have both read a course.
fn two_tabs() -> (Storage, [MemoryFiles; 2]) {
    let mut storage = Storage::default();
    let mut tabs = [MemoryFiles::default(), MemoryFiles::default()];
    tabs[0].put("mine/en.md", "first\n");
    tabs[0].put("mine/files/a.png", "picture");
    for tab in &mut tabs {
        storage.store(tab);
    }
    (storage, tabs)
}

#[test]
fn an_arrival_is_stored_only_once_something_refers_to_it() {
    let mut storage = Storage::default();
    let mut tab = MemoryFiles::default();
    for path in ["opened-files/1/li.handin", "opened-files/2/a.obj", "opened-files/2/a.png"] {
        tab.put(path, "contents");
    }
    assert!(tab.unstored_items().is_empty());
    tab.keep(Path::new("opened-files/2/a.obj"));
    storage.store(&mut tab);
    assert_eq!(storage.names(), ["opened-files/2/a.obj", "opened-files/2/a.png"]);
    assert_eq!(tab.text("opened-files/1/li.handin"), "contents");

    let mut later = MemoryFiles::default();
    storage.store(&mut later);
    later.remove(Path::new("opened-files/2"));
    storage.store(&mut later);
    storage.store(&mut tab);
    assert!(storage.0.is_empty() && tab.list(Path::new("opened-files")) == [Path::new("opened-files/1")]);
}

#[test]
fn a_setup_finds_the_model_that_came_last_and_never_guesses() {
    let mut tab = MemoryFiles::default();
    let named = Path::new("opened-files/9/models/a.obj");
    tab.put("opened-files/1/a.obj", "one");
    tab.put("mine/files/a.obj", "a course's own");
    assert_eq!(tab.locate(named), Path::new("opened-files/1/a.obj"));
    tab.put("opened-files/2/a.obj", "two");
    assert_eq!(tab.list_all(Path::new("./mine")), [Path::new("./mine/files/a.obj")]);
    assert_eq!(tab.locate(named), named);
    tab.prefer(Path::new("opened-files/2/a.obj"));
    assert_eq!(tab.locate(named), Path::new("opened-files/2/a.obj"));
    assert_eq!(tab.locate(Path::new("opened-files/9/opened-files/1/a.obj")), Path::new("opened-files/1/a.obj"));
    assert_eq!(tab.locate(Path::new("./opened-files/1/a.obj")), Path::new("./opened-files/1/a.obj"));
}

#[test]
fn changes_that_cannot_be_merged_are_both_kept() {
    let (mut storage, [mut first, mut second]) = two_tabs();
    first.put("mine/en.md", "theirs\n");
    second.put("mine/en.md", "ours\n");
    storage.store(&mut first);
    assert_eq!(storage.refresh(&mut second, |_, _, _| None), [Path::new("mine-2")]);
    storage.store(&mut second);
    storage.store(&mut first);
    let texts = ["mine/en.md", "mine-2/en.md", "mine-2/files/a.png"].map(|path| first.text(path));
    assert_eq!(texts, ["theirs\n", "ours\n", "picture"]);
}

#[test]
fn a_course_that_is_edited_as_it_is_deleted_stays_whole() {
    for order in [[0, 1, 0], [1, 0, 1]] {
        let (mut storage, mut tabs) = two_tabs();
        tabs[0].remove(Path::new("mine"));
        tabs[1].put("mine/en.md", "typed\n");
        for tab in order {
            storage.store(&mut tabs[tab]);
        }
        assert_eq!(storage.names(), ["mine/en.md", "mine/files/a.png"]);
        assert_eq!(tabs[0].text("mine/en.md"), "typed\n");
    }
}

#[test]
fn no_line_is_lost_however_two_tabs_take_turns() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut storage, mut tabs) = two_tabs();
        let mut typed = Vec::new();
        let mut type_line = |tab: &mut MemoryFiles, name: &'static str| {
            let line = format!("line {}\n", typed.len());
            tab.put(name, &(tab.text(name) + &line));
            typed.push((name, line));
        };
        for _ in 0..60 {
            let tab = &mut tabs[random.usize(..2)];
            let name = ["mine/en.md", "mine/lesson.toml"][random.usize(..2)];
            if random.bool() {
                type_line(tab, name);
                continue;
            }
            storage.refresh(tab, union_of_lines);
            let changes = tab.changes(Path::new("mine"));
            // The user types on while the transaction runs, and the storage may turn out to be full.
            if random.bool() {
                type_line(tab, name);
            }
            if random.u8(..4) > 0 {
                storage.commit(&changes);
                tab.confirm(changes);
            }
        }
        for tab in [0, 1, 0] {
            storage.store(&mut tabs[tab]);
        }
        for tab in &tabs {
            assert!(tab.unstored_items().is_empty(), "seed {seed}");
            assert!(typed.iter().all(|(name, line)| tab.text(name).contains(line)), "seed {seed}");
        }
    }
}
