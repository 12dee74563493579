//! `audit`, on small maps in both games' layouts.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::maps::{coll, compact, img, quad};
use crate::support::{Sandbox, printed, said, seeded};

/// The games turn by a quaternion's conjugate, so this is a yaw of −30°.
const MINUS_THIRTY: &str = "0, 0, 0.258819, 0.965926";
const PLUS_THIRTY: &str = "0, 0, -0.258819, 0.965926";
const PITCHED: &str = "-0.125264, 0, 0, 0.992123";

fn gta3() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/Data/GTA3.dat", "# map\r\nIDE DATA\\MAPS\\A.IDE\r\nCOLFILE 1 DATA\\MAPS\\A.COL\r\nIPL DATA\\MAPS\\A.IPL\r\nIPL data/maps/a.ipl\r\nIPL DATA\\GONE.IPL\r\nEXIT\r\nIPL DATA\\MAPS\\UNUSED.IPL\r\n");
    sandbox.write("game/Data/maps/a.ide", b"objs\r\n# caf\xe9\r\n1, glassfx1, t, 1, 100, 0\r\n2, GlassFX2, t, 2, 50, 100, 0\r\n3, wall, t, 1, 100, 512\r\n4, glassfx3, t, 1, 100, 0\r\nend\r\n");
    sandbox.write(
        "game/Data/maps/a.col",
        [
            coll("GLASSFX1", quad(2.0, 2.0), 2),
            coll("glassfx2", quad(3.0, 1.5), 2),
            coll("wall", quad(1.0, 1.0), 2),
            vec![0; 9],
        ]
        .concat(),
    );
    let lines = [
        (1, PLUS_THIRTY),
        (1, MINUS_THIRTY),
        (2, "0, 0, 7.2e-008, 1"),
        (1, PITCHED),
        (3, MINUS_THIRTY),
        (4, PITCHED),
    ];
    let lines =
        lines.map(|(id, turn)| format!("{id}, misnamed, 10, 20, 30, 5, 1, 1, {turn}\r\n")).concat();
    sandbox
        .write("game/Data/maps/A.ipl", format!("inst\r\n{lines}end\r\ncull\r\n1, 2, 3\r\nend\r\n"));
    sandbox
        .write("game/Data/maps/unused.ipl", "inst\n1, glassfx1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1\nend");
    sandbox
}

fn vice_city() -> Sandbox {
    let sandbox = Sandbox::with("game/data/gta_vc.dat", "IDE DATA\\B.IDE\nIPL DATA\\B.IPL\n");
    sandbox.write("game/data/b.ide", "objs\n1, shop, t, 1, 99, 516\n2, glassfx1, t, 1, 99, 0\n3, strips, t, 1, 99, 512\nend\ntobj\n4, ../../night, t, 1, 99, 1024, 20, 6\nend\n");
    let lines = format!(
        "1, shop, 13, 1, 2, 3, 1, 1, 1, {MINUS_THIRTY}\n2, glassfx1, 0, 1, 2, 3, 1, 1, 1, {PITCHED}\n3, strips, 1, 2, 3, 1, 1, 1, 0, 0, 0, 1\n4, night, 0, 1, 2, 3, 1, 1, 1, {PITCHED}\n"
    );
    sandbox.write("game/data/b.ipl", format!("inst\n{lines}end\n"));
    let models = [
        compact("COL2", "shop", quad(3.0, 1.5)),
        coll("strips", quad(1.0, 1.0), 4),
        compact("COL3", "../../night", quad(2.0, 2.0)),
    ];
    let (archive, directory) = img(&[("car.dff", vec![7; 5000]), ("Shops.COL", models.concat())]);
    sandbox.write("game/Models/gta3.IMG", archive);
    sandbox.write("game/Models/GTA3.dir", directory);
    sandbox
}

fn audit(sandbox: &Sandbox, flags: &str) -> Value {
    serde_json::from_slice(&sandbox.run(&format!("audit --json {flags}")).stdout).unwrap()
}

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn a_gta3_map_is_read_as_the_game_reads_it() {
    let sandbox = gta3();
    let found = audit(&sandbox, "game");
    assert_eq!(found["variant"], "gta3");
    assert_eq!(
        column(&found["panes"], "faults"),
        json!([[], ["misplaced"], ["stretched"], ["stretched", "misplaced"]])
    );
    assert_eq!(
        (&found["panes"][2]["model"], &found["panes"][2]["line"], &found["panes"][2]["position"]),
        (&json!("GlassFX2"), &json!(4), &json!([10.0, 20.0, 30.0]))
    );
    assert!((found["panes"][1]["angle_error"].as_f64().unwrap() - 60.0).abs() < 1e-3);
    assert_eq!(column(&found["skipped"], "model"), json!(["glassfx3"]));
    assert_eq!(said(&sandbox.run("audit game")).matches("warning").count(), 1);
    assert_eq!(
        column(&audit(&sandbox, "game --variant vc")["panes"], "faults"),
        json!([[], [], [], ["misplaced"]])
    );
    assert_eq!(audit(&sandbox, "game/Data")["panes"], found["panes"]);
}

#[test]
fn a_vice_city_map_has_flagged_glass_and_its_collisions_in_an_archive() {
    let found = audit(&vice_city(), "game");
    assert_eq!((&found["variant"], &found["skipped"]), (&json!("vice-city"), &json!([])));
    assert_eq!(column(&found["panes"], "faults"), json!([[], ["no-shards"], ["misplaced"]]));
    assert_eq!(column(&found["panes"], "position"), json!(vec![[1.0, 2.0, 3.0]; 3]));
}

#[test]
fn loose_files_are_audited_without_a_dat() {
    let sandbox = vice_city();
    let expected = audit(&sandbox, "game");
    std::fs::remove_file(sandbox.path("game/data/gta_vc.dat")).unwrap();
    assert_eq!(audit(&sandbox, "game"), expected);
}

#[test]
fn a_later_path_overlays_an_earlier_one_and_can_add_glass() {
    let sandbox = gta3();
    sandbox.write("mod/data/maps/a.ipl", "inst\n3, wall, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1\n77, glassfx1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1\nend");
    assert_eq!(column(&audit(&sandbox, "game mod")["panes"], "model"), json!(["glassfx1"]));
    assert_eq!(
        column(&audit(&sandbox, "game mod --glass WALL")["panes"], "model"),
        json!(["wall", "glassfx1"])
    );
    sandbox.write("mod/data/modelTraits.dat", "door\nglassfx9\nend\nglass\nwall\nend\n");
    assert_eq!(column(&audit(&sandbox, "game mod")["panes"], "model"), json!(["wall", "glassfx1"]));
}

#[test]
fn the_table_puts_the_worst_first_with_its_line_and_its_fix() {
    let table = printed(&gta3().run("audit game"));
    let lines: Vec<&str> = table.lines().collect();
    assert!(
        lines[1].starts_with("glassfx1")
            && lines[1].ends_with("silentpatch")
            && lines[2].ends_with("A.ipl:3"),
        "{table}"
    );
    assert!(lines[3].ends_with("silentpatch") && lines[5].ends_with("re3"), "{table}");
    assert!(
        table.ends_with("4 panes under gta3: 2 stretched, 2 misplaced, 0 no-shards; 1 skipped\n")
    );
}

#[test]
fn check_fails_on_a_fault_or_on_nothing_to_check() {
    let sandbox = gta3();
    let status = |flags: &str| sandbox.output(&format!("audit game --check {flags}")).status.code();
    assert_eq!([status(""), status("--variant silentpatch")], [Some(3), Some(0)]);
    sandbox.write("game/Data/maps/a.col", "");
    assert_eq!(status("--variant silentpatch"), Some(3));
}

#[test]
fn damage_is_a_warning_with_its_place_and_the_rest_is_still_audited() {
    let sandbox = gta3();
    let good = coll("glassfx1", quad(2.0, 2.0), 2);
    let mut boastful = coll("glassfx2", quad(1.0, 1.0), 2);
    boastful[104..108].fill(255);
    sandbox.write(
        "game/Data/maps/a.col",
        [boastful.clone(), good.clone(), b"lost sync".to_vec()].concat(),
    );
    sandbox.write("game/Data/maps/A.ipl", "inst\n1, a, 0, nan, 0, 1, 1, 1, 0, 0, 0, 1\n1, a, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1\n2, a, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1");
    let found = audit(&sandbox, "game");
    let warnings = said(&sandbox.run("audit game"));
    assert_eq!(
        (column(&found["panes"], "line"), column(&found["skipped"], "reason")),
        (json!([3]), json!(["its COL record is damaged"]))
    );
    for place in [
        "A.ipl:2: ".into(),
        "a.col: at offset 0: ".into(),
        format!("a.col: at offset {}: ", boastful.len() + good.len()),
    ] {
        assert!(warnings.contains(&place), "{warnings}");
    }
}

#[test]
fn no_map_and_san_andreas_are_refused_with_the_reason() {
    Sandbox::with("game/readme.txt", "").refuses("audit game", &["no map in game"]);
    Sandbox::new().refuses("audit game", &["cannot read game"]);
    gta3().refuses("audit game --variant radial", &["grid variant"]);
    for (file, contents) in [
        ("data/gta.dat", ""),
        ("a.ipl", "bnry"),
        ("a.ipl", "inst\n1, a, 0, 1, 2, 3, 0, 0, 0, 1, -1\nend"),
    ] {
        Sandbox::with(&format!("game/{file}"), contents).refuses("audit game", &["San Andreas"]);
    }
}

#[test]
fn scenes_stay_in_their_folder_the_sheet_is_drawn_and_the_map_is_untouched() {
    let sandbox = vice_city();
    let map: Vec<_> = sandbox.files().into_iter().map(|file| (sandbox.read(&file), file)).collect();
    sandbox.run("audit game --scenes out/scenes -o out/faults.svg");
    assert_eq!(
        sandbox.files()[map.len()..],
        ["out/faults.svg", "out/scenes/______night-b-5.toml", "out/scenes/strips-b-4.toml"]
    );
    assert!(map.iter().all(|(bytes, file)| sandbox.read(file) == *bytes));
    assert!(
        sandbox.words("out/faults.svg").iter().any(|words| words.text == "strips ×1: no-shards")
    );
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_written_scene_has_the_figures_of_its_row(
        turn in prop_oneof![3 => prop::array::uniform4(-1.0..1_f64), 1 => Just([0.5; 4]), 1 => Just([1.0, 0.0, 0.0, 1.0])],
        vertices in Just(vec![[1.0, 4.0, 0.5], [3.0, 3.0, 0.5], [1.0, 4.0, 2.0], [3.0, 3.0, 2.0_f32]]).prop_shuffle(),
        variant in "gta3|vice-city|san-andreas|silentpatch",
    ) {
        let [x, y, z, w] = glam::DVec4::from(turn).normalize().to_array();
        let sandbox = Sandbox::with("m/a.ipl", format!("inst\n1, glassfx1, 900, -80, 7, 1, 1, 1, {x}, {y}, {z}, {w}\nend"));
        sandbox.write("m/a.col", coll("glassfx1", vertices.try_into().unwrap(), 2));
        let row = audit(&sandbox, &format!("m --variant {variant} --scenes s"))["panes"][0].clone();
        prop_assume!(row["faults"] != json!([]));
        let rebuilt = sandbox.inspect("s/glassfx1-a-2.toml").rebuilt.unwrap();
        for (name, figure) in [("stretch", rebuilt.stretch), ("angle_error", rebuilt.angle_error), ("corner_error", Some(rebuilt.corner_error))] {
            prop_assert!((figure.unwrap_or(-1.0) - row[name].as_f64().unwrap_or(-1.0)).abs() < 1e-6, "{name}");
        }
    }
}
