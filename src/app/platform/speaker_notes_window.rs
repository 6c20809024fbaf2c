//! The speaker's notes, in a window of their own. It is a second process, so it needs nothing of the first one's
//! window: each cue comes as a line of JSON, and each press of a clicker goes back as a line.

use super::desktop_cpu_window;
use crate::{
    app::{
        keyboard_shortcuts,
        presenter::state::SpeakerNotes,
        rich_text,
        widgets::{
            fonts,
            theme::{Theme, bold},
        },
    },
    base::{Problem, text},
};
use egui::{Align, Event, Layout, RichText, Ui};
use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, ExitCode, Stdio},
    sync::mpsc::{Sender, TryRecvError, channel},
    time::{Duration, Instant},
};

/// The other process, which ends when this is dropped.
pub struct NotesWindow {
    child: Child,
    cues: Sender<SpeakerNotes>,
}

impl NotesWindow {
    /// `clicked` hears of each press there; `true` is forward.
    pub fn start(clicked: impl Fn(bool) + Send + 'static) -> std::io::Result<Self> {
        let mut child = Command::new(std::env::current_exe()?)
            .arg("--prompter")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let ((cues, outbox), pipes) = (channel::<SpeakerNotes>(), child.stdin.take().zip(child.stdout.take()));
        let (mut input, output) = pipes.ok_or(std::io::ErrorKind::BrokenPipe)?;
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).filter_map(|line| line.parse().ok()).for_each(clicked)
        });
        std::thread::spawn(move || outbox.iter().try_for_each(|cue| writeln!(input, "{}", serde_json::json!(cue))));
        Ok(Self { child, cues })
    }

    pub fn show(&self, cue: &SpeakerNotes) {
        drop(self.cues.send(cue.clone()));
    }
}

impl Drop for NotesWindow {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}

/// Is that process.
pub fn run() -> Result<ExitCode, Problem> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("pixelstep notes")
        .with_app_id("pixelstep")
        .with_inner_size([720.0, 520.0]);
    let creator: desktop_cpu_window::Creator = Box::new(|context| {
        let (theme, (outbox, cues), waker) = (Theme::new(true, false), channel(), context.clone());
        context.set_fonts(fonts::definitions());
        theme.apply(context);
        std::thread::spawn(move || {
            for cue in
                std::io::stdin().lines().map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok())
            {
                drop(outbox.send(cue));
                waker.request_repaint();
            }
        });
        let (mut cue, mut began) = (SpeakerNotes::default(), Instant::now());
        Box::new(move |ui| {
            cues.try_iter().for_each(|newer| cue = newer);
            match cues.try_recv() {
                Ok(newer) => cue = newer,
                Err(TryRecvError::Disconnected) => std::process::exit(0),
                Err(TryRecvError::Empty) => {}
            }
            for event in ui.input(|input| input.events.clone()) {
                if let Event::Key { key, pressed: true, .. } = event {
                    keyboard_shortcuts::clicker(key)
                        .into_iter()
                        .for_each(|forward| drop(writeln!(std::io::stdout(), "{forward}")));
                }
            }
            show(ui, &theme, &cue, &mut began);
            ui.ctx().request_repaint_after(Duration::from_millis(500));
        })
    });
    desktop_cpu_window::run(viewport, creator)
        .map(|()| ExitCode::SUCCESS)
        .map_err(|cause| Problem::new(text!("problem-no-window", cause = cause)))
}

/// A click on the clock starts it again.
fn show(ui: &mut Ui, theme: &Theme, cue: &SpeakerNotes, began: &mut Instant) {
    let frame = egui::Frame::new().fill(theme.card).inner_margin(18.0);
    egui::Panel::bottom("next").frame(frame.fill(theme.page)).show_separator_line(false).show(ui, |ui| {
        ui.label(RichText::new(&cue.next_click).font(bold(20.0)).color(theme.accent));
        ui.label(RichText::new(&cue.next_stop).size(18.0));
    });
    egui::CentralPanel::default().frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(&cue.position).size(18.0).color(theme.muted));
            let seconds = began.elapsed().as_secs();
            let clock =
                RichText::new(format!("{}:{:02}", seconds / 60, seconds % 60)).font(egui::FontId::monospace(30.0));
            if ui
                .with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(egui::Label::new(clock).sense(egui::Sense::CLICK))
                })
                .inner
                .clicked()
            {
                *began = Instant::now();
            }
        });
        ui.label(RichText::new(&cue.title).font(bold(26.0)));
        egui::ScrollArea::vertical()
            .id_salt(&cue.position)
            .auto_shrink(false)
            .show(ui, |ui| rich_text::show(ui, theme, &cue.notes, 20.0));
    });
}
