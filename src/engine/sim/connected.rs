//! Which shards are connected, given the pairs that are joined.

/// This is a union–find over indices, in which the lowest of a group is always its root.
pub struct Connected {
    parents: Vec<u32>,
}

impl Connected {
    /// Each index up to `count` starts in a group by itself.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Returns the lowest index of the group that `index` is in.
    pub fn root(&mut self, mut index: usize) -> usize {
        while self.parents[index] as usize != index {
            // Halving the path makes the next search shorter.
            self.parents[index] = self.parents[self.parents[index] as usize];
            index = self.parents[index] as usize;
        }
        index
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let [a, b] = [a, b].map(|index| self.root(index));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// Returns the root of each index.
    pub fn into_roots(mut self) -> Vec<u32> {
        // Every index points to a lower one, which by its turn points to its root.
        for index in 0..self.parents.len() {
            self.parents[index] = self.parents[self.parents[index] as usize];
        }
        self.parents
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_goes_by_its_lowest_member_whatever_the_order_of_joining() {
        let mut connected = Connected::new(7);
        for (a, b) in [(5, 6), (4, 5), (3, 0), (6, 1)] {
            connected.join(a, b);
        }
        assert_eq!(connected.root(6), 1);
        assert_eq!(connected.into_roots(), [0, 1, 2, 0, 1, 1, 1]);
    }
}
