//! The `pixelstep` program.

// A double-click opens no console. The commands print to the one that they were typed in.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    // SAFETY: the call takes no pointer, and does nothing where there is no console to attach to.
    unsafe {
        windows_sys::Win32::System::Console::AttachConsole(windows_sys::Win32::System::Console::ATTACH_PARENT_PROCESS);
    }
    pixelstep::run()
}
