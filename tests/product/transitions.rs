//! Glass with no frame, no floor or no gravity, backdrops, and the transition that is made of them.

use image::{Rgba, RgbaImage};
use proptest::prelude::*;

use crate::support::pictures::difference;
use crate::support::{Sandbox, seeded};

fn patterned(width: u32, height: u32, blue: u8) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| Rgba([(x * 37 + y) as u8, (y * 11) as u8, blue, 255]))
}

fn with_pictures(a: &RgbaImage, b: &RgbaImage) -> Sandbox {
    let sandbox = Sandbox::new();
    a.save(sandbox.path("a.png")).unwrap();
    b.save(sandbox.path("b.png")).unwrap();
    sandbox
}

#[test]
fn with_no_frame_the_first_hit_drops_all_the_glass() {
    for glass in [
        "--strength tap",
        "--strength bullet",
        "--variant tempered --set tempered.fragment_size=0.2",
        "--variant laminated --strength tap",
    ] {
        let flags = format!("{glass} --set pane.framed=false");
        let before = Sandbox::new().inspect(&format!("{flags} --at 0.1"));
        let end = Sandbox::new().inspect(&format!("{flags} --at end"));
        assert!(before.shards[0].state == "held" && before.bonds.is_empty());
        assert!(end.shards.iter().all(|shard| shard.state == "resting"), "{glass}");
    }
    let still = |flags: &str| {
        Sandbox::new().still(&format!("--set pane.framed=false --size 160x90 --at 0 {flags}"))
    };
    assert!(still("") == still("--hide frame"));
}

#[test]
fn with_no_floor_glass_falls_out_of_the_picture_and_the_sequence_ends() {
    for glass in ["--strength smash", "--variant gta3", "--strength explosion --pitch 90"] {
        let sandbox = Sandbox::new();
        let flags = format!("{glass} --set physics.floor=false");
        let states = sandbox.states(&format!("{flags} --fps 10"));
        let end = states.last().unwrap();
        let loose = Vec::from_iter(end.shards.iter().filter(|shard| !shard.is_in_frame()));
        assert!(end.time < 5.0 && loose.len() >= 30, "{glass}");
        assert!(
            loose.iter().all(|shard| shard.state == "falling" && shard.centre().z < 0.0),
            "{glass}"
        );
        assert!(states.iter().flat_map(|state| &state.events).all(|event| event.kind != "land"));
        let [last, later] = [end.time, end.time + 3.0]
            .map(|time| sandbox.still(&format!("{flags} --size 160x90 --hide labels --at {time}")));
        assert!(last == later, "{glass}");
    }
    let below = Sandbox::new().still(
        "--strength smash --set physics.floor=false --set camera.zoom=0.3 --size 160x160 --at 1",
    );
    assert!(
        below.enumerate_pixels().filter(|(_, y, pixel)| *y > 110 && pixel[0] > 40).count() > 20
    );
}

#[test]
fn with_no_gravity_glass_keeps_its_height_and_drifts() {
    let flags =
        "--strength explosion --set physics.gravity=0 --set pane.sill=50 --set pane.wall=false";
    let state = Sandbox::new().inspect(&format!("{flags} --at 3"));
    let middle = state.shards.iter().map(|shard| shard.centre()).sum::<glam::DVec3>()
        / state.shards.len() as f64;
    assert!((middle.z - 50.75).abs() < 0.4 && middle.y > 5.0, "{middle}");
    assert!(Sandbox::new().inspect("--set physics.gravity=0 --at end").time <= 30.2);
}

#[test]
fn a_backdrop_is_cropped_to_cover_and_never_stretched() {
    let wide = patterned(200, 60, 0);
    let sandbox = with_pictures(&wide, &image::imageops::rotate90(&wide));
    let flags = "--set camera.zoom=0.001 --hide floor,frame,projectile --size 60x60 --at 0";
    for (name, (x, y)) in [("a.png", (70, 0)), ("b.png", (0, 70))] {
        let middle = image::imageops::crop_imm(&sandbox.picture(name), x, y, 60, 60).to_image();
        let seen = sandbox.still(&format!("--backdrop {name} {flags}"));
        assert!(seen.pixels().zip(middle.pixels()).filter(|(a, b)| a != b).count() <= 9, "{name}");
    }
    sandbox.run("render --backdrop a.png --size 200x60 --at 0.4 --scale 3 -o c.png -o c.svg");
    assert!(difference(&sandbox.picture("c.png"), &sandbox.svg("c.svg")) < 8.0);
    sandbox.refuses("render --backdrop b.png -o b.png", &["is an input"]);
}

#[test]
fn a_transition_shows_on_white_plays_once_and_takes_renders_settings() {
    let white = RgbaImage::from_pixel(320, 180, Rgba([255; 4]));
    let sandbox = with_pictures(&white, &white);
    sandbox.run("transition a.png b.png --fps 10 -o t/ -o t.gif");
    let frames = sandbox.frames_in("t");
    assert!(
        (4..9).all(|frame| frames[frame].pixels().filter(|pixel| pixel[0] < 215).count() > 1500)
    );
    assert!(!sandbox.read("t.gif").windows(8).any(|bytes| bytes == b"NETSCAPE"));
    sandbox.run("transition a.png --size 64x36 --variant tempered --hide grit --at hit");
    assert_eq!(sandbox.picture("out/a-transition.png").dimensions(), (64, 36));
    sandbox.refuses("transition a.png c.png -o t.gif", &["c.png", "PNG, JPEG or WebP"]);
    sandbox.refuses("transition a.png b.png -o a.png", &["is an input"]);
}

#[test]
fn a_transitions_gif_has_the_colours_of_both_pictures() {
    let flat = |colour| RgbaImage::from_pixel(64, 36, Rgba(colour));
    let sandbox = with_pictures(&flat([200, 30, 30, 255]), &flat([20, 180, 60, 255]));
    sandbox.run("transition a.png b.png --fps 5 -o t.gif");
    let frames = sandbox.animation("t.gif");
    assert!(difference(&frames[0].0, &sandbox.picture("a.png")) < 3.0);
    assert!(difference(&frames.last().unwrap().0, &sandbox.picture("b.png")) < 3.0);
}

#[test]
fn a_logo_leaves_nothing_behind() {
    let logo = RgbaImage::from_fn(150, 50, |x, _| {
        Rgba(if x % 50 < 30 { [230, 60, 30, 255] } else { [0; 4] })
    });
    let sandbox = with_pictures(&logo, &logo);
    sandbox.run("transition a.png --theme transparent --strength tap --fps 10 -o t/");
    let frames = sandbox.frames_in("t");
    assert!(frames[0] == logo && frames.last().unwrap().pixels().all(|pixel| pixel[3] == 0));
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_transition_starts_as_a_and_ends_as_b(
        (width, height, seed, fps) in (8..130_u32, 8..130_u32, 0..100_u32, 1..12_u32),
        glass in prop::sample::select(vec!["", "--strength explosion", "--strength tap", "--variant gta3", "--look plain", "--theme light"]),
    ) {
        let (a, b) = (patterned(width, height, 10), patterned(width, height, 240));
        let sandbox = with_pictures(&a, &b);
        sandbox.run(&format!("transition a.png b.png {glass} --seed {seed} --fps {fps} -o t/"));
        let frames = sandbox.frames_in("t");
        prop_assert!(frames[0] == a, "the first");
        prop_assert!(frames[frames.len() - 1] == b, "the last");
    }
}
