//! `schema`, `completions` and `man`, all made from the definitions that the program runs on.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;
use super::console::print;
use crate::engine::error::{Error, Result};
use crate::engine::scene_file::published_schema;

pub fn schema() -> Result<()> {
    print(format!("{:#}\n", published_schema()))
}

pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    print(script)
}

/// One page, with a section for each command.
pub fn man() -> Result<()> {
    let mut program = Cli::command().disable_help_subcommand(true);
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
    page.extend(b".SH \"EXIT STATUS\"\n0 done; 1 a failure; 2 bad input; 3 audit \\-\\-check found a fault; 130 interrupted.\n");
    print(page)
}
