//! The patterns of cracks: their measures, and how a later hit meets an earlier one.

use glam::DVec2;
use proptest::prelude::*;

use crate::support::geometry::{segments_cross, sides};
use crate::support::state::{Crack, Shard, State, median};
use crate::support::{Sandbox, in_project, seeded};

const SIZE: DVec2 = DVec2::new(2.4, 1.5);
const THREE_BULLETS: &str = "--hit 0.3,0.6,bullet --hit 0.7,0.6,bullet --hit 0.5,0.3,bullet";

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Returns how many times longer than wide a shard is: the root of the ratio of its principal
/// moments.
fn slenderness(shard: &Shard) -> f64 {
    let points = Vec::from_iter(shard.points().iter().map(|&point| point - shard.points()[0]));
    let moment: DVec2 = sides(&points).map(|(a, b)| (a + b) * a.perp_dot(b)).sum();
    let centre = moment / (6.0 * shard.area());
    let mut squares = DVec2::ZERO;
    let mut product = 0.0;
    for (a, b) in sides(&points).map(|(a, b)| (a - centre, b - centre)) {
        squares += (a * a + a * b + b * b) * a.perp_dot(b);
        product += (a.x * a.y + b.x * b.y + (a.x * b.y + b.x * a.y) / 2.0) * a.perp_dot(b);
    }
    let middle = squares.element_sum() / 2.0;
    let spread = DVec2::new((squares.x - squares.y) / 2.0, product).length();
    ((middle + spread) / (middle - spread)).sqrt()
}

fn is_on_frame(point: DVec2) -> bool {
    point.min(SIZE - point).min_element() < 1e-6
}

/// Counts the cracks that end neither on the frame nor on another.
fn dead_ends(state: &State) -> usize {
    let is_free = |crack: &&Crack| {
        let mut others = state.cracks.iter().filter(|other| other != crack);
        !is_on_frame(crack.tip()) && others.all(|other| other.distance_to(crack.tip()) > 1e-6)
    };
    state.cracks.iter().filter(is_free).count()
}

#[test]
fn a_hit_and_a_smash_make_shards_as_slender_as_real_ones() {
    for strength in ["hit", "smash"] {
        let states = Sandbox::new().over_seeds(1..=10, &format!("--strength {strength}"));
        let ratios = Vec::from_iter(states.iter().flat_map(|state| &state.shards).map(slenderness));
        let needles = mean(&Vec::from_iter(ratios.iter().map(|&ratio| f64::from(ratio > 8.0))));
        let middle = median(ratios.into_iter());
        assert!(
            (2.6..=5.5).contains(&middle) && (0.08..=0.3).contains(&needles),
            "{middle} {needles}"
        );
    }
}

#[test]
fn tempered_dice_are_uneven_four_sided_and_of_the_size_asked_for() {
    for (size, flags) in [
        (0.042, ""),
        (0.2, "--impact 0,1"),
        (0.01, "--width 0.4 --height 0.3 --set pane.shape=ellipse"),
    ] {
        let flags = format!("--variant tempered --set tempered.fragment_size={size} {flags}");
        let states = Sandbox::new().over_seeds(1..=3, &flags);
        let shards = || states.iter().flat_map(|state| &state.shards);
        let areas = Vec::from_iter(shards().map(|shard| shard.area() / (size * size)));
        let deviation =
            mean(&Vec::from_iter(areas.iter().map(|area| (area - 1.0) * (area - 1.0)))).sqrt();
        let corners = mean(&Vec::from_iter(shards().map(|shard| shard.vertices.len() as f64)));
        assert!((mean(&areas) - 1.0).abs() < 0.02, "{flags}");
        assert!(
            (0.45..=0.8).contains(&deviation) && corners < 4.8,
            "{flags}: {deviation} {corners}"
        );
    }
}

#[test]
fn light_blows_and_laminated_glass_leave_dead_ends_and_a_smash_hardly_any() {
    let share = |flags| {
        let state = Sandbox::new().inspect(flags);
        dead_ends(&state) as f64 / state.cracks.len() as f64
    };
    assert!(share("--strength tap") > 0.15 && share("--strength bullet") > 0.15);
    assert!(share("--variant laminated") > 0.03 && share("--strength smash") < 0.02);
}

#[test]
fn rays_bow_a_little_and_never_meander() {
    let state = Sandbox::new().inspect("--strength smash");
    let rays = Vec::from_iter(state.cracks.iter().filter(|crack| crack.length() > 0.5));
    let detours =
        Vec::from_iter(rays.iter().map(|ray| ray.length() / ray.start().distance(ray.tip()) - 1.0));
    assert!(
        rays.len() > 20 && detours.iter().all(|detour| (1e-6..0.02).contains(detour)),
        "{detours:?}"
    );
}

/// Returns the greatest distance across all the glass that has gone.
fn hole_width(state: &State) -> f64 {
    let gone = state.shards.iter().filter(|shard| !shard.is_in_frame());
    let points = Vec::from_iter(gone.flat_map(Shard::points));
    points.iter().flat_map(|a| points.iter().map(|b| a.distance(*b))).fold(0.0, f64::max)
}

#[test]
fn a_bullet_leaves_a_small_hole_and_cracks_that_stop_short_of_the_frame() {
    let states = Sandbox::new().over_seeds(1..=30, "--strength bullet --at end");
    assert!(states.iter().all(|state| (0.018..0.04).contains(&hole_width(state))));
    let reaches = |state: &&State| state.cracks.iter().any(|crack| is_on_frame(crack.tip()));
    assert!(states.iter().filter(reaches).count() <= 1);
}

#[test]
fn a_hole_is_a_little_over_its_calibre() {
    for calibre in [0.0045, 0.009, 0.05] {
        let state = Sandbox::new()
            .inspect(&format!("--strength bullet --set hit.calibre={calibre} --at end"));
        assert!((1.0..2.1).contains(&(hole_width(&state) / calibre)), "{calibre}");
    }
}

#[test]
fn a_smash_after_three_bullets_drops_as_much_as_on_a_whole_pane_and_no_slab() {
    let [whole, shot] = ["", THREE_BULLETS].map(|before| {
        Sandbox::new().over_seeds(1..=9, &format!("{before} --hit 0.5,0.5,smash,4 --at 6"))
    });
    let [expected, fallen] = [&whole, &shot].map(|states| median(states.iter().map(State::fallen)));
    assert!(fallen > 0.85 * expected, "{fallen} of {expected}");
    let thrown =
        Sandbox::new().over_seeds(1..=9, &format!("{THREE_BULLETS} --hit 0.5,0.5,smash,4 --at 4"));
    let loose = thrown.iter().flat_map(|state| &state.shards).filter(|shard| !shard.is_in_frame());
    assert!(loose.map(Shard::area).all(|area| area < 0.12));
}

#[test]
fn only_a_heavy_blow_is_too_wide_for_a_bullet_hole() {
    for (strength, misses) in [("bullet", 1), ("tap", 1), ("hit", 0), ("smash", 0)] {
        let state = Sandbox::new()
            .inspect(&format!("--hit 0.5,0.5,bullet --hit 0.5,0.5,{strength} --at end"));
        assert_eq!(
            (state.count("miss"), state.fallen() > 0.03),
            (misses, misses == 0),
            "{strength}"
        );
    }
}

#[test]
fn the_shipped_bullets_show_which_came_first() {
    let scene = std::fs::read(in_project("scenes/two-bullets.toml")).unwrap();
    let state = Sandbox::with("s.toml", scene).inspect("s.toml --at end");
    let of = |hit| state.cracks.iter().filter(move |crack| crack.hit == hit);
    let stopped = |hit, by| {
        of(hit)
            .filter(|crack| {
                of(by).any(|old| {
                    old.distance_to(crack.tip()) < 1e-6 && old.start().distance(crack.tip()) > 1e-6
                })
            })
            .count()
    };
    assert!(stopped(1, 0) >= 6 && stopped(0, 1) == 0);
}

#[test]
fn cracks_run_out_in_their_time_and_only_then_does_glass_let_go() {
    for variant in ["radial", "tempered", "laminated"] {
        let at = |time: &str| {
            Sandbox::new()
                .inspect(&format!("--variant {variant} --set radial.crack_time=0.1 --at {time}"))
        };
        let states = ["0.2", "0.22", "0.25", "0.299", "hit"].map(at);
        let lengths =
            states.each_ref().map(|state| state.cracks.iter().map(Crack::length).sum::<f64>());
        assert!(lengths[0] == 0.0 && lengths.is_sorted_by(|a, b| a < b), "{lengths:?}");
        assert!(states[3].shards.iter().all(|shard| shard.state == "held"));
        assert!((states[4].time - 0.3).abs() < 1e-9);
        assert_eq!(
            states[4].cracks,
            Sandbox::new().inspect(&format!("--variant {variant}")).cracks
        );
        check_starts(&states[1], &[SIZE / 2.0], 1.0);
        assert_eq!(variant == "laminated", at("end").fallen() == 0.0);
    }
}

#[test]
fn a_shard_names_the_one_that_it_was_cut_from_and_the_games_have_no_cracks() {
    let sandbox = Sandbox::new();
    let [whole, cracked, fallen] =
        ["0", "hit", "end"].map(|at| sandbox.inspect(&format!("--strength smash --at {at}")));
    assert!(whole.shards[0].parent.is_none() && whole.cracks.is_empty());
    assert!(cracked.shards.iter().all(|shard| shard.parent == Some(0)));
    let parent = cracked
        .shards
        .iter()
        .find(|shard| fallen.shards.iter().any(|s| s.parent == Some(shard.id)))
        .unwrap();
    assert!(fallen.shard(parent.id).is_none());
    let game = sandbox.inspect("--variant gta3");
    assert!(game.cracks.is_empty() && game.shards.iter().all(|shard| shard.parent.is_none()));
}

/// Each crack must start at its hit or on another crack. `scale` is the pane's size over the
/// default one's.
fn check_starts(state: &State, impacts: &[DVec2], scale: f64) {
    for (index, crack) in state.cracks.iter().enumerate() {
        let mut others = state.cracks.iter().enumerate().filter(|&(other, _)| other != index);
        let is_at_impact = impacts[crack.hit].distance(crack.start()) < 5e-3 * scale;
        assert!(
            is_at_impact
                || others.any(|(_, other)| other.distance_to(crack.start()) < 3e-4 * scale),
            "{crack:?} starts in mid-glass"
        );
    }
}

/// Whether `late` goes from one side of `early` to the other, by more than `margin` both ways.
fn crosses(late: &Crack, early: &Crack, margin: f64) -> bool {
    let is_clear = |crack: &Crack, of: &Crack| {
        [crack.start(), crack.tip()].iter().all(|&end| of.distance_to(end) > margin)
    };
    late.pieces().any(|a| early.pieces().any(|b| segments_cross(a, b)))
        && is_clear(late, early)
        && is_clear(early, late)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn cracks_start_where_aimed_or_on_another_and_in_ordinary_glass_cross_no_earlier_one(
        variant in "radial|radial|radial|tempered|laminated",
        (width, aspect) in (prop_oneof![Just(0.05), 0.5..4_f64, Just(20.0)], 0.4..1.5_f64),
        (seed, wait) in (0..1000_u32, prop_oneof![Just(0.0), 0.0..0.6_f64]),
        hits in prop::collection::vec((0.1..0.9_f64, 0.1..0.9_f64, "bullet|bullet|tap|120|hit|smash"), 1..=4),
    ) {
        let size = DVec2::new(width, width * aspect);
        let scale = (size.element_product() / 3.6).sqrt();
        let mut flags = format!("--variant {variant} --seed {seed} --width {} --height {}", size.x, size.y);
        for (index, (u, v, strength)) in hits.iter().enumerate() {
            flags += &format!(" --hit {u},{v},{strength},{}", 0.2 + wait * index as f64);
        }
        let state = Sandbox::new().inspect(&format!("{flags} --set tempered.fragment_size={} --at end", 0.1 * scale));
        check_starts(&state, &Vec::from_iter(hits.iter().map(|&(u, v, _)| DVec2::new(u, v) * size)), scale);
        for late in state.cracks.iter().filter(|_| variant == "radial") {
            let mut earlier = state.cracks.iter().filter(|early| early.hit < late.hit);
            prop_assert!(!earlier.any(|early| crosses(late, early, 1e-4 * scale)), "{late:?}");
        }
    }
}

#[test]
fn an_old_crack_that_runs_on_keeps_its_heading_and_belongs_to_the_later_hit() {
    let sandbox = Sandbox::new();
    let mut count = 0;
    for seed in 1..=10 {
        let flags = format!("--hit 0.3,0.55,90 --hit 0.7,0.6,90 --hit 0.5,0.3,200 --seed {seed}");
        let [before, after] =
            ["1.19", "2.2"].map(|time| sandbox.inspect(&format!("{flags} --at {time}")));
        let first = |state: &State| {
            state.cracks.iter().filter(|crack| crack.hit == 0).map(Crack::length).sum::<f64>()
        };
        assert!((first(&after) - first(&before)).abs() < 1e-9, "seed {seed}");
        for old in after.cracks.iter().filter(|old| old.length() > 0.1) {
            let runs_on = |new: &&Crack| {
                new.hit > old.hit && new.start().distance(old.tip()) < 1e-6 && new.length() > 0.02
            };
            for new in after.cracks.iter().filter(runs_on) {
                let (a, b) = old.pieces().last().unwrap();
                let (c, d) = new.pieces().next().unwrap();
                assert!((b - a).angle_to(d - c).abs() < 0.5, "seed {seed}: {new:?}");
                count += 1;
            }
        }
    }
    assert!(count > 20, "{count}");
}

#[test]
fn a_bullet_beside_a_tap_crosses_none_of_its_cracks() {
    for state in
        Sandbox::new().over_seeds(1..=60, "--hit 0.4,0.5,tap --hit 0.5,0.55,bullet --at end")
    {
        let (taps, bullets): (Vec<&Crack>, Vec<&Crack>) =
            state.cracks.iter().partition(|crack| crack.hit == 0);
        assert!(!bullets.iter().any(|late| taps.iter().any(|early| crosses(late, early, 1e-4))));
    }
}
