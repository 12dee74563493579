//! Everything about a figure that is the same in all its frames.

use std::collections::BTreeSet;

use glam::DVec2;
use rayon::prelude::*;

use super::camera::Camera;
use super::change::Change;
use super::colouring::Colouring;
use super::contents::{FigureContents, Findings, Headings};
use super::depth::kept::KeptMarks;
use super::layers::notes::DrawnNotes;
use super::layout::{FigureLayout, Slider, lay_out_sheet, lay_out_single};
use super::pick::{Pick, pick};
use super::region::Region;
use super::text::missing_glyphs;
use super::{layers, legibility};
use crate::engine::drawing::colour::{Ramp, Rgb};
use crate::engine::drawing::{Drawing, Group, Latest, Legibility, Rect, Section};
use crate::engine::error::Result;
use crate::engine::scene::Scene;
use crate::engine::sim::Snapshot;
use crate::engine::units::{Seconds, Size};

#[derive(Debug, Clone)]
pub struct Composition {
    layout: FigureLayout,
    pub ramp: Ramp,
    pub is_full_colour: bool,
    has_pictures: bool,
    /// Every colour that `style.colour_by` or the line code may give its marks.
    pub tints: Vec<Rgb>,
    pub warnings: Vec<String>,
}

impl Composition {
    /// One cell that fills the picture, for a whole sequence.
    pub fn single(scene: &Scene) -> Self {
        let contents = FigureContents {
            settings: &scene.figure,
            cells: vec![vec![scene]],
            headings: None,
            swept: None,
            has_slider: false,
            latest: None,
            findings: &Findings::default(),
            is_still: false,
        };
        Self::on(lay_out_single(&contents), &contents)
    }

    pub fn new(contents: &FigureContents<'_>) -> Result<Self> {
        let Some(headings) = contents.headings else {
            return Ok(Self::on(lay_out_single(contents), contents));
        };
        lay_out_sheet(contents, headings).map(|layout| Self::on(layout, contents)).or_else(
            |refusal| {
                let headings = &Headings { have_room: false, ..headings.clone() };
                let contents = &FigureContents { headings: Some(headings), ..contents.clone() };
                let mut composition =
                    Self::on(lay_out_sheet(contents, headings).map_err(|_| refusal)?, contents);
                composition.warnings.push(
                    "the headings are left out, since with them the sheet would be too large"
                        .into(),
                );
                Ok(composition)
            },
        )
    }

    fn on(layout: FigureLayout, contents: &FigureContents<'_>) -> Self {
        let scenes = contents.scenes();
        let colourings =
            scenes.iter().map(|scene| Colouring::new(scene, layout.cell_layout.shared.delays));
        let entries = colourings.flat_map(|colouring| colouring.legend());
        let tints =
            entries.filter_map(|entry| entry.tint).chain(layout.cell_layout.shared.code.tints());
        let tints = BTreeSet::from_iter(tints.map(|Rgb(channels)| channels));
        let has_pictures = scenes.iter().any(|scene| scene.cell.has_pictures());
        Self {
            has_pictures,
            ramp: contents.settings.ramp(),
            is_full_colour: !tints.is_empty() || has_pictures,
            tints: tints.into_iter().map(Rgb).collect(),
            warnings: [missing_glyphs::warnings(contents, &layout), layers::warnings(&scenes)]
                .concat(),
            layout,
        }
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    /// The pixels that each cell takes across and down.
    pub fn cell_size(&self) -> DVec2 {
        let bounds = self.layout.cells[0].bounds;
        (bounds.hi() - bounds.lo()).as_dvec2()
    }

    /// The camera that shows `snapshot` in a picture with one cell.
    pub fn camera_on(&self, scene: &Scene, snapshot: &Snapshot) -> Camera {
        self.layout.cell_layout.camera_on(scene, snapshot, &self.layout.cells[0])
    }

    /// Finds the glass that a picture of one cell shows at `pixel`, or else the nearest within
    /// `reach` pixels of it.
    pub fn pick(
        &self,
        scene: &Scene,
        snapshot: &Snapshot,
        pixel: DVec2,
        reach: f64,
    ) -> Option<Pick> {
        pick(&self.layout.cell_layout.view(scene, snapshot, &self.layout.cells[0]), pixel, reach)
    }

    /// The camera as far as the scene alone can tell, and so as if it followed no shard.
    pub fn camera(&self, scene: &Scene, time: Seconds) -> Camera {
        self.layout.cell_layout.camera(scene, time, &self.layout.cells[0])
    }

    /// How well the words on the glass can be read in the cell numbered `cell`.
    pub fn legibility(&self, cell: usize, scene: &Scene, snapshot: &Snapshot) -> Legibility {
        let Some(text) = &scene.cell.text else { return Legibility::Unseen };
        legibility::of(
            text,
            &self.layout.cell_layout.view(scene, snapshot, &self.layout.cells[cell]),
        )
    }

    /// Draws some consecutive cells, starting at the one numbered `first`. The title, headings and
    /// legend are drawn with the figure's last cell.
    pub fn draw(
        &self,
        first: usize,
        cells: &[(&Scene, &Snapshot)],
        slider: Option<&Slider>,
    ) -> Drawing {
        self.draw_within(first, cells, slider, None, None)
    }

    /// Draws the one cell numbered `index`, reusing the marks that were `kept` from its earlier
    /// frames. The result has bundles, so only the raster can take it.
    pub fn draw_reusing(
        &self,
        index: usize,
        cell: (&Scene, &Snapshot),
        kept: &Latest<KeptMarks>,
    ) -> Drawing {
        self.draw_within(index, &[cell], None, None, Some(kept))
    }

    /// Draws a picture of one cell, to be painted over the picture of `before`. If it returns a
    /// region, nothing outside that has changed, and the drawing is right only inside it.
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code, reason = "the page's"))]
    pub fn redraw(
        &self,
        scene: &Scene,
        before: Option<&Snapshot>,
        snapshot: &Snapshot,
    ) -> (Drawing, Option<Region>) {
        let view = self.layout.cell_layout.view(scene, snapshot, &self.layout.cells[0]);
        let region = match before {
            Some(before)
                if Change::between(scene, before, snapshot) != Change::Anything
                    && !layers::may_change_anywhere(&view) =>
            {
                layers::changes::changed_region(&view, before, self.size())
            }
            _ => None,
        };
        (self.draw_within(0, &[(scene, snapshot)], None, region.as_ref(), None), region)
    }

    fn draw_within(
        &self,
        first: usize,
        cells: &[(&Scene, &Snapshot)],
        slider: Option<&Slider>,
        focus: Option<&Region>,
        kept: Option<&Latest<KeptMarks>>,
    ) -> Drawing {
        let has_last = first + cells.len() >= self.layout.cells.len();
        let cells = cells.par_iter().zip(&self.layout.cells[first..]);
        let (mut sections, notes): (Vec<Section>, Vec<DrawnNotes>) = cells
            .map(|((scene, snapshot), cell)| {
                self.layout.cell_layout.draw(scene, snapshot, cell, focus, kept)
            })
            .unzip();
        let mut groups = self.layout.surround.clone();
        if let Some((slider, (strip, typography))) = slider.zip(self.layout.slider.as_ref()) {
            groups.push(Group { layer: "slider", marks: slider.marks(*strip, typography) });
        }
        let Self { ramp, is_full_colour, has_pictures, .. } = *self;
        sections.extend(has_last.then(|| Section {
            name: "surround".into(),
            bounds: Rect::at(0, 0, self.size()),
            groups,
        }));
        Drawing {
            size: self.size(),
            ramp,
            is_full_colour,
            has_pictures,
            sections,
            notes_shown: notes.iter().flat_map(|notes| &notes.shown).copied().collect(),
            omissions: notes.into_iter().flat_map(|notes| notes.omissions).collect(),
        }
    }
}
