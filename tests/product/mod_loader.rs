//! `audit` reads mods as Mod Loader does, and `--check` passes only what it has seen.

use serde_json::json;

use crate::map_rules::{LIST, TILTED, UPRIGHT, audited, faults, game, instances, window};
use crate::support::maps::{coll, quad};
use crate::support::{Sandbox, said};

const KIOSK: &str = "game game/modloader/kiosk";
const BOTH: &str = "game game/modloader/kiosk game/modloader/pier";

fn with_mods(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = game();
    for (name, text) in files {
        sandbox.write(&format!("game/modloader/{name}"), text);
    }
    sandbox
}

fn check(sandbox: &Sandbox, paths: &str) -> Option<i32> {
    sandbox.output(&format!("audit --check {paths}")).status.code()
}

#[test]
fn a_line_of_a_readme_is_added_to_the_list() {
    let readme =
        "Add this:\r\n  ipl data/maps/K.ipl  \r\nIPL files go in data/maps\nIPL NOSLASH.IPL";
    let sandbox = with_mods(&[("kiosk/ReadMe.TXT", readme), ("kiosk/k.ipl", &instances(TILTED))]);
    assert_eq!(audited(&sandbox, KIOSK, "faults"), (json!([[], ["misplaced"]]), String::new()));
    sandbox.write("game/modloader/kiosk/ReadMe.TXT", format!("{readme}{}", "\n".repeat(60_000)));
    assert_eq!(faults(&sandbox, KIOSK), json!([[]]));
}

#[test]
fn hidden_files_and_ignored_mods_are_not_read() {
    let sandbox = with_mods(&[
        ("kiosk/x/a.ipl", &instances(TILTED)),
        ("kiosk/.backup/data/a.ipl", &instances(UPRIGHT)),
    ]);
    assert_eq!(audited(&sandbox, KIOSK, "faults"), (json!([["misplaced"]]), String::new()));
    sandbox.write("game/modloader/modloader.ini", "[Profiles.Default.IgnoreMods]\nKio* ; off\n");
    for paths in ["game", "game game/modloader"] {
        assert_eq!(audited(&sandbox, paths, "faults"), (json!([[]]), String::new()));
    }
    assert!(audited(&sandbox, KIOSK, "faults").1.contains("Mod Loader ignores it"));
    assert_eq!(check(&sandbox, KIOSK), Some(3));
}

#[test]
fn a_loose_col_is_added_to_the_archive() {
    let sandbox = with_mods(&[("kiosk/a.ide", "objs\n7, new, t, 1, 50, 512\nend")]);
    sandbox.write("game/modloader/kiosk/gta3.img/new.col", coll("new", quad(1.0, 1.0), 4));
    assert_eq!(faults(&sandbox, KIOSK), json!([["no-shards"]]));
}

#[test]
fn the_higher_priority_wins() {
    let sandbox =
        with_mods(&[("kiosk/a.ipl", &instances(TILTED)), ("pier/a.ipl", &instances(UPRIGHT))]);
    assert_eq!((faults(&sandbox, BOTH), check(&sandbox, BOTH)), (json!([[]]), Some(0)));
    sandbox.write("game/modloader/modloader.ini", "[Profiles.Default.Priority]\r\nKiosk = 80\r\n");
    assert_eq!(faults(&sandbox, BOTH), json!([["misplaced"]]));
    assert_eq!(faults(&sandbox, "game/modloader"), json!([["misplaced"]]));
}

#[test]
fn the_lists_of_several_mods_are_merged() {
    let sandbox = with_mods(&[
        ("kiosk/gta_vc.dat", &format!("{LIST}IPL DATA\\K.IPL")),
        ("kiosk/k.ipl", &instances(TILTED)),
        ("pier/gta_vc.dat", &format!("{LIST}IPL DATA\\P.IPL")),
        ("pier/p.ipl", &instances(UPRIGHT)),
    ]);
    assert_eq!(faults(&sandbox, BOTH), json!([[], ["misplaced"], []]));
    sandbox.write("game/modloader/pier/gta_vc.dat", LIST.replace("A.IPL", "P.IPL"));
    assert_eq!(faults(&sandbox, BOTH), json!([["misplaced"], []]));
}

#[test]
fn a_changed_line_of_an_ide_beats_the_stock_one() {
    let sandbox = with_mods(&[
        ("kiosk/a.ide", "objs\n7, big, t, 1, 50, 512\nend"),
        ("kiosk/object.dat", "win 1\nbig 1\n"),
        ("pier/a.ide", "objs\n7, win, t, 1, 50, 512\n8, pier, t, 1, 50, 0\nend"),
        ("pier/object.dat", "win 1\npier 1\n"),
    ]);
    sandbox.write("game/data/a.col", [window(2), coll("big", quad(4.0, 1.0), 2)].concat());
    assert_eq!(audited(&sandbox, BOTH, "model"), (json!(["big"]), String::new()));
}

#[test]
fn a_check_fails_for_what_a_mod_brings_and_it_could_not_see() {
    let unknown = "objs\n7, win, t, 1, 50, 512\n8, other, t, 1, 50, 512\nend";
    let two_panes = instances(&format!("{UPRIGHT}\n{}", UPRIGHT.replacen('7', "8", 1)));
    for (files, phrase) in [
        (&[("kiosk/unlisted.ipl", &*instances(UPRIGHT))][..], "unlisted.ipl"),
        (&[("kiosk/a.ipl", &instances(&format!("{UPRIGHT}\n7, win, oops")))], "a.ipl"),
        (&[("kiosk/a.ide", unknown), ("kiosk/a.ipl", &two_panes)], "pane was skipped"),
    ] {
        let output = with_mods(files).output(&format!("audit --check {KIOSK}"));
        let verdict = said(&output).split_once("the check fails").map(|(_, why)| why.to_owned());
        assert!(output.status.code() == Some(3) && verdict.unwrap().contains(phrase), "{phrase}");
    }
    // What is wrong with the game's own files is no mod's fault.
    let sandbox = with_mods(&[("kiosk/notes.txt", "hello")]);
    sandbox.write("game/data/a.ide", unknown);
    sandbox.write("game/data/a.ipl", two_panes);
    sandbox.write("game/data/unlisted.ipl", "");
    assert_eq!(check(&sandbox, KIOSK), Some(0));
}
