//! The limits on input, which `docs/limits.md` lists. Input beyond a limit is refused before any work is done.

/// Pixels along either side of the picture.
pub const IMAGE_SIDE: u32 = 4096;
/// Samples that a rasteriser stores: 16 for each pixel at 1920 × 1080.
pub const SAMPLES: usize = 1 << 25;
/// Triangles in one scene.
pub const TRIANGLES: usize = 10_000_000;
/// Objects in one scene.
pub const OBJECTS: usize = 100_000;
/// Lights in one scene.
pub const LIGHTS: usize = 1000;
/// Vertices in one model.
pub const VERTICES: usize = 3 * TRIANGLES;
/// Vertices of one face.
pub const FACE_VERTICES: usize = 10_000;
/// Texels along either side of a texture.
pub const TEXTURE_SIDE: u32 = 16_384;
/// Bytes in a model or image file.
pub const FILE_BYTES: u64 = 2 << 30;
/// Bytes in a setup or lesson file.
pub const SETUP_BYTES: u64 = 16 << 20;
/// Bytes in a `.course` file.
pub const PACK_BYTES: u64 = 128 << 20;
/// Files in a `.course` file.
pub const PACK_FILES: usize = 2000;
/// Bytes in the file that holds all of a user's work.
pub const BACKUP_BYTES: u64 = 256 << 20;
/// Stored texts and files in that file.
pub const BACKUP_ENTRIES: usize = 100_000;
/// Stops in a lesson.
pub const STOPS: usize = 1000;
/// Beats in a stop.
pub const BEATS: usize = 100;
/// List items and characters in the value of a lesson's expression, and in all that it repeats on the way.
pub const EXPRESSION_ITEMS: usize = 1000;
/// Facts that one stop quotes in all its languages, counting those behind each `let`.
pub const STOP_FACTS: usize = 20_000;
/// Lines in the working of a lesson's question.
pub const WORKING_LINES: usize = 50;
/// Bytes in the progress file, which holds a setup for each stop that the student changed.
pub const PROGRESS_BYTES: u64 = 1 << 26;
/// Bytes of text that a share string may expand to.
pub const SHARE_STRING_BYTES: usize = 256 << 10;
/// Exercises and questions in one assignment.
pub const TASKS: usize = 60;
/// The weight of one task.
pub const TASK_WEIGHT: f64 = 1000.0;
/// Students on one printed class list.
pub const CLASS_SIZE: usize = 1000;
/// Students on a class list that hand-ins are compared with.
pub const LISTED_STUDENTS: usize = 20_000;
/// Bytes in a workbook, once it is unpacked.
pub const WORKBOOK_BYTES: u64 = 64 << 20;
/// Files in the folders and archives of hand-ins that are read at one time.
pub const HAND_IN_FILES: usize = 50_000;
/// Bytes in an archive of hand-ins, and in all that is unpacked at one time.
pub const HAND_IN_BYTES: u64 = 512 << 20;
/// Archives of hand-ins that lie one inside another.
pub const NESTED_ARCHIVES: usize = 3;
/// Recent documents that have no unsaved changes.
pub const SAVED_STATES: usize = 60;
/// Levels in a ray tree.
pub const RAY_DEPTH: u32 = 16;
/// Radiosity patches.
pub const PATCHES: u32 = 200_000;
/// A colour's channel, or a material's coefficient.
pub const COEFFICIENT: f64 = 1e6;
/// The magnitude of a coordinate. A product of four must stay finite in `f64`, and a product of two in `f32`.
pub const COORDINATE: f64 = 1e15;
/// Bytes in a student's shader.
pub const SHADER_BYTES: usize = 32 << 10;
/// Lines in a student's shader.
pub const SHADER_LINES: usize = 600;
/// Operations in one call of a student's `light` function.
pub const LIGHT_OPERATIONS: i64 = 10_000;
/// Words of memory for a student's `light` function.
pub const LIGHT_WORDS: usize = 1 << 13;
/// Lights in a scene that a student's `light` function shades.
pub const SHADER_LIGHTS: usize = 8;
/// Operations in one call of a student's rasteriser: a fixed allowance, and a further one for each pixel.
pub const DRAW_OPERATIONS: [i64; 2] = [200_000, 1000];
/// Words of memory for a student's rasteriser.
pub const DRAW_WORDS: usize = 5 << 19;
/// Vertices of a polygon that is passed to a student's rasteriser.
pub const DRAW_VERTICES: usize = 32;
/// Bytes in a log of pixel writes.
pub const LOG_BYTES: u64 = 128 << 20;
/// Texels along either side of a shadow map.
pub const SHADOW_SIDE: u32 = 4096;
/// Texels in one shadow map, times the number of lights.
pub const SHADOW_TEXELS: u64 = 1 << 24;
/// Paths for each pixel.
pub const PATHS: u32 = 1 << 16;
/// Bounces in one path.
pub const BOUNCES: u32 = 128;
/// Surfaces in a BVH whose construction is stepped.
pub const STEPPED_SURFACES: usize = 200_000;
/// Points in a 2D drawing.
pub const DRAWING_POINTS: usize = 16;
/// Transforms in a 2D drawing.
pub const DRAWING_STACK: usize = 6;
/// The magnitude of a number in a 2D drawing.
pub const DRAWING_COORDINATE: f64 = 1000.0;
