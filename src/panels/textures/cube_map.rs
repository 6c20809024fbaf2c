//! Panels about cube maps: a direction inside the cube, the unfolded cube, and the table that relates the two.

use super::{CoordinateReader, texel_lookup::plain_formula};
use crate::{
    base::{
        Size,
        number::{fixed, tuple},
        text,
    },
    exhibit::{
        Canvas, Cells, Diagram3d, Domain, DragHandle, Edit, Mark, MarkShape, Panel, PanelContext, PanelOption, Row,
        RowStatus, Subject, Table, Tone,
        canvas::rectangle,
        columns,
        diagram_3d::{crop_to_square, orbit_camera},
        row,
    },
    pipeline::shading::cube_map::{self, CubeCoordinates},
    scene::texture::{CubeFace, CubeMap, Encoding},
};
use glam::{DVec2, DVec3, Vec2, Vec3};
use std::sync::Arc;

/// The direction that is looked up while no pixel is picked.
pub const DIRECTION: [PanelOption; 3] = [
    PanelOption::new("direction-s", Domain::Number(-1.0, 1.0), 0.8),
    PanelOption::new("direction-t", Domain::Number(-1.0, 1.0), 0.4),
    PanelOption::new("direction-p", Domain::Number(-1.0, 1.0), 0.3),
];

/// Whether the unfolded cube shows u and v on the direction's face.
const FACE_COORDINATES: PanelOption = PanelOption::new("face-coordinates", Domain::Toggle, 0.0);

/// The settings of the unfolded cube.
pub const UNFOLDED_OPTIONS: [PanelOption; 4] = [DIRECTION[0], DIRECTION[1], DIRECTION[2], FACE_COORDINATES];

/// Each face's column and row in the unfolded cross, in which neighbouring faces share an edge.
const CROSS: [DVec2; 6] = {
    use glam::dvec2;
    [dvec2(2.0, 1.0), dvec2(0.0, 1.0), dvec2(1.0, 0.0), dvec2(1.0, 2.0), dvec2(1.0, 1.0), dvec2(3.0, 1.0)]
};
/// The number of cells along a face's side.
const SIDE: f64 = 192.0;

fn subject(face: usize) -> Subject {
    Subject::Item("cube-face", face as u32)
}

/// Returns the edits that set the direction to `to`, and unpick any pixel so that it is used.
fn set_direction(to: Vec3) -> Vec<Edit> {
    let to = (to / to.abs().max_element().max(1.0)).as_dvec3();
    let edits = DIRECTION.iter().zip(to.to_array()).map(|(option, value)| option.set((value * 100.0).round() / 100.0));
    edits.chain([Edit::remove("view.pixel")]).collect()
}

/// Returns the focused pixel's ray into the environment, or else the direction that the options give.
fn direction(cx: &PanelContext) -> Option<Vec3> {
    let Some(pixel) = cx.focused_pixel() else {
        let given = Vec3::from(DIRECTION.map(|option| cx.view.number(&option) as f32));
        return Some(if given == Vec3::ZERO { Vec3::X } else { given });
    };
    let reader = CoordinateReader::of(cx)?;
    let straight = reader.lens.ray(pixel.center()).direction.as_vec3();
    Some(reader.surface(pixel).map_or(straight, |surface| surface.reflection_direction(cx.scene)))
}

/// Returns the face and the direction at a position in the cross.
fn direction_at(at: DVec2) -> Option<(usize, Vec3)> {
    let face = CROSS.iter().position(|&corner| corner == (at / SIDE).floor())?;
    Some((face, CubeFace::ALL[face].direction((at / SIDE).fract().as_vec2())))
}

fn place(direction: Vec3) -> DVec2 {
    let coords = CubeCoordinates::of(direction);
    (CROSS[coords.face] + coords.face_coords().as_dvec2()) * SIDE
}

/// Draws the unfolded cube, and marks where `direction` leaves it.
fn unfolded_canvas(map: CubeMap, encoding: Encoding, direction: Option<Vec3>) -> Canvas {
    let cells = Cells::new(Size::new(4 * SIDE as u32, 3 * SIDE as u32), move |cell| {
        Some(encoding.encode(cube_map::lookup(&map, encoding, direction_at(cell.center())?.1).value()))
    });
    let mut marks = Vec::new();
    for (face, corner) in CROSS.into_iter().enumerate() {
        let frame = MarkShape::Outline(rectangle(corner * SIDE, (corner + 1.0) * SIDE));
        marks.push(Mark::new(frame, Tone::Ink).weight(0.6).with_subject(subject(face)));
        let name = CubeFace::ALL[face].name;
        // A polyline's label gets a background, which it needs in order to be legible over a picture.
        marks.push(
            Mark::new(MarkShape::Polyline(vec![(corner + DVec2::new(0.17, 0.14)) * SIDE]), Tone::Ink).label(name),
        );
    }
    if let Some(direction) = direction {
        let corner = CROSS[CubeCoordinates::of(direction).face];
        marks.push(
            Mark::new(MarkShape::Outline(rectangle(corner * SIDE, (corner + 1.0) * SIDE)), Tone::Accent).weight(2.0),
        );
        marks.push(Mark::dot(place(direction), Tone::Reflected).weight(1.9));
    }
    Canvas {
        marks,
        subjects_at: Some(Arc::new(|at| direction_at(at).map(|(face, _)| subject(face)).into_iter().collect())),
        ..Canvas::raster(Cells { smooth: true, ..cells })
    }
}

/// Draws a direction's coordinates u and v, as its distances from the left side and the top of its face.
fn face_coordinate_marks(direction: Vec3) -> [Mark; 2] {
    let corner = CROSS[CubeCoordinates::of(direction).face] * SIDE;
    let at = place(direction);
    [(at.with_x(corner.x), "u"), (at.with_y(corner.y), "v")]
        .map(|(from, name)| Mark::line(from, at, Tone::Reflected).label(name))
}

pub fn unfolded(cx: &PanelContext) -> Option<Panel> {
    let Some(sky) = &cx.scene.environment else { return Some(Panel::note(text!("cube-none"))) };
    let reader = CoordinateReader::of(cx)?;
    let locate = move |subject| match subject {
        Subject::Pixel(pixel) => Some(place(match reader.surface(pixel) {
            Some(surface) => surface.reflection_direction(&reader.scene),
            None => reader.lens.ray(pixel.center()).direction.as_vec3(),
        })),
        _ => None,
    };
    let direction = direction(cx)?;
    let mut canvas = unfolded_canvas(CubeMap::clone(sky), cx.scene.conventions.gamma, Some(direction));
    if cx.view.is_on(&FACE_COORDINATES) {
        canvas.marks.extend(face_coordinate_marks(direction));
    }
    Some(Panel::default().with(Canvas {
        on_click: Some(Arc::new(|at| direction_at(at).map(|(_, to)| set_direction(to * 0.8)).unwrap_or_default())),
        locate: Some(Arc::new(locate)),
        ..canvas
    }))
}

/// Tabulates the faces with the direction's row highlighted, and shows the arithmetic for that row.
pub fn table(cx: &PanelContext) -> Option<Panel> {
    let direction = direction(cx)?;
    let coords = CubeCoordinates::of(direction);
    let signed = |axis: Vec3| {
        let name = ["s", "t", "p"][axis.abs().max_position()];
        if axis.element_sum() < 0.0 { format!("−{name}") } else { name.to_owned() }
    };
    let rows = CubeFace::ALL.iter().enumerate().map(|(i, face)| Row {
        status: if i == coords.face { RowStatus::Current } else { RowStatus::Plain },
        subject: Some(subject(i)),
        ..row![face.name, signed(face.outward), signed(face.axes[0]), signed(face.axes[1])]
    });
    let [across, down] = [0, 1].map(|i| {
        format!(
            "{} = ({}/{} + 1)/2 = {}",
            ["u", "v"][i],
            fixed(coords.minor[i], 2),
            fixed(coords.major, 2),
            fixed(coords.face_coords()[i], 3)
        )
    });
    let given = tuple(direction.to_array(), 2);
    let panel = Panel::default()
        .with(plain_formula([format!("(s, t, p) = {given}")]))
        .with(Table::new(columns!["cube-face", "cube-major", "cube-across", "cube-down"], rows))
        .with(plain_formula([format!("m = {}", fixed(coords.major, 2)), across, down]));
    let panel = panel.fact("direction", given).fact("face", CubeFace::ALL[coords.face].name);
    Some(panel.fact("major", fixed(coords.major, 2)).fact("at", tuple(coords.face_coords().to_array(), 3)))
}

/// Draws the direction as an arrow from the cube's centre, whose tip can be dragged.
pub fn direction_diagram(cx: &PanelContext) -> Option<Panel> {
    let direction = direction(cx)?;
    let coords = CubeCoordinates::of(direction);
    let tip = direction.as_dvec3();
    let mut diagram = Diagram3d::default();
    for (i, face) in CubeFace::ALL.iter().enumerate() {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|at| face.direction(at).as_dvec3()).to_vec();
        if i == coords.face && !cx.hides_answer {
            diagram.marks.push(Mark::new(MarkShape::Filled(corners.clone()), Tone::Accent).opacity(0.16));
        }
        diagram.marks.push(Mark::new(MarkShape::Outline(corners), Tone::Muted).weight(0.6).with_subject(subject(i)));
    }
    for (axis, name) in DVec3::AXES.into_iter().zip(["s, x", "t, y", "p, z"]) {
        diagram.marks.push(Mark::arrow(DVec3::ZERO, axis * 1.55, Tone::Muted).weight(0.7).label(name));
    }
    let through = tip / f64::from(coords.major);
    if !cx.hides_answer {
        diagram.marks.extend([Mark::line(tip, through, Tone::Reflected).dashed(), Mark::dot(through, Tone::Reflected)]);
    }
    let mut arrow = Mark::arrow(DVec3::ZERO, tip, Tone::Reflected).weight(1.8);
    let reader = CoordinateReader::of(cx);
    if let Some(surface) = reader.as_ref().and_then(|reader| reader.surface(cx.focused_pixel()?)) {
        arrow = arrow.label("R");
        diagram.marks.extend([
            Mark::arrow(DVec3::ZERO, surface.normal.as_dvec3(), Tone::Ink).weight(1.3).label("N"),
            Mark::arrow(DVec3::ZERO, surface.view.as_dvec3(), Tone::Eye).weight(1.3).label("V"),
        ]);
    }
    diagram.marks.push(arrow);
    diagram.handles.push(DragHandle {
        at: tip,
        tone: Tone::Reflected,
        on_drag: Arc::new(|to| set_direction(to.as_vec3())),
    });
    let camera = orbit_camera(&[DVec3::splat(-1.1), DVec3::splat(1.1)], DVec3::new(0.45, 0.42, 1.0), DVec3::Y, cx.view);
    Some(Panel::default().with(crop_to_square(diagram.to_canvas(&camera, cx.view))))
}

/// Shows the normalisation cube map, with the focused pixel's interpolated normal before and after the lookup.
pub fn normalization(cx: &PanelContext) -> Option<Panel> {
    let reader = CoordinateReader::of(cx)?;
    let v = reader.focused(cx).map(|(_, surface)| cx.scene.geometry.attributes(surface.polygon, surface.point).0);
    let panel = Panel::default().with(unfolded_canvas(cube_map::NORMALIZATION.clone(), Encoding::Linear, v));
    let Some(v) = v else { return Some(panel) };
    let stored = cube_map::lookup(&cube_map::NORMALIZATION, Encoding::Linear, v).value();
    let restored = cube_map::normalized(v);
    let [given, stored, unit] = [v, stored, restored].map(|vector| tuple(vector.to_array(), 2));
    let formula = plain_formula([format!("v = {given}"), format!("c = {stored}"), format!("2c − 1 = {unit}")]);
    let panel = panel.with(formula).fact("given", given).fact("stored", stored);
    Some(panel.fact("length", fixed(restored.length(), 3)))
}
