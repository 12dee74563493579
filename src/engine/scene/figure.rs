//! The settings that a whole figure shares.

use std::sync::Arc;

use glam::DVec2;
use serde::Serialize;

use super::names::Theme;
use super::settings::{Canvas, DEFAULT_CELL, FigureStyle, Settings, Timing};
use super::timeline::SpeedRamp;
use super::values::Pixels;
use crate::engine::drawing::colour::{Ramp, Rgb};
use crate::engine::drawing::font::Font;
use crate::engine::error::{Error, Result};
use crate::engine::units::{Seconds, Size};

/// A figure has one palette, one font, one canvas and one clock, however many cells it has.
#[derive(Debug, Clone)]
pub struct FigureSettings {
    pub style: FigureStyle,
    pub font: Font,
    pub canvas: Canvas,
    /// The size of a picture that is not a sheet, with `scale` applied.
    pub size: Size,
    /// The size of a sheet's cells, if one is given.
    pub cell: Option<Pixels>,
    pub timing: Timing,
    pub speed_ramp: Arc<SpeedRamp>,
}

impl FigureSettings {
    pub(super) fn new(settings: &Settings, font: Font, speed_ramp: SpeedRamp) -> Result<Self> {
        let canvas = settings.output.canvas;
        let mut size = settings.output.size.vector() * canvas.scale;
        let mut way_out = "lower --size or --scale";
        if let Some(width) = page_width(canvas) {
            size *= width / size.x;
            way_out = "lower --page-width or --scale";
        }
        let size = Size::checked(size.x, size.y)
            .map_err(|size| Error::input(format!("the picture is {size}")).hint(way_out))?;
        Ok(Self {
            style: settings.style.figure,
            font,
            canvas,
            size,
            cell: settings.sheet.cell,
            timing: settings.output.timing,
            speed_ramp: Arc::new(speed_ramp),
        })
    }

    pub fn ramp(&self) -> Ramp {
        let FigureStyle { theme, ink, background, .. } = self.style;
        let on_ground = |usual_ink, usual_ground| Ramp {
            ink: ink.unwrap_or(usual_ink),
            background: Some(background.unwrap_or(usual_ground)),
        };
        match theme {
            Theme::Dark => on_ground(Rgb::WHITE, Rgb::BLACK),
            Theme::Light => on_ground(Rgb::BLACK, Rgb::WHITE),
            Theme::Transparent => Ramp { ink: ink.unwrap_or(Rgb::WHITE), background: None },
        }
    }

    /// The whole figure's width in pixels, with `scale` applied, where it is to fit a page.
    pub fn page_width(&self) -> Option<f32> {
        page_width(self.canvas).map(|width| width as f32)
    }

    /// One sheet cell's pixels, with `scale` applied. They have not been held against the limits.
    pub fn cell_size(&self) -> DVec2 {
        self.cell.unwrap_or(DEFAULT_CELL).vector() * self.canvas.scale
    }

    /// The time on the scene's clock after so many seconds have been played.
    pub fn time_after(&self, played: f64) -> Seconds {
        self.speed_ramp.time_after(self.timing.start, played * self.timing.speed)
    }

    /// The scene's seconds that pass in each second played, at `time`.
    pub fn speed_at(&self, time: Seconds) -> f64 {
        self.timing.speed * self.speed_ramp.speed_at(time)
    }

    /// The seconds that it takes to play as far as `time`.
    pub fn played_by(&self, time: Seconds) -> f64 {
        self.speed_ramp.played(self.timing.start, time) / self.timing.speed
    }

    /// A key in which it differs from `other`, if there is one that would change a sheet. The keys
    /// of time do so only where the sheet plays.
    pub fn first_difference(&self, other: &Self, does_play: bool) -> Option<String> {
        // Every field is named, so that a new one cannot be left out of the comparison. A sheet's
        // size follows from `cell`, so `size` means nothing to it.
        let Self { style, font, canvas, size: _, cell, timing, speed_ramp } = self;
        let key_if = |differs: bool, key: &str| differs.then(|| key.to_owned());
        let mut differences = vec![
            differing_key("style", style, &other.style),
            key_if(*font != other.font, "style.font"),
            differing_key("output", canvas, &other.canvas),
            key_if(*cell != other.cell, "sheet.cell"),
        ];
        if does_play {
            differences.push(differing_key("output", timing, &other.timing));
            differences.push(key_if(*speed_ramp != other.speed_ramp, "key.speed"));
        }
        differences.into_iter().flatten().next()
    }
}

fn page_width(canvas: Canvas) -> Option<f64> {
    canvas.page_width.map(|width| (f64::from(width) * canvas.scale).round().max(1.0))
}

/// The names come from the types, so a key that is added to one of them is compared too.
fn differing_key<T: PartialEq + Serialize>(table: &str, a: &T, b: &T) -> Option<String> {
    if a == b {
        return None;
    }
    let [a, b] = [a, b].map(|keys| serde_json::json!(keys));
    let (name, _) = a.as_object()?.iter().find(|(name, value)| b[name] != **value)?;
    Some(format!("{table}.{name}"))
}
