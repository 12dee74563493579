//! The layout and the camera on the reader's screen.
//!
//! They allow for what the reader may yet do, so that nothing jumps when they do it. Working that
//! out takes many scenes, so it is kept for as long as it will serve.

use glam::DVec2;

use super::choices::{readers_hit, side_to_strike};
use crate::engine::error::Result;
use crate::engine::picture::{Composition, FigureContents, Findings};
use crate::engine::scene::{
    Aim, ColourBy, GridVariant, HitSettings, NamedStrength, Pixels, Scene, Settings, Side,
    StrengthSetting, Variant,
};
use crate::engine::units::{Degrees, Metres, Seconds, limits};

/// The CSS pixels across a picture whose lines are as wide as the scene says. A smaller one's are
/// thinner.
const FULL_WIDTH: f64 = 720.0;
const THINNEST: f64 = 0.7;
/// The games' panes are framed for every yaw, in steps of this many degrees.
const YAW_STEP: usize = 15;
/// A pane that is dragged past the size that was framed is framed again this many times as large.
const ROOM_TO_GROW: f64 = 1.3;

#[derive(Debug, Clone, Copy)]
pub struct Screen {
    /// The sides are in CSS pixels.
    pub width: u32,
    pub height: u32,
    pub density: f64,
}

impl Screen {
    pub fn apply(self, settings: &mut Settings) {
        settings.output.size = Pixels([self.width, self.height]);
        settings.output.canvas.page_width = None;
        settings.output.canvas.scale = self.density;
        settings.style.cell.line_width *=
            (f64::from(self.width) / FULL_WIDTH).sqrt().clamp(THINNEST, 1.0);
    }
}

pub struct Framing {
    pub composition: Composition,
    /// It holds a pane of up to this size.
    pane_size: DVec2,
}

impl Framing {
    /// Frames `scene`. The `authors_hits` are framed even once they are undone, or a new pane would
    /// move the camera.
    pub fn new(scene: &Scene, authors_hits: &[HitSettings]) -> Result<Self> {
        Self::with_room(scene, authors_hits, 1.0)
    }

    /// Frames `scene` again only if its pane has outgrown this.
    pub fn make_room(&mut self, scene: &Scene, authors_hits: &[HitSettings]) -> Result<()> {
        if scene.simulation.pane.size().cmpgt(self.pane_size).any() {
            *self = Self::with_room(scene, authors_hits, ROOM_TO_GROW)?;
        }
        Ok(())
    }

    fn with_room(scene: &Scene, authors_hits: &[HitSettings], growth: f64) -> Result<Self> {
        let mut settings = Settings::clone(&scene.written);
        let pane_size = scene.simulation.pane.size() * growth;
        if growth > 1.0 {
            let [width, height] =
                pane_size.to_array().map(|side| Some(Metres(side.min(limits::PANE_SIDE_MAX))));
            settings.pane.width = width;
            settings.pane.height = height;
            settings.pane.stretch_corners = true;
        }
        // The legend of colours by hit must list the hits as they are.
        if settings.style.cell.colour_by != ColourBy::Hit {
            settings.hit = authors_hits.to_vec();
        }
        let is_grid = scene.simulation.is_grid();
        let samples = if is_grid {
            every_games_pane(&settings)
        } else {
            with_a_readers_smash(settings, side_to_strike(scene))
        };
        let scenes: Vec<Scene> = samples
            .into_iter()
            .map(|settings| scene.with_settings(settings))
            .collect::<Result<_>>()?;
        let composition = Composition::new(&FigureContents {
            settings: &scene.figure,
            cells: vec![scenes.iter().collect()],
            headings: None,
            swept: is_grid.then_some("pane.yaw"),
            has_slider: false,
            latest: None,
            is_still: false,
            findings: &Findings::default(),
        })?;
        Ok(Self { composition, pane_size })
    }
}

/// Returns scenes that need all the room that any game's pane could. GTA III has every fault, and
/// San Andreas has the longest name. Half a turn shows every shape that a pane can have, and this
/// half has the longest numbers.
fn every_games_pane(settings: &Settings) -> Vec<Settings> {
    let mut samples = Vec::new();
    for yaw in (-135..=45).step_by(YAW_STEP) {
        for variant in [GridVariant::Gta3, GridVariant::SanAndreas] {
            let mut sample = Settings { variant: Variant::Grid(variant), ..settings.clone() };
            sample.pane.yaw = Degrees(yaw.into());
            samples.push(sample);
        }
    }
    samples
}

fn with_a_readers_smash(settings: Settings, from: Side) -> Vec<Settings> {
    let strength = StrengthSetting::Named(NamedStrength::Smash);
    let smash = readers_hit(Seconds(0.0), Aim::At([0.5; 2]), strength, from);
    let smashed = Settings { hit: vec![smash], ..settings.clone() };
    vec![settings, smashed]
}
