//! The body of clear glass: a faint tone that tells it from a hole, and veils what is behind it.

use glam::DVec2;

use super::glint::Glint;
use super::shard_view::ShardView;
use crate::engine::drawing::{Ink, Opacity};
use crate::engine::geometry::{mix, polygon};
use crate::engine::picture::depth::world_mark::Paint;
use crate::engine::picture::depth::world_marks::WorldMarks;
use crate::engine::picture::layers::cell_view::CellView;
use crate::engine::picture::style::glass::Body;
use crate::engine::units::extremes;

const TONE: f64 = 0.06;
/// Grid shards need more, so that their gaps and overlaps show.
const GRID_TONE: f64 = 0.17;
/// A diagram's glass has one tone: this where it is clear, and this where it is opaque.
const FLAT_TONE: f64 = 0.05;
const OPAQUE_TONE: f64 = 0.16;
/// On paper, glass has this share of its tone, and none at all in a gleam of `PAPER_GLEAM`.
const PAPER_SHARE: f64 = 0.55;
const PAPER_GLEAM: f64 = 0.07;
/// The share of what is behind it that glass hides, in the air and in the pile.
const VEIL: f64 = 0.5;
const PILE_VEIL: f64 = 0.76;
/// Glass in the pile gains no more light than this, since grey fills look like slate.
const PILE_GLEAM: f64 = 0.06;
/// The streaks of reflection that cross a pane, as stretches of its diagonal.
const STREAKS: [(f64, f64); 3] = [(0.13, 0.27), (0.295, 0.32), (0.76, 0.81)];
const STREAK_GLEAM: f64 = 0.025;

pub fn opaque() -> Paint {
    Paint::Veil(Ink::of(OPAQUE_TONE), Opacity::SOLID)
}

pub fn draw(
    view: &CellView<'_>,
    shard: &ShardView<'_>,
    glint: Option<&Glint<'_>>,
    marks: &mut WorldMarks,
) {
    match view.style.glass.body {
        Body::Opaque => shard.area(shard.outline(), opaque(), marks),
        Body::Flat if glint.is_none() => {
            shard.area(shard.outline(), Paint::Wash(Ink::of(FLAT_TONE)), marks)
        }
        _ => clear(view, shard, glint, marks),
    }
}

fn clear(
    view: &CellView<'_>,
    shard: &ShardView<'_>,
    glint: Option<&Glint<'_>>,
    marks: &mut WorldMarks,
) {
    let is_grid_shard = !view.style.glass.makes_debris() && shard.shard.release.is_some();
    // Grey would muddy a colour.
    let tone = if is_grid_shard && shard.colour.is_none() { GRID_TONE } else { TONE };
    let streak =
        if is_grid_shard || glint.is_none() { 0.0 } else { STREAK_GLEAM * (1.0 - shard.strayed) };
    let (is_in_streak, streaks) =
        if streak > 0.004 { streaks(view, shard) } else { (false, Vec::new()) };
    let gleam = glint.map(|glint| {
        let gleam = glint.gleam(shard, tone);
        mix(gleam, gleam.min(PILE_GLEAM), shard.grounded)
            * view.share_of_ink(shard.shard.state.has_left())
            + if is_in_streak { streak } else { 0.0 }
    });
    let lightening = |gleam: f64| (gleam / PAPER_GLEAM * TONE / tone).clamp(0.0, 1.0);
    let ink = match (view.is_on_paper(), gleam) {
        (true, None) if !view.style.glass.is_outlined => PAPER_SHARE * tone,
        (_, None) => 0.0,
        (true, Some(gleam)) => PAPER_SHARE * tone * (1.0 - lightening(gleam)),
        (false, Some(gleam)) => tone + gleam,
    };
    // A diagram hides nothing, so that overlaps show. Nor is a backdrop dimmed.
    if !view.style.glass.is_outlined && view.scene.cell.backdrop.is_none() {
        let opacity = mix(VEIL, PILE_VEIL, shard.grounded).max(gleam.unwrap_or(0.0) + tone);
        let veil = Paint::Veil(Ink::of(ink / opacity), Opacity::of(opacity * shard.presence));
        shard.area(shard.outline(), veil, marks);
    } else if Ink::of(ink).0 > 0 {
        shard.area(shard.outline(), Paint::Wash(Ink::of(ink * shard.presence)), marks);
    }
    let paint = if view.is_on_paper() {
        Paint::Veil(Ink(0), Opacity::of(lightening(streak)))
    } else {
        Paint::Wash(Ink::of(streak))
    };
    streaks.iter().for_each(|part| shard.area(part, paint.clone(), marks));
}

/// Whether a streak covers all of `shard`, or else the parts that they do.
fn streaks(view: &CellView<'_>, shard: &ShardView<'_>) -> (bool, Vec<Vec<DVec2>>) {
    let size = view.scene.simulation.pane.size();
    let across = |point: DVec2| (point.x + 0.7 * (size.y - point.y)) / (size.x + 0.7 * size.y);
    let [first, last] = extremes(shard.outline().iter().map(|&point| across(point)));
    if STREAKS.iter().any(|&(from, to)| from <= first && last <= to) {
        return (true, Vec::new());
    }
    let part = |&(from, to): &(f64, f64)| {
        let mut part = shard.outline().to_vec();
        polygon::clip(&mut part, |point| across(point) - from);
        polygon::clip(&mut part, |point| to - across(point));
        part
    };
    (false, STREAKS.iter().filter(|&&(from, to)| last > from && first < to).map(part).collect())
}
