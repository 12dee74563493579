//! The syntax of the commands. What the values mean is checked elsewhere.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;

use super::key_flags::heading;
use super::settings::SceneFlags;
use crate::engine::scene::FlagGroup;
use crate::engine::units::limits;
use crate::shell::output::{Content, Format, formats};

/// This closes the help of each command that takes a scene's flags.
const LISTS: &str = "A [list] is a,b,c or FROM:TO:STEP. --help shows every flag.";

fn after_scene_flags(examples: &str) -> String {
    format!("{LISTS}\n\nExamples:{examples}")
}

/// Simulates a pane of glass breaking and renders it as white-line frames
#[derive(Debug, Parser)]
#[command(name = "glassshatter", version, args_override_self = true, max_term_width = 110)]
#[command(after_help = "Examples:
  glassshatter render -o break.gif
  glassshatter new window.toml && glassshatter render window.toml --watch
  glassshatter sheet --variant gta3,vice-city --yaw -45,0,45 --at hit -o yaw.png")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Say nothing but errors
    #[arg(short, long, global = true, display_order = 900)]
    pub quiet: bool,
    /// Threads to use [default: one for each core]
    #[arg(short, long, global = true, display_order = 900, hide_short_help = true, value_name = "N", value_parser = value_parser!(u16).range(1..=limits::THREADS as i64))]
    pub jobs: Option<u16>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Make the figure that each scene describes: frames, a still, an animation, a sheet or a sweep
    #[command(after_help = after_scene_flags("
  glassshatter render --strength smash -o smash.gif
  glassshatter render scene.toml --at 0.5 -o still.svg
  glassshatter render img/* --theme dark,light -o 'site/{name}-{theme}.{ext}' --embed"))]
    Render(RenderArgs),
    /// Compare the values of one or two settings in a contact sheet
    #[command(after_help = after_scene_flags("
  glassshatter sheet --variant gta3,vice-city --yaw -60:60:15 --at hit -o yaw.png
  glassshatter sheet --strength tap,hit,smash --strip 4 -o strengths.png
  glassshatter sheet --width 1,2,3 --yaw -45,0,45 -o 'batch/{width}.gif' --index batch/index.html"))]
    Sheet(SheetArgs),
    /// Hold time still and drag one number there and back
    #[command(after_help = after_scene_flags("
  glassshatter sweep --variant gta3,vice-city --yaw -60:60 -o sweep.gif
  glassshatter sweep --strength smash --at 0.5 --vary camera.azimuth=-40:40"))]
    Sweep(SweepArgs),
    /// Shatter one picture to show another
    #[command(after_help = after_scene_flags("
  glassshatter transition before.png after.png -o change.mp4
  glassshatter transition logo.png --theme transparent -o logo.mov"))]
    Transition(TransitionArgs),
    /// Print the state of a break, or a table of several
    #[command(after_help = after_scene_flags("
  glassshatter inspect --variant gta3 --yaw -35
  glassshatter inspect scene.toml --at end --json
  glassshatter inspect --variant gta3,vice-city --yaw -60:60:15 --csv"))]
    Inspect(InspectArgs),
    /// List the windows of a GTA III or Vice City map that will shatter wrongly
    #[command(after_help = "Examples:
  glassshatter audit GAME MOD
  glassshatter audit GAME MOD --variant silentpatch --check
  glassshatter audit MOD --scenes faults/ -o faults.png")]
    Audit(AuditArgs),
    /// Write a scene file to start from
    #[command(after_help = "Examples:
  glassshatter new window.toml
  glassshatter new --example smash")]
    New(NewArgs),
    /// Print the JSON Schema of scene files, for editors
    #[command(after_help = "Examples:
  glassshatter schema > scene.schema.json")]
    Schema,
    /// Print completions for a shell
    #[command(after_help = "Examples:
  glassshatter completions bash > ~/.local/share/bash-completion/completions/glassshatter
  glassshatter completions fish > ~/.config/fish/completions/glassshatter.fish")]
    Completions {
        /// The shell to complete in
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Print the manual page
    #[command(after_help = "Examples:
  glassshatter man | man -l -")]
    Man,
}

/// The options of every command that writes pictures.
#[derive(Debug, Args)]
pub struct Outputs {
    #[arg(short, long = "output", value_name = "OUT", allow_hyphen_values = true)]
    pub outs: Vec<OsString>,
    /// The format of standard output, a device or {ext}: one of those extensions
    #[arg(long, hide_short_help = true)]
    pub format: Option<String>,
    /// Print the HTML that shows each figure in an article
    #[arg(long)]
    pub embed: bool,
    /// Also write a web page that shows every result under its listed values
    #[arg(long, value_name = "PAGE.html", hide_short_help = true)]
    pub index: Option<PathBuf>,
    /// Start again whenever a scene, or a file that it names, is saved
    #[arg(long)]
    pub watch: bool,
}

/// Gives `-o` its help, which names the formats that the command `writes`.
fn with_formats(output: Arg, writes: fn(&Format) -> bool) -> Arg {
    output.help(format!(
        "A folder, or a {}; - is standard output. May be repeated, and may hold {{name}}, {{ext}} and any listed setting, as in {{yaw}}",
        formats::extensions_in_words(".", writes)
    ))
}

/// `inspect` accepts all that `render` does, so that a command can be turned from one into the
/// other. Its help keeps to what changes the break.
fn hidden_if_only_drawn(flag: Arg) -> Arg {
    let groups = [FlagGroup::Camera, FlagGroup::Time, FlagGroup::Sheet, FlagGroup::Look];
    let is_drawn = groups.into_iter().any(|group| flag.get_help_heading() == Some(heading(group)));
    let picks_rows = ["at", "strip", "vary", "duration"].iter().any(|name| flag.get_id() == name);
    flag.hide(is_drawn && !picks_rows)
}

#[derive(Debug, Args)]
#[command(mut_arg("outs", |output| with_formats(output, |_| true)))]
pub struct RenderArgs {
    /// Scene files, or pictures that carry one; - is standard input [default: a built-in scene]
    #[arg(value_name = "SCENE")]
    pub scenes: Vec<PathBuf>,
    #[command(flatten)]
    pub options: RenderOptions,
}

#[derive(Debug, Args)]
#[command(mut_arg("outs", |output| with_formats(output, |_| true)))]
pub struct TransitionArgs {
    /// The picture that shatters: a PNG, JPEG or WebP
    #[arg(value_name = "A")]
    pub from: OsString,
    /// The picture behind it [default: the theme's background]
    #[arg(value_name = "B")]
    pub to: Option<OsString>,
    #[command(flatten)]
    pub options: RenderOptions,
}

#[derive(Debug, Args)]
pub struct RenderOptions {
    #[command(flatten)]
    pub outputs: Outputs,
    /// Write only frames A to B, both included, of a folder or a .jsonl
    #[arg(long, value_name = "A:B", value_parser = frame_range, allow_hyphen_values = true, conflicts_with = "at", hide_short_help = true)]
    pub frames: Option<RangeInclusive<usize>>,
    /// Pack the frames into one .png, with a .json index beside it
    #[arg(long, hide_short_help = true)]
    pub atlas: bool,
    #[command(flatten)]
    pub settings: SceneFlags,
}

#[derive(Debug, Args)]
#[command(mut_arg("outs", |output| with_formats(output, |format| format.content.suits_a_sheet())))]
#[command(mut_arg("at", |moments| moments.action(ArgAction::Append)))]
pub struct SheetArgs {
    /// Scene files, or pictures that carry one; - is standard input [default: a built-in scene]
    #[arg(value_name = "SCENE")]
    pub scenes: Vec<PathBuf>,
    #[command(flatten)]
    pub outputs: Outputs,
    #[command(flatten)]
    pub settings: SceneFlags,
}

#[derive(Debug, Args)]
#[command(mut_arg("outs", |output| with_formats(output, |format| format.holds_moving_pictures() || format.content == Content::Recipe)))]
pub struct SweepArgs {
    /// A scene file, or a picture that carries one; - is standard input [default: a built-in scene]
    pub scene: Option<PathBuf>,
    #[command(flatten)]
    pub outputs: Outputs,
    #[command(flatten)]
    pub settings: SceneFlags,
}

#[derive(Debug, Args)]
#[command(mut_args = hidden_if_only_drawn)]
pub struct InspectArgs {
    /// A scene file, or a picture that carries one; - is standard input [default: a built-in scene]
    pub scene: Option<PathBuf>,
    /// Print every shard, bond and event as JSON, with one state on each line
    #[arg(long)]
    pub json: bool,
    /// Print a row for each combination of listed values, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    #[command(flatten)]
    pub settings: SceneFlags,
}

#[derive(Debug, Args)]
pub struct AuditArgs {
    /// Game and mod folders, or single map files. Later ones overlay earlier ones
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// The shatter code to judge by [default: that of the game found]
    #[arg(long, value_name = "V")]
    pub variant: Option<String>,
    /// Further models to take for glass
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub glass: Vec<String>,
    /// Print every pane as JSON
    #[arg(long)]
    pub json: bool,
    /// Exit with status 3 if a pane has a fault, or if a mod's pane or map file could not be
    /// checked
    #[arg(long)]
    pub check: bool,
    /// Write a scene file for each faulty pane
    #[arg(long, value_name = "DIR")]
    pub scenes: Option<PathBuf>,
    /// Draw a sheet of the distinct faults: a .png, .jpg, .svg or .pdf still, or an animation
    #[arg(short, long = "output", value_name = "SHEET", allow_hyphen_values = true)]
    pub out: Option<OsString>,
}

#[derive(Debug, Args)]
pub struct NewArgs {
    /// The file to write; - is standard output [default: scene.toml, or the example's name]
    pub path: Option<PathBuf>,
    #[arg(long, value_name = "NAME", help = format!("Start from a shipped scene: {}", crate::shell::input::examples::names().join(", ")))]
    pub example: Option<String>,
}

fn frame_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    // One number could be a count or a frame, and the wrong guess would pass unnoticed.
    if let Ok(number) = text.trim().parse::<usize>() {
        let as_count =
            number.checked_sub(1).map(|last| format!(", or 0:{last} for the first {number}"));
        let as_count = as_count.unwrap_or_default();
        return Err(format!("give a range: {number}:{number} for frame {number} alone{as_count}"));
    }
    let (first, last) = text.split_once(':').unwrap_or_default();
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("the first frame is after the last".into()),
        _ => Err("give two frame numbers, as in 0:59".into()),
    }
}
