//! The line code, the games' sheet and the plan.

use glam::DVec2;
use image::{Rgba, RgbaImage};

use crate::support::Sandbox;
use crate::support::geometry::bounds;
use crate::support::svg::{BLUE, ORANGE};

const YAWS: &str = "sheet --variant gta3,vice-city --yaw -45,-20,0,20,45 --at hit --page-width 720";

fn has_colour(picture: &RgbaImage) -> bool {
    picture.pixels().any(|Rgba([r, g, b, _])| r != g || g != b)
}

fn orange_pixels(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == [0xe6, 0x9f, 0, 255]).count()
}

#[test]
fn only_what_explains_has_accents_and_an_ink_turns_them_off() {
    let sandbox = Sandbox::new();
    let still = |flags: &str| {
        sandbox.still(&format!("{flags} --strength smash --yaw -30 --at hit --size 320x240"))
    };
    for flags in
        ["", "--look plain", "--variant gta3", "--variant gta3 --show segments,ids,delays,inset"]
    {
        assert!(!has_colour(&still(flags)), "{flags}");
    }
    let of_games = ["--look diagram", "--fit plan", "--show box", "--show vectors", "--show axes"];
    let of_radial = ["--note 0.5,0.5,x", "--show bonds", "--show support", "--show hinges"];
    for flags in of_games
        .map(|flags| format!("--variant gta3 {flags}"))
        .into_iter()
        .chain(of_radial.map(String::from))
    {
        assert!(has_colour(&still(&flags)), "{flags}");
        assert!(!has_colour(&still(&format!("{flags} --set style.ink=#fff"))), "{flags}");
    }
    sandbox.run(&format!("{YAWS} -o a.png"));
    assert!(!has_colour(&sandbox.picture("a.png")));
}

#[test]
fn a_diagram_has_no_scenery_unless_it_is_shown() {
    let sandbox = Sandbox::new();
    for layer in ["floor", "wall", "grit", "projectile"] {
        for (flags, is_drawn) in [(String::new(), false), (format!("--show {layer}"), true)] {
            sandbox
                .run(&format!("render --look diagram --strength smash --at 0.3 {flags} -o a.svg"));
            assert_eq!(!sandbox.figures_in("a.svg", layer).is_empty(), is_drawn, "{layer}");
        }
    }
}

#[test]
fn the_games_sheet_is_framed_and_worded_alike_in_either_look() {
    let sandbox = Sandbox::new();
    for look in ["real", "diagram"] {
        sandbox.run(&format!("{YAWS} --look {look} -o a.svg"));
        assert!(
            ["floor", "inset"].iter().all(|layer| sandbox.figures_in("a.svg", layer).is_empty())
        );
        assert_eq!(
            sandbox.words_in("a.svg", "labels"),
            ["mirrored, 90° off", "mirrored, 40° off", "pane 2.4×1.5 m", "at the hit", "30 shards"]
        );
        assert!(sandbox.words_in("a.svg", "headings").ends_with(
            &["GTA III", "shard height ×0.63: gaps", "Vice City", "shards fit"].map(String::from)
        ));
        let frames = sandbox.figures_in("a.svg", "frame");
        let square_on = frames.iter().filter(|figure| figure.cell == "Vice City, yaw 0°");
        let (lo, hi) = bounds(square_on.flat_map(|figure| figure.subpaths.concat()));
        assert!(
            (120.0..128.0).contains(&(hi.x - lo.x)) && sandbox.svg("a.svg").height() < 460,
            "{look}: {lo} {hi}"
        );
    }
    // Orange appears only where something is wrong, and the window is solid where the wrong pane is
    // dashed.
    let is_orange = |layer| {
        sandbox.figures_in("a.svg", layer).into_iter().filter(|figure| figure.colour == ORANGE)
    };
    assert!(is_orange("glass").all(|figure| figure.cell.starts_with("GTA III")));
    assert!(is_orange("ghost").all(|figure| figure.cell.starts_with("GTA III, yaw −")));
    let longest = |lines: Vec<Vec<DVec2>>| {
        lines.iter().map(|line| line[0].distance(line[1])).fold(0.0, f64::max)
    };
    assert!(
        longest(sandbox.drawn_in("ghost", ORANGE, true)) < 8.0
            && longest(sandbox.drawn_in("frame", BLUE, true)) > 100.0
    );
}

#[test]
fn the_orange_of_a_stretch_has_the_area_of_the_gaps_and_lasts_until_the_shards_move() {
    let sandbox = Sandbox::new();
    let flags = "--variant gta3 --fit pane --hide frame,labels --size 1200x600";
    for how in ["--look diagram", "--colour-by fault"] {
        let orange = |more: &str| {
            orange_pixels(&sandbox.still(&format!("{flags} {how} {more}"))) as f64
                / (1200.0 * 600.0)
        };
        // Shards of half their height cover half of the pane.
        assert!((0.46..0.5).contains(&orange("--width 3 --at hit")), "{how}");
        assert!(orange("--width 1.5 --height 3 --at hit") > 0.05, "{how}");
        for sound in ["--width 3 --at 0", "--width 3 --at hit+0.05", "--width 1.5 --at hit"] {
            assert_eq!(orange(sound), 0.0, "{how} {sound}");
        }
    }
}

#[test]
fn the_camera_moves_round_where_a_pane_would_be_edge_on_and_says_so() {
    let sandbox = Sandbox::new();
    for (flags, is_turned) in [
        ("--yaw -90,0,90", true),
        ("--pitch 30,60", true),
        ("--yaw -60,60", false),
        ("--yaw -90,90 --azimuth 0", false),
    ] {
        sandbox.run(&format!("sheet --variant exact --at hit {flags} -o a.svg"));
        let says_so =
            sandbox.words_in("a.svg", "labels").iter().any(|words| words.starts_with("seen from"));
        assert_eq!(says_so, is_turned, "{flags}");
    }
    sandbox
        .run("render --variant exact --yaw 90 --look diagram --at hit --page-width 720 -o a.svg");
    let (lo, hi) = bounds(sandbox.drawn_in("frame", BLUE, true).concat());
    assert!(hi.x - lo.x > 60.0);
}

#[test]
fn a_plan_has_the_window_on_one_diagonal_of_its_box_and_the_wrong_pane_on_the_other() {
    let sandbox = Sandbox::new();
    sandbox.run("render --variant gta3 --yaw -35 --fit plan --at hit --page-width 720 -o a.svg");
    let [window] = &sandbox.drawn_in("plan", BLUE, true)[..] else { panic!("one line") };
    let dashes = sandbox.drawn_in("plan", ORANGE, true);
    let slope =
        |line: &[DVec2]| libm::atan((line[0].y - line[1].y) / (line[1].x - line[0].x)).to_degrees();
    assert!(
        (slope(window) + 35.0).abs() < 0.1
            && dashes.iter().all(|dash| (slope(dash) - 35.0).abs() < 0.5)
    );
    let [own, other] = [bounds(window.clone()), bounds(dashes.concat())];
    assert!(own.0.distance(other.0) < 0.1 && own.1.distance(other.1) < 0.1);
    let words = sandbox.words_in("a.svg", "plan");
    assert!(
        ["min", "max", "70°", "the window"].iter().all(|name| words.contains(&name.to_string()))
    );
    assert!(sandbox.words_in("a.svg", "legend").is_empty());

    for flags in ["--yaw -89,-45,-1,0,45,90", "--yaw -30 --pitch 0,30,90", "--roll 0,30,90"] {
        sandbox.run(&format!("sheet --variant gta3,vice-city,san-andreas,exact {flags} --fit plan --at hit --page-width 720 -o a.svg"));
        sandbox.check_text_is_clear("a.svg");
    }
    sandbox.refuses("render --fit plan", &["radial glass is no game's", "--variant gta3"]);
}

#[test]
fn plain_cracks_run() {
    let sandbox = Sandbox::new();
    let inks = ["0.23", "0.3", "hit"].map(|time| {
        crate::support::pictures::ink(&sandbox.still(&format!("--look plain --fit pane --hide glint,impact --set radial.crack_time=0.5 --size 480x300 --at {time}")))
    });
    assert!(inks[0] > 0.0 && 2.0 * inks[0] < inks[1] && 1.5 * inks[1] < inks[2], "{inks:?}");
}

#[test]
fn a_pane_that_fills_the_picture_has_all_of_its_frame_or_none_and_no_line_round_it() {
    let sandbox = Sandbox::new();
    for flags in ["", "--look plain", "--text HI --set pane.framed=false"] {
        let picture = sandbox.still(&format!("--fit pane --at 0 --size 640x360 {flags}"));
        let outside_the_words = picture
            .enumerate_pixels()
            .filter(|&(x, y, _)| !(50..590).contains(&x) || !(8..352).contains(&y));
        assert!(outside_the_words.into_iter().all(|(.., pixel)| pixel[0] < 40), "{flags}");
    }
    for flags in ["--show frame", "--look diagram"] {
        sandbox.run(&format!("render --fit pane --at 0 --size 640x360 {flags} -o a.svg"));
        let (lo, hi) = bounds(
            sandbox.figures_in("a.svg", "frame").iter().flat_map(|figure| figure.subpaths.concat()),
        );
        assert!(lo.min_element() > 0.0 && hi.x < 640.0 && hi.y < 360.0, "{flags}");
    }
}
