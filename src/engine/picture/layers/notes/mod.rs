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
use crate::engine::sim::Shard;
use crate::engine::units::Seconds;
use places::{Area, NoteBox, NotePlacer};

/// A note wraps at this many ems, or this share of its cell's width.
const WIDEST_EMS: f32 = 20.0;
const WIDEST_SHARE: f32 = 0.6;
/// The ring at a leader's end, in ems. It leaves the point itself in sight.
const RING: f32 = 0.55;
const LEADER_WEIGHT: f64 = 1.5;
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
    /// The point of the picture that it is placed by.
    anchor: Pixel,
    block: LayoutBox,
}

/// They keep within `room` and out of `taken`, and in a still off what is `drawn`.
pub fn draw(
    view: &CellView<'_>,
    camera_at: impl Fn(Seconds) -> Camera,
    room: Rect,
    taken: &[Rect],
    drawn: &[Group],
) -> DrawnNotes {
    let notes = &view.scene.cell.notes;
    let is_still = view.shared.is_still;
    let mut result = DrawnNotes::default();
    // An animation's notes do not move with the camera: it is taken as it is when the first appears.
    let Some(first) = notes.iter().map(|note| note.from).reduce(Seconds::min) else {
        return result;
    };
    let camera = camera_at(if is_still { view.snapshot.time } else { first });

    let mut wanted = Vec::new();
    // A note that is not due keeps its place in an animation, so that the others do not move.
    for note in notes.iter().filter(|note| !is_still || note.is_due(view.snapshot.time)) {
        let Some(subject) = subject(view, note) else { continue };
        match camera.point(if is_still { subject.at } else { subject.home }) {
            Some(anchor) if Rect::around(anchor, anchor + 1.0).overlap(room).is_some() => {
                let block = boxed(view, &note.text, room.width() as f32);
                wanted.push(Wanted { note, subject, anchor, block });
            }
            _ => result
                .omissions
                .push(format!("note {} points outside the picture, and is left out", note.index)),
        }
    }
    wanted.sort_by_key(|wanted| !wanted.subject.pieces.is_empty());

    let outer = &view.scene.simulation.pane.moulding.outer;
    let (lo, hi) =
        polygon::bounds(outer.iter().map(|&point| camera.pixel(view.plane.point(point))));
    let glass = Area { lo: lo.as_vec2(), hi: hi.as_vec2() };
    let mut placer = NotePlacer::new(room, taken, glass, view.shared.typography.size);
    if is_still {
        placer.avoid(
            drawn.iter().filter(|group| group.layer != "floor").flat_map(|group| &group.marks),
        );
    }
    // One that finds no room must not push the others about, so they are placed again without it.
    let places = loop {
        let boxes = Vec::from_iter(
            wanted.iter().map(|wanted| NoteBox { anchor: wanted.anchor, size: wanted.block.size }),
        );
        let places = placer.place_all(&boxes);
        if places.iter().all(Option::is_some) {
            break places.into_iter().flatten();
        }
        for (each, place) in std::mem::take(&mut wanted).into_iter().zip(places) {
            if place.is_some() {
                wanted.push(each);
            } else {
                let index = each.note.index;
                result.omissions.push(format!("note {index} has no room, and is left out; shorten it or make the picture larger"));
            }
        }
    };

    let mut boxes = Vec::new();
    for (Wanted { note, subject, block, .. }, place) in wanted.into_iter().zip(places) {
        if !note.is_due(view.snapshot.time) {
            continue;
        }
        result.shown.push(note.index);
        result.marks.extend(subject.pieces.iter().flat_map(|shard| highlight(view, shard)));
        if let Some(at) = view.camera.point(subject.at) {
            result.marks.extend(leader(view, place.nearest(at), at, subject.pieces.is_empty()));
        }
        boxes.extend(block.at(place.lo));
    }
    result.marks.append(&mut boxes);
    result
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

fn boxed(view: &CellView<'_>, text: &str, cell_width: f32) -> LayoutBox {
    let lettering = view.shared.typography.bright();
    let padding = (Pixel::new(0.45, 0.15) * lettering.size).round();
    let text = lettering.paragraph(
        text,
        (WIDEST_EMS * lettering.size).min(WIDEST_SHARE * cell_width),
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

fn leader(view: &CellView<'_>, from: Pixel, to: Pixel, has_ring: bool) -> Vec<Mark> {
    let pen = view.pen(LEADER_WEIGHT, 1.0);
    let way = (to - from).normalize_or(Pixel::X);
    let radius = if has_ring { RING * view.shared.typography.size } else { 0.0 };
    let end = to - way * radius;
    let across = way.perp() * CASING * pen.width;
    let mut marks = vec![Mark::blank([from - across, end - across, end + across, from + across])];
    if has_ring {
        let [outer, inner] =
            [CASING, -CASING].map(|side| circle(to, (radius + side * pen.width).max(0.0)));
        marks.push(Mark::blank(outer.into_iter().chain(inner.into_iter().rev())));
        marks.push(Mark::outline(circle(to, radius), pen));
    }
    marks.push(Mark::segment([from, end], pen));
    marks
}
