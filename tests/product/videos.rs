//! Video, read back with ffmpeg.

use crate::support::{Sandbox, has_ffmpeg, printed};

#[test]
fn an_odd_side_repeats_the_pictures_edge() {
    if !has_ffmpeg() {
        return;
    }
    let sandbox = Sandbox::new();
    image::GrayImage::from_pixel(33, 21, [230].into()).save(sandbox.path("p.png")).unwrap();
    sandbox.run("transition p.png --duration 0.1 -o a.mp4 -o a.webm");
    for name in ["a.mp4", "a.webm"] {
        let line = format!("ffmpeg -i {name} -frames:v 1 -f rawvideo -pix_fmt rgb24 -");
        let levels = sandbox.run_tool(&line).stdout;
        assert_eq!(levels.len(), 34 * 22 * 3);
        assert!(levels.iter().all(|level| level.abs_diff(230) <= 3), "{name}");
    }
}

#[test]
fn a_transparent_webm_has_true_colours_by_the_matrix_that_firefox_assumes() {
    if !has_ffmpeg() {
        return;
    }
    let sandbox = Sandbox::new();
    let colour = [20, 180, 60];
    image::RgbImage::from_pixel(32, 32, colour.into()).save(sandbox.path("p.png")).unwrap();
    sandbox.run("transition p.png --theme transparent --duration 0.1 -o a.webm");
    for matrix in ["bt601", "auto"] {
        let filter = format!("-vf scale=in_color_matrix={matrix},format=rgb24");
        let levels = sandbox.run_tool(&format!("ffmpeg -i a.webm {filter} -f rawvideo -")).stdout;
        assert!((0..3).all(|channel| levels[channel].abs_diff(colour[channel]) <= 3), "{matrix}");
    }
}

#[test]
fn a_video_has_the_rate_that_was_asked_for() {
    if !has_ffmpeg() {
        return;
    }
    let sandbox = Sandbox::new();
    for rate in ["120000/1001", "24000/1001", "25/2"] {
        sandbox.run(&format!("render --size 16x16 --fps {rate} --duration 1 -o a.mp4 -o a.mov"));
        for name in ["a.mp4", "a.mov"] {
            let line = format!("ffprobe -show_entries stream=avg_frame_rate -of csv=p=0 {name}");
            assert_eq!(printed(&sandbox.run_tool(&line)).trim(), rate, "{name}");
        }
    }
}

#[test]
fn a_sealed_video_is_read_with_no_complaint() {
    if !has_ffmpeg() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.run("render --size 32x32 --duration 0.3 -o a.mp4 -o a.webm -o a.mov");
    for name in ["a.mp4", "a.webm", "a.mov"] {
        let said = sandbox.run_tool(&format!("ffmpeg -v warning -i {name} -f null -")).stderr;
        assert!(!String::from_utf8_lossy(&said).contains(" @ 0x"), "{name}");
    }
}
