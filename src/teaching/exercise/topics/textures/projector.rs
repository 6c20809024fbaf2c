//! The exercise on projective texturing: where a point of the world falls on a projector's slide.

use crate::{
    base::{Mistake, Text, Value, YAxis, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Column, Exhibit, Mark, MarkShape, Row, Subject, Table, Tone, canvas::rectangle},
    pipeline::shading::projector::SlideProjection,
    teaching::{
        exercise::{
            Difficulty,
            blank::{BlankKind, TWO_DECIMALS, numbers},
            engine_run::EngineRun,
            rng::Rng,
            sheet::Card,
            sheet_builder::{SheetBuilder, card, number_of},
            topics::blanks_and_graph_paper::label_toward,
        },
        working::{
            LineId,
            formula::{name, sum, when},
        },
    },
};
use glam::{DMat4, DVec2, DVec3, DVec4};

/// The rows of the last matrix that are needed, each with the symbol of its product.
const ONTO_SLIDE: [(usize, &str); 3] = [(0, "s"), (1, "t"), (3, "q")];

/// Draws a projector, and a wall whose point under the picture's middle pixel has integer coordinates. In the hard
/// exercise the projector is rotated, and the point may be behind it.
pub fn projector_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let mut point = |reach: i32| DVec3::from([(); 3].map(|()| f64::from(rng.integer(-reach, reach))));
    let light = point(3);
    let offset = point(3);
    let aim = if difficulty.is_hard() { DVec3::new(rng.sign() * 3.0, 0.0, -4.0) } else { DVec3::NEG_Z };
    let ahead =
        if difficulty.is_hard() { rng.pick(&[-3.0, 3.0, 4.0, 5.0, 6.0]) } else { rng.pick(&[2.0, 4.0, 5.0, 8.0]) };
    let at = light + offset.with_z(-ahead);
    let wall =
        [[-8.0, -8.0], [8.0, -8.0], [8.0, 8.0], [-8.0, 8.0]].map(|[x, y]| (at + DVec3::new(x, y, 0.0)).to_array());
    let [light, target, eye, at] =
        [light, light + aim, at + DVec3::Z * 9.0 * ahead.signum(), at].map(|point| point.to_array());
    let apex = rng.pick(&[90.0, 53.130_102_354]);
    format!(
        "image.size = [45, 45]
        camera = {{ eye = {eye:?}, target = {at:?}, height = 14 }}
        light = [{{ position = {light:?}, target = {target:?}, apex = {apex:?}, image = 'builtin:grid' }}]
        object = [{{ polygon = {wall:?}, color = 1, ka = 0.06, kd = 0.9, ks = 0 }}]
        view = {{ pixel = [22, 22], panels = [['picture', 'projector'], ['slide']], figure.outlines = 'off' }}"
    )
}

/// A matrix as the sheet shows it.
struct GivenMatrix {
    name: &'static str,
    /// The letter that names its entries.
    letter: char,
    entries: DMat4,
    title: Text,
}

impl GivenMatrix {
    fn row_subject(&self, index: usize) -> Subject {
        Subject::Item(self.name, index as u32)
    }

    /// Shows the matrix as a table, so that a line of the working can light its row.
    fn card(&self) -> Card {
        let columns = ["row", "1", "2", "3", "4"].map(|id| Column::new(id, ""));
        let row = |index: usize| {
            let entries = self.entries.row(index).to_array().map(|entry| Value::from(number::trimmed(entry, 2)));
            let cells =
                std::iter::once(text!("exercise-projector.row", row = index + 1).into()).chain(entries).collect();
            Row { cells, subject: Some(self.row_subject(index)), ..Row::default() }
        };
        Card { title: self.title.clone(), ..card("projector", Table::new(columns.into(), (0..4).map(row))) }
    }

    /// Multiplies a point, whose fourth coordinate is 1, by some rows. Each row comes with the symbol of its product.
    /// The matrix is added to what the sheet gives.
    fn multiply(&self, builder: &mut SheetBuilder, point: [LineId; 3], rows: [(usize, &str); 3]) -> [LineId; 3] {
        builder.sheet.given.push(self.card());
        rows.map(|(index, symbol)| {
            let row = index + 1;
            let entries = [1, 2, 3, 4].map(|column: usize| {
                let meaning = text!("working-projector.entry", matrix = self.name, row = row);
                let entry = number::trimmed(self.entries.row(index)[column - 1], 2);
                builder.given(format!("{}_{{{row}{column}}}", self.letter), meaning, entry)
            });
            let product =
                sum(entries.into_iter().zip(point).map(|(entry, coordinate)| entry * coordinate)) + entries[3];
            let line = builder.line(symbol, text!("working-projector.product", matrix = self.name, row = row), product);
            builder.sheet.working.point_at(line, [self.row_subject(index)]);
            line
        })
    }
}

/// Takes a point of the world through the matrices that the sheet gives, and returns the lines of s, t and q.
fn work_product(builder: &mut SheetBuilder, projection: SlideProjection, point: [f64; 3]) -> [LineId; 3] {
    let point = [0, 1, 2].map(|axis: usize| {
        builder.given(["x", "y", "z"][axis], id!("working-projector.point"), number::short(point[axis]))
    });
    let SlideProjection { view_matrix, projection_matrix, .. } = projection;
    if !builder.is_hard() {
        let whole = GivenMatrix {
            name: "M",
            letter: 'm',
            entries: projection_matrix * view_matrix,
            title: text!("exercise-projector.whole"),
        };
        return whole.multiply(builder, point, ONTO_SLIDE);
    }
    let view = GivenMatrix { name: "M₁", letter: 'a', entries: view_matrix, title: text!("exercise-projector.view") };
    let in_view = view.multiply(builder, point, [(0, "x′"), (1, "y′"), (2, "z′")]);
    GivenMatrix { name: "M₂", letter: 'b', entries: projection_matrix, title: text!("exercise-projector.projection") }
        .multiply(builder, in_view, ONTO_SLIDE)
}

/// The figure of the slide's plane reaches this far beyond the slide.
const MARGIN: f64 = 0.75;

/// Draws the plane of the slide. The exam level does not name its axes, since s/q would say how a coordinate is found.
fn slide_figure(difficulty: Difficulty) -> Card {
    let slide = rectangle(DVec2::ZERO, DVec2::ONE);
    let mut marks = vec![
        Mark::new(MarkShape::Filled(slide), Tone::Light).opacity(0.25).label(text!("figure-slide")),
        label_toward(DVec2::ZERO, -DVec2::ONE, "0", Tone::Muted),
    ];
    for (axis, name) in DVec2::AXES.into_iter().zip(["s/q", "t/q"]) {
        let arrow = Mark::arrow(-MARGIN * axis, (1.0 + MARGIN) * axis, Tone::Muted).weight(0.7);
        marks.push(if difficulty == Difficulty::Exam { arrow } else { arrow.label(name) });
        marks.push(label_toward(axis, axis - 1.0, "1", Tone::Muted));
    }
    let canvas = Canvas::diagram(DVec2::splat(-MARGIN - 0.2), DVec2::splat(1.3 + MARGIN), marks);
    Card { title: text!("figure-slide-plane"), ..card("slide", Canvas { y_axis: YAxis::Up, ..canvas }) }
}

/// Marks a point of the slide's plane or, if that is beyond the figure, the direction in which it lies.
fn slide_point_mark(at: DVec2) -> Mark {
    let label = number::Tuple(at.to_array().map(|coordinate| number::trimmed(coordinate, 2)).into());
    let reach = (at - 0.5).abs().max_element() / (0.5 + MARGIN);
    if reach <= 1.0 {
        return Mark::dot(at, Tone::Accent).weight(1.3).label(label);
    }
    let toward = (at - 0.5) / reach;
    Mark::arrow(0.5 + 0.7 * toward, 0.5 + toward, Tone::Accent).label(label)
}

/// Lists what a sum comes to if one of its products of two negative numbers is taken as negative.
fn with_a_sign_lost(row: DVec4, point: DVec3) -> impl Iterator<Item = f64> {
    let both_negative = (0..3).filter(move |&axis| row[axis] < 0.0 && point[axis] < 0.0);
    both_negative.map(move |axis| row.dot(point.extend(1.0)) - 2.0 * row[axis] * point[axis])
}

pub fn projector(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let target = builder.sheet.setup.camera.target?;
    let point = number::Tuple(target.map(number::short).into());
    builder.sheet.statement = text!("exercise-projector.statement", point = point);
    let slide = run.panel("slide", &Anchor::default())?;

    builder.begin_stage(text!("exercise-projector.multiply"), Anchor::default());
    let projection = SlideProjection::of(run.scene.lights.first()?)?;
    let (last_matrix, operand) = if builder.is_hard() {
        (projection.projection_matrix, projection.view_matrix.transform_point3(target.into()))
    } else {
        (projection.projection_matrix * projection.view_matrix, target.into())
    };
    let products = work_product(builder, projection, target);
    for ((row, symbol), line) in ONTO_SLIDE.into_iter().zip(products) {
        let blank = builder.ask_in_list(symbol, slide.value(symbol)?.clone(), TWO_DECIMALS).worked(line);
        for value in with_a_sign_lost(last_matrix.row(row), operand) {
            blank.add_slip_at(line, number::in_full(value), text!("slip-negative-product"));
        }
    }
    builder.begin_stage(text!("exercise-projector.divide"), Anchor::default());
    let q = number_of(slide.value("q")?)?;
    let divided = numbers(slide.value("at")?)?;
    builder.is_suitable = q.abs() > 1.5 && divided.iter().all(|at| at.abs() > 0.03 && (at - 1.0).abs() > 0.03);
    let mark = slide_point_mark(DVec2::from_slice(&divided));
    let mut gets_light = products[2].gt(0.0);
    for ((label, at), product) in ["s/q", "t/q"].into_iter().zip(divided).zip(products) {
        let line = builder.line(label, id!("working-projector.divide"), product / products[2]);
        builder.sheet.working.highlight(line, [mark.clone()]);
        gets_light = gets_light.and(line.ge(0.0)).and(line.le(1.0));
        builder.ask_in_list(label, number::in_full(at).into(), TWO_DECIMALS).worked(line).add_slip_at(
            line,
            number::in_full(at * q),
            text!("slip-no-divide"),
        );
    }
    let is_lit = matches!(slide.exhibits.last()?, Exhibit::Note(note) if *note == text!("projector-lit"));
    let [yes, no] = [id!("practice-yes"), id!("practice-no")];
    let line = builder.line(
        id!("working-projector.lit"),
        id!("working-projector.test"),
        when(gets_light, name(yes), name(no)),
    );
    builder.sheet.working.highlight(line, [mark]);
    builder.set_figure(&slide_figure(builder.difficulty));
    let key = if is_lit { yes } else { no };
    builder
        .ask_in_list(text!("exercise-projector.lit"), key.into(), BlankKind::Choice(vec![yes.into(), no.into()]))
        .worked(line);
    builder.set_list_as_work_panel();
    builder.add_mistake_slip(text!("slip-behind"), Mistake::BackProjection);
    Some(())
}
