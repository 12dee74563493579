//! The one error type: a message, the place in a file that caused it, and a way out.

use std::fmt;
use std::ops::Range;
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
    /// Until the error has a place in a file, this says which key it is about, and which item of
    /// that key's list.
    subject: Option<(String, Option<usize>)>,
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

impl SourceText {
    /// It is shared, since every value that comes from it points back into it.
    pub fn new(name: String, text: String) -> Arc<Self> {
        Arc::new(Self { name, text })
    }
}

/// Where a value or a key was written.
#[derive(Debug, Clone)]
pub(crate) enum Origin {
    File(Arc<SourceText>, Range<usize>),
    /// The flag as it was typed.
    Flag(Arc<str>),
}

impl Origin {
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(self)
    }

    pub fn is_flag(&self) -> bool {
        matches!(self, Self::Flag(_))
    }

    /// Returns how many bytes into its file it was written, or `None` for a flag.
    pub fn offset(&self) -> Option<usize> {
        if let Self::File(_, span) = self { Some(span.start) } else { None }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(source, span) => {
                let breaks = source.text.bytes().take(span.start).filter(|&byte| byte == b'\n');
                write!(f, "{}:{}", source.name, breaks.count() + 1)
            }
            Self::Flag(flag) => f.write_str(flag),
        }
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Report { kind, message, subject: None, place: None, hints: Vec::new() }))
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

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hints.push(hint.into());
        self
    }

    pub(crate) fn hints(self, hints: impl IntoIterator<Item = impl Into<String>>) -> Self {
        hints.into_iter().fold(self, Self::hint)
    }

    pub(crate) fn has_hint(&self) -> bool {
        !self.0.hints.is_empty()
    }

    /// Bad input in the key at `path`, found by code that does not know where that was written.
    pub(crate) fn in_key(path: impl Into<String>, message: impl Into<String>) -> Self {
        let mut error = Self::input(message);
        error.0.subject = Some((path.into(), None));
        error
    }

    /// Narrows [`Self::in_key`] to one item of the key's list.
    pub(crate) fn in_item(mut self, index: usize) -> Self {
        self.0.subject = self.0.subject.take().map(|(path, _)| (path, Some(index)));
        self
    }

    pub(crate) fn subject(&self) -> Option<(&str, Option<usize>)> {
        self.0.subject.as_ref().map(|(path, item)| (path.as_str(), *item))
    }

    pub(crate) fn at(mut self, origin: &Origin) -> Self {
        match origin {
            Origin::File(source, span) => {
                let text = &source.text;
                let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
                self.0.place = Some((Arc::clone(source), span));
            }
            Origin::Flag(flag) => self.0.message = format!("{flag:.120}: {}", self.0.message),
        }
        self
    }

    #[cfg(all(target_family = "wasm", feature = "page"))]
    pub(crate) fn message(&self) -> &str {
        &self.0.message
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
