//! Tests of editing a scene by dragging its objects and points.

use crate::{
    app::{
        document::action::DocumentAction,
        platform::headless::Headless,
        scene_editor::{action::SceneEditorAction, state::Selection},
    },
    base::Size,
    engine::{
        buffer_file,
        catalog::Engine,
        setup::{SceneLoader, Setup, controls, edits, object_edits::MaterialPreset},
    },
    scene::render_options::Channels,
};
use egui::{Key, Modifiers, Rect, Shape, pos2, vec2};
use std::{fs, path::Path};
use strum::IntoEnumIterator;

impl Headless {
    /// The frame that is drawn round the selected object.
    fn frame_of_object(&self) -> Rect {
        let is_frame = |shape: &egui::epaint::RectShape| shape.stroke == egui::Stroke::new(1.5, egui::Color32::WHITE);
        let frame = |shape: &Shape| match shape {
            Shape::Rect(shape) if is_frame(shape) => Some(shape.rect),
            _ => None,
        };
        self.offscreen.shapes.iter().find_map(|clipped| frame(&clipped.shape)).unwrap()
    }
}

#[test]
fn a_ball_is_moved_scaled_turned_copied_and_deleted_in_the_picture_and_the_world() {
    for panel in ["picture", "world"] {
        let mut screen = Headless::open("scanline:1");
        screen.act(DocumentAction::NewScene);
        screen.set("view.panels", vec![vec![panel]]);
        screen.act(SceneEditorAction::SelectObject(0, Selection::Held));
        let frame = screen.frame_of_object();
        let ball = |screen: &Headless| screen.app.state.document.setup().object[0].clone();
        screen.press(Modifiers::NONE, Key::Escape);
        screen.drag(&[frame.center()]);
        assert_eq!(
            (screen.app.state.selected_object(), screen.app.state.per_document.scene_editor.selection()),
            (0, Selection::Held)
        );

        let start = ball(&screen);
        screen.drag(&[frame.center(), frame.center() + vec2(20.0, 0.0), frame.center() + vec2(40.0, 0.0)]);
        let frame_now = screen.frame_of_object();
        assert!(
            ball(&screen).position != start.position
                && (panel == "world" || (frame_now.center().x - frame.center().x - 40.0).abs() < 3.0)
        );
        screen.drag(&[frame_now.right_bottom(), frame_now.right_bottom() + frame_now.size() / 4.0]);
        assert!(matches!(ball(&screen).scale, Some(Channels::Grey(scale)) if (scale - 1.5).abs() < 0.05));
        let knob = screen.frame_of_object().left_bottom();
        screen.drag(&[knob, knob + vec2(50.0, 0.0)]);
        assert!(ball(&screen).rotation.is_some_and(|[x, y, z]| x == 0.0 && y > 20.0 && z == 0.0));
        for _ in 0..3 {
            screen.press(Modifiers::COMMAND, Key::Z);
        }
        assert_eq!(ball(&screen), start);

        screen.press(Modifiers::NONE, Key::Insert);
        assert!(screen.visible_text().contains("Sphere 1") && screen.visible_text().contains("Sphere 3"));
        screen.press(Modifiers::NONE, Key::Delete);
        screen.drag(&[pos2(400.0, 100.0)]);
        screen.press(Modifiers::NONE, Key::Delete);
        assert_eq!((screen.app.state.document.setup().object.len(), ball(&screen)), (2, start));
    }
}

#[test]
fn a_named_material_only_sets_sliders() {
    let setup = Setup::parse("[[object]]\nshape = 'cube'").unwrap();
    for edits in MaterialPreset::iter().map(|preset| preset.edits(0)) {
        assert!(setup.edited(&edits).is_ok() && edits.iter().all(|edit| controls::find(&edit.key).is_some()));
    }
}

#[test]
fn a_texture_shows_in_its_own_colours_on_a_bare_polygon() {
    let source = "camera = { eye = [5, 5, 9], target = [5, 5, 0], height = 2 }\nlight = []\n\
        [[object]]\npolygon = [[4, 4, 0], [6, 4, 0], [6, 6, 0], [4, 6, 0]]\ncolor = [1, 0, 0]\nka = 1";
    let mut setup = Setup::parse(source).unwrap();
    setup.image.size = Size::new(2, 2);
    let folder = tempfile::tempdir().unwrap();
    let texels = [[0, 255, 0], [0, 0, 255], [255, 255, 0], [0, 255, 255]];
    let image = folder.path().join("four.png");
    fs::write(&image, buffer_file::encode_png(setup.image.size, &texels).unwrap()).unwrap();
    let scene = SceneLoader::default().build(&setup).unwrap();
    let textured = setup.edited(&edits::apply_texture(&scene, 0, "texture", Path::new(&image))).unwrap();
    let scene = SceneLoader::default().build(&textured).unwrap();
    assert_eq!(Engine::new(scene.into()).render(None).unwrap().pixels[..], texels);
}

#[test]
fn a_point_stays_under_the_pointer_while_its_paper_would_grow_or_shrink() {
    let mut screen = Headless::open("curves:3");
    let dot = |shape: &Shape| match shape {
        Shape::Circle(circle) if circle.radius == 8.5 => Some(circle.center),
        _ => None,
    };
    let handles: Vec<_> = screen.offscreen.shapes.iter().filter_map(|clipped| dot(&clipped.shape)).collect();
    let points = screen.app.state.document.setup().drawing.points.clone();
    screen.offscreen.events.push(egui::Event::PointerMoved(handles[2]));
    screen.settle();
    let button = egui::PointerButton::Primary;
    let modifiers = Modifiers::NONE;
    screen.offscreen.events.push(egui::Event::PointerButton { pos: handles[2], button, pressed: true, modifiers });
    for step in 0..=5 {
        screen.settle();
        screen.offscreen.events.push(egui::Event::PointerMoved(handles[2].lerp(handles[1], step as f32 / 5.0)));
    }
    screen.settle();
    assert_eq!(screen.app.state.document.setup().drawing.points[2], points[1]);
}
