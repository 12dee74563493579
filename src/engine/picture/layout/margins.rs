//! The room that a cell keeps round its glass for labels, callouts and notes.

use crate::engine::drawing::Pixel;
use crate::engine::picture::layers;
use crate::engine::picture::style::{SharedStyle, Subject};
use crate::engine::scene::{Layer, Scene};

// These are in ems at each side, and above and below: in a small cell, and in one with room for
// labels.
const PLAN: [Pixel; 2] = [Pixel::new(1.0, 1.5), Pixel::new(11.0, 1.7)];
const BOX: [Pixel; 2] = [Pixel::new(1.5, 1.3), Pixel::new(4.2, 1.5)];
/// Notes stand in a band of this many ems above the pane, and in another below it.
const NOTE_BAND: f32 = 2.0;
/// No margin takes more than this share of its cell.
const MOST: f32 = 0.22;
/// Bands that would take more than this share of a cell's height are left out, and its notes stand
/// on the glass.
const MOST_NOTE_BAND: f32 = 0.1;

/// Returns the pixels to keep at each side, and above and below.
pub fn of(scene: &Scene, shared: &SharedStyle) -> Pixel {
    let style = layers::style(scene, shared);
    let size = usize::from(style.is_labelled);
    let ems = match style.subject {
        Subject::Plan => PLAN[size],
        _ if scene.simulation.is_grid()
            && (style.shows(Layer::Box) || style.shows(Layer::Vectors)) =>
        {
            BOX[size]
        }
        _ => Pixel::ZERO,
    };
    let typography = &shared.typography;
    let margins = ems.map(|ems| typography.ems(ems)).min(MOST * shared.cell);

    // A close view has glass up to its edges, whatever room is kept.
    let is_close = scene
        .cell
        .camera_path()
        .any(|camera| camera.zoom > 1.0 || camera.target.is_some() || camera.shard.is_some());
    let has_notes = scene.written.note.iter().any(|note| note.place.is_none())
        || layers::has_callouts(scene, &style);
    let band = typography.ems(NOTE_BAND);
    let has_bands = has_notes
        && !is_close
        && !shared.framing.is_filled_by_glass(scene)
        && band <= MOST_NOTE_BAND * shared.cell.y;
    margins + Pixel::Y * if has_bands { band } else { 0.0 }
}
