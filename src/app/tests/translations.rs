//! Opens every panel and dialog in each language.

use super::{english, missing_glyphs};
use crate::{
    app::{
        course_editor::action::CourseTemplate,
        course_index::state::{IndexDialog, IndexPage},
        dialog::Dialog,
        document::action::DocumentAction,
        explore::{action::ExploreAction, state::ExploreSection},
        files::purpose::FilePurpose,
        platform::headless::Headless,
        preferences::Preferences,
        window::action::WindowAction,
    },
    base::{Language, Mistake, Size, text},
    engine::{
        catalog,
        setup::{Setup, edits},
    },
    exhibit::Edit,
    open_by_name,
    scene::render_options::Method,
};
use strum::IntoEnumIterator;

impl Headless {
    pub(super) fn in_each_language(&mut self, check: impl Fn(&Self, Language)) {
        for language in Language::ALL {
            self.set_language(language);
            self.visible_text();
            check(self, language);
        }
    }

    pub(super) fn set_language(&mut self, language: Language) {
        let preferences = Preferences { language, ..self.app.state.preferences.clone() };
        self.act(WindowAction::SetPreferences(Box::new(preferences)));
    }
}

#[test]
fn the_fonts_have_every_character_of_every_message_and_lesson() {
    let screen = Headless::open("scanline");
    assert_eq!(missing_glyphs(&screen.offscreen.context, &egui::FontId::default(), "三維形體的真實感顯示"), "");
    for source in Language::ALL.into_iter().flat_map(Language::catalogues) {
        assert_eq!(missing_glyphs(&screen.offscreen.context, &egui::FontId::default(), source), "");
    }
    for (lesson, stop) in crate::teaching::lesson::built_in_stops() {
        for prose in Language::ALL.map(|language| lesson.stop_prose(stop, language)) {
            assert_eq!(missing_glyphs(&screen.offscreen.context, &egui::FontId::default(), &prose.source), "");
        }
    }
}

#[test]
fn every_panel_of_every_algorithm_has_its_words() {
    let mut screen = Headless::open("scanline");
    let scene = "image.size = [40, 30]\nrender.patches = 60\nview.pixel = [20, 15]\n[[object]]\nshape = 'cube'\ntexture.image = 'builtin:grid'";
    screen.app.open(Setup::parse(scene).unwrap());
    for method in Method::choices() {
        screen.act(DocumentAction::Edit(vec![edits::assign("render.algorithm", method)]));
        for spec in catalog::panels_of(method).filter(|spec| spec.id != "scaling") {
            screen.act(DocumentAction::Edit(vec![Edit::set("view.panels", vec![vec![spec.id]])]));
            screen.in_each_language(|screen, language| {
                assert!(
                    !screen.visible_text().contains(&text!("panel-waiting").localize(language)),
                    "{} of {:?}",
                    spec.id,
                    method
                );
            });
        }
    }
}

#[test]
fn every_section_and_dialog_has_its_words() {
    let mut screen = Headless::new(
        open_by_name::open("scanline", &[Edit::set("view.explore", true)]).unwrap(),
        english(),
        Size::new(1280, 4000),
    );
    screen.offscreen.context.memory_mut(|memory| memory.set_everything_is_visible(true));
    screen.act(DocumentAction::Edit(vec![edits::assign("render.mistakes", Mistake::iter().collect::<Vec<_>>())]));
    for section in ExploreSection::iter() {
        screen.act(ExploreAction::SelectSection(section));
        screen.in_each_language(|screen, language| {
            assert_eq!(
                screen.visible_text().contains(&text!("mystery.start").localize(language)),
                section == ExploreSection::Mistakes
            );
        });
    }
    screen.offscreen.context.memory_mut(|memory| memory.set_everything_is_visible(false));
    let purposes = [
        FilePurpose::Open,
        FilePurpose::CheckHomework,
        FilePurpose::Compare,
        FilePurpose::AddModel,
        FilePurpose::TextureMap("gloss"),
        FilePurpose::Save,
        FilePurpose::AddStop,
        FilePurpose::NewCourse(CourseTemplate::TitlePage),
        FilePurpose::MarkHandIns,
        FilePurpose::Restore,
    ];
    let dialogs = [
        Dialog::Help,
        Dialog::index(),
        Dialog::Index(IndexDialog::at(IndexPage::Courses)),
        Dialog::Conventions,
        Dialog::YourWork(Default::default()),
        Dialog::Vertices(Default::default()),
        Dialog::Assignment(Default::default()),
        Dialog::DroppedImage("a.png".into()),
    ];
    for dialog in dialogs.into_iter().chain(purposes.map(|purpose| Dialog::path(purpose, "a".as_ref(), None))) {
        screen.act(WindowAction::OpenDialog(dialog));
        screen.in_each_language(|screen, _| assert!(screen.app.state.dialog().is_some()));
    }
}
