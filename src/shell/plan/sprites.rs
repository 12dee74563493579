//! The figure of an atlas, which a game must be able to use as it is.

use super::cells::figure_of;
use super::figure::Figure;
use super::outcome::Outcome;
use super::playing_time::{self, Ending};
use super::simulations::Simulations;
use super::subjects::Subject;
use crate::engine::error::Result;
use crate::engine::geometry::WorldPoint;
use crate::engine::scene::{Fit, Scene};
use crate::engine::sim::ShardState;
use crate::shell::output::Packing;

/// Glass that lands further than this many pane diagonals from the pane would leave it a speck.
const FARTHEST_LANDING: f64 = 1.5;

/// Makes an atlas's figure. If no size is given, it shrinks from the default until every phone can
/// load the atlas.
pub fn figure(mut subject: Subject, simulations: &Simulations) -> Result<Figure> {
    // With no floor the length depends on the picture, so a smaller size is measured again.
    loop {
        let mut figure = figure_of(&mut subject, simulations)?;
        let Some(cell) = figure.only_cell().filter(|_| figure.follows_clock()).cloned() else {
            return Ok(figure);
        };
        figure.is_sprite = true;
        let draft = &mut subject.sources[0].draft;
        if draft.gives_a_size() {
            return Ok(figure);
        }
        let endings = simulations
            .survey(&[cell.last_moment()], false, |_, last| Ending::of(&cell.scene, last));
        let (_, frames) = playing_time::playback(&figure, &endings);
        playing_time::check_frame_count(&figure, frames)?;
        let size = Packing::portable_frame(figure.composition.size(), frames);
        if size == figure.composition.size() {
            return Ok(figure);
        }
        draft.set_size(size, "--atlas")?;
    }
}

/// The corners of the glass that has come to rest, which a sprite's edge must not slice.
pub fn landings(scene: &Scene, last: &Outcome) -> Vec<WorldPoint> {
    let pane = &scene.simulation.pane;
    let resting = last.snapshot.shards.iter().filter(|shard| shard.state == ShardState::Resting);
    let is_near =
        |point: &WorldPoint| point.0.truncate().length() < FARTHEST_LANDING * pane.size().length();
    resting
        .flat_map(|shard| shard.corners())
        .filter(|point| is_near(point) && scene.cell.camera.fit == Fit::Scene)
        .collect()
}
