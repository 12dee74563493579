//! Slips on the command line that clap would pass over, or answer with the wrong advice.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgMatches, Command, CommandFactory};

use super::args::Cli;
use crate::engine::error::Error;
use crate::engine::scene_file::Key;

/// Flags that people know from other programs, and what to write here.
const OTHER_NAMES: [(&str, &str); 4] = [
    ("--time", "'--at'"),
    ("--resolution", "'--size'"),
    ("--transparent", "'--theme transparent'"),
    ("--background", "'--set style.background=COLOUR', or '--backdrop FILE' for a picture"),
];

/// clap suggests whatever is spelt most alike, which for `--time` is `--image`. `words` is the
/// command line.
pub fn with_what_was_meant(mut error: clap::Error, words: &[OsString]) -> clap::Error {
    let program = Cli::command();
    let command = words.iter().skip(1).find_map(|word| program.find_subcommand(word));
    let takes =
        |command: &Command, name: &str| command.get_arguments().any(|flag| flag.get_id() == name);
    let given =
        [ContextKind::InvalidArg, ContextKind::InvalidSubcommand].map(|kind| error.get(kind));
    let Some(ContextValue::String(given)) = given.into_iter().flatten().next() else {
        return error;
    };
    let tip = match (error.kind(), command) {
        (ErrorKind::InvalidSubcommand, None) if Path::new(given).extension().is_some() => {
            format!("a command comes first, as in 'glassshatter render {given}'")
        }
        (ErrorKind::UnknownArgument, None)
            if Key::with_flags().iter().any(|(_, flag)| *given == format!("--{}", flag.name)) =>
        {
            format!("a command comes first, as in 'glassshatter render {given} ...'")
        }
        (ErrorKind::UnknownArgument, Some(command)) if takes(command, "theme") => {
            let Some((_, meant)) = OTHER_NAMES.into_iter().find(|(name, _)| name == given) else {
                return error;
            };
            format!("here that is {meant}")
        }
        _ => return error,
    };
    // Each of these would repeat clap's own guess.
    for kind in [ContextKind::Usage, ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand] {
        error.remove(kind);
    }
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}

/// In `--yaw -30 0 30`, clap would take the later values for scene files, or for flags.
pub fn refuse_lists_with_spaces(words: &[OsString]) -> Result<(), Error> {
    let words = Vec::from_iter(words.iter().map(|word| word.to_string_lossy()));
    for (key, flag) in Key::with_flags().into_iter().filter(|(_, flag)| flag.takes_list) {
        let is_value = |word: &str| {
            let is_item = |item: &str| item.parse::<f64>().is_ok() || key.words().contains(&item);
            word.split_terminator(',').all(is_item) && !word.is_empty() && !Path::new(word).exists()
        };
        let flag = format!("--{}", flag.name);
        for after in words.split(|word| *word == flag).skip(1) {
            let count = after.iter().skip(1).take_while(|word| is_value(word)).count();
            if count > 0 {
                let values = &after[..=count];
                let list = Vec::from_iter(values.iter().map(|value| value.trim_end_matches(',')));
                return Err(Error::input(format!(
                    "{flag} {}: a list has commas and no spaces",
                    values.join(" ")
                ))
                .hint(format!("write {flag} {}", list.join(","))));
            }
        }
    }
    Ok(())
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
