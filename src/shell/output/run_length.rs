//! Deflate for pictures that are long runs with a few pixels of line between them.
//!
//! A general compressor takes a byte at a time, and its branches go wrong at every line. This finds
//! the runs in 64 bytes at once, and then lists and codes them with hardly a branch.

use bytemuck::cast;
use wide::{u8x16, u16x8};

use super::huffman::{Bits, BlockWriter, SYMBOLS};

const END_OF_BLOCK: usize = 256;
const SHORTEST_MATCH: usize = 3;
const LONGEST_MATCH: usize = 258;
/// Bytes or tokens that are handled at once.
const LANES: usize = 16;
const WORD: usize = 64;

/// A byte as it is, or from [`MATCH`] up a match of so many bytes.
type Token = u16;
const MATCH: usize = 256;
const TOKENS: usize = MATCH + LONGEST_MATCH + 1;

/// Buffers that are reused.
#[derive(Default)]
pub struct RunLength {
    /// Where each run starts, and then where it ends. In a run each byte is as the one before.
    ends: Vec<u32>,
    tokens: Vec<Token>,
    output: Vec<u8>,
}

impl RunLength {
    /// `input` is not empty, and is left with a few more bytes.
    pub fn compress(&mut self, input: &mut Vec<u8>) -> Vec<u8> {
        let length = input.len();
        // Bytes that are part of no run follow, so that whole words can be read.
        let last = input[length - 1];
        input.extend_from_slice([[!last, last]; WORD + 1].as_flattened());
        self.find_runs(input);
        let count = self.list_tokens(input, length);

        encode(&self.tokens[..count], &mut self.output)
    }

    fn find_runs(&mut self, input: &[u8]) {
        self.ends.clear();
        let words = input[1..].as_chunks().0.iter().zip(input.as_chunks().0);
        let mut repeats = words.map(|(word, before)| same_bytes(word, before));
        let (mut current, mut carried, mut was_in_run) = (repeats.next().unwrap_or(0), 0, 0);
        for (next, offset) in repeats.zip((1..).step_by(WORD)) {
            let starts = current & (current >> 1 | next << 63) & (current >> 2 | next << 62);
            let in_runs = starts | starts << 1 | starts << 2 | carried;
            let mut changes = in_runs ^ (in_runs << 1 | was_in_run);
            while changes != 0 {
                self.ends.push(offset + changes.trailing_zeros());
                changes &= changes - 1;
            }
            (current, carried, was_in_run) = (next, starts >> 63 | starts >> 62, in_runs >> 63);
        }
    }

    /// Returns how many there are. More are written each time than are needed, and then written over.
    fn list_tokens(&mut self, input: &[u8], length: usize) -> usize {
        let Self { ends, tokens, .. } = self;
        tokens.resize(tokens.len().max(length + 2 * LANES), 0);
        let (mut done, mut count) = (0, 0);
        for &[start, end] in ends.as_chunks().0 {
            let (start, end) = (start as usize, end as usize);
            widen(&input[done..], start - done, &mut tokens[count..]);
            count += start - done;
            let longest = (end - start - SHORTEST_MATCH) / LONGEST_MATCH;
            for lanes in tokens[count..].as_chunks_mut().0.iter_mut().take(longest / LANES + 1) {
                *lanes = [(MATCH + LONGEST_MATCH) as Token; LANES];
            }
            count += longest;
            let mut rest = end - start - longest * LONGEST_MATCH;
            if rest > LONGEST_MATCH {
                tokens[count] = (MATCH + SHORTEST_MATCH) as Token;
                (count, rest) = (count + 1, rest - SHORTEST_MATCH);
            }
            tokens[count] = (MATCH + rest) as Token;
            (done, count) = (end, count + 1);
        }
        widen(&input[done..], length - done, &mut tokens[count..]);
        count + length - done
    }
}

/// A bit for each.
#[inline(always)]
fn same_bytes(a: &[u8; WORD], b: &[u8; WORD]) -> u64 {
    let [a, b]: [[u8x16; WORD / LANES]; 2] = cast([*a, *b]);
    (0..WORD / LANES)
        .fold(0, |bits, i| bits | u64::from(a[i].simd_eq(b[i]).to_bitmask()) << (i * LANES))
}

/// Makes tokens of the first `count` bytes, and of a few more.
#[inline(always)]
fn widen(bytes: &[u8], count: usize, tokens: &mut [Token]) {
    let pairs = bytes.as_chunks().0.iter().zip(tokens.as_chunks_mut::<LANES>().0);
    for (&bytes, tokens) in pairs.take(count / LANES + 1) {
        let bytes = u8x16::from_array(bytes);
        *tokens = cast([u16x8::from_u8x16_low(bytes), u16x8::from_u8x16_high(bytes)]);
    }
}

/// A token's symbol, and the bits that follow it. After a match, the last of those is its distance.
const fn spelling(token: usize) -> (usize, Bits) {
    match token.checked_sub(MATCH + SHORTEST_MATCH) {
        None => (token, Bits::new(0, 0)),
        Some(_) if token == MATCH + LONGEST_MATCH => (SYMBOLS - 1, Bits::new(0, 1)),
        Some(beyond) => {
            let bits = (beyond | 4).ilog2() as usize - 2;
            let extra = Bits::new((beyond & ((1 << bits) - 1)) as u64, bits as u8 + 1);
            (END_OF_BLOCK + 1 + 4 * bits + (beyond >> bits), extra)
        }
    }
}

fn encode(tokens: &[Token], room: &mut Vec<u8>) -> Vec<u8> {
    let (mut uses, mut counts) = ([0; TOKENS], [0; SYMBOLS]);
    tokens.iter().for_each(|&token| uses[usize::from(token)] += 1);
    uses.iter().enumerate().for_each(|(token, uses)| counts[spelling(token).0] += uses);
    counts[END_OF_BLOCK] = 1;
    let mut block = BlockWriter::begin(counts, room);
    let codes: [Bits; TOKENS] =
        std::array::from_fn(|token| block.codes[spelling(token).0].then(spelling(token).1));
    let code = |token: Token| codes[usize::from(token)];
    let (pairs, odd) = tokens.as_chunks();
    pairs.iter().for_each(|&[a, b]| block.put(code(a).then(code(b))));
    odd.iter().for_each(|&token| block.put(code(token)));
    block.put(block.codes[END_OF_BLOCK]);
    block.finish()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use zlib_rs::{InflateConfig, ReturnCode, decompress_slice};

    use super::*;

    /// Returns the compressed size.
    #[track_caller]
    fn check_round_trip(bytes: &[u8]) -> usize {
        let stream = [RunLength::default().compress(&mut bytes.to_vec()), vec![3, 0]].concat();
        let mut room = vec![0; bytes.len() + 1];
        let (inflated, code) =
            decompress_slice(&mut room, &stream, InflateConfig { window_bits: -15 });
        assert!(code == ReturnCode::Ok && *inflated == *bytes, "{code:?}");
        stream.len()
    }

    #[test]
    fn a_run_of_any_length_takes_a_few_bytes() {
        for length in (1..800).chain([70_000]) {
            assert!(check_round_trip(&vec![7; length]) < 40 + length / 1000, "{length}");
        }
    }

    #[test]
    fn counts_as_uneven_as_can_be_still_get_codes_that_fit() {
        let fibonacci = std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).take(22);
        let pixels = (1..).zip(fibonacci).flat_map(|(ink, (count, _))| [ink, 99].repeat(count));
        check_round_trip(&Vec::from_iter(pixels));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn zlib_reads_back_any_runs(runs in prop::collection::vec((prop_oneof![Just(0), any::<u8>()], prop_oneof![6 => 1..6_usize, 1 => 1..800_usize]), 1..900)) {
            check_round_trip(&Vec::from_iter(runs.into_iter().flat_map(|(ink, count)| vec![ink; count])));
        }
    }
}
