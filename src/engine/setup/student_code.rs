//! The `[code]` of a setup: reading and compiling it, and the edits that begin and end it.

use super::{
    SceneLoader, Setup, build_scene::blame_key, dotted_keys::is_glsl_path, edits::assign, scene_loader::cached,
    schema::CodeSpec,
};
use crate::{
    base::{Problem, files, limits},
    engine::catalog,
    exhibit::Edit,
    glsl,
    glsl::ProgramInstance,
    scene::{
        Technique,
        render_options::Method,
        student_code::{CodePart, StudentCode, StudentShader, WriteLog},
    },
    step::Level,
};
use std::{path::Path, sync::Arc};

/// What each part starts as.
const LIGHT_TEMPLATE: &str = include_str!("../../../assets/coding/light.glsl");
const DRAW_TEMPLATE: &str = include_str!("../../../assets/coding/draw.glsl");
const REFERENCE_KEY: &str = "code.right";

impl Setup {
    /// The algorithm that is run.
    pub fn method(&self) -> Method {
        if self.code.draw.is_some() || self.code.log.is_some() { catalog::STUDENT_CODE } else { self.render.algorithm }
    }

    /// The job that gives the right picture for a student's code.
    #[must_use]
    pub fn reference(&self) -> Self {
        let CodeSpec { light, right, uniforms, .. } = self.code.clone();
        let light = if self.method() == catalog::STUDENT_CODE { light } else { right };
        Self { code: CodeSpec { light, uniforms, ..CodeSpec::default() }, ..self.job() }
    }

    /// Why some of its code does not compile, if any does not.
    pub fn compile_error(&self, code: &StudentCode) -> Option<Problem> {
        let CodeSpec { light, right, draw, .. } = &self.code;
        let all = [
            (CodePart::Light.key(), light, &code.light),
            (REFERENCE_KEY, right, &code.reference_light),
            (CodePart::Draw.key(), draw, &code.draw),
        ];
        all.into_iter().find_map(|(key, given, written)| {
            let (given, StudentShader { source, error, .. }) = given.as_ref().zip(written.as_ref())?;
            let complaint = error.as_ref()?;
            Some(match is_glsl_path(given) {
                true => Problem::new(complaint.cause.clone()).in_file(Path::new(given)).at_line(complaint.line(source)),
                false => Problem::new(complaint.message(source)).at_key(key),
            })
        })
    }
}

/// Gives the usual panels and step of whatever is then run.
fn reset_view(by: Level) -> [Edit; 3] {
    [Edit::remove("view.panels"), Edit::remove("view.widths"), assign("view.by", by)]
}

/// Has a student write a part, from some source or else from ours.
pub fn start_editing(part: CodePart, source: Option<String>) -> Vec<Edit> {
    let (usual, by) =
        if part == CodePart::Light { (LIGHT_TEMPLATE, Level::Term) } else { (DRAW_TEMPLATE, Level::Line) };
    let set = [Edit::set(part.key(), source.unwrap_or(usual.to_owned())), Edit::remove("code.log")];
    set.into_iter().chain(reset_view(by)).collect()
}

/// Shows a log of writes.
pub fn show_log(path: &Path) -> Vec<Edit> {
    [assign("code.log", path)].into_iter().chain(reset_view(Level::Pixel)).collect()
}

/// Takes out one key of `[code]`.
pub fn stop_editing(key: &str) -> Vec<Edit> {
    [Edit::remove(key)].into_iter().chain(reset_view(Level::Line)).collect()
}

impl SceneLoader {
    /// Code that does not compile is no problem here: it comes with its complaint, and the last that did runs on.
    pub fn code(&mut self, setup: &Setup) -> Result<StudentCode, Problem> {
        let CodeSpec { light, right, draw, log, .. } = &setup.code;
        let is_lit = catalog::entry(setup.render.algorithm).techniques.contains(Technique::Phong);
        let log = log.as_ref().map(|path| {
            self.watch(path);
            let parse = || WriteLog::parse(&files::read_text(path, limits::LOG_BYTES)?, setup.image.size);
            let key = format!("{path:?} {:?}", setup.image.size);
            cached(&mut self.logs, key, parse)
                .map_err(|problem| blame_key("code.log".to_owned())(problem.in_file(path)))
        });
        let mut written =
            |part, key, given: Option<&String>| given.map(|given| self.shader(setup, part, key, given)).transpose();
        Ok(StudentCode {
            light: written(CodePart::Light, CodePart::Light.key(), light.as_ref().filter(|_| is_lit))?,
            reference_light: written(CodePart::Light, REFERENCE_KEY, right.as_ref().filter(|_| is_lit))?,
            draw: written(CodePart::Draw, CodePart::Draw.key(), draw.as_ref())?,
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
        let (size, mut source, mut error) = (setup.image.size, given.to_owned(), None);
        if is_glsl_path(given) {
            self.watch(Path::new(given));
            // Invalid bytes are harmless in a comment, and the compiler reports them anywhere else.
            let text = files::DecodedText::read(Path::new(given), limits::SETUP_BYTES);
            source = text.map_err(blame_key(key.to_owned()))?.to_string_lossy();
        }
        self.programs.retain(|known, (then, _)| *known != key || *then == size);
        if self.programs.get(key).is_none_or(|(_, program)| program.source != source) {
            match glsl::compile(&source, &part.interface(size)) {
                Ok(program) => _ = self.programs.insert(key, (size, Arc::new(program))),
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
