//! Tests of the model and image readers, on files as exporters write them and on damaged ones.

use super::{ReadProgress, read_model};
use crate::{
    base::{Language, Problem, Rgb, sliced_task::block_on, text::MISSING},
    engine::setup::Setup,
    scene::{
        mesh::{ABSENT, Mesh, area_vector},
        render_options::Wrap,
    },
    testing::{self, TempFolder, sample_models},
};
use glam::{DVec3, Vec3, Vec4};
use image::ImageFormat;

/// The vertices of a right triangle of area 1.
const VERTICES: &str = "v 0 0 0\nv 2 0 0\nv 0 1 0\n";
const MAPPED: &str = "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";

fn read_in(folder: &TempFolder, name: &str, bytes: impl AsRef<[u8]>) -> Result<Mesh, Problem> {
    block_on(read_model(&folder.write(name, bytes), &ReadProgress::default()))
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Mesh {
    read_in(&TempFolder::new(), name, bytes).unwrap()
}

/// Returns the line and the English cause of the error for a file. The error must name the file.
fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> (Option<usize>, String) {
    let problem = read_in(&TempFolder::new(), name, bytes).unwrap_err();
    assert!(problem.file.as_ref().unwrap().ends_with(name));
    assert!(Language::ALL.iter().all(|&language| !problem.localize(language).contains(MISSING)), "{problem}");
    (problem.line, problem.cause.localize(Language::ENGLISH))
}

/// Reads a triangle whose material `m` has these statements.
fn with_material(folder: &TempFolder, statements: impl AsRef<[u8]>) -> Mesh {
    folder.write("m.mtl", [b"newmtl m\n", statements.as_ref()].concat());
    read_in(folder, "m.obj", MAPPED).unwrap()
}

fn warned_lines(mesh: &Mesh) -> Vec<Option<usize>> {
    mesh.warnings.iter().map(|warning| warning.line).collect()
}

fn read_image(path: &std::path::Path) -> Result<crate::scene::texture::Image, crate::base::Problem> {
    crate::base::sliced_task::block_on(super::read_image(path))
}

#[test]
fn an_obj_reads_the_same_however_it_is_spelled() {
    let clean = format!("{VERTICES}f 1 2 3\n");
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', " \t ").replace('\n', "  \n  "),
        format!("# parts\\lid\\\n{clean}"),
        format!("g parts\\\n{clean}"),
        format!("{VERTICES}f 1 \\\n 2\\\r\n3"),
        format!("{VERTICES}f -3 -2 -1 # the last three\nv 9 9 9"),
        format!("f 1 2 3\n{VERTICES}"),
        "v 0,0 0,0 0,0\nv 2,0 0,0 0,0\nv 0,0 1,0 0,0\nf 1 2 3".to_owned(),
        "v .0 +0 -0 1\nv 0.2E+01 0. 0 nan nan nan\nv 0 1 0 1 0 0\nf 1/ 2// 3".to_owned(),
    ];
    for bytes in
        texts.map(String::into_bytes).into_iter().chain([utf16, [b"# \xc8\xfd\xbd\x5c\n", clean.as_bytes()].concat()])
    {
        let mesh = read("a.OBJ", &bytes);
        let vertices: Vec<DVec3> =
            mesh.vertices.iter().map(|vertex| mesh.positions[vertex.position as usize]).collect();
        assert_eq!(vertices, [DVec3::ZERO, 2.0 * DVec3::X, DVec3::Y], "{}", bytes.escape_ascii());
        assert_eq!(mesh.warnings, []);
    }
}

#[test]
fn a_concave_face_stays_whole() {
    let mesh = read("a.obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4");
    assert_eq!((mesh.faces.len(), mesh.triangle_count(), mesh.area()), (1, 2, 4.0));
}

#[test]
fn a_broken_obj_gets_its_line_and_cause() {
    let cases = [
        ("f 1 2 9\nf 1 2 12", "vertex 9"),
        ("f 0 1 2", "vertex 0"),
        ("f -4 1 2", "vertex -4"),
        ("f 1 2 99999999999", "vertex 99999999999"),
        ("v 1 2", "3 numbers"),
        ("v 1 nan 2", "nan"),
        ("v 1e300 0 0", "1e15"),
        (&format!("f {}", "1 2 3 ".repeat(4000)), "10000 vertices"),
    ];
    for (statement, expected) in cases {
        let (line, cause) = refusal("a.obj", format!("{VERTICES}{statement}"));
        assert!(line == Some(4) && cause.contains(expected), "{line:?} {cause}");
    }
    assert!(refusal("a.obj", VERTICES).1.contains("no faces"));
    assert!(refusal("a.obj", "version https://git-lfs.github.com/spec/v1\n").1.contains("LFS"));
    for name in ["a.obj", "a.ply", "a.stl", "a.glb"] {
        assert_eq!(refusal(name, "").0, None);
    }
}

#[test]
fn what_a_face_can_do_without_is_a_warning() {
    let mesh =
        read("a.obj", format!("{VERTICES}vn 0 0 1\nf 1//1 2//1 3//2\nf 1/-5 2/1 3/1\nf 1 2\nusemtl brass\nf 1 2 3"));
    assert_eq!(mesh.faces.len(), 3);
    assert_eq!(warned_lines(&mesh), [6, 7, 5, 8].map(Some));
    assert_eq!((mesh.vertices[2].normal, mesh.vertices[4].coords), (ABSENT, ABSENT));
}

#[test]
fn smoothing_groups_stand_in_for_normals() {
    let roof = |first: &str, second: &str| {
        let mesh =
            read("a.obj", format!("v 0 0 0\nv 0 0 1\nv 1 -1 0\nv -1 -1 0\ns {first}\nf 1 2 3\ns {second}\nf 2 1 4"));
        mesh.normals.get(mesh.vertices[0].normal as usize).map(|normal| normal.normalize())
    };
    assert!(roof("1", "1").unwrap().abs_diff_eq(Vec3::Y, 1e-6));
    assert!(roof("1", "2").unwrap().abs_diff_eq(Vec3::new(1.0, 1.0, 0.0).normalize(), 1e-6));
    assert_eq!(roof("off", "1"), None);
}

#[test]
fn material_names_are_matched_as_bytes() {
    let folder = TempFolder::new();
    folder.write("two words.mtl", b"newmtl \xba\xec\nKd 1 0 0\nnewmtl unused\n");
    folder.write("b.mtl", b"  newmtl \xc0\x5c\nKd 0 0 1\nnewmtl Material #2\nKd 0,5\n");
    let faces =
        b"usemtl \xba\xec\nf 1 2 3\nusemtl \xc0\x5c\nf 1 2 3\nusemtl Material #2 \nf 1 2 3\nmtllib two words.mtl b.mtl";
    let mesh = read_in(&folder, "a.obj", [VERTICES.as_bytes(), faces].concat()).unwrap();
    let colors: Vec<Rgb> = mesh.materials.iter().map(|material| material.color).collect();
    assert_eq!((colors, mesh.referenced_files.len()), (vec![Rgb::X, Rgb::Z, Rgb::splat(0.5)], 2));
}

#[test]
fn d_counts_before_tr_and_nothing_is_invisible() {
    let folder = TempFolder::new();
    let cases = [
        ("d 0.75", 0.25),
        ("Tr 0.25", 0.25),
        ("d 0.75\nTr 0.75", 0.25),
        ("Tr 1\nd 1", 0.0),
        ("Tr 1", 0.0),
        ("d 0", 0.0),
    ];
    for (statements, kt) in cases {
        let material = &with_material(&folder, statements).materials[0];
        assert_eq!((material.kt.x, material.kd.x), (kt, 1.0 - kt), "{statements}");
    }
}

#[test]
fn textures_are_found_from_another_machine() {
    let folder = TempFolder::new();
    for name in ["old wall.png", "maps/wood.png", "砖.png", "Textures/sky.png"] {
        folder.write(name, sample_models::image(ImageFormat::Png));
    }
    let names: [&[u8]; 8] = [
        b"old wall.png",
        b"\"OLD WALL.PNG\"",
        br"Maps\wood.png",
        br"C:\Users\student\maps\wood.png",
        br"\\server\share\old wall.png",
        b"\xd7\xa9.png",
        b"sky.png",
        b"-bm 1 -blendu on -mm 0 1 old wall.png",
    ];
    for name in names {
        let mesh = with_material(&folder, [b"map_kd ", name].concat());
        assert!(mesh.materials[0].texture.is_some() && mesh.warnings.is_empty(), "{}", name.escape_ascii());
    }
    let missing = with_material(&folder, "Kd 0 0 0\nmap_Kd nowhere.png");
    assert_eq!(warned_lines(&missing), [Some(3)]);
    assert_ne!(missing.materials[0].color, Rgb::ZERO);
}

#[test]
fn a_map_takes_its_options_and_needs_no_kd() {
    let folder = TempFolder::new();
    folder.write("1.tga", sample_models::image(ImageFormat::Tga));
    let mesh = with_material(&folder, "map_Kd -s 2 3 1 -o 0.5 -clamp on 1.tga");
    assert_eq!(mesh.coords[mesh.vertices[2].coords as usize], Vec4::new(0.5, 3.0, 0.0, 1.0));
    assert_eq!(
        (mesh.materials[0].color, mesh.materials[0].texture.as_ref().unwrap().wrap),
        (Rgb::ONE, [Wrap::Clamp; 3])
    );
}

#[test]
fn images_are_told_by_their_bytes() {
    let folder = TempFolder::new();
    for format in [ImageFormat::Png, ImageFormat::Tga, ImageFormat::Bmp, ImageFormat::Pnm] {
        let image = read_image(&folder.write("a.jpg", sample_models::image(format))).unwrap();
        assert_eq!(image.texels, sample_models::TEXELS, "{format:?}");
    }
    assert_eq!(
        read_image(&folder.write("a.png", sample_models::image(ImageFormat::Jpeg))).unwrap().size.to_array(),
        [2, 2, 1]
    );
    for (bytes, cause) in
        [("P6 16000 16000 255 ", "less data than it declares"), ("P6 20000 1 255 ", "16384"), ("<html>", "not a PNG")]
    {
        assert!(read_image(&folder.write("a.ppm", bytes)).unwrap_err().to_string().contains(cause), "{bytes}");
    }
}

#[test]
fn every_sample_holds_the_same_square() {
    for (name, bytes) in sample_models::squares() {
        let mesh = read(name, bytes);
        let facing: DVec3 =
            mesh.faces.iter().map(|face| area_vector(&mesh.positions, &mesh.vertices[face.vertices.range()])).sum();
        assert_eq!((mesh.triangle_count(), facing, &mesh.warnings[..]), (2, 4.0 * DVec3::Z, &[][..]), "{name}");
    }
}

#[test]
fn a_small_file_that_claims_to_be_huge_is_refused() {
    let stl = |count: u32| [&[0; 80][..], &count.to_le_bytes(), &[0; 50]].concat();
    assert!(refusal("a.stl", stl(u32::MAX)).1.contains("holds only 1"));
    assert!(refusal("a.ply", sample_models::PLY.replace("face 1", "face 99999999999")).1.contains("10,000,000"));
    assert!(
        refusal("a.ply", sample_models::PLY.replace("vertex 4", "vertex 4000000"))
            .1
            .contains("less data than it declares")
    );
    assert!(
        refusal("a.gltf", sample_models::gltf().replace("\"count\": 4", "\"count\": 4000000"))
            .1
            .contains("less data than it declares")
    );
}

#[test]
fn a_setup_that_asks_for_too_many_triangles_is_refused_before_anything_is_made() {
    let setup = Setup::parse("object = [{ model = 'unread.obj' }, { shape = 'cube', segments = 1024 }]").unwrap();
    let problem = crate::engine::setup::SceneLoader::default().build(&setup).unwrap_err();
    assert!(problem.to_string().contains("object.1: the scene has more than the limit of 10,000,000"), "{problem}");
    assert_eq!(crate::engine::setup::SceneLoader::default().advance(&setup).err(), Some(problem));
}

#[test]
fn other_formats_name_what_is_broken() {
    assert_eq!(refusal("a.ply", sample_models::PLY.replace("4 0 1 2 3", "4 0 1 2 4")).0, Some(16));
    assert_eq!(refusal("a.ply", sample_models::PLY.replace("2 2 0", "2 x 0")).0, Some(14));
    assert_eq!(refusal("a.stl", "solid\nouter loop\nvertex 1 2\n").0, Some(3));
    assert!(
        refusal("a.gltf", sample_models::gltf().replace("\"children\": [1]", "\"children\": [0]"))
            .1
            .contains("nodes[0]")
    );
    assert!(
        refusal("a.gltf", sample_models::gltf().replace("\"POSITION\": 0", "\"POSITION\": 7")).1.contains("Accessor 7")
    );
}

#[test]
fn gltf_textures_are_the_right_way_up() {
    let mesh = read("a.gltf", sample_models::gltf());
    assert_eq!(mesh.materials[0].texture.as_ref().unwrap().image.texels, sample_models::TEXELS);
    assert_eq!(mesh.coords[0], Vec4::new(0.0, 1.0, 0.0, 1.0));
}

#[test]
fn a_model_arrives_framed_and_lit_whatever_its_size_and_place() {
    let folder = TempFolder::new();
    for (origin, size) in [(0.0, 1e-7), (6e6, 0.1), (-3.0, 1e9)] {
        for axes in [[DVec3::X, DVec3::Y], [DVec3::X, DVec3::Z], [DVec3::Z, DVec3::Y]] {
            let vertices = [DVec3::ZERO, axes[0], axes[1]].map(|vertex| origin + size * vertex);
            let source =
                vertices.map(|p| format!("v {} {} {}\n", p.x, p.y, p.z)).concat() + "v 1e12 1e12 1e12\nf 1 2 3";
            let mut setup = Setup::open(&folder.write("a.obj", source)).unwrap();
            setup.image.size = [40, 30].into();
            let picture = testing::textbook(&testing::build(&setup));
            let lit = picture.pixels.iter().filter(|pixel| pixel[0] > 120).count();
            assert!(lit > 200, "{lit} pixels at {origin}, {size}, {axes:?}");
        }
    }
}

#[test]
fn a_setup_reads_the_same_however_it_was_saved() {
    let folder = TempFolder::new();
    let clean = "[image]\nsize = [4, 3]\n[[object]]\nshape = 'cube'\n";
    let open = |bytes: &[u8]| Setup::open(&folder.write("a.toml", bytes)).unwrap();
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n\n  "),
    ];
    let utf16 = texts[0].encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(open(&bytes), open(clean.as_bytes()), "{}", bytes.escape_ascii());
    }
}
