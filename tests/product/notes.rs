//! Notes, and their leader lines.

use glam::DVec2;
use proptest::prelude::*;

use crate::support::geometry::{bounds, distance_from, overlap, segments_cross};
use crate::support::svg::BLUE;
use crate::support::{Sandbox, said, seeded};

/// A row of dots from a note, and the ring at its end.
struct Leader {
    dots: Vec<DVec2>,
    target: DVec2,
    radius: f64,
}

fn leaders(sandbox: &Sandbox) -> Vec<Leader> {
    let mut leaders = Vec::new();
    let mut dots = Vec::new();
    for figure in sandbox.figures_in("a.svg", "notes").iter().filter(|figure| figure.colour == BLUE)
    {
        let (lo, hi) = bounds(figure.subpaths[0].iter().copied());
        match figure.width {
            None if (hi - lo).max_element() < 5.0 => dots.push(lo.midpoint(hi)),
            Some(_) if !dots.is_empty() => leaders.push(Leader {
                dots: std::mem::take(&mut dots),
                target: lo.midpoint(hi),
                radius: (hi - lo).x / 2.0,
            }),
            _ => {}
        }
    }
    leaders
}

#[test]
fn a_leader_is_a_bowed_row_of_dots_that_ends_at_a_ring_round_its_place() {
    let sandbox = Sandbox::new();
    sandbox.run("render --fit pane --size 800x500 --note '0.25,0.8,first, and \"best\"' --set note.place=0.7,0.2 --at 0 -o a.svg");
    let [Leader { dots, target, radius }] = &leaders(&sandbox)[..] else { panic!("one leader") };
    assert!(target.distance(DVec2::new(200.0, 100.0)) < 0.5 && (5.0..10.0).contains(radius));
    let bow = dots.iter().map(|&dot| distance_from((dots[0], *target), dot)).fold(0.0, f64::max);
    assert!((bow / dots[0].distance(*target) - 0.11).abs() < 0.01, "{bow}");
    assert_eq!(sandbox.words_in("a.svg", "notes"), ["first, and \"best\""]);
}

#[test]
fn notes_stand_above_and_below_the_pane_and_its_cracks_give_way() {
    let sandbox = Sandbox::new();
    let line = "render --look plain --fit pane --show frame --at hit --page-width 720";
    sandbox.run(&format!("{line} --note 0.3,0.7,high --note 0.7,0.3,low -o a.svg"));
    let glass = sandbox.figures_in("a.svg", "glass");
    let (lo, hi) = bounds(glass.iter().flat_map(|figure| figure.subpaths.concat()));
    assert!(
        sandbox.place_of("a.svg", "high").y < lo.y && sandbox.place_of("a.svg", "low").y > hi.y
    );
    assert!(
        glass
            .iter()
            .filter(|figure| figure.width.is_some())
            .all(|figure| figure.colour == "#8c8c8c")
    );
}

#[test]
fn a_note_follows_its_shard_and_then_its_largest_piece() {
    let sandbox = Sandbox::new();
    let flags = "--strength smash --look plain";
    let first = sandbox.inspect(&format!("{flags} --at hit"));
    let last = sandbox.inspect(&format!("{flags} --at end"));
    let is_gone = |id| last.shards.iter().all(|shard| shard.id != id);
    let id = first.shards.iter().map(|shard| shard.id).find(|&id| is_gone(id)).unwrap();
    let tip = |time: &str| {
        sandbox.run(&format!(
            "render {flags} --set note.shard={id} --set note.text=x --at {time} -o a.svg -o a.jsonl"
        ));
        leaders(&sandbox).pop().unwrap().target
    };
    for time in ["hit", "0.4"] {
        let state = sandbox.states(&format!("{flags} --note 0,0,x --at {time}")).swap_remove(0);
        let shard = state.shards.iter().find(|shard| shard.id == id).unwrap();
        let corners = bounds(shard.pixels());
        assert!(overlap(corners, (tip(time), tip(time))), "{time}");
    }
    assert!(tip("end").y > 450.0);
}

#[test]
fn a_note_shows_from_and_until_its_times_even_while_nothing_moves() {
    let sandbox = Sandbox::with(
        "s.toml",
        "hit = []\n[[note]]\ntext = 'now'\nat = [0.5, 0.5]\nfrom = 0.2\nuntil = 0.4",
    );
    sandbox.run("render s.toml --size 320x180 --fps 10 --duration 0.7 -o a/");
    let frames = sandbox.frames_in("a");
    assert_eq!(
        Vec::from_iter(frames.iter().map(|frame| *frame != frames[0])),
        [false, false, true, true, true, false, false]
    );
}

#[test]
fn a_note_that_cannot_be_shown_is_a_warning() {
    let sandbox = Sandbox::new();
    let warning = |flags: &str| said(&sandbox.run(&format!("render --at 0 {flags} -o a.png")));
    assert!(
        warning("--note 0,0,x --set camera.zoom=5").contains("note 0 points outside the picture")
    );
    assert!(warning("--note 0.5,0.5,something --size 40x30").contains("note 0 has no room"));
}

#[test]
fn a_note_on_nothing_is_refused() {
    let sandbox = Sandbox::with("s.toml", "[[note]]\ntext = 'x'");
    for (line, phrases) in [
        ("render --note 1.2,0.5,x", ["from 0 to 1", "fractions of the pane"]),
        (
            "render --note 0,0,x --set pane.shape=ellipse",
            ["note 0 is off the pane", "inside the pane's shape"],
        ),
        ("render --note 0.5,x", ["U,V,TEXT", "for example"]),
        ("render --note 0.5,0.5,", ["has no text", "first shot"]),
        ("render s.toml", ["points at nothing", "s.toml:1"]),
        ("render s.toml --set note.shard=99999", ["no such shard", "--show ids"]),
        ("render s.toml --set note.shard=45 --variant gta3", ["shard 45", "inspect"]),
        (
            "render --note 0.5,0.5,x --set note.from=2 --set note.until=1",
            ["ends before it starts", "clock"],
        ),
    ] {
        sandbox.refuses(line, &phrases);
    }
}

#[test]
fn a_note_waits_for_its_shard() {
    let sandbox = Sandbox::with("s.toml", "[[note]]\ntext = 'later'\nshard = 40");
    let message = said(&sandbox.run("render s.toml --at 0 -o a.svg"));
    assert!(
        sandbox.words_in("a.svg", "notes").is_empty() && message.contains("note 0 never appears")
    );
    sandbox.run("render s.toml --at hit -o a.svg");
    assert_eq!(sandbox.words_in("a.svg", "notes"), ["later"]);
}

#[test]
fn a_note_stands_where_its_author_puts_it() {
    let sandbox = Sandbox::new();
    sandbox
        .run("render --size 800x400 --note 0.5,0.5,here --set note.place=0.25,0.9 --at 0 -o a.svg");
    let words = &sandbox.words("a.svg")[0];
    assert!(words.lo.midpoint(words.hi).distance(DVec2::new(200.0, 40.0)) < 3.0, "{words:?}");
    sandbox.refuses("render --note 0.5,0.5,x --set note.place=2,0", &["fractions of the picture"]);
}

#[test]
fn a_leader_is_short_and_keeps_off_the_impact_and_a_ring_goes_round_a_hole() {
    let sandbox = Sandbox::new();
    let flags = "render --strength bullet --set camera.fit=pane --size 800x500 --at end -o a.svg";
    let impact = DVec2::new(400.0, 250.0);
    for place in ["0.45,0.5", "0.55,0.55", "0.5,0.42", "0.3,0.7"] {
        sandbox.run(&format!("{flags} --note {place},crack"));
        let Leader { dots, target, .. } = leaders(&sandbox).swap_remove(0);
        assert!(
            dots[0].distance(target) < 90.0 && dots.iter().all(|dot| dot.distance(impact) > 15.0),
            "{place}"
        );
    }
    // At this zoom the crater is about 44 pixels in radius.
    sandbox.run(&format!("{flags} --zoom 4 --note 0.5,0.5,hole"));
    let points = sandbox
        .figures_in("a.svg", "notes")
        .into_iter()
        .flat_map(|figure| figure.subpaths)
        .flatten();
    assert!(points.map(|point| point.distance(impact)).fold(f64::MAX, f64::min) > 50.0);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn notes_and_their_leaders_keep_clear_of_each_other(
        places in prop::collection::vec((0.0..1_f64, 0.0..1_f64, 1..5_usize), 2..8),
        huddle in prop_oneof![Just(1.0), Just(0.15)],
    ) {
        let sandbox = Sandbox::new();
        let note = |&(u, v, words): &(f64, f64, usize)| format!("--note '{},{},{}' ", 0.5 + (u - 0.5) * huddle, 0.5 + (v - 0.5) * huddle, "word ".repeat(words));
        let message = said(&sandbox.run(&format!("render --variant gta3 --yaw -20 --at hit --page-width 720 {} -o a.svg", String::from_iter(places.iter().map(note)))));
        sandbox.check_text_is_clear("a.svg");
        let leaders = leaders(&sandbox);
        let words = sandbox.words("a.svg");
        prop_assert_eq!(leaders.len(), places.len(), "{}", message);
        let stretches = |leader: &Leader| Vec::from_iter(leader.dots.windows(2).map(|pair| (pair[0], pair[1])));
        for (index, leader) in leaders.iter().enumerate() {
            let earlier = Vec::from_iter(leaders[..index].iter().flat_map(stretches));
            prop_assert!(!stretches(leader).iter().any(|&own| earlier.iter().any(|&other| segments_cross(own, other))));
            prop_assert!(!leader.dots.iter().any(|&dot| words.iter().any(|words| overlap((words.lo, words.hi), (dot, dot)))));
        }
    }
}
