//! The wall and its sill: where there is one, what it stops, and how it is pictured.

use glam::{DVec2, DVec3};
use proptest::prelude::*;

use crate::support::geometry::{bounds, sides};
use crate::support::solids::{
    FRAME_WIDTH, SILL_NOSE, WALL_BACK, WALL_FRONT, check_nothing_rests_on_air, edge_points,
};
use crate::support::state::State;
use crate::support::{Sandbox, seeded};

/// Glass may be this many metres into a corner of the wall, which is rounded, on the default pane.
const GIVE: f64 = 0.008;

/// `outline` is the unbroken pane's.
fn check_nothing_is_in_the_wall(state: &State, outline: &[DVec2], has_sill: bool, scale: f64) {
    for shard in state.shards.iter().filter(|shard| !shard.is_in_frame()) {
        for point in edge_points(shard, 0.03 * scale) {
            let DVec3 { x, y, z: depth } = state.in_pane(point);
            if !(WALL_BACK + GIVE..SILL_NOSE - GIVE).contains(&(depth / scale)) {
                continue;
            }
            let beyond =
                |(a, b): (DVec2, DVec2)| (a - b).normalize().perp_dot(DVec2::new(x, y) - a);
            let past_frame =
                sides(outline).map(beyond).fold(f64::MIN, f64::max) / scale - FRAME_WIDTH;
            let is_in_wall = past_frame > GIVE && depth / scale < WALL_FRONT - GIVE;
            let is_in_sill = has_sill
                && (GIVE..0.05 - GIVE).contains(&(-y / scale - FRAME_WIDTH))
                && (0.0..state.pane.width).contains(&x);
            assert!(
                !is_in_wall && !is_in_sill,
                "{} shard {} is at {x}, {y}, {depth} at {} s",
                shard.state,
                shard.id,
                state.time
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_glass_is_in_the_wall_or_under_the_floor_and_all_comes_to_rest_on_something(
        (variant, strength) in ("radial|radial|radial|tempered", "hit|smash|smash|1200|explosion"),
        (seed, side, slant) in (0..1000_u32, "front|behind|behind", -70..70_i32),
        (width, aspect) in (prop_oneof![0.1..1_f64, 1.0..6_f64], 0.4..1.5_f64),
        (yaw, sill) in (-180.0..180_f64, prop_oneof![Just(0.0), 0.0..0.5_f64]),
        shape in "rectangle|rectangle|ellipse",
        (u, v) in (0.2..0.8_f64, 0.2..0.8_f64),
    ) {
        let states = Sandbox::new().states(&format!(
            "--variant {variant} --hit {u},{v},{strength} --seed {seed} --set hit.from={side} --set hit.direction={slant},-6 \
             --width {width} --height {} --yaw {yaw} --set pane.sill={} --set pane.shape={shape} \
             --set tempered.fragment_size={} --set radial.crack_density=0.6 --fps 17",
            width * aspect, sill * width, width / 16.0
        ));
        let whole = &states[0].shards[0];
        let scale = (whole.area() / 3.6).sqrt();
        let has_sill = shape == "rectangle" && sill * width > FRAME_WIDTH * scale;
        for state in &states {
            check_nothing_is_in_the_wall(state, &whole.points(), has_sill, scale);
            prop_assert!(state.shards.iter().flat_map(|shard| &shard.vertices).all(|[_, _, z]| *z > -1e-9));
        }
        let end = states.last().unwrap();
        prop_assert!(end.time < 12.0, "it moves for {} s", end.time);
        prop_assert!(end.shards.iter().all(|shard| shard.is_in_frame() || shard.state == "resting"));
        check_nothing_rests_on_air(end, scale);
    }
}

#[test]
fn a_pane_that_cannot_have_a_wall_has_none_and_is_refused_one_with_the_cause() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--set pane.framed=false", "no frame"),
        ("--pitch 20", "not upright"),
        ("--set physics.floor=false", "no floor"),
    ] {
        sandbox.refuses(
            &format!("render {flags} --set pane.wall=true"),
            &["cannot have a wall", cause],
        );
        let still = |more: &str| sandbox.still(&format!("{flags} --size 320x180 --at 0.3 {more}"));
        // A pitched pane keeps the blow that it would have in a wall.
        let bare = if flags.contains("pitch") {
            "--hide wall"
        } else {
            "--set pane.wall=false --hide wall,projectile"
        };
        assert!(still("") == still(bare), "{flags}");
    }
    let grid =
        |flags: &str| sandbox.inspect(&format!("--variant gta3 --pitch 20 --at 0.4 {flags}"));
    assert_eq!(grid("--set pane.wall=true --projectile brick --set hit.from=behind"), grid(""));
}

#[test]
fn a_picture_of_the_pane_alone_has_no_wall_or_projectile_unless_it_is_asked_for() {
    let still = |flags: &str| {
        Sandbox::new().still(&format!(
            "--set camera.fit=pane --set camera.zoom=0.7 --size 320x200 --at 0.19 {flags}"
        ))
    };
    let bare = still("--hide wall,projectile");
    assert!(still("") == bare);
    for asked in ["--show wall", "--show projectile", "--projectile ball"] {
        assert!(still(asked) != bare, "{asked}");
    }
}

#[test]
fn the_wall_hides_the_glass_that_has_fallen_behind_it() {
    let sandbox = Sandbox::new();
    let flags = "--strength smash --set hit.from=front --set hit.push=1 --set pane.sill=1 --hide grit,projectile";
    let bright_below_sill = |more: &str| {
        let flags = format!("{flags} {more} --at end");
        let (_, hi) = bounds(
            sandbox.states(&flags.replace("--at end", "--frames 0:0"))[0].shards[0].pixels(),
        );
        let picture = sandbox.still(&flags);
        picture
            .enumerate_pixels()
            .filter(|(_, y, pixel)| f64::from(*y) > hi.y + 40.0 && pixel[0] > 130)
            .count()
    };
    assert!(bright_below_sill("--hide wall") > 1000.max(5 * bright_below_sill("")));
}

#[test]
fn the_pane_fills_over_a_third_of_the_default_picture_and_more_with_the_floor_hidden() {
    let share = |flags: &str| {
        let (lo, hi) =
            bounds(Sandbox::new().states(&format!("{flags} --frames 0:0"))[0].shards[0].pixels());
        (hi - lo).element_product() / 1280.0 / 720.0
    };
    let default = share("");
    assert!(default > 0.35 && share("--hide floor") > default + 0.1);
}

#[test]
fn glass_that_leans_on_the_back_of_the_wall_does_not_show_through_it() {
    let sandbox = Sandbox::new();
    for seed in 1..=4 {
        let under_the_sill = |at: &str| {
            let flags = format!(
                "--strength smash --set hit.from=front --hide grit --seed {seed} --at {at}"
            );
            image::imageops::crop_imm(&sandbox.still(&flags), 0, 620, 1280, 55).to_image()
        };
        assert!(under_the_sill("end") == under_the_sill("0"), "seed {seed}");
    }
}

#[test]
fn a_hits_defaults_are_the_same_at_any_pitch_and_roll() {
    let sandbox = Sandbox::new();
    let blow = |attitude: &str| {
        let flags = format!("--strength smash --at 0.199999 {attitude}");
        let [bottom_left, bottom_right, _, top_left] =
            sandbox.inspect(&flags).pane.corners.map(glam::DVec3::from);
        let [right, up] = [bottom_right, top_left].map(|corner| (corner - bottom_left).normalize());
        let projectile = sandbox.projectiles(&flags).remove(0);
        let heading = [right, up, right.cross(up)].map(|axis| axis.dot(projectile.velocity.into()));
        (projectile.kind, glam::DVec3::from(heading))
    };
    let (kind, heading) = blow("");
    for attitude in ["--pitch 0.01", "--pitch -40", "--pitch 25 --roll 30"] {
        let (other_kind, other_heading) = blow(attitude);
        assert!(other_kind == kind && other_heading.distance(heading) < 1e-3, "{attitude}");
    }
    let svg = sandbox.run("render --pitch 0.01 --strength smash --at 0.19 -o - --format svg");
    assert!(crate::support::printed(&svg).contains(r#"data-name="projectile""#));
}
