//! Recipes: a command saved as a scene, and the pictures that carry their own.

use image::{Rgb, RgbImage};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::{Sandbox, said, seeded};

const SCENES: [&str; 5] = [
    "",
    "title = 'A & <b> 100% ~ \"é\"'\n[[hit]]\ntime = 0.3\n[[hit]]\ntime = 0.1\nat = [0.2, 0.7]",
    "pane.corners = [[0, 0, 0], [2, 0.1, 0], [1.8, 0.1, 1], [0.1, 0, 1.2]]\npane.height = 3\nstyle.hide = ['floor']",
    "variant = 'gta3'\n[[note]]\nat = [0.3, 0.3]\ntext = 'late'\nfrom = 9\n[[note]]\nat = [0.4, 0.3]\ntext = 'now'",
    "[[key]]\ntime = 0\ncamera.zoom = 2\n[[key]]\ntime = 1\ncamera.zoom = 1\n[sheet]\ncolumns = 1\nlabels = { s = 'unused' }",
];

const TIMELINES: [&str; 4] =
    ["", "", "--pace explain", "--set key.0.time=hit+10ms --set key.0.hold=0.3"];

const FLAGS: [&str; 19] = [
    "--start hit",
    "--theme light",
    "--set style.ink=#f80",
    "--title 'Two  words'",
    "--set pane.width=2.4",
    "--height 1.1",
    "--pitch 7.5",
    "--impact 0.3,0.6",
    "--projectile brick",
    "--show ruler,floor",
    "--hide labels",
    "--hide headings",
    "--note '0.5,0.5,a, b'",
    "--elevation 30",
    "--fps 30000/5001",
    "--page-width 300",
    "--image i.png",
    "--reverse",
    "--text A\\nb",
];

const LISTS: [&str; 10] = [
    "--yaw -30:0.5:30.5 --label -30=left",
    "--variant VC,radial --label vice-city=Later",
    "--seed 3,18446744073709551615",
    "--strength Tap,90",
    "--width 1,2.50",
    "--azimuth -20,20",
    "--vary style.show=[floor,ids],[]",
    "--vary hit.direction=[0,0],[-20,5]",
    "--vary pane.framed=true,false",
    "--vary 'title=\"a, b\",7'",
];

fn with_picture(scene: &str) -> Sandbox {
    let sandbox = Sandbox::with("s.toml", scene);
    RgbImage::from_fn(6, 4, |x, y| Rgb([40 * x as u8, 60 * y as u8, 90]))
        .save(sandbox.path("i.png"))
        .unwrap();
    sandbox
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn any_picture_of_one_scene_is_made_again_from_its_recipe(
        scene in select(&SCENES[..]),
        flags in subsequence(&FLAGS[..], 0..6),
        lists in subsequence(&LISTS[..], 0..3).prop_shuffle(),
        kind in select(&["render", "sheet", "sheet", "sheet --strip 2", "sweep --zoom 1:1.5"][..]),
        timeline in select(&TIMELINES[..]),
        is_batch: bool,
        (at, extension) in select(&[("--at hit", "png"), ("--at 250ms", "svg"), ("--at hit+0.05", "gif"), ("", "gif"), ("", "png"), ("", "apng")][..]),
    ) {
        let sandbox = with_picture(scene);
        let command = kind.split(' ').next().unwrap();
        let is_strip = kind.contains("strip");
        let at = if is_strip { "" } else { at };
        let extension = if (command, extension) == ("sweep", "svg") || (is_strip && extension == "apng") { "gif" } else { extension };
        let most_lists = if command == "render" { 0 } else { 2 - usize::from(is_strip) };
        let lists = lists[..lists.len().min(most_lists)].join(" ");
        let (batch, name) = if is_batch { ("--roll 0,4", "{roll}") } else { ("", "4") };
        let flags = flags.join(" ");
        // A sheet that lists words and does not show them carries no recipe.
        prop_assume!(!(lists.contains("title") && flags.contains("--hide headings")));
        sandbox.run(&format!(
            "{kind} s.toml --size 160x120 --duration 0.4 --set output.fps=5 {timeline} {flags} {lists} {batch} {at} -o {name}.{extension} -o saved/{name}.toml"
        ));
        let picture = if flags.contains("--image") { "--image i.png" } else { "" };
        let first = sandbox.read(&format!("4.{extension}"));
        // A close view may cut the words short, and they must then be given again.
        let words = if first.windows(8).any(|bytes| bytes == b"withheld") && flags.contains("--text") { "--text A\\nb" } else { "" };
        sandbox.run(&format!("render 4.{extension} {picture} {words} -o carried.{{ext}}"));
        sandbox.run(&format!("{command} saved/4.toml -o saved.{extension} -o saved/again.toml"));
        let recipe = sandbox.text("saved/4.toml");
        prop_assert!(first == sandbox.read(&format!("carried.{extension}")), "{recipe}");
        prop_assert!(first == sandbox.read(&format!("saved.{extension}")), "{recipe}");
        prop_assert_eq!(sandbox.text("saved/again.toml"), recipe);
    }
}

#[test]
fn a_recipe_has_the_flags_and_no_defaults() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.recipe("render --seed 1 --yaw 0 --theme dark"), "version = 1\n");
    assert_eq!(
        sandbox.recipe(
            "sheet --variant gta3,vice-city --yaw -15:15:15 --width 2 --at hit --label gta3=Old"
        ),
        "version = 1\n\n[pane]\nwidth = 2.0\n\n[sheet]\nvariant = [\"gta3\", \"vice-city\"]\nyaw = [-15, 0, 15]\n\
         at = \"hit\"\n\n[sheet.labels]\n\"variant gta3\" = \"Old\"\n"
    );
}

#[test]
fn flags_change_a_picture_as_they_would_a_scene() {
    let sandbox = Sandbox::new();
    let line = "sheet --variant gta3,vc --yaw -30,30 --at hit --page-width 300";
    sandbox.run(&format!("{line} -o yaw.png"));
    sandbox.run(&format!("{line} --theme light -o light.png"));
    sandbox.run("sheet yaw.png --theme light -o again.png");
    assert!(sandbox.read("light.png") == sandbox.read("again.png"));

    sandbox.run("render --strength smash --at end --size 64x36 -o end.svg");
    assert_eq!(sandbox.inspect("end.svg"), sandbox.inspect("--strength smash --at end"));
    sandbox.run("render end.svg --set output.at= --fps 5 -o plays.gif");
    assert!(sandbox.animation("plays.gif").len() > 5);
}

#[test]
fn a_carried_recipe_has_no_word_that_its_picture_does_not_show() {
    let sandbox = with_picture(&format!(
        "# secret comment\ntitle = 'secret title'\npane.image = 'secret folder/secret.png'\n\
         [[note]]\nat = [0.5, 0.5]\ntext = 'secret plan'\nfrom = 50\n\
         [[note]]\nat = [0.5, 0.5]\ntext = '{}'\n\
         [[note]]\nat = [0.3, 0.3]\ntext = 'seen'\n\
         [sheet]\nyaw = [0, 5]\nlabels = {{ 5 = 'secret label' }}",
        "secret essay\\n".repeat(22)
    ));
    sandbox.write("secret folder/secret.png", sandbox.read("i.png"));
    for line in [
        "render --set sheet.yaw= --at hit",
        "render --set sheet.yaw= --duration 0.2",
        "sheet --at hit --hide headings",
        "sheet --at hit --yaw 0,1",
    ] {
        sandbox.run(&format!(
            "{line} s.toml --title Shown --size 300x200 -o a.png -o a.gif -o a.toml"
        ));
        for name in ["a.png", "a.gif"] {
            let bytes = Vec::from_iter(sandbox.read(name).into_iter().filter(u8::is_ascii));
            let text = String::from_utf8(bytes).unwrap();
            assert!(
                text.contains("seen") && !text.contains("secret") && !text.contains("s.toml"),
                "{line}"
            );
        }
        assert!(sandbox.text("a.toml").contains("secret plan"));
        let command = line.split(' ').next().unwrap();
        sandbox.refuses(&format!("{command} a.gif -o b.gif"), &["pane.image", "--image FILE"]);
        sandbox.run(&format!("{command} a.gif --image i.png -o b.gif"));
        assert!(sandbox.read("a.gif") == sandbox.read("b.gif"), "{line}");
    }
}

/// An SVG that carries `scene`, as anybody could write one.
fn carrying(scene: &str) -> String {
    let checksum = zlib_rs::crc32::crc32(0, scene.as_bytes());
    format!("<svg><metadata>glassshatter-recipe=\"{checksum:08x}\"\n{scene}~</metadata></svg>")
}

#[test]
fn a_carried_recipe_names_no_file_and_keeps_to_the_limits() {
    let sandbox = with_picture("");
    let absolute = sandbox.path("i.png").display().to_string();
    for (scene, phrase) in [
        ("pane.image = 'i.png'".to_owned(), "cannot name a file"),
        (format!("style.backdrop = '{absolute}'"), "cannot name a file"),
        ("style.font = '../font.ttf'".into(), "--font FILE"),
        ("sheet.vary.pane.image = ['i.png', 'i.png']".into(), "cannot name a file"),
        ("sheet.vary.pane = [{ image = 'i.png' }]".into(), "cannot name a file"),
        ("sheet.seed = '1:5000:1'".into(), "1,024"),
        ("sheet.cell = [99999, 5]".into(), "16384"),
        ("# padding\n".repeat(120_000), "over 1 MiB"),
        ("# padding\n".repeat(300_000), "over 1 MiB"),
    ] {
        sandbox.write("a.svg", carrying(&scene));
        sandbox.refuses("sheet a.svg --at hit -o b.png", &[phrase]);
    }
}

#[test]
fn a_missing_or_damaged_recipe_is_said_to_be_so() {
    let sandbox = with_picture("");
    let small = "--size 32x32 --duration 0.1";
    sandbox.run(&format!("render --seed 77 {small} -o a.png -o a.gif -o frames/"));
    sandbox.run("render --seed 77 --at 0 --size 32x32 -o a.svg -o a.jpg -o a.pdf");
    sandbox.run(&format!("render {small} --set output.recipe=false -o bare.png"));
    sandbox.run(&format!("sheet s.toml a.png {small} -o two.gif"));
    for name in ["i.png", "a.jpg", "a.pdf", "frames/frame_0000.png", "bare.png", "two.gif"] {
        sandbox.refuses(&format!("render {name}"), &[name, "carries no recipe"]);
    }
    for name in ["a.png", "a.gif", "a.svg"] {
        let mut bytes = sandbox.read(name);
        let place = bytes.windows(9).position(|window| window == b"seed = 77").unwrap();
        sandbox.write("cut", &bytes[..place]);
        bytes[place + 7] = b'1';
        sandbox.write("changed", bytes);
        sandbox.refuses("render cut", &["damaged"]);
        sandbox.refuses("render changed", &["damaged"]);
    }
    sandbox
        .write("windows.svg", format!("\u{feff}{}", sandbox.text("a.svg").replace('\n', "\r\n")));
    assert_eq!(sandbox.recipe("render windows.svg"), sandbox.recipe("render a.svg"));

    let line = format!("sheet s.toml a.png {small}");
    sandbox.refuses(&format!("{line} -o r.toml"), &["has no recipe"]);
    let output = sandbox.run(&format!("{line} --set output.recipe=true -o r.gif"));
    assert!(said(&output).contains("output.recipe=true has no effect"));
}

#[test]
fn a_recipe_file_replaces_only_one_that_is_ours_and_unedited() {
    let sandbox = Sandbox::with("mine.toml", "seed = 3");
    sandbox.refuses("render -o mine.toml", &["mine.toml would be overwritten"]);
    sandbox.run("render --seed 4 -o r.toml");
    sandbox.run("render --seed 5 -o r.toml");
    sandbox.refuses("render r.toml -o r.toml", &["is an input"]);
    sandbox.write("r.toml", sandbox.text("r.toml").replace("seed = 5", "seed = 6"));
    sandbox.refuses("render -o a.gif -o r.toml", &["r.toml would be overwritten"]);
    assert!(sandbox.text("mine.toml") == "seed = 3" && sandbox.text("r.toml").contains("seed = 6"));
}
