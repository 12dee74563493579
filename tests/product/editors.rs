//! ProRes for video editors, and sprite sheets for game engines.

use image::{RgbaImage, imageops};
use serde_json::Value;

use crate::support::said;
use crate::support::{Sandbox, has_ffmpeg};

#[test]
fn an_atlas_with_a_given_length_and_view_holds_just_the_frames_that_a_folder_would() {
    for flags in ["", "--theme transparent --reverse", "--colour-by state --fps 7"] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("render --size 61x37 --fps 9 --duration 2 --fit pane --hide projectile {flags} --atlas -o 'x y.PNG' -o a/"));
        let atlas = sandbox.picture("x y.PNG");
        let frames = sandbox.frames_in("a");
        let index: Value = serde_json::from_str(&sandbox.text("x y.json")).unwrap();
        assert!(index["meta"]["image"] == "x y.PNG" && index["meta"]["size"]["w"] == atlas.width());
        assert_eq!(index["frames"].as_object().unwrap().len(), frames.len());
        for (number, frame) in frames.iter().enumerate() {
            let place = &index["frames"][format!("x y_{number:04}.png")]["frame"];
            let [x, y, width, height] =
                ["x", "y", "w", "h"].map(|key| place[key].as_u64().unwrap() as u32);
            // A border of one pixel repeats the frame's edge.
            let bordered =
                imageops::crop_imm(&atlas, x - 1, y - 1, width + 2, height + 2).to_image();
            for (x, y, pixel) in bordered.enumerate_pixels() {
                let expected = frame[(x.clamp(1, width) - 1, y.clamp(1, height) - 1)];
                assert!(*pixel == expected, "{flags}: {number}");
            }
        }
    }
}

#[test]
fn an_atlas_with_no_size_fits_a_phone_and_leaves_the_other_outputs_their_size() {
    let sandbox = Sandbox::new();
    sandbox.run("render --variant gta3 --duration 1 --atlas -o x.png -o x.gif");
    let (width, height) = sandbox.picture("x.png").dimensions();
    assert!((4000..=4096).contains(&width.max(height)), "{width}×{height}");
    assert_eq!(image::image_dimensions(sandbox.path("x.gif")).unwrap(), (1280, 720));
}

#[test]
fn an_atlas_that_cannot_be_written_is_refused() {
    let sandbox = Sandbox::with("s.json", "seed = 2");
    sandbox.refuses(
        "render --atlas --size 1280x720 --fps 60 -o x.png",
        &["an atlas of", "100 megapixels", "lower --size, --fps"],
    );
    sandbox.refuses("render --atlas -o x.gif", &["--atlas needs a .png"]);
    sandbox.refuses("render --atlas -o - --format png", &["--atlas needs a .png"]);
    sandbox.refuses("render s.json --atlas --size 8x8 -o s.png", &["s.json is an input"]);
}

#[test]
fn ffmpeg_reads_a_mov_back_with_its_alpha() {
    if !has_ffmpeg() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.run("render --theme transparent --set style.ink=#f80 --size 161x91 --fps 30000/1001 --duration 0.4 -o a.mov -o a/");
    let output = sandbox.run_tool("ffmpeg -i a.mov -f rawvideo -pix_fmt rgba -");
    let about = said(&output);
    assert!(about.contains("prores (4444)") && about.contains("29.97 fps"), "{about}");
    let frames = sandbox.frames_in("a");
    assert_eq!(output.stdout.len(), frames.len() * frames[0].len());
    for (read, frame) in output.stdout.chunks(frames[0].len()).zip(&frames) {
        let read = RgbaImage::from_raw(161, 91, read.to_vec()).unwrap();
        let is_alike =
            |(a, b): (&image::Rgba<u8>, &image::Rgba<u8>)| (0..4).all(|c| a[c].abs_diff(b[c]) <= 3);
        assert!(read.pixels().zip(frame.pixels()).all(is_alike));
    }
}
