//! What a game does with its window, and what it gets wrong, in words.

use super::fact::{Fact, Topic};
use crate::engine::picture::line_code::Meaning;
use crate::engine::scene::{GridVariant, Scene};
use crate::engine::sim::{RebuildErrors, Rebuilt};
use crate::engine::units::rounded;
use crate::engine::words::text::counted;

/// A pane that is off by fewer degrees than this has not been turned.
const LEAST_TURN: f64 = 0.05;

pub fn method(variant: GridVariant) -> Fact {
    let texts = match variant {
        GridVariant::Gta3 | GridVariant::Re3 => {
            ["turns the window, then takes its box", "turn, then box"]
        }
        GridVariant::ViceCity | GridVariant::Silentpatch => {
            ["takes the box, then turns it", "box, then turn"]
        }
        GridVariant::SanAndreas => ["takes two corners, then turns them", "corners, then turn"],
        GridVariant::Exact => ["takes the window as it is", "no box"],
    };
    Fact::fixed(Topic::Method, &texts, Meaning::Construction)
}

pub fn pieces(scene: &Scene, rebuilt: &Rebuilt) -> Option<Fact> {
    let count = rebuilt.shard_count(&scene.simulation);
    (count > 0)
        .then(|| Fact::fixed(Topic::Pieces, &[&counted(count, "shard")], Meaning::Construction))
}

pub fn stretch(errors: &RebuildErrors) -> Fact {
    let Some(stretch) = errors.stretch else {
        return Fact::fixed(
            Topic::Stretch,
            &["no shards: the pane collapses", "no shards"],
            Meaning::Wrong,
        );
    };
    let patterns: &[&str] = match (errors.is_stretched(), stretch < 1.0) {
        (false, _) => return Fact::fixed(Topic::Stretch, &["shards fit"], Meaning::Construction),
        (true, true) => &["shard height ×#: gaps", "height ×#: gaps", "×#: gaps", "×#"],
        (true, false) => {
            &["shard height ×#: overlaps", "height ×#: overlaps", "×#: overlaps", "×#"]
        }
    };
    // It is rounded twice, so that a tie such as 0.625 does not flicker with the noise in its last
    // digits.
    let number = format!("{:.2}", rounded(rounded(stretch, 9), 2));
    Fact::worded(Topic::Stretch, patterns, [&number; 2], Meaning::Wrong)
}

pub fn placement(rebuilt: &Rebuilt) -> Option<Fact> {
    let errors = rebuilt.errors();
    if !errors.is_misplaced() || rebuilt.has_collapsed() {
        return None;
    }
    let error = errors.angle_error.unwrap_or_default();
    if error.0 <= LEAST_TURN {
        let metres = format!("{:.2}", errors.corner_error.0);
        return Some(Fact::worded(
            Topic::Placement,
            &["corners # m off", "# m off", "# m"],
            [&metres; 2],
            Meaning::Wrong,
        ));
    }
    let patterns: &[&str] = match Turn::of(rebuilt) {
        Turn::Mirrored => &["mirrored, # off", "mirrored #", "# off", "#"],
        Turn::StoodUpright => &["stood upright, # off", "upright, # off", "# off", "#"],
        Turn::Other => &["turned, # off", "# off", "#"],
    };
    let degrees = error.rough_label();
    Some(Fact::worded(
        Topic::Placement,
        patterns,
        [&degrees, if error.0 < 10.0 { "8.8°" } else { "88°" }],
        Meaning::Wrong,
    ))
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
        match (is_upright(rebuilt.window.placement().front()), is_upright(rebuilt.pane.front())) {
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

/// Whether the pane has only been turned about its upright, which a view from above tells in full.
pub fn is_mirrored(rebuilt: &Rebuilt) -> bool {
    matches!(Turn::of(rebuilt), Turn::Mirrored)
        && rebuilt.errors().angle_error.is_some_and(|angle| angle.0 > LEAST_TURN)
}
