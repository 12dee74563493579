//! Speed ramps, camera moves, and playing backward.

use proptest::prelude::*;

use crate::support::pictures::length;
use crate::support::{Sandbox, printed, seeded};

const RAMP: &str = "[[key]]\ntime = 0.6\nspeed = 0.1\n[[key]]\ntime = 0.2\nspeed = 1\n[[key]]\ntime = 0.8\nspeed = 0.1";
const MOVE: &str = "[[key]]\ntime = 1\ncamera = { azimuth = 0, zoom = 1 }\n[[key]]\ntime = 3\ncamera = { azimuth = 40, zoom = 4 }";

#[test]
fn speed_eases_between_its_keys_and_holds_outside_them() {
    let states = Sandbox::with("s.toml", RAMP)
        .states("s.toml --set hit=[] --speed 0.5 --fps 50 --duration 1");
    let steps =
        Vec::from_iter(states.array_windows().map(|[a, b]| (a.time, (b.time - a.time) * 100.0)));
    for &(time, speed) in &steps {
        match time {
            ..0.19 => assert!((speed - 1.0).abs() < 1e-6, "{speed} at {time}"),
            0.6.. => assert!((speed - 0.1).abs() < 1e-6, "{speed} at {time}"),
            0.395..0.4 => assert!((speed - 0.1_f64.sqrt()).abs() < 0.02),
            _ => {}
        }
    }
    assert!(steps.array_windows().all(|[(_, a), (_, b)]| (-1e-6..0.1).contains(&(1.0 - b / a))));
    assert!((0.999..1.0).contains(&states.last().unwrap().time));
}

#[test]
fn a_keyed_camera_eases_and_goes_on_after_the_glass_is_still() {
    let sandbox = Sandbox::with("s.toml", MOVE);
    let states = sandbox.states("s.toml --set hit=[] --set key.1.camera.azimuth=0 --fps 10");
    let width = |frame: usize| {
        let corners = states[frame].shards[0].screen.clone().unwrap();
        corners[1][0] - corners[0][0]
    };
    assert_eq!(states.len(), 35);
    for (frame, zoom) in [(10, 1.0), (11, 1.01), (20, 2.0), (30, 4.0), (34, 4.0)] {
        assert!((width(frame) / width(0) - zoom).abs() < 0.002, "{frame}");
    }
    sandbox.run("render s.toml --variant gta3 --size 96x54 --fps 10 -o a/");
    let frames = sandbox.frames_in("a");
    assert!((17..29).all(|frame| frames[frame] != frames[frame + 1]) && frames[31] == frames[34]);
    assert!(frames[25] == sandbox.still("s.toml --variant gta3 --size 96x54 --at 2.5"));
}

#[test]
fn keys_change_no_shard() {
    let sandbox = Sandbox::with("s.toml", format!("{RAMP}\n{MOVE}"));
    assert_eq!(
        sandbox.run("inspect s.toml --at 0.9 --json").stdout,
        sandbox.run("inspect --at 0.9 --json").stdout
    );
}

#[test]
fn a_reversed_sequence_is_the_forward_one_in_the_other_order() {
    let sandbox = Sandbox::with("s.toml", format!("{RAMP}\n{MOVE}"));
    for command in [
        "render s.toml --strength smash --fps 4",
        "render --variant tempered --fps 60 --duration 2",
        "sheet --variant gta3,radial --fps 10",
    ] {
        let folder = |flags: &str| {
            sandbox.run(&format!("{command} --size 64x36 {flags} -o a/ -o a.png -o a.gif"));
            (sandbox.frames_in("a"), [sandbox.animation("a.png"), sandbox.animation("a.gif")])
        };
        let (mut forward, animations) = folder("");
        let (backward, reversed) = folder("--reverse");
        forward.reverse();
        assert!(forward == backward && forward[0] != forward[forward.len() - 1], "{command}");
        for (animation, reversed) in animations.iter().zip(reversed) {
            assert!(
                reversed[0].0 == forward[0]
                    && (length(animation) - length(&reversed)).abs() < 0.021,
                "{command}"
            );
        }
    }
    let lines = |flags: &str| {
        printed(&sandbox.run(&format!("render --fps 10 {flags} -o - --format jsonl")))
    };
    assert!(lines("").lines().rev().eq(lines("--reverse").lines()));
}

#[test]
fn a_frame_rate_may_be_a_ratio() {
    let states = Sandbox::new().states("--set hit=[] --fps 30000/1001 --duration 1.001");
    assert!(states.len() == 30 && (states[29].time - 29.0 * 1001.0 / 30000.0).abs() < 1e-12);
    Sandbox::new().refuses("render --fps 30/0", &["output.fps", "finite"]);
}

#[test]
fn a_timeline_that_cannot_play_is_refused() {
    let sandbox = Sandbox::with("s.toml", RAMP);
    for (flags, phrases) in [
        ("--set key.2.time=0.6", ["keys 0 and 2 are both at 0.6 s", "merge them"]),
        ("--set key.0.speed=0", ["key.speed must be from", "Time cannot stop"]),
        ("--set key.2.speed=1e-5", ["the limit is 100,000", "the keys' speeds"]),
        ("--set key.3.speed=1", ["key 3 has no time", "time = 0.2"]),
        ("--set key.0.camera.fit=pane", ["unknown key", "camera.fit"]),
    ] {
        sandbox.refuses(&format!("render s.toml {flags}"), &phrases);
    }
    sandbox.refuses("sheet s.toml --vary key.0.speed=1,2", &["cannot vary"]);
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn neither_threads_nor_a_split_job_change_a_byte(
        (speed, azimuth, split) in (0.3..3_f64, -60.0..60_f64, 1..8_usize),
        reverse in prop::sample::select(vec!["", "--reverse"]),
    ) {
        let sandbox = Sandbox::with("s.toml", format!("[[key]]\ntime = 0.1\nspeed = 1\ncamera.azimuth = 0\n[[key]]\ntime = 3\nspeed = {speed}\ncamera.azimuth = {azimuth}"));
        let render = |flags: String| sandbox.run(&format!("render s.toml --size 96x54 --fps 8 {reverse} {flags}"));
        render("-j 1 -o a/".into());
        render(format!("-j 3 --frames 0:{split} -o b/"));
        render(format!("-j 2 --frames {}:999 -o b/", split + 1));
        prop_assert!(sandbox.frames_in("a") == sandbox.frames_in("b"));
    }
}
