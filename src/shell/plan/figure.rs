//! Cells over a list of moments: the one shape that every command's picture has.

use std::sync::Arc;

use super::lists::Axis;
use super::span::Span;
use super::when::When;
use crate::engine::drawing::texture::Texture;
use crate::engine::error::{Error, Result};
use crate::engine::picture::{Composition, FigureContents, Headings, Tally};
use crate::engine::scene::{FigureSettings, Layer, Note, Scene};
use crate::engine::units::{Seconds, limits};
use crate::engine::words::text::grouped;

/// The camera of a sweep suits the scenes at this many even steps along it.
const SWEEP_SAMPLES: u32 = 48;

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

    /// Whether only a simulation can tell how long it plays.
    pub(super) fn has_unknown_end(&self) -> bool {
        self.when.is_none() && self.scene.cell.end.is_none()
    }
}

#[derive(Clone)]
pub struct Figure {
    /// Every cell's scene has these same settings.
    pub settings: FigureSettings,
    pub composition: Composition,
    /// There is at least one. Either they all hold a moment, or they all follow the clock.
    pub cells: Vec<Cell>,
    /// Only a sweep has one.
    pub span: Option<Span>,
    /// Only a sheet, or a sweep of several cells, has them.
    headings: Option<Headings>,
}

impl Figure {
    pub fn single(cell: Cell) -> Result<Self> {
        let scene = Arc::clone(&cell.scene);
        Self::new(vec![cell], vec![vec![&scene]], None, None, &[])
    }

    /// `axes` are the lists that have made the cells.
    pub fn sheet(cells: Vec<Cell>, headings: &Headings, axes: &[&Axis]) -> Result<Self> {
        let scenes = cells.iter().map(|cell| vec![&*cell.scene]).collect();
        Self::new(cells.clone(), scenes, Some(headings), None, axes)
    }

    pub fn sweep(
        span: Span,
        when: When,
        headings: Option<&Headings>,
        axes: &[&Axis],
    ) -> Result<Self> {
        let mut samples: Vec<Vec<Scene>> = Vec::new();
        for cell in 0..span.drafts.len() {
            let positions =
                (0..=SWEEP_SAMPLES).map(|step| f64::from(step) / f64::from(SWEEP_SAMPLES));
            samples
                .push(positions.map(|position| span.scene(cell, position)).collect::<Result<_>>()?);
        }
        let cells = samples.iter().map(|scenes| Cell::new(scenes[0].clone(), Some(when))).collect();
        Self::new(cells, samples.iter().map(Vec::from_iter).collect(), headings, Some(span), axes)
    }

    /// `scenes` has each cell's one scene, or its samples of a sweep.
    fn new(
        cells: Vec<Cell>,
        scenes: Vec<Vec<&Scene>>,
        headings: Option<&Headings>,
        span: Option<Span>,
        axes: &[&Axis],
    ) -> Result<Self> {
        let follows_clock = cells.iter().any(|cell| cell.when.is_none());
        let axes = Vec::from_iter(axes.iter().copied().chain(span.iter().map(|span| &span.axis)));
        let settings = shared_settings(&scenes.concat(), follows_clock, &axes)?;
        // A lone picture of a given size is framed as its whole sequence is, so that a still is one of its frames.
        let is_framed_for_its_moment =
            headings.is_some() || span.is_some() || settings.page_width().is_some();
        let composition = Composition::new(&FigureContents {
            settings: &settings,
            latest: if is_framed_for_its_moment { latest_since_hit(&cells, &scenes) } else { None },
            cells: scenes,
            headings,
            swept: span.as_ref().map(|span| span.axis.key.path.as_str()),
            has_slider: true,
            is_still: span.is_none() && !follows_clock,
            tallies: None,
        })?;
        Ok(Self { settings, composition, cells, span, headings: headings.cloned() })
    }

    /// Whether it is a still sheet whose layout depends on which of its cells have the same tally.
    pub(super) fn has_tallies_to_share(&self) -> bool {
        let has_tally = |Cell { scene, .. }: &Cell| {
            !scene.simulation.is_grid() && !scene.cell.hides(Layer::Labels)
        };
        self.is_still() && self.headings.is_some() && self.cells.iter().any(has_tally)
    }

    /// The same still sheet, laid out in the knowledge of each cell's tally. `None` if it would then be too large.
    pub fn with_tallies(&self, tallies: &[Tally]) -> Option<Self> {
        let scenes = Vec::from_iter(self.cells.iter().map(|cell| vec![&*cell.scene]));
        let composition = Composition::new(&FigureContents {
            settings: &self.settings,
            latest: latest_since_hit(&self.cells, &scenes),
            cells: scenes,
            headings: self.headings.as_ref(),
            swept: None,
            has_slider: false,
            is_still: true,
            tallies: Some(tallies),
        });
        Some(Self { composition: composition.ok()?, ..self.clone() })
    }

    /// Takes away the notes that are due in none of an animation's `length` frames. They would keep a
    /// place that pushes others aside, and a carried recipe does not hold them.
    pub(super) fn drop_unseen_notes(&mut self, length: usize) {
        if !self.follows_clock() || self.cells.iter().all(|cell| cell.scene.cell.notes.is_empty()) {
            return;
        }
        let times = Vec::from_iter((0..length).map(|frame| self.time_of(frame)));
        let is_seen = |note: &Note| times.iter().any(|&time| note.is_due(time));
        for cell in &mut self.cells {
            if !cell.scene.cell.notes.iter().all(is_seen) {
                Arc::make_mut(&mut cell.scene).cell.notes.retain(is_seen);
            }
        }
    }

    pub fn follows_clock(&self) -> bool {
        self.cells.iter().any(|cell| cell.when.is_none())
    }

    pub fn is_still(&self) -> bool {
        self.span.is_none() && !self.follows_clock()
    }

    /// Its one cell, unless it is a sheet or a sweep.
    pub fn only_cell(&self) -> Option<&Cell> {
        if self.headings.is_some() || self.span.is_some() { None } else { self.cells.first() }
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
        self.settings.time_after(frame as f64 / self.settings.timing.fps)
    }

    /// How many frames it has. `end` is where its clock stops, if it follows one.
    pub(super) fn frame_count(&self, end: Seconds) -> usize {
        let fps = self.settings.timing.fps;
        let mut seconds = 0.0;
        if let Some(span) = &self.span {
            seconds = span.duration.0;
        } else if self.follows_clock() {
            seconds = self.settings.played_by(end);
            // However few the frames, the last is one from which the glass has gone.
            if self
                .cells
                .iter()
                .any(|cell| cell.has_unknown_end() && !cell.scene.simulation.physics.floor)
            {
                seconds += 1.0 / fps;
            }
        }
        (seconds * fps - 1e-9).ceil().max(1.0) as usize
    }

    pub(super) fn check_frame_count(&self, count: usize) -> Result<()> {
        if count <= limits::FRAMES {
            return Ok(());
        }
        let message =
            format!("this would be {count} frames; the limit is {}", grouped(limits::FRAMES));
        let mut error = Error::input(message).hint("lower --duration or --fps, or raise --speed");
        if self.follows_clock() && !self.settings.speed_ramp.is_empty() {
            error = error.hint("or raise the keys' speeds, or keep the slow ones closer together");
        }
        Err(error)
    }
}

/// The settings that all of `scenes` have. Scenes that differ in them cannot be one figure.
fn shared_settings(
    scenes: &[&Scene],
    follows_clock: bool,
    axes: &[&Axis],
) -> Result<FigureSettings> {
    let Some((first, others)) = scenes.split_first() else {
        return Err(Error::input("there is nothing to draw"));
    };
    for other in others {
        if let Some(key) = first.figure.first_difference(&other.figure, follows_clock) {
            return Err(cannot_share(&key, axes));
        }
    }
    Ok(first.figure.clone())
}

/// Blames the list that has made `key` differ, or else the scene files.
fn cannot_share(key: &str, axes: &[&Axis]) -> Error {
    // A keyframe's time moves the speed ramp just as its speed does.
    let is_ramp = key == "key.speed";
    let sets_the_key = |axis: &Axis| {
        if is_ramp {
            matches!(&*axis.key.label(), "key" | "key.time" | "key.speed")
        } else {
            key == axis.key.path || key.starts_with(&format!("{}.", axis.key.path))
        }
    };
    if let Some(axis) = axes.iter().find(|axis| axis.is_list() && sets_the_key(axis)) {
        let shared = if is_ramp { "one speed ramp" } else { "their colours and lettering" };
        return axis.cannot_vary(&format!("its cells share {shared}"));
    }
    let hint = if is_ramp {
        "pick moments with --at, which no speed changes".into()
    } else {
        format!("give them all one value with --set {key}=VALUE")
    };
    Error::input(format!("the scenes differ in {key}, which the cells of one picture share"))
        .hint(hint)
        .hint("or write a picture of each, as in -o '{name}.png'")
}

/// The longest after its hit that any cell is shown, unless only a simulation can tell.
fn latest_since_hit(cells: &[Cell], scenes: &[Vec<&Scene>]) -> Option<Seconds> {
    let mut times = Vec::new();
    for (cell, scenes) in cells.iter().zip(scenes) {
        for scene in scenes {
            times.push(cell.when?.since_hit(scene)?);
        }
    }
    times.into_iter().reduce(Seconds::max)
}
