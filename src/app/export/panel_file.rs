//! One panel as a file.

use super::{export_style::ExportStyle, panel_csv};
use crate::{
    app::{
        exhibits,
        files::action::{EXTRA_EXPORTS, ExportFormat},
    },
    base::Problem,
    engine::{buffer_file, catalog, setup::Setup},
    exhibit::Panel,
};

/// A panel as PNG, SVG or CSV.
pub fn export_panel(panel: &Panel, format: ExportFormat, mut look: ExportStyle) -> Result<Vec<u8>, Problem> {
    if format == ExportFormat::Csv {
        return panel_csv::csv(panel, look.language);
    }
    look.size.height =
        exhibits::natural_height(panel).map_or(look.size.height, |height| (height as u32 + 24).min(4000));
    let mut studio = look.offscreen(2);
    look.draw(&mut studio, |ui, cx| exhibits::show(ui, cx, panel));
    match format {
        ExportFormat::Svg => Ok(studio.svg(studio.context.content_rect().size()).into_bytes()),
        _ => buffer_file::encode_png(studio.size, &studio.pixels()),
    }
}

/// Holds `id` to be a panel that the setup's algorithm has.
pub(super) fn require_panel(setup: &Setup, id: &str) -> Result<(), Problem> {
    let method = setup.method();
    let suited = catalog::panels_of(method).map(|spec| spec.id);
    catalog::panel(id, method)
        .map(drop)
        .ok_or_else(|| catalog::unknown_name(id, suited.chain(EXTRA_EXPORTS.map(|(name, _)| name))).at_key("--panel"))
}
