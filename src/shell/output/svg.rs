//! A drawing as SVG, with its text as text.

use std::fmt::{self, Write};
use std::io;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::DVec2;

use super::png::{Colours, begin};
use super::sink::{FrameData, Sink};
use super::staged::Staged;
use super::target::Target;
use crate::engine::drawing::colour::{Ramp, Rgb, scale};
use crate::engine::drawing::texture::Texture;
use crate::engine::drawing::{
    Anchor, Drawing, Group, Ink, Mark, Opacity, Patch, Pen, Pixel, Rect, Text,
};
use crate::engine::error::Result;
use crate::engine::geometry::polygon;
use crate::engine::units::{Size, rounded};

pub struct Svg(Staged);

impl Svg {
    pub fn create(target: &Target) -> Result<Self> {
        Staged::create(target).map(Self)
    }
}

impl Sink for Svg {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        for drawing in batch.iter().filter_map(|frame| frame.drawing.as_ref()) {
            let mut document = Document {
                text: String::new(),
                ramp: drawing.ramp,
                has_images: drawing.has_images,
                textures: Vec::new(),
                clips: 0,
            };
            document
                .drawing(drawing)
                .map_err(|cause| self.0.target.error(io::Error::other(cause)))?;
            self.0.write(document.text.as_bytes())?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<u64> {
        self.0.commit()
    }
}

struct Document {
    text: String,
    ramp: Ramp,
    has_images: bool,
    /// Each is embedded once, and so is its silhouette in each grey that shades it.
    textures: Vec<(Arc<Texture>, Option<u8>)>,
    clips: usize,
}

impl Document {
    fn drawing(&mut self, drawing: &Drawing) -> fmt::Result {
        let Size { width, height } = drawing.size;
        writeln!(
            self.text,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace">"#
        )?;
        if let Some(background) = self.ramp.background {
            writeln!(
                self.text,
                r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
                background.to_hex()
            )?;
        }
        drawing
            .groups
            .iter()
            .filter(|group| !group.marks.is_empty())
            .try_for_each(|group| self.group(group))?;
        writeln!(self.text, "</svg>")
    }

    fn group(&mut self, group: &Group) -> fmt::Result {
        let clip = std::iter::once(&group.clip.bounds).chain(&group.clip.holes);
        self.open_clip(
            "evenodd",
            &clip.map(|rect| path(&rect.corners(0.0), true)).collect::<String>(),
        )?;
        let start = self.text.len();
        let is_solid = |mark: &Mark| matches!(mark, Mark::Veil { opacity: Opacity::SOLID, .. });
        for marks in group.marks.chunk_by(|a, b| is_solid(a) == is_solid(b)) {
            if is_solid(&marks[0]) && self.ramp.is_transparent() {
                self.erase(start, marks, group.clip.bounds)?;
            }
            self.marks(marks)?;
        }
        writeln!(self.text, "</g>")
    }

    fn marks(&mut self, marks: &[Mark]) -> fmt::Result {
        let is_line = |mark: &Mark| matches!(mark, Mark::Line { .. } | Mark::Ribbon { .. });
        for marks in marks.chunk_by(|a, b| is_line(a) && is_line(b)) {
            match marks {
                [Mark::Wash { points, ink }] => {
                    self.shape(points, &self.see_through("fill", *ink))?
                }
                [Mark::Veil { points, ink, opacity }] => {
                    self.shape(points, &self.veiling(*ink, *opacity))?
                }
                [Mark::Text(text)] => self.lettering(text)?,
                [Mark::Patch(patch)] => {
                    let precise = |outline: &Vec<Pixel>| {
                        let outline = Vec::from_iter(outline.iter().map(|point| point.as_dvec2()));
                        polygon::inflated(&outline, 0.5_f64.copysign(polygon::area(&outline)))
                    };
                    self.patch(patch, patch.outlines.iter().map(precise).collect(), 0)?;
                }
                [Mark::Tinted(ink, mark)] => {
                    let ramp =
                        std::mem::replace(&mut self.ramp, Ramp { ink: *ink, background: None });
                    self.marks(std::slice::from_ref(mark))?;
                    self.ramp = ramp;
                }
                lines => self.lines(lines)?,
            }
        }
        Ok(())
    }

    fn shape(&mut self, points: &[Pixel], paint: &str) -> fmt::Result {
        writeln!(self.text, r#"<path {paint} d="{}"/>"#, path(points, true))
    }

    /// Masks `solids` out of all that was written since `start`, as there is no background to paint them in.
    fn erase(&mut self, start: usize, solids: &[Mark], bounds: Rect) -> fmt::Result {
        self.clips += 1;
        self.text.insert_str(start, &format!("<g mask=\"url(#c{})\">\n", self.clips));
        let (x, y, width, height) = (bounds.left, bounds.top, bounds.width(), bounds.height());
        writeln!(
            self.text,
            r#"</g><mask id="c{}" maskUnits="userSpaceOnUse" x="{x}" y="{y}" width="{width}" height="{height}">"#,
            self.clips
        )?;
        self.shape(&bounds.corners(0.0), r#"fill="white""#)?;
        for solid in solids {
            if let Mark::Veil { points, .. } = solid {
                self.shape(points, r#"fill="black""#)?;
            }
        }
        writeln!(self.text, "</mask>")
    }

    /// With no background to fade toward, a veil only adds its ink.
    fn veiling(&self, ink: Ink, Opacity(opacity): Opacity) -> String {
        match self.ramp.is_transparent() {
            true => self.see_through("fill", Ink(scale(ink.0, opacity))),
            false => {
                let [r, g, b, _] = self.ramp.colour(ink.0);
                format!(r#"fill="{}" fill-opacity="{}""#, Rgb([r, g, b]).to_hex(), share(opacity))
            }
        }
    }

    /// Opens a group that is clipped to `outline`.
    fn open_clip(&mut self, rule: &str, outline: &str) -> fmt::Result {
        self.clips += 1;
        writeln!(
            self.text,
            r#"<clipPath id="c{0}"><path clip-rule="{rule}" d="{outline}"/></clipPath><g clip-path="url(#c{0})">"#,
            self.clips
        )
    }

    fn see_through(&self, attribute: &str, ink: Ink) -> String {
        format!(
            r#"{attribute}="{}" {attribute}-opacity="{}""#,
            self.ramp.ink.to_hex(),
            share(ink.0)
        )
    }

    /// Over a background, paint is the mixed colour and hides what it crosses, as in the PNG.
    fn solid(&self, attribute: &str, ink: Ink) -> String {
        let [r, g, b, _] = self.ramp.colour(ink.0);
        if self.ramp.is_transparent() || self.has_images {
            self.see_through(attribute, ink)
        } else {
            format!(r#"{attribute}="{}""#, Rgb([r, g, b]).to_hex())
        }
    }

    /// The faintest first, so that the brighter line shows where two meet. Lines of one pen share
    /// a path, so that a crack that two shards draw is not doubled.
    fn lines(&mut self, marks: &[Mark]) -> fmt::Result {
        let line = |mark: &Mark| match mark {
            Mark::Line { points, is_closed, pen } if points.len() > 1 => {
                Some((*pen, path(points, *is_closed)))
            }
            // A ribbon is a filled shape, which a pen of no width stands for.
            Mark::Ribbon { points, ink } if points.len() > 2 => {
                Some((Pen { width: 0.0, ink: *ink }, path(points, true)))
            }
            _ => None,
        };
        let mut lines: Vec<(Pen, String)> = marks.iter().filter_map(line).collect();
        lines.sort_by(|(a, _), (b, _)| a.ink.cmp(&b.ink).then(a.width.total_cmp(&b.width)));
        // Some XML parsers refuse a very long attribute.
        for alike in lines.chunk_by(|a, b| a.0 == b.0).flat_map(|alike| alike.chunks(5000)) {
            let (pen, data) =
                (alike[0].0, alike.iter().map(|(_, data)| data.as_str()).collect::<String>());
            let paint = match rounded(pen.width.into(), 3) {
                _ if pen.width == 0.0 => self.solid("fill", pen.ink),
                width => format!(r#"{} stroke-width="{width}""#, self.solid("stroke", pen.ink)),
            };
            writeln!(self.text, r#"<path {paint} d="{data}"/>"#)?;
        }
        Ok(())
    }

    fn lettering(&mut self, text: &Text) -> fmt::Result {
        let anchor = match text.anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let content = text.content.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let [x, y, size] =
            [text.at.x, text.at.y, text.size].map(|number| rounded(number.into(), 2));
        let paint = self.solid("fill", text.ink);
        writeln!(
            self.text,
            r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" {paint} xml:space="preserve">{content}</text>"#
        )
    }

    /// SVG has no perspective, so a patch is halved until an affine map is good enough for each part.
    fn patch(&mut self, patch: &Patch, mut part: Vec<Vec<DVec2>>, depth: u32) -> fmt::Result {
        const WORST_ERROR: f64 = 0.4;
        const DEEPEST: u32 = 10;
        let to_pixels = patch.to_texture.inverse();
        let project = |matrix: glam::DMat3, point: DVec2| {
            (matrix * point.extend(1.0)).truncate() / (matrix * point.extend(1.0)).z
        };
        part.retain(|outline| outline.len() > 2);
        if part.is_empty() {
            return Ok(());
        }
        let hull = polygon::hull(&part.concat());
        let ((lo, hi), middle) = (polygon::bounds(hull.iter().copied()), polygon::centroid(&hull));
        let anchor = project(patch.to_texture, middle);
        let slope = |axis: glam::DVec3| {
            (axis.truncate() - middle * axis.z) / (to_pixels * anchor.extend(1.0)).z
        };
        let (across, down) = (slope(to_pixels.x_axis), slope(to_pixels.y_axis));
        let affine =
            |place: DVec2| middle + across * (place - anchor).x + down * (place - anchor).y;
        if depth < DEEPEST
            && hull.iter().any(|&point| {
                affine(project(patch.to_texture, point)).distance(point) > WORST_ERROR
            })
        {
            let axis = if (hi - lo).x > (hi - lo).y { DVec2::X } else { DVec2::Y };
            for side in [axis, -axis] {
                let mut half = part.clone();
                // The halves overlap by a pixel, or their smoothed edges would leave a seam.
                for outline in &mut half {
                    polygon::clip(outline, |point| (point - lo.midpoint(hi)).dot(side) + 0.75);
                }
                self.patch(patch, half, depth + 1)?;
            }
            return Ok(());
        }
        let (id, size) = (self.texture(&patch.texture, None)?, patch.texture.size());
        let matrix =
            [across / f64::from(size.width), down / f64::from(size.height), affine(DVec2::ZERO)];
        if matrix.iter().all(|column| column.is_finite()) {
            let matrix = matrix
                .map(|column| format!("{} {}", rounded(column.x, 7), rounded(column.y, 7)))
                .join(" ");
            let outline = |points: &Vec<DVec2>| {
                path(&Vec::from_iter(points.iter().map(|point| point.as_vec2())), true)
            };
            self.open_clip("nonzero", &part.iter().map(outline).collect::<String>())?;
            write!(self.text, r##"<use xlink:href="#t{id}" transform="matrix({matrix})"/>"##)?;
            if patch.shade.amount.0 > 0 {
                let id = self.texture(&patch.texture, Some(patch.shade.grey))?;
                let opacity = share(patch.shade.amount.0);
                write!(
                    self.text,
                    r##"<use xlink:href="#t{id}" transform="matrix({matrix})" opacity="{opacity}"/>"##
                )?;
            }
            writeln!(self.text, "</g>")?;
        }
        Ok(())
    }

    fn texture(&mut self, texture: &Arc<Texture>, grey: Option<u8>) -> Result<usize, fmt::Error> {
        let is_known =
            |known: &(Arc<Texture>, _)| Arc::ptr_eq(&known.0, texture) && known.1 == grey;
        if let Some(id) = self.textures.iter().position(is_known) {
            return Ok(id);
        }
        let (id, size, mut file) = (self.textures.len(), texture.size(), Vec::new());
        self.textures.push((Arc::clone(texture), grey));
        let mut rgba = texture.straight_rgba();
        if let Some(grey) = grey {
            if texture.is_opaque() {
                let (Size { width, height }, fill) = (size, Rgb([grey; 3]).to_hex());
                writeln!(
                    self.text,
                    r#"<defs><rect id="t{id}" width="{width}" height="{height}" fill="{fill}"/></defs>"#
                )?;
                return Ok(id);
            }
            rgba.as_chunks_mut::<4>().0.iter_mut().for_each(|texel| texel[..3].fill(grey));
        }
        let mut writer = begin(&mut file, size, &Colours::Full).map_err(|_| fmt::Error)?;
        writer.write_image_data(&rgba).and_then(|()| writer.finish()).map_err(|_| fmt::Error)?;
        let (Size { width, height }, data) = (size, STANDARD.encode(file));
        writeln!(
            self.text,
            r#"<defs><image id="t{id}" width="{width}" height="{height}" xlink:href="data:image/png;base64,{data}"/></defs>"#
        )?;

        Ok(id)
    }
}

fn share(level: u8) -> f64 {
    rounded(f64::from(level) / 255.0, 3)
}

fn path(points: &[Pixel], is_closed: bool) -> String {
    let points: Vec<String> = points
        .iter()
        .map(|point| format!("{} {}", rounded(point.x.into(), 2), rounded(point.y.into(), 2)))
        .collect();
    format!("M{}{}", points.join(" "), if is_closed { "Z" } else { "" })
}
