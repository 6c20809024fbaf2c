//! One panel as a file.

use super::{data, look::Look};
use crate::{
    app::{
        errand::{EXTRAS, Format},
        exhibits,
    },
    base::Problem,
    buffer, catalog,
    exhibit::Panel,
    setup::Setup,
};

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
pub(super) fn known(setup: &Setup, id: &str) -> Result<(), Problem> {
    let method = setup.method();
    let suited = catalog::panels_of(method).map(|spec| spec.id);
    catalog::panel(id, method)
        .map(drop)
        .ok_or_else(|| catalog::unknown(id, suited.chain(EXTRAS.map(|(name, _)| name))).at_key("--panel"))
}
