//! Tests of files that arrive as they do in a browser: by their bare names, in one arrival after another.

use crate::{
    app::{
        dialog::Dialog,
        files::action::FileAction,
        offscreen::OffscreenUi,
        platform::{desktop_host::DesktopHost, headless::Headless},
        storage::recents,
        window::App,
    },
    base::{
        Language, Size,
        files::{self, FileSet},
    },
    engine::setup::{SceneLoader, Setup},
    open_by_name,
};
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

pub const TRIANGLE: &str = "mtllib model.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n";
pub const MATERIAL: &str = "newmtl a\nKd 1 1 1\nmap_Kd Texture.ppm\n";
pub const RED: &str = "P3 1 1 255 255 0 0\n";
pub const GREEN: &str = "P3 1 1 255 0 255 0\n";

/// Starts the app with its store in `home`, on a stop that is quick to render.
pub fn open_small_stop(home: &Path) -> Headless {
    let offscreen = OffscreenUi::new(Size::new(1280, 720), 1.0);
    let host = Box::new(DesktopHost::new(&offscreen.context, home.to_owned()));
    let app = App::new(&offscreen.context, host, open_by_name::open("scanline:1", &[]).ok());
    let mut screen = Headless { app, offscreen };
    screen.app.state.preferences.language = Language::ENGLISH;
    screen.settle();
    screen
}

impl Headless {
    pub(super) fn receive(&mut self, arrival: &[(&str, &str)]) {
        let files: FileSet = arrival.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        self.act(FileAction::Received(Arc::new(files)));
    }

    /// The contents of the texture of the model on the screen, if it has one.
    pub(super) fn texture_on_screen(&self) -> Option<String> {
        texture_among(&self.app.state.snapshot.scene.as_ref()?.geometry.objects[0].placement.mesh.referenced_files)
    }

    /// The contents of the textures of the models in the recent documents.
    pub(super) fn recent_textures(&mut self) -> BTreeSet<String> {
        let texture = |setup: Setup| {
            let scene = SceneLoader::default().build(&setup).unwrap();
            texture_among(&scene.geometry.objects.first()?.placement.mesh.referenced_files)
        };
        self.recent_setups().into_iter().filter_map(texture).collect()
    }

    pub(super) fn recent_setups(&mut self) -> Vec<Setup> {
        self.app.save_now();
        let store = self.app.with_services(|_, services| services.host.store()).unwrap();
        let setup = |name: &str| Setup::parse(&recents::read(&*store, name).unwrap().setup).unwrap();
        recents::list(&*store).iter().map(|entry| setup(&entry.name)).collect()
    }
}

fn texture_among(paths: &[PathBuf]) -> Option<String> {
    paths.iter().find(|path| files::extension(path) == "ppm").map(|path| fs::read_to_string(path).unwrap())
}

#[test]
fn two_models_of_one_name_keep_their_own_textures() {
    let home = tempfile::tempdir().unwrap();
    let mut screen = open_small_stop(home.path());
    for texture in [RED, GREEN, RED] {
        screen.receive(&[("model.obj", TRIANGLE), ("model.mtl", MATERIAL), ("texture.ppm", texture)]);
        assert_eq!(screen.texture_on_screen().as_deref(), Some(texture));
    }
    assert_eq!(screen.recent_textures(), [RED, GREEN].map(str::to_owned).into());
    assert_eq!(files::list(&home.path().join(files::OPENED_FOLDER)).len(), 2);
}

#[test]
fn a_model_is_completed_by_later_arrivals_and_no_texture_is_overwritten() {
    let home = tempfile::tempdir().unwrap();
    let mut screen = open_small_stop(home.path());
    screen.receive(&[("model.obj", TRIANGLE)]);
    screen.set("camera.fov", 33);
    screen.receive(&[("model.obj", TRIANGLE), ("model.mtl", MATERIAL)]);
    screen.receive(&[("texture.ppm", RED)]);
    assert_eq!(screen.texture_on_screen().as_deref(), Some(RED));
    assert_eq!(files::list_all(&home.path().join(files::OPENED_FOLDER)).len(), 3);

    screen.receive(&[("TEXTURE.ppm", GREEN)]);
    assert_eq!(screen.texture_on_screen().as_deref(), Some(GREEN));
    assert_eq!(screen.app.state.document.get("camera.fov").and_then(toml::Value::as_float), Some(33.0));
    assert_eq!(screen.recent_textures(), [RED, GREEN].map(str::to_owned).into());

    // A picture that the scene knows nothing of is not taken for part of it.
    screen.receive(&[("mine.ppm", RED)]);
    assert!(matches!(screen.app.state.dialog(), Some(Dialog::DroppedImage(_))));
}

#[test]
fn a_texture_that_a_setup_names_is_replaced_in_a_folder_of_its_own() {
    let home = tempfile::tempdir().unwrap();
    let mut screen = open_small_stop(home.path());
    let setup = "image.size = [8, 8]\n[[object]]\nshape = 'plane'\ntexture.image = 'wall.ppm'\n";
    screen.receive(&[("scene.toml", setup), ("wall.ppm", RED)]);
    screen.receive(&[("wall.ppm", GREEN)]);
    let texture = |setup: &Setup| fs::read_to_string(&setup.files()[0]).unwrap();
    assert_eq!(texture(screen.app.state.document.setup()), GREEN);
    assert_eq!(BTreeSet::from_iter(screen.recent_setups().iter().map(texture)), [RED, GREEN].map(str::to_owned).into());
}

#[test]
fn two_courses_of_one_name_are_both_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut screen = open_small_stop(home.path());
    let addresses = ["First words.", "Other words."].map(|words| {
        let prose = format!("# Week 1\n\n## A page\n\n{words}\n");
        screen.receive(&[("lesson.toml", "[[stop]]\npage = true\n"), ("en.md", &prose)]);
        (screen.app.stop().to_owned(), words)
    });
    for (address, words) in addresses {
        screen.act(FileAction::Open(address));
        assert!(screen.visible_text().contains(words.split(' ').next().unwrap()), "{}", screen.visible_text());
    }
}
