//! Finding the shards that a scene asks for by what they do or where they are, and what becomes of
//! a hinge.

use std::sync::Arc;

use crate::engine::ending::find_end;
use crate::engine::error::{Error, Result};
use crate::engine::geometry::{Edge, Placement, mix, polygon};
use crate::engine::scene::{Aim, HingeStory, Layer, Parting, Scene, ShardChoice, ShardDeed};
use crate::engine::sim::{Event, EventKind, Shard, Simulation, Snapshot};
use crate::engine::units::{ByNumber, Seconds, ShardId};

/// A hinge is looked at this many times, from the hit until it lets go.
const LOOKS: u32 = 48;
/// The last look at a shard is this long before it lets go.
const JUST_BEFORE: Seconds = Seconds(1e-4);
/// A shard is followed for only this long after it lets go, since it soon leaves a close view.
const AFTERMATH: Seconds = Seconds(0.024);
/// A hinge has not started to bend until it passes this angle, in radians.
const LEAST_BEND: f64 = 1_f64.to_radians();

/// How a break has turned out.
struct History {
    last: Snapshot,
    events: Vec<Event>,
}

/// Gives the camera and the notes the ids of their shards.
pub fn with_chosen_shards(mut scene: Scene) -> Result<Scene> {
    let camera = scene.cell.camera.shard;
    let has_story = camera == Some(ShardChoice::LargestThat(ShardDeed::Snaps))
        || (camera.is_some() && scene.cell.switch(Layer::Hinges) == Some(true));
    let of_notes =
        Vec::from_iter(scene.cell.notes.iter().map(|note| scene.written.note[note.index].shard));
    let is_sought = |choice: &ShardChoice| !matches!(choice, ShardChoice::Id(_));
    if !has_story && !of_notes.iter().flatten().chain(&camera).any(is_sought) {
        return Ok(scene);
    }
    let mut simulation = Simulation::new(&scene);
    let end = find_end(&scene, &mut simulation, &|_| {});
    let history = History { last: simulation.at(end), events: simulation.events().to_vec() };

    // A page is given the ids, since its reader goes on to break the glass in other ways.
    let mut written = (*scene.written).clone();
    for (place, choice) in of_notes.into_iter().enumerate() {
        let (Some(choice), index) = (choice, scene.cell.notes[place].index) else { continue };
        let id = find(choice, &format!("note.{index}.shard"), &scene, &history)?;
        scene.cell.notes[place].aim = Aim::Shard(id);
        written.note[index].shard = Some(ShardChoice::Id(id));
    }
    if let Some(choice) = camera {
        let id = find(choice, "camera.shard", &scene, &history)?;
        scene.cell.followed = Some(id);
        written.camera.shard = Some(ShardChoice::Id(id));
        scene.cell.hinge =
            has_story.then(|| hinge_story(id, &scene, &history)).flatten().map(Arc::new);
        if has_story && scene.cell.hinge.is_none() {
            scene.warnings.push(format!(
                "shard {} never hangs on a hinge; --shard snaps finds one that does",
                id.0
            ));
        }
    }
    scene.written = Arc::new(written);
    Ok(scene)
}

/// Returns the id of the shard that `choice` means. An error points at `key`, where it was written.
fn find(choice: ShardChoice, key: &str, scene: &Scene, history: &History) -> Result<ShardId> {
    match choice {
        ShardChoice::Id(id) => Ok(id),
        ShardChoice::At(place) => {
            let point = place.vector() * scene.simulation.pane.size();
            let at_hit = Simulation::new(scene).at(scene.simulation.first_cracked());
            let depth = |shard: &&Shard| polygon::depth(&shard.face.outline, point);
            let deepest = at_hit.shards.iter().max_by_number(depth);
            let middle =
                polygon::centroid(&scene.simulation.pane.outline) / scene.simulation.pane.size();
            deepest.filter(|shard| depth(shard) > -1e-6).map(Shard::id).ok_or_else(|| {
                Error::in_key(key, format!("there is no glass at {:?} at the hit", place.0)).hint(
                    format!(
                        "give a point inside the pane's shape, such as [{:.2}, {:.2}]",
                        middle.x, middle.y
                    ),
                )
            })
        }
        ShardChoice::LargestThat(deed) => {
            let kind = if deed == ShardDeed::Snaps { EventKind::Snap } else { EventKind::Split };
            let area = |&id: &ShardId| history.last.pieces_of(id).map(Shard::area).sum::<f64>();
            let doers = history
                .events
                .iter()
                .filter(|event| event.kind == kind)
                .filter_map(|event| event.shard);
            doers.max_by_number(area).ok_or_else(|| {
                let hint = match deed {
                    ShardDeed::Snaps => "only radial glass in a frame has hinges: --variant radial --strength smash snaps some",
                    ShardDeed::Splits => "only radial glass splits, as it comes down: --variant radial --strength smash splits some",
                };
                Error::in_key(key, format!("no shard {deed} in this break")).hint(hint)
            })
        }
    }
}

/// One look at a shard on its hinge.
struct Look {
    time: Seconds,
    axis: Edge,
    holder: Option<ShardId>,
    holder_placement: Placement,
    shard: Shard,
}

impl Look {
    /// Returns `None` while the shard has no hinge of its own.
    fn at(snapshot: &Snapshot, id: ShardId, scene: &Scene) -> Option<Self> {
        let swings_on = |edge: &Edge| {
            let mut axes = snapshot.swings.iter().map(|swing| swing.edge);
            axes.any(|axis| {
                axis.distance_to(edge.middle()) < 1e-6
                    && axis.direction().dot(edge.direction()) > 0.0
            })
        };
        let own =
            snapshot.bonds.iter().filter(|bond| bond.touches(id)).map(|bond| bond.seen_from(id));
        let bond =
            own.filter(|bond| swings_on(&bond.edge)).max_by_number(|bond| bond.edge.length())?;
        Some(Self {
            time: snapshot.time,
            axis: bond.edge,
            holder: bond.other,
            holder_placement: snapshot.placement_of_holder(bond.other, &scene.simulation.pane),
            shard: snapshot.shard(id)?.clone(),
        })
    }

    fn angle(&self) -> f64 {
        self.shard.bend_from(&self.holder_placement, &self.axis)
    }
}

/// Simulates the break again to watch shard `id` swing. Returns `None` if it never hangs on a
/// hinge.
fn hinge_story(id: ShardId, scene: &Scene, history: &History) -> Option<HingeStory> {
    let own_events = || history.events.iter().filter(|event| event.shard == Some(id));
    let snap = own_events().find(|event| event.kind == EventKind::Snap);
    let release = history.last.pieces_of(id).filter_map(|piece| piece.release).reduce(Seconds::min);
    let lets_go = snap.map(|event| event.time).or(release);
    let [first, last] = [
        scene.simulation.first_cracked(),
        lets_go.map_or(history.last.time, |time| time - JUST_BEFORE),
    ];

    let mut simulation = Simulation::new(scene);
    let times = (0..=LOOKS)
        .map(|look| Seconds(mix(first.0.min(last.0), last.0, f64::from(look) / f64::from(LOOKS))));
    let looks = Vec::from_iter(times.filter_map(|time| Look::at(&simulation.at(time), id, scene)));
    let latest = looks.last()?;
    let farthest = looks.iter().map(Look::angle).max_by_number(|angle| angle.abs())?;
    let corners = looks
        .iter()
        .flat_map(|look| look.shard.corners().map(|corner| look.holder_placement.measure(corner)));
    let mut reach = Vec::from_iter(corners);
    reach.extend(latest.shard.face.outline.iter().map(|corner| corner.extend(0.0)));

    let holder = latest.holder_placement;
    let parting = lets_go.map(|time| Parting {
        time,
        is_snap: snap.is_some(),
        holder,
        aftermath: time + AFTERMATH,
    });
    if let Some(parting) = parting {
        let after = simulation.at(parting.aftermath);
        reach.extend(
            after.pieces_of(id).flat_map(Shard::corners).map(|corner| holder.measure(corner)),
        );
    }
    Some(HingeStory {
        shard: id,
        holder: latest.holder,
        outline: latest.shard.face.outline.to_vec(),
        axis: latest.axis,
        way: farthest.signum(),
        since: looks
            .iter()
            .take_while(|look| look.angle().abs() < LEAST_BEND)
            .last()
            .unwrap_or(&looks[0])
            .time,
        parting,
        reach,
    })
}
