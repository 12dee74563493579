//! Deflate's codes and its stream of bits, as RFC 1951 has them.

/// Bytes, the end of a block, and lengths of matches.
pub const SYMBOLS: usize = 286;
/// Bits. With the two codes for runs of zeros, that makes sixteen codes for lengths, of four bits each.
const LONGEST_CODE: u8 = 13;
const LENGTH_CODE_ORDER: [u8; 19] =
    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// Some bits, the first of them lowest.
#[derive(Clone, Copy, Default)]
pub struct Bits {
    pub value: u64,
    pub bits: u8,
}

impl Bits {
    pub const fn new(value: u64, bits: u8) -> Self {
        Self { value, bits }
    }

    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self::new(self.value | next.value << self.bits, self.bits + next.bits)
    }
}

/// One block, which is not the stream's last and ends on a byte.
pub struct BlockWriter<'a> {
    pub codes: [Bits; SYMBOLS],
    bytes: &'a mut [u8],
    length: usize,
    held: Bits,
}

impl<'a> BlockWriter<'a> {
    /// For so many of each symbol, of which at least two are used. Every match has a distance
    /// of 1, whose code is a zero bit.
    pub fn begin(counts: [u32; SYMBOLS], room: &'a mut Vec<u8>) -> Self {
        /// A code, with a length's extra bits and a distance, is never longer.
        const BYTES_PER_SYMBOL: usize = 3;
        let most = BYTES_PER_SYMBOL * counts.iter().sum::<u32>() as usize + SYMBOLS;
        room.resize(room.len().max(most), 0);
        let lengths = code_lengths(counts);
        let mut block =
            Self { codes: codes(&lengths), bytes: room, length: 0, held: Bits::default() };
        let header = [(0b100, 3), (SYMBOLS - 257, 5), (0, 5), (LENGTH_CODE_ORDER.len() - 4, 4)];
        header.into_iter().for_each(|(value, bits)| block.put(Bits::new(value as u64, bits)));
        for code in LENGTH_CODE_ORDER {
            block.put(Bits::new(if code <= LONGEST_CODE || code > 16 { 4 } else { 0 }, 3));
        }
        let nth = |place: u8| Bits::new(u64::from(place.reverse_bits() >> 4), 4);
        let stretches = lengths.chunk_by(|&a, &b| a == 0 && b == 0);
        for alike in stretches.flat_map(|alike| alike.chunks(138)) {
            match alike.len() as u64 {
                zeros @ 11.. => block.put(nth(15).then(Bits::new(zeros - 11, 7))),
                zeros @ 3.. => block.put(nth(14).then(Bits::new(zeros - 3, 3))),
                _ => alike.iter().for_each(|&length| block.put(nth(length))),
            }
        }
        block.put(nth(1));
        block
    }

    /// At most 56 bits. It always writes eight bytes, which is quicker than asking whether it must.
    #[inline(always)]
    pub fn put(&mut self, code: Bits) {
        let Bits { value, bits } = self.held.then(code);
        self.bytes[self.length..self.length + 8].copy_from_slice(&value.to_le_bytes());
        self.length += usize::from(bits / 8);
        self.held = Bits::new(value >> (bits & !7), bits % 8);
    }

    /// After the symbol that ends it, an empty stored block brings it to a byte.
    pub fn finish(mut self) -> Vec<u8> {
        self.put(Bits::new(0, 3));
        self.put(Bits::new(0, (8 - self.held.bits) % 8));
        self.put(Bits::new(0xffff_0000, 32));
        self.bytes[..self.length].to_vec()
    }
}

/// Huffman's. Where a code would be too long, the counts are evened out and it is done again.
fn code_lengths(counts: [u32; SYMBOLS]) -> [u8; SYMBOLS] {
    let used = (0..).zip(counts).filter(|&(_, count)| count > 0);
    let mut leaves = Vec::from_iter(used.map(|(symbol, count)| u64::from(count) << 16 | symbol));
    leaves.sort_unstable();
    let (count, mut least_weight) = (leaves.len(), 1);
    loop {
        // Leaves and then branches, each from the lightest up.
        let (mut weights, mut parents) = ([u64::MAX; 2 * SYMBOLS], [0; 2 * SYMBOLS]);
        for (weight, leaf) in weights.iter_mut().zip(&leaves) {
            *weight = least_weight.max(leaf >> 16);
        }
        let (mut leaf, mut branch, root) = (0, count + 1, 2 * count - 1);
        for parent in count + 1..=root {
            let mut take_lightest = || {
                let is_leaf = weights[leaf] <= weights[branch];
                let node = if is_leaf { leaf } else { branch };
                (leaf, branch) = (leaf + usize::from(is_leaf), branch + usize::from(!is_leaf));
                parents[node] = parent as u16;
                weights[node]
            };
            weights[parent] = take_lightest() + take_lightest();
        }
        let mut depths = [0; 2 * SYMBOLS];
        for node in (0..root).rev() {
            depths[node] = depths[usize::from(parents[node])] + 1;
        }
        if depths[..count].iter().all(|&depth| depth <= LONGEST_CODE) {
            let mut lengths = [0; SYMBOLS];
            leaves
                .iter()
                .zip(depths)
                .for_each(|(&leaf, depth)| lengths[usize::from(leaf as u16)] = depth);
            return lengths;
        }
        least_weight *= 4;
    }
}

/// The canonical codes of those lengths.
fn codes(lengths: &[u8; SYMBOLS]) -> [Bits; SYMBOLS] {
    let mut counts = [0; LONGEST_CODE as usize + 1];
    lengths.iter().for_each(|&length| counts[usize::from(length)] += 1);
    let mut next = [0_u32; LONGEST_CODE as usize + 1];
    for length in 2..next.len() {
        next[length] = (next[length - 1] + counts[length - 1]) << 1;
    }
    lengths.map(|length| {
        let value = next[usize::from(length)];
        next[usize::from(length)] += 1;
        Bits::new(u64::from(value.reverse_bits()) >> (32 - length), length)
    })
}
