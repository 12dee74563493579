//! `schema`, `completions` and `man`, all made from the definitions that the program runs on.

use clap::{Arg, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;
use super::console::print;
use crate::engine::error::{Error, Result};
use crate::engine::scene_file::{Key, published_schema};

/// The manual page is laid out for this many columns, whatever the terminal that asks for it.
const PAGE_COLUMNS: usize = 100;

pub fn schema() -> Result<()> {
    print(format!("{:#}\n", published_schema()))
}

pub fn completions(shell: Shell) -> Result<()> {
    // The flags take lists, aliases and any case, so clap does not check their words. It is told of
    // them here alone.
    let mut keys =
        Vec::from_iter(Key::with_flags().into_iter().map(|(key, flag)| (flag.name, key)));
    keys.push(("projectile", Key::known("hit.projectile")?));
    let with_words = |flag: Arg| match keys.iter().find(|(name, _)| flag.get_id() == name) {
        Some((_, key)) if !key.words().is_empty() => flag.value_parser(key.words()),
        _ => flag,
    };
    let mut program = Cli::command().mut_subcommands(|command| command.mut_args(with_words));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, env!("CARGO_PKG_NAME"), &mut script);
    print(script)
}

/// One page, with a section for each command.
pub fn man() -> Result<()> {
    let mut program = Cli::command().disable_help_subcommand(true).term_width(PAGE_COLUMNS);
    program.build();
    let mut page = Vec::new();
    let whole = Man::new(program.clone());
    let sections = [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ];
    sections.iter().try_for_each(|section| section(&whole, &mut page)).map_err(Error::printing)?;
    for command in program.get_subcommands_mut() {
        let help = command
            .render_long_help()
            .to_string()
            .replace('\\', "\\e")
            .replace('-', "\\-")
            .replace('\n', "\n\\&");
        page.extend(
            format!(".SH \"{}\"\n.nf\n{help}\n.fi\n", command.get_name().to_uppercase()).bytes(),
        );
    }
    page.extend(b".SH \"EXIT STATUS\"\n0 done; 1 a failure; 2 bad input; 3 audit \\-\\-check found a fault.\nA signal ends it as it would any program, once it has cleared away what was half made.\n");
    print(page)
}
