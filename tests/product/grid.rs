//! The grid variants against figures from the games' own code, and what follows from how each
//! measures.

use glam::DVec3;
use proptest::prelude::*;
use serde::Deserialize;

use crate::support::state::Rebuilt;
use crate::support::{Sandbox, said, seeded};

#[derive(Deserialize)]
struct Case {
    name: String,
    scene: String,
    shards: Vec<Expected>,
}

#[derive(Deserialize)]
struct Expected {
    vertices: [[f64; 3]; 3],
    delay_ms: f64,
    height_after_200_ms: f64,
}

fn rebuilt(flags: &str) -> Rebuilt {
    Sandbox::new().inspect(flags).rebuilt.unwrap()
}

#[test]
fn shards_match_the_games_within_a_millimetre_and_a_millisecond() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("../data/grid-cases.json")).unwrap();
    assert_eq!(cases.len(), 15);
    for Case { name, scene, shards } in cases {
        let sandbox = Sandbox::with("case.toml", scene);
        let hit = sandbox.inspect("case.toml");
        let later = sandbox.inspect("case.toml --at 0.2");
        assert_eq!([hit.shards.len(), later.shards.len()], [shards.len(); 2], "{name}");
        for ((expected, at_hit), fallen) in shards.iter().zip(&hit.shards).zip(&later.shards) {
            for (expected, vertex) in expected.vertices.iter().zip(at_hit.corners()) {
                assert!(vertex.distance((*expected).into()) < 1e-3, "{name}: shard {}", at_hit.id);
            }
            assert!(
                (at_hit.release.unwrap() * 1000.0 - expected.delay_ms).abs() < 1.0 + 1e-6,
                "{name}: shard {}",
                at_hit.id
            );
            assert!(
                (fallen.middle().z - expected.height_after_200_ms).abs() < 1e-3,
                "{name}: shard {}",
                at_hit.id
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn gta3_mirrors_a_negative_yaw_and_keeps_a_positive_one(yaw in 0.0..=90_f64, width in 0.1..8_f64, variant in "gta3|re3") {
        let mirrored = rebuilt(&format!("--variant {variant} --width {width} --yaw -{yaw}"));
        prop_assert!((mirrored.angle_error.unwrap() - (2.0 * yaw).min(180.0 - 2.0 * yaw)).abs() < 1e-6);
        prop_assert!((DVec3::from(mirrored.right).length() - width).abs() < 1e-9);
        let kept = rebuilt(&format!("--variant {variant} --width {width} --yaw {yaw}"));
        prop_assert!(kept.corner_error < 1e-9);
    }

    #[test]
    fn only_gta3_stretches_and_it_does_by_height_over_width(width in 0.1..8_f64, height in 0.1..8_f64, variant in "gta3|re3|vice-city|san-andreas|silentpatch|exact") {
        let state = Sandbox::new().inspect(&format!("--variant {variant} --width {width} --height {height}"));
        let rebuilt = state.rebuilt.unwrap();
        let stretch = if variant == "gta3" { height / width } else { 1.0 };
        prop_assert!((rebuilt.stretch.unwrap() - stretch).abs() < 1e-9);
        prop_assert_eq!(state.shards.len(), 5 * rebuilt.steps[0] * rebuilt.steps[1]);
        let side = state.shards[0].corners();
        prop_assert!((side[1].z - side[0].z - stretch * height / rebuilt.steps[1] as f64).abs() < 1e-9);
    }

    #[test]
    fn the_four_games_stand_every_pane_upright(yaw in -180.0..180_f64, pitch in 5.0..60_f64, variant in "gta3|re3|vice-city|san-andreas") {
        let rebuilt = rebuilt(&format!("--variant {variant} --yaw {yaw} --pitch {pitch}"));
        prop_assert_eq!(&rebuilt.up[..2], [0.0; 2]);
        prop_assert!(rebuilt.angle_error.unwrap() > pitch - 1e-6);
    }

    #[test]
    fn silentpatch_and_exact_are_right_in_any_pose(pose in [-180.0..180_f64, -180.0..180_f64, -180.0..180_f64], variant in "silentpatch|exact") {
        let [yaw, pitch, roll] = pose;
        let rebuilt = rebuilt(&format!("--variant {variant} --yaw {yaw} --pitch {pitch} --roll {roll}"));
        prop_assert!(rebuilt.corner_error < 1e-9 && rebuilt.angle_error.unwrap() < 1e-6);
    }

    #[test]
    fn a_descending_quad_is_mirrored_by_its_box_whatever_its_vertex_order(corners in Just(vec![[-1.0, 0.5, 0.0], [1.0, -0.5, 0.0], [-1.0, 0.5, 1.5], [1.0, -0.5, 1.5]]).prop_shuffle(), yaw in -180.0..180_f64) {
        for (variant, error) in [("vice-city", 1.0), ("silentpatch", 1.0), ("san-andreas", 0.0), ("exact", 0.0)] {
            let rebuilt = rebuilt(&format!("--variant {variant} --yaw {yaw} --set 'pane.corners={corners:?}'"));
            prop_assert!((rebuilt.corner_error - error).abs() < 1e-9, "{variant}");
        }
    }

    #[test]
    fn a_length_on_a_step_boundary_never_flickers(yaw in -180.0..180_f64) {
        prop_assert_eq!(rebuilt(&format!("--variant gta3 --width 2.25 --height 1.25 --yaw {yaw}")).steps, [3, 2]);
    }
}

#[test]
fn a_flat_skylight_makes_no_shards_and_warns() {
    let sandbox = Sandbox::new();
    let flags = "--variant gta3 --pitch 90";
    let state = sandbox.inspect(flags);
    assert!(state.shards.is_empty());
    assert_eq!(
        state.rebuilt.map(|rebuilt| (rebuilt.stretch, rebuilt.angle_error)),
        Some((None, None))
    );
    assert!(said(&sandbox.run(&format!("render {flags} --at hit"))).contains("no shards"));
}

#[test]
fn the_first_hit_breaks_the_pane_and_later_ones_miss() {
    let state = Sandbox::new().inspect("--variant re3 --hit 0.5,0.5 --hit 0.1,0.1 --at end");
    assert_eq!(["hit", "miss", "release", "land"].map(|kind| state.count(kind)), [1, 1, 30, 30]);
    assert!(state.shards.is_empty());
}

#[test]
fn a_waiting_shard_is_still_and_slow_motion_is_smooth() {
    let states = Sandbox::new()
        .states("--variant re3 --strength bullet --set pane.sill=9 --speed 0.05 --duration 0.5");
    for pair in states.windows(2).filter(|pair| pair[0].time >= 0.2) {
        for (before, after) in pair[0].shards.iter().zip(&pair[1].shards) {
            let moved = before.middle().distance(after.middle());
            assert_eq!(after.state == "waiting", pair[1].time < after.release.unwrap() - 1e-9);
            assert!(if after.state == "waiting" {
                moved == 0.0
            } else {
                before.state == "waiting" || moved > 0.0
            });
        }
    }
}

#[test]
fn shards_swell_faster_at_a_higher_game_frame_rate() {
    let edges = |rate: u32| -> f64 {
        let state = Sandbox::new().inspect(&format!("--variant re3 --strength smash --set pane.sill=50 --set grid.frame_rate={rate} --at 1.2"));
        state.shards.iter().map(|shard| shard.corners()[0].distance(shard.corners()[1])).sum()
    };
    assert!(edges(60) > 1.1 * edges(30));
}

#[test]
fn corners_run_from_the_bottom_left_with_the_width_toward_y_where_there_is_no_x() {
    let pane = Sandbox::new().inspect("--variant exact --set pane.sill=0 --set pane.corners=[[5,3,2],[5,0,0],[5,0,2],[5,3,0]]").pane;
    assert_eq!(
        pane.corners,
        [[0.0, -1.5, 0.0], [0.0, 1.5, 0.0], [0.0, 1.5, 2.0], [0.0, -1.5, 2.0]]
    );
    assert!((pane.width - 3.0).abs() + (pane.height - 2.0).abs() < 1e-12);
}
