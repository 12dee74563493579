//! The wall that a pane stands in, and its sill. The picture draws them, and they stop falling
//! glass.

use super::names::Side;
use crate::engine::error::{Error, Result};
use crate::engine::geometry::{PanePoint, Placement, WorldPoint, polygon};

// These are in metres, on the default pane.
/// The wall's face stands this far in front of the glass.
const REVEAL: f64 = 0.10;
/// The sill reaches this far beyond the wall's face, and this far past the frame at each end.
const SILL_PROJECTION: f64 = 0.055;
const SILL_HORN: f64 = 0.075;
const SILL_THICKNESS: f64 = 0.05;
/// A side of the frame has a sill only if it is at least this share of the frame's perimeter.
const SHORTEST_SILL: f64 = 0.06;
/// A direction is level, or upright, if it is within this many radians of being so.
const LEVEL: f64 = 1e-6;

/// A wall reaches without end on all sides of the frame. Depths are metres from the glass's middle.
#[derive(Debug, Clone, PartialEq)]
pub struct Wall {
    pub front: f64,
    /// The back is flush with the frame.
    pub back: f64,
    /// There is a sill where the frame has a level bottom.
    pub sill: Option<Sill>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sill {
    /// These are the ends of the frame's bottom, on which the sill's top lies.
    pub ends: [PanePoint; 2],

    pub thickness: f64,
    /// It runs this far past each of the ends.
    pub horn: f64,
    /// Its nose is this far in front of the glass.
    pub nose: f64,
}

/// What a wall is fitted to.
pub(super) struct Opening<'a> {
    pub plane: Placement,
    /// This is the frame's outer edge.
    pub outline: &'a [PanePoint],
    pub half_depth: f64,
    pub scale: f64,
    pub is_framed: bool,
    pub has_floor: bool,
}

impl Wall {
    /// Returns the metres from the glass to its face on one `side`.
    pub fn face(&self, side: Side) -> f64 {
        if side == Side::Front { self.front } else { self.back }
    }

    /// `asked` is the value of `pane.wall`. Left out, there is a wall wherever there can be.
    pub(super) fn around(opening: &Opening<'_>, asked: Option<bool>) -> Result<Option<Self>> {
        match (asked, why_there_is_none(opening)) {
            (Some(true), Some((cause, hint))) => {
                Err(Error::in_key("pane.wall", format!("this pane cannot have a wall: {cause}"))
                    .hint(format!("{hint}, or leave out pane.wall")))
            }
            (Some(false), _) | (None, Some(_)) => Ok(None),
            (_, None) => {
                let front = (REVEAL * opening.scale).max(1.5 * opening.half_depth);
                Ok(Some(Self { front, back: opening.half_depth, sill: sill(opening, front) }))
            }
        }
    }
}

impl Sill {
    /// Returns the ends of its top with their horns, at `depth` metres in front of the glass.
    pub fn top_edge(&self, plane: &Placement, depth: f64) -> [WorldPoint; 2] {
        let [from, to] = self.ends;
        let horn = (to - from).normalize_or_zero() * self.horn;
        [from - horn, to + horn].map(|end| plane.point(end) + plane.front() * depth)
    }
}

/// Returns the cause, and what would remove it.
fn why_there_is_none(opening: &Opening<'_>) -> Option<(&'static str, &'static str)> {
    if !opening.is_framed {
        Some(("it has no frame", "set pane.framed = true"))
    } else if opening.plane.front().z.abs() > LEVEL {
        Some(("it is not upright", "set pane.pitch = 0"))
    } else if !opening.has_floor {
        Some(("there is no floor for it to stand on", "set physics.floor = true"))
    } else {
        None
    }
}

fn sill(Opening { plane, outline, scale, .. }: &Opening<'_>, front: f64) -> Option<Sill> {
    let (from, to) = polygon::sides(outline).find(|&(from, to)| {
        let outward = plane.beyond((from, to)).inward;
        outward.z < 0.0
            && outward.truncate().length() < LEVEL
            && from.distance(to) > SHORTEST_SILL * polygon::perimeter(outline)
            && plane.point(from).0.z > 0.0
    })?;
    Some(Sill {
        ends: [from, to],

        thickness: SILL_THICKNESS * scale,
        horn: SILL_HORN * scale,
        nose: front + SILL_PROJECTION * scale,
    })
}
