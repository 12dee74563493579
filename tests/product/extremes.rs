//! Random scenes and flags with extreme values: the result is a picture or a clean refusal.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::{Sandbox, has_ffmpeg, in_project, said, seeded};

/// Each key stands with values at and around its extremes.
const EXTREMES: &[(&str, &str)] = &[
    ("seed", "0 18446744073709551615"),
    ("title", "x WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW 玻璃"),
    ("pane.width", "0.01 0.011 100 7"),
    ("pane.height", "0.01 100 0.3"),
    ("pane.yaw", "90 -90 1e6 1e-300 45"),
    ("pane.pitch", "90 -90 89.9999999 180 33"),
    ("pane.roll", "90 45 -1e6"),
    ("pane.sill", "0 1e-9 1000"),
    (
        "pane.corners",
        "[[0,0,0],[1,0,0],[0,1,0],[1,1,0]] [[0,0,0],[0,0,0],[1,0,0],[0,0,1]] [[0,0,0],[1,0,0],[0,1,0],[0,0,1]] [[1e6,0,0],[1e6,9,0],[1e6,9,0.01],[1e6,0,0.01]]",
    ),
    (
        "pane.shape",
        "ellipse rectangle rectangle [[0,0],[1,1],[0.99,1]] [[0.5,0.5],[0.502,0.5],[0.5,0.502]]",
    ),
    ("pane.image", "slide.png dot.png"),
    ("hit.0.at", "0,0 1,1 0.5,1e-12"),
    ("hit.0.time", "0 1e-9 0.1 3600"),
    ("hit.0.strength", "1 10000 bullet explosion"),
    ("hit.0.push", "0 1000 -1000 1e-300"),
    ("hit.0.calibre", "1e-4 1"),
    ("pane.thickness", "1e-5 1"),
    ("radial.crack_time", "1e-9 0.2 60"),
    ("style.look", "plain"),
    ("hit.1.shard", "0 3 4294967295"),
    ("hit.1.push", "1000 -30"),
    ("camera.fit", "pane"),
    ("camera.azimuth", "90 180 -1e6"),
    ("camera.elevation", "0 90 -90"),
    ("camera.zoom", "0.001 10000 30"),
    ("camera.target", "0,0 0.5,0.5"),
    ("camera.follow", "true"),
    ("style.theme", "light transparent"),
    ("style.line_width", "0.05 100"),
    ("style.show", "bonds,inset,labels,ghost,support,hinges,delays,segments,ids,ruler"),
    ("style.colour_by", "hit state release fault"),
    ("style.hide", "grit,headings frame,floor,glint,impact"),
    ("style.font", "font.ttf"),
    ("style.ink", "#000 #f80"),
    ("style.background", "#fff #123"),
    ("output.reverse", "true"),
    ("output.loop", "false"),
    ("sheet.labels", "{1=\"<&>\",2=\"\"}"),
    ("style.text_size", "0.25 8"),
    (
        "note",
        "{text=\"x\",at=[0.5,0.5]} [{text=\"WWWWWWWWWWWWWWWWWWWWWWWW\",shard=3},{text=\"y\",at=[1,1]}] {text=\"z\",at=[0.4,0.6],from=0.3,until=0.35}",
    ),
    ("output.page_width", "120 300"),
    ("style.backdrop", "slide.png dot.png"),
    ("pane.framed", "false"),
    ("physics.floor", "false"),
    (
        "key",
        "{time=0,speed=10000} [{time=0,camera={zoom=0.001,elevation=-90}},{time=0.5,camera={zoom=10000,elevation=90,azimuth=1e6}}] {time=0.3,speed=0.5,camera={target=[0,1]}}",
    ),
    ("output.scale", "0.01 3"),
    ("physics.gravity", "0 1e-300 0.5 100"),
    ("physics.bounce", "0 0.9"),
    ("physics.friction", "0.05 2"),
    ("radial.crack_density", "0.25 2"),
    ("radial.bond_strength", "0.01 100"),
    ("tempered.fragment_size", "100 1e-6"),
    ("laminated.dent", "0 4"),
    ("grid.frame_rate", "1 240"),
];

/// Each writes `b`, with one extension or another.
const OTHER_FORMATS: &[&str] = &[
    "render --at 0.7 -o b.glb",
    "render --set output.start=0.1 --duration 0.4 --fps 10 -o b.glb",
    "render --at 0.3 -o b.jpg",
    "render --at 0.3 -o b.html",
    "render --set output.start=0.1 --duration 0.4 --fps 10 --atlas -o b.png",
    "render --set output.start=0.1 --duration 0.4 --fps 10000/1001 -o b.gif",
    "render --set output.start=0.1 --duration 0.4 --fps 5 -o b.mov",
    "transition slide.png dot.png --duration 0.4 --fps 10 -o b.apng",
];

/// These are the only reasons to refuse a scene that has just made a still. Each stands with a part
/// of the command that it may stop.
const OTHER_REFUSALS: &[(&str, &str)] = &[
    ("b.gif", "cannot hold the transparent theme"),
    ("b.jpg", "cannot hold the transparent theme"),
    // A transition's pane takes its other side from the picture's proportions.
    ("transition", "a side must be from"),
];

fn check_other_format(sandbox: &Sandbox, line: &str) {
    let name = line.split(' ').find(|word| word.starts_with("b.")).unwrap();
    if name == "b.mov" && !has_ffmpeg() {
        return;
    }
    let output = sandbox.output(line);
    if output.status.code() == Some(2) {
        let message = said(&output);
        let is_due = |&(part, cause): &(&str, &str)| line.contains(part) && message.contains(cause);
        assert!(OTHER_REFUSALS.iter().any(is_due), "{line}: {message}");
        return assert!(message.contains("hint") && !sandbox.path(name).exists(), "{line}");
    }
    assert!(output.status.success(), "{line}: {}", said(&output));
    let bytes = sandbox.read(name);
    let is_sound = match name {
        "b.glb" => gltf::Gltf::from_slice(&bytes).is_ok(),
        "b.html" => bytes.trim_ascii_end().ends_with(b"</html>"),
        "b.mov" => &bytes[4..8] == b"ftyp",
        "b.gif" | "b.apng" => !sandbox.animation(name).is_empty(),
        _ => image::load_from_memory(&bytes).is_ok(),
    };
    assert!(is_sound, "{line}");
}

fn settings() -> impl Strategy<Value = Vec<String>> {
    let setting = |&(key, values): &(&'static str, &'static str)| {
        select(Vec::from_iter(values.split(' ')))
            .prop_map(move |value| format!("--set {key}={value}"))
    };
    EXTREMES.iter().map(setting).collect::<Vec<_>>().prop_flat_map(|all| subsequence(all, 0..14))
}

fn number_set(settings: &[String], key: &str) -> Option<f64> {
    settings.iter().find_map(|setting| setting.split_once(&format!("{key}="))?.1.parse().ok())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_scene_gives_a_picture_or_a_clean_refusal(
        variant in "radial|radial|tempered|laminated|gta3|vice-city|san-andreas|exact",
        settings in settings(),
        size in "1x1|1x70|70x2|96x54|96x54",
        other in select(OTHER_FORMATS),
        command in select(&["render --at hit", "render --at 0.33", "render --at hit+0.05", "render --at 1400ms", "render --at end", "sheet --seed 1,2 --at 0.4"][..]),
    ) {
        let sandbox = Sandbox::new();
        std::fs::copy(in_project("scenes/slide.png"), sandbox.path("slide.png")).unwrap();
        image::RgbaImage::new(1, 1).save(sandbox.path("dot.png")).unwrap();
        sandbox.write("font.ttf", dejavu::sans::regular());
        let flags = format!("--variant {variant} --size {size} {}", settings.join(" "));
        let output = sandbox.output(&format!("{command} {flags} -o a.png -o a.svg -o a.pdf"));
        if output.status.code() == Some(2) {
            prop_assert!(said(&output).contains("hint") && sandbox.files().len() == 3, "{}", said(&output));
            return Ok(());
        }
        prop_assert!(output.status.success(), "{}: {}", output.status, said(&output));
        let picture = sandbox.picture("a.png");
        let scale = number_set(&settings, "output.scale").unwrap_or(1.0);
        let asked: Vec<u32> = size.split('x').map(|side| (side.parse::<f64>().unwrap() * scale).round().max(1.0) as u32).collect();
        if let Some(page) = number_set(&settings, "output.page_width") {
            prop_assert_eq!(picture.width(), (page * scale).round().max(1.0) as u32);
        } else if command.starts_with("render") {
            prop_assert_eq!(picture.dimensions(), (asked[0], asked[1]));
        } else {
            prop_assert!(picture.width() > 2 * asked[0] && picture.height() > asked[1]);
        }
        let is_transparent = settings.iter().any(|setting| setting.ends_with("theme=transparent"));
        prop_assert!(is_transparent || picture.pixels().all(|pixel| pixel[3] == 255));
        let svg = sandbox.text("a.svg");
        let canvas = format!(r#"viewBox="0 0 {} {}""#, picture.width(), picture.height());
        prop_assert!(svg.contains(&canvas) && svg.ends_with("</svg>\n"));
        prop_assert!(svg.lines().all(|line| line.contains("base64") || !(line.contains("NaN") || line.contains("inf"))));
        check_other_format(&sandbox, &format!("{other} {flags} --set note=[]"));
        prop_assert_eq!(sandbox.states(&format!("{flags} --set note=[] --at 0.7")).len(), 1);
    }

    #[test]
    fn a_scribbled_on_scene_file_is_read_or_refused(scribbles in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), select(&b"[]{}\"'\n=,.\\-9"[..])]), 1..4)) {
        let mut bytes = std::fs::read(in_project("scenes/laminated.toml")).unwrap();
        scribbles.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        let output = Sandbox::with("s.toml", bytes).output("inspect s.toml --at 0");
        prop_assert!(output.status.success() || (output.status.code() == Some(2) && said(&output).contains("s.toml:")), "{}", said(&output));
    }
}

#[test]
fn a_picture_on_shards_that_are_smaller_than_a_pixel_is_not_cut_finer_still() {
    let sandbox = Sandbox::new();
    image::RgbImage::new(1, 1).save(sandbox.path("dot.png")).unwrap();
    let flags = "--strength smash --size 2x2 --set pane.image=dot.png --at 0.5";
    sandbox.run(&format!("render {flags} -o a.svg"));
    let shards = sandbox.states(flags)[0].shards.len();
    let parts = sandbox.text("a.svg").matches("<clipPath").count();
    assert!(parts > 0 && parts < 20 * shards, "{parts} parts of {shards} shards");
}
