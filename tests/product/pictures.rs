//! The camera and the layers.

use glam::DVec2;

use crate::support::Sandbox;
use crate::support::geometry::{bounds, sides};
use crate::support::pictures::{USUAL_LAYERS, difference, ink, showing_only};
use crate::support::state::{Shard, State};

const LINES: &str = "--hide frame,floor,glint,impact";

fn screen(state: &State) -> Vec<DVec2> {
    state.shards.iter().flat_map(Shard::pixels).collect()
}

#[test]
fn each_layer_is_on_where_it_should_be() {
    let sandbox = Sandbox::new();
    for (variant, on, off) in [
        ("radial", "frame floor glint grit wall projectile streaks", "impact bonds labels inset"),
        ("gta3", "frame floor glint impact ghost inset labels", ""),
    ] {
        let still = |flags: String| {
            sandbox.still(&format!("--variant {variant} --yaw -35 --size 480x360 --at 0.3 {flags}"))
        };
        let default = still(String::new());
        for layer in on.split_whitespace() {
            assert!(
                still(format!("--show {layer}")) == default
                    && still(format!("--hide {layer}")) != default,
                "{variant} {layer}"
            );
        }
        for layer in off.split_whitespace() {
            assert!(
                still(format!("--hide {layer}")) == default
                    && still(format!("--show {layer}")) != default,
                "{variant} {layer}"
            );
        }
    }
}

#[test]
fn each_layer_adds_ink_where_its_subject_is() {
    const MIRRORED: &str = "--variant gta3 --yaw -35 --at 0";
    let sandbox = Sandbox::new();
    // Each box is in the pane's own: (0, 0) is its top left on the screen, (1, 1) its bottom right.
    for (layer, scene, [lo, hi]) in [
        ("frame", "--at 0", [[-0.05, -0.05], [1.05, 1.05]]),
        ("floor", "--variant exact --at 0", [[-2.0, 0.9], [3.0, 3.0]]),
        ("projectile", "--at 0.19", [[0.48, 0.42], [0.6, 0.56]]),
        ("glint", "--at 0", [[-0.01, -0.01], [1.01, 1.01]]),
        ("impact", "--impact 0.25,0.5 --at hit", [[0.2, 0.4], [0.35, 0.65]]),
        ("bonds", "--at hit", [[-0.02, -0.02], [1.02, 1.02]]),
        ("ghost", MIRRORED, [[-0.2, -0.2], [1.2, 1.8]]),
        ("inset", MIRRORED, [[1.0, -1.0], [3.0, 1.0]]),
        ("labels", "--at 0", [[-1.0, -1.0], [0.7, 0.0]]),
    ] {
        let scene = format!("{scene} --size 480x360");
        let flags = format!("{scene} {}", showing_only(layer));
        let with = sandbox.still(&flags);
        let (pane_lo, pane_hi) = bounds(screen(&sandbox.states(&flags)[0]));
        // The inset and the labels move the camera, so for them only the bare glass is left out.
        let moves_camera = ["inset", "labels"].contains(&layer);
        let without = sandbox.still(&format!("{scene} --hide {}", USUAL_LAYERS.join(",")));
        let mut added = 0.0;
        for (x, y, pixel) in with.enumerate_pixels() {
            let place = (DVec2::new(x.into(), y.into()) - pane_lo) / (pane_hi - pane_lo);
            let is_glass = moves_camera && (place - 0.5).abs().max_element() < 0.52;
            let gain = pixel[0].saturating_sub(if moves_camera { 0 } else { without[(x, y)][0] });
            if gain > 0 && !is_glass {
                let is_inside = place.cmpge(lo.into()).all() && place.cmple(hi.into()).all();
                assert!(is_inside, "{layer} has ink at {place}");
                added += f64::from(gain) / 255.0;
            }
        }
        assert!(added > 20.0, "{layer} adds {added} pixels of ink");
    }
}

#[test]
fn a_crack_between_two_shards_has_the_ink_of_one_line() {
    let sandbox = Sandbox::new();
    let state = &sandbox.states(&format!("--strength tap --at hit {LINES}"))[0];
    let outlines = state.shards.iter().map(Shard::pixels);
    let twice: f64 =
        outlines.map(|outline| sides(&outline).map(|(a, b)| a.distance(b)).sum::<f64>()).sum();
    let border: f64 = sides(&screen(&sandbox.states(&format!("--strength tap --at 0 {LINES}"))[0]))
        .map(|(a, b)| a.distance(b))
        .sum();
    let picture = sandbox.still(&format!("--strength tap --at hit --look plain {LINES}"));
    let width = ink(&picture) / 255.0 / ((twice + border) / 2.0);
    assert!((width / 1.25 - 1.0).abs() < 0.06, "{width}");
    assert!(
        picture.pixels().filter(|pixel| (40..215).contains(&pixel[0])).count() > 3000,
        "the lines are not anti-aliased"
    );
}

#[test]
fn falling_shards_flash() {
    let sandbox = Sandbox::new();
    let bright_fill = |time: f64| {
        let picture = sandbox.still(&format!(
            "--strength smash --look plain --hide frame,impact --set style.line_width=0.05 --at {time}"
        ));
        picture.pixels().filter(|pixel| pixel[0] > 110).count()
    };
    assert!(bright_fill(0.45) > 500 + 10 * bright_fill(0.2));
}

#[test]
fn the_pane_is_in_view_and_large_whatever_its_size_and_pose() {
    for flags in [
        "",
        "--width 0.05 --height 0.05",
        "--width 20 --height 12 --yaw 50",
        "--pitch 80 --roll 30",
        "--width 0.5 --height 6",
    ] {
        let corners = screen(&Sandbox::new().states(&format!("{flags} --at 0"))[0]);
        assert!(
            corners
                .iter()
                .all(|corner| corner.min_element() > 0.0 && corner.x < 1280.0 && corner.y < 720.0),
            "{flags}"
        );
        assert!(
            corners[0].distance(corners[2]).max(corners[1].distance(corners[3])) > 400.0,
            "{flags}"
        );
    }
}

#[test]
fn the_camera_keys_do_what_they_say() {
    let corners =
        |flags: &str| screen(&Sandbox::new().states(&format!("{flags} --at 0 --set hit=[]"))[0]);
    let side = |corners: &[DVec2], from: usize, to: usize| corners[from].distance(corners[to]);
    let from_the_right = corners("--set camera.azimuth=30");
    assert!(side(&from_the_right, 1, 2) > side(&from_the_right, 0, 3));
    assert!(
        corners("--yaw 50 --set camera.follow=true")
            .iter()
            .zip(corners(""))
            .all(|(a, b)| a.distance(b) < 0.01)
    );
    assert!(
        (side(&corners("--set camera.zoom=2"), 0, 1) / side(&corners(""), 0, 1) - 2.0).abs() < 1e-4
    );
    assert_eq!(corners("--set camera.target=1,1")[2], DVec2::new(640.0, 360.0));
    assert_eq!(
        corners("--set camera.fit=pane --yaw 70 --roll 20 --width 1.6 --height 0.9")[2],
        DVec2::new(1280.0, 0.0)
    );
}

#[test]
fn scale_enlarges_canvas_lines_and_text_together() {
    let [small, large] = [1, 2].map(|scale| {
        Sandbox::new()
            .still(&format!("--variant gta3 --yaw -30 --size 480x360 --at hit --scale {scale}"))
    });
    assert!((ink(&large) / ink(&small) / 4.0 - 1.0).abs() < 0.03);
    assert!(difference(&image::imageops::thumbnail(&large, 480, 360), &small) < 2.5);
}

#[test]
fn themes_and_colours_are_ramps_of_the_same_ink() {
    let still = |flags: &str| Sandbox::new().still(&format!("--size 160x90 --at hit {flags}"));
    let mut dark = still("--look plain --hide glint,frame");
    image::imageops::invert(&mut dark);
    assert!(dark == still("--look plain --hide glint,frame --theme light"));
    assert_eq!(still("--set style.background=#102030")[(0, 0)].0, [16, 32, 48, 255]);
}
