//! Knowing a file of our own, unedited, from any other.
//!
//! The program picks some names itself, such as `frame_0000.png`. It may replace or remove a file
//! of such a name only if it wrote that file for the same purpose and nobody has changed it since.
//! So just before a file's closing bytes it writes a seal: the purpose, and a checksum of all that
//! came before. An editor either drops the seal or changes the bytes under it, and a frame that is
//! renamed no longer has the purpose that its name implies. The seal is inside the file, so there
//! is no record beside it that could be lost or fall out of step.
//!
//! Git may give a text file the line endings of Windows. That is no edit, so a text file is always
//! read without its carriage returns.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use zlib_rs::crc32::crc32;

use super::syntax::Syntax;
use crate::engine::error::{Error, Result};

/// What a file was written as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FilePurpose {
    /// The frame with this number in a folder.
    Frame(usize),
    /// A result of any format that is one file, or an atlas's image.
    Picture,
    AtlasIndex,
    AuditScene,
    Recipe,
}

impl fmt::Display for FilePurpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Frame(index) => write!(f, "frame {index}"),
            Self::Picture => f.write_str("a picture"),
            Self::AtlasIndex => f.write_str("an atlas's index"),
            Self::AuditScene => f.write_str("an audit's scene"),
            Self::Recipe => f.write_str("a recipe"),
        }
    }
}

/// Every seal and the ending after it fit in this many bytes.
const LAST_BYTES: u64 = 256;

/// Returns a seal's words. Their length does not depend on the checksum, so a reader can tell where
/// they start.
fn seal_text(purpose: FilePurpose, checksum: u32) -> String {
    format!("glassshatter wrote this as {purpose}, checksum {checksum:08x}")
}

/// Seals a file that is complete.
pub fn seal(
    mut file: impl Read + Write + Seek,
    syntax: Syntax,
    purpose: FilePurpose,
) -> io::Result<()> {
    let contents = Contents::read(&mut file, syntax)?;
    let ending = syntax.ending(&contents.last);
    let replaced = syntax.kept_for_seal() + ending.len();
    let seal = syntax.holding_seal(&seal_text(purpose, contents.checksum_before(replaced)));
    file.seek(SeekFrom::End(-(replaced as i64)))?;
    file.write_all(&[&seal, ending].concat())
}

/// Whether the file is just as it was when it was sealed for `purpose`.
pub fn is_sealed(path: &Path, purpose: FilePurpose) -> bool {
    // Opening a named pipe would wait for a writer.
    let Some(syntax) = Syntax::of(path).filter(|_| path.is_file()) else { return false };
    let Ok(contents) = File::open(path).and_then(|file| Contents::read(file, syntax)) else {
        return false;
    };
    let has_seal_as_in = |holder: Syntax| {
        let ending = syntax.ending(&contents.last);
        let tail =
            |checksum| [&holder.holding_seal(&seal_text(purpose, checksum)), ending].concat();
        contents.last.ends_with(&tail(contents.checksum_before(tail(0).len())))
    };
    // An SVG from version 0.2 has its seal in a comment, as HTML does.
    has_seal_as_in(syntax) || (syntax == Syntax::Svg && has_seal_as_in(Syntax::Html))
}

/// Refuses a name of the program's choosing where something is in the way that is not ours to
/// replace.
pub fn check_replaceable(path: &Path, purpose: FilePurpose) -> Result<()> {
    if path.symlink_metadata().is_err() || is_sealed(path, purpose) {
        return Ok(());
    }
    let way_out = match purpose {
        FilePurpose::Frame(_) => {
            "give -o another folder, or move or delete the frames that are there"
        }
        FilePurpose::Picture => "name it with -o to replace it, or give -o another name",
        FilePurpose::AtlasIndex | FilePurpose::Recipe => {
            "give -o another name, or move or delete that file"
        }
        FilePurpose::AuditScene => "give --scenes another folder, or move or delete that file",
    };
    let path = path.display();
    let message = format!(
        "{path} would be overwritten, but it has been edited or was not written as {purpose} by this program"
    );
    Err(Error::input(message).hint(way_out))
}

/// This is the part of a file that its seal is checked against.
struct Contents {
    last: Vec<u8>,
    /// This is the checksum of all that comes before `last`.
    checksum: u32,
}

impl Contents {
    fn read(mut file: impl Read + Seek, syntax: Syntax) -> io::Result<Self> {
        let is_skipped = |byte: &u8| *byte == b'\r' && syntax.is_text();
        let length = file.seek(SeekFrom::End(0))?.saturating_sub(LAST_BYTES);
        file.rewind()?;
        let mut body = BufReader::with_capacity(1 << 16, file.by_ref().take(length));
        let mut checksum = 0;
        while let bytes @ [_, ..] = body.fill_buf()? {
            checksum = if syntax.is_text() {
                bytes.split(is_skipped).fold(checksum, crc32)
            } else {
                crc32(checksum, bytes)
            };
            let count = bytes.len();
            body.consume(count);
        }
        let mut last = Vec::new();
        file.read_to_end(&mut last)?;
        last.retain(|byte| !is_skipped(byte));
        Ok(Self { last, checksum })
    }

    /// The checksum of all but the last `count` bytes.
    fn checksum_before(&self, count: usize) -> u32 {
        crc32(self.checksum, &self.last[..self.last.len().saturating_sub(count)])
    }
}
