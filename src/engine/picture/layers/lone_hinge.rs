//! One shard on its hinge, with the shard that holds it and its first outline, and nothing else.

use glam::DVec2;

use super::cell_view::CellView;
use super::flat_view::WEDGE_FILL;
use super::labels::{Label, Labeller};
use crate::engine::drawing::{Ink, Mark, Opacity, Pixel, Points};
use crate::engine::geometry::Placement;
use crate::engine::picture::bend::Bend;
use crate::engine::picture::camera::along_hinge::holder_at;
use crate::engine::picture::line_code::Meaning;
use crate::engine::scene::{HingeStory, Layer};

const SHARD_FILL: f64 = 0.22;
const HOLDER_FILL: f64 = 0.08;
// These are in the line code's pixels.
const OUTLINE_WIDTH: f32 = 1.25;
const HINGE_WIDTH: f32 = 3.5;
const ARC_WIDTH: f32 = 2.0;
const ARC_STEPS: u8 = 12;

pub fn draw(view: &CellView<'_>) -> Vec<Mark> {
    let Some(story) = view.scene.lone_hinge() else { return Vec::new() };
    let code = view.style.code;
    let holder = holder_at(story, view.scene, view.snapshot);
    let outlines =
        |id| view.snapshot.pieces_of(id).map(|piece| view.camera.polygon(piece.corners()));

    let mut marks = code.construction(
        &view.camera.polygon(story.outline.iter().map(|&corner| holder.point(corner))),
    );
    for outline in story.holder.into_iter().flat_map(outlines) {
        marks.push(code.fill(Meaning::Construction, outline.clone(), HOLDER_FILL));
        marks.extend(code.construction(&outline));
    }
    for outline in outlines(story.shard) {
        marks.push(Mark::Veil {
            points: outline.clone(),
            ink: Ink::of(SHARD_FILL),
            opacity: Opacity::SOLID,
        });
        marks.extend(code.outline(Meaning::Neutral, &outline, OUTLINE_WIDTH));
    }
    let (meaning, angle) = match Bend::of(view.scene, view.snapshot) {
        Some(Bend::Straight) => (Meaning::Sound, None),
        Some(Bend::Bent(angle)) => (Meaning::Sound, Some(angle)),
        Some(Bend::Snapping(angle)) => (Meaning::Wrong, Some(angle)),
        Some(Bend::Fallen { .. }) | None => return marks,
    };
    marks.extend(angle.into_iter().flat_map(|angle| wedge(view, story, &holder, angle, meaning)));
    let Some(ends) =
        view.camera.segment([story.axis.from, story.axis.to].map(|end| holder.point(end)))
    else {
        return marks;
    };
    // Its dashes would be lost on the shard's own edge.
    let across = Pixel::Y * HINGE_WIDTH / 2.0 * code.pixel;
    marks.push(Mark::blank([
        ends[0] - across,
        ends[1] - across,
        ends[1] + across,
        ends[0] + across,
    ]));
    marks.extend(code.line(meaning, &ends, HINGE_WIDTH));
    if angle.is_none() && view.shows(Layer::Labels) {
        let label = Label::beside("hinge", meaning, ends[0].midpoint(ends[1]), Pixel::NEG_Y);
        marks.extend(Labeller::new(view, view.bounds, [].into_iter()).place(&label));
    }
    marks
}

/// Draws the angle of the bend as a wedge about the axis, from where the farthest corner was to
/// where it is.
fn wedge(
    view: &CellView<'_>,
    story: &HingeStory,
    holder: &Placement,
    angle: f64,
    meaning: Meaning,
) -> Vec<Mark> {
    let reach = (story.tip() - story.axis.from).dot(story.outward());
    let foot = story.tip() - story.outward() * reach;
    let pixel = |radius: f64, angle: f64| {
        let turned = DVec2::from_angle(angle) * radius;
        view.camera
            .pixel(holder.raised_point((foot + story.outward() * turned.x).extend(turned.y)))
            .as_vec2()
    };
    let arc = Points::from_iter(
        (0..=ARC_STEPS).map(|step| pixel(reach, angle * f64::from(step) / f64::from(ARC_STEPS))),
    );
    let code = view.style.code;
    let fill =
        code.fill(meaning, arc.iter().copied().chain([pixel(0.0, 0.0)]).collect(), WEDGE_FILL);
    let edge = Mark::Line { points: arc, is_closed: false, pen: code.pen(meaning, ARC_WIDTH) };
    vec![fill, edge.tinted(code.tint(meaning))]
}
