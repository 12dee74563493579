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

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let word: String = folded(word).chars().take(64).collect();
    let likeness = |candidate: &str| {
        let candidate = folded(candidate);
        let shares_a_start =
            word.len() >= 3 && (candidate.starts_with(&word) || word.starts_with(&candidate));
        strsim::normalized_damerau_levenshtein(&word, &candidate).max(if shares_a_start {
            0.6
        } else {
            0.0
        })
    };
    let scored = candidates.iter().rev().map(|&candidate| (likeness(candidate), candidate));
    scored
        .filter(|(score, _)| *score >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// A hint for a word that is none of `candidates`.
pub fn suggestion(word: &str, candidates: &[&str]) -> String {
    let choices = candidates.join(", ");
    match nearest(word, candidates) {
        Some(name) => format!("did you mean `{name}`? The choices are {choices}"),
        None => format!("the choices are {choices}"),
    }
}

/// A key's name without its case, and with `_` for `-` and spaces.
pub fn key_spelling(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}
