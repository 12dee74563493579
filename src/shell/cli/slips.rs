//! Slips on the command line that clap would pass over, or answer with the wrong advice.

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgMatches, CommandFactory};

use super::args::Cli;
use crate::engine::error::Error;

/// Flags that people know from other programs, and what to write here.
const OTHER_NAMES: [(&str, &str); 3] =
    [("--time", "--at"), ("--resolution", "--size"), ("--transparent", "--theme transparent")];

/// clap suggests the flag that is spelt most alike, which for `--time` is `--image`.
pub fn with_flag_that_was_meant(mut error: clap::Error) -> clap::Error {
    let Some(ContextValue::String(given)) = error.get(ContextKind::InvalidArg) else {
        return error;
    };
    let Some((_, meant)) = OTHER_NAMES.into_iter().find(|(name, _)| name == given) else {
        return error;
    };
    if error.kind() == ErrorKind::UnknownArgument && takes_scene_flags() {
        // Both of these would repeat clap's own guess.
        error.remove(ContextKind::Usage);
        error.remove(ContextKind::SuggestedArg);
        let tip = format!("here that is '{meant}'");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// Whether the command that was given is one of those that have the flags above.
fn takes_scene_flags() -> bool {
    let program = Cli::command();
    let given = std::env::args_os().skip(1).find_map(|word| program.find_subcommand(word));
    given.is_some_and(|command| command.get_arguments().any(|flag| flag.get_id() == "theme"))
}

/// A flag that takes negative numbers would swallow the flag after it when its value is forgotten.
pub fn refuse_flags_as_values(name: &str, matches: &ArgMatches) -> Result<(), Error> {
    let mut program = Cli::command();
    program.build();
    let flags: Vec<&Arg> = program
        .find_subcommand(name)
        .into_iter()
        .flat_map(|command| command.get_arguments())
        .collect();
    let spellings = |flag: &&Arg| {
        [
            flag.get_long().map(|long| format!("--{long}")),
            flag.get_short().map(|short| format!("-{short}")),
        ]
    };
    let spellings: Vec<String> = flags.iter().flat_map(spellings).flatten().collect();
    for flag in flags.iter().filter(|flag| flag.is_allow_hyphen_values_set()) {
        let mut values = matches.get_raw(flag.get_id().as_str()).into_iter().flatten();
        if let Some(value) =
            values.find(|value| spellings.iter().any(|spelling| *value == spelling.as_str()))
        {
            return Err(Error::input(format!("{flag} needs a value before {}", value.display())));
        }
    }
    Ok(())
}
