//! Tests from file to pixel: how models look when rendered, and what each convention changes.

use super::{Setup, dotted_keys::parse_edit};
use crate::{
    base::{Conventions, Pixel, Rgb},
    engine::catalog::{self, Engine},
    scene::{Scene, light::LightSource, render_options::Method},
    testing::{self, TempFolder},
};
use base64::{Engine as _, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use std::{path::Path, sync::Arc};

const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
const HEAD_ON: [&str; 4] =
    ["image={size=[16,16],background=1}", "camera={eye=[0,0,5],target=[0,0,0],height=2}", "light=[]", "object.0.ka=1"];

fn built(setup: &Setup, edits: &[&str]) -> Arc<Scene> {
    testing::build(&setup.edited(&Vec::from_iter(edits.iter().map(|edit| parse_edit(edit).unwrap()))).unwrap())
}

fn opened(path: &Path, edits: &[&str]) -> Arc<Scene> {
    built(&Setup::open(path).unwrap(), edits)
}

/// Makes a PNG with red, green, blue and yellow quarters in reading order, each four texels wide. The green one is
/// transparent.
fn four_color_png() -> Vec<u8> {
    let colors = [[255, 0, 0, 255], [0, 255, 0, 0], [0, 0, 255, 255], [255, 255, 0, 255]];
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(8, 8, |x, y| colors[(y / 4 * 2 + x / 4) as usize].into());
    image.write_to(&mut bytes, image::ImageFormat::Png).map(|()| bytes.into_inner()).unwrap()
}

/// Renders a model, and returns the first letter of the colour in each quarter. Every algorithm that uses the Phong
/// model must agree.
fn quarters(path: &Path) -> String {
    let names = [(Rgb::X, 'r'), (Rgb::Y, 'g'), (Rgb::Z, 'b'), (Rgb::X + Rgb::Y, 'y'), (Rgb::ONE, 'w')];
    let methods =
        Method::choices().filter(|&method| catalog::entry(method).techniques.contains(crate::scene::Technique::Phong));
    let mut seen = Vec::from_iter(methods.map(|method| {
        let algorithm = format!("render.algorithm={}", <&str>::from(method));
        let scene = opened(path, &[&HEAD_ON[..], &[&algorithm]].concat());
        let picture = Engine::new(Arc::clone(&scene)).render(None).unwrap();
        let color = |[x, y]: [u32; 2]| crate::base::color::decode(picture.pixels[scene.size.index(Pixel::new(x, y))]);
        let name =
            |at| names.iter().find(|(known, _)| known.abs_diff_eq(color(at), 0.02)).map_or('?', |(_, name)| *name);
        String::from_iter([[4, 4], [12, 4], [4, 12], [12, 12]].map(name))
    }));
    seen.dedup();
    seen.join(" ")
}

/// Writes a glTF square with accessors for positions, texture coordinates, green vertex colours, two translations,
/// joints and weights.
fn gltf(change: impl FnOnce(&mut Value)) -> (TempFolder, std::path::PathBuf) {
    let lists: [(&str, Vec<f32>); 6] = [
        ("VEC3", vec![-1.0, -1.0, 0.0, 1.0, -1.0, 0.0, 1.0, 1.0, 0.0, -1.0, 1.0, 0.0]),
        ("VEC2", vec![0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0]),
        ("VEC3", [0.0, 1.0, 0.0].repeat(4)),
        ("VEC3", vec![0.0, 0.0, 0.0, 3.0, 0.0, 0.0]),
        ("VEC4", vec![0.0; 16]),
        ("VEC4", [1.0, 0.0, 0.0, 0.0].repeat(4)),
    ];
    let uri = |bytes: &[u8]| format!("data:;base64,{}", BASE64_STANDARD.encode(bytes));
    let each = |item: &dyn Fn(usize, &str, &[f32]) -> Value| {
        Value::from_iter(lists.iter().enumerate().map(|(i, (kind, list))| item(i, kind, list)))
    };
    let mut file = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }, {}], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "mode": 6, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0, "sampler": 0 }], "samplers": [{}], "images": [{ "uri": uri(&four_color_png()) }],
        "buffers": each(&|_, _, list| json!({ "byteLength": 4 * list.len(), "uri": uri(&Vec::from_iter(list.iter().flat_map(|it| it.to_le_bytes()))) })),
        "bufferViews": each(&|i, _, list| json!({ "buffer": i, "byteLength": 4 * list.len() })),
        "accessors": each(&|i, kind, list| json!({ "bufferView": i, "componentType": 5126, "type": kind, "count": list.len() / kind[3..].parse::<usize>().unwrap() })),
    });
    change(&mut file);
    let folder = TempFolder::new();
    let path = folder.write("a.gltf", file.to_string());
    (folder, path)
}

#[test]
fn gltf_materials_show_as_they_are_meant() {
    let shown = |change: &dyn Fn(&mut Value)| quarters(&gltf(change).1);
    let moved = |file: &mut Value, by: Value| {
        file["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
            json!({ "KHR_texture_transform": by });
    };
    assert_eq!(shown(&|_| {}), "rgby");
    assert_eq!(shown(&|file| file["materials"][0]["alphaMode"] = "MASK".into()), "rwby");
    assert_eq!(shown(&|file| moved(file, json!({ "offset": [0.5, 0] }))), "gryb");
    assert_eq!(shown(&|file| moved(file, json!({ "rotation": std::f64::consts::FRAC_PI_2 }))), "bryg");
    let clamped = shown(&|file| {
        moved(file, json!({ "offset": [1, 0.5] }));
        file["samplers"][0]["wrapS"] = 33071.into();
    });
    assert_eq!(clamped, "yygg");
    let glossy =
        json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": { "diffuseTexture": { "index": 0 } } } });
    assert_eq!(shown(&|file| file["materials"][0] = glossy.clone()), "rgby");
    let vertex_colored = shown(&|file| {
        file["materials"][0] = json!({});
        file["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = 2.into();
    });
    assert_eq!(vertex_colored, "gggg");
}

#[test]
fn gltf_meshes_stand_as_they_are_posed() {
    let area = |change: &dyn Fn(&mut Value)| opened(&gltf(change).1, &[]).geometry.objects[0].placement.mesh.area();
    let morphed = area(&|file| {
        file["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": 0 }]);
        file["meshes"][0]["weights"] = json!([0.5]);
    });
    let copied = area(&|file| {
        file["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 3 } } })
    });
    let skinned = area(&|file| {
        file["nodes"] = json!([{ "children": [1], "scale": [2, 2, 2] }, { "mesh": 0, "skin": 0, "scale": [9, 9, 9] }]);
        file["skins"] = json!([{ "joints": [0] }]);
        file["meshes"][0]["primitives"][0]["attributes"] = json!({ "POSITION": 0, "JOINTS_0": 4, "WEIGHTS_0": 5 });
    });
    assert_eq!([morphed, copied, skinned], [9.0, 8.0, 16.0]);
}

#[test]
fn what_is_not_read_is_named() {
    let (_folder, path) = gltf(|file| {
        file["extensionsRequired"] = json!(["EXT_new"]);
        file["materials"][0]["occlusionTexture"] = json!({ "index": 0 });
    });
    let warnings = format!("{:?}", Vec::from_iter(opened(&path, &[]).warnings.iter().map(ToString::to_string)));
    assert!(warnings.contains("EXT_new") && warnings.contains("occlusionTexture"), "{warnings}");
}

#[test]
fn obj_and_ply_materials_show_as_they_are_meant() {
    let folder = TempFolder::new();
    let logo = folder.write("my four.png", four_color_png());
    let with = |maps: &str| {
        folder.write("a.mtl", format!("newmtl m\nKd 1 1 1\n{maps}"));
        quarters(&folder.write("a.obj", format!("mtllib a.mtl\nusemtl m\n{SQUARE}")))
    };
    assert_eq!(with("map_Kd my four.png -o 0.5 0 0 -clamp off"), "wryb");
    assert_eq!(with("map_Kd my four.png\nmap_d my four.png"), "rwby");
    assert_eq!(opened(&logo, &[]).geometry.objects[0].placement.masks.iter().flatten().count(), 1);
    assert_eq!(quarters(&folder.write("b.obj", SQUARE.replacen(" 0\n", " 0 0 0 1\n", 4))), "bbbb");
    let properties = "property float x\nproperty float y\nproperty float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue";
    let vertices = ["-1 -1", "1 -1", "1 1", "-1 1"].map(|xy| format!("{xy} 0 255 0 0\n")).concat();
    let ply = format!(
        "ply\nformat ascii 1.0\nelement vertex 4\n{properties}\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n{vertices}4 0 1 2 3\n"
    );
    assert_eq!(quarters(&folder.write("c.ply", ply)), "rrrr");
}

#[test]
fn only_a_model_opened_alone_is_guessed_about() {
    let folder = TempFolder::new();
    folder.write("bare_diffuse.png", four_color_png());
    let bare = folder.write("bare.obj", SQUARE);
    assert_eq!(quarters(&bare), "rwby");
    assert!(opened(&bare, &["object.0.guess=false"]).materials[0].texture.is_none());

    let facet = |vertices: [&str; 3]| {
        format!(
            "facet normal 0 0 0\nouter loop\n{}endloop\nendfacet\n",
            vertices.map(|it| format!("vertex {it}\n")).concat()
        )
    };
    let spike = folder.write(
        "a.stl",
        format!("solid\n{}{}endsolid\n", facet(["0 0 0", "1 0 0", "0 1 0"]), facet(["1 0 0", "0 1 0", "0 0 5"])),
    );
    let height = |edits| opened(&spike, edits).geometry.bounds.max.y;
    assert_eq!([height(&[]), height(&["object.0.up=y"]), height(&["object.0.guess=false"])], [5.0, 1.0, 1.0]);

    folder.write("room.mtl", "newmtl wall\nKd 0.7\nnewmtl lamp\nKe 9");
    let vertices = String::from_iter((0..8).map(|i| format!("v {} {} {}\n", i / 4, i / 2 % 2, i % 2)));
    let faces = "usemtl wall\nf 1 2 6 5\nf 1 5 7 3\nf 1 3 4 2\nf 5 6 8 7\nusemtl lamp\nf 3 7 8 4\n";
    let room = folder.write("room.obj", format!("mtllib room.mtl\n{vertices}{faces}"));
    let is_inside = |edits| matches!(opened(&room, edits).lights[0].source, LightSource::Point(at) if at.min_element() > 0.0 && at.max_element() < 1.0);
    assert!(is_inside(&[]) && !is_inside(&["object.0.guess=false"]));
}

#[test]
fn normals_that_lie_in_their_face_are_dropped() {
    let folder = TempFolder::new();
    let scene = opened(&folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 1 0 0\nvn -1 0 0\nf 1//1 2//1 3//2"), &[]);
    assert!(
        scene.geometry.vertices.iter().all(|&vertex| scene.geometry.vertex_normal(vertex).is_none())
            && scene.warnings.len() == 1
    );
}

#[test]
fn a_preset_is_written_out_and_keys_overrule_it() {
    let setup = Setup::parse("conventions = { preset = 'gambetta', y = 'down', gamma = 2.2 }").unwrap();
    let text = setup.to_text("".as_ref());
    assert!(text.contains("handed = \"left\"") && text.contains("gamma = 2.2") && !text.contains("y = "), "{text}");
    assert_eq!(Setup::parse(&text).unwrap(), setup);
    assert_eq!(built(&setup, &["conventions.preset=textbook"]).conventions, Conventions::textbook());
    assert_eq!(setup.with_conventions(Conventions::textbook()).conventions.gamma, setup.conventions.gamma);
}

#[test]
fn each_convention_of_light_gives_its_closed_form() {
    // The eye, the light and the normal are in one line, so local = ka·C + kd·C + ks = 0.6.
    let wall = "image = { size = [1, 1], background = 0.25 }\ncamera.eye = [0, 0, 5]\nrender.algorithm = 'raytrace'
light = [{ position = [0, 0, 9] }]
object = [{ polygon = [[-9, -9, 0], [9, -9, 0], [0, 9, 0]], color = 0.5, ka = 0.2, kd = 0.6, ks = 0.2 }]";
    let seen = |edits: &[&str]| {
        let picture = Engine::new(built(&Setup::parse(wall).unwrap(), edits)).render(None).unwrap();
        ((picture.buffers)(Pixel::default()).unwrap().color.x, picture.pixels[0][0])
    };
    let glass = "object.1={polygon=[[-9,-9,7],[9,-9,7],[0,9,7]],kt=0.5}";
    let cases: [(&[&str], f32); 8] = [
        (&["conventions.tinted=true"], 0.5),
        (&["conventions.mirrors=blend", "object.0.kr=0.5"], 0.3 + 0.125),
        (&["conventions.preset=gambetta", "object.0.kr=0.5", "render.max_depth=1"], 0.5),
        (&["conventions.past_depth=background", "object.0.kr=0.4", "render.max_depth=1"], 0.7),
        (&[glass], 0.35),
        (&[glass, "conventions.solid_shadows=true"], 0.1),
        (&[glass, "conventions.preset=games101", "conventions.centre=0.5"], 0.3),
        (
            &[
                "conventions.fresnel=true",
                "object.0.kt=1",
                "object.1={polygon=[[-9,-9,-1],[9,-9,-1],[0,9,-1]],color=0,ks=0}",
            ],
            0.6 + 0.04 * 0.25,
        ),
    ];
    for (edits, expected) in cases {
        let edits = [edits, &["conventions.centre=0.5"]].concat();
        assert!((seen(&edits).0 - expected).abs() < 1e-3, "{edits:?}: {}", seen(&edits).0);
    }
    assert_eq!(["conventions.gamma=none", "conventions.gamma=2"].map(|edit| seen(&[edit]).1), [153, 198]);
}
