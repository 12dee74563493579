//! PDF, with its text as text and its font embedded.

use std::io;
use std::sync::Arc;

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{self, Path, PathBuilder, Point, Transform};
use krilla::image::Image;
use krilla::mask::{Mask, MaskType};
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use krilla::text::{self, GlyphId, KrillaGlyph, Tag};

use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::font::Font;
use crate::engine::drawing::font_file::{FontFile, Glyph, REGULAR};
use crate::engine::drawing::{Drawing, Opacity, Pixel, Rect, Text};
use crate::engine::error::Result;
use crate::engine::vector::{Element, LaidPicture, Subpath, Tone};
use crate::shell::output::format::{Content, Format, Holds};
use crate::shell::output::pixels::embedded::Encoding;
use crate::shell::output::sink::{FrameData, Sink};
use crate::shell::output::vector::{Artwork, EmbeddedPictures, VectorSection};
use crate::shell::output::write::staged::Staged;
use crate::shell::output::write::syntax::Syntax;
use crate::shell::output::write::target::Target;

pub static PDF: Format = Format {
    content: Content::Drawing,
    holds: Holds::Still,
    memory: |load| load.shards * BYTES_PER_SHARD,
    memory_hint: "write .png or .svg, which are made a few cells at a time, or list fewer values",
    ..Format::new(&["pdf"], |target, _| Ok(Box::new(Pdf::create(target)?)))
};

/// Every shard's marks are held until the file is written.
const BYTES_PER_SHARD: usize = 5_000;

/// A pixel has the size that CSS gives it, so that the PDF and the SVG are the same size on a page.
const POINTS_PER_PIXEL: f32 = 0.75;

struct Pdf {
    file: Staged,
    parts: Vec<Arc<Drawing>>,
}

impl Pdf {
    fn create(target: &Target) -> Result<Self> {
        Ok(Self { file: Staged::create(target)?, parts: Vec::new() })
    }
}

impl Sink for Pdf {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        self.parts.extend(batch.iter().filter_map(|frame| frame.drawing.clone()));
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: Option<&str>) -> Result<u64> {
        if let Some((first, others)) = self.parts.split_first() {
            let bytes = Artwork::new(first, others).and_then(|artwork| encode(&artwork));
            self.file.write(&bytes.map_err(|cause| self.file.target.error(cause))?)?;
        }
        self.file.finish(Syntax::Pdf, None)
    }
}

fn encode(artwork: &Artwork<'_>) -> io::Result<Vec<u8>> {
    let whole = Rect::at(0, 0, artwork.size);
    let settings =
        PageSettings::from_wh(whole.hi().x * POINTS_PER_PIXEL, whole.hi().y * POINTS_PER_PIXEL);
    let resources = Resources::new(artwork)?;
    let mut document = Document::new();
    let mut page = document.start_page_with(settings.unwrap_or_default());
    let mut surface = page.surface();
    surface.push_transform(&Transform::from_scale(POINTS_PER_PIXEL, POINTS_PER_PIXEL));
    if let Some(background) = artwork.background {
        cover(&mut surface, &whole.corners(0.0), background);
    }
    artwork.sections.iter().for_each(|part| resources.part(&mut surface, part));
    surface.pop();
    surface.finish();
    page.finish();
    document.finish().map_err(|cause| io::Error::other(cause.to_string()))
}

/// What is embedded. It is all read first, because a surface must not be left half drawn.
struct Resources<'a> {
    pictures: &'a EmbeddedPictures,
    images: Vec<Image>,
    fonts: Vec<(&'a Font, text::Font)>,
}

impl<'a> Resources<'a> {
    fn new(artwork: &'a Artwork<'_>) -> io::Result<Self> {
        let mut resources =
            Self { pictures: &artwork.pictures, images: Vec::new(), fonts: Vec::new() };
        for picture in &artwork.pictures.files {
            let image = match picture.encoding {
                Encoding::Png => Image::from_png(picture.bytes.clone().into(), true),
                Encoding::Jpeg => Image::from_jpeg(picture.bytes.clone().into(), true),
            };
            resources.images.push(image.map_err(io::Error::other)?);
        }
        for Text { line, .. } in artwork.texts() {
            if resources.font(&line.font).is_none() {
                let font = line.font.file().and_then(embedded_font);
                resources.fonts.push((
                    &line.font,
                    font.ok_or(io::Error::other("the font cannot be embedded"))?,
                ));
            }
        }
        Ok(resources)
    }

    fn font(&self, font: &Font) -> Option<text::Font> {
        self.fonts.iter().find(|(known, _)| *known == font).map(|(_, font)| font.clone())
    }

    fn part(&self, surface: &mut Surface<'_>, part: &VectorSection<'_>) {
        let bounds = part.bounds.corners(0.0);
        let Some(clip) = path(&[Subpath::closed(&bounds)]) else { return };
        surface.push_clip_path(&clip, &FillRule::NonZero);
        for layer in &part.layers {
            if !layer.erased.is_empty() {
                let mut builder = surface.stream_builder();
                let mut mask = builder.surface();
                cover(&mut mask, &bounds, Rgb::WHITE);
                layer.erased.iter().for_each(|solid| cover(&mut mask, solid, Rgb::BLACK));
                mask.finish();
                let mask = Mask::new(builder.finish(), MaskType::Luminosity);
                surface.push_mask(mask);
            }
            layer.elements.iter().for_each(|element| self.element(surface, element));
            if !layer.erased.is_empty() {
                surface.pop();
            }
        }
        surface.pop();
    }

    fn element(&self, surface: &mut Surface<'_>, element: &Element<'_>) {
        match element {
            Element::Fill(paths, tone) => {
                fill_with(surface, *tone);
                path(paths).inspect(|path| surface.draw_path(path));
            }
            Element::Stroke(paths, width, tone) => {
                surface.set_fill(None);
                surface.set_stroke(Some(Stroke {
                    paint: paint(tone.colour),
                    opacity: share(tone.opacity),
                    width: *width,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                }));
                path(paths).inspect(|path| surface.draw_path(path));
            }
            Element::Text(text, tone) => {
                let Some(font) = self.font(&text.line.font) else { return };
                let glyphs = Vec::from_iter(text.line.glyphs.iter().map(glyph));
                let start = Point::from_xy(text.left(), text.at.y);
                fill_with(surface, *tone);
                surface.draw_glyphs(start, &glyphs, font, &text.line.content, text.size, false);
            }
            Element::Picture(laid @ LaidPicture { clip, map, opacity, .. }) => {
                let index = self.pictures.index_of(laid);
                let picture = &self.pictures.files[index];
                let image = &self.images[index];
                let size =
                    geom::Size::from_wh(picture.size.width as f32, picture.size.height as f32);
                let Some((clip, size)) = path(clip).zip(size) else { return };
                let [a, b, c, d, e, f] = (*map * picture.to_fractions).as_affine2().to_cols_array();
                surface.push_clip_path(&clip, &FillRule::NonZero);
                surface.push_transform(&Transform::from_row(a, b, c, d, e, f));
                surface.push_opacity(share(*opacity));
                surface.draw_image(image.clone(), size);
                (0..3).for_each(|_| surface.pop());
            }
        }
    }
}

fn embedded_font(file: &FontFile) -> Option<text::Font> {
    let axes = REGULAR.iter().filter_map(|&(axis, value)| Some((Tag::try_from_str(axis)?, value)));
    text::Font::new_variable(file.bytes().into(), 0, &Vec::from_iter(axes))
}

fn glyph(Glyph { id, advance, offset, cluster }: &Glyph) -> KrillaGlyph {
    KrillaGlyph::new(
        GlyphId::new(id.to_u32()),
        *advance,
        offset.x,
        offset.y,
        0.0,
        cluster.clone(),
        None,
    )
}

fn cover(surface: &mut Surface<'_>, points: &[Pixel], colour: Rgb) {
    fill_with(surface, Tone { colour, opacity: Opacity::SOLID });
    path(&[Subpath::closed(points)]).inspect(|path| surface.draw_path(path));
}

fn fill_with(surface: &mut Surface<'_>, Tone { colour, opacity }: Tone) {
    surface.set_stroke(None);
    surface.set_fill(Some(Fill {
        paint: paint(colour),
        opacity: share(opacity),
        rule: FillRule::NonZero,
    }));
}

fn paint(Rgb([r, g, b]): Rgb) -> Paint {
    rgb::Color::new(r, g, b).into()
}

fn share(Opacity(level): Opacity) -> NormalizedF32 {
    NormalizedF32::new(f32::from(level) / 255.0).unwrap_or(NormalizedF32::ONE)
}

fn path(subpaths: &[Subpath<'_>]) -> Option<Path> {
    /// A pixel has this many steps. Finer places would only make the file larger.
    const STEPS: f32 = 100.0;
    let mut builder = PathBuilder::new();
    for Subpath { points, is_closed } in subpaths {
        let mut points = points.iter().map(|&point| (point * STEPS).round() / STEPS);
        points.next().inspect(|first| builder.move_to(first.x, first.y));
        points.for_each(|point| builder.line_to(point.x, point.y));
        if *is_closed {
            builder.close();
        }
    }
    builder.finish()
}
