//! Every combination of the values of several lists.

use crate::engine::error::Result;
use crate::engine::scene_file::{Draft, Item, List, check_count};

/// One item from each list.
pub type Combination<'a> = Vec<(&'a List, &'a Item)>;

/// Returns every combination, with the last list changing fastest. If there are too many, the error
/// calls them `what`.
pub fn combinations<'a>(lists: &'a [List], what: &str) -> Result<Vec<Combination<'a>>> {
    let count = lists.iter().fold(1, |count: usize, list| count.saturating_mul(list.items.len()));
    check_count(count, what)?;
    let mut combinations: Vec<Combination<'a>> = vec![Vec::new()];
    for list in lists {
        let mut longer = Vec::new();
        for combination in &combinations {
            for item in &list.items {
                longer.push([&combination[..], &[(list, item)]].concat());
            }
        }
        combinations = longer;
    }
    Ok(combinations)
}

pub fn applied(draft: &Draft, combination: &[(&List, &Item)]) -> Result<Draft> {
    let mut draft = draft.clone();
    for (list, item) in combination {
        draft.set(&list.key, item.value.clone())?;
    }
    Ok(draft)
}
