//! A picture on the glass.

use std::io::Cursor;

use image::{ImageEncoder, ImageFormat, Rgba, RgbaImage};

use crate::support::pictures::difference;
use crate::support::{Sandbox, in_project};

const SLIDE: &str = "--image slide.png --set camera.fit=pane";

fn with_slide() -> Sandbox {
    Sandbox::with("slide.png", std::fs::read(in_project("scenes/slide.png")).unwrap())
}

fn encoded(picture: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_slide_is_its_source_pixel_for_pixel_until_the_hit() {
    let sandbox = with_slide();
    assert!(sandbox.still(&format!("{SLIDE} --at 0.1")) == sandbox.picture("slide.png"));
    assert!(
        difference(
            &sandbox.still(&format!("{SLIDE} --strength smash --at 1")),
            &sandbox.picture("slide.png")
        ) > 30.0
    );
}

#[test]
fn no_seam_shows_between_shards_that_have_not_moved() {
    let sandbox = Sandbox::with(
        "red.png",
        encoded(RgbaImage::from_pixel(16, 9, Rgba([200, 0, 0, 255])), ImageFormat::Png),
    );
    for variant in ["radial", "tempered", "laminated"] {
        // With ink of the picture's own colour, only a seam could differ from it.
        let picture = sandbox.still(&format!("--variant {variant} --image red.png --set camera.fit=pane --set style.ink=#c80000 --size 640x360 --at hit"));
        assert!(picture.pixels().all(|pixel| pixel[0].abs_diff(200) <= 1), "{variant}");
    }
}

const TURN_CLOCKWISE: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

#[test]
fn a_picture_from_an_older_tool_stands_upright_too() {
    let with_header = [b"Exif\0\0", TURN_CLOCKWISE].concat();
    let pixels = [9; 24];
    let mut webp = Vec::new();
    let mut encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut webp);
    encoder.set_exif_metadata(with_header.clone()).unwrap();
    encoder.write_image(&pixels, 4, 2, image::ExtendedColorType::Rgb8).unwrap();
    let png = |before: Option<&[u8]>, after: Option<&[u8]>| {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, 4, 2).write_header().unwrap();
        before.inspect(|exif| writer.write_chunk(png::chunk::eXIf, exif).unwrap());
        writer.write_image_data(&pixels[..8]).unwrap();
        after.inspect(|exif| writer.write_chunk(png::chunk::eXIf, exif).unwrap());
        writer.finish().unwrap();
        bytes
    };
    for file in [webp, png(Some(&with_header), None), png(None, Some(TURN_CLOCKWISE))] {
        let pane = Sandbox::with("old", file).inspect("--image old").pane;
        assert_eq!(pane.height / pane.width, 2.0);
    }
}

#[test]
fn the_pane_takes_the_pictures_proportions_upright_as_its_exif_tag_says() {
    let left_red = image::RgbImage::from_fn(80, 40, |x, _| {
        image::Rgb(if x < 40 { [255, 0, 0] } else { [0, 0, 255] })
    });
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
    encoder.set_exif_metadata(TURN_CLOCKWISE.to_vec()).unwrap();
    encoder.encode_image(&left_red).unwrap();
    let sandbox = Sandbox::with("photos/a.jpg", jpeg);
    sandbox.write("photos/scene.toml", "pane.image = 'a.jpg'\ncamera.fit = 'pane'");
    let pane = sandbox.inspect("photos/scene.toml").pane;
    assert_eq!(
        (pane.height / pane.width, sandbox.inspect("photos/scene.toml --width 1").pane.height),
        (2.0, 2.0)
    );
    let picture = sandbox.still("photos/scene.toml --size 40x80 --at 0");
    assert!(picture[(20, 10)][0] > 240 && picture[(20, 70)][2] > 240);
}

#[test]
fn a_webp_keeps_its_alpha() {
    let sandbox = Sandbox::with(
        "half.webp",
        encoded(RgbaImage::from_pixel(8, 8, Rgba([0, 255, 0, 128])), ImageFormat::WebP),
    );
    let flags = "--image half.webp --set camera.fit=pane --hide floor --size 32x32 --at 0";
    assert_eq!(
        sandbox.still(&format!("{flags} --theme transparent"))[(16, 16)],
        Rgba([0, 255, 0, 128])
    );
    assert_eq!(sandbox.still(flags)[(16, 16)], Rgba([0, 128, 0, 255]));
}

#[test]
fn every_picture_format_carries_the_picture() {
    let sandbox = with_slide();
    sandbox.run("render --image slide.png --yaw 30 --size 320x180 --fps 5 --duration 0.6 -o frames -o a.png -o a.gif");
    let frames = sandbox.frames_in("frames");
    let apng = sandbox.animation("a.png");
    let gif = sandbox.animation("a.gif");
    assert_eq!([frames.len(), apng.len(), gif.len()], [3; 3]);
    for ((frame, (apng, _)), (gif, _)) in frames.iter().zip(&apng).zip(&gif) {
        assert!(frame == apng && difference(frame, gif) < 1.5);
    }
    for time in [0.0, 0.5] {
        sandbox.run(&format!(
            "render --image slide.png --yaw 40 --size 640x360 --at {time} -o s.png -o s.svg"
        ));
        assert!(difference(&sandbox.picture("s.png"), &sandbox.svg("s.svg")) < 2.0);
    }
}

#[test]
fn a_missing_damaged_or_oversized_picture_is_refused_with_the_cause() {
    let sandbox = with_slide();
    let jpeg = encoded(
        image::DynamicImage::from(sandbox.picture("slide.png")).into_rgb8(),
        ImageFormat::Jpeg,
    );
    sandbox.write("cut.png", &sandbox.read("slide.png")[..9000]);
    sandbox.write("cut.jpg", &jpeg[..jpeg.len() / 2]);
    sandbox.write("text.png", "no picture");
    sandbox.write("wide.png", encoded(image::GrayImage::new(16_385, 1), ImageFormat::Png));
    for (file, cause) in [
        ("gone.png", "os error 2"),
        ("cut.png", "damaged"),
        ("cut.jpg", "damaged"),
        ("text.png", "not a PNG"),
        ("wide.png", "16,384"),
    ] {
        sandbox.refuses(&format!("render --image {file}"), &[file, cause]);
    }
    sandbox.refuses("render --image slide.png -o ./slide.png", &["is an input"]);
}
