//! The names that values give to files are ones that Linux, macOS and Windows all take.

use crate::support::Sandbox;

const STILLS: &str = "render --at 0 --size 8x8";

#[test]
fn results_that_would_be_one_file_on_some_disk_are_refused_on_all() {
    let sandbox = Sandbox::new();
    for (flags, phrase) in [
        ("--vary pane.text=STOP,Stop", "ignores case"),
        ("--vary title=caf\u{e9},cafe\u{301}", "ignores case"),
        ("-o a.png -o A.PNG", "ignores case"),
        ("-o frames/ -o Frames/", "ignores case"),
        ("-o f/ -o F/FRAME_0000.png", "clash with the frames"),
        ("-o a.png -o A.png/b.png", "both a file and a folder"),
        ("--vary title=a:b,a?b", "share one path"),
    ] {
        sandbox.refuses(&format!("{STILLS} {flags}"), &[phrase]);
    }
    sandbox.write("STOP.png", "one");
    sandbox.write("Stop.png", "another");
    sandbox.refuses(&format!("{STILLS} --vary title=STOP,Stop -o {{title}}.png"), &["STOP.png"]);
}

#[test]
fn a_value_gives_a_name_that_windows_takes() {
    for (value, path, expected) in [
        ("Step 1: hit", "{title}.png", "Step 1_ hit.png"),
        ("a<b>c|d?e*f\\g", "{title}.png", "a_b_c_d_e_f_g.png"),
        ("con", "{title}.png", "_con.png"),
        ("con", "x-{title}.png", "x-con.png"),
        ("1", "COM{title}.png", "_COM1.png"),
        ("etc.", "{title}/a.png", "etc_/a.png"),
        ("etc.", "{title}.png", "etc..png"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{STILLS} --vary 'title={value}' -o {path}"));
        assert_eq!(sandbox.files(), [expected]);
    }
}

#[test]
fn long_values_are_cut_to_distinct_names_and_a_long_path_is_refused() {
    let sandbox = Sandbox::new();
    let long = "é".repeat(200);
    sandbox.run(&format!("{STILLS} --vary title={long}a,{long}b,short -o {{title}}-{{seed}}.png"));
    let files = sandbox.files();
    assert!(
        files.len() == 3 && files.iter().all(|name| name.len() <= 255 && name.ends_with("-1.png")),
        "{files:?}"
    );
    sandbox.refuses(&format!("{STILLS} -o a.png -o new/{long}.png"), &["too long", "255 bytes"]);
}
