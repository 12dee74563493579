//! The glass: its fill or its picture, and then its cracks or its edges.

mod crack_light;
mod cracks;
mod fill;
mod frost;
mod glint;
mod inputs;
mod misfit;
mod outline;
mod patch;
mod refraction;
mod seams;
mod shard_view;
mod slab;
mod words;

use glint::Glint;
use refraction::Refraction;
use seams::DrawnSeam;
pub use seams::PARTED;
use shard_view::ShardView;

use super::cell_view::CellView;
use super::streaks;
use crate::engine::drawing::{Ink, Mark, Opacity, Pixel};
use crate::engine::picture::colouring;
use crate::engine::picture::depth::kept::Inputs;
use crate::engine::picture::depth::sorter::DepthSorter;
use crate::engine::picture::depth::world_mark::{Paint, Pass};
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::depth::zones::Zone;
use crate::engine::picture::style::glass::Body;
use crate::engine::scene::Layer;
use crate::engine::sim::{Shard, ShardState};

/// Beside a shard that the camera follows, all else loses this share of its ink.
const DIMMING: f64 = 0.72;
/// That shard gains this much ink, and has an outline of this weight.
const FOLLOWED_TONE: f64 = 0.12;
const FOLLOWED_WEIGHT: f64 = 1.1;

pub fn draw(view: &CellView<'_>, sorter: &mut DepthSorter<'_>) {
    let layout = view.standing_layout();
    if let Some(rebuilt) = &layout {
        let mut marks = WorldMarks::default();
        // Shards inside the box would be scribble, so there the game's glass is one plane.
        if view.shows(Layer::Box) {
            marks.add(rebuilt.pane.corners(), fill::opaque());
            return sorter.add_surface(&marks);
        }
        if view.style.fills_faults {
            misfit::draw(view, rebuilt, &mut marks);
            sorter.add_surface(&marks);
        }
    }
    let shards = Vec::from_iter(
        view.snapshot
            .shards
            .iter()
            .map(|shard| ShardView::new(view, shard, is_wanted(view, shard))),
    );
    let image = view.scene.cell.image.as_ref();
    let glint = view.shows(Layer::Glint).then(|| Glint::new(view));
    if let Some(picture) = image.and_then(|image| patch::in_place(view, &shards, image)) {
        sorter.add_projected(Zone::Pane, Pass::Body, picture);
    }
    let refraction = if image.is_none() { Refraction::new(view) } else { None };
    let seams = seams::by_shard(view, &shards);
    let marks = &mut WorldMarks::default();
    let can_be_kept = refraction.is_none() && inputs::can_be_hashed(view);
    // The pile is drawn in the order that it was laid, and a plate's shards are drawn together.
    let plate_of =
        |&index: &usize| shards[index].shard.plate.map_or(shards[index].shard.id, |plate| plate.id);
    let mut order = Vec::from_iter((0..shards.len()).filter(|&index| shards[index].is_drawn));
    order.sort_by_cached_key(|index| {
        (shards[*index].shard.landing.unwrap_or(u32::MAX), plate_of(index))
    });
    for indices in order.chunk_by(|a, b| plate_of(a) == plate_of(b)) {
        let plate = || indices.iter().map(|&index| (&shards[index], seams.get(index)));
        let first = &shards[indices[0]];
        let mut draw = |sorter: &mut DepthSorter<'_>| {
            marks.clear();
            for (shard, _) in plate() {
                if let Some(refraction) = &refraction {
                    refraction.draw(shard, marks);
                }
                fills(view, shard, glint.as_ref(), marks);
            }
            for (shard, seams) in plate() {
                lines(view, shard, seams, marks);
                if let Some(glint) = &glint {
                    glint.sparkle(shard, marks);
                }
            }
            plate().for_each(|(shard, _)| words::draw(view, shard, marks));
            plate().for_each(|(shard, seams)| words::cracks(view, shard, seams, marks));
            let is_surface = match view.style.glass.body {
                Body::Opaque => layout.is_some(),
                _ if view.style.glass.is_outlined => image.is_none(),
                _ => first.is_part_of_pane(),
            };
            if plate().all(|(shard, _)| shard.is_in_place) {
                marks.marks().for_each(|mark| sorter.add_in(Zone::Pane, mark));
            } else if is_surface {
                sorter.add_surface(marks);
            } else {
                sorter.add_body(marks);
            }
        };
        if !can_be_kept {
            draw(sorter);
        } else if first.shard.state == ShardState::Falling {
            sorter.add_moving(draw);
        } else {
            let inputs = |hasher: &mut Inputs| {
                plate().for_each(|(shard, seams)| inputs::hash(view, shard, seams, hasher))
            };
            sorter.add_still(inputs, draw);
        }
    }
}

/// Whether a shard's ink may reach the part of the picture that is being drawn.
fn is_wanted(view: &CellView<'_>, shard: &Shard) -> bool {
    let touches = |outline: &[Pixel], margin: f32| match view.focus {
        Some(focus) => focus.touches(outline, margin),
        None => view.bounds.is_near(outline, margin),
    };
    // Most shards that touch it lie within it, which their first corner tells.
    let corner = view.camera.pixel(view.point_on(shard, view.outline_of(shard)[0]));
    if touches(&[corner.as_vec2()], 0.0) {
        return true;
    }
    let (outline, margin) = footprint(view, shard);
    touches(&outline, margin)
}

/// Where the camera follows a shard, this dims the whole picture and draws that shard's pieces over
/// it.
pub fn followed(view: &CellView<'_>) -> Vec<Mark> {
    let Some(id) = view.scene.cell.followed else { return Vec::new() };
    let pieces =
        Vec::from_iter(view.snapshot.pieces_of(id).map(|shard| ShardView::new(view, shard, true)));
    if pieces.is_empty() {
        return Vec::new();
    }
    let points = view.bounds.corners(0.0)[..].into();
    let mut marks = vec![Mark::Veil { points, ink: Ink(0), opacity: Opacity::of(DIMMING) }];
    marks.extend(
        view.scene.cell.image.as_ref().and_then(|image| patch::in_place(view, &pieces, image)),
    );
    let glint = view.shows(Layer::Glint).then(|| Glint::new(view));
    let mut in_world = WorldMarks::default();
    for piece in &pieces {
        fills(view, piece, glint.as_ref(), &mut in_world);
        piece.area(piece.outline(), Paint::Wash(Ink::of(FOLLOWED_TONE)), &mut in_world);
        lines(view, piece, &[], &mut in_world);
        words::draw(view, piece, &mut in_world);
        in_world.tinted(piece.colour, |in_world| {
            piece.surround(view.pen(FOLLOWED_WEIGHT, 1.0), in_world)
        });
    }
    for mark in in_world.marks() {
        mark.project(&view.camera, &mut |mark| mark.add_to(&mut marks));
    }
    marks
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
    let colour = if view.style.colouring.is_of_cracks() { None } else { shard.colour };
    marks.tinted(colour, |marks| {
        if colour.is_some() {
            let wash = Paint::Wash(Ink::of(colouring::FILL * shard.presence));
            shard.area(shard.outline(), wash, marks);
        }
        if view.style.glass.is_outlined {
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
    let outline = if view.style.glass.is_outlined {
        shard.face.outline.iter().copied().map(pixel).collect()
    } else {
        shard.face.coarse_rim(ROUGHNESS / per_metre).map(pixel).collect()
    };
    let metres = 1.5 * view.scene.simulation.pane.thickness.0 + glint::longest_ray(view, shard);
    let streak = streaks::shard_trail(view, shard).length();
    (outline, (metres * per_metre + ROUGHNESS) as f32 + view.pen(2.0, 1.0).width + streak)
}
