//! Cube maps: a direction in the cube, the cube unfolded, and the table that joins them.

use super::{Reader, texel::plain};
use crate::{
    base::{
        Size,
        number::{fixed, tuple},
        text,
    },
    exhibit::{
        Canvas, Cells, Domain, Edit, Handle, Knob, Mark, Panel, PanelContext, Row, Shape, Space, Standing, Subject,
        Table, Tone,
        canvas::rectangle,
        columns, row,
        space::{observer, squared},
    },
    scene::texture::{CubeFace, CubeMap, Encoding},
    shade::cube::{self, Exit},
};
use glam::{DVec2, DVec3, Vec2, Vec3};
use std::sync::Arc;

/// The direction that is looked up while no pixel is picked.
pub const DIRECTION: [Knob; 3] = [
    Knob::new("direction-s", Domain::Number(-1.0, 1.0), 0.8),
    Knob::new("direction-t", Domain::Number(-1.0, 1.0), 0.4),
    Knob::new("direction-p", Domain::Number(-1.0, 1.0), 0.3),
];

/// Each face's column and row in the unfolded cross, where neighbours meet edge to edge.
const CROSS: [DVec2; 6] = {
    use glam::dvec2;
    [dvec2(2.0, 1.0), dvec2(0.0, 1.0), dvec2(1.0, 0.0), dvec2(1.0, 2.0), dvec2(1.0, 1.0), dvec2(3.0, 1.0)]
};
/// The cells along a face's side.
const SIDE: f64 = 192.0;

fn subject(face: usize) -> Subject {
    Subject::Item("cube-face", face as u32)
}

/// The edits that make `to` the direction, in place of a picked pixel's.
fn aim(to: Vec3) -> Vec<Edit> {
    let to = (to / to.abs().max_element().max(1.0)).as_dvec3();
    let knobs = DIRECTION.iter().zip(to.to_array()).map(|(knob, value)| knob.set((value * 100.0).round() / 100.0));
    knobs.chain([Edit::remove("view.pixel")]).collect()
}

/// The focused pixel's ray into the environment, or else the knobs' direction.
fn direction(cx: &PanelContext) -> Option<Vec3> {
    let Some(pixel) = cx.focus() else {
        let given = Vec3::from(DIRECTION.map(|knob| cx.view.number(&knob) as f32));
        return Some(if given == Vec3::ZERO { Vec3::X } else { given });
    };
    let reader = Reader::of(cx)?;
    let straight = reader.lens.ray(pixel.center()).direction.as_vec3();
    Some(reader.surface(pixel).map_or(straight, |surface| surface.mirrored(cx.scene)))
}

/// The direction at a place in the cross.
fn direction_at(at: DVec2) -> Option<(usize, Vec3)> {
    let face = CROSS.iter().position(|&corner| corner == (at / SIDE).floor())?;
    Some((face, CubeFace::ALL[face].direction((at / SIDE).fract().as_vec2())))
}

fn place(direction: Vec3) -> DVec2 {
    let exit = Exit::of(direction);
    (CROSS[exit.face] + exit.at().as_dvec2()) * SIDE
}

/// The cube unfolded, with the place where `direction` leaves it.
fn cross(map: CubeMap, encoding: Encoding, direction: Option<Vec3>) -> Canvas {
    let cells = Cells::new(Size::new(4 * SIDE as u32, 3 * SIDE as u32), move |cell| {
        Some(encoding.encode(cube::lookup(&map, encoding, direction_at(cell.center())?.1).value()))
    });
    let mut marks = Vec::new();
    for (face, corner) in CROSS.into_iter().enumerate() {
        let frame = Shape::Ring(rectangle(corner * SIDE, (corner + 1.0) * SIDE));
        marks.push(Mark::new(frame, Tone::Ink).weight(0.6).about(subject(face)));
        let name = CubeFace::ALL[face].name;
        // The label of a path is set on a backing, which it needs over a picture.
        marks.push(Mark::new(Shape::Path(vec![(corner + DVec2::new(0.17, 0.14)) * SIDE]), Tone::Ink).label(name));
    }
    if let Some(direction) = direction {
        let corner = CROSS[Exit::of(direction).face];
        marks.push(Mark::new(Shape::Ring(rectangle(corner * SIDE, (corner + 1.0) * SIDE)), Tone::Accent).weight(2.0));
        marks.push(Mark::dot(place(direction), Tone::Reflected).weight(1.9));
    }
    Canvas {
        marks,
        subjects: Some(Arc::new(|at| direction_at(at).map(|(face, _)| subject(face)).into_iter().collect())),
        ..Canvas::raster(Cells { smooth: true, ..cells })
    }
}

pub fn unfolded(cx: &PanelContext) -> Option<Panel> {
    let Some(sky) = &cx.scene.environment else { return Some(Panel::note(text!("cube-none"))) };
    let reader = Reader::of(cx)?;
    let locate = move |subject| match subject {
        Subject::Pixel(pixel) => Some(place(match reader.surface(pixel) {
            Some(surface) => surface.mirrored(&reader.scene),
            None => reader.lens.ray(pixel.center()).direction.as_vec3(),
        })),
        _ => None,
    };
    Some(Panel::default().with(Canvas {
        pick: Some(Arc::new(|at| direction_at(at).map(|(_, to)| aim(to * 0.8)).unwrap_or_default())),
        locate: Some(Arc::new(locate)),
        ..cross(CubeMap::clone(sky), cx.scene.conventions.gamma, Some(direction(cx)?))
    }))
}

/// The table of faces with the direction's row lit, and the arithmetic of that row.
pub fn table(cx: &PanelContext) -> Option<Panel> {
    let direction = direction(cx)?;
    let exit = Exit::of(direction);
    let signed = |axis: Vec3| {
        let name = ["s", "t", "p"][axis.abs().max_position()];
        if axis.element_sum() < 0.0 { format!("−{name}") } else { name.to_owned() }
    };
    let rows = CubeFace::ALL.iter().enumerate().map(|(i, face)| Row {
        standing: if i == exit.face { Standing::Current } else { Standing::Plain },
        subject: Some(subject(i)),
        ..row![face.name, signed(face.outward), signed(face.axes[0]), signed(face.axes[1])]
    });
    let [across, down] = [0, 1]
        .map(|i| format!("({}/{} + 1)/2 = {}", fixed(exit.minor[i], 2), fixed(exit.major, 2), fixed(exit.at()[i], 3)));
    let given = tuple(direction.to_array(), 2);
    let panel = Panel::default()
        .with(plain([format!("(s, t, p) = {given}")]))
        .with(Table::new(columns!["cube-face", "cube-major", "cube-across", "cube-down"], rows))
        .with(plain([across, down]));
    let panel = panel.fact("direction", given).fact("face", CubeFace::ALL[exit.face].name);
    Some(panel.fact("major", fixed(exit.major, 2)).fact("at", tuple(exit.at().to_array(), 3)))
}

/// The direction as an arrow from the cube's middle, with its tip in hand.
pub fn in_space(cx: &PanelContext) -> Option<Panel> {
    let direction = direction(cx)?;
    let (exit, tip, mut space) = (Exit::of(direction), direction.as_dvec3(), Space::default());
    for (i, face) in CubeFace::ALL.iter().enumerate() {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|at| face.direction(at).as_dvec3()).to_vec();
        let is_lit = i == exit.face && !cx.veiled;
        space.marks.extend(is_lit.then(|| Mark::new(Shape::Area(corners.clone()), Tone::Accent).opacity(0.16)));
        space.marks.push(Mark::new(Shape::Ring(corners), Tone::Muted).weight(0.6).about(subject(i)));
    }
    for (axis, name) in DVec3::AXES.into_iter().zip(["s, x", "t, y", "p, z"]) {
        space.marks.push(Mark::arrow(DVec3::ZERO, axis * 1.55, Tone::Muted).weight(0.7).label(name));
    }
    let through = tip / f64::from(exit.major);
    if !cx.veiled {
        space.marks.extend([Mark::line(tip, through, Tone::Reflected).dashed(), Mark::dot(through, Tone::Reflected)]);
    }
    space.marks.push(Mark::arrow(DVec3::ZERO, tip, Tone::Reflected).weight(1.8));
    space.handles.push(Handle { at: tip, tone: Tone::Reflected, drag: Arc::new(|to| aim(to.as_vec3())) });
    let camera = observer(&[DVec3::splat(-1.1), DVec3::splat(1.1)], DVec3::new(0.45, 0.42, 1.0), DVec3::Y, cx.view);
    Some(Panel::default().with(squared(space.flatten(&camera, cx.view))))
}

/// The normalisation cube, with the focused pixel's interpolated normal going in and coming out.
pub fn normalization(cx: &PanelContext) -> Option<Panel> {
    let reader = Reader::of(cx)?;
    let v = reader.focused(cx).map(|(_, surface)| cx.scene.geometry.attributes(surface.polygon, surface.point).0);
    let panel = Panel::default().with(cross(cube::NORMALIZATION.clone(), Encoding::Linear, v));
    let Some(v) = v else { return Some(panel) };
    let (stored, restored) = (cube::lookup(&cube::NORMALIZATION, Encoding::Linear, v).value(), cube::normalized(v));
    let [given, stored, unit] = [v, stored, restored].map(|vector| tuple(vector.to_array(), 2));
    let formula = plain([format!("v = {given}"), format!("c = {stored}"), format!("2c − 1 = {unit}")]);
    let panel = panel.with(formula).fact("given", given).fact("stored", stored);
    Some(panel.fact("length", fixed(restored.length(), 3)))
}
