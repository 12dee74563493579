//! Matching words in any case and spacing, and guessing what a slip was meant to be.
//!
//! The loose matching stays only because scene format 1 accepted such files. Add no more.

/// A word without its case, spaces or punctuation.
pub fn folded(word: &str) -> String {
    // An East Asian keyboard types full-width letters, which are ASCII's at a fixed offset.
    let narrowed = |c: char| {
        if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c }
    };
    word.chars()
        .map(narrowed)
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Returns the candidate that `word` misspells or abbreviates, if there is one.
pub fn nearest<'a>(word: &str, candidates: &[&'a str]) -> Option<&'a str> {
    /// A word may have one slip in this many letters, and always at least one.
    const LETTERS_PER_SLIP: usize = 4;
    let word: String = folded(word).chars().take(64).collect();
    let distance = |candidate: &str| {
        let candidate = folded(candidate);
        let slips = strsim::damerau_levenshtein(&word, &candidate);
        let is_near = slips <= (word.len().min(candidate.len()) / LETTERS_PER_SLIP).max(1)
            && word.len().max(candidate.len()) > 2;
        let is_start = word.len() >= 3 && candidate.starts_with(&word);
        (is_near || is_start).then_some(slips)
    };
    let scored = candidates.iter().filter_map(|&candidate| Some((distance(candidate)?, candidate)));
    scored.min_by_key(|(slips, _)| *slips).map(|(_, candidate)| candidate)
}

/// A hint for a word that is none of `candidates`.
pub fn suggestion(word: &str, candidates: &[&str]) -> String {
    offer(nearest(word, candidates), candidates)
}

pub fn offer(nearest: Option<&str>, candidates: &[&str]) -> String {
    let choices = candidates.join(", ");
    match nearest {
        Some(name) => format!("did you mean `{name}`? The choices are {choices}"),
        None => format!("the choices are {choices}"),
    }
}

/// A key's name without its case, and with `_` for `-` and spaces.
pub fn key_spelling(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}
