//! The `[code]` of a setup: reading and compiling it, and the edits that begin and end it.

use super::{
    Library, Setup, build::asked_by, document::names_glsl, editing::assign, library::cached, schema::CodeSpec,
};
use crate::{
    base::{Problem, files, limits},
    catalog,
    exhibit::Edit,
    glsl::{self, Routine},
    scene::{
        Technique,
        code::{Code, Log, Part, Written},
        options::Method,
    },
    step::Level,
};
use std::{path::Path, sync::Arc};

/// What each part starts as.
const LIGHT: &str = include_str!("../../assets/coding/light.glsl");
const DRAW: &str = include_str!("../../assets/coding/draw.glsl");
const RIGHT: &str = "code.right";

impl Setup {
    /// The algorithm that is run.
    pub fn method(&self) -> Method {
        if self.code.draw.is_some() || self.code.log.is_some() { catalog::OWN } else { self.render.algorithm }
    }

    /// The job that gives the right picture for a student's code.
    #[must_use]
    pub fn reference(&self) -> Self {
        let CodeSpec { light, right, uniforms, .. } = self.code.clone();
        let light = if self.method() == catalog::OWN { light } else { right };
        Self { code: CodeSpec { light, uniforms, ..CodeSpec::default() }, ..self.job() }
    }

    /// Why some of its code does not compile, if any does not.
    pub fn complaint(&self, code: &Code) -> Option<Problem> {
        let CodeSpec { light, right, draw, .. } = &self.code;
        let all = [
            (Part::Light.key(), light, &code.light),
            (RIGHT, right, &code.right),
            (Part::Draw.key(), draw, &code.draw),
        ];
        all.into_iter().find_map(|(key, given, written)| {
            let (given, Written { source, complaint, .. }) = given.as_ref().zip(written.as_ref())?;
            let complaint = complaint.as_ref()?;
            Some(match names_glsl(given) {
                true => Problem::new(complaint.cause.clone()).in_file(Path::new(given)).at_line(complaint.line(source)),
                false => Problem::new(complaint.sentence(source)).at_key(key),
            })
        })
    }
}

/// Gives the usual panels and step of whatever is then run.
fn afresh(by: Level) -> [Edit; 3] {
    [Edit::remove("view.panels"), Edit::remove("view.widths"), assign("view.by", by)]
}

/// Has a student write a part, from some source or else from ours.
pub fn begun(part: Part, source: Option<String>) -> Vec<Edit> {
    let (usual, by) = if part == Part::Light { (LIGHT, Level::Term) } else { (DRAW, Level::Line) };
    let set = [Edit::set(part.key(), source.unwrap_or(usual.to_owned())), Edit::remove("code.log")];
    set.into_iter().chain(afresh(by)).collect()
}

/// Shows a log of writes.
pub fn logged(path: &Path) -> Vec<Edit> {
    [assign("code.log", path)].into_iter().chain(afresh(Level::Pixel)).collect()
}

/// Takes out one key of `[code]`.
pub fn ended(key: &str) -> Vec<Edit> {
    [Edit::remove(key)].into_iter().chain(afresh(Level::Line)).collect()
}

impl Library {
    /// Code that does not compile is no problem here: it comes with its complaint, and the last that did runs on.
    pub fn code(&mut self, setup: &Setup) -> Result<Code, Problem> {
        let CodeSpec { light, right, draw, log, .. } = &setup.code;
        let is_lit = catalog::entry(setup.render.algorithm).techniques.contains(Technique::Phong);
        let log = log.as_ref().map(|path| {
            self.watch(path);
            let parse = || Log::parse(&files::read_text(path, limits::LOG_BYTES)?, setup.image.size);
            let key = format!("{path:?} {:?}", setup.image.size);
            cached(&mut self.logs, key, parse).map_err(|problem| asked_by("code.log".to_owned())(problem.in_file(path)))
        });
        let mut written =
            |part, key, given: Option<&String>| given.map(|given| self.written(setup, part, key, given)).transpose();
        Ok(Code {
            light: written(Part::Light, Part::Light.key(), light.as_ref().filter(|_| is_lit))?,
            right: written(Part::Light, RIGHT, right.as_ref().filter(|_| is_lit))?,
            draw: written(Part::Draw, Part::Draw.key(), draw.as_ref())?,
            log: log.transpose()?,
            usual: setup.render.algorithm,
        })
    }

    fn written(&mut self, setup: &Setup, part: Part, key: &'static str, given: &str) -> Result<Written, Problem> {
        let (size, mut source, mut complaint) = (setup.image.size, given.to_owned(), None);
        if names_glsl(given) {
            self.watch(Path::new(given));
            // Only its comments could be in another encoding.
            let bytes = files::read(Path::new(given), limits::SETUP_BYTES).map_err(asked_by(key.to_owned()))?;
            source = files::decode_text(&bytes)?.replace("\r\n", "\n").replace('\r', "\n");
        }
        self.programs.retain(|known, (then, _)| *known != key || *then == size);
        if self.programs.get(key).is_none_or(|(_, program)| program.source != source) {
            match glsl::compile(&source, &part.contract(size)) {
                Ok(program) => _ = self.programs.insert(key, (size, Arc::new(program))),
                Err(found) => complaint = Some(found),
            }
        }
        let routine = self.programs.get(key).map(|(_, program)| {
            let value = |uniform: &glsl::Uniform| {
                setup.code.uniforms.get(&uniform.name).map_or(uniform.initial, |&it| it as f32)
            };
            Routine { program: Arc::clone(program), values: program.uniforms.iter().map(value).collect() }
        });
        Ok(Written { source: source.into(), complaint, routine })
    }
}
