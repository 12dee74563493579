//! The keys that change the picture and never the simulation.

use glam::DVec2;

use super::names::{Layer, Theme};
use super::settings::{OutputSettings, SheetSettings, StyleSettings};
use super::values::Pixels;
use crate::engine::drawing::colour::{Ramp, Rgb};
use crate::engine::error::{Error, Result};
use crate::engine::units::{Seconds, Size, limits};
use crate::engine::words::numbers::grouped;

impl StyleSettings {
    pub fn ramp(&self) -> Ramp {
        let (ink, background) = match self.theme {
            Theme::Dark => (Rgb::WHITE, Some(Rgb::BLACK)),
            Theme::Light => (Rgb::BLACK, Some(Rgb::WHITE)),
            Theme::Transparent => (Rgb::WHITE, None),
        };
        Ramp {
            ink: self.ink.unwrap_or(ink),
            background: background.and(self.background).or(background),
        }
    }

    /// Whether the scene turns `layer` on or off, if it does either.
    pub fn switch(&self, layer: Layer) -> Option<bool> {
        let is_hidden = self.hide.contains(&layer);
        (is_hidden || self.show.contains(&layer)).then_some(!is_hidden)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Output {
    /// The picture's pixels, with `scale` applied.
    pub size: Size,
    /// One sheet cell's pixels, with `scale` applied and not yet held against the limits.
    pub cell: DVec2,
    pub is_cell_given: bool,
    /// The whole figure's width in pixels, with `scale` applied, where it is to fit a page.
    pub page_width: Option<f32>,
    pub scale: f64,
    pub fps: f64,
    pub speed: f64,
    pub start: Seconds,
    pub duration: Option<Seconds>,
    pub repeats: bool,
    pub reverse: bool,
    pub live_text: bool,
}

impl Output {
    pub(super) fn new(settings: &OutputSettings, sheet: &SheetSettings) -> Result<Self> {
        let OutputSettings {
            size,
            page_width,
            scale,
            fps,
            speed,
            start,
            duration,
            repeats,
            reverse,
            live_text,
        } = *settings;
        if duration.is_some_and(|duration| (start + duration).0 > limits::CLOCK_SECONDS) {
            let end = grouped(limits::CLOCK_SECONDS as usize);
            let message = format!("start plus duration passes {end} s, where the clock ends");
            let hint = "lower output.start or output.duration";
            return Err(Error::in_key("output.duration", message).hint(hint));
        }
        let [size, cell] =
            [size, sheet.cell].map(|Pixels(sides)| DVec2::from(sides.map(f64::from)) * scale);
        let page_width = page_width.map(|width| (f64::from(width) * scale).round().max(1.0));
        let size = page_width.map_or(size, |width| size * (width / size.x));
        let size = Size::checked(size.x, size.y).map_err(|size| {
            Error::input(format!("the picture is {size}")).hint(if page_width.is_some() {
                "lower --page-width or --scale"
            } else {
                "lower --size or --scale"
            })
        })?;
        let (page_width, is_cell_given) =
            (page_width.map(|width| width as f32), sheet.is_cell_given);
        Ok(Self {
            size,
            cell,
            is_cell_given,
            page_width,
            scale,
            fps,
            speed,
            start,
            duration,
            repeats,
            reverse,
            live_text,
        })
    }
}
