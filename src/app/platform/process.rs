//! Starting this program again, and on Windows letting go of its console.

use std::{io, process::Command};

/// Returns the command that starts another copy of this program.
pub fn this_program() -> io::Result<Command> {
    let command = Command::new(std::env::current_exe()?);
    #[cfg(windows)]
    let command = console::without_new_console(command);
    Ok(command)
}

/// The program is built as a console program, so that PowerShell waits for its commands.
#[cfg(windows)]
pub mod console {
    use std::{os::windows::process::CommandExt, process::Command};
    use windows_sys::Win32::System::{
        Console::{
            FreeConsole, GetConsoleMode, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
            STD_OUTPUT_HANDLE, SetStdHandle,
        },
        Threading::DETACHED_PROCESS,
    };

    /// Returns the number of processes that share this one's console, which is 0 if it has none.
    fn attached_processes() -> u32 {
        let mut processes = [0; 2];
        // SAFETY: the list is as long as the call is told.
        unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) }
    }

    /// Closes the console window that Windows opens when the program is double-clicked.
    ///
    /// `FreeConsole` closes the console's handles, but leaves their numbers as the standard handles. Starting any
    /// process would then fail, and printing could write into whichever file is next given such a number. So they are
    /// cleared first. A handle that was redirected to a pipe or a file stays open, and is kept.
    pub fn leave_if_own() {
        if attached_processes() != 1 {
            return;
        }
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            let mut mode = 0;
            // SAFETY: `mode` outlives the call that writes it. The standard library looks a handle up for each use, and
            // takes a null one to mean that there is no stream.
            unsafe {
                if GetConsoleMode(GetStdHandle(stream), &raw mut mode) != 0 {
                    SetStdHandle(stream, std::ptr::null_mut());
                }
            }
        }
        // SAFETY: no standard handle refers to the console any more.
        unsafe { FreeConsole() };
    }

    /// Stops Windows from opening a console window for the child of a process that has none.
    pub(super) fn without_new_console(mut command: Command) -> Command {
        if attached_processes() == 0 {
            command.creation_flags(DETACHED_PROCESS);
        }
        command
    }
}
