//! How cracks are drawn.

use glam::DVec2;
use image::{Rgba, RgbaImage};
use proptest::prelude::*;

use crate::support::pictures::{difference, ink};
use crate::support::state::Crack;
use crate::support::{Sandbox, seeded};

/// The default pane alone, at 400 pixels to the metre.
const PANE: &str = "--set camera.fit=pane --size 960x600 --hide frame,floor,glint,impact";

fn brightest_near(picture: &RgbaImage, point: DVec2) -> u8 {
    let pixel = DVec2::new(point.x, 1.5 - point.y) * 400.0;
    let around =
        (-1..=1).flat_map(|x| (-1..=1).map(move |y| pixel + DVec2::new(x.into(), y.into())));
    around
        .filter_map(|at| picture.get_pixel_checked(at.x as u32, at.y as u32))
        .map(|pixel| pixel[0])
        .max()
        .unwrap_or(0)
}

#[test]
fn ink_lies_on_the_listed_cracks_and_not_on_the_rest_of_their_cuts() {
    let sandbox = Sandbox::new();
    let state = sandbox.inspect("--strength tap");
    let picture = sandbox.still(&format!("{PANE} --strength tap --at hit"));
    for crack in state.cracks.iter().filter(|crack| crack.length() > 0.05) {
        assert!(
            brightest_near(&picture, crack.points[crack.points.len() / 3].into()) > 25,
            "{crack:?}"
        );
    }
    for (x, y, _) in picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 0) {
        let point = DVec2::new(f64::from(x) + 0.5, 599.5 - f64::from(y)) / 400.0;
        let is_collar = point.distance(DVec2::new(1.2, 0.75)) < 0.06;
        let is_border = x.min(y) < 2 || x > 957 || y > 597;
        assert!(
            is_collar
                || is_border
                || state.cracks.iter().any(|crack| crack.distance_to(point) < 0.012),
            "{point}"
        );
    }
    assert!(
        ink(&sandbox.still(&format!("{PANE} --strength tap --at hit --look plain")))
            > 2.0 * ink(&picture)
    );
}

#[test]
fn a_dead_end_fades() {
    let sandbox = Sandbox::new();
    let state = sandbox.inspect("--strength bullet");
    let picture = sandbox.still(&format!("{PANE} --strength bullet --at hit"));
    let longest = state.cracks.iter().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap();
    let at = |crack: &Crack, part: usize| {
        brightest_near(&picture, crack.points[(crack.points.len() - 1) * part / 4].into())
    };
    assert!(at(longest, 1) > 120 && at(longest, 4) < 40);
}

#[test]
fn a_bullet_leaves_a_dark_hole_in_a_white_collar_from_the_first_moment() {
    let picture =
        Sandbox::new().still(&format!("{PANE} --strength bullet --set camera.zoom=6 --at hit"));
    let mean_at = |radius: f64| {
        let ring = (0..60).map(|step| DVec2::from_angle(f64::from(step) / 9.55) * radius * 2400.0);
        ring.map(|at| f64::from(picture[((480.0 + at.x) as u32, (300.0 + at.y) as u32)][0]))
            .sum::<f64>()
            / 60.0
    };
    assert!(mean_at(0.005) == 0.0 && mean_at(0.017) > 120.0 && mean_at(0.1) < 40.0);
}

#[test]
fn a_small_picture_leaves_out_what_is_finer_than_a_pixel() {
    let marks = |size| {
        let sandbox = Sandbox::new();
        sandbox.run(&format!(
            "render {} --strength smash --at hit -o a.svg",
            PANE.replace("960x600", size)
        ));
        sandbox.text("a.svg").matches('M').count()
    };
    assert!(marks("96x60") * 2 < marks("960x600"));
}

#[test]
fn svg_shows_what_png_does_close_up_too() {
    for flags in [
        "--strength smash",
        "--variant laminated --set camera.zoom=6",
        "--variant tempered --theme light",
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!(
            "render --size 960x600 --set camera.fit=pane --at 0.25 {flags} -o a.png -o a.svg"
        ));
        let gap = difference(&sandbox.picture("a.png"), &sandbox.svg("a.svg"));
        assert!(gap < 6.0, "{flags}: {gap}");
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    /// Before the cracks have run, a gap would be dark and an overlap bright.
    #[test]
    fn drawn_shards_tile_the_pane(
        variant in "radial|radial|tempered|laminated",
        seed in 0..1000_u32,
        hits in prop::collection::vec((0.0..=1_f64, 0.0..=1_f64, "tap|hit|smash"), 1..=3),
    ) {
        let sandbox = Sandbox::new();
        let impacts = Vec::from_iter(hits.iter().map(|&(u, v, _)| DVec2::new(480.0 * u, 300.0 * (1.0 - v))));
        let hits: String = hits.iter().map(|(u, v, strength)| format!(" --hit {u},{v},{strength},0.2")).collect();

        let picture = sandbox.still(&format!(
            "--variant {variant} --seed {seed} {hits} --set radial.crack_time=1 --set laminated.dent=0 --at 0.2 \
             --set camera.fit=pane --size 480x300 --hide frame,floor,impact --set style.line_width=0.05"
        ));
        let whole = sandbox.still("--set camera.fit=pane --size 480x300 --hide frame,floor,impact --set style.line_width=0.05 --at 0");
        for ((x, y, cut), whole) in picture.enumerate_pixels().zip(whole.pixels()) {
            let is_frosted = impacts.iter().any(|impact| impact.distance(DVec2::new(x.into(), y.into())) < 40.0);
            prop_assert!(cut[0] >= whole[0].saturating_sub(5), "a gap at {x}, {y}");
            prop_assert!(is_frosted || cut[0] <= whole[0] + 9, "an overlap at {x}, {y}");
        }
    }

    #[test]
    fn nothing_jumps_when_a_shard_lets_go(variant in "radial|radial|tempered", strength in "hit|smash", seed in 0..1000_u32) {
        let sandbox = Sandbox::new();
        let flags = format!("--variant {variant} --strength {strength} --seed {seed}");
        let events = sandbox.inspect(&format!("{flags} --at end")).events;
        let times_of = |kind| events.iter().filter(move |event| event.kind == kind).map(|event| event.time);
        // Glass that splits, parts on landing or crumbles in the same step does show new edges at
        // once.
        let is_alone = |&time: &f64| times_of("split").chain(times_of("land")).all(|other| other != time);
        let first_raft = times_of("release").find(|&time| time > 0.2);
        let last = if variant == "tempered" { first_raft } else { times_of("release").rfind(is_alone) }.unwrap();
        for (time, before) in [(0.2, 0.0), (last, if last > 0.2 { 1e-6 } else { 0.0 })] {
            let [a, b] = [time - before, time + 1e-6].map(|at| sandbox.still(&format!("{flags} --size 640x360 --at {at}")));
            let leaps = a.pixels().zip(b.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 48).count();
            prop_assert!(leaps < 12, "{leaps} pixels leap at {time}");
        }
    }
}

#[test]
fn a_dent_does_not_gape() {
    let sandbox = Sandbox::new();
    RgbaImage::from_pixel(16, 10, Rgba([200, 0, 0, 255])).save(sandbox.path("red.png")).unwrap();
    let picture = sandbox.still(&format!(
        "{PANE} --variant laminated --strength smash --image red.png --set style.ink=#c80000 --at end"
    ));
    let inner =
        picture.enumerate_pixels().filter(|(x, y, _)| (2..958).contains(x) && (2..598).contains(y));
    assert_eq!(inner.filter(|(.., pixel)| pixel[0] < 190).count(), 0);
}
