//! GIF's compression, for pictures that are mostly long runs.
//!
//! The `gif` crate's encoder walks its dictionary a pixel at a time. This one knows the code for a
//! run of each length, and goes straight to it. With the crate's, the whole of a command that
//! writes a GIF takes about a fifth longer.

use super::change::common_prefix;

const BITS_PER_PIXEL: u8 = 8;
const CLEAR: u16 = 1 << BITS_PER_PIXEL;
const END: u16 = CLEAR + 1;
const LONGEST_CODE: u32 = 12;
/// Four slots for each code keep the searches short.
const SLOT_BITS: u32 = LONGEST_CODE + 2;

struct Dictionary {
    /// A phrase's code, below the code and the pixel that it is made from. Zero is an empty slot.
    slots: Vec<u32>,
    /// Each pixel has the codes of its runs here, from the shortest up.
    runs: Vec<Vec<u16>>,
    next: u16,
}

impl Dictionary {
    fn new() -> Self {
        Self {
            slots: vec![0; 1 << SLOT_BITS],
            runs: (0..CLEAR).map(|pixel| vec![pixel]).collect(),
            next: END + 1,
        }
    }

    fn clear(&mut self) {
        self.slots.fill(0);
        self.runs.iter_mut().for_each(|codes| codes.truncate(1));
        self.next = END + 1;
    }

    /// The code of a phrase with one more pixel. If it has none, it is given the next.
    fn extend(&mut self, phrase: u16, pixel: u8) -> Option<u16> {
        let key = u32::from(phrase) << BITS_PER_PIXEL | u32::from(pixel);
        let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS)) as usize;
        while self.slots[slot] != 0 {
            if self.slots[slot] >> LONGEST_CODE == key {
                return Some(self.slots[slot] as u16 % (1 << LONGEST_CODE));
            }
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        self.slots[slot] = key << LONGEST_CODE | u32::from(self.next);
        let runs = &mut self.runs[usize::from(pixel)];
        runs.extend((runs.last() == Some(&phrase)).then_some(self.next));
        None
    }
}

/// A frame's data as the `gif` crate takes it ready-made.
pub fn compress(mut pixels: &[u8]) -> Vec<u8> {
    let mut bytes = vec![BITS_PER_PIXEL];
    let mut held = 0_u32;
    let mut count = 0;
    // A code is as wide as the highest one so far.
    let mut put = |code: u16, next: u16| {
        held |= u32::from(code) << count;
        count += (next - 1).ilog2() + 1;
        while count >= 8 {
            bytes.push(held as u8);
            held >>= 8;
            count -= 8;
        }
    };
    let mut dictionary = Dictionary::new();
    put(CLEAR, dictionary.next);
    while let Some(&first) = pixels.first() {
        let runs = &dictionary.runs[usize::from(first)];
        let run = &pixels[..runs.len().min(pixels.len())];
        let mut length = 1 + common_prefix(run, &run[1..]);
        let mut phrase = runs[length - 1];
        while let Some(longer) =
            pixels.get(length).and_then(|&pixel| dictionary.extend(phrase, pixel))
        {
            phrase = longer;
            length += 1;
        }
        put(phrase, dictionary.next);
        pixels = &pixels[length..];
        dictionary.next += 1;
        if dictionary.next == 1 << LONGEST_CODE {
            put(CLEAR, dictionary.next);
            dictionary.clear();
        }
    }
    put(END, dictionary.next);
    bytes.extend((count > 0).then_some(held as u8));
    bytes
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_gif_crate_reads_back_any_runs(runs in prop::collection::vec((prop_oneof![0..3_u8, any::<u8>()], prop_oneof![9 => 1..3_usize, 1 => 1..400_usize]), 1..9000)) {
            let mut pixels = Vec::from_iter(runs.into_iter().flat_map(|(ink, count)| vec![ink; count]));
            pixels.resize(pixels.len().next_multiple_of(16), 0);
            let width = 16;
            let height = (pixels.len() / 16) as u16;
            let mut file = Vec::new();
            let frame = gif::Frame { width, height, buffer: compress(&pixels).into(), ..gif::Frame::default() };
            gif::Encoder::new(&mut file, width, height, &[0; 768]).unwrap().write_lzw_pre_encoded_frame(&frame).unwrap();
            let mut options = gif::DecodeOptions::new();
            options.check_lzw_end_code(true);
            prop_assert!(*options.read_info(&file[..]).unwrap().read_next_frame().unwrap().unwrap().buffer == *pixels);
        }
    }
}
