//! A whole drawing as SVG and PDF take it: in named layers, with its pictures ready to embed.

mod pictures;

use std::sync::Arc;

pub use pictures::EmbeddedPictures;

use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::{Drawing, Pixel, Rect, Section, Text};
use crate::engine::units::Size;
use crate::engine::vector::{Element, elements, solids};

pub struct Artwork<'a> {
    pub size: Size,
    pub background: Option<Rgb>,
    pub sections: Vec<VectorSection<'a>>,
    pub pictures: EmbeddedPictures,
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
    /// `drawing` and `others` are parts of one picture.
    pub fn new(drawing: &'a Drawing, others: &'a [Arc<Drawing>]) -> std::io::Result<Self> {
        let sections =
            drawing.sections.iter().chain(others.iter().flat_map(|other| &other.sections));
        let sections = sections.map(|section| converted(drawing, section));
        let sections = Vec::from_iter(sections.filter(|section| !section.layers.is_empty()));
        let elements =
            sections.iter().flat_map(|section| &section.layers).flat_map(|layer| &layer.elements);
        let laid = elements.filter_map(|element| {
            if let Element::Picture(laid) = element { Some(laid) } else { None }
        });
        let pictures = EmbeddedPictures::new(laid, drawing.size)?;
        Ok(Self { size: drawing.size, background: drawing.ramp.background, sections, pictures })
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let layers = self.sections.iter().flat_map(|section| &section.layers);
        layers.flat_map(|layer| &layer.elements).filter_map(|element| match element {
            Element::Text(text, _) => Some(*text),
            _ => None,
        })
    }
}

fn converted<'a>(drawing: &Drawing, section: &'a Section) -> VectorSection<'a> {
    let groups = section.groups.iter().enumerate().filter(|(_, group)| !group.marks.is_empty());
    let layers = groups.map(|(index, group)| VectorLayer {
        name: group.layer,
        elements: elements(drawing, group),
        erased: section.groups[index + 1..]
            .iter()
            .flat_map(|later| solids(drawing, later))
            .collect(),
    });
    VectorSection { name: &section.name, bounds: section.bounds, layers: layers.collect() }
}
