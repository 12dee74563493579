//! Notes, and their leader lines.

use glam::DVec2;
use proptest::prelude::*;

use crate::support::geometry::{bounds, distance_from, overlap, segments_cross};
use crate::support::{Sandbox, said, seeded};

/// A leader is the only line of a note with two points. It runs from the note.
fn leaders(sandbox: &Sandbox) -> Vec<[DVec2; 2]> {
    let lines = sandbox.figures_in("a.svg", "notes").into_iter().flat_map(|figure| figure.subpaths);
    lines.filter_map(|points| points.try_into().ok()).collect()
}

#[test]
fn a_leader_points_at_its_place() {
    let sandbox = Sandbox::new();
    sandbox.run("render --set camera.fit=pane --size 800x500 --note '0.25,0.8,first, and \"best\"' --at 0 -o a.svg");
    let [[from, to]] = leaders(&sandbox)[..] else { panic!("one leader") };
    let place = DVec2::new(200.0, 100.0);
    assert!(
        to.distance(place) < 12.0
            && (to - from).normalize().dot((place - from).normalize()) > 0.999
    );
    assert_eq!(sandbox.words_in("a.svg", "notes"), ["first, and \"best\""]);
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
        leaders(&sandbox)[0][1]
    };
    for time in ["hit", "0.4"] {
        let state = sandbox.states(&format!("{flags} --at {time}")).swap_remove(0);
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
        let [from, to] = leaders(&sandbox)[0];
        assert!(from.distance(to) < 90.0 && distance_from((from, to), impact) > 15.0, "{place}");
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
        for (index, &[a, b]) in leaders.iter().enumerate() {
            prop_assert!(!leaders[..index].iter().any(|&[c, d]| segments_cross((a, b), (c, d))));
            let mut points = (0..=200).map(|step| a.lerp(b, f64::from(step) / 200.0));
            prop_assert!(!points.any(|point| words.iter().any(|words| overlap((words.lo, words.hi), (point, point)))));
        }
    }
}
