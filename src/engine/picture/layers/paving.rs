//! The ground at a wall: its foot, paving in front of it, and floorboards behind.

use glam::DVec3;

use super::cell_view::CellView;
use crate::engine::drawing::{Ink, Mark};
use crate::engine::geometry::{Noise, WorldPoint, smoothstep};
use crate::engine::picture::camera::extent;
use crate::engine::scene::Side;
use crate::engine::units::extremes;

/// How one side's floor is laid. Lengths are in metres, on the default pane.
struct Flooring {
    /// A slab or a board is this long along the wall, and this long away from it.
    along: f64,
    away: f64,
    /// Each row is shifted along the wall by this share of a slab.
    stagger: f64,
    /// It has faded away this far from the wall.
    reach: f64,
    ink: f64,
    /// Whether joints run along the wall too.
    has_rows: bool,
}

const PAVING: Flooring =
    Flooring { along: 0.75, away: 0.45, stagger: 0.5, reach: 2.4, ink: 0.24, has_rows: true };
const BOARDS: Flooring =
    Flooring { along: 0.16, away: 0.45, stagger: 0.0, reach: 4.5, ink: 0.3, has_rows: false };
/// The ground has faded away this many metres past each end of the window, on the default pane.
const SIDE_REACH: f64 = 2.2;
const FOOT_INK: f64 = 0.42;
/// The wall's foot fades in this many steps.
const FOOT_STEPS: i32 = 24;
/// A line with less ink could not be seen, and is left out.
const FAINTEST_INK: f64 = 0.02;
const JOINT_WEIGHT: f64 = 0.6;
/// A joint's ink varies by this share.
const WEAR: f64 = 0.25;
/// A very long window gets no more slabs than this to each side of its middle.
const MOST_SLABS: f64 = 200.0;
/// A slab's tone is up to this share of its joints' ink.
const SLAB_TONE: f64 = 0.2;

/// The floor on one side of the wall, measured along its foot and away from it.
struct Ground<'a> {
    view: &'a CellView<'a>,
    /// This is the point of the wall's foot that is under the window's middle.
    origin: DVec3,
    along: DVec3,
    away: DVec3,
    half_width: f64,
}

pub fn draw(view: &CellView<'_>, marks: &mut Vec<Mark>) {
    let near = view.side();
    let Some(ground) = Ground::new(view, near) else { return };
    ground.foot(marks);
    if view.is_small() {
        return;
    }
    let flooring = |side: Side| if side == Side::Front { &PAVING } else { &BOARDS };
    ground.lay(flooring(near), marks);
    // Lines behind the glass would be taken for cracks, unless fallen glass needs a floor there.
    if extent::floor_needed(view.scene, near.opposite()) > 0.0
        && let Some(beyond) = Ground::new(view, near.opposite())
    {
        beyond.lay(flooring(near.opposite()), marks);
    }
}

impl<'a> Ground<'a> {
    fn new(view: &'a CellView<'a>, side: Side) -> Option<Self> {
        let pane = &view.scene.simulation.pane;
        let away = view.plane.front() * side.sign();
        let along = DVec3::Z.cross(view.plane.front());
        let [first, last] =
            extremes(pane.outline.iter().map(|&point| view.plane.direction(point).dot(along)));
        let middle = view.plane.origin + along * ((first + last) / 2.0);
        let origin = middle.on_floor().0 + away * pane.wall.as_ref()?.face(side);
        Some(Self { view, origin, along, away, half_width: (last - first) / 2.0 })
    }

    fn reach_along(&self) -> f64 {
        self.half_width + SIDE_REACH * self.view.pane_scale
    }

    /// Returns the point of the ground at these metres along the wall and away from it.
    fn point(&self, [along, away]: [f64; 2]) -> WorldPoint {
        WorldPoint(self.origin + self.along * along + self.away * away)
    }

    /// The ground fades toward the sides.
    fn faded(&self, ink: f64, along: f64) -> f64 {
        self.view.faint(ink * smoothstep(self.reach_along(), self.half_width, along.abs()))
    }

    fn line(&self, ends: [[f64; 2]; 2], ink: f64, marks: &mut Vec<Mark>) {
        let ink = self.faded(ink, ends[0][0].midpoint(ends[1][0]));
        if ink > FAINTEST_INK
            && let Some(ends) = self.view.camera.segment(ends.map(|end| self.point(end)))
        {
            marks.push(Mark::segment(ends, self.view.pen(JOINT_WEIGHT, ink)));
        }
    }

    fn slab(
        &self,
        [left, right]: [f64; 2],
        [near, far]: [f64; 2],
        tone: f64,
        marks: &mut Vec<Mark>,
    ) {
        let corners = [[left, near], [right, near], [right, far], [left, far]];
        let points = self.view.camera.polygon(corners.map(|corner| self.point(corner)).into_iter());
        let ink = Ink::of(self.faded(tone, left.midpoint(right)));
        if points.len() > 2 && ink.0 > 0 {
            marks.push(Mark::Wash { points, ink });
        }
    }

    fn foot(&self, marks: &mut Vec<Mark>) {
        let end = |step: i32| [self.reach_along() * f64::from(step) / f64::from(FOOT_STEPS), 0.0];
        for step in -FOOT_STEPS..FOOT_STEPS {
            self.line([end(step), end(step + 1)], FOOT_INK, marks);
        }
    }

    fn lay(&self, flooring: &Flooring, marks: &mut Vec<Mark>) {
        let scale = self.view.pane_scale;
        let slabs = (self.reach_along() / (flooring.along * scale)).min(MOST_SLABS) as i32 + 1;
        for row in 0..(flooring.reach / flooring.away) as u32 {
            let [near, far] = [row, row + 1].map(|row| f64::from(row) * flooring.away * scale);
            let ink =
                flooring.ink * smoothstep(flooring.reach * scale, 0.0, near.midpoint(far)).sqrt();
            for slab in -slabs..=slabs {
                let start = (f64::from(slab) + flooring.stagger * f64::from(row % 2))
                    * flooring.along
                    * scale;
                let ink = ink * (1.0 + WEAR * Noise(0).keyed(slab as u64).value());
                self.line([[start, near], [start, far]], ink, marks);
                if flooring.has_rows {
                    let tone = SLAB_TONE
                        * ink
                        * (0.65 + 0.35 * Noise(row.into()).keyed(slab as u64).value());
                    self.slab([start, start + flooring.along * scale], [near, far], tone, marks);
                    self.line([[start, far], [start + flooring.along * scale, far]], ink, marks);
                }
            }
        }
    }
}
