//! Tempered and laminated glass, and shaped panes.

use glam::{DVec2, DVec3};

use crate::support::Sandbox;
use crate::support::geometry::mean_point;
use crate::support::state::{Shard, median};

#[test]
fn fine_tempered_glass_has_forty_pieces_in_every_fifty_millimetre_square() {
    let state = Sandbox::new()
        .inspect("--variant tempered --width 0.5 --height 0.5 --set tempered.fragment_size=0.006");
    let middles: Vec<DVec2> =
        state.shards.iter().map(|shard| mean_point(&shard.points())).collect();
    for corner in
        (0..=90).flat_map(|x| (0..=90).map(move |y| DVec2::new(x.into(), y.into()) * 0.005))
    {
        let count = middles
            .iter()
            .filter(|&&middle| (middle - corner - 0.025).abs().max_element() <= 0.025)
            .count();
        assert!(count >= 40, "{count} pieces at {corner}");
    }
    assert!(((0.25 / middles.len() as f64).sqrt() / 0.006 - 1.0).abs() < 0.01);
}

#[test]
fn tempered_glass_dices_at_a_tap_and_lets_go_from_the_impact_outward() {
    let sandbox = Sandbox::new();
    let state = sandbox.inspect("--variant tempered --hit 0,0.5,tap");
    let release = |is_wanted: fn(&Shard) -> bool| {
        state
            .shards
            .iter()
            .filter(|shard| is_wanted(shard))
            .filter_map(|shard| shard.release)
            .collect::<Vec<_>>()
    };
    let near = release(|shard| shard.points()[0].x < 0.2);
    let far = release(|shard| shard.points()[0].x > 2.2);
    assert!(near.len() > 100 && near.iter().all(|near| far.iter().all(|far| near < far)));
    let end = sandbox.inspect("--variant tempered --strength tap --at end");
    let from_sides = |shard: &Shard| {
        let middle = mean_point(&shard.points());
        middle.min(DVec2::new(2.4, 1.5) - middle)
    };
    let kept = end.shards.iter().filter(|shard| shard.is_in_frame()).map(from_sides);
    let (in_corners, fringe): (Vec<DVec2>, Vec<DVec2>) = kept.partition(|way| way.length() < 0.22);
    assert!(in_corners.len() >= 8 && fringe.len() >= 8);
    assert!(fringe.iter().all(|way| way.min_element() < 0.09), "only the edges stay");
    assert_eq!(
        sandbox.inspect("--variant tempered --set pane.framed=false --at end").fallen(),
        1.0
    );
}

#[test]
fn tempered_glass_sags_from_over_the_hole_at_any_roll() {
    for roll in [0, 90, 180] {
        let state = Sandbox::new()
            .inspect(&format!("--variant tempered --width 2 --height 2 --roll {roll}"));
        let middle = state.on_pane(DVec2::ONE);
        let delay = |right: f64, up: f64| {
            let point = middle + DVec3::new(right, 0.0, up);
            let near = state.shards.iter().filter(|shard| shard.middle().distance(point) < 0.15);
            median(near.filter_map(|shard| shard.release)) - 0.2
        };
        let [above, below, aside] = [delay(0.0, 0.7), delay(0.0, -0.7), delay(0.7, 0.0)];
        assert!(0.14 < above && above + 0.03 < below.min(aside) && aside < 0.3, "{roll}");
    }
}

#[test]
fn the_smallest_fragment_size_that_a_refusal_names_is_accepted() {
    let sandbox = Sandbox::new();
    let flags = "inspect --variant tempered --at 0 --set tempered.fragment_size=";
    sandbox.refuses(&format!("{flags}0.001"), &["200,000", "0.00425"]);
    sandbox.refuses(&format!("{flags}0.00424"), &["0.00425"]);
    sandbox.run(&format!("{flags}0.00425"));
    sandbox.run("inspect --variant radial --set tempered.fragment_size=0.001");
}

#[test]
fn laminated_glass_stays_in_its_frame_and_is_dented_after_three_smashes() {
    let state = Sandbox::new().inspect(
        "--variant laminated --hit 0.3,0.5,smash --hit 0.7,0.6,smash --hit 0.5,0.3,smash --at end",
    );
    assert!(state.count("hit") == 3 && state.fallen() < 0.05);
    assert!(state.shards.iter().any(|shard| shard.middle().y > 0.15));
    for shard in &state.shards {
        for (point, corner) in
            shard.points().into_iter().zip(shard.corners()).filter(|(point, _)| point.x < 1e-9)
        {
            assert!(corner.distance(state.on_pane(point)) < 0.08, "the edge has left the frame");
        }
    }
}

#[test]
fn a_clockwise_outline_is_the_same_pane() {
    let [a, b] = ["[[0,0],[1,0],[0.5,1]]", "[[0.5,1],[1,0],[0,0]]"]
        .map(|shape| Sandbox::new().inspect(&format!("--set pane.shape={shape}")));
    assert_eq!(a, b);
}

#[test]
fn a_shape_that_cannot_be_glass_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    for (shape, cause) in [
        ("[[0,0],[1,0],[0.5,0.2],[0.5,1]]", "concave"),
        ("[[0,0],[1,1],[1,0],[0,1]]", "crosses itself"),
        ("[[0,0],[0.5,0.5],[1,1]]", "no area"),
        ("[[0,0],[2,0],[0,1]]", "from 0 to 1"),
        ("elipse", "did you mean `ellipse`"),
        ("ellipse --variant gta3", "gta3 variant cannot have a shape"),
    ] {
        sandbox.refuses(&format!("render --set pane.shape={shape}"), &[cause]);
    }
}

#[test]
fn a_harder_hit_cracks_laminated_glass_no_less_however_cracked_it_is() {
    let scene = std::fs::read(crate::support::in_project("scenes/laminated.toml")).unwrap();
    let sandbox = Sandbox::with("s.toml", scene);
    for place in ["0.55,0.67", "0.37,0.5"] {
        let shards =
            |flags: &str| sandbox.inspect(&format!("s.toml --at 2.2 {flags}")).shards.len();
        let counts = ["tap", "hit", "smash", "explosion"].map(|strength| {
            shards(&format!("--set hit.2.at={place} --set hit.2.strength={strength}"))
        });
        assert!(counts.is_sorted() && counts[3] > shards("") + 300, "{place}: {counts:?}");
    }
}
