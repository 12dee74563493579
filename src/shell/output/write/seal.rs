//! Knowing a file of our own, unedited, from any other.
//!
//! The program picks some names itself, such as `frame_0000.png`. It may replace or remove a file
//! of such a name only if it wrote that file for the same purpose and nobody has changed it since.
//! So just before a file's closing bytes it writes a seal: the purpose, and a checksum of all that
//! came before. An editor either drops the seal or changes the bytes under it, and a frame that is
//! renamed no longer has the purpose that its name implies. The seal is inside the file, so there
//! is no record beside it that could be lost or fall out of step.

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
    /// A still, a sheet, an atlas or an animation.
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

/// The seal and the file's ending. Their length does not depend on the checksum.
fn tail(syntax: Syntax, purpose: FilePurpose, checksum: u32) -> Vec<u8> {
    let text = format!("glassshatter wrote this as {purpose}, checksum {checksum:08x}");
    [&syntax.holding_seal(&text), syntax.ending()].concat()
}

/// Seals a file that is complete.
pub fn seal(
    mut file: impl Read + Write + Seek,
    syntax: Syntax,
    purpose: FilePurpose,
) -> io::Result<()> {
    let checksum = checksum_before(&mut file, syntax.ending().len())?;
    file.write_all(&tail(syntax, purpose, checksum))
}

/// Whether the file is just as it was when it was sealed for `purpose`.
pub fn is_sealed(path: &Path, purpose: FilePurpose) -> bool {
    let compare = |syntax: Syntax| -> io::Result<bool> {
        let mut file = File::open(path)?;
        let checksum = checksum_before(&mut file, tail(syntax, purpose, 0).len())?;
        let mut found = Vec::new();
        file.read_to_end(&mut found)?;
        Ok(found == tail(syntax, purpose, checksum))
    };
    // Opening a named pipe would wait for a writer.
    path.is_file() && Syntax::of(path).is_some_and(|syntax| compare(syntax).unwrap_or(false))
}

/// Refuses a name of the program's choosing where something is in the way that is not ours to replace.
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

/// The checksum of all but the last `tail_length` bytes. The file is left at the first of those.
fn checksum_before(file: &mut (impl Read + Seek), tail_length: usize) -> io::Result<u32> {
    let length = file.seek(SeekFrom::End(0))?.saturating_sub(tail_length as u64);
    file.rewind()?;
    let mut body = BufReader::with_capacity(1 << 16, file.take(length));
    let mut checksum = 0;
    loop {
        let bytes = body.fill_buf()?;
        if bytes.is_empty() {
            return Ok(checksum);
        }
        checksum = crc32(checksum, bytes);
        let count = bytes.len();
        body.consume(count);
    }
}
