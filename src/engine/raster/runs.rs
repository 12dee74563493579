//! Coverage, kept as the blocks of pixels that have any.

/// Pixels are handled this many at a time, which the compiler turns into vector operations.
pub const BLOCK: usize = 8;

pub type Inks = [u8; BLOCK];

/// A block, repeated to the right. No picture has a side too long for 16 bits.
///
/// The last block of a row may overhang the picture, with no ink where it does.
#[derive(Clone, Copy, PartialEq)]
pub struct Run {
    pub y: u16,
    pub x: u16,
    pub repeats: u16,
    pub ink: Inks,
}

/// Blocks come row by row, from the left.
#[inline]
pub fn push(runs: &mut Vec<Run>, x: usize, y: usize, ink: Inks) {
    if ink == [0; BLOCK] {
        return;
    }
    let (x, y) = (x as u16, y as u16);
    match runs.last_mut() {
        Some(run) if run.ink == ink && run.y == y && run.x + run.repeats * BLOCK as u16 == x => {
            run.repeats += 1
        }
        _ => runs.push(Run { y, x, repeats: 1, ink }),
    }
}
