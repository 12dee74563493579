//! Refusing a note on a shard that the figure will never show.

use super::when::When;
use crate::engine::error::{Error, Result};
use crate::engine::scene::{Aim, Scene};
use crate::engine::sim::Simulation;

/// Each cell has its scene, and its time unless it is animated. A shard need only be in one of them.
pub fn check(cells: &[(&Scene, Option<When>)]) -> Result<()> {
    let sightings = Vec::from_iter(cells.iter().flat_map(|&(scene, when)| sightings(scene, when)));
    let is_seen = |wanted: &Sighting| {
        sightings.iter().any(|other| other.is_seen && other.shard == wanted.shard)
    };
    let Some(Sighting { note, shard, .. }) = sightings.iter().find(|sighting| !is_seen(sighting))
    else {
        return Ok(());
    };
    let time = if cells.iter().all(|(_, when)| when.is_some()) { " at that time" } else { "" };
    Err(Error::input(format!("note {note} is on shard {shard}, and there is no such shard{time}"))
        .hint("--show ids draws the ids, and `glassshatter inspect --json` lists them"))
}

struct Sighting {
    note: usize,
    shard: u32,
    is_seen: bool,
}

fn sightings(scene: &Scene, when: Option<When>) -> Vec<Sighting> {
    let on_shards = scene.notes.iter().enumerate().filter_map(|(index, note)| match note.aim {
        Aim::Shard(id) => Some((index, id)),
        Aim::At(_) => None,
    });
    let on_shards = Vec::from_iter(on_shards);
    if on_shards.is_empty() {
        return Vec::new();
    }
    // The games' shards are all there at the hit, and the others' pieces are all there at the end.
    let (times, mut simulation) =
        (when.map_or(vec![When::Hit, When::End], |when| vec![when]), Simulation::new(scene));
    let snapshots: Vec<_> =
        times.iter().map(|when| when.snapshot(scene, &mut simulation)).collect();
    let is_seen = |id| snapshots.iter().any(|snapshot| snapshot.pieces_of(id).next().is_some());
    on_shards
        .into_iter()
        .map(|(note, id)| Sighting { note, shard: id.0, is_seen: is_seen(id) })
        .collect()
}
