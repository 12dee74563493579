//! A finished picture, held as bands of rows that frames can share.

use std::fmt;
use std::sync::{Arc, Mutex};

use crate::engine::drawing::colour::Ramp;
use crate::engine::units::Size;

pub const BAND_ROWS: u32 = 32;
/// No pixel has this amount of ink, which leaves animations one palette entry for "unchanged".
pub const UNUSED_INK: u8 = 1;

/// A hash of what something is made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ContentHash(pub u64);

pub struct Band {
    pub key: ContentHash,
    pub pixels: Vec<u8>,
}

/// The buffers of dropped bands. Left to the allocator they go back to the system, and faulting
/// their pages in again costs as much as drawing on them.
static SPARE_PIXELS: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());
const MOST_SPARE_BYTES: usize = 64 << 20;

/// Returns a buffer of `length` bytes, which may still hold another band's pixels.
pub fn spare_pixels(length: usize) -> Vec<u8> {
    let mut pixels = SPARE_PIXELS.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
    pixels.reserve_exact(length.saturating_sub(pixels.len()));
    pixels.resize(length, 0);
    pixels
}

pub fn blank_pixels(length: usize) -> Vec<u8> {
    let mut pixels = spare_pixels(0);
    pixels.reserve_exact(length);
    pixels.resize(length, 0);
    pixels
}

impl Drop for Band {
    fn drop(&mut self) {
        if let Ok(mut spare) = SPARE_PIXELS.lock()
            && spare.len() * self.pixels.capacity() < MOST_SPARE_BYTES
        {
            spare.push(std::mem::take(&mut self.pixels));
        }
    }
}

/// A finished picture.
#[derive(Clone)]
pub struct Frame {
    pub(crate) size: Size,
    /// With a ramp a pixel is one byte of ink; without, four of straight RGBA.
    pub(crate) ramp: Option<Ramp>,
    pub(crate) bands: Vec<Arc<Band>>,
}

impl Frame {
    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.size.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.size.height
    }

    /// Four bytes a pixel, with straight alpha, row by row from the top.
    pub fn to_rgba(&self) -> Vec<u8> {
        let table = self.ramp.map(Ramp::table);
        let mut rgba = Vec::with_capacity(self.size.pixels() * 4);
        for band in &self.bands {
            match &table {
                Some(table) => {
                    rgba.extend(band.pixels.iter().flat_map(|&ink| table[usize::from(ink)]))
                }
                None => rgba.extend_from_slice(&band.pixels),
            }
        }
        rgba
    }

    pub(crate) fn bytes_per_pixel(&self) -> usize {
        if self.ramp.is_some() { 1 } else { 4 }
    }

    pub(crate) fn bytes_per_row(&self) -> usize {
        self.size.width as usize * self.bytes_per_pixel()
    }

    pub(crate) fn row(&self, y: u32) -> &[u8] {
        let length = self.bytes_per_row();
        &self.bands[(y / BAND_ROWS) as usize].pixels[(y % BAND_ROWS) as usize * length..][..length]
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame({})", self.size)
    }
}
