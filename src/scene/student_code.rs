//! A student's code in a scene: GLSL that replaces the lighting or the rasteriser, or a log of the pixels that their
//! own program wrote.

use super::render_options::Method;
use crate::{
    base::{Pixel, Problem, Rgb, Size, Text, limits, number, text},
    glsl::{self, CompileError, HostInterface, ProgramInstance},
};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const GLSL_EXTENSION: &str = "glsl";
pub const LOG_EXTENSION: &str = "log";

/// The colour of a pixel whose code has failed. It is so bright that it stays magenta under any exposure and in any
/// mirror.
pub const ERROR_COLOR: Rgb = Rgb::new(1e9, -1e9, 1e9);

/// A part of the renderer that can be written in GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum CodePart {
    Light,
    Draw,
}

impl CodePart {
    /// Decides which part some code is, by the functions that it defines. Either part may have a helper that is named
    /// like the other's entry, and a `draw` with parameters is the wrong heading only if there is no `light`.
    pub fn of_source(source: &str) -> Self {
        let functions = glsl::defined_functions(source);
        let has_light = functions.iter().any(|function| function.name == "light");
        let has_draw =
            functions.iter().any(|function| function.name == "draw" && !(function.has_parameters && has_light));
        if has_draw { Self::Draw } else { Self::Light }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Light => "code.light",
            Self::Draw => "code.draw",
        }
    }

    pub fn interface(self, Size { width, height }: Size) -> HostInterface {
        match self {
            Self::Light => HostInterface {
                prelude: "vec3 C, gloss, P, ka, kd, ks; vec2 uv; float n;".to_owned(),
                entries: &["vec3 light(vec3, vec3, vec3, vec3)"],
                heading: "vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il)",
                max_words: limits::LIGHT_WORDS,
            },
            Self::Draw => HostInterface {
                prelude: format!(
                    "const int WIDTH = {width}, HEIGHT = {height};
                    struct Vertex {{ float x, y, z, w; vec2 uv; vec3 color; }};
                    int polygon, count; Vertex v[{}];
                    void plot(int x, int y, vec3 color) {{}}
                    vec3 shade(int x, int y) {{ return vec3(0); }}
                    vec3 shade(int x, int y, vec2 uv) {{ return vec3(0); }}",
                    limits::DRAW_VERTICES
                ),
                entries: &["void draw()", "void begin()", "void finish()"],
                heading: "void draw()",
                max_words: limits::DRAW_WORDS,
            },
        }
    }
}

/// One shader that a student has written.
#[derive(Clone, Debug)]
pub struct StudentShader {
    pub source: Arc<str>,
    /// The compile error, if there is one. `instance` is then the last version that compiled, if any did.
    pub error: Option<CompileError>,
    pub instance: Option<ProgramInstance>,
}

#[derive(Clone, Debug, Default)]
pub struct StudentCode {
    pub light: Option<StudentShader>,
    /// The shader that `light` is compared with, in place of the built-in lighting.
    pub reference_light: Option<StudentShader>,
    pub draw: Option<StudentShader>,
    pub log: Option<Arc<WriteLog>>,
    /// The algorithm that `draw` or `log` stands in for.
    pub replaced_method: Method,
}

impl StudentCode {
    #[inline]
    pub fn light(&self) -> Option<&ProgramInstance> {
        self.light.as_ref()?.instance.as_ref()
    }

    /// Returns the shader that the debugger steps through. A log has none.
    pub fn stepped(&self) -> Option<(CodePart, &StudentShader)> {
        if self.log.is_some() {
            return None;
        }
        match &self.draw {
            Some(draw) => Some((CodePart::Draw, draw)),
            None => self.light.as_ref().map(|light| (CodePart::Light, light)),
        }
    }

    /// Returns the code that renders the correct picture, which leaves out the part that is being checked.
    #[must_use]
    pub fn reference(&self) -> Self {
        let light = if self.draw.is_some() || self.log.is_some() { &self.light } else { &self.reference_light };
        Self { light: light.clone(), ..Self::default() }
    }
}

/// One line of a log, which records the writing of one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelWrite {
    /// The line number, counted from 1.
    pub line: u32,
    pub pixel: Pixel,
    pub color: Vec3,
    pub z: Option<f32>,
    pub polygon: Option<u32>,
}

/// The pixels that a student's own program wrote, in order.
#[derive(Debug)]
pub struct WriteLog {
    pub writes: Vec<PixelWrite>,
    /// Whether its colours are levels from 0 to 255, rather than linear values.
    pub is_levels: bool,
}

impl WriteLog {
    /// Parses a log. A line that does not begin with a number is other output of the program, and is skipped.
    pub fn parse(source: &str, size: Size) -> Result<Self, Problem> {
        let mut writes = Vec::new();
        for (line, content) in (1..).zip(source.lines()) {
            let is_separator = |c: char| c.is_whitespace() || ",;()[]".contains(c);
            let cells = Vec::from_iter(content.split(is_separator).filter(|cell| !cell.is_empty()));
            if cells.first().is_some_and(|first| first.parse::<f32>().is_ok()) {
                writes.push(
                    PixelWrite::parse(line, &cells, size)
                        .map_err(|cause| Problem::new(cause).at_line(line as usize))?,
                );
            }
        }
        if writes.is_empty() {
            return Err(Problem::new(text!("log-empty")));
        }
        let colors = || writes.iter().map(|write| write.color);
        let is_levels = colors().all(|color| color.round() == color) && colors().any(|color| color.max_element() > 1.0);
        Ok(Self { writes, is_levels })
    }
}

impl PixelWrite {
    fn parse(line: u32, cells: &[&str], size: Size) -> Result<Self, Text> {
        let read = |cell: &&str| cell.parse::<f32>().ok().filter(|value| !value.is_nan());
        let numbers = cells.iter().map(|cell| read(cell).ok_or_else(|| text!("log-number", found = *cell)));
        let numbers = numbers.collect::<Result<Vec<f32>, _>>()?;
        let &[x, y, r, g, b, ref rest @ ..] = &numbers[..numbers.len().min(8)] else { return Err(text!("log-form")) };
        let pixel = Pixel::new(x as u32, y as u32);
        if rest.len() > 2 {
            return Err(text!("log-form"));
        }
        if [pixel.x as f32, pixel.y as f32] != [x, y] || !size.contains(pixel) {
            return Err(text!("glsl-fault-outside", x = number::short(x), y = number::short(y)));
        }
        let polygon = rest.get(1).filter(|&&id| id >= 0.0).map(|&id| id as u32);
        Ok(Self { line, pixel, color: Vec3::new(r, g, b), z: rest.first().copied(), polygon })
    }
}

#[cfg(test)]
mod tests {
    use super::CodePart;

    #[test]
    fn code_is_told_apart_by_the_functions_that_it_defines() {
        let light = "vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) { return Il; }";
        let beside_light = [
            "// This is not void draw() {}\n",
            "/* void draw() { } */",
            "void drawn() {}",
            "void draw();",
            "void draw(int x) {}",
            "#if 0\nvoid draw() {}\n#endif\n",
        ];
        for other in beside_light {
            assert_eq!(CodePart::of_source(&format!("{other}{light}")), CodePart::Light, "{other}");
        }
        let rasterisers = [
            "void\tdraw\n( void )\n{}",
            "void /* the entry */ draw() {}",
            "#define ENTRY draw\nvoid ENTRY() {}",
            "void draw(int polygon) {}",
            "void  draw() { plot(0，0, vec3(1)) ",
            &format!("{light} void draw() {{}}"),
        ];
        for source in rasterisers {
            assert_eq!(CodePart::of_source(source), CodePart::Draw, "{source}");
        }
    }
}
