//! Decoding the picture that goes on the glass.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::colour_space;
use super::loaded::{Cause, ContentHash, PICTURES, check_room};
use crate::engine::drawing::texture::Texture;
use crate::engine::units::Size;
use crate::engine::units::limits::PICTURE_MEGAPIXELS;

/// The largest allowed picture with 16-bit RGBA samples and no compression, and some to spare.
const MOST_BYTES: u64 = 9_000_000 * PICTURE_MEGAPIXELS as u64;
/// Beside the decoded pixels, this many bytes for each are needed for a while: by a progressive
/// JPEG's coefficients, or by the copy in RGBA and its reduced copies.
const WORKING_BYTES_PER_PIXEL: usize = 6;

pub fn read(path: &Path) -> Result<Arc<Texture>, Cause> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MOST_BYTES {
        let largest = format!("a picture of {PICTURE_MEGAPIXELS} megapixels");
        return Err(format!("it is not a file, or is too large to be {largest}").into());
    }
    check_room(metadata.len() as usize)?;
    let bytes = fs::read(path)?;
    let contents = ContentHash::of(&bytes);
    if let Some(texture) = PICTURES.find(contents) {
        return Ok(texture);
    }
    let texture = decode(&bytes)?;
    let memory = texture.bytes();
    Ok(PICTURES.add(contents, texture, memory))
}

/// The picture comes out upright and in sRGB.
fn decode(bytes: &[u8]) -> Result<Texture, Cause> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    match reader.format() {
        Some(ImageFormat::Jpeg) if is_cut_short(bytes) => {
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
    let exif = decoder.exif_metadata().map_err(damaged)?.or_else(|| exif_after_pixels(bytes));
    // Some tools keep in a WebP or a PNG the header that the data has in a JPEG. `image` then finds
    // no orientation, and the photograph would lie on its side.
    let exif = exif.as_deref().map(|exif| exif.strip_prefix(b"Exif\0\0").unwrap_or(exif));
    let orientation =
        exif.and_then(Orientation::from_exif_chunk).unwrap_or(Orientation::NoTransforms);
    let profile = colour_space::profile(bytes, decoder.icc_profile().ok().flatten().as_deref());
    let working_bytes = WORKING_BYTES_PER_PIXEL * Size { width, height }.pixels();
    check_room(bytes.len() + decoder.total_bytes() as usize + working_bytes)?;

    let picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let mut picture = DynamicImage::from(colour_space::to_srgb(picture, profile.as_ref()));
    picture.apply_orientation(orientation);
    let size = Size { width: picture.width(), height: picture.height() };
    let pixels = bytemuck::cast_slice_box(picture.into_bytes().into_boxed_slice());
    Ok(Texture::new(size, pixels.into_vec()))
}

/// ImageMagick writes a PNG's EXIF data after its pixels, where `image` does not look.
fn exif_after_pixels(bytes: &[u8]) -> Option<Vec<u8>> {
    // Getting there reads all the pixels, which is a waste where there is no such chunk.
    bytes.array_windows().find(|&name| *name == png::chunk::eXIf.0)?;
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    reader.finish().ok()?;
    reader.info().exif_metadata.as_deref().map(Vec::from)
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
