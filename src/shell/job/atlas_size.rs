//! The size of an atlas's frames, where the user has given none.

use super::ending::Endings;
use super::figure::{Cell, Figure};
use super::when::When;
use crate::engine::error::Result;
use crate::engine::scene_file::{Draft, Value};
use crate::shell::output::Packing;

pub fn is_given(draft: &Draft) -> bool {
    let keys = ["output.size", "output.scale", "output.page_width"];
    keys.into_iter().any(|key| draft.written().contains_key(key))
}

/// The scene at the largest size, up to the default, whose atlas every phone can load.
pub fn fitted(draft: &Draft, when: Option<When>) -> Result<Figure> {
    let mut draft = draft.clone();
    // With no floor the length depends on the picture, so a smaller size is measured again.
    loop {
        let mut figure = Figure::new(vec![Cell::new(draft.clone().resolve()?, when)], None)?;
        if when.is_none() {
            figure.measure(&Endings::find(figure.cells.iter().map(|cell| &cell.scene)))?;
        }
        let size = Packing::portable_frame(figure.composition.size(), figure.frames);
        if size == figure.composition.size() {
            return Ok(figure);
        }
        draft.set_path("output.size", Value::typed(&size.to_string(), "--atlas"))?;
    }
}
