//! The JSON that `inspect` and `.jsonl` promise. A NaN would be `null`, and fail to parse here.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use super::geometry::{Segment, distance_from, sides};

#[derive(Debug, Deserialize, PartialEq)]
pub struct State {
    pub variant: String,
    pub time: f64,
    pub pane: Pane,
    pub rebuilt: Option<Rebuilt>,
    pub shards: Vec<Shard>,
    pub bonds: Vec<Bond>,
    pub cracks: Vec<Crack>,
    pub events: Vec<Event>,
}

#[derive(Debug, Deserialize, PartialEq)]
pub struct Pane {
    pub width: f64,
    pub height: f64,
    pub corners: [[f64; 3]; 4],
}

#[derive(Debug, Deserialize, PartialEq)]
pub struct Rebuilt {
    pub pos: [f64; 3],
    pub right: [f64; 3],
    pub up: [f64; 3],
    pub steps: [usize; 2],
    pub stretch: Option<f64>,
    pub angle_error: Option<f64>,
    pub corner_error: f64,
}

#[derive(Debug, Clone, Deserialize, PartialEq)]
pub struct Shard {
    pub id: u32,
    pub parent: Option<u32>,
    pub state: String,
    pub release: Option<f64>,
    pub vertices: Vec<[f64; 3]>,
    pub outline: Option<Vec<[f64; 2]>>,
    pub screen: Option<Vec<[f64; 2]>>,
}

#[derive(Debug, Deserialize, PartialEq)]
pub struct Bond {
    pub a: u32,
    pub b: Option<u32>,
    pub length: f64,
}

#[derive(Debug, Deserialize, PartialEq)]
pub struct Event {
    pub time: f64,
    pub kind: String,
    pub shard: Option<u32>,
}

#[derive(Debug, Deserialize, PartialEq)]
pub struct Crack {
    pub hit: usize,
    pub points: Vec<[f64; 2]>,
}

#[derive(Debug, Deserialize, PartialEq)]
pub struct Projectile {
    pub hit: usize,
    pub kind: String,
    pub position: [f64; 3],
    pub velocity: [f64; 3],
}

/// The part of a state that [`State`] leaves out.
#[derive(Deserialize)]
pub struct Thrown {
    pub projectiles: Vec<Projectile>,
}

impl Projectile {
    /// Returns the least and the greatest distance from its middle to its surface, on the default
    /// pane.
    pub fn radii(&self) -> (f64, f64) {
        match self.kind.as_str() {
            "ball" => (0.036, 0.036),
            "brick" => (0.0325, 0.123),
            _ => (0.009, 0.024),
        }
    }
}

impl Crack {
    pub fn start(&self) -> DVec2 {
        self.points[0].into()
    }

    pub fn tip(&self) -> DVec2 {
        self.points[self.points.len() - 1].into()
    }

    pub fn pieces(&self) -> impl Iterator<Item = Segment> + '_ {
        self.points.windows(2).map(|pair| (pair[0].into(), pair[1].into()))
    }

    pub fn length(&self) -> f64 {
        self.pieces().map(|(a, b)| a.distance(b)).sum()
    }

    pub fn distance_to(&self, point: DVec2) -> f64 {
        self.pieces().map(|piece| distance_from(piece, point)).fold(f64::MAX, f64::min)
    }
}

pub fn largest<'a>(shards: impl IntoIterator<Item = &'a Shard>) -> &'a Shard {
    shards.into_iter().max_by(|a, b| a.area().total_cmp(&b.area())).unwrap()
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

impl State {
    pub fn shard(&self, id: u32) -> Option<&Shard> {
        self.shards
            .binary_search_by_key(&id, |shard| shard.id)
            .ok()
            .map(|index| &self.shards[index])
    }

    pub fn count(&self, kind: &str) -> usize {
        self.events.iter().filter(|event| event.kind == kind).count()
    }

    /// Returns the share of the pane that has left the frame.
    pub fn fallen(&self) -> f64 {
        let gone: f64 =
            self.shards.iter().filter(|shard| !shard.is_in_frame()).map(Shard::area).sum();
        gone / self.shards.iter().map(Shard::area).sum::<f64>()
    }

    /// Measures `point` along the pane's width, up its height and out of its front, from its bottom
    /// left.
    pub fn in_pane(&self, point: DVec3) -> DVec3 {
        let [origin, right, _, top] = self.pane.corners.map(DVec3::from);
        let right = (right - origin).normalize();
        let up = (top - origin).normalize();
        DVec3::from([right, up, right.cross(up)].map(|axis| axis.dot(point - origin)))
    }

    /// Where a point of the unbroken pane is.
    pub fn on_pane(&self, point: DVec2) -> DVec3 {
        let [origin, right, _, top] = self.pane.corners.map(DVec3::from);
        origin
            + (right - origin) * point.x / self.pane.width
            + (top - origin) * point.y / self.pane.height
    }
}

impl Shard {
    pub fn points(&self) -> Vec<DVec2> {
        self.outline.iter().flatten().map(|&point| point.into()).collect()
    }

    /// Whether a point of the pane is within its outline, or on that.
    pub fn contains(&self, point: DVec2) -> bool {
        sides(&self.points()).all(|(a, b)| (b - a).perp_dot(point - a) > -1e-9)
    }

    /// Returns its corners in the picture.
    pub fn pixels(&self) -> Vec<DVec2> {
        self.screen.iter().flatten().map(|&pixel| pixel.into()).collect()
    }

    pub fn corners(&self) -> Vec<DVec3> {
        self.vertices.iter().map(|&vertex| vertex.into()).collect()
    }

    pub fn area(&self) -> f64 {
        sides(&self.points()).map(|(a, b)| a.perp_dot(b) / 2.0).sum()
    }

    pub fn middle(&self) -> DVec3 {
        self.corners().iter().sum::<DVec3>() / self.vertices.len() as f64
    }

    /// Returns its centre of mass.
    pub fn centre(&self) -> DVec3 {
        let corners = self.corners();
        let triangles = corners.windows(2).map(|pair| {
            let area = (pair[0] - corners[0]).cross(pair[1] - corners[0]).length();
            ((corners[0] + pair[0] + pair[1]) / 3.0).extend(1.0) * area
        });
        let moment: glam::DVec4 = triangles.sum();
        moment.truncate() / moment.w
    }

    pub fn normal(&self) -> DVec3 {
        let corners = self.corners();
        corners
            .windows(2)
            .map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]))
            .sum::<DVec3>()
            .normalize()
    }

    pub fn is_in_frame(&self) -> bool {
        matches!(self.state.as_str(), "held" | "hinged" | "waiting")
    }
}
