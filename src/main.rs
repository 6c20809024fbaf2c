//! The `pixelstep` program.

fn main() -> std::process::ExitCode {
    pixelstep::run()
}
