//! How long a figure plays: lengths, holds, named times and the explaining pace.

use proptest::prelude::*;

use crate::support::pictures::length;
use crate::support::{Sandbox, said, seeded};

fn times(sandbox: &Sandbox, flags: &str) -> Vec<f64> {
    sandbox.states(&format!("--variant gta3 {flags}")).iter().map(|state| state.time).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_length_gives_just_its_frames_and_the_whole_break(
        (seconds, fps) in (0.5..5_f64, 4..40_u32),
        keys in prop::sample::select(vec!["", "--set key.time=hit --set key.hold=1", "--set key.time=0 --set key.speed=0.3", "--pace explain"]),
    ) {
        let sandbox = Sandbox::new();
        let fitted = times(&sandbox, &format!("--length {seconds} --fps {fps} {keys}"));
        let end = *times(&sandbox, &format!("--fps 120 {keys}")).last().unwrap();
        let longest_step = fitted.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
        prop_assert_eq!(fitted.len() as f64, (seconds * f64::from(fps)).round());
        prop_assert!(fitted.is_sorted() && (end - fitted[fitted.len() - 1]).abs() <= 2.0 * longest_step + 0.02, "{fitted:?}");
    }
}

#[test]
fn a_hold_stops_time_at_a_named_moment_for_just_that_long() {
    let sandbox =
        Sandbox::with("s.toml", "hit.time = 0.5\n[[key]]\ntime = 'hit+100ms'\nhold = 1.2");
    let held = times(&sandbox, "s.toml --fps 10 --duration 1");
    assert_eq!(held.len(), 22);
    assert_eq!(held.iter().filter(|&&time| (time - 0.6).abs() < 1e-6).count(), 13);
}

#[test]
fn every_key_that_takes_a_time_takes_a_named_one() {
    let sandbox = Sandbox::new();
    let frames = |[start, from, until]: [&str; 3]| {
        let note = format!("--note 0.5,0.5,here --set note.from={from} --set note.until={until}");
        sandbox.run(&format!("render --hit 0.5,0.5,tap,0.5 --start {start} {note} --length 1 --speed 1 --fps 8 --size 200x150 -o f/"));
        sandbox.frames_in("f")
    };
    let named = frames(["hit", "hit+250ms", "hit+0.5"]);
    assert!(named == frames(["0.5", "0.75", "1"]) && named != frames(["0.5", "0.75", "end"]));
}

#[test]
fn an_animated_sheet_of_the_games_holds_the_cracks_and_never_waits_on_an_empty_frame() {
    let sandbox = Sandbox::new();
    let line = "sheet --variant gta3,vice-city --yaw -30,30 --width 3 --size 96x72 --fps 20";
    assert!(said(&sandbox.run(&format!("{line} -o a.gif"))).contains("72 frames (3.6 s)"));
    let frames = sandbox.animation("a.gif");
    assert!((frames[0].1 - 0.4).abs() < 0.06 && (frames[1].1 - 1.2).abs() < 0.06);
    assert!(frames[2..].iter().all(|(_, delay)| *delay < 0.06));

    let states = sandbox.states("--variant gta3 --width 3 --pace explain");
    assert!(states.iter().all(|state| !state.shards.is_empty()));
    sandbox.run(&format!("{line} --pace real -o real.gif"));
    assert!(length(&sandbox.animation("real.gif")) < 2.0);
}

#[test]
fn a_transition_of_any_length_ends_on_its_second_picture_and_no_sooner() {
    let sandbox = Sandbox::new();
    for (name, colour) in [("a.png", [200, 40, 0]), ("b.png", [0, 40, 200])] {
        image::RgbImage::from_pixel(96, 54, image::Rgb(colour)).save(sandbox.path(name)).unwrap();
    }
    for (flags, count) in [
        ("--duration 0.5", Some(15)),
        ("--length 0.1", Some(3)),
        ("--duration 0.5 --speed 0.1", Some(15)),
        ("--fps 5", None),
    ] {
        sandbox.run(&format!("transition a.png b.png {flags} -o t/"));
        let frames = sandbox.frames_in("t");
        let second = sandbox.picture("b.png");
        assert!(count.is_none_or(|count| count == frames.len()), "{flags}");
        assert!(
            frames[0] == sandbox.picture("a.png") && frames[frames.len() - 1] == second,
            "{flags}"
        );
        assert!(frames[frames.len() - 2] != second, "{flags}");
    }
}

#[test]
fn words_on_the_glass_can_be_read_before_the_first_hit() {
    assert_eq!(
        ["--text Hi", "--text Hi --hit 0.5,0.5,tap,0.3", ""]
            .map(|flags| Sandbox::new().inspect(flags).time),
        [1.2, 0.3, 0.2]
    );
}

#[test]
fn a_playing_time_that_cannot_be_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.refuses(
        "render --length 2 --duration 1 --speed 1",
        &["length, duration and speed are all given"],
    );
    sandbox.refuses("render --length 3000 --fps 60", &["the limit is 100,000", "--length"]);
    sandbox.refuses(
        "render --set key.time=hit --set key.hold=9999",
        &["key.hold must be from 0 to 3600"],
    );
    sandbox.refuses(
        "render --set key.time=hit --set key.hold=3500",
        &["the limit is 100,000", "holds"],
    );
    sandbox.refuses("sweep --yaw 0:9 --duration 1 --length 2", &["playing time"]);
}
