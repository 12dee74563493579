//! Glass that drops in the pane's plane, and strikes the teeth and the sill below it.

use std::collections::BTreeSet;

use crate::support::state::{State, median};
use crate::support::{Sandbox, twenty_ends};

/// Returns the shards that split before they had landed.
fn split_in_the_air(end: &State) -> BTreeSet<u32> {
    let mut landed = BTreeSet::new();
    let mut split = BTreeSet::new();
    for event in &end.events {
        match (event.kind.as_str(), event.shard) {
            ("land", Some(id)) => _ = landed.insert(id),
            ("split", Some(id)) if !landed.contains(&id) => _ = split.insert(id),
            _ => {}
        }
    }
    split
}

#[test]
fn daggers_break_before_they_land_and_snap_the_tips_off_teeth() {
    let ends = twenty_ends("smash");
    assert!(ends.iter().all(|end| split_in_the_air(end).len() >= 10));
    let stumps = |end: &State| {
        let split = split_in_the_air(end);
        let held = end.shards.iter().filter(|shard| shard.is_in_frame());
        held.filter(|shard| shard.parent.is_some_and(|id| split.contains(&id))).count() as f64
    };
    assert!(median(ends.iter().map(stumps)) >= 2.0);
    // The tips start no creaks, which would go on for seconds.
    assert!(median(ends.iter().map(|end| end.time)) < 3.4);
}

#[test]
fn a_dagger_drops_in_the_plane_of_the_pane() {
    let states = Sandbox::new().states("--strength smash --seed 3 --fps 20");
    let mut depths = Vec::new();
    for state in &states {
        for shard in state.shards.iter().filter(|shard| shard.state == "falling") {
            let is_late = shard
                .release
                .is_some_and(|time| time > 0.7 && (0.1..0.15).contains(&(state.time - time)));
            if is_late && shard.points().iter().all(|point| point.y > 0.9) {
                depths.push(shard.centre().y.abs());
            }
        }
    }
    assert!(depths.len() > 10 && median(depths.into_iter()) < 0.03);
}

#[test]
fn with_no_frame_there_is_nothing_to_strike() {
    let end = Sandbox::new()
        .inspect("--strength smash --set pane.framed=false --set physics.floor=false --at 3");
    assert_eq!(end.count("split"), 0);
}
