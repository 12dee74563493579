//! The picture behind everything, cropped to cover its cell.

use std::sync::Arc;

use glam::{DMat3, DVec2};

use crate::engine::drawing::texture::Texture;
use crate::engine::drawing::{Mark, Patch, Rect, Shade};
use crate::engine::scene::Scene;

pub fn mark(scene: &Scene, cell: Rect) -> Option<Mark> {
    let texture = Arc::clone(scene.cell.backdrop.as_ref()?);
    Some(Mark::Patch(Box::new(Patch {
        outlines: vec![cell.corners(0.0)[..].into()],
        to_texture: to_texture(&texture, cell),
        texture,
        shade: Shade::of(0.0),
    })))
}

/// Takes a pixel of `cell` to fractions of its backdrop.
pub fn to_texture(backdrop: &Texture, cell: Rect) -> DMat3 {
    let own = backdrop.size().vector();
    let room = (cell.hi() - cell.lo()).as_dvec2();
    let drawn = own * (room / own).max_element();
    let corner: DVec2 = cell.lo().as_dvec2() + (room - drawn) / 2.0;
    DMat3::from_scale(drawn.recip()) * DMat3::from_translation(-corner)
}
