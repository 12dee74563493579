//! Comparing things by a number. Floats are not `Ord`, so the standard `_by_key` methods refuse
//! them.

/// Picks an item of any iterator by a number.
pub trait ByNumber: Iterator + Sized {
    /// Of items whose numbers are equally least, this returns the first.
    fn min_by_number(self, number: impl Fn(&Self::Item) -> f64) -> Option<Self::Item> {
        let numbered = self.map(|item| (number(&item), item));
        numbered.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, item)| item)
    }

    /// Of items whose numbers are equally greatest, this returns the last.
    fn max_by_number(self, number: impl Fn(&Self::Item) -> f64) -> Option<Self::Item> {
        let numbered = self.map(|item| (number(&item), item));
        numbered.max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, item)| item)
    }
}

impl<I: Iterator> ByNumber for I {}

/// Returns the least and the greatest of `numbers`.
pub fn extremes(numbers: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let widen = |[least, greatest]: [f64; 2], number| [least.min(number), greatest.max(number)];
    numbers.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

/// Sorts from the least `number` to the greatest, and keeps equal items in their order.
///
/// Each `sort_by` is compiled into a sorting routine of its own, and those add up to a tenth of a
/// page's engine. All calls of this share one, since all that it sorts is keys of one type.
pub fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> f64) {
    items.sort_by_cached_key(|item| {
        // A float's bits are in the order of its size, and a negative one's must run the other way.
        let bits = number(item).to_bits().cast_signed();
        if bits < 0 { bits ^ i64::MAX } else { bits }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn negative_numbers_come_first_and_ties_keep_their_order() {
        let mut items = [(2.0, 'a'), (-1.0, 'b'), (0.0, 'c'), (-3.5, 'd'), (2.0, 'e'), (1e-9, 'f')];
        sort_by_number(&mut items, |item| item.0);
        assert_eq!(String::from_iter(items.map(|item| item.1)), "dbcfae");
    }
}
