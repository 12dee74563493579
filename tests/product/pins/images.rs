//! Reference images, each of one thing.

use std::fs;
use std::path::Path;

use image::{Rgba, RgbaImage, imageops};

use super::{HOW_TO_UPDATE, is_updating};
use crate::support::pictures::showing_only;
use crate::support::{Sandbox, in_project};

const PANE_ALONE: &str = "--set camera.fit=pane --hide frame,floor,glint,impact --size 320x200";
const MIRRORED: &str = "--variant gta3 --width 2 --height 2 --yaw -35 --size 320x240 --at hit";

fn cracks(flags: &str) -> String {
    format!("render {PANE_ALONE} --at hit {flags}")
}

fn scene(flags: &str) -> String {
    format!("render --size 320x240 {flags}")
}

fn alone(layer: &str, flags: &str) -> String {
    format!("render --size 320x240 {} {flags}", showing_only(layer))
}

/// Makes a test of each name and the command that draws it, without its output.
macro_rules! references {
    ($($name:ident: $command:expr,)+) => {
        const NAMES: &[&str] = &[$(stringify!($name)),+];
        $(#[test]
        fn $name() {
            check(stringify!($name), &$command);
        })+
    };
}

references! {
    cracks_bullet: cracks("--strength bullet --set camera.zoom=3"),
    cracks_tap: cracks("--strength tap"),
    cracks_hit: cracks(""),
    cracks_smash: cracks("--strength smash"),
    cracks_tempered: cracks("--variant tempered --set tempered.fragment_size=0.08"),
    cracks_laminated: cracks("--variant laminated"),
    cracks_close_up: cracks("--set camera.zoom=8"),
    cracks_running: cracks("--strength smash --set radial.crack_time=0.1 --at 0.23"),
    look_plain: cracks("--look plain"),
    smash_falling: scene("--strength smash --yaw -30 --at 0.5"),
    smash_at_rest: scene("--strength smash --yaw -30 --at end"),
    shape_ellipse: scene("--set pane.shape=ellipse --at hit"),
    grid_stretched: alone("glint", "--variant gta3 --width 3 --at hit"),
    grid_falling: alone("glint", "--variant vice-city --at 0.35"),
    layer_frame: alone("frame", "--yaw 30 --at 0"),
    layer_floor: alone("floor", "--yaw 30 --at 0"),
    layer_wall: alone("wall", "--yaw 30 --size 480x300 --at 0"),
    layer_projectile: alone("projectile", "--strength smash --set camera.zoom=3 --at 0.19"),
    layer_streaks: alone("streaks", "--yaw -50 --set camera.zoom=1.3 --set hit.push=-5 --at 0.26"),
    layer_glint: alone("glint", "--at 0"),
    layer_grit: alone("grit", "--strength bullet --yaw 60 --set camera.zoom=2 --at 0.25"),
    layer_impact: alone("impact", "--variant exact --at 0.22"),
    layer_bonds: alone("bonds", "--set camera.fit=pane --at hit"),
    layer_ghost: alone("ghost", &format!("{MIRRORED} --at 0")),
    layer_inset: alone("inset", &format!("{MIRRORED} --pitch 20 --size 480x320")),
    layer_support: alone("support", "--set camera.fit=pane --at hit"),
    layer_hinges: alone("hinges", "--strength smash --at end"),
    layer_delays: alone("delays", "--variant exact --at hit"),
    layer_segments: alone("segments", "--variant gta3 --at hit"),
    layer_ids: alone("ids", "--variant exact --at hit"),
    layer_vectors: alone("vectors", MIRRORED),
    layer_box: alone("box", MIRRORED),
    layer_axes: alone("axes", "--variant gta3 --width 2 --height 1 --at hit"),
    words: scene("--text GLASS --set camera.zoom=1.2 --set hit.time=0.2 --at 0.25"),
    one_shard: scene("--strength smash --set camera.shard=321 --at 0.4"),
    floor_from_above: scene("--strength smash --set camera.fit=floor --at end"),
    layer_ruler: alone("ruler", "--at 0"),
    colour_by_state: scene("--colour-by state --strength smash --at 0.7"),
    colour_by_fault: format!("render {MIRRORED} --colour-by fault --theme light"),
    notes: scene("--note 0.5,0.5,impact --note '0.9,0.8,a ray' --at hit"),
    sheet_wrapped: "sheet --variant gta3,vc --yaw -60:30:30 --page-width 400 --at hit",
    layer_labels: alone("labels", MIRRORED),
    title: scene("--set 'title=A caption, wrapped to fit the width of its picture' --at 0"),
    theme_light: scene("--theme light --at 0.4"),
    theme_transparent: scene("--theme transparent --set style.ink=#38c --at 0.4"),
    picture_in_the_frame: scene("--image picture.png --yaw 30 --at hit"),
    picture_falling: scene("--image picture.png --strength smash --at 0.45"),
    diagram_sheet: "sheet --variant gta3,vc --yaw -30,30 --look diagram --page-width 320 --at hit",
    diagram_plan: "sheet --variant gta3,vc --yaw -30,30 --fit plan --page-width 320 --at hit",
    diagram_hinge: "sheet --strength smash --shard snaps --show hinges --strip 3 --page-width 360",
    sheet_table: "sheet --variant gta3,vc --yaw -30,30 --size 240x180 --at hit",
    sheet_film_strip: "sheet --at hit,0.5,end --hide labels --size 160x140",
    sweep_slider: "sweep --variant gta3 --yaw -60:60 --size 400x300 --fps 1",
}

/// Sets the expected picture, the difference and the actual picture side by side. A pixel that
/// differs at all is red.
fn side_by_side(expected: &RgbaImage, actual: &RgbaImage) -> RgbaImage {
    let width = expected.width().max(actual.width());
    let height = expected.height().max(actual.height());
    let difference = RgbaImage::from_fn(width, height, |x, y| {
        let is_same = expected.get_pixel_checked(x, y) == actual.get_pixel_checked(x, y);
        Rgba([if is_same { 0 } else { 255 }, 0, 0, 255])
    });
    let mut all = RgbaImage::new(3 * width, height);
    for (place, picture) in (0..).zip([expected, &difference, actual]) {
        imageops::replace(&mut all, picture, place * i64::from(width), 0);
    }
    all
}

fn file_name(test: &str) -> String {
    format!("{}.png", test.replace('_', "-"))
}

#[track_caller]
fn check(name: &str, command: &str) {
    let sandbox = Sandbox::new();
    let checks =
        |x, y| if (x / 8 + y / 8) % 2 == 0 { [230, 140, 40, 255] } else { [30, 70, 150, 255] };
    let picture = RgbaImage::from_fn(64, 40, |x, y| Rgba(checks(x, y)));
    picture.save(sandbox.path("picture.png")).unwrap();
    sandbox.run(&format!("{command} -o frames/"));

    let reference = in_project("tests/pins/images").join(file_name(name));
    let expected = image::open(&reference).unwrap_or_default().into_rgba8();
    let actual = sandbox.picture("frames/frame_0000.png");
    if expected == actual {
        return;
    }
    let failures = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pins");
    fs::create_dir_all(&failures).unwrap();
    let comparison = failures.join(file_name(name));
    side_by_side(&expected, &actual).save(&comparison).unwrap();
    if is_updating() {
        fs::write(reference, sandbox.read("frames/frame_0000.png")).unwrap();
    }
    panic!("it has changed: see {}; {HOW_TO_UPDATE}", comparison.display());
}

#[test]
fn every_reference_image_has_its_test() {
    for file in fs::read_dir(in_project("tests/pins/images")).unwrap() {
        let file = file.unwrap().file_name();
        assert!(NAMES.iter().any(|name| file == *file_name(name)), "{file:?}");
    }
}

#[test]
fn a_failure_shows_expected_difference_and_actual() {
    let grey = |level| Rgba([level, level, level, 255]);
    let expected = RgbaImage::from_pixel(2, 1, grey(9));
    let actual = RgbaImage::from_fn(2, 1, |x, _| grey(9 + x as u8));
    let shown: Vec<_> = side_by_side(&expected, &actual).pixels().copied().collect();
    assert_eq!(shown, [grey(9), grey(9), grey(0), Rgba([255, 0, 0, 255]), grey(9), grey(10)]);
}
