//! The frame as a solid thing: what it hides, and what it stops.

use glam::{DVec2, DVec3};
use image::RgbaImage;
use proptest::prelude::*;

use crate::support::geometry::bounds;
use crate::support::solids::{FRAME_WIDTH, plates};
use crate::support::state::{Shard, State};
use crate::support::{Sandbox, seeded};

/// The frame stands out this many metres from the middle of the default pane's glass.
const HALF_DEPTH: f64 = 0.036;

/// The pixels well inside the frame's front, which is the commonest ink of an empty frame.
fn front_of(bare: &RgbaImage) -> Vec<(u32, u32)> {
    let count = |ink: &u8| bare.pixels().filter(|pixel| pixel[0] == *ink).count();
    let ink = (1..40).max_by_key(count).unwrap();
    let is_front = |x, y| bare.get_pixel_checked(x, y).is_some_and(|pixel| pixel[0] == ink);
    let corners = bare.enumerate_pixels().map(|(x, y, _)| (x, y));
    let inside = corners.filter(|&(x, y)| (0..9).all(|at| is_front(x + at % 3, y + at / 3)));
    inside.map(|(x, y)| (x + 1, y + 1)).collect()
}

/// Whether `shard` may have ink at a pixel.
fn is_near(shard: &Shard, (x, y): (u32, u32)) -> bool {
    const BOW: f64 = 12.0;
    let (lo, hi) = bounds(shard.pixels().iter().map(|&at| at - DVec2::new(x.into(), y.into())));
    lo.max_element() < BOW && hi.min_element() > -BOW
}

#[test]
fn the_frame_hides_what_is_behind_it_and_nothing_before_it() {
    let sandbox = Sandbox::new();
    let scene = "--set pane.wall=false --hide floor,impact,grit,streaks,labels,inset,ghost";
    for glass in ["--strength explosion", "--strength explosion --look plain", "--variant exact"] {
        for (push, side) in [(2.0, 1.0), (-2.0, -1.0)] {
            let scene = format!("{scene} {glass} --set hit.0.push={push}");
            let bare = sandbox.still(&format!("{scene} --hide glint --at 0"));
            let flags = format!("{scene} --at 0.62");
            let framed = sandbox.still(&flags);
            let unframed = sandbox.still(&format!("{flags} --hide frame"));
            let shards = sandbox.states(&flags).swap_remove(0).shards;
            let is_clear = |shard: &Shard| {
                shard.corners().iter().all(|corner| side * corner.y > HALF_DEPTH + 0.02)
            };
            let crossed = front_of(&bare).into_iter().filter(|&at| {
                unframed[at][0] > 60 && shards.iter().filter(|s| is_near(s, at)).all(is_clear)
            });
            let crossed = Vec::from_iter(crossed);
            assert!(crossed.len() > 20, "{flags}: glass crosses {} pixels", crossed.len());
            for at in crossed {
                if side > 0.0 {
                    assert_eq!(framed[at], bare[at], "{flags}: {at:?} shows through")
                } else {
                    // Blending over another ground may round one level the other way.
                    assert!(framed[at][0] >= unframed[at][0] - 1, "{flags}: {at:?} is hidden")
                }
            }
        }
    }
}

#[test]
fn uprights_are_upright_until_the_camera_is_steep() {
    let lean = |flags: &str| {
        let state = Sandbox::new().states(&format!("{flags} --at 0")).swap_remove(0);
        let corners = state.shards[0].screen.clone().unwrap();
        (corners[0][0] - corners[3][0]).abs().max((corners[1][0] - corners[2][0]).abs())
    };
    for flags in ["", "--yaw -35", "--variant gta3 --yaw 60", "--set camera.azimuth=50 --height 6"]
    {
        assert!(lean(flags) < 0.01, "{flags}");
    }
    assert!(lean("--set camera.elevation=60") > 10.0);
}

/// How many times a plate's centre came down onto the sill. None may be inside it.
fn meetings_with_sill(states: &[State]) -> usize {
    let (width, height) = (states[0].pane.width, states[0].pane.height);
    let scale = (width * height / 3.6).sqrt();
    let mut meetings = 0;
    for state in states {
        for plate in plates(state, "falling") {
            let shard = plate[0];
            let moment: DVec3 = plate.iter().map(|shard| shard.centre() * shard.area()).sum();
            let centre =
                state.in_pane(moment / plate.iter().map(|shard| shard.area()).sum::<f64>());
            if (0.0..width).contains(&centre.x) && centre.z.abs() < HALF_DEPTH * scale - 1e-6 {
                let is_inside = (1e-6 - FRAME_WIDTH * scale..-1e-6).contains(&centre.y);
                assert!(!is_inside, "shard {} is at {centre} at {} s", shard.id, state.time);
                meetings += usize::from((0.0..0.1 * scale).contains(&centre.y));
            }
        }
    }
    meetings
}

#[test]
fn glass_that_drops_straight_down_is_turned_aside_by_the_sill() {
    for glass in ["--strength smash", "--variant tempered --set tempered.fragment_size=0.06"] {
        let states = Sandbox::new().states(&format!("{glass} --set hit.0.push=-0.05 --fps 120"));
        assert!(meetings_with_sill(&states) > 500, "{glass}");
        let end = states.last().unwrap();
        assert!(end.shards.iter().all(|shard| shard.is_in_frame() || shard.state == "resting"));
        let fallen = end.shards.iter().filter(|shard| shard.state == "resting");
        let (before, behind): (Vec<_>, Vec<_>) = fallen.partition(|shard| shard.centre().y < 0.0);
        assert!(before.len() > behind.len().max(100), "{glass}: it leaves against the blow");
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn no_centre_enters_the_sill_and_nothing_balances_on_it(
        (seed, strength, push) in (0..1000_u32, 250..1500_u32, prop_oneof![Just(0.0), -1.0..1_f64]),
        (width, height) in (0.3..5_f64, 0.3..3_f64),
        (yaw, pitch) in (-90.0..90_f64, prop_oneof![Just(0.0), -20.0..20_f64]),
        sill in prop_oneof![0.05..0.2_f64, 0.2..2_f64],
    ) {
        let states = Sandbox::new().states(&format!(
            "--seed {seed} --strength {strength} --set hit.0.push={push} --width {width} --height {height} \
             --yaw {yaw} --pitch {pitch} --set pane.sill={sill} --set radial.crack_density=0.5 --fps 100"
        ));
        meetings_with_sill(&states);
        let end = states.last().unwrap();
        prop_assert!(end.time < 12.0, "it moves for {} s", end.time);
        prop_assert!(end.shards.iter().all(|shard| shard.is_in_frame() || shard.state == "resting"));
    }
}
