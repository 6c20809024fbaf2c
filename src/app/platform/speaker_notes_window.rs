//! The desktop window that shows the speaker's notes.
//!
//! It is a second process, so that it shares nothing with the main window. The notes are sent to it as lines of JSON,
//! and it sends back a line for each press of a clicker.

use super::{desktop_cpu_window, process};
use crate::{
    app::{
        keyboard_shortcuts,
        presenter::{action::ClickerButton, state::SpeakerNotes},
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
    process::{Child, ExitCode, Stdio},
    sync::mpsc::{Sender, TryRecvError, channel},
    time::{Duration, Instant},
};

/// A handle on the second process, which is ended when this is dropped.
pub struct NotesWindow {
    child: Child,
    notes_channel: Sender<SpeakerNotes>,
}

impl NotesWindow {
    /// Starts the process. `clicked` is called for each press of a clicker there.
    pub fn start(clicked: impl Fn(ClickerButton) + Send + 'static) -> std::io::Result<Self> {
        let mut child =
            process::this_program()?.arg("--prompter").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (notes_channel, outbox) = channel::<SpeakerNotes>();
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut input, output) = pipes.ok_or(std::io::ErrorKind::BrokenPipe)?;
        std::thread::spawn(move || {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                if let Ok(button) = line.parse() {
                    clicked(button);
                }
            }
        });
        std::thread::spawn(move || {
            for notes in outbox {
                if writeln!(input, "{}", serde_json::json!(notes)).is_err() {
                    break;
                }
            }
        });
        Ok(Self { child, notes_channel })
    }

    pub fn show(&self, notes: &SpeakerNotes) {
        drop(self.notes_channel.send(notes.clone()));
    }
}

impl Drop for NotesWindow {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}

/// Runs as the second process, until its window is closed or its input ends.
pub fn run() -> Result<ExitCode, Problem> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("pixelstep notes")
        .with_app_id("pixelstep")
        .with_inner_size([720.0, 520.0]);
    let creator: desktop_cpu_window::Creator = Box::new(|context, _| {
        let theme = Theme::new(true, false);
        let (outbox, notes_channel) = channel();
        let waker = context.clone();
        context.set_fonts(fonts::definitions());
        theme.apply(context);
        std::thread::spawn(move || {
            for notes in
                std::io::stdin().lines().map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok())
            {
                drop(outbox.send(notes));
                waker.request_repaint();
            }
        });
        let mut notes = SpeakerNotes::default();
        let mut began = Instant::now();
        Box::new(move |ui| {
            loop {
                match notes_channel.try_recv() {
                    Ok(newer) => notes = newer,
                    Err(TryRecvError::Disconnected) => std::process::exit(0),
                    Err(TryRecvError::Empty) => break,
                }
            }
            for event in ui.input(|input| input.events.clone()) {
                if let Event::Key { key, pressed: true, .. } = event
                    && let Some(button) = keyboard_shortcuts::clicker(key)
                {
                    drop(writeln!(std::io::stdout(), "{button}"));
                }
            }
            show(ui, &theme, &notes, &mut began);
            ui.ctx().request_repaint_after(Duration::from_millis(500));
        })
    });
    desktop_cpu_window::run(viewport, creator)
        .map(|()| ExitCode::SUCCESS)
        .map_err(|cause| Problem::new(text!("problem-no-window", cause = cause)))
}

/// Draws the notes, and a clock that a click restarts.
fn show(ui: &mut Ui, theme: &Theme, notes: &SpeakerNotes, began: &mut Instant) {
    let frame = egui::Frame::new().fill(theme.card).inner_margin(18.0);
    egui::Panel::bottom("next").frame(frame.fill(theme.page)).show_separator_line(false).show(ui, |ui| {
        ui.label(RichText::new(&notes.next_click).font(bold(20.0)).color(theme.accent));
        ui.label(RichText::new(&notes.next_stop).size(18.0));
    });
    egui::CentralPanel::default().frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(&notes.position).size(18.0).color(theme.muted));
            let seconds = began.elapsed().as_secs();
            let clock =
                RichText::new(format!("{}:{:02}", seconds / 60, seconds % 60)).font(egui::FontId::monospace(30.0));
            let clock = egui::Label::new(clock).sense(egui::Sense::CLICK);
            if ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(clock)).inner.clicked() {
                *began = Instant::now();
            }
        });
        ui.label(RichText::new(&notes.title).font(bold(26.0)));
        egui::ScrollArea::vertical()
            .id_salt(&notes.position)
            .auto_shrink(false)
            .show(ui, |ui| rich_text::show(ui, theme, &notes.notes, 20.0));
    });
}
