//! A newcomer's slips, and the help that they read.

use crate::support::{Sandbox, printed};

#[test]
fn a_common_slip_gets_the_hint_that_mends_it() {
    let sandbox = Sandbox::new();
    sandbox.run("render --at hit --size 32x32 -o still.png");
    for (line, hint) in [
        ("scene.toml", "glassshatter render scene.toml"),
        ("--variant gta3", "glassshatter render --variant"),
        ("render scene.toml", "glassshatter new scene.toml"),
        ("sheet --yaw -30 0 30", "write --yaw -30,0,30"),
        ("inspect --yaw 30, 0, -30", "write --yaw 30,0,-30"),
        ("sheet --variant gta3 re3", "write --variant gta3,re3"),
        ("sheet --yaw -60..60", "-60:60"),
        ("render --background red", "--set style.background="),
        ("render still.png -o a.mp4", "--set output.at="),
    ] {
        sandbox.refuses(line, &[hint]);
    }
}

#[test]
fn the_hint_for_a_still_makes_a_sheet_or_a_strip_play_too() {
    let sandbox = Sandbox::new();
    for moments in ["--at hit", "--at hit,end", "--strip 3"] {
        sandbox.run(&format!("sheet --variant gta3,re3 {moments} --size 64x48 -o still.png"));
        sandbox.refuses("render still.png -o a.mp4", &["--set output.at="]);
        sandbox.run("render still.png --set output.at= --fps 4 -o a.gif");
        assert!(sandbox.animation("a.gif").len() > 5, "{moments}");
    }
}

#[test]
fn a_scene_whose_name_looks_like_a_value_may_follow_a_list() {
    let sandbox = Sandbox::with("30", "variant = 'gta3'");
    assert_eq!(sandbox.inspect("--yaw 0 30").variant, "gta3");
}

#[test]
fn the_short_help_fits_a_screen_and_the_long_one_has_every_flag_with_its_default() {
    let sandbox = Sandbox::new();
    let [short, long] =
        ["-h", "--help"].map(|flag| printed(&sandbox.run(&format!("render {flag}"))));
    assert!(short.lines().count() <= 40, "{short}");
    assert!(short.contains("--yaw") && short.contains("--embed") && !short.contains("--pitch"));
    for (flag, default) in
        [("--fps", "30"), ("--size", "1280x720"), ("--impact", "0.5,0.5"), ("--fit", "scene")]
    {
        let entry =
            long.split("\n\n").find(|entry| entry.contains(&format!("  {flag} <"))).unwrap();
        assert!(entry.ends_with(&format!("[default: {default}]")), "{entry}");
    }
}
