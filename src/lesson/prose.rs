//! A lesson's words in one language: Markdown, cut into stops and passages.

use super::passage::Passage;
use crate::base::{Problem, text};

/// The words of one stop.
#[derive(Clone, Debug, Default)]
pub struct StopProse {
    pub title: String,
    pub body: Vec<Passage>,
    /// The paragraphs that start with `?`.
    pub question: Vec<Passage>,
    /// The lines that start with `( )`.
    pub choices: Vec<Passage>,
    /// The paragraphs that start with `??`.
    pub hint: Vec<Passage>,
    /// The paragraphs that start with `!`, shown once the question is revealed.
    pub answer: Vec<Passage>,
    /// The line of its heading.
    pub line: usize,
}

/// The words of a lesson: a `# title`, then a `## title` for each stop.
#[derive(Clone, Debug, Default)]
pub struct Prose {
    pub title: String,
    pub stops: Vec<StopProse>,
}

/// Where in a stop's words a paragraph belongs.
type Role = fn(&mut StopProse) -> &mut Vec<Passage>;

/// What a line may start with, as either keyboard types it.
const MARKERS: [(&[&str], Role); 4] = [
    (&["??", "？？"], |stop| &mut stop.hint),
    (&["?", "？"], |stop| &mut stop.question),
    (&["!", "！"], |stop| &mut stop.answer),
    (&["( )", "（ ）", "（　）"], |stop| &mut stop.choices),
];

fn marked(line: &str) -> Option<(Role, &str)> {
    MARKERS.iter().find_map(|&(forms, role)| Some((role, forms.iter().find_map(|form| line.strip_prefix(form))?)))
}

impl Prose {
    pub fn parse(source: &str) -> Result<Self, Problem> {
        let mut prose = Self::default();
        let mut lines = (1..).zip(source.lines().map(str::trim)).peekable();
        let goes_on = |&(_, line): &(usize, &str)| {
            !line.is_empty() && !line.starts_with("# ") && !line.starts_with("## ") && marked(line).is_none()
        };
        while let Some((number, line)) = lines.next() {
            if let Some(title) = line.strip_prefix("# ") {
                prose.title = title.trim().to_owned();
            } else if let Some(title) = line.strip_prefix("## ") {
                prose.stops.push(StopProse { title: title.trim().to_owned(), line: number, ..StopProse::default() });
            } else if let Some(stop) = prose.stops.last_mut().filter(|_| !line.is_empty()) {
                let (role, first) = marked(line).unwrap_or((|stop| &mut stop.body, line));
                let mut paragraph = first.to_owned();
                while let Some((_, line)) = lines.next_if(goes_on) {
                    paragraph.extend(["\n", line]);
                }
                role(stop).push(Passage::parse(&paragraph).map_err(|problem| problem.at_line(number))?);
            }
        }
        if prose.title.is_empty() { Err(Problem::new(text!("problem-lesson-title")).at_line(1)) } else { Ok(prose) }
    }
}

impl StopProse {
    /// The passages of its question, which stand or fall together.
    pub fn asking(&self) -> impl Iterator<Item = &Passage> {
        [&self.question, &self.choices, &self.hint, &self.answer].into_iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_has_a_body_a_question_and_an_answer() {
        let source = "# T\n## S\nOne.\n\nTwo.\n\n? Why\nso?\n( ) A\n( ) B\n\n？？ Look.\n\n! Because.\n";
        let stop = &Prose::parse(source).unwrap().stops[0];
        let parts = [&stop.body, &stop.question, &stop.choices, &stop.hint, &stop.answer]
            .map(|part| part.iter().flat_map(Passage::wording).map(str::trim).collect::<Vec<_>>().join("|"));
        assert_eq!(parts, ["One.|Two.", "Why\nso?", "A|B", "Look.", "Because."]);
    }

    #[test]
    fn a_slip_in_a_condition_names_its_line() {
        assert_eq!(Prose::parse("# T\n## S\n\n{{if step.x >}}a{{end}}").unwrap_err().line, Some(4));
    }
}
