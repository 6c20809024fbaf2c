//! The stated limits. Input beyond one is refused before any work is done; `docs/limits.md` lists them.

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
/// Corners of one face.
pub const FACE_VERTICES: usize = 10_000;
/// Texels along either side of a texture.
pub const TEXTURE_SIDE: u32 = 16_384;
/// Bytes in a model or image file.
pub const FILE_BYTES: u64 = 2 << 30;
/// Bytes in a setup or lesson file.
pub const SETUP_BYTES: u64 = 16 << 20;
/// Bytes in a course's one file, and the files that it may hold.
pub const PACK_BYTES: u64 = 128 << 20;
pub const PACK_FILES: usize = 2000;
/// Stops in a lesson, and beats in a stop.
pub const STOPS: usize = 1000;
pub const BEATS: usize = 100;
/// Progress holds a setup for each stop that was changed.
pub const PROGRESS_BYTES: u64 = 1 << 26;
/// Bytes of setup text that a shared code may expand to.
pub const SHARE_STRING_BYTES: usize = 256 << 10;
/// Exercises and questions in one assignment.
pub const TASKS: usize = 60;
/// Students on one printed class list.
pub const CLASS_SIZE: usize = 1000;
/// Recent states that are in no file; and those that are, or are stops of lessons.
pub const UNSAVED_STATES: usize = 200;
pub const SAVED_STATES: usize = 60;
/// Levels in a ray tree.
pub const RAY_DEPTH: u32 = 16;
/// Radiosity patches.
pub const PATCHES: u32 = 200_000;
/// A colour's channel, or a material's coefficient.
pub const COEFFICIENT: f64 = 1e6;
/// The magnitude of a coordinate. Products of four must stay finite in `f64`, and of two in `f32`.
pub const COORDINATE: f64 = 1e15;
/// Bytes and lines in a piece of GLSL.
pub const SHADER_BYTES: usize = 32 << 10;
pub const SHADER_LINES: usize = 600;
/// Operations in one call of `light`, the numbers that it may hold, and the lights that it may be called for.
pub const LIGHT_OPERATIONS: i64 = 10_000;
pub const LIGHT_WORDS: usize = 1 << 13;
pub const SHADER_LIGHTS: usize = 8;
/// Operations in one call of a student's rasteriser: this many, and this many for each pixel.
pub const DRAW_OPERATIONS: [i64; 2] = [200_000, 1000];
/// The numbers that it may hold, and the corners of a polygon that it is given.
pub const DRAW_WORDS: usize = 5 << 19;
pub const DRAW_VERTICES: usize = 32;
/// Bytes in a log of writes.
pub const LOG_BYTES: u64 = 128 << 20;
/// Texels along a side of a shadow map, and in one face of every light's.
pub const SHADOW_SIDE: u32 = 4096;
pub const SHADOW_TEXELS: u64 = 1 << 24;
/// Paths for each pixel, and the bounces of one.
pub const PATHS: u32 = 1 << 16;
pub const BOUNCES: u32 = 128;
/// Surfaces in the hierarchy that is stepped.
pub const STEPPED_SURFACES: usize = 200_000;
/// A drawing's points and transforms, and the size of its numbers.
pub const DRAWING_POINTS: usize = 16;
pub const DRAWING_STACK: usize = 6;
pub const DRAWING_COORDINATE: f64 = 1000.0;
