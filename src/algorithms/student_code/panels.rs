//! The panel that lists the pixel writes of a student's log.

use super::{Detail, StudentRasteriser, WriteOrigin};
use crate::{
    base::number,
    exhibit::{Panel, PanelContext, Row, RowAction, RowStatus, Table, columns, row},
    scene::student_code::WriteLog,
};

/// Tabulates the writes on either side of the cursor. Step 0 writes nothing, so write `n` is step `n + 1`.
pub fn log_lines(cx: &PanelContext, log: &WriteLog) -> Option<Panel> {
    const ROWS_EACH_SIDE: usize = 100;
    let paused = cx.paused::<StudentRasteriser>()?;
    let current = if let Detail::Plot(_, WriteOrigin::Log(number)) = paused.event.detail { Some(number) } else { None };
    let first = (paused.state.writes as usize).saturating_sub(ROWS_EACH_SIDE);
    let rows = log.writes.iter().enumerate().skip(first).take(2 * ROWS_EACH_SIDE).map(|(number, write)| {
        let color = number::rgb(write.color, if log.is_levels { 0 } else { 3 });
        let z = write.z.map(|z| number::significant(z, 4));
        let status = if Some(number) == current {
            RowStatus::Current
        } else if (number as u64) < paused.state.writes {
            RowStatus::Plain
        } else {
            RowStatus::Dimmed
        };
        let action = Some(RowAction::GoToStep(number as u64 + 1));
        Row { status, action, ..row![write.line, write.pixel.x, write.pixel.y, color, z, write.polygon] }
    });
    Some(Panel::default().with(Table::new(columns!["log-line", "x", "y", "written", "z", "polygon"], rows)))
}
