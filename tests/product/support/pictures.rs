//! Decoding what the program wrote.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, RgbaImage};
use resvg::{tiny_skia, usvg};

use super::Sandbox;

impl Sandbox {
    pub fn picture(&self, name: &str) -> RgbaImage {
        image::load_from_memory(&self.read(name)).unwrap().into_rgba8()
    }

    /// Renders a still with `flags`.
    #[track_caller]
    pub fn still(&self, flags: &str) -> RgbaImage {
        image::load_from_memory(&self.run(&format!("render {flags} -o - --format png")).stdout)
            .unwrap()
            .into_rgba8()
    }

    pub fn frames_in(&self, folder: &str) -> Vec<RgbaImage> {
        self.files()
            .iter()
            .filter(|file| file.starts_with(&format!("{folder}/")))
            .map(|file| self.picture(file))
            .collect()
    }

    /// Each frame of a GIF or an animated PNG, with its delay in seconds.
    pub fn animation(&self, name: &str) -> Vec<(RgbaImage, f64)> {
        let bytes = Cursor::new(self.read(name));
        let frames = if name.ends_with(".gif") {
            GifDecoder::new(bytes).unwrap().into_frames()
        } else {
            PngDecoder::new(bytes).unwrap().apng().unwrap().into_frames()
        };
        let timed = |frame: image::Frame| {
            let (numerator, denominator) = frame.delay().numer_denom_ms();
            (frame.into_buffer(), f64::from(numerator) / f64::from(denominator) / 1000.0)
        };
        frames.map(Result::unwrap).map(timed).collect()
    }

    /// An SVG as resvg draws it.
    pub fn svg(&self, name: &str) -> RgbaImage {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans_mono::regular().to_vec());
        let resolvers = usvg::Resolvers {
            font: &usvg::FontdbResolver::new(|| fonts),
            ..usvg::Resolvers::default()
        };
        let tree =
            usvg::Tree::from_data(&self.read(name), &usvg::Options::default(), &resolvers).unwrap();
        let size = tree.size().to_int_size();
        let mut pixmap = tiny_skia::Pixmap::new(size.width(), size.height()).unwrap();
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
        RgbaImage::from_raw(size.width(), size.height(), pixmap.take()).unwrap()
    }
}

/// The frame that an animation shows at `time`.
pub fn shown_at(animation: &[(RgbaImage, f64)], mut time: f64) -> &RgbaImage {
    let is_showing = |(_, delay): &&(RgbaImage, f64)| {
        time -= delay;
        time < 0.0
    };
    &animation.iter().find(is_showing).unwrap().0
}

pub fn length(animation: &[(RgbaImage, f64)]) -> f64 {
    animation.iter().map(|(_, delay)| delay).sum()
}

/// Returns the mean difference over every colour channel, in levels of 255.
pub fn difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let channels = a
        .pixels()
        .zip(b.pixels())
        .flat_map(|(a, b)| (0..3).map(|c| f64::from(a[c].abs_diff(b[c]))));
    channels.sum::<f64>() / f64::from(3 * a.width() * a.height())
}

/// Measures the ink in a grey picture, as the sum of its red channel.
pub fn ink(picture: &RgbaImage) -> f64 {
    picture.pixels().map(|pixel| f64::from(pixel[0])).sum()
}

/// The layers that a test must hide to see the bare glass.
pub const USUAL_LAYERS: [&str; 12] = [
    "frame",
    "floor",
    "wall",
    "projectile",
    "streaks",
    "glint",
    "grit",
    "impact",
    "bonds",
    "ghost",
    "inset",
    "labels",
];

/// The flags that leave the glass and one layer.
pub fn showing_only(layer: &str) -> String {
    let others: Vec<&str> = USUAL_LAYERS.into_iter().filter(|other| *other != layer).collect();
    format!("--show {layer} --hide {}", others.join(","))
}
