//! One variable of a student's code over the whole picture: its last value in each pixel's call, or at its last write.

use super::{PrimarySurfaces, RenderInSlices};
use crate::{
    algorithms::student_code::StudentRasteriser,
    base::{Pixel, Size, color, number, sliced_task::pause, text},
    exhibit::{Canvas, Cells, Identity, Legend, Panel, PanelContext, palette, scene_canvas::scene_canvas},
    glsl::{Interpreter, ProgramInstance, Type, Variable},
    panels::frame_buffers::range_of,
    pipeline::shading::{phong, student_light::LightCall},
    scene::{Scene, student_code::CodePart},
};
use glam::Vec3;
use std::sync::Arc;

const NAN: [u8; 3] = [255, 0, 255];

/// For each pixel, up to three numbers.
struct WatchedValues {
    values: Vec<Option<Vec3>>,
    count: usize,
}

impl WatchedValues {
    fn new(size: Size) -> Self {
        Self { values: vec![None; size.area()], count: 1 }
    }

    fn put(&mut self, index: usize, kind: &Type, words: &[u32]) {
        let Some(numbers) = kind.numbers(words) else { return };
        self.count = numbers.len().min(3);
        self.values[index] =
            Some(Vec3::from_array(std::array::from_fn(|i| numbers.get(i).map_or(0.0, |&it| it as f32))));
    }
}

async fn of_light(scene: Arc<Scene>, routine: ProgramInstance, name: String, finish: RenderInSlices) -> WatchedValues {
    let mut watched = WatchedValues::new(scene.size);
    // The function that is called is most often the last.
    let variable = routine.program.variables.iter().rfind(|it| it.name == name && it.outlives_call());
    let (Some(variable), Some(light), Some(picture)) =
        (variable, scene.lights.last(), finish(Arc::clone(&scene)).await)
    else {
        return watched;
    };
    let surfaces = PrimarySurfaces::new(&scene, &picture.buffers);
    for (index, pixel) in scene.size.pixels().enumerate() {
        if let Some(surface) = surfaces.at(pixel) {
            let call = LightCall::new(&scene, &surface, &phong::incident(&scene, &surface, light));
            watched.put(
                index,
                variable.kind(),
                variable.words(&call.machine_after(&routine, surface.material, u32::MAX)),
            );
        }
        if index % 64 == 0 {
            pause().await;
        }
    }
    watched
}

async fn of_draw(scene: Arc<Scene>, routine: ProgramInstance, name: String) -> WatchedValues {
    let mut watched = WatchedValues::new(scene.size);
    let written = |pixel, told: &_, machine: &Interpreter| {
        let seen =
            routine.program.visible_variables(told, machine).into_iter().map(|(it, _)| it).find(|it| it.name == name);
        if let Some(variable) =
            seen.or_else(|| routine.program.variables.iter().find(|it| it.name == name && it.outlives_call()))
        {
            watched.put(scene.size.index(pixel), variable.kind(), variable.words(machine));
        }
    };
    let _without_a_picture = StudentRasteriser::finished(&scene, written).await;
    watched
}

/// An array with an item for each pixel, as it is at the cursor.
fn of_array(size: Size, variable: &Variable, machine: &Interpreter) -> Option<WatchedValues> {
    let (mut item, mut count) = variable.kind().items().filter(|_| variable.outlives_call())?;
    if let Type::Array(inner, each) = item.clone() {
        (item, count) = (Type::clone(&inner), if each == size.width { count * each } else { 0 });
    }
    let mut watched = (count as usize == size.area()).then(|| WatchedValues::new(size))?;
    variable
        .words(machine)
        .chunks(item.words() as usize)
        .enumerate()
        .for_each(|(i, words)| watched.put(i, &item, words));
    Some(watched)
}

pub fn panel(cx: &PanelContext, finish: RenderInSlices) -> Option<Panel> {
    let (scene, size) = (Arc::clone(cx.scene), cx.scene.size);
    let code = cx.scene.code.stepped().and_then(|(part, written)| Some((part, written.instance.clone()?)));
    let is_there = |name: &String| code.iter().any(|(_, it)| it.program.variables.iter().any(|it| it.name == *name));
    let (Some(name), Some((part, routine))) = (cx.view.watch.clone().filter(is_there), code.clone()) else {
        return Some(Panel::note(text!("coding-watch")));
    };
    let arrays = routine.program.variables.iter().filter(|it| it.name == name).zip(cx.paused::<StudentRasteriser>());
    let array = arrays.into_iter().find_map(|(variable, moment)| of_array(size, variable, &moment.state.machine));
    let caption =
        text!("coding-watched", name = name.as_str(), when = if array.is_some() { "now" } else { part.into() });
    let watched = match array {
        Some(array) => Arc::new(array),
        None => cx.cached((Identity::of(cx.scene), name.clone()), || async move {
            match part {
                CodePart::Light => of_light(scene, routine, name, finish).await,
                CodePart::Draw => of_draw(scene, routine, name).await,
            }
        })?,
    };
    Some(Panel::default().with(canvas(cx, watched).caption(caption)))
}

/// One number is shown on a ramp. Several are a colour, with −1 black if any is negative.
fn canvas(cx: &PanelContext, watched: Arc<WatchedValues>) -> Canvas {
    let (size, count) = (cx.scene.size, watched.count);
    let at = move |pixel: Pixel| watched.values[size.index(pixel)];
    // What a depth buffer is cleared to would leave no range for the rest.
    let range =
        |of: fn(Vec3) -> f32| range_of(size, |pixel| at(pixel).map(of).filter(|it| it.abs() < 1e8).map(f64::from));
    let [low, high] = range(|value| value.x).unwrap_or([0.0, 1.0]);
    let is_signed = range(Vec3::min_element).is_some_and(|[low, _]| low < 0.0);
    let read = at.clone();
    let cells = Cells::new(size, move |pixel| {
        at(pixel).map(|value| match count {
            _ if value.is_nan() => NAN,
            1 => palette::ramp_color((f64::from(value.x) - low) / (high - low).max(1e-30)),
            _ if is_signed => (value * 127.5 + 127.5).to_array().map(|level| level as u8),
            _ => color::encode(value),
        })
    });
    let cells = cells.text(move |pixel| {
        let number = |value: &f32| {
            if value.abs() < 1e8 { number::significant(*value, 3).to_string() } else { format!("{value:.0e}") }
        };
        read(pixel).map(|value| Vec::from_iter(value.to_array()[..count].iter().map(number)).join("\n"))
    });
    let ramp = Legend::Ramp(number::significant(low, 3).into(), number::significant(high, 3).into());
    Canvas {
        legend: if count == 1 { ramp } else { Legend::None },
        handles: Vec::new(),
        lens: None,
        ..scene_canvas(cx, cells)
    }
}
