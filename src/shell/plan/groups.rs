//! Grouping things that can be compared but have no key to sort or hash by.

/// Gathers the indices up to `count` into groups of those that are alike, in order of their first
/// members.
pub fn groups(count: usize, are_alike: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for index in 0..count {
        match groups.iter_mut().find(|group| are_alike(group[0], index)) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups
}
