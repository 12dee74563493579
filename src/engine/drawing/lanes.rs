//! Arithmetic on a block of pixels at once. It is all in whole numbers, so every processor agrees.

use std::array::from_fn;

use bytemuck::cast;
use wide::{u8x16, u16x8, u32x4};

use super::colour::Rgba;

/// This many neighbouring pixels make a block.
pub const BLOCK: usize = 8;

/// Each pixel's ink, coverage or opacity, up to 255. Sixteen bits leave it room to be multiplied.
#[derive(Clone, Copy)]
pub struct Amounts(pub u16x8);

impl Amounts {
    #[inline]
    pub fn all(amount: u8) -> Self {
        Self(u16x8::splat(amount.into()))
    }

    #[inline]
    pub fn of(bytes: [u8; BLOCK]) -> Self {
        Self(widen(cast([bytes, [0; BLOCK]]))[0])
    }

    #[inline]
    pub fn bytes(self) -> [u8; BLOCK] {
        cast::<_, [[u8; BLOCK]; 2]>(narrow([self.0; 2]))[0]
    }

    /// Returns 255 less each amount.
    #[inline]
    pub fn rest(self) -> Self {
        Self(self.0 ^ u16x8::splat(255))
    }

    #[inline]
    pub fn plus(self, more: Self) -> Self {
        Self(self.0 + more.0)
    }

    #[inline]
    pub fn greater(self, other: Self) -> Self {
        Self(self.0.cast_signed().max(other.0.cast_signed()).cast_unsigned())
    }

    /// Returns the amounts where `other` has any, and then the rest.
    #[inline]
    pub fn split_by(self, other: Self) -> (Self, Self) {
        let rest = self.0 & other.0.simd_eq(u16x8::ZERO);
        (Self(self.0 - rest), Self(rest))
    }

    /// Does what [`super::colour::scale`] does, to each pixel.
    #[inline]
    pub fn scale(self, by: Self) -> Self {
        Self((self.0 * by.0 + u16x8::splat(128)).mul_keep_high(u16x8::splat(257)))
    }

    /// Does what [`super::colour::mix`] does, to each pixel.
    #[inline]
    pub fn mix(self, to: Self, amount: Self) -> Self {
        self.scale(amount.rest()).plus(to.scale(amount))
    }
}

/// A block's colours are premultiplied, with two pixels' channels in each vector.
#[derive(Clone, Copy)]
pub struct Rgbas([u16x8; 4]);

impl Rgbas {
    #[inline]
    pub fn all(colour: Rgba) -> Self {
        Self::of([colour; BLOCK])
    }

    #[inline]
    pub fn of(colours: [Rgba; BLOCK]) -> Self {
        let [left, right]: [u8x16; 2] = cast(colours);
        Self(cast([widen(left), widen(right)]))
    }

    #[inline]
    pub fn bytes(self) -> [Rgba; BLOCK] {
        let [a, b, c, d] = self.0;
        cast([narrow([a, b]), narrow([c, d])])
    }

    /// Moves each pixel toward `to` by its own one of `parts`, which are in 256ths.
    #[inline]
    pub fn lerp(self, to: Self, parts: u16x8) -> Self {
        let parts = for_each_channel(parts);
        let half = u16x8::splat(128);
        Self(from_fn(|i| ((self.0[i] << 8) + (to.0[i] - self.0[i]) * parts[i] + half) >> 8))
    }

    /// Mixes toward `to`, which is reached at an amount of 255.
    #[inline]
    pub fn toward(self, to: Self, Amounts(amounts): Amounts) -> Self {
        self.lerp(to, amounts + (amounts >> 7))
    }

    #[inline]
    pub fn scale(self, by: Amounts) -> Self {
        let by = for_each_channel(by.0);
        Self(from_fn(|i| Amounts(self.0[i]).scale(Amounts(by[i])).0))
    }

    #[inline]
    pub fn alphas(self) -> Amounts {
        Amounts(u16x8::from_array(cast::<_, [[u16; 4]; BLOCK]>(self.0).map(|[.., alpha]| alpha)))
    }

    #[inline]
    pub fn over(self, below: Self) -> Self {
        let below = below.scale(self.alphas().rest());
        Self(from_fn(|i| self.0[i] + below.0[i]))
    }
}

#[inline]
fn widen(bytes: u8x16) -> [u16x8; 2] {
    [u16x8::from_u8x16_low(bytes), u16x8::from_u8x16_high(bytes)]
}

/// Packs sixteen amounts into bytes. Any that is over 255 becomes 255.
#[inline]
pub fn narrow([left, right]: [u16x8; 2]) -> u8x16 {
    u8x16::narrow_i16x8(left.cast_signed(), right.cast_signed())
}

#[inline]
fn for_each_channel(values: u16x8) -> [u16x8; 4] {
    let [left, right]: [u32x4; 2] =
        cast([values.interleave_low(values), values.interleave_high(values)]);
    cast([left, right].map(|pairs| [pairs.interleave_low(pairs), pairs.interleave_high(pairs)]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::engine::drawing::colour::{mix, scale};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_block_of_ink_mixes_as_each_of_its_pixels_would(from: [u8; BLOCK], to: [u8; BLOCK], by: [u8; BLOCK]) {
            let mixed = Amounts::of(from).mix(Amounts::of(to), Amounts::of(by)).bytes();
            prop_assert_eq!(mixed, from_fn(|x| mix(from[x], to[x], by[x])));
        }

        #[test]
        fn a_block_of_colours_blends_as_each_of_its_channels_would(top: [Rgba; BLOCK], below: [Rgba; BLOCK], by: [u8; BLOCK]) {
            let over = Rgbas::of(top).over(Rgbas::of(below)).bytes();
            let toward = Rgbas::of(below).toward(Rgbas::of(top), Amounts::of(by)).bytes();
            for (x, c) in (0..BLOCK).flat_map(|x| (0..4).map(move |c| (x, c))) {
                prop_assert_eq!(over[x][c], top[x][c].saturating_add(scale(below[x][c], 255 - top[x][3])));
                prop_assert!(toward[x][c].abs_diff(mix(below[x][c], top[x][c], by[x])) <= 1);
            }
        }
    }
}
