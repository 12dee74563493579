//! The scene as it is drawn on the reader's screen.

use super::choices::{Screen, typed};
use crate::engine::error::Result;
use crate::engine::picture::{Composition, FigureContents};
use crate::engine::scene::Scene;
use crate::engine::scene_file::Draft;

/// The CSS pixels across a picture whose lines are as wide as the scene says. A smaller one's are thinner.
const FULL_WIDTH: f64 = 720.0;
const THINNEST: f64 = 0.7;
/// The games' panes are framed for every yaw, in steps of so many degrees, so that none zooms as it is dragged.
const YAW_STEP: usize = 15;

pub struct PageView {
    pub scene: Scene,
    pub composition: Composition,
}

impl PageView {
    pub fn new(mut draft: Draft, screen: Option<Screen>) -> Result<Self> {
        if let Some(Screen { width, height, density }) = screen {
            let thinning = (f64::from(width) / FULL_WIDTH).sqrt().clamp(THINNEST, 1.0);
            let line_width = (draft.clone().resolve()?.cell.style.line_width * thinning).max(0.05);
            draft.remove("output.page_width");
            draft.set_path("output.size", typed(&format!("{width}x{height}")))?;
            draft.set_path("output.scale", typed(&density.to_string()))?;
            draft.set_path("style.line_width", typed(&line_width.to_string()))?;
        }
        let scene = draft.clone().resolve()?;
        let is_grid = scene.simulation.is_grid();
        // What the reader may yet do is framed too, so that the camera holds still when they do it.
        let changes = if is_grid {
            Vec::from_iter((-90..=90).step_by(YAW_STEP).map(|yaw| ("pane.yaw", yaw.to_string())))
        } else {
            vec![("hit", "{ strength = 'smash' }".into())]
        };
        let changed = |(path, text): &(&str, String)| {
            let mut draft = draft.clone();
            draft.set_path(path, typed(text)).and_then(|()| draft.resolve())
        };
        let others: Vec<Scene> = changes.iter().map(changed).collect::<Result<_>>()?;
        let composition = Composition::new(&FigureContents {
            settings: &scene.figure,
            cells: vec![[&scene].into_iter().chain(&others).collect()],
            headings: None,
            swept: is_grid.then_some("pane.yaw"),
            has_slider: false,
            latest: None,
            tallies: None,
            is_still: false,
        })?;
        Ok(Self { scene, composition })
    }
}
