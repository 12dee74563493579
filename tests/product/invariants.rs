//! What must be true of radial, tempered and laminated glass at every moment, whatever hits it.

use std::collections::BTreeSet;
use std::f64::consts::PI;

use glam::DVec2;
use proptest::prelude::*;

use crate::support::geometry::sides;
use crate::support::solids::{check_nothing_rests_on_air, check_projectiles_are_held_up};
use crate::support::state::{Shard, State};
use crate::support::{Sandbox, seeded};

/// Each shape stands with the share of the pane's rectangle that it covers.
const SHAPES: [(&str, f64); 4] = [
    ("'rectangle'", 1.0),
    ("'ellipse'", PI / 4.0),
    ("[[0, 0], [1, 0], [0.3, 1]]", 0.5),
    ("[[0, 0], [0.2, 1], [0.8, 1], [1, 0]]", 0.8),
];

#[derive(Debug, Clone)]
enum Aim {
    At(f64, f64),
    SameAsBefore,
    /// On a crack that the first hit made.
    OnCrack(usize),
    Shard(u32),
}

fn aim() -> impl Strategy<Value = Aim> {
    let fraction = || prop_oneof![4 => 0.0..=1_f64, 1 => Just(0.0), 1 => Just(1.0), 1 => Just(0.5)];
    prop_oneof![
        6 => (fraction(), fraction()).prop_map(|(u, v)| Aim::At(u, v)),
        1 => Just(Aim::SameAsBefore),
        2 => any::<usize>().prop_map(Aim::OnCrack),
        1 => (0..150_u32).prop_map(Aim::Shard),
    ]
}

/// How much of their edges two outlines have in common.
fn shared_length(first: &[DVec2], second: &[DVec2]) -> f64 {
    let overlap = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| {
        // It is measured along the longer edge, whose direction is the better known.
        let (a, b, c, d) = if a.distance(b) > c.distance(d) { (a, b, c, d) } else { (c, d, a, b) };
        let (along, length) = (b - a).normalize_and_length();
        let [from, to] = [c, d].map(|end| along.dot(end - a).clamp(0.0, length));
        if [c, d].iter().all(|&end| along.perp_dot(end - a).abs() < 1e-8) {
            (to - from).abs()
        } else {
            0.0
        }
    };
    sides(first).flat_map(|a| sides(second).map(move |b| overlap(a, b))).sum()
}

fn check_shard(shard: &Shard) {
    let points = shard.points();
    let corners = shard.corners();
    let is_inside = |(a, b): (DVec2, DVec2)| {
        a.distance(b) < 1e-6 || points.iter().all(|&p| (b - a).normalize().perp_dot(p - a) > -1e-7)
    };
    assert!(points.len() >= 3 && sides(&points).all(is_inside), "not convex: {shard:?}");
    for (point, corner) in points.iter().zip(&corners) {
        assert!(
            (point.distance(points[0]) - corner.distance(corners[0])).abs() < 1e-6,
            "not rigid: {shard:?}"
        );
        assert!(corner.z > -1e-9, "below the floor: {shard:?}");
    }
}

fn check(state: &State, outline: &[DVec2], area: f64) {
    state.shards.iter().for_each(check_shard);
    assert!(state.shards.is_sorted_by(|a, b| a.id < b.id), "a shard is listed twice");
    let total: f64 = state.shards.iter().map(Shard::area).sum();
    assert!((total / area - 1.0).abs() < 1e-6, "the shards cover {total} of {area}");

    let mut reached = BTreeSet::new();
    for bond in &state.bonds {
        let a = state.shard(bond.a).unwrap();
        let b = bond.b.map(|id| state.shard(id).unwrap());
        assert!(a.is_in_frame() && b.is_none_or(Shard::is_in_frame), "{bond:?}");
        match b {
            Some(b) => assert!(
                (shared_length(&a.points(), &b.points()) - bond.length).abs() < 1e-6,
                "{bond:?}"
            ),
            None => {
                let points = a.points();
                let is_this_edge = |(from, to): (DVec2, DVec2)| {
                    (shared_length(&[from, to], &points) / 2.0 - bond.length).abs() < 1e-6
                };
                assert!(sides(outline).any(is_this_edge), "{bond:?}");
                reached.insert(bond.a);
            }
        }
    }
    let mut count = 0;
    while std::mem::replace(&mut count, reached.len()) < reached.len() {
        for (a, b) in state.bonds.iter().filter_map(|bond| Some((bond.a, bond.b?))) {
            if reached.contains(&a) || reached.contains(&b) {
                reached.extend([a, b]);
            }
        }
    }
    assert_eq!(
        reached,
        state.shards.iter().filter(|shard| shard.is_in_frame()).map(|shard| shard.id).collect(),
        "glass hangs from nothing"
    );
}

proptest! {
    #![proptest_config(seeded(36))]

    #[test]
    fn glass_tiles_the_pane_hangs_by_real_bonds_and_comes_to_rest(
        variant in "radial|radial|radial|tempered|laminated",
        (shape, share) in prop::sample::select(&SHAPES[..]),
        (width, aspect) in (prop_oneof![0.05..0.5_f64, 0.5..4_f64, 4.0..20_f64], 0.3..2.5_f64),
        [yaw, pitch, roll] in prop::array::uniform3(prop_oneof![Just(0.0), Just(90.0), -180.0..180_f64]),
        (seed, sill) in (0..1000_u32, prop_oneof![Just(0.0), 0.0..3_f64]),
        hits in prop::collection::vec((aim(), "'bullet'|'tap'|'tap'|'hit'|'smash'|'explosion'|[1-9][0-9]{0,3}", 0..8_u32), 1..=20),
    ) {
        let height = width * aspect;
        let fragment = (width * height / 200.0).sqrt();
        let mut scene = format!(
            "variant = '{variant}'\nseed = {seed}\ntempered.fragment_size = {fragment}\nradial.crack_density = {}\n\
             [pane]\nwidth = {width}\nheight = {height}\nyaw = {yaw}\npitch = {pitch}\nroll = {roll}\nsill = {sill}\nshape = {shape}\n",
            if variant == "laminated" { 0.4 } else { 1.0 }
        );
        let sandbox = Sandbox::new();
        let mut time = 0.1;
        let mut place = "at = [0.4, 0.4]".to_owned();
        let mut cracks = Vec::new();
        for (aim, strength, wait) in hits {
            place = match aim {
                Aim::At(u, v) => format!("at = [{u}, {v}]"),
                Aim::OnCrack(pick) if !cracks.is_empty() => format!("at = {:?}", cracks[pick % cracks.len()]),
                Aim::Shard(id) => format!("shard = {id}"),
                _ => place,
            };
            time += 0.037 * f64::from(wait);
            scene += &format!("[[hit]]\ntime = {time}\n{place}\nstrength = {strength}\n");
            sandbox.write("scene.toml", &scene);
            if cracks.is_empty() {
                let middles = sandbox.inspect("scene.toml").shards.into_iter().map(|shard| shard.points()[0].midpoint(shard.points()[1]));
                cracks = middles.map(|middle| (middle / DVec2::new(width, height)).clamp(DVec2::ZERO, DVec2::ONE).to_array()).collect();
            }
        }
        let mut states = sandbox.states(&format!("scene.toml --fps 1 --speed {0} --duration {1}", (time + 1.0) / 5.0, time + 1.0));
        states.push(sandbox.inspect("scene.toml --at end"));
        let outline = states[0].shards[0].points();
        for state in &states {
            check(state, &outline, width * height * share);
        }
        let end = states.last().unwrap();
        prop_assert!(end.shards.iter().all(|shard| !matches!(shard.state.as_str(), "falling" | "waiting")));
        let scale = (width * height * share / 3.6).sqrt();
        check_nothing_rests_on_air(end, scale);
        let projectiles = sandbox.projectiles("scene.toml --at 100");
        check_projectiles_are_held_up(end, &projectiles, &outline, scale);
        // A bullet that is fired upward or along the ground may go on for minutes.
        prop_assert!(projectiles.iter().all(|each| each.velocity == [0.0; 3] || each.kind == "bullet"), "{projectiles:?}");
        prop_assert_eq!(&end.shards, &sandbox.inspect("scene.toml --at 100").shards);
    }
}

#[test]
fn glass_that_keeps_all_its_bonds_has_one_along_every_edge() {
    for flags in [
        "--variant laminated --hit 0.3,0.5 --hit 0.6,0.4,tap,0.2",
        "--variant tempered --set radial.crack_time=1 --at 0.5",
    ] {
        let state = Sandbox::new().inspect(flags);
        let bonded: f64 = state
            .bonds
            .iter()
            .map(|bond| bond.length * if bond.b.is_some() { 2.0 } else { 1.0 })
            .sum();
        let edges: f64 = state
            .shards
            .iter()
            .map(|shard| sides(&shard.points()).map(|(a, b)| a.distance(b)).sum::<f64>())
            .sum();
        assert!((bonded / edges - 1.0).abs() < 1e-4, "{flags}: {bonded} of {edges}");
    }
}
