//! Holds a lecturer's words to quote only facts that the stop has, as they made it.

use super::{Lapse, Lesson, PLAN_FILE, expression::Facts, reading::Moment, words_file};
use crate::{
    base::{Problem, text},
    catalog,
    session::{Request, Session, Snapshot},
};

impl Lesson {
    /// Fails at the first fact of a stop that has no value. Tests hold the built-in lessons to this already.
    pub async fn proofread(&self, stop: usize, session: &mut Session) -> Result<(), Problem> {
        if self.folder.is_none() || !self.stops()[stop].supplied.is_empty() {
            return Ok(());
        }
        let (setup, question) = (self.setup(stop, false)?, self.stops()[stop].question.as_ref());
        let blame = |problem| self.blame(stop, problem);
        let request = Request { setup: setup.clone().into(), panels: self.body_panels(stop), ..Request::default() };
        let screen = session.work_out(request).await.map_err(blame)?;
        for language in self.languages() {
            let mut lapses = self.body(stop, &screen, language).into_iter().filter_map(Result::err);
            lapses.try_for_each(|lapse| self.refuse(stop, &lapse, &[&screen]))?;
        }
        let Some(question) = question else { return Ok(()) };
        let states = self.states(stop, &setup, session).await.map_err(blame)?;
        let before = Moment::new(self, stop, &states[0]);
        let unanswered =
            question.answer.as_ref().and_then(|key| Moment::new(self, stop, &states[1]).after(&before).fact(key).err());
        let mut lapses =
            self.languages().filter_map(|language| self.pose(stop, &states, language).err()).chain(unanswered);
        lapses.try_for_each(|lapse| self.refuse(stop, &lapse, &[&states[1], &states[0]]))
    }

    /// The error for a missing fact: where it is written, and the nearest that there is.
    fn refuse(&self, stop: usize, lapse: &Lapse, states: &[&Snapshot]) -> Result<(), Problem> {
        let Lapse::Missing(key) = lapse else { return Ok(()) };
        let name = key.split_once('.').map_or("", |(_, name)| name);
        let unopened = catalog::panels_of(states[0].setup.method())
            .map(|spec| spec.id)
            .filter(|id| !states[0].panels.contains_key(id));
        let known = states.iter().flat_map(|state| state.fact_keys()).chain(unopened.map(|id| format!("{id}.{name}")));
        let nearest = known.filter(|known| known != key).min_by_key(|known| strsim::damerau_levenshtein(known, key));
        let problem =
            Problem::new(text!("problem-fact-unknown", key = key.as_str(), nearest = nearest.unwrap_or_default()));

        let words = self
            .prose
            .iter()
            .map(|(&language, prose)| (words_file(language), &prose.stops[stop].source, prose.stops[stop].line));
        let mut places = words.chain([(PLAN_FILE.to_owned(), &self.source, 1)]);
        let place = places.find_map(|(file, source, first)| {
            Some((file, first + source.lines().position(|line| line.contains(key))?))
        });
        let (file, line) = place.unwrap_or((PLAN_FILE.to_owned(), 1));
        Err(problem.in_file(&self.path_of(&file)).at_line(line))
    }
}
