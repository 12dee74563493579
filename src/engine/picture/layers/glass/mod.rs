//! The glass: its fill or its picture, and then its cracks or its edges.

mod crack_light;
mod cracks;
mod fill;
mod frost;
mod glint;
mod outline;
mod patch;
mod shard_view;
mod slab;

pub use cracks::PARTED;
use glint::Glint;
use shard_view::ShardView;

use super::cell_view::CellView;
use crate::engine::drawing::{Ink, Pixel};
use crate::engine::picture::stack::{Stack, Zone};
use crate::engine::picture::world_mark::Paint;
use crate::engine::scene::Layer;
use crate::engine::sim::Shard;

pub fn draw(view: &CellView<'_>, stack: &mut Stack<'_>) {
    let is_wanted = |shard| {
        view.focus.is_none_or(|focus| {
            let (outline, margin) = footprint(view, shard);
            focus.touches(&outline, margin)
        })
    };
    let shards = Vec::from_iter(
        view.snapshot.shards.iter().map(|shard| ShardView::new(view, shard, is_wanted(shard))),
    );
    let lines = match view.is_plain() {
        true => outline::of_each(view, &shards),
        false => cracks::of_each(view, &shards),
    };
    let (image, glint) =
        (view.scene.pane.image.as_ref(), view.shows(Layer::Glint).then(|| Glint::new(view)));
    if let Some(picture) = image.and_then(|image| patch::in_place(view, &shards, image)) {
        stack.add_projected(Zone::Pane, picture);
    }
    for (shard, mut lines) in shards.iter().zip(lines).filter(|(shard, _)| shard.is_drawn) {
        let mut marks = Vec::new();
        match image {
            Some(image) => marks.extend(patch::moved(view, shard, image, glint.as_ref())),
            None => fill::draw(view, shard, glint.as_ref(), &mut marks),
        }
        frost::flakes(view, shard, &mut marks);
        frost::streaks(view, shard, &mut marks);
        if let Some(colour) = shard.colour.filter(|_| !view.colouring.is_of_cracks()) {
            let wash = Paint::Wash(Ink::of(view.colouring.fill() * shard.presence));
            marks.push(shard.area(shard.outline(), wash).tinted(Some(colour)));
            lines.iter_mut().for_each(|line| line.tint(Some(colour)));
        }
        marks.append(&mut lines);
        marks.extend(glint.as_ref().and_then(|glint| glint.sparkle(shard)));
        let is_surface = if view.is_plain() { image.is_none() } else { shard.is_part_of_pane() };
        if shard.is_in_place {
            marks.iter().for_each(|mark| stack.add_in(Zone::Pane, mark));
        } else if is_surface {
            stack.add_surface(marks);
        } else {
            stack.add_body(marks);
        }
    }
}

/// Its outline in the picture, and the pixels beyond that which its ink may reach.
pub fn footprint(view: &CellView<'_>, shard: &Shard) -> (Vec<Pixel>, f32) {
    let outline = view
        .outline_of(shard)
        .iter()
        .map(|&point| view.camera.pixel(view.point_on(shard, point)).as_vec2());
    let metres = 1.5 * view.scene.pane.thickness.0 + glint::longest_ray(view, shard);
    (
        outline.collect(),
        (metres * view.camera.pixels_per_metre(shard.centre())) as f32 + view.pen(2.0, 1.0).width,
    )
}
