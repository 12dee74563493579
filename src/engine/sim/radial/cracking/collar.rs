//! The white collar of crushed glass at an impact, and the cone around a bullet's hole.
//!
//! Radii and lengths are multiples of the collar's radius.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use glam::DVec2;

use crate::engine::geometry::{Noise, PanePoint, polygon};
use crate::engine::scene::Side;
use crate::engine::sim::face::Frost;
use crate::engine::sim::random::Random;

/// One sort of mark.
struct Marks {
    count: usize,
    /// This is the distance from the impact to a mark's inner end.
    start: Range<f64>,
    /// This is the median, as most are short and a few long.
    length: f64,
    /// A flake's width over its length. Zero is a streak.
    width: Range<f64>,
    /// A mark turns from the way out by the first number of radians, give or take the second.
    turn: (f64, f64),
    whiteness: Range<f64>,
}

const LENGTH_SPREAD: f64 = 0.3;
/// How much the collar's edge comes and goes.
const RAGGEDNESS: f64 = 0.35;
#[rustfmt::skip]
const MARKS: [Marks; 7] = [
    // The glass under the blow, ground white.
    Marks { count: 22, start: 0.0..0.12, length: 0.5, width: 0.5..0.9, turn: (0.0, 0.2), whiteness: 0.3..0.6 },
    // Broad shells, flaked off the far face.
    Marks { count: 50, start: 0.1..0.45, length: 0.6, width: 0.25..0.7, turn: (0.0, 0.12), whiteness: 0.14..0.36 },
    // Splinters.
    Marks { count: 46, start: 0.05..0.6, length: 0.55, width: 0.04..0.16, turn: (0.0, 0.08), whiteness: 0.5..1.0 },
    // Powder at the heart.
    Marks { count: 110, start: 0.0..0.5, length: 0.13, width: 0.5..1.0, turn: (0.0, PI), whiteness: 0.4..1.0 },
    // Chips further out.
    Marks { count: 26, start: 0.7..2.4, length: 0.035, width: 0.5..1.0, turn: (0.0, PI), whiteness: 0.5..1.0 },
    // Fine rays.
    Marks { count: 130, start: 0.0..0.8, length: 0.45, width: 0.0..0.0, turn: (0.0, 0.08), whiteness: 0.55..1.0 },
    // Fine rings.
    Marks { count: 80, start: 0.2..1.05, length: 0.18, width: 0.0..0.0, turn: (0.56 * PI, 0.2), whiteness: 0.6..1.0 },
];

/// A crater's edge is so many shells, each of which bulges by such a share of its radius.
const CRATER_SHELLS: usize = 11;
const SHELL_BULGE: Range<f64> = 0.05..0.2;
/// A shell's edge is drawn in this many streaks, and the lip of a hole in this many.
const SHELL_STREAKS: usize = 4;
const LIP_STREAKS: usize = 18;
/// The lip is this many times as wide as the hole.
const LIP: f64 = 1.3;

/// A bullet's hole.
#[derive(Debug, Clone, Copy)]
pub struct Hole {
    pub radius: f64,
    pub entry: Side,
}

pub fn frost(
    centre: PanePoint,
    radius: f64,
    hole: Option<Hole>,
    random: &mut Random,
) -> Vec<Frost> {
    let edge = random.noise();
    let hole_share = hole.map_or(0.0, |hole| hole.radius / radius);
    let mut frost = Vec::new();
    for marks in &MARKS {
        frost.extend((0..marks.count).map(|_| marks.one(edge, hole_share, random)));
    }
    if let Some(Hole { entry, .. }) = hole {
        // A bullet punches a cone out of the far face, and leaves the near one almost smooth.
        frost.extend(crater_edge(random));
        for mark in &mut frost {
            mark.side = Some(entry.opposite());
        }
        frost.extend(lip(LIP * hole_share, entry));
    }
    for mark in &mut frost {
        mark.points.iter_mut().for_each(|point| *point = centre + *point * radius);
        mark.fineness *= radius;
    }
    frost
}

/// Each shell has an arc for its edge, and its own tone.
fn crater_edge(random: &mut Random) -> Vec<Frost> {
    let step = TAU / CRATER_SHELLS as f64;
    let ends =
        Vec::from_iter((0..CRATER_SHELLS).map(|shell| (shell as f64 + random.jitter(0.3)) * step));
    let mut frost = Vec::new();
    for (from, to) in polygon::sides(&ends) {
        let bulge = random.within(SHELL_BULGE);
        let point = |streak: usize| {
            let part = streak as f64 / SHELL_STREAKS as f64;
            DVec2::from_angle(from + (to - from).rem_euclid(TAU) * part)
                * (1.0 + bulge * libm::sin(PI * part))
        };
        let arc = Vec::from_iter((0..=SHELL_STREAKS).map(point));
        let floor = polygon::hull(&[&arc[..], &[arc[0] * 0.4, arc[SHELL_STREAKS] * 0.4]].concat());
        frost.push(Frost {
            points: floor,
            whiteness: random.between(0.12, 0.4),
            fineness: 1.0,
            side: None,
        });
        for ends in arc.windows(2) {
            frost.push(Frost { points: ends.to_vec(), whiteness: 1.0, fineness: 1.0, side: None });
        }
    }
    frost
}

fn lip(radius: f64, side: Side) -> impl Iterator<Item = Frost> {
    let point =
        move |streak: usize| DVec2::from_angle(TAU * streak as f64 / LIP_STREAKS as f64) * radius;
    (0..LIP_STREAKS).map(move |streak| Frost {
        points: vec![point(streak), point(streak + 1)],
        whiteness: 1.0,
        fineness: 1.0,
        side: Some(side),
    })
}

impl Marks {
    fn one(&self, edge: Noise, hole: f64, random: &mut Random) -> Frost {
        let outward = random.heading();
        let swell = (1.0 - hole) * (1.0 + RAGGEDNESS * edge.across(outward * 2.2));
        let start = outward * (0.8 * hole + swell * random.within(self.start.clone()));
        let length = swell * self.length * random.log_normal(LENGTH_SPREAD);
        let along =
            DVec2::from_angle(self.turn.0 + random.jitter(self.turn.1)).rotate(outward) * length;
        let width = random.within(self.width.clone());
        let whiteness = random.within(self.whiteness.clone());
        if width == 0.0 {
            // The more streaks there are to a pixel, the fewer are drawn.
            let fineness = length * random.between(0.03, 0.6);
            return Frost { points: vec![start, start + along], whiteness, fineness, side: None };
        }
        // Narrow at its root, and pointed at its far end.
        const SHELL: [(f64, f64); 5] =
            [(0.0, 0.15), (0.0, -0.15), (0.68, -0.5), (1.0, 0.0), (0.68, 0.5)];
        let corner = |(out, across): (f64, f64)| {
            start
                + along * (out + random.jitter(0.16))
                + along.perp() * width * (across + random.jitter(0.1))
        };
        Frost { points: polygon::hull(&SHELL.map(corner)), whiteness, fineness: length, side: None }
    }
}
