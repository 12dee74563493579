//! A file for each layer of the picture.

mod bonds;
mod cell_view;
mod floor;
mod ghost;
mod glass;

pub mod impact;
pub mod inset;
pub mod labels;
mod window_frame;

pub use cell_view::{CellView, is_shown};

use crate::engine::drawing::Mark;
use crate::engine::scene::Layer;

type Draw = fn(&CellView<'_>, &mut Vec<Mark>);

/// The layers that stand in the world, from the back. The glass itself cannot be hidden.
const WORLD: [(Option<Layer>, Draw); 6] = [
    (Some(Layer::Floor), floor::draw),
    (None, glass::draw),
    (Some(Layer::Frame), window_frame::draw),
    (Some(Layer::Ghost), ghost::draw),
    (Some(Layer::Bonds), bonds::draw),
    (Some(Layer::Impact), impact::draw),
];

pub fn world(view: &CellView<'_>) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (_, draw) in WORLD.iter().filter(|(layer, _)| layer.is_none_or(|layer| view.shows(layer))) {
        draw(view, &mut marks);
    }
    marks
}
