//! The author's notes, each with a leader line to a point of the pane or to a shard.

mod places;

use glam::DVec2;

use super::cell_view::CellView;
use crate::engine::drawing::{Anchor, Group, Ink, Mark, Pixel, Points, Rect};
use crate::engine::geometry::{PanePoint, WorldPoint, polygon};
use crate::engine::picture::camera::Camera;
use crate::engine::picture::strokes::circle;
use crate::engine::picture::text::layout_box::LayoutBox;
use crate::engine::scene::{Aim, Note};
use crate::engine::sim::{self, Shard};
use crate::engine::units::Seconds;
use places::{Area, Disc, NoteBox, NotePlacer};

/// A note wraps at this many ems, or this share of its cell's width.
const WIDEST_EMS: f32 = 20.0;
const WIDEST_SHARE: f32 = 0.6;
/// The ring at a leader's end, in ems. It leaves the point itself in sight.
const RING: f32 = 0.55;
/// No ring's radius is more than this share of its cell's shorter side.
const WIDEST_RING: f32 = 0.3;
/// Notes keep this many radii of crushed glass from an impact, and from no more impacts than this.
const COLLAR_CLEARANCE: f64 = 1.7;
const MOST_IMPACTS: usize = 32;
const LEADER_WEIGHT: f64 = 1.2;
/// What is cleared on each side of a leader, so that it is not taken for a crack, in line widths.
const CASING: f32 = 2.0;
const BOX_INK: f64 = 0.6;
const HIGHLIGHT_INK: f64 = 0.4;
const HIGHLIGHT_WEIGHT: f64 = 1.7;

/// What a note points at now.
struct Subject<'a> {
    at: WorldPoint,
    /// This is where that point is before anything moves. An animation's notes are placed by it,
    /// and so hold still.
    home: WorldPoint,
    pieces: Vec<&'a Shard>,
}

/// A cell's notes as they are drawn.
#[derive(Default)]
pub struct DrawnNotes {
    pub marks: Vec<Mark>,
    /// The indices of those that can be seen.
    pub shown: Vec<usize>,
    /// A warning for each that is left out.
    pub omissions: Vec<String>,
}

/// A note that is to be given a place.
struct Wanted<'a> {
    note: &'a Note,
    subject: Subject<'a>,
    block: LayoutBox,
    request: NoteBox,
}

/// They keep out of `taken`, and in a still off what is `drawn`.
pub fn draw(
    view: &CellView<'_>,
    camera_at: impl Fn(Seconds) -> Camera,
    taken: &[Rect],
    drawn: &[Group],
) -> DrawnNotes {
    let notes = &view.scene.cell.notes;
    let is_still = view.shared.is_still;
    let mut result = DrawnNotes::default();
    let Some(first) = notes.iter().map(|note| note.from).reduce(Seconds::min) else {
        return result;
    };
    // An animation's notes do not move with the camera: it is taken as it is when the first appears.
    let camera = if is_still { view.camera.clone() } else { camera_at(first) };
    let impacts = impacts(view, &camera);
    let glass = glass_area(view, &camera);
    let mut placer =
        NotePlacer::new(view.bounds, taken, glass, &impacts, view.shared.typography.size);
    if is_still {
        placer.avoid(
            drawn
                .iter()
                .filter(|group| !matches!(group.layer, "floor" | "wall"))
                .flat_map(|group| &group.marks),
        );
    }

    let mut wanted = Vec::new();
    // A note that is not due keeps its place in an animation, so that the others do not move.
    for note in
        notes.iter().filter(|note| view.shared.does_time_pass || note.is_due(view.snapshot.time))
    {
        let block = boxed(view, &note.text);
        let given = note.place.map(|fractions| placer.area_at(fractions, block.size));
        let Some(subject) = subject(view, note) else {
            // It waits for its shard.
            if !is_still {
                placer.reserve(given);
            }
            continue;
        };
        let anchor = camera.point(if is_still { subject.at } else { subject.home });
        let Some(anchor) =
            anchor.filter(|&at| Rect::around(at, at + 1.0).overlap(view.bounds).is_some())
        else {
            result
                .omissions
                .push(format!("note {} points outside the picture, and is left out", note.index));
            continue;
        };
        placer.reserve(given);
        let is_on_shard = !subject.pieces.is_empty();
        let radius = if is_on_shard { 0.0 } else { ring_radius(view, anchor, &impacts) };
        let request = NoteBox {
            point: Disc { centre: anchor, radius },
            size: block.size,
            given,
            comes_late: is_on_shard && !is_still,
        };
        wanted.push(Wanted { note, subject, block, request });
    }
    // Shards come into being in order of id, so a note that appears later moves none that is there.
    wanted.sort_by_key(|each| {
        let shard = if let Aim::Shard(id) = each.note.aim { Some(id) } else { None };
        (shard, each.note.place.is_none())
    });

    let mut boxes = Vec::new();
    for (Wanted { note, subject, block, request }, place) in
        placed(wanted, &placer, &mut result.omissions)
    {
        if !note.is_due(view.snapshot.time) {
            continue;
        }
        result.shown.push(note.index);
        result.marks.extend(subject.pieces.iter().flat_map(|shard| highlight(view, shard)));
        if let Some(centre) = view.camera.point(subject.at) {
            result.marks.extend(leader(
                view,
                place.nearest(centre),
                Disc { centre, ..request.point },
            ));
        }
        boxes.extend(block.at(place.lo));
    }
    result.marks.append(&mut boxes);
    result
}

/// One that finds no room must not push the others about, so they are placed again without it.
fn placed<'a>(
    mut wanted: Vec<Wanted<'a>>,
    placer: &NotePlacer,
    omissions: &mut Vec<String>,
) -> Vec<(Wanted<'a>, Area)> {
    loop {
        let places = placer.place_all(&Vec::from_iter(wanted.iter().map(|each| each.request)));
        let count = wanted.len();
        let mut kept = Vec::new();
        for (each, place) in wanted.into_iter().zip(places) {
            match place {
                Some(place) => kept.push((each, place)),
                None => omissions.push(format!(
                    "note {} has no room, and is left out; shorten it or make the picture larger",
                    each.note.index
                )),
            }
        }
        if kept.len() == count {
            return kept;
        }
        wanted = kept.into_iter().map(|(each, _)| each).collect();
    }
}

fn glass_area(view: &CellView<'_>, camera: &Camera) -> Area {
    let outer = &view.scene.simulation.pane.moulding.outer;
    let (lo, hi) =
        polygon::bounds(outer.iter().map(|&point| camera.pixel(view.plane.point(point))));
    Area { lo: lo.as_vec2(), hi: hi.as_vec2() }
}

/// The crushed glass round each hit on the pane. An animation keeps clear of those to come as well.
fn impacts(view: &CellView<'_>, camera: &Camera) -> Vec<Disc> {
    let settings = &view.scene.simulation;
    let mut discs = Vec::new();
    for hit in settings.hits.iter().take(MOST_IMPACTS) {
        let Aim::At(fractions) = hit.aim else { continue };
        let at = settings.pane.point(fractions.into());
        if let Some(centre) = camera.point(at)
            && (!view.shared.is_still || view.snapshot.time.has_reached(hit.time))
        {
            let metres = COLLAR_CLEARANCE * sim::crushed_radius(settings, hit);
            discs.push(Disc { centre, radius: (metres * camera.pixels_per_metre(at)) as f32 });
        }
    }
    discs
}

/// A ring on an impact goes round it, so that the hole stays in sight.
fn ring_radius(view: &CellView<'_>, centre: Pixel, impacts: &[Disc]) -> f32 {
    let usual = RING * view.shared.typography.size;
    let mut radius = usual;
    for impact in impacts.iter().filter(|impact| impact.centre.distance(centre) < impact.radius) {
        radius = radius.max(impact.centre.distance(centre) + impact.radius + usual / 2.0);
    }
    radius.min(WIDEST_RING * (view.bounds.hi() - view.bounds.lo()).min_element())
}

/// `None` while its shard does not exist.
fn subject<'a>(view: &CellView<'a>, note: &Note) -> Option<Subject<'a>> {
    let id = match note.aim {
        Aim::At(fractions) => {
            let at = view.scene.simulation.pane.point(fractions.into());
            return Some(Subject { at, home: at, pieces: Vec::new() });
        }
        Aim::Shard(id) => id,
    };
    let pieces = Vec::from_iter(view.snapshot.pieces_of(id));
    let largest = pieces.iter().max_by(|a, b| a.area().total_cmp(&b.area()))?;
    let weighed = pieces
        .iter()
        .map(|shard| shard.face.centroid.extend(1.0) * shard.area())
        .sum::<glam::DVec3>();
    let home: PanePoint = DVec2::new(weighed.x, weighed.y) / weighed.z;
    Some(Subject { at: view.middle_of(largest), home: view.plane.point(home), pieces })
}

fn boxed(view: &CellView<'_>, text: &str) -> LayoutBox {
    let lettering = view.shared.typography.bright();
    let padding = (Pixel::new(0.45, 0.15) * lettering.size).round();
    let text = lettering.paragraph(
        text,
        (WIDEST_EMS * lettering.size).min(WIDEST_SHARE * view.bounds.width() as f32),
        Anchor::Start,
    );
    let size = (text.size + 2.0 * padding).ceil();
    let corners = Points::from_iter(Rect::around(Pixel::ZERO, size).corners(0.0));
    let mut block = LayoutBox::new(
        size,
        vec![Mark::blank(corners.clone()), Mark::outline(corners, view.pen(0.8, BOX_INK))],
    );
    block.put(text, padding);
    block
}

fn highlight(view: &CellView<'_>, shard: &Shard) -> Vec<Mark> {
    let points = view.seen_outline(shard);
    let marks = [
        Mark::Wash { points: points.clone(), ink: Ink::of(HIGHLIGHT_INK) },
        Mark::outline(points.clone(), view.pen(HIGHLIGHT_WEIGHT, 1.0)),
    ];
    if points.len() > 2 { marks.into() } else { Vec::new() }
}

fn leader(view: &CellView<'_>, from: Pixel, Disc { centre: to, radius }: Disc) -> Vec<Mark> {
    let pen = view.pen(LEADER_WEIGHT, 1.0);
    let way = (to - from).normalize_or(Pixel::X);
    let end = to - way * radius.min(from.distance(to));
    let across = way.perp() * CASING * pen.width;
    let mut marks = vec![Mark::blank([from - across, end - across, end + across, from + across])];
    if radius > 0.0 {
        let [outer, inner] =
            [CASING, -CASING].map(|side| circle(to, (radius + side * pen.width).max(0.0)));
        marks.push(Mark::blank(outer.into_iter().chain(inner.into_iter().rev())));
        marks.push(Mark::outline(circle(to, radius), pen));
    }
    marks.push(Mark::segment([from, end], pen));
    marks
}
