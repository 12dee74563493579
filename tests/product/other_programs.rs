//! What is written survives the programs that a write-up passes through.

use std::process::Command;

use crate::support::{PROGRAM, Sandbox, has_program, printed};

const AWKWARD: &str = "--title '{{a}} {% b %} *c* _d_ [e](f) `g`'";

#[test]
fn a_recipe_is_read_however_another_program_has_stored_it() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!(
        "render {AWKWARD} --seed 5 --at 0 --size 400x100 -o a.png -o a.svg -o a.gif"
    ));
    let recipe = sandbox.recipe("render a.png");
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(sandbox.read("a.png"))).read_info().unwrap();
    reader.finish().unwrap();
    let text = reader.info().uncompressed_latin1_text.last().unwrap().text.clone();

    for name in ["ztxt.png", "itxt.png"] {
        let mut encoder =
            png::Encoder::new(std::fs::File::create(sandbox.path(name)).unwrap(), 1, 1);
        let add = if name == "ztxt.png" {
            png::Encoder::add_ztxt_chunk
        } else {
            png::Encoder::add_itxt_chunk
        };
        add(&mut encoder, "Recipe".into(), text.clone()).unwrap();
        encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    }
    let escaped = text.replace('"', "&quot;");
    let inkscape = format!(
        "<?xml version=\"1.0\"?>\n<!-- saved -->\n<svg:svg><svg:metadata\n id=\"m\">{escaped}</svg:metadata></svg:svg>"
    );
    sandbox.write("inkscape.svg", inkscape);
    sandbox.write("cdata.svg", format!("<svg><metadata><![CDATA[{text}]]></metadata></svg>"));
    for file in ["a.svg", "a.gif", "ztxt.png", "itxt.png", "inkscape.svg", "cdata.svg"] {
        assert_eq!(sandbox.recipe(&format!("render {file}")), recipe, "{file}");
    }
    sandbox.write("words.svg", format!("<svg><text>{escaped}</text>{}", "<g>".repeat(200_000)));
    sandbox.refuses("render words.svg", &["carries no recipe"]);
}

#[test]
fn an_svg_has_nothing_that_markdown_or_mdx_would_act_on() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("sheet {AWKWARD} --seed 1,2 --at hit -o a.svg"));
    let svg = sandbox.text("a.svg");
    assert!(svg.lines().all(|line| line.starts_with('<') && line.ends_with('>')));
    assert!(!svg.contains("<!--") && !svg.contains(['{', '}', '*', '_', '[', '`']));
    assert_eq!(sandbox.words_in("a.svg", "title"), ["{{a}} {% b %} *c* _d_ [e](f) `g`"]);
}

#[test]
fn a_page_and_an_index_have_nothing_that_liquid_would_act_on() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("render {AWKWARD} --note '0.5,0.5,{{{{{{%' -o a.html --index index.html"));
    for page in ["a.html", "index.html"].map(|name| sandbox.text(name)) {
        assert!(!page.contains("{{") && !page.contains("{%"));
    }
}

#[test]
fn an_atlas_plays_for_as_long_as_its_frames_do() {
    let sandbox = Sandbox::new();
    sandbox.run("render --size 8x8 --duration 1 --fps 60 --atlas -o a.png");
    let index: serde_json::Value = serde_json::from_str(&sandbox.text("a.json")).unwrap();
    let frames = index["frames"].as_object().unwrap().values();
    let durations = Vec::from_iter(frames.map(|frame| frame["duration"].as_u64().unwrap()));
    assert!(
        durations.iter().sum::<u64>() == 1000 && durations.iter().all(|ms| (16..=17).contains(ms))
    );
}

#[test]
fn an_index_gives_each_file_its_own_size() {
    let sandbox = Sandbox::new();
    sandbox.run("sheet --yaw -30,0,30 --width 1,2 --at hit --page-width 720 -o b/{width}.png --index b/index.html");
    for name in ["1.png", "2.png"] {
        let (width, height) = sandbox.picture(&format!("b/{name}")).dimensions();
        let page = sandbox.text("b/index.html");
        let line = page.lines().find(|line| line.contains(&format!("src=\"{name}\""))).unwrap();
        assert!(line.contains(&format!("width=\"{width}\" height=\"{height}\"")), "{line}");
    }
}

#[test]
fn a_time_may_be_typed_as_for_ffmpeg() {
    let sandbox = Sandbox::new();
    for (clock, seconds) in [("00:00:01", 1.0), ("00:01.5", 1.5), ("0:01:30", 90.0)] {
        assert_eq!(sandbox.inspect(&format!("--at {clock}")).time, seconds);
    }
    for command in ["render", "sheet"] {
        sandbox.refuses(
            &format!("{command} --at 0:0:1"),
            &["00:00:01 for the first", "range from 0 to 0"],
        );
    }
    assert_eq!(printed(&sandbox.run("inspect --at 0:30:10 --csv")).lines().count(), 5);
}

#[test]
fn the_manual_page_is_the_same_at_any_width_and_fish_completes_words() {
    let sandbox = Sandbox::new();
    let man =
        |columns: &str| sandbox.command("man").env("COLUMNS", columns).output().unwrap().stdout;
    assert!(man("40") == man("200"));
    let script = printed(&sandbox.run("completions fish"));
    let after_flag = script.split_once("-l variant").unwrap().1.split("\ncomplete").next().unwrap();
    assert!(after_flag.contains("\nvice-city\\t"), "{after_flag}");
}

#[test]
#[cfg(target_os = "linux")]
fn our_errors_are_coloured_just_when_claps_are() {
    if !has_program("script") {
        return;
    }
    for (settings, is_coloured) in [
        ("", true),
        ("NO_COLOR=", true),
        ("NO_COLOR=1", false),
        ("TERM=dumb", false),
        ("CLICOLOR=0", false),
    ] {
        for mistake in ["--variant glss", "--no-such-flag"] {
            let line = format!("env -i TERM=xterm {settings} {PROGRAM} render {mistake}");
            let shown = printed(
                &Command::new("script").args(["-qec", &line, "/dev/null"]).output().unwrap(),
            );
            assert_eq!(shown.contains('\u{1b}'), is_coloured, "{line}: {shown}");
        }
    }
}
