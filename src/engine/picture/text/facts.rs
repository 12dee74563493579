//! What there is to say about a cell: its variant, its pose, and what has become of its pane.

use super::fact::{Fact, Topic, Wording};
use super::game_facts::{is_mirrored, method, pieces, placement, stretch};
use crate::engine::picture::bend::Bend;
use crate::engine::picture::camera::framing::Framing;
use crate::engine::picture::contents::Occasion;
use crate::engine::picture::layers::is_shown;
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::style::Subject;
use crate::engine::picture::tally::Tally;
use crate::engine::scene::{Layer, Scene, WITHHELD};
use crate::engine::sim::{Rebuilt, Snapshot};
use crate::engine::units::{Degrees, rounded};
use crate::engine::words::text::counted;

impl Tally {
    fn wordings(self, topic: Topic) -> Vec<String> {
        let count = counted(self.shards, "shard");
        let held =
            [" in the frame", " held", ""].map(|words| format!("{}%{words}", self.percent_held));
        match topic {
            Topic::Count => vec![count, self.shards.to_string()],
            Topic::Held => held.into(),
            _ => [format!("{count}, {}", held[0])].into_iter().chain(held).collect(),
        }
    }

    fn fact(self, topic: Topic) -> Fact {
        const WIDEST: Tally = Tally { shards: 1000, percent_held: 99.9, bend: None };
        let wordings = self.wordings(topic).into_iter().zip(WIDEST.wordings(topic));
        let wordings = wordings.map(|(text, gauge)| Wording { text, gauge }).collect();
        Fact { topic, wordings, meaning: Meaning::Construction }
    }
}

/// Returns all that there is to say about a cell. With no `tally`, the facts that come from it
/// serve only to measure their room.
pub fn of(
    scene: &Scene,
    tally: Option<Tally>,
    Occasion { listed, framing, is_still }: &Occasion,
) -> Vec<Fact> {
    let is_listed = |key: &str| listed.iter().any(|listed| listed == key);
    let title = if is_listed("title") { None } else { scene.cell.title.as_ref() };
    let mut facts =
        Vec::from_iter(title.map(|title| Fact::fixed(Topic::Title, &[title], Meaning::Neutral)));
    if !is_shown(scene, Layer::Labels, *framing) {
        return facts;
    }
    let attitude = scene.simulation.pane.attitude;
    let [width, height] = scene.simulation.pane.size().to_array().map(|side| rounded(side, 2));
    let turn = |name: &str, degrees: Degrees| {
        (rounded(degrees.0, 1) != 0.0 && !is_listed(&format!("pane.{name}")))
            .then(|| format!("{name} {}", degrees.label()))
    };
    let size = match (is_listed("pane.width"), is_listed("pane.height")) {
        (false, false) => Some(format!("pane {width}×{height} m")),
        (false, true) => Some(format!("width {width} m")),
        (true, false) => Some(format!("height {height} m")),
        (true, true) => None,
    };
    let followed = if is_listed("camera.shard") { None } else { scene.cell.followed };
    let subject = Subject::of(scene);
    // A game cuts its pane the same way for every seed, which shows only once the shards fly.
    let has_moved = framing.latest.is_none_or(|latest| latest.0 > 0.0) && subject != Subject::Plan;
    let has_seed =
        framing.is_sheet && !is_listed("seed") && (has_moved || !scene.simulation.is_grid());
    let has_variant = !is_listed("variant") && subject != Subject::Hinge;
    let settings = [
        (Topic::Variant, has_variant.then(|| scene.simulation.variant.real_name())),
        (Topic::Size, size.filter(|_| subject == Subject::Scene)),
        (Topic::Yaw, turn("yaw", attitude.yaw)),
        (Topic::Pitch, turn("pitch", attitude.pitch)),
        (Topic::Roll, turn("roll", attitude.roll)),
        (Topic::Bearing, bearing(framing.turn)),
        (Topic::Seed, has_seed.then(|| format!("seed {}", scene.simulation.seed))),
        (Topic::Shard, followed.map(|id| format!("shard {}", id.0))),
    ];
    let fact = |(topic, text): (Topic, Option<String>)| {
        Some(Fact::fixed(
            topic,
            &[&text?],
            if topic == Topic::Variant { Meaning::Neutral } else { Meaning::Construction },
        ))
    };
    facts.extend(view(scene, subject).into_iter().chain(settings.into_iter().filter_map(fact)));
    match (Rebuilt::of(&scene.simulation), subject) {
        (Some(rebuilt), Subject::Plan) => {
            facts.push(method(rebuilt.variant));
            // The wedge gives the angle of a mirrored pane.
            facts.extend(placement(&rebuilt).filter(|_| !is_mirrored(&rebuilt)));
        }
        (Some(rebuilt), _) => {
            if scene.cell.switch(Layer::Box) != Some(true) || rebuilt.has_collapsed() {
                let is_at_hit = *is_still && framing.latest.is_some_and(|latest| latest.0 == 0.0);
                facts.extend(pieces(scene, &rebuilt).filter(|_| is_at_hit));
                facts.push(stretch(&rebuilt.errors()));
            }
            facts.extend(placement(&rebuilt));
        }
        (None, Subject::Hinge) => facts.push(bend(tally.and_then(|tally| tally.bend))),
        // A picture of one shard has no use for a count of the others.
        (None, _) if scene.cell.followed.is_some() => {}
        (None, _) => {
            let topics = [Topic::Tally, Topic::Count, Topic::Held];
            facts.extend(topics.map(|topic| tally.unwrap_or_default().fact(topic)));
        }
    }
    facts
}

fn bearing(turn: Degrees) -> Option<String> {
    let side = if turn.0 > 0.0 { "right" } else { "left" };
    (turn.0 != 0.0).then(|| format!("seen from {} to the {side}", Degrees(turn.0.abs()).label()))
}

fn view(scene: &Scene, subject: Subject) -> Option<Fact> {
    let texts: &[&str] = match (subject, scene.lone_hinge().and_then(|story| story.holder)) {
        (Subject::Scene, _) => return None,
        (Subject::Plan, _) => &["From above"],
        (Subject::Hinge, Some(_)) => &[
            "A shard and its neighbour, seen almost along their hinge",
            "Seen almost along the hinge",
        ],
        (Subject::Hinge, None) => {
            &["A shard on the frame, seen almost along its hinge", "Seen almost along the hinge"]
        }
    };
    Some(Fact::fixed(Topic::View, texts, Meaning::Neutral))
}

fn bend(bend: Option<Bend>) -> Fact {
    let degrees = |angle: f64| Degrees(Degrees::from_radians(angle.abs()).0.round()).label();
    let (texts, meaning) = match bend {
        None => (["uncut".into(), "uncut".into()], Meaning::Construction),
        Some(Bend::Straight) => (["held on one line".into(), "held".into()], Meaning::Sound),
        Some(Bend::Bent(angle)) => {
            ([format!("bends {}", degrees(angle)), degrees(angle)], Meaning::Sound)
        }
        Some(Bend::Snapping(angle)) => {
            ([format!("snaps at {}", degrees(angle)), "snaps".into()], Meaning::Wrong)
        }
        Some(Bend::Fallen { with_holder: true }) => {
            (["both fall".into(), "falls".into()], Meaning::Wrong)
        }
        Some(Bend::Fallen { .. }) => (["falls".into(), "falls".into()], Meaning::Wrong),
    };
    Fact::fixed(Topic::Bend, &[&texts[0], &texts[1]], meaning)
}

/// Returns all that a picture says in words, for a reader who cannot see it.
pub fn description(scene: &Scene, snapshot: &Snapshot) -> String {
    let occasion = Occasion {
        listed: vec!["seed".into()],
        framing: Framing { turn: Degrees(0.0), ..Framing::new(&[scene], None, true) },
        is_still: false,
    };
    let mut facts = of(scene, Some(Tally::of(scene, snapshot)), &occasion);
    facts.retain(|fact| !matches!(fact.topic, Topic::Count | Topic::Held));
    let mut parts = Vec::from_iter(scene.written.alt.as_deref());
    parts.extend(facts.iter().map(Fact::text));
    parts.extend(scene.written.pane.text.as_deref().filter(|&text| text != WITHHELD));
    let notes = scene.cell.notes.iter().filter(|note| note.is_due(snapshot.time));
    parts.extend(notes.map(|note| note.text.as_str()));
    parts.join(". ")
}
