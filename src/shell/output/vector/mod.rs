//! A drawing in the terms that SVG and PDF share: paint that covers, and flat pictures.

mod elements;
mod flatten;
mod pictures;

pub use elements::{Element, Subpath, Tone};

use super::embedded::Picture;
use super::sink::{FrameData, Sink};
use super::staged::Staged;
use super::target::Target;
use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::{Drawing, Mark, Opacity, Pixel, Rect, Section};
use crate::engine::error::Result;
use crate::engine::units::Size;
use elements::Converter;
use pictures::Gallery;

pub struct Artwork<'a> {
    pub size: Size,
    pub background: Option<Rgb>,
    pub sections: Vec<VectorSection<'a>>,
    pub pictures: Vec<Picture>,
}

pub struct VectorSection<'a> {
    pub name: &'a str,
    pub bounds: Rect,
    pub layers: Vec<VectorLayer<'a>>,
}

pub struct VectorLayer<'a> {
    pub name: &'static str,
    pub elements: Vec<Element<'a>>,
    /// What later layers hide of it, where there is no background to paint over it with.
    pub erased: Vec<&'a [Pixel]>,
}

impl<'a> Artwork<'a> {
    fn new(drawing: &'a Drawing) -> std::io::Result<Self> {
        let mut gallery = Gallery::default();
        let sections = drawing.sections.iter().map(|section| part(drawing, section, &mut gallery));
        let sections = sections.filter(|part| !part.layers.is_empty()).collect();
        let (size, background) = (drawing.size, drawing.ramp.background);
        Ok(Self { size, background, sections, pictures: gallery.encode(size)? })
    }
}

fn part<'a>(drawing: &Drawing, section: &'a Section, gallery: &mut Gallery) -> VectorSection<'a> {
    let solid = |mark: &'a Mark| match mark {
        Mark::Veil { points, opacity: Opacity::SOLID, .. } => Some(&points[..]),
        _ => None,
    };
    let groups = section.groups.iter().enumerate().filter(|(_, group)| !group.marks.is_empty());
    let layers = groups.map(|(index, group)| {
        let later = section.groups[index + 1..].iter().filter(|_| drawing.ramp.is_transparent());
        VectorLayer {
            name: group.layer,
            elements: Converter::new(drawing, gallery).convert(&group.marks),
            erased: later.flat_map(|group| &group.marks).filter_map(solid).collect(),
        }
    });
    VectorSection { name: &section.name, bounds: section.bounds, layers: layers.collect() }
}

type Encode = fn(&Artwork<'_>) -> std::io::Result<Vec<u8>>;

pub struct VectorFile {
    file: Staged,
    encode: Encode,
}

impl VectorFile {
    pub fn create(target: &Target, encode: Encode) -> Result<Self> {
        Ok(Self { file: Staged::create(target)?, encode })
    }
}

impl Sink for VectorFile {
    fn write(&mut self, batch: &[FrameData]) -> Result<()> {
        for drawing in batch.iter().filter_map(|frame| frame.drawing.as_ref()) {
            let bytes = Artwork::new(drawing).and_then(|artwork| (self.encode)(&artwork));
            self.file.write(&bytes.map_err(|cause| self.file.target.error(cause))?)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<u64> {
        self.file.commit()
    }
}
