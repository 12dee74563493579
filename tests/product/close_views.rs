//! The camera that follows one shard, and the one that looks down on the pile.

use glam::DVec2;

use crate::support::Sandbox;
use crate::support::geometry::{bounds, mean_point};
use crate::support::state::largest;
use crate::support::state::{Shard, State};

/// A large shard of a smash that breaks when it lands.
fn shard_that_splits(sandbox: &Sandbox) -> Shard {
    let end = sandbox.inspect("--strength smash --at end");
    let mut shards = sandbox.inspect("--strength smash --at hit").shards;
    shards.retain(|shard| end.shard(shard.id).is_none());
    largest(&shards).clone()
}

/// Returns the largest of the shards that `whole` has become.
fn largest_piece<'a>(state: &'a State, whole: &Shard) -> &'a Shard {
    largest(state.shards.iter().filter(|shard| whole.contains(mean_point(&shard.points()))))
}

#[test]
fn a_followed_shard_stays_large_and_whole_in_the_picture() {
    let sandbox = Sandbox::new();
    let followed = shard_that_splits(&sandbox);
    let id = followed.id;
    let states = sandbox.states(&format!(
        "--strength smash --set camera.shard={id} --size 300x300 --set output.start=0.2 --fps 10"
    ));
    for state in &states {
        let (lo, hi) = bounds(largest_piece(state, &followed).pixels());
        assert!(lo.min_element() > 0.0 && hi.max_element() < 300.0, "{}", state.time);
        assert!(state.shard(id).is_none() || lo.distance(hi) > 100.0, "{}", state.time);
    }
    assert!(states.last().unwrap().shard(id).is_none());
}

#[test]
fn all_but_the_followed_shard_is_dimmed_and_the_break_is_the_same() {
    let sandbox = Sandbox::new();
    let id = shard_that_splits(&sandbox).id;
    let flags = format!("--strength smash --set camera.shard={id} --size 300x300 --at hit+0.1");
    assert_eq!(sandbox.inspect(&flags), sandbox.inspect("--strength smash --at hit+0.1"));
    let (lo, hi) = bounds(sandbox.states(&flags)[0].shard(id).unwrap().pixels());
    let picture = sandbox.still(&flags);
    let bright = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 100);
    let bright = Vec::from_iter(bright.map(|(x, y, _)| DVec2::new(x.into(), y.into())));
    assert!(bright.len() > 200 && bright.iter().all(|at| at.clamp(lo, hi).distance(*at) < 12.0));
}

#[test]
fn the_camera_waits_for_its_shard_and_refuses_one_that_never_comes() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.still("--set camera.shard=40 --elevation 12 --at 0") == sandbox.still("--at 0")
    );
    sandbox.refuses(
        "render --set camera.shard=99999",
        &["the camera is on shard 99999", "--show ids"],
    );
}

#[test]
fn the_floor_is_seen_from_above_with_the_pile_in_the_picture() {
    let sandbox = Sandbox::new();
    for flags in [
        "--strength smash",
        "--yaw 50 --set hit.from=front",
        "--variant tempered",
        "--strength smash --set pane.wall=false",
    ] {
        let state = sandbox
            .states(&format!("{flags} --set camera.fit=floor --size 640x480 --at end"))
            .swap_remove(0);
        let resting = Vec::from_iter(state.shards.iter().filter(|shard| shard.state == "resting"));
        let is_seen = |shard: &&&Shard| {
            let (lo, hi) = bounds(shard.pixels());
            lo.min_element() > 0.0 && hi.x < 640.0 && hi.y < 480.0
        };
        let seen: f64 = resting.iter().filter(is_seen).map(|shard| shard.area()).sum();
        assert!(seen > 0.85 * resting.iter().map(|shard| shard.area()).sum::<f64>(), "{flags}");
        // A shard that lies flat is not foreshortened.
        let flat = resting.iter().find(|shard| shard.normal().z.abs() > 0.9999).unwrap();
        let scale = |a: usize, b: usize| {
            flat.pixels()[a].distance(flat.pixels()[b])
                / flat.points()[a].distance(flat.points()[b])
        };
        assert!((scale(0, 1) / scale(1, 2) - 1.0).abs() < 0.05, "{flags}");
    }
    sandbox.refuses("render --set camera.fit=floor --set physics.floor=false", &["there is none"]);
}
