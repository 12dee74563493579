//! The errors of reading, writing and printing.

use std::path::Path;
use std::{fmt, io};

use crate::engine::error::{Error, ErrorKind};

impl Error {
    pub(crate) fn reading(path: &Path, cause: impl fmt::Display) -> Self {
        Self::input(format!("cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn writing(path: &Path, cause: impl fmt::Display) -> Self {
        Self::failure(format!("cannot write {}: {cause}", path.display()))
    }

    pub(crate) fn printing(cause: io::Error) -> Self {
        let kind = match cause.kind() {
            io::ErrorKind::BrokenPipe => ErrorKind::ClosedPipe,
            _ => ErrorKind::Failure,
        };
        Self::new(kind, format!("cannot write to standard output: {cause}"))
    }
}
