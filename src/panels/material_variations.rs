//! Panels that render the scene again with its materials changed: one term at a time, over a grid of coefficients, or
//! as a target to match.

use crate::{
    base::{Conventions, MessageId, Rgb, Size, Srgb8, Text, id, number, text},
    exhibit::{
        Canvas, Cells, Domain, Edit, Exhibit, Mark, Panel, PanelContext, PanelOption, Tone, panel_context::Picture,
    },
    scene::{Material, Scene},
};
use glam::DVec2;
use std::sync::Arc;

/// Renders the finished picture of each scene that it is given, with that scene's algorithm.
pub type RenderPicture = Box<dyn FnMut(Arc<Scene>) -> Option<Picture>>;

/// Renders one view of a scene several times, with different materials.
struct VariationRenderer {
    scene: Scene,
    render: RenderPicture,
}

impl VariationRenderer {
    /// Scales the scene's picture down to at most `width` pixels across.
    fn new(scene: &Scene, width: u32, render: RenderPicture) -> Self {
        let width = width.min(scene.size.width);
        let size = Size::new(width, (scene.size.height * width / scene.size.width).max(1));
        Self { scene: Scene { size, ..scene.clone() }, render }
    }

    fn render(&mut self, change: impl Fn(&mut Material)) -> Option<Picture> {
        let mut scene = self.scene.clone();
        for material in &mut scene.materials {
            change(material);
        }
        (self.render)(Arc::new(scene))
    }

    fn canvas(&self, pixels: Arc<Vec<Srgb8>>) -> Canvas {
        let size = self.scene.size;
        Canvas::picture(
            &self.scene,
            Cells { smooth: true, ..Cells::new(size, move |pixel| Some(pixels[size.index(pixel)])) },
        )
    }
}

/// Shows the ambient, diffuse and specular terms and their sum as four pictures.
pub fn terms(cx: &PanelContext, render: RenderPicture) -> Option<Panel> {
    let mut renderer = VariationRenderer::new(cx.scene, 480, render);
    let parts = [
        (id!("terms-ambient"), [1.0, 0.0, 0.0]),
        (id!("terms-diffuse"), [0.0, 1.0, 0.0]),
        (id!("terms-specular"), [0.0, 0.0, 1.0]),
        (id!("terms-sum"), [1.0; 3]),
    ];
    let pictures = parts.map(|(caption, [a, d, s]): (MessageId, [f32; 3])| {
        let picture = renderer.render(|material| {
            material.ka *= a;
            material.kd *= d;
            material.ks *= s;
            // The other terms that need no light are shown with the ambient term, so that the pictures still add up.
            material.emit *= a;
            material.kr *= a;
            material.kt *= a;
        })?;
        Some(renderer.canvas(picture.pixels).caption(text!(caption)))
    });
    Some(Panel::default().with(Exhibit::Gallery(pictures.into_iter().collect::<Option<_>>()?)))
}

pub const GRID_ACROSS: PanelOption = PanelOption::new("grid-across", Domain::Choice(&["n", "ks", "kd", "ka"]), 0.0);
pub const GRID_DOWN: PanelOption = PanelOption::new("grid-down", Domain::Choice(&["ks", "kd", "ka", "n"]), 0.0);

fn set_coefficients(material: &mut Material, values: &[(&str, f64)]) {
    for &(name, value) in values {
        match name {
            "ka" => material.ka = Rgb::splat(value as f32),
            "kd" => material.kd = Rgb::splat(value as f32),
            "ks" => material.ks = Rgb::splat(value as f32),
            _ => material.n = value as f32,
        }
    }
}

/// Shows the scene over a grid of values of two coefficients. Clicking a cell applies its values.
pub fn grid(cx: &PanelContext, render: RenderPicture) -> Option<Panel> {
    const CELL: u32 = 150;
    let values = |name| match name {
        "n" => [2.0, 10.0, 50.0, 400.0],
        "ka" => [0.0, 0.05, 0.15, 0.4],
        _ => [0.0, 0.2, 0.5, 0.9],
    };
    let across = cx.view.choice(&GRID_ACROSS);
    let down = cx.view.choice(&GRID_DOWN);
    let mut renderer = VariationRenderer::new(
        &Scene { size: Size::new(CELL, CELL), conventions: Conventions::default(), ..Scene::clone(cx.scene) },
        CELL,
        render,
    );
    let chosen = move |column: usize, row: usize| [(across, values(across)[column]), (down, values(down)[row])];
    let pictures = (0..16).map(|i| renderer.render(|material| set_coefficients(material, &chosen(i % 4, i / 4))));
    let pictures: Vec<Picture> = pictures.collect::<Option<_>>()?;
    let cells = Cells::new(Size::new(4 * CELL, 4 * CELL), move |pixel| {
        let picture = &pictures[(pixel.y / CELL * 4 + pixel.x / CELL) as usize];
        Some(picture.pixels[(pixel.y % CELL * CELL + pixel.x % CELL) as usize])
    });
    let mut canvas = Canvas::raster(Cells { smooth: true, ..cells });
    let cell = f64::from(CELL);
    canvas.bounds[0] = DVec2::new(-0.75, -0.25) * cell;
    for i in 0..4 {
        let middle = (i as f64 + 0.5) * cell;
        let label = |name| Text::from(format!("{name} = {}", number::short(values(name)[i])));
        canvas.marks.push(Mark::text(DVec2::new(middle, -0.13 * cell), label(across), Tone::Ink));
        canvas.marks.push(Mark::text(DVec2::new(-0.38 * cell, middle), label(down), Tone::Ink));
    }
    canvas.on_click = Some(Arc::new(move |point| {
        let [column, row] = (point / cell).to_array().map(|place| (place as usize).min(3));
        chosen(column, row).map(|(name, value)| Edit::set(format!("object.0.{name}"), value)).into()
    }));
    Some(Panel::default().with(canvas))
}

pub const TARGET: PanelOption = PanelOption::new("target-number", Domain::Integer(1, 9), 1.0);

/// Shows a picture to match with the sliders. The option [`TARGET`] seeds the choice of its coefficients.
pub fn target(cx: &PanelContext, render: RenderPicture) -> Option<Panel> {
    let mut random = fastrand::Rng::with_seed(cx.view.number(&TARGET) as u64 + 40);
    let choices = [
        ("ka", [0.02, 0.1, 0.2, 0.3]),
        ("kd", [0.2, 0.4, 0.6, 0.8]),
        ("ks", [0.2, 0.4, 0.6, 0.8]),
        ("n", [4.0, 15.0, 60.0, 250.0]),
    ];
    let secret = choices.map(|(name, values)| (name, values[random.usize(..4)]));
    let mut renderer = VariationRenderer::new(cx.scene, 480, render);
    let yours = renderer.render(|_| {})?.pixels;
    let wanted = renderer.render(|material| set_coefficients(material, &secret))?.pixels;
    let squared_errors =
        yours.as_flattened().iter().zip(wanted.as_flattened()).map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2));
    let error = (squared_errors.sum::<f64>() / (3 * yours.len()) as f64).sqrt();
    let verdict = if error < 1.5 { id!("target-matched") } else { id!("target-error") };
    let secrets = secret.map(|(name, value)| format!("{name} = {}", number::short(value))).join(", ");
    let pictures = vec![
        renderer.canvas(wanted).caption(text!("target-wanted")),
        renderer.canvas(yours).caption(text!("target-yours")),
    ];
    Some(Panel::default().with(Exhibit::Gallery(pictures)).with(Exhibit::Note(text!(
        verdict,
        error = number::fixed(error, 1),
        secrets = secrets
    ))))
}
