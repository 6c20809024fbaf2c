//! Shows a stop on every kind of screen, and checks that no text is cut off, covered or too small.

use super::Stop;
use crate::{
    app::{platform::headless::Headless, preferences::Preferences, tests::english, window::action::WindowAction},
    base::Language,
};
use egui::{FontFamily, Rect, Shape, accesskit::Role, epaint::TextShape, pos2};

struct Screen {
    name: &'static str,
    points: [u32; 2],
    density: u32,
    /// The least size of type, in points of that screen.
    least: f32,
}

const SCREENS: [Screen; 6] = [
    Screen { name: "phone", points: [390, 844], density: 1, least: 11.0 },
    Screen { name: "sideways", points: [667, 375], density: 1, least: 11.0 },
    Screen { name: "tablet", points: [820, 1180], density: 1, least: 11.0 },
    Screen { name: "hall", points: [1024, 768], density: 1, least: 18.0 },
    Screen { name: "laptop", points: [1440, 900], density: 1, least: 11.0 },
    Screen { name: "dense", points: [1440, 900], density: 2, least: 11.0 },
];

/// One line of one piece of text.
struct TextLine {
    text: String,
    ink: Rect,
    clip: Rect,
    size: f32,
    is_formula: bool,
}

fn lines(shape: &TextShape, clip: Rect) -> impl Iterator<Item = TextLine> {
    let fonts = shape.galley.job.sections.iter().map(|section| &section.format.font_id);
    let size = fonts.clone().map(|font| font.size).fold(f32::MAX, f32::min);
    let is_formula = fonts.into_iter().any(|font| matches!(&font.family, FontFamily::Name(name) if &**name != "bold"));
    shape.galley.rows.iter().filter(|row| row.visuals.mesh_bounds.is_positive()).map(move |row| {
        let ink =
            row.visuals.mesh_bounds.translate(row.pos.to_vec2()).rotate_bb(egui::emath::Rot2::from_angle(shape.angle));
        TextLine { text: row.text(), ink: ink.translate(shape.pos.to_vec2()).shrink(1.0), clip, size, is_formula }
    })
}

fn gather(shape: &Shape, clip: Rect, all: &mut Vec<TextLine>) {
    match shape {
        Shape::Vec(shapes) => {
            for shape in shapes {
                gather(shape, clip, all);
            }
        }
        Shape::Text(text) => all.extend(lines(text, clip).filter(|words| words.ink.intersects(clip))),
        _ => {}
    }
}

fn faults(window: &Headless, screen: &Screen) -> Vec<String> {
    let offscreen = &window.offscreen;
    let mut all = Vec::new();
    let mut faults = Vec::new();
    let whole = offscreen.context.content_rect();
    for clipped in &offscreen.shapes {
        gather(&clipped.shape, clipped.clip_rect.intersect(whole), &mut all);
    }
    let bars = offscreen.tree.as_ref().unwrap().nodes.iter().filter(|(_, node)| node.role() == Role::ScrollBar);
    let bars = bars.filter_map(|(_, node)| node.bounds());
    let bars: Vec<Rect> = bars
        .map(|bar| Rect::from_min_max(pos2(bar.x0 as f32, bar.y0 as f32), pos2(bar.x1 as f32, bar.y1 as f32)))
        .collect();
    // What a scroll bar leads to is not lost. A hall cannot scroll, so there a line must be whole.
    let scrolls = |clip: Rect, down: bool| {
        let is_along = |bar: &Rect| (bar.height() > bar.width()) == down && bar.intersects(clip.expand(16.0));
        bars.iter().any(is_along) && (down || screen.name != "hall")
    };
    for (i, TextLine { text, ink, clip, size, is_formula }) in all.iter().enumerate() {
        let is_cut_across = ink.left() < clip.left() || ink.right() > clip.right();
        let is_cut_down = ink.top() < clip.top() || ink.bottom() > clip.bottom();
        if is_cut_across && !scrolls(*clip, false) || is_cut_down && !scrolls(*clip, true) {
            faults.push(format!("{text:?} is cut"));
        }
        // A formula is judged by its main letters, and not by its indices.
        let is_letter = |words: &&TextLine| words.is_formula || words.text.chars().count() == 1;
        let formula = all[i..].iter().take_while(is_letter).chain(all[..i].iter().rev().take_while(is_letter));
        let is_in_formula = *is_formula || formula.clone().any(|words| words.is_formula) && text.chars().count() == 1;
        let size = if is_in_formula { formula.map(|words| words.size).fold(*size, f32::max) } else { *size };
        let size = size * offscreen.context.zoom_factor();
        if size < screen.least - 0.01 {
            faults.push(format!("{:?} is only {size:.1}", if is_in_formula { "a formula" } else { text }));
        }
        let covers = |other: &&TextLine| {
            let are_letters = is_in_formula && is_letter(other);
            !are_letters && other.ink.intersect(other.clip).intersect(ink.intersect(*clip)).is_positive()
        };
        faults.extend(all[..i].iter().find(covers).map(|other| format!("{text:?} covers {:?}", other.text)));
    }
    faults.dedup();
    faults
}

/// Shows the open stop on each screen in each language, and returns a description of each fault.
pub(super) fn check(window: &mut Headless, stop: Stop) -> Vec<String> {
    let mut found = Vec::new();
    for screen in &SCREENS {
        for language in Language::ALL {
            window.offscreen.size = screen.points.map(|side| side * screen.density).into();
            window.offscreen.pixels_per_point = screen.density as f32;
            let preferences = Preferences { language, presenting: screen.name == "hall", ..english() };
            window.act(WindowAction::SetPreferences(Box::new(preferences)));
            window.settle();
            assert_eq!(window.app.stop(), stop.address());
            let faults = faults(window, screen);
            if !faults.is_empty() {
                found.push(format!("{} {} {}: {}", stop.address(), screen.name, language.code(), faults.join("; ")));
            }
        }
    }
    found
}
