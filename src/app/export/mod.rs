//! Panels as files. A picture of a panel is drawn by the code that draws it on the screen.

mod data;
mod film;
mod worksheet;

pub use data::has_data;
pub use film::{Film, Gif};

use super::{Cx, Preferences, State, exhibits, paint::Studio, theme::Theme};
use crate::{
    base::{Language, Problem, Size, files, text},
    buffer, catalog,
    exhibit::Panel,
    homework,
    session::Session,
    setup::{Library, Setup},
};
use std::{path::Path, sync::Arc};
use strum::{EnumString, IntoStaticStr};

/// The size of an exported panel, in points, and the length of a film, unless others are asked for.
pub const USUAL_SIZE: Size = Size::new(720, 540);
pub const USUAL_STEPS: u32 = 60;
/// What can be exported besides panels.
pub const EXTRAS: [(&str, Format); 3] =
    [("scene", Format::Obj), ("screen-polygons", Format::Csv), ("worksheet", Format::Html)];

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Png,
    Svg,
    Csv,
    Gif,
    Obj,
    Html,
}

impl Format {
    pub fn extension(self) -> &'static str {
        self.into()
    }

    /// The format that `path` asks for, if `id` can be written in it.
    pub fn of(path: &Path, id: &str) -> Result<Self, Problem> {
        let extra = EXTRAS.iter().find(|(name, _)| *name == id).map(|&(_, format)| vec![format]);
        let offered = extra.unwrap_or(vec![Self::Png, Self::Svg, Self::Csv, Self::Gif]);
        files::extension(path).parse().ok().filter(|format| offered.contains(format)).ok_or_else(|| {
            let known: Vec<String> = offered.iter().map(|format| format!(".{}", format.extension())).collect();
            Problem::new(text!("problem-extension", known = known.join(", "))).in_file(path)
        })
    }
}

/// How an export looks.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub language: Language,
    pub dark: bool,
    /// In points.
    pub size: Size,
}

impl Look {
    fn studio(self, density: u32) -> Studio {
        let studio = Studio::new(Size::new(self.size.width * density, self.size.height * density), density as f32);
        Theme::new(self.dark, false).apply(&studio.context);
        studio
    }

    /// Draws `contents` on a card that fills the studio.
    fn draw(self, studio: &mut Studio, mut contents: impl FnMut(&mut egui::Ui, &mut Cx)) {
        let state = State::new(Preferences { language: self.language, ..Preferences::default() });
        let theme = Theme::new(self.dark, false);
        // Scrolling and plots take a frame or two to find their places.
        for _ in 0..3 {
            studio.frame(|ui| {
                let card = egui::CentralPanel::default().frame(egui::Frame::new().fill(theme.card).inner_margin(10.0));
                card.show(ui, |ui| contents(ui, &mut Cx::new(&state, theme, &[])));
            });
        }
    }
}

/// A panel as PNG, SVG or CSV.
pub fn panel(panel: &Panel, format: Format, mut look: Look) -> Result<Vec<u8>, Problem> {
    if format == Format::Csv {
        return data::csv(panel, look.language);
    }
    look.size.height =
        exhibits::natural_height(panel).map_or(look.size.height, |height| (height as u32 + 24).min(4000));
    let mut studio = look.studio(2);
    look.draw(&mut studio, |ui, cx| exhibits::show(ui, cx, panel));
    match format {
        Format::Svg => Ok(studio.svg(studio.context.content_rect().size()).into_bytes()),
        _ => buffer::png(studio.size, &studio.pixels()),
    }
}

/// Holds `id` to be a panel that the setup's algorithm has.
fn known(setup: &Setup, id: &str) -> Result<(), Problem> {
    let method = setup.render.algorithm;
    let suited = catalog::panels_of(method).map(|spec| spec.id);
    catalog::panel(id, method)
        .map(drop)
        .ok_or_else(|| catalog::unknown(id, suited.chain(EXTRAS.map(|(name, _)| name))).at_key("--panel"))
}

/// The panel `id` of a setup, or one of [`EXTRAS`]. A worksheet's numbers are varied by `seed`.
pub async fn named(setup: &Setup, id: &str, format: Format, look: Look, seed: u64) -> Result<Vec<u8>, Problem> {
    let mut library = Library::default();
    match id {
        "scene" => Ok(homework::export::obj(&library.build_in_slices(setup).await?).into_bytes()),
        "screen-polygons" => Ok(homework::export::screen_polygons(&library.build_in_slices(setup).await?).into_bytes()),
        "worksheet" => worksheet::html(setup, look, seed).await.map(String::into_bytes),
        _ => {
            known(setup, id)?;
            let built: Option<Arc<Panel>> =
                Session::open(setup.clone(), &[id]).settle_in_slices().await?.panels.remove(id);
            panel(built.as_deref().ok_or_else(|| Problem::new(text!("problem-no-data")).at_key(id))?, format, look)
        }
    }
}
