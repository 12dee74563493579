//! A picture's colours come out as a browser shows them.

use image::{ImageEncoder, Rgba, RgbaImage};
use moxcms::ColorProfile;

use crate::support::Sandbox;

/// By the standards' own matrices and curve, `P3_GREEN` in Display P3 is `SRGB_GREEN`.
const P3_GREEN: [u8; 3] = [78, 167, 82];
const SRGB_GREEN: [u8; 3] = [19, 170, 70];
/// The same green, with a small profile whose curve is a plain gamma.
const DISPLAY_P3: &[u8] = include_bytes!("../data/display-p3.png");

#[track_caller]
fn assert_shown_as(file: &[u8], expected: [u8; 3], tolerance: u8) {
    let still = Sandbox::with("p", file).still("--backdrop p --size 64x36 --at 0");
    let shown = still[(1, 1)];
    assert!(
        (0..3).all(|channel| shown[channel].abs_diff(expected[channel]) <= tolerance),
        "{shown:?}"
    );
}

/// A PNG of one colour, with `chunks` before its pixels.
fn png(colour: &[u8], chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(if colour.len() == 1 {
        png::ColorType::Grayscale
    } else {
        png::ColorType::Rgb
    });
    let mut writer = encoder.write_header().unwrap();
    for (name, data) in chunks {
        writer.write_chunk(png::chunk::ChunkType(**name), data).unwrap();
    }
    writer.write_image_data(colour).unwrap();
    writer.finish().unwrap();
    bytes
}

fn with_profile(mut encoder: impl ImageEncoder, icc: &[u8], colour: &[u8]) {
    let kind = if colour.len() == 1 { image::ColorType::L8 } else { image::ColorType::Rgb8 };
    encoder.set_icc_profile(icc.into()).unwrap();
    encoder.write_image(&colour.repeat(64), 8, 8, kind.into()).unwrap();
}

fn png_with_profile(icc: &[u8], colour: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    with_profile(image::codecs::png::PngEncoder::new(&mut bytes), icc, colour);
    bytes
}

#[test]
fn a_profile_is_applied_in_every_format() {
    assert_shown_as(DISPLAY_P3, [6, 171, 68], 2);
    let icc = ColorProfile::new_display_p3().encode().unwrap();
    let mut webp = Vec::new();
    let mut jpeg = Vec::new();
    with_profile(image::codecs::webp::WebPEncoder::new_lossless(&mut webp), &icc, &P3_GREEN);
    with_profile(
        image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 100),
        &icc,
        &P3_GREEN,
    );
    assert_shown_as(&webp, SRGB_GREEN, 1);
    // So near to the edge of sRGB, one level of JPEG's rounding moves the red by several.
    assert_shown_as(&jpeg, SRGB_GREEN, 8);
}

#[test]
fn a_pngs_other_ways_to_name_a_colour_space_are_honoured() {
    assert_shown_as(&png(&P3_GREEN, &[(b"cICP", &[12, 13, 0, 1])]), SRGB_GREEN, 1);
    // Half of the light is level 188 in sRGB.
    assert_shown_as(&png(&[128], &[(b"gAMA", &100_000_u32.to_be_bytes())]), [188; 3], 1);
    let linear_grey = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    assert_shown_as(&png_with_profile(&linear_grey, &[128]), [188; 3], 1);
}

#[test]
fn a_picture_in_srgb_or_with_a_damaged_profile_keeps_its_values() {
    let dark = [3, 250, 17];
    let srgb = ColorProfile::new_srgb().encode().unwrap();
    assert_shown_as(&png_with_profile(&srgb, &dark), dark, 0);
    assert_shown_as(&png(&dark, &[(b"gAMA", &45_455_u32.to_be_bytes())]), dark, 0);
    assert_shown_as(&png_with_profile(&srgb[..150], &dark), dark, 0);
}

#[test]
fn no_damage_to_a_profile_is_a_crash() {
    let sandbox = Sandbox::new();
    let icc = ColorProfile::new_adobe_rgb().encode().unwrap();
    for place in (128..icc.len()).step_by(13) {
        let mut damaged = icc.clone();
        damaged[place] ^= 0xff;
        sandbox.write("p.png", png_with_profile(&damaged, &P3_GREEN));
        sandbox.run("inspect --image p.png --at 0");
    }
}

#[test]
fn a_gif_keeps_the_small_details_of_a_picture_even_one_that_starts_hidden() {
    let swatches = [[220, 0, 0], [0, 0, 220], [250, 220, 0], [0, 200, 200]];
    let legend = RgbaImage::from_fn(320, 180, |x, y| {
        let gradient = [60 + (x / 3) as u8, 40 + (y / 2) as u8, 200 - ((x + y) / 5) as u8];
        let is_in_swatch = x < 40 && x % 10 >= 4 && (4..10).contains(&y);
        let [r, g, b] = if is_in_swatch { swatches[x as usize / 10] } else { gradient };
        Rgba([r, g, b, 255])
    });
    let sandbox = Sandbox::new();
    legend.save(sandbox.path("legend.png")).unwrap();
    RgbaImage::from_pixel(320, 180, Rgba([90, 90, 90, 255]))
        .save(sandbox.path("grey.png"))
        .unwrap();
    sandbox.run("transition legend.png --fps 4 -o a.gif");
    sandbox.run("transition grey.png legend.png --fps 4 -o b.gif");
    for (frame, _) in
        [sandbox.animation("a.gif").remove(0), sandbox.animation("b.gif").pop().unwrap()]
    {
        for (x, swatch) in (6..).step_by(10).zip(swatches) {
            assert_eq!(frame[(x, 6)].0[..3], swatch);
        }
    }
}
