//! Many short lists in one allocation.

/// Items that have been sorted into numbered buckets. Thousands of shards each have a few links or
/// seams, and a `Vec` for each would spend most of the time in the allocator.
pub struct Buckets<T> {
    items: Vec<T>,
    /// A bucket's items run from its own start up to the next bucket's.
    starts: Vec<u32>,
}

impl<T: Copy> Buckets<T> {
    /// Each of `items` comes with its bucket, which is under `count`. A bucket keeps their order.
    pub fn new(count: usize, items: impl DoubleEndedIterator<Item = (usize, T)> + Clone) -> Self {
        // This is a counting sort. The running sums are where each bucket ends, and filling the
        // buckets from the back brings each sum down to where its bucket starts.
        let mut starts = vec![0; count + 1];
        items.clone().for_each(|(bucket, _)| starts[bucket] += 1);
        for bucket in 0..count {
            starts[bucket + 1] += starts[bucket];
        }
        let any = items.clone().next();
        let mut sorted = any.map_or(Vec::new(), |(_, any)| vec![any; starts[count] as usize]);
        items.rev().for_each(|(bucket, item)| {
            starts[bucket] -= 1;
            sorted[starts[bucket] as usize] = item;
        });
        Self { items: sorted, starts }
    }

    pub fn get(&self, bucket: usize) -> &[T] {
        &self.items[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bucket_has_its_own_items_in_their_order() {
        let buckets = Buckets::new(4, [(2, 'a'), (0, 'b'), (2, 'c')].into_iter());
        assert_eq!(
            [0, 1, 2, 3].map(|bucket| String::from_iter(buckets.get(bucket))),
            ["b", "", "ac", ""]
        );
    }
}
