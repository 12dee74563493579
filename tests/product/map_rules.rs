//! `audit` reads a map by the games' own rules.

use serde_json::{Value, json};

use crate::support::maps::{coll, compact, img, quad};
use crate::support::{Sandbox, printed, said};

pub const UPRIGHT: &str = "7, win, 0, 10, 20, 5, 1, 1, 1, 0, 0, 0, 1";
pub const TILTED: &str = "7, win, 0, 1, 2, 5, 1, 1, 1, -0.2164396, 0, 0, 0.976296";
pub const LIST: &str = "IDE DATA\\A.IDE\nCOLFILE 0 DATA\\A.COL\nIPL DATA\\A.IPL\n";

pub fn instances(line: &str) -> String {
    format!("inst\n{line}\nend\n")
}

pub fn window(faces: u32) -> Vec<u8> {
    coll("win", quad(2.0, 1.0), faces)
}

/// Makes a map of Vice City with one sound window.
pub fn game() -> Sandbox {
    let sandbox = Sandbox::with("game/data/gta_vc.dat", LIST);
    sandbox.write("game/data/a.ide", "objs\n7, win, t, 1, 50, 512\nend\n");
    sandbox.write("game/data/a.ipl", instances(UPRIGHT));
    sandbox.write("game/data/a.col", window(2));
    sandbox.write("game/data/object.dat", "; name, mass\nWIN, 99999\n*\n");
    sandbox
}

pub fn archive(sandbox: &Sandbox, root: &str, files: &[(&str, Vec<u8>)]) {
    let (archive, directory) = img(files);
    sandbox.write(&format!("{root}/models/gta3.img"), archive);
    sandbox.write(&format!("{root}/models/gta3.dir"), directory);
}

/// Audits a map. Returns one field of each pane, and the warnings.
#[track_caller]
pub fn audited(sandbox: &Sandbox, flags: &str, field: &str) -> (Value, String) {
    let output = sandbox.run(&format!("audit --json {flags}"));
    let audit: Value = serde_json::from_slice(&output.stdout).unwrap();
    (
        audit["panes"].as_array().unwrap().iter().map(|pane| pane[field].clone()).collect(),
        said(&output),
    )
}

#[track_caller]
pub fn faults(sandbox: &Sandbox, flags: &str) -> Value {
    audited(sandbox, flags, "faults").0
}

#[test]
fn only_fixes_that_exist_for_the_game_are_offered() {
    let sandbox = game();
    sandbox.write("game/data/a.ipl", instances(TILTED));
    let table = printed(&sandbox.run("audit game"));
    assert!(table.lines().nth(1).unwrap().ends_with("standing it upright"), "{table}");
    let (found, warnings) = audited(&sandbox, "game --variant silentpatch --scenes s", "faults");
    assert!(
        found == json!([["misplaced"]]) && warnings.contains("changes nothing"),
        "{found} {warnings}"
    );
    assert!(sandbox.text("s/win-a-2.toml").contains("vice-city"));
}

#[test]
fn a_mod_loader_mod_brings_its_own_list_from_anywhere_in_its_folder() {
    for list in ["gta_vc.dat", "deep/down/in/here/GTA_VC.DAT", "data/gta_vc.dat"] {
        let sandbox = game();
        let list = format!("game/modloader/m/{list}");
        sandbox.write(&list, format!("{LIST}IPL MODLOADER\\M\\B.IPL\n"));
        sandbox.write("game/modloader/m/b.ipl", instances(TILTED));
        for paths in ["game game/modloader/m", "game/modloader/m", &format!("game {list}"), &list] {
            assert_eq!(
                audited(&sandbox, paths, "faults"),
                (json!([[], ["misplaced"]]), String::new()),
                "{paths}"
            );
            assert_eq!(sandbox.output(&format!("audit --check {paths}")).status.code(), Some(3));
        }
        let (found, warnings) = audited(&sandbox, "game", "faults");
        assert!(found == json!([[]]) && warnings.contains("left out"), "{warnings}");
    }
}

#[test]
fn a_file_of_a_mod_replaces_its_namesake_even_in_an_archive() {
    let sandbox = game();
    sandbox.write("download/modloader/m/maps/A.ipl", instances(TILTED));
    assert_eq!(faults(&sandbox, "game download"), json!([["misplaced"]]));
    archive(&sandbox, "game", &[("shops.col", window(2))]);
    sandbox.write("game/modloader/n/gta3.img/shops.col", window(4));
    assert_eq!(faults(&sandbox, "game game/modloader/n"), json!([["no-shards"]]));
}

#[test]
fn the_archive_is_loaded_at_the_first_ipl_line_and_a_mods_replaces_it_whole() {
    let sandbox = game();
    archive(&sandbox, "game", &[("shops.col", window(4))]);
    assert_eq!(faults(&sandbox, "game"), json!([["no-shards"]]));
    archive(&sandbox, "mod", &[("other.col", coll("other", quad(1.0, 1.0), 2))]);
    assert_eq!(faults(&sandbox, "game mod"), json!([[]]));
    sandbox.write("game/data/gta_vc.dat", format!("{LIST}COLFILE 0 DATA\\A.COL\n"));
    assert_eq!(faults(&sandbox, "game"), json!([[]]));
}

#[test]
fn what_is_left_over_in_an_entrys_last_sector_earns_no_warning() {
    for leftovers in [&b"some older file"[..], b"COLL\xff\xff\0\0win\0"] {
        let sandbox = game();
        archive(&sandbox, "game", &[("shops.col", [&window(4), leftovers].concat())]);
        assert_eq!(audited(&sandbox, "game", "faults"), (json!([["no-shards"]]), String::new()));
    }
}

#[test]
fn text_that_is_stuck_to_a_number_or_a_keyword_is_ignored() {
    let sandbox = game();
    sandbox.write(
        "game/data/gta_vc.dat",
        "IDE DATA\\A.IDE#models\nCOLFILE 0 DATA\\A.COL\nIPL DATA\\A.IPL\nEXIT#\nIPL GONE.IPL",
    );
    sandbox.write("game/data/a.ide", "objs#static\n7, win, t, 1, 50, 512//glass\nend;\n");
    for tail in ["# shop", ".0f", ";", "e", "#5 6"] {
        sandbox
            .write("game/data/a.ipl", format!("instances\n{UPRIGHT}{tail}\nendinst\n{TILTED}\n"));
        assert_eq!(
            audited(&sandbox, "game", "position"),
            (json!([[10.0, 20.0, 5.0]]), String::new()),
            "{tail}"
        );
        assert_eq!(faults(&sandbox, "game"), json!([[]]));
    }
}

#[test]
fn a_name_may_fill_its_record() {
    let sandbox = game();
    let name = "showroom_window_left_01";
    sandbox.write("game/data/a.ide", format!("objs\n7, {name}, t, 1, 50, 4\nend\n"));
    sandbox.write("game/data/a.col", coll(name, quad(2.0, 1.0), 2));
    assert_eq!(audited(&sandbox, &format!("game --glass {name}"), "model").0, json!([name]));
}

#[test]
fn what_the_game_will_not_load_or_break_is_audited_with_a_warning() {
    for (file, contents, phrase) in [
        ("a.col", compact("COL3", "win", quad(2.0, 1.0)), "will not load"),
        ("a.col", compact("COL2", "win", quad(2.0, 1.0)), "will not load"),
        ("object.dat", b"; win\n*\nwin 1\n".into(), "will not break"),
        ("a.ipl", format!("INST\n{UPRIGHT}\nend").into(), "a.ipl:1: this is read as `inst`"),
        ("a.ipl", format!("cull\ninst\n{UPRIGHT}\nend").into(), "has no `end`"),
        ("a.ide", b"Objs\n7, win, t, 1, 50, 512\nend".into(), "in capitals"),
    ] {
        let sandbox = game();
        sandbox.write(&format!("game/data/{file}"), contents);
        let (found, warnings) = audited(&sandbox, "game", "faults");
        assert!(found == json!([[]]) && warnings.contains(phrase), "{phrase}: {found} {warnings}");
    }
}
