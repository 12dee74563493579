//! The `glassshatter` program.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    glassshatter::run_command_line()
}

/// A browser has no command line, and uses the library alone.
#[cfg(target_family = "wasm")]
fn main() {}
