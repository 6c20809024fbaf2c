//! Darkens the window: all of it for a blank screen, or all but a disc round the pointer for the spotlight.

use crate::app::ui_context::Cx;
use egui::{Color32, Id, LayerId, Order, Pos2, Ui, Vec2};

pub fn show(ui: &Ui, cx: &Cx) {
    let presenter = &cx.state.presenter;
    let screen = ui.ctx().content_rect();
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("spotlight")));
    if presenter.is_screen_blank {
        painter.rect_filled(screen, 0.0, Color32::BLACK);
    } else if presenter.has_spotlight
        && let Some(pointer) = ui.ctx().pointer_latest_pos()
    {
        painter.add(spotlight_mesh(pointer, screen.size().length()));
    }
}

/// Two rings round `center`. The inner one fades from clear to dark, and the outer one covers the rest of the screen.
fn spotlight_mesh(center: Pos2, screen_diagonal: f32) -> egui::Mesh {
    const SPOKES: u32 = 64;
    let dark = Color32::from_black_alpha(165);
    let mut mesh = egui::Mesh::default();
    for spoke in 0..SPOKES {
        let direction = Vec2::angled(std::f32::consts::TAU * spoke as f32 / SPOKES as f32);
        for (radius, color) in [(84.0, Color32::TRANSPARENT), (92.0, dark), (2.0 * screen_diagonal, dark)] {
            mesh.colored_vertex(center + direction * radius, color);
        }
        for ring in 0..2 {
            let here = 3 * spoke + ring;
            let next = 3 * ((spoke + 1) % SPOKES) + ring;
            mesh.add_triangle(here, here + 1, next);
            mesh.add_triangle(here + 1, next + 1, next);
        }
    }
    mesh
}
