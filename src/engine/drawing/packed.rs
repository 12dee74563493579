//! Arithmetic on all four channels of a colour at once.

use super::colour::Rgba;

const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
const HALVES: u64 = 0x0080_0080_0080_0080;

/// Each channel in the low half of sixteen bits, which leaves it room to be multiplied.
#[derive(Clone, Copy)]
pub struct Packed(u64);

impl Packed {
    #[inline]
    pub fn of(colour: Rgba) -> Self {
        let bits = u64::from(u32::from_le_bytes(colour));
        Self((bits | bits << 24) & LOW_BYTES)
    }

    #[inline]
    pub fn bytes(self) -> Rgba {
        ((self.0 | self.0 >> 24) as u32).to_le_bytes()
    }

    /// `part` is in 256ths.
    #[inline]
    pub fn lerp(self, to: Self, part: u32) -> Self {
        let part = u64::from(part);
        Self((self.0 * (256 - part) + to.0 * part + HALVES) >> 8 & LOW_BYTES)
    }

    /// All the way at an `amount` of 255.
    #[inline]
    pub fn toward(self, to: Self, amount: u8) -> Self {
        self.lerp(to, u32::from(amount) + u32::from(amount >> 7))
    }
}
