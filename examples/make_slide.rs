//! Draws the sample picture that `scenes/slide.toml` puts on the glass.
//!
//! `cargo run --release --example make_slide -- scenes/slide.png`

use ab_glyph::{Font, FontRef, point};
use image::{Rgb, RgbImage};

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;
const CREAM: [f64; 3] = [255.0, 244.0, 224.0];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of the PNG to write")?;
    let mut picture = RgbImage::from_fn(WIDTH, HEIGHT, |x, y| {
        Rgb(sunset(x.into(), y.into()).map(|level| level as u8))
    });
    let font = FontRef::try_from_slice(dejavu::sans_mono::bold())?;
    write(&mut picture, &font, "Breaking change", 96.0, 170.0);
    write(&mut picture, &font, "any picture can be the glass", 36.0, 236.0);
    Ok(picture.save(path)?)
}

fn mix(from: [f64; 3], to: [f64; 3], part: f64) -> [f64; 3] {
    std::array::from_fn(|c| from[c] + (to[c] - from[c]) * part.clamp(0.0, 1.0))
}

fn sunset(x: f64, y: f64) -> [f64; 3] {
    let dusk = mix([24.0, 44.0, 110.0], [190.0, 72.0, 120.0], y / 330.0);
    let sky = mix(dusk, [255.0, 176.0, 84.0], (y - 330.0) / 200.0);
    let mut colour = mix(sky, CREAM, 105.0 - libm::hypot(x - 930.0, y - 440.0));
    let hills = [
        (500.0, 0.0, [130.0, 56.0, 110.0]),
        (570.0, 2.0, [66.0, 42.0, 100.0]),
        (645.0, 4.5, [22.0, 58.0, 84.0]),
    ];
    for (height, phase, hill) in hills {
        let ridge =
            height + 30.0 * libm::sin(x / 150.0 + phase) + 12.0 * libm::sin(x / 57.0 + 2.0 * phase);
        colour = mix(colour, hill, y - ridge);
    }
    colour
}

fn write(picture: &mut RgbImage, font: &FontRef<'_>, text: &str, size: f32, baseline: f32) {
    for (index, character) in text.chars().enumerate() {
        let position = point(90.0 + index as f32 * 0.517 * size, baseline);
        let Some(glyph) =
            font.outline_glyph(font.glyph_id(character).with_scale_and_position(size, position))
        else {
            continue;
        };
        let corner = glyph.px_bounds().min;
        glyph.draw(|x, y, coverage| {
            let pixel = picture.get_pixel_mut(corner.x as u32 + x, corner.y as u32 + y);
            pixel.0 = mix(pixel.0.map(f64::from), CREAM, coverage.into()).map(|level| level as u8);
        });
    }
}
