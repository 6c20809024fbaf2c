//! Draws a plot of lines and dots, with linear or logarithmic axes.

use crate::{
    app::{ui_context::Cx, widgets::symbol_hover},
    base::number,
    exhibit::{Plot, Stroke},
};
use egui::{RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, LineStyle, Points, VLine};

/// Grid lines that are closer than this are not drawn.
const MIN_GRID_SPACING: f32 = 24.0;

/// Returns grid marks at the powers of ten, for an axis that holds logarithms.
fn decades(input: GridInput) -> Vec<GridMark> {
    let low = input.bounds.0.ceil().max(-40.0) as i32;
    let high = input.bounds.1.floor().min(40.0) as i32;
    let every = (high - low).max(0) / 7 + 1;
    (low..=high)
        .filter(|power| power % every == 0)
        .map(|power| GridMark { value: power.into(), step_size: f64::from(every) * 2.0 })
        .collect()
}

/// Returns grid marks at a step of 1, 2 or 5 times a power of ten that leaves `room` points for each label.
fn round_steps(input: GridInput, room: f64) -> Vec<GridMark> {
    let min_step = input.base_step_size / f64::from(MIN_GRID_SPACING) * room;
    let decade = 10.0_f64.powf(min_step.log10().floor());
    let step_size =
        [1.0, 2.0, 5.0].map(|times| times * decade).into_iter().find(|&step| step >= min_step).unwrap_or(10.0 * decade);
    let first = (input.bounds.0 / step_size).ceil() as i64;
    let last = (input.bounds.1 / step_size).floor() as i64;
    (first..=last).take(200).map(|i| GridMark { value: i as f64 * step_size, step_size }).collect()
}

fn tick_label(value: f64, log: bool) -> String {
    match value {
        power if log && (0.0..=9.0).contains(&power) => number::count(10.0_f64.powf(power).round() as u64).to_string(),
        power if log && power.abs() > 4.0 => format!("1e{}", number::fixed(power, 0)),
        power if log => number::short(10.0_f64.powf(power)).to_string(),
        plain => number::short(plain).to_string(),
    }
}

pub fn show(ui: &mut Ui, cx: &Cx, plot: &Plot) {
    let theme = cx.theme;
    let [log_x, log_y] = plot.log;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().item_spacing = egui::vec2(12.0, 0.0);
        for series in plot.series.iter().filter(|series| !cx.localize(&series.name).is_empty()) {
            let sample = match series.stroke {
                Stroke::Solid => "——",
                Stroke::Dashed => "– –",
                Stroke::Dots => "•••",
            };
            let label = RichText::new(format!("{sample} {}", cx.localize(&series.name)))
                .size(cx.theme.small_size)
                .color(theme.tone(series.tone));
            let rect = ui.add(egui::Label::new(label).extend()).rect;
            if cx.is_lit(ui, &series.name) {
                symbol_hover::light(ui.painter(), &theme, rect);
            }
        }
    });
    let to_axes = |[x, y]: [f64; 2]| [if log_x { x.log10() } else { x }, if log_y { y.log10() } else { y }];
    let label = |text| {
        let label = RichText::new(cx.localize(text)).size(cx.theme.small_size);
        if cx.is_lit(ui, text) {
            label.color(theme.accent).background_color(theme.tint(theme.accent))
        } else {
            label.color(theme.muted)
        }
    };
    let boldness = Vec::from_iter(plot.series.iter().map(|series| if cx.is_lit(ui, &series.name) { 2.0 } else { 1.0 }));
    let mut figure = egui_plot::Plot::new("plot")
        .x_axis_label(label(&plot.x_label))
        .y_axis_label(label(&plot.y_label))
        .x_axis_formatter(move |mark, _| tick_label(mark.value, log_x))
        .y_axis_formatter(move |mark, _| tick_label(mark.value, log_y))
        .grid_spacing(MIN_GRID_SPACING..=MIN_GRID_SPACING + 1.0)
        .grid_color(theme.muted.gamma_multiply(0.2))
        .x_grid_spacer(|input| round_steps(input, 68.0))
        .y_grid_spacer(|input| round_steps(input, 27.0))
        .show_background(false)
        .allow_scroll(false)
        .show_x(!log_x)
        .show_y(!log_y);
    if log_x {
        figure = figure.x_grid_spacer(decades);
    }
    if log_y {
        figure = figure.y_grid_spacer(decades);
    }
    let is_finite = |point: &[f64; 2]| point.iter().all(|value| value.is_finite());
    let included = plot.include.iter().copied().map(to_axes).filter(is_finite);
    ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(cx.theme.small_size));
    for [x, y] in included {
        figure = figure.include_x(x).include_y(y);
    }
    figure.show(ui, |figure| {
        for (series, boldness) in plot.series.iter().zip(boldness) {
            let points: Vec<[f64; 2]> = series.points.iter().copied().map(to_axes).filter(is_finite).collect();
            let name = cx.localize(&series.name);
            let color = theme.tone(series.tone);
            match series.stroke {
                Stroke::Solid => {
                    figure.line(Line::new(name, points).color(color).width(2.2 * boldness).allow_band(false))
                }
                Stroke::Dashed => figure
                    .line(Line::new(name, points).color(color).width(1.8 * boldness).style(LineStyle::dashed_dense())),
                Stroke::Dots => {
                    let radius = if series.points.len() < 30 { 4.0 } else { 2.2 };
                    figure.points(Points::new(name, points).color(color).radius(radius * boldness));
                }
            }
        }
        if let Some(x) = plot.cursor.map(|x| to_axes([x, 1.0])[0]).filter(|x| x.is_finite()) {
            figure.vline(VLine::new("", x).color(theme.accent).width(1.2));
        }
    });
}
