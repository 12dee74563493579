//! A file for each layer of the picture.

mod bonds;
mod cell_view;
mod floor;
mod ghost;
mod glass;
mod grit;
pub mod impact;
pub mod inset;
pub mod labels;
mod window_frame;

pub use cell_view::{CellView, is_shown};

use super::stack::Stack;
use crate::engine::drawing::Mark;
use crate::engine::scene::Layer;

type Draw<Onto> = fn(&CellView<'_>, &mut Onto);

/// The layers that stand in the world, from the back.
pub fn world(view: &CellView<'_>) -> Vec<Mark> {
    let mut stack = Stack::new(&view.camera, &view.scene.pane, view.shows(Layer::Frame));
    draw_shown(view, &[(Layer::Frame, window_frame::draw), (Layer::Grit, grit::draw)], &mut stack);
    glass::draw(view, &mut stack);
    draw_shown(view, &[(Layer::Ghost, ghost::draw)], &mut stack);

    let mut marks = Vec::new();
    draw_shown(view, &[(Layer::Floor, floor::draw)], &mut marks);
    marks.extend(stack.into_marks());
    // These explain the picture, so nothing hides them.
    draw_shown(view, &[(Layer::Bonds, bonds::draw), (Layer::Impact, impact::draw)], &mut marks);
    marks
}

fn draw_shown<Onto>(view: &CellView<'_>, layers: &[(Layer, Draw<Onto>)], onto: &mut Onto) {
    layers.iter().filter(|(layer, _)| view.shows(*layer)).for_each(|(_, draw)| draw(view, onto));
}
