//! The exercise in which a ray tree is grown level by level, and then summed from its leaves.

use crate::{
    base::{Language, MessageId, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Edit, Mark, Row, Table, Tone},
    scene::Scene,
    teaching::{
        exercise::{
            Difficulty,
            blank::{EXACT, THREE_DECIMALS},
            engine_run::EngineRun,
            rng::Rng,
            sheet::Card,
            sheet_builder::{SheetBuilder, card, number_of, on_line},
            topics::blanks_and_graph_paper::label_toward,
        },
        working::{Formula, LineId, formula::count},
    },
};
use glam::DVec2;
use std::{collections::BTreeMap, sync::Arc};

/// Draws a glass ball, a mirror ball and a floor. They are grey and have only ambient light, so each local term is a
/// round number.
pub fn ray_tree_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let kr = rng.tenths(1, 3);
    let kt = rng.tenths(5, 7);
    let mirror = rng.tenths(5, 9);
    let sky = rng.tenths(2, 9);
    let floor = rng.tenths(2, 8);
    let local_value = rng.pick(&[0.05, 0.1]);
    let pixel = [rng.integer(66, 104), rng.integer(22, 58)];
    let depth = 3 + i32::from(difficulty.is_hard());
    let least = if difficulty.is_hard() { 0.055 } else { 0.0 };
    format!(
        "image = {{ size = [120, 90], background = {sky} }}
        camera = {{ eye = [0, 2.6, 5.4], target = [0, 0.6, 0], fov = 36 }}
        render = {{ algorithm = 'raytrace', max_depth = {depth}, min_weight = {least:?} }}
        light = []
        object = [
            {{ shape = 'plane', scale = 3, color = 1, ka = {floor} }},
            {{ shape = 'sphere', position = [0.85, 0.95, 1], scale = 0.85, color = 1, ka = {local_value}, kr = {kr}, kt = {kt} }},
            {{ shape = 'sphere', position = [-1.1, 0.85, -0.1], scale = 0.85, color = 1, ka = 0.1, kr = {mirror} }},
        ]
        view = {{ pixel = {pixel:?}, by = 'ray', panels = [['ray-tree'], ['code', 'ray-table']] }}"
    )
}

/// Returns the name of a row's ray: E for the eye ray, or else its path, such as TR.
fn ray_name(row: &Row) -> String {
    row.cells[0].localize(Language::default())
}

fn parent_of(rows: &[Row], ray: usize) -> Option<usize> {
    rows[..ray].iter().rposition(|row| row.indent < rows[ray].indent)
}

fn children_of(rows: &[Row], ray: usize) -> Vec<usize> {
    (0..rows.len()).filter(|&other| parent_of(rows, other) == Some(ray)).collect()
}

/// Draws the rays as a tree of `levels` levels. Each ray is an arrow down to what it hits.
fn tree_figure(rows: &[Row], levels: u32) -> Card {
    const WIDTH: f64 = 4.4;
    let leaves = Vec::from_iter((0..rows.len()).filter(|&ray| children_of(rows, ray).is_empty()));
    let mut ends = vec![DVec2::ZERO; rows.len()];
    // The leaves are spaced evenly, and each other hit is centred above its children, which come after it.
    for (ray, row) in rows.iter().enumerate().rev() {
        let children = children_of(rows, ray);
        let x = match leaves.binary_search(&ray) {
            Ok(place) => WIDTH * (place as f64 + 0.5) / leaves.len() as f64,
            Err(_) => children.iter().map(|&child| ends[child].x).sum::<f64>() / children.len() as f64,
        };
        ends[ray] = DVec2::new(x, f64::from(row.indent) + 1.0);
    }
    let mut marks = vec![Mark::text(ends[0].with_y(0.0), text!("figure-eye"), Tone::Ink)];
    for (ray, row) in rows.iter().enumerate() {
        let start = parent_of(rows, ray).map_or(ends[0].with_y(0.0), |parent| ends[parent]);
        let [from, to] = [start + 0.17 * DVec2::Y, ends[ray] - 0.17 * DVec2::Y];
        let tone = row.tone.unwrap_or_default();
        let side = DVec2::new(if to.x < from.x { -1.0 } else { 1.0 }, -(to.x - from.x).abs());
        marks.extend([
            Mark { subject: row.subject, ..Mark::arrow(from, to, tone) },
            label_toward(from.midpoint(to), side, ray_name(row), tone),
        ]);
        if let Value::Message(surface, _) = row.cells[1] {
            marks.push(Mark::text(ends[ray], surface, Tone::Ink));
        }
    }
    card("ray-tree", Canvas::diagram(DVec2::new(0.0, -0.3), DVec2::new(WIDTH, f64::from(levels) + 0.3), marks))
}

fn finds(row: &Row, surface: MessageId) -> bool {
    row.cells[1] == surface.into()
}

/// The givens for the surfaces that cast further rays.
struct Coefficients {
    /// The glass's k_r and k_t.
    glass: [LineId; 2],
    mirror: LineId,
}

impl Coefficients {
    fn new(builder: &mut SheetBuilder, scene: &Scene) -> Self {
        let glass = &scene.materials[1];
        Self {
            glass: [
                builder.given("k_r", id!("working-ray-tree.glass-kr"), number::short(glass.kr.x)),
                builder.given("k_t", id!("working-ray-tree.glass-kt"), number::short(glass.kt.x)),
            ],
            mirror: builder.given("k_r", id!("working-ray-tree.mirror-kr"), number::short(scene.materials[2].kr.x)),
        }
    }

    /// Returns the coefficient of each ray that a row's hit can cast, the reflected ray first.
    fn at_hit(&self, row: &Row) -> Vec<LineId> {
        if finds(row, id!("ray-glass")) {
            self.glass.into()
        } else {
            Vec::from_iter(finds(row, id!("ray-mirror")).then_some(self.mirror))
        }
    }

    /// Returns the coefficient by which the parent of a ray multiplies it.
    fn of_ray(&self, rows: &[Row], ray: usize) -> Option<LineId> {
        let is_transmitted = ray_name(&rows[ray]).ends_with('T');
        self.at_hit(&rows[parent_of(rows, ray)?]).get(usize::from(is_transmitted)).copied()
    }
}

/// The lines of the working for a table of rays.
struct TreeWorking {
    /// The weight of each row's ray, and the intensity that it returns.
    weights: Vec<LineId>,
    returns: Vec<LineId>,
    /// For each level but the last, the number of rays that its hits cast.
    counts: Vec<LineId>,
}

impl TreeWorking {
    fn new(builder: &mut SheetBuilder, scene: &Scene, rows: &[Row]) -> Option<Self> {
        let coefficients = Coefficients::new(builder, scene);
        let mut weights = vec![builder.given("w_E", id!("working-ray-tree.eye"), 1)];
        for (ray, row) in rows.iter().enumerate().skip(1) {
            let parent = parent_of(rows, ray)?;
            let [name, surface] = [0, 1].map(|column| rows[parent].cells[column].clone());
            let meaning = text!("working-ray-tree.weight", parent = name, surface = surface);
            let weight = weights[parent] * coefficients.of_ray(rows, ray)?;
            weights.push(builder.line(format!("w_{{{}}}", ray_name(row)), meaning, weight));
        }
        let deepest = rows.iter().map(|row| row.indent).max()?;
        let counts = (0..deepest).map(|level| {
            let hits = rows.iter().zip(weights.iter().copied()).filter(|(row, _)| row.indent == level);
            work_count(builder, scene, &coefficients, &Vec::from_iter(hits), level + 2)
        });
        let counts: Vec<LineId> = counts.collect();
        let returns = work_returns(builder, scene, &coefficients, rows)?;
        for (ray, row) in rows.iter().enumerate() {
            let working = &mut builder.sheet.working;
            working.point_at(weights[ray], row.subject);
            working.point_at(returns[ray], row.subject);
            if let Some(parent) = parent_of(rows, ray) {
                working.point_at(weights[ray], rows[parent].subject);
                working.point_at(returns[parent], row.subject);
            }
        }
        Some(Self { weights, returns, counts })
    }
}

/// Counts the rays of a level, given the rows of the level before it and the lines of their weights.
fn work_count(
    builder: &mut SheetBuilder,
    scene: &Scene,
    coefficients: &Coefficients,
    hits: &[(&Row, LineId)],
    level: u8,
) -> LineId {
    let symbol = format!("n_{level}");
    let line = if builder.is_hard() {
        let least = builder.given("w_{min}", id!("working-ray-tree.least"), number::short(scene.options.min_weight));
        let is_cast =
            |&(row, weight): &(&Row, LineId)| coefficients.at_hit(row).into_iter().map(move |k| (weight * k).ge(least));
        builder.line(symbol, id!("working-ray-tree.count-heavy"), count(hits.iter().flat_map(is_cast)))
    } else {
        let mut hits_on = |symbol: MessageId, surface| {
            let found = hits.iter().filter(|(row, _)| finds(row, surface)).count();
            builder.given(
                symbol,
                text!("working-ray-tree.hits", level = u32::from(level) - 1, surface = surface),
                found,
            )
        };
        let on_glass = hits_on(id!("working-ray-tree.on-glass"), id!("ray-glass"));
        let on_mirror = hits_on(id!("working-ray-tree.on-mirror"), id!("ray-mirror"));
        builder.line(symbol, id!("working-ray-tree.count"), 2.0 * on_glass + on_mirror)
    };
    builder.sheet.working.point_at(line, hits.iter().filter_map(|(row, _)| row.subject));
    line
}

/// Returns the line of the intensity that each row's ray returns.
fn work_returns(
    builder: &mut SheetBuilder,
    scene: &Scene,
    coefficients: &Coefficients,
    rows: &[Row],
) -> Option<Vec<LineId>> {
    let background = builder.given("I_b", id!("working-ray-tree.background"), number::short(scene.background.x));
    let mut returns: BTreeMap<usize, LineId> = BTreeMap::new();
    // A ray's children come after it in the table, so going backwards finds them first.
    for (ray, row) in rows.iter().enumerate().rev() {
        let symbol = format!("I_{{{}}}", ray_name(row));
        let Some(local) = number_of(&row.cells[2]) else {
            returns.insert(ray, builder.line(symbol, id!("working-ray-tree.miss"), background));
            continue;
        };
        let local =
            builder.given("I_{local}", text!("working-ray-tree.local", ray = ray_name(row)), number::trimmed(local, 3));
        let children = children_of(rows, ray);
        let mut intensity = Formula::from(local);
        for &child in &children {
            intensity = intensity + coefficients.of_ray(rows, child)? * returns[&child];
        }
        let cut_off = if children.len() == coefficients.at_hit(row).len() {
            "none"
        } else if u32::from(row.indent) + 1 == scene.options.max_depth {
            "depth"
        } else {
            "weight"
        };
        let meaning = if children.is_empty() { id!("working-ray-tree.leaf") } else { id!("working-ray-tree.returns") };
        let meaning = text!(meaning, surface = row.cells[1].clone(), cut = cut_off);
        returns.insert(ray, builder.line(symbol, meaning, intensity));
    }
    Some(returns.into_values().collect())
}

pub fn ray_tree(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let scene = Arc::clone(&run.scene);
    let pixel = run.view.pixel?;
    let glass = &scene.materials[1];
    let mirror = &scene.materials[2];
    let options = &scene.options;
    let whole = run.standalone_panel("ray-table")?.exhibits.iter().find_map(|exhibit| exhibit.table().cloned())?;
    let mut table = whole.select_columns(&["ray", "ray-meets", "ray-local", "ray-weight", "ray-returns"]);
    let is_cast =
        |row: &Row| [id!("tree-depth"), id!("tree-weight")].iter().all(|&ending| row.cells[1] != ending.into());
    table.rows.retain(is_cast);
    builder.sheet.statement = text!(
        "exercise-ray-tree.statement",
        kr = number::short(glass.kr.x),
        kt = number::short(glass.kt.x),
        mirror = number::short(mirror.kr.x),
        mirrors = table.rows.iter().filter(|row| finds(row, id!("ray-mirror"))).count(),
        sky = number::short(scene.background.x),
        depth = options.max_depth,
        least = number::short(options.min_weight),
    );
    let deepest = table.rows.iter().map(|row| row.indent).max()?;
    builder.is_suitable = u32::from(deepest) + 1 == options.max_depth && (5..=9).contains(&table.rows.len());
    builder.sheet.on_paper = vec![card("ray-table", table.select_columns(&["ray", "ray-meets", "ray-local"]))];
    let whole_tree = tree_figure(&table.rows, options.max_depth);
    builder.sheet.on_paper.push(whole_tree.clone());
    let start = Anchor { row: Some(pixel.y), column: Some(pixel.x), ..on_line("trace") };

    let tree = TreeWorking::new(builder, &scene, &table.rows)?;
    let weights: Vec<f64> = table.rows.iter().map(|row| number_of(&row.cells[3])).collect::<Option<_>>()?;
    let so_far = |table: &Table, level: u8| {
        let mut grown = table.select_columns(&["ray", "ray-meets", "ray-local", "ray-weight"]);
        grown.rows.retain(|row| row.indent <= level);
        grown
    };
    for level in 0..=deepest {
        let kind = if level == 0 {
            "first"
        } else if level == deepest {
            "last"
        } else {
            "between"
        };
        builder.begin_stage(text!("exercise-ray-tree.grow", level = u32::from(level) + 1, kind = kind), start.clone());
        for i in (0..table.rows.len()).filter(|&i| level > 0 && table.rows[i].indent == level).collect::<Vec<_>>() {
            let parent = parent_of(&table.rows, i)?;
            let label = ray_name(&table.rows[i]);
            let local_value = number::in_full(weights[i] / weights[parent]);
            builder
                .ask(&mut table.rows[i].cells[3], label.as_str(), id!("column-ray-weight"), THREE_DECIMALS)
                .worked(tree.weights[i])
                .named(text!("label-ray-weight", ray = label))
                .add_slip_at(tree.weights[i], local_value, text!("slip-own-weight"));
        }
        let grown = so_far(&table, level);
        // The exam level has the first stage's figure, and is given all the rays.
        if builder.difficulty != Difficulty::Exam {
            builder.set_figure(&tree_figure(&grown.rows, options.max_depth));
        }
        let mut exhibits = vec![grown.into()];
        if level < deepest {
            let next = table.rows.iter().filter(|row| row.indent == level + 1).count();
            let label = text!("exercise-ray-tree.count", level = u32::from(level) + 2);
            builder.ask_in_list(label, next.into(), EXACT).worked(tree.counts[usize::from(level)]);
            exhibits.push(builder.take_list().into());
        }
        builder.set_work_panel(text!("panel-ray-table"), exhibits);
    }
    let returned: Vec<f64> = table.rows.iter().map(|row| number_of(&row.cells[4])).collect::<Option<_>>()?;
    for level in (0..=deepest).rev() {
        builder.begin_stage(text!("exercise-ray-tree.sum", level = u32::from(level) + 1), start.clone());
        for (ray, &line) in tree.returns.iter().enumerate() {
            let children = children_of(&table.rows, ray);
            let row = &mut table.rows[ray];
            if row.indent != level {
                continue;
            }
            let name = ray_name(row);
            let local = number_of(&row.cells[2]).unwrap_or(0.0);
            let blank = builder.ask(&mut row.cells[4], name.as_str(), id!("column-ray-returns"), THREE_DECIMALS);
            blank.worked(line).named(text!("label-ray-returns", ray = name));
            blank.add_slip_at(line, number::in_full(returned[ray] - local), text!("slip-no-local"));
            if !children.is_empty() {
                let weighted: f64 = children.iter().map(|&child| weights[child] * returned[child]).sum();
                blank.add_slip_at(line, number::in_full(local + weighted), text!("slip-child-weight"));
            }
        }
    }
    builder.set_figure(&whole_tree);
    // Paper has to list all the rays at once, so it does not ask how many there are.
    builder.sheet.paper_table = Some(table.clone());
    builder.set_work_panel(text!("panel-ray-table"), vec![table.into()]);
    let swapped = [("kr", glass.kt.x), ("kt", glass.kr.x)]
        .map(|(key, value)| Edit::set(format!("object.1.{key}"), f64::from(value)));
    builder.add_slip(text!("slip-kr-kt"), swapped);
    Some(())
}
