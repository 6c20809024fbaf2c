//! Opens the desktop window, with OpenGL where that works, and painted on the CPU otherwise.

use super::{desktop_cpu_window, desktop_host::DesktopHost, process};
use crate::{
    app::{
        FileAction,
        preferences::Preferences,
        window::{App, action::WindowAction},
    },
    base::{Language, Problem, text},
    engine::setup::Setup,
};
use egui_winit::winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    process::ExitCode,
};

/// What the command line asks of the window.
pub struct LaunchOptions {
    /// The setup, and the name that it was given by.
    pub input: Option<(Setup, String)>,
    /// The action that opens an exercise, an assignment or hand-ins, if the input is one of those.
    pub file_action: Option<FileAction>,
    pub language: Option<Language>,
    pub present: bool,
    pub no_gpu: bool,
}

impl LaunchOptions {
    fn into_app(self, context: &egui::Context, display: &impl HasDisplayHandle) -> App {
        let home = dirs::config_dir().unwrap_or_else(std::env::temp_dir).join("pixelstep");
        let (setup, name) = self.input.unzip();
        let mut host = DesktopHost::new(context, home);
        host.presenting = self.present;
        // winit 0.30 reports dropped files on X11, Windows and macOS, but not on Wayland.
        host.accepts_drops =
            !display.display_handle().is_ok_and(|it| matches!(it.as_raw(), RawDisplayHandle::Wayland(_)));
        let system =
            mundy::Preferences::once_blocking(mundy::Interest::ReducedMotion, std::time::Duration::from_millis(100));
        host.prefers_reduced_motion =
            system.is_some_and(|system| system.reduced_motion == mundy::ReducedMotion::Reduce);
        let mut app = App::new(context, Box::new(host), setup);
        match name {
            Some(name) => app.set_document_file(&name),
            None if self.file_action.is_none() => app.show_welcome(),
            None => {}
        }
        if let Some(language) = self.language {
            let preferences = Preferences { language, ..app.state.preferences.clone() };
            app.act(WindowAction::SetPreferences(Box::new(preferences)));
        }
        if let Some(action) = self.file_action {
            app.act(action);
        }
        app
    }
}

fn viewport() -> egui::ViewportBuilder {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon.png")).unwrap_or_default();
    let window = egui::ViewportBuilder::default().with_title("pixelstep").with_app_id("pixelstep").with_icon(icon);
    window
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([780.0, 500.0])
        .with_clamp_size_to_monitor_size(true)
        .with_drag_and_drop(true)
}

/// Runs the app until its window is closed.
pub fn run(launch: LaunchOptions) -> Result<ExitCode, Problem> {
    let no_window = |cause: String| Problem::new(text!("problem-no-window", cause = cause));
    if launch.no_gpu {
        return desktop_cpu_window::run(
            viewport(),
            Box::new(|context, window| {
                let mut app = launch.into_app(context, window);
                Box::new(move |ui| {
                    app.handle_close_request();
                    app.frame(ui);
                })
            }),
        )
        .map(|()| ExitCode::SUCCESS)
        .map_err(no_window);
    }
    // Without a usable driver, setting up OpenGL may fail or panic. There is a fallback, so the user is told of
    // neither.
    let mut usual_hook = Some(panic::take_hook());
    panic::set_hook(Box::new(|_| {}));
    let started = Cell::new(false);
    let creator: eframe::AppCreator = Box::new(|creation| {
        if let Some(hook) = usual_hook.take() {
            panic::set_hook(hook);
        }
        started.set(true);
        if let Some((window, monitor)) =
            creation.winit_window().and_then(|window| Some((window, window.current_monitor()?)))
        {
            let [size, room] = [window.inner_size(), monitor.size()]
                .map(|it| egui::vec2(it.width as f32, it.height as f32) / monitor.scale_factor() as f32);
            let fitted = desktop_cpu_window::fit_to_screen(size, room);
            if fitted != size {
                creation.egui_ctx.send_viewport_cmd(egui::ViewportCommand::InnerSize(fitted));
            }
        }
        Ok(Box::new(launch.into_app(&creation.egui_ctx, creation)))
    });
    let options = eframe::NativeOptions { viewport: viewport(), centered: true, ..Default::default() };
    match panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native("pixelstep", options, creator))) {
        Ok(Ok(())) => Ok(ExitCode::SUCCESS),
        Ok(Err(error)) if started.get() => Err(no_window(error.to_string())),
        Err(panic) if started.get() => panic::resume_unwind(panic),
        // A process can have only one event loop, so the attempt without OpenGL needs a new process.
        _ => {
            let mut again = process::this_program().map_err(Problem::from_error)?;
            again.arg("--no-gpu").args(std::env::args_os().skip(1));
            #[cfg(unix)]
            let status = Err::<std::process::ExitStatus, _>(std::os::unix::process::CommandExt::exec(&mut again));
            #[cfg(not(unix))]
            let status = again.status();
            status.map(|status| ExitCode::from(status.code().unwrap_or(1) as u8)).map_err(Problem::from_error)
        }
    }
}
