//! Tests that the statement which the Rust view highlights for a step is the one that does what the pseudocode says.

use super::{ROOM, variant_scenes};
use crate::{
    engine::{
        catalog::entry,
        timeline::{Anchor, StepSearch},
    },
    exhibit::{Listing, SourceExcerpt},
    scene::Scene,
    step::{Place, SourceFile},
    testing::scene,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// For each line of pseudocode, a fragment of the Rust that carries it out. A line that several algorithms carry out in
/// different ways has a row for each way.
///
/// A line that heads a loop is carried out by the head of the loop or, where each turn is a unit, of the function that
/// is its body. A last line is carried out by whatever ends the work.
const ACTING_CODE: &[(&str, &str)] = &[
    // Line drawing.
    ("dda-slope", "line.slope()"),
    ("dda-round", "(pen.value + 0.5).floor()"),
    ("dda-add", "pen.value += slope"),
    ("bresenham-begin", "d: 2 * short - long"),
    ("bresenham-test", "pen.d >= 0"),
    ("bresenham-turn", "at: pen.at + minor, d: pen.d - 2 * long"),
    ("bresenham-advance", "at: pen.at + major, d: pen.d + 2 * short"),
    ("circle-begin", "d: 1 - radius"),
    ("circle-loop", "loop {"),
    ("circle-plot", "bitmap.plot_octants("),
    ("circle-test", "pen.d < 0"),
    ("circle-across", "(x + 1, y), d: pen.d + 2 * x + 3"),
    ("circle-inward", "(x + 1, y - 1), d: pen.d + 2 * (x - y) + 5"),
    ("lines-loop", "for k in"),
    ("lines-plot", "bitmap.plot("),
    ("lines-done", "match scene.options.plotter"),
    // Clipping.
    ("outcodes-codes", "window.outcode("),
    ("outcodes-accept", "if codes[0] | codes[1] == 0"),
    ("outcodes-reject", "if codes[0] & codes[1] != 0"),
    ("outcodes-choose", ".trailing_zeros()"),
    ("outcodes-cut", "line.ends[outside] = window.intersection("),
    ("barsky-begin", "line.range = [0.0, 1.0]"),
    ("barsky-side", "line.p ="),
    ("barsky-parallel", "if line.p == 0.0"),
    ("barsky-enter", "line.range[0].max(line.q / line.p)"),
    ("barsky-leave", "line.range[1].min(line.q / line.p)"),
    ("barsky-reject", "line.range[0] > line.range[1]"),
    ("barsky-accept", "line.ends = line.range.map("),
    ("hodgman-side", "*input = std::mem::take(output)"),
    ("hodgman-edge", "in edges(input)"),
    ("hodgman-cross", "output.push(window.intersection("),
    ("hodgman-keep", "output.push(edge[1])"),
    ("hodgman-done", "sutherland_hodgman("),
    // Transforms and Bézier curves.
    ("stack-identity", "state.matrix = DMat3::IDENTITY"),
    ("stack-next", "in scene.drawing.stack"),
    ("stack-multiply", "transform.matrix()) * state.matrix"),
    ("stack-apply", "state.matrix.transform_point2(p)"),
    ("stack-normal", "normal_matrix * state.normal"),
    ("casteljau-begin", "*points = control_points"),
    ("casteljau-level", "for level in"),
    ("casteljau-blend", "points[index] = (1.0 - t) * points[index] + t * points[index + 1]"),
    ("casteljau-drop", "points.pop()"),
    ("casteljau-return", "= points[0]"),
    // What several rasterisers share.
    ("zbuffer-clear", "frame_buffer.clear("),
    ("zbuffer-polygon", "fn draw_polygon("),
    ("zbuffer-depth", ".plane.at("),
    ("zbuffer-test", ".nearer(z, stored)"),
    ("zbuffer-store", "].fragment = z"),
    ("scan-shade", "shade("),
    ("scan-write", "frame_buffer.write("),
    ("scan-keep", "} else {"),
    ("scan-done", "self.batches.get(unit - 1) else"),
    ("scan-done", "if unit > state.edge_table.buckets.len()"),
    ("scan-done", "if y as usize == self.rows.len()"),
    ("scan-done", "self.advance(state"),
    ("scan-done", "state.is_done = true"),
    ("scan-done", "if pass == self.scene.options.paths"),
    ("shadow-pass", ".visibility = Visibility::blank("),
    ("shadow-caster", "view.screen.project(index)"),
    ("shadow-texel", "texels.set(texel"),
    ("gouraud-average", "Surface::from_camera("),
    ("gouraud-light", "lit.push(input.shadows.light("),
    ("gouraud-edges", "[along(&span.left), along(&span.right)]"),
    ("gouraud-blend", "left.lerp(right, t)"),
    // The z-buffer, with a depth for each pixel and with a single depth.
    ("zbuffer-row", "for y in"),
    ("zbuffer-span", "for span in"),
    ("stages-transform", "screen.transform("),
    ("stages-cull", "screen.culls("),
    ("stages-clip", "screen.clip("),
    ("stages-project", "screen.assemble("),
    ("onedepth-row", "fn row("),
    ("onedepth-pixel", "nearest = rule.cleared()"),
    ("onedepth-cover", "span.columns.contains(&x)"),
    ("onedepth-test", ".nearer(z, stored)"),
    ("onedepth-store", "nearest = z"),
    ("onedepth-write", "frame_buffer.write("),
    ("onedepth-empty", "= winner else"),
    // The scan-line algorithms.
    ("tables-buckets", "state.edge_table = EdgeTable::build("),
    ("tables-row", "fn row("),
    ("tables-enter", "self.polygons.insert("),
    ("tables-insert", "self.edges.push("),
    ("tables-sort", "self.edges.sort_by("),
    ("tables-retire", ".retired = true"),
    ("tables-leave", "self.polygons.extract_if("),
    ("tables-advance", "active.advance()"),
    ("reciprocal-advance", "active.advance()"),
    ("scanline-clear", "depths.fill("),
    ("scanline-pair", "in active.pairs(y)"),
    ("scanline-depth", "depth.step("),
    ("reciprocal-depth", "depth.step("),
    ("scanline-test", ".nearer(z, stored)"),
    ("scanline-store", "depths[pixel.x as usize] = z"),
    ("interval-interval", "let end ="),
    ("interval-winner", "self.nearest_at_ends("),
    ("interval-split", "crossing_column("),
    ("interval-write", "frame_buffer.write("),
    // Edge functions.
    ("edgefn-fan", "TriangleFan::new("),
    ("edgefn-row", "in batch.rows()"),
    ("edgefn-functions", "triangle.edge_functions(sample)"),
    ("edgefn-outside", "= covered else"),
    ("edgefn-weights", "fan.interpolate("),
    // Texture coordinates.
    ("carry-ends", "coords / w"),
    ("carry-sum", "over_w.advance(x)"),
    ("carry-divide", "divide(over_w.value"),
    ("carry-sides", "[along_edge(&span.left), along_edge(&span.right)]"),
    ("carry-knot", "divide(knot.value"),
    ("carry-along", "ramp.advance(x)"),
    ("carry-fetch", "divide_by_q(coords"),
    ("walk-begin", "self.begin("),
    ("walk-across", ".f += self.axes[axis].per_x"),
    ("walk-up", ".step_texel(1,"),
    ("walk-down", ".step_texel(-1,"),
    ("constantz-slant", "LineFamily::of("),
    ("constantz-line", "DepthLine::new("),
    ("constantz-divide", "line.divide("),
    ("constantz-along", "ramp.advance("),
    ("constantz-write", "frame_buffer.write("),
    // A student's rasteriser, each of whose steps is one run of the interpreter.
    ("own-begin", "self.advance(state"),
    ("own-polygon", "self.advance(state"),
    ("own-statement", "self.advance(state"),
    ("own-plot", "self.advance(state"),
    ("own-finish", "self.advance(state"),
    ("own-fault", "self.advance(state"),
    // Lighting.
    ("phong-color", "color_and_gloss("),
    ("phong-ambient", "base.ambient = surface.material.ka *"),
    ("phong-normal", "normal, view, .. } = *self.surface"),
    ("phong-toward", "incident("),
    ("phong-facing", "n.dot(l)"),
    ("phong-diffuse", "material.kd * terms.n_dot_l"),
    ("phong-mirror", "2.0 * terms.n_dot_l * n - l"),
    ("phong-halfway", "(l + v).normalize"),
    ("phong-r-dot-v", ".dot(v).max(0.0)"),
    ("phong-n-dot-h", ".dot(n).max(0.0)"),
    ("phong-specular", ".powf(material.n)"),
    ("phong-terms", "PhongTerms {"),
    ("phong-returned", "terms.diffuse = LightCall::new("),
    ("phong-added", "PhongTerms {"),
    ("bump-read", "decode_texel("),
    ("bump-tilt", "scale }.normal()"),
    ("shadow-locate", "self.locate("),
    ("shadow-compare", "self.lit_fraction("),
    ("coded-call", "self.enter("),
    ("coded-statement", "run_and_describe_statement()"),
    ("coded-fault", "= ERROR_COLOR"),
    // Ray tracing.
    // The hierarchy is cached with the geometry, so this step only shows the function that builds it.
    ("ray-build", "if unit == 0"),
    ("ray-row", "fn render_row("),
    ("ray-eye", "self.eye_ray("),
    ("ray-write", "state.picture.push("),
    ("ray-done", "state.is_done = true"),
    ("ray-trace", "fn trace("),
    ("ray-limit", "self.color_at_limit("),
    ("ray-limit-color", "self.color_at_limit("),
    ("ray-hit", "self.nearest_hit("),
    ("ray-miss", "shading::background("),
    ("ray-shadow", "self.shadow("),
    ("ray-local", "phong.sum_terms("),
    ("ray-total", "is_total_reflection"),
    ("ray-reflect", "if terms.kr != Rgb::ZERO"),
    ("ray-transmit", "if terms.kt != Rgb::ZERO"),
    ("ray-return", "terms.sum()"),
    // The bounding volume hierarchy.
    ("bvh-enclose", "tree.add_node("),
    ("bvh-leaf", "tree.leaf_surfaces.extend("),
    ("bvh-sort", "self.sorted_along("),
    ("bvh-cost", "split_cost("),
    ("bvh-split", "tree.split("),
    ("bvh-eye", "vec![ROOT]"),
    ("bvh-slabs", "slabs("),
    ("bvh-skip", "> leave.min(range.end)"),
    ("bvh-push", "stack.extend([far, near])"),
    ("bvh-meet", "self.intersect_surfaces("),
    ("bvh-write", "state.picture[pixel] ="),
    // Path tracing.
    ("path-pass", "fn trace_pass("),
    ("path-eye", "PathState::at_eye("),
    ("path-hit", "self.find_next_hit("),
    ("path-miss", "self.background_radiance("),
    ("path-emit", "self.emitted_radiance("),
    ("path-lamp", "path.add_radiance(direct.radiance)"),
    ("path-scatter", "path.scatter("),
    ("path-roulette", "self.russian_roulette("),
    ("path-write", "state.sums[pixel] += path.radiance"),
    // Radiosity.
    ("radiosity-emit", ".emission"),
    ("radiosity-emit", "state.radiosity = self.sources()"),
    ("radiosity-lights", "state.radiosity = self.sources()"),
    ("radiosity-face", "hemicubes.draw(face)"),
    ("radiosity-face", "row_from_cache(state).faces"),
    ("radiosity-row", "hemicubes.row()"),
    ("radiosity-cast", "row_from_cache(state)"),
    ("radiosity-centres", "row_from_cache(state)"),
    ("radiosity-done", "state.is_done = true"),
    ("shoot-repeat", "self.should_continue("),
    ("shoot-pick", "self.pick_shooter("),
    ("shoot-receive", "state.radiosity[j.index()] += gain"),
    ("shoot-spent", "self.finish_shot("),
    ("gather-repeat", "self.should_continue("),
    ("gather-copy", "state.previous.clone_from(&state.radiosity)"),
    ("gather-patch", "state.current_patch = Some(i)"),
    ("gather-lamps", "self.matrix.gathering_row("),
    ("gather-sum", "factor * known[j.index()]"),
    ("jacobi-sum", "factor * known[j.index()]"),
    ("gather-set", "state.radiosity[i.index()] = new"),
    ("gather-sweep", "self.end_sweep("),
];

/// A scene with what the room lacks: a parallel view, a normal map, a small emitter, and glass that traps rays.
const PARALLEL_VIEW: &str = r#"
    image.size = [22, 16]
    camera = { eye = [0.6, 1.2, 4], height = 4 }
    object = [
        { polygon = [[-2, -1, 2], [2, -1, 2], [2, -1, -1], [-2, -1, -1]], coordinates = "plane", normal_map.image = "builtin:studs-normals" },
        { polygon = [[0, 2, 0], [0.1, 2, 0], [0.1, 2, 0.1], [0, 2, 0.1]], emit = 50 },
        { shape = "cube", rotation = [20, 30, 0], scale = 0.7, kt = 0.9, ior = 2 },
    ]
    [render]
    patches = 24
    unshot = 0.02
"#;

/// Two triangles that pass through each other, one of which emits light.
const CROSSING_TRIANGLES: &str = "
    image.size = [12, 8]
    camera.eye = [0, 0, 4]
    object = [
        { polygon = [[-1, -1, 1], [1, -1, -1], [0, 1, 0]], emit = 1 },
        { polygon = [[-1, -1, -1], [1, -1, 1], [0, 1, 0]] },
    ]
    [render]
    paths = 1
";

/// Returns scenes that between them reach every line of every algorithm.
fn scenes() -> Vec<Arc<Scene>> {
    let mut setups = Vec::new();
    for options in [
        "specular = 'halfway'\ninterpolation = 'bilinear'",
        "algorithm = 'raytrace'\nmax_depth = 1\n[conventions]\npast_depth = 'background'",
        "algorithm = 'radiosity'\nmistakes = ['centre-form-factors']",
        "[code]\nlight = 'vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) { return vec3(sqrt(-1.0 - dot(N, N))); }'",
        "[code]\ndraw = 'void draw() {} void finish() { plot(-1, 0, vec3(1.0)); }'",
    ] {
        setups.push(format!("{ROOM}{options}"));
    }
    for options in ["algorithm = 'scanline'", "algorithm = 'raytrace'", "algorithm = 'radiosity'\nsolver = 'jacobi'"] {
        setups.push(format!("{PARALLEL_VIEW}{options}"));
    }
    for options in ["algorithm = 'interval'", "algorithm = 'pathtrace'"] {
        setups.push(format!("{CROSSING_TRIANGLES}{options}"));
    }
    for clipper in ["cohen-sutherland", "liang-barsky"] {
        // The first line crosses the window, and the second passes above it.
        for points in ["[[-2, -1], [6, 5]]", "[[1, 5], [2, 5]]"] {
            setups.push(format!(
                "render = {{ algorithm = 'clipping', clipper = '{clipper}' }}
                drawing = {{ window = [[0, 0], [4, 3]], points = {points} }}"
            ));
        }
    }
    variant_scenes().map(|(_, scene)| scene).chain(setups.iter().map(|setup| scene(setup))).collect()
}

/// Returns what the Rust view shows at the first steps of a scene, and at the first step on each line of pseudocode.
fn listings(scene: &Arc<Scene>) -> Vec<Listing> {
    let mut timeline = (entry(scene.options.algorithm).new_timeline)(scene).unwrap();
    timeline.finish_with_checkpoints(3);
    let mut steps = BTreeSet::from_iter(0..timeline.steps().min(20));
    for line in timeline.last_step().unwrap().lines() {
        steps.extend(timeline.find(StepSearch::anchor(&Anchor::on(line, Place::NOWHERE))));
    }
    steps.into_iter().map(|step| timeline.seek(step).unwrap().0.listing()).collect()
}

/// Returns the code of an excerpt as one line, without its comments.
fn one_line(excerpt: &SourceExcerpt) -> String {
    Vec::from_iter(excerpt.code().map(str::trim).filter(|line| !line.starts_with("//"))).join(" ")
}

fn has_report(code: &str) -> bool {
    code.contains(".report(") || code.contains(".report_if(")
}

/// Returns whether a statement does no work of its own: it only names another variable, or it contains a report.
fn is_filler(statement: &str) -> bool {
    let is_name = |code: &str| code.chars().all(|c| c.is_alphanumeric() || "_.*&".contains(c));
    let binding = statement.strip_prefix("let ").and_then(|rest| rest.strip_suffix(';')?.split_once(" = "));
    let is_alias = binding.is_some_and(|(name, value)| is_name(name.trim_start_matches("mut ")) && is_name(value));
    statement.is_empty() || is_alias || has_report(statement)
}

/// Returns the statement that the Rust view would highlight for each report in a file.
fn reported_statements(source: SourceFile) -> Vec<String> {
    let code = source.code.lines().take_while(|line| !line.starts_with("mod tests {"));
    let reports = code.enumerate().filter(|(_, line)| has_report(line));
    reports.map(|(number, _)| one_line(&SourceExcerpt::statement_before(source, number).unwrap())).collect()
}

#[test]
fn the_highlighted_statement_is_the_one_that_acts() {
    let mut faults = BTreeSet::new();
    let mut listed = BTreeSet::new();
    let mut reached = BTreeSet::new();
    let mut sources = BTreeMap::new();
    for listing in scenes().iter().flat_map(listings) {
        let key = listing.current.key.as_str();
        let excerpt = listing.statement.unwrap_or_else(|| panic!("{key} highlights nothing"));
        let statement = one_line(&excerpt);
        if !ACTING_CODE.iter().any(|&(line, fragment)| line == key && statement.contains(fragment)) {
            faults.insert(format!("{key} highlights `{statement}`, which is not what its rows expect"));
        }
        if listing.callee.is_some() != listing.current.callee.is_some() {
            faults.insert(format!("{key} calls a function that is not in its file"));
        }
        listed.extend(listing.lines.iter().map(|line| line.key.as_str()).filter(|key| !key.ends_with("-heading")));
        reached.insert(key);
        sources.insert(excerpt.source.path, excerpt.source);
    }
    listed.extend(ACTING_CODE.iter().map(|&(line, _)| line));
    faults.extend(listed.difference(&reached).map(|key| format!("no scene reaches {key}")));

    // A line may be reported from several places, not all of which the steps above have visited.
    let statements = Vec::from_iter(sources.into_values().flat_map(reported_statements));
    for statement in &statements {
        if is_filler(statement) || !ACTING_CODE.iter().any(|(_, fragment)| statement.contains(fragment)) {
            faults.insert(format!("a report follows `{statement}`, which carries out no line"));
        }
    }
    for (key, fragment) in ACTING_CODE {
        if !statements.iter().any(|statement| statement.contains(fragment)) {
            faults.insert(format!("no report follows `{fragment}`, which a row expects for {key}"));
        }
    }
    assert!(faults.is_empty(), "\n{}", Vec::from_iter(faults).join("\n"));
}

#[test]
fn filler_is_told_from_work() {
    for filler in ["let plotted = pen;", "let mut last = self.place;", "probe.report(&ROW, place, ())?;", ""] {
        assert!(is_filler(filler), "{filler}");
    }
    for work in ["nearest = z;", "let nearer = rule.nearer(z, stored);", "let is_inside = d < 0;", "for y in rows {"] {
        assert!(!is_filler(work), "{work}");
    }
}
