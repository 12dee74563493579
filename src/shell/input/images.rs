//! Decoding the picture that goes on the glass.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::engine::drawing::texture::Texture;
use crate::engine::units::Size;
use crate::engine::units::limits::PICTURE_MEGAPIXELS;

/// The largest allowed picture with 16-bit RGBA samples and no compression, and some to spare.
const MOST_BYTES: u64 = 9_000_000 * PICTURE_MEGAPIXELS as u64;

pub fn decode(path: &Path) -> Result<Texture, Box<dyn std::error::Error>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MOST_BYTES {
        let largest = format!("a picture of {PICTURE_MEGAPIXELS} megapixels");
        return Err(format!("it is not a file, or is too large to be {largest}").into());
    }
    let bytes = fs::read(path)?;
    let mut reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format()?;
    match reader.format() {
        Some(ImageFormat::Jpeg) if is_cut_short(&bytes) => {
            return Err("it is damaged: the JPEG is cut short".into());
        }
        Some(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP) => {}
        _ => return Err("it is not a PNG, JPEG or WebP".into()),
    }
    let mut memory = image::Limits::no_limits();
    memory.max_alloc = Some(MOST_BYTES);
    reader.limits(memory);
    let damaged = |cause| format!("it is damaged: {cause}");
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.min(height) == 0 {
        return Err("it has no pixels".into());
    }
    Size::checked(width.into(), height.into()).map_err(|size| format!("it is {size}"))?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    let picture = picture.into_rgba8();
    Ok(Texture::new(Size { width: picture.width(), height: picture.height() }, &picture))
}

/// The JPEG decoder fills a missing tail with grey and reports nothing, so look for an end marker
/// after the first scan. Headers are skipped by length, since they may hold a whole thumbnail.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let &[0xff, marker, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        let skipped =
            if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(skipped..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
