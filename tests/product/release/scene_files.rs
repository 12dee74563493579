//! The release's scene files, in every encoding and spelling that it accepted.

use std::process::Command;

use super::with_released_scenes;
use crate::support::{Sandbox, has_program, said};

impl Sandbox {
    /// A small sheet as SVG, which shows every key that changes a picture.
    #[track_caller]
    fn drawn(&self, file: &str, bytes: impl AsRef<[u8]>) -> Vec<u8> {
        self.write(file, bytes);
        self.run(&format!(
            "sheet {file} --columns 2 --at 0.25,0.3 --set output.recipe=false -o - --format svg"
        ))
        .stdout
    }
}

fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("UTF-8 with a mark and CRLF", marked.clone().into()),
        ("two marks", format!("\u{feff}{marked}").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("CR CR LF", text.replace('\n', "\r\r\n").into()),
        ("a closing ^Z", format!("{text}\u{1a}").into()),
        ("no closing newline", text.trim_end().into()),
        ("UTF-16LE with a mark", utf16(u16::to_le_bytes, &marked)),
        ("UTF-16BE with a mark", utf16(u16::to_be_bytes, &marked)),
    ]
}

fn utf16(to_bytes: fn(u16) -> [u8; 2], text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn its_shipped_scenes_open_in_every_encoding() {
    let sandbox = with_released_scenes();
    let files: Vec<String> =
        sandbox.files().into_iter().filter(|file| file.ends_with(".toml")).collect();
    assert_eq!(files.len(), 16);
    for file in files {
        let text = sandbox.text(&file);
        let expected = sandbox.inspect(&file);
        assert!(expected.shards.len() > 1, "{file}");
        for (encoding, bytes) in encodings(&text) {
            sandbox.write(&file, bytes);
            assert!(sandbox.inspect(&file) == expected, "{file} as {encoding}");
        }
    }
}

#[test]
fn text_survives_every_encoding() {
    let sandbox = Sandbox::new();
    for (encoding, bytes) in encodings("variant = 'gta3'\ntitle = 'Café – 5 €'\n") {
        let svg = String::from_utf8(sandbox.drawn("s.toml", bytes)).unwrap();
        assert!(svg.contains(">Café – 5 €<"), "{encoding}");
    }
}

#[test]
#[cfg(unix)]
fn a_file_that_must_be_converted_gives_the_same_picture_after_the_command_in_its_error() {
    if !has_program("iconv") {
        return;
    }
    let sandbox = with_released_scenes();
    let text = format!("title = 'Café – 5 €'\n{}", sandbox.text("scenes/slide.toml"));
    let expected = sandbox.drawn("scenes/s.toml", &text);
    for bytes in [
        encoding_rs::WINDOWS_1252.encode(&text).0.into(),
        utf16(u16::to_le_bytes, &text),
        utf16(u16::to_be_bytes, &text),
    ] {
        let name = "scenes/it's $old.toml";
        sandbox.write(name, bytes);
        let refusal = sandbox.command("render").arg(name).output().unwrap();
        assert_eq!(refusal.status.code(), Some(2));
        let message = said(&refusal);
        let command = message[message.find("iconv").unwrap()..].lines().next().unwrap();
        let mut shell = Command::new("sh");
        assert!(
            shell.args(["-c", command]).current_dir(sandbox.path("")).status().unwrap().success()
        );
        let converted = sandbox.read("scenes/it's $old.utf8.toml");
        assert!(sandbox.drawn("scenes/s.toml", converted) == expected, "{command}");
    }
}

#[test]
fn a_bad_byte_is_harmless_in_a_comment_and_is_pointed_at_anywhere_else() {
    let sandbox = Sandbox::new();
    let title = "title = 'Café' # ".as_bytes();
    assert!(
        sandbox.drawn("s.toml", [title, b"caf\xe9"].concat()) == sandbox.drawn("s.toml", title)
    );
    for (line, place) in
        [(&b"title = '#\xc2\xe9'"[..], "s.toml:2:11"), (b"seed =\xa02", "s.toml:2:7")]
    {
        sandbox.write("s.toml", [b"# \xff\n", line].concat());
        sandbox.refuses("inspect s.toml", &["not UTF-8", place, "iconv"]);
    }
}

/// Each is the proper spelling, which is not the default scene, and others that mean the same.
const SPELLINGS: &[(&str, &[&str])] = &[
    ("variant = 'gta3'", &["variant = 'GTA III'", "variant = 'iii'", "VARIANT = 'G.T.A. 3'"]),
    ("variant = 'vice-city'", &["variant = 'Vice City'", "variant = 'ｖｃ'", "variant = 'gta_vc'"]),
    ("variant = 'vice-city'", &["variant = 'GTA: Vice City'", "' Variant ' = 'ViceCity'"]),
    ("variant = 'san-andreas'", &["variant = 'SA'", "variant = 'gta-sa'"]),
    ("variant = 'san-andreas'", &["variant = 'GTA San Andreas'"]),
    ("variant = 'silentpatch'", &["variant = 'Silent Patch'"]),
    ("seed = 1000", &["seed = 1_000", "seed = 1e3", "seed = 1000.0", "seed = +1000"]),
    ("seed = 1000", &["seed = 0x3e8", "seed = 0o1750", "seed = 0b1111101000"]),
    ("seed = 18446744073709551615", &["seed = 0xffff_ffff_ffff_ffff"]),
    ("seed = 2", &["version = 1.0\nseed = 2", "seed = 'x'\nSeed = 2", "seed = 2\ntitle = ' '"]),
    ("title = '2026-01-02'", &["title = 2026-01-02"]),
    ("[pane]\nwidth = 2.0", &["[Pane]\nWIDTH = 2", "pane.width = 2", "pane = { width = 20e-1 }"]),
    ("[pane]\nwidth = 2\nyaw = 9", &["[pane]\nwidth = 2\n[PANE]\nyaw = 9"]),
    ("pane.width = 2", &["pane.width = 1\npane.Width = 2", "pane.width = 1\nPane.width = 2"]),
    ("pane.shape = 'ellipse'", &["pane.shape = 'Oval'", "pane.shape = 'circle'"]),
    ("variant = 'gta3'", &["variant = 'gta3'\npane.shape = 'rect'"]),
    (
        "pane.corners = [[0, 0, 0], [2, 0, 0], [2, 0, 1], [0, 0, 1]]",
        &["pane.width = 5\npane.corners = [[2, 0, 1], [0, 0, 0], [2, 0, 0], [0, 0, 1]]"],
    ),
    ("[[hit]]\nstrength = 'smash'", &["[hit]\nstrength = 600", "hit.Strength = 'SMASH!'"]),
    ("[[hit]]\nstrength = 'smash'", &["hit = [{ strength = 6e2 }]", "[[HIT]]\nstrength = 600"]),
    ("[[hit]]\nshard = 0\npush = 0", &["[[hit]]\nat = [0, 0]\nshard = 0.0\npush = -0.0"]),
    ("pane.yaw = 9\ncamera.follow = true", &["pane.yaw = 9\ncamera.follow = 'TRUE'"]),
    ("camera.fit = 'pane'", &["Camera.Fit = 'Pane'"]),
    ("style.line_width = 3", &["style.line-width = 3", "style.'Line Width' = 3"]),
    ("style.ink = '#ff0000'", &["style.ink = '#F00'", "style.ink = ' ff0000 '"]),
    ("style.background = '#ffffff'", &["style.background = 'White'"]),
    ("style.ink = '#000'", &["style.ink = 'BLACK'"]),
    ("style.theme = 'light'", &["style.theme = 'Light'"]),
    ("style.show = ['bonds']", &["style.show = 'Bonds'", "style.show = ['bonds', 'bonds']"]),
    ("style.hide = ['frame']", &["style.hide = ['frame']\nstyle.show = ['frame']"]),
    ("sheet.cell = [90, 60]", &["sheet.cell = '90x60'", "sheet.cell = '90 × 60'"]),
    ("sheet.cell = [90, 60]", &["sheet.cell = '90, 60'", "sheet.cell = ['90', '60']"]),
    ("sheet.cell = [90, 60]", &["sheet.cell = ['90X60']", "sheet.cell = [90.0, 6e1]"]),
    ("sheet.yaw = [-9, 9]", &["sheet.yaw = '-9,9'", "sheet.yaw = '−9:9:18'"]),
    ("sheet.yaw = [-9, 9]", &["Sheet.Yaw = ['-9:9:18']", "sheet.yaw = '-9, 9,'"]),
    ("sheet.seed = [2]", &["sheet.seed = 2", "sheet.seed = '2'"]),
    ("sheet.variant = ['gta3', 'vice-city']", &["sheet.variant = 'III, VC'"]),
    ("sheet.impact = [[0, 0], [1, 1]]", &["sheet.impact = '[0,0], [1,1]'"]),
];

#[test]
fn every_spelling_that_it_accepted_means_the_same() {
    let sandbox = Sandbox::new();
    let default = sandbox.drawn("s.toml", "");
    for (proper, others) in SPELLINGS {
        let expected = sandbox.drawn("s.toml", proper);
        assert!(expected != default, "{proper} changes nothing");
        for other in *others {
            assert!(sandbox.drawn("s.toml", other) == expected, "{other}");
        }
    }
}

#[test]
fn a_sheet_table_that_is_cleared_is_not_read() {
    let sandbox = Sandbox::with("s.toml", "[sheet]\nyaw = {}\nat = 'soon'\ncolumns = 0");
    assert_eq!(sandbox.inspect("s.toml --set sheet="), sandbox.inspect(""));
}

#[test]
fn a_scene_of_format_1_still_opens_whole() {
    let sandbox = with_released_scenes();
    sandbox.write("tests/data/s.toml", include_str!("../../data/format-1.toml"));
    let states = sandbox.states("tests/data/s.toml --set sheet=");
    assert_eq!(
        (states.len(), &*states[0].variant, states[0].pane.height, states[5].count("miss")),
        (6, "laminated", 1.25, 1)
    );
    assert_eq!(sandbox.still("tests/data/s.toml --set sheet= --at 0").dimensions(), (128, 96));
    sandbox.run("sheet tests/data/s.toml -o a.svg");
    assert!(
        ["Format 1", "tempered", "yaw 10°"].iter().all(|text| sandbox.text("a.svg").contains(text))
    );
}

#[test]
fn a_flag_takes_the_same_spellings() {
    assert_eq!(Sandbox::new().inspect("--variant 'GTA III'").variant, "gta3");
    let still = |flags: &str| Sandbox::new().still(&format!("--size 96x64 --at 0.3 {flags}"));
    let expected = still("--yaw -0.5 --impact 0.3,0.5");
    for flags in [
        "--yaw −.5 --set hit.at=[.3,.5]",
        "--set Pane.Yaw=\"-0.5\" --set hit.0.at=0.3,0.5,",
        "--set pane={yaw=-0.5} --set hit=[{at=[0.3,0.5]}]",
        "--set pane.yaw=9 --yaw -5e-1 --hit 0.3,0.5,,0.2",
    ] {
        assert!(still(flags) == expected, "{flags}");
    }
}
