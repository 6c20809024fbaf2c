//! What Enter, Tab and Shift+Tab do to the indentation in the GLSL editor.

use egui::{
    Event, Id, Key, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

const INDENT: &str = "    ";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Indent,
    Unindent,
}

/// Acts on this frame's keys before the text field `id` sees them. Left to itself, the field would replace the selected
/// lines by a tab.
pub fn handle_keys(ui: &Ui, id: Id, source: &mut String) {
    if !ui.memory(|memory| memory.has_focus(id)) {
        return;
    }
    let tab = take_leading_tab(ui, id);
    let Some(mut field) = TextEdit::load_state(ui.ctx(), id) else { return };
    let Some(mut selection) = field.cursor.char_range() else { return };
    if let Some(direction) = tab {
        let mut undoer = field.undoer();
        undoer.add_undo(&(selection, source.clone()));
        selection = press_tab(source, selection, direction);
        undoer.add_undo(&(selection, source.clone()));
        field.set_undoer(undoer);
        field.cursor.set_char_range(Some(selection));
        field.store(ui.ctx(), id);
    }
    indent_after_enter(ui, source, selection);
}

/// Takes a Tab out of the input if it is the frame's first key. A later Tab, with whatever follows it, waits for the
/// next frame, since the keys before it may move the selection.
fn take_leading_tab(ui: &Ui, id: Id) -> Option<Direction> {
    let id = id.with("waiting keys");
    let is_typing = |event: &Event| {
        matches!(event, Event::Key { .. } | Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_))
    };
    let is_tab = |event: &Event| matches!(event, Event::Key { key: Key::Tab, pressed: true, .. });
    let mut events: Vec<Event> = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    ui.input_mut(|input| events.extend(input.events.extract_if(.., |event| is_typing(event))));

    let tab = events.first().is_some_and(is_tab).then(|| events.remove(0));
    if let Some(next_tab) = events.iter().position(is_tab) {
        ui.data_mut(|data| data.insert_temp(id, events.split_off(next_tab)));
        ui.ctx().request_repaint();
    }
    ui.input_mut(|input| input.events.append(&mut events));
    match tab? {
        Event::Key { modifiers, .. } if modifiers.is_none() => Some(Direction::Indent),
        Event::Key { modifiers, .. } if modifiers.shift_only() => Some(Direction::Unindent),
        _ => None,
    }
}

/// Shifts the selected lines by one level, or with nothing selected types one level. Returns the new selection.
fn press_tab(source: &mut String, selection: CCursorRange, direction: Direction) -> CCursorRange {
    let [start, end] = selection.sorted_cursors().map(|cursor| usize::from(cursor.index));
    if start == end && direction == Direction::Indent {
        let offset = source.char_indices().nth(start).map_or(source.len(), |(offset, _)| offset);
        source.insert_str(offset, INDENT);
        return CCursorRange::one(CCursor::new(start + INDENT.len()));
    }

    let old_ends = [selection.secondary, selection.primary].map(|cursor| usize::from(cursor.index));
    let mut new_ends = old_ends;
    let mut shifted = String::new();
    let mut line_start = 0;
    for line in source.split_inclusive('\n') {
        let line_end = line_start + line.trim_end_matches('\n').chars().count();
        // A selection that ends at the very start of a line does not include that line.
        let is_selected = start <= line_end && (line_start < end || line_start == start);
        let (added, removed) = match direction {
            Direction::Indent if is_selected && !line.trim().is_empty() => (INDENT, 0),
            Direction::Unindent if is_selected => ("", one_level(line)),
            _ => ("", 0),
        };
        shifted.push_str(added);
        shifted.push_str(&line[removed..]);
        for (new, old) in new_ends.iter_mut().zip(old_ends) {
            if old > line_start {
                *new = *new + added.len() - removed.min(old - line_start);
            }
        }
        line_start = line_end + 1;
    }
    *source = shifted;
    CCursorRange::two(CCursor::new(new_ends[0]), CCursor::new(new_ends[1]))
}

/// The length of the first level of a line's indentation, which is a tab or up to four spaces.
fn one_level(line: &str) -> usize {
    if line.starts_with('\t') { 1 } else { line.bytes().take(INDENT.len()).take_while(|&byte| byte == b' ').count() }
}

/// Makes Enter keep the line's indentation, and add to it after a brace.
fn indent_after_enter(ui: &Ui, source: &str, selection: CCursorRange) {
    let [start, _] = selection.sorted_cursors();
    let before = String::from_iter(source.chars().take(start.index.into()));
    let line = before.rsplit('\n').next().unwrap_or_default();
    let extra_indent = if line.trim_end().ends_with('{') { INDENT } else { "" };
    let typed = format!("\n{}{extra_indent}", &line[..line.len() - line.trim_start().len()]);
    ui.input_mut(|input| {
        for event in &mut input.events {
            if matches!(event, Event::Key { key: Key::Enter, pressed: true, .. }) {
                *event = Event::Paste(typed.clone());
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The selection runs from `[` to `]`, in the text that goes in and in the text that comes out.
    fn after_tab(marked: &str, direction: Direction) -> String {
        let position = |mark, other| marked.replace(other, "").chars().position(|c| c == mark).unwrap();
        let selection = CCursorRange::two(CCursor::new(position('[', ']')), CCursor::new(position(']', '[')));
        let mut source = marked.replace(['[', ']'], "");
        let [start, end] = press_tab(&mut source, selection, direction).sorted_cursors();
        let mut characters: Vec<char> = source.chars().collect();
        characters.insert(end.index.into(), ']');
        characters.insert(start.index.into(), '[');
        characters.into_iter().collect()
    }

    #[test]
    fn tab_shifts_whole_lines_and_keeps_them_selected() {
        for (before, after) in [
            ("[a\nb\n]c", "[    a\n    b\n]c"),
            ("光\n照[a\n\nb]c\nd", "光\n    照[a\n\n    b]c\nd"),
            ("a[b]c", "    a[b]c"),
            ("a[]b", "a    []b"),
            ("[]", "    []"),
        ] {
            assert_eq!(after_tab(before, Direction::Indent), after);
        }
        for (before, after) in [
            ("[      a\n\tb\n  c\nd]\n    e", "[  a\nb\nc\nd]\n    e"),
            ("    a\n  []  b", "    a\n[]b"),
            ("    a\n[]    b", "    a\n[]b"),
            ("    a\n[]", "    a\n[]"),
        ] {
            assert_eq!(after_tab(before, Direction::Unindent), after);
        }
    }
}
