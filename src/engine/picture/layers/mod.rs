//! A file for each layer of the picture.

pub mod backdrop;
mod bonds;
mod cell_view;
pub mod changes;
mod delays;
mod floor;
mod ghost;
mod glass;
mod grit;
mod hinges;
mod ids;
pub mod impact;
pub mod inset;
pub mod notes;
pub mod ruler;
mod segments;
mod support;
mod window_frame;

pub use cell_view::{CellView, Manner, is_shown};

use super::colouring::Colouring;
use super::stack::Stack;
use super::symbol::LegendEntry;
use crate::engine::drawing::{Group, Mark};
use crate::engine::scene::{Layer, Scene};

/// A layer that lies wholly under or over the glass, and its name in an SVG.
type Flat = (Layer, &'static str, fn(&CellView<'_>, &mut Vec<Mark>));
/// One that is sorted by depth. The glass itself has no switch.
type Solid = (Option<Layer>, &'static str, fn(&CellView<'_>, &mut Stack<'_>));
type Explained = (Layer, fn(&Scene, &Colouring<'_>) -> Vec<LegendEntry>);

const UNDER: &[Flat] =
    &[(Layer::Floor, "floor", floor::draw), (Layer::Segments, "segments", segments::draw)];
const SOLID: &[Solid] = &[
    (Some(Layer::Frame), "frame", window_frame::draw),
    (Some(Layer::Grit), "grit", grit::draw),
    (None, "glass", glass::draw),
    (Some(Layer::Ghost), "ghost", ghost::draw),
];
/// These explain the picture, so nothing hides them.
const OVER: &[Flat] = &[
    (Layer::Bonds, "bonds", bonds::draw),
    (Layer::Support, "support", support::draw),
    (Layer::Hinges, "hinges", hinges::draw),
    (Layer::Impact, "impact", impact::draw),
    (Layer::Delays, "delays", delays::draw),
    (Layer::Ids, "ids", ids::draw),
];
const EXPLAINED: &[Explained] = &[
    (Layer::Ghost, ghost::legend),
    (Layer::Segments, segments::legend),
    (Layer::Delays, delays::legend),
    (Layer::Support, support::legend),
    (Layer::Hinges, hinges::legend),
];

/// The layers that stand in the world, from the back.
pub fn world(view: &CellView<'_>) -> Vec<Group> {
    let mut stack = Stack::new(&view.camera, view.scene, view.shows(Layer::Frame));
    for (_, name, draw) in
        SOLID.iter().filter(|(layer, ..)| layer.is_none_or(|layer| view.shows(layer)))
    {
        stack.begin(name);
        draw(view, &mut stack);
    }
    let flat = |layers: &'static [Flat]| {
        layers.iter().filter(|(layer, ..)| view.shows(*layer)).map(|&(_, layer, draw)| {
            let mut marks = Vec::new();
            draw(view, &mut marks);
            Group { layer, marks }
        })
    };
    flat(UNDER).chain(stack.into_groups()).chain(flat(OVER)).collect()
}

/// What the signs of `scene`'s layers mean.
pub fn legend(scene: &Scene, colouring: &Colouring<'_>, is_sheet: bool) -> Vec<LegendEntry> {
    let shown = EXPLAINED.iter().filter(|(layer, _)| is_shown(scene, *layer, is_sheet));
    shown.flat_map(|(_, entries)| entries(scene, colouring)).collect()
}
