//! A drawing as one list of numbers, which `web/canvas.js` plays back.
//!
//! It starts with a count of rectangles, and each one's left, top, width and height. They are
//! cleared, and nothing is drawn outside them. Then each command is its code and then its
//! arguments. A colour is `0xrrggbb` and an opacity from 0 to 1. A path is its count of subpaths,
//! and for each its count of points, whether it is closed, and the points.

use std::sync::Arc;

use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::{Drawing, Opacity, Rect};
use crate::engine::picture::Region;
use crate::engine::scene::Scene;
use crate::engine::vector::{Element, LaidPicture, Subpath, Tone, elements, solids};

#[derive(Clone, Copy)]
enum Code {
    /// The left, top, width and height of a rectangle follow it.
    Clip,
    /// A colour and a path follow it.
    Fill,
    /// A colour, a width and a path follow it.
    Stroke,
    /// A colour, x, y, a size and the share of the text that lies left of x follow it. It takes the
    /// next of the texts.
    Text,
    /// After it come 1 for the backdrop or 0 for the pane's picture, the grey of its silhouette or
    /// −1, an opacity, six numbers of a matrix, and a path.
    Picture,
    /// A path follows it.
    Erase,
}

#[derive(Default)]
pub struct Commands {
    pub numbers: Vec<f32>,
    pub texts: Vec<String>,
}

impl Commands {
    pub fn of(drawing: &Drawing, region: Option<&Region>, scene: &Scene) -> Self {
        let mut commands = Self::default();
        let rectangles = region.map_or(vec![Rect::at(0, 0, drawing.size)], Region::rectangles);
        commands.numbers.push(rectangles.len() as f32);
        commands.numbers.extend(rectangles.into_iter().flat_map(extent));
        for section in &drawing.sections {
            commands.push(Code::Clip, &extent(section.bounds));
            for group in &section.groups {
                for solid in solids(drawing, group) {
                    commands.push(Code::Erase, &[]).path(&[Subpath::closed(solid)]);
                }
                elements(drawing, group)
                    .iter()
                    .for_each(|element| commands.element(element, scene));
            }
        }
        commands
    }

    fn push(&mut self, code: Code, arguments: &[f32]) -> &mut Self {
        self.numbers.push(f32::from(code as u8));
        self.numbers.extend(arguments);
        self
    }

    fn path(&mut self, subpaths: &[Subpath<'_>]) {
        self.numbers.push(subpaths.len() as f32);
        for Subpath { points, is_closed } in subpaths {
            self.numbers.extend([points.len() as f32, f32::from(*is_closed)]);
            self.numbers.extend(points.iter().flat_map(|point| point.to_array()));
        }
    }

    fn element(&mut self, element: &Element<'_>, scene: &Scene) {
        match element {
            Element::Fill(path, tone) => self.push(Code::Fill, &colour(*tone)).path(path),
            Element::Stroke(path, width, tone) => {
                let [colour, opacity] = colour(*tone);
                self.push(Code::Stroke, &[colour, opacity, *width]).path(path);
            }
            Element::Text(text, tone) => {
                let [colour, opacity] = colour(*tone);
                self.push(
                    Code::Text,
                    &[colour, opacity, text.at.x, text.at.y, text.size, text.anchor.share()],
                );
                self.texts.push(text.line.content.clone());
            }
            Element::Picture(LaidPicture { texture, grey, clip, map, opacity }) => {
                let is_backdrop = scene
                    .cell
                    .backdrop
                    .as_ref()
                    .is_some_and(|backdrop| Arc::ptr_eq(backdrop, texture));
                self.push(
                    Code::Picture,
                    &[f32::from(is_backdrop), grey.map_or(-1.0, f32::from), share(*opacity)],
                );
                self.numbers.extend(map.as_affine2().to_cols_array());
                self.path(clip);
            }
        }
    }
}

fn extent(rect: Rect) -> [f32; 4] {
    [rect.left, rect.top, rect.width(), rect.height()].map(|pixels| pixels as f32)
}

fn colour(Tone { colour: Rgb([r, g, b]), opacity }: Tone) -> [f32; 2] {
    [u32::from_be_bytes([0, r, g, b]) as f32, share(opacity)]
}

fn share(Opacity(level): Opacity) -> f32 {
    f32::from(level) / 255.0
}
