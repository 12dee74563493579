//! Scene files and flags as people get them wrong.

use crate::support::Sandbox;

#[test]
fn a_scene_error_shows_the_place_the_text_and_a_hint() {
    for (text, phrases) in [
        ("[pane]\nwidht = 2", &["s.toml:2:1", "widht = 2", "hint: did you mean `width`"][..]),
        ("[camra]", &["s.toml:1:2", "did you mean `camera`"]),
        ("yaw = 30", &["pane.yaw"]),
        ("[pane]\nseed = 3", &["above the first"]),
        ("variant = 'vice-cty'", &["s.toml:1:11", "did you mean `vice-city`"]),
        ("[style]\nshow = ['bonds', 'flor']", &["s.toml:2:18", "`floor`"]),
        ("[pane]\nwidth = 2,4", &["s.toml:2:", "decimal comma"]),
        ("[[hit]]\nat = [0,5, 0,5]", &["decimal comma"]),
        ("[pane]\nimage = \"C:\\Users\\me\\a.png\"", &["backslash"]),
        ("[pane]\nimage = \"pics\\new.png\"", &["backslash"]),
        ("variant = “gta3”", &["curly quotes"]),
        ("variant = gta3", &["quotes"]),
        ("```toml\nseed = 2\n```", &["code fence"]),
        ("seed\u{a0}= 2", &["no-break space"]),
        ("[pane]\nwidth = '2'", &["leave out the quotes"]),
        ("[pane]\nyaw = nan", &["finite"]),
        ("[pane]\nsill = inf", &["finite"]),
        ("version = 2\nnew_key = 1", &["newer than this program"]),
        ("[hit]\n[hit]", &["[[hit]]"]),
        ("pane = 3", &["must be a table"]),
        ("[[hit]]\nstrength = 0", &["from 1 to 10000"]),
        ("[pane]\ncorners = [[0,0,0],[1,0,0],[2,0,0],[3,0,0]]", &["one line"]),
        ("[style]\nink = 'teal'", &["#rrggbb"]),
    ] {
        Sandbox::with("s.toml", text).refuses("render s.toml", phrases);
    }
}

#[test]
fn a_wrong_flag_is_named_with_a_hint() {
    let sandbox = Sandbox::new();
    for (flags, phrases) in [
        ("--width 1920", &["--width 1920", "--size"][..]),
        ("--yaw --at hit", &["--yaw <DEGREES> needs a value"]),
        ("--yaw 30deg", &["must be a number"]),
        ("--set camera.azimut=3", &["did you mean `azimuth`"]),
        ("--set camera.zoom", &["KEY=VALUE"]),
        ("--set hit.3.time=1", &["no hit 3"]),
        ("--fps 29,97", &["decimal comma"]),
        ("--hit 0.5", &["U,V"]),
        ("--at ned", &["did you mean `end`"]),
        ("--size 1280", &["1280x720"]),
        ("-j 0", &["--jobs"]),
        ("missing.toml", &["cannot read missing.toml"]),
    ] {
        sandbox.refuses(&format!("render {flags}"), phrases);
    }
}

#[test]
fn every_limit_is_refused_when_passed() {
    let sandbox = Sandbox::with("big.toml", "#".repeat((1 << 20) + 1));
    sandbox.write("hits.toml", "[[hit]]\n".repeat(1001));
    for (flags, limit) in [
        ("big.toml", "1 MiB"),
        ("hits.toml", "1,000"),
        ("--height 0.009", "0.01 to 100"),
        ("--size 16385x1", "16384"),
        ("--size 10001x10000", "100 megapixels"),
        ("--scale 13", "16,384"),
        ("--fps 241", "1 to 240"),
        ("--fps 100 --duration 1000.01", "100,000"),
        ("--speed 0.0001", "100,000"),
        ("--at 3601", "3600"),
        ("--set output.start=3599 --duration 2", "3,600"),
        ("--hit 0,0,tap,3600 --hit 0,0", "3,600"),
    ] {
        sandbox.refuses(&format!("render {flags}"), &[limit]);
    }
}

#[test]
fn a_title_stays_text_in_svg() {
    let title = "-é \"<b>\" & 100% {name} ]]>";
    let sandbox = Sandbox::with("s.toml", format!("title = '{title}'"));
    sandbox.run("render s.toml --at hit -o a.svg");
    assert_eq!(sandbox.words("a.svg")[0].text, title);
    sandbox.write("s.toml", r#"title = "a\u0001b\uffff""#);
    sandbox.run("render s.toml --at hit -o a.svg");
    assert_eq!(sandbox.words("a.svg")[0].text, "a b ");
}

#[test]
fn a_command_that_shows_one_time_says_so_of_a_range() {
    for command in ["sweep --yaw 0:9", "render"] {
        for times in ["1.2:0.2", "0:1:0.5"] {
            Sandbox::new()
                .refuses(&format!("{command} --at {times}"), &["takes one time", "--duration"]);
        }
    }
    Sandbox::new().refuses("render --at 0,5", &["write 0.5"]);
}
