//! A font, and a line of text that is set in it.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, LazyLock};

use indexmap::IndexSet;
use skrifa::GlyphId;

use super::font_file::{FontFile, Glyph};

type Shaper = Box<dyn Fn(&str) -> Vec<Glyph> + Send + Sync>;

/// Fonts are equal when they share one file in memory.
#[derive(Clone)]
pub struct Font(Arc<AssertUnwindSafe<Typeface>>);

/// A typeface is safe to use after a panic, because a font file's caches are only ever added to.
struct Typeface {
    shaper: Shaper,
    file: Option<Arc<FontFile>>,
}

#[derive(Debug, Clone)]
pub struct ShapedLine {
    pub font: Font,
    pub content: String,
    /// The glyphs run from left to right.
    pub glyphs: Vec<Glyph>,
    /// The width is in ems.
    pub width: f32,
}

impl Font {
    /// The built-in font is DejaVu Sans Mono.
    pub fn built_in() -> Self {
        #[expect(clippy::expect_used, reason = "its bytes are constant, and every test reads them")]
        static FONT: LazyLock<Font> = LazyLock::new(|| {
            let file = FontFile::open(Arc::new(dejavu::sans_mono::regular()));
            Font::of(Arc::new(file.expect("the built-in font is whole")))
        });
        FONT.clone()
    }

    pub fn of(file: Arc<FontFile>) -> Self {
        let shared = Arc::clone(&file);
        Self::new(Box::new(move |line| shared.glyphs(line)), Some(file))
    }

    /// With no `file`, something else draws the text, as a browser does.
    pub fn new(shaper: Shaper, file: Option<Arc<FontFile>>) -> Self {
        Self(Arc::new(AssertUnwindSafe(Typeface { shaper, file })))
    }

    pub fn file(&self) -> Option<&FontFile> {
        self.0.file.as_deref()
    }

    pub fn family(&self) -> String {
        self.file().map(FontFile::family).unwrap_or_default()
    }

    pub fn shape(&self, content: &str) -> ShapedLine {
        let glyphs = (self.0.shaper)(content);
        let width = glyphs.iter().map(|glyph| glyph.advance).sum();
        ShapedLine { font: self.clone(), content: content.into(), glyphs, width }
    }

    /// Returns the characters of `text` that the font would set as empty boxes, each once.
    pub fn lacks(&self, text: &str) -> Vec<char> {
        let Some(file) = self.file() else { return Vec::new() };
        let boxes = self.shape(text).glyphs.into_iter().filter(|glyph| glyph.id == GlyphId::NOTDEF);
        let missing = boxes.flat_map(|glyph| text[glyph.cluster].chars()).filter(|&c| !file.has(c));
        IndexSet::<char>::from_iter(missing).into_iter().collect()
    }

    /// Returns a number that equal fonts share, by which a font can be hashed.
    pub fn address(&self) -> usize {
        match &self.0.file {
            Some(file) => Arc::as_ptr(file).addr(),
            None => Arc::as_ptr(&self.0).addr(),
        }
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({})", self.family())
    }
}
