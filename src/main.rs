//! The `glassshatter` program.

fn main() -> std::process::ExitCode {
    glassshatter::run_command_line()
}
