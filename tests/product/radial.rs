//! The behaviours of ordinary glass, on the default pane.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};

use crate::support::state::largest;
use crate::support::state::{Shard, State, median};
use crate::support::{Sandbox, said, twenty_ends};

const CENTRE: DVec2 = DVec2::new(1.2, 0.75);

fn contains(outer: &Shard, inner: &Shard) -> bool {
    inner.points().into_iter().all(|point| outer.contains(point))
}

#[test]
fn each_named_strength_drops_its_share_of_the_pane() {
    let bands = [
        ("bullet", 1e-9, 0.02),
        ("tap", 0.0, 0.03),
        ("hit", 0.03, 0.3),
        ("smash", 0.35, 0.9),
        ("explosion", 0.9, 1.0),
    ];
    for (strength, least, most) in bands {
        let fallen = median(twenty_ends(strength).iter().map(State::fallen));
        assert!((least..=most).contains(&fallen), "{strength}: {fallen}");
    }
}

#[test]
fn more_falls_as_strength_rises_between_the_names() {
    let fallen = ["100", "300", "450", "1000"]
        .map(|strength| median(twenty_ends(strength).iter().map(State::fallen)));
    assert!(fallen.is_sorted_by(|a, b| a < b), "{fallen:?}");
}

#[test]
fn most_smashes_creak_snap_tear_split_and_leave_shards_pushed_over() {
    let ends = twenty_ends("smash");
    for kind in ["creak", "snap", "tear", "split"] {
        assert!(ends.iter().filter(|end| end.count(kind) > 0).count() > 10, "{kind}");
    }
    let hangs_over = |shard: &Shard| {
        shard.state == "hinged"
            && shard.normal().angle_between(DVec3::NEG_Y) > 5_f64.to_radians()
            && shard.middle().y < 0.0
    };
    assert!(ends.iter().filter(|end| end.shards.iter().any(hangs_over)).count() > 10);
}

#[test]
fn rays_grow_with_the_root_of_strength_and_rings_are_uneven() {
    for (strength, rays) in [(100, 9), (400, 17), (1600, 35)] {
        let state = Sandbox::new().inspect(&format!("--strength {strength}"));
        let core: Vec<&Shard> = state
            .shards
            .iter()
            .filter(|shard| shard.points().iter().any(|point| point.distance(CENTRE) < 1e-6))
            .collect();
        assert_eq!(core.len(), rays);
        let radii: BTreeSet<u32> = core
            .iter()
            .map(|shard| {
                (shard.points().iter().map(|p| p.distance(CENTRE)).fold(0.0, f64::max) * 1e4) as u32
            })
            .collect();
        assert!(radii.len() > rays * 2 / 3, "the first rings line up");
        let area_where = |is_wanted: fn(f64) -> bool| {
            median(
                state
                    .shards
                    .iter()
                    .filter(|s| is_wanted(s.points()[0].distance(CENTRE)))
                    .map(Shard::area),
            )
        };
        assert!(
            area_where(|distance| distance > 0.6) > 5.0 * area_where(|distance| distance < 0.15)
        );
    }
}

#[test]
fn bonds_break_near_the_impact_and_hold_far_from_it() {
    let state = Sandbox::new().inspect("");
    let bonds_each = |is_wanted: fn(f64) -> bool| {
        let shards =
            state.shards.iter().filter(|shard| is_wanted(shard.points()[0].distance(CENTRE)));
        median(shards.map(|shard| {
            state.bonds.iter().filter(|bond| bond.a == shard.id || bond.b == Some(shard.id)).count()
                as f64
        }))
    };
    assert!(
        bonds_each(|distance| distance < 0.15) == 0.0
            && bonds_each(|distance| distance > 0.8) >= 3.0
    );
}

#[test]
fn a_later_light_hit_cuts_only_near_the_shard_that_it_strikes_and_changes_nothing_before() {
    let sandbox = Sandbox::new();
    let one = "--hit 0.3,0.5,tap";
    let two = "--hit 0.3,0.5,tap --hit 0.8,0.6,tap,0.5013";
    assert_eq!(
        sandbox.inspect(&format!("{one} --at 0.5012")),
        sandbox.inspect(&format!("{two} --at 0.5012"))
    );
    let [before, after] = [one, two].map(|hits| sandbox.inspect(&format!("{hits} --at 0.5013")));
    let struck = before
        .shard(after.events.iter().rfind(|event| event.kind == "hit").unwrap().shard.unwrap())
        .unwrap();
    let children: Vec<&Shard> =
        after.shards.iter().filter(|shard| before.shard(shard.id).is_none()).collect();
    assert!(children.iter().filter(|child| child.parent == Some(struck.id)).count() > 5);
    assert!(
        children.iter().all(|child| contains(before.shard(child.parent.unwrap()).unwrap(), child))
    );
    let kept = before.shards.iter().filter(|shard| after.shard(shard.id).is_some());
    assert!(kept.count() > before.shards.len() * 3 / 4);
}

#[test]
fn a_hit_can_strike_a_shard_in_the_air_or_on_the_floor() {
    let sandbox = Sandbox::new();
    for (time, state) in [(0.4, "falling"), (5.0, "resting")] {
        let before = sandbox.inspect(&format!("--at {time}"));
        let target = largest(before.shards.iter().filter(|shard| shard.state == state));
        let after = sandbox.inspect(&format!(
            "--set hit.1.shard={} --set hit.1.time={time} --at {time}",
            target.id
        ));
        let children: Vec<&Shard> = after
            .shards
            .iter()
            .filter(|shard| before.shard(shard.id).is_none() && contains(target, shard))
            .collect();
        assert!(after.shard(target.id).is_none() && children.len() > 2);
        assert!(
            children.iter().all(|child| child.normal().dot(target.normal()) > 0.999_999),
            "the pieces start where the shard was"
        );
    }
}

#[test]
fn a_hit_into_a_hole_is_a_miss_and_a_warning() {
    let sandbox = Sandbox::new();
    let flags = "--hit 0.5,0.5,smash --hit 0.5,0.5 --at end";
    assert_eq!(
        sandbox
            .inspect(flags)
            .events
            .iter()
            .find(|event| event.kind == "miss")
            .map(|miss| (miss.time, miss.shard)),
        Some((1.2, None))
    );
    assert!(said(&sandbox.run(&format!("inspect {flags}"))).contains("warning: the hit at 1.2 s"));
}

#[test]
fn a_creaking_shard_waits_and_trembles_before_it_goes() {
    let states = Sandbox::new().states("--strength smash --fps 20");
    let has_trembled = |pair: &[State], id| {
        pair[0]
            .shard(id)
            .zip(pair[1].shard(id))
            .is_some_and(|(a, b)| b.state == "waiting" && a.vertices != b.vertices)
    };
    let creaked: Vec<u32> = states
        .iter()
        .flat_map(|state| &state.events)
        .filter(|event| event.kind == "creak")
        .filter_map(|event| event.shard)
        .collect();
    assert!(creaked.iter().any(|&id| states.windows(2).any(|pair| has_trembled(pair, id))));
    assert!(
        creaked.iter().all(|&id| states
            .last()
            .unwrap()
            .shard(id)
            .is_none_or(|shard| shard.state == "resting"))
    );
}

#[test]
fn no_shard_jumps_and_a_resting_one_stays_put() {
    let states = Sandbox::new()
        .states("--hit 0.4,0.5,hit --hit 0.75,0.6,smash,0.5 --fps 120 --duration 1.8");
    let mut has_bounced = false;
    for trio in states.windows(3) {
        for (before, after) in
            trio[1].shards.iter().filter_map(|shard| Some((shard, trio[2].shard(shard.id)?)))
        {
            let leap = before
                .corners()
                .iter()
                .zip(after.corners())
                .map(|(a, b)| a.distance(b))
                .fold(0.0, f64::max);
            let most = match (before.state.as_str(), after.state.as_str()) {
                ("resting", _) | ("held", "held") => 0.0,
                (_, "falling") => 0.13,
                _ => 0.04,
            };
            assert!(leap <= most, "shard {} leaps {leap} m at {} s", before.id, trio[2].time);
            let is_rising = after.middle().z > before.middle().z + 0.004;
            has_bounced |= is_rising
                && trio[0].shard(before.id).is_some_and(|earlier| {
                    earlier.middle().z > before.middle().z && before.middle().z < 0.05
                });
        }
    }
    assert!(has_bounced);
}

#[test]
fn the_state_ignores_how_it_is_pictured() {
    let sandbox = Sandbox::new();
    let expected = sandbox.inspect("--strength smash --at 1");
    for flags in
        ["--fps 7", "--fps 60 --speed 0.5 -j 3", "--size 64x64 --set camera.azimuth=70 -j 1"]
    {
        let states = sandbox
            .states(&format!("--strength smash --duration 1.01 --set output.start=0 {flags}"));
        let state = states.iter().find(|state| state.time == 1.0).unwrap();
        assert!(
            state
                .shards
                .iter()
                .map(|s| (s.id, &s.vertices))
                .eq(expected.shards.iter().map(|s| (s.id, &s.vertices))),
            "{flags}"
        );
        assert_eq!(state.bonds, expected.bonds);
    }
}

#[test]
fn a_sequence_ends_half_a_second_after_all_is_still() {
    let states = Sandbox::new().states("--fps 20");
    let last = states.last().unwrap();
    let still = states.iter().filter(|state| state.shards == last.shards).count();
    assert!((9..=20).contains(&still), "{still} frames of nothing");
}

#[test]
fn a_miss_changes_nothing_but_the_events() {
    let sandbox = Sandbox::new();
    for (hits, miss) in [
        ("--hit 0.5,0.5,smash,0.2", "--hit 0.5,0.5,tap,0.3"),
        ("--hit 0.5,0.5,smash,0.2 --hit 0.01,0.01,hit,0.5", "--hit 0.5,0.5,tap,0.3017"),
        ("--variant tempered --hit 0.5,0.5,hit,0.2", "--hit 0.5,0.5,tap,0.31"),
        ("--set pane.shape=ellipse --hit 0.5,0.5,hit,0.2", "--hit 0,0,smash,0.1"),
        ("--variant gta3 --hit 0.5,0.5,hit,0.2", "--hit 0,0,explosion,0.1 --set hit.1.shard=9"),
    ] {
        for time in ["0.7", "end"] {
            let mut with = sandbox.inspect(&format!("{hits} {miss} --at {time}"));
            assert_eq!(with.count("miss"), 1, "{miss}");
            with.events.retain(|event| event.kind != "miss");
            // A crack counts its hit among all the scene's.
            with.cracks.iter_mut().for_each(|crack| crack.hit -= usize::from(crack.hit > 0));
            assert!(with == sandbox.inspect(&format!("{hits} --at {time}")), "{hits} at {time}");
        }
    }
}
