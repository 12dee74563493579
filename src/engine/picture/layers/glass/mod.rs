//! The glass: its fill or its picture, and then its cracks or its edges.

mod crack_light;
mod cracks;
mod fill;
mod frost;
mod glint;
mod outline;
mod patch;
mod seams;
mod shard_view;
mod slab;

use glint::Glint;
use seams::DrawnSeam;
pub use seams::PARTED;
use shard_view::ShardView;

use super::cell_view::CellView;
use super::streaks;
use crate::engine::drawing::{Ink, Pixel};
use crate::engine::picture::depth::sorter::{DepthSorter, Zone};
use crate::engine::picture::depth::world_mark::Paint;
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::scene::Layer;
use crate::engine::sim::Shard;

pub fn draw(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let is_wanted = |shard| {
        view.focus.is_none_or(|focus| {
            // Most shards that touch it lie within it, which their first corner tells.
            let corner = view.camera.pixel(view.point_on(shard, view.outline_of(shard)[0]));
            focus.touches(&[corner.as_vec2()], 0.0) || {
                let (outline, margin) = footprint(view, shard);
                focus.touches(&outline, margin)
            }
        })
    };
    let shards = Vec::from_iter(
        view.snapshot.shards.iter().map(|shard| ShardView::new(view, shard, is_wanted(shard))),
    );
    let image = view.scene.cell.image.as_ref();
    let glint = view.shows(Layer::Glint).then(|| Glint::new(view));
    if let Some(picture) = image.and_then(|image| patch::in_place(view, &shards, image)) {
        sorter.add_projected(Zone::Pane, picture);
    }
    let seams = seams::of_each(view, &shards);
    let marks = &mut WorldMarks::default();
    // The pile is drawn in the order that it was laid, and a plate's shards are drawn together.
    let plate_of =
        |&index: &usize| shards[index].shard.plate.map_or(shards[index].shard.id, |plate| plate.id);
    let mut order = Vec::from_iter((0..shards.len()).filter(|&index| shards[index].is_drawn));
    order.sort_by_key(|index| (shards[*index].shard.landing.unwrap_or(u32::MAX), plate_of(index)));
    for plate in order.chunk_by(|a, b| plate_of(a) == plate_of(b)) {
        marks.clear();
        for &index in plate {
            fills(view, &shards[index], glint.as_ref(), marks);
        }
        for &index in plate {
            lines(view, &shards[index], &seams[index], marks);
            if let Some(glint) = &glint {
                glint.sparkle(&shards[index], marks);
            }
        }
        let first = &shards[plate[0]];
        let is_surface = if view.is_plain() { image.is_none() } else { first.is_part_of_pane() };
        if plate.iter().all(|&index| shards[index].is_in_place) {
            marks.marks().for_each(|mark| sorter.add_in(Zone::Pane, mark));
        } else if is_surface {
            sorter.add_surface(marks);
        } else {
            sorter.add_body(marks);
        }
    }
}

fn fills(
    view: &CellView<'_>,
    shard: &ShardView<'_>,
    glint: Option<&Glint<'_>>,
    marks: &mut WorldMarks,
) {
    match &view.scene.cell.image {
        Some(image) => patch::moved(view, shard, image, glint, marks),
        None => fill::draw(view, shard, glint, marks),
    }
    frost::flakes(view, shard, marks);
}

fn lines(
    view: &CellView<'_>,
    shard: &ShardView<'_>,
    seams: &[DrawnSeam<'_>],
    marks: &mut WorldMarks,
) {
    frost::streaks(view, shard, marks);
    let colour = if view.colouring.is_of_cracks() { None } else { shard.colour };
    marks.tinted(colour, |marks| {
        if colour.is_some() {
            let wash = Paint::Wash(Ink::of(view.colouring.fill() * shard.presence));
            shard.area(shard.outline(), wash, marks);
        }
        if view.is_plain() {
            outline::draw(view, shard, seams, marks)
        } else {
            cracks::draw(view, shard, seams, marks)
        }
    });
}

/// Returns a shard's outline in the picture, and the pixels beyond that which its ink may reach.
pub fn footprint(view: &CellView<'_>, shard: &Shard) -> (Vec<Pixel>, f32) {
    /// The outline may be off by this many pixels.
    const ROUGHNESS: f64 = 1.5;
    let per_metre = view.camera.pixels_per_metre(shard.centre());
    let pixel = |point| view.camera.pixel(view.point_on(shard, point)).as_vec2();
    let outline = if view.is_plain() {
        shard.face.outline.iter().copied().map(pixel).collect()
    } else {
        shard.face.coarse_rim(ROUGHNESS / per_metre).map(pixel).collect()
    };
    let metres = 1.5 * view.scene.simulation.pane.thickness.0 + glint::longest_ray(view, shard);
    let streak = streaks::shard_trail(view, shard).length();
    (outline, (metres * per_metre + ROUGHNESS) as f32 + view.pen(2.0, 1.0).width + streak)
}
