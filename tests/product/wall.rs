//! The wall and its sill: where there is one, what it stops, and how it is pictured.

use glam::{DVec2, DVec3};
use proptest::prelude::*;

use crate::support::geometry::{bounds, sides};
use crate::support::solids::{
    FRAME_WIDTH, SILL_NOSE, WALL_BACK, WALL_FRONT, check_nothing_rests_on_air,
    check_projectiles_are_held_up, edge_points,
};
use crate::support::state::{Shard, State};
use crate::support::{Sandbox, seeded};

/// Glass may be this many metres into a corner of the wall, which is rounded, on the default pane.
const GIVE: f64 = 0.008;

/// Whether `point` is in the wall or the sill, or nearer to being so than `margin`, which is in
/// metres on the default pane. `outline` is the unbroken pane's.
fn is_in_wall(
    state: &State,
    point: DVec3,
    margin: f64,
    outline: &[DVec2],
    has_sill: bool,
    scale: f64,
) -> bool {
    let DVec3 { x, y, z } = state.in_pane(point);
    let depth = z / scale;
    let give = GIVE - margin;
    if !(WALL_BACK + give..SILL_NOSE - give).contains(&depth) {
        return false;
    }
    let beyond = |(a, b): (DVec2, DVec2)| (a - b).normalize().perp_dot(DVec2::new(x, y) - a);
    let past_frame = sides(outline).map(beyond).fold(f64::MIN, f64::max) / scale - FRAME_WIDTH;
    let is_in_sill = has_sill
        && (give..0.05 - give).contains(&(-y / scale - FRAME_WIDTH))
        && (0.0..state.pane.width).contains(&x);
    is_in_sill || (past_frame > give && depth < WALL_FRONT - give)
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn nothing_is_in_the_wall_or_under_the_floor_and_all_comes_to_rest_on_something(
        (variant, strength) in ("radial|radial|radial|tempered", "hit|smash|smash|1200|explosion"),
        (projectile, later) in ("ball|brick|bullet|none|none", "tap|smash|explosion"),
        (seed, side, slant) in (0..1000_u32, "front|behind|behind", -70..70_i32),
        (width, aspect) in (prop_oneof![0.1..1_f64, 1.0..6_f64], 0.4..1.5_f64),
        (yaw, sill) in (-180.0..180_f64, prop_oneof![Just(0.0), 0.0..0.5_f64]),
        shape in "rectangle|rectangle|ellipse",
        (u, v) in (0.2..0.8_f64, 0.2..0.8_f64),
    ) {
        let states = Sandbox::new().states_with_projectiles(&format!(
            "--variant {variant} --hit {u},{v},{strength} --hit {v},{u},{later},1.1 --set hit.0.projectile={projectile} \
             --seed {seed} --set hit.from={side} --set hit.direction={slant},-6 \
             --width {width} --height {} --yaw {yaw} --set pane.sill={} --set pane.shape={shape} \
             --set tempered.fragment_size={} --set radial.crack_density=0.6 --fps 17",
            width * aspect, sill * width, width / 16.0
        ));
        let whole = &states[0].0.shards[0];
        let (outline, scale) = (whole.points(), (whole.area() / 3.6).sqrt());
        let has_sill = shape == "rectangle" && sill * width > FRAME_WIDTH * scale;
        for (state, projectiles) in &states {
            let is_in = |point, margin| is_in_wall(state, point, margin, &outline, has_sill, scale);
            for shard in state.shards.iter().filter(|shard| !shard.is_in_frame()) {
                let is_clear = !edge_points(shard, 0.03 * scale).into_iter().any(|point| is_in(point, 0.0));
                prop_assert!(is_clear, "at {} s: {shard:?}", state.time);
            }
            for projectile in projectiles {
                // This is half the side of the cube that fits within it at any attitude.
                let margin = projectile.radii().0 / 3_f64.sqrt();
                prop_assert!(!is_in(projectile.position.into(), margin), "at {} s: {projectile:?}", state.time);
            }
            prop_assert!(state.shards.iter().flat_map(|shard| &shard.vertices).all(|[_, _, z]| *z > -1e-9));
            check_projectiles_are_held_up(state, projectiles, &outline, scale);
        }
        let (end, _) = states.last().unwrap();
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
    // Glass that glances off a tooth may come down in front, and is rightly seen there.
    let ends = sandbox.over_seeds(1..=12, "--strength smash --set hit.from=front --at end");
    let has_bare_front = |end: &State| {
        let in_front = end.shards.iter().filter(|shard| shard.middle().y < -WALL_FRONT);
        in_front.flat_map(Shard::corners).all(|corner| !(0.03..0.24).contains(&corner.z))
    };
    let seeds = Vec::from_iter((1..).zip(&ends).filter(|(_, end)| has_bare_front(end)));
    assert!(seeds.len() >= 4);
    for (seed, _) in &seeds[..4] {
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
