//! From a scene's text and its overrides to a checked [`Scene`] with no defaults left to fill.

mod address;
mod draft;
pub(crate) mod examples;
mod hit;
mod image;
pub(crate) mod keys;
mod look;
mod names;
mod pane;
mod physics;
pub(crate) mod schema;
mod syntax;
mod value;

use std::path::Path;

pub(crate) use address::{Address, SETTINGS};
pub(crate) use draft::{Draft, Table};
pub(crate) use hit::{Aim, Hit, Strength};
pub(crate) use look::Output;
use look::{Style, View};
pub(crate) use names::{Fit, Glass, GridVariant, Layer, Named, Variant};
pub(crate) use pane::{Pane, Window, is_allowed_size};
pub(crate) use physics::Physics;
pub(crate) use value::{Data, Value, split_commas};

use crate::engine::error::{Error, Result};
use crate::engine::units::Seconds;

/// A pane, the hits that break it, and how to picture them.
///
/// A `Scene` is always valid: whatever is wrong with its text is reported when it is made.
#[derive(Debug, Clone)]
pub struct Scene {
    pub(crate) variant: Variant,
    pub(crate) seed: u64,
    pub(crate) title: Option<String>,
    pub(crate) pane: Pane,
    /// In order of time.
    pub(crate) hits: Vec<Hit>,
    pub(crate) physics: Physics,
    pub(crate) camera: View,
    pub(crate) style: Style,
    pub(crate) output: Output,
}

impl Scene {
    /// Reads a scene file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::resolve(&Draft::open(path.as_ref())?)
    }

    /// Reads the text of a scene file. An empty text is the default scene, and `pane.image` is
    /// relative to the working folder.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::resolve(&Draft::read(text.as_bytes(), Path::new("<scene>"))?)
    }

    pub(crate) fn resolve(draft: &Draft) -> Result<Self> {
        let table = &draft.table;
        draft::check_version(&table.or_default(&keys::VERSION))?;
        let variant = table.or_default(&keys::VARIANT).word()?;
        let pane = Pane::resolve(draft, variant)?;
        Ok(Self {
            variant,
            seed: table.or_default(&keys::SEED).whole(&keys::SEED)?,
            title: table
                .optional(&keys::TITLE, Value::text)?
                .filter(|title| !title.trim().is_empty()),
            hits: hit::resolve(draft)?,
            physics: Physics::resolve(table, &pane, variant)?,
            camera: View::resolve(table)?,
            style: Style::resolve(table)?,
            output: Output::resolve(table)?,
            pane,
        })
    }

    /// The start of the clock in a scene with no hit.
    pub(crate) fn first_hit_time(&self) -> Seconds {
        self.hits.first().map_or(Seconds(0.0), |hit| hit.time)
    }
}
