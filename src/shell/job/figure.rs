//! Cells over a list of moments: the one shape that every command's picture has.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use super::ending::{Endings, late_hits};
use super::lists::Axis;
use super::when::When;
use super::{memory, notes};
use crate::engine::drawing::texture::Texture;
use crate::engine::error::{Error, Result};
use crate::engine::picture::{Brief, Composition, Headings, Slider};
use crate::engine::scene::{Output, Scene};
use crate::engine::scene_file::{Draft, Value};
use crate::engine::units::limits;
use crate::engine::units::{Seconds, rounded};
use crate::engine::words::numbers::grouped;

/// The camera of a sweep suits the scenes at this many even steps along it.
const SWEEP_SAMPLES: u32 = 48;

#[derive(Debug, Clone)]
pub struct Cell {
    pub scene: Arc<Scene>,
    /// `None` follows the figure's clock.
    pub when: Option<When>,
    /// What a sweep makes each frame's scene from.
    draft: Option<Draft>,
}

impl Cell {
    pub fn new(scene: Scene, when: Option<When>) -> Self {
        Self { scene: Arc::new(scene), when, draft: None }
    }

    pub fn swept(draft: Draft, span: &Axis, when: When) -> Result<Self> {
        Ok(Self {
            scene: Arc::new(swept_scene(&draft, span, 0.0)?),
            when: Some(when),
            draft: Some(draft),
        })
    }
}

#[derive(Debug)]
pub struct Figure {
    pub composition: Composition,
    /// Never empty.
    pub cells: Vec<Cell>,
    pub frames: usize,
    /// About its length.
    pub warnings: Vec<String>,
    sweep: Option<Axis>,
    is_sheet: bool,
}

impl Figure {
    /// A still if every cell has its time, and otherwise an animation as long as its longest cell.
    pub fn new(cells: Vec<Cell>, headings: Option<&Headings>) -> Result<Self> {
        let scenes = cells.iter().map(|cell| vec![&*cell.scene]).collect();
        let composition = compose(&cells, scenes, headings, None)?;
        Ok(Self {
            composition,
            cells,
            frames: 1,
            warnings: Vec::new(),
            sweep: None,
            is_sheet: headings.is_some(),
        })
    }

    pub fn sweep(
        cells: Vec<Cell>,
        headings: Option<&Headings>,
        span: &Axis,
        duration: Seconds,
    ) -> Result<Self> {
        let samples = |draft| {
            (0..=SWEEP_SAMPLES)
                .map(|step| swept_scene(draft, span, f64::from(step) / f64::from(SWEEP_SAMPLES)))
                .collect()
        };
        let drafts = cells.iter().filter_map(|cell| cell.draft.as_ref());
        let samples: Vec<Vec<Scene>> = drafts.map(samples).collect::<Result<_>>()?;
        let scenes = samples.iter().map(Vec::from_iter).collect();
        let composition = compose(&cells, scenes, headings, Some(&span.key.path))?;
        let frames = frame_count(duration, first(&cells)?.output.fps)?;
        Ok(Self {
            composition,
            cells,
            frames,
            warnings: Vec::new(),
            sweep: Some(span.clone()),
            is_sheet: headings.is_some(),
        })
    }

    /// Checks the notes, which may take a simulation, and sets how long an animation is from its cells' `endings`.
    pub fn measure(&mut self, endings: &Endings) -> Result<()> {
        notes::check(&Vec::from_iter(self.cells.iter().map(|cell| (&*cell.scene, cell.when))))?;
        if self.cells.iter().all(|cell| cell.when.is_some()) {
            return Ok(());
        }
        let ends = Vec::from_iter(self.cells.iter().filter_map(|cell| endings.of(&cell.scene)));
        self.warnings = ends.iter().filter_map(|end| end.warning.clone()).collect();
        let end = ends.iter().map(|end| end.time).fold(self.output().start, Seconds::max);
        self.warnings.extend(self.cells.iter().filter_map(|cell| late_hits(&cell.scene, end)));
        let scene = self.first_scene();
        let played = scene.played_by(end);
        // However few the frames, the last is one from which the glass has gone.
        let extra = if scene.physics.floor || scene.output.duration.is_some() {
            0.0
        } else {
            1.0 / scene.output.fps
        };
        let ramp = scene
            .timeline
            .has_ramps()
            .then_some("or raise the keys' speeds, or keep the slow ones closer together");
        self.frames = frame_count(Seconds(played + extra), scene.output.fps)
            .map_err(|error| error.hints(ramp))?;
        Ok(())
    }

    /// The bytes that those cells will take.
    pub fn memory(&self, cells: Range<usize>) -> usize {
        self.cells[cells].iter().map(|cell| memory::of_scene(&cell.scene)).sum()
    }

    /// Its cells, in runs that fit in memory.
    pub fn parts(&self) -> Vec<Range<usize>> {
        memory::parts(self.cells.iter().map(|cell| memory::of_scene(&cell.scene)))
    }

    /// Every picture on the glass or behind it, once.
    pub fn pictures(&self) -> Vec<Arc<Texture>> {
        let mut pictures: Vec<Arc<Texture>> = Vec::new();
        for Cell { scene, .. } in &self.cells {
            for picture in scene.pane.image.iter().chain(&scene.backdrop) {
                if !pictures.iter().any(|known| Arc::ptr_eq(known, picture)) {
                    pictures.push(Arc::clone(picture));
                }
            }
        }
        pictures
    }

    pub fn first_scene(&self) -> &Scene {
        &self.cells[0].scene
    }

    pub fn output(&self) -> &Output {
        &self.first_scene().output
    }

    pub fn is_still(&self) -> bool {
        self.sweep.is_none() && self.cells.iter().all(|cell| cell.when.is_some())
    }

    pub fn is_one_scene(&self) -> bool {
        !self.is_sheet && self.sweep.is_none()
    }

    /// Takes a frame's place in the output to its place in the forward sequence, and back.
    pub fn turned(&self, frame: usize) -> usize {
        if self.output().reverse { self.frames - 1 - frame } else { frame }
    }

    pub fn is_sweep(&self) -> bool {
        self.sweep.is_some()
    }

    pub fn time_of(&self, frame: usize) -> Seconds {
        self.first_scene().time_after(frame as f64 / self.output().fps)
    }

    /// The frame on a sweep's way there that shows the same as `frame`.
    pub fn stop(&self, frame: usize) -> usize {
        frame.min(self.frames - frame)
    }

    /// There and back, easing at the ends.
    fn position(&self, frame: usize) -> f64 {
        0.5 - 0.5 * libm::cos(TAU * self.stop(frame) as f64 / self.frames as f64)
    }

    pub fn slider(&self, frame: usize) -> Result<Option<Slider>> {
        let position = self.position(frame);
        let slider = |span: &Axis| {
            Ok(Slider { caption: span.heading(&value_at(span, position)?), position })
        };
        self.sweep.as_ref().map(slider).transpose()
    }

    /// The scene that a sweep has brought `cell` to; `None` outside a sweep.
    pub fn swept_scene(&self, cell: &Cell, frame: usize) -> Result<Option<Scene>> {
        let parts = cell.draft.as_ref().zip(self.sweep.as_ref());
        parts.map(|(draft, span)| swept_scene(draft, span, self.position(frame))).transpose()
    }
}

/// `scenes` has each cell's one scene, or its samples of a sweep.
fn compose(
    cells: &[Cell],
    scenes: Vec<Vec<&Scene>>,
    headings: Option<&Headings>,
    swept: Option<&str>,
) -> Result<Composition> {
    // A lone picture of a given size is framed as its whole sequence is, so that a still is one of its frames.
    let is_free =
        headings.is_some() || swept.is_some() || first(cells)?.output.page_width.is_some();
    let shown = cells
        .iter()
        .zip(&scenes)
        .flat_map(|(cell, scenes)| scenes.iter().map(|scene| cell.when?.since_hit(scene)));
    let latest =
        shown.collect::<Option<Vec<_>>>().and_then(|times| times.into_iter().reduce(Seconds::max));
    let is_still = swept.is_none() && cells.iter().all(|cell| cell.when.is_some());
    Composition::new(&Brief {
        cells: scenes,
        headings,
        swept,
        has_slider: true,
        latest: latest.filter(|_| is_free),
        is_still,
    })
}

fn first(cells: &[Cell]) -> Result<&Scene> {
    cells.first().map(|cell| &*cell.scene).ok_or_else(|| Error::input("there is nothing to draw"))
}

fn frame_count(length: Seconds, frames_per_second: f64) -> Result<usize> {
    let count = (length.0 * frames_per_second - 1e-9).ceil().max(1.0);
    if count > limits::FRAMES as f64 {
        let limit = grouped(limits::FRAMES);
        return Err(Error::input(format!("this would be {count} frames; the limit is {limit}"))
            .hint("lower --duration or --fps, or raise --speed"));
    }
    Ok(count as usize)
}

/// Rounded to about a thousandth of the span, so that its caption is both short and true.
fn value_at(span: &Axis, position: f64) -> Result<Value> {
    let (from, to) = (span.values[0].finite("FROM")?, span.values[1].finite("TO")?);
    let is_whole = span.key.is("integer");
    if let (true, Some(from), Some(to)) =
        (is_whole, span.values[0].integer(), span.values[1].integer())
    {
        // A seed has 64 bits, which a float cannot hold, so only the distance is one.
        let whole = from + ((to - from) as f64 * position).round() as i128;
        return Ok(span.values[0].retyped(&whole.clamp(from.min(to), from.max(to)).to_string()));
    }
    let decimals =
        if is_whole { 0.0 } else { (3.0 - libm::log10((to - from).abs())).ceil().clamp(0.0, 9.0) };
    let number =
        rounded(from + (to - from) * position, decimals as u32).clamp(from.min(to), from.max(to));
    Ok(span.values[0].with_number(number))
}

fn swept_scene(draft: &Draft, span: &Axis, position: f64) -> Result<Scene> {
    let mut draft = draft.clone();
    draft.set(&span.key, value_at(span, position)?)?;
    draft.resolve()
}
