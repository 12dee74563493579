//! Cells over a list of moments: the one shape that every command's picture has.

use std::sync::Arc;

use super::outcome::Wanted;
use crate::engine::drawing::texture::Texture;
use crate::engine::error::Result;
use crate::engine::picture::{Composition, FigureContents, Findings, Headings, Slider};
use crate::engine::scene::{FigureSettings, Layer, NamedTimes, Note, Playback, Scene, When};
use crate::engine::scene_file::{Draft, Span};
use crate::engine::units::Seconds;
use crate::shell::input::scene_of;

/// The camera of a sweep suits the scenes at this many even steps along it.
const SWEEP_STEPS: u32 = 48;

#[derive(Clone)]
pub struct Cell {
    /// In a sweep, this is the scene at its start.
    pub scene: Arc<Scene>,
    /// This is the one moment that the cell holds. Without one, it follows the figure's clock.
    pub when: Option<When>,
}

impl Cell {
    pub fn new(scene: Scene, when: Option<When>) -> Self {
        Self { scene: Arc::new(scene), when }
    }

    /// The moment that it holds, or else its end.
    pub(super) fn last_moment(&self) -> Wanted {
        Wanted { scene: Arc::clone(&self.scene), when: self.when.unwrap_or(When::End) }
    }
}

/// A position along a sweep runs from 0 at `FROM` to 1 at `TO`.
#[derive(Clone)]
pub struct Sweep {
    pub span: Span,
    /// Each cell's scenes are made from its draft.
    pub drafts: Vec<Draft>,
}

impl Sweep {
    pub fn scene(&self, cell: usize, position: f64) -> Result<Scene> {
        let mut draft = self.drafts[cell].clone();
        draft.set(&self.span.key, self.span.at(position)?.value)?;
        scene_of(draft)
    }

    pub fn slider(&self, position: f64) -> Result<Slider> {
        Ok(Slider { caption: self.span.at(position)?.heading, position })
    }

    /// A fair sample of each cell's scenes.
    pub(super) fn samples(&self) -> Result<Vec<Vec<Scene>>> {
        let positions = (0..=SWEEP_STEPS).map(|step| f64::from(step) / f64::from(SWEEP_STEPS));
        let of_cell = |cell| positions.clone().map(|position| self.scene(cell, position)).collect();
        (0..self.drafts.len()).map(of_cell).collect()
    }
}

#[derive(Clone)]
pub struct Figure {
    /// Every cell's scene has these same settings.
    pub settings: FigureSettings,
    pub composition: Composition,
    /// There is at least one. Either they all hold a moment, or they all follow the clock.
    pub cells: Vec<Cell>,
    pub sweep: Option<Sweep>,
    /// Only a sheet, or a sweep of several cells, has headings.
    pub headings: Option<Headings>,
    /// Whether it is a sprite for a game. A game waits on the first frame and stays on the last.
    pub is_sprite: bool,
}

impl Figure {
    /// There is at least one cell. A sweep comes with the samples of each cell's scenes.
    pub fn new(
        cells: Vec<Cell>,
        headings: Option<Headings>,
        sweep: Option<(Sweep, &[Vec<Scene>])>,
    ) -> Result<Self> {
        let (sweep, samples) = sweep.unzip();
        let composition =
            lay_out(&cells, headings.as_ref(), sweep.as_ref().zip(samples), &Findings::default())?;
        let settings = cells[0].scene.figure.clone();
        Ok(Self { settings, composition, cells, sweep, headings, is_sprite: false })
    }

    /// Whether it is a sheet whose layout depends on which of its cells have the same tally.
    pub(super) fn has_tallies_to_share(&self) -> bool {
        let has_tally = |Cell { scene, .. }: &Cell| {
            !scene.simulation.is_grid() && !scene.cell.hides(Layer::Labels)
        };
        self.sweep.is_none() && self.headings.is_some() && self.cells.iter().any(has_tally)
    }

    /// Lays the figure out again with what its simulations have shown. The first layout stays if
    /// the new one would be too large. This is not for sweeps.
    pub(super) fn finish_layout(&mut self, findings: &Findings) {
        if let Ok(composition) = lay_out(&self.cells, self.headings.as_ref(), None, findings) {
            self.composition = composition;
        }
    }

    pub(super) fn set_playback(&mut self, playback: Playback) {
        self.settings.playback = Arc::new(playback);
        // The length of a streak follows the speed.
        for cell in &mut self.cells {
            Arc::make_mut(&mut cell.scene).figure.playback = Arc::clone(&self.settings.playback);
        }
    }

    /// Takes away the notes that are due in none of an animation's `length` frames. They would keep
    /// a place that pushes others aside, and a carried recipe does not hold them.
    pub(super) fn drop_unseen_notes(&mut self, length: usize) {
        if !self.follows_clock() {
            return;
        }
        let times = Vec::from_iter((0..length).map(|frame| self.time_of(frame)));
        let is_seen = |note: &Note| times.iter().any(|&time| note.is_due(time));
        for cell in &mut self.cells {
            Arc::make_mut(&mut cell.scene).cell.notes.retain(is_seen);
        }
    }

    pub fn follows_clock(&self) -> bool {
        self.cells[0].when.is_none()
    }

    pub fn is_still(&self) -> bool {
        self.sweep.is_none() && !self.follows_clock()
    }

    /// Its one cell, unless it is a sheet or a sweep.
    pub fn only_cell(&self) -> Option<&Cell> {
        if self.headings.is_some() || self.sweep.is_some() { None } else { self.cells.first() }
    }

    /// Every picture on the glass or behind it, once.
    pub fn pictures(&self) -> Vec<Arc<Texture>> {
        let mut pictures: Vec<Arc<Texture>> = Vec::new();
        for Cell { scene, .. } in &self.cells {
            for picture in scene.cell.image.iter().chain(&scene.cell.backdrop) {
                if !pictures.iter().any(|known| Arc::ptr_eq(known, picture)) {
                    pictures.push(Arc::clone(picture));
                }
            }
        }
        pictures
    }

    /// The time on the scene's clock of a frame that follows it.
    pub fn time_of(&self, frame: usize) -> Seconds {
        self.settings.playback.time_after(frame as f64 / self.settings.timing.fps)
    }
}

fn lay_out(
    cells: &[Cell],
    headings: Option<&Headings>,
    sweep: Option<(&Sweep, &[Vec<Scene>])>,
    findings: &Findings,
) -> Result<Composition> {
    let settings = &cells[0].scene.figure;
    let scenes: Vec<Vec<&Scene>> = match sweep {
        Some((_, samples)) => samples.iter().map(Vec::from_iter).collect(),
        None => cells.iter().map(|cell| vec![&*cell.scene]).collect(),
    };
    // A lone picture of a given size is framed as its whole sequence is, so that a still is one of
    // its frames.
    let is_framed_for_its_moment =
        headings.is_some() || sweep.is_some() || settings.page_width().is_some();
    Composition::new(&FigureContents {
        settings,
        latest: if is_framed_for_its_moment { latest_since_hit(cells, &scenes) } else { None },
        cells: scenes,
        headings,
        swept: sweep.map(|(sweep, _)| sweep.span.key.path.as_str()),
        has_slider: true,
        is_still: sweep.is_none() && cells[0].when.is_some(),
        findings,
    })
}

/// Returns the longest time after its hit at which any cell is shown, or `None` if one plays or
/// shows its end.
fn latest_since_hit(cells: &[Cell], scenes: &[Vec<&Scene>]) -> Option<Seconds> {
    let mut times = Vec::new();
    for (cell, scenes) in cells.iter().zip(scenes) {
        for scene in scenes {
            let hit = scene.simulation.first_cracked();
            times.push(match cell.when? {
                When::AfterHit(delay) => delay,
                when => when.time(NamedTimes { hit, end: None })? - hit,
            });
        }
    }
    times.into_iter().reduce(Seconds::max)
}
