//! An explosion with no projectile: its cracks, its front and its stubs, in each kind of glass.

use glam::DVec2;

use crate::support::Sandbox;
use crate::support::geometry::mean_point;
use crate::support::state::{Shard, State, median};

/// Returns the metres from a point of the default pane to its frame.
fn from_frame(point: DVec2) -> f64 {
    point.min(DVec2::new(2.4, 1.5) - point).min_element()
}

fn place(shard: &Shard) -> DVec2 {
    mean_point(&shard.points())
}

/// Returns the state 0.05 s after a blast.
fn early(flags: &str) -> State {
    Sandbox::new().inspect(&format!("--strength explosion --at hit+0.05 {flags}"))
}

/// Returns the median speed out of the pane of the falling shards whose places pass `test`.
fn speed(early: &State, test: impl Fn(DVec2) -> bool) -> f64 {
    let falling =
        early.shards.iter().filter(|shard| shard.state == "falling" && test(place(shard)));
    median(falling.map(|shard| shard.centre().y.abs() / 0.05))
}

#[test]
fn its_front_is_fast_and_shaped_like_a_drum_and_its_smallest_pieces_are_at_the_frame() {
    for state in Sandbox::new().over_seeds(1..=20, "--strength explosion --at hit+0.05") {
        let falling = || state.shards.iter().filter(|shard| shard.state == "falling");
        let moment: f64 = falling().map(|shard| shard.area() * shard.centre().y.abs()).sum();
        let mean_speed = moment / falling().map(Shard::area).sum::<f64>() / 0.05;
        assert!((10.0..56.0).contains(&mean_speed), "{mean_speed}");
        let rim = speed(&state, |point| from_frame(point) < 0.1);
        assert!(speed(&state, |point| from_frame(point) > 0.4) > 2.0 * rim);

        let area = |test: fn(f64) -> bool| {
            let shards = state.shards.iter().filter(|shard| test(from_frame(place(shard))));
            median(shards.map(Shard::area))
        };
        assert!(area(|depth| depth < 0.1) < 0.5 * area(|depth| depth > 0.4));
    }
}

#[test]
fn it_makes_no_star_unless_a_projectile_brings_it() {
    let from_middle = |flags: &str| {
        let is_near = |start: DVec2| start.distance(DVec2::new(1.2, 0.75)) < 0.01;
        early(flags).cracks.iter().filter(|crack| is_near(crack.start())).count()
    };
    assert!(from_middle("") < 3 && from_middle("--projectile brick") > 20);
}

#[test]
fn its_cracks_run_out_from_the_middle() {
    let state = Sandbox::new().inspect("--strength explosion --set radial.crack_time=1 --at 0.25");
    let ends = state.cracks.iter().flat_map(|crack| [crack.start(), crack.tip()]);
    assert!(state.cracks.len() >= 4 && ends.map(from_frame).all(|depth| depth > 0.25));
}

#[test]
fn the_point_moves_the_fastest_part_of_the_front() {
    let state = early("--impact 0.2,0.5");
    let around = |x: f64| speed(&state, |point| point.distance(DVec2::new(x, 0.75)) < 0.3);
    assert!(around(0.6) > 1.1 * around(1.8), "{} and {}", around(0.6), around(1.8));
}

#[test]
fn a_push_is_the_speed_of_the_fastest_part() {
    let middle = speed(&early("--set hit.push=-10"), |point| from_frame(point) > 0.5);
    assert!((8.0..10.5).contains(&middle), "{middle}");
}

#[test]
fn it_leaves_only_stubs_whatever_the_glass_was() {
    for flags in [
        "--strength explosion",
        "--strength explosion --variant tempered",
        "--hit 0.3,0.5,tap --hit 0.3,0.5,explosion",
        // This one is aimed at the hole.
        "--hit 0.5,0.5,smash --hit 0.5,0.5,explosion,4",
    ] {
        let end = Sandbox::new().inspect(&format!("{flags} --at end"));
        let stubs = Vec::from_iter(end.shards.iter().filter(|shard| shard.is_in_frame()));
        assert!(end.fallen() > 0.9 && stubs.len() > 20 && end.count("miss") == 0, "{flags}");
        assert!(stubs.iter().all(|stub| from_frame(place(stub)) < 0.2), "{flags}");
    }
    for shape in ["ellipse", "[[0,0],[1,0],[0.3,1]]"] {
        let fallen = early(&format!("--set pane.shape={shape}")).fallen();
        assert!((0.9..0.99).contains(&fallen), "{shape}: {fallen}");
    }
}

#[test]
fn with_no_frame_all_of_it_goes_in_a_flat_front() {
    let state = early("--set pane.framed=false");
    let rim = speed(&state, |point| from_frame(point) < 0.1);
    assert!(state.fallen() == 1.0 && rim > 0.75 * speed(&state, |point| from_frame(point) > 0.4));
}

#[test]
fn tempered_glass_goes_all_at_once() {
    let state = early("--variant tempered");
    assert!(state.fallen() > 0.9 && speed(&state, |point| from_frame(point) > 0.4) > 10.0);
    assert!(state.shards.iter().all(|shard| shard.release.is_none_or(|time| time == 0.2)));
}

#[test]
fn laminated_glass_crazes_all_over_and_bulges_in_its_frame() {
    let end = Sandbox::new().inspect("--variant laminated --strength explosion --at end");
    assert!(end.fallen() == 0.0 && end.shards.iter().all(|shard| shard.area() < 0.02));
    let depth = |test: fn(f64) -> bool| {
        let shards = end.shards.iter().filter(|shard| test(from_frame(place(shard))));
        median(shards.map(|shard| shard.middle().y))
    };
    assert!(depth(|from| from > 0.5) > 0.2 && depth(|from| from < 0.05) < 0.01);
}
