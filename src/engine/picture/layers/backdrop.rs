//! The picture behind everything, cropped to cover its cell.

use std::sync::Arc;

use glam::{DMat3, DVec2};

use crate::engine::drawing::{Mark, Patch, Rect, Shade};
use crate::engine::scene::Scene;

pub fn mark(scene: &Scene, cell: Rect) -> Option<Mark> {
    let texture = Arc::clone(scene.cell.backdrop.as_ref()?);
    let own = Rect::at(0, 0, texture.size()).hi().as_dvec2();
    let room = (cell.hi() - cell.lo()).as_dvec2();
    let drawn = own * (room / own).max_element();
    let corner: DVec2 = cell.lo().as_dvec2() + (room - drawn) / 2.0;
    let to_texture = DMat3::from_scale(drawn.recip()) * DMat3::from_translation(-corner);
    Some(Mark::Patch(Box::new(Patch {
        outlines: vec![cell.corners(0.0)[..].into()],
        texture,
        to_texture,
        shade: Shade::of(0.0),
    })))
}
