//! Glass as a solid: its thickness, its depth order, its light and its grit.

use image::{Rgba, RgbaImage};

use crate::support::Sandbox;
use crate::support::pictures::{difference, ink};

const SMASH: &str = "--strength smash --yaw -35 --size 640x360";

fn with_picture(picture: &RgbaImage) -> Sandbox {
    let sandbox = Sandbox::new();
    picture.save(sandbox.path("p.png")).unwrap();
    sandbox
}

#[test]
fn thicker_glass_has_heavier_edges_and_the_plain_look_has_none() {
    let flying = |flags: &str, thickness: f64| {
        let hidden = "--strength explosion --hide frame,floor,glint,grit --at 0.5";
        ink(&Sandbox::new().still(&format!("{hidden} {flags} --set pane.thickness={thickness}")))
    };
    assert!(flying("", 0.02) > 1.5 * flying("", 0.002));
    assert_eq!(flying("--look plain", 0.02), flying("--look plain", 0.002));
}

#[test]
fn glass_lets_through_about_half_of_what_is_behind_it() {
    let brightest_in_pane = |flags: &str| {
        let low = "--set pane.wall=false --set pane.sill=0 --set camera.elevation=20 --hide frame,glint --size 640x360";
        let picture =
            Sandbox::new().still(&format!("{low} --set style.line_width=4 {flags} --at 0"));
        let middle = image::imageops::crop_imm(&picture, 260, 200, 120, 60).to_image();
        f64::from(middle.pixels().map(|pixel| pixel[0]).max().unwrap())
    };
    let share = brightest_in_pane("") / brightest_in_pane("--look plain");
    assert!((0.4..0.6).contains(&share), "{share}");
}

#[test]
fn nothing_pops_as_the_camera_moves_round_a_cloud_of_shards() {
    let checks = |x: u32, y: u32| Rgba([(x * 4) as u8, (y * 6) as u8, (x * y) as u8, 255]);
    let sandbox = with_picture(&RgbaImage::from_fn(64, 40, checks));
    for flags in ["", "--image p.png"] {
        sandbox.run(&format!(
            "render {SMASH} {flags} --at 0.45 --vary camera.azimuth=0:3:0.1 -o 'v/{{camera.azimuth}}.png'"
        ));
        let view = |step: u32| sandbox.picture(&format!("v/{}.png", f64::from(step) / 10.0));
        let views = Vec::from_iter((0..=30).map(view));
        // An edge that moves changes a thin line. A shard that changes places changes a whole
        // block.
        let largest_change = |[a, b]: &[RgbaImage; 2]| {
            let changed = |x: u32, y: u32| (0..3).any(|c| a[(x, y)][c].abs_diff(b[(x, y)][c]) > 40);
            let corners = (0..a.width() - 4).flat_map(|x| (0..a.height() - 4).map(move |y| (x, y)));
            corners.filter(|&(x, y)| (0..25).all(|at| changed(x + at % 5, y + at / 5))).count()
        };
        assert_eq!(views.array_windows().map(largest_change).max(), Some(0), "{flags}");
        assert!(difference(&views[0], &views[30]) > 1.0);
    }
}

#[test]
fn an_svg_has_the_depth_order_of_the_png() {
    let stripes = |x: u32, _| Rgba([255 * (x / 8 % 2) as u8, 120, 60, 255]);
    let sandbox = with_picture(&RgbaImage::from_fn(64, 40, stripes));
    for flags in ["", "--theme light", "--image p.png", "--variant gta3"] {
        sandbox.run(&format!("render {SMASH} {flags} --scale 3 --at 0.5 -o s.png -o s.svg"));
        let [png, svg] = [sandbox.picture("s.png"), sandbox.svg("s.svg")]
            .map(|picture| image::imageops::thumbnail(&picture, 160, 90));
        let worst = png.iter().zip(svg.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(difference(&png, &svg) < 1.0 && worst < 60, "{flags}: {worst}");
    }
}

#[test]
fn grit_sprays_and_then_lies_on_the_floor() {
    let added = |time: &str| {
        let [with, without] = ["", "--hide grit"]
            .map(|flags| Sandbox::new().still(&format!("--strength smash {flags} --at {time}")));
        let pixels = with.enumerate_pixels().filter(|&(x, y, pixel)| *pixel != without[(x, y)]);
        Vec::from_iter(pixels.map(|(_, y, _)| y))
    };
    assert_eq!(added("hit").len(), 0);
    let [spray, dust] = ["0.26", "end"].map(added).map(|rows| (rows.len(), rows[rows.len() / 2]));
    assert!(spray.0 > 300 && spray.1 < 360, "{spray:?}");
    assert!(dust.0 > 300 && dust.1 > 500, "{dust:?}");
}

#[test]
fn on_white_a_glint_is_never_darker_than_the_glass_without_it() {
    for time in ["0", "0.3", "0.45", "end"] {
        let [lit, dull] = ["", "--hide glint"].map(|flags| {
            Sandbox::new().still(&format!("{SMASH} --theme light {flags} --at {time}"))
        });
        assert!(
            lit.iter().zip(dull.iter()).all(|(&lit, &dull)| lit >= dull.saturating_sub(3)),
            "{time}"
        );
        assert!(ink(&lit) > ink(&dull), "{time}");
    }
}

#[test]
fn cracks_show_on_a_white_picture_and_on_a_black_one() {
    for (grey, theme) in [(255, "dark"), (0, "dark"), (255, "light"), (0, "light")] {
        let sandbox = with_picture(&RgbaImage::from_pixel(16, 9, Rgba([grey, grey, grey, 255])));
        let picture = sandbox.still(&format!(
            "--image p.png --set camera.fit=pane --theme {theme} --hide impact --at hit"
        ));
        let shown = picture.pixels().filter(|pixel| pixel[0].abs_diff(grey) > 60).count();
        assert!(shown > 5000, "{shown} pixels on {grey} in the {theme} theme");
    }
}

#[test]
fn a_logo_does_not_reveal_its_box() {
    let radius = |x: u32, y: u32| glam::DVec2::new(x.into(), y.into()).distance([99.5; 2].into());
    let disc = |x, y| Rgba([220, 60, 30, if radius(x, y) < 60.0 { 255 } else { 0 }]);
    let sandbox = with_picture(&RgbaImage::from_fn(200, 200, disc));
    for glass in ["", "--look plain", "--variant tempered", "--variant laminated"] {
        let flags = "--image p.png --set camera.fit=pane --theme transparent --size 200x200";
        let picture =
            sandbox.still(&format!("{flags} {glass} --hide floor --strength smash --at hit"));
        assert!(picture != sandbox.picture("p.png"));
        let mut outside = picture.enumerate_pixels().filter(|&(x, y, _)| radius(x, y) > 64.0);
        assert_eq!(outside.find(|(.., pixel)| pixel[3] > 0), None, "{glass}");
    }
}

#[test]
fn once_loose_glass_has_moved_the_label_says_what_inspect_does() {
    let sandbox = Sandbox::new();
    for flags in ["--strength explosion --at 1.5", "--strength smash --at end", "--at end"] {
        sandbox.run(&format!("render {flags} --show labels -o s.svg"));
        let state = sandbox.inspect(flags);
        let share = (1000.0 * (1.0 - state.fallen())).round() / 10.0 + 0.0;
        let tally = format!("{} shards, {share}% in the frame", state.shards.len());
        assert!(sandbox.words("s.svg").iter().any(|words| words.text == tally), "{tally}");
    }
}
