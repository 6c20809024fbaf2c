//! Checks that a lecturer's prose quotes only facts that exist at its stop, and suggests the nearest name for one that
//! does not.

use super::{Lesson, PLAN_FILE, SetAside, expression::Facts, prose_file, stop_facts::StopFacts};
use crate::{
    base::{Problem, limits, text},
    engine::{
        catalog,
        session::{Session, SessionRequest, Snapshot},
    },
};

impl Lesson {
    /// Fails at the first fact of a stop that has no value. The built-in lessons are skipped, because tests check them.
    pub async fn check_facts(&self, stop: usize, session: &mut Session) -> Result<(), Problem> {
        if self.folder.is_none() || !self.stops()[stop].borrowed_prose.is_empty() {
            return Ok(());
        }
        let setup = self.setup(stop)?;
        let question = self.stops()[stop].question.as_ref();
        let locate = |problem| self.locate_in_stop(stop, problem);
        let request =
            SessionRequest { setup: setup.clone().into(), panels: self.body_panels(stop), ..SessionRequest::default() };
        let screen = session.evaluate(request).await.map_err(locate)?;
        for language in self.languages() {
            for reason in self.body(stop, &screen, language).into_iter().filter_map(Result::err) {
                self.reject_missing_fact(stop, &reason, &[&screen])?;
            }
        }
        let Some(question) = question else { return Ok(()) };
        let states = self.question_states(stop, &setup, session).await.map_err(locate)?;
        let before = StopFacts::new(self, stop, &states[0]);
        let unanswered = question
            .answer
            .as_ref()
            .and_then(|key| StopFacts::new(self, stop, &states[1]).after(&before).fact(key).err());
        for reason in self.languages().filter_map(|language| self.pose(stop, &states, language).err()).chain(unanswered)
        {
            self.reject_missing_fact(stop, &reason, &[&states[1], &states[0]])?;
        }
        Ok(())
    }

    /// Fails if `reason` is the author's mistake. For a missing fact, the error says where it is quoted, and names the
    /// most similar one that exists.
    fn reject_missing_fact(&self, stop: usize, reason: &SetAside, states: &[&Snapshot]) -> Result<(), Problem> {
        let key = match reason {
            SetAside::MissingFact(key) => key,
            SetAside::UnmetCondition => return Ok(()),
            SetAside::TooLarge => {
                let problem = Problem::new(text!("problem-expression-large", limit = limits::EXPRESSION_ITEMS));
                return Err(self.locate(problem.at_key(format!("stop.{stop}")), &[""]));
            }
        };
        let name = key.split_once('.').map_or("", |(_, name)| name);
        let unopened = catalog::panels_of(states[0].setup.method())
            .map(|spec| spec.id)
            .filter(|id| !states[0].panels.contains_key(id));
        let known = states.iter().flat_map(|state| state.fact_keys()).chain(unopened.map(|id| format!("{id}.{name}")));
        let nearest = known.filter(|known| known != key).min_by_key(|known| strsim::damerau_levenshtein(known, key));
        let problem =
            Problem::new(text!("problem-fact-unknown", key = key.as_str(), nearest = nearest.unwrap_or_default()));

        let prose_files = self
            .prose
            .iter()
            .map(|(&language, prose)| (prose_file(language), &prose.stops[stop].source, prose.stops[stop].line));
        let mut places = prose_files.chain([(PLAN_FILE.to_owned(), &self.source, 1)]);
        let place = places.find_map(|(file, source, first)| {
            Some((file, first + source.lines().position(|line| line.contains(key))?))
        });
        let (file, line) = place.unwrap_or((PLAN_FILE.to_owned(), 1));
        Err(problem.in_file(&self.path_of(&file)).at_line(line))
    }
}
