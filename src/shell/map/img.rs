//! IMG archives, which run to hundreds of megabytes: only their `.col` entries are wanted.

use std::ops::Range;

use super::lines::{Flaw, Place};

pub const SECTOR: u64 = 2048;
const ENTRY: usize = 32;

pub struct ArchivedFile {
    pub name: String,
    pub bytes: Range<u64>,
}

/// Reads the `.dir` beside an archive of `length` bytes, and returns the COL files in it.
pub fn collision_entries(
    directory: &[u8],
    length: u64,
    flaws: &mut Vec<Flaw>,
) -> Vec<ArchivedFile> {
    let (entries, rest) = directory.as_chunks::<ENTRY>();
    let mut flaw = |index: usize, message: String| {
        flaws.push(Flaw { place: Place::Offset((index * ENTRY) as u64), message })
    };
    let mut found = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let name = entry[8..].split(|&byte| byte == 0).next().unwrap_or_default();
        if !name.to_ascii_lowercase().ends_with(b".col") {
            continue;
        }
        let [start, size] =
            [0, 1].map(|field| u64::from(u32::from_le_bytes(entry.as_chunks().0[field])) * SECTOR);
        // The last sector of an archive is often left unpadded.
        if start + size >= length + SECTOR {
            flaw(index, format!("`{}` runs past the end of the archive", name.escape_ascii()));
        }
        found.push(ArchivedFile {
            name: String::from_utf8_lossy(name).into(),
            bytes: start.min(length)..(start + size).min(length),
        });
    }
    if !rest.is_empty() {
        flaw(entries.len(), "the last entry is cut short".into());
    }
    found
}
