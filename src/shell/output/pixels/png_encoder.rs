//! Frames to PNG data. A band that is as it was in the frame before is not compressed again.

use std::io::{self, Write};
use std::sync::Arc;

use png::{BitDepth, ColorType, Writer, chunk};
use rayon::prelude::*;

use super::deflate;
use super::deflate::Compressed;
use crate::engine::drawing::colour::{Ramp, Rgba};
use crate::engine::error::{Error, Result};
use crate::engine::raster::{Band, Cache, Frame};
use crate::engine::units::Size;

pub enum Colours {
    Grey,
    Palette(Box<[Rgba; 256]>),
    Full,
}

impl Colours {
    /// Returns the colours of a frame with this `ramp`. One with no ramp is in full colour.
    pub fn of(ramp: Option<Ramp>) -> Self {
        match ramp {
            Some(ramp) if ramp.is_grey() => Self::Grey,
            Some(ramp) => Self::Palette(Box::new(ramp.table())),
            None => Self::Full,
        }
    }
}

/// Writes everything that comes before the pixels.
pub fn begin<W: Write>(out: W, size: Size, colours: &Colours) -> io::Result<Writer<W>> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_depth(BitDepth::Eight);
    encoder.add_text_chunk("Software".into(), env!("CARGO_PKG_NAME").into())?;
    match colours {
        Colours::Grey => encoder.set_color(ColorType::Grayscale),
        Colours::Full => encoder.set_color(ColorType::Rgba),
        Colours::Palette(table) => {
            encoder.set_color(ColorType::Indexed);
            encoder
                .set_palette(table.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<u8>>());
            if let Some(last) = table.iter().rposition(|colour| colour[3] < 255) {
                encoder
                    .set_trns(table[..=last].iter().map(|colour| colour[3]).collect::<Vec<u8>>());
            }
        }
    }
    Ok(encoder.write_header()?)
}

#[derive(Default)]
pub struct Encoder(Cache<Arc<io::Result<Compressed>>>);

impl Encoder {
    /// Returns each frame's compressed pixels.
    pub fn streams(&mut self, frames: &[&Frame]) -> io::Result<Vec<Vec<u8>>> {
        let bands: Vec<Vec<_>> = frames
            .iter()
            .map(|frame| frame.bands.iter().map(|band| (band.key, band)).collect())
            .collect();
        let compress = |frame: usize, band: &&Arc<Band>| {
            Arc::new(deflate::compress(
                &band.pixels,
                frames[frame].bytes_per_row(),
                frames[frame].bytes_per_pixel(),
            ))
        };
        let (parts, slots) = self.0.fetch(&bands, compress);
        let parts: Vec<&Compressed> = parts
            .iter()
            .map(|part| (**part).as_ref().map_err(|cause| io::Error::other(cause.to_string())))
            .collect::<io::Result<_>>()?;
        Ok(slots.iter().map(|slots| deflate::join(slots.iter().map(|&slot| parts[slot]))).collect())
    }

    /// Returns each frame's whole file.
    pub fn encode(&mut self, frames: &[&Frame]) -> io::Result<Vec<Vec<u8>>> {
        let file = |(frame, stream): (&&Frame, Vec<u8>)| {
            let colours = Colours::of(frame.ramp);
            let mut bytes = Vec::with_capacity(stream.len() + 2048);
            let mut writer = begin(&mut bytes, frame.size, &colours)?;
            writer.write_chunk(chunk::IDAT, &stream)?;
            writer.finish()?;
            Ok(bytes)
        };
        frames.par_iter().zip(self.streams(frames)?).map(file).collect()
    }
}

/// A still PNG file's bytes.
pub fn file_bytes(frame: &Frame) -> Result<Vec<u8>> {
    let bytes = Encoder::default()
        .encode(&[frame])
        .map_err(|cause| Error::failure(format!("cannot encode a PNG: {cause}")))?;
    Ok(bytes.concat())
}
