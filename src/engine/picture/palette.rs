//! Colours that readers with any common colour blindness can tell apart.

use crate::engine::drawing::colour::{Ramp, Rgb};

pub const KINDS: usize = 5;
pub const STEPS: usize = 6;

#[derive(Debug)]
pub struct Hues {
    /// These are for things with no order. Blue and orange come first, as the pair that differs
    /// most.
    pub kinds: [Rgb; KINDS],
    /// These are for an amount. Each is darker than the one before, so the order survives in grey
    /// too.
    pub steps: [Rgb; STEPS],
    /// Small letters need more contrast than a line does.
    pub orange_text: Rgb,
}

const fn hex(code: u32) -> Rgb {
    let [_, r, g, b] = code.to_be_bytes();
    Rgb([r, g, b])
}

/// The kinds follow Okabe and Ito's set.
const ON_DARK: Hues = Hues {
    kinds: [hex(0x56b4e9), hex(0xe69f00), hex(0x009e73), hex(0xf8f08c), hex(0xb04ce6)],
    steps: [
        hex(0xfcf6a8),
        hex(0xfdc22f),
        hex(0xf08547),
        hex(0xd45580),
        hex(0xb048c8),
        hex(0x4238b4),
    ],
    orange_text: hex(0xe69f00),
};
const ON_LIGHT: Hues = Hues {
    kinds: [hex(0x0072b2), hex(0xd55e00), hex(0x1fa68a), hex(0x5c1a33), hex(0x3a1fd6)],
    steps: [
        hex(0xf0b400),
        hex(0xe8762c),
        hex(0xc94466),
        hex(0x9c28a0),
        hex(0x441090),
        hex(0x0c0c30),
    ],
    orange_text: hex(0xa84800),
};

pub fn hues(ramp: Ramp) -> &'static Hues {
    if ramp.darkens() { &ON_LIGHT } else { &ON_DARK }
}
