//! What a figure is to show.

use super::camera::framing::Framing;
use super::tally::Tally;
use crate::engine::geometry::WorldPoint;
use crate::engine::scene::{FigureSettings, Fit, Layer, Scene};
use crate::engine::units::Seconds;

#[derive(Debug, Clone)]
pub struct FigureContents<'a> {
    /// What all the cells share.
    pub settings: &'a FigureSettings,
    /// Each cell, row by row, has its scene, or in a sweep a fair sample of its scenes. No cell is
    /// empty.
    pub cells: Vec<Vec<&'a Scene>>,
    /// One picture with no sheet around it has no headings.
    pub headings: Option<&'a Headings>,
    /// The key that a sweep drags.
    pub swept: Option<&'a str>,
    /// A page draws no slider, since its reader drags the key with a control of their own.
    pub has_slider: bool,
    /// The longest after its hit that a cell is shown. `None` is until all is still.
    pub latest: Option<Seconds>,
    pub is_still: bool,
    pub findings: &'a Findings,
}

/// What only a simulation can tell. A figure can be laid out without it, but less well.
#[derive(Debug, Clone, Default)]
pub struct Findings {
    /// This has each cell's tally.
    pub tallies: Option<Vec<Tally>>,
    /// The picture must hold these points too.
    pub landings: Vec<WorldPoint>,
}

/// What decides which of a scene's facts are worth saying.
#[derive(Debug, Clone)]
pub struct Occasion {
    /// The values of these keys are said elsewhere.
    pub listed: Vec<String>,
    pub framing: Framing,
    pub is_still: bool,
}

impl<'a> FigureContents<'a> {
    /// Whether a layer that serves all the cells is hidden, which any one of them can ask for.
    pub fn hides(&self, layer: Layer) -> bool {
        self.cells.iter().flatten().any(|scene| scene.cell.hides(layer))
    }

    pub fn scenes(&self) -> Vec<&'a Scene> {
        self.cells.concat()
    }

    pub fn is_sheet(&self) -> bool {
        self.headings.is_some()
    }

    pub fn is_plan(&self) -> bool {
        self.cells.iter().flatten().all(|scene| scene.cell.camera.fit == Fit::Plan)
    }

    pub fn shown_headings(&self) -> Option<&'a Headings> {
        self.headings.filter(|headings| headings.have_room && !self.hides(Layer::Headings))
    }

    pub fn shown_top_line(&self) -> Option<&'a TopLine> {
        if self.hides(Layer::Labels) { None } else { Some(&self.headings?.top_line) }
    }

    /// The key that a slider shows, if there is one.
    pub fn slider(&self) -> Option<&'a str> {
        if self.has_slider && !self.hides(Layer::Labels) { self.swept } else { None }
    }

    pub fn framing(&self) -> Framing {
        Framing::new(&self.scenes(), self.latest, self.is_sheet())
    }

    pub fn occasion(&self) -> Occasion {
        Occasion { listed: self.listed_keys(), framing: self.framing(), is_still: self.is_still }
    }

    /// The keys whose values its headings, its top line and its slider give.
    fn listed_keys(&self) -> Vec<String> {
        let lists = self.shown_headings().into_iter().flat_map(Headings::lists);
        let mut keys = Vec::from_iter(lists.map(|list| list.key.clone()));
        keys.extend(self.shown_top_line().into_iter().flat_map(|line| line.keys.clone()));
        keys.extend(self.slider().map(String::from));
        keys
    }
}

/// How the cells of a sheet are arranged and named.
#[derive(Debug, Clone)]
pub struct Headings {
    /// There are no headings for rows where one list gives all the cells.
    pub rows: Option<HeadingList>,
    pub columns: HeadingList,
    pub wrap: Wrap,
    /// Headings have no room where they would take a sheet past the largest size.
    pub have_room: bool,
    pub top_line: TopLine,
}

/// What a sheet says of itself, beside the facts that its cells share.
#[derive(Debug, Clone, Default)]
pub struct TopLine {
    /// What tells it from the other sheets of its batch.
    pub names: Vec<Heading>,
    /// The keys whose values are among `names`.
    pub keys: Vec<String>,
    /// The one moment that all its cells show.
    pub moment: Option<Heading>,
}

impl Headings {
    /// Heads the cells with `texts`, which are not the values of any setting.
    pub fn wrapped(texts: Vec<String>, columns: usize) -> Self {
        let headings =
            texts.into_iter().map(|text| Heading { text, source: "the headings".into() }).collect();
        Self {
            rows: None,
            columns: HeadingList { key: String::new(), headings },
            wrap: Wrap::Preferred(columns),
            have_room: true,
            top_line: TopLine::default(),
        }
    }

    pub fn lists(&self) -> impl Iterator<Item = &HeadingList> {
        self.rows.iter().chain([&self.columns])
    }

    /// The headings of a cell's row, if it has one, and of its column.
    pub fn of_cell(&self, index: usize) -> impl Iterator<Item = &Heading> {
        let count = self.columns.headings.len();
        let row = self.rows.as_ref().map(|rows| &rows.headings[index / count]);
        row.into_iter().chain([&self.columns.headings[index % count]])
    }
}

#[derive(Debug, Clone)]
pub struct HeadingList {
    /// The path of the key that is listed. Empty for scenes and times.
    pub key: String,
    pub headings: Vec<Heading>,
}

#[derive(Debug, Clone)]
pub struct Heading {
    pub text: String,
    /// What a warning about its text calls it.
    pub source: String,
}

/// How many cells stand side by side.
#[derive(Debug, Clone, Copy)]
pub enum Wrap {
    Asked(usize),
    /// There are fewer if the page is too narrow for this many.
    Preferred(usize),
}
