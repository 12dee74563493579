//! The command line: arguments, a file for each command, and what is said on the terminal.

mod args;
mod audit;
mod console;
mod inspect;
mod inspect_rows;
mod key_flags;
mod manual;
mod new;
mod progress;
mod render;
mod settings;
mod slips;
mod table;
mod transition;
mod typed;
mod unused;
mod watch;

use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches};

use args::{Cli, Command};
use console::Console;

use crate::engine::error::{Error, ErrorKind, Result};
use crate::shell::interrupt;

/// The exit statuses are a promise.
#[derive(Debug, Clone, Copy)]
enum Status {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    FaultsFound = 3,
}

/// Runs the program on the process's own arguments.
pub fn main() -> ExitCode {
    let words = Vec::from_iter(std::env::args_os());
    if let Err(error) = slips::refuse_lists_with_spaces(&words) {
        Console::new(false).error(&error);
        return ExitCode::from(Status::BadInput as u8);
    }
    let matches = Cli::command()
        .try_get_matches_from(&words)
        .unwrap_or_else(|error| slips::with_what_was_meant(error, &words).exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::new(cli.quiet);
    let outcome = run(cli, &matches, &console);
    // What a signal clears away may make the work fail, which is no error to report.
    interrupt::yield_to_signal();
    let status = outcome.unwrap_or_else(|error| {
        let status = match error.kind() {
            ErrorKind::ClosedPipe => return Status::Done,
            ErrorKind::Input => Status::BadInput,
            ErrorKind::Failure | ErrorKind::Interrupted => Status::Failed,
        };
        console.error(&error);
        status
    });
    ExitCode::from(status as u8)
}

fn run(cli: Cli, matches: &ArgMatches, console: &Console) -> Result<Status> {
    // Without the handler Ctrl-C still stops the program; it just leaves a temporary file.
    let _ = interrupt::listen();
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(cli.jobs.map_or(0, usize::from)).build();
    let threads = threads.map_err(|cause| {
        Error::failure(format!("cannot start threads: {cause}")).hint("ask for fewer with --jobs")
    })?;
    let (name, matches) = matches.subcommand().unwrap_or(("", matches));
    slips::refuse_flags_as_values(name, matches)?;
    unused::replaced_values(name).iter().for_each(|warning| console.warn(warning));
    threads.install(|| {
        match cli.command {
            Command::Render(args) => render::render(&args, console),
            Command::Sheet(args) => render::sheet(&args, console),
            Command::Sweep(args) => render::sweep(&args, console),
            Command::Transition(args) => render::transition(&args, console),
            Command::Inspect(args) => inspect::run(&args, console),
            Command::Audit(args) => {
                return audit::run(&args, console)
                    .map(|passes| if passes { Status::Done } else { Status::FaultsFound });
            }
            Command::New(args) => new::run(&args, console),
            Command::Schema => manual::schema(),
            Command::Completions { shell } => manual::completions(shell),
            Command::Man => manual::man(),
        }
        .map(|()| Status::Done)
    })
}
