//! The colours and the layers that explain a step of an algorithm, held against the simulation's
//! own state.

use std::collections::BTreeSet;

use glam::{DMat3, DVec2, DVec3};

use crate::support::Sandbox;
use crate::support::geometry::{distance_from, mean_point, sides};
use crate::support::state::{Shard, State};
use crate::support::svg::{BLUE, Figure, ORANGE};

/// The pane fills the picture, at 400 pixels to the metre.
const FLAT: &str = "--set camera.fit=pane --size 960x600 --hide labels";

fn drawn(flags: &str) -> (Sandbox, State) {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("render {flags} -o a.svg -o a.png"));
    let state = sandbox.states(flags).swap_remove(0);
    (sandbox, state)
}

fn middle(shard: &Shard) -> DVec2 {
    mean_point(&shard.pixels())
}

fn lines(figures: Vec<Figure>) -> Vec<Vec<DVec2>> {
    figures
        .into_iter()
        .filter(|figure| figure.width.is_some())
        .flat_map(|figure| figure.subpaths)
        .collect()
}

/// Returns the legend's colours, in its order.
fn legend_colours(flags: &str) -> Vec<[u8; 3]> {
    let (sandbox, _) = drawn(&format!("{flags} --at 0"));
    let colours =
        sandbox.figures_in("a.svg", "legend").into_iter().filter(|figure| figure.width.is_some());
    colours
        .map(|figure| {
            [1, 3, 5].map(|at| u8::from_str_radix(&figure.colour[at..at + 2], 16).unwrap())
        })
        .collect()
}

/// Returns a colour in Oklab, as it is seen with full sight and with each of the three dichromacies
/// (Machado and others, 2009).
fn as_seen(colour: [u8; 3]) -> [DVec3; 4] {
    let rows = |rows: [[f64; 3]; 3]| DMat3::from_cols_array_2d(&rows).transpose();
    let sights = [
        DMat3::IDENTITY,
        rows([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
        rows([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
        rows([[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
    ];
    let to_cones =
        rows([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]]);
    let to_lab =
        rows([[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]);
    let linear = DVec3::from(colour.map(|level| libm::pow(f64::from(level) / 255.0, 2.2)));
    sights.map(|sight| {
        to_lab * (to_cones * (sight * linear).clamp(DVec3::ZERO, DVec3::ONE)).map(libm::cbrt)
    })
}

#[test]
fn colours_differ_from_each_other_and_the_ground_in_any_colour_blindness() {
    /// This is four times the least difference that can be seen.
    const CLEAR: f64 = 0.08;
    for (theme, ground) in [("dark", [0; 3]), ("light", [255; 3])] {
        for (flags, count) in [
            ("--colour-by state", 5),
            ("--colour-by release --variant exact --width 2.55", 6),
            ("--look diagram --variant re3 --yaw -30", 2),
        ] {
            let mut colours = legend_colours(&format!("{flags} --theme {theme}"));
            assert_eq!(colours.len(), count);
            colours.push(ground);
            for (index, &colour) in colours.iter().enumerate() {
                for &other in &colours[..index] {
                    let apart = as_seen(colour)
                        .into_iter()
                        .zip(as_seen(other))
                        .all(|(a, b)| a.distance(b) > CLEAR);
                    assert!(apart, "{colour:?} and {other:?} on {theme}");
                }
            }
        }
    }
}

#[test]
fn a_shards_colour_is_the_legends_for_its_release_or_its_state() {
    let nearest = |legend: &[[u8; 3]], sandbox: &Sandbox, shard: &Shard| {
        let picture = sandbox.picture("a.png");
        let at = middle(shard);
        let direction = |colour: [u8; 3]| DVec3::from(colour.map(f64::from)).normalize();
        let seen = direction([0, 1, 2].map(|c| picture[(at.x as u32, at.y as u32)][c]));
        (0..legend.len())
            .max_by(|&a, &b| {
                direction(legend[a]).dot(seen).total_cmp(&direction(legend[b]).dot(seen))
            })
            .unwrap()
    };
    let flags = "--variant exact --colour-by release";
    let legend = legend_colours(flags);
    let (sandbox, state) = drawn(&format!("{flags} {FLAT} --hide glint --at hit"));
    for shard in &state.shards {
        let delay = (1000.0 * (shard.release.unwrap() - 0.2)).round() as usize;
        assert_eq!(nearest(&legend, &sandbox, shard), (delay / 25).min(4), "{delay} ms");
    }
    let flags = "--variant exact --colour-by state";
    let legend = legend_colours(flags);
    let (sandbox, state) = drawn(&format!("{flags} {FLAT} --hide glint,impact --at 0.223"));
    let seen = BTreeSet::from_iter(
        state.shards.iter().map(|shard| (shard.state.as_str(), nearest(&legend, &sandbox, shard))),
    );
    assert_eq!(seen, BTreeSet::from([("waiting", 1), ("falling", 2)]));
}

#[test]
fn each_hits_cracks_have_its_colour() {
    for look in ["real", "plain"] {
        let flags =
            format!("--hit 0.2,0.5,bullet --hit 0.8,0.5,bullet --colour-by hit --look {look}");
        let legend = legend_colours(&flags);
        let (sandbox, _) = drawn(&format!("{flags} {FLAT} --at 1.2"));
        for (hit, x) in [(0, 192.0), (1, 768.0)] {
            let is_near = |figure: &Figure| {
                figure.width.is_some()
                    && figure
                        .subpaths
                        .concat()
                        .iter()
                        .any(|point| point.distance(DVec2::new(x, 300.0)) < 20.0)
            };
            let near = sandbox
                .figures_in("a.svg", "glass")
                .into_iter()
                .filter(is_near)
                .flat_map(|figure| vec![figure.colour; figure.subpaths.len()]);
            let [r, g, b] = legend[hit];
            let (own, other): (Vec<_>, Vec<_>) = near
                .filter(|colour| colour[1..3] != colour[5..])
                .partition(|colour| *colour == format!("#{r:02x}{g:02x}{b:02x}"));
            assert!(
                own.len() > 10 * other.len().max(1),
                "{look} {hit}: {} and {}",
                own.len(),
                other.len()
            );
        }
    }
}

#[test]
fn only_a_faulty_pane_has_the_faults_colour_and_a_gif_keeps_it() {
    let sandbox = Sandbox::new();
    let is_orange = |pixel: &&image::Rgba<u8>| u16::from(pixel[0]) > 2 * u16::from(pixel[2]) + 40;
    for (flags, is_faulty) in [
        ("--variant gta3", true),
        ("--variant re3 --yaw -30", true),
        ("--variant re3", false),
        ("", false),
    ] {
        let picture = sandbox
            .still(&format!("{flags} --colour-by fault --hide labels --size 320x180 --at hit"));
        assert_eq!(picture.pixels().filter(is_orange).count() > 100, is_faulty, "{flags}");
    }
    // Nothing is at rest in the frame that the palette is learnt from.
    sandbox.run("render --strength smash --color-by state --size 320x180 --fps 4 -o a.gif -o a/");
    let gif = sandbox.animation("a.gif").pop().unwrap().0;
    let png = sandbox.frames_in("a").pop().unwrap();
    let errors =
        gif.pixels().zip(png.pixels()).filter(|(a, b)| (0..3).any(|c| a[c].abs_diff(b[c]) > 30));
    assert!(errors.count() < 20);
}

#[test]
fn the_search_fills_what_is_held_in_blue_and_the_rest_in_orange() {
    let (sandbox, state) = drawn(&format!("{FLAT} --look plain --show support --at hit"));
    let [blue, orange] = [BLUE, ORANGE].map(|colour| sandbox.drawn_in("support", colour, false));
    assert!(blue.len() + orange.len() == state.shards.len() && orange.len() > 50);
    for shard in &state.shards {
        let fills = if shard.is_in_frame() { &blue } else { &orange };
        let is_certain = shard.state != "waiting";
        assert!(
            !is_certain || fills.iter().any(|fill| mean_point(fill).distance(middle(shard)) < 0.1),
            "{}",
            shard.id
        );
    }
}

#[test]
fn a_bond_has_stitches_by_its_length_and_a_broken_one_is_dashed() {
    let (sandbox, state) = drawn(
        "--fit pane --page-width 720 --size 720x450 --hide labels --look plain --show bonds --at hit",
    );
    let stitches = sandbox.drawn_in("bonds", BLUE, true);
    let pixels = state.bonds.iter().map(|bond| bond.length * 300.0).filter(|&pixels| pixels >= 4.0);
    assert_eq!(
        stitches.len() as f64,
        pixels.map(|pixels| (pixels / 26.0).round().max(1.0)).sum::<f64>()
    );

    // Every dash lies on the edge of a shard that stays, and on no stitch.
    let held = state.shards.iter().filter(|shard| shard.is_in_frame());
    let edges = Vec::from_iter(held.flat_map(|shard| Vec::from_iter(sides(&shard.pixels()))));
    let dashes = sandbox.drawn_in("bonds", ORANGE, true);
    assert!(dashes.len() > 100);
    for dash in dashes.iter().map(|dash| mean_point(dash)) {
        assert!(edges.iter().any(|&edge| distance_from(edge, dash) < 0.1));
        assert!(stitches.iter().all(|stitch| mean_point(stitch).distance(dash) > 0.3));
    }
}

#[test]
fn hinges_are_drawn_on_hinged_shards_and_lean_the_way_of_the_push() {
    for (push, forward) in [(3.0, false), (-3.0, true)] {
        let (sandbox, state) = drawn(&format!(
            "{FLAT} --strength smash --set hit.0.push={push} --show hinges --at 0.26"
        ));
        let figures = sandbox.figures_in("a.svg", "hinges");
        let arrowheads = figures.iter().filter(|figure| figure.width.is_none());
        let (solid, hollow): (Vec<_>, Vec<_>) =
            arrowheads.partition(|figure| figure.colour == BLUE);
        assert!(solid.len() + hollow.len() > 5 && (solid.len() > hollow.len()) == forward);
        let swinging =
            state.shards.iter().filter(|shard| matches!(&*shard.state, "hinged" | "waiting"));
        let edges =
            Vec::from_iter(swinging.flat_map(|shard| Vec::from_iter(sides(&shard.pixels()))));
        for end in figures
            .iter()
            .filter(|figure| figure.width > Some(3.0))
            .flat_map(|figure| figure.subpaths.concat())
        {
            assert!(edges.iter().any(|&edge| distance_from(edge, end) < 10.0), "{end}");
        }
    }
}

#[test]
fn a_ring_of_delay_parts_the_shards_that_leave_before_it_from_the_rest() {
    // Tempered glass goes in rafts, which reach 40 pixels to each side of their middles.
    for (variant, rings, margin, share) in [("exact", 5, 5.0, 1.0), ("tempered", 5, 40.0, 0.93)] {
        let (sandbox, state) =
            drawn(&format!("{FLAT} --variant {variant} --impact 0.3,0.5 --show delays --at hit"));
        let labels = sandbox.words("a.svg");
        let impact = DVec2::new(288.0, 300.0);
        assert!((2..=rings).contains(&labels.len()), "{labels:?}");
        for label in labels {
            let radius = label.lo.midpoint(label.hi).distance(impact);
            let delay = label.text.trim_end_matches(" ms").parse::<f64>().unwrap();
            let agrees = |shard: &&Shard| {
                let beyond = middle(shard).distance(impact) - radius;
                beyond.abs() < margin
                    || (beyond > 0.0)
                        == (1000.0 * (shard.release.unwrap_or(f64::INFINITY) - 0.2) > delay)
            };
            assert!(
                state.shards.iter().filter(agrees).count() as f64
                    >= share * state.shards.len() as f64,
                "{variant} {delay}"
            );
        }
    }
    let (sandbox, _) = drawn("--variant exact --strength smash --show delays --at hit");
    assert!(sandbox.figures_in("a.svg", "delays").is_empty());
}

#[test]
fn segments_are_those_that_the_game_cuts() {
    for (flags, count) in
        [("", 4 + 3), ("--width 1 --height 3", 2 + 4), ("--strength explosion", 2 + 2)]
    {
        let (sandbox, _) = drawn(&format!("--variant re3 {flags} --show segments --at hit"));
        assert_eq!(lines(sandbox.figures_in("a.svg", "segments")).len(), count, "{flags}");
    }
}

#[test]
fn an_id_stands_on_its_shard() {
    let (sandbox, state) = drawn(&format!("{FLAT} --look plain --show ids --at hit"));
    let ids = sandbox.words("a.svg");
    assert!((20..state.shards.len()).contains(&ids.len()));
    sandbox.check_text_is_clear("a.svg");
    for id in ids {
        let shard = state.shards.iter().find(|shard| shard.id.to_string() == id.text).unwrap();
        assert!(
            sides(&shard.pixels()).all(|(a, b)| (b - a).perp_dot(id.lo.midpoint(id.hi) - a) < 0.0),
            "{id:?}"
        );
    }
}

#[test]
fn the_ruler_is_true_to_the_pane() {
    for (flags, text, metres, width) in [
        ("", "50 cm", 0.5, 2.4),
        ("--width 30 --height 10", "5 m", 5.0, 30.0),
        ("--set camera.zoom=100", "5 mm", 0.005, 2.4),
    ] {
        let (sandbox, state) = drawn(&format!("--set camera.fit=pane {flags} --show ruler --at 0"));
        let corners = state.shards[0].screen.clone().unwrap();
        let bar = lines(sandbox.figures_in("a.svg", "ruler")).swap_remove(0);
        assert_eq!(sandbox.words_in("a.svg", "ruler"), [text]);
        assert!(
            (bar[0].distance(bar[1]) / (corners[1][0] - corners[0][0]) * width / metres - 1.0)
                .abs()
                < 1e-3
        );
    }
}
