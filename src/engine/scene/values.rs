//! The forms that a key's value takes, where it is more than a number or a word.
//!
//! In a schema, `title` names the form in a refusal and `x-hint` says how to write it.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::names::{NamedShape, NamedStrength, ShardDeed};
use crate::engine::units::ShardId;
use crate::engine::units::limits::{FARTHEST_VERTEX, PICTURE_SIDE, STRENGTH_MAX, STRENGTH_MIN};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "[u, v]")]
#[schemars(extend("x-hint" = "u and v are fractions of the pane's width and height, from its bottom left"))]
pub struct Fractions(#[schemars(inner(range(min = 0, max = 1)))] pub [f64; 2]);

impl Fractions {
    pub fn vector(self) -> DVec2 {
        self.0.into()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "[x, y]")]
#[schemars(extend("x-hint" = "x and y are fractions of the picture's width and height, from its bottom left"))]
pub struct Place(#[schemars(inner(range(min = 0, max = 1)))] pub [f64; 2]);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "[right, up]")]
#[schemars(extend("x-hint" = "right and up are degrees off square, so [0, 0] is straight at the pane"))]
pub struct Direction(#[schemars(inner(range(min = -90, max = 90)))] pub [f64; 2]);

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "[x, y, z] vertices")]
pub struct Vertex(
    #[schemars(inner(range(min = -FARTHEST_VERTEX, max = FARTHEST_VERTEX)))] pub [f64; 3],
);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "a width and a height", extend("x-separators" = "xX×"))]
#[schemars(extend("x-hint" = "give it in pixels: [1280, 720] in a scene, 1280x720 in a flag"))]
pub struct Pixels(#[schemars(inner(range(min = 1, max = PICTURE_SIDE)))] pub [u32; 2]);

impl Pixels {
    pub fn vector(self) -> DVec2 {
        self.0.map(f64::from).into()
    }
}

// The path of a file that the scene reads. The mark in its schema is how such keys are found.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("x-file" = true))]
pub struct FileName(String);

#[derive(Debug, Clone, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Shape {
    #[default]
    Named(#[default(NamedShape::Rectangle)] NamedShape),
    Outline(#[schemars(length(min = 3))] Vec<Fractions>),
}

#[derive(Debug, Clone, Copy, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(description = format!("How hard the hit is. It is bullet, tap (60), hit (200), smash (600), explosion, or a number from {STRENGTH_MIN} to {STRENGTH_MAX}."))]
pub enum StrengthSetting {
    #[default]
    Named(#[default(NamedStrength::Hit)] NamedStrength),
    Number(#[schemars(range(min = STRENGTH_MIN, max = STRENGTH_MAX))] f64),
}

// A shard that is asked for by what it does or where it is outlives a change of seed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum ShardChoice {
    LargestThat(ShardDeed),
    At(Fractions),
    Id(#[schemars(with = "u32", range(max = u32::MAX))] ShardId),
}

impl ShardChoice {
    /// Returns the id that was given. Only a simulation can find a shard by its deed or place, so
    /// until then the whole pane stands in for it.
    pub fn id_so_far(self) -> ShardId {
        if let Self::Id(id) = self { id } else { ShardId::WHOLE_PANE }
    }
}

// A list or a range of another key's values. It is read with what its scene compares, and not with
// the scene.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("type" = ["array", "string", "number"], "x-on-demand" = true))]
pub struct List;

// A table of text under any names. Like a list, it is read by sheets alone.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("type" = "object", "x-on-demand" = true))]
#[schemars(extend("additionalProperties" = { "type": "string", "x-freely-named": true }))]
pub struct Labels;

// A table of lists under the paths of their keys.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("type" = "object", "x-on-demand" = true))]
#[schemars(extend("additionalProperties" = { "type": ["array", "string", "number"], "x-freely-named": true }))]
pub struct Lists;
