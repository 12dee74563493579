//! Small marks that several layers draw: dashes, dots, arcs and borders.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::engine::drawing::{Ink, Mark, Pen, Pixel, Points, Rect};

/// The pixels by which a curve may be straightened, and look the same.
pub const TOLERANCE: f32 = 0.1;

/// Where dashes about `period` pixels apart start and end, in parts of a line of `length` pixels.
pub fn dashes(length: f32, period: f32) -> impl Iterator<Item = [f32; 2]> {
    const DASH: f32 = 0.55;
    /// Only a close-up's line is longer, and most of that is out of view.
    const MOST_GAPS: f32 = 4000.0;
    let gaps = (length / period.max(2.0)).round().min(MOST_GAPS);
    (0..=gaps as u32)
        .map(move |dash| [dash as f32, dash as f32 + DASH].map(|at| at / (gaps + DASH)))
}

pub fn dashed([from, to]: [Pixel; 2], period: f32, pen: Pen) -> impl Iterator<Item = Mark> {
    dashes(from.distance(to), period)
        .map(move |parts| Mark::segment(parts.map(|part| from.lerp(to, part)), pen))
}

pub fn dotted([from, to]: [Pixel; 2], pen: Pen) -> impl Iterator<Item = Mark> {
    /// Dots are this many widths apart.
    const SPACING: f32 = 2.4;
    let gaps = (from.distance(to) / (SPACING * pen.width).max(2.0)).round().max(1.0);
    (0..=gaps as u32)
        .map(move |step| dot(from.lerp(to, step as f32 / gaps), pen.width / 2.0, pen.ink))
}

/// Its tip is at `to`.
pub fn arrow([from, to]: [Pixel; 2], pen: Pen) -> [Mark; 2] {
    /// Its head is this many line widths long, or half of the arrow if that is less.
    const HEAD: f32 = 4.5;
    const HEAD_SLOPE: f32 = 0.42;
    let (way, length) = (to - from).normalize_and_length();
    let head = way * (HEAD * pen.width).min(length / 2.0);
    let barb = head.perp() * HEAD_SLOPE;
    let points = Points::from_slice(&[to, to - head + barb, to - head - barb]);
    [Mark::segment([from, to - head], pen), Mark::Ribbon { points, ink: pen.ink }]
}

/// A line that ends at a bar, as a length on a plan does. `unit` is that of the pens.
pub fn measure([from, to]: [Pixel; 2], unit: f32, pen: Pen) -> [Mark; 2] {
    const HALF_BAR: f32 = 0.42;
    let bar = (to - from).normalize_or_zero().perp() * HALF_BAR * unit;
    [Mark::segment([from, to], pen), Mark::segment([to - bar, to + bar], pen)]
}

/// From the direction `start`, through `sweep` radians.
pub fn arc(centre: Pixel, radius: f32, start: DVec2, sweep: f64) -> Points {
    let steps = (sweep.abs() * f64::from(radius).sqrt() * 1.5).clamp(6.0, 96.0) as u32;
    let point = |step| {
        centre
            + DVec2::from_angle(sweep * f64::from(step) / f64::from(steps)).rotate(start).as_vec2()
                * radius
    };
    (0..=steps).map(point).collect()
}

pub fn circle(centre: Pixel, radius: f32) -> Points {
    arc(centre, radius, DVec2::X, TAU)
}

pub fn dot(centre: Pixel, radius: f32, ink: Ink) -> Mark {
    Mark::Wash { points: circle(centre, radius), ink }
}

/// Four separate lines, which are far cheaper to rasterise than one outline around so much space.
pub fn border(rect: Rect, width: f32) -> [Mark; 4] {
    let corners = rect.corners(width / 2.0);
    [0, 1, 2, 3].map(|side| {
        Mark::segment([corners[side], corners[(side + 1) % 4]], Pen { width, ink: Ink::of(0.24) })
    })
}

/// `points` without those that change its course by much less than a pixel.
#[inline]
pub fn simplified(mut line: Points) -> Points {
    let [_, _, .., last] = line[..] else { return line };
    let points = &mut line[..];
    let mut kept = 1;
    let mut anchor = 0;
    for next in 2..points.len() {
        let from = points[kept - 1];
        let along = points[next] - points[kept - 1];
        let strays = |&point: &Pixel| {
            let part = (along.dot(point - from) / along.length_squared()).clamp(0.0, 1.0);
            (from + along * part).distance_squared(point) > TOLERANCE * TOLERANCE
        };
        if along == Pixel::ZERO || points[anchor + 1..next].iter().any(strays) {
            anchor = next - 1;
            points[kept] = points[anchor];
            kept += 1;
        }
    }
    points[kept] = last;
    line.truncate(kept + 1);
    line
}
