//! Draws the sample pictures that the shipped scenes name.
//!
//! `cargo run --example make_pictures -- scenes`

use std::path::PathBuf;

use ab_glyph::{Font, FontRef, point};
use image::{Rgba, RgbaImage};

type Colour = [f64; 3];

const CREAM: Colour = [255.0, 244.0, 224.0];
const NAVY: Colour = [24.0, 44.0, 110.0];
const CORAL: Colour = [238.0, 92.0, 76.0];
const ICONS: [Colour; 5] =
    [CORAL, [250.0, 190.0, 60.0], [70.0, 190.0, 140.0], CREAM, [90.0, 160.0, 240.0]];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("give the folder to write in")?);
    let font = FontRef::try_from_slice(dejavu::sans_mono::bold())?;

    let mut slide = painted([1280, 720], |x, y| (sunset(x, y), 1.0));
    write(&mut slide, &font, "Breaking change", 96.0, [90.0, 170.0], CREAM);
    write(&mut slide, &font, "any picture can be the glass", 36.0, [90.0, 236.0], CREAM);

    let mut next = painted([1280, 720], |x, y| (chart(x, y), 1.0));
    write(&mut next, &font, "What was behind it", 84.0, [90.0, 170.0], NAVY);

    let mut logo = painted([900, 300], |x, y| {
        (CORAL, 26.0 - (libm::hypot(x - 150.0, y - 150.0) - 100.0).abs())
    });
    write(&mut logo, &font, "PANE", 270.0, [320.0, 236.0], CORAL);

    let mut phone = painted([400, 840], home_screen);
    write(&mut phone, &font, "12:07", 96.0, [76.0, 170.0], CREAM);

    for (name, picture) in
        [("slide", slide), ("next-slide", next), ("logo", logo), ("phone", phone)]
    {
        picture.save(folder.join(name).with_extension("png"))?;
    }
    Ok(())
}

/// `paint` gives a pixel's colour and how well it is covered.
fn painted([width, height]: [u32; 2], paint: impl Fn(f64, f64) -> (Colour, f64)) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let ([r, g, b], cover) = paint(x.into(), y.into());
        Rgba([r, g, b, 255.0 * cover].map(|level| level as u8))
    })
}

fn mix(from: Colour, to: Colour, part: f64) -> Colour {
    std::array::from_fn(|c| from[c] + (to[c] - from[c]) * part.clamp(0.0, 1.0))
}

fn sunset(x: f64, y: f64) -> Colour {
    let dusk = mix(NAVY, [190.0, 72.0, 120.0], y / 330.0);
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

/// Pixels inside a rectangle with rounded corners, from a point that is `offset` from its middle.
fn depth_in(offset: [f64; 2], half: [f64; 2], radius: f64) -> f64 {
    let [x, y] = [0, 1].map(|axis| (offset[axis].abs() - half[axis] + radius).max(0.0));
    radius - libm::hypot(x, y)
}

fn chart(x: f64, y: f64) -> Colour {
    let bar = ((x - 90.0) / 185.0).floor();
    let half = [70.0, 30.0 + 28.0 * bar];
    let depth = depth_in([x - 160.0 - 185.0 * bar, y - 630.0 + half[1]], half, 8.0);
    mix(
        [255.0; 3],
        mix(NAVY, CORAL, bar / 5.0),
        if (0.0..6.0).contains(&bar) { depth } else { 0.0 },
    )
}

fn home_screen(x: f64, y: f64) -> (Colour, f64) {
    let (column, row) =
        (((x - 28.0) / 86.0).floor().clamp(0.0, 3.0), ((y - 240.0) / 92.0).floor().clamp(0.0, 3.0));
    let icon = depth_in([x - 71.0 - 86.0 * column, y - 286.0 - 92.0 * row], [30.0; 2], 14.0);
    let screen = mix(
        mix(NAVY, [70.0, 30.0, 90.0], y / 840.0),
        ICONS[(column + 3.0 * row) as usize % ICONS.len()],
        icon,
    );
    let body = depth_in([x - 199.5, y - 419.5], [200.0, 420.0], 48.0);
    (mix([46.0, 46.0, 52.0], screen, body - 10.0), body)
}

fn write(
    picture: &mut RgbaImage,
    font: &FontRef<'_>,
    text: &str,
    size: f32,
    [left, baseline]: [f32; 2],
    ink: Colour,
) {
    for (index, character) in text.chars().enumerate() {
        let position = point(left + index as f32 * 0.517 * size, baseline);
        let Some(glyph) =
            font.outline_glyph(font.glyph_id(character).with_scale_and_position(size, position))
        else {
            continue;
        };
        let corner = glyph.px_bounds().min;
        glyph.draw(|x, y, coverage| {
            let Rgba([r, g, b, a]) =
                picture.get_pixel_mut(corner.x as u32 + x, corner.y as u32 + y);
            [*r, *g, *b] =
                mix([*r, *g, *b].map(f64::from), ink, coverage.into()).map(|level| level as u8);
            *a = (*a).max((255.0 * coverage) as u8);
        });
    }
}
