//! Bleeding colours outward into the pixels that are not seen.
//!
//! Other programs filter a picture's colour apart from its alpha: a game engine when it scales a
//! texture, and a video encoder when it halves the chroma. Whatever colour lies under a clear pixel
//! then seeps into the edge beside it, and black there gives a dark fringe.

use crate::engine::drawing::colour::Rgba;
use crate::engine::raster::Frame;
use crate::engine::units::Size;

/// No filter reaches further than this many pixels at a picture's own size.
pub const FILTER_REACH: usize = 4;

/// Copies the pixels that are set into their neighbours that are not, ring by ring, for `reach`
/// pixels.
pub fn bleed(pixels: &mut [Rgba], size: Size, mut is_set: Vec<bool>, reach: usize) {
    let borders_unset = |index: usize| neighbours(index, size).any(|next| !is_set[next]);
    let mut ring = Vec::from_iter((0..pixels.len()).filter(|&i| is_set[i] && borders_unset(i)));
    let mut rings = 0;
    while rings < reach && !ring.is_empty() {
        for from in std::mem::take(&mut ring) {
            for to in neighbours(from, size) {
                if !is_set[to] {
                    is_set[to] = true;
                    pixels[to] = pixels[from];
                    ring.push(to);
                }
            }
        }
        rings += 1;
    }
}

/// Gives the clear pixels within `reach` of a visible one its colour. They stay clear.
pub fn bleed_under_clear(pixels: &mut [Rgba], size: Size, reach: usize) {
    let is_visible = Vec::from_iter(pixels.iter().map(|pixel| pixel[3] > 0));
    bleed(pixels, size, is_visible.clone(), reach);
    for (pixel, is_visible) in pixels.iter_mut().zip(is_visible) {
        if !is_visible {
            pixel[3] = 0;
        }
    }
}

/// The frame as straight RGBA that can be filtered without a fringe.
pub fn bled_rgba(frame: &Frame, is_transparent: bool) -> Vec<u8> {
    let mut rgba = frame.to_rgba();
    // A line picture has its ink's colour in every pixel already.
    if is_transparent && frame.ramp.is_none() {
        bleed_under_clear(rgba.as_chunks_mut().0, frame.size, FILTER_REACH);
    }
    rgba
}

fn neighbours(index: usize, size: Size) -> impl Iterator<Item = usize> {
    let width = size.width as usize;
    let column = index % width;
    let left = (column > 0).then(|| index - 1);
    let right = (column + 1 < width).then_some(index + 1);
    let above = index.checked_sub(width);
    let below = (index + width < size.pixels()).then_some(index + width);
    [left, right, above, below].into_iter().flatten()
}
