//! The author's notes, each with a leader line to a point of the pane or to a shard.

mod places;

use glam::DVec2;

use super::cell_view::CellView;
use crate::engine::drawing::{Anchor, Group, Mark, Pixel, Rect};
use crate::engine::geometry::{PanePoint, WorldPoint, polygon};
use crate::engine::picture::area::Area;
use crate::engine::picture::camera::Camera;
use crate::engine::picture::camera::extent::band_of;
use crate::engine::picture::line_code::Meaning;
use crate::engine::picture::style::FrameStyle;
use crate::engine::picture::text::layout_box::LayoutBox;
use crate::engine::scene::{Aim, Layer, Note};
use crate::engine::sim::{self, Shard};
use crate::engine::units::{ByNumber, Seconds};
use places::{Disc, NoteBox, NotePlacer, leader_start};

/// A note wraps at this many ems, or this share of its cell's width.
const WIDEST_EMS: f32 = 30.0;
const WIDEST_SHARE: f32 = 0.6;
/// The radius of the ring at a leader's end, in the line code's pixels. It leaves the point itself
/// in sight.
const RING: f32 = 5.0;
const IMPACT_RING: f32 = 13.0;
/// No ring's radius is more than this share of its cell's shorter side.
const WIDEST_RING: f32 = 0.3;
/// Notes keep this many radii of crushed glass from an impact, and from no more impacts than this.
const COLLAR_CLEARANCE: f64 = 1.7;
const MOST_IMPACTS: usize = 32;
const HIGHLIGHT_FILL: f64 = 0.45;
const HIGHLIGHT_WIDTH: f32 = 1.5;

/// What a layer says of one thing that it draws. It is set as a note is.
pub struct Callout {
    pub text: &'static str,
    pub meaning: Meaning,
    pub at: Pixel,
}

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
    /// A layer's callout has no note behind it.
    note: Option<(&'a Note, Subject<'a>)>,
    block: LayoutBox,
    request: NoteBox,
}

/// Draws the notes and the `callouts`. They keep out of `taken`, and in a still they also keep off
/// what is `drawn`.
pub fn draw(
    view: &CellView<'_>,
    callouts: &[Callout],
    camera_at: impl Fn(Seconds) -> Camera,
    taken: &[Rect],
    drawn: &[Group],
) -> DrawnNotes {
    let notes = &view.scene.cell.notes;
    let is_still = view.shared.is_still;
    let mut result = DrawnNotes::default();
    if notes.is_empty() && callouts.is_empty() {
        return result;
    }
    let first = notes.iter().map(|note| note.from).reduce(Seconds::min).unwrap_or_default();
    // An animation's notes do not move with the camera: it is taken as it is when the first
    // appears.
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
                .flat_map(Group::each_mark),
        );
    }

    // Where blue stands for something else, a note cannot have it.
    let of_a_note = if view.style.colouring.is_on() { Meaning::Neutral } else { Meaning::Sound };
    let mut wanted = Vec::new();
    // A note that is not due keeps its place in an animation, so that the others do not move.
    for note in
        notes.iter().filter(|note| view.shared.does_time_pass || note.is_due(view.snapshot.time))
    {
        let block = words(view, &note.text, of_a_note);
        let given = note.place.map(|fractions| placer.area_at(fractions, block.size));
        let Some(subject) = subject(view, note) else {
            // In an animation the note's shard may come later, so its place is kept.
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
        let radius = ring_radius(view, anchor, if is_on_shard { &[] } else { &impacts });
        let request = NoteBox {
            point: Disc { centre: anchor, radius },
            size: block.size,
            given,
            comes_late: is_on_shard && !is_still,
        };
        wanted.push(Wanted { note: Some((note, subject)), block, request });
    }
    // Shards come into being in order of id, so a note that appears later moves none that is there.
    wanted.sort_by_key(|each| {
        let (note, _) = each.note.as_ref()?;
        let shard = if let Aim::Shard(id) = note.aim { Some(id) } else { None };
        Some((shard, note.place.is_none()))
    });
    for &Callout { text, meaning, at } in callouts {
        let block = words(view, text, meaning);
        let point = Disc { centre: at, radius: ring_radius(view, at, &[]) };
        let request = NoteBox { point, size: block.size, given: None, comes_late: false };
        wanted.push(Wanted { note: None, block, request });
    }

    // A blue leader would be lost on glass that is filled or stitched in blue.
    let is_over_blue = view.shows(Layer::Support) || view.shows(Layer::Bonds);
    let meaning = if is_over_blue { Meaning::Neutral } else { of_a_note };
    let mut boxes = Vec::new();
    for (Wanted { note, block, request }, place) in placed(wanted, &placer, &mut result.omissions) {
        let mut target = Some(request.point.centre);
        if let Some((note, subject)) = note {
            if !note.is_due(view.snapshot.time) {
                continue;
            }
            result.shown.push(note.index);
            result.marks.extend(subject.pieces.iter().flat_map(|shard| highlight(view, shard)));
            target = view.camera.point(subject.at);
        }
        if let Some(target) = target {
            result.marks.extend(view.style.code.leader(
                meaning,
                leader_start(place, target),
                target,
                request.point.radius,
            ));
        }
        boxes.extend(block.at(place.lo));
    }
    result.marks.append(&mut boxes);
    result
}

/// Gives each note its place. One that finds no room must not push the others about, so they are
/// placed again without it.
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
                None => omissions.extend(each.note.map(|(note, _)| {
                    format!("note {} has no room, and is left out; shorten it or make the picture larger", note.index)
                })),
            }
        }
        if kept.len() == count {
            return kept;
        }
        wanted = kept.into_iter().map(|(each, _)| each).collect();
    }
}

fn glass_area(view: &CellView<'_>, camera: &Camera) -> Area {
    let pane = &view.scene.simulation.pane;
    let outer = if view.style.frame == FrameStyle::Moulded {
        pane.moulding.outer.clone()
    } else {
        band_of(pane)
    };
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
    let pixel = view.style.code.pixel;
    let mut radius = RING * pixel;
    for impact in impacts.iter().filter(|impact| impact.centre.distance(centre) < impact.radius) {
        radius =
            radius.max(impact.centre.distance(centre) + impact.radius).max(IMPACT_RING * pixel);
    }
    radius.min(WIDEST_RING * (view.bounds.hi() - view.bounds.lo()).min_element())
}

/// Returns what a note points at, or `None` while its shard does not exist.
fn subject<'a>(view: &CellView<'a>, note: &Note) -> Option<Subject<'a>> {
    let id = match note.aim {
        Aim::At(fractions) => {
            let at = view.scene.simulation.pane.point(fractions.into());
            return Some(Subject { at, home: at, pieces: Vec::new() });
        }
        Aim::Shard(id) => id,
    };
    let pieces = Vec::from_iter(view.snapshot.pieces_of(id));
    let largest = pieces.iter().max_by_number(|piece| piece.area())?;
    let weighed = pieces
        .iter()
        .map(|shard| shard.face.centroid.extend(1.0) * shard.area())
        .sum::<glam::DVec3>();
    let home: PanePoint = DVec2::new(weighed.x, weighed.y) / weighed.z;
    Some(Subject { at: view.middle_of(largest), home: view.plane.point(home), pieces })
}

/// Sets a note's words. They have no border, but nothing shows behind them.
fn words(view: &CellView<'_>, text: &str, meaning: Meaning) -> LayoutBox {
    let lettering = view.style.code.lettering(meaning, view.shared.typography.bright());
    let width = (WIDEST_EMS * lettering.size).min(WIDEST_SHARE * view.bounds.width() as f32);
    let paragraph = lettering.paragraph(text, width, Anchor::Middle);
    // The box takes in the blank at each side, so that a leader starts clear of the letters.
    let padding = Pixel::X * 0.25 * lettering.size;
    let mut block = LayoutBox::new(paragraph.size + 2.0 * padding, Vec::new());
    block.put(paragraph.on_plate(padding.x), padding);
    block
}

fn highlight(view: &CellView<'_>, shard: &Shard) -> Vec<Mark> {
    let code = view.style.code;
    let points = view.seen_outline(shard);
    let edge = Mark::outline(points.clone(), code.pen(Meaning::Sound, HIGHLIGHT_WIDTH))
        .tinted(code.tint(Meaning::Sound));
    if points.len() > 2 {
        vec![code.fill(Meaning::Sound, points, HIGHLIGHT_FILL), edge]
    } else {
        Vec::new()
    }
}
