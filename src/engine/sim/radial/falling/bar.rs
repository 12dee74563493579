//! One box of the frame, the wall or the sill.
//!
//! A bar is the same all along its length, so a plate is held against its cross-section alone.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::contact::{Clearance, Contact};
use crate::engine::geometry::{PanePoint, WorldPoint, box_round, polygon};
use crate::engine::scene::Pane;

/// Glass skids on a frame.
const FRICTION: f64 = 0.15;
/// A shard's edges meet a bar as if its corners were rounded by this share of the frame's width.
/// They can then sink in as far as that and still know the way out, and come out by `RECOVERY` a
/// step.
const ROUNDING: f64 = 0.25;
const RECOVERY: f64 = 0.1;
/// A centre keeps this many metres off a bar.
pub const MARGIN: f64 = 2e-5;
/// Glass may be in the wall by this share of the rounding, as it is when it lies across a corner.
const WALL_GIVE: f64 = 0.3;

pub struct Bar {
    middle: WorldPoint,
    /// Its axes point out from the pane's middle, toward the front, and along its length.
    axes: DMat3,
    pub half_size: DVec3,
    pub rounding: f64,
    /// The wall and the sill never let glass through, however long it has been wedged.
    pub is_wall: bool,
}

/// The size of a bar beyond a side of an outline, in metres.
pub struct Profile {
    pub width: f64,
    /// Its faces are this far behind the glass's middle, and this far in front.
    pub back: f64,
    pub front: f64,
    /// It runs this far past each end of the side.
    pub overhang: f64,
    pub is_wall: bool,
}

impl Profile {
    pub fn along(&self, pane: &Pane, (a, b): (PanePoint, PanePoint)) -> Bar {
        let plane = pane.placement();
        let outward = plane.beyond((a, b)).inward;
        let offset = outward * self.width + plane.front() * (self.front - self.back);
        Bar {
            middle: plane.point(a.midpoint(b)) + offset / 2.0,
            axes: DMat3::from_cols(outward, plane.front(), outward.cross(plane.front())),
            half_size: DVec3::new(
                self.width,
                self.front + self.back,
                a.distance(b) + 2.0 * self.overhang,
            ) / 2.0,
            rounding: ROUNDING * pane.moulding.width,
            is_wall: self.is_wall,
        }
    }
}

impl Bar {
    pub fn local(&self, point: DVec3) -> DVec3 {
        self.axes.transpose() * (point - self.middle.0)
    }

    /// Returns the way from its nearest point to `point`, in its own axes.
    pub fn away(&self, point: DVec3) -> DVec3 {
        let local = self.local(point);
        local - local.clamp(-self.half_size, self.half_size)
    }

    pub fn is_within(&self, reach: f64, point: DVec3) -> bool {
        self.away(point).length_squared() < reach * reach
    }

    /// Returns the height of its highest point.
    pub fn top(&self) -> f64 {
        self.middle.0.z + self.axes.row(2).abs().dot(self.half_size)
    }

    pub fn clearance_of(&self, point: DVec3) -> Clearance {
        if let (away, distance) = self.away(point).normalize_and_length()
            && distance > 0.0
        {
            return Clearance { normal: self.axes * away, distance };
        }
        // From inside, the way out is through the nearest face.
        let local = self.local(point);
        let beyond = local.abs() - self.half_size;
        let axis = beyond.max_position();
        Clearance { normal: self.axes.col(axis) * local[axis].signum(), distance: beyond[axis] }
    }

    /// Returns the shortest move that takes `point` just outside it, or zero if it is outside.
    pub fn way_out_for_point(&self, point: DVec3) -> DVec3 {
        if self.away(point) != DVec3::ZERO {
            return DVec3::ZERO;
        }
        let Clearance { normal, distance } = self.clearance_of(point);
        normal * (MARGIN - distance)
    }

    /// Returns the normal of the face by which a straight move enters it from outside, if it does.
    pub fn surface_met(&self, ends: [DVec3; 2]) -> Option<DVec3> {
        let mut inside = ends.map(|end| self.local(end));
        let mut normal = None;
        for axis in 0..3 {
            for sign in [1.0, -1.0] {
                let depth = |point: DVec3| self.half_size[axis] - sign * point[axis];
                if depth(inside[0]) < 0.0 {
                    normal = Some(self.axes.col(axis) * sign);
                }
                inside = polygon::clip_segment(inside, depth)?;
            }
        }
        normal
    }

    /// Returns the least and the greatest coordinates of `corners`, in its own axes.
    pub fn box_round(&self, corners: &[DVec3]) -> (DVec3, DVec3) {
        box_round(corners.iter().map(|&corner| self.local(corner)))
    }

    /// Returns the part of a flat convex shape that is between its ends, in its own axes.
    pub fn within_length(&self, corners: &[DVec3]) -> Vec<DVec3> {
        let mut local = Vec::from_iter(corners.iter().map(|&corner| self.local(corner)));
        for sign in [1.0, -1.0] {
            polygon::clip(&mut local, |point| self.half_size.z - sign * point.z);
        }
        local
    }

    /// Returns the shortest move that takes a flat convex shape out of it, or zero if it is clear.
    ///
    /// Two convex shapes overlap unless some line parts them, and such a line runs along a side of
    /// one or the other. So each side's normal is tried, and the least overlap is the way out.
    pub fn way_out(&self, corners: &[DVec3]) -> DVec3 {
        let give = if self.is_wall { WALL_GIVE * self.rounding } else { 0.0 };
        let overlap = |points: &[DVec3], way: DVec3| {
            let lowest = points.iter().map(|point| point.dot(way)).fold(f64::INFINITY, f64::min);
            way.abs().dot(self.half_size) - lowest - give
        };
        let (lo, hi) = self.box_round(corners);
        if (lo.max(-hi) - self.half_size).max_element() >= -give {
            return DVec3::ZERO;
        }
        let mut least = (f64::INFINITY, DVec3::ZERO);
        for way in [DVec3::X, DVec3::Y, DVec3::Z].into_iter().flat_map(|axis| [-axis, axis]) {
            let depth = overlap(&[lo, hi], way);
            if depth < least.0 {
                least = (depth, way);
            }
        }
        let section = self.within_length(corners);
        let normals =
            polygon::sides(&section).filter_map(|(a, b)| (b - a).xy().perp().try_normalize());
        for way in normals.flat_map(|normal| [normal.extend(0.0), -normal.extend(0.0)]) {
            let depth = overlap(&section, way);
            if depth < least.0 {
                least = (depth, way);
            }
        }
        self.axes * least.1 * least.0.max(0.0)
    }

    /// Returns the contact that keeps a body's centre out of the bar, or `None` if it is inside
    /// already.
    pub fn contact_with_centre(&self, centre: DVec3) -> Option<Contact> {
        let away = self.axes * self.away(centre);
        Some(Contact {
            arm: DVec3::ZERO,
            normal: away.try_normalize()?,
            gap: away.length() - MARGIN,
            friction: 0.0,
        })
    }

    /// Adds the contacts of a flat convex shape that are within `reach`.
    pub fn contacts(
        &self,
        centre: DVec3,
        corners: &[DVec3],
        reach: f64,
        contacts: &mut Vec<Contact>,
    ) {
        let rounding = self.rounding;
        let core = self.half_size.truncate() - rounding;
        // Most shapes that are near a bar are well clear of it, which the box round them shows
        // cheaply.
        let (lo, hi) = self.box_round(corners);
        let clearance = (lo.max(-hi).xy() - core).max(DVec2::ZERO).length();
        if clearance - rounding >= reach {
            return;
        }
        let corners = self.within_length(corners);
        let core_corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|signs| core * DVec2::from(signs));
        // Glass that is that deep in has no way out that is better than another.
        if clearance == 0.0
            && polygon::sides(&corners)
                .any(|(a, b)| polygon::segment_within(&core_corners, [a.xy(), b.xy()]).is_some())
        {
            return;
        }
        let mut add = |point: DVec3, nearest: DVec2| {
            let (normal, distance) = (point.xy() - nearest).normalize_and_length();
            let gap = distance - rounding;
            contacts.extend((gap < reach).then(|| Contact {
                arm: self.middle.0 + self.axes * point - centre,
                normal: self.axes * normal.extend(0.0),
                gap: gap.max(RECOVERY * gap),
                friction: FRICTION,
            }));
        };
        for (a, b) in polygon::sides(&corners) {
            add(a, a.xy().clamp(-core, core));
            for corner in core_corners {
                let part = (corner - a.xy()).dot((b - a).xy()) / (b - a).xy().length_squared();
                let point = a.lerp(b, part);
                if (0.0..1.0).contains(&part) && point.xy().clamp(-core, core) == corner {
                    add(point, corner);
                }
            }
        }
    }

    /// The level way in which something at `point` is nearest to falling off it.
    pub fn way_off(&self, point: DVec3) -> DVec3 {
        let place = self.local(point) / self.half_size;
        let is_upright = self.axes.y_axis.z.abs() < std::f64::consts::FRAC_1_SQRT_2;
        let way = if is_upright {
            self.axes.y_axis * place.y.signum()
        } else {
            self.axes.x_axis * place.x.signum()
        };
        way.with_z(0.0).normalize_or_zero()
    }
}
