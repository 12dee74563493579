//! A file for each layer of the picture.

mod bonds;
mod floor;
mod frame;
mod ghost;
mod glass;
mod glint;
pub mod impact;
pub mod inset;
pub mod labels;
mod shot;

pub use shot::{Shot, is_shown};

use crate::drawing::Mark;
use crate::scene::Layer;

type Draw = fn(&Shot<'_>, &mut Vec<Mark>);

/// The layers that stand in the world, from the back. The glass itself cannot be hidden.
const WORLD: [(Option<Layer>, Draw); 6] = [
    (Some(Layer::Floor), floor::draw),
    (None, glass::draw),
    (Some(Layer::Frame), frame::draw),
    (Some(Layer::Ghost), ghost::draw),
    (Some(Layer::Bonds), bonds::draw),
    (Some(Layer::Impact), impact::draw),
];

pub fn world(shot: &Shot<'_>) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (_, draw) in WORLD.iter().filter(|(layer, _)| layer.is_none_or(|layer| shot.shows(layer))) {
        draw(shot, &mut marks);
    }
    marks
}
