//! The backdrop as it is seen through each shard, a little out of place.
//!
//! Thin glass shifts what is behind it by far less, so this is exaggerated to be seen.

use std::sync::Arc;

use glam::{DMat3, DVec2};

use super::patch::OVERLAP;
use super::shard_view::ShardView;
use crate::engine::drawing::Shade;
use crate::engine::drawing::texture::Texture;
use crate::engine::geometry::Noise;
use crate::engine::picture::depth::world_mark::{Paint, Projection};
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::backdrop;
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::sim::{Connected, Seam, Snapshot};

// These are in metres on the default pane, at a refraction of 1.
/// A piece with cracks all round it has settled askew, and shifts the backdrop by up to this much
/// each way.
const ASKEW: f64 = 0.014;
/// It shifts it by this much more, times the sine of its tilt.
const TILTED: f64 = 0.07;
/// A larger share of the pane is held too firmly to settle.
const LARGEST_ASKEW: f64 = 0.2;
/// A seam with more than this share of its length unbroken keeps its two shards in one plane.
const STIFF_SHARE: f64 = 0.7;

pub struct Refraction<'a> {
    view: &'a CellView<'a>,
    backdrop: &'a Arc<Texture>,
    /// How each of the snapshot's shards has settled, from −1 to 1 in each direction.
    askew: Vec<DVec2>,
}

impl<'a> Refraction<'a> {
    /// Returns `None` where the scene has no backdrop, or no refraction.
    pub fn new(view: &'a CellView<'a>) -> Option<Self> {
        let backdrop = view.scene.cell.backdrop.as_ref()?;
        (view.scene.cell.style.refraction > 0.0).then(|| Self {
            view,
            backdrop,
            askew: askew(view),
        })
    }

    pub fn draw(&self, shard: &ShardView<'_>, marks: &mut WorldMarks) {
        let view = self.view;
        let Some(index) = view.snapshot.index_of(shard.shard.id) else { return };
        let metres = self.askew[index] * ASKEW + tilt(view, shard) * TILTED;
        let pixels =
            metres * view.scene.cell.style.refraction * view.pane_scale * view.pixels_per_metre;
        if pixels == DVec2::ZERO || shard.presence < 1.0 {
            return;
        }
        let projection = Projection {
            texture: Arc::clone(self.backdrop),
            to_texture: backdrop::to_texture(self.backdrop, view.bounds)
                * DMat3::from_translation(pixels),
            shade: Shade::of(0.0),
            overlap: OVERLAP,
        };
        shard.area(shard.outline(), Paint::Patch(Arc::new(projection)), marks);
    }
}

/// Returns how each shard has settled. All the shards of a piece settle alike, or the cuts between
/// them would show.
fn askew(view: &CellView<'_>) -> Vec<DVec2> {
    let snapshot = view.snapshot;
    let settings = &view.scene.simulation;
    let mut askew = vec![DVec2::ZERO; snapshot.shards.len()];
    if !snapshot.time.has_reached(settings.first_cracked()) {
        return askew;
    }
    let pieces = pieces(snapshot);
    let mut areas = vec![0.0; pieces.len()];
    for (shard, &piece) in snapshot.shards.iter().zip(&pieces) {
        areas[piece as usize] += shard.area();
    }
    for (askew, piece) in askew.iter_mut().zip(pieces) {
        if areas[piece as usize] < LARGEST_ASKEW * settings.pane.area() {
            let noise = Noise(settings.seed).keyed(snapshot.shards[piece as usize].id.0.into());
            *askew = DVec2::new(noise.keyed(0).value(), noise.keyed(1).value());
        }
    }
    askew
}

/// Returns, for each shard, the lowest index among those that it settles with. A seam that is
/// cracked for much of its length lets its two sides settle apart.
fn pieces(snapshot: &Snapshot) -> Vec<u32> {
    let is_stiff = |seam: &&Seam| {
        snapshot.fracture.unbroken_length(&seam.edge) > STIFF_SHARE * seam.edge.length()
    };
    let mut connected = Connected::new(snapshot.shards.len());
    for seam in snapshot.fracture.seams.iter().filter(is_stiff) {
        if let (Some(a), Some(b)) =
            (snapshot.index_of(seam.shard), seam.other.and_then(|id| snapshot.index_of(id)))
        {
            connected.join(a, b);
        }
    }
    connected.into_roots()
}

/// Returns the way across the picture in which the shard has turned from the pane, as long as the
/// sine of the angle.
fn tilt(view: &CellView<'_>, shard: &ShardView<'_>) -> DVec2 {
    if shard.is_part_of_pane() {
        return DVec2::ZERO;
    }
    let home = view.plane.front();
    let normal = shard.placement.front();
    (view.camera.eye.turn * normal.reject_from_normalized(home)).truncate()
}
