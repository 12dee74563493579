//! The keys that change the picture and never the simulation.

use glam::DVec2;

use super::draft::Table;
use super::keys;
use super::names::{Fit, Layer, Theme};
use super::value::Value;
use crate::engine::drawing::colour::{Ramp, Rgb};
use crate::engine::error::Result;
use crate::engine::units::limits;
use crate::engine::units::{Degrees, Seconds, Size};

#[derive(Debug, Clone, Copy)]
pub struct View {
    pub fit: Fit,
    pub azimuth: Degrees,
    pub elevation: Degrees,
    pub zoom: f64,
    /// Fractions of the pane's width and height.
    pub target: Option<DVec2>,
    pub follow: bool,
}

impl View {
    pub(super) fn resolve(table: &Table) -> Result<Self> {
        Ok(Self {
            fit: table.or_default(&keys::FIT).word()?,
            azimuth: Degrees(table.number(&keys::AZIMUTH)?),
            elevation: Degrees(table.number(&keys::ELEVATION)?),
            zoom: table.number(&keys::ZOOM)?,
            target: table.optional(&keys::TARGET, Value::fractions)?,
            follow: table.or_default(&keys::FOLLOW).switch(&keys::FOLLOW)?,
        })
    }
}

#[derive(Debug, Clone)]
pub struct Style {
    pub ramp: Ramp,
    /// Pixels, before `output.scale`.
    pub line_width: f64,
    /// Layers turned on or off. A later entry wins.
    switched: Vec<(Layer, bool)>,
}

impl Style {
    pub(super) fn resolve(table: &Table) -> Result<Self> {
        let theme = table.or_default(&keys::THEME);
        let mut ramp = match theme.word()? {
            Theme::Dark => Ramp { ink: Rgb::WHITE, background: Some(Rgb::BLACK) },
            Theme::Light => Ramp { ink: Rgb::BLACK, background: Some(Rgb::WHITE) },
            Theme::Transparent => Ramp { ink: Rgb::WHITE, background: None },
        };
        ramp.ink = table.optional(&keys::INK, Value::colour)?.unwrap_or(ramp.ink);
        let background = table.optional(&keys::BACKGROUND, Value::colour)?;
        ramp.background = ramp.background.map(|of_theme| background.unwrap_or(of_theme));

        let mut lists: Vec<(&Value, bool)> = [(&keys::SHOW, true), (&keys::HIDE, false)]
            .into_iter()
            .filter_map(|(key, on)| Some((table.get(key)?, on)))
            .collect();
        lists.sort_by_key(|(value, _)| value.origin.is_flag());
        let mut switched = Vec::new();
        for (list, on) in lists {
            for item in list.items() {
                switched.push((item.word()?, on));
            }
        }
        Ok(Self { ramp, line_width: table.number(&keys::LINE_WIDTH)?, switched })
    }

    /// Whether the scene turns `layer` on or off, if it does either.
    pub fn switch(&self, layer: Layer) -> Option<bool> {
        self.switched.iter().rfind(|(switched, _)| *switched == layer).map(|(_, on)| *on)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Output {
    /// The picture's pixels, with `scale` applied.
    pub size: Size,
    /// One sheet cell's pixels, with `scale` applied and not yet held against the limits.
    pub cell: DVec2,
    pub scale: f64,
    pub fps: f64,
    pub speed: f64,
    pub start: Seconds,
    pub duration: Option<Seconds>,
    pub repeats: bool,
}

impl Output {
    pub(super) fn resolve(table: &Table) -> Result<Self> {
        let scale = table.number(&keys::SCALE)?;
        let scaled = |key| table.or_default(key).pixels(key).map(|size| DVec2::from(size) * scale);
        let size = scaled(&keys::SIZE)?;
        let start = Seconds(table.number(&keys::START)?);
        let duration = table.optional(&keys::DURATION, Value::number)?.map(Seconds);
        if duration.is_some_and(|duration| (start + duration).0 > limits::CLOCK_SECONDS) {
            let error = table
                .or_default(&keys::DURATION)
                .error("start plus duration passes 3,600 s, where the clock ends");
            return Err(error.hint("lower output.start or output.duration"));
        }
        Ok(Self {
            size: Size::checked(size.x, size.y).map_err(|size| {
                crate::engine::error::Error::input(format!("the picture is {size}"))
                    .hint("lower --size or --scale")
            })?,
            cell: scaled(&keys::SHEET_CELL)?,
            scale,
            fps: table.number(&keys::FPS)?,
            speed: table.number(&keys::SPEED)?,
            start,
            duration,
            repeats: table.or_default(&keys::LOOP).switch(&keys::LOOP)?,
        })
    }
}
