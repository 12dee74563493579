//! Small marks that several layers draw: dashes, dots, arcs and borders.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::engine::drawing::{Ink, Mark, Pen, Pixel, Points, Rect};

/// The pixels by which a curve may be straightened, and look the same.
pub const TOLERANCE: f32 = 0.1;

/// Where dashes about `period` pixels apart start and end, in parts of a line of `length` pixels.
/// They are drawn with a pen of this `width`, which runs a little past each end.
pub fn dashes(length: f32, period: f32, width: f32) -> impl Iterator<Item = [f32; 2]> {
    /// Only a close-up's line is longer, and most of that is out of view.
    const MOST_GAPS: f32 = 4000.0;
    let period = period.max(2.0);
    let dash = (0.625 - 0.8 * width / period).max(0.1);
    let gaps = (length / period - dash).round().clamp(0.0, MOST_GAPS);
    (0..=gaps as u32)
        .map(move |index| [index as f32, index as f32 + dash].map(|at| at / (gaps + dash)))
}

pub fn length_of(line: &[Pixel]) -> f32 {
    line.array_windows().map(|[a, b]| a.distance(*b)).sum()
}

/// The point that is `distance` pixels along `line`, which is not empty.
pub fn point_along(line: &[Pixel], mut distance: f32) -> Pixel {
    for &[from, to] in line.array_windows() {
        let length = from.distance(to);
        if distance < length {
            return from.lerp(to, distance / length);
        }
        distance -= length;
    }
    line[line.len() - 1]
}

pub fn dashed(line: &[Pixel], period: f32, pen: Pen) -> Vec<Mark> {
    let length = length_of(line);
    let dash =
        |parts: [f32; 2]| Mark::segment(parts.map(|part| point_along(line, part * length)), pen);
    dashes(length, period, pen.width).filter(|_| length > 0.0).map(dash).collect()
}

pub fn dots_along(line: &[Pixel], spacing: f32, radius: f32) -> Vec<Mark> {
    const MOST_DOTS: f32 = 4000.0;
    let count = (length_of(line) / spacing).round().min(MOST_DOTS) as u32;
    (0..count)
        .map(|index| dot(point_along(line, index as f32 * spacing), radius, Ink::of(1.0)))
        .collect()
}

/// Returns the ends of its shaft, and its head, whose tip is at `to`.
pub fn arrow([from, to]: [Pixel; 2], pen: Pen) -> ([Pixel; 2], Mark) {
    /// Its head is this many line widths long, or half of the arrow if that is less.
    const HEAD: f32 = 5.5;
    const HEAD_SLOPE: f32 = 0.42;
    let (way, length) = (to - from).normalize_and_length();
    let head = way * (HEAD * pen.width).min(length / 2.0);
    let barb = head.perp() * HEAD_SLOPE;
    let points = Points::from_slice(&[to, to - head + barb, to - head - barb]);
    ([from, to - head], Mark::Ribbon { points, ink: pen.ink })
}

/// A line that ends at a bar, as a length on a plan does.
pub fn measure([from, to]: [Pixel; 2], half_bar: f32, pen: Pen) -> [Mark; 2] {
    let bar = (to - from).normalize_or_zero().perp() * half_bar;
    [Mark::segment([from, to], pen), Mark::segment([to - bar, to + bar], pen)]
}

/// The arc begins in the direction `start`, and turns through `sweep` radians.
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
