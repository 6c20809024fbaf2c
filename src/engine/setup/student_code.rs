//! The `[code]` table of a setup: loading and compiling a student's GLSL, and the edits that start and stop using it.

use super::{
    SceneLoader, Setup, build_scene::blame_key, dotted_keys::is_glsl_path, edits::assign, scene_loader::cached,
    schema::CodeSpec,
};
use crate::{
    base::{Problem, files, limits},
    engine::catalog,
    exhibit::Edit,
    glsl::{self, ProgramInstance},
    scene::{
        Technique,
        render_options::Method,
        student_code::{CodePart, StudentCode, StudentShader, WriteLog},
    },
    step::Level,
};
use std::{path::Path, sync::Arc};

// The code that a student starts from.
const LIGHT_TEMPLATE: &str = include_str!("../../../assets/coding/light.glsl");
const DRAW_TEMPLATE: &str = include_str!("../../../assets/coding/draw.glsl");
const REFERENCE_KEY: &str = "code.right";

impl Setup {
    /// Returns the algorithm that runs. A student's rasteriser or log takes the place of `render.algorithm`.
    pub fn method(&self) -> Method {
        if self.code.draw.is_some() || self.code.log.is_some() { catalog::STUDENT_CODE } else { self.render.algorithm }
    }

    /// Returns the student's GLSL for one part, or the path of its file.
    pub fn student_code(&self, part: CodePart) -> Option<&str> {
        if part == CodePart::Light { self.code.light.as_deref() } else { self.code.draw.as_deref() }
    }

    /// Returns the job that renders the correct picture, with which the student's is compared.
    #[must_use]
    pub fn reference(&self) -> Self {
        let CodeSpec { light, right, uniforms, .. } = self.code.clone();
        let light = if self.method() == catalog::STUDENT_CODE { light } else { right };
        Self { code: CodeSpec { light, uniforms, ..CodeSpec::default() }, ..self.job() }
    }

    /// Returns the first compile error in its shaders, if there is one.
    pub fn compile_error(&self, code: &StudentCode) -> Option<Problem> {
        let CodeSpec { light, right, draw, .. } = &self.code;
        let all = [
            (CodePart::Light.key(), light, &code.light),
            (REFERENCE_KEY, right, &code.reference_light),
            (CodePart::Draw.key(), draw, &code.draw),
        ];
        all.into_iter().find_map(|(key, given, shader)| {
            let (given, StudentShader { source, error, .. }) = given.as_ref().zip(shader.as_ref())?;
            let error = error.as_ref()?;
            if is_glsl_path(given) {
                Some(Problem::new(error.cause.clone()).in_file(Path::new(given)).at_line(error.line(source)))
            } else {
                Some(Problem::new(error.message(source)).at_key(key))
            }
        })
    }
}

/// Restores the default panels of whatever runs next, and sets the step size.
fn reset_view(by: Level) -> [Edit; 3] {
    [Edit::remove("view.panels"), Edit::remove("view.widths"), assign("view.by", by)]
}

/// Returns the code that a student starts from.
pub fn template(part: CodePart) -> &'static str {
    if part == CodePart::Light { LIGHT_TEMPLATE } else { DRAW_TEMPLATE }
}

/// Returns the edits that let a student write a part of the renderer, starting from `source` or else from the template.
pub fn start_editing(part: CodePart, source: Option<String>) -> Vec<Edit> {
    let by = if part == CodePart::Light { Level::Term } else { Level::Line };
    let set = [Edit::set(part.key(), source.unwrap_or(template(part).to_owned())), Edit::remove("code.log")];
    set.into_iter().chain(reset_view(by)).collect()
}

/// Returns the edits that show a log of pixel writes.
pub fn show_log(path: &Path) -> Vec<Edit> {
    [assign("code.log", path)].into_iter().chain(reset_view(Level::Pixel)).collect()
}

/// Returns the edits that remove one key of `[code]`.
pub fn stop_editing(key: &str) -> Vec<Edit> {
    [Edit::remove(key)].into_iter().chain(reset_view(Level::Line)).collect()
}

impl SceneLoader {
    /// Loads and compiles the setup's code. A shader that does not compile is not an error here: it carries its compile
    /// error, and the last version that did compile keeps running.
    pub fn code(&mut self, setup: &Setup) -> Result<StudentCode, Problem> {
        let CodeSpec { light, right, draw, log, .. } = &setup.code;
        let is_lit = catalog::entry(setup.render.algorithm).techniques.contains(Technique::Phong);
        let light = if is_lit { light.as_ref() } else { None };
        let right = if is_lit { right.as_ref() } else { None };
        let log = log.as_ref().map(|path| {
            self.watch(path);
            let parse = || WriteLog::parse(&files::read_text(path, limits::LOG_BYTES)?, setup.image.size);
            let key = format!("{path:?} {:?}", setup.image.size);
            cached(&mut self.logs, key, parse)
                .map_err(|problem| blame_key("code.log".to_owned())(problem.in_file(path)))
        });
        let mut shader =
            |part, key, given: Option<&String>| given.map(|given| self.shader(setup, part, key, given)).transpose();
        Ok(StudentCode {
            light: shader(CodePart::Light, CodePart::Light.key(), light)?,
            reference_light: shader(CodePart::Light, REFERENCE_KEY, right)?,
            draw: shader(CodePart::Draw, CodePart::Draw.key(), draw.as_ref())?,
            log: log.transpose()?,
            replaced_method: setup.render.algorithm,
        })
    }

    fn shader(
        &mut self,
        setup: &Setup,
        part: CodePart,
        key: &'static str,
        given: &str,
    ) -> Result<StudentShader, Problem> {
        let size = setup.image.size;
        let mut source = given.to_owned();
        let mut error = None;
        if is_glsl_path(given) {
            self.watch(Path::new(given));
            // Invalid bytes are harmless in a comment, and the compiler reports them anywhere else.
            let text = files::DecodedText::read(Path::new(given), limits::SETUP_BYTES);
            source = text.map_err(blame_key(key.to_owned()))?.to_string_lossy();
        }
        // A program has the picture's size compiled in, so it cannot outlast a change of size.
        self.programs.retain(|known, (compiled_size, _)| *known != key || *compiled_size == size);
        if self.programs.get(key).is_none_or(|(_, program)| program.source != source) {
            match glsl::compile(&source, &part.interface(size)) {
                Ok(program) => {
                    self.programs.insert(key, (size, Arc::new(program)));
                }
                Err(found) => error = Some(found),
            }
        }
        let instance = self.programs.get(key).map(|(_, program)| {
            let value = |uniform: &glsl::Uniform| {
                setup.code.uniforms.get(&uniform.name).map_or(uniform.initial, |&it| it as f32)
            };
            ProgramInstance { program: Arc::clone(program), values: program.uniforms.iter().map(value).collect() }
        });
        Ok(StudentShader { source: source.into(), error, instance })
    }
}
