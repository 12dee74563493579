//! The commands that the release's README, docs and `--help` show, and its JSON and exit statuses.

use std::collections::BTreeSet;
use std::process::Command;

use image::RgbaImage;
use serde_json::Value;

use self::Contents::{Animation, Scene, States, Still};
use self::Extent::{Cells, Exactly};
use super::with_released_scenes;
use crate::support::maps::{coll, quad};
use crate::support::state::State;
use crate::support::{Sandbox, has_ffmpeg, printed};

#[derive(Clone, Copy)]
enum Contents {
    Scene,
    States,
    Still(Extent),
    Animation(Extent),
}

#[derive(Clone, Copy)]
enum Extent {
    Exactly(u32, u32),
    /// There is room for so many columns and rows of small cells.
    Cells(u32, u32),
}

const SMALL: Extent = Exactly(96, 64);

/// Each command stands with the last file that it writes, and what that holds.
const WRITING: &[(&str, &str, Contents)] = &[
    ("new window.toml", "window.toml", Scene),
    ("new --example smash", "smash.toml", Scene),
    ("render -o out/break.gif", "out/break.gif", Animation(SMALL)),
    ("render scenes/tilted-window.toml", "out/tilted-window/frame_0131.png", Still(SMALL)),
    ("render scenes/tap.toml --at hit", "out/tap.png", Still(SMALL)),
    ("render window.toml --strength smash --at 0.5 -o smash.svg", "smash.svg", Still(SMALL)),
    (
        "render --image scenes/slide.png --set camera.fit=pane --strength smash -o slide.gif",
        "slide.gif",
        Animation(SMALL),
    ),
    (
        "render scenes/tap.toml scenes/wide-pane.toml --yaw -30,30 -o 'out/{name}-{yaw}.gif'",
        "out/wide-pane-30.gif",
        Animation(SMALL),
    ),
    (
        "render scenes/smash.toml --vary style.theme=dark,light -o 'smash-{style.theme}.gif'",
        "smash-light.gif",
        Animation(SMALL),
    ),
    (
        "render --theme transparent --set style.ink=#333 --scale 2 -o break.png",
        "break.png",
        Animation(Exactly(192, 128)),
    ),
    (
        "render --image scenes/slide.png --set camera.fit=pane --hit 0.5,0.5,explosion,1 \
         --hide floor,impact --set output.loop=false -o transition.gif",
        "transition.gif",
        Animation(SMALL),
    ),
    (
        "render --theme light --fps 20 --duration 2 -o frames/",
        "frames/frame_0039.png",
        Still(SMALL),
    ),
    ("render --frames 3:5 --speed 0.5 -j 1 -q --output part", "part/frame_0005.png", Still(SMALL)),
    (
        "render --pitch 5 --roll 5 --width 2 --height 1 --impact 0.3,0.6 -o a.apng",
        "a.apng",
        Animation(SMALL),
    ),
    ("render --seed 2 --show bonds --output a.jsonl", "a.jsonl", States),
    (
        "render scenes/close-up.toml -o close-up.mp4 -o close-up.webm",
        "close-up.webm",
        Animation(SMALL),
    ),
    (
        "sheet --variant gta3,vice-city --yaw -60:60:15 --at hit -o yaw.png",
        "yaw.png",
        Still(Cells(9, 2)),
    ),
    (
        "sheet --strength tap,hit,smash --at hit,0.4,0.7,end -o strengths.png",
        "strengths.png",
        Still(Cells(4, 3)),
    ),
    ("sheet --seed 1:9:1 --columns 3 -o seeds.gif", "seeds.gif", Animation(Cells(3, 3))),
    (
        "sheet --strength smash --at hit,0.4,0.7,end --theme light --hide labels -o strip.svg",
        "strip.svg",
        Still(Cells(4, 1)),
    ),
    ("sheet --variant gta3 --at hit", "out/glass-sheet.png", Still(Cells(3, 3))),
    (
        "sweep --variant gta3,vice-city --yaw -60:60 -o sweep.gif",
        "sweep.gif",
        Animation(Cells(2, 1)),
    ),
    (
        "sweep --strength smash --at 0.5 --vary camera.azimuth=-40:40",
        "out/glass-sweep.gif",
        Animation(SMALL),
    ),
    ("audit MOD --scenes faults/ -o faults.png", "faults.png", Still(Cells(1, 1))),
];

/// Each command stands with something that it prints.
const PRINTING: &[(&str, &str)] = &[
    ("inspect --variant gta3 --yaw -35", "angle error   70°"),
    ("inspect scenes/hit.toml --at end --json", r#""state":"resting""#),
    ("render --at hit -o - --format svg", "<svg"),
    ("audit GAME MOD", "1 pane under gta3: 1 stretched, 1 misplaced"),
    ("audit GAME MOD --variant silentpatch --check", "0 stretched, 0 misplaced"),
    ("audit MOD --glass shop_win --json", r#""model":"glassfx1""#),
    ("new -", "[[hit]]"),
    ("schema", r#""$schema""#),
    ("completions bash", "complete "),
    ("completions fish", "complete "),
    ("man", ".TH glassshatter"),
    ("--version", "glassshatter "),
];

fn with_scenes_and_a_map() -> Sandbox {
    let sandbox = with_released_scenes();
    sandbox.write("GAME/a.ipl", "inst\nend");
    sandbox.write("MOD/b.ipl", "inst\n1, glassfx1, 0, 0, 0, 1, 1, 1, 0, 0, 0.2588, 0.9659\nend");
    sandbox.write("MOD/b.col", coll("glassfx1", quad(3.0, 1.5), 2));
    sandbox
}

#[test]
fn its_documented_commands_write_what_they_wrote() {
    let sandbox = with_scenes_and_a_map();
    for &(command, file, contents) in WRITING {
        if command.contains(".mp4") && !has_ffmpeg() {
            continue;
        }
        let draws = ["render", "sheet", "sweep"].iter().any(|name| command.starts_with(name));
        sandbox.run(&format!("{command} {}", if draws { "--size 96x64" } else { "" }));
        match contents {
            Scene => {
                assert!(sandbox.inspect(&format!("{file} --at end")).shards.len() > 20, "{command}")
            }
            States => {
                let text = sandbox.text(file);
                let states = Vec::from_iter(
                    text.lines().map(|line| serde_json::from_str::<State>(line).unwrap()),
                );
                assert!(states.is_sorted_by(|a, b| a.time < b.time), "{command}");
                assert!(
                    states[0].shards.len() == 1 && states.last().unwrap().shards.len() > 20,
                    "{command}"
                );
            }
            Still(extent) => {
                let picture =
                    if file.ends_with(".svg") { sandbox.svg(file) } else { sandbox.picture(file) };
                check_picture(&picture, extent, command);
            }
            Animation(extent) => {
                let mut frames = frames_of(&sandbox, file);
                frames.dedup();
                assert!(frames.len() > 10, "{command}: {} frames differ", frames.len());
                check_picture(&frames[frames.len() / 4], extent, command);
            }
        }
    }
}

fn frames_of(sandbox: &Sandbox, file: &str) -> Vec<RgbaImage> {
    if !file.ends_with(".webm") {
        return sandbox.animation(file).into_iter().map(|(frame, _)| frame).collect();
    }
    std::fs::create_dir(sandbox.path("decoded")).unwrap();
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .args(["-v", "error", "-i"])
        .args([file, "decoded/%04d.png"].map(|name| sandbox.path(name)));
    assert!(ffmpeg.status().unwrap().success());
    sandbox.frames_in("decoded")
}

/// The picture has its size, and something is drawn in it.
fn check_picture(picture: &RgbaImage, extent: Extent, command: &str) {
    match extent {
        Exactly(width, height) => assert_eq!(picture.dimensions(), (width, height), "{command}"),
        Cells(columns, rows) => {
            assert!(picture.width() >= 96 * columns && picture.height() >= 64 * rows, "{command}")
        }
    }
    let shades = BTreeSet::from_iter(picture.pixels().map(|pixel| pixel.0));
    assert!(shades.len() > 16, "{command}: {} shades", shades.len());
}

#[test]
fn its_documented_commands_print_what_they_printed() {
    let sandbox = with_scenes_and_a_map();
    for (command, phrase) in PRINTING {
        assert!(printed(&sandbox.run(command)).contains(phrase), "{command}");
    }
}

#[test]
fn its_exit_statuses_keep_their_meanings() {
    let sandbox = with_scenes_and_a_map();
    for (command, status) in [
        ("audit MOD", 0),
        ("render --at hit -o MOD/b.ipl/a.png", 1),
        ("render --yaw left", 2),
        ("render --no-such-flag", 2),
        ("audit MOD --check", 3),
    ] {
        assert_eq!(sandbox.output(command).status.code(), Some(status), "{command}");
    }
}

#[test]
fn its_json_fields_are_all_there() {
    let sandbox = with_scenes_and_a_map();
    sandbox.write("MOD/c.ipl", "inst\n2, glassfx2, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1\nend");
    let radial = "render --at hit -o - --format jsonl";
    let grid = "inspect --variant gta3 --json";
    let audit = "audit MOD --json";
    for (command, place, fields) in [
        (radial, "", "variant time pane rebuilt shards bonds events"),
        (radial, "/pane", "width height corners"),
        (radial, "/shards/0", "id state release vertices outline screen"),
        (radial, "/bonds/0", "a b length"),
        (radial, "/events/0", "time kind shard"),
        (grid, "/rebuilt", "pos right up steps stretch angle_error corner_error"),
        (audit, "", "variant panes skipped"),
        (audit, "/panes/0", "model file line position width height"),
        (audit, "/panes/0", "stretch angle_error corner_error faults"),
        (audit, "/skipped/0", "model file line reason"),
    ] {
        let json: Value = serde_json::from_slice(&sandbox.run(command).stdout).unwrap();
        for field in fields.split(' ') {
            assert!(json.pointer(&format!("{place}/{field}")).is_some(), "{place}/{field}");
        }
    }
}
