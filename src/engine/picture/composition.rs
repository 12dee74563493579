//! Everything about a figure that is the same in all its frames.

use std::collections::BTreeSet;

use glam::DVec2;
use rayon::prelude::*;

use super::brief::{Brief, Headings};
use super::camera::Camera;
use super::change::Change;
use super::colouring::Colouring;
use super::layers;
use super::layout::{Page, Slider, lay_out_sheet, lay_out_single};
use super::missing_glyphs;
use super::region::Region;
use crate::engine::drawing::colour::{Ramp, Rgb};
use crate::engine::drawing::{Drawing, Group, Rect, Section};
use crate::engine::error::Result;
use crate::engine::scene::Scene;
use crate::engine::sim::Snapshot;
use crate::engine::units::{Seconds, Size};

#[derive(Debug, Clone)]
pub struct Composition {
    page: Page,
    pub ramp: Ramp,
    pub is_full_colour: bool,
    /// Every colour that `style.colour_by` may give its marks.
    pub tints: Vec<Rgb>,
    pub warnings: Vec<String>,
}

impl Composition {
    /// One cell that fills the picture, for a whole sequence.
    pub fn single(scene: &Scene) -> Self {
        let brief = Brief {
            settings: &scene.figure,
            cells: vec![vec![scene]],
            headings: None,
            swept: None,
            has_slider: false,
            latest: None,
            is_still: false,
        };
        Self::on(lay_out_single(&brief), &brief)
    }

    pub fn new(brief: &Brief<'_>) -> Result<Self> {
        let Some(headings) = brief.headings else {
            return Ok(Self::on(lay_out_single(brief), brief));
        };
        lay_out_sheet(brief, headings).map(|page| Self::on(page, brief)).or_else(|refusal| {
            let headings = &Headings { have_room: false, ..headings.clone() };
            let brief = &Brief { headings: Some(headings), ..brief.clone() };
            let mut composition =
                Self::on(lay_out_sheet(brief, headings).map_err(|_| refusal)?, brief);
            composition.warnings.push(
                "the headings are left out, since with them the sheet would be too large".into(),
            );
            Ok(composition)
        })
    }

    fn on(page: Page, brief: &Brief<'_>) -> Self {
        let scenes = brief.scenes();
        let colourings =
            scenes.iter().map(|scene| Colouring::new(scene, page.cell_layout.manner.delays));
        let entries = colourings.flat_map(|colouring| colouring.legend());
        let tints = BTreeSet::from_iter(entries.filter_map(|entry| Some(entry.tint?.0)));
        Self {
            ramp: brief.settings.ramp(),
            is_full_colour: !tints.is_empty()
                || scenes.iter().any(|scene| scene.cell.has_pictures()),
            tints: tints.into_iter().map(Rgb).collect(),
            warnings: missing_glyphs::warnings(brief, &page),
            page,
        }
    }

    pub fn size(&self) -> Size {
        self.page.size
    }

    /// The pixels that each cell takes across and down.
    pub fn cell_size(&self) -> DVec2 {
        let bounds = self.page.cells[0].bounds;
        (bounds.hi() - bounds.lo()).as_dvec2()
    }

    /// The camera of a picture with one cell.
    pub fn camera(&self, scene: &Scene, time: Seconds) -> Camera {
        self.page.cell_layout.camera(scene, time, &self.page.cells[0])
    }

    /// Takes what cells show, row by row from the one numbered `first`. What surrounds them comes with the last.
    pub fn draw(
        &self,
        first: usize,
        cells: &[(&Scene, &Snapshot)],
        slider: Option<&Slider>,
    ) -> Drawing {
        self.draw_within(first, cells, slider, None)
    }

    /// A picture with one cell, to be painted over that of `before`. With a region, only that has changed, and
    /// only that is drawn rightly.
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code, reason = "the page's"))]
    pub fn redraw(
        &self,
        scene: &Scene,
        before: Option<&Snapshot>,
        snapshot: &Snapshot,
    ) -> (Drawing, Option<Region>) {
        let view = self.page.cell_layout.view(scene, snapshot, &self.page.cells[0]);
        let region = match before {
            Some(before) if Change::between(scene, before, snapshot) != Change::Anything => {
                layers::changes::changed_region(&view, before, self.size())
            }
            _ => None,
        };
        (self.draw_within(0, &[(scene, snapshot)], None, region.as_ref()), region)
    }

    fn draw_within(
        &self,
        first: usize,
        cells: &[(&Scene, &Snapshot)],
        slider: Option<&Slider>,
        focus: Option<&Region>,
    ) -> Drawing {
        let has_last = first + cells.len() >= self.page.cells.len();
        let cells = cells.par_iter().zip(&self.page.cells[first..]);
        let (mut sections, omissions): (Vec<Section>, Vec<Vec<String>>) = cells
            .map(|((scene, snapshot), cell)| {
                self.page.cell_layout.draw(scene, snapshot, cell, focus)
            })
            .unzip();
        let mut groups = self.page.surround.clone();
        if let Some((slider, (strip, typography))) = slider.zip(self.page.slider.as_ref()) {
            groups.push(Group { layer: "slider", marks: slider.marks(*strip, typography) });
        }
        let Self { ramp, is_full_colour, .. } = *self;
        sections.extend(has_last.then(|| Section {
            name: "surround".into(),
            bounds: Rect::at(0, 0, self.size()),
            groups,
        }));
        Drawing { size: self.size(), ramp, is_full_colour, sections, omissions: omissions.concat() }
    }
}
