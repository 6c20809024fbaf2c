//! Exports one panel as a PNG, SVG or CSV file.

use super::{export_style::ExportStyle, panel_csv};
use crate::{
    app::{
        exhibits,
        files::export_format::{EXTRA_EXPORTS, ExportFormat},
        widgets::Screen,
    },
    base::Problem,
    engine::{buffer_file, catalog, setup::Setup},
    exhibit::Panel,
};

/// Returns the file's bytes. A panel of tables gets the height that shows all their rows.
pub fn export_panel(panel: &Panel, format: ExportFormat, mut style: ExportStyle) -> Result<Vec<u8>, Problem> {
    if format == ExportFormat::Csv {
        return panel_csv::csv(panel, style.language);
    }
    if let Some(height) = exhibits::natural_height(Screen::default(), panel) {
        style.size.height = (height as u32 + 24).min(4000);
    }
    let mut offscreen = style.offscreen(2);
    style.draw(&mut offscreen, |ui, cx| exhibits::show(ui, cx, panel));
    match format {
        ExportFormat::Svg => Ok(offscreen.svg(offscreen.context.content_rect().size()).into_bytes()),
        _ => buffer_file::encode_png(offscreen.size, &offscreen.pixels()),
    }
}

/// Checks that `id` is a panel that the setup's algorithm has.
pub(super) fn require_panel(setup: &Setup, id: &str) -> Result<(), Problem> {
    let method = setup.method();
    if catalog::panel(id, method).is_some() {
        return Ok(());
    }
    let known = catalog::panels_of(method).map(|spec| spec.id).chain(EXTRA_EXPORTS.map(|(name, _)| name));
    Err(catalog::unknown_name(id, known).at_key("--panel"))
}
