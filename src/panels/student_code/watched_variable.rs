//! Shows one variable of a student's code over the whole picture.
//!
//! For a lighting function, a pixel shows the variable's last value in that pixel's call. For a rasteriser, it shows
//! the value at the pixel's last write.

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

const NAN_COLOR: [u8; 3] = [255, 0, 255];

/// Up to three components of the variable, for each pixel.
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
            Some(Vec3::from_array(std::array::from_fn(|i| numbers.get(i).map_or(0.0, |&number| number as f32))));
    }
}

async fn of_light(scene: Arc<Scene>, instance: ProgramInstance, name: String, render: RenderInSlices) -> WatchedValues {
    let mut watched = WatchedValues::new(scene.size);
    // If several functions have a variable of this name, the entry point usually comes last.
    let variable =
        instance.program.variables.iter().rfind(|variable| variable.name == name && variable.outlives_call());
    let (Some(variable), Some(light), Some(picture)) =
        (variable, scene.lights.last(), render(Arc::clone(&scene)).await)
    else {
        return watched;
    };
    let surfaces = PrimarySurfaces::new(&scene, &picture.buffers);
    for (index, pixel) in scene.size.pixels().enumerate() {
        if let Some(surface) = surfaces.at(pixel) {
            let call = LightCall::new(&scene, &surface, &phong::incident(&scene, &surface, light));
            let interpreter = call.interpreter_after(&instance, surface.material, u32::MAX);
            watched.put(index, variable.kind(), variable.words(&interpreter));
        }
        if index % 64 == 0 {
            pause().await;
        }
    }
    watched
}

async fn of_draw(scene: Arc<Scene>, instance: ProgramInstance, name: String) -> WatchedValues {
    let mut watched = WatchedValues::new(scene.size);
    let on_write = |pixel, event: &_, interpreter: &Interpreter| {
        let visible = instance.program.visible_variables(event, interpreter);
        let in_scope = visible.into_iter().map(|(variable, _)| variable).find(|variable| variable.name == name);
        let lasting =
            || instance.program.variables.iter().find(|variable| variable.name == name && variable.outlives_call());
        if let Some(variable) = in_scope.or_else(lasting) {
            watched.put(scene.size.index(pixel), variable.kind(), variable.words(interpreter));
        }
    };
    // If the code cannot be run, the panel shows whatever was written until then.
    let _ = StudentRasteriser::finished(&scene, on_write).await;
    watched
}

/// Returns the current contents of a variable, if it is an array with one item for each pixel.
fn of_array(size: Size, variable: &Variable, interpreter: &Interpreter) -> Option<WatchedValues> {
    if !variable.outlives_call() {
        return None;
    }
    let (mut item, mut count) = variable.kind().items()?;
    if let Type::Array(inner, row_length) = item.clone() {
        if row_length != size.width {
            return None;
        }
        item = Type::clone(&inner);
        count *= row_length;
    }
    if count as usize != size.area() {
        return None;
    }
    let mut watched = WatchedValues::new(size);
    for (index, words) in variable.words(interpreter).chunks(item.words() as usize).enumerate() {
        watched.put(index, &item, words);
    }
    Some(watched)
}

pub fn panel(cx: &PanelContext, render: RenderInSlices) -> Option<Panel> {
    let scene = Arc::clone(cx.scene);
    let size = cx.scene.size;
    let code = cx.scene.code.stepped().and_then(|(part, shader)| Some((part, shader.instance.clone()?)));
    let exists = |name: &String| {
        code.iter().any(|(_, instance)| instance.program.variables.iter().any(|variable| variable.name == *name))
    };
    let (Some(name), Some((part, instance))) = (cx.view.watch.clone().filter(exists), code.clone()) else {
        return Some(Panel::note(text!("coding-watch")));
    };
    let variable = instance.program.variables.iter().find(|variable| variable.name == name);
    let array = variable
        .zip(cx.paused::<StudentRasteriser>())
        .and_then(|(variable, paused)| of_array(size, variable, &paused.state.machine));
    let caption =
        text!("coding-watched", name = name.as_str(), when = if array.is_some() { "now" } else { part.into() });
    let watched = match array {
        Some(array) => Arc::new(array),
        None => cx.cached((Identity::of(cx.scene), name.clone()), || async move {
            match part {
                CodePart::Light => of_light(scene, instance, name, render).await,
                CodePart::Draw => of_draw(scene, instance, name).await,
            }
        })?,
    };
    Some(Panel::default().with(canvas(cx, watched).caption(caption)))
}

/// Shows one component on a colour ramp, and several as a colour. If any value is negative, black stands for −1.
fn canvas(cx: &PanelContext, watched: Arc<WatchedValues>) -> Canvas {
    let size = cx.scene.size;
    let count = watched.count;
    let at = move |pixel: Pixel| watched.values[size.index(pixel)];
    // Huge values, such as the one that a depth buffer is cleared to, would leave no range for the rest.
    let range = |of: fn(Vec3) -> f32| {
        range_of(size, |pixel| at(pixel).map(of).filter(|value| value.abs() < 1e8).map(f64::from))
    };
    let [low, high] = range(|value| value.x).unwrap_or([0.0, 1.0]);
    let is_signed = range(Vec3::min_element).is_some_and(|[low, _]| low < 0.0);
    let read = at.clone();
    let cells = Cells::new(size, move |pixel| {
        at(pixel).map(|value| match count {
            _ if value.is_nan() => NAN_COLOR,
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
