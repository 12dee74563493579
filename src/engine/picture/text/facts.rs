//! What there is to say about a cell: its variant, its pose, and what has become of its pane.

use crate::engine::picture::layers::is_shown;
use crate::engine::scene::{Layer, Scene};
use crate::engine::sim::{RebuildErrors, Rebuilt, Shard, Snapshot};
use crate::engine::units::{Degrees, rounded};
use crate::engine::words::text::counted;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Title,
    Variant,
    Size,
    Yaw,
    Pitch,
    Roll,
    Stretch,
    Placement,
    /// The only one that changes with time.
    Tally,
}

impl Topic {
    /// Whether it is a setting, which is short enough to share a line.
    pub fn is_setting(self) -> bool {
        (Self::Variant..=Self::Roll).contains(&self)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fact {
    pub topic: Topic,
    /// The fullest comes first.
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

/// Returns all the facts but those that the values of the `listed` keys say. With no `snapshot`,
/// the tally has only its gauge.
pub fn of(
    scene: &Scene,
    snapshot: Option<&Snapshot>,
    listed: &[String],
    is_sheet: bool,
) -> Vec<Fact> {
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
    let settings = [
        (Topic::Variant, (!is_listed("variant")).then(|| scene.simulation.variant.real_name())),
        (Topic::Size, size),
        (Topic::Yaw, turn("yaw", attitude.yaw)),
        (Topic::Pitch, turn("pitch", attitude.pitch)),
        (Topic::Roll, turn("roll", attitude.roll)),
    ];
    let fact = |(topic, text): (Topic, Option<String>)| {
        Some(Fact::fixed(topic, &[&text?], topic == Topic::Variant))
    };
    facts.extend(settings.into_iter().filter_map(fact));
    match Rebuilt::of(&scene.simulation) {
        Some(rebuilt) => {
            facts.extend([stretch(&rebuilt.errors())].into_iter().chain(placement(&rebuilt)))
        }
        None => facts.push(tally(snapshot)),
    }
    facts
}

fn stretch(errors: &RebuildErrors) -> Fact {
    let Some(stretch) = errors.stretch else {
        return Fact::fixed(Topic::Stretch, &["no shards: the pane collapses", "no shards"], true);
    };
    let patterns: &[&str] = match (errors.is_stretched(), stretch < 1.0) {
        (false, _) => &["no stretch"],
        (true, true) => &["stretch ×#: short shards, gaps", "stretch ×#: gaps", "×#: gaps", "gaps"],
        (true, false) => {
            &["stretch ×#: tall shards, overlap", "stretch ×#: overlap", "×#: overlap", "overlap"]
        }
    };
    // It is rounded twice, so that a tie such as 0.625 does not flicker with the noise in its last
    // digits.
    let number = format!("{:.2}", rounded(rounded(stretch, 9), 2));
    Fact::worded(Topic::Stretch, patterns, [&number; 2], errors.is_stretched())
}

fn placement(rebuilt: &Rebuilt) -> Option<Fact> {
    /// This is in degrees. Less is no turn at all.
    const LEAST_TURN: f64 = 0.05;
    let errors = rebuilt.errors();
    let error = errors.angle_error?;
    if !errors.is_misplaced() {
        return Some(Fact::fixed(Topic::Placement, &["in place"], false));
    }
    if error.0 <= LEAST_TURN {
        let metres = format!("{:.2}", errors.corner_error.0);
        return Some(Fact::worded(
            Topic::Placement,
            &["corners # m off", "# m off"],
            [&metres; 2],
            true,
        ));
    }
    let is_upright = |front: glam::DVec3| front.z.abs() < 1e-3;
    let patterns: &[&str] = match (
        is_upright(rebuilt.window.plane().placement().front()),
        is_upright(rebuilt.pane.front()),
    ) {
        (true, _) => &["angle error #: pane mirrored", "mirrored, # off", "mirrored"],
        (false, true) => {
            &["angle error #: stood upright", "stood upright, # off", "stood upright", "upright"]
        }
        (false, false) => &["angle error #: pane turned", "turned, # off", "turned"],
    };
    let degrees = Degrees(rounded(error.0, u32::from(error.0 < 10.0))).label();
    Some(Fact::worded(Topic::Placement, patterns, [&degrees, "8.8°"], true))
}

fn tally(snapshot: Option<&Snapshot>) -> Fact {
    let shards = snapshot.map_or(&[][..], Snapshot::shards);
    let whole: f64 = shards.iter().map(Shard::area).sum();
    let gone: f64 = shards.iter().filter(|shard| shard.state.has_left()).map(Shard::area).sum();
    let texts = |count: String, share: f64| {
        [
            format!("{count}, {share}% in the frame"),
            format!("{share}% in the frame"),
            format!("{share}% held"),
        ]
    };
    let now = texts(
        counted(shards.len(), "shard"),
        rounded(100.0 * (1.0 - gone / whole.max(f64::MIN_POSITIVE)), 1),
    );
    let wordings = now.into_iter().zip(texts(counted(1000, "shard"), 99.9));
    Fact {
        topic: Topic::Tally,
        wordings: wordings.map(|(text, gauge)| Wording { text, gauge }).collect(),
        stands_out: false,
    }
}
