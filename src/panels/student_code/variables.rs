//! Shows the variables at a step of a student's code, in tables and as arrows.

use super::{FindLighting, PausedCode};
use crate::{
    base::{Text, Value, text},
    exhibit::{
        Column, Diagram3d, Edit, Mark, Panel, PanelContext, Row, RowAction, RowStatus, Table, Tone, columns,
        diagram_3d, row,
    },
    glsl::{Interpreter, Type, Variable},
    scene::student_code::CodePart,
};
use glam::DVec3;

/// The limits on the tables that show arrays of structs.
const MAX_ROWS: usize = 200;
const MAX_TABLES: usize = 3;

fn paused<'a>(cx: &PanelContext<'a>, find_lighting: FindLighting) -> Result<PausedCode<'a>, Panel> {
    PausedCode::at(cx, find_lighting).ok_or_else(|| {
        Panel::note(match cx.scene.code.stepped() {
            None => text!("coding-none"),
            Some((CodePart::Light, _)) => text!("coding-pick"),
            Some((CodePart::Draw, _)) => text!("coding-step"),
        })
    })
}

/// Tabulates an array of structs, up to its last item that is not all 0.
fn struct_array_table(variable: &Variable, interpreter: &Interpreter) -> Option<Table> {
    let (Type::Struct { fields, words: length, .. }, _) = variable.kind().items()? else { return None };
    let words = variable.words(interpreter);
    let used = words.iter().rposition(|&word| word != 0).map_or(0, |last| last / length as usize + 1);
    let line = |(index, words): (usize, &[u32])| {
        let cells = fields.iter().map(|field| field.kind.value(&words[field.offset as usize..]));
        Row { cells: [Value::from(format!("[{index}]"))].into_iter().chain(cells).collect(), ..Row::default() }
    };
    let names = [&variable.name].into_iter().chain(fields.iter().map(|field| &field.name));
    let columns = names.map(|name| Column::new(name, name.as_str())).collect();
    Some(Table::new(columns, words.chunks(length as usize).take(used.min(MAX_ROWS)).enumerate().map(line)))
}

pub fn table(cx: &PanelContext, find_lighting: FindLighting) -> Option<Panel> {
    let PausedCode { instance, event, interpreter, .. } = match paused(cx, find_lighting) {
        Ok(paused) => paused,
        Err(note) => return Some(note),
    };
    let mut rows = Vec::new();
    let mut tables = Vec::new();
    let mut panel = Panel::default();
    for (variable, is_written) in instance.program.visible_variables(&event, &interpreter) {
        if let Some(table) = struct_array_table(variable, &interpreter) {
            tables.push(table);
            continue;
        }
        let name = variable.name.as_str();
        let value = variable.kind().value(variable.words(&interpreter));
        rows.push(Row {
            status: if is_written { RowStatus::Current } else { RowStatus::Plain },
            changed: Vec::from_iter(is_written.then_some(1)),
            tone: (cx.view.watch.as_deref() == Some(name)).then_some(Tone::Accent),
            action: Some(RowAction::EditOnHover(vec![Edit::set("view.watch", name)])),
            ..row![name, value.clone()]
        });
        panel = panel.fact(name, value);
    }
    panel = panel.with(Table::new(columns!["variable", "value"], rows));
    for table in tables.into_iter().rev().take(MAX_TABLES) {
        panel = panel.with(table);
    }
    Some(panel)
}

/// Draws each `vec3` of about unit length as an arrow.
pub fn arrows(cx: &PanelContext, find_lighting: FindLighting) -> Option<Panel> {
    const COLORS: [&str; 6] = ["C", "gloss", "ka", "kd", "ks", "Il"];
    let PausedCode { instance, event, interpreter, .. } = match paused(cx, find_lighting) {
        Ok(paused) => paused,
        Err(note) => return Some(note),
    };
    let direction = |(variable, _): (&Variable, bool)| {
        if !variable.kind().is_direction() || COLORS.contains(&variable.name.as_str()) || variable.name == "P" {
            return None;
        }
        let vector = DVec3::from_slice(&variable.kind().numbers(variable.words(&interpreter))?);
        (0.5..=2.0).contains(&vector.length()).then(|| (variable.name.clone(), vector))
    };
    let all =
        Vec::from_iter(instance.program.visible_variables(&event, &interpreter).into_iter().filter_map(direction));
    let Some(&(_, first)) = all.first() else { return Some(Panel::note(text!("coding-no-vectors"))) };
    // The first vector points up, and the plane that it shares with the second faces the camera.
    let up = first.normalize();
    let from =
        all.get(1).and_then(|(_, second)| up.cross(*second).try_normalize()).unwrap_or(up.any_orthonormal_vector());
    let arrow = |(i, (name, vector)): (u32, &(String, DVec3))| {
        let known = [("N", Tone::Ink), ("L", Tone::Light), ("V", Tone::Eye), ("R", Tone::Reflected)];
        let tone = known.iter().find(|(known, _)| known == name).map_or(Tone::Series(i), |&(_, tone)| tone);
        Mark::arrow(DVec3::ZERO, *vector, tone).weight(1.3).label(Text::from(name.as_str()))
    };
    let observer = diagram_3d::orbit_camera(&[up * 1.15, up * -1.15], from + up * 0.2, up, cx.view);
    let canvas =
        Diagram3d { marks: (0..).zip(&all).map(arrow).collect(), handles: Vec::new() }.to_canvas(&observer, cx.view);
    Some(Panel::default().with(diagram_3d::crop_to_square(canvas)))
}
