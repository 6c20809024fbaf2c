//! Marking the hand-ins that are dropped, pasted or opened.

use crate::{
    app::{
        action::Action,
        dialog::{Dialog, MarkedHandIns},
        window::App,
    },
    base::{Problem, text},
    teaching::assignment::{Assignment, marking, marking::HandIn},
};
use std::{path::PathBuf, sync::Arc};

impl App {
    /// Marks the hand-ins in some files and folders. An assignment among them is the one to mark by.
    pub fn mark_files(&mut self, paths: Vec<PathBuf>) -> Result<(), Problem> {
        let (mut set, mut others) = (None, Vec::new());
        for path in paths {
            match Assignment::find(&path.to_string_lossy(), self.state.preferences.conventions) {
                Some(found) => set = Some(found?),
                None => others.push(path),
            }
        }
        self.mark(set, HandIn::from_files(&others))
    }

    /// They join those whose marks are open. With no assignment named, it is the one that most of them are for.
    pub fn mark(&mut self, set: Option<Assignment>, mut hand_ins: Vec<HandIn>) -> Result<(), Problem> {
        if let Some(Dialog::Marks(open)) = &self.dialog {
            hand_ins.splice(..0, open.hand_ins.iter().cloned());
        }
        let Some(set) = set.or_else(|| marking::most_common_assignment(&hand_ins)) else {
            let first =
                hand_ins.into_iter().find_map(|it| Some(Problem::new(it.work.err()?).in_file(it.source.as_ref())));
            return Err(first.unwrap_or_else(|| Problem::new(text!("marks-no-hand-in"))));
        };
        let language = self.state.preferences.language;
        self.undertake(async move {
            let marks = marking::mark(set, &hand_ins, language).await;
            marks.map_or_else(Action::ShowProblem, |marks| {
                Action::Dialog(Some(Dialog::Marks(Arc::new(MarkedHandIns { hand_ins, marks }))))
            })
        });
        Ok(())
    }
}
