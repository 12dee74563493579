//! Text in the embedded font.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, point};

use crate::engine::drawing::{CHARACTER_WIDTH, Rect, Text};

static FONT: LazyLock<Option<FontRef<'static>>> =
    LazyLock::new(|| FontRef::try_from_slice(dejavu::sans_mono::regular()).ok());

/// Writes the coverage of `text` into `mask`, which holds the pixels of `area`.
pub fn draw(text: &Text, area: Rect, mask: &mut [u8]) {
    let Some(font) = &*FONT else { return };
    let scale = text.size * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
    let left = text.left();
    for (index, character) in text.content.chars().enumerate() {
        let position = point(left + index as f32 * CHARACTER_WIDTH * text.size, text.at.y);
        let Some(glyph) =
            font.outline_glyph(font.glyph_id(character).with_scale_and_position(scale, position))
        else {
            continue;
        };
        let corner = glyph.px_bounds().min;
        let (x0, y0) =
            (corner.x as i64 - i64::from(area.left), corner.y as i64 - i64::from(area.top));
        let (width, height) = (i64::from(area.width()), i64::from(area.height()));
        glyph.draw(|x, y, coverage| {
            let (x, y) = (x0 + i64::from(x), y0 + i64::from(y));
            if (0..width).contains(&x) && (0..height).contains(&y) {
                let pixel = &mut mask[(y * width + x) as usize];
                *pixel = pixel.saturating_add((coverage * 255.0 + 0.5) as u8);
            }
        });
    }
}
