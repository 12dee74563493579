//! The one error type: a message, the place in a file that caused it, and a way out.

use std::fmt;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done.
///
/// It displays as a report for people: the cause, the file, line and column where there is one,
/// and a hint.
#[derive(Debug)]
pub struct Error(Box<Report>);

#[derive(Debug)]
struct Report {
    kind: ErrorKind,
    message: String,
    place: Option<(Arc<SourceText>, Range<usize>)>,
    hints: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// A wrong command line, scene or input file, found before anything is written.
    Input,
    Failure,
    Interrupted,
    /// Whoever read standard output has gone.
    ClosedPipe,
}

/// A text that errors can point into.
#[derive(Debug)]
pub(crate) struct SourceText {
    pub name: String,
    pub text: String,
}

impl Error {
    fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Report { kind, message, place: None, hints: Vec::new() }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message.into())
    }

    pub(crate) fn failure(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failure, message.into())
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted".into())
    }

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

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hints.push(hint.into());
        self
    }

    pub(crate) fn at(mut self, source: &Arc<SourceText>, span: Range<usize>) -> Self {
        let text = &source.text;
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        self.0.place = Some((Arc::clone(source), span));
        self
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub(crate) fn report(&self, renderer: &Renderer) -> String {
        let Report { message, place, hints, .. } = &*self.0;
        let mut group = Group::with_title(Level::ERROR.primary_title(message));
        if let Some((source, span)) = place {
            let mark = AnnotationKind::Primary.span(span.clone());
            group =
                group.element(Snippet::source(&source.text).path(&source.name).annotation(mark));
        }
        let hints = hints.iter().map(|hint| Level::HELP.with_name("hint").message(hint));
        renderer.render(&[group.elements(hints)])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report(&Renderer::plain()))
    }
}

impl std::error::Error for Error {}
