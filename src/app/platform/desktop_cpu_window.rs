//! A desktop window that is painted on the CPU, for virtual machines and remote desktops that have no OpenGL.

use crate::{app::offscreen::cpu_painter::CpuPainter, base::Size};
use egui::{Context, ViewportBuilder, ViewportCommand, ViewportEvent, ViewportId, ViewportInfo};
use egui_winit::winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};
use std::{error::Error, num::NonZeroU32, rc::Rc, time::Instant};

/// Lays out one frame.
type FrameCallback = Box<dyn FnMut(&mut egui::Ui)>;
/// Sets the app up once the window exists.
pub type Creator<'a> = Box<dyn FnOnce(&Context, &Window) -> FrameCallback + 'a>;

struct OpenWindow {
    frame: FrameCallback,
    input: egui_winit::State,
    surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    window: Rc<Window>,
    info: ViewportInfo,
    painter: CpuPainter,
    /// Whether a frame has been asked to close the window, and has not refused.
    is_closed: bool,
}

struct EventHandler<'a> {
    context: Context,
    /// What to open, until the event loop is ready for it.
    pending: Option<(ViewportBuilder, Creator<'a>)>,
    open: Option<OpenWindow>,
    /// When the next frame is due.
    due: Option<Instant>,
    failure: Option<Box<dyn Error>>,
}

/// Opens a window, and runs frames until it is closed.
pub fn run(viewport: ViewportBuilder, creator: Creator) -> Result<(), String> {
    let events = EventLoop::<Instant>::with_user_event().build().map_err(|error| error.to_string())?;
    let context = Context::default();
    let proxy = events.create_proxy();
    context.set_request_repaint_callback(move |request| {
        if let Some(due) = Instant::now().checked_add(request.delay) {
            // This fails only once the event loop has ended.
            _ = proxy.send_event(due);
        }
    });
    let mut handler =
        EventHandler { context, pending: Some((viewport, creator)), open: None, due: None, failure: None };
    events.run_app(&mut handler).map_err(|error| error.to_string())?;
    handler.failure.map_or(Ok(()), |failure| Err(failure.to_string()))
}

/// Shrinks a window's size to fit a screen, leaving room for its title and a task bar.
pub fn fit_to_screen(wanted: egui::Vec2, screen: egui::Vec2) -> egui::Vec2 {
    wanted.min(screen - egui::vec2(16.0, 90.0)).max(egui::Vec2::splat(320.0))
}

impl OpenWindow {
    fn new(
        events: &ActiveEventLoop,
        context: &Context,
        viewport: &ViewportBuilder,
        creator: Creator,
    ) -> Result<Self, Box<dyn Error>> {
        let mut viewport = viewport.clone();
        if let Some((monitor, wanted)) =
            events.primary_monitor().or_else(|| events.available_monitors().next()).zip(viewport.inner_size)
        {
            let room = monitor.size().to_logical::<f32>(monitor.scale_factor());
            viewport.inner_size = Some(fit_to_screen(wanted, egui::vec2(room.width, room.height)));
        }
        let window = Rc::new(egui_winit::create_window(context, events, &viewport)?);
        context.add_font_provider(std::sync::Arc::new(egui_system_font_provider::SystemFontProvider::new()));
        let surface = softbuffer::Surface::new(&softbuffer::Context::new(Rc::clone(&window))?, Rc::clone(&window))?;
        let input = egui_winit::State::new(
            context.clone(),
            ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(8192),
        );
        Ok(Self {
            frame: creator(context, &window),
            input,
            surface,
            window,
            info: ViewportInfo::default(),
            painter: CpuPainter::default(),
            is_closed: false,
        })
    }

    fn draw(&mut self, context: &Context) -> Result<(), Box<dyn Error>> {
        egui_winit::update_viewport_info(&mut self.info, context, &self.window, false);
        let mut input = self.input.take_egui_input(&self.window);
        input.viewports.insert(ViewportId::ROOT, self.info.clone());
        let is_asked_to_close = std::mem::take(&mut self.info.events).contains(&ViewportEvent::Close);
        let mut output = context.run_ui(input, &mut self.frame);
        self.painter.update(&mut output.textures_delta);
        self.input.handle_platform_output(&self.window, output.platform_output);
        let commands: Vec<_> = output.viewport_output.into_values().flat_map(|viewport| viewport.commands).collect();
        self.is_closed |= is_asked_to_close && !commands.contains(&ViewportCommand::CancelClose);
        egui_winit::process_viewport_commands(context, &mut self.info, commands, &self.window, &mut Default::default());
        let size = self.window.inner_size();
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        let primitives = context.tessellate(output.shapes, output.pixels_per_point);
        let pixels = self.painter.paint(&primitives, Size::new(size.width, size.height), output.pixels_per_point);
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        for (word, [r, g, b]) in buffer.iter_mut().zip(pixels) {
            *word = u32::from_be_bytes([0, r, g, b]);
        }
        Ok(buffer.present()?)
    }
}

impl ApplicationHandler<Instant> for EventHandler<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self.pending.take().map(|(viewport, creator)| OpenWindow::new(events, &self.context, &viewport, creator))
        {
            Some(Ok(open)) => self.open = Some(open),
            Some(Err(failure)) => self.failure = Some(failure),
            None => {}
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, due: Instant) {
        self.due = Some(self.due.map_or(due, |earlier| earlier.min(due)));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested => {
                // A minimised window may never be asked to redraw, so the frame that decides is run here.
                open.info.events.push(ViewportEvent::Close);
                self.failure = open.draw(&self.context).err();
            }
            WindowEvent::RedrawRequested => self.failure = open.draw(&self.context).err(),
            event => {
                if open.input.on_window_event(&open.window, &event).repaint {
                    open.window.request_redraw();
                }
            }
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.failure.is_some() || self.open.as_ref().is_some_and(|open| open.is_closed) {
            events.exit();
        }
        if let Some(open) = &self.open
            && self.due.is_some_and(|due| due <= Instant::now())
        {
            self.due = None;
            open.window.request_redraw();
        }
        events.set_control_flow(self.due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
