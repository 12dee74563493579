//! Whether the words on the glass can be read in a picture.
//!
//! Glass that lies in a pile may still show every scrap of its lettering, and yet give nothing
//! away. So a letter counts as read only by its parts that are still together, in view, and large
//! enough.

use std::collections::BTreeMap;

use glam::DVec2;

use super::layers::CellView;
use crate::engine::drawing::Legibility;
use crate::engine::geometry::polygon;
use crate::engine::scene::PaneText;

/// Glass keeps its arrangement for about this many seconds after it has left the frame, on the
/// default pane.
const STAYS_TOGETHER: f64 = 0.15;
/// A letter can be read from this share of it.
const LEAST_SHARE: f64 = 0.4;
/// Words can be read only where the mean letter covers this many square pixels.
const LEAST_PIXELS: f64 = 4.0;

pub fn of(text: &PaneText, view: &CellView<'_>) -> Legibility {
    let mut is_drawn = false;
    let mut areas_read: BTreeMap<usize, f64> = BTreeMap::new();
    let mut pixels = 0.0;
    for shard in &view.snapshot.shards {
        let since_release = shard.release.map_or(0.0, |release| (view.snapshot.time - release).0);
        let is_together = since_release < STAYS_TOGETHER * view.pane_scale.sqrt();
        for (letter, corners) in text.letters_on(view.outline_of(shard)) {
            let seen =
                view.camera.polygon(corners.iter().map(|&corner| view.point_on(shard, corner)));
            is_drawn |= !seen.is_empty();
            let middle =
                view.camera.pixel(view.point_on(shard, polygon::centroid(&corners))).as_vec2();
            let is_in_view =
                middle.cmpge(view.bounds.lo()).all() && middle.cmplt(view.bounds.hi()).all();
            if is_together && is_in_view && !seen.is_empty() {
                *areas_read.entry(letter).or_default() += polygon::area(&corners).abs();
                let seen: Vec<DVec2> = seen.iter().map(|point| point.as_dvec2()).collect();
                pixels += polygon::area(&seen).abs();
            }
        }
    }
    let areas = text.letter_areas();
    let is_read = |(letter, area): (&usize, &f64)| {
        areas_read.get(letter).is_some_and(|read| *read >= LEAST_SHARE * area)
    };
    if areas.iter().all(is_read) && pixels >= LEAST_PIXELS * areas.len() as f64 {
        Legibility::Whole
    } else if is_drawn {
        Legibility::Partial
    } else {
        Legibility::Unseen
    }
}
