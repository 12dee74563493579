//! SVG, with a named group for each cell and layer.

mod markup;
mod text;

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::io;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use zlib_rs::crc32::crc32;

use markup::{PREFIX, opacity_attribute, paint};
use text::GlyphOutlines;

use crate::engine::drawing::Rect;
use crate::engine::error::Result;
use crate::engine::units::{Size, rounded};
use crate::engine::vector::{Element, LaidPicture, Subpath};
use crate::shell::output::format::{Content, Format, Holds};
use crate::shell::output::markup::escaped;
use crate::shell::output::pixels::embedded::Picture;
use crate::shell::output::sink::{FrameData, Sequence, Sink};
use crate::shell::output::vector::{Artwork, EmbeddedPictures, VectorLayer, VectorSection};
use crate::shell::output::write::staged::Staged;
use crate::shell::output::write::syntax::Syntax;
use crate::shell::output::write::target::Target;

pub static SVG: Format = Format {
    content: Content::Drawing,
    holds: Holds::Still,
    is_text: true,
    ..Format::new(&["svg"], |target, sequence| Ok(Box::new(Svg::create(target, sequence)?)))
};

const NAMESPACES: &str = concat!(
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" "#,
    r#"xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#,
);

/// Each part of a sheet is written as it comes, so only one is ever in memory.
struct Svg {
    file: Staged,
    document: Document,
    checksum: u32,
}

impl Svg {
    fn create(target: &Target, sequence: &Sequence) -> Result<Self> {
        let mut document =
            Document { has_live_text: sequence.has_live_text, ..Document::default() };
        document.begin(sequence.size).map_err(|cause| target.error(io::Error::other(cause)))?;
        Ok(Self { file: Staged::create(target)?, document, checksum: 0 })
    }

    /// SVGs that are inlined in one page share their ids, so each id starts with a checksum of all
    /// so far.
    fn flush(&mut self) -> Result<()> {
        let text = std::mem::take(&mut self.document.text);
        self.checksum = crc32(self.checksum, text.as_bytes());
        self.file.write(text.replace(PREFIX, &format!("g{:08x}", self.checksum)).as_bytes())
    }
}

impl Sink for Svg {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        for drawing in batch.iter().filter_map(|frame| frame.drawing.as_ref()) {
            Artwork::new(drawing, &[])
                .and_then(|artwork| self.document.artwork(&artwork).map_err(io::Error::other))
                .map_err(|cause| self.file.target.error(cause))?;
            self.flush()?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, recipe: Option<&str>) -> Result<u64> {
        self.file.write(b"</svg>\n")?;
        self.file.finish(Syntax::Svg, recipe)
    }
}

#[derive(Default)]
struct Document {
    text: String,
    definitions: usize,
    sections: usize,
    has_live_text: bool,
    glyphs: GlyphOutlines,
}

impl Document {
    fn begin(&mut self, Size { width, height }: Size) -> fmt::Result {
        let extent = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        let style = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;
        // Inlined in a page that reads from the right, it would inherit that direction.
        writeln!(self.text, r#"<svg {NAMESPACES} {extent} {style} direction="ltr">"#)
    }

    fn artwork(&mut self, artwork: &Artwork<'_>) -> fmt::Result {
        for (index, picture) in artwork.pictures.files.iter().enumerate() {
            self.define_picture(index, picture)?;
        }
        // Each part has its own start to its ids, so it cannot use the glyphs of the part before.
        self.glyphs = GlyphOutlines::default();
        if !self.has_live_text {
            for line in artwork.texts() {
                self.glyphs.define(&mut self.text, line)?;
            }
        }
        if self.sections == 0
            && let Some(background) = artwork.background
        {
            let name = Self::naming("background", "background");
            let Size { width, height } = artwork.size;
            let fill = background.to_hex();
            writeln!(
                self.text,
                r#"<rect {name} width="{width}" height="{height}" fill="{fill}"/>"#
            )?;
        }
        for part in &artwork.sections {
            self.sections += 1;
            self.part(self.sections, part, &artwork.pictures)?;
        }
        Ok(())
    }

    /// Returns the attributes that name a group. Illustrator shows `data-name`, and Inkscape its
    /// own label.
    fn naming(id: &str, name: &str) -> String {
        let name = escaped(name);
        format!(r#"id="{PREFIX}-{id}" data-name="{name}" inkscape:label="{name}""#)
    }

    fn new_id(&mut self) -> String {
        self.definitions += 1;
        format!("{PREFIX}-d{}", self.definitions)
    }

    fn define_picture(&mut self, index: usize, picture: &Picture) -> fmt::Result {
        let Size { width, height } = picture.size;
        let data = STANDARD.encode(&picture.bytes);
        let kind = picture.encoding.media_type();
        let attributes = format!(r#"id="{PREFIX}-p{index}" width="{width}" height="{height}""#);
        writeln!(
            self.text,
            r#"<defs><image {attributes} xlink:href="data:{kind};base64,{data}"/></defs>"#
        )
    }

    /// Defines a clip path, and returns the attribute that applies it.
    fn define_clip(&mut self, outlines: &[Subpath<'_>]) -> Result<String, fmt::Error> {
        let id = self.new_id();
        write!(self.text, r#"<clipPath id="{id}"><path d="{}"/></clipPath>"#, path(outlines))?;
        Ok(format!(r#"clip-path="url(#{id})""#))
    }

    fn define_mask(&mut self, layer: &VectorLayer<'_>, bounds: Rect) -> Result<String, fmt::Error> {
        if layer.erased.is_empty() {
            return Ok(String::new());
        }
        let id = self.new_id();
        let Rect { left, top, .. } = bounds;
        let area = format!(
            r#"x="{left}" y="{top}" width="{}" height="{}""#,
            bounds.width(),
            bounds.height()
        );
        write!(
            self.text,
            r#"<mask id="{id}" maskUnits="userSpaceOnUse" {area}><rect {area} fill="white"/>"#
        )?;
        for &solid in &layer.erased {
            write!(self.text, r#"<path fill="black" d="{}"/>"#, path(&[Subpath::closed(solid)]))?;
        }
        writeln!(self.text, "</mask>")?;
        Ok(format!(r#" mask="url(#{id})""#))
    }

    fn part(
        &mut self,
        number: usize,
        part: &VectorSection<'_>,
        pictures: &EmbeddedPictures,
    ) -> fmt::Result {
        let clip = self.define_clip(&[Subpath::closed(&part.bounds.corners(0.0))])?;
        writeln!(self.text, "\n<g {} {clip}>", Self::naming(&number.to_string(), part.name))?;
        let mut counts = BTreeMap::new();
        for layer in &part.layers {
            let id = match *counts.entry(layer.name).and_modify(|count| *count += 1).or_insert(1) {
                1 => format!("{number}-{}", layer.name),
                count => format!("{number}-{}-{count}", layer.name),
            };
            let mask = self.define_mask(layer, part.bounds)?;
            writeln!(self.text, "<g {}{mask}>", Self::naming(&id, layer.name))?;
            layer.elements.iter().try_for_each(|element| self.element(element, pictures))?;
            writeln!(self.text, "</g>")?;
        }
        writeln!(self.text, "</g>")
    }

    fn element(&mut self, element: &Element<'_>, pictures: &EmbeddedPictures) -> fmt::Result {
        match element {
            Element::Fill(paths, tone) => {
                writeln!(self.text, r#"<path {} d="{}"/>"#, paint("fill", *tone), path(paths))
            }
            Element::Stroke(paths, width, tone) => {
                let paint = paint("stroke", *tone);
                let width = rounded((*width).into(), 3);
                writeln!(self.text, r#"<path {paint} stroke-width="{width}" d="{}"/>"#, path(paths))
            }
            Element::Text(line, tone) if self.has_live_text => {
                text::draw_live(&mut self.text, line, *tone)
            }
            Element::Text(line, tone) => self.glyphs.draw(&mut self.text, line, *tone),
            Element::Picture(laid @ LaidPicture { clip, map, opacity, .. }) => {
                let index = pictures.index_of(laid);
                let clip = self.define_clip(clip)?;
                let opacity = opacity_attribute("opacity", *opacity);
                let matrix = (*map * pictures.files[index].to_fractions).to_cols_array();
                let matrix = matrix.map(|number| rounded(number, 6).to_string()).join(" ");
                let link = format!(r##"xlink:href="#{PREFIX}-p{index}""##);
                writeln!(
                    self.text,
                    r#"<g {clip}><use {link} transform="matrix({matrix})"{opacity}/></g>"#
                )
            }
        }
    }
}

fn path(subpaths: &[Subpath<'_>]) -> String {
    let subpath = |Subpath { points, is_closed }: &Subpath<'_>| {
        let numbers = points.iter().flat_map(|point| point.to_array());
        let numbers = Vec::from_iter(numbers.map(|number| rounded(number.into(), 2).to_string()));
        format!("M{}{}", numbers.join(" "), if *is_closed { "Z" } else { "" })
    };
    subpaths.iter().map(subpath).collect()
}
