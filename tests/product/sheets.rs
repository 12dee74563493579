//! Lists, sheets, sweeps and batches.

use crate::support::Sandbox;
use crate::support::pictures::{length, shown_at};

#[test]
fn the_first_list_named_gives_the_rows_and_times_always_go_across() {
    let sandbox = Sandbox::new();
    sandbox.run("sheet --variant GTA3,vc --yaw -45:45:45 --at hit -o a.svg");
    assert!(
        sandbox.is_column("a.svg", "GTA III", "Vice City")
            && sandbox.is_row("a.svg", "yaw −45°", "yaw 45°")
    );
    sandbox.run("sheet --vary camera.azimuth=0,20 --variant gta3,vc --at hit -o a.svg");
    assert!(sandbox.is_row("a.svg", "GTA III", "Vice City"));
    sandbox.run("sheet --at hit,0.4,end --impact 0.2,0.5 --impact 0.8,0.5 -o a.svg");
    assert!(
        sandbox.is_row("a.svg", "at the hit", "at the end")
            && sandbox.is_column("a.svg", "impact 0.2,0.5", "impact 0.8,0.5")
    );
}

#[test]
fn what_cells_share_can_vary_between_sheets_by_the_path_that_the_refusal_suggests() {
    let sandbox = Sandbox::new();
    let line = "sheet --variant gta3 --yaw 0,30 --at hit --page-width 500,720";
    let path = "-o '{page_width}.png'";
    sandbox.refuses(&format!("{line} -o a.png"), &[path]);
    sandbox.run(&format!("{line} {path}"));
    assert_eq!(["500.png", "720.png"].map(|name| sandbox.picture(name).width()), [500, 720]);
}

#[test]
fn with_no_list_a_sheet_is_nine_yaws_and_one_list_wraps() {
    let sandbox = Sandbox::new();
    sandbox.run("sheet --variant gta3 --at hit -o a.svg");
    assert!(
        sandbox.is_row("a.svg", "yaw −60°", "yaw −30°")
            && sandbox.is_column("a.svg", "yaw −30°", "yaw 60°")
    );
    sandbox.run("sheet --variant gta3 --at hit --columns 2 -o a.svg");
    assert!(sandbox.is_column("a.svg", "yaw −60°", "yaw −30°"));
}

#[test]
fn a_scenes_own_sheet_table_is_read_and_a_flag_replaces_its_namesake() {
    let sandbox = Sandbox::with(
        "s.toml",
        "[sheet]\nyaw = '0:20:10'\nvariant = ['gta3', 'radial']\nat = 'hit'\ncell = [100, 80]",
    );
    sandbox.run("sheet s.toml -o a.svg");
    assert!(
        sandbox.is_column("a.svg", "yaw 0°", "yaw 20°")
            && sandbox.is_row("a.svg", "GTA III", "radial")
    );
    sandbox.run("sheet s.toml --yaw 5,6 -o a.svg");
    assert!(sandbox.is_column("a.svg", "yaw 5°", "yaw 6°"));
    sandbox.run("sheet s.toml");
    assert!((200..300).contains(&sandbox.picture("out/s-sheet.png").width()));
}

#[test]
fn a_list_in_braces_gives_a_sheet_for_each_value() {
    let sandbox = Sandbox::new();
    let line = "sheet --variant gta3,re3 --yaw 0,10 --width 1,2 --at hit --size 60x40";
    sandbox.refuses(line, &["two lists", "{variant}"]);
    sandbox.run(&format!("{line} -o {{width}}.png"));
    sandbox.run("sheet --variant gta3,re3 --yaw 0,10 --at hit,0.3 --size 60x40 -o {at}.png");
    assert_eq!(sandbox.files(), ["0.3.png", "1.png", "2.png", "hit.png"]);
}

#[test]
fn cells_share_one_scale() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "sheet --width 1,2 --set hit=[] --at 0 --hide frame,floor,labels --size 400x300 -o a.png",
    );
    let picture = sandbox.picture("a.png");
    let glass = |columns: std::ops::Range<u32>| {
        columns.filter(|&x| picture[(x, 120)][0] > 10).count() as f64
    };
    let middle = picture.width() / 2;
    assert!((glass(middle + 5..middle + 395) / glass(middle - 395..middle - 5) - 2.0).abs() < 0.05);
}

#[test]
fn no_text_leaves_the_sheet_or_runs_into_other_text_whatever_the_cell_size() {
    let sandbox = Sandbox::new();
    for size in ["90x70", "200x500", "700x160", "480x360"] {
        sandbox.run(&format!("sheet --variant gta3,san-andreas --pitch 0,22.5 --yaw -85 --roll 5 --at hit --size {size} --set 'title=A title of some length' -o a.svg"));
        sandbox.check_text_is_clear("a.svg");
    }
}

#[test]
fn an_animated_sheet_lasts_as_long_as_its_longest_cell() {
    let sandbox = Sandbox::new();
    sandbox.run("sheet --variant gta3,radial --size 80x60 --fps 10 -o a.gif");
    assert!(
        (length(&sandbox.animation("a.gif")) - sandbox.states("--fps 10").len() as f64 / 10.0)
            .abs()
            < 1e-6
    );
}

#[test]
fn a_sweep_goes_there_and_back() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep --variant gta3,vice-city --yaw -60:60 --size 160x120 --fps 5");
    let animation = sandbox.animation("out/glass-sweep.gif");
    let frame = |index: u32| shown_at(&animation, (f64::from(index) + 0.5) / 5.0);
    assert!((length(&animation) - 4.0).abs() < 1e-6 && frame(0).width() > 320);
    assert!(
        (1..10).all(|index| frame(index) == frame(20 - index) && frame(index) != frame(index + 1))
    );
}

#[test]
fn a_batch_writes_one_file_for_each_scene_and_value() {
    let sandbox = Sandbox::with("{yaw} é%d.toml", "variant = 'gta3'");
    sandbox.write("b.toml", "seed = 7");
    sandbox.run("render '{yaw} é%d.toml' b.toml --yaw -30.0,22.50 --at hit --size 32x32 -o o/{name}_{yaw}_{seed}.png");
    assert_eq!(
        sandbox.files()[1..5],
        ["o/b_-30_7.png", "o/b_22.5_7.png", "o/{yaw} é%d_-30_1.png", "o/{yaw} é%d_22.5_1.png"]
    );
    assert!(
        sandbox.picture("o/b_22.5_7.png")
            == sandbox.still("b.toml --yaw 22.5 --at hit --size 32x32")
    );

    let defaults = Sandbox::new();
    defaults.run("render --width 0.1:0.3:0.1 --at hit --size 8x8");
    assert_eq!(defaults.files(), ["out/glass-0.1.png", "out/glass-0.2.png", "out/glass-0.3.png"]);
}

#[test]
fn a_bad_list_or_a_bad_scene_anywhere_in_a_batch_is_refused_before_any_work() {
    let sandbox = Sandbox::with("good.toml", "");
    sandbox.write("bad.toml", "seed = -1");
    for (line, phrase) in [
        ("render good.toml bad.toml", "bad.toml:1:8"),
        ("render --width 1,200", "from 0.01 to 100"),
        ("render --yaw 0,10 -o a.gif", "{yaw}"),
        ("render -o a.gif -o x/../a.gif", "share one path"),
        ("render -o {yaww}.gif", "did you mean `yaw`"),
        ("render --seed 1:40:1 --yaw 1:40:1", "1,024"),
        ("sheet --yaw 10:0:5", "10:0:-5"),
        ("sheet --yaw 0:10:0", "zero"),
        ("sheet --yaw 0:inf:1", "endless"),
        ("sheet --yaw 0:1e18:1", "1,024"),
        ("sheet --yaw 0:10", "FROM:TO:STEP"),
        ("sheet --yaw ''", "empty"),
        ("sheet --yaw 1:40:1 --columns 40", "whole sheet"),
        ("sheet --vary style.theme=dark,light -o a.png", "use render"),
        ("sweep --yaw 0:9 --vary output.fps=10,20", "use render"),
        ("sweep --yaw 0,10", "FROM:TO"),
        ("sweep --width 1:200", "from 0.01 to 100"),
        ("inspect --yaw 0:10", "FROM:TO:STEP"),
    ] {
        sandbox.refuses(line, &[phrase]);
    }
}

#[test]
fn scenes_that_differ_in_what_a_figure_shares_are_refused_with_the_key_and_a_way_out() {
    let sandbox = Sandbox::with("a.toml", "");
    for (key, value) in [
        ("style.theme", "light"),
        ("style.ink", "#ff0000"),
        ("style.text_size", "2"),
        ("output.scale", "0.5"),
        ("output.fps", "5"),
        ("output.start", "0.1"),
    ] {
        let quote = if key == "style.theme" || key == "style.ink" { "'" } else { "" };
        sandbox.write("b.toml", format!("{key} = {quote}{value}{quote}"));
        let line = "sheet a.toml b.toml --size 96x64 --duration 0.1";
        sandbox.refuses(
            &format!("{line} -o s.gif"),
            &[key, &format!("--set {key}=VALUE"), "-o '{name}.png'"],
        );
        sandbox.run(&format!("{line} --set {key}={value} -o s.gif"));
        sandbox.run(&format!("{line} -o {{name}}.png"));
    }
}

#[test]
fn cells_with_different_speed_ramps_can_share_a_still_but_not_an_animation() {
    let sandbox =
        Sandbox::with("ramp.toml", "[[key]]\ntime = 0\nspeed = 1\n[[key]]\ntime = 1\nspeed = 0.5");
    let line = "sheet ramp.toml --vary key.1.time=0.3,2 --size 96x64 --fps 5 --duration 1";
    sandbox.refuses(
        &format!("{line} -o s.gif"),
        &["key.1.time cannot vary", "speed ramp", "-o '{key.1.time}.png'"],
    );
    sandbox.run(&format!("{line} -o {{key.1.time}}.png"));
    assert!(length(&sandbox.animation("0.3.png")) > length(&sandbox.animation("2.png")) + 0.5);
    sandbox.run(&format!("{line} --at 0.5 -o still.png"));
}
