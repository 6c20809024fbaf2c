//! The exercise on projective texturing: where a point of the world falls on a projector's slide.

use crate::{
    base::{Mistake, Text, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Column, Exhibit, Row, Subject, Table},
    pipeline::shading::projector::SlideProjection,
    teaching::{
        exercise::{
            Difficulty,
            blank::{BlankKind, TWO_DECIMALS, numbers},
            engine_run::EngineRun,
            rng::Rng,
            sheet::Card,
            sheet_builder::{SheetBuilder, card, number_of},
        },
        working::{
            LineId,
            formula::{name, sum, when},
        },
    },
};
use glam::{DMat4, DVec3};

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
        let headings = std::iter::once(Column::new("row", id!("exercise-projector.row")));
        let columns = headings.chain((1..=4).map(|column: usize| Column::new(column.to_string(), column.to_string())));
        let row = |index: usize| {
            let entries = self.entries.row(index).to_array().map(|entry| Value::from(number::trimmed(entry, 2)));
            let cells = std::iter::once(Value::from(index + 1)).chain(entries).collect();
            Row { cells, subject: Some(self.row_subject(index)), ..Row::default() }
        };
        Card { title: self.title.clone(), ..card("projector", Table::new(columns.collect(), (0..4).map(row))) }
    }

    /// Multiplies a point, whose fourth coordinate is 1, by some rows. Each row comes with the symbol of its product.
    /// The matrix is added to what the sheet gives.
    fn multiply(&self, builder: &mut SheetBuilder, point: [LineId; 3], rows: [(usize, &str); 3]) -> [LineId; 3] {
        builder.sheet.given.push(self.card());
        rows.map(|(index, symbol)| {
            let row = index + 1;
            let entries = [1, 2, 3, 4].map(|column: usize| {
                let meaning = text!("working-projector.entry", matrix = self.name, row = row, column = column);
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
    const ONTO_SLIDE: [(usize, &str); 3] = [(0, "s"), (1, "t"), (3, "q")];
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

pub fn projector(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let target = builder.sheet.setup.camera.target?;
    let point = number::Tuple(target.map(number::short).into());
    builder.sheet.statement = text!("exercise-projector.statement", point = point);
    let slide = run.panel("slide", &Anchor::default())?;

    builder.begin_stage(text!("exercise-projector.multiply"), Anchor::default());
    let products = work_product(builder, SlideProjection::of(run.scene.lights.first()?)?, target);
    for (symbol, line) in ["s", "t", "q"].into_iter().zip(products) {
        builder.ask_in_list(symbol, slide.value(symbol)?.clone(), TWO_DECIMALS).worked(line);
    }
    builder.begin_stage(text!("exercise-projector.divide"), Anchor::default());
    let q = number_of(slide.value("q")?)?;
    let divided = numbers(slide.value("at")?)?;
    builder.is_suitable = q.abs() > 1.5 && divided.iter().all(|at| at.abs() > 0.03 && (at - 1.0).abs() > 0.03);
    let mut gets_light = products[2].gt(0.0);
    for ((label, at), product) in ["s/q", "t/q"].into_iter().zip(divided).zip(products) {
        let line = builder.line(label, id!("working-projector.divide"), product / products[2]);
        gets_light = gets_light.and(line.ge(0.0)).and(line.le(1.0));
        builder
            .ask_in_list(label, number::in_full(at).into(), TWO_DECIMALS)
            .worked(line)
            .add_slip(number::in_full(at * q), text!("slip-no-divide"));
    }
    let is_lit = matches!(slide.exhibits.last()?, Exhibit::Note(note) if *note == text!("projector-lit"));
    let [yes, no] = [id!("practice-yes"), id!("practice-no")];
    let line = builder.line(
        id!("working-projector.lit"),
        id!("working-projector.test"),
        when(gets_light, name(yes), name(no)),
    );
    let key = if is_lit { yes } else { no };
    builder
        .ask_in_list(text!("exercise-projector.lit"), key.into(), BlankKind::Choice(vec![yes.into(), no.into()]))
        .worked(line);
    builder.set_list_as_work_panel();
    builder.add_mistake_slip(text!("slip-behind"), Mistake::BackProjection);
    Some(())
}
