//! The settings that a whole figure shares.

use std::sync::Arc;

use glam::DVec2;
use serde::Serialize;

use super::names::{Pace, Theme};
use super::playback::{Playback, SpeedKey};
use super::settings::{Canvas, DEFAULT_CELL, FigureStyle, Keyframe, Settings, Timing};
use super::values::Pixels;
use super::when::{NamedTimes, When};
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
    pub speed_keys: Vec<SpeedKey>,
    /// A scene gives this as far as it can by itself. A plan fits it to the whole figure.
    pub playback: Arc<Playback>,
    /// The transparent theme has this ink unless the scene gives one. A page suits it to its
    /// article.
    pub ink_on_host: Rgb,
}

impl FigureSettings {
    pub(super) fn new(
        settings: &Settings,
        font: Font,
        start: Seconds,
        names: NamedTimes,
    ) -> Result<Self> {
        let canvas = settings.output.canvas;
        let mut size = settings.output.size.vector() * canvas.scale;
        let mut way_out = "lower --size or --scale";
        if let Some(width) = page_width(canvas) {
            size *= width / size.x;
            way_out = "lower --page-width or --scale";
        }
        let size = Size::checked(size.x, size.y)
            .map_err(|size| Error::input(format!("the picture is {size}")).hint(way_out))?;
        let timing = settings.output.timing;
        let speed_key = |&Keyframe { time, speed, hold, .. }: &Keyframe| {
            Some(SpeedKey { time: time?, speed, hold })
                .filter(|_| speed.is_some() || hold.is_some())
        };
        let speed_keys = Vec::from_iter(settings.key.iter().filter_map(speed_key));
        if timing.pace == Some(Pace::Explain) && !speed_keys.is_empty() {
            return Err(Error::in_key(
                "output.pace",
                "the explaining pace is a timeline of its own, and the scene's keys give another",
            )
            .hint("leave out the keys' speeds and holds, or give --pace real"));
        }
        Ok(Self {
            style: settings.style.figure,
            font,
            canvas,
            size,
            cell: settings.sheet.cell,
            timing,
            playback: Arc::new(Playback::new(start, timing.speed(), &speed_keys, names)),
            speed_keys,
            ink_on_host: Rgb::WHITE,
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
            Theme::Transparent => Ramp { ink: ink.unwrap_or(self.ink_on_host), background: None },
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

    /// A key in which it differs from `other`, if there is one that would change a sheet. The keys
    /// of time do so only where the sheet plays.
    pub fn first_difference(&self, other: &Self, does_play: bool) -> Option<String> {
        // Every field is named, so that a new one cannot be left out of the comparison. A sheet's
        // size follows from `cell`, so `size` means nothing to it.
        let Self {
            style,
            font,
            canvas,
            size: _,
            cell,
            timing,
            speed_keys,
            playback: _,
            ink_on_host: _,
        } = self;
        let key_if = |differs: bool, key: &str| differs.then(|| key.to_owned());
        let mut differences = vec![
            differing_key("style", style, &other.style),
            key_if(*font != other.font, "style.font"),
            differing_key("output", canvas, &other.canvas),
            key_if(*cell != other.cell, "sheet.cell"),
        ];
        if does_play {
            // A default that is written out is no difference.
            let in_full = |timing: &Timing| Timing {
                speed: timing.speed.or(timing.length.is_none().then_some(1.0)),
                start: timing.start.or(Some(When::At(Seconds(0.0)))),
                ..*timing
            };
            differences.push(differing_key("output", &in_full(timing), &in_full(&other.timing)));
            differences.push(key_if(*speed_keys != other.speed_keys, "key.speed"));
        }
        differences.into_iter().flatten().next()
    }
}

fn page_width(canvas: Canvas) -> Option<f64> {
    canvas.page_width.map(|width| (f64::from(width) * canvas.scale).round().max(1.0))
}

/// Returns the path of the first key in which two tables differ. The names come from the types, so
/// a key that is added to one of them is compared too.
fn differing_key<T: PartialEq + Serialize>(table: &str, a: &T, b: &T) -> Option<String> {
    if a == b {
        return None;
    }
    let [a, b] = [a, b].map(|keys| serde_json::json!(keys));
    let (name, _) = a.as_object()?.iter().find(|(name, value)| b[name] != **value)?;
    Some(format!("{table}.{name}"))
}
