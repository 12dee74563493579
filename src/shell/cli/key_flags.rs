//! The flags that scene keys declare for themselves, with the help that those keys have.

use std::collections::BTreeSet;
use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use serde_json::Value as Json;

use super::typed::{assignment, file_name, flag, verbatim};
use crate::engine::error::Result;
use crate::engine::scene::{Flag, FlagGroup};
use crate::engine::scene_file::{Draft, Key, List, Several, Value};

/// This marks the help of a flag that takes a list.
const LIST_MARK: &str = "[list]";
pub const VARY: &str = "vary";

/// The keys' flags that were given, in the order in which they were named.
#[derive(Debug)]
pub struct KeyFlags(Vec<Given>);

#[derive(Debug)]
enum Given {
    /// It has a text for each time that it was given.
    Declared(Key, Flag, Vec<OsString>),
    /// This is one `--vary`, whose place among the other lists matters.
    Varied(String),
}

pub fn heading(group: FlagGroup) -> &'static str {
    match group {
        FlagGroup::Break => "The break",
        FlagGroup::Camera => "Camera",
        FlagGroup::Time => "Time",
        FlagGroup::Sheet => "Sheets",
        FlagGroup::Look => "Look",
    }
}

impl KeyFlags {
    /// Sets the keys whose flags take no list.
    pub fn apply(&self, draft: &mut Draft) -> Result<()> {
        for given in &self.0 {
            let Given::Declared(key, Flag { name, takes_list: false, .. }, texts) = given else {
                continue;
            };
            let value = if key.names_a_file() {
                file_name(&format!("--{name} "), &texts[0])
            } else {
                let text =
                    Vec::from_iter(texts.iter().map(|text| text.to_string_lossy())).join(",");
                if key.is_free_text() {
                    verbatim(&flag(name, &text), &text)
                } else {
                    flag(name, &text)
                }
            };
            draft.set(key, value)?;
        }
        Ok(())
    }

    /// The values of `--at`.
    pub fn moments(&self) -> Vec<Value> {
        let of_moments = self.0.iter().filter_map(|given| match given {
            Given::Declared(key, declared, texts) if key.is_the_moment() => {
                Some(values(declared, texts))
            }
            _ => None,
        });
        of_moments.flatten().collect()
    }

    /// Every other list, and every span.
    pub fn lists(&self) -> Result<Vec<Several>> {
        let mut lists: Vec<Several> = Vec::new();
        for given in &self.0 {
            let (list, written) = match given {
                Given::Declared(key, declared, _)
                    if !declared.takes_list || key.is_the_moment() =>
                {
                    continue;
                }
                Given::Declared(key, declared, texts) => {
                    let values = values(declared, texts);
                    // A place has a comma of its own, so each flag is one value.
                    let list = if key.is("array") {
                        Several::List(List::new(key.clone(), values.clone()))
                    } else {
                        Several::joined(key, &values)?
                    };
                    (list, values[0].clone())
                }
                Given::Varied(text) => {
                    let (key, written) = assignment(VARY, text)?;
                    (Several::read(key, &written)?, written)
                }
            };
            if lists.iter().any(|earlier| earlier.key() == list.key()) {
                return Err(list.key().listed_twice(&written));
            }
            lists.push(list);
        }
        Ok(lists)
    }
}

fn values(declared: &Flag, texts: &[OsString]) -> Vec<Value> {
    texts.iter().map(|text| flag(declared.name, &text.to_string_lossy())).collect()
}

impl FromArgMatches for KeyFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for (key, flag) in Key::with_flags() {
            let is_given = matches.value_source(flag.name) == Some(ValueSource::CommandLine);
            if let Some(texts) = matches.get_raw(flag.name).filter(|_| is_given) {
                let texts = texts.map(OsString::from).collect();
                given.push((matches.index_of(flag.name), Given::Declared(key, flag, texts)));
            }
        }
        let varied =
            matches.get_many::<String>(VARY).into_iter().flatten().cloned().map(Given::Varied);
        given.extend(matches.indices_of(VARY).into_iter().flatten().map(Some).zip(varied));
        given.sort_by_key(|&(place, _)| place);
        Ok(Self(given.into_iter().map(|(_, given)| given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl Args for KeyFlags {
    fn augment_args(command: Command) -> Command {
        let mut flags = Key::with_flags();
        flags.sort_by_key(|(_, flag)| flag.group);
        // Of two keys that share a flag, the first describes it.
        let mut names = BTreeSet::new();
        flags.retain(|(_, flag)| names.insert(flag.name));
        let vary = Arg::new(VARY)
            .long(VARY)
            .value_name("KEY=A,B,C")
            .action(ArgAction::Append)
            .help("List any other scene key")
            .help_heading(heading(FlagGroup::Sheet))
            .hide_short_help(true);
        command.args(flags.iter().map(|(key, flag)| argument(key, flag))).arg(vary)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn argument(key: &Key, flag: &Flag) -> Arg {
    let description = key.schema["description"].as_str().unwrap_or_default();
    let summary = description.split(". ").next().unwrap_or_default().trim_end_matches('.');
    let mark = if flag.takes_list { format!(" {LIST_MARK}") } else { String::new() };
    let argument = Arg::new(flag.name)
        .long(flag.name)
        .visible_aliases((flag.name == "colour-by").then_some("color-by"))
        .help(format!("{summary}{mark}"))
        .long_help(format!("{description}{mark}{}", choices_and_default(key)))
        .help_heading(heading(flag.group))
        .hide_short_help(!flag.is_common);
    if key.is("boolean") {
        return argument.action(ArgAction::SetTrue);
    }
    let is_a_word = !key.words().is_empty() && key.schema["anyOf"].is_null();
    // A later theme, page width or moment replaces an earlier one, so that a script's own can be
    // overridden.
    let is_compared = flag.takes_list && !key.makes_editions() && !key.is_the_moment();
    let adds_up = is_compared || (key.is("array") && is_a_word);
    argument
        .value_name(flag.placeholder)
        .value_parser(if key.names_a_file() {
            value_parser!(OsString)
        } else {
            value_parser!(String)
        })
        .action(if adds_up { ArgAction::Append } else { ArgAction::Set })
        .allow_hyphen_values(!is_a_word)
}

fn choices_and_default(key: &Key) -> String {
    let words = key.words();
    let choices = (!words.is_empty()).then(|| format!("\n[names: {}]", words.join(", ")));
    let default = match &key.schema["default"] {
        Json::Null | Json::Bool(_) => None,
        Json::String(word) => Some(word.clone()),
        Json::Array(numbers) => {
            let between = key.flag().filter(|flag| flag.placeholder == "WxH").map_or(",", |_| "x");
            Some(Vec::from_iter(numbers.iter().map(Json::to_string)).join(between))
        }
        number => Some(number.to_string()),
    };
    choices.into_iter().chain(default.map(|default| format!("\n[default: {default}]"))).collect()
}
