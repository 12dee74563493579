//! The shape of a burst: a cone, petals that stay whole, daggers that drop late, and their streaks.

use glam::{DVec2, DVec3};

use crate::support::geometry::mean_point;
use crate::support::pictures::ink;
use crate::support::solids::plates;
use crate::support::state::{Shard, State, median};
use crate::support::{Sandbox, twenty_ends};

fn radius(shard: &Shard) -> f64 {
    mean_point(&shard.points()).distance(DVec2::new(1.2, 0.75))
}

fn depth(shard: &Shard) -> f64 {
    shard.centre().y.abs()
}

fn area<'a>(shards: impl IntoIterator<Item = &'a Shard>) -> f64 {
    shards.into_iter().map(Shard::area).sum()
}

fn smashes(flags: &str) -> Vec<State> {
    Sandbox::new().over_seeds(1..=20, &format!("--strength smash {flags}"))
}

#[test]
fn the_middle_of_a_smash_flies_far_ahead_of_the_bulk() {
    for (early, end) in smashes("--at hit+0.1").iter().zip(twenty_ends("smash")) {
        let falls = |shard: &&Shard| end.shard(shard.id).is_none_or(|last| !last.is_in_frame());
        let mut falling = Vec::from_iter(early.shards.iter().filter(falls));
        let depth_within = |radii: std::ops::Range<f64>| {
            median(
                falling
                    .iter()
                    .filter(|shard| !shard.is_in_frame() && radii.contains(&radius(shard)))
                    .map(|shard| depth(shard)),
            )
        };
        assert!(depth_within(0.0..0.1) > 3.0 * depth_within(0.4..9.0));
        falling.retain(|shard| depth(shard) >= 0.16);
        assert!(area(falling) < 0.5 * 3.6 * end.fallen());
    }
}

#[test]
fn the_fastest_glass_follows_the_throw() {
    let (sine, cosine) = libm::sincos(23_f64.to_radians());
    let throw = DVec3::new(sine, -cosine, 0.0);
    for state in smashes("--set hit.direction=23,0 --set physics.gravity=0 --at hit+0.1") {
        let way = |shard: &Shard| shard.middle() - state.on_pane(mean_point(&shard.points()));
        let mut ways =
            Vec::from_iter(state.shards.iter().filter(|shard| !shard.is_in_frame()).map(way));
        ways.sort_by(|a, b| b.length().total_cmp(&a.length()));
        let heading: DVec3 = ways[..ways.len() / 10].iter().map(|way| way.normalize()).sum();
        assert!(heading.angle_between(throw) < 12_f64.to_radians(), "{heading}");
    }
}

#[test]
fn most_glass_falls_in_plates_that_part_when_they_land_and_some_drops_late() {
    let ends = twenty_ends("smash");
    let largest = |plates: &[Vec<&Shard>]| {
        plates.iter().map(|plate| area(plate.iter().copied())).fold(0.0, f64::max)
    };
    for (state, end) in smashes("--at hit+0.15").iter().zip(ends) {
        let flying = plates(state, "falling");
        let joined = flying.iter().filter(|plate| plate.len() > 1).flatten().copied();
        assert!(area(joined) > 0.5 * 3.6 * state.fallen());
        assert!(largest(&plates(end, "resting")) < largest(&flying));
    }
    let late = |end: &State| {
        area(end.shards.iter().filter(|shard| shard.release > Some(0.7))) / 3.6 / end.fallen()
    };
    assert!((0.12..0.4).contains(&median(ends.iter().map(late))));
}

#[test]
fn laminated_glass_with_no_frame_falls_and_lies_as_one_plate() {
    for (time, doing) in [("0.4", "falling"), ("end", "resting")] {
        let state = Sandbox::new()
            .inspect(&format!("--variant laminated --set pane.framed=false --at {time}"));
        let plates = plates(&state, doing);
        assert!(
            plates.len() == 1 && plates[0].len() == state.shards.len() && state.shards.len() > 300,
            "{time}"
        );
    }
}

#[test]
fn a_break_is_the_same_at_every_yaw() {
    let [square, turned] = ["0", "35"]
        .map(|yaw| Sandbox::new().inspect(&format!("--strength smash --yaw {yaw} --at 0.35")));
    assert_eq!(square.shards.len(), turned.shards.len());
    let gaps = square
        .shards
        .iter()
        .zip(&turned.shards)
        .map(|(a, b)| square.in_pane(a.middle()).distance(turned.in_pane(b.middle())));
    assert!(gaps.filter(|&gap| gap > 1e-4).count() < square.shards.len() / 50);
}

#[test]
fn streaks_trail_only_what_is_fast_on_the_screen() {
    let added = |flags: &str| {
        let [with, without] = ["", "--hide streaks"]
            .map(|hide| ink(&Sandbox::new().still(&format!("--strength smash {flags} {hide}"))));
        with - without
    };
    let at_full_speed = added("--at hit+0.15");
    assert!(
        at_full_speed > 100.0 * 255.0 && added("--at hit+0.15 --speed 0.1") < at_full_speed / 10.0
    );
    assert_eq!(added("--at end"), 0.0);
}

#[test]
fn a_bullet_hole_is_whiter_from_its_exit_side() {
    let [exit, entry] = ["behind", "front"].map(|side| {
        let flags = "--strength bullet --set camera.fit=pane --set camera.zoom=32 --size 200x200 --hide glint --at hit";
        ink(&Sandbox::new().still(&format!("{flags} --set hit.from={side}")))
    });
    assert!(exit > 1.5 * entry, "{exit} and {entry}");
}
