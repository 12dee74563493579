//! Doing a piece of work once for all that need it.

/// The distinct things in a list.
pub struct Shared<T> {
    pub distinct: Vec<T>,
    /// For each thing in the list, this is the index in `distinct` of the one that stands for it.
    pub indices: Vec<usize>,
}

impl<T> Shared<T> {
    pub fn new(things: impl IntoIterator<Item = T>, are_alike: impl Fn(&T, &T) -> bool) -> Self {
        let mut shared = Self { distinct: Vec::new(), indices: Vec::new() };
        for thing in things {
            let known = shared.distinct.iter().position(|known| are_alike(known, &thing));
            shared.indices.push(known.unwrap_or(shared.distinct.len()));
            if known.is_none() {
                shared.distinct.push(thing);
            }
        }
        shared
    }
}
