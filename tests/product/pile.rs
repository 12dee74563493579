//! Fallen glass at rest: on other glass, against the wall and on the sill.

use crate::support::solids::{WALL_FRONT, check_nothing_rests_on_air};
use crate::support::state::{Shard, State};
use crate::support::{Sandbox, twenty_ends};

fn lowest(shard: &Shard) -> f64 {
    shard.corners().iter().map(|corner| corner.z).fold(f64::MAX, f64::min)
}

fn highest(shard: &Shard) -> f64 {
    shard.corners().iter().map(|corner| corner.z).fold(0.0, f64::max)
}

fn tilt(shard: &Shard) -> f64 {
    libm::acos(shard.normal().z.abs().min(1.0)).to_degrees()
}

/// The resting shards, without those on the sill.
fn pile(state: &State) -> impl Iterator<Item = &Shard> {
    state.shards.iter().filter(|shard| shard.state == "resting" && lowest(shard) < 0.24)
}

#[test]
fn a_smash_leaves_a_pile_with_height_in_which_plates_are_tilted_and_a_few_lean_on_the_wall() {
    let mut with_leaning = 0;
    for end in twenty_ends("smash") {
        let share_over = |degrees: f64| {
            let tilted = pile(end).filter(|shard| tilt(shard) > degrees);
            tilted.map(Shard::area).sum::<f64>() / pile(end).map(Shard::area).sum::<f64>()
        };
        let (tilted, steep) = (share_over(10.0), share_over(45.0));
        assert!((0.15..0.7).contains(&tilted) && steep < 0.08, "{tilted}, {steep}");
        let top = pile(end).map(highest).fold(0.0, f64::max);
        assert!((0.04..0.45).contains(&top), "{top}");
        let leans = |shard: &Shard| {
            tilt(shard) > 45.0 && shard.corners().iter().any(|corner| -corner.y < WALL_FRONT + 0.06)
        };
        with_leaning += usize::from(pile(end).any(leans));
        check_nothing_rests_on_air(end, 1.0);
    }
    assert!(with_leaning > 10, "{with_leaning}");
}

#[test]
fn tempered_glass_splashes_into_a_low_fan() {
    for end in Sandbox::new().over_seeds(1..=3, "--variant tempered --at end") {
        let share = |test: fn(&Shard) -> bool| {
            let resting = || end.shards.iter().filter(|shard| shard.state == "resting");
            let passing = resting().filter(|shard| test(shard)).map(Shard::area);
            passing.sum::<f64>() / resting().map(Shard::area).sum::<f64>()
        };
        assert!((0.15..0.4).contains(&share(|die| die.middle().y.abs() > 0.6)));
        assert!(share(|die| die.middle().z < 0.07) > 0.9);
        assert!(share(|die| lowest(die) > 0.01) > 0.25, "it is no heap");
        check_nothing_rests_on_air(&end, 1.0);
    }
}

#[test]
fn striking_the_bottom_of_the_pile_brings_down_what_lay_on_it() {
    let sandbox = Sandbox::new();
    let before = sandbox.inspect("--strength smash --at end");
    let mut bottom = Vec::from_iter(pile(&before).filter(|shard| highest(shard) < 0.03));
    bottom.sort_by(|a, b| b.area().total_cmp(&a.area()));
    let mut flags = "--strength smash".to_owned();
    for (index, shard) in (1..).zip(&bottom[..6]) {
        flags += &format!(
            " --set hit.{index}.shard={} --set hit.{index}.time=6 --set hit.{index}.strength=smash",
            shard.id
        );
    }
    let after = sandbox.inspect(&format!("{flags} --at end"));
    let has_sunk = |shard: &&Shard| {
        after.shard(shard.id).is_some_and(|same| same.middle().z < shard.middle().z - 0.005)
    };
    assert!(pile(&before).filter(has_sunk).count() > 3);
    check_nothing_rests_on_air(&after, 1.0);
}
