//! Reference images, each of one thing.

use std::fs;
use std::path::Path;

use image::{Rgba, RgbaImage, imageops};

use super::{HOW_TO_UPDATE, is_updating};
use crate::support::{Sandbox, in_project};

const PANE_ALONE: &str = "--set camera.fit=pane --hide frame,floor,glint,impact --size 320x200";
const MIRRORED: &str = "--variant gta3 --width 2 --height 2 --yaw -35 --size 320x240 --at hit";

/// Each is a name and the command that draws it, without its output.
fn references() -> Vec<(&'static str, String)> {
    let cracks = |flags: &str| format!("render {PANE_ALONE} --at hit {flags}");
    let scene = |flags: &str| format!("render --size 320x240 {flags}");
    let alone = |layer: &str, flags: &str| {
        let all =
            ["frame", "floor", "glint", "grit", "impact", "bonds", "ghost", "inset", "labels"];
        let others: Vec<&str> = all.into_iter().filter(|other| *other != layer).collect();
        format!("render --size 320x240 --show {layer} --hide {} {flags}", others.join(","))
    };
    vec![
        ("cracks-bullet", cracks("--strength bullet --set camera.zoom=3")),
        ("cracks-tap", cracks("--strength tap")),
        ("cracks-hit", cracks("")),
        ("cracks-smash", cracks("--strength smash")),
        ("cracks-tempered", cracks("--variant tempered --set tempered.fragment_size=0.08")),
        ("cracks-laminated", cracks("--variant laminated")),
        ("cracks-close-up", cracks("--set camera.zoom=8")),
        ("cracks-running", cracks("--strength smash --set radial.crack_time=0.1 --at 0.23")),
        ("look-plain", cracks("--look plain")),
        ("smash-falling", scene("--strength smash --yaw -30 --at 0.5")),
        ("smash-at-rest", scene("--strength smash --yaw -30 --at end")),
        ("shape-ellipse", scene("--set pane.shape=ellipse --at hit")),
        ("grid-stretched", alone("glint", "--variant gta3 --width 3 --at hit")),
        ("grid-falling", alone("glint", "--variant vice-city --at 0.35")),
        ("layer-frame", alone("frame", "--yaw 30 --at 0")),
        ("layer-floor", alone("floor", "--yaw 30 --at 0")),
        ("layer-glint", alone("glint", "--at 0")),
        ("layer-grit", alone("grit", "--strength bullet --yaw 60 --set camera.zoom=2 --at 0.25")),
        ("layer-impact", alone("impact", "--variant exact --at 0.22")),
        ("layer-bonds", alone("bonds", "--set camera.fit=pane --at hit")),
        ("layer-ghost", alone("ghost", &format!("{MIRRORED} --at 0"))),
        ("layer-inset", alone("inset", &format!("{MIRRORED} --pitch 20 --size 480x320"))),
        ("layer-support", alone("support", "--set camera.fit=pane --at hit")),
        ("layer-hinges", alone("hinges", "--strength smash --at end")),
        ("layer-delays", alone("delays", "--variant exact --at hit")),
        ("layer-segments", alone("segments", "--variant gta3 --at hit")),
        ("layer-ids", alone("ids", "--variant exact --at hit")),
        ("layer-ruler", alone("ruler", "--at 0")),
        ("colour-by-state", scene("--colour-by state --strength smash --at 0.7")),
        ("colour-by-fault", format!("render {MIRRORED} --colour-by fault --theme light")),
        ("notes", scene("--note 0.5,0.5,impact --note '0.9,0.8,a ray' --at hit")),
        (
            "sheet-wrapped",
            "sheet --variant gta3,vc --yaw -60:30:30 --page-width 400 --at hit".into(),
        ),
        ("layer-labels", alone("labels", MIRRORED)),
        ("title", scene("--set 'title=A caption, wrapped to fit the width of its picture' --at 0")),
        ("theme-light", scene("--theme light --at 0.4")),
        ("theme-transparent", scene("--theme transparent --set style.ink=#38c --at 0.4")),
        ("picture-in-the-frame", scene("--image picture.png --yaw 30 --at hit")),
        ("picture-falling", scene("--image picture.png --strength smash --at 0.45")),
        ("sheet-table", "sheet --variant gta3,vc --yaw -30,30 --size 240x180 --at hit".into()),
        ("sheet-film-strip", "sheet --at hit,0.5,end --hide labels --size 160x140".into()),
        ("sweep-slider", "sweep --variant gta3 --yaw -60:60 --size 400x300 --fps 1".into()),
    ]
}

/// Expected, difference and actual, from left to right. A pixel that differs at all is red.
fn side_by_side(expected: &RgbaImage, actual: &RgbaImage) -> RgbaImage {
    let (width, height) =
        (expected.width().max(actual.width()), expected.height().max(actual.height()));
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

#[test]
fn pictures_match_their_references() {
    let (folder, failures) =
        (in_project("tests/pins/images"), Path::new(env!("CARGO_TARGET_TMPDIR")).join("pins"));
    let sandbox = Sandbox::new();
    let checks =
        |x, y| if (x / 8 + y / 8) % 2 == 0 { [230, 140, 40, 255] } else { [30, 70, 150, 255] };
    RgbaImage::from_fn(64, 40, |x, y| Rgba(checks(x, y)))
        .save(sandbox.path("picture.png"))
        .unwrap();

    let mut changed = Vec::new();
    for (name, command) in references() {
        sandbox.run(&format!("{command} -o {name}/"));
        let (frame, file) = (format!("{name}/frame_0000.png"), format!("{name}.png"));
        let expected = image::open(folder.join(&file)).unwrap_or_default().into_rgba8();
        let actual = sandbox.picture(&frame);
        if expected != actual {
            fs::create_dir_all(&failures).unwrap();
            side_by_side(&expected, &actual).save(failures.join(&file)).unwrap();
            if is_updating() {
                fs::write(folder.join(&file), sandbox.read(&frame)).unwrap();
            }
            changed.push(name);
        }
    }
    assert!(changed.is_empty(), "{changed:?} differ: see {}; {HOW_TO_UPDATE}", failures.display());
    assert_eq!(fs::read_dir(folder).unwrap().count(), references().len(), "one is left over");
}

#[test]
fn a_failure_shows_expected_difference_and_actual() {
    let grey = |level| Rgba([level, level, level, 255]);
    let expected = RgbaImage::from_pixel(2, 1, grey(9));
    let actual = RgbaImage::from_fn(2, 1, |x, _| grey(9 + x as u8));
    let shown: Vec<_> = side_by_side(&expected, &actual).pixels().copied().collect();
    assert_eq!(shown, [grey(9), grey(9), grey(0), Rgba([255, 0, 0, 255]), grey(9), grey(10)]);
}
