//! A TrueType or OpenType file: shaping text with it, and its outlines.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use read_fonts::model::attribute::Attributes;
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, NullSink, PathSink};
use read_fonts::types::{GlyphId, NameId};
use read_fonts::{FontRef, model};
use unicode_bidi::ParagraphBidiInfo;

pub type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Where a variable font is set on its axes. These are a browser's values for plain text, whatever
/// the font's own defaults are, which are often its thinnest.
pub const REGULAR: [(&str, f32); 2] = [("wght", 400.0), ("wdth", 100.0)];

pub struct FontFile {
    bytes: FontBytes,
    tables: model::Font,
}

/// Lengths are in ems.
#[derive(Debug, Clone)]
pub struct Glyph {
    pub id: GlyphId,
    pub advance: f32,
    /// This is measured from the pen's place, with y up.
    pub offset: Vec2,
    /// The bytes of the line that it stands for, with any glyphs that share them.
    pub cluster: Range<usize>,
}

impl FontFile {
    /// Takes a TrueType or OpenType file, or a collection for its first font. The error says what is wrong.
    pub fn read(bytes: Vec<u8>) -> Result<Self, &'static str> {
        let file =
            FontRef::from_index(&bytes, 0).map_err(|_| "it is not a TrueType or OpenType font")?;
        let records = file.table_directory().table_records();
        if records
            .iter()
            .any(|record| record.length() > 0 && file.table_data(record.tag()).is_none())
        {
            return Err("it is damaged: it is cut short");
        }
        let font = Self::open(Arc::new(bytes)).ok_or("it is damaged")?;
        let tables = &font.tables;
        if tables.units_per_em() == 0 || tables.charmap().unicodes().next().is_none() {
            return Err("it is damaged: it has no size or no characters");
        }
        if tables.outline_glyphs().is_empty() {
            return Err("it has no outlines");
        }
        let is_drawn = |(_, id)| font.outline(id, &mut NullSink).is_some();
        if !tables.charmap().unicodes().all(is_drawn) {
            return Err("it is damaged: some of its outlines cannot be read");
        }
        Ok(font)
    }

    pub(super) fn open(bytes: FontBytes) -> Option<Self> {
        let tables = model::Font::new(Arc::clone(&bytes), 0)?;
        Some(Self { bytes, tables: tables.instance_builder().variations(REGULAR).build() })
    }

    pub fn bytes(&self) -> FontBytes {
        Arc::clone(&self.bytes)
    }

    pub fn family(&self) -> String {
        let names = self.tables.names();
        let name = [NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::FAMILY_NAME]
            .into_iter()
            .find_map(|id| names.get(id)?.english_or_first());
        name.map(|name| name.name().chars().collect()).unwrap_or_default()
    }

    /// Returns the weight, width and slant at which it is set.
    pub fn attributes(&self) -> Attributes {
        Attributes::from_variations(&self.tables, REGULAR)
    }

    pub fn units_per_em(&self) -> f32 {
        self.tables.units_per_em().into()
    }

    /// Draws a glyph in the font's own units, with y up.
    pub fn outline(&self, glyph: GlyphId, sink: &mut dyn PathSink) -> Option<()> {
        let outline = self.tables.outline_glyphs().get(glyph)?;
        outline.draw(&DrawOptions::default(), DrawMemory::Scratch, sink).ok().map(drop)
    }

    /// Returns the glyphs from left to right.
    pub fn glyphs(&self, content: &str) -> Vec<Glyph> {
        let bidi = ParagraphBidiInfo::new(content, None);
        let (levels, runs) = if content.is_empty() {
            Default::default()
        } else {
            bidi.visual_runs(0..content.len())
        };
        let shaper = ShaperFont::new(&self.tables);
        let set =
            |run: Range<usize>| self.shape_run(&shaper, content, levels[run.start].is_rtl(), run);
        runs.into_iter().flat_map(set).collect()
    }

    fn shape_run(
        &self,
        shaper: &ShaperFont<'_, '_>,
        line: &str,
        is_rtl: bool,
        run: Range<usize>,
    ) -> Vec<Glyph> {
        let mut buffer = Buffer::new();
        buffer.push_str(&line[run.clone()]);
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        if harfrust::shape(shaper, &mut buffer, ShapeOptions::new()).is_err() {
            return Vec::new();
        }
        let start_of = |info: &harfrust::GlyphInfo| run.start + info.cluster as usize;
        let mut starts = Vec::from_iter(buffer.glyph_infos().iter().map(start_of));
        starts.sort_unstable();
        let ems = |units: i32| units as f32 / self.units_per_em();
        let glyphs =
            buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| {
                let start = start_of(info);
                let end = starts.get(starts.partition_point(|&other| other <= start));
                Glyph {
                    id: GlyphId::new(info.glyph_id),
                    advance: ems(position.x_advance),
                    offset: Vec2::new(ems(position.x_offset), ems(position.y_offset)),
                    cluster: start..end.copied().unwrap_or(run.end),
                }
            });
        glyphs.collect()
    }

    pub fn has(&self, character: char) -> bool {
        self.tables.charmap().map_unicode(character).is_some()
    }
}
