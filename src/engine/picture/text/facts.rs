//! What there is to say about a cell: its variant, its pose, and what has become of its pane.

use crate::engine::picture::layers::is_shown;
use crate::engine::scene::{Layer, Scene, WITHHELD};
use crate::engine::sim::{RebuildErrors, Rebuilt, Snapshot};
use crate::engine::units::{Degrees, rounded};
use crate::engine::words::text::counted;

/// This is in degrees. Less is no turn at all.
const LEAST_TURN: f64 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Title,
    Variant,
    Size,
    Yaw,
    Pitch,
    Roll,
    Seed,
    /// The shard that the camera follows.
    Shard,
    Stretch,
    Placement,
    /// The count of shards and the share of glass in the frame, together.
    Tally,
    /// This and the next are the halves of the tally, for cells that share only one of them.
    Count,
    Held,
}

impl Topic {
    /// Whether it is a setting, which is short enough to share a line.
    pub fn is_setting(self) -> bool {
        (Self::Variant..=Self::Shard).contains(&self)
    }

    /// Whether only a simulation can tell it, so that it changes with time.
    pub fn is_simulated(self) -> bool {
        self >= Self::Tally
    }
}

/// What has become of a radial pane.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    shards: usize,
    percent_held: f64,
}

impl Tally {
    pub fn of(snapshot: &Snapshot) -> Self {
        let percent_held = rounded(100.0 * (1.0 - snapshot.fallen_share()), 1);
        Self { shards: snapshot.shards.len(), percent_held }
    }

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
        const WIDEST: Tally = Tally { shards: 1000, percent_held: 99.9 };
        let wordings = self.wordings(topic).into_iter().zip(WIDEST.wordings(topic));
        let wordings = wordings.map(|(text, gauge)| Wording { text, gauge }).collect();
        Fact { topic, wordings, stands_out: false }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fact {
    pub topic: Topic,
    /// The fullest comes first. The shortest keeps the number, which is what differs between cells.
    pub wordings: Vec<Wording>,
    pub stands_out: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Wording {
    pub text: String,
    /// The same with its widest numbers. Room is judged by this, or an animation would flicker.
    pub gauge: String,
}

impl Fact {
    fn fixed(topic: Topic, texts: &[&str], stands_out: bool) -> Self {
        Self::worded(topic, texts, ["", ""], stands_out)
    }

    /// Each `#` in `patterns` stands for a number, which is given as it is and at its widest.
    fn worded(
        topic: Topic,
        patterns: &[&str],
        [number, widest]: [&str; 2],
        stands_out: bool,
    ) -> Self {
        let fill = |pattern: &str, with: &str| {
            if with.is_empty() { pattern.into() } else { pattern.replace('#', with) }
        };
        let wording =
            |pattern: &&str| Wording { text: fill(pattern, number), gauge: fill(pattern, widest) };
        Self { topic, wordings: patterns.iter().map(wording).collect(), stands_out }
    }

    pub fn text(&self) -> &str {
        &self.wordings[0].text
    }
}

/// Returns all the facts but those that the values of the `listed` keys say. With no `tally`,
/// the facts that come from it have only their gauges.
pub fn of(scene: &Scene, tally: Option<Tally>, listed: &[String], is_sheet: bool) -> Vec<Fact> {
    let is_listed = |key: &str| listed.iter().any(|listed| listed == key);
    let title = if is_listed("title") { None } else { scene.cell.title.as_ref() };
    let mut facts = Vec::from_iter(title.map(|title| Fact::fixed(Topic::Title, &[title], true)));
    if !is_shown(scene, Layer::Labels, is_sheet) {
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
    let followed = if is_listed("camera.shard") { None } else { scene.cell.camera.shard };
    let settings = [
        (Topic::Variant, (!is_listed("variant")).then(|| scene.simulation.variant.real_name())),
        (Topic::Size, size),
        (Topic::Yaw, turn("yaw", attitude.yaw)),
        (Topic::Pitch, turn("pitch", attitude.pitch)),
        (Topic::Roll, turn("roll", attitude.roll)),
        (
            Topic::Seed,
            (is_sheet && !is_listed("seed")).then(|| format!("seed {}", scene.simulation.seed)),
        ),
        (Topic::Shard, followed.map(|id| format!("shard {}", id.0))),
    ];
    let fact = |(topic, text): (Topic, Option<String>)| {
        Some(Fact::fixed(topic, &[&text?], topic == Topic::Variant))
    };
    facts.extend(settings.into_iter().filter_map(fact));
    match Rebuilt::of(&scene.simulation) {
        Some(rebuilt) => {
            facts.extend([stretch(&rebuilt.errors())].into_iter().chain(placement(&rebuilt)))
        }
        // A picture of one shard has no use for a count of the others.
        None if scene.cell.camera.shard.is_some() => {}
        None => {
            let topics = [Topic::Tally, Topic::Count, Topic::Held];
            facts.extend(topics.map(|topic| tally.unwrap_or_default().fact(topic)));
        }
    }
    facts
}

fn stretch(errors: &RebuildErrors) -> Fact {
    let Some(stretch) = errors.stretch else {
        return Fact::fixed(Topic::Stretch, &["no shards: the pane collapses", "no shards"], true);
    };
    let patterns: &[&str] = match (errors.is_stretched(), stretch < 1.0) {
        (false, _) => &["no stretch"],
        (true, true) => &["stretch ×#: short shards, gaps", "stretch ×#: gaps", "×#: gaps", "×#"],
        (true, false) => {
            &["stretch ×#: tall shards, overlap", "stretch ×#: overlap", "×#: overlap", "×#"]
        }
    };
    // It is rounded twice, so that a tie such as 0.625 does not flicker with the noise in its last
    // digits.
    let number = format!("{:.2}", rounded(rounded(stretch, 9), 2));
    Fact::worded(Topic::Stretch, patterns, [&number; 2], errors.is_stretched())
}

fn placement(rebuilt: &Rebuilt) -> Option<Fact> {
    let errors = rebuilt.errors();
    let error = errors.angle_error?;
    if !errors.is_misplaced() {
        return Some(Fact::fixed(Topic::Placement, &["in place"], false));
    }
    if error.0 <= LEAST_TURN {
        let metres = format!("{:.2}", errors.corner_error.0);
        return Some(Fact::worded(
            Topic::Placement,
            &["corners # m off", "# m off", "# m"],
            [&metres; 2],
            true,
        ));
    }
    let patterns: &[&str] = match Turn::of(rebuilt) {
        Turn::Mirrored => &["angle error #: pane mirrored", "mirrored, # off", "# off", "#"],
        Turn::StoodUpright => &[
            "angle error #: stood upright",
            "stood upright, # off",
            "upright, # off",
            "# off",
            "#",
        ],
        Turn::Other => &["angle error #: pane turned", "turned, # off", "# off", "#"],
    };
    let degrees = Degrees(rounded(error.0, u32::from(error.0 < 10.0))).label();
    Some(Fact::worded(Topic::Placement, patterns, [&degrees, "8.8°"], true))
}

/// How a game has come to rebuild a pane at the wrong angle.
enum Turn {
    Mirrored,
    StoodUpright,
    Other,
}

impl Turn {
    fn of(rebuilt: &Rebuilt) -> Self {
        let is_upright = |front: glam::DVec3| front.z.abs() < 1e-3;
        match (
            is_upright(rebuilt.window.plane().placement().front()),
            is_upright(rebuilt.pane.front()),
        ) {
            (true, _) => Self::Mirrored,
            (false, true) => Self::StoodUpright,
            (false, false) => Self::Other,
        }
    }
}

/// What a game gets wrong in a scene, each as a clause.
pub fn faults(scene: &Scene) -> Vec<&'static str> {
    let Some(rebuilt) = Rebuilt::of(&scene.simulation) else { return Vec::new() };
    let errors = rebuilt.errors();
    let Some(stretch) = errors.stretch else { return vec!["the pane collapses"] };
    let mut faults = Vec::new();
    if errors.is_stretched() {
        faults.push(if stretch < 1.0 {
            "the shards are too short and leave gaps"
        } else {
            "the shards are too tall and overlap"
        });
    }
    if errors.is_misplaced() {
        faults.push(match Turn::of(&rebuilt) {
            _ if errors.angle_error.is_none_or(|angle| angle.0 <= LEAST_TURN) => {
                "the pane is out of place"
            }
            Turn::Mirrored => "the pane is mirrored",
            Turn::StoodUpright => "the pane is stood upright",
            Turn::Other => "the pane is turned",
        });
    }
    faults
}

/// Returns all that a picture says in words, for a reader who cannot see it.
pub fn description(scene: &Scene, snapshot: &Snapshot) -> String {
    let mut facts = of(scene, Some(Tally::of(snapshot)), &["seed".into()], true);
    facts.retain(|fact| !matches!(fact.topic, Topic::Count | Topic::Held));
    let mut parts = Vec::from_iter(scene.written.alt.as_deref());
    parts.extend(facts.iter().map(Fact::text));
    parts.extend(scene.written.pane.text.as_deref().filter(|&text| text != WITHHELD));
    let notes = scene.cell.notes.iter().filter(|note| note.is_due(snapshot.time));
    parts.extend(notes.map(|note| note.text.as_str()));
    parts.join(". ")
}
