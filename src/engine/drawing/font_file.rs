//! A TrueType or OpenType file: shaping text with it, and its outlines.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use harfrust::{Direction, ShapeOptions, Shaper, ShaperData, ShaperInstance, UnicodeBuffer};
use skrifa::attribute::{Attributes, Stretch, Weight};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::NullPen;
use skrifa::outline::{DrawSettings, OutlineGlyphCollection, OutlinePen};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use unicode_bidi::ParagraphBidiInfo;

pub type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Where a variable font is set on its axes. These are a browser's values for plain text, whatever
/// the font's own defaults are, which are often its thinnest.
pub const REGULAR: [(&str, f32); 2] = [("wght", 400.0), ("wdth", 100.0)];

pub struct FontFile {
    bytes: FontBytes,
    units_per_em: u16,
    shaper_data: ShaperData,
    /// A variable font is set to the weight and width in [`REGULAR`].
    instance: ShaperInstance,
}

/// Lengths are in ems.
#[derive(Debug, Clone)]
pub struct Glyph {
    pub id: GlyphId,
    pub advance: f32,
    /// This is measured from the pen's place, with y up.
    pub offset: Vec2,
    /// The glyph stands for these bytes of its line. Several glyphs may share them.
    pub cluster: Range<usize>,
}

impl FontFile {
    /// Takes a TrueType or OpenType file, or a collection for its first font. The error says what
    /// is wrong.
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
        let file = font.tables().ok_or("it is damaged")?;
        if font.units_per_em == 0 || file.charmap().mappings().next().is_none() {
            return Err("it is damaged: it has no size or no characters");
        }
        let outlines = file.outline_glyphs();
        if outlines.iter().next().is_none() {
            return Err("it has no outlines");
        }
        if !file
            .charmap()
            .mappings()
            .all(|(_, id)| font.draw(&outlines, id, &mut NullPen).is_some())
        {
            return Err("it is damaged: some of its outlines cannot be read");
        }
        Ok(font)
    }

    pub(super) fn open(bytes: FontBytes) -> Option<Self> {
        let file = FontRef::from_index((*bytes).as_ref(), 0).ok()?;
        let regular = file.axes().location(REGULAR);
        Some(Self {
            units_per_em: file.metrics(Size::unscaled(), LocationRef::default()).units_per_em,
            shaper_data: ShaperData::new(&file),
            instance: ShaperInstance::from_coords(&file, regular.coords().iter().copied()),
            bytes,
        })
    }

    /// Parses the font's tables. They borrow from its bytes, so they cannot be stored beside them.
    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index((*self.bytes).as_ref(), 0).ok()
    }

    pub fn bytes(&self) -> FontBytes {
        Arc::clone(&self.bytes)
    }

    pub fn family(&self) -> String {
        let ids = [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME];
        let name =
            ids.into_iter().find_map(|id| self.tables()?.localized_strings(id).english_or_first());
        name.map(|name| name.chars().collect()).unwrap_or_default()
    }

    /// Returns the weight, width and slant at which it is set.
    pub fn attributes(&self) -> Attributes {
        let Some(file) = self.tables() else { return Attributes::default() };
        let [weight, width] = REGULAR.map(|(name, value)| {
            let axis = file.axes().get_by_tag(Tag::new_checked(name.as_bytes()).ok()?)?;
            Some(value.max(axis.min_value()).min(axis.max_value()))
        });
        let own = file.attributes();
        Attributes {
            weight: weight.map_or(own.weight, Weight::new),
            stretch: width.map_or(own.stretch, |percent| Stretch::new(percent / 100.0)),
            ..own
        }
    }

    pub fn units_per_em(&self) -> f32 {
        self.units_per_em.into()
    }

    /// Draws a glyph in the font's own units, with y up.
    pub fn outline(&self, glyph: GlyphId, pen: &mut impl OutlinePen) -> Option<()> {
        self.draw(&self.tables()?.outline_glyphs(), glyph, pen)
    }

    fn draw(
        &self,
        outlines: &OutlineGlyphCollection<'_>,
        glyph: GlyphId,
        pen: &mut impl OutlinePen,
    ) -> Option<()> {
        let settings = DrawSettings::unhinted(Size::unscaled(), self.instance.coords());
        outlines.get(glyph)?.draw(settings, pen).ok().map(drop)
    }

    /// Returns the glyphs from left to right.
    pub fn glyphs(&self, content: &str) -> Vec<Glyph> {
        let bidi = ParagraphBidiInfo::new(content, None);
        let (levels, runs) = if content.is_empty() {
            Default::default()
        } else {
            bidi.visual_runs(0..content.len())
        };
        let Some(file) = self.tables() else { return Vec::new() };
        let shaper = self.shaper_data.shaper(&file).instance(Some(&self.instance)).build();
        let set =
            |run: Range<usize>| self.shape_run(&shaper, content, levels[run.start].is_rtl(), run);
        runs.into_iter().flat_map(set).collect()
    }

    fn shape_run(
        &self,
        shaper: &Shaper<'_>,
        line: &str,
        is_rtl: bool,
        run: Range<usize>,
    ) -> Vec<Glyph> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&line[run.clone()]);
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let buffer = shaper.shape(buffer, ShapeOptions::new());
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
        self.tables().is_some_and(|file| file.charmap().map(character).is_some())
    }
}
