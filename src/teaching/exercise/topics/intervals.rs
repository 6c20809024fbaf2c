//! The exercise on cutting a row into intervals, in each of which one polygon is seen.

use super::{
    blanks_and_graph_paper::{label_toward, squared_picture},
    random_polygons::{ROW, state_polygons},
    raster_working::{Vertex, centre_of, depth_slope_x, edge_marks, first_centre_from, lit_line, run_mark},
};
use crate::{
    base::{MessageId, Mistake, Pixel, Text, Value, id, number, text},
    exhibit::{Mark, MarkShape, Tone},
    pipeline::raster::Screen,
    scene::Scene,
    teaching::{
        exercise::{
            blank::{self, BlankKind, EXACT},
            engine_run::EngineRun,
            sheet_builder::{SheetBuilder, card, number_of, on_line, on_row},
        },
        working::{
            Formula, LineId,
            formula::{columns, max, name, nothing, sum, when},
        },
    },
};
use glam::DVec2;
use std::{ops::RangeInclusive, sync::Arc};

/// A rectangle that the row crosses.
struct Rectangle {
    name: String,
    columns: RangeInclusive<u32>,
    /// Its z in each column of the row.
    depths: Vec<f64>,
    /// The lines of its first and its last pixel.
    first: LineId,
    last: LineId,
    /// The lines of its first vertex's x and z, and of its change in z for each unit of x.
    x: LineId,
    z: LineId,
    slope: LineId,
}

impl Rectangle {
    fn depth(&self, x: u32) -> f64 {
        self.depths[x as usize]
    }

    /// The formula of its depth at some x.
    fn depth_at(&self, x: LineId) -> Formula {
        self.z + self.slope * (x - self.x)
    }

    fn covers(&self, x: LineId) -> Formula {
        self.first.le(x).and(x.le(self.last))
    }
}

/// An interval, with the lines of its last pixel and of all its pixels.
struct Interval {
    number: u32,
    columns: RangeInclusive<u32>,
    last: LineId,
    pixels: LineId,
    /// If it ends where two rectangles intersect, the column in which they do.
    intersection: Option<u32>,
}

/// Why an interval ends where it does.
struct IntervalEnd {
    meaning: Text,
    /// The formula of its last pixel.
    formula: Formula,
    /// If two rectangles intersect there, the x in the figure at which they do, and the marks that show it.
    intersection: Option<(f64, Vec<Mark>)>,
}

/// Writes the working of the row, interval by interval.
struct RowWorking<'a> {
    scene: &'a Scene,
    width: LineId,
    rectangles: Vec<Rectangle>,
}

impl<'a> RowWorking<'a> {
    fn new(builder: &mut SheetBuilder, scene: &'a Scene) -> Option<Self> {
        let screen = Screen::of(scene);
        let width = builder.given("W", text!("working-intervals.width"), scene.size.width);
        let mut rectangles = Vec::new();
        for polygon in screen.on_row(ROW) {
            let name = scene.geometry.piece_name(polygon.index);
            let vertices = Vertex::all(builder, scene, polygon.index)?;
            let [left, right, far_right, far_left] = &vertices[..] else { return None };
            let meaning = text!("working-intervals.left", polygon = name.as_str());
            let formula = first_centre_from(scene.conventions, left.x);
            let first = lit_line(builder, format!("l_{{{name}}}"), meaning, formula, edge_marks([left, far_left]));
            let meaning = text!("working-intervals.right", polygon = name.as_str());
            let formula = first_centre_from(scene.conventions, right.x) - 1.0;
            let last = lit_line(builder, format!("r_{{{name}}}"), meaning, formula, edge_marks([right, far_right]));
            let slope = depth_slope_x(builder, format!("Δz_{{{name}}}"), &name, &vertices)?;
            let span = polygon.spans(ROW).pop()?.columns;
            let depths = (0..scene.size.width).map(|x| screen.depth.z(polygon.plane.at(Pixel::new(x, ROW)))).collect();
            let columns = span.start..=span.end - 1;
            rectangles.push(Rectangle { name, columns, depths, first, last, x: left.x, z: left.z?, slope });
        }
        Some(Self { scene, width, rectangles })
    }

    /// Lists the rectangles that cover a column.
    fn nearest_first(&self, x: u32) -> Vec<&Rectangle> {
        let mut covering = Vec::from_iter(self.rectangles.iter().filter(|it| it.columns.contains(&x)));
        covering.sort_by(|a, b| b.depth(x).total_cmp(&a.depth(x)));
        covering
    }

    /// Works out the end of an interval whose last column is `last`.
    fn end(&self, builder: &mut SheetBuilder, last: u32) -> IntervalEnd {
        let at_edge = |meaning, formula| IntervalEnd { meaning, formula, intersection: None };
        if last + 1 == self.scene.size.width {
            return at_edge(text!("working-intervals.border"), self.width - 1.0);
        }
        if let Some(ending) = self.rectangles.iter().find(|it| *it.columns.end() == last) {
            return at_edge(text!("working-intervals.ends", polygon = ending.name.as_str()), ending.last.into());
        }
        if let Some(next) = self.rectangles.iter().find(|it| *it.columns.start() == last + 1) {
            return at_edge(text!("working-intervals.begins", polygon = next.name.as_str()), next.first - 1.0);
        }
        let mut places = self.nearest_first(last).into_iter().zip(self.nearest_first(last + 1));
        match places.find(|(before, after)| before.name != after.name) {
            Some((front, back)) => self.end_at_intersection(builder, last, [front, back]),
            // Only a mistaken run, whose working is never shown, cuts where nothing changes.
            None => at_edge(Text::default(), f64::from(last).into()),
        }
    }

    /// Works out where `back` passes through `front`, from the gap between them where they begin to overlap.
    fn end_at_intersection(
        &self,
        builder: &mut SheetBuilder,
        last: u32,
        [front, back]: [&Rectangle; 2],
    ) -> IntervalEnd {
        let gaps = [last, last + 1].map(|x| front.depth(x) - back.depth(x));
        let at = Pixel::new(last, ROW).center() + DVec2::X * gaps[0] / (gaps[0] - gaps[1]);
        let x = number::trimmed(self.scene.conventions.user_coordinate(at.x), 2);
        let mut marks = vec![
            Mark::line(at - 1.6 * DVec2::Y, at + 1.6 * DVec2::Y, Tone::Accent).dashed(),
            label_toward(at - 1.4 * DVec2::Y, -DVec2::Y, format!("x = {x}"), Tone::Accent),
        ];
        for (column, side) in [(last, -1.0), (last + 1, 1.0)] {
            let centre = Pixel::new(column, ROW).center();
            marks.push(Mark::dot(centre, Tone::Ink).weight(0.8));
            for (rectangle, below) in [(front, 1.0), (back, 1.8)] {
                let depth = format!("{}: z = {}", rectangle.name, number::short(rectangle.depth(column)));
                marks.push(label_toward(at + below * DVec2::Y, side * DVec2::X, depth, Tone::Ink));
            }
        }

        let later = if front.columns.start() > back.columns.start() { front } else { back };
        let [front_depth, back_depth] = [front, back].map(|it| {
            if it.name == later.name {
                return it.z;
            }
            let meaning = text!("working-intervals.overlap", polygon = it.name.as_str(), other = later.name.as_str());
            lit_line(builder, format!("z_{{{}}}", it.name), meaning, it.depth_at(later.x), marks.clone())
        });
        let [first, second] = [front, back].map(|it| it.name.as_str());
        let meaning = text!("working-intervals.gap", first = first, second = second);
        let gap = lit_line(builder, "g", meaning, front_depth - back_depth, marks.clone());
        let meaning = text!("working-intervals.intersection");
        let intersection = lit_line(builder, "x_c", meaning, later.x + gap / (back.slope - front.slope), marks.clone());
        IntervalEnd {
            meaning: text!("working-intervals.passes"),
            formula: first_centre_from(self.scene.conventions, intersection) - 1.0,
            intersection: Some((at.x, marks)),
        }
    }

    fn interval(
        &self,
        builder: &mut SheetBuilder,
        number: u32,
        run: RangeInclusive<u32>,
        previous: Option<&Interval>,
    ) -> Interval {
        let pixel = |x: u32| [Mark::pixel(Pixel::new(x, ROW), Tone::Accent)];
        let (meaning, formula) = match previous {
            Some(previous) => (text!("working-intervals.next"), max([previous.pixels]) + 1.0),
            None => (text!("working-intervals.start"), 0.0.into()),
        };
        let first = lit_line(builder, format!("l_{{{number}}}"), meaning, formula, pixel(*run.start()));
        let IntervalEnd { meaning, formula, intersection } = self.end(builder, *run.end());
        let last = lit_line(builder, format!("r_{{{number}}}"), meaning, formula, pixel(*run.end()));
        let meaning = text!("working-intervals", interval = number);
        let marks = [run_mark(run.clone(), ROW)];
        let pixels = lit_line(builder, format!("X_{{{number}}}"), meaning, columns(first, last), marks);
        let (intersection, marks) = intersection.unzip();
        for line in [last, pixels] {
            builder.sheet.working.highlight(line, marks.iter().flatten().cloned());
        }
        Interval { number, columns: run, last, pixels, intersection: intersection.map(|x| x as u32) }
    }

    fn covering(&self, builder: &mut SheetBuilder, interval: &Interval) -> LineId {
        let formula = sum(self.rectangles.iter().map(|it| {
            let meaning = text!("working-intervals.covers", polygon = it.name.as_str(), interval = interval.number);
            let marks = [run_mark(it.columns.clone(), ROW).dashed(), run_mark(interval.columns.clone(), ROW)];
            lit_line(builder, format!("c_{{{}}}", it.name), meaning, when(it.covers(interval.last), 1.0, 0.0), marks)
        }));
        let meaning = text!("working-intervals.count", interval = interval.number);
        lit_line(
            builder,
            format!("n_{{{}}}", interval.number),
            meaning,
            formula,
            [run_mark(interval.columns.clone(), ROW)],
        )
    }

    fn seen(&self, builder: &mut SheetBuilder, interval: &Interval) -> LineId {
        let x = *interval.columns.end();
        let formula = match &self.nearest_first(x)[..] {
            [] => name(id!("scan-background")),
            [only] => when(only.covers(interval.last), name(only.name.as_str()), nothing()),
            several => {
                let pixel = Pixel::new(x, ROW);
                let marks = [Mark::pixel(pixel, Tone::Accent)];
                let meaning = text!("working-pixel-centre");
                let centre =
                    lit_line(builder, "x_p", meaning, centre_of(self.scene.conventions, interval.last), marks.clone());
                let depths = Vec::from_iter(several.iter().map(|it| {
                    let meaning = text!("working-intervals.depth", polygon = it.name.as_str());
                    lit_line(builder, format!("z_{{{}}}", it.name), meaning, it.depth_at(centre), marks.clone())
                }));
                let is_nearest = depths[2..].iter().fold(depths[0].gt(depths[1]), |all, &z| all.and(depths[0].gt(z)));
                when(is_nearest, name(several[0].name.as_str()), nothing())
            }
        };
        lit_line(
            builder,
            text!("column-seen"),
            text!("working-intervals.seen"),
            formula,
            [run_mark(interval.columns.clone(), ROW)],
        )
    }
}

/// Returns the first and last column that a cell of the table of intervals names.
fn interval_columns(cell: &Value) -> Option<[u32; 2]> {
    let ends = if let Value::Message(_, ends) = cell { [&ends.first()?.1, &ends.last()?.1] } else { [cell; 2] };
    Some([number_of(ends[0])? as u32, number_of(ends[1])? as u32])
}

pub fn intervals(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let statement = text!("exercise-intervals.statement", y = ROW, width = run.scene.size.width);
    state_polygons(builder, &run.scene.geometry, statement);
    let geometry = Arc::clone(&run.scene.geometry);
    let scene = Arc::clone(&run.scene);
    let screen = Screen::of(&scene);
    let mut table = run.table("intervals", &on_row("advance", ROW))?.select_columns(&["pixels", "covering", "seen"]);
    let row_working = RowWorking::new(builder, &scene)?;
    let depths = |x: u32| row_working.nearest_first(x);
    let is_split = run.value(&on_row("split", ROW), "first").is_some();
    let has_tie =
        (0..run.scene.size.width).any(|x| depths(x).windows(2).any(|pair| pair[0].depth(x) - pair[1].depth(x) < 0.1));
    let overlap = (0..run.scene.size.width).filter(|&x| depths(x).len() > 1).count();
    builder.is_suitable = !has_tie && overlap > 1 && is_split == builder.is_hard() && table.rows.len() <= 8;

    let label = |number: u32, column: MessageId| text!("label-in-interval", interval = number, quantity = column);
    builder.begin_stage(text!("exercise-intervals.cut", y = ROW), on_row("sort", ROW));
    let mut intervals: Vec<Interval> = Vec::new();
    for (number, row) in (1_u32..).zip(&mut table.rows) {
        let [first, last] = interval_columns(&row.cells[0])?;
        row.cells[0] = blank::column_set(first..=last);
        row.tone = None;
        let interval = row_working.interval(builder, number, first..=last, intervals.last());
        let blank = builder
            .ask(&mut row.cells[0], number, id!("column-pixels"), BlankKind::Pixels(u32::MAX))
            .worked(interval.pixels)
            .named(label(number, id!("column-pixels")));
        if depths(first).is_empty() {
            blank.accept_dash();
        }
        if let Some(column) = interval.intersection {
            let wrong_end = if column > last { last + 2 } else { last };
            blank.add_slip_at(interval.last, blank::column_set(first..wrong_end), text!("slip-intersection-pixel"));
        }
        intervals.push(interval);
    }
    let mut figure = squared_picture(run, &on_line("buckets"))?;
    figure.marks.retain(|mark| !matches!(mark.shape, MarkShape::Dot(_)) && mark.label.is_none());
    let [from, to] = [0, run.scene.size.width - 1].map(|x| Pixel::new(x, ROW).center());
    figure.marks.push(Mark::line(from, to, Tone::Accent));
    for polygon in geometry.indices().filter_map(|index| screen.project(index)) {
        let id = geometry.id(polygon.index);
        let vertex = polygon.vertices[0].screen.point();
        figure.marks.push(Mark::dot(vertex, Tone::polygon(id)).label(geometry.name(id)));
    }
    builder.sheet.given = vec![card("picture", figure)];

    builder.begin_stage(text!("exercise-intervals.name"), on_row("interval", ROW));
    let names = geometry.indices().map(|polygon| Value::from(geometry.piece_name(polygon)));
    let names: Vec<Value> = names.chain([id!("scan-background").into()]).collect();
    for ((number, row), interval) in (1_u32..).zip(&mut table.rows).zip(&intervals) {
        let farthest = depths(*interval.columns.start()).pop();
        let line = row_working.covering(builder, interval);
        let blank = builder
            .ask(&mut row.cells[1], number, id!("column-covering"), EXACT)
            .worked(line)
            .named(label(number, id!("column-covering")));
        if farthest.is_none() {
            blank.accept_dash();
        }
        let line = row_working.seen(builder, interval);
        let blank = builder
            .ask(&mut row.cells[2], number, id!("column-seen"), BlankKind::Choice(names.clone()))
            .worked(line)
            .named(label(number, id!("column-seen")));
        match farthest {
            Some(farthest) => blank.add_slip_at(line, farthest.name.as_str(), text!("slip-farther-wins")),
            None => blank.accept_dash(),
        };
    }
    builder.set_work_panel(text!("panel-intervals"), vec![table.into()]);
    builder.sheet.min_rows = 9;
    builder.add_mistake_slip(text!("slip-fill-rule"), Mistake::NoFillRule);
    builder.add_mistake_slip(text!("slip-unsplit"), Mistake::UnsplitIntervals);
    Some(())
}
