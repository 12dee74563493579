//! The text that a PNG, a GIF, an SVG or a page holds beside its picture.
//!
//! Each is read by its format's own decoder, since other programs store the same text in other
//! ways: ImageMagick compresses it, and Inkscape escapes its quotes. No pixel is decoded, and the
//! file is read as a stream, so a picture of any size costs next to nothing.

use std::io::{self, BufRead};

use gif::streaming_decoder::{self, Block, OutputBuffer};
use quick_xml::events::Event;

use super::loaded::Cause;
use crate::engine::scene::FileFormat;
use crate::shell::carried_recipe::{IN_A_PAGE, MOST_BYTES};

/// A compressed chunk is unpacked no further than this, which is well past the largest recipe.
const MOST_UNPACKED_BYTES: usize = 4 * MOST_BYTES;

/// The format of a file with this `start`, if it is one that can carry a recipe.
pub fn format_of(start: &[u8]) -> Option<FileFormat> {
    let is_a_page = || {
        let words = String::from_utf8_lossy(&start[..start.len().min(256)]).to_lowercase();
        words.contains("<!doctype html") || words.contains("<html")
    };
    match image::guess_format(start) {
        Ok(image::ImageFormat::Png) => Some(FileFormat::Png),
        Ok(image::ImageFormat::Gif) => Some(FileFormat::Gif),
        _ if !is_markup(start) => None,
        _ => Some(if is_a_page() { FileFormat::Html } else { FileFormat::Svg }),
    }
}

/// Adds what it finds to `text`. After an error, that holds whatever came before the damage.
pub fn read(mut picture: impl BufRead, text: &mut String) -> Result<(), Cause> {
    match format_of(picture.fill_buf()?) {
        Some(FileFormat::Png) => of_png(picture, text),
        Some(FileFormat::Gif) => of_gif(picture, text),
        Some(FileFormat::Svg) => of_svg(picture, text),
        Some(FileFormat::Html) => of_page(picture, text),
        _ => Ok(()),
    }
}

/// Whether a file with this `start` is XML or HTML.
pub fn is_markup(start: &[u8]) -> bool {
    let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    text.trim_ascii_start().starts_with(b"<")
}

/// Gives `decode` the picture a piece at a time. It returns how many bytes it has taken, and
/// whether it has reached the picture's end.
fn feed(
    mut picture: impl BufRead,
    mut decode: impl FnMut(&[u8]) -> Result<(usize, bool), Cause>,
) -> Result<(), Cause> {
    loop {
        let bytes = picture.fill_buf()?;
        if bytes.is_empty() {
            return Err(io::Error::other("it is cut short").into());
        }
        let (taken, has_ended) = decode(bytes)?;
        if has_ended {
            return Ok(());
        }
        picture.consume(taken);
    }
}

fn of_png(picture: impl BufRead, text: &mut String) -> Result<(), Cause> {
    let mut decoder = png::StreamingDecoder::new();
    // The recipe's own checksum tells whether it is whole. A chunk that failed this one would be
    // dropped in silence.
    decoder.set_ignore_crc(true);
    decoder.set_ignore_iccp_chunk(true);
    let outcome = feed(picture, |bytes| {
        let (taken, decoded) = decoder.update(bytes, None)?;
        Ok((taken, matches!(decoded, png::Decoded::ChunkComplete(png::chunk::IEND))))
    });
    let Some(info) = decoder.info() else { return outcome };
    text.extend(info.uncompressed_latin1_text.iter().map(|chunk| chunk.text.as_str()));
    // ImageMagick keeps whole colour profiles as text too, so only the recipe's own chunk is
    // unpacked.
    let is_ours = |keyword: &str| keyword.eq_ignore_ascii_case("recipe");
    if let Some(chunk) = info.compressed_latin1_text.iter().find(|chunk| is_ours(&chunk.keyword)) {
        let mut chunk = chunk.clone();
        chunk.decompress_text_with_limit(MOST_UNPACKED_BYTES)?;
        *text += &chunk.get_text()?;
    }
    if let Some(chunk) = info.utf8_text.iter().find(|chunk| is_ours(&chunk.keyword)) {
        let mut chunk = chunk.clone();
        chunk.decompress_text_with_limit(MOST_UNPACKED_BYTES)?;
        *text += &chunk.get_text()?;
    }
    outcome
}

fn of_gif(picture: impl BufRead, text: &mut String) -> Result<(), Cause> {
    use streaming_decoder::Decoded::{BlockStart, SubBlock};
    let mut decoder = streaming_decoder::StreamingDecoder::new();
    feed(picture, |bytes| {
        let (taken, decoded) = decoder.update(bytes, &mut OutputBuffer::None)?;
        if let SubBlock { ext, .. } = decoded
            && ext.into_known() == Some(gif::Extension::Comment)
        {
            *text += &String::from_utf8_lossy(decoder.last_ext_sub_block());
        }
        Ok((taken, matches!(decoded, BlockStart(Block::Trailer))))
    })
}

/// Only `<metadata>` counts, so the words in the picture cannot pass for a recipe.
fn of_svg(picture: impl BufRead, text: &mut String) -> Result<(), Cause> {
    let mut reader = quick_xml::Reader::from_reader(picture);
    let mut buffer = Vec::new();
    let mut is_in_metadata = false;
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) if tag.local_name().as_ref() == "metadata" => is_in_metadata = true,
            Event::End(tag) if tag.local_name().as_ref() == "metadata" => is_in_metadata = false,
            Event::Text(words) if is_in_metadata => *text += &words.xml10_content(),
            Event::CData(words) if is_in_metadata => *text += &words.xml10_content(),
            Event::GeneralRef(name) if is_in_metadata => {
                let reference = format!("&{};", name.xml10_content());
                *text += &quick_xml::escape::unescape(&reference).unwrap_or_default();
            }
            Event::Eof => return Ok(()),
            _ => buffer.clear(),
        }
    }
}

/// A page's scripts are no XML, so its element is found by its opening, which no escaped text can
/// hold.
fn of_page(page: impl BufRead, text: &mut String) -> Result<(), Cause> {
    for line in page.split(b'\n') {
        if let Some((_, rest)) = String::from_utf8_lossy(&line?).split_once(IN_A_PAGE) {
            *text += &quick_xml::escape::unescape(rest)?;
        }
    }
    Ok(())
}
