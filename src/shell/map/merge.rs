//! Merging the versions of a data file that several mods bring, line by line, as Mod Loader does.

use std::hash::Hash;

use indexmap::IndexMap;

/// A file's lines, each under what it is about, such as a model's id.
pub type Lines<K, V> = IndexMap<K, V>;

/// `mods` run from the lowest priority to the highest.
///
/// Every line that a mod adds is kept, and a stock line that any mod lacks is dropped. A line that
/// a mod has changed beats the stock one, and of two changes the higher priority wins. So a lone
/// mod's lines simply replace the stock ones.
pub fn merged<K: Hash + Eq, V: PartialEq>(
    stock: Lines<K, V>,
    mut mods: Vec<Lines<K, V>>,
) -> Lines<K, V> {
    if mods.len() < 2 {
        return mods.pop().unwrap_or(stock);
    }
    let is_in_all = |key: &K| mods.iter().all(|lines| lines.contains_key(key));
    let (mut kept, dropped): (Lines<K, V>, Lines<K, V>) =
        stock.into_iter().partition(|(key, _)| is_in_all(key));
    let mut changes = Lines::new();
    for (key, line) in mods.into_iter().flatten() {
        if !dropped.contains_key(&key) && kept.get(&key) != Some(&line) {
            changes.insert(key, line);
        }
    }
    kept.extend(changes);
    kept
}
